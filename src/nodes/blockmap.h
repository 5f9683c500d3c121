// Building the BLOCKMAP lump.
#ifndef NDL_NODES_BLOCKMAP_H
#define NDL_NODES_BLOCKMAP_H

#include "nodeline/map.h"

typedef enum ndl_blockmap_fit {
    NDL_BLOCKMAP_SIGNED,    // The DOS game can use it.
    NDL_BLOCKMAP_UNSIGNED,  // Only engines that read its words as unsigned can.
    NDL_BLOCKMAP_TOO_LARGE, // The lump is left empty.
} ndl_blockmap_fit;

typedef struct ndl_blockmap_lump {
    ndl_buffer bytes; // The caller frees them.
    ndl_blockmap_fit fit;
    // Unless the fit is NDL_BLOCKMAP_SIGNED: NDL_ERROR_LIMIT, naming the map and the limit that is
    // passed, to be used as a warning or a refusal.
    ndl_error excess;
} ndl_blockmap_lump;

// Moves the grid if that gives a better fit. Fails only if memory runs out.
NDL_NODISCARD ndl_status ndl_blockmap_build(const ndl_map *map, ndl_blockmap_lump *out,
                                            ndl_error *err);

#endif

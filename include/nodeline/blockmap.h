// A map's blockmap: for each square of a grid, the linedefs that touch it.
#ifndef NODELINE_BLOCKMAP_H
#define NODELINE_BLOCKMAP_H

#include "nodeline/map.h"

NDL_BEGIN_DECLS

#define NDL_BLOCK_SHIFT 23 // From an ndl_fixed to blocks, which are 128 units wide.

// The most entries, over all blocks, that a blockmap may be made with.
#define NDL_MAX_BLOCKMAP_ENTRIES 100000000U

// Every list ends, and names only linedefs that exist. Threads may share a blockmap.
typedef struct ndl_blockmap {
    ndl_fixed x, y; // The south-west corner, in whole units.
    uint32_t columns, rows;
    uint32_t *starts; // Where each block's list is in `words`, row by row from the south.
    uint32_t *words;  // The lump's, unsigned, with NDL_NONE for 0xFFFF.
    uint32_t word_count;
} ndl_blockmap;

// Reads the map's BLOCKMAP. NDL_ERROR_NOT_FOUND if that is empty or absent, and NDL_ERROR_DAMAGED
// if it does not fit the map.
NDL_NODISCARD ndl_status ndl_blockmap_load(const ndl_map_entry *entry, const ndl_map *map,
                                           ndl_blockmap **out, ndl_error *err);

// Makes a complete one, free of the lump's 16-bit limits.
NDL_NODISCARD ndl_status ndl_blockmap_make(const ndl_map *map, ndl_blockmap **out, ndl_error *err);

// The map's own or, if it has none, a new one. One that is damaged is reported to `on_warning` and
// replaced too.
NDL_NODISCARD ndl_status ndl_blockmap_obtain(const ndl_map_entry *entry, const ndl_map *map,
                                             ndl_listener on_warning, ndl_blockmap **out,
                                             ndl_error *err);

void ndl_blockmap_free(ndl_blockmap *blockmap);

// The linedefs that the original visits in a block of the grid, up to an NDL_NONE. Builders start
// each list with a 0, which it takes for linedef 0, so that is included.
static inline const uint32_t *ndl_blockmap_list(const ndl_blockmap *blockmap, uint32_t column,
                                                uint32_t row)
{
    return blockmap->words + blockmap->starts[row * blockmap->columns + column];
}

NDL_END_DECLS

#endif

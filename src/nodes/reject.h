// Building the REJECT lump.
#ifndef NDL_NODES_REJECT_H
#define NDL_NODES_REJECT_H

#include "base/meter.h"
#include "nodeline/tree.h"
#include "platform/pool.h"

// Such a table takes 128 MiB.
#define NDL_MAX_REJECT_SECTORS 32768U

// The work allowed for one map. A step takes a beam of sight through one opening.
#define NDL_REJECT_STEPS 200000000U

typedef struct ndl_reject_lump {
    ndl_buffer bytes; // The caller frees them.
    // The sectors for which the work was cut short, so that they are hidden from fewer others than
    // they could be. The table is sound all the same.
    uint32_t unfinished_sectors;
} ndl_reject_lump;

// Hides the pairs of sectors that no line of sight can join, whatever moves. `tree` is the one that
// ships with the table, in any format. Advances `meter`, which may be NULL, by the map's count of
// sectors in all. NDL_ERROR_LIMIT if there are over NDL_MAX_REJECT_SECTORS.
NDL_NODISCARD ndl_status ndl_reject_build(const ndl_map *map, const ndl_tree *tree, ndl_pool *pool,
                                          ndl_meter *meter, ndl_reject_lump *out, ndl_error *err);

// The same, with another allowance of work.
NDL_NODISCARD ndl_status ndl_reject_build_within(const ndl_map *map, const ndl_tree *tree,
                                                 uint64_t most_steps, ndl_pool *pool,
                                                 ndl_meter *meter, ndl_reject_lump *out,
                                                 ndl_error *err);

#endif

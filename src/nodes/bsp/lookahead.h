// Choosing among good partitions by growing a trial subtree under each.
#ifndef NDL_NODES_BSP_LOOKAHEAD_H
#define NDL_NODES_BSP_LOOKAHEAD_H

#include "base/meter.h"
#include "nodes/bsp/choose.h"
#include "nodes/bsp/visplane_costs.h"
#include "nodes/bsp/worklist.h"
#include "platform/pool.h"

typedef struct ndl_lookahead {
    ndl_chooser chooser; // Grows the trial subtrees.
    ndl_pool *pool;
    ndl_meter *meter;                        // Only asked whether the work is cancelled.
    const ndl_visplane_cost *visplane_costs; // If not NULL, a subtree's size is its price.
} ndl_lookahead;

// Sets `best` to the partition of the list whose subtree is smallest. `scratch` keeps memory from
// one call to the next.
NDL_NODISCARD ndl_status ndl_look_ahead(const ndl_lookahead *ahead, const ndl_bsp_edge *edges,
                                        size_t count, const ndl_shortlist *list,
                                        ndl_worklist *scratch, uint32_t *best);

#endif

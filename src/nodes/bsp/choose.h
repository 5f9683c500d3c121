// Choosing a partition for a set of edges, without looking ahead.
#ifndef NDL_NODES_BSP_CHOOSE_H
#define NDL_NODES_BSP_CHOOSE_H

#include "nodes/bsp/tally.h"

enum { NDL_LONGEST_SHORTLIST = 32 };

typedef struct ndl_chooser {
    const ndl_outline *outline;
    ndl_tally_kernel *tally;
    ndl_picker picker;
    size_t most_candidates; // A larger set is sampled.
} ndl_chooser;

// The best partitions, best first. Each has segs on both its sides.
typedef struct ndl_shortlist {
    size_t wanted, count;
    uint32_t partitions[NDL_LONGEST_SHORTLIST];
    float costs[NDL_LONGEST_SHORTLIST];
    float bar; // What a cost must beat to get on the list.
} ndl_shortlist;

// Lists up to `wanted` partitions, which is 24 at most. None means that the set is a subsector.
void ndl_choose(const ndl_chooser *chooser, const ndl_bsp_edge *edges, size_t count, size_t wanted,
                ndl_shortlist *list);

#endif

// What each picker thinks of a candidate partition.
#ifndef NDL_NODES_BSP_COSTS_H
#define NDL_NODES_BSP_COSTS_H

#include "nodes/bsp/tally.h"

// Eight candidates, and what is known of each beside its tally.
typedef struct ndl_candidate_batch {
    ndl_side_tally tally;
    float along[2][NDL_LANES]; // Segs that lie on it, facing right and left.
    float corners[NDL_LANES];  // Reflex corners at the ends of those.
    uint32_t ids[NDL_LANES];
    ndl_grain grain;
} ndl_candidate_batch;

// Lower is better. INFINITY for a candidate that leaves one side empty.
void ndl_batch_costs(ndl_picker picker, const ndl_candidate_batch *batch, float costs[NDL_LANES]);

#endif

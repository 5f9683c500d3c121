// What each picker thinks of a candidate partition.
#ifndef NDL_NODES_BSP_COSTS_H
#define NDL_NODES_BSP_COSTS_H

#include <string.h>

#include "nodes/bsp/tally.h"

// Eight candidates, and what is known of each beside its tally.
typedef struct ndl_candidate_batch {
    ndl_side_tally tally;
    float along[2][NDL_LANES]; // Segs that lie on it, facing right and left.
    float corners[NDL_LANES];  // Reflex corners at the ends of those.
    uint32_t ids[NDL_LANES];
    ndl_grain grain;
} ndl_candidate_batch;

// Gives every lane a harmless candidate. Zeroing the whole batch would take much longer.
static inline void ndl_batch_start(ndl_candidate_batch *batch, ndl_grain grain)
{
    memset(batch->tally.nx, 0, sizeof batch->tally.nx);
    memset(batch->tally.ny, 0, sizeof batch->tally.ny);
    memset(batch->tally.shift, 0, sizeof batch->tally.shift);
    memset(batch->along, 0, sizeof batch->along);
    memset(batch->corners, 0, sizeof batch->corners);
    batch->grain = grain;
}

// Lower is better. INFINITY for a candidate that leaves one side empty.
void ndl_batch_costs(ndl_picker picker, const ndl_candidate_batch *batch, float costs[NDL_LANES]);

#endif

// Sorting a set's edges to the sides of eight candidate partitions at once.
#ifndef NDL_NODES_BSP_TALLY_H
#define NDL_NODES_BSP_TALLY_H

#include "nodes/bsp/outline.h"

enum { NDL_LANES = 8 };

// One candidate in each lane.
typedef struct ndl_side_tally {
    float nx[NDL_LANES], ny[NDL_LANES], shift[NDL_LANES]; // Their gauges.
    // The weight of the edges that surely reach each side, and the cost of those that reach both.
    float right[NDL_LANES], left[NDL_LANES], split_cost[NDL_LANES];
    float touches[NDL_LANES]; // The weight of the edges with an end on the line.
} ndl_side_tally;

// Fills in the sums over every `stride`th edge. Every version gives the same bits.
typedef void ndl_tally_kernel(ndl_side_tally *tally, const ndl_bsp_edge *edges, size_t count,
                              size_t stride);

ndl_tally_kernel ndl_tally_scalar;

// The fastest version that this processor runs.
ndl_tally_kernel *ndl_tally_best_kernel(void);

#endif

// Dividing a set of edges by a partition, exactly.
#ifndef NDL_NODES_BSP_DIVIDE_H
#define NDL_NODES_BSP_DIVIDE_H

#include "nodes/bsp/outline.h"

typedef struct ndl_division {
    size_t count[2];   // NDL_RIGHT and NDL_LEFT.
    double split_cost; // Of the edges that were cut in two.
} ndl_division;

// Leaves the edges on the left at the start of `edges`, and puts those on the right after them.
// `edges` has room for twice `count`. A side of an edge that lies on the partition goes to the
// child that it faces.
ndl_division ndl_divide(const ndl_outline *outline, ndl_bsp_edge *edges, size_t count,
                        uint32_t partition);

// The sides of the partition that would get segs, in the form of ndl_bsp_edge.sides.
unsigned ndl_sides_with_segs(const ndl_outline *outline, const ndl_bsp_edge *edges, size_t count,
                             uint32_t partition);

// The first carrier of the set that has segs on both its sides, or NDL_NONE if the set is convex.
uint32_t ndl_first_divider(const ndl_outline *outline, const ndl_bsp_edge *edges, size_t count);

#endif

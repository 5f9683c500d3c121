// Linedefs that lie almost on a partition.
//
// Not all linedefs that are almost in line can share a carrier. A partition along one would leave a
// subsector millionths of a unit wide beside the other, which no engine's arithmetic can tell from
// a seg in the wrong child. So such lines are parted before either becomes a partition.
#ifndef NDL_NODES_BSP_GRAZES_H
#define NDL_NODES_BSP_GRAZES_H

#include "nodes/bsp/outline.h"

// Registers a line across each end of each stroke that has no whole coordinate to part it at. The
// carriers need room for two more for each stroke.
void ndl_add_parting_lines(ndl_outline *outline);

// An edge that lies almost, but not exactly, along the partition; or NULL.
const ndl_bsp_edge *ndl_find_graze(const ndl_outline *outline, const ndl_bsp_edge *edges,
                                   size_t count, uint32_t partition);

// A line with `graze` on one side and an edge along the partition on the other, or NDL_NONE.
uint32_t ndl_parting_line(const ndl_outline *outline, const ndl_bsp_edge *edges, size_t count,
                          uint32_t partition, const ndl_bsp_edge *graze);

#endif

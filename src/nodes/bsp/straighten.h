// Putting linedefs that are in line, but for the rounding of their vertices, on one carrier.
//
// Turning a room off the grid, or splitting a slanted linedef, leaves each vertex up to a
// thousandth of a unit from where it belongs. Taken at their word, the linedefs of one straight
// wall would then need a partition each, and would have slivers between them.
#ifndef NDL_NODES_BSP_STRAIGHTEN_H
#define NDL_NODES_BSP_STRAIGHTEN_H

#include "nodes/bsp/outline.h"

// Moves strokes to shared carriers, and finds the outline's grain. A stroke then stands for the
// stretch of its carrier beside it. The carriers need room for one more for every two strokes.
// False if memory runs out.
bool ndl_straighten(ndl_outline *outline);

#endif

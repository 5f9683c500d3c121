// Which side of a line the original puts a point on: 1 for the left, which is the back.
//
// Its tests for nodes, linedefs and traces round differently, so each caller works out its own
// products. What they share is here.
#ifndef NDL_MAP_SIDE_H
#define NDL_MAP_SIDE_H

#include "nodeline/base.h"

// For a line through (`line_x`, `line_y`) that follows an axis. A point on it counts as lying to
// the west, or to the south. With no length at all, everything is in front.
static inline bool ndl_side_of_axis(ndl_fixed line_x, ndl_fixed line_y, ndl_fixed dx, ndl_fixed dy,
                                    ndl_fixed x, ndl_fixed y)
{
    bool is_high = dx ? y > line_y : x > line_x;
    bool left_is_high = dx ? dx > 0 : dy < 0;
    return (dx | dy) && is_high == left_is_high;
}

// For a slanting line. `across` is its rise times the point's run, and `along` its run times the
// point's rise. Either may have overflowed, so where their true signs differ those decide.
static inline bool ndl_side_by_products(int32_t across_sign, int32_t along_sign, int32_t across,
                                        int32_t along)
{
    return (across_sign ^ along_sign) < 0 ? across_sign < 0 : along >= across;
}

#endif

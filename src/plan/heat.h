// Heat as levels on a grid, from the search or from the estimate.
#ifndef NDL_PLAN_HEAT_H
#define NDL_PLAN_HEAT_H

#include "nodeline/plan.h"

typedef struct ndl_heat_map {
    const char *label;   // A constant, such as "visplanes".
    double left, bottom; // In map units, like the next.
    uint32_t cell_size, columns, rows;
    uint8_t *levels;  // From 1 to NDL_HEAT_LEVELS, row by row from the bottom. 0: nothing is known.
    uint32_t limit;   // The last level is for values above this,
    bool is_estimate; // unless this is set: then it is the map's own peak, and none is above.
} ndl_heat_map;

// These return false if memory runs out. The caller frees `levels`.
bool ndl_heat_of_limits(const ndl_limits *limits, ndl_counter counter, ndl_heat_map *out);
bool ndl_heat_of_estimate(const ndl_estimate *estimate, ndl_risk risk, ndl_heat_map *out);

#endif

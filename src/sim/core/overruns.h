// What the original does when it runs past the end of a table: it reads or writes the variables
// that happen to follow. The layouts are those that Chocolate Doom imitates.
#ifndef NDL_SIM_CORE_OVERRUNS_H
#define NDL_SIM_CORE_OVERRUNS_H

#include "sim/core/state.h"

enum {

    // What a donut finds beyond a one-sided line, at the start of DOS's memory.
    NDL_DONUT_STRAY_HEIGHT = 0,
    NDL_DONUT_STRAY_FLAT = 22,
};

// Whether so many are too many for a table whose size is `limit`.
static inline bool ndl_is_past(uint32_t count, uint32_t limit)
{
    return count > limit && limit;
}

// For each special line past the limit, once the probe has counted it.
void ndl_overrun_spechit(ndl_world *world, uint32_t line);

// For each intercept past the limit. `index` counts from 0.
void ndl_overrun_intercepts(ndl_world *world, uint32_t index, const ndl_intercept *met);

// The byte that is read at an offset past the end of REJECT.
uint8_t ndl_overrun_reject(ndl_world *world, size_t offset);

#endif

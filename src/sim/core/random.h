// The game's random sequence. C leaves the order of calls in an expression open, so never draw
// twice in one.
#ifndef NDL_SIM_CORE_RANDOM_H
#define NDL_SIM_CORE_RANDOM_H

#include "sim/core/state.h"

enum { NDL_RANDOM_COUNT = 256 };

extern const uint8_t ndl_random_table[NDL_RANDOM_COUNT];

// 0 to 255.
static inline int32_t ndl_random(ndl_world *world)
{
    uint32_t *position = &world->state.carried.random;
    *position = (*position + 1) % NDL_RANDOM_COUNT;
    return ndl_random_table[*position];
}

// 1 to `sides`.
static inline int32_t ndl_roll(ndl_world *world, int32_t sides)
{
    return ndl_random(world) % sides + 1;
}

// -255 to 255, and most often near 0.
static inline int32_t ndl_spread(ndl_world *world)
{
    int32_t first = ndl_random(world);
    return first - ndl_random(world);
}

// A spread as an angle, in steps of 2^`step_bits`.
static inline ndl_angle ndl_scatter(ndl_world *world, int step_bits)
{
    return (ndl_angle)ndl_spread(world) << step_bits;
}

#endif

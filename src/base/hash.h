// Hashing and seeded random numbers that are the same on every machine.
#ifndef NDL_BASE_HASH_H
#define NDL_BASE_HASH_H

#include "nodeline/base.h"

// SplitMix64's output function: every bit of the result depends on every bit of `value`.
static inline uint64_t ndl_mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

// Uniform in 0 to bound - 1. `state` may start at any value.
static inline uint32_t ndl_random_below(uint64_t *state, uint32_t bound)
{
    *state += 0x9E3779B97F4A7C15U;
    return (uint32_t)((ndl_mix(*state) >> 32) * bound >> 32);
}

// Uniform in -2^bits to 2^bits.
static inline int32_t ndl_jitter(uint64_t *state, uint32_t bits)
{
    return (int32_t)ndl_random_below(state, (2U << bits) + 1) - (int32_t)(1U << bits);
}

#endif

// 16.16 arithmetic and binary angles, with the original's rounding and wrap-around in defined C.
#ifndef NDL_BASE_FIXED_H
#define NDL_BASE_FIXED_H

#include "nodeline/base.h"

#define NDL_ANGLE_45 0x20000000U
#define NDL_ANGLE_90 0x40000000U
#define NDL_ANGLE_180 0x80000000U
#define NDL_ANGLE_270 0xC0000000U

enum {
    NDL_FRACTION_BITS = 16,
    NDL_FINE_ANGLES = 8192, // Steps of the sine and tangent tables in a turn.
    NDL_FINE_SHIFT = 19,    // From an ndl_angle to such a step.
    NDL_SLOPE_STEPS = 2048,
};

extern const ndl_fixed ndl_sine_table[NDL_FINE_ANGLES + NDL_FINE_ANGLES / 4];
extern const ndl_fixed ndl_tangent_table[NDL_FINE_ANGLES / 2];    // From -90 to 90 degrees.
extern const ndl_angle ndl_arctangent_table[NDL_SLOPE_STEPS + 1]; // Slopes from 0 to 1.

static inline ndl_fixed ndl_from_units(int32_t units)
{
    return (ndl_fixed)((uint32_t)units << NDL_FRACTION_BITS);
}

// Rounds down.
static inline int32_t ndl_to_units(ndl_fixed value)
{
    return value >> NDL_FRACTION_BITS;
}

static inline double ndl_to_real(ndl_fixed value)
{
    return (double)value / NDL_UNIT;
}

// These three wrap round at 32 bits.
static inline ndl_fixed ndl_add(ndl_fixed a, ndl_fixed b)
{
    return (ndl_fixed)((uint32_t)a + (uint32_t)b);
}

static inline ndl_fixed ndl_sub(ndl_fixed a, ndl_fixed b)
{
    return (ndl_fixed)((uint32_t)a - (uint32_t)b);
}

static inline ndl_fixed ndl_abs(ndl_fixed a)
{
    return a < 0 ? ndl_sub(0, a) : a;
}

// Stops at the ends of the range instead.
static inline ndl_fixed ndl_add_units(ndl_fixed value, int64_t units)
{
    int64_t sum = value + units * NDL_UNIT;
    return (ndl_fixed)(sum < INT32_MIN ? INT32_MIN : sum > INT32_MAX ? INT32_MAX : sum);
}

static inline ndl_fixed ndl_mul(ndl_fixed a, ndl_fixed b)
{
    return (ndl_fixed)((int64_t)a * b >> NDL_FRACTION_BITS);
}

// Saturates once the quotient reaches 16,384 units, which covers division by zero.
static inline ndl_fixed ndl_div(ndl_fixed a, ndl_fixed b)
{
    if (b == 0 || ndl_abs(a) >> 14 >= ndl_abs(b))
        return (a < 0) != (b < 0) ? INT32_MIN : INT32_MAX;
    return (ndl_fixed)((int64_t)a * NDL_UNIT / b);
}

static inline ndl_fixed ndl_sine(ndl_angle angle)
{
    return ndl_sine_table[angle >> NDL_FINE_SHIFT];
}

// Not the same as the sine of angle + 90 degrees: the table's last quarter differs from its first.
static inline ndl_fixed ndl_cosine(ndl_angle angle)
{
    return ndl_sine_table[(angle >> NDL_FINE_SHIFT) + NDL_FINE_ANGLES / 4];
}

// The direction of a vector, as coarsely as the original finds it. 0 for the zero vector.
static inline ndl_angle ndl_direction(ndl_fixed dx, ndl_fixed dy)
{
    if (!(dx | dy))
        return 0;
    ndl_fixed run = ndl_abs(dx), rise = ndl_abs(dy);
    bool steep = run <= rise;
    uint32_t longer = (uint32_t)(run > rise ? run : rise),
             shorter = (uint32_t)run ^ (uint32_t)rise ^ longer;
    uint32_t slope = longer < 512 ? NDL_SLOPE_STEPS : (shorter << 3) / (longer >> 8);
    ndl_angle within = ndl_arctangent_table[slope < NDL_SLOPE_STEPS ? slope : NDL_SLOPE_STEPS];

    // Each octant is measured from the axis that bounds it, some from one step short of that.
    static const ndl_angle axis[8] = {0, NDL_ANGLE_90 - 1, NDL_ANGLE_180 - 1, NDL_ANGLE_90,
                                      0, NDL_ANGLE_270,    NDL_ANGLE_180,     NDL_ANGLE_270 - 1};
    bool west = dx < 0, south = dy < 0;
    bool clockwise = steep ^ west ^ south;
    return axis[steep + 2 * west + 4 * south] + ((within ^ (0U - clockwise)) + clockwise);
}

#endif

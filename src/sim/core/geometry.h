// Distances, sides and crossings, each as coarse as play depends on.
#ifndef NDL_SIM_CORE_GEOMETRY_H
#define NDL_SIM_CORE_GEOMETRY_H

#include "base/fixed.h"
#include "base/memory.h"
#include "map/side.h"
#include "nodeline/map.h"

#define UNITS(count) ((count)*NDL_UNIT)

// A directed piece of a line.
typedef struct ndl_divline {
    ndl_fixed x, y, dx, dy;
} ndl_divline;

static inline ndl_vertex ndl_divline_at(const ndl_divline *ray, ndl_fixed fraction)
{
    return (ndl_vertex){ray->x + ndl_mul(ray->dx, fraction), ray->y + ndl_mul(ray->dy, fraction)};
}

static inline ndl_vertex ndl_polar(ndl_fixed length, ndl_angle angle)
{
    return (ndl_vertex){ndl_mul(length, ndl_cosine(angle)), ndl_mul(length, ndl_sine(angle))};
}

// Turns a vector anticlockwise.
static inline ndl_vertex ndl_rotate(ndl_vertex v, ndl_angle angle)
{
    ndl_fixed sine = ndl_sine(angle), cosine = ndl_cosine(angle);
    return (ndl_vertex){ndl_mul(v.x, cosine) - ndl_mul(v.y, sine),
                        ndl_mul(v.y, cosine) + ndl_mul(v.x, sine)};
}

// The cosine of the angle between a line and the nearer axis.
static inline ndl_fixed ndl_slant_of(const ndl_divline *line)
{
    ndl_fixed run = ndl_abs(line->dx), rise = ndl_abs(line->dy);
    uint32_t step = (uint32_t)ndl_div(NDL_MIN(run, rise), NDL_MAX(run, rise)) >> 5;
    return ndl_sine(ndl_arctangent_table[NDL_MIN(step, NDL_SLOPE_STEPS)] + NDL_ANGLE_90);
}

// Up to 12% too long.
// Vanilla: P_AproxDistance
static inline ndl_fixed ndl_rough_length(ndl_fixed dx, ndl_fixed dy)
{
    ndl_fixed run = ndl_abs(dx), rise = ndl_abs(dy);
    return run + rise - (NDL_MIN(run, rise) >> 1);
}

// Whole-number division that cannot trap. Dividing by 0, which stops the original, gives 0.
static inline int32_t ndl_quotient(int32_t a, int32_t b)
{
    return b ? (int32_t)((int64_t)a / b) : 0;
}

// A map's angles count only in steps of 45 degrees.
static inline ndl_angle ndl_facing_of(int32_t degrees)
{
    return NDL_ANGLE_45 * (uint32_t)(degrees / 45);
}

// Whether a point is at the back of a linedef, whose length is in whole units.
// Vanilla: P_PointOnLineSide
static inline bool ndl_is_behind(const ndl_divline *line, ndl_fixed x, ndl_fixed y)
{
    if (!line->dx || !line->dy)
        return ndl_side_of_axis(line->x, line->y, line->dx, line->dy, x, y);
    return ndl_mul(ndl_to_units(line->dx), y - line->y) >=
           ndl_mul(ndl_to_units(line->dy), x - line->x);
}

// The same for any divline, to a 256th of a unit.
// Vanilla: P_PointOnDivlineSide
static inline bool ndl_is_left_of(const ndl_divline *ray, ndl_fixed x, ndl_fixed y)
{
    if (!ray->dx || !ray->dy)
        return ndl_side_of_axis(ray->x, ray->y, ray->dx, ray->dy, x, y);
    ndl_fixed east = x - ray->x, north = y - ray->y;
    return ndl_side_by_products(ray->dy ^ east, ray->dx ^ north, ndl_mul(ray->dy >> 8, east >> 8),
                                ndl_mul(ray->dx >> 8, north >> 8));
}

// As ndl_crossing_fraction, with nothing lost to rounding or overflow.
static inline ndl_fixed ndl_exact_crossing_fraction(const ndl_divline *path,
                                                    const ndl_divline *line)
{
    int64_t whole =
        ((int64_t)line->dy * path->dx - (int64_t)line->dx * path->dy) >> NDL_FRACTION_BITS;
    int64_t part =
        (int64_t)(line->x - path->x) * line->dy - (int64_t)(line->y - path->y) * line->dx;
    return whole ? (ndl_fixed)(whole == -1 ? -part : part / whole) : 0;
}

// How far along `path` it meets `line`, as a fraction. 0 if they are parallel.
static inline ndl_fixed ndl_crossing_fraction(const ndl_divline *path, const ndl_divline *line)
{
    ndl_fixed whole = ndl_mul(line->dy >> 8, path->dx) - ndl_mul(line->dx >> 8, path->dy);
    ndl_fixed part =
        ndl_mul((line->x - path->x) >> 8, line->dy) + ndl_mul((path->y - line->y) >> 8, line->dx);
    return whole ? ndl_div(part, whole) : 0;
}

static inline ndl_box ndl_box_around(ndl_fixed x, ndl_fixed y, ndl_fixed radius)
{
    return (ndl_box){
        .left = x - radius, .bottom = y - radius, .right = x + radius, .top = y + radius};
}

#endif

// Points of the map in whole and partial units, for planning. Only the four operations and square
// roots are used, which give the same results on every machine.
#ifndef NDL_PLAYTEST_XY_H
#define NDL_PLAYTEST_XY_H

#include <math.h>

#include "base/fixed.h"
#include "nodeline/world.h"

typedef struct ndl_xy {
    float x, y;
} ndl_xy;

static inline ndl_xy ndl_xy_of(ndl_fixed x, ndl_fixed y)
{
    return (ndl_xy){(float)x / NDL_UNIT, (float)y / NDL_UNIT};
}

static inline ndl_xy ndl_xy_at(const ndl_object *object)
{
    return ndl_xy_of(object->x, object->y);
}

// Points beyond the edge of the world go to that edge.
static inline ndl_vertex ndl_xy_vertex(ndl_xy p)
{
    const float edge = INT16_MAX;
    float x = p.x < -edge ? -edge : p.x > edge ? edge : p.x;
    float y = p.y < -edge ? -edge : p.y > edge ? edge : p.y;
    return (ndl_vertex){(ndl_fixed)(x * NDL_UNIT), (ndl_fixed)(y * NDL_UNIT)};
}

static inline ndl_xy ndl_xy_to(ndl_xy from, ndl_xy to)
{
    return (ndl_xy){to.x - from.x, to.y - from.y};
}

static inline ndl_xy ndl_xy_scaled(ndl_xy v, float factor)
{
    return (ndl_xy){v.x * factor, v.y * factor};
}

static inline ndl_xy ndl_xy_along(ndl_xy from, ndl_xy v, float factor)
{
    return (ndl_xy){from.x + v.x * factor, from.y + v.y * factor};
}

static inline float ndl_xy_dot(ndl_xy a, ndl_xy b)
{
    return a.x * b.x + a.y * b.y;
}

// Positive if `b` points to the left of `a`.
static inline float ndl_xy_cross(ndl_xy a, ndl_xy b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float ndl_xy_length(ndl_xy v)
{
    return sqrtf(ndl_xy_dot(v, v));
}

static inline float ndl_xy_distance(ndl_xy a, ndl_xy b)
{
    return ndl_xy_length(ndl_xy_to(a, b));
}

static inline ndl_xy ndl_xy_unit(ndl_xy v)
{
    float length = ndl_xy_length(v);
    return length > 0 ? ndl_xy_scaled(v, 1 / length) : v;
}

static inline ndl_xy ndl_xy_facing(ndl_angle angle)
{
    return ndl_xy_of(ndl_cosine(angle), ndl_sine(angle));
}

static inline ndl_angle ndl_xy_angle(ndl_xy v)
{
    ndl_vertex direction = ndl_xy_vertex(ndl_xy_scaled(ndl_xy_unit(v), 1024));
    return ndl_direction(direction.x, direction.y);
}

#endif

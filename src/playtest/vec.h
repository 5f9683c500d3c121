// Points of the map in whole and partial units, for planning. Only the four operations and square
// roots are used, which give the same results on every machine.
#ifndef NDL_PLAYTEST_VEC_H
#define NDL_PLAYTEST_VEC_H

#include <math.h>

#include "base/fixed.h"
#include "nodeline/world.h"

typedef struct ndl_vec {
    float x, y;
} ndl_vec;

static inline ndl_vec ndl_vec_of(ndl_fixed x, ndl_fixed y)
{
    return (ndl_vec){(float)x / NDL_UNIT, (float)y / NDL_UNIT};
}

static inline ndl_vec ndl_vec_at(const ndl_object *object)
{
    return ndl_vec_of(object->x, object->y);
}

// Points beyond the edge of the world go to that edge.
static inline ndl_vertex ndl_vec_vertex(ndl_vec p)
{
    const float edge = INT16_MAX;
    float x = p.x < -edge ? -edge : p.x > edge ? edge : p.x;
    float y = p.y < -edge ? -edge : p.y > edge ? edge : p.y;
    return (ndl_vertex){(ndl_fixed)(x * NDL_UNIT), (ndl_fixed)(y * NDL_UNIT)};
}

static inline ndl_vec ndl_vec_to(ndl_vec from, ndl_vec to)
{
    return (ndl_vec){to.x - from.x, to.y - from.y};
}

static inline ndl_vec ndl_vec_scaled(ndl_vec v, float factor)
{
    return (ndl_vec){v.x * factor, v.y * factor};
}

static inline ndl_vec ndl_vec_along(ndl_vec from, ndl_vec v, float factor)
{
    return (ndl_vec){from.x + v.x * factor, from.y + v.y * factor};
}

static inline float ndl_vec_dot(ndl_vec a, ndl_vec b)
{
    return a.x * b.x + a.y * b.y;
}

// Positive if `b` points to the left of `a`.
static inline float ndl_vec_cross(ndl_vec a, ndl_vec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float ndl_vec_length(ndl_vec v)
{
    return sqrtf(ndl_vec_dot(v, v));
}

static inline float ndl_speed_of(const ndl_object *object)
{
    return ndl_vec_length(ndl_vec_of(object->mom_x, object->mom_y));
}

static inline float ndl_vec_distance(ndl_vec a, ndl_vec b)
{
    return ndl_vec_length(ndl_vec_to(a, b));
}

// As collisions measure it.
static inline float ndl_box_distance(ndl_vec a, ndl_vec b)
{
    float across = fabsf(a.x - b.x), down = fabsf(a.y - b.y);
    return across > down ? across : down;
}

static inline ndl_vec ndl_vec_unit(ndl_vec v)
{
    float length = ndl_vec_length(v);
    return length > 0 ? ndl_vec_scaled(v, 1 / length) : v;
}

static inline ndl_vec ndl_vec_facing(ndl_angle angle)
{
    return ndl_vec_of(ndl_cosine(angle), ndl_sine(angle));
}

static inline ndl_angle ndl_vec_angle(ndl_vec v)
{
    ndl_vertex direction = ndl_vec_vertex(ndl_vec_scaled(ndl_vec_unit(v), 1024));
    return ndl_direction(direction.x, direction.y);
}

#endif

// MBF's torque: things that hang too far over a ledge fall off it.
#include "sim/core/objects.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"

// Each gear halves the shove, so that a thing which keeps rocking comes to rest.
enum { NEUTRAL_GEAR = 6, TOP_GEAR = 22, STRONGEST_SHOVE = UNITS(4) }; // The last is squared.

// MBF: PIT_ApplyTorque
static bool lever_on_line(ndl_world *world, uint32_t number, void *context)
{
    ndl_object *object = context;
    const ndl_level_line *line = &world->level->lines[number];
    const ndl_divline *ray = &line->ray;
    ndl_box box = ndl_box_around(object->x, object->y, object->radius);
    if (line->back == NDL_NONE || !(ray->dx | ray->dy) || !ndl_box_straddles(&box, line))
        return true;
    int32_t arm = ndl_to_units(ray->dx) * (ndl_to_units(object->y) - ndl_to_units(ray->y)) -
                  ndl_to_units(ray->dy) * (ndl_to_units(object->x) - ndl_to_units(ray->x));
    ndl_fixed under_centre = world->sectors.items[arm < 0 ? line->front : line->back].floor;
    ndl_fixed beyond = world->sectors.items[arm < 0 ? line->back : line->front].floor;
    if (under_centre >= object->z || beyond < object->z)
        return true;

    ndl_fixed longer = NDL_MAX(ndl_abs(ray->dx), ndl_abs(ray->dy));
    int32_t *gear = &ndl_extra_of(world, object)->gear;
    ndl_fixed cosine = ndl_slant_of(ray);
    cosine =
        *gear < NEUTRAL_GEAR ? cosine << (NEUTRAL_GEAR - *gear) : cosine >> (*gear - NEUTRAL_GEAR);
    ndl_fixed torque = ndl_div(ndl_mul(arm, cosine), longer);
    ndl_vertex shove = {ndl_mul(ray->dy, torque), ndl_mul(ray->dx, torque)};
    for (ndl_fixed size = ndl_mul(shove.x, shove.x) + ndl_mul(shove.y, shove.y);
         size > STRONGEST_SHOVE && *gear < TOP_GEAR; size >>= 1, ++*gear)
        shove = (ndl_vertex){shove.x >> 1, shove.y >> 1};
    object->mom_x -= shove.x;
    object->mom_y += shove.y;
    return true;
}

// MBF: P_ApplyTorque
void ndl_rest(ndl_world *world, ndl_object *object)
{
    ndl_object_extra *extra = ndl_extra_of(world, object);
    bool was_toppling = extra->marks & NDL_MARK_TOPPLING;
    extra->marks = (extra->marks | NDL_MARK_ARMED) & ~(uint32_t)NDL_MARK_TOPPLING;
    if (object->z <= extra->drop_off || object->flags & NDL_FLAG_NO_GRAVITY ||
        ndl_is_on(world, NDL_COMP_FALLOFF)) {
        extra->gear = 0;
        return;
    }
    ndl_begin_visit(world);
    ndl_visit_lines(
        world, ndl_blocks_under(world, ndl_box_around(object->x, object->y, object->radius), 0),
        lever_on_line, object);
    bool is_toppling = object->mom_x | object->mom_y;
    extra->marks |= is_toppling ? NDL_MARK_TOPPLING : 0;
    extra->gear = is_toppling || was_toppling ? NDL_MIN(extra->gear + 1, TOP_GEAR) : 0;
}

void ndl_jolt(ndl_world *world, const ndl_object *object)
{
    ndl_object_extra *extra = ndl_extra_of(world, object);
    if (extra->marks & NDL_MARK_TOPPLING && extra->gear >= TOP_GEAR)
        extra->gear = 0;
}

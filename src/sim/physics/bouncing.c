// MBF's bouncing things, and mines.
#include "sim/actors/combat.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"

// What is left of a fall's speed after it.
enum { DULL_BOUNCE = 29491, FLOATY_BOUNCE = 45875, LIVELY_BOUNCE = 55705 };
enum { GRAVITY_PER_MASS = NDL_UNIT / 256, RESTING_SPEED_PER_MASS = 4 * GRAVITY_PER_MASS };

void ndl_bounce_off_wall(ndl_world *world, ndl_object *object)
{
    const ndl_level_line *wall = world->probe.blocking_line;
    if (!wall) {
        object->mom_x = object->mom_y = 0;
        return;
    }
    int32_t run = ndl_to_units(wall->ray.dx), rise = ndl_to_units(wall->ray.dy);
    ndl_fixed share =
        ndl_quotient(run * object->mom_x + rise * object->mom_y, run * run + rise * rise);
    ndl_vertex along = {ndl_mul(share, wall->ray.dx), ndl_mul(share, wall->ray.dy)};
    object->mom_x = 2 * along.x - object->mom_x;
    object->mom_y = 2 * along.y - object->mom_y;
    if (!(object->flags & NDL_FLAG_NO_GRAVITY)) {
        object->mom_x = (object->mom_x + along.x) / 2;
        object->mom_y = (object->mom_y + along.y) / 2;
    }
}

bool ndl_set_off_mine(ndl_world *world, ndl_object *object)
{
    bool goes_off = object->flags & NDL_FLAG_TOUCHY && object->health > 0 &&
                    ndl_extra_of(world, object)->marks & NDL_MARK_ARMED;
    if (goes_off)
        ndl_damage(world, object, NULL, NULL, object->health);
    return goes_off;
}

static void bounce_off_floor(const ndl_world *world, ndl_object *object)
{
    object->mom_z = -object->mom_z;
    if (object->flags & NDL_FLAG_NO_GRAVITY)
        return;
    object->mom_z = ndl_mul(object->mom_z, !(object->flags & NDL_FLAG_FLOATS)   ? DULL_BOUNCE
                                           : object->flags & NDL_FLAG_DROPS_OFF ? LIVELY_BOUNCE
                                                                                : FLOATY_BOUNCE);
    if (ndl_abs(object->mom_z) <= ndl_def_of(world, object)->mass * RESTING_SPEED_PER_MASS)
        object->mom_z = 0;
}

static void bounce_off_ceiling(ndl_world *world, ndl_object *object)
{
    bool is_sky = ndl_has_sky(world, object->sector);
    if (is_sky && object->flags & NDL_FLAG_MISSILE)
        ndl_remove(world, object);
    else if (!is_sky || object->flags & NDL_FLAG_NO_GRAVITY)
        object->mom_z = -object->mom_z;
}

// It has met the floor going up, or the ceiling going down.
static void come_to_stop(ndl_world *world, ndl_object *object)
{
    object->mom_z = 0;
    if (!(object->flags & NDL_FLAG_MISSILE))
        return;
    if (ndl_is_lost_in_sky(world, object))
        ndl_remove(world, object);
    else
        ndl_detonate(world, object);
}

bool ndl_bounce_vertically(ndl_world *world, ndl_object *object)
{
    object->z += object->mom_z;
    bool is_low = object->z <= object->floor,
         is_high = object->z >= object->ceiling - object->height;
    if (is_low || is_high)
        object->z = is_low ? object->floor : object->ceiling - object->height;

    if (is_low && object->mom_z < 0) {
        bounce_off_floor(world, object);
        if (ndl_set_off_mine(world, object))
            return false;
    } else if (!is_low && is_high && object->mom_z > 0) {
        bounce_off_ceiling(world, object);
    } else if (is_low || is_high) {
        come_to_stop(world, object);
    } else if (!(object->flags & NDL_FLAG_NO_GRAVITY)) {
        object->mom_z -= ndl_def_of(world, object)->mass * GRAVITY_PER_MASS;
    }
    return object->flags & NDL_FLAG_FLOATS && ndl_is_sentient(world, object);
}

// What a moving floor or ceiling does to the objects near it.
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"
#include "sim/specials/movers.h"

enum { CRUSH_PERIOD = 4, CRUSH_DAMAGE = 10, SPURT_SPEED = NDL_UNIT / 16 };

// The probe may stop early at a wall or a neighbour, and what it has found by then is used.
static bool refit(ndl_world *world, ndl_object *object)
{
    bool is_standing = object->z == object->floor;
    ndl_check_position(world, object, object->x, object->y);
    object->floor = world->probe.floor;
    object->ceiling = world->probe.ceiling;
    if (is_standing)
        object->z = object->floor;
    else if (object->z + object->height > object->ceiling)
        object->z = object->ceiling - object->height;
    return object->ceiling - object->floor >= object->height;
}

static void crush(ndl_world *world, ndl_object *victim)
{
    ndl_damage(world, victim, NULL, NULL, CRUSH_DAMAGE);
    ndl_object *blood =
        ndl_spawn(world, NDL_THING_BLOOD, victim->x, victim->y, victim->z + victim->height / 2);
    blood->mom_x = ndl_spread(world) * SPURT_SPEED;
    blood->mom_y = ndl_spread(world) * SPURT_SPEED;
}

static bool squeeze(ndl_world *world, ndl_object *object, void *context)
{
    (void)context;
    if (refit(world, object))
        return true;
    if (object->health <= 0) {
        ndl_enter_frame(world, object, FRAME_POOL_OF_FLESH);
        ndl_clear_flags(object, NDL_FLAG_SOLID);
        object->height = object->radius = 0;
    } else if (object->flags & NDL_FLAG_DROPPED) {
        ndl_remove(world, object);
    } else if (object->flags & NDL_FLAG_SHOOTABLE) {
        world->squeeze.is_blocked = true;
        if (world->squeeze.hurts && ndl_on_beat(world, CRUSH_PERIOD))
            crush(world, object);
    }
    return !world->fault;
}

bool ndl_shift_plane(ndl_world *world, uint32_t sector, ndl_fixed *plane, ndl_fixed height,
                     bool hurts)
{
    *plane = height;
    world->squeeze = (ndl_squeeze){.hurts = hurts};
    ndl_visit_objects(world, world->level->sectors[sector].blocks, squeeze, NULL);
    return !world->squeeze.is_blocked;
}

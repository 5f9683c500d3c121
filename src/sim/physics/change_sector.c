// What a moving floor or ceiling does to the objects near it.
#include "sim/actors/combat.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"
#include "sim/specials/movers.h"

enum { CRUSH_PERIOD = 4, CRUSH_DAMAGE = 10, SPURT_SPEED = NDL_UNIT / 16 };

// The probe may stop early at a wall or a neighbour, and what it has found by then is used.
// Vanilla: P_ThingHeightClip
static bool refit(ndl_world *world, ndl_object *object)
{
    bool is_standing = object->z == object->floor;
    ndl_check_position(world, object, object->x, object->y);
    object->floor = world->probe.floor;
    object->ceiling = world->probe.ceiling;
    ndl_extra_of(world, object)->drop_off = world->probe.lowest_floor;
    if (is_standing) {
        object->z = object->floor;
        ndl_jolt(world, object);
    } else if (object->z + object->height > object->ceiling) {
        object->z = object->ceiling - object->height;
    }
    return object->ceiling - object->floor >= object->height;
}

static void crush(ndl_world *world, ndl_object *victim)
{
    ndl_damage(world, victim, NULL, NULL, CRUSH_DAMAGE);
    ndl_object *blood =
        ndl_spawn(world, world->roles->blood, victim->x, victim->y, victim->z + victim->height / 2);
    blood->mom_x = ndl_spread(world, NDL_PR_CRUSH) * SPURT_SPEED;
    blood->mom_y = ndl_spread(world, NDL_PR_CRUSH) * SPURT_SPEED;
}

// Vanilla: PIT_ChangeSector
static bool squeeze(ndl_world *world, ndl_object *object, void *context)
{
    (void)context;
    if (refit(world, object))
        return true;
    if (object->health <= 0) {
        if (world->roles->gibs_frame) {
            ndl_enter_frame(world, object, world->roles->gibs_frame);
            ndl_clear_flags(object, NDL_FLAG_SOLID);
        }
        object->height = object->radius = 0;
    } else if (object->flags & NDL_FLAG_DROPPED) {
        ndl_remove(world, object);
    } else if (object->flags & NDL_FLAG_TOUCHY &&
               (ndl_extra_of(world, object)->marks & NDL_MARK_ARMED ||
                ndl_is_sentient(world, object))) {
        ndl_damage(world, object, NULL, NULL, object->health);
    } else if (object->flags & NDL_FLAG_SHOOTABLE) {
        world->squeeze.is_blocked = true;
        if (world->squeeze.hurts && ndl_on_beat(world, CRUSH_PERIOD))
            crush(world, object);
    }
    return !world->fault;
}

// Squeezing one object can add others to the list or take them out, and then the search for one
// that has not been seen starts again from the front.
// Boom: P_CheckSector
static void squeeze_touching(ndl_world *world, uint32_t sector)
{
    const uint32_t *first = &world->sector_extras.items[sector].first_touch;
    for (uint32_t at = *first; at; at = world->touches.items[at].next_in_sector)
        world->touches.items[at].is_seen = false;
    for (uint32_t at = *first; at && !world->fault;) {
        ndl_touch *touch = &world->touches.items[at];
        ndl_object *object = ndl_object_in(world, touch->object);
        uint32_t changes = world->touch_changes;
        bool is_due = !touch->is_seen && !(object->flags & NDL_FLAG_NO_BLOCKMAP);
        at = touch->next_in_sector;
        touch->is_seen = true;
        if (is_due)
            squeeze(world, object, NULL);
        if (changes != world->touch_changes)
            at = *first;
    }
}

// Vanilla: P_ChangeSector
bool ndl_shift_plane(ndl_world *world, uint32_t sector, ndl_fixed *plane, ndl_fixed height,
                     bool hurts)
{
    *plane = height;
    world->squeeze = (ndl_squeeze){.hurts = hurts};
    if (ndl_is_on(world, NDL_COMP_FLOORS))
        ndl_visit_objects(world, world->level->sectors[sector].blocks, squeeze, NULL);
    else
        squeeze_touching(world, sector);
    return !world->squeeze.is_blocked;
}

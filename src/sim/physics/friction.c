// Slowing down, on ordinary floors and on Boom's ice and mud.
#include "defs/boom/specials.h"
#include "sim/actors/players.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"

enum { STOPPING_SPEED = NDL_UNIT / 16, CORPSE_SLIDING_SPEED = NDL_UNIT / 4, WADING_SPEED = 15000 };

enum { RUNNING_FRAMES = 4, AIR_FRICTION = 0xEB00, ICE_FRICTION = 0xF900 };

static const ndl_floor_friction normal = {NDL_NORMAL_FRICTION, NDL_NORMAL_MOVE_FACTOR};

static bool feels_floor(const ndl_world *world, const ndl_object *object)
{
    return ndl_is_on(world, NDL_OPTION_VARIABLE_FRICTION) &&
           !(object->flags & (NDL_FLAG_NO_CLIP | NDL_FLAG_NO_GRAVITY));
}

// Mud wins over ice.
// MBF: P_GetFriction
static ndl_floor_friction look_up(ndl_world *world, const ndl_object *object)
{
    ndl_floor_friction footing = normal;
    if (!world->level->has_friction || !feels_floor(world, object))
        return footing;
    const ndl_sector_state *states = world->sectors.items;
    FOR_EACH_TOUCH(touch, world, ndl_extra_of(world, object)->first_touch, next_of_object)
    {
        const ndl_level_sector *sector = &world->level->sectors[touch->sector];
        if (states[touch->sector].special & NDL_SECTOR_FRICTION &&
            (sector->friction < footing.friction || footing.friction == NDL_NORMAL_FRICTION) &&
            (object->z <= states[touch->sector].floor ||
             (sector->water != NDL_NONE && object->z <= states[sector->water].floor)))
            footing = (ndl_floor_friction){sector->friction, sector->move_factor};
    }
    return footing;
}

ndl_fixed ndl_friction_of(ndl_world *world, const ndl_object *object)
{
    return world->quirks.looks_up_friction   ? look_up(world, object).friction
           : world->quirks.friction_thinkers ? ndl_extra_of(world, object)->friction
                                             : NDL_NORMAL_FRICTION;
}

// In mud it is hard to start, and easier to keep going.
// Boom: P_GetMoveFactor
ndl_floor_friction ndl_take_footing(ndl_world *world, const ndl_object *object)
{
    ndl_floor_friction footing = world->quirks.looks_up_friction ? look_up(world, object) : normal;
    ndl_object_extra *extra = ndl_extra_of(world, object);
    if (world->quirks.friction_thinkers && feels_floor(world, object) &&
        extra->friction != NDL_NORMAL_FRICTION) {
        footing = (ndl_floor_friction){extra->friction, extra->move_factor};
        extra->move_factor = NDL_NORMAL_MOVE_FACTOR;
    }
    if (footing.friction < NDL_NORMAL_FRICTION) {
        ndl_fixed speed = ndl_rough_length(object->mom_x, object->mom_y);
        footing.move_factor *=
            1 << ((speed > WADING_SPEED) + (speed > 2 * WADING_SPEED) + (speed > 4 * WADING_SPEED));
    }
    return footing;
}

// A corpse that hangs over a step keeps sliding until it is off, and so does what topples.
static bool slides_off_step(ndl_world *world, const ndl_object *object)
{
    const ndl_object_extra *extra = ndl_extra_of(world, object);
    bool is_loose = object->flags & NDL_FLAG_CORPSE || extra->marks & NDL_MARK_TOPPLING ||
                    (object->flags & NDL_FLAG_BOUNCES && object->z > extra->drop_off);
    return is_loose &&
           (ndl_abs(object->mom_x) > CORPSE_SLIDING_SPEED ||
            ndl_abs(object->mom_y) > CORPSE_SLIDING_SPEED) &&
           object->floor != ndl_sector_of(world, object)->floor;
}

// Whether its player's command keeps it from stopping dead.
static bool is_driven(ndl_world *world, const ndl_object *object)
{
    const ndl_player *player = ndl_player_of(world, object);
    if (!player || !ndl_wants_to_move(world, player))
        return false;
    return !world->quirks.dolls_stop || ndl_is_real_body(world, object) ||
           (!ndl_is_on(world, NDL_COMP_VOODOOSCROLLER) &&
            ndl_extra_of(world, object)->marks & NDL_MARK_SCROLLED);
}

static void stop(ndl_world *world, ndl_object *object)
{
    const ndl_player *player = ndl_player_of(world, object);
    ndl_object *body = player ? ndl_body_of(world, player) : NULL;
    const ndl_poses *poses =
        &world->roles->poses[player && ndl_raven_player_of(world, player)->chicken];
    if (body && body->frame - poses->run < RUNNING_FRAMES &&
        (body == object || !world->quirks.dolls_keep_frame))
        ndl_enter_frame(world, body, poses->stand);
    object->mom_x = object->mom_y = 0;
    if (body == object)
        world->boom.bobs[object->player] = (ndl_vertex){0};
}

void ndl_apply_friction(ndl_world *world, ndl_object *object, ndl_vertex from, bool was_on_ice)
{
    bool is_aloft = object->z > object->floor && !ndl_has(world, object, NDL_RAVEN_ON_THING);
    if (object->flags & (NDL_FLAG_MISSILE | NDL_FLAG_SKULL_FLY) ||
        (is_aloft && !ndl_has(world, object, NDL_RAVEN_FLYING)) || slides_off_step(world, object))
        return;
    if (ndl_abs(object->mom_x) < STOPPING_SPEED && ndl_abs(object->mom_y) < STOPPING_SPEED &&
        !is_driven(world, object)) {
        stop(world, object);
        return;
    }
    ndl_fixed friction = is_aloft     ? AIR_FRICTION
                         : was_on_ice ? ICE_FRICTION
                                      : ndl_friction_of(world, object);
    if (world->quirks.friction_thinkers) {
        // Against a wall, ice would otherwise keep the view bobbing.
        friction = object->x == from.x && object->y == from.y ? NDL_NORMAL_FRICTION : friction;
        ndl_extra_of(world, object)->friction = NDL_NORMAL_FRICTION;
    }
    object->mom_x = ndl_mul(object->mom_x, friction);
    object->mom_y = ndl_mul(object->mom_y, friction);
    if (world->quirks.bob_momentum && ndl_is_real_body(world, object)) {
        ndl_vertex *bob = &world->boom.bobs[object->player];
        *bob = (ndl_vertex){ndl_mul(bob->x, NDL_NORMAL_FRICTION),
                            ndl_mul(bob->y, NDL_NORMAL_FRICTION)};
    }
}

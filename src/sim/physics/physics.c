// Momentum, friction and gravity.
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"

enum {
    TOP_SPEED = UNITS(30),
    LONGEST_STRIDE = TOP_SPEED / 2,
    STOPPING_SPEED = NDL_UNIT / 16,
    CORPSE_SLIDING_SPEED = NDL_UNIT / 4,
    FRICTION = NDL_UNIT * 29 / 32,
    GRAVITY = UNITS(1),
    HARD_LANDING_SPEED = UNITS(8),
};

static ndl_fixed limit_speed(ndl_fixed speed)
{
    return NDL_MAX(-TOP_SPEED, NDL_MIN(speed, TOP_SPEED));
}

static bool is_under_sky(const ndl_level *level, const ndl_level_line *line)
{
    return line && level->sectors[line->back].ceiling_flat == level->sky_flat;
}

// Returns false if the object has flown out of the level.
static bool stride(ndl_world *world, ndl_object *object, ndl_fixed dx, ndl_fixed dy)
{
    if (ndl_try_move(world, object, object->x + dx, object->y + dy))
        return true;
    if (object->player != NDL_NONE) {
        ndl_slide(world, object);
    } else if (!(object->flags & NDL_FLAG_MISSILE)) {
        object->mom_x = object->mom_y = 0;
    } else if (is_under_sky(world->level, world->probe.ceiling_line)) {
        ndl_remove(world, object);
        return false;
    } else {
        ndl_detonate(world, object);
    }
    return true;
}

// A corpse that hangs over a step keeps sliding until it is off.
static bool feels_friction(const ndl_world *world, const ndl_object *object)
{
    if (object->flags & (NDL_FLAG_MISSILE | NDL_FLAG_SKULL_FLY) || object->z > object->floor)
        return false;
    bool is_sliding = ndl_abs(object->mom_x) > CORPSE_SLIDING_SPEED ||
                      ndl_abs(object->mom_y) > CORPSE_SLIDING_SPEED;
    return !(object->flags & NDL_FLAG_CORPSE && is_sliding &&
             object->floor != ndl_sector_of(world, object)->floor);
}

static void apply_friction(ndl_world *world, ndl_object *object)
{
    const ndl_player *player = ndl_player_of(world, object);
    bool is_driven = player && ndl_wants_to_move(world, player);
    if (is_driven || ndl_abs(object->mom_x) >= STOPPING_SPEED ||
        ndl_abs(object->mom_y) >= STOPPING_SPEED) {
        object->mom_x = ndl_mul(object->mom_x, FRICTION);
        object->mom_y = ndl_mul(object->mom_y, FRICTION);
        return;
    }
    ndl_object *body = player ? ndl_body_of(world, player) : NULL;
    if (body && body->frame >= FRAME_PLAYER_RUN_1 && body->frame <= FRAME_PLAYER_RUN_4)
        ndl_enter_frame(world, body, FRAME_PLAYER_STAND);
    object->mom_x = object->mom_y = 0;
}

void ndl_move_across(ndl_world *world, ndl_object *object)
{
    if (!object->mom_x && !object->mom_y) {
        if (object->flags & NDL_FLAG_SKULL_FLY)
            ndl_end_charge(world, object);
        return;
    }
    ndl_fixed dx = object->mom_x = limit_speed(object->mom_x);
    ndl_fixed dy = object->mom_y = limit_speed(object->mom_y);
    // Only fast moves to the north or east are halved. The first half rounds towards 0 and the
    // second down, and the second is tried even if the first was blocked.
    if (dx > LONGEST_STRIDE || dy > LONGEST_STRIDE) {
        if (!stride(world, object, dx / 2, dy / 2))
            return;
        dx >>= 1;
        dy >>= 1;
    }
    if (stride(world, object, dx, dy) && feels_friction(world, object))
        apply_friction(world, object);
}

static void float_towards_target(const ndl_world *world, ndl_object *object)
{
    const ndl_object *target = ndl_object_in(world, object->target);
    ndl_fixed above = target->z + (object->height >> 1) - object->z;
    if (above && ndl_rough_distance(object, target) < ndl_abs(above) * 3)
        object->z += above > 0 ? NDL_FLOAT_SPEED : -NDL_FLOAT_SPEED;
}

static void land(ndl_world *world, ndl_object *object)
{
    // Before The Ultimate Doom, a charging lost soul is stopped first and so has nothing to bounce.
    bool charges = object->flags & NDL_FLAG_SKULL_FLY;
    bool bounces_first =
        ndl_edition_of(world) == NDL_EDITION_ULTIMATE || ndl_edition_of(world) == NDL_EDITION_FINAL;
    if (charges && bounces_first)
        object->mom_z = -object->mom_z;

    ndl_player *player = ndl_player_of(world, object);
    if (player && object->mom_z < -HARD_LANDING_SPEED) {
        player->eye_speed = object->mom_z >> 3;
        ndl_sound_from(world, object, NDL_SOUND_OOF);
    }
    object->mom_z = NDL_MAX(object->mom_z, 0);
    object->z = object->floor;
    if (charges && !bounces_first)
        object->mom_z = -object->mom_z;
}

static void bump_ceiling(ndl_object *object)
{
    object->mom_z = NDL_MIN(object->mom_z, 0);
    object->z = object->ceiling - object->height;
    if (object->flags & NDL_FLAG_SKULL_FLY)
        object->mom_z = -object->mom_z;
}

void ndl_move_vertically(ndl_world *world, ndl_object *object)
{
    ndl_player *player = ndl_player_of(world, object);
    if (player && object->z < object->floor)
        ndl_ease_step(player, object->floor - object->z);

    object->z += object->mom_z;
    uint32_t flight = object->flags & (NDL_FLAG_FLOATS | NDL_FLAG_SKULL_FLY | NDL_FLAG_IN_FLOAT);
    if (flight == NDL_FLAG_FLOATS && object->target)
        float_towards_target(world, object);

    bool is_fragile = (object->flags & (NDL_FLAG_MISSILE | NDL_FLAG_NO_CLIP)) == NDL_FLAG_MISSILE;
    bool collides = object->z <= object->floor;
    if (collides)
        land(world, object);
    else if (!(object->flags & NDL_FLAG_NO_GRAVITY))
        object->mom_z -= object->mom_z ? GRAVITY : 2 * GRAVITY;

    if (!(collides && is_fragile) && object->z + object->height > object->ceiling) {
        bump_ceiling(object);
        collides = true;
    }
    if (collides && is_fragile)
        ndl_detonate(world, object);
}

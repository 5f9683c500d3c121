// Momentum and gravity.
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"

enum {
    TOP_SPEED = UNITS(30),
    LONGEST_STRIDE = TOP_SPEED / 2,
    GRAVITY = UNITS(1),
    LOW_GRAVITY = GRAVITY / 8,
    HARD_LANDING_SPEED = UNITS(8),
};

static ndl_fixed limit_speed(ndl_fixed speed)
{
    return NDL_MAX(-TOP_SPEED, NDL_MIN(speed, TOP_SPEED));
}

bool ndl_is_lost_in_sky(const ndl_world *world, const ndl_object *missile)
{
    const ndl_level_line *line = world->probe.ceiling_line;
    return line && line->back != NDL_NONE && ndl_has_sky(world, line->back) &&
           (!world->quirks.puffs_below_sky ||
            missile->z > world->sectors.items[line->back].ceiling);
}

// Besides bouncers, anything but a player glances off walls when it is on ice.
static bool glances_off(ndl_world *world, const ndl_object *object)
{
    if (!world->quirks.mbf_things || object->flags & NDL_FLAG_MISSILE)
        return false;
    return object->flags & NDL_FLAG_BOUNCES ||
           (object->player == NDL_NONE && world->probe.blocking_line &&
            object->z <= object->floor && ndl_friction_of(world, object) > NDL_NORMAL_FRICTION);
}

// Returns false if the object has flown out of the level.
static bool stride(ndl_world *world, ndl_object *object, ndl_fixed dx, ndl_fixed dy)
{
    if (ndl_try_move(world, object, object->x + dx, object->y + dy, NDL_MOVE_PUSH))
        return true;
    if (glances_off(world, object)) {
        ndl_bounce_off_wall(world, object);
    } else if (object->player != NDL_NONE) {
        ndl_slide(world, object);
    } else if (!(object->flags & NDL_FLAG_MISSILE)) {
        object->mom_x = object->mom_y = 0;
    } else if (ndl_is_lost_in_sky(world, object)) {
        ndl_remove(world, object);
        return false;
    } else {
        ndl_detonate(world, object);
    }
    return true;
}

static void travel(ndl_world *world, ndl_object *object)
{
    ndl_vertex from = {object->x, object->y};
    ndl_fixed dx = object->mom_x = limit_speed(object->mom_x);
    ndl_fixed dy = object->mom_y = limit_speed(object->mom_y);

    // Before MBF, only fast moves to the north or east are halved. The first half rounds towards 0
    // and the second down, and the second is tried even if the first was blocked.
    if (dx > LONGEST_STRIDE || dy > LONGEST_STRIDE ||
        (world->quirks.halves_all_moves && (dx < -LONGEST_STRIDE || dy < -LONGEST_STRIDE))) {
        if (!stride(world, object, dx / 2, dy / 2))
            return;
        dx >>= 1;
        dy >>= 1;
    }
    if (stride(world, object, dx, dy))
        ndl_apply_friction(world, object, from);
}

// Vanilla: P_XYMovement
void ndl_move_across(ndl_world *world, ndl_object *object)
{
    if (object->mom_x | object->mom_y)
        travel(world, object);
    else if (object->flags & NDL_FLAG_SKULL_FLY)
        ndl_end_charge(world, object);
    ndl_extra_of(world, object)->marks &= ~(uint32_t)NDL_MARK_SCROLLED;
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
    if (charges && (world->quirks.optional_soul_bounce ? !ndl_is_on(world, NDL_COMP_SOUL)
                                                       : world->quirks.lost_soul_bounces))
        object->mom_z = -object->mom_z;

    if (object->mom_z < 0) {
        ndl_player *player = ndl_viewer_in(world, object);
        if (!ndl_set_off_mine(world, object) && player && object->mom_z < -HARD_LANDING_SPEED) {
            player->eye_speed = object->mom_z >> 3;
            ndl_sound_from(world, object, NDL_SOUND_OOF);
        }
        object->mom_z = 0;
    }
    object->z = object->floor;
    if (charges && !world->quirks.lost_soul_bounces)
        object->mom_z = -object->mom_z;
}

static void bump_ceiling(const ndl_world *world, ndl_object *object)
{
    bool charges = object->flags & NDL_FLAG_SKULL_FLY,
         stops_first = ndl_is_on(world, NDL_COMP_SOUL);
    if (charges && !stops_first)
        object->mom_z = -object->mom_z;
    object->mom_z = NDL_MIN(object->mom_z, 0);
    object->z = object->ceiling - object->height;
    if (charges && stops_first)
        object->mom_z = -object->mom_z;
}

static void fall(ndl_world *world, ndl_object *object)
{
    ndl_fixed pull = ndl_flags2_of(world, object) & NDL_FLAG2_LOW_GRAVITY ? LOW_GRAVITY
                     : object->flags & NDL_FLAG_NO_GRAVITY                ? 0
                                                                          : GRAVITY;
    object->mom_z -= object->mom_z ? pull : 2 * pull;
}

// Vanilla: P_ZMovement
void ndl_move_vertically(ndl_world *world, ndl_object *object)
{
    if (object->flags & NDL_FLAG_BOUNCES && object->mom_z) {
        if (!ndl_bounce_vertically(world, object))
            return;
    } else {
        ndl_player *player = object->z < object->floor ? ndl_viewer_in(world, object) : NULL;
        if (player)
            ndl_ease_step(player, object->floor - object->z);
        object->z += object->mom_z;
    }
    uint32_t flight = object->flags & (NDL_FLAG_FLOATS | NDL_FLAG_SKULL_FLY | NDL_FLAG_IN_FLOAT);
    if (flight == NDL_FLAG_FLOATS && object->target)
        float_towards_target(world, object);

    bool is_fragile = (object->flags & (NDL_FLAG_MISSILE | NDL_FLAG_NO_CLIP)) == NDL_FLAG_MISSILE;
    bool collides = object->z <= object->floor;
    if (collides)
        land(world, object);
    else
        fall(world, object);

    if (!(collides && is_fragile) && object->z + object->height > object->ceiling) {
        bump_ceiling(world, object);
        collides = true;
    }
    if (collides && is_fragile)
        ndl_detonate(world, object);
}

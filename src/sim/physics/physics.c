// Momentum and gravity.
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/physics/grid.h"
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
    } else if (world->quirks.raven_state ? ndl_has(world, object, NDL_RAVEN_SLIDES)
                                         : object->player != NDL_NONE) {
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

// Returns whether the sector is icy.
static bool catch_wind(const ndl_world *world, ndl_object *object)
{
    ndl_sector_special special =
        ndl_profile_sector_special(world->profile, ndl_sector_of(world, object)->special);
    if (special.is_wind && ndl_has(world, object, NDL_RAVEN_WINDBLOWN))
        ndl_push(object, special.push, special.push_angle);
    return special.is_ice;
}

static void travel(ndl_world *world, ndl_object *object)
{
    bool is_on_ice = world->quirks.raven_state && ndl_sector_of(world, object)->special &&
                     catch_wind(world, object);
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
        ndl_apply_friction(world, object, from, is_on_ice);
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

static void drift(const ndl_world *world, ndl_object *object)
{
    uint32_t flight = object->flags & (NDL_FLAG_FLOATS | NDL_FLAG_SKULL_FLY | NDL_FLAG_IN_FLOAT);
    uint32_t time = world->state.status.time;
    if (flight == NDL_FLAG_FLOATS && object->target)
        float_towards_target(world, object);
    if (ndl_has(world, object, NDL_RAVEN_FLYING) && object->player != NDL_NONE &&
        object->z > object->floor && time & 2)
        object->z += ndl_sine(NDL_FINE_ANGLES / 20 * time >> 2 << NDL_FINE_SHIFT);
}

static void land(ndl_world *world, ndl_object *object)
{
    if (world->hooks->splash && object->z - object->mom_z > object->floor)
        world->hooks->splash(world, object);
    // Before The Ultimate Doom, a charging lost soul is stopped first and so has nothing to bounce.
    bool charges = object->flags & NDL_FLAG_SKULL_FLY;
    if (charges && (world->quirks.optional_soul_bounce ? !ndl_is_on(world, NDL_COMP_SOUL)
                                                       : world->quirks.lost_soul_bounces))
        object->mom_z = -object->mom_z;

    if (object->mom_z < 0) {
        ndl_player *player = ndl_viewer_in(world, object);
        if (!ndl_set_off_mine(world, object) && player && object->mom_z < -HARD_LANDING_SPEED &&
            !ndl_has(world, object, NDL_RAVEN_FLYING)) {
            ndl_raven_player_of(world, player)->is_centring = world->quirks.raven_state;
            player->eye_speed = object->mom_z >> 3;
            ndl_sound_from(world, object, world->roles->grunt_sound);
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
    ndl_fixed pull = ndl_flags2_of(world, object) & NDL_FLAG2_LOW_GRAVITY ||
                             ndl_has(world, object, NDL_RAVEN_LOW_GRAVITY)
                         ? LOW_GRAVITY
                     : object->flags & NDL_FLAG_NO_GRAVITY ? 0
                                                           : GRAVITY;
    object->mom_z -= object->mom_z ? pull : 2 * pull;
}

static bool pass_below(ndl_world *world, ndl_object *other, void *context)
{
    bool supports = other->flags & NDL_FLAG_SOLID && ndl_probe_overlaps(&world->probe, other) &&
                    ndl_heights_meet(world->probe.object, other);
    if (supports)
        *(ndl_object **)context = other;
    return !supports;
}

// What is solid at the height that this tic's move would reach, or NULL.
// Heretic: P_CheckOnmobj
static ndl_object *find_support(ndl_world *world, ndl_object *object)
{
    ndl_fixed z = object->z;
    ndl_object *support = NULL;
    object->z += object->mom_z;
    drift(world, object);
    object->z = NDL_MIN(NDL_MAX(object->z, object->floor), object->ceiling - object->height);
    ndl_begin_probe(world, object, object->x, object->y);
    if (!(object->flags & NDL_FLAG_NO_CLIP))
        ndl_visit_objects(world, ndl_blocks_under(world, world->probe.box, NDL_ASSUMED_RADIUS),
                          pass_below, &support);
    object->z = z;
    return support;
}

// Returns whether it is held where it is.
static bool rests_on_object(ndl_world *world, ndl_object *object)
{
    ndl_object *support = find_support(world, object);
    if (!support || object->player == NDL_NONE)
        return support;
    if (object->mom_z < 0) {
        ndl_set_raven(world, object, NDL_RAVEN_ON_THING, true);
        object->mom_z = 0;
    }
    if (support->player == NDL_NONE && !ndl_has(world, support, NDL_RAVEN_INANIMATE))
        return true;
    object->mom_x = support->mom_x;
    object->mom_y = support->mom_y;
    if (support->z < support->floor) {
        object->z += support->floor - support->z;
        if (support->player != NDL_NONE)
            ndl_ease_step(ndl_player_of(world, support), support->floor - support->z);
        support->z = support->floor;
    }
    return true;
}

// Returns whether the landing has ended the move in one of Heretic's ways.
static bool lands_oddly(ndl_world *world, ndl_object *object)
{
    const ndl_thing_def *def = ndl_def_of(world, object);
    if (!(object->flags & NDL_FLAG_MISSILE)) {
        land(world, object);
        bool crashes = def->crash_frame && object->flags & NDL_FLAG_CORPSE;
        if (crashes)
            ndl_enter_frame(world, object, def->crash_frame);
        return crashes;
    }
    object->z = object->floor;
    if (ndl_has(world, object, NDL_RAVEN_BOUNCES)) {
        object->mom_z = -object->mom_z;
        ndl_enter_frame(world, object, def->death_frame);
    } else if (!ndl_has(world, object, NDL_RAVEN_HUGS_FLOOR)) {
        ndl_detonate(world, object);
    }
    return true;
}

// The original's table is a sine's, but for its rounding.
void ndl_bob_in_place(ndl_object *object)
{
    // clang-format off
    static const ndl_fixed heights[] = {
        0, 51389, 102283, 152192, 200636, 247147, 291278, 332604, 370727, 405280, 435929, 462380,
        484378, 501712, 514213, 521763, 524287, 521763, 514213, 501712, 484378, 462380, 435929,
        405280, 370727, 332604, 291278, 247147, 200636, 152192, 102283, 51389, -1, -51390, -102284,
        -152193, -200637, -247148, -291279, -332605, -370728, -405281, -435930, -462381, -484380,
        -501713, -514215, -521764, -524288, -521764, -514214, -501713, -484379, -462381, -435930,
        -405280, -370728, -332605, -291279, -247148, -200637, -152193, -102284, -51389};
    // clang-format on
    object->z = object->floor + heights[(uint32_t)object->health++ % NDL_COUNT(heights)];
}

// Vanilla: P_ZMovement
void ndl_move_vertically(ndl_world *world, ndl_object *object)
{
    if (ndl_has(world, object, NDL_RAVEN_OVER_UNDER) && rests_on_object(world, object))
        return;
    if (object->flags & NDL_FLAG_BOUNCES && object->mom_z) {
        if (!ndl_bounce_vertically(world, object))
            return;
    } else {
        ndl_player *player = object->z < object->floor ? ndl_viewer_in(world, object) : NULL;
        if (player)
            ndl_ease_step(player, object->floor - object->z);
        object->z += object->mom_z;
    }
    drift(world, object);

    bool is_fragile = (object->flags & (NDL_FLAG_MISSILE | NDL_FLAG_NO_CLIP)) == NDL_FLAG_MISSILE;
    bool collides = object->z <= object->floor;
    if (!collides)
        fall(world, object);
    else if (!world->quirks.raven_state)
        land(world, object);
    else if (lands_oddly(world, object))
        return;

    if (!(collides && is_fragile) && object->z + object->height > object->ceiling) {
        bump_ceiling(world, object);
        collides = true;
    }
    if (collides && is_fragile && world->quirks.raven_state && ndl_has_sky(world, object->sector))
        ndl_remove(world, object);
    else if (collides && is_fragile)
        ndl_detonate(world, object);
}

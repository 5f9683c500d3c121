// Launching missiles, and ending their flight.
#include "sim/actors/combat.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/movement.h"

enum { MUZZLE_HEIGHT = UNITS(32), SHADOW_SCATTER_BITS = 20, LINGERING = 60 };

static ndl_object *spawn_missile(ndl_world *world, const ndl_object *shooter, uint32_t type)
{
    ndl_object *missile =
        ndl_spawn(world, type, shooter->x, shooter->y, shooter->z + MUZZLE_HEIGHT);
    missile->target = ndl_slot_of(world, shooter);
    ndl_sound_from(world, missile, ndl_def_of(world, missile)->see_sound);
    return missile;
}

// Vanilla: P_CheckMissileSpawn
bool ndl_release_missile(ndl_world *world, ndl_object *missile)
{
    if (!world->quirks.full_missile_frames)
        ndl_hasten(world, missile, 3, NDL_PR_MISSILE);
    missile->x += missile->mom_x >> 1;
    missile->y += missile->mom_y >> 1;
    missile->z += missile->mom_z >> 1;
    bool fits = (world->quirks.mbf_things && !(missile->flags & NDL_FLAG_MISSILE)) ||
                ndl_try_move(world, missile, missile->x, missile->y, NDL_MOVE_STEP);
    if (!fits)
        ndl_detonate(world, missile);
    return fits;
}

void ndl_steer(const ndl_world *world, ndl_object *missile, ndl_angle angle)
{
    missile->angle = angle;
    missile->mom_x = missile->mom_y = 0;
    ndl_push(missile, ndl_def_of(world, missile)->speed, angle);
}

ndl_fixed ndl_climb_rate(const ndl_object *from, const ndl_object *to, ndl_fixed height,
                         ndl_fixed speed)
{
    int32_t tics = ndl_quotient(ndl_rough_distance(from, to), speed);
    return height / NDL_MAX(tics, 1);
}

// Vanilla: P_SpawnMissile
ndl_object *ndl_launch_at(ndl_world *world, ndl_object *shooter, const ndl_object *target,
                          uint32_t type)
{
    ndl_object *missile = spawn_missile(world, shooter, type);
    ndl_angle error = target->flags & NDL_FLAG_SHADOW
                          ? ndl_scatter(world, SHADOW_SCATTER_BITS, NDL_PR_SHADOW)
                          : 0;
    ndl_steer(world, missile, ndl_bearing(shooter, target) + error);
    missile->mom_z =
        ndl_climb_rate(shooter, target, target->z - shooter->z, ndl_def_of(world, missile)->speed);
    ndl_release_missile(world, missile);
    return missile;
}

// Vanilla: P_SpawnPlayerMissile
ndl_object *ndl_launch_ahead(ndl_world *world, ndl_object *player_body, uint32_t type)
{
    ndl_aim aim = ndl_autoaim(world, player_body, false);
    ndl_object *missile = spawn_missile(world, player_body, type);
    ndl_steer(world, missile, aim.angle);
    missile->mom_z = ndl_mul(ndl_def_of(world, missile)->speed, aim.slope);
    return ndl_release_missile(world, missile) ? missile : NULL;
}

// Vanilla: P_ExplodeMissile
void ndl_detonate(ndl_world *world, ndl_object *missile)
{
    const ndl_thing_def *def = ndl_def_of(world, missile);
    if (ndl_has(world, missile, NDL_RAVEN_LINGERS) && ++ndl_raven_of(world, missile)->b < LINGERING)
        return;
    ndl_halt(missile);
    ndl_enter_frame(world, missile, def->death_frame);
    if (!world->quirks.full_missile_frames)
        ndl_hasten(world, missile, 3, NDL_PR_EXPLODE);
    ndl_clear_flags(missile, NDL_FLAG_MISSILE);
    ndl_sound_from(world, missile, def->death_sound);
}

void ndl_end_charge(ndl_world *world, ndl_object *charger)
{
    ndl_clear_flags(charger, NDL_FLAG_SKULL_FLY);
    ndl_halt(charger);
    const ndl_thing_def *def = ndl_def_of(world, charger);
    ndl_enter_frame(world, charger, world->quirks.raven_state ? def->see_frame : def->spawn_frame);
}

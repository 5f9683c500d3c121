// Bullets, missiles, explosions and the harm that they do.
#ifndef NDL_SIM_ACTORS_COMBAT_H
#define NDL_SIM_ACTORS_COMBAT_H

#include "sim/core/state.h"

enum {
    NDL_MELEE_RANGE = UNITS(64),
    NDL_AUTOAIM_RANGE = UNITS(1024),
    NDL_BULLET_RANGE = UNITS(2048),
    NDL_CERTAIN_DEATH = 10000,
    NDL_WADING_DEPTH = UNITS(10),
    NDL_BASE_THRESHOLD = 100, // Chases before a monster will think of another target.
};

// ---- damage.c ----

// `impact` is what pushes the victim, and `culprit` is who gets the blame. Either may be NULL.
void ndl_damage(ndl_world *world, ndl_object *victim, const ndl_object *impact, ndl_object *culprit,
                int32_t damage);

typedef struct ndl_knock {
    ndl_fixed force; // Great damage wraps round, and can make it negative.
    ndl_angle angle;
} ndl_knock;

// Parts of that, for a game with its own. The first gives the push on the victim.
ndl_knock ndl_knock_of(ndl_world *world, const ndl_object *victim, const ndl_object *impact,
                       int32_t damage, int32_t force_per_damage);
void ndl_credit_kill(ndl_world *world, const ndl_object *victim, const ndl_object *culprit);
void ndl_kill_player(ndl_world *world, ndl_object *body, const ndl_object *culprit);

// Hurts all that can see `centre`: by `damage` there, and by nothing at `range` whole units.
void ndl_radius_attack(ndl_world *world, ndl_object *centre, ndl_object *culprit, int32_t damage,
                       int32_t range);

// ---- hitscan.c ----

typedef struct ndl_aim {
    ndl_object *target; // Or NULL, and then the slope is 0.
    ndl_angle angle;
    ndl_fixed slope;
} ndl_aim;

// Looks up and down, along one bearing, for the first thing that could be shot.
ndl_aim ndl_take_aim(ndl_world *world, const ndl_object *shooter, ndl_angle angle, ndl_fixed range);

// The same, but a friend hits its friends only if there is nothing else.
ndl_aim ndl_aim_past_friends(ndl_world *world, const ndl_object *shooter, ndl_angle angle,
                             ndl_fixed range);

// A player's aim: straight ahead, or else a little to the left, or else a little to the right.
ndl_aim ndl_autoaim(ndl_world *world, const ndl_object *shooter, bool is_for_bullets);

typedef struct ndl_bullet {
    ndl_angle angle;
    ndl_fixed slope, range;
    int32_t damage;
} ndl_bullet;

// `puff` is for the hook that marks hits.
void ndl_shoot_with(ndl_world *world, ndl_object *shooter, ndl_bullet bullet, uint32_t puff,
                    bool passes_ghosts);

static inline void ndl_shoot(ndl_world *world, ndl_object *shooter, ndl_bullet bullet)
{
    ndl_shoot_with(world, shooter, bullet, NDL_THING_PUFF, false);
}
void ndl_spawn_puff(ndl_world *world, ndl_fixed x, ndl_fixed y, ndl_fixed z);

void ndl_spawn_blood(ndl_world *world, ndl_vertex at, ndl_fixed z, int32_t damage);

// ---- missiles.c ----

// A monster's missile. It may have hit something already.
ndl_object *ndl_launch_at(ndl_world *world, ndl_object *shooter, const ndl_object *target,
                          uint32_t type);
// A player's. NULL if it has burst at once.
ndl_object *ndl_launch_ahead(ndl_world *world, ndl_object *player_body, uint32_t type);

// Sends a new missile half a tic on its way. Returns false if it does not fit there, and has burst.
bool ndl_release_missile(ndl_world *world, ndl_object *missile);

// Turns a missile to a new bearing, at its full speed.
void ndl_steer(const ndl_world *world, ndl_object *missile, ndl_angle angle);

// The climb for each tic that gains `height` on the way to `to`.
ndl_fixed ndl_climb_rate(const ndl_object *from, const ndl_object *to, ndl_fixed height,
                         ndl_fixed speed);

void ndl_detonate(ndl_world *world, ndl_object *missile);
void ndl_end_charge(ndl_world *world, ndl_object *charger);

#endif

// Bullets, missiles, explosions and the harm that they do.
#ifndef NDL_SIM_ACTORS_COMBAT_H
#define NDL_SIM_ACTORS_COMBAT_H

#include "sim/core/state.h"

enum {
    NDL_MELEE_RANGE = UNITS(64),
    NDL_AUTOAIM_RANGE = UNITS(1024),
    NDL_BULLET_RANGE = UNITS(2048),
    NDL_CERTAIN_DEATH = 10000,
};

// ---- damage.c ----

// `impact` is what pushes the victim, and `culprit` is who gets the blame. Either may be NULL.
void ndl_damage(ndl_world *world, ndl_object *victim, const ndl_object *impact, ndl_object *culprit,
                int32_t damage);

// Hurts all that can see `centre`, by one less for each unit of distance.
void ndl_radius_attack(ndl_world *world, ndl_object *centre, ndl_object *culprit, int32_t damage);

// ---- hitscan.c ----

typedef struct ndl_aim {
    ndl_object *target; // Or NULL, and then the slope is 0.
    ndl_angle angle;
    ndl_fixed slope;
} ndl_aim;

// Looks up and down, along one bearing, for the first thing that could be shot.
ndl_aim ndl_take_aim(ndl_world *world, const ndl_object *shooter, ndl_angle angle, ndl_fixed range);

// A player's aim: straight ahead, or else a little to the left, or else a little to the right.
ndl_aim ndl_autoaim(ndl_world *world, const ndl_object *shooter);

typedef struct ndl_bullet {
    ndl_angle angle;
    ndl_fixed slope, range;
    int32_t damage;
} ndl_bullet;

void ndl_shoot(ndl_world *world, ndl_object *shooter, ndl_bullet bullet);
void ndl_spawn_puff(ndl_world *world, ndl_fixed x, ndl_fixed y, ndl_fixed z);

// ---- missiles.c ----

// A monster's missile. It may have hit something already.
ndl_object *ndl_launch_at(ndl_world *world, ndl_object *shooter, const ndl_object *target,
                          uint32_t type);
void ndl_launch_ahead(ndl_world *world, ndl_object *player_body, uint32_t type);

// Turns a missile to a new bearing, at its full speed.
void ndl_steer(const ndl_world *world, ndl_object *missile, ndl_angle angle);

// The climb for each tic that gains `height` on the way to `to`.
ndl_fixed ndl_climb_rate(const ndl_object *from, const ndl_object *to, ndl_fixed height,
                         ndl_fixed speed);

void ndl_detonate(ndl_world *world, ndl_object *missile);
void ndl_end_charge(ndl_world *world, ndl_object *charger);

#endif

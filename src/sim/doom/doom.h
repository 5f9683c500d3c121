// Doom's own monsters, weapons and items.
#ifndef NDL_SIM_DOOM_DOOM_H
#define NDL_SIM_DOOM_DOOM_H

#include "sim/actors/monsters.h"

// ---- actions.c ----

extern const ndl_hooks ndl_doom_hooks;

// Does nothing for an action that is not one of the original's for objects.
void ndl_run_doom_action(ndl_world *world, ndl_object *object, const ndl_frame_def *frame);

// ---- attacks.c ----

ndl_routine ndl_do_bullets, ndl_do_strike, ndl_do_volley, ndl_do_launch_homing, ndl_do_home_in,
    ndl_do_charge, ndl_do_spit_soul, ndl_do_burst_into_souls, ndl_do_explode, ndl_do_spray;

// ---- arch_vile.c ----

ndl_routine ndl_do_chase_or_heal, ndl_do_ignite, ndl_do_follow_victim, ndl_do_fire_blast;

// Raises a corpse that its next step would bring it to, and enters `frame`. Returns whether it did.
bool ndl_heal_corpse(ndl_world *world, ndl_object *self, ndl_fixed radius, uint32_t frame,
                     uint32_t sound);

// ---- bosses.c ----

ndl_routine ndl_do_boss_death, ndl_do_keen_death, ndl_do_list_targets, ndl_do_shoot_cube,
    ndl_do_fly_cube, ndl_do_wall_of_blasts, ndl_do_another_blast, ndl_do_end_level;

void ndl_start_doom_level(ndl_world *world);

// ---- weapons.c ----

// Does nothing for an action that is not a weapon's attack, flash or sound.
void ndl_run_doom_weapon_action(ndl_world *world, ndl_player *player, ndl_psprite *psprite,
                                const ndl_frame_def *frame);

// A blow by a player, at an angle already scattered. Returns what was aimed at, or NULL.
const ndl_object *ndl_swing(ndl_world *world, ndl_object *body, ndl_angle angle, ndl_fixed range,
                            int32_t damage);

// ---- pickups.c ----

void ndl_touch_item(ndl_world *world, ndl_object *toucher, ndl_object *item);

// Returns false if the player has no use for it.
bool ndl_give_power(ndl_world *world, ndl_player *player, ndl_power power);

#endif

// What monsters and other objects do on entering a frame.
#ifndef NDL_SIM_ACTORS_MONSTERS_H
#define NDL_SIM_ACTORS_MONSTERS_H

#include "sim/core/state.h"

// An action is a routine and its settings. actions.c has one for each ndl_action.
typedef struct ndl_action_row ndl_action_row;
typedef void ndl_routine(ndl_world *world, ndl_object *self, const ndl_action_row *row);

struct ndl_action_row {
    // Done first, in this order:
    bool needs_target; // Do nothing without one.
    bool faces;        // Turn to the target.
    bool is_loud;      // The sound is from everywhere, not from the object.
    ndl_sound sound;
    ndl_routine *run; // May be NULL.

    // For the routine:
    int32_t die, damage; // A hit does 1 to `die`, times `damage`.
    ndl_sound hit_sound;
    ndl_thing_type missile;
    int32_t count;  // Of bullets or rays.
    int32_t chance; // In 256.
    int32_t turn;   // In 32nds of a right angle, as are the next.
    int32_t veers[2];
};

// ---- enemy_move.c ----

// Where one step in its direction, which must not be NDL_NO_DIRECTION, would take a monster.
ndl_vertex ndl_next_step(const ndl_world *world, const ndl_object *self);

// Returns false if it could neither step, nor float, nor work a door.
bool ndl_take_step(ndl_world *world, ndl_object *self);

// Heads for its target as directly as it can, and takes the first step.
void ndl_new_chase_dir(ndl_world *world, ndl_object *self);

// ---- enemy.c ----

// Targets a living player whom it can see, in any direction.
bool ndl_find_player(ndl_world *world, ndl_object *self);

bool ndl_target_is_in_reach(ndl_world *world, const ndl_object *self);
void ndl_face(ndl_world *world, ndl_object *self, const ndl_object *target);

typedef enum ndl_cry { NDL_WAKING_CRY, NDL_DEATH_CRY } ndl_cry;

// Some cries have variants, and one is drawn. The largest monsters are heard everywhere.
void ndl_cry_out(ndl_world *world, const ndl_object *self, ndl_cry cry);

ndl_routine ndl_do_look, ndl_do_chase, ndl_do_keep_firing;

// ---- attacks.c ----

ndl_routine ndl_do_bullets, ndl_do_strike, ndl_do_volley, ndl_do_launch_homing, ndl_do_home_in,
    ndl_do_charge, ndl_do_spit_soul, ndl_do_burst_into_souls, ndl_do_explode, ndl_do_spray;

// ---- arch_vile.c ----

ndl_routine ndl_do_chase_or_heal, ndl_do_ignite, ndl_do_follow_victim, ndl_do_fire_blast;

// ---- bosses.c ----

ndl_routine ndl_do_boss_death, ndl_do_keen_death, ndl_do_list_targets, ndl_do_shoot_cube,
    ndl_do_fly_cube, ndl_do_wall_of_blasts, ndl_do_another_blast, ndl_do_end_level;

#endif

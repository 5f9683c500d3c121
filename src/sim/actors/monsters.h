// What monsters and other objects do on entering a frame.
#ifndef NDL_SIM_ACTORS_MONSTERS_H
#define NDL_SIM_ACTORS_MONSTERS_H

#include "sim/core/random.h"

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
    int32_t die, damage;  // A hit does 1 to `die`, times `damage`.
    ndl_random_class use; // Of its dice, its scatter or its chance.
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
bool ndl_take_step(ndl_world *world, ndl_object *self, bool jumps);

// Heads for its target as directly as it can, and takes the first step.
void ndl_new_chase_dir(ndl_world *world, ndl_object *self);

// ---- footwork.c ----

// A step, with MBF's care about lifts, crushers and ledges.
bool ndl_take_wary_step(ndl_world *world, ndl_object *self);

// Changes the way that a monster means to go, which starts as that to its target. Returns the steps
// that it should then keep to it for, or 0 for the usual.
int32_t ndl_reconsider_way(ndl_world *world, ndl_object *self, ndl_vertex *way);

// ---- targets.c ----

// Targets a living player whom it can see.
bool ndl_look_for_players(ndl_world *world, ndl_object *self, bool all_round);

// The same, or a monster of the other side, or its last enemy.
bool ndl_look_for_targets(ndl_world *world, ndl_object *self, bool all_round);

// Takes on whoever is hurting a badly wounded monster of its side.
bool ndl_help_friend(ndl_world *world, ndl_object *self);

// ---- enemy.c ----

// Whether it can strike its target, whose edge is up to `range` less 20 units away.
bool ndl_target_is_within(ndl_world *world, const ndl_object *self, ndl_fixed range);

// The same with its type's melee range.
bool ndl_target_is_in_reach(ndl_world *world, const ndl_object *self);
void ndl_face(ndl_world *world, ndl_object *self, const ndl_object *target);

typedef enum ndl_cry { NDL_WAKING_CRY, NDL_DEATH_CRY } ndl_cry;

// Some cries have variants, and one is drawn. The largest monsters are heard everywhere.
void ndl_cry_out(ndl_world *world, const ndl_object *self, ndl_cry cry);

ndl_routine ndl_do_look, ndl_do_chase, ndl_do_keep_firing;

#endif

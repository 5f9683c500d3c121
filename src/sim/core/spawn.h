// Putting the map's things and the players into a level, and bringing them back.
#ifndef NDL_SIM_CORE_SPAWN_H
#define NDL_SIM_CORE_SPAWN_H

#include "sim/core/state.h"

// ---- spawn.c ----

// Spawns the things that the rules call for and, except in deathmatch, the players.
void ndl_populate(ndl_world *world);

// Whether the rules call for one of the map's things.
bool ndl_is_wanted(const ndl_world *world, uint32_t thing);

// For each tic that an object rests in a frame without end: a monster may return to life.
void ndl_consider_respawn(ndl_world *world, ndl_object *object);

// For each object that is removed: an item may come back later.
void ndl_queue_item_return(ndl_world *world, const ndl_object *object);
void ndl_return_due_item(ndl_world *world);

// ---- starts.c ----

ndl_start ndl_start_of(const ndl_thing *thing);

// Gives the start's player, if present, a new body there.
void ndl_spawn_player(ndl_world *world, ndl_start start);

// At a free deathmatch start, or else at a free ordinary one. Any old body stays as a corpse.
void ndl_respawn_player(ndl_world *world, uint32_t number);

// The oldest of 32 is removed.
void ndl_queue_corpse(ndl_world *world, const ndl_object *corpse);

// As ndl_respawn_player, when a level starts.
void ndl_join_deathmatch(ndl_world *world, uint32_t number);

#endif

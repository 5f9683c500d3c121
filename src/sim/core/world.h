// Making, stepping, copying and saving worlds, for the game that owns them.
#ifndef NDL_SIM_CORE_WORLD_H
#define NDL_SIM_CORE_WORLD_H

#include "sim/core/state.h"

// ---- world.c ----

// Makes a world with its players but no level. The rules are complete, and `defs` is borrowed.
void ndl_world_begin(ndl_world *world, const ndl_profile *profile, const ndl_hooks *hooks,
                     const ndl_defs *defs, const ndl_rules *rules);

// Frees what the world holds.
void ndl_world_end(ndl_world *world);

// Puts the world in a level with nothing spawned or started. It takes a share of the level.
NDL_NODISCARD ndl_status ndl_world_attach(ndl_world *world, ndl_level *level, ndl_error *err);

// Starts a level from its beginning. Living players keep their health, weapons and ammunition.
NDL_NODISCARD ndl_status ndl_world_enter(ndl_world *world, ndl_level *level, ndl_error *err);

// In a game of several, gives new bodies to the players who have asked.
void ndl_world_respawn_players(ndl_world *world);

// One tic, with the commands in world->commands. world->exit says if the level is over.
void ndl_world_run_tic(ndl_world *world);

// Takes away the keys and powers, at the end of a level.
void ndl_world_strip_players(ndl_world *world);

// Whether the world has failed. It is then good only for reading and freeing.
NDL_NODISCARD ndl_status ndl_world_health(const ndl_world *world, ndl_error *err);

// ---- snapshot.c ----

// Makes `to`, which must have been begun, the same as `from`, reusing its memory.
NDL_NODISCARD ndl_status ndl_world_assign(ndl_world *to, const ndl_world *from, ndl_error *err);

// The tables that copies and saves hold.
typedef enum ndl_world_table {
    NDL_OBJECTS,
    NDL_SECTOR_THINKERS,
    NDL_THINKERS,
    NDL_SECTOR_STATES,
    NDL_LINE_SPECIALS,
    NDL_SWITCH_SIDES,
    NDL_BLOCKS,
    NDL_OBJECT_EXTRAS,
    NDL_SECTOR_EXTRAS,
    NDL_TOUCHES,
    NDL_FORCE_STATES,
    NDL_BOSS_TARGETS,
    NDL_RAVEN_OBJECTS,
    NDL_WORLD_TABLES,
} ndl_world_table;

static inline bool ndl_world_uses(const ndl_world *world, ndl_world_table which)
{
    return which == NDL_RAVEN_OBJECTS ? world->quirks.raven_state
                                      : which < NDL_OBJECT_EXTRAS || world->has_extras;
}

typedef struct ndl_records {
    void *items;
    uint32_t count;
    size_t size; // Of each.
    bool grows;  // Otherwise the level decides the count.
} ndl_records;

ndl_records ndl_world_records(const ndl_world *world, ndl_world_table table);

// Returns the items, or NULL if memory runs out. New ones are not cleared.
void *ndl_world_resize(ndl_world *world, ndl_world_table table, uint32_t count);

// ---- extras_check.c ----

// A part of ndl_world_validate, for Boom's state. The rest is known to be sound.
bool ndl_extras_are_sound(const ndl_world *world);

// ---- snapshot_check.c ----

// Proves that every index is in range and every list is whole, so that play cannot crash or hang.
NDL_NODISCARD ndl_status ndl_world_validate(const ndl_world *world, ndl_error *err);

#endif

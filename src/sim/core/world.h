// Making, stepping, copying and saving worlds, for the game that owns them.
#ifndef NDL_SIM_CORE_WORLD_H
#define NDL_SIM_CORE_WORLD_H

#include "base/reader.h"
#include "base/writer.h"
#include "sim/core/state.h"

// ---- world.c ----

// A world with its players but no level. `defs` is borrowed.
ndl_world ndl_world_begin(const ndl_defs *defs, const ndl_rules *rules);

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

// Records made of 32-bit words, in the byte order of files.
void ndl_write_words(ndl_writer *w, const void *words, size_t size);
void ndl_read_words(ndl_reader *r, void *words, size_t size);

void ndl_world_write(const ndl_world *world, ndl_writer *w);

// Into a world that is attached to the level that was saved. Everything is validated.
NDL_NODISCARD ndl_status ndl_world_read(ndl_world *world, ndl_reader *r, ndl_error *err);

// ---- snapshot_check.c ----

// Proves that every index is in range and every list is whole, so that play cannot crash or hang.
NDL_NODISCARD ndl_status ndl_world_validate(const ndl_world *world, ndl_error *err);

#endif

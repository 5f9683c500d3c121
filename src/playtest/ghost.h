// Experiments on copies of a game that no demo has to repeat. This is the only part of the playtest
// that reaches into the simulation.
#ifndef NDL_PLAYTEST_GHOST_H
#define NDL_PLAYTEST_GHOST_H

#include "playtest/player.h"

// ---- Reading any game ----

// What floats is one even if it does not count as a kill, like a lost soul.
static inline bool ndl_is_live_monster(const ndl_object *object)
{
    return object->slot_use == NDL_SLOT_LIVE && object->health > 0 &&
           object->flags & NDL_FLAG_SHOOTABLE &&
           object->flags & (NDL_FLAG_COUNTS_AS_KILL | NDL_FLAG_FLOATS);
}

const ndl_tree *ndl_tree_in_play(const ndl_game *game);

// By the rules in force. Damage is for every 32 tics, and a floor that kills outright is given a
// great deal.
ndl_line_special ndl_decode_line(const ndl_game *game, int32_t number);
ndl_sector_special ndl_decode_sector(const ndl_game *game, int32_t number);

// Whether a press goes on past the linedef, if it is open.
bool ndl_line_passes_use(const ndl_game *game, uint32_t line);

// `keys` is as in ndl_player.
bool ndl_keys_open(const ndl_game *game, const ndl_line_special *special, uint32_t keys);

// A floor or ceiling that is moving, or waiting to.
typedef struct ndl_moving_plane {
    uint32_t sector;
    bool is_ceiling;
    bool is_perpetual; // Or as good as. It then runs between `low` and `high`.
    int32_t direction, low, high;
} ndl_moving_plane;

// Steps through them. `cursor` starts at 0.
bool ndl_next_moving_plane(const ndl_game *game, uint32_t *cursor, ndl_moving_plane *out);

// ---- Changing a copy ----

// Stills the monsters and missiles, and takes the player out of everything's way.
void ndl_ghost_begin(ndl_game *game);

// What happens at once.
typedef struct ndl_ghost_result {
    bool teleports, exits, is_secret;
    bool kills;        // By landing on something.
    uint32_t overruns; // Bit 1 << ndl_overrun for each that is new.
} ndl_ghost_result;

// Sets off a linedef as a player with every key would, from the front.
ndl_ghost_result ndl_ghost_trigger(ndl_game *game, uint32_t line);

// Kills all of one type, and any that would rise from them.
void ndl_ghost_kill(ndl_game *game, uint32_t type);

// How many linedefs and objects a shot would meet.
uint32_t ndl_ghost_intercepts(ndl_game *game, ndl_vertex from, ndl_angle angle);

#endif

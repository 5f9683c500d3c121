// What the player has and how he moves, in any game. What a game lacks, he has none of.
#ifndef NDL_PLAYTEST_PLAYER_H
#define NDL_PLAYTEST_PLAYER_H

#include "defs/gear.h"
#include "nodeline/game.h"

static inline const ndl_player *ndl_bot_player(const ndl_game *game)
{
    return ndl_world_player(ndl_game_world(game), 0);
}

static inline const ndl_object *ndl_bot_object(const ndl_game *game, uint32_t slot)
{
    uint32_t count;
    return &ndl_world_objects(ndl_game_world(game), &count)[slot];
}

static inline const ndl_object *ndl_bot_body(const ndl_game *game)
{
    return ndl_bot_object(game, ndl_bot_player(game)->body);
}

static inline const ndl_thing_def *ndl_def_of_slot(const ndl_game *game, uint32_t slot)
{
    return &ndl_world_defs(ndl_game_world(game))->things[ndl_bot_object(game, slot)->type];
}

static inline const ndl_profile *ndl_bot_profile(const ndl_game *game)
{
    return ndl_world_profile(ndl_game_world(game));
}

// Never NULL.
const ndl_raven_player *ndl_bot_raven(const ndl_game *game);

const ndl_gear *ndl_gear_of(const ndl_game *game);

// NULL unless the object can be picked up, and is in the gear's table.
const ndl_item *ndl_item_of(const ndl_game *game, const ndl_object *object);

// ---- Weapons ----

static inline bool ndl_bot_owns(const ndl_game *game, uint32_t weapon)
{
    return ndl_bot_player(game)->weapons >> weapon & 1;
}

// NDL_NONE if it uses none.
uint32_t ndl_ammo_of(const ndl_game *game, uint32_t weapon);

// Of one kind of ammunition. 0 for NDL_NONE.
int32_t ndl_rounds(const ndl_game *game, uint32_t ammo);
int32_t ndl_most_rounds(const ndl_game *game, uint32_t ammo);

int32_t ndl_all_rounds(const ndl_game *game);

// Rounds for the gear's launcher, or 0 if he lacks that.
int32_t ndl_rockets(const ndl_game *game);

// His health, and what his flasks and urns would add.
int32_t ndl_total_health(const ndl_game *game);

// ---- Tools ----

// What a way may need besides keys. Bits.
enum { NDL_TOOL_WINGS = 1, NDL_TOOL_WARP = 2, NDL_TOOL_LAUNCHER = 4 };

// 0 if the item is none.
uint32_t ndl_tool_of(const ndl_game *game, const ndl_item *item);

// Flight that has begun counts as the Wings.
uint32_t ndl_tools_held(const ndl_game *game);

// ---- Moving ----

// Whether his body has any of these NDL_RAVEN_ bits.
bool ndl_body_has(const ndl_game *game, uint32_t raven_flags);

// He is in the air, and neither flying nor standing on something.
bool ndl_is_falling(const ndl_game *game);

// He has enough flight left to plan on.
bool ndl_has_flight(const ndl_game *game);

#endif

#include "playtest/player.h"

#include "defs/profile.h"

const ndl_raven_player *ndl_bot_raven(const ndl_game *game)
{
    static const ndl_raven_player none = {0};
    const ndl_raven_player *raven = ndl_world_raven_player(ndl_game_world(game), 0);
    return raven ? raven : &none;
}

const ndl_gear *ndl_gear_of(const ndl_game *game)
{
    return ndl_bot_profile(game)->roles->gear;
}

const ndl_item *ndl_item_of(const ndl_game *game, const ndl_object *object)
{
    if (object->slot_use != NDL_SLOT_LIVE || !(object->flags & NDL_FLAG_SPECIAL))
        return NULL;
    const ndl_gear *gear = ndl_gear_of(game);
    for (const ndl_item *item = gear->items; item < gear->items + gear->item_count; item++) {
        if (item->type == object->type)
            return item;
    }
    return NULL;
}

uint32_t ndl_ammo_of(const ndl_game *game, uint32_t weapon)
{
    uint32_t ammo = ndl_world_defs(ndl_game_world(game))->weapons[weapon].ammo;
    return ammo < ndl_gear_of(game)->ammo_count ? ammo : NDL_NONE;
}

int32_t ndl_rounds(const ndl_game *game, uint32_t ammo)
{
    const ndl_raven_player *raven = ndl_world_raven_player(ndl_game_world(game), 0);
    return ammo == NDL_NONE ? 0 : raven ? raven->ammo[ammo] : ndl_bot_player(game)->ammo[ammo];
}

int32_t ndl_most_rounds(const ndl_game *game, uint32_t ammo)
{
    const ndl_player *player = ndl_bot_player(game);
    int32_t most = ndl_gear_of(game)->most_rounds[ammo];
    return most ? most * (player->flags & NDL_PLAYER_BACKPACK ? 2 : 1) : player->most_ammo[ammo];
}

int32_t ndl_all_rounds(const ndl_game *game)
{
    enum { PLENTY = 1 << 24 }; // A patch may give any number.
    int32_t sum = 0;
    for (uint32_t ammo = 0, count = ndl_gear_of(game)->ammo_count; ammo < count; ammo++)
        sum += ndl_rounds(game, ammo) % PLENTY;
    return sum;
}

int32_t ndl_rockets(const ndl_game *game)
{
    uint32_t launcher = ndl_gear_of(game)->launcher;
    return ndl_bot_owns(game, launcher) ? ndl_rounds(game, ndl_ammo_of(game, launcher)) : 0;
}

int32_t ndl_total_health(const ndl_game *game)
{
    const int32_t *counts = ndl_bot_raven(game)->counts;
    return ndl_bot_player(game)->health + 25 * counts[NDL_ARTIFACT_FLASK] +
           100 * counts[NDL_ARTIFACT_URN];
}

uint32_t ndl_tool_of(const ndl_game *game, const ndl_item *item)
{
    if (item->kind == NDL_ITEM_WEAPON)
        return (uint32_t)item->which == ndl_gear_of(game)->launcher ? NDL_TOOL_LAUNCHER : 0;
    return item->kind != NDL_ITEM_ARTIFACT            ? 0
           : item->which == NDL_ARTIFACT_WINGS        ? NDL_TOOL_WINGS
           : item->which == NDL_ARTIFACT_CHAOS_DEVICE ? NDL_TOOL_WARP
                                                      : 0;
}

uint32_t ndl_tools_held(const ndl_game *game)
{
    const int32_t *counts = ndl_bot_raven(game)->counts;
    return (counts[NDL_ARTIFACT_WINGS] || ndl_has_flight(game) ? NDL_TOOL_WINGS : 0U) |
           (counts[NDL_ARTIFACT_CHAOS_DEVICE] ? NDL_TOOL_WARP : 0U) |
           (ndl_bot_owns(game, ndl_gear_of(game)->launcher) ? NDL_TOOL_LAUNCHER : 0U);
}

bool ndl_body_has(const ndl_game *game, uint32_t raven_flags)
{
    return ndl_world_raven_flags(ndl_game_world(game), ndl_bot_player(game)->body) & raven_flags;
}

bool ndl_is_falling(const ndl_game *game)
{
    const ndl_object *body = ndl_bot_body(game);
    return body->z > body->floor &&
           !ndl_body_has(game, NDL_RAVEN_FLYING | (body->mom_z ? 0U : NDL_RAVEN_ON_THING));
}

bool ndl_has_flight(const ndl_game *game)
{
    return ndl_bot_raven(game)->flight > 2 * NDL_TICS_PER_SECOND;
}

// Changes to a game that come from outside its commands.
#include "game/game.h"
#include "sim/actors/players.h"
#include "sim/core/objects.h"
#include "sim/doom/doom.h"

static bool toggle(ndl_player *player, uint32_t flag)
{
    player->flags ^= flag;
    return player->flags & flag;
}

static void give_arsenal(ndl_player *player, int32_t armor, int32_t armor_class)
{
    player->armor = armor;
    player->armor_class = armor_class;
    player->weapons = (1U << NDL_WEAPON_COUNT) - 1;
    memcpy(player->ammo, player->most_ammo, sizeof player->ammo);
}

// A timed power is ended by leaving it one tic, so that it runs out in the usual way.
static void toggle_power(ndl_world *world, ndl_player *player, ndl_power power)
{
    if (!player->powers[power])
        ndl_give_power(world, player, power);
    else
        player->powers[power] = power != NDL_POWER_BERSERK;
}

static ndl_player *present_player(ndl_game *game, uint32_t player)
{
    bool is_there =
        player < NDL_MAX_PLAYERS && ndl_player_at(&game->world, player)->flags & NDL_PLAYER_PRESENT;
    return is_there ? ndl_player_at(&game->world, player) : NULL;
}

// Vanilla: ST_Responder
const char *ndl_game_cheat(ndl_game *game, uint32_t player, ndl_cheat cheat)
{
    const ndl_misc_def *misc = &game->world.defs->misc;
    ndl_player *who = present_player(game, player);
    if (!who || (uint32_t)cheat >= NDL_CHEAT_POWER + NDL_POWER_COUNT)
        return NULL;
    switch (cheat) {
    case NDL_CHEAT_GOD:
        if (!toggle(who, NDL_PLAYER_GOD))
            return "STSTR_DQDOFF";
        ndl_body_of(&game->world, who)->health = NDL_FULL_HEALTH;
        who->health = misc->god_health;
        return "STSTR_DQDON";
    case NDL_CHEAT_NO_CLIP:
        return toggle(who, NDL_PLAYER_NO_CLIP) ? "STSTR_NCON" : "STSTR_NCOFF";
    case NDL_CHEAT_ARSENAL:
        give_arsenal(who, misc->arsenal_armor, misc->arsenal_armor_class);
        return "STSTR_FAADDED";
    case NDL_CHEAT_ARSENAL_AND_KEYS:
        give_arsenal(who, misc->keys_armor, misc->keys_armor_class);
        who->keys = NDL_ALL_KEYS;
        return "STSTR_KFAADDED";
    case NDL_CHEAT_CHAINSAW:
        who->weapons |= 1U << NDL_WEAPON_CHAINSAW;
        who->powers[NDL_POWER_INVULNERABILITY] = 1;
        return "STSTR_CHOPPERS";
    default:
        toggle_power(&game->world, who, (ndl_power)(cheat - NDL_CHEAT_POWER));
        return "STSTR_BEHOLDX";
    }
}

void ndl_game_keep_weapon(ndl_game *game, uint32_t player)
{
    ndl_player *who = present_player(game, player);
    if (who)
        who->next_weapon = NDL_NONE;
}

void ndl_game_drop_player(ndl_game *game, uint32_t player)
{
    ndl_player *who = present_player(game, player);
    for (uint32_t other = 0; who && other < NDL_MAX_PLAYERS; other++) {
        if (other != player && present_player(game, other))
            ndl_set_player_flag(who, NDL_PLAYER_PRESENT, false);
    }
}

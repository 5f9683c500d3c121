// Changes to a game that come from outside its commands.
#include "game/game.h"
#include "sim/actors/players.h"
#include "sim/core/objects.h"
#include "sim/doom/doom.h"
#include "sim/heretic/heretic.h"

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

static bool give_artifact(const ndl_world *world, ndl_raven_player *raven, uint32_t artifact)
{
    bool is_left_out =
        (artifact == NDL_ARTIFACT_URN && !ndl_profile_has_thing(world->profile, H_URN)) ||
        (artifact == NDL_ARTIFACT_CHAOS_DEVICE &&
         !ndl_profile_has_thing(world->profile, H_CHAOS_DEVICE));
    if (!artifact || artifact >= NDL_ARTIFACT_COUNT || is_left_out)
        return false;
    ndl_give_artifact(raven, artifact);
    return true;
}

// Heretic: SB_Responder
static const char *cheat_in_heretic(ndl_world *world, ndl_player *who, ndl_cheat cheat)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, who);
    world->frame_budget = NDL_MAX_OBJECTS;
    ndl_make_room(world);
    switch (who->health > 0 && !world->fault ? cheat : NDL_CHEAT_POWER) {
    case NDL_CHEAT_ARSENAL:
        who->armor = 100 * (who->armor_class = 2);
        who->flags |= NDL_PLAYER_BACKPACK;
        for (uint32_t weapon = 0; weapon < H_WEAPON_BEAK; weapon++)
            who->weapons |= (uint32_t)ndl_profile_has_weapon(world->profile, weapon) << weapon;
        for (uint32_t ammo = 0; ammo < NDL_RAVEN_AMMO_COUNT; ammo++)
            raven->ammo[ammo] = ndl_heretic_most_ammo(who, ammo);
        return "TXT_CHEATWEAPONS";
    case NDL_CHEAT_KEYS:
        who->keys = NDL_ALL_KEYS;
        return "TXT_CHEATKEYS";
    case NDL_CHEAT_HEALTH:
        ndl_heretic_heal(world, who, NDL_FULL_HEALTH);
        return "TXT_CHEATHEALTH";
    case NDL_CHEAT_TOME:
        if (raven->tome) {
            raven->tome = 1; // So that it runs out in the usual way.
            return "TXT_CHEATPOWEROFF";
        }
        ndl_open_tome(world, who);
        return "TXT_CHEATPOWERON";
    case NDL_CHEAT_CHICKEN:
        if (raven->chicken)
            return ndl_end_chicken(world, who) ? "TXT_CHEATCHICKENOFF" : NULL;
        ndl_make_chicken_of(world, who);
        return raven->chicken ? "TXT_CHEATCHICKENON" : NULL;
    case NDL_CHEAT_MASSACRE:
        ndl_massacre(world);
        return "TXT_CHEATMASSACRE";
    case NDL_CHEAT_DEATH:
        ndl_damage(world, ndl_body_of(world, who), NULL, ndl_body_of(world, who),
                   NDL_CERTAIN_DEATH);
        return "TXT_CHEATIDDQD";
    case NDL_CHEAT_DISARM:
        if (raven->chicken)
            return NULL;
        who->weapons = 1U << H_WEAPON_STAFF;
        who->next_weapon = H_WEAPON_STAFF;
        return "TXT_CHEATIDKFA";
    case NDL_CHEAT_ARTIFACTS:
        for (uint32_t artifact = 1; artifact < NDL_ARTIFACT_COUNT; artifact++)
            give_artifact(world, raven, artifact);
        return "TXT_CHEATARTIFACTS3";
    default:
        return who->health > 0 && give_artifact(world, raven, (uint32_t)cheat - NDL_CHEAT_ARTIFACT)
                   ? "TXT_CHEATARTIFACTS3"
                   : NULL;
    }
}

// Vanilla: ST_Responder
const char *ndl_game_cheat(ndl_game *game, uint32_t player, ndl_cheat cheat)
{
    const ndl_misc_def *misc = &game->world.defs->misc;
    ndl_player *who = present_player(game, player);
    if (who && game->world.quirks.raven_state && cheat > NDL_CHEAT_NO_CLIP)
        return cheat_in_heretic(&game->world, who, cheat);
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

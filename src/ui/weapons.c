#include "ui/weapons.h"

#include "defs/profile.h"
#include "sim/actors/players.h"
#include "ui/game_ui.h"

// The order in which the wheel goes through the weapons, and the key of each.
static const struct {
    ndl_weapon weapon, key;
} ring[NDL_WEAPON_COUNT] = {
    {NDL_WEAPON_FIST, NDL_WEAPON_FIST},
    {NDL_WEAPON_CHAINSAW, NDL_WEAPON_FIST},
    {NDL_WEAPON_PISTOL, NDL_WEAPON_PISTOL},
    {NDL_WEAPON_SHOTGUN, NDL_WEAPON_SHOTGUN},
    {NDL_WEAPON_SUPER_SHOTGUN, NDL_WEAPON_SHOTGUN},
    {NDL_WEAPON_CHAINGUN, NDL_WEAPON_CHAINGUN},
    {NDL_WEAPON_LAUNCHER, NDL_WEAPON_LAUNCHER},
    {NDL_WEAPON_PLASMA, NDL_WEAPON_PLASMA},
    {NDL_WEAPON_BFG, NDL_WEAPON_BFG},
};

static bool has(uint32_t set, uint32_t weapon)
{
    return weapon < NDL_WEAPON_COUNT && set >> weapon & 1;
}

ndl_arsenal ndl_arsenal_of(const ndl_world *world, uint32_t player, uint32_t last_weapon)
{
    const ndl_profile *profile = ndl_world_profile(world);
    ndl_arsenal a = {.player = ndl_world_player(world, player),
                     .names_outright = ndl_profile_complevel(profile) >= NDL_COMPLEVEL_BOOM,
                     .keeps_fist = !ndl_ui_of(ndl_profile_game(profile))->saw_hides_fist,
                     .last_weapon = last_weapon};
    for (uint32_t weapon = 0; weapon < NDL_WEAPON_COUNT; weapon++) {
        const ndl_weapon_def *def = &ndl_world_defs(world)->weapons[weapon];
        a.usable |=
            (uint32_t)(has(a.player->weapons, weapon) && ndl_profile_has_weapon(profile, weapon))
            << weapon;
        ndl_player holder = *a.player;
        holder.weapon = weapon;
        a.loaded |= (uint32_t)ndl_has_ammo_for_shot(world, &holder) << weapon;
        a.shunned |= (uint32_t)((def->flags & NDL_WEAPON_NO_AUTOSWITCH_TO) != 0) << weapon;
    }
    return a;
}

// Without the berserk pack, a chainsaw takes the fist's place.
static bool can_choose(const ndl_arsenal *a, uint32_t weapon)
{
    bool saw_wins = has(a->usable, NDL_WEAPON_CHAINSAW) && !a->keeps_fist &&
                    !a->player->powers[NDL_POWER_BERSERK];
    return has(a->usable, weapon) && !(weapon == NDL_WEAPON_FIST && saw_wins);
}

// A key with two weapons gives the one that is not in hand, or else the favourite. Before Boom the
// game decides, and its favourite is the second.
static uint32_t weapon_of_key(const ndl_arsenal *a, const ndl_settings *settings, uint32_t key)
{
    uint32_t second = key == NDL_WEAPON_FIST      ? NDL_WEAPON_CHAINSAW
                      : key == NDL_WEAPON_SHOTGUN ? NDL_WEAPON_SUPER_SHOTGUN
                                                  : key;
    if (!can_choose(a, key) || !can_choose(a, second))
        return can_choose(a, second) ? second : key;
    if (a->player->weapon == key || a->player->weapon == second)
        return a->player->weapon == key ? second : key;
    return a->names_outright && settings->weapon_ranks[key] < settings->weapon_ranks[second]
               ? key
               : second;
}

static int place_of(uint32_t weapon)
{
    int place = 0;
    while (place < NDL_WEAPON_COUNT - 1 && ring[place].weapon != weapon)
        place++;
    return place;
}

static uint32_t number_for(const ndl_arsenal *a, uint32_t weapon)
{
    return a->names_outright ? weapon : ring[place_of(weapon)].key;
}

// Passes over any weapon that no command would bring up, so the wheel cannot stick.
static uint32_t step_through(const ndl_arsenal *a, const ndl_settings *settings, int step)
{
    const ndl_player *player = a->player;
    int place = place_of(player->next_weapon == NDL_NONE ? player->weapon : player->next_weapon);
    for (int tries = 1; tries < NDL_WEAPON_COUNT; tries++) {
        place = (place + step + NDL_WEAPON_COUNT) % NDL_WEAPON_COUNT;
        uint32_t weapon = ring[place].weapon;
        if (can_choose(a, weapon) &&
            (a->names_outright || weapon_of_key(a, settings, ring[place].key) == weapon))
            return number_for(a, weapon);
    }
    return NDL_NONE;
}

// Boom: P_SwitchWeapon
static uint32_t favourite_loaded(const ndl_arsenal *a, const ndl_settings *settings)
{
    uint32_t best = NDL_NONE;
    for (uint32_t weapon = 0; weapon < NDL_WEAPON_COUNT; weapon++)
        if (has(a->usable & a->loaded & ~a->shunned, weapon) &&
            (best == NDL_NONE || settings->weapon_ranks[weapon] < settings->weapon_ranks[best]))
            best = weapon;
    return best == NDL_NONE ? NDL_WEAPON_FIST : best;
}

uint32_t ndl_choose_weapon(const ndl_controls *controls, const ndl_settings *settings,
                           const ndl_arsenal *a)
{
    for (uint32_t key = 0; key <= NDL_CONTROL_WEAPON_7 - NDL_CONTROL_WEAPON_1; key++)
        if (ndl_controls_active(controls, settings, NDL_CONTROL_WEAPON_1 + key))
            return a->names_outright ? weapon_of_key(a, settings, key) : key;
    if (!a->player)
        return NDL_NONE;
    int step = ndl_controls_tapped(controls, settings, NDL_CONTROL_NEXT_WEAPON) -
               ndl_controls_tapped(controls, settings, NDL_CONTROL_PREVIOUS_WEAPON);
    if (step)
        return step_through(a, settings, step);
    if (ndl_controls_tapped(controls, settings, NDL_CONTROL_LAST_WEAPON) &&
        has(a->usable, a->last_weapon))
        return number_for(a, a->last_weapon);
    bool fires_on_empty =
        a->player->flags & NDL_PLAYER_HOLDS_FIRE && !has(a->loaded, a->player->weapon);
    return a->names_outright && fires_on_empty && a->player->next_weapon == NDL_NONE
               ? favourite_loaded(a, settings)
               : NDL_NONE;
}

#include "defs/gear.h"

#include "base/memory.h"

static const ndl_gun guns[] = {
    {NDL_WEAPON_PLASMA, 1, .worth = 1500},
    {NDL_WEAPON_SUPER_SHOTGUN, 2, .worth = 1500, .is_hitscan = true, .scatters = true},
    {NDL_WEAPON_BFG, 40, .worth = 800},
    {NDL_WEAPON_CHAINGUN, 1, .worth = 900, .is_hitscan = true},
    {NDL_WEAPON_SHOTGUN, 1, .worth = 900, .is_hitscan = true, .scatters = true},
    {NDL_WEAPON_LAUNCHER, 1, .worth = 600, .has_blast = true},
    {NDL_WEAPON_PISTOL, 1, .is_hitscan = true},
};

static const ndl_item items[] = {
    {NDL_THING_STIMPACK, NDL_ITEM_HEALTH, 10, 100},
    {NDL_THING_MEDIKIT, NDL_ITEM_HEALTH, 25, 100},
    {NDL_THING_BERSERK, NDL_ITEM_HEALTH, 100, 100},
    {NDL_THING_SOULSPHERE, NDL_ITEM_HEALTH, 100, 200},
    {NDL_THING_MEGASPHERE, NDL_ITEM_HEALTH, 200, 300},
    {NDL_THING_GREEN_ARMOR, NDL_ITEM_ARMOR, 100, 0},
    {NDL_THING_BLUE_ARMOR, NDL_ITEM_ARMOR, 200, 0},
    {NDL_THING_SHOTGUN, NDL_ITEM_WEAPON, 1500, NDL_WEAPON_SHOTGUN},
    {NDL_THING_SUPER_SHOTGUN, NDL_ITEM_WEAPON, 2200, NDL_WEAPON_SUPER_SHOTGUN},
    {NDL_THING_CHAINGUN, NDL_ITEM_WEAPON, 1300, NDL_WEAPON_CHAINGUN},
    {NDL_THING_ROCKET_LAUNCHER, NDL_ITEM_WEAPON, 700, NDL_WEAPON_LAUNCHER},
    {NDL_THING_PLASMA_GUN, NDL_ITEM_WEAPON, 2000, NDL_WEAPON_PLASMA},
    {NDL_THING_BFG, NDL_ITEM_WEAPON, 1200, NDL_WEAPON_BFG},
    {NDL_THING_CLIP, NDL_ITEM_AMMO, 60, NDL_AMMO_BULLETS},
    {NDL_THING_BOX_OF_BULLETS, NDL_ITEM_AMMO, 450, NDL_AMMO_BULLETS},
    {NDL_THING_SHELLS, NDL_ITEM_AMMO, 260, NDL_AMMO_SHELLS},
    {NDL_THING_BOX_OF_SHELLS, NDL_ITEM_AMMO, 1300, NDL_AMMO_SHELLS},
    {NDL_THING_BACKPACK, NDL_ITEM_AMMO, 900, NDL_AMMO_SHELLS},
    {NDL_THING_ROCKET_AMMO, NDL_ITEM_AMMO, 180, NDL_AMMO_ROCKETS},
    {NDL_THING_BOX_OF_ROCKETS, NDL_ITEM_AMMO, 900, NDL_AMMO_ROCKETS},
    {NDL_THING_CELL, NDL_ITEM_AMMO, 440, NDL_AMMO_CELLS},
    {NDL_THING_CELL_PACK, NDL_ITEM_AMMO, 2200, NDL_AMMO_CELLS},
    {NDL_THING_INVULNERABILITY, NDL_ITEM_POWER, 1500, NDL_POWER_INVULNERABILITY},
    {NDL_THING_RADIATION_SUIT, NDL_ITEM_POWER, 0, NDL_POWER_SUIT},
    {NDL_THING_BLUE_KEYCARD, NDL_ITEM_KEY, .which = NDL_KEYCARD(NDL_KEY_BLUE)},
    {NDL_THING_YELLOW_KEYCARD, NDL_ITEM_KEY, .which = NDL_KEYCARD(NDL_KEY_YELLOW)},
    {NDL_THING_RED_KEYCARD, NDL_ITEM_KEY, .which = NDL_KEYCARD(NDL_KEY_RED)},
    {NDL_THING_BLUE_SKULL_KEY, NDL_ITEM_KEY, .which = NDL_SKULL_KEY(NDL_KEY_BLUE)},
    {NDL_THING_YELLOW_SKULL_KEY, NDL_ITEM_KEY, .which = NDL_SKULL_KEY(NDL_KEY_YELLOW)},
    {NDL_THING_RED_SKULL_KEY, NDL_ITEM_KEY, .which = NDL_SKULL_KEY(NDL_KEY_RED)},
};

const ndl_gear ndl_doom_gear = {
    .guns = guns,
    .items = items,
    .gun_count = NDL_COUNT(guns),
    .item_count = NDL_COUNT(items),
    .bare_weapon = NDL_WEAPON_FIST,
    .melee_weapon = NDL_WEAPON_CHAINSAW,
    .launcher = NDL_WEAPON_LAUNCHER,
    .key_names = {"blue card", "yellow card", "red card", "blue skull", "yellow skull",
                  "red skull"},
    .ammo_count = NDL_AMMO_COUNT,
    .round_damages = {[NDL_AMMO_BULLETS] = 9,
                      [NDL_AMMO_SHELLS] = 65,
                      [NDL_AMMO_CELLS] = 22,
                      [NDL_AMMO_ROCKETS] = 180},
    .lowest_item = 8,
    .stunts = "a rocket jump, an arch-vile jump",
    .barrel = NDL_THING_BARREL,
    .spawner = NDL_THING_BOSS_SHOOTER,
    .brain = NDL_THING_BOSS_BRAIN,
    .death_tics = 160, // The brain takes 120.
};

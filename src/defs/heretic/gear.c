#include "defs/gear.h"

#include "base/memory.h"
#include "defs/heretic/names.h"

enum { WAND, CROSSBOW, CLAW, HELLSTAFF, PHOENIX, MACE }; // Kinds of ammunition.

static const ndl_gun guns[] = {
    {H_WEAPON_HELLSTAFF, 1, .worth = 1400},
    {H_WEAPON_CLAW, 1, .worth = 1300, .is_hitscan = true},
    {H_WEAPON_PHOENIX_ROD, 1, .worth = 800, .has_blast = true, .powered_range = 200},
    {H_WEAPON_CROSSBOW, 1, .worth = 1000},
    {H_WEAPON_MACE, 1, .worth = 500, .scatters = true},
    {H_WEAPON_WAND, 1, .is_hitscan = true},
};

static const ndl_item items[] = {
    {H_CRYSTAL_VIAL, NDL_ITEM_HEALTH, 10, 100},
    {H_SILVER_SHIELD, NDL_ITEM_ARMOR, 100, 0},
    {H_ENCHANTED_SHIELD, NDL_ITEM_ARMOR, 200, 0},
    {H_CROSSBOW, NDL_ITEM_WEAPON, 1600, H_WEAPON_CROSSBOW},
    {H_CLAW, NDL_ITEM_WEAPON, 2000, H_WEAPON_CLAW},
    {H_HELLSTAFF, NDL_ITEM_WEAPON, 2000, H_WEAPON_HELLSTAFF},
    {H_PHOENIX_ROD, NDL_ITEM_WEAPON, 1000, H_WEAPON_PHOENIX_ROD},
    {H_MACE, NDL_ITEM_WEAPON, 700, H_WEAPON_MACE},
    {H_WAND_AMMO, NDL_ITEM_AMMO, 100, WAND},
    {H_BIG_WAND_AMMO, NDL_ITEM_AMMO, 500, WAND},
    {H_CROSSBOW_AMMO, NDL_ITEM_AMMO, 275, CROSSBOW},
    {H_BIG_CROSSBOW_AMMO, NDL_ITEM_AMMO, 1100, CROSSBOW},
    {H_BAG, NDL_ITEM_AMMO, 900, CROSSBOW},
    {H_CLAW_AMMO, NDL_ITEM_AMMO, 180, CLAW},
    {H_BIG_CLAW_AMMO, NDL_ITEM_AMMO, 450, CLAW},
    {H_HELLSTAFF_AMMO, NDL_ITEM_AMMO, 260, HELLSTAFF},
    {H_BIG_HELLSTAFF_AMMO, NDL_ITEM_AMMO, 1300, HELLSTAFF},
    {H_PHOENIX_AMMO, NDL_ITEM_AMMO, 160, PHOENIX},
    {H_BIG_PHOENIX_AMMO, NDL_ITEM_AMMO, 1600, PHOENIX},
    {H_MACE_AMMO, NDL_ITEM_AMMO, 160, MACE},
    {H_BIG_MACE_AMMO, NDL_ITEM_AMMO, 800, MACE},
    {H_FLASK, NDL_ITEM_ARTIFACT, 600, NDL_ARTIFACT_FLASK},
    {H_URN, NDL_ITEM_ARTIFACT, 2000, NDL_ARTIFACT_URN},
    {H_RING, NDL_ITEM_ARTIFACT, 2000, NDL_ARTIFACT_RING},
    {H_TOME, NDL_ITEM_ARTIFACT, 800, NDL_ARTIFACT_TOME},
    {H_WINGS, NDL_ITEM_ARTIFACT, 0, NDL_ARTIFACT_WINGS},
    {H_CHAOS_DEVICE, NDL_ITEM_ARTIFACT, 0, NDL_ARTIFACT_CHAOS_DEVICE},
    {H_TIME_BOMB, NDL_ITEM_ARTIFACT, 0, NDL_ARTIFACT_TIME_BOMB},
    {H_BLUE_KEY, NDL_ITEM_KEY, .which = NDL_KEYCARD(NDL_KEY_BLUE)},
    {H_YELLOW_KEY, NDL_ITEM_KEY, .which = NDL_KEYCARD(NDL_KEY_YELLOW)},
    {H_GREEN_KEY, NDL_ITEM_KEY, .which = NDL_KEYCARD(NDL_KEY_RED)},
};

const ndl_gear ndl_heretic_gear = {
    .guns = guns,
    .items = items,
    .gun_count = NDL_COUNT(guns),
    .item_count = NDL_COUNT(items),
    .bare_weapon = H_WEAPON_STAFF,
    .melee_weapon = H_WEAPON_GAUNTLETS,
    .launcher = H_WEAPON_PHOENIX_ROD,
    .key_names = {"blue key", "yellow key", "green key"},
    .ammo_count = NDL_RAVEN_AMMO_COUNT,
    .round_damages =
        {[WAND] = 10, [CROSSBOW] = 55, [CLAW] = 18, [HELLSTAFF] = 13, [PHOENIX] = 160, [MACE] = 8},
    .most_rounds = {[WAND] = 100,
                    [CROSSBOW] = 50,
                    [CLAW] = 200,
                    [HELLSTAFF] = 200,
                    [PHOENIX] = 20,
                    [MACE] = 150},
    .lowest_item = 32,
    .lowest_look = NDL_LOWEST_LOOK,
    .highest_look = NDL_HIGHEST_LOOK,
    .stunts = "a blast, a monster to stand on",
    .barrel = H_POD,
    .spawner = H_POD_GENERATOR,
    .mount = H_SERPENT,
    .rider = H_SORCERER,
    .death_tics = 280, // The sorcerer takes 231.
};

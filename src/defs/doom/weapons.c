// The original's weapons and ammunition.
#include "defs/doom/tables.h"

// clang-format off
const ndl_weapon_def ndl_original_weapons[NDL_WEAPON_COUNT] = {
    [NDL_WEAPON_FIST] = {
        .ammo_per_shot = 1, .recoil = 10,
        .flags = NDL_WEAPON_FLEE_MELEE | NDL_WEAPON_AUTOSWITCH_FROM | NDL_WEAPON_NO_AUTOSWITCH_TO,
        .ammo = NDL_AMMO_NONE, .raise_frame = FRAME_FIST_RAISE, .lower_frame = FRAME_FIST_LOWER,
        .ready_frame = FRAME_FIST_READY, .fire_frame = FRAME_FIST_FIRE_1},
    [NDL_WEAPON_PISTOL] = {
        .ammo_per_shot = 1, .recoil = 10,
        .flags = NDL_WEAPON_AUTOSWITCH_FROM,
        .ammo = NDL_AMMO_BULLETS, .raise_frame = FRAME_PISTOL_RAISE,
        .lower_frame = FRAME_PISTOL_LOWER, .ready_frame = FRAME_PISTOL_READY,
        .fire_frame = FRAME_PISTOL_FIRE_1, .flash_frame = FRAME_PISTOL_FLASH},
    [NDL_WEAPON_SHOTGUN] = {
        .ammo_per_shot = 1, .recoil = 30,
        .ammo = NDL_AMMO_SHELLS, .raise_frame = FRAME_SHOTGUN_RAISE,
        .lower_frame = FRAME_SHOTGUN_LOWER, .ready_frame = FRAME_SHOTGUN_READY,
        .fire_frame = FRAME_SHOTGUN_FIRE_1, .flash_frame = FRAME_SHOTGUN_FLASH_1},
    [NDL_WEAPON_CHAINGUN] = {
        .ammo_per_shot = 1, .recoil = 10,
        .ammo = NDL_AMMO_BULLETS, .raise_frame = FRAME_CHAINGUN_RAISE,
        .lower_frame = FRAME_CHAINGUN_LOWER, .ready_frame = FRAME_CHAINGUN_READY,
        .fire_frame = FRAME_CHAINGUN_FIRE_1, .flash_frame = FRAME_CHAINGUN_FLASH_1},
    [NDL_WEAPON_LAUNCHER] = {
        .ammo_per_shot = 1, .recoil = 100,
        .flags = NDL_WEAPON_NO_AUTOFIRE,
        .ammo = NDL_AMMO_ROCKETS, .raise_frame = FRAME_LAUNCHER_RAISE,
        .lower_frame = FRAME_LAUNCHER_LOWER, .ready_frame = FRAME_LAUNCHER_READY,
        .fire_frame = FRAME_LAUNCHER_FIRE_1, .flash_frame = FRAME_LAUNCHER_FLASH_1},
    [NDL_WEAPON_PLASMA] = {
        .ammo_per_shot = 1, .recoil = 20,
        .ammo = NDL_AMMO_CELLS, .raise_frame = FRAME_PLASMA_RAISE,
        .lower_frame = FRAME_PLASMA_LOWER, .ready_frame = FRAME_PLASMA_READY,
        .fire_frame = FRAME_PLASMA_FIRE_1, .flash_frame = FRAME_PLASMA_FLASH_1},
    [NDL_WEAPON_BFG] = {
        .ammo_per_shot = 40, .recoil = 100,
        .flags = NDL_WEAPON_NO_AUTOFIRE,
        .ammo = NDL_AMMO_CELLS, .raise_frame = FRAME_BFG_RAISE, .lower_frame = FRAME_BFG_LOWER,
        .ready_frame = FRAME_BFG_READY, .fire_frame = FRAME_BFG_FIRE_1,
        .flash_frame = FRAME_BFG_FLASH_1},
    [NDL_WEAPON_CHAINSAW] = {
        .ammo_per_shot = 1, .recoil = 0,
        .flags = NDL_WEAPON_NO_THRUST | NDL_WEAPON_FLEE_MELEE | NDL_WEAPON_NO_AUTOSWITCH_TO,
        .ammo = NDL_AMMO_NONE, .raise_frame = FRAME_CHAINSAW_RAISE,
        .lower_frame = FRAME_CHAINSAW_LOWER, .ready_frame = FRAME_CHAINSAW_READY_1,
        .fire_frame = FRAME_CHAINSAW_FIRE_1},
    [NDL_WEAPON_SUPER_SHOTGUN] = {
        .ammo_per_shot = 2, .recoil = 80,
        .ammo = NDL_AMMO_SHELLS, .raise_frame = FRAME_SUPER_SHOTGUN_RAISE,
        .lower_frame = FRAME_SUPER_SHOTGUN_LOWER, .ready_frame = FRAME_SUPER_SHOTGUN_READY,
        .fire_frame = FRAME_SUPER_SHOTGUN_FIRE_1, .flash_frame = FRAME_SUPER_SHOTGUN_FLASH_1},
};
// clang-format on

const ndl_ammo_def ndl_original_ammo[NDL_AMMO_COUNT] = {
    [NDL_AMMO_BULLETS] = {.most = 200, .per_clip = 10},
    [NDL_AMMO_SHELLS] = {.most = 50, .per_clip = 4},
    [NDL_AMMO_CELLS] = {.most = 300, .per_clip = 20},
    [NDL_AMMO_ROCKETS] = {.most = 50, .per_clip = 1},
};

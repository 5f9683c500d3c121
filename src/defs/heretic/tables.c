// Heretic's frames, sprites, sounds, weapons, animations and switches.
#include "defs/heretic/tables.h"

#include "base/memory.h"

#define ROW(is_bright, picture, picture_letter, duration, on_entry, successor) \
    {.sprite = H_SPRITE_##picture,                                             \
     .letter = (picture_letter) - 'A',                                         \
     .bright = (is_bright),                                                    \
     .tics = (duration),                                                       \
     .action = (ndl_action)(on_entry),                                         \
     .next = H_FRAME_##successor},
#define FRAME(name, ...) ROW(false, __VA_ARGS__)
#define BRIGHT(name, ...) ROW(true, __VA_ARGS__)
const ndl_frame_def ndl_heretic_frames[H_FRAME_COUNT] = {
#include "defs/heretic/frames.def"
};

// clang-format off
const ndl_name ndl_heretic_sprites[H_SPRITE_COUNT] = {
    {"IMPX"}, {"ACLO"}, {"PTN1"}, {"SHLD"}, {"SHD2"}, {"BAGH"}, {"SPMP"}, {"INVS"}, {"PTN2"},
    {"SOAR"}, {"INVU"}, {"PWBK"}, {"EGGC"}, {"EGGM"}, {"FX01"}, {"SPHL"}, {"TRCH"}, {"FBMB"},
    {"XPL1"}, {"ATLP"}, {"PPOD"}, {"AMG1"}, {"SPSH"}, {"LVAS"}, {"SLDG"}, {"SKH1"}, {"SKH2"},
    {"SKH3"}, {"SKH4"}, {"CHDL"}, {"SRTC"}, {"SMPL"}, {"STGS"}, {"STGL"}, {"STCS"}, {"STCL"},
    {"KFR1"}, {"BARL"}, {"BRPL"}, {"MOS1"}, {"MOS2"}, {"WTRH"}, {"HCOR"}, {"KGZ1"}, {"KGZB"},
    {"KGZG"}, {"KGZY"}, {"VLCO"}, {"VFBL"}, {"VTFB"}, {"SFFI"}, {"TGLT"}, {"TELE"}, {"STFF"},
    {"PUF3"}, {"PUF4"}, {"BEAK"}, {"WGNT"}, {"GAUN"}, {"PUF1"}, {"WBLS"}, {"BLSR"}, {"FX18"},
    {"FX17"}, {"WMCE"}, {"MACE"}, {"FX02"}, {"WSKL"}, {"HROD"}, {"FX00"}, {"FX20"}, {"FX21"},
    {"FX22"}, {"FX23"}, {"GWND"}, {"PUF2"}, {"WPHX"}, {"PHNX"}, {"FX04"}, {"FX08"}, {"FX09"},
    {"WBOW"}, {"CRBW"}, {"FX03"}, {"BLOD"}, {"PLAY"}, {"FDTH"}, {"BSKL"}, {"CHKN"}, {"MUMM"},
    {"FX15"}, {"BEAS"}, {"FRB1"}, {"SNKE"}, {"SNFX"}, {"HEAD"}, {"FX05"}, {"FX06"}, {"FX07"},
    {"CLNK"}, {"WZRD"}, {"FX11"}, {"FX10"}, {"KNIG"}, {"SPAX"}, {"RAXE"}, {"SRCR"}, {"FX14"},
    {"SOR2"}, {"SDTH"}, {"FX16"}, {"MNTR"}, {"FX12"}, {"FX13"}, {"AKYY"}, {"BKYY"}, {"CKYY"},
    {"AMG2"}, {"AMM1"}, {"AMM2"}, {"AMC1"}, {"AMC2"}, {"AMS1"}, {"AMS2"}, {"AMP1"}, {"AMP2"},
    {"AMB1"}, {"AMB2"},
};

// Heretic's priorities run the other way from Doom's.
#define SOUND(name, weight) [H_SOUND_##name] = {{#name}, 256 - (weight), 0}
#define LINKED(name, weight, lender) [H_SOUND_##name] = {{#name}, 256 - (weight), H_SOUND_##lender}
const ndl_sound_def ndl_heretic_sounds[H_SOUND_COUNT] = {
    SOUND(GLDHIT, 32), SOUND(GNTFUL, 32), SOUND(GNTHIT, 32), SOUND(GNTPOW, 32), SOUND(GNTACT, 32),
    SOUND(GNTUSE, 32), SOUND(PHOSHT, 32), SOUND(PHOHIT, 32), LINKED(PHOPOW, 32, HEDAT1),
    SOUND(LOBSHT, 20), SOUND(LOBHIT, 20), SOUND(LOBPOW, 20), SOUND(HRNSHT, 32), SOUND(HRNHIT, 32),
    SOUND(HRNPOW, 32), SOUND(RAMPHIT, 32), SOUND(RAMRAIN, 10), SOUND(BOWSHT, 32), SOUND(STFHIT, 32),
    SOUND(STFPOW, 32), SOUND(STFCRK, 32), SOUND(IMPSIT, 32), SOUND(IMPAT1, 32), SOUND(IMPAT2, 32),
    SOUND(IMPDTH, 80), LINKED(IMPACT, 20, IMPSIT), SOUND(IMPPAI, 32), SOUND(MUMSIT, 32),
    SOUND(MUMAT1, 32), SOUND(MUMAT2, 32), SOUND(MUMDTH, 80), LINKED(MUMACT, 20, MUMSIT),
    SOUND(MUMPAI, 32), SOUND(MUMHED, 32), SOUND(BSTSIT, 32), SOUND(BSTATK, 32), SOUND(BSTDTH, 80),
    SOUND(BSTACT, 20), SOUND(BSTPAI, 32), SOUND(CLKSIT, 32), SOUND(CLKATK, 32), SOUND(CLKDTH, 80),
    SOUND(CLKACT, 20), SOUND(CLKPAI, 32), SOUND(SNKSIT, 32), SOUND(SNKATK, 32), SOUND(SNKDTH, 80),
    SOUND(SNKACT, 20), SOUND(SNKPAI, 32), SOUND(KGTSIT, 32), SOUND(KGTATK, 32), SOUND(KGTAT2, 32),
    SOUND(KGTDTH, 80), LINKED(KGTACT, 20, KGTSIT), SOUND(KGTPAI, 32), SOUND(WIZSIT, 32),
    SOUND(WIZATK, 32), SOUND(WIZDTH, 80), SOUND(WIZACT, 20), SOUND(WIZPAI, 32), SOUND(MINSIT, 32),
    SOUND(MINAT1, 32), SOUND(MINAT2, 32), SOUND(MINAT3, 32), SOUND(MINDTH, 80), SOUND(MINACT, 20),
    SOUND(MINPAI, 32), SOUND(HEDSIT, 32), SOUND(HEDAT1, 32), SOUND(HEDAT2, 32), SOUND(HEDAT3, 32),
    SOUND(HEDDTH, 80), SOUND(HEDACT, 20), SOUND(HEDPAI, 32), SOUND(SORZAP, 32), SOUND(SORRISE, 32),
    SOUND(SORSIT, 200), SOUND(SORATK, 32), SOUND(SORACT, 200), SOUND(SORPAI, 200),
    SOUND(SORDSPH, 200), SOUND(SORDEXP, 200), SOUND(SORDBON, 200), LINKED(SBTSIT, 32, BSTSIT),
    LINKED(SBTATK, 32, BSTATK), SOUND(SBTDTH, 80), SOUND(SBTACT, 20), SOUND(SBTPAI, 32),
    SOUND(PLROOF, 32), SOUND(PLRPAI, 32), SOUND(PLRDTH, 80), SOUND(GIBDTH, 100), SOUND(PLRWDTH, 80),
    SOUND(PLRCDTH, 100), SOUND(ITEMUP, 32), SOUND(WPNUP, 32), SOUND(TELEPT, 50), SOUND(DOROPN, 40),
    SOUND(DORCLS, 40), SOUND(DORMOV, 40), SOUND(ARTIUP, 32), SOUND(SWITCH, 40), SOUND(PSTART, 40),
    SOUND(PSTOP, 40), SOUND(STNMOV, 40), SOUND(CHICPAI, 32), SOUND(CHICATK, 32), SOUND(CHICDTH, 40),
    SOUND(CHICACT, 32), SOUND(CHICPK1, 32), SOUND(CHICPK2, 32), SOUND(CHICPK3, 32),
    SOUND(KEYUP, 50), SOUND(RIPSLOP, 16), SOUND(NEWPOD, 16), SOUND(PODEXP, 40), SOUND(BOUNCE, 16),
    LINKED(VOLSHT, 16, BSTATK), LINKED(VOLHIT, 16, LOBHIT), SOUND(BURN, 10), SOUND(SPLASH, 10),
    SOUND(GLOOP, 10), SOUND(RESPAWN, 10), SOUND(BLSSHT, 32), SOUND(BLSHIT, 32), SOUND(CHAT, 100),
    SOUND(ARTIUSE, 32), SOUND(GFRAG, 100), SOUND(WATERFL, 16), SOUND(WIND, 16), SOUND(AMB1, 1),
    SOUND(AMB2, 1), SOUND(AMB3, 1), SOUND(AMB4, 1), SOUND(AMB5, 1), SOUND(AMB6, 1), SOUND(AMB7, 1),
    SOUND(AMB8, 1), SOUND(AMB9, 1), SOUND(AMB10, 1), SOUND(AMB11, 1),
};

const ndl_weapon_def ndl_heretic_weapons[NDL_WEAPON_COUNT] = {
    [H_WEAPON_STAFF] = {.ammo = NDL_NONE, .ammo_per_shot = 0,
        .raise_frame = H_FRAME_STAFF_RAISE, .lower_frame = H_FRAME_STAFF_LOWER,
        .ready_frame = H_FRAME_STAFF_READY, .fire_frame = H_FRAME_STAFF_FIRE_1,
        .hold_frame = H_FRAME_STAFF_FIRE_1},
    [H_WEAPON_WAND] = {.ammo = 0, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_WAND_RAISE, .lower_frame = H_FRAME_WAND_LOWER,
        .ready_frame = H_FRAME_WAND_READY, .fire_frame = H_FRAME_WAND_FIRE_1,
        .hold_frame = H_FRAME_WAND_FIRE_1},
    [H_WEAPON_CROSSBOW] = {.ammo = 1, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_CROSSBOW_RAISE, .lower_frame = H_FRAME_CROSSBOW_LOWER,
        .ready_frame = H_FRAME_CROSSBOW_READY_1, .fire_frame = H_FRAME_CROSSBOW_FIRE_1,
        .hold_frame = H_FRAME_CROSSBOW_FIRE_1},
    [H_WEAPON_CLAW] = {.ammo = 2, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_CLAW_RAISE, .lower_frame = H_FRAME_CLAW_LOWER,
        .ready_frame = H_FRAME_CLAW_READY, .fire_frame = H_FRAME_CLAW_FIRE_1,
        .hold_frame = H_FRAME_CLAW_FIRE_3},
    [H_WEAPON_HELLSTAFF] = {.ammo = 3, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_HELLSTAFF_RAISE, .lower_frame = H_FRAME_HELLSTAFF_LOWER,
        .ready_frame = H_FRAME_HELLSTAFF_READY, .fire_frame = H_FRAME_HELLSTAFF_FIRE_1,
        .hold_frame = H_FRAME_HELLSTAFF_FIRE_1},
    [H_WEAPON_PHOENIX_ROD] = {.ammo = 4, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_PHOENIX_ROD_RAISE, .lower_frame = H_FRAME_PHOENIX_ROD_LOWER,
        .ready_frame = H_FRAME_PHOENIX_ROD_READY, .fire_frame = H_FRAME_PHOENIX_ROD_FIRE_1,
        .hold_frame = H_FRAME_PHOENIX_ROD_FIRE_1},
    [H_WEAPON_MACE] = {.ammo = 5, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_MACE_RAISE, .lower_frame = H_FRAME_MACE_LOWER,
        .ready_frame = H_FRAME_MACE_READY, .fire_frame = H_FRAME_MACE_FIRE_1,
        .hold_frame = H_FRAME_MACE_FIRE_2},
    [H_WEAPON_GAUNTLETS] = {.ammo = NDL_NONE, .ammo_per_shot = 0,
        .raise_frame = H_FRAME_GAUNTLETS_RAISE, .lower_frame = H_FRAME_GAUNTLETS_LOWER,
        .ready_frame = H_FRAME_GAUNTLETS_READY, .fire_frame = H_FRAME_GAUNTLETS_FIRE_1,
        .hold_frame = H_FRAME_GAUNTLETS_FIRE_3},
    [H_WEAPON_BEAK] = {.ammo = NDL_NONE, .ammo_per_shot = 0,
        .raise_frame = H_FRAME_BEAK_RAISE, .lower_frame = H_FRAME_BEAK_LOWER,
        .ready_frame = H_FRAME_BEAK_READY, .fire_frame = H_FRAME_BEAK_FIRE,
        .hold_frame = H_FRAME_BEAK_FIRE},
};

const ndl_weapon_def ndl_heretic_powered_weapons[NDL_WEAPON_COUNT] = {
    [H_WEAPON_STAFF] = {.ammo = NDL_NONE, .ammo_per_shot = 0,
        .raise_frame = H_FRAME_POWERED_STAFF_RAISE, .lower_frame = H_FRAME_POWERED_STAFF_LOWER,
        .ready_frame = H_FRAME_POWERED_STAFF_READY_1, .fire_frame = H_FRAME_POWERED_STAFF_FIRE_1,
        .hold_frame = H_FRAME_POWERED_STAFF_FIRE_1},
    [H_WEAPON_WAND] = {.ammo = 0, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_WAND_RAISE, .lower_frame = H_FRAME_WAND_LOWER,
        .ready_frame = H_FRAME_WAND_READY, .fire_frame = H_FRAME_POWERED_WAND_FIRE_1,
        .hold_frame = H_FRAME_POWERED_WAND_FIRE_1},
    [H_WEAPON_CROSSBOW] = {.ammo = 1, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_CROSSBOW_RAISE, .lower_frame = H_FRAME_CROSSBOW_LOWER,
        .ready_frame = H_FRAME_CROSSBOW_READY_1, .fire_frame = H_FRAME_POWERED_CROSSBOW_FIRE_1,
        .hold_frame = H_FRAME_POWERED_CROSSBOW_FIRE_1},
    [H_WEAPON_CLAW] = {.ammo = 2, .ammo_per_shot = 5,
        .raise_frame = H_FRAME_CLAW_RAISE, .lower_frame = H_FRAME_CLAW_LOWER,
        .ready_frame = H_FRAME_CLAW_READY, .fire_frame = H_FRAME_POWERED_CLAW_FIRE_1,
        .hold_frame = H_FRAME_POWERED_CLAW_FIRE_3},
    [H_WEAPON_HELLSTAFF] = {.ammo = 3, .ammo_per_shot = 5,
        .raise_frame = H_FRAME_HELLSTAFF_RAISE, .lower_frame = H_FRAME_HELLSTAFF_LOWER,
        .ready_frame = H_FRAME_HELLSTAFF_READY, .fire_frame = H_FRAME_POWERED_HELLSTAFF_FIRE_1,
        .hold_frame = H_FRAME_POWERED_HELLSTAFF_FIRE_1},
    [H_WEAPON_PHOENIX_ROD] = {.ammo = 4, .ammo_per_shot = 1,
        .raise_frame = H_FRAME_PHOENIX_ROD_RAISE, .lower_frame = H_FRAME_PHOENIX_ROD_LOWER,
        .ready_frame = H_FRAME_PHOENIX_ROD_READY, .fire_frame = H_FRAME_POWERED_PHOENIX_ROD_FIRE_1,
        .hold_frame = H_FRAME_POWERED_PHOENIX_ROD_FIRE_2},
    [H_WEAPON_MACE] = {.ammo = 5, .ammo_per_shot = 5,
        .raise_frame = H_FRAME_MACE_RAISE, .lower_frame = H_FRAME_MACE_LOWER,
        .ready_frame = H_FRAME_MACE_READY, .fire_frame = H_FRAME_POWERED_MACE_FIRE_1,
        .hold_frame = H_FRAME_POWERED_MACE_FIRE_1},
    [H_WEAPON_GAUNTLETS] = {.ammo = NDL_NONE, .ammo_per_shot = 0,
        .raise_frame = H_FRAME_POWERED_GAUNTLETS_RAISE,
        .lower_frame = H_FRAME_POWERED_GAUNTLETS_LOWER,
        .ready_frame = H_FRAME_POWERED_GAUNTLETS_READY_1,
        .fire_frame = H_FRAME_POWERED_GAUNTLETS_FIRE_1,
        .hold_frame = H_FRAME_POWERED_GAUNTLETS_FIRE_3},
    [H_WEAPON_BEAK] = {.ammo = NDL_NONE, .ammo_per_shot = 0,
        .raise_frame = H_FRAME_BEAK_RAISE, .lower_frame = H_FRAME_BEAK_LOWER,
        .ready_frame = H_FRAME_BEAK_READY, .fire_frame = H_FRAME_POWERED_BEAK_FIRE,
        .hold_frame = H_FRAME_POWERED_BEAK_FIRE},
};

const ndl_animation_def ndl_heretic_animations[H_ANIMATION_COUNT] = {
    {true, {"FLTWAWA1"}, {"FLTWAWA3"}, 8}, {true, {"FLTSLUD1"}, {"FLTSLUD3"}, 8},
    {true, {"FLTTELE1"}, {"FLTTELE4"}, 6}, {true, {"FLTFLWW1"}, {"FLTFLWW3"}, 9},
    {true, {"FLTLAVA1"}, {"FLTLAVA4"}, 8}, {true, {"FLATHUH1"}, {"FLATHUH4"}, 8},
    {false, {"LAVAFL1"}, {"LAVAFL3"}, 6}, {false, {"WATRWAL1"}, {"WATRWAL3"}, 4},
};

const ndl_switch_def ndl_heretic_switches[H_SWITCH_COUNT] = {
    {.off = {"SW1OFF"}, .on = {"SW1ON"}}, {.off = {"SW2OFF"}, .on = {"SW2ON"}},
};
// clang-format on

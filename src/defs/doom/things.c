// The original's things.
#include "defs/doom/tables.h"

#define UNITS(count) ((count)*NDL_UNIT)
#define MONSTER (NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE | NDL_FLAG_COUNTS_AS_KILL)
#define PROJECTILE \
    (NDL_FLAG_MISSILE | NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY | NDL_FLAG_DROPS_OFF)

// clang-format off
const ndl_thing_def ndl_original_things[NDL_THING_TYPE_COUNT] = {
    [NDL_THING_NONE] = {.name = "nothing", .map_number = -1},
    [NDL_THING_PLAYER] = {
        .name = "player", .map_number = -1, .health = 100, .radius = UNITS(16),
        .height = UNITS(56), .mass = 100, .pain_chance = 255,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE | NDL_FLAG_DROPS_OFF |
                 NDL_FLAG_PICKS_UP | NDL_FLAG_NOT_IN_DEATHMATCH,
        .spawn_frame = FRAME_PLAYER_STAND, .see_frame = FRAME_PLAYER_RUN_1,
        .missile_frame = FRAME_PLAYER_ATTACK_1, .pain_frame = FRAME_PLAYER_PAIN_1,
        .death_frame = FRAME_PLAYER_DIE_1, .gib_frame = FRAME_PLAYER_GIB_1,
        .pain_sound = NDL_SOUND_PLPAIN, .death_sound = NDL_SOUND_PLDETH},
    [NDL_THING_ZOMBIEMAN] = {
        .name = "zombieman", .map_number = 3004, .health = 20, .radius = UNITS(20),
        .height = UNITS(56), .mass = 100, .speed = 8, .reaction_time = 8, .pain_chance = 200,
        .flags = MONSTER, .spawn_frame = FRAME_ZOMBIEMAN_STAND_1,
        .see_frame = FRAME_ZOMBIEMAN_RUN_1, .missile_frame = FRAME_ZOMBIEMAN_ATTACK_1,
        .pain_frame = FRAME_ZOMBIEMAN_PAIN_1, .death_frame = FRAME_ZOMBIEMAN_DIE_1,
        .gib_frame = FRAME_ZOMBIEMAN_GIB_1, .raise_frame = FRAME_ZOMBIEMAN_RAISE_1,
        .see_sound = NDL_SOUND_POSIT1, .attack_sound = NDL_SOUND_PISTOL,
        .pain_sound = NDL_SOUND_POPAIN, .death_sound = NDL_SOUND_PODTH1,
        .active_sound = NDL_SOUND_POSACT},
    [NDL_THING_SHOTGUN_GUY] = {
        .name = "shotgun guy", .map_number = 9, .health = 30, .radius = UNITS(20),
        .height = UNITS(56), .mass = 100, .speed = 8, .reaction_time = 8, .pain_chance = 170,
        .flags = MONSTER, .spawn_frame = FRAME_SHOTGUN_GUY_STAND_1,
        .see_frame = FRAME_SHOTGUN_GUY_RUN_1, .missile_frame = FRAME_SHOTGUN_GUY_ATTACK_1,
        .pain_frame = FRAME_SHOTGUN_GUY_PAIN_1, .death_frame = FRAME_SHOTGUN_GUY_DIE_1,
        .gib_frame = FRAME_SHOTGUN_GUY_GIB_1, .raise_frame = FRAME_SHOTGUN_GUY_RAISE_1,
        .see_sound = NDL_SOUND_POSIT2, .pain_sound = NDL_SOUND_POPAIN,
        .death_sound = NDL_SOUND_PODTH2, .active_sound = NDL_SOUND_POSACT},
    [NDL_THING_ARCH_VILE] = {
        .name = "arch-vile", .map_number = 64, .health = 700, .radius = UNITS(20),
        .height = UNITS(56), .mass = 500, .speed = 15, .reaction_time = 8, .pain_chance = 10,
        .flags = MONSTER, .spawn_frame = FRAME_ARCH_VILE_STAND_1,
        .see_frame = FRAME_ARCH_VILE_RUN_1, .missile_frame = FRAME_ARCH_VILE_ATTACK_1,
        .pain_frame = FRAME_ARCH_VILE_PAIN_1, .death_frame = FRAME_ARCH_VILE_DIE_1,
        .see_sound = NDL_SOUND_VILSIT, .pain_sound = NDL_SOUND_VIPAIN,
        .death_sound = NDL_SOUND_VILDTH, .active_sound = NDL_SOUND_VILACT},
    [NDL_THING_VILE_FIRE] = {
        .name = "vile fire", .map_number = -1, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_VILE_FIRE_1},
    [NDL_THING_REVENANT] = {
        .name = "revenant", .map_number = 66, .health = 300, .radius = UNITS(20),
        .height = UNITS(56), .mass = 500, .speed = 10, .reaction_time = 8, .pain_chance = 100,
        .flags = MONSTER, .spawn_frame = FRAME_REVENANT_STAND_1, .see_frame = FRAME_REVENANT_RUN_1,
        .missile_frame = FRAME_REVENANT_ATTACK_1, .melee_frame = FRAME_REVENANT_MELEE_1,
        .pain_frame = FRAME_REVENANT_PAIN_1, .death_frame = FRAME_REVENANT_DIE_1,
        .raise_frame = FRAME_REVENANT_RAISE_1, .see_sound = NDL_SOUND_SKESIT,
        .pain_sound = NDL_SOUND_POPAIN, .death_sound = NDL_SOUND_SKEDTH,
        .active_sound = NDL_SOUND_SKEACT},
    [NDL_THING_REVENANT_MISSILE] = {
        .name = "revenant missile", .map_number = -1, .health = 1000, .radius = UNITS(11),
        .height = UNITS(8), .mass = 100, .speed = UNITS(10), .damage = 10, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_REVENANT_MISSILE_1,
        .death_frame = FRAME_REVENANT_MISSILE_DIE_1, .see_sound = NDL_SOUND_SKEATK,
        .death_sound = NDL_SOUND_BAREXP},
    [NDL_THING_SMOKE] = {
        .name = "smoke", .map_number = -1, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_SMOKE_1},
    [NDL_THING_MANCUBUS] = {
        .name = "mancubus", .map_number = 67, .health = 600, .radius = UNITS(48),
        .height = UNITS(64), .mass = 1000, .speed = 8, .reaction_time = 8, .pain_chance = 80,
        .flags = MONSTER, .spawn_frame = FRAME_MANCUBUS_STAND_1, .see_frame = FRAME_MANCUBUS_RUN_1,
        .missile_frame = FRAME_MANCUBUS_ATTACK_1, .pain_frame = FRAME_MANCUBUS_PAIN_1,
        .death_frame = FRAME_MANCUBUS_DIE_1, .raise_frame = FRAME_MANCUBUS_RAISE_1,
        .see_sound = NDL_SOUND_MANSIT, .pain_sound = NDL_SOUND_MNPAIN,
        .death_sound = NDL_SOUND_MANDTH, .active_sound = NDL_SOUND_POSACT},
    [NDL_THING_MANCUBUS_FIREBALL] = {
        .name = "mancubus fireball", .map_number = -1, .health = 1000, .radius = UNITS(6),
        .height = UNITS(8), .mass = 100, .speed = UNITS(20), .damage = 8, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_MANCUBUS_FIREBALL_1,
        .death_frame = FRAME_MANCUBUS_FIREBALL_DIE_1, .see_sound = NDL_SOUND_FIRSHT,
        .death_sound = NDL_SOUND_FIRXPL},
    [NDL_THING_CHAINGUNNER] = {
        .name = "chaingunner", .map_number = 65, .health = 70, .radius = UNITS(20),
        .height = UNITS(56), .mass = 100, .speed = 8, .reaction_time = 8, .pain_chance = 170,
        .flags = MONSTER, .spawn_frame = FRAME_CHAINGUNNER_STAND_1,
        .see_frame = FRAME_CHAINGUNNER_RUN_1, .missile_frame = FRAME_CHAINGUNNER_ATTACK_1,
        .pain_frame = FRAME_CHAINGUNNER_PAIN_1, .death_frame = FRAME_CHAINGUNNER_DIE_1,
        .gib_frame = FRAME_CHAINGUNNER_GIB_1, .raise_frame = FRAME_CHAINGUNNER_RAISE_1,
        .see_sound = NDL_SOUND_POSIT2, .pain_sound = NDL_SOUND_POPAIN,
        .death_sound = NDL_SOUND_PODTH2, .active_sound = NDL_SOUND_POSACT},
    [NDL_THING_IMP] = {
        .name = "imp", .map_number = 3001, .health = 60, .radius = UNITS(20), .height = UNITS(56),
        .mass = 100, .speed = 8, .reaction_time = 8, .pain_chance = 200, .flags = MONSTER,
        .spawn_frame = FRAME_IMP_STAND_1, .see_frame = FRAME_IMP_RUN_1,
        .missile_frame = FRAME_IMP_ATTACK_1, .melee_frame = FRAME_IMP_ATTACK_1,
        .pain_frame = FRAME_IMP_PAIN_1, .death_frame = FRAME_IMP_DIE_1,
        .gib_frame = FRAME_IMP_GIB_1, .raise_frame = FRAME_IMP_RAISE_1,
        .see_sound = NDL_SOUND_BGSIT1, .pain_sound = NDL_SOUND_POPAIN,
        .death_sound = NDL_SOUND_BGDTH1, .active_sound = NDL_SOUND_BGACT},
    [NDL_THING_DEMON] = {
        .name = "demon", .map_number = 3002, .health = 150, .radius = UNITS(30),
        .height = UNITS(56), .mass = 400, .speed = 10, .reaction_time = 8, .pain_chance = 180,
        .flags = MONSTER, .spawn_frame = FRAME_DEMON_STAND_1, .see_frame = FRAME_DEMON_RUN_1,
        .melee_frame = FRAME_DEMON_MELEE_1, .pain_frame = FRAME_DEMON_PAIN_1,
        .death_frame = FRAME_DEMON_DIE_1, .raise_frame = FRAME_DEMON_RAISE_1,
        .see_sound = NDL_SOUND_SGTSIT, .attack_sound = NDL_SOUND_SGTATK,
        .pain_sound = NDL_SOUND_DMPAIN, .death_sound = NDL_SOUND_SGTDTH,
        .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_SPECTRE] = {
        .name = "spectre", .map_number = 58, .health = 150, .radius = UNITS(30),
        .height = UNITS(56), .mass = 400, .speed = 10, .reaction_time = 8, .pain_chance = 180,
        .flags = MONSTER | NDL_FLAG_SHADOW, .spawn_frame = FRAME_DEMON_STAND_1,
        .see_frame = FRAME_DEMON_RUN_1, .melee_frame = FRAME_DEMON_MELEE_1,
        .pain_frame = FRAME_DEMON_PAIN_1, .death_frame = FRAME_DEMON_DIE_1,
        .raise_frame = FRAME_DEMON_RAISE_1, .see_sound = NDL_SOUND_SGTSIT,
        .attack_sound = NDL_SOUND_SGTATK, .pain_sound = NDL_SOUND_DMPAIN,
        .death_sound = NDL_SOUND_SGTDTH, .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_CACODEMON] = {
        .name = "cacodemon", .map_number = 3005, .health = 400, .radius = UNITS(31),
        .height = UNITS(56), .mass = 400, .speed = 8, .reaction_time = 8, .pain_chance = 128,
        .flags = MONSTER | NDL_FLAG_NO_GRAVITY | NDL_FLAG_FLOATS,
        .spawn_frame = FRAME_CACODEMON_STAND, .see_frame = FRAME_CACODEMON_RUN,
        .missile_frame = FRAME_CACODEMON_ATTACK_1, .pain_frame = FRAME_CACODEMON_PAIN_1,
        .death_frame = FRAME_CACODEMON_DIE_1, .raise_frame = FRAME_CACODEMON_RAISE_1,
        .see_sound = NDL_SOUND_CACSIT, .pain_sound = NDL_SOUND_DMPAIN,
        .death_sound = NDL_SOUND_CACDTH, .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_BARON] = {
        .name = "baron of hell", .map_number = 3003, .health = 1000, .radius = UNITS(24),
        .height = UNITS(64), .mass = 1000, .speed = 8, .reaction_time = 8, .pain_chance = 50,
        .flags = MONSTER, .spawn_frame = FRAME_BARON_STAND_1, .see_frame = FRAME_BARON_RUN_1,
        .missile_frame = FRAME_BARON_ATTACK_1, .melee_frame = FRAME_BARON_ATTACK_1,
        .pain_frame = FRAME_BARON_PAIN_1, .death_frame = FRAME_BARON_DIE_1,
        .raise_frame = FRAME_BARON_RAISE_1, .see_sound = NDL_SOUND_BRSSIT,
        .pain_sound = NDL_SOUND_DMPAIN, .death_sound = NDL_SOUND_BRSDTH,
        .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_BARON_FIREBALL] = {
        .name = "baron fireball", .map_number = -1, .health = 1000, .radius = UNITS(6),
        .height = UNITS(8), .mass = 100, .speed = UNITS(15), .damage = 8, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_BARON_FIREBALL_1,
        .death_frame = FRAME_BARON_FIREBALL_DIE_1, .see_sound = NDL_SOUND_FIRSHT,
        .death_sound = NDL_SOUND_FIRXPL},
    [NDL_THING_HELL_KNIGHT] = {
        .name = "hell knight", .map_number = 69, .health = 500, .radius = UNITS(24),
        .height = UNITS(64), .mass = 1000, .speed = 8, .reaction_time = 8, .pain_chance = 50,
        .flags = MONSTER, .spawn_frame = FRAME_HELL_KNIGHT_STAND_1,
        .see_frame = FRAME_HELL_KNIGHT_RUN_1, .missile_frame = FRAME_HELL_KNIGHT_ATTACK_1,
        .melee_frame = FRAME_HELL_KNIGHT_ATTACK_1, .pain_frame = FRAME_HELL_KNIGHT_PAIN_1,
        .death_frame = FRAME_HELL_KNIGHT_DIE_1, .raise_frame = FRAME_HELL_KNIGHT_RAISE_1,
        .see_sound = NDL_SOUND_KNTSIT, .pain_sound = NDL_SOUND_DMPAIN,
        .death_sound = NDL_SOUND_KNTDTH, .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_LOST_SOUL] = {
        .name = "lost soul", .map_number = 3006, .health = 100, .radius = UNITS(16),
        .height = UNITS(56), .mass = 50, .speed = 8, .damage = 3, .reaction_time = 8,
        .pain_chance = 256,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE | NDL_FLAG_NO_GRAVITY | NDL_FLAG_FLOATS,
        .spawn_frame = FRAME_LOST_SOUL_STAND_1, .see_frame = FRAME_LOST_SOUL_RUN_1,
        .missile_frame = FRAME_LOST_SOUL_ATTACK_1, .pain_frame = FRAME_LOST_SOUL_PAIN_1,
        .death_frame = FRAME_LOST_SOUL_DIE_1, .attack_sound = NDL_SOUND_SKLATK,
        .pain_sound = NDL_SOUND_DMPAIN, .death_sound = NDL_SOUND_FIRXPL,
        .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_MASTERMIND] = {
        .name = "spider mastermind", .map_number = 7, .health = 3000, .radius = UNITS(128),
        .height = UNITS(100), .mass = 1000, .speed = 12, .reaction_time = 8, .pain_chance = 40,
        .flags = MONSTER, .spawn_frame = FRAME_MASTERMIND_STAND_1,
        .see_frame = FRAME_MASTERMIND_RUN_1, .missile_frame = FRAME_MASTERMIND_ATTACK_1,
        .pain_frame = FRAME_MASTERMIND_PAIN_1, .death_frame = FRAME_MASTERMIND_DIE_1,
        .see_sound = NDL_SOUND_SPISIT, .attack_sound = NDL_SOUND_SHOTGN,
        .pain_sound = NDL_SOUND_DMPAIN, .death_sound = NDL_SOUND_SPIDTH,
        .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_ARACHNOTRON] = {
        .name = "arachnotron", .map_number = 68, .health = 500, .radius = UNITS(64),
        .height = UNITS(64), .mass = 600, .speed = 12, .reaction_time = 8, .pain_chance = 128,
        .flags = MONSTER, .spawn_frame = FRAME_ARACHNOTRON_STAND_1,
        .see_frame = FRAME_ARACHNOTRON_RUN_1, .missile_frame = FRAME_ARACHNOTRON_ATTACK_1,
        .pain_frame = FRAME_ARACHNOTRON_PAIN_1, .death_frame = FRAME_ARACHNOTRON_DIE_1,
        .raise_frame = FRAME_ARACHNOTRON_RAISE_1, .see_sound = NDL_SOUND_BSPSIT,
        .pain_sound = NDL_SOUND_DMPAIN, .death_sound = NDL_SOUND_BSPDTH,
        .active_sound = NDL_SOUND_BSPACT},
    [NDL_THING_CYBERDEMON] = {
        .name = "cyberdemon", .map_number = 16, .health = 4000, .radius = UNITS(40),
        .height = UNITS(110), .mass = 1000, .speed = 16, .reaction_time = 8, .pain_chance = 20,
        .flags = MONSTER, .spawn_frame = FRAME_CYBERDEMON_STAND_1,
        .see_frame = FRAME_CYBERDEMON_RUN_1, .missile_frame = FRAME_CYBERDEMON_ATTACK_1,
        .pain_frame = FRAME_CYBERDEMON_PAIN, .death_frame = FRAME_CYBERDEMON_DIE_1,
        .see_sound = NDL_SOUND_CYBSIT, .pain_sound = NDL_SOUND_DMPAIN,
        .death_sound = NDL_SOUND_CYBDTH, .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_PAIN_ELEMENTAL] = {
        .name = "pain elemental", .map_number = 71, .health = 400, .radius = UNITS(31),
        .height = UNITS(56), .mass = 400, .speed = 8, .reaction_time = 8, .pain_chance = 128,
        .flags = MONSTER | NDL_FLAG_NO_GRAVITY | NDL_FLAG_FLOATS,
        .spawn_frame = FRAME_PAIN_ELEMENTAL_STAND, .see_frame = FRAME_PAIN_ELEMENTAL_RUN_1,
        .missile_frame = FRAME_PAIN_ELEMENTAL_ATTACK_1, .pain_frame = FRAME_PAIN_ELEMENTAL_PAIN_1,
        .death_frame = FRAME_PAIN_ELEMENTAL_DIE_1, .raise_frame = FRAME_PAIN_ELEMENTAL_RAISE_1,
        .see_sound = NDL_SOUND_PESIT, .pain_sound = NDL_SOUND_PEPAIN,
        .death_sound = NDL_SOUND_PEDTH, .active_sound = NDL_SOUND_DMACT},
    [NDL_THING_SS] = {
        .name = "Wolfenstein SS", .map_number = 84, .health = 50, .radius = UNITS(20),
        .height = UNITS(56), .mass = 100, .speed = 8, .reaction_time = 8, .pain_chance = 170,
        .flags = MONSTER, .spawn_frame = FRAME_SS_STAND_1, .see_frame = FRAME_SS_RUN_1,
        .missile_frame = FRAME_SS_ATTACK_1, .pain_frame = FRAME_SS_PAIN_1,
        .death_frame = FRAME_SS_DIE_1, .gib_frame = FRAME_SS_GIB_1,
        .raise_frame = FRAME_SS_RAISE_1, .see_sound = NDL_SOUND_SSSIT,
        .pain_sound = NDL_SOUND_POPAIN, .death_sound = NDL_SOUND_SSDTH,
        .active_sound = NDL_SOUND_POSACT},
    [NDL_THING_KEEN] = {
        .name = "Commander Keen", .map_number = 72, .health = 100, .radius = UNITS(16),
        .height = UNITS(72), .mass = 10000000, .reaction_time = 8, .pain_chance = 256,
        .flags = MONSTER | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_KEEN,
        .pain_frame = FRAME_KEEN_PAIN_1, .death_frame = FRAME_KEEN_DIE_1,
        .pain_sound = NDL_SOUND_KEENPN, .death_sound = NDL_SOUND_KEENDT},
    [NDL_THING_BOSS_BRAIN] = {
        .name = "boss brain", .map_number = 88, .health = 250, .radius = UNITS(16),
        .height = UNITS(16), .mass = 10000000, .reaction_time = 8, .pain_chance = 255,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE, .spawn_frame = FRAME_BOSS_BRAIN,
        .pain_frame = FRAME_BOSS_BRAIN_PAIN, .death_frame = FRAME_BOSS_BRAIN_DIE_1,
        .pain_sound = NDL_SOUND_BOSPN, .death_sound = NDL_SOUND_BOSDTH},
    [NDL_THING_BOSS_SHOOTER] = {
        .name = "boss shooter", .map_number = 89, .health = 1000, .radius = UNITS(20),
        .height = UNITS(32), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_SECTOR | NDL_FLAG_NO_BLOCKMAP, .spawn_frame = FRAME_BOSS_SHOOTER_STAND,
        .see_frame = FRAME_BOSS_SHOOTER_RUN_1},
    [NDL_THING_BOSS_TARGET] = {
        .name = "boss target", .map_number = 87, .health = 1000, .radius = UNITS(20),
        .height = UNITS(32), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_SECTOR | NDL_FLAG_NO_BLOCKMAP},
    [NDL_THING_BOSS_CUBE] = {
        .name = "boss cube", .map_number = -1, .health = 1000, .radius = UNITS(6),
        .height = UNITS(32), .mass = 100, .speed = UNITS(10), .damage = 3, .reaction_time = 8,
        .flags = NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY | NDL_FLAG_DROPS_OFF | NDL_FLAG_NO_CLIP | NDL_FLAG_MISSILE,
        .spawn_frame = FRAME_BOSS_CUBE_1, .see_sound = NDL_SOUND_BOSPIT,
        .death_sound = NDL_SOUND_FIRXPL},
    [NDL_THING_SPAWN_FIRE] = {
        .name = "spawn fire", .map_number = -1, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_SPAWN_FIRE_1},
    [NDL_THING_BARREL] = {
        .name = "barrel", .map_number = 2035, .health = 20, .radius = UNITS(10),
        .height = UNITS(42), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE | NDL_FLAG_NO_BLOOD,
        .spawn_frame = FRAME_BARREL_1, .death_frame = FRAME_BARREL_DIE_1,
        .death_sound = NDL_SOUND_BAREXP},
    [NDL_THING_IMP_FIREBALL] = {
        .name = "imp fireball", .map_number = -1, .health = 1000, .radius = UNITS(6),
        .height = UNITS(8), .mass = 100, .speed = UNITS(10), .damage = 3, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_IMP_FIREBALL_1,
        .death_frame = FRAME_IMP_FIREBALL_DIE_1, .see_sound = NDL_SOUND_FIRSHT,
        .death_sound = NDL_SOUND_FIRXPL},
    [NDL_THING_CACODEMON_FIREBALL] = {
        .name = "cacodemon fireball", .map_number = -1, .health = 1000, .radius = UNITS(6),
        .height = UNITS(8), .mass = 100, .speed = UNITS(10), .damage = 5, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_CACODEMON_FIREBALL_1,
        .death_frame = FRAME_CACODEMON_FIREBALL_DIE_1, .see_sound = NDL_SOUND_FIRSHT,
        .death_sound = NDL_SOUND_FIRXPL},
    [NDL_THING_ROCKET] = {
        .name = "rocket", .map_number = -1, .health = 1000, .radius = UNITS(11),
        .height = UNITS(8), .mass = 100, .speed = UNITS(20), .damage = 20, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_ROCKET, .death_frame = FRAME_ROCKET_DIE_1,
        .see_sound = NDL_SOUND_RLAUNC, .death_sound = NDL_SOUND_BAREXP},
    [NDL_THING_PLASMA_BALL] = {
        .name = "plasma ball", .map_number = -1, .health = 1000, .radius = UNITS(13),
        .height = UNITS(8), .mass = 100, .speed = UNITS(25), .damage = 5, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_PLASMA_BALL_1,
        .death_frame = FRAME_PLASMA_BALL_DIE_1, .see_sound = NDL_SOUND_PLASMA,
        .death_sound = NDL_SOUND_FIRXPL},
    [NDL_THING_BFG_BALL] = {
        .name = "BFG ball", .map_number = -1, .health = 1000, .radius = UNITS(13),
        .height = UNITS(8), .mass = 100, .speed = UNITS(25), .damage = 100, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_BFG_BALL_1, .death_frame = FRAME_BFG_BALL_DIE_1,
        .death_sound = NDL_SOUND_RXPLOD},
    [NDL_THING_ARACHNOTRON_PLASMA] = {
        .name = "arachnotron plasma", .map_number = -1, .health = 1000, .radius = UNITS(13),
        .height = UNITS(8), .mass = 100, .speed = UNITS(25), .damage = 5, .reaction_time = 8,
        .flags = PROJECTILE, .spawn_frame = FRAME_ARACHNOTRON_PLASMA_1,
        .death_frame = FRAME_ARACHNOTRON_PLASMA_DIE_1, .see_sound = NDL_SOUND_PLASMA,
        .death_sound = NDL_SOUND_FIRXPL},
    [NDL_THING_PUFF] = {
        .name = "puff", .map_number = -1, .health = 1000, .radius = UNITS(20), .height = UNITS(16),
        .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_PUFF_1},
    [NDL_THING_BLOOD] = {
        .name = "blood", .map_number = -1, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_NO_BLOCKMAP,
        .spawn_frame = FRAME_BLOOD_1},
    [NDL_THING_TELEPORT_FOG] = {
        .name = "teleport fog", .map_number = -1, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_TELEPORT_FOG_1},
    [NDL_THING_ITEM_FOG] = {
        .name = "item fog", .map_number = -1, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_ITEM_FOG_1},
    [NDL_THING_TELEPORT_DESTINATION] = {
        .name = "teleport destination", .map_number = 14, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_SECTOR | NDL_FLAG_NO_BLOCKMAP},
    [NDL_THING_BFG_HIT] = {
        .name = "BFG hit", .map_number = -1, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_BFG_HIT_1},
    [NDL_THING_GREEN_ARMOR] = {
        .name = "green armor", .map_number = 2018, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_GREEN_ARMOR_1},
    [NDL_THING_BLUE_ARMOR] = {
        .name = "blue armor", .map_number = 2019, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_BLUE_ARMOR_1},
    [NDL_THING_HEALTH_BONUS] = {
        .name = "health bonus", .map_number = 2014, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_HEALTH_BONUS_1},
    [NDL_THING_ARMOR_BONUS] = {
        .name = "armor bonus", .map_number = 2015, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_ARMOR_BONUS_1},
    [NDL_THING_BLUE_KEYCARD] = {
        .name = "blue keycard", .map_number = 5, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_NOT_IN_DEATHMATCH, .spawn_frame = FRAME_BLUE_KEYCARD_1},
    [NDL_THING_RED_KEYCARD] = {
        .name = "red keycard", .map_number = 13, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_NOT_IN_DEATHMATCH, .spawn_frame = FRAME_RED_KEYCARD_1},
    [NDL_THING_YELLOW_KEYCARD] = {
        .name = "yellow keycard", .map_number = 6, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_NOT_IN_DEATHMATCH,
        .spawn_frame = FRAME_YELLOW_KEYCARD_1},
    [NDL_THING_YELLOW_SKULL_KEY] = {
        .name = "yellow skull key", .map_number = 39, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_NOT_IN_DEATHMATCH,
        .spawn_frame = FRAME_YELLOW_SKULL_KEY_1},
    [NDL_THING_RED_SKULL_KEY] = {
        .name = "red skull key", .map_number = 38, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_NOT_IN_DEATHMATCH,
        .spawn_frame = FRAME_RED_SKULL_KEY_1},
    [NDL_THING_BLUE_SKULL_KEY] = {
        .name = "blue skull key", .map_number = 40, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_NOT_IN_DEATHMATCH,
        .spawn_frame = FRAME_BLUE_SKULL_KEY_1},
    [NDL_THING_STIMPACK] = {
        .name = "stimpack", .map_number = 2011, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_STIMPACK},
    [NDL_THING_MEDIKIT] = {
        .name = "medikit", .map_number = 2012, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_MEDIKIT},
    [NDL_THING_SOULSPHERE] = {
        .name = "soulsphere", .map_number = 2013, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_SOULSPHERE_1},
    [NDL_THING_INVULNERABILITY] = {
        .name = "invulnerability", .map_number = 2022, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_INVULNERABILITY_1},
    [NDL_THING_BERSERK] = {
        .name = "berserk", .map_number = 2023, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_BERSERK},
    [NDL_THING_INVISIBILITY] = {
        .name = "partial invisibility", .map_number = 2024, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_INVISIBILITY_1},
    [NDL_THING_RADIATION_SUIT] = {
        .name = "radiation suit", .map_number = 2025, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_RADIATION_SUIT},
    [NDL_THING_COMPUTER_MAP] = {
        .name = "computer map", .map_number = 2026, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_COMPUTER_MAP_1},
    [NDL_THING_VISOR] = {
        .name = "light amplification visor", .map_number = 2045, .health = 1000,
        .radius = UNITS(20), .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_VISOR_1},
    [NDL_THING_MEGASPHERE] = {
        .name = "megasphere", .map_number = 83, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM, .spawn_frame = FRAME_MEGASPHERE_1},
    [NDL_THING_CLIP] = {
        .name = "clip", .map_number = 2007, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_CLIP},
    [NDL_THING_BOX_OF_BULLETS] = {
        .name = "box of bullets", .map_number = 2048, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_BOX_OF_BULLETS},
    [NDL_THING_ROCKET_AMMO] = {
        .name = "rocket ammo", .map_number = 2010, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_ROCKET_AMMO},
    [NDL_THING_BOX_OF_ROCKETS] = {
        .name = "box of rockets", .map_number = 2046, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_BOX_OF_ROCKETS},
    [NDL_THING_CELL] = {
        .name = "cell", .map_number = 2047, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_CELL},
    [NDL_THING_CELL_PACK] = {
        .name = "cell pack", .map_number = 17, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_CELL_PACK},
    [NDL_THING_SHELLS] = {
        .name = "shells", .map_number = 2008, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_SHELLS},
    [NDL_THING_BOX_OF_SHELLS] = {
        .name = "box of shells", .map_number = 2049, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_BOX_OF_SHELLS},
    [NDL_THING_BACKPACK] = {
        .name = "backpack", .map_number = 8, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_BACKPACK},
    [NDL_THING_BFG] = {
        .name = "BFG 9000", .map_number = 2006, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_BFG_ITEM},
    [NDL_THING_CHAINGUN] = {
        .name = "chaingun", .map_number = 2002, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_CHAINGUN_ITEM},
    [NDL_THING_CHAINSAW] = {
        .name = "chainsaw", .map_number = 2005, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_CHAINSAW_ITEM},
    [NDL_THING_ROCKET_LAUNCHER] = {
        .name = "rocket launcher", .map_number = 2003, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_ROCKET_LAUNCHER_ITEM},
    [NDL_THING_PLASMA_GUN] = {
        .name = "plasma gun", .map_number = 2004, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_PLASMA_GUN_ITEM},
    [NDL_THING_SHOTGUN] = {
        .name = "shotgun", .map_number = 2001, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_SHOTGUN_ITEM},
    [NDL_THING_SUPER_SHOTGUN] = {
        .name = "super shotgun", .map_number = 82, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPECIAL,
        .spawn_frame = FRAME_SUPER_SHOTGUN_ITEM},
    [NDL_THING_TALL_TECHNO_LAMP] = {
        .name = "tall techno lamp", .map_number = 85, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_TALL_TECHNO_LAMP_1},
    [NDL_THING_SHORT_TECHNO_LAMP] = {
        .name = "short techno lamp", .map_number = 86, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SHORT_TECHNO_LAMP_1},
    [NDL_THING_FLOOR_LAMP] = {
        .name = "floor lamp", .map_number = 2028, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_FLOOR_LAMP},
    [NDL_THING_TALL_GREEN_PILLAR] = {
        .name = "tall green pillar", .map_number = 30, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_TALL_GREEN_PILLAR},
    [NDL_THING_SHORT_GREEN_PILLAR] = {
        .name = "short green pillar", .map_number = 31, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SHORT_GREEN_PILLAR},
    [NDL_THING_TALL_RED_PILLAR] = {
        .name = "tall red pillar", .map_number = 32, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_TALL_RED_PILLAR},
    [NDL_THING_SHORT_RED_PILLAR] = {
        .name = "short red pillar", .map_number = 33, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SHORT_RED_PILLAR},
    [NDL_THING_SKULL_PILLAR] = {
        .name = "skull pillar", .map_number = 37, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SKULL_PILLAR},
    [NDL_THING_HEART_PILLAR] = {
        .name = "heart pillar", .map_number = 36, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_HEART_PILLAR_1},
    [NDL_THING_EVIL_EYE] = {
        .name = "evil eye", .map_number = 41, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_EVIL_EYE_1},
    [NDL_THING_FLOATING_SKULL] = {
        .name = "floating skull", .map_number = 42, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_FLOATING_SKULL_1},
    [NDL_THING_BURNT_TREE] = {
        .name = "burnt tree", .map_number = 43, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_BURNT_TREE},
    [NDL_THING_TALL_BLUE_TORCH] = {
        .name = "tall blue torch", .map_number = 44, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_TALL_BLUE_TORCH_1},
    [NDL_THING_TALL_GREEN_TORCH] = {
        .name = "tall green torch", .map_number = 45, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_TALL_GREEN_TORCH_1},
    [NDL_THING_TALL_RED_TORCH] = {
        .name = "tall red torch", .map_number = 46, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_TALL_RED_TORCH_1},
    [NDL_THING_SHORT_BLUE_TORCH] = {
        .name = "short blue torch", .map_number = 55, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SHORT_BLUE_TORCH_1},
    [NDL_THING_SHORT_GREEN_TORCH] = {
        .name = "short green torch", .map_number = 56, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SHORT_GREEN_TORCH_1},
    [NDL_THING_SHORT_RED_TORCH] = {
        .name = "short red torch", .map_number = 57, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SHORT_RED_TORCH_1},
    [NDL_THING_STALAGMITE] = {
        .name = "stalagmite", .map_number = 47, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_STALAGMITE},
    [NDL_THING_TECHNO_COLUMN] = {
        .name = "techno column", .map_number = 48, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_TECHNO_COLUMN},
    [NDL_THING_CANDLE] = {
        .name = "candle", .map_number = 34, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_CANDLE},
    [NDL_THING_CANDELABRA] = {
        .name = "candelabra", .map_number = 35, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_CANDELABRA},
    [NDL_THING_SOLID_TWITCHING_VICTIM] = {
        .name = "solid twitching victim", .map_number = 49, .health = 1000, .radius = UNITS(16),
        .height = UNITS(68), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_SOLID_TWITCHING_VICTIM_1},
    [NDL_THING_SOLID_SPREAD_VICTIM] = {
        .name = "solid spread victim", .map_number = 50, .health = 1000, .radius = UNITS(16),
        .height = UNITS(84), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_SOLID_SPREAD_VICTIM},
    [NDL_THING_SOLID_ONE_LEGGED_VICTIM] = {
        .name = "solid one-legged victim", .map_number = 51, .health = 1000, .radius = UNITS(16),
        .height = UNITS(84), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_SOLID_ONE_LEGGED_VICTIM},
    [NDL_THING_SOLID_PAIR_OF_LEGS] = {
        .name = "solid pair of legs", .map_number = 52, .health = 1000, .radius = UNITS(16),
        .height = UNITS(68), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_SOLID_PAIR_OF_LEGS},
    [NDL_THING_SOLID_LEG] = {
        .name = "solid leg", .map_number = 53, .health = 1000, .radius = UNITS(16),
        .height = UNITS(52), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_SOLID_LEG},
    [NDL_THING_SPREAD_VICTIM] = {
        .name = "spread victim", .map_number = 59, .health = 1000, .radius = UNITS(20),
        .height = UNITS(84), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_SOLID_SPREAD_VICTIM},
    [NDL_THING_PAIR_OF_LEGS] = {
        .name = "pair of legs", .map_number = 60, .health = 1000, .radius = UNITS(20),
        .height = UNITS(68), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY, .spawn_frame = FRAME_SOLID_PAIR_OF_LEGS},
    [NDL_THING_ONE_LEGGED_VICTIM] = {
        .name = "one-legged victim", .map_number = 61, .health = 1000, .radius = UNITS(20),
        .height = UNITS(52), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_SOLID_ONE_LEGGED_VICTIM},
    [NDL_THING_LEG] = {
        .name = "leg", .map_number = 62, .health = 1000, .radius = UNITS(20), .height = UNITS(52),
        .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_SOLID_LEG},
    [NDL_THING_TWITCHING_VICTIM] = {
        .name = "twitching victim", .map_number = 63, .health = 1000, .radius = UNITS(20),
        .height = UNITS(68), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_SOLID_TWITCHING_VICTIM_1},
    [NDL_THING_DEAD_CACODEMON] = {
        .name = "dead cacodemon", .map_number = 22, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_CACODEMON_DIE_6},
    [NDL_THING_DEAD_PLAYER] = {
        .name = "dead player", .map_number = 15, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_PLAYER_DIE_7},
    [NDL_THING_DEAD_ZOMBIEMAN] = {
        .name = "dead zombieman", .map_number = 18, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_ZOMBIEMAN_DIE_5},
    [NDL_THING_DEAD_DEMON] = {
        .name = "dead demon", .map_number = 21, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_DEMON_DIE_6},
    [NDL_THING_DEAD_LOST_SOUL] = {
        .name = "dead lost soul", .map_number = 23, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_LOST_SOUL_DIE_6},
    [NDL_THING_DEAD_IMP] = {
        .name = "dead imp", .map_number = 20, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_IMP_DIE_5},
    [NDL_THING_DEAD_SHOTGUN_GUY] = {
        .name = "dead shotgun guy", .map_number = 19, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8,
        .spawn_frame = FRAME_SHOTGUN_GUY_DIE_5},
    [NDL_THING_GIBBED_PLAYER] = {
        .name = "gibbed player", .map_number = 10, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_PLAYER_GIB_9},
    [NDL_THING_OTHER_GIBBED_PLAYER] = {
        .name = "other gibbed player", .map_number = 12, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_PLAYER_GIB_9},
    [NDL_THING_SKEWERED_SKULLS] = {
        .name = "skewered skulls", .map_number = 28, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SKEWERED_SKULLS},
    [NDL_THING_POOL_OF_FLESH] = {
        .name = "pool of flesh", .map_number = 24, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .spawn_frame = FRAME_POOL_OF_FLESH},
    [NDL_THING_SKULL_ON_A_POLE] = {
        .name = "skull on a pole", .map_number = 27, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SKULL_ON_A_POLE},
    [NDL_THING_SKULLS_AND_CANDLES] = {
        .name = "skulls and candles", .map_number = 29, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_SKULLS_AND_CANDLES_1},
    [NDL_THING_IMPALED_BODY] = {
        .name = "impaled body", .map_number = 25, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_IMPALED_BODY},
    [NDL_THING_TWITCHING_IMPALED_BODY] = {
        .name = "twitching impaled body", .map_number = 26, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_TWITCHING_IMPALED_BODY_1},
    [NDL_THING_LARGE_TREE] = {
        .name = "large tree", .map_number = 54, .health = 1000, .radius = UNITS(32),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_LARGE_TREE},
    [NDL_THING_BURNING_BARREL] = {
        .name = "burning barrel", .map_number = 70, .health = 1000, .radius = UNITS(16),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_SOLID,
        .spawn_frame = FRAME_BURNING_BARREL_1},
    [NDL_THING_GUTTED_VICTIM] = {
        .name = "gutted victim", .map_number = 73, .health = 1000, .radius = UNITS(16),
        .height = UNITS(88), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_GUTTED_VICTIM},
    [NDL_THING_GUTTED_BRAINLESS_VICTIM] = {
        .name = "gutted brainless victim", .map_number = 74, .health = 1000, .radius = UNITS(16),
        .height = UNITS(88), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_GUTTED_BRAINLESS_VICTIM},
    [NDL_THING_TORSO_LOOKING_DOWN] = {
        .name = "torso looking down", .map_number = 75, .health = 1000, .radius = UNITS(16),
        .height = UNITS(64), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_TORSO_LOOKING_DOWN},
    [NDL_THING_TORSO_WITH_OPEN_SKULL] = {
        .name = "torso with open skull", .map_number = 76, .health = 1000, .radius = UNITS(16),
        .height = UNITS(64), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_TORSO_WITH_OPEN_SKULL},
    [NDL_THING_TORSO_LOOKING_UP] = {
        .name = "torso looking up", .map_number = 77, .health = 1000, .radius = UNITS(16),
        .height = UNITS(64), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_TORSO_LOOKING_UP},
    [NDL_THING_BRAINLESS_TORSO] = {
        .name = "brainless torso", .map_number = 78, .health = 1000, .radius = UNITS(16),
        .height = UNITS(64), .mass = 100, .reaction_time = 8,
        .flags = NDL_FLAG_SOLID | NDL_FLAG_SPAWN_CEILING | NDL_FLAG_NO_GRAVITY,
        .spawn_frame = FRAME_BRAINLESS_TORSO},
    [NDL_THING_LARGE_BLOOD_POOL] = {
        .name = "large blood pool", .map_number = 79, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_NO_BLOCKMAP,
        .spawn_frame = FRAME_LARGE_BLOOD_POOL},
    [NDL_THING_SMALL_BLOOD_POOL] = {
        .name = "small blood pool", .map_number = 80, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_NO_BLOCKMAP,
        .spawn_frame = FRAME_SMALL_BLOOD_POOL},
    [NDL_THING_POOL_OF_BRAINS] = {
        .name = "pool of brains", .map_number = 81, .health = 1000, .radius = UNITS(20),
        .height = UNITS(16), .mass = 100, .reaction_time = 8, .flags = NDL_FLAG_NO_BLOCKMAP,
        .spawn_frame = FRAME_POOL_OF_BRAINS},
};
// clang-format on

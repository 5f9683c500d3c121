// The game's definitions: things, frames, sounds and weapons. It includes the specials.
//
// Things, frames, sprites and sounds are numbered as DeHackEd numbers them. Times are in tics.
#ifndef NODELINE_DEFS_H
#define NODELINE_DEFS_H

#include "nodeline/base.h"
#include "nodeline/specials.h"

NDL_BEGIN_DECLS

#define NDL_TICS_PER_SECOND 35

// How far a player of Heretic can look down and up, in rows. A command moves the look by steps.
enum { NDL_LOWEST_LOOK = -110, NDL_HIGHEST_LOOK = 90, NDL_LOOK_STEP = 5 };

// ---- Things ----

// clang-format off
typedef enum ndl_thing_type {
    NDL_THING_NONE, NDL_THING_PLAYER, NDL_THING_ZOMBIEMAN, NDL_THING_SHOTGUN_GUY,
    NDL_THING_ARCH_VILE, NDL_THING_VILE_FIRE, NDL_THING_REVENANT, NDL_THING_REVENANT_MISSILE,
    NDL_THING_SMOKE, NDL_THING_MANCUBUS, NDL_THING_MANCUBUS_FIREBALL, NDL_THING_CHAINGUNNER,
    NDL_THING_IMP, NDL_THING_DEMON, NDL_THING_SPECTRE, NDL_THING_CACODEMON, NDL_THING_BARON,
    NDL_THING_BARON_FIREBALL, NDL_THING_HELL_KNIGHT, NDL_THING_LOST_SOUL, NDL_THING_MASTERMIND,
    NDL_THING_ARACHNOTRON, NDL_THING_CYBERDEMON, NDL_THING_PAIN_ELEMENTAL, NDL_THING_SS,
    NDL_THING_KEEN, NDL_THING_BOSS_BRAIN, NDL_THING_BOSS_SHOOTER, NDL_THING_BOSS_TARGET,
    NDL_THING_BOSS_CUBE, NDL_THING_SPAWN_FIRE, NDL_THING_BARREL, NDL_THING_IMP_FIREBALL,
    NDL_THING_CACODEMON_FIREBALL, NDL_THING_ROCKET, NDL_THING_PLASMA_BALL, NDL_THING_BFG_BALL,
    NDL_THING_ARACHNOTRON_PLASMA, NDL_THING_PUFF, NDL_THING_BLOOD, NDL_THING_TELEPORT_FOG,
    NDL_THING_ITEM_FOG, NDL_THING_TELEPORT_DESTINATION, NDL_THING_BFG_HIT, NDL_THING_GREEN_ARMOR,
    NDL_THING_BLUE_ARMOR, NDL_THING_HEALTH_BONUS, NDL_THING_ARMOR_BONUS, NDL_THING_BLUE_KEYCARD,
    NDL_THING_RED_KEYCARD, NDL_THING_YELLOW_KEYCARD, NDL_THING_YELLOW_SKULL_KEY,
    NDL_THING_RED_SKULL_KEY, NDL_THING_BLUE_SKULL_KEY, NDL_THING_STIMPACK, NDL_THING_MEDIKIT,
    NDL_THING_SOULSPHERE, NDL_THING_INVULNERABILITY, NDL_THING_BERSERK, NDL_THING_INVISIBILITY,
    NDL_THING_RADIATION_SUIT, NDL_THING_COMPUTER_MAP, NDL_THING_VISOR, NDL_THING_MEGASPHERE,
    NDL_THING_CLIP, NDL_THING_BOX_OF_BULLETS, NDL_THING_ROCKET_AMMO, NDL_THING_BOX_OF_ROCKETS,
    NDL_THING_CELL, NDL_THING_CELL_PACK, NDL_THING_SHELLS, NDL_THING_BOX_OF_SHELLS,
    NDL_THING_BACKPACK, NDL_THING_BFG, NDL_THING_CHAINGUN, NDL_THING_CHAINSAW,
    NDL_THING_ROCKET_LAUNCHER, NDL_THING_PLASMA_GUN, NDL_THING_SHOTGUN, NDL_THING_SUPER_SHOTGUN,
    NDL_THING_TALL_TECHNO_LAMP, NDL_THING_SHORT_TECHNO_LAMP, NDL_THING_FLOOR_LAMP,
    NDL_THING_TALL_GREEN_PILLAR, NDL_THING_SHORT_GREEN_PILLAR, NDL_THING_TALL_RED_PILLAR,
    NDL_THING_SHORT_RED_PILLAR, NDL_THING_SKULL_PILLAR, NDL_THING_HEART_PILLAR, NDL_THING_EVIL_EYE,
    NDL_THING_FLOATING_SKULL, NDL_THING_BURNT_TREE, NDL_THING_TALL_BLUE_TORCH,
    NDL_THING_TALL_GREEN_TORCH, NDL_THING_TALL_RED_TORCH, NDL_THING_SHORT_BLUE_TORCH,
    NDL_THING_SHORT_GREEN_TORCH, NDL_THING_SHORT_RED_TORCH, NDL_THING_STALAGMITE,
    NDL_THING_TECHNO_COLUMN, NDL_THING_CANDLE, NDL_THING_CANDELABRA,
    NDL_THING_SOLID_TWITCHING_VICTIM, NDL_THING_SOLID_SPREAD_VICTIM,
    NDL_THING_SOLID_ONE_LEGGED_VICTIM, NDL_THING_SOLID_PAIR_OF_LEGS, NDL_THING_SOLID_LEG,
    NDL_THING_SPREAD_VICTIM, NDL_THING_PAIR_OF_LEGS, NDL_THING_ONE_LEGGED_VICTIM, NDL_THING_LEG,
    NDL_THING_TWITCHING_VICTIM, NDL_THING_DEAD_CACODEMON, NDL_THING_DEAD_PLAYER,
    NDL_THING_DEAD_ZOMBIEMAN, NDL_THING_DEAD_DEMON, NDL_THING_DEAD_LOST_SOUL, NDL_THING_DEAD_IMP,
    NDL_THING_DEAD_SHOTGUN_GUY, NDL_THING_GIBBED_PLAYER, NDL_THING_OTHER_GIBBED_PLAYER,
    NDL_THING_SKEWERED_SKULLS, NDL_THING_POOL_OF_FLESH, NDL_THING_SKULL_ON_A_POLE,
    NDL_THING_SKULLS_AND_CANDLES, NDL_THING_IMPALED_BODY, NDL_THING_TWITCHING_IMPALED_BODY,
    NDL_THING_LARGE_TREE, NDL_THING_BURNING_BARREL, NDL_THING_GUTTED_VICTIM,
    NDL_THING_GUTTED_BRAINLESS_VICTIM, NDL_THING_TORSO_LOOKING_DOWN,
    NDL_THING_TORSO_WITH_OPEN_SKULL, NDL_THING_TORSO_LOOKING_UP, NDL_THING_BRAINLESS_TORSO,
    NDL_THING_LARGE_BLOOD_POOL, NDL_THING_SMALL_BLOOD_POOL, NDL_THING_POOL_OF_BRAINS,
    NDL_THING_TYPE_COUNT,

    // Boom's and MBF's. Patches add more.
    NDL_THING_PUSHER = NDL_THING_TYPE_COUNT, NDL_THING_PULLER, NDL_THING_DOG,
    NDL_THING_GREEN_PLASMA, NDL_THING_RED_PLASMA, NDL_THING_SCEPTRE, NDL_THING_BIBLE,
    NDL_THING_MUSIC_CHANGER, NDL_EXTENDED_THING_COUNT,
} ndl_thing_type;

// Each is named after its lump.
typedef enum ndl_sound {
    NDL_SOUND_NONE, NDL_SOUND_PISTOL, NDL_SOUND_SHOTGN, NDL_SOUND_SGCOCK, NDL_SOUND_DSHTGN,
    NDL_SOUND_DBOPN, NDL_SOUND_DBCLS, NDL_SOUND_DBLOAD, NDL_SOUND_PLASMA, NDL_SOUND_BFG,
    NDL_SOUND_SAWUP, NDL_SOUND_SAWIDL, NDL_SOUND_SAWFUL, NDL_SOUND_SAWHIT, NDL_SOUND_RLAUNC,
    NDL_SOUND_RXPLOD, NDL_SOUND_FIRSHT, NDL_SOUND_FIRXPL, NDL_SOUND_PSTART, NDL_SOUND_PSTOP,
    NDL_SOUND_DOROPN, NDL_SOUND_DORCLS, NDL_SOUND_STNMOV, NDL_SOUND_SWTCHN, NDL_SOUND_SWTCHX,
    NDL_SOUND_PLPAIN, NDL_SOUND_DMPAIN, NDL_SOUND_POPAIN, NDL_SOUND_VIPAIN, NDL_SOUND_MNPAIN,
    NDL_SOUND_PEPAIN, NDL_SOUND_SLOP, NDL_SOUND_ITEMUP, NDL_SOUND_WPNUP, NDL_SOUND_OOF,
    NDL_SOUND_TELEPT, NDL_SOUND_POSIT1, NDL_SOUND_POSIT2, NDL_SOUND_POSIT3, NDL_SOUND_BGSIT1,
    NDL_SOUND_BGSIT2, NDL_SOUND_SGTSIT, NDL_SOUND_CACSIT, NDL_SOUND_BRSSIT, NDL_SOUND_CYBSIT,
    NDL_SOUND_SPISIT, NDL_SOUND_BSPSIT, NDL_SOUND_KNTSIT, NDL_SOUND_VILSIT, NDL_SOUND_MANSIT,
    NDL_SOUND_PESIT, NDL_SOUND_SKLATK, NDL_SOUND_SGTATK, NDL_SOUND_SKEPCH, NDL_SOUND_VILATK,
    NDL_SOUND_CLAW, NDL_SOUND_SKESWG, NDL_SOUND_PLDETH, NDL_SOUND_PDIEHI, NDL_SOUND_PODTH1,
    NDL_SOUND_PODTH2, NDL_SOUND_PODTH3, NDL_SOUND_BGDTH1, NDL_SOUND_BGDTH2, NDL_SOUND_SGTDTH,
    NDL_SOUND_CACDTH, NDL_SOUND_SKLDTH, NDL_SOUND_BRSDTH, NDL_SOUND_CYBDTH, NDL_SOUND_SPIDTH,
    NDL_SOUND_BSPDTH, NDL_SOUND_VILDTH, NDL_SOUND_KNTDTH, NDL_SOUND_PEDTH, NDL_SOUND_SKEDTH,
    NDL_SOUND_POSACT, NDL_SOUND_BGACT, NDL_SOUND_DMACT, NDL_SOUND_BSPACT, NDL_SOUND_BSPWLK,
    NDL_SOUND_VILACT, NDL_SOUND_NOWAY, NDL_SOUND_BAREXP, NDL_SOUND_PUNCH, NDL_SOUND_HOOF,
    NDL_SOUND_METAL, NDL_SOUND_CHGUN, NDL_SOUND_TINK, NDL_SOUND_BDOPN, NDL_SOUND_BDCLS,
    NDL_SOUND_ITMBK, NDL_SOUND_FLAME, NDL_SOUND_FLAMST, NDL_SOUND_GETPOW, NDL_SOUND_BOSPIT,
    NDL_SOUND_BOSCUB, NDL_SOUND_BOSSIT, NDL_SOUND_BOSPN, NDL_SOUND_BOSDTH, NDL_SOUND_MANATK,
    NDL_SOUND_MANDTH, NDL_SOUND_SSSIT, NDL_SOUND_SSDTH, NDL_SOUND_KEENPN, NDL_SOUND_KEENDT,
    NDL_SOUND_SKEACT, NDL_SOUND_SKESIT, NDL_SOUND_SKEATK, NDL_SOUND_RADIO, NDL_SOUND_COUNT,

    // MBF's.
    NDL_SOUND_DGSIT = NDL_SOUND_COUNT, NDL_SOUND_DGATK, NDL_SOUND_DGACT, NDL_SOUND_DGDTH,
    NDL_SOUND_DGPAIN, NDL_EXTENDED_SOUND_COUNT,
} ndl_sound;

// What happens on entering a frame. DeHackEd calls these code pointers.
typedef enum ndl_action {
    NDL_ACTION_NONE,
    // For a player's weapon.
    NDL_ACTION_LIGHT_0, NDL_ACTION_LIGHT_1, NDL_ACTION_LIGHT_2, NDL_ACTION_WEAPON_READY,
    NDL_ACTION_LOWER_WEAPON, NDL_ACTION_RAISE_WEAPON, NDL_ACTION_PUNCH, NDL_ACTION_REFIRE,
    NDL_ACTION_FIRE_PISTOL, NDL_ACTION_FIRE_SHOTGUN, NDL_ACTION_FIRE_SUPER_SHOTGUN,
    NDL_ACTION_CHECK_AMMO, NDL_ACTION_OPEN_BREECH, NDL_ACTION_LOAD_BREECH, NDL_ACTION_CLOSE_BREECH,
    NDL_ACTION_FIRE_CHAINGUN, NDL_ACTION_MUZZLE_FLASH, NDL_ACTION_FIRE_ROCKET, NDL_ACTION_SAW,
    NDL_ACTION_FIRE_PLASMA, NDL_ACTION_CHARGE_BFG, NDL_ACTION_FIRE_BFG,
    // For map objects.
    NDL_ACTION_BFG_SPRAY, NDL_ACTION_EXPLODE, NDL_ACTION_PAIN_CRY, NDL_ACTION_PLAYER_DEATH_CRY,
    NDL_ACTION_FALL, NDL_ACTION_GIB_CRY, NDL_ACTION_LOOK, NDL_ACTION_CHASE, NDL_ACTION_FACE_TARGET,
    NDL_ACTION_RIFLE_ATTACK, NDL_ACTION_DEATH_CRY, NDL_ACTION_SHOTGUN_ATTACK, NDL_ACTION_VILE_CHASE,
    NDL_ACTION_VILE_CRY, NDL_ACTION_VILE_IGNITE, NDL_ACTION_VILE_BLAST, NDL_ACTION_FIRE_START,
    NDL_ACTION_FIRE_FOLLOW, NDL_ACTION_FIRE_CRACKLE, NDL_ACTION_HOME_IN, NDL_ACTION_REVENANT_SWING,
    NDL_ACTION_REVENANT_PUNCH, NDL_ACTION_REVENANT_MISSILE, NDL_ACTION_MANCUBUS_CRY,
    NDL_ACTION_MANCUBUS_LEFT, NDL_ACTION_MANCUBUS_RIGHT, NDL_ACTION_MANCUBUS_CENTRE,
    NDL_ACTION_BOSS_DEATH, NDL_ACTION_CHAINGUN_ATTACK, NDL_ACTION_CHAINGUN_REFIRE,
    NDL_ACTION_IMP_ATTACK, NDL_ACTION_DEMON_ATTACK, NDL_ACTION_CACODEMON_ATTACK,
    NDL_ACTION_BARON_ATTACK, NDL_ACTION_CHARGE, NDL_ACTION_METAL_STEP, NDL_ACTION_SPIDER_REFIRE,
    NDL_ACTION_ARACHNOTRON_STEP, NDL_ACTION_ARACHNOTRON_ATTACK, NDL_ACTION_HOOF_STEP,
    NDL_ACTION_CYBERDEMON_ATTACK, NDL_ACTION_SPIT_SOUL, NDL_ACTION_BURST_INTO_SOULS,
    NDL_ACTION_KEEN_DEATH, NDL_ACTION_BRAIN_PAIN, NDL_ACTION_BRAIN_SCREAM, NDL_ACTION_BRAIN_DEATH,
    NDL_ACTION_SHOOTER_WAKE, NDL_ACTION_SHOOT_CUBE, NDL_ACTION_CUBE_HUM, NDL_ACTION_CUBE_FLY,
    NDL_ACTION_BRAIN_BLAST,
    NDL_ACTION_COUNT,

    // MBF's. The last is a weapon's.
    NDL_ACTION_DIE = NDL_ACTION_COUNT, NDL_ACTION_DETONATE, NDL_ACTION_MUSHROOM, NDL_ACTION_SPAWN,
    NDL_ACTION_TURN, NDL_ACTION_FACE, NDL_ACTION_SCRATCH, NDL_ACTION_PLAY_SOUND,
    NDL_ACTION_RANDOM_JUMP, NDL_ACTION_LINE_EFFECT, NDL_ACTION_BETA_SKULL_ATTACK, NDL_ACTION_STOP,
    NDL_ACTION_FIRE_OLD_BFG,
    // MBF21's, for map objects and then for weapons.
    NDL_ACTION_SPAWN_OBJECT, NDL_ACTION_MONSTER_PROJECTILE, NDL_ACTION_MONSTER_BULLET_ATTACK,
    NDL_ACTION_MONSTER_MELEE_ATTACK, NDL_ACTION_RADIUS_DAMAGE, NDL_ACTION_NOISE_ALERT,
    NDL_ACTION_HEAL_CHASE, NDL_ACTION_SEEK_TRACER, NDL_ACTION_FIND_TRACER, NDL_ACTION_CLEAR_TRACER,
    NDL_ACTION_JUMP_IF_HEALTH_BELOW, NDL_ACTION_JUMP_IF_TARGET_IN_SIGHT,
    NDL_ACTION_JUMP_IF_TARGET_CLOSER, NDL_ACTION_JUMP_IF_TRACER_IN_SIGHT,
    NDL_ACTION_JUMP_IF_TRACER_CLOSER, NDL_ACTION_JUMP_IF_FLAGS_SET, NDL_ACTION_ADD_FLAGS,
    NDL_ACTION_REMOVE_FLAGS, NDL_ACTION_WEAPON_PROJECTILE, NDL_ACTION_WEAPON_BULLET_ATTACK,
    NDL_ACTION_WEAPON_MELEE_ATTACK, NDL_ACTION_WEAPON_SOUND, NDL_ACTION_WEAPON_ALERT,
    NDL_ACTION_WEAPON_JUMP, NDL_ACTION_CONSUME_AMMO, NDL_ACTION_JUMP_IF_NO_AMMO,
    NDL_ACTION_REFIRE_TO, NDL_ACTION_GUN_FLASH_TO,
    NDL_EXTENDED_ACTION_COUNT,
} ndl_action;
// clang-format on

// Bits of ndl_thing_def.flags, and of an object's flags in play.
enum {
    NDL_FLAG_SPECIAL = 1 << 0, // Its sprite decides what it gives.
    NDL_FLAG_SOLID = 1 << 1,
    NDL_FLAG_SHOOTABLE = 1 << 2,
    NDL_FLAG_NO_SECTOR = 1 << 3,   // Not listed in its sector, so never drawn.
    NDL_FLAG_NO_BLOCKMAP = 1 << 4, // Not listed in the blockmap, so nothing runs into it.
    NDL_FLAG_AMBUSH = 1 << 5,
    NDL_FLAG_JUST_HIT = 1 << 6,
    NDL_FLAG_JUST_ATTACKED = 1 << 7,
    NDL_FLAG_SPAWN_CEILING = 1 << 8, // Starts at the ceiling.
    NDL_FLAG_NO_GRAVITY = 1 << 9,
    NDL_FLAG_DROPS_OFF = 1 << 10, // May leave a high ledge.
    NDL_FLAG_PICKS_UP = 1 << 11,
    NDL_FLAG_NO_CLIP = 1 << 12,
    NDL_FLAG_SLIDES = 1 << 13, // Has no effect.
    NDL_FLAG_FLOATS = 1 << 14,
    NDL_FLAG_TELEPORTING = 1 << 15, // Ignores heights, and triggers no line.
    NDL_FLAG_MISSILE = 1 << 16,
    NDL_FLAG_DROPPED = 1 << 17,
    NDL_FLAG_SHADOW = 1 << 18, // Drawn as fuzz.
    NDL_FLAG_NO_BLOOD = 1 << 19,
    NDL_FLAG_CORPSE = 1 << 20,
    NDL_FLAG_IN_FLOAT = 1 << 21, // Floating up or down to get through an opening.
    NDL_FLAG_COUNTS_AS_KILL = 1 << 22,
    NDL_FLAG_COUNTS_AS_ITEM = 1 << 23,
    NDL_FLAG_SKULL_FLY = 1 << 24,
    NDL_FLAG_NOT_IN_DEATHMATCH = 1 << 25,
    NDL_FLAG_COLOUR_SHIFT = 26, // Two bits: which player's colour replaces green.
    NDL_FLAG_COLOUR = 3 << NDL_FLAG_COLOUR_SHIFT,

    // An object has these three only from MBF on.
    NDL_FLAG_TOUCHY = 1 << 28, // Dies on contact, like a mine.
    NDL_FLAG_BOUNCES = 1 << 29,
    NDL_FLAG_FRIEND = 1 << 30,
};

// From Boom on. It is too large for an enum.
#define NDL_FLAG_TRANSLUCENT 0x80000000U

// Bits of ndl_thing_def.flags2, which is MBF21's word. The original goes by type for all of these.
enum {
    NDL_FLAG2_LOW_GRAVITY = 1 << 0,
    NDL_FLAG2_SHORT_MISSILE_RANGE = 1 << 1,
    NDL_FLAG2_DAMAGE_IGNORED = 1 << 2, // Its victims do not turn on it.
    NDL_FLAG2_NO_RADIUS_DAMAGE = 1 << 3,
    NDL_FLAG2_FORCES_RADIUS_DAMAGE = 1 << 4,
    NDL_FLAG2_HIGHER_MISSILE_CHANCE = 1 << 5,
    NDL_FLAG2_RANGE_HALF = 1 << 6,   // Distance counts half when it decides whether to shoot.
    NDL_FLAG2_NO_THRESHOLD = 1 << 7, // It turns on any attacker at once.
    NDL_FLAG2_LONG_MELEE = 1 << 8,   // It does not shoot from near by.
    NDL_FLAG2_BOSS = 1 << 9,         // Loud, and immune to explosions.
    NDL_FLAG2_MAP07_BOSS_1 = 1 << 10,
    NDL_FLAG2_MAP07_BOSS_2 = 1 << 11,
    NDL_FLAG2_E1M8_BOSS = 1 << 12,
    NDL_FLAG2_E2M8_BOSS = 1 << 13,
    NDL_FLAG2_E3M8_BOSS = 1 << 14,
    NDL_FLAG2_E4M6_BOSS = 1 << 15,
    NDL_FLAG2_E4M8_BOSS = 1 << 16,
    NDL_FLAG2_RIPS = 1 << 17, // A missile goes through what it hits.
    NDL_FLAG2_FULL_VOLUME = 1 << 18,
};

// Bits of ndl_thing_def.raven_flags, which is Heretic's second word.
enum {
    NDL_RAVEN_LOW_GRAVITY = 1 << 0,
    NDL_RAVEN_WINDBLOWN = 1 << 1,
    NDL_RAVEN_BOUNCES = 1 << 2,
    NDL_RAVEN_PASSES_GHOSTS = 1 << 3,
    NDL_RAVEN_FLYING = 1 << 4,
    NDL_RAVEN_WADES = 1 << 5,
    NDL_RAVEN_SPAWNS_ALOFT = 1 << 6,
    NDL_RAVEN_NO_TELEPORT = 1 << 7,
    NDL_RAVEN_RIPS = 1 << 8,
    NDL_RAVEN_PUSHABLE = 1 << 9,
    NDL_RAVEN_SLIDES = 1 << 10,
    NDL_RAVEN_ON_THING = 1 << 11, // It has once stood on one. Nothing clears this.
    NDL_RAVEN_OVER_UNDER = 1 << 12,
    NDL_RAVEN_CANNOT_PUSH = 1 << 13,
    NDL_RAVEN_SUNK = 1 << 14, // It wades, and is over a liquid.
    NDL_RAVEN_BOSS = 1 << 15,
    NDL_RAVEN_FIRE = 1 << 16,
    NDL_RAVEN_NO_THRUST = 1 << 17,
    NDL_RAVEN_TELEFRAGS = 1 << 18,
    NDL_RAVEN_BOBS = 1 << 19,
    NDL_RAVEN_HIDDEN = 1 << 20,
    // The original goes by type for the rest.
    NDL_RAVEN_FLOCKS = 1 << 21,     // Two such never pass over each other.
    NDL_RAVEN_INANIMATE = 1 << 22,  // Not aimed at, nor barred as a monster; it carries a rider.
    NDL_RAVEN_HUGS_FLOOR = 1 << 23, // A missile that climbs any step.
    NDL_RAVEN_LINGERS = 1 << 24,    // A missile that bursts only after many collisions.
    NDL_RAVEN_DARTS = 1 << 25,      // It moves in eight steps a tic.
};

// Groups are 0 for none, and 1 for the barons and hell knights. A patch's group n is n + 2.
enum { NDL_GROUP_OF_ITS_OWN = -1, NDL_NO_GROUP, NDL_GROUP_BARONS, NDL_FIRST_PATCH_GROUP };

// Frames and sounds are 0 for none.
typedef struct ndl_thing_def {
    const char *name;   // Such as "shotgun guy".
    int32_t map_number; // Its type in a THINGS lump, or -1.
    int32_t health, mass, damage, reaction_time, pain_chance;
    int32_t speed; // 16.16 a tic for a missile, and whole units a step for a monster.
    ndl_fixed radius, height;
    uint32_t flags;
    uint32_t spawn_frame, see_frame, pain_frame, melee_frame, missile_frame;
    uint32_t death_frame, gib_frame, raise_frame;
    uint32_t see_sound, attack_sound, pain_sound, death_sound, active_sound;

    uint32_t flags2;
    int32_t infighting_group, projectile_group, splash_group;
    int32_t fast_speed; // With fast monsters, unless it is -1.
    ndl_fixed melee_range;
    uint32_t dropped_item; // A thing, or 0.
    uint32_t rip_sound;
    bool crosses_unnoticed; // It sets off no linedef. Other missiles count as monsters.

    uint32_t raven_flags;
    uint32_t crash_frame; // For a corpse that lands.
} ndl_thing_def;

#define NDL_ARG_COUNT 5

// The meaning of ndl_thing.flags in every format.
enum {
    NDL_SPAWN_EASY = 0x1,
    NDL_SPAWN_MEDIUM = 0x2,
    NDL_SPAWN_HARD = 0x4,
    NDL_SPAWN_AMBUSH = 0x8,
    NDL_SPAWN_NOT_SINGLE = 0x10,
    NDL_SPAWN_NOT_DEATHMATCH = 0x20, // The original ignores this and the next, which are Boom's.
    NDL_SPAWN_NOT_COOP = 0x40,
};

// A thing as a map has it.
typedef struct ndl_thing {
    ndl_fixed x, y, z; // z is above the floor.
    int32_t angle;     // Degrees, as stored.
    int32_t type;
    uint32_t flags;
    uint32_t stored_flags; // As a binary map has them.
    int32_t id, special, args[NDL_ARG_COUNT];
    const char *named_arg; // As for a linedef.
} ndl_thing;

// Player starts have no row among the things. Types 1 to 4 are those of the four players.
enum { NDL_MAX_PLAYERS = 4, NDL_DEATHMATCH_START = 11 };

enum { NDL_FRAME_ARGS = 8 };

// Bits of ndl_frame_def.flags.
enum { NDL_FRAME_FAST = 1 }; // It takes half as long with fast monsters.

typedef struct ndl_frame_def {
    uint32_t sprite;
    uint32_t letter; // 0 is A.
    bool bright;
    int32_t tics; // -1: for ever.
    ndl_action action;
    uint32_t next;
    int32_t weapon_x, weapon_y; // Unless weapon_x is 0, where the frame puts a weapon.
    // MBF's actions take those two as their arguments, and MBF21's take these:
    int32_t args[NDL_FRAME_ARGS];
    uint32_t args_given; // A bit for each that a patch has set. The rest are the action's defaults.
    uint32_t flags;
} ndl_frame_def;

typedef struct ndl_sound_def {
    ndl_name lump;
    int32_t priority; // The lower, the more it matters.
    uint32_t link;    // The sound whose sample it borrows.
} ndl_sound_def;

// ---- Weapons ----

typedef enum ndl_weapon {
    NDL_WEAPON_FIST,
    NDL_WEAPON_PISTOL,
    NDL_WEAPON_SHOTGUN,
    NDL_WEAPON_CHAINGUN,
    NDL_WEAPON_LAUNCHER,
    NDL_WEAPON_PLASMA,
    NDL_WEAPON_BFG,
    NDL_WEAPON_CHAINSAW,
    NDL_WEAPON_SUPER_SHOTGUN,
    NDL_WEAPON_COUNT,
} ndl_weapon;

typedef enum ndl_ammo {
    NDL_AMMO_BULLETS,
    NDL_AMMO_SHELLS,
    NDL_AMMO_CELLS,
    NDL_AMMO_ROCKETS,
    NDL_AMMO_COUNT,
    NDL_AMMO_NONE,
} ndl_ammo;

enum { NDL_RAVEN_AMMO_COUNT = 6 }; // Heretic has its own kinds.

// Bits of ndl_weapon_def.flags.
enum {
    NDL_WEAPON_NO_THRUST = 1 << 0,
    NDL_WEAPON_SILENT = 1 << 1,
    NDL_WEAPON_NO_AUTOFIRE = 1 << 2,
    NDL_WEAPON_FLEE_MELEE = 1 << 3,
    NDL_WEAPON_AUTOSWITCH_FROM = 1 << 4,
    NDL_WEAPON_NO_AUTOSWITCH_TO = 1 << 5,
};

typedef struct ndl_weapon_def {
    uint32_t ammo; // An ndl_ammo.
    uint32_t raise_frame, lower_frame, ready_frame, fire_frame, flash_frame;

    uint32_t flags;
    int32_t ammo_per_shot;
    uint32_t is_cost_patched; // 1 if the original's actions use `ammo_per_shot` too.
    int32_t recoil;           // With that option, in 32nds of a unit a tic.
    uint32_t hold_frame;      // Heretic's, for each shot after the first of a burst.
} ndl_weapon_def;

typedef struct ndl_ammo_def {
    int32_t most; // Without a backpack.
    int32_t per_clip;
} ndl_ammo_def;

// The numbers in DeHackEd's "Misc" section.
typedef struct ndl_misc_def {
    int32_t initial_health, initial_bullets;
    int32_t most_health, most_armor; // That bonuses can bring.
    int32_t green_armor_class, blue_armor_class;
    int32_t most_soulsphere_health, soulsphere_health, megasphere_health;
    int32_t god_health, arsenal_armor, arsenal_armor_class, keys_armor, keys_armor_class; // Cheats.
    int32_t bfg_cells;
    bool species_infight; // Missiles hurt monsters of the shooter's own kind.
    int32_t most_healed;  // That stimpacks and medikits can bring.
    uint32_t helper_type; // The thing that MBF gives a player for company.
} ndl_misc_def;

// ---- Powers and artifacts ----

typedef enum ndl_power {
    NDL_POWER_INVULNERABILITY,
    NDL_POWER_BERSERK, // Counts up, for the rest of the level.
    NDL_POWER_INVISIBILITY,
    NDL_POWER_SUIT,
    NDL_POWER_MAP, // Stays at 1.
    NDL_POWER_VISOR,
    NDL_POWER_COUNT,
} ndl_power;

typedef enum ndl_artifact {
    NDL_ARTIFACT_NONE,
    NDL_ARTIFACT_RING,
    NDL_ARTIFACT_SHADOWSPHERE,
    NDL_ARTIFACT_FLASK,
    NDL_ARTIFACT_URN,
    NDL_ARTIFACT_TOME,
    NDL_ARTIFACT_TORCH,
    NDL_ARTIFACT_TIME_BOMB,
    NDL_ARTIFACT_EGG,
    NDL_ARTIFACT_WINGS,
    NDL_ARTIFACT_CHAOS_DEVICE,
    NDL_ARTIFACT_COUNT,
    NDL_ARTIFACT_SKIP = 255, // In a command, it only moves the inventory's cursor.
} ndl_artifact;

// ---- Walls and flats ----

typedef enum ndl_edition {
    NDL_EDITION_SHAREWARE,
    NDL_EDITION_REGISTERED,
    NDL_EDITION_ULTIMATE,
    NDL_EDITION_DOOM2, // This and the next have MAP01 where the others have E1M1.
    NDL_EDITION_FINAL,
} ndl_edition;

// Cycles through all that lie from `first` to `last` in the list of flats or of textures.
typedef struct ndl_animation_def {
    bool is_flat;
    ndl_name first, last;
    int32_t tics;
} ndl_animation_def;

typedef struct ndl_switch_def {
    ndl_name off, on;
    ndl_edition since; // The first edition in which it works.
} ndl_switch_def;

// ---- Bosses ----

// What happens when the last monster of a type dies on a certain map.
typedef struct ndl_boss_trigger {
    ndl_edition first_edition, last_edition;
    int32_t episode, map; // 0: any.
    ndl_thing_type boss;  // NDL_THING_NONE: any whose frames have NDL_ACTION_BOSS_DEATH.
    ndl_thing_type except;
    int32_t tag;
    ndl_effect effect;
    bool kills_all; // Every monster dies first.
} ndl_boss_trigger;

// The first row that fits, or NULL. `episode` is 1 in Doom II. Commander Keen is not among these:
// the last one opens the doors tagged 666 on any map.
const ndl_boss_trigger *ndl_boss_trigger_of(ndl_edition edition, int32_t episode, int32_t map,
                                            ndl_thing_type boss);

// ---- One game's tables ----

// Every index in these tables is in range. Threads may share them while nobody patches them.
typedef struct ndl_defs {
    ndl_thing_def *things; // By ndl_thing_type.
    ndl_frame_def *frames;
    ndl_name *sprites; // Four letters each.
    ndl_sound_def *sounds;
    const ndl_animation_def *animations;
    const ndl_switch_def *switches;
    uint32_t thing_count, frame_count, sprite_count, sound_count, animation_count, switch_count;
    ndl_weapon_def weapons[NDL_WEAPON_COUNT];
    ndl_ammo_def ammo[NDL_AMMO_COUNT];
    ndl_misc_def misc;
    ndl_weapon_def powered_weapons[NDL_WEAPON_COUNT]; // Heretic's, with the Tome.
} ndl_defs;

// A copy of the original's definitions. profile.h has those of other rules.
NDL_NODISCARD ndl_status ndl_defs_create(ndl_defs **out, ndl_error *err);

void ndl_defs_free(ndl_defs *defs);

// The first thing with that number in maps, or NDL_THING_NONE.
ndl_thing_type ndl_defs_find_thing(const ndl_defs *defs, int32_t map_number);

// ---- DeHackEd ----

#define NDL_MAX_PATCH_SIZE ((size_t)16 << 20)

// Applies a DeHackEd or BEX patch; `name` is for messages. A line that cannot be applied is
// reported to `on_warning` and skipped. Fails, with nothing changed, if the bytes are no patch.
NDL_NODISCARD ndl_status ndl_defs_patch(ndl_defs *defs, const char *name, ndl_bytes patch,
                                        ndl_listener on_warning, ndl_error *err);

// With Boom's rules and later, patches may number things, frames, sprites and sounds below this.
#define NDL_MAX_DEFINITIONS 262144U

typedef struct ndl_patch_options {
    ndl_listener on_warning;
    // Fetches the file that an INCLUDE line of the patch `includer` names. A failure is a warning,
    // and so is any INCLUDE if this is NULL. An included patch cannot include another.
    ndl_status (*include)(void *context, const char *includer, const char *name, ndl_buffer *out,
                          ndl_error *err);
    void *context;
} ndl_patch_options;

// As ndl_defs_patch, but it can follow INCLUDE lines.
NDL_NODISCARD ndl_status ndl_defs_patch_with(ndl_defs *defs, const char *name, ndl_bytes patch,
                                             const ndl_patch_options *options, ndl_error *err);

// An action's name in BEX, such as "Chase".
const char *ndl_action_name(ndl_action action);

typedef enum ndl_text_kind {
    NDL_TEXT_NAMED,   // By its BEX name, such as "GOTARMOR", however the patch replaced it.
    NDL_TEXT_LITERAL, // By the original text, such as a lump's name. The case matters.
    NDL_TEXT_CHEAT,   // A cheat's letters, by its label in a patch, such as "God mode".
    NDL_TEXT_PAR,     // A par time in seconds, by the name of its map.
} ndl_text_kind;

// What patches have put in a text's place, or NULL. The library has none of the original's texts.
const char *ndl_defs_text(const ndl_defs *defs, ndl_text_kind kind, const char *key);

NDL_END_DECLS

#endif

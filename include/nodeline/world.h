// A level in play: what players tell it, what can be read from it, and what it reports.
//
// game.h makes worlds and steps them. Whatever these functions return lasts until the next step.
// Threads may read a world together while nobody steps it. Times are in tics.
#ifndef NODELINE_WORLD_H
#define NODELINE_WORLD_H

#include "nodeline/map.h"
#include "nodeline/profile.h"

NDL_BEGIN_DECLS

typedef struct ndl_world ndl_world;

// ---- Rules and commands ----

typedef enum ndl_mode {
    NDL_MODE_COOPERATIVE, // Also for one player.
    NDL_MODE_DEATHMATCH,  // Weapons stay where they are.
    NDL_MODE_ALTDEATH,    // Weapons are taken, and items come back after 30 seconds.
} ndl_mode;

enum { NDL_SKILL_BABY = 1, NDL_SKILL_EASY, NDL_SKILL_MEDIUM, NDL_SKILL_HARD, NDL_SKILL_NIGHTMARE };

enum { NDL_TICS_PER_MINUTE = 60 * NDL_TICS_PER_SECOND, NDL_MAX_TIMER_MINUTES = 24 * 60 };

// How a game starts. A zeroed struct is one player on the first map, at medium skill.
typedef struct ndl_rules {
    int32_t skill;   // 1 to 5.
    int32_t episode; // Ignored in Doom II.
    int32_t map;
    ndl_mode mode;
    uint32_t players; // Bit n is set if player n, from 0, is there.
    bool fast, respawn, no_monsters;
    int32_t time_limit; // Unless 0, a deathmatch level ends after this long.

    ndl_complevel complevel; // NDL_COMPLEVEL_AUTO takes the content's.
    bool has_options;        // Otherwise they are the level's defaults, and the OPTIONS lump's.
    ndl_options options;
    uint32_t seed; // Of the random numbers, from Boom on.

    bool solo_net;         // It is a network game, even with one player.
    bool coop_spawns;      // A single player gets the things of co-op.
    bool pistol_start;     // Each level is begun afresh. No demo can say this, or the next.
    bool no_things;        // As with `-skill 0`, only the players appear.
    bool ignores_map_info; // Play takes no notice of UMAPINFO, as in saves from before it was read.
} ndl_rules;

enum {
    NDL_BUTTON_FIRE = 1,
    NDL_BUTTON_USE = 2,
    NDL_BUTTON_CHANGE = 4, // To the weapon in the next three bits, or four from Boom on.
    NDL_BUTTON_WEAPON_SHIFT = 3,
    NDL_BUTTON_SYSTEM = 128, // The other bits are then no buttons, but one of the two below.
    NDL_BUTTON_PAUSE = NDL_BUTTON_SYSTEM | 1,
    NDL_BUTTON_SAVE = NDL_BUTTON_SYSTEM | 2,
};

// One player's input for one tic.
typedef struct ndl_command {
    int8_t forward; // Walking is 25 and running 50.
    int8_t right;   // Walking is 24 and running 40.
    int16_t turn;   // Anticlockwise, 65,536 to a full turn. Most demos keep only the high byte.
    uint8_t buttons;
    // Heretic's. The first two are up to 7 either way, and up is positive.
    int8_t look, fly;
    uint8_t artifact; // An ndl_artifact to use.
} ndl_command;

enum { NDL_RECENTRE = -8 }; // As a look, it levels the view. As a fly, it drops the player.

// ---- Objects ----

// Objects are known by their slots. This one is always there, and always removed.
#define NDL_NO_OBJECT 0U

// The most slots that a world may have.
#define NDL_MAX_OBJECTS 1000000U

enum {
    NDL_SLOT_FREE,
    NDL_SLOT_LIVE,
    NDL_SLOT_REMOVED, // It keeps its last values for as long as anything refers to it.
};

// A monster, body, item, missile, puff or piece of scenery.
typedef struct ndl_object {
    ndl_fixed x, y, z; // z is the height of its feet.
    ndl_fixed radius;
    uint32_t flags;         // NDL_FLAG_ bits.
    uint32_t next_in_block; // Of the blockmap.
    NDL_RENAMED(ndl_fixed, mom_x, x_speed);
    NDL_RENAMED(ndl_fixed, mom_y, y_speed);
    NDL_RENAMED(ndl_fixed, mom_z, z_speed);
    ndl_fixed floor, ceiling; // The highest and the lowest that it overlaps.
    ndl_fixed height;
    uint32_t frame;
    int32_t tics; // Left in the frame, or -1.
    uint32_t slot_use;
    uint32_t type; // An ndl_thing_type.
    ndl_angle angle;
    int32_t health;
    uint32_t sector;
    uint32_t player;                          // Whose body it is, or NDL_NONE.
    uint32_t target;                          // What a monster is after, or what fired a missile.
    uint32_t tracer;                          // What a missile or an arch-vile's fire follows.
    NDL_RENAMED(uint32_t, move_dir, heading); // Eighths of a turn from east, or 8 for none.
    NDL_RENAMED(int32_t, move_count, steps);  // Until a monster chooses a new direction.
    int32_t reaction; // Until it may attack, or until a teleported player may move.
    NDL_RENAMED(int32_t, threshold, grudge);   // Until it will turn on another attacker.
    NDL_RENAMED(uint32_t, last_look, watched); // The player that it looks for first.
    uint32_t origin;                           // Its thing in the map, or NDL_NONE.
    uint32_t placed_at; // The level's time when it appeared or teleported: do not interpolate.
    uint32_t block, previous_in_block;
} ndl_object;

// All the slots. Only those whose `slot_use` is NDL_SLOT_LIVE are in the level.
const ndl_object *ndl_world_objects(const ndl_world *world, uint32_t *slot_count);

// ---- Players ----

#define NDL_ALL_KEYS 0x7EU // As ndl_player.keys has them: see NDL_KEYCARD.

// Bits of ndl_player.flags.
enum {
    NDL_PLAYER_PRESENT = 1 << 0,
    NDL_PLAYER_DEAD = 1 << 1,
    NDL_PLAYER_RESTARTING = 1 << 2, // Starts afresh on the next tic.
    NDL_PLAYER_HOLDS_FIRE = 1 << 3,
    NDL_PLAYER_HOLDS_USE = 1 << 4,
    NDL_PLAYER_BACKPACK = 1 << 5,
    NDL_PLAYER_GOD = 1 << 6,
    NDL_PLAYER_NO_CLIP = 1 << 7,
};

// A player's weapon on the screen, or its flash.
typedef struct ndl_psprite {
    uint32_t frame; // 0: not shown.
    int32_t tics;
} ndl_psprite;

// What a player has done on this level.
typedef struct ndl_score {
    int32_t kills, items, secrets;
    int32_t frags[NDL_MAX_PLAYERS]; // Deaths by the map count as frags of oneself.
} ndl_score;

typedef struct ndl_player {
    uint32_t flags;
    uint32_t body, attacker; // Objects.
    int32_t health, armor, armor_class;
    int32_t powers[NDL_POWER_COUNT]; // The time left of each.
    uint32_t keys;
    uint32_t weapons;             // Bit n is set for each ndl_weapon n that it has.
    uint32_t weapon, next_weapon; // The second is NDL_NONE unless it is changing.
    int32_t ammo[NDL_AMMO_COUNT], most_ammo[NDL_AMMO_COUNT];
    int32_t refires; // Shots since the first of a burst.
    ndl_score score;

    ndl_fixed eye;                   // Absolute, with the bobbing.
    ndl_fixed eye_height, eye_speed; // Above the feet, without it.
    ndl_fixed bob;
    NDL_RENAMED(ndl_psprite, weapon_sprite, hand);
    ndl_psprite flash;
    NDL_RENAMED(ndl_fixed, weapon_x, hand_x); // This and the next: in the original's screen pixels.
    NDL_RENAMED(ndl_fixed, weapon_y, hand_y);
    NDL_RENAMED(int32_t, damage_count, hurt_glow); // This and the next fade by 1 each tic.
    NDL_RENAMED(int32_t, bonus_count, bonus_glow);
    int32_t extra_light;
} ndl_player;

// `number` is below NDL_MAX_PLAYERS.
const ndl_player *ndl_world_player(const ndl_world *world, uint32_t number);

// What a player has besides in Heretic. Its torch is NDL_POWER_VISOR, and its green key the red.
typedef struct ndl_raven_player {
    int32_t look; // Rows that the horizon is moved down by, from -110 to 90.
    uint32_t is_centring;
    int32_t lift; // In flight, whole units a tic.
    int32_t ammo[NDL_RAVEN_AMMO_COUNT];
    int32_t flight, tome, chicken; // The time left of each.
    int32_t peck, flame_count;
    uint32_t storms[2];                     // Objects.
    uint32_t inventory[NDL_ARTIFACT_COUNT]; // Artifacts, as they were found; then 0.
    int32_t counts[NDL_ARTIFACT_COUNT];     // By artifact.
} ndl_raven_player;

// NULL in other games.
const ndl_raven_player *ndl_world_raven_player(const ndl_world *world, uint32_t number);

// An object's NDL_RAVEN_ bits; 0 in other games.
uint32_t ndl_world_raven_flags(const ndl_world *world, uint32_t slot);

// The palette of PLAYPAL that the player sees through, and the row of COLORMAP that a power forces
// on the view, or 0.
uint32_t ndl_player_palette(const ndl_player *player);
uint32_t ndl_player_colormap(const ndl_player *player);

// ---- The level ----

typedef struct ndl_sector_state {
    ndl_fixed floor, ceiling;
    int32_t light, special;
    uint32_t floor_flat; // Numbered as in assets.h.
    uint32_t mover;      // NDL_NONE unless something is moving it, or waiting to.
    NDL_RENAMED(uint32_t, sound_target, noise); // The object last heard here.
} ndl_sector_state;

typedef struct ndl_level_status {
    int32_t episode, map; // The episode is 1 in Doom II.
    uint32_t time;
    int32_t kills, items, secrets; // How many the level started with.
} ndl_level_status;

const ndl_map *ndl_world_map(const ndl_world *world);
const ndl_level_status *ndl_world_status(const ndl_world *world);

// One for each of the map's sectors.
const ndl_sector_state *ndl_world_sectors(const ndl_world *world);

// One for each of the map's linedefs. A special that works once becomes 0.
const int32_t *ndl_world_line_specials(const ndl_world *world);

// The rules in force.
const ndl_profile *ndl_world_profile(const ndl_world *world);

// With the changes for fast monsters, if they apply, but none of the patches' texts.
const ndl_defs *ndl_world_defs(const ndl_world *world);

// Whether something is moving the sector's floor or ceiling, or waiting to. From Boom on,
// ndl_sector_state.mover is only the floor's.
bool ndl_world_sector_is_busy(const ndl_world *world, uint32_t sector);

// Numbered as in assets.h. From Boom on, specials can change it.
uint32_t ndl_world_ceiling_flat(const ndl_world *world, uint32_t sector);

// MUSINFO's number, from 0 to 64, for the music changer whose sector the player was last in; or -1.
int32_t ndl_world_music_changer(const ndl_world *world, uint32_t player);

typedef enum ndl_scrolled {
    NDL_SCROLLED_SIDE,
    NDL_SCROLLED_FLOOR,
    NDL_SCROLLED_CEILING
} ndl_scrolled;

// How far one scroller has moved a sidedef's textures or a sector's flat since the level began.
// Those of one surface add up, and wrap round.
typedef struct ndl_scroll {
    ndl_scrolled surface;
    uint32_t index; // Of the sidedef or the sector.
    ndl_fixed x, y; // Added to a sidedef's offsets, or to a flat's as Boom has them.
} ndl_scroll;

// The count, and the surface of each, stay the same throughout a level.
uint32_t ndl_world_scroll_count(const ndl_world *world);
ndl_scroll ndl_world_scroll(const ndl_world *world, uint32_t nth);

// ---- Events ----

// Places where the original runs past one of its tables. Play imitates those before
// NDL_OVERRUN_FIRST_FATAL. At the others the original would stop, and play goes on.
typedef enum ndl_overrun {
    NDL_OVERRUN_SPECHIT,
    NDL_OVERRUN_INTERCEPTS,
    NDL_OVERRUN_ALL_GHOSTS, // So many intercepts that collision stops working.
    NDL_OVERRUN_DONUT,
    NDL_OVERRUN_REJECT,
    NDL_OVERRUN_NEIGHBOURS,
    NDL_OVERRUN_CEILINGS,
    NDL_OVERRUN_LIFTS,
    NDL_OVERRUN_FIRST_FATAL = NDL_OVERRUN_LIFTS,
    NDL_OVERRUN_BUTTONS,
    NDL_OVERRUN_ONE_SIDED_DOOR,
    NDL_OVERRUN_BOSS_TARGETS, // None, or more than 32.
    NDL_OVERRUN_SCROLLERS,
    NDL_OVERRUN_DEATHMATCH_STARTS, // Fewer than four.
    NDL_OVERRUN_COUNT,
} ndl_overrun;

// Such as "spechit".
const char *ndl_overrun_name(ndl_overrun overrun);

typedef enum ndl_event_kind {
    NDL_EVENT_SOUND,   // `value` is the sound. It cuts off any other from its object or sector.
    NDL_EVENT_REMOVED, // `object` has gone, and its sound stops.
    NDL_EVENT_MESSAGE, // For `player`. `text` is its BEX name.
    NDL_EVENT_SECRET,  // `player` found `sector`.
    NDL_EVENT_DEATH,   // Of `player`, by `object` if any.
    NDL_EVENT_OVERRUN, // `value` is the ndl_overrun. Each is reported once for a level.
    NDL_EVENT_LEVEL_STARTED,  // `value` is 1 if it is the same level again, after a death.
    NDL_EVENT_LEVEL_FINISHED, // `value` is 1 for a secret exit.
    NDL_EVENT_ARTIFACT,       // `player` has used the one in `value`, or with 0 has failed to.
} ndl_event_kind;

typedef struct ndl_event {
    ndl_event_kind kind;
    uint32_t value;
    uint32_t object;   // A sound with neither object nor sector is heard everywhere.
    uint32_t sector;   // Or NDL_NONE.
    uint32_t player;   // The only one concerned, or NDL_NONE.
    const char *text;  // A constant, such as "GOTARMOR", or NULL.
    uint32_t muffling; // How much quieter than 127 a sound that is heard everywhere is.
} ndl_event;

// What happened in the last step, in order.
const ndl_event *ndl_world_events(const ndl_world *world, uint32_t *count);

// The middle of a sector's bounds, which its sounds come from.
ndl_vertex ndl_world_sector_centre(const ndl_world *world, uint32_t sector);

NDL_END_DECLS

#endif

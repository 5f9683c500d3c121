// What the numbers of specials and things mean to each target, as far as a checker needs to know.
#ifndef NDL_DEFS_DIALECTS_H
#define NDL_DEFS_DIALECTS_H

#include "defs/profile.h"

// Each of the first three knows all that the one before knows.
typedef enum ndl_dialect {
    NDL_DIALECT_DOOM,
    NDL_DIALECT_BOOM,
    NDL_DIALECT_MBF21,
    NDL_DIALECT_HERETIC,
    NDL_DIALECT_STRIFE,
    NDL_DIALECT_HEXEN, // In this and the next, specials take arguments.
    NDL_DIALECT_ZDOOM, // Hexen's specials and many more, of which there is no table.
} ndl_dialect;

static inline bool ndl_dialect_has_args(ndl_dialect dialect)
{
    return dialect >= NDL_DIALECT_HEXEN;
}

// Whether Nodeline plays it, and so knows all that its numbers can do.
static inline bool ndl_dialect_is_played(ndl_dialect dialect)
{
    return dialect < NDL_DIALECT_STRIFE;
}

// The profile that decodes its numbers. NULL unless it is played.
const ndl_profile *ndl_profile_of_dialect(ndl_dialect dialect);

// Doom's for one that is not played.
const ndl_game_def *ndl_game_of_dialect(ndl_dialect dialect);

// `defs` if they are that game's. Otherwise the original's, which are also put in `own` for the
// caller to free, or NULL if memory runs out.
const ndl_defs *ndl_defs_of_dialect(ndl_dialect dialect, const ndl_defs *defs, ndl_defs **own);

// Before any patch.
ndl_player_size ndl_player_size_of(ndl_target target);

// ---- Linedefs ----

typedef enum ndl_role {
    NDL_ROLE_NONE,   // The number is 0, or means nothing.
    NDL_ROLE_OTHER,  // Moves no plane and no player, and needs no tag.
    NDL_ROLE_ADJUST, // Likewise, but changes the tagged sectors: light, flats, stopping a lift.
    NDL_ROLE_CARRY,  // Pushes things across the tagged sectors.
    NDL_ROLE_FAKE_HEIGHTS, // Draws the tagged sectors with other heights: deep water.
    NDL_ROLE_DOOR,         // This and the next five move planes.
    NDL_ROLE_CEILING,
    NDL_ROLE_FLOOR,
    NDL_ROLE_LIFT,
    NDL_ROLE_STAIRS,
    NDL_ROLE_DONUT,
    NDL_ROLE_TELEPORT,      // To a thing in a tagged sector or, with arguments, one with that id.
    NDL_ROLE_LINE_TELEPORT, // To a linedef with the same tag.
    NDL_ROLE_EXIT,
    NDL_ROLE_SCROLL,     // Its own wall.
    NDL_ROLE_SCRIPT,     // The first argument is its number, and the second its map.
    NDL_ROLE_POLYOBJECT, // Moves the one that the first argument numbers.
} ndl_role;

typedef enum ndl_plane { NDL_FLOOR, NDL_CEILING } ndl_plane;

typedef enum ndl_height_source {
    NDL_FROM_NONE,   // The plane stays.
    NDL_FROM_OWN,    // The sector's own `of` plane.
    NDL_FROM_LOWEST, // This and the next two are among the neighbours' `of` planes.
    NDL_FROM_HIGHEST,
    NDL_FROM_NEXT,     // The nearest in its direction.
    NDL_FROM_ZERO,     // So that `offset` is the height.
    NDL_FROM_ANYWHERE, // The map's lumps alone do not say. Its direction still holds, unless 0.
} ndl_height_source;

// Where a plane is sent.
typedef struct ndl_plane_goal {
    ndl_height_source source;
    ndl_plane of;
    int32_t direction; // 1 is up and -1 is down.
    int32_t offset;    // Whole units.
    bool counts_own;   // The sector is among its own neighbours.
} ndl_plane_goal;

// Sets of keys are as in ndl_line_special.keys.
enum { NDL_SKULL_SHIFT = 3, NDL_EVERY_CARD = 0x0E };

// A set with each skull key taken for the card of its colour.
static inline uint32_t ndl_key_colours(uint32_t keys)
{
    return (keys | keys >> NDL_SKULL_SHIFT) & NDL_EVERY_CARD;
}

typedef struct ndl_line_meaning {
    ndl_role role;
    ndl_trigger trigger; // With arguments, NDL_TRIGGER_NONE unless the number itself decides.
    bool repeats;
    ndl_users users;
    uint32_t keys;           // Those needed. Heretic's green counts as red.
    bool tells_skulls;       // A card will not do for the skull key of its colour, nor the reverse.
    bool any_key;            // One of them will do.
    ndl_plane_goal goals[2]; // By ndl_plane. For stairs, the floor's offset is one step.
    ndl_motion motion;
    bool never_ends;     // It keeps its sector, and its place among the lifts, once it has arrived.
    bool ignores_flats;  // Stairs go on through any flat.
    bool needs_tag;      // With tag 0, Boom ignores it.
    bool changes_flat;   // Of the floor, and perhaps the sector's special with it.
    uint32_t sector_bit; // That a sector's special must have for this to work there, or 0.
    int32_t tag;         // Of what it acts on.
} ndl_line_meaning;

// The keys that a lock still wants from a player who holds these. 0 if it opens.
// Boom: P_CanUnlockGenDoor
static inline uint32_t ndl_keys_lacking(const ndl_line_meaning *lock, uint32_t held)
{
    uint32_t lacking = lock->keys & ~(lock->tells_skulls ? held : ndl_key_colours(held));
    return lock->any_key && lacking != lock->keys ? 0 : lacking;
}

// Whether a linedef's flags keep out players, or else monsters that walk.
bool ndl_flags_block(ndl_dialect dialect, uint32_t flags, bool is_player);

// `args` holds five. A special that ZDoom may know has the role NDL_ROLE_OTHER.
ndl_line_meaning ndl_line_meaning_of(ndl_dialect dialect, int32_t special, int32_t tag,
                                     const int32_t *args);

ndl_line_meaning ndl_meaning_of_effect(const ndl_effect *effect);

static inline bool ndl_role_moves(ndl_role role)
{
    return role >= NDL_ROLE_DOOR && role <= NDL_ROLE_DONUT;
}

// Whether it does its work in the sectors with its tag.
static inline bool ndl_acts_by_tag(const ndl_line_meaning *meaning)
{
    return meaning->role >= NDL_ROLE_ADJUST && meaning->role <= NDL_ROLE_DONUT &&
           meaning->trigger != NDL_TRIGGER_MANUAL;
}

// ---- Sectors ----

typedef struct ndl_sector_meaning {
    bool known, secret, exits, kills_monsters;
    bool pushes;            // A player, by its special alone.
    const ndl_effect *door; // What it does by itself after a while, or NULL.
} ndl_sector_meaning;

ndl_sector_meaning ndl_sector_meaning_of(ndl_dialect dialect, int32_t special);

// ---- Things ----

typedef enum ndl_thing_role {
    NDL_IS_UNKNOWN,
    NDL_IS_OTHER,
    NDL_IS_PLAYER_START,
    NDL_IS_DEATHMATCH_START,
    NDL_IS_DESTINATION, // Of a teleporter.
    NDL_IS_KEY,
    NDL_IS_MONSTER,
    NDL_IS_WINGS,     // Lets a player fly.
    NDL_IS_BOSS_SPOT, // Where a boss sends itself, or a monster.
    NDL_IS_AMBIENCE,
    NDL_IS_PUSHER,
    NDL_IS_ANCHOR,
    NDL_IS_POLYOBJECT_SPOT,
} ndl_thing_role;

// What the code pointers in a thing's frames can bring about.
enum {
    NDL_POWER_EXIT = 0x1,
    NDL_POWER_KEEN_DOOR = 0x2, // Opens the doors with tag 666.
    NDL_POWER_BOSS_DEATH = 0x4,
    NDL_POWER_VILE_JUMP = 0x8,
    NDL_POWER_SPAWN_MONSTERS = 0x10,
    NDL_POWER_EXPLODE = 0x20,
    NDL_POWER_SHOOT_CUBES = 0x40,
    NDL_POWER_ANY_SPECIAL = 0x80, // It runs a linedef special of the patch's choice.
    NDL_POWER_MASSACRE = 0x100,   // Its death kills every monster.
    NDL_POWER_CHICKEN = 0x200,    // It is, or drops, what makes a chicken of another player's body.
};

typedef struct ndl_thing_meaning {
    ndl_thing_role role;
    ndl_thing_type type;    // In its game's table, or NDL_THING_NONE.
    int32_t number;         // Of the player, from 1, or the ndl_key.
    int32_t radius, height; // Whole units; the least that they can be. 0 if unknown.
    uint32_t flags;         // NDL_FLAG_SOLID and so on, where known.
    uint32_t flags2, raven_flags;
    bool is_spot; // It makes no object, and its flags count for nothing.
    // These four are complete only from ndl_meanings_of_things.
    uint32_t keys;   // That a player can get by picking it up or killing it.
    uint32_t powers; // NDL_POWER_ bits.
    bool waits;      // Left alone, it only looks for a player.
    bool is_fixture; // Solid, and nothing can kill or remove it.
} ndl_thing_meaning;

// `defs` may be NULL, or another game's, for the original's. Strife and ZDoom have no table, so for
// them only starts, destinations and polyobject things are known.
ndl_thing_meaning ndl_thing_meaning_of(ndl_dialect dialect, const ndl_defs *defs, int32_t type);

static inline bool ndl_is_start(const ndl_thing_meaning *thing)
{
    return thing->role == NDL_IS_PLAYER_START || thing->role == NDL_IS_DEATHMATCH_START;
}

enum { NDL_ANY_SKILL = NDL_SPAWN_EASY | NDL_SPAWN_MEDIUM | NDL_SPAWN_HARD };

// The skills, as NDL_SPAWN_EASY and so on, on which ndl_thing_appears holds.
uint32_t ndl_skills_of_thing(ndl_dialect dialect, const ndl_thing *thing, ndl_spawn_mode mode);

// Things that only Doom II has.
bool ndl_is_doom2_monster(int32_t type);
bool ndl_is_doom2_object(int32_t type);

// Both ends are included.
typedef struct ndl_number_range {
    int16_t first, last;
} ndl_number_range;

bool ndl_in_ranges(const ndl_number_range *ranges, size_t count, int32_t number);
#define NDL_IN_RANGES(ranges, number) \
    ndl_in_ranges(ranges, sizeof(ranges) / sizeof((ranges)[0]), number)

#endif

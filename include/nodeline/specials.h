// What linedefs and sectors do: their flags and specials, decoded. Times are in tics.
#ifndef NODELINE_SPECIALS_H
#define NODELINE_SPECIALS_H

#include "nodeline/base.h"

NDL_BEGIN_DECLS

// The bits that all formats agree on. In a binary map, `flags` has the higher ones as stored.
enum {
    NDL_LINE_BLOCKING = 0x1,
    NDL_LINE_BLOCKS_MONSTERS = 0x2,
    NDL_LINE_TWO_SIDED = 0x4,
    NDL_LINE_UPPER_UNPEGGED = 0x8,
    NDL_LINE_LOWER_UNPEGGED = 0x10,
    NDL_LINE_SECRET = 0x20,
    NDL_LINE_BLOCKS_SOUND = 0x40,
    NDL_LINE_HIDDEN = 0x80,
    NDL_LINE_MAPPED = 0x100,
};

typedef enum ndl_trigger {
    NDL_TRIGGER_NONE,   // The number means nothing.
    NDL_TRIGGER_WALK,   // Crossed from either side; a teleporter only from the front.
    NDL_TRIGGER_SWITCH, // Used from the front.
    NDL_TRIGGER_MANUAL, // Likewise, but acts on the sector behind it, whatever its tag.
    NDL_TRIGGER_GUN,    // Hit by a bullet or a punch.
    NDL_TRIGGER_ALWAYS,
} ndl_trigger;

// A keycard and a skull key of one colour open the same locks.
typedef enum ndl_key { NDL_KEY_NONE, NDL_KEY_BLUE, NDL_KEY_YELLOW, NDL_KEY_RED } ndl_key;

typedef enum ndl_users { NDL_PLAYERS_ONLY, NDL_ANYONE, NDL_MONSTERS_ONLY } ndl_users;

typedef enum ndl_effect_kind {
    NDL_EFFECT_NONE,
    NDL_EFFECT_DOOR,    // This and the next move the ceiling.
    NDL_EFFECT_CEILING, // Crushers too.
    NDL_EFFECT_FLOOR,   // This and the next three move the floor.
    NDL_EFFECT_LIFT,    // Unlike a floor, it turns back from whatever it would squeeze.
    NDL_EFFECT_STAIRS,  // Each step ends `offset` above the one before.
    NDL_EFFECT_DONUT,   // The sector sinks, and the ring round it rises, to the floor beyond.
    NDL_EFFECT_STOP_LIFT,
    NDL_EFFECT_STOP_CRUSHER,
    NDL_EFFECT_LIGHT, // To the level `offset`.
    NDL_EFFECT_BRIGHTEST_LIGHT,
    NDL_EFFECT_DIMMEST_LIGHT,
    NDL_EFFECT_STROBE,
    NDL_EFFECT_TELEPORT,
    NDL_EFFECT_EXIT,
    NDL_EFFECT_SECRET_EXIT,
    NDL_EFFECT_SCROLL, // What `scrolls` says; if that is 0, the front side's textures, by `speed`.

    // Boom's.
    NDL_EFFECT_ELEVATOR, // Floor and ceiling together. `target` is the floor's.
    NDL_EFFECT_TOGGLE,   // The floor jumps to the ceiling, and next time back.
    NDL_EFFECT_CHANGE,   // The floor's flat and the special, with no movement.
    NDL_EFFECT_SILENT_TELEPORT,
    NDL_EFFECT_LINE_TELEPORT, // To the first other two-sided linedef with the tag.
    NDL_EFFECT_FRICTION,      // This and the next three go by the linedef's length and direction.
    NDL_EFFECT_WIND,
    NDL_EFFECT_CURRENT,
    NDL_EFFECT_POINT_PUSHER,
    NDL_EFFECT_TRANSFER_HEIGHTS, // This and the next three are from the linedef's front.
    NDL_EFFECT_TRANSFER_FLOOR_LIGHT,
    NDL_EFFECT_TRANSFER_CEILING_LIGHT,
    NDL_EFFECT_TRANSFER_SKY,
    NDL_EFFECT_TRANSLUCENT,
} ndl_effect_kind;

// Where a plane is sent. Neighbours are the sectors across linedefs that are flagged two-sided.
typedef enum ndl_height {
    NDL_HEIGHT_OWN_FLOOR,
    NDL_HEIGHT_LOWEST_FLOOR,        // Of the neighbours and the sector itself.
    NDL_HEIGHT_HIGHEST_FLOOR,       // Of the neighbours, but at least -500.
    NDL_HEIGHT_OVER_HIGHEST_FLOOR,  // Likewise, but the offset is dropped if that is its own floor.
    NDL_HEIGHT_NEXT_FLOOR,          // The lowest neighbouring floor above its own, or else its own.
    NDL_HEIGHT_LOWEST_CEILING,      // Of the neighbours.
    NDL_HEIGHT_LOWEST_CEILING_HERE, // Of the neighbours and the sector itself.
    NDL_HEIGHT_HIGHEST_CEILING,     // Of the neighbours, but at least 0.
    NDL_HEIGHT_SHORTEST_TEXTURE,    // Its floor, plus the shortest lower texture round it.

    // Boom's. There, unless comp_model is on, the searches above start from -32000 or 32000, and
    // a texture's height is taken off when the direction is down.
    NDL_HEIGHT_NEXT_LOWER_FLOOR, // This and the next two give its own if there is none.
    NDL_HEIGHT_NEXT_CEILING,
    NDL_HEIGHT_NEXT_LOWER_CEILING,
    NDL_HEIGHT_OWN_CEILING,
    NDL_HEIGHT_SHORTEST_UPPER_TEXTURE, // From its ceiling.
    NDL_HEIGHT_FRONT_FLOOR,            // At the linedef's front, whichever way that is.
} ndl_height;

typedef enum ndl_motion {
    NDL_MOTION_ONCE,
    NDL_MOTION_RETURN,    // Waits, and comes back: a door that opened, to its floor.
    NDL_MOTION_PERPETUAL, // A crusher returns to its start; a lift, to the highest floor around.
} ndl_motion;

// What a plane does to things that it leaves no room for.
typedef enum ndl_crush {
    NDL_CRUSH_NONE,    // It is held back, or turns back.
    NDL_CRUSH_PRESSES, // It hurts them, but is held back.
    NDL_CRUSH_THROUGH, // It hurts them, and goes on.
} ndl_crush;

// What happens to the floor's flat and to the sector's special.
typedef enum ndl_change {
    NDL_CHANGE_NONE,
    NDL_CHANGE_FLAT,           // At once, to the flat at the linedef's front.
    NDL_CHANGE_FLAT_AND_CLEAR, // Likewise, and the special goes.
    NDL_CHANGE_BOTH,           // At once, to those at the linedef's front.
    NDL_CHANGE_ON_ARRIVAL,     // To those of a neighbour at the target height.

    // Boom's, on arrival, to the moving plane's flat.
    NDL_CHANGE_LATER_FLAT_AND_CLEAR,
    NDL_CHANGE_LATER_FLAT,
    NDL_CHANGE_LATER_BOTH,
} ndl_change;

// Bits of ndl_effect.scrolls. Unless BY_OFFSETS is set, the linedef's extent gives the rate.
enum {
    NDL_SCROLL_CEILING = 1 << 0,
    NDL_SCROLL_FLOOR = 1 << 1,
    NDL_SCROLL_THINGS = 1 << 2,     // A conveyor.
    NDL_SCROLL_WALLS = 1 << 3,      // The fronts of the other linedefs with the tag.
    NDL_SCROLL_BY_OFFSETS = 1 << 4, // Those of the front side, which alone scrolls without WALLS.
};

// How the heights of the sector at the linedef's front drive a scroller.
typedef enum ndl_scroll_control {
    NDL_CONTROL_STEADY,
    NDL_CONTROL_DISPLACEMENT,
    NDL_CONTROL_ACCELERATIVE,
} ndl_scroll_control;

typedef struct ndl_effect {
    ndl_effect_kind kind;
    int32_t direction; // Of the first move: 1 is up and -1 is down.
    ndl_height target;
    int32_t offset;  // Whole units, added to the target.
    ndl_fixed speed; // A tic.
    ndl_motion motion;
    int32_t wait;
    ndl_crush crush;
    ndl_change change;
    bool slows;    // A ceiling drops to an eighth of a unit a tic once it meets something.
    bool silent;   // No sound while it moves.
    bool is_rapid; // A door has the fast doors' sounds.

    bool is_generalized;
    bool has_numeric_model; // A change copies a neighbour at the target height, not the front.
    bool ignores_flats;     // Stairs go on across a change of flat.
    bool is_reversed;       // A line teleport, or a sky.
    uint32_t scrolls;
    ndl_scroll_control control;
} ndl_effect;

typedef enum ndl_lock_kind {
    NDL_LOCK_NONE,
    NDL_LOCK_ONE_OF,      // Any key among `keys`.
    NDL_LOCK_EACH_COLOUR, // A card or a skull of each.
    NDL_LOCK_ALL_SIX,
} ndl_lock_kind;

// Bits of ndl_line_special.keys, and of ndl_player.keys.
#define NDL_KEYCARD(key) (1U << (key))
#define NDL_SKULL_KEY(key) (8U << (key))
#define NDL_SIX_KEYS 0x7EU

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): members are only ever added last.
typedef struct ndl_line_special {
    ndl_trigger trigger;
    bool repeats;
    ndl_key key; // If the lock is of one colour.
    ndl_users users;
    ndl_effect effect;

    // Only ndl_profile_line_special fills in the rest.
    ndl_lock_kind lock;
    uint32_t keys;
    bool needs_tag;          // With tag 0 it does nothing.
    bool second_is_fallback; // `second` starts only if `effect` does not.
    ndl_effect second;
} ndl_line_special;

// What MBF21's deadly floors do to a player, on every tic.
typedef enum ndl_death {
    NDL_DEATH_NONE,
    NDL_DEATH_UNLESS_PROTECTED, // By a suit or by invulnerability.
    NDL_DEATH_CERTAIN,
    NDL_DEATH_AND_EXIT, // This and the next kill every player.
    NDL_DEATH_AND_SECRET_EXIT,
} ndl_death;

typedef enum ndl_lighting {
    NDL_LIGHTING_STEADY,
    NDL_LIGHTING_BLINK,  // At random.
    NDL_LIGHTING_STROBE, // Dark for `dark_tics`.
    NDL_LIGHTING_GLOW,
    NDL_LIGHTING_FIRE,
} ndl_lighting;

typedef struct ndl_sector_special {
    const char *name; // NULL if the number means nothing.
    ndl_lighting lighting;
    int32_t dark_tics;
    int32_t damage;  // To a player on the floor, every 32 tics.
    int32_t leak;    // The chance in 256 that the damage passes a radiation suit.
    bool in_step;    // All such strobes flash together.
    bool ends_level; // Once a player on the floor is nearly dead. No suit helps.
    bool is_secret;
    int32_t door_delay; // If not 0, `door` starts this long after the level.
    ndl_effect door;

    bool has_friction, has_pushers; // Those that linedefs give it apply.
    ndl_death death;
    bool kills_monsters; // Those on its floor.

    // Heretic's.
    bool is_lava; // Its damage burns, and comes twice as often.
    bool is_ice;
    bool is_wind; // It pushes whatever is windblown and moving, and not players on its floor.
    ndl_fixed push;
    ndl_angle push_angle;
} ndl_sector_special;

// The original's specials. profile.h decodes those of every rule set.
typedef enum ndl_special_set { NDL_SPECIALS_DOOM } ndl_special_set;

// Rows are constants. NULL for 0, and for any number that the set does not know.
const ndl_line_special *ndl_line_special_of(ndl_special_set set, int32_t number);
const ndl_sector_special *ndl_sector_special_of(ndl_special_set set, int32_t number);

NDL_END_DECLS

#endif

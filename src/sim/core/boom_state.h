// What Boom and its successors add to a world. All of it is empty, or left out of copies, under the
// original's rules.
#ifndef NDL_SIM_CORE_BOOM_STATE_H
#define NDL_SIM_CORE_BOOM_STATE_H

#include "nodeline/world.h"

enum { NDL_RANDOM_CLASSES = 64 };

// Bits of ndl_object_extra.marks.
enum {
    NDL_MARK_ARMED = 1 << 0, // It has come to rest, so a touch sets it off if it is touchy.
    NDL_MARK_TOPPLING = 1 << 1,
    NDL_MARK_SCROLLED = 1 << 2,   // A conveyor or a pusher has acted on it since it last moved.
    NDL_MARK_LINE_SPENT = 1 << 3, // Its LineEffect works no more.
};

// MBF keeps a list of each side's monsters.
typedef enum ndl_faction {
    NDL_NO_FACTION,
    NDL_FRIENDS,
    NDL_ENEMIES,
    NDL_FACTION_COUNT
} ndl_faction;

// One for each slot.
typedef struct ndl_object_extra {
    uint32_t flags2, marks;
    uint32_t subsector;
    ndl_fixed drop_off; // The lowest floor that it overlaps.
    uint32_t first_touch;
    uint32_t last_enemy;
    int32_t gear; // How long it has been toppling.
    int32_t strafe_count, pursue_count;
    ndl_fixed friction; // This and the next are Boom's. MBF looks them up.
    int32_t move_factor;
    uint32_t faction, next_in_faction, previous_in_faction; // The list that it is in.
} ndl_object_extra;

// One for each sector.
typedef struct ndl_sector_extra {
    uint32_t ceiling_mover, ceiling_flat;
    uint32_t first_touch;
    uint32_t flight; // While generalized stairs hold it, one more than the first step's sector.
} ndl_sector_extra;

// An object and a sector that its box overlaps, in a list of each. Number 0 ends a list.
// Boom: msecnode_t
typedef struct ndl_touch {
    uint32_t sector, object;
    uint32_t next_of_object; // For one that is not in use, the next such.
    uint32_t next_in_sector, previous_in_sector;
    uint32_t is_seen; // By the search under way.
} ndl_touch;

// One for each of the level's forces.
typedef struct ndl_force_state {
    ndl_fixed last_height;      // Of the controlling sector: its floor plus its ceiling.
    ndl_fixed speed_x, speed_y; // Of an accelerative scroller.
    ndl_fixed x, y;             // How far a scroller has gone, or where a point pusher is.
    uint32_t source;            // A point pusher's object.
} ndl_force_state;

typedef struct ndl_boom_state {
    // These last from level to level.
    uint32_t seeds[NDL_RANDOM_CLASSES];
    uint32_t clock_start;  // The game's clock when the demo clock was 0.
    uint32_t is_on_ground; // Of the last player to move or lie dead: there is only one such flag.
    uint32_t skipped_entries; // At the start of each of the blockmap's lists: 0 or 1.

    ndl_vertex bobs[NDL_MAX_PLAYERS]; // The momentum that each player's bob goes by.
    uint32_t first_in_faction[NDL_FACTION_COUNT], last_in_faction[NDL_FACTION_COUNT];
    uint32_t music_changers[NDL_MAX_PLAYERS]; // The type in the map of the last that each has met.
    uint32_t first_free_touch;
    uint32_t
        ceiling_line; // Of the last position test, which a bouncing missile reads; or NDL_NONE.
} ndl_boom_state;

#endif

// Everything in a world.
//
// `state` and the tables are what is copied and saved. Each of their records is a run of 32-bit
// words with no pointers; a new member needs a row in game/save_fields.c, and a new index a test in
// snapshot_check.c.
#ifndef NDL_SIM_CORE_STATE_H
#define NDL_SIM_CORE_STATE_H

#include "nodeline/world.h"
#include "sim/core/boom_state.h"
#include "sim/core/hooks.h"
#include "sim/core/level.h"

enum {
    NDL_CORPSE_LIMIT = 32,
    NDL_ITEM_QUEUE_SIZE = 128,
    NDL_BOSS_TARGET_LIMIT = 32,
    NDL_TOUCHED_LINE_LIMIT = 256,
    NDL_STRADDLED_LINE_LIMIT = 32,
    NDL_NO_DIRECTION = 8,
};

// Where a player may start. The members are in the order of a THINGS record.
typedef struct ndl_start {
    int32_t x, y, degrees; // In whole units.
    int32_t type;          // 0 if there is no such start.
} ndl_start;

// The room between two sectors.
typedef struct ndl_line_opening {
    ndl_fixed top, bottom;
    ndl_fixed lower_floor;
} ndl_line_opening;

// The blockmap's frame, which an overrun can change.
typedef struct ndl_grid {
    ndl_fixed x, y;
    int32_t columns, rows;
} ndl_grid;

typedef struct ndl_taken_item {
    uint32_t origin, time;
} ndl_taken_item;

// What lasts from level to level.
typedef struct ndl_carried {
    uint32_t clock;  // Tics since the game began, pauses and intermissions included.
    uint32_t random; // The position in the random sequence.
    ndl_player players[NDL_MAX_PLAYERS];
    ndl_start starts[NDL_MAX_PLAYERS]; // A map that lacks one inherits the last map's.
    uint32_t cube_parity;              // On easy skills, the boss shoots every other time.
    ndl_fixed last_attack_range;       // Decides how a revenant missile's smoke puffs look.
    ndl_line_opening last_opening;     // Stands in for that of a two-sided line with no back.
} ndl_carried;

// Something that changes a sector, or a switch, over time.
typedef enum ndl_thinker_kind {
    NDL_THINKER_FINISHED,
    NDL_THINKER_DOOR,
    NDL_THINKER_CEILING,
    NDL_THINKER_FLOOR,
    NDL_THINKER_LIFT,
    NDL_THINKER_BLINK,
    NDL_THINKER_STROBE,
    NDL_THINKER_GLOW,
    NDL_THINKER_FIRE,
    NDL_THINKER_BUTTON,
    NDL_THINKER_ELEVATOR,
    NDL_THINKER_FORCES, // All the level's scrollers, friction and pushers, which act in a row.
    NDL_THINKER_KIND_COUNT,
} ndl_thinker_kind;

typedef struct ndl_sector_thinker {
    uint32_t kind;
    uint32_t sector;
    int32_t direction; // 1, -1, or 0 while it waits.
    int32_t countdown, wait;
    int32_t low, high; // Heights, or light levels.
    ndl_fixed speed;
    uint32_t at_low, at_high; // What a plane does on arriving: see movers.h.
    uint32_t crush;           // An ndl_crush.
    uint32_t traits;          // See movers.h.
    uint32_t picture; // The flat that a floor ends with, or the texture a button returns to.
    int32_t special; // What its sector ends with. From Boom on, a lift's tag or a door's light tag.
    uint32_t line, part; // Of a button.
} ndl_sector_thinker;

typedef struct ndl_world_state {
    ndl_carried carried;
    ndl_level_status status;
    ndl_grid grid;
    uint32_t overruns_met; // A bit for each.
    uint32_t first_unsearched_slot, removed_since_sweep;
    uint32_t corpses[NDL_CORPSE_LIMIT], corpse_count; // Of players who have respawned.
    ndl_taken_item taken_items[NDL_ITEM_QUEUE_SIZE];
    uint32_t first_taken_item, taken_item_end;
    uint32_t boss_targets[NDL_BOSS_TARGET_LIMIT], boss_target_count, next_boss_target;
} ndl_world_state;

// What Heretic adds to each slot.
typedef struct ndl_raven_object {
    uint32_t flags; // NDL_RAVEN_ bits.
    int32_t damage;
    int32_t a, b; // Each kind has its own use for these. Vanilla: special1, special2
} ndl_raven_object;

// What Heretic adds to a world. The sequence of ambient sounds is each level's own.
typedef struct ndl_raven_state {
    ndl_raven_player players[NDL_MAX_PLAYERS];
    uint32_t is_on_ground; // Of the last player to move or lie dead: there is only one such flag.
    int32_t ambient_countdown, ambient_volume;
    uint32_t ambient_sequence, ambient_step;
    uint32_t chain_wiggle; // The status bar's last random number.
} ndl_raven_state;

// What the last test of a position found. The original has only one, so a move that sets off
// another, as when a charging lost soul wakes what it hits, carries on with the other's findings.
// Vanilla: tmthing, tmbbox, tmfloorz, spechit and the like
typedef struct ndl_move_probe {
    ndl_object *object;
    ndl_fixed x, y;
    ndl_box box;
    uint32_t subsector;
    ndl_fixed floor, ceiling, lowest_floor;
    // Those that set `ceiling` and `floor`, and the last that did either or was a wall; or NULL.
    const ndl_level_line *ceiling_line, *floor_line, *blocking_line;
    bool has_headroom;     // It would fit there at some height.
    bool has_fallen;       // The move has left it high above its floor.
    bool may_unstick;      // It may move out of what it is in.
    bool is_among_objects; // The test has not reached the linedefs yet, and sight hides them.
    uint32_t special_line_count;
    // All the linedefs through `straddling_box`, if there are few enough. Else the count is
    // NDL_NONE.
    ndl_box straddling_box;
    uint32_t straddled_count, straddled[NDL_STRADDLED_LINE_LIMIT];
    uint32_t special_lines[NDL_TOUCHED_LINE_LIMIT];
} ndl_move_probe;

// The moving plane whose effect on objects is being worked out.
typedef struct ndl_squeeze {
    bool hurts, is_blocked;
} ndl_squeeze;

// The explosion being dealt out. One that sets off another at once carries on as the other.
typedef struct ndl_blast {
    ndl_object *centre, *source;
    int32_t damage, range;
} ndl_blast;

// A linedef or an object that a trace meets.
typedef struct ndl_intercept {
    ndl_fixed fraction;
    uint32_t line; // NDL_NONE for an object.
    uint32_t object;
} ndl_intercept;

// The segs that last closed a line of sight from below and from above. They are only a hint.
typedef struct ndl_sight_hint {
    uint32_t segs[2]; // One more than their numbers, or 0.
    // For a viewer here, a bit for each node above a seg, from the lowest, that has the viewer on
    // its other side. Bit 31 stands for all from there up.
    ndl_vertex viewer;
    uint32_t crossings[2];
} ndl_sight_hint;

enum { NDL_SIGHT_HINTS = 1024 };

typedef enum ndl_exit { NDL_EXIT_NONE, NDL_EXIT_NORMAL, NDL_EXIT_SECRET } ndl_exit;

typedef enum ndl_world_fault {
    NDL_WORLD_SOUND,
    NDL_WORLD_OUT_OF_MEMORY,
    NDL_WORLD_NO_START,
    NDL_WORLD_TOO_MANY_OBJECTS,
    NDL_WORLD_ENDLESS_FRAMES,
} ndl_world_fault;

#define NDL_TABLE(type)  \
    struct {             \
        type *items;     \
        size_t capacity; \
        uint32_t count;  \
    }

// In `thinkers`, this stands for the next of `sector_thinkers`.
#define NDL_NEXT_SECTOR_THINKER NDL_NO_OBJECT

struct ndl_world {
    const ndl_defs *defs; // With the changes for fast monsters, if they apply.
    const ndl_profile *profile;
    const ndl_hooks *hooks;
    ndl_level *level;
    ndl_quirks quirks; // This and the next are the profile's, kept near at hand.
    ndl_table_sizes limits;
    bool has_extras; // Whether Boom's state is in use.
    const ndl_roles *roles;
    ndl_rules rules;

    ndl_world_state state;
    NDL_TABLE(ndl_object) objects; // Never moves during an object's or a thinker's turn.
    NDL_TABLE(ndl_sector_thinker) sector_thinkers;
    NDL_TABLE(uint32_t) thinkers; // Objects and sector thinkers, in the order in which they act.
    NDL_TABLE(ndl_sector_state) sectors;
    NDL_TABLE(int32_t) line_specials;
    NDL_TABLE(ndl_switch_side) switch_sides;
    NDL_TABLE(uint32_t) blocks; // The first object in each block.

    ndl_boom_state boom;
    NDL_TABLE(ndl_object_extra) object_extras;
    NDL_TABLE(ndl_sector_extra) sector_extras;
    NDL_TABLE(ndl_touch) touches;
    NDL_TABLE(ndl_force_state) forces;
    NDL_TABLE(uint32_t) all_boss_targets; // In place of those in `state`, with no limit.

    ndl_raven_state raven;
    NDL_TABLE(ndl_raven_object) raven_objects;

    // The rest means nothing between tics.
    ndl_command commands[NDL_MAX_PLAYERS];
    ndl_exit exit;
    ndl_world_fault fault;
    bool has_spent_thinkers;
    uint32_t frame_budget, frame_depth;
    ndl_move_probe probe;
    ndl_squeeze squeeze;
    ndl_blast blast;
    ndl_fixed bullet_slope;
    uint32_t last_aimed_at;       // Vanilla: linetarget
    uint32_t touch_changes;       // Counts them, so that a search knows when to start again.
    ndl_object_extra spare_extra; // Stands in for every object's under the original's rules.
    uint32_t visit; // Lines and sectors marked with this have been seen by the search under way.
    NDL_TABLE(uint32_t) line_visits;
    NDL_TABLE(uint32_t) sector_visits;
    NDL_TABLE(uint32_t) pending; // A stack, for sight and for noise.
    NDL_TABLE(ndl_intercept) intercepts;
    NDL_TABLE(ndl_event) events;
    NDL_TABLE(ndl_sight_hint) sight_hints; // By the two slots. Made when sight is first blocked.
};

// Adds an item to a table, or marks the world as out of memory.
#define NDL_APPEND(world, table, ...)                                 \
    (NDL_RESERVE((table).items, (table).capacity, (table).count + 1U) \
         ? (void)((table).items[(table).count++] = __VA_ARGS__)       \
         : (void)((world)->fault = NDL_WORLD_OUT_OF_MEMORY))

static inline bool ndl_is_on(const ndl_world *world, ndl_option option)
{
    return world->rules.options.values[option];
}

// The original goes by whether player 2 is there.
// Vanilla: netgame
static inline bool ndl_is_multiplayer(const ndl_world *world)
{
    return world->rules.players & 2 || world->rules.solo_net;
}

// Tics since the game began or, under Boom's own rules, since the level did.
static inline uint32_t ndl_demo_clock(const ndl_world *world)
{
    return world->state.carried.clock - world->boom.clock_start;
}

static inline uint32_t ndl_ceiling_flat_of(const ndl_world *world, uint32_t sector)
{
    return world->has_extras ? world->sector_extras.items[sector].ceiling_flat
                             : world->level->sectors[sector].ceiling_flat;
}

static inline bool ndl_has_sky(const ndl_world *world, uint32_t sector)
{
    return ndl_ceiling_flat_of(world, sector) == world->level->sky_flat;
}

static inline bool ndl_monsters_are_fast(const ndl_rules *rules)
{
    return rules->fast || rules->skill == NDL_SKILL_NIGHTMARE;
}

static inline bool ndl_monsters_respawn(const ndl_world *world)
{
    return world->rules.respawn ||
           (world->rules.skill == NDL_SKILL_NIGHTMARE && !world->quirks.no_nightmare_respawn);
}

static inline ndl_terrain ndl_terrain_of(const ndl_world *world, uint32_t sector)
{
    for (size_t i = 0; i < NDL_MOST_LIQUIDS; i++) {
        if (world->sectors.items[sector].floor_flat == world->level->liquid_flats[i])
            return world->roles->liquids[i].terrain;
    }
    return NDL_TERRAIN_SOLID;
}

// True once in every `period` tics of the level.
static inline bool ndl_on_beat(const ndl_world *world, uint32_t period)
{
    return world->state.status.time % period == 0;
}

static inline ndl_player *ndl_player_at(ndl_world *world, uint32_t number)
{
    return &world->state.carried.players[number];
}

static inline uint32_t ndl_player_number(const ndl_world *world, const ndl_player *player)
{
    return (uint32_t)(player - world->state.carried.players);
}

// All zeroes in other games.
static inline ndl_raven_player *ndl_raven_player_of(ndl_world *world, const ndl_player *player)
{
    return &world->raven.players[ndl_player_number(world, player)];
}

// Starts a search in which no linedef or sector has been seen.
void ndl_begin_visit(ndl_world *world);

#endif

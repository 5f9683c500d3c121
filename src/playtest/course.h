// All that is worked out about a map before it is played: where a player fits, what he can set off
// and from where, and what that does. Threads share it.
#ifndef NDL_PLAYTEST_COURSE_H
#define NDL_PLAYTEST_COURSE_H

#include "base/meter.h"
#include "defs/profile.h"
#include "playtest/forecast.h"

enum {
    NDL_USE_RANGE = 64,
    NDL_AIM_RANGE = 1024,
    NDL_GUN_RANGE = 2040,
    NDL_GUN_HEIGHT = 36, // Above the feet.
    NDL_ROCKET_HEIGHT = 32,
};

#define NDL_STEEPEST_AIM (100.0F / 160) // The slope that autoaim goes up to.
#define NDL_LEVEL_SLOPE 0.0001F         // As good as none.

// ---- Triggers ----

typedef enum ndl_act {
    NDL_ACT_USE, // These three have a linedef as their subject,
    NDL_ACT_CROSS,
    NDL_ACT_SHOOT,
    NDL_ACT_TOUCH, // these two an object,
    NDL_ACT_KILL,
    NDL_ACT_ENTER, // and this a sector.
    NDL_ACT_WARP,  // To the start, by a Chaos Device.
    NDL_ACT_JUMP,
    NDL_ACT_GO, // To a point. No trigger has this or the next.
    NDL_ACT_WAIT,
} ndl_act;

// Heights that a sector can be brought to. Members that it does not affect widen nothing.
typedef struct ndl_widening {
    uint32_t sector;
    ndl_band band;
} ndl_widening;

// What any number of triggers do, as seen in ghosts of the game.
typedef struct ndl_outcome {
    ndl_widening *widenings;
    uint32_t count;
    size_t room;
    bool lasts; // Some sector stays changed.
    bool teleports;
    ndl_vec arrival;
    uint32_t exit;      // An NDL_EXIT_ bit.
    uint32_t exit_tics; // That it takes to come.
    uint32_t overruns;
    uint32_t trigger; // The first that has it.
} ndl_outcome;

typedef struct ndl_bot_trigger {
    ndl_act act;
    uint32_t subject;
    uint32_t origin;  // An object's thing, since slots are used again.
    uint32_t outcome; // Or NDL_NONE.
    bool repeats;
    bool is_reversible; // Another can undo it again and again, as with the buttons of an elevator.
    bool hides_spot;    // Some press is stopped by its linedef, until that is spent.
    bool lasts;         // The map or what the player holds stays changed.
    uint32_t exit;      // An NDL_EXIT_ bit.
    uint32_t keys;      // Those that it gives, as in ndl_player.
    uint32_t tools;     // Likewise, as NDL_TOOL_ bits.
    uint64_t opened_by; // Bit n is set if the keys 2n suffice.
    uint32_t destination;            // The node that it takes the player to, or NDL_NONE.
    uint32_t first_spot, spot_count; // Among the ways.
    ndl_vec at;
} ndl_bot_trigger;

static inline bool ndl_trigger_opens(const ndl_bot_trigger *trigger, uint32_t keys)
{
    return trigger->opened_by >> ((keys & NDL_ALL_KEYS) >> 1) & 1;
}

// The slot of the object to touch or kill. Once a mount is dead, that is its rider.
uint32_t ndl_trigger_object(const ndl_bot_trigger *trigger, const ndl_game *game);

// A death that changes the map, or ends it.
static inline bool ndl_is_boss(const ndl_bot_trigger *trigger)
{
    return trigger->act == NDL_ACT_KILL && (trigger->lasts || trigger->exit);
}

// Whether it can still be set off.
bool ndl_trigger_is_live(const ndl_bot_trigger *trigger, const ndl_game *game);

// ---- Ways ----

// The least cost of one that may well not work, or that no mapper means to be taken.
enum { NDL_LAST_RESORT = 60000 };

// Each asks something of the heights of three footings.
typedef enum ndl_gate_kind {
    NDL_GATE_OPEN,
    NDL_GATE_STEP,  // From `from` to `to`.
    NDL_GATE_JUMP,  // Likewise, through `via`, rising by `high` at most. `low` is the run-up.
    NDL_GATE_REACH, // `via` is open somewhere between `low` and `high`.
    NDL_GATE_TOUCH, // An item on `to` can be taken from `from`, down to `low` from the feet.
    NDL_GATE_LEVEL, // `from` is between `low` and `high`, and a level shot from it passes `via`.
} ndl_gate_kind;

typedef struct ndl_way_gate {
    ndl_gate_kind kind;
    uint32_t footings[3]; // From, to and via. Any may be NDL_NONE.
    int32_t low, high;
    bool flies; // For a step or a touch: the player may be at any height.
} ndl_way_gate;

static inline ndl_way_gate ndl_gate_of(ndl_gate_kind kind, uint32_t from, uint32_t to, uint32_t via)
{
    return (ndl_way_gate){kind, {from, to, via}, -NDL_FAR, NDL_FAR, false};
}

static inline ndl_way_gate ndl_step_gate(uint32_t from, uint32_t to, bool flies)
{
    return (ndl_way_gate){NDL_GATE_STEP, {from, to, NDL_NONE}, -NDL_FAR, NDL_FAR, flies};
}

static inline ndl_way_gate ndl_open_gate(void)
{
    return ndl_gate_of(NDL_GATE_OPEN, NDL_NONE, NDL_NONE, NDL_NONE);
}

bool ndl_gate_is_open(const ndl_nav *nav, const ndl_way_gate *gate, const ndl_band *bands);

// The first tic from `tic` on at which it is open, or NDL_NONE.
uint32_t ndl_gate_opens_at(const ndl_nav *nav, const ndl_way_gate *gate,
                           const ndl_forecast *forecast, uint32_t tic);

// A link from one cluster to another, or a spot from which a trigger is set off.
typedef struct ndl_way {
    uint32_t cluster;
    uint32_t target; // A cluster, or a trigger counted on from those.
    ndl_way_gate gate;
    uint32_t cost;  // In map units, like all costs.
    uint32_t line;  // One in the way that must be spent first, or NDL_NONE.
    uint32_t tools; // The NDL_TOOL_ that it needs, if any.
    // Of a spot.
    uint32_t node;
    ndl_vec at, aim;
    uint32_t techniques;
} ndl_way;

static inline bool ndl_needs_rockets(const ndl_way *spot)
{
    return spot->tools & NDL_TOOL_LAUNCHER;
}

// Nodes within a few cells of each other that a player can always walk between.
typedef struct ndl_cluster {
    ndl_vec at;
    uint32_t node; // One near its middle.
    uint32_t zone; // The same for all clusters that a player can always walk between.
} ndl_cluster;

typedef struct ndl_bot_course {
    ndl_game *start;
    const ndl_map *map;
    ndl_nav nav;
    uint32_t *movers, mover_count; // The sectors that can move,
    ndl_band *range;               // and for each sector, all the heights that it was seen at.
    ndl_band *first_heights;
    bool *is_restless; // It moves whatever the player does.
    bool *is_roaming;  // Likewise for the first slots, if any doll does.
    uint32_t roaming_count;
    uint32_t tools; // NDL_TOOL_ bits of those that lie in the map, and may be needed.
    uint32_t game_bytes;
    uint64_t work; // That making it took.

    ndl_bot_trigger *triggers;
    ndl_outcome *outcomes;
    ndl_way *ways;
    ndl_cluster *clusters;
    uint32_t trigger_count, outcome_count, way_count, cluster_count, zone_count;
    uint32_t jumps_start; // They are the last of the triggers.
    size_t trigger_room, outcome_room, way_room;
    uint32_t *line_triggers; // For each linedef, or NDL_NONE.
    ndl_groups ways_from;    // By cluster.
    ndl_groups watchers; // By sector: places in `watched`, which has the ways that depend on it.
    uint32_t *watched;

    ndl_meter *meter;
    ndl_arena arena; // Its `failed` stands for all the arrays.
} ndl_bot_course;

// A unit of work is about a nanosecond.
#define NDL_WORK_PER_BUDGET UINT64_C(1000000000)

// ---- course.c ----

// Takes over `start`, a game that has just begun, even on failure. With `every_monster`, each gets
// a trigger, and not only those whose deaths change the map.
NDL_NODISCARD ndl_status ndl_course_create(ndl_game *start, bool every_monster, ndl_meter *meter,
                                           ndl_bot_course **out, ndl_error *err);
void ndl_course_free(ndl_bot_course *course);

// Returns its number, or NDL_NONE if memory runs out.
uint32_t ndl_add_trigger(ndl_bot_course *course, ndl_bot_trigger trigger);
void ndl_add_way(ndl_bot_course *course, ndl_way way);

// To the last trigger that has any, or a later one. Fills in the way's cluster and target.
void ndl_add_spot(ndl_bot_course *course, uint32_t trigger, ndl_way spot);

// Whether crossing here takes the player somewhere else, unless the linedef is spent.
static inline bool ndl_edge_diverts(const ndl_bot_course *course, const ndl_nav_edge *edge)
{
    if (edge->line == NDL_NONE)
        return false;
    const ndl_bot_trigger *trigger = &course->triggers[course->line_triggers[edge->line]];
    return trigger->exit || (trigger->destination != NDL_NONE && !edge->from_behind);
}

// Zeroed unless the trigger is a linedef's.
static inline ndl_line_special ndl_special_of(const ndl_bot_course *course,
                                              const ndl_bot_trigger *trigger)
{
    return ndl_decode_line(course->start, trigger->act <= NDL_ACT_SHOOT
                                              ? course->map->lines[trigger->subject].special
                                              : 0);
}

static inline uint32_t ndl_zone_of(const ndl_bot_course *course, uint32_t node)
{
    return course->clusters[course->nav.nodes[node].cluster].zone;
}

// ---- The steps of making one, in order ----

void ndl_find_triggers(ndl_bot_course *course, bool every_monster); // triggers.c
void ndl_find_clusters(ndl_bot_course *course);                     // clusters.c
void ndl_find_spots(ndl_bot_course *course);                        // spots.c
void ndl_find_jumps(ndl_bot_course *course);                        // jumps.c

// ---- outcomes.c ----

// Lets a forecast know what never comes to rest.
void ndl_brief_forecast(const ndl_bot_course *course, ndl_forecast *forecast);

// Fills in the outcomes, the movers and their range.
void ndl_learn_outcomes(ndl_bot_course *course);

// ---- sight_spots.c ----

// Where a linedef or an object can be shot from.
void ndl_find_sight_spots(ndl_bot_course *course, uint32_t trigger);

// ---- closets.c ----

// Marks the sectors that a monster may walk to, with every one at its most helpful.
void ndl_mark_closet(const ndl_bot_course *course, const ndl_object *monster, bool *is_inside);

// Whether a linedef may teleport it out of those.
bool ndl_is_way_out(const ndl_bot_course *course, uint32_t line, const ndl_object *monster,
                    const bool *is_inside);

// The object that a teleporter with the tag leads to, or NULL.
const ndl_object *ndl_find_destination(const ndl_bot_course *course, int32_t tag);

// ---- spots.c ----

// Of the sectors on both sides of a linedef, by `bands` where they can move.
ndl_band ndl_line_opening(const ndl_nav *nav, uint32_t line, const ndl_band *bands);

// The nearest point to `near` that is not right at an end.
ndl_vec ndl_point_on_line(const ndl_nav_line *line, ndl_vec near);

#endif

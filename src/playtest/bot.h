// One thread's means of playing. From the top down:
//
// - a pursuit (pursue.c) goes after an objective, such as a key or an exit, in legs;
// - an outline (outline.c, needs.c) says which trigger the next leg must set off;
// - a route (route.c) says how to walk to it, and when doors and lifts allow that;
// - a leg (leg.c, beam.c) follows the route in the simulation, and rewinds when it goes wrong.
//
// What a bot does depends only on its arguments, `random` and `blame`, never on earlier work.
#ifndef NDL_PLAYTEST_BOT_H
#define NDL_PLAYTEST_BOT_H

#include "nodeline/playtest.h"
#include "playtest/heap.h"
#include "playtest/run.h"

// What to get done: an exit if `exits` is set, or else a trigger if there is one, or else `act`.
typedef struct ndl_objective {
    uint32_t exits; // NDL_EXIT_ bits.
    uint32_t trigger;
    uint32_t zone; // Unless NDL_NONE, the trigger must be set off from here.
    ndl_act act;
    uint32_t node; // Where to go, or where the item is.
    ndl_vec at;
    bool is_exact;         // Stand still at that very point.
    uint32_t slot, origin; // The object to touch or kill.
    uint32_t tics;         // To wait.
} ndl_objective;

static inline ndl_objective ndl_objective_of(ndl_act act)
{
    return (ndl_objective){.trigger = NDL_NONE, .zone = NDL_NONE, .act = act, .node = NDL_NONE};
}

ndl_objective ndl_objective_to_exit(uint32_t exits);
ndl_objective ndl_objective_to_trigger(const ndl_bot_course *course, uint32_t trigger);
ndl_objective ndl_objective_to_go(const ndl_bot_course *course, uint32_t node);

// ---- Outlines ----

// A trigger has widened a sector.
typedef struct ndl_outline_change {
    uint32_t trigger, earlier;
    ndl_band band;
} ndl_outline_change;

// A plan that ignores time and forgets nothing: once a trigger is reached, its sectors may have any
// of the heights that it gives them, whenever that suits. Its items are the clusters and then the
// triggers.
typedef struct ndl_bot_outline {
    uint32_t *cost;   // For each item, or NDL_NONE.
    uint32_t *parent; // The way that reached it; for a cluster, perhaps a trigger, counted on.
    uint8_t *marks;
    bool *is_fired; // For each outcome.
    const ndl_band *base;
    ndl_band *bands, *trial;
    ndl_outline_change *changes;
    uint32_t *last_change; // For each sector.
    uint32_t change_count, first_keys, keys;
    uint32_t first_tools, tools;
    size_t change_room;
    uint32_t *stack;
    uint32_t goal; // The item that met the objective, or NDL_NONE.
} ndl_bot_outline;

typedef struct ndl_outline_request {
    const ndl_band *base;           // The heights that need no trigger.
    const ndl_objective *objective; // NULL: go on to the end.
    bool is_immediate;              // Lasting triggers are reached, but do nothing.
    uint32_t from, home; // Clusters to start from, and to stop at as at a goal. NDL_NONE for none.
    const ndl_bot_trigger *granted; // One to take as set off already, or NULL.
} ndl_outline_request;

// Bits of ndl_bot_outline.marks.
enum { NDL_MARK_DONE = 1, NDL_MARK_NEEDED = 2 };

typedef struct ndl_outline_summary {
    uint32_t lasting; // How many lasting triggers the goal needs.
    uint32_t first;   // The item to go for now.
    uint32_t cost;    // Of the first lasting trigger, or else of the goal.
} ndl_outline_summary;

// ---- Routes ----

typedef struct ndl_route_node {
    uint32_t stamp; // The rest holds only if this is the route's.
    uint32_t cost, tic, parent;
    uint32_t next;   // The edge that leads on, or NDL_NONE at the end.
    float remaining; // Negative if the route does not pass near.
    bool is_on_path, has_spot;
} ndl_route_node;

// One try at one trigger or place.
typedef struct ndl_leg {
    ndl_objective objective; // No exit: a trigger or an act.
    ndl_way spot;
    uint32_t way;       // The spot's number, or NDL_NONE.
    uint32_t first_tic; // Of the game, when the forecast began.
    uint32_t tics;      // That the route should take.
    float length;
    bool is_armed;     // As it began.
    bool flies;        // It may, taking off where it must.
    bool is_race;      // Only the quickest path would do.
    int32_t damage;    // That floors should do on the way.
    bool has_deadline; // It passes something that is about to close,
    float safe_length; // but not in this much of its end.
} ndl_leg;

// ---- Styles of play ----

typedef enum ndl_gait { NDL_GAIT_RUN, NDL_GAIT_STRAFE, NDL_GAIT_STRAFE_50 } ndl_gait;

static inline uint32_t ndl_gait_techniques(ndl_gait gait)
{
    return gait == NDL_GAIT_RUN ? 0
                                : 1U << (gait == NDL_GAIT_STRAFE ? NDL_TECHNIQUE_STRAFE_RUN
                                                                 : NDL_TECHNIQUE_STRAFE_50);
}

typedef enum ndl_move {
    NDL_MOVE_FOLLOW,
    NDL_MOVE_VEER, // Follows, but turned by `angle`.
    NDL_MOVE_HOLD,
    NDL_MOVE_DASH, // Towards `angle`.
} ndl_move;

enum { NDL_MOST_TROUBLES = 8 };

// A zeroed struct runs along the route.
typedef struct ndl_style {
    ndl_gait gait;
    ndl_move move;
    ndl_angle angle;
    float top_speed;                     // 0: no limit.
    uint32_t foe;                        // An object to shoot at, or NDL_NO_OBJECT.
    ndl_vec troubles[NDL_MOST_TROUBLES]; // Each halves the speed near it.
    uint32_t trouble_count;
    int32_t headroom; // That a crusher on its way down must leave.
    // For the last part of a leg.
    ndl_vec shift, aim_shift;
    float jump_speed; // 0: no limit.
    int32_t lead;     // Tics too early.
    bool stops_first, keeps_going;
} ndl_style;

typedef enum ndl_leg_status {
    NDL_LEG_GOING,
    NDL_LEG_WAITING, // For what the forecast promises.
    NDL_LEG_DONE,
    NDL_LEG_BLOCKED, // By what it did not foresee. It is time for a new plan.
    NDL_LEG_STUCK,
    NDL_LEG_LOST,
    NDL_LEG_DEAD,
} ndl_leg_status;

// ---- The bot ----

enum { NDL_MOST_BEAM = 10 };

typedef struct ndl_bot {
    const ndl_bot_course *course;
    uint64_t work, most_work;
    uint32_t tic_cost; // As of the last survey.
    uint64_t random;
    uint32_t effort; // From 0. More tries more before giving a leg up.
    ndl_gait gait;   // The slowest to use.
    float greed;     // How far out of its way it goes for supplies. 1 is usual.
    // How often each cluster, trigger and way has let it down, one table after another.
    uint8_t *blame;
    uint8_t *node_blame;
    bool *is_dud; // For each outcome: it has just been seen to do nothing.
    uint32_t deaths, late_arrivals;
    ndl_vec last_trouble;

    ndl_forecast forecast;
    ndl_band *live;   // The heights in the game last looked at.
    int32_t *damages; // For each sector, with the special that it was worked out for.
    int32_t *specials;
    ndl_bot_outline outline;
    ndl_route_node *route;
    uint32_t route_stamp;
    // For each mover: its span if the last route search got to it, or else settled.
    ndl_band *timely;
    ndl_heap heap;
    ndl_game *ghost;
    ndl_run trial, best, checkpoint, probe, earlier[2];
    ndl_run beam[NDL_MOST_BEAM + 1], parents[NDL_MOST_BEAM];
    ndl_arena arena; // Its `failed` stands for all the arrays.
} ndl_bot;

// ---- bot.c ----

// NULL if memory runs out.
ndl_bot *ndl_bot_create(const ndl_bot_course *course);
void ndl_bot_free(ndl_bot *bot);
bool ndl_bot_has_failed(const ndl_bot *bot);

static inline size_t ndl_blame_count(const ndl_bot_course *course)
{
    return (size_t)course->cluster_count + course->trigger_count + course->way_count;
}

// Forgets all earlier work. `blame` may be NULL.
void ndl_bot_reset(ndl_bot *bot, uint64_t seed, const uint8_t *blame, uint64_t most_work);

// False once the work is spent or cancelled.
bool ndl_bot_goes_on(const ndl_bot *bot);

uint32_t ndl_bot_roll(ndl_bot *bot, uint32_t bound);
float ndl_bot_spread(ndl_bot *bot, float most); // From -most to most.
void ndl_bot_step(ndl_bot *bot, ndl_run *run, ndl_command command);

// Reads the heights into `live`, and returns the player's node or NDL_NONE.
uint32_t ndl_bot_look(ndl_bot *bot, const ndl_game *game);

// Also makes the forecast and finds which floors hurt.
uint32_t ndl_bot_survey(ndl_bot *bot, const ndl_game *game);

// After a survey: of what stays changed, wherever the player is.
uint64_t ndl_lasting_hash(const ndl_bot *bot, const ndl_game *game);

static inline void ndl_blame(uint8_t *count, uint32_t amount)
{
    *count = (uint8_t)NDL_MIN(*count + amount, UINT8_MAX);
}

// ---- outline.c ----

void ndl_outline_create(ndl_bot *bot);

// After a survey: the usual request, on the hope that whatever opens will do.
static inline ndl_outline_request ndl_outline_from(const ndl_bot *bot, uint32_t node,
                                                   const ndl_objective *objective)
{
    uint32_t from = node == NDL_NONE ? NDL_NONE : bot->course->nav.nodes[node].cluster;
    return (ndl_outline_request){bot->forecast.span, objective, .from = from, .home = NDL_NONE};
}

// Likewise, for all that can be got to with nothing changed for good.
static inline ndl_outline_request ndl_outline_near(const ndl_bot *bot, uint32_t node)
{
    ndl_outline_request request = ndl_outline_from(bot, node, NULL);
    request.is_immediate = true;
    return request;
}

// Returns whether it met the objective.
bool ndl_outline_find(ndl_bot *bot, const ndl_game *game, ndl_outline_request request);

// After a survey: whether a live trigger would give a key, a tool, or a height that a sector lacks.
bool ndl_trigger_has_work(const ndl_bot *bot, const ndl_game *game, uint32_t trigger);

// ---- needs.c ----

// Marks the items that the goal needs.
ndl_outline_summary ndl_outline_summarise(ndl_bot *bot, const ndl_game *game);

// Whether the cheapest path to an item needs the Wings.
bool ndl_outline_flies_to(const ndl_bot *bot, uint32_t item);

// The item before one on the cheapest path, or NDL_NONE.
uint32_t ndl_outline_before(const ndl_bot *bot, uint32_t item);

// ---- route.c ----

// After a survey. `leg` comes with its objective, and with `flies` if it may use the Wings.
// Returns whether there is a route.
bool ndl_route_find(ndl_bot *bot, const ndl_game *game, uint32_t from, ndl_leg *leg);

// NULL unless the search for the last route came to the node.
static inline const ndl_route_node *ndl_route_at(const ndl_bot *bot, uint32_t node)
{
    return node != NDL_NONE && bot->route[node].stamp == bot->route_stamp ? &bot->route[node]
                                                                          : NULL;
}

static inline bool ndl_route_passes(const ndl_bot *bot, uint32_t node)
{
    return ndl_route_at(bot, node) && bot->route[node].remaining >= 0;
}

bool ndl_edge_is_barred(const ndl_bot *bot, const ndl_game *game, const ndl_nav_edge *edge);

// What standing at a node costs in health, every 32 tics.
int32_t ndl_node_damage(const ndl_bot *bot, uint32_t node);

// ---- steer.c ----

// Where to head, and how fast.
typedef struct ndl_bot_heading {
    ndl_vec to;
    float speed; // On getting there.
    ndl_leg_status status;
    uint32_t clutter; // A cluttered node just ahead, or NDL_NONE.
} ndl_bot_heading;

// After a look, from a node that the route passes.
ndl_bot_heading ndl_follow_route(ndl_bot *bot, const ndl_leg *leg, const ndl_game *game,
                                 uint32_t node, const ndl_style *style);

// Whether the trigger's sectors are still moving, so that setting it off would be wasted.
bool ndl_sectors_are_busy(const ndl_bot *bot, const ndl_leg *leg, const ndl_game *game);

float ndl_route_remaining(const ndl_bot *bot, const ndl_leg *leg, uint32_t node, ndl_vec at);

// ---- controls.c ----

#define NDL_FULL_SPEED 30.0F

// The speed from which a player can slow to `final` within a distance.
float ndl_approach_speed(const ndl_game *game, float distance, float final);

// The command that brings the player's momentum nearest to `velocity`, allowing for ice, currents
// and wind. Unless `facing` is NULL it looks that way.
ndl_command ndl_drive(const ndl_game *game, ndl_vec velocity, ndl_gait gait,
                      const ndl_angle *facing);

// A command's `look` that moves the player's towards this one.
int8_t ndl_look_towards(const ndl_game *game, int32_t look);

// The nearest that a demo's turns can bring the body to an angle.
ndl_angle ndl_nearest_facing(const ndl_object *body, ndl_angle angle);

// The buttons that take up a weapon, or 0 if that is done or under way.
uint8_t ndl_weapon_buttons(const ndl_game *game, uint32_t weapon);

// ---- artifacts.c ----

// A command's `fly` that takes off, and then climbs by `rise` units.
int8_t ndl_fly_towards(const ndl_game *game, int32_t rise);

// After a look, from a node that the route passes: a command's `fly`.
int8_t ndl_fly_along(const ndl_bot *bot, const ndl_leg *leg, const ndl_game *game, uint32_t node);

// The one that survival or a fight calls for, if any. `foe` is what he is firing at, or NULL.
ndl_artifact ndl_artifact_to_use(const ndl_bot *bot, const ndl_leg *leg, const ndl_game *game,
                                 const ndl_object *foe);

// ---- aim.c ----

// These go by the last look, and return whether there is such an angle.
bool ndl_angle_to_press(const ndl_bot *bot, const ndl_game *game, const ndl_leg *leg,
                        ndl_angle *out);
bool ndl_angle_to_shoot(const ndl_bot *bot, const ndl_game *game, const ndl_leg *leg,
                        ndl_angle *out, int32_t *look);

// Whether autoaim would find the object, or beyond its range a level shot, from feet at height `z`.
bool ndl_can_hit(const ndl_bot *bot, ndl_vec from, int32_t z, const ndl_object *object);

// ---- fight.c ----

// For a foe at that distance, and for a switch or a barrel.
uint32_t ndl_best_weapon(const ndl_game *game, float distance);
uint32_t ndl_truest_weapon(const ndl_game *game);

// What a player's health, armor, weapons, ammunition and artifacts are worth.
float ndl_vitality(const ndl_game *game);

// Bit 1 << ammo for each kind that he has a weapon for.
uint32_t ndl_usable_ammo(const ndl_game *game);

// The damage that his ammunition can do.
int32_t ndl_firepower(const ndl_game *game);

// Of being among the monsters and missiles as they are. Less is better.
float ndl_danger(const ndl_game *game, const ndl_leg *leg);

// After a look: those that can be shot at, nearest first. Returns how many.
uint32_t ndl_find_foes(const ndl_bot *bot, const ndl_game *game, uint32_t *foes, uint32_t most);

// A shootable thing other than a monster that overlaps a player at `at`, or a barrel that is
// exploding near by, or NDL_NO_OBJECT.
uint32_t ndl_find_clutter(const ndl_game *game, ndl_vec at);

bool ndl_has_monsters(const ndl_game *game);

// ---- supplies.c ----

// After a route: an item that is worth the detour. Returns whether there is one.
bool ndl_supply_on_route(ndl_bot *bot, const ndl_game *game, const ndl_leg *leg,
                         ndl_objective *out);

// After a survey: one that `next` cannot do without, or that is badly needed. It makes an outline.
bool ndl_supply_needed(ndl_bot *bot, const ndl_game *game, uint32_t from, const ndl_leg *next,
                       ndl_objective *out);

// ---- tic.c ----

// Plays one tic of a leg, and says how it is going.
ndl_leg_status ndl_play_tic(ndl_bot *bot, const ndl_leg *leg, ndl_run *run, const ndl_style *style);

// ---- leg.c ----

// Leaves `run` as it was unless the result is NDL_LEG_DONE or NDL_LEG_BLOCKED.
ndl_leg_status ndl_play_leg(ndl_bot *bot, const ndl_leg *leg, ndl_run *run);

// Varies how a leg ends.
void ndl_vary_ending(ndl_bot *bot, const ndl_leg *leg, ndl_style *style);

// ---- beam.c ----

// Plays from `start` into bot->trial, trying many moves at each turn.
ndl_leg_status ndl_play_beam(ndl_bot *bot, const ndl_leg *leg, const ndl_game *start,
                             uint32_t effort);

// ---- pursue.c ----

typedef enum ndl_pursuit_end {
    NDL_PURSUIT_DONE,
    NDL_PURSUIT_CHANGED, // Not done, but something lasting has happened.
    NDL_PURSUIT_FAILED,  // The run is as far as it got.
} ndl_pursuit_end;

ndl_pursuit_end ndl_pursue(ndl_bot *bot, ndl_run *run, const ndl_objective *objective,
                           bool stops_at_change);

// Fires a shot to wake monsters, and waits for them to come. Returns whether he got through that.
bool ndl_make_noise(ndl_bot *bot, ndl_run *run, uint32_t tics);

// ---- wander.c ----

// Goes somewhere and tries random input, to find what no outline foresees. Returns whether it did.
bool ndl_wander(ndl_bot *bot, ndl_run *run);

#endif

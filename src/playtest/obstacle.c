// Saying what stopped a search. From the exit, it looks back for the cheapest way that a player
// could take if he ignored heights, and failing that if he were thinner too. The first thing that
// this way ignores is the obstacle, unless it only waits for a key or a switch: then it asks about
// that.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/tester.h"

enum { THIN_RADIUS = 5, NEAR = 80, MOST_CAUSES = 4, DOOR_COST = 300, LEDGE_COST = 50000 };

typedef struct inquiry {
    ndl_bot *bot;
    const ndl_bot_course *course;
    const ndl_game *game;
    const ndl_nav *nav; // The course's, or a thin player's.
    uint32_t *cost, *next;
    ndl_groups arrivals; // The triggers that lead to each cluster.
    ndl_obstacle obstacle;
    uint32_t cause; // The trigger that would remove it, or NDL_NONE.
} inquiry;

#define DESCRIBE(q, what, ...)    \
    ((q)->obstacle.kind = (what), \
     snprintf((q)->obstacle.text, sizeof(q)->obstacle.text, __VA_ARGS__))

static bool is_reached(const inquiry *q, uint32_t node)
{
    const ndl_nav *own = &q->course->nav;
    node = q->nav == own ? node : ndl_nav_node_at(own, q->nav->nodes[node].at);
    return node != NDL_NONE && own->nodes[node].is_live &&
           q->bot->outline.cost[own->nodes[node].cluster] != NDL_NONE;
}

static bool can_step(const inquiry *q, uint32_t from, uint32_t to, const ndl_band *bands)
{
    return ndl_can_pass(ndl_node_band(q->nav, from, bands), ndl_node_band(q->nav, to, bands),
                        q->bot->outline.tools & NDL_TOOL_WINGS);
}

static void offer(inquiry *q, uint32_t node, uint32_t cost, uint32_t next)
{
    if (node != NDL_NONE && cost < q->cost[node]) {
        q->cost[node] = cost;
        q->next[node] = next;
        ndl_heap_push(&q->bot->heap, cost, node);
    }
}

// A little in front of a linedef, where even a thin player fits.
static ndl_vec point_before(const ndl_bot_course *c, const ndl_bot_trigger *t)
{
    if (t->act > NDL_ACT_SHOOT)
        return t->at;
    ndl_vec along = ndl_vec_unit(c->nav.lines[t->subject].delta);
    return ndl_vec_along(t->at, (ndl_vec){along.y, -along.x}, 2 * THIN_RADIUS);
}

static void offer_trigger(inquiry *q, const ndl_bot_trigger *t, uint32_t cost, uint32_t next)
{
    if (q->nav != &q->course->nav)
        offer(q, ndl_nav_locate(q->nav, point_before(q->course, t), NULL, 0), cost, next);
    for (uint32_t i = 0; q->nav == &q->course->nav && i < t->spot_count; i++)
        offer(q, q->course->ways[t->first_spot + i].node, cost, next);
}

// Returns the reached node that the way starts from, or NDL_NONE.
static uint32_t look_back(inquiry *q, const ndl_bot_trigger *target)
{
    const ndl_bot_course *c = q->course;
    memset(q->cost, 0xFF, q->nav->node_count * sizeof *q->cost);
    q->bot->heap.count = 0;
    offer_trigger(q, target, 0, NDL_NONE);
    for (uint32_t cost, node; ndl_heap_pop(&q->bot->heap, &cost, &node);) {
        if (cost > q->cost[node])
            continue;
        if (is_reached(q, node))
            return node;
        NDL_FOR_EACH_EDGE(edge, q->nav, node)
        {
            uint32_t toll = can_step(q, edge->to, node, q->bot->outline.bands) ? 0
                            : can_step(q, edge->to, node, c->range)            ? DOOR_COST
                                                                               : LEDGE_COST;
            offer(q, edge->to, cost + edge->length + toll, node);
        }
        uint32_t own = q->nav == &c->nav ? node : ndl_nav_node_at(&c->nav, q->nav->nodes[node].at);
        if (own == NDL_NONE || !c->nav.nodes[own].is_live ||
            c->clusters[c->nav.nodes[own].cluster].node != own)
            continue;
        uint32_t cluster = c->nav.nodes[own].cluster;
        for (uint32_t i = q->arrivals.starts[cluster]; i < q->arrivals.starts[cluster + 1]; i++) {
            const ndl_bot_trigger *t = &c->triggers[q->arrivals.items[i]];
            if (t->act != NDL_ACT_JUMP ||
                q->bot->outline.cost[c->ways[t->first_spot].cluster] == NDL_NONE)
                offer_trigger(q, t, cost + DOOR_COST, NDL_NONE);
        }
    }
    return NDL_NONE;
}

static const char *key_colour(const inquiry *q, uint32_t keys)
{
    ndl_key key = NDL_KEY_BLUE;
    while (key < NDL_KEY_RED && !(keys & (NDL_KEYCARD(key) | NDL_SKULL_KEY(key))))
        key++;
    return ndl_profile_key_colour(ndl_bot_profile(q->game), key);
}

static bool has_reached_spot(const inquiry *q, const ndl_bot_trigger *t)
{
    for (uint32_t i = t->first_spot; i < t->first_spot + t->spot_count; i++) {
        if (q->bot->outline.cost[q->course->ways[i].cluster] != NDL_NONE)
            return true;
    }
    return false;
}

static bool lacks_launcher(const inquiry *q, const ndl_bot_trigger *t)
{
    for (uint32_t i = t->first_spot; i < t->first_spot + t->spot_count; i++) {
        const ndl_way *spot = &q->course->ways[i];
        if (spot->tools & ~q->bot->outline.tools & NDL_TOOL_LAUNCHER &&
            q->bot->outline.cost[spot->cluster] != NDL_NONE)
            return true;
    }
    return false;
}

static void blame_lock(inquiry *q, const ndl_bot_trigger *lock)
{
    const ndl_bot_course *c = q->course;
    uint32_t missing = ndl_special_of(c, lock).keys & ~q->bot->outline.keys;
    q->cause = NDL_NONE;
    for (uint32_t i = 0; i < c->jumps_start; i++)
        q->cause = c->triggers[i].keys & missing ? i : q->cause;
    missing = q->cause == NDL_NONE ? missing : c->triggers[q->cause].keys;
    q->obstacle.line = lock->subject;
    q->obstacle.at = ndl_vec_vertex(lock->at);
    DESCRIBE(q, NDL_OBSTACLE_LOCK, "linedef %u needs the %s key%s", lock->subject,
             key_colour(q, missing),
             q->cause == NDL_NONE ? ", and there is none on this skill" : "");
}

// Of the triggers that would help a footing, one that can be got to is the best to ask about.
static const ndl_bot_trigger *find_mover(inquiry *q, const ndl_nav_footing *footing)
{
    const ndl_bot_course *c = q->course;
    const ndl_bot_trigger *best = NULL;
    int best_merit = -1;
    for (const ndl_bot_trigger *t = c->triggers; t < c->triggers + c->jumps_start; t++) {
        const ndl_outcome *outcome = t->outcome == NDL_NONE ? NULL : &c->outcomes[t->outcome];
        for (uint32_t i = 0; outcome && i < outcome->count * footing->mover_count; i++) {
            const ndl_widening *w = &outcome->widenings[i / footing->mover_count];
            ndl_band now = q->bot->outline.bands[w->sector], then = ndl_band_joined(now, w->band);
            int merit = 2 * ndl_trigger_is_live(t, q->game) +
                        (has_reached_spot(q, t) && !ndl_trigger_opens(t, q->bot->outline.keys));
            if (w->sector == footing->movers[i % footing->mover_count] &&
                memcmp(&now, &then, sizeof now) != 0 && merit > best_merit) {
                best = t;
                best_merit = merit;
                q->obstacle.sector = w->sector;
            }
        }
    }
    return best;
}

// One that is still to be had, or NDL_NONE.
static uint32_t find_tool(const inquiry *q, uint32_t tool)
{
    const ndl_bot_course *c = q->course;
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        if (c->triggers[i].tools & tool && ndl_trigger_is_live(&c->triggers[i], q->game))
            return i;
    }
    return NDL_NONE;
}

static void blame_heights(inquiry *q, uint32_t from, uint32_t to)
{
    const ndl_band *bands = q->bot->outline.bands;
    ndl_band a = ndl_node_band(q->nav, from, bands), b = ndl_node_band(q->nav, to, bands);
    const ndl_nav_footing *footing = &q->nav->footings[q->nav->nodes[to].footing];
    q->obstacle.at = ndl_vec_vertex(q->nav->nodes[to].at);
    q->obstacle.sector = footing->mover_count ? footing->movers[0] : q->nav->nodes[to].sector;
    const ndl_bot_trigger *mover = find_mover(q, footing);
    if (mover && has_reached_spot(q, mover) && !ndl_trigger_opens(mover, q->bot->outline.keys)) {
        blame_lock(q, mover);
        return;
    }
    bool is_spent = mover && !ndl_trigger_is_live(mover, q->game);
    q->cause = mover && !is_spent ? (uint32_t)(mover - q->course->triggers) : NDL_NONE;
    q->obstacle.line = mover && mover->act <= NDL_ACT_SHOOT ? mover->subject : NDL_NONE;
    char why[64] = "";
    if (q->obstacle.line != NDL_NONE)
        snprintf(why, sizeof why, "; linedef %u, which moves it, %s", mover->subject,
                 is_spent ? "is spent" : "was not reached");
    if (!mover && q->course->nav.has_flight && ndl_can_pass(a, b, true)) {
        q->cause = find_tool(q, NDL_TOOL_WINGS);
        snprintf(why, sizeof why, "; the %s %s", ndl_artifact_name(NDL_ARTIFACT_WINGS),
                 q->cause == NDL_NONE ? "are spent" : "were not reached");
    }
    int32_t room = b.ceiling - NDL_MAX(a.low, b.low);
    if (room <= 0)
        DESCRIBE(q, NDL_OBSTACLE_DOOR, "sector %u stays shut%s", q->obstacle.sector, why);
    else if (room < NDL_BOT_HEIGHT)
        DESCRIBE(q, NDL_OBSTACLE_DOOR, "an opening at sector %u is only %d high%s",
                 q->obstacle.sector, room, why);
    else
        DESCRIBE(q, NDL_OBSTACLE_LEDGE, "a ledge is %d high, and no jump reaches it%s",
                 b.low - a.high, why);
}

static bool blame_thing(inquiry *q, ndl_vec at)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(q->game), &count);
    for (const ndl_object *o = objects; o < objects + count; o++) {
        bool is_overhead = ndl_body_has(q->game, NDL_RAVEN_OVER_UNDER) &&
                           ndl_to_units(o->z) - ndl_to_units(o->floor) > NDL_BOT_HEIGHT;
        if (o->slot_use != NDL_SLOT_LIVE || is_overhead ||
            (o->flags & (NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE)) != NDL_FLAG_SOLID ||
            ndl_box_distance(at, ndl_vec_at(o)) >=
                (float)(ndl_to_units(o->radius) + NDL_BOT_RADIUS))
            continue;
        q->obstacle.thing = o->origin;
        q->obstacle.at = (ndl_vertex){o->x, o->y};
        DESCRIBE(q, NDL_OBSTACLE_THING, "thing %u (%s) is in the way", o->origin,
                 ndl_world_defs(ndl_game_world(q->game))->things[o->type].name);
        return true;
    }
    return false;
}

typedef struct ruler {
    const ndl_nav *nav;
    float fraction;
} ruler;

static bool stop_at_wall(void *context, uint32_t line, float fraction)
{
    ruler *r = context;
    r->fraction = r->nav->lines[line].blocks ? fraction : 1;
    return !r->nav->lines[line].blocks;
}

// The least room between walls, east to west or north to south.
static int32_t width_at(const ndl_nav *nav, ndl_vec at)
{
    float widths[2] = {0};
    for (uint32_t way = 0; way < 4; way++) {
        static const ndl_vec ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
        ruler r = {nav, 1};
        ndl_nav_cast(nav, at, ndl_vec_along(at, ways[way], NEAR), stop_at_wall, &r);
        widths[way % 2] += r.fraction * NEAR;
    }
    return (int32_t)floorf(NDL_MIN(widths[0], widths[1]) + 0.5F);
}

static bool blame_way(inquiry *q, uint32_t start)
{
    bool is_thin = q->nav != &q->course->nav;
    float run = 0;
    uint32_t node = start;
    int32_t width = NEAR;
    for (; q->next[node] != NDL_NONE && (!is_thin || run < NEAR); node = q->next[node]) {
        const ndl_nav_edge *edge = ndl_nav_edge_between(q->nav, node, q->next[node]);
        if (!can_step(q, node, q->next[node], q->bot->outline.bands)) {
            blame_heights(q, node, q->next[node]);
            return true;
        }
        if (is_thin && (blame_thing(q, edge->at) || blame_thing(q, q->nav->nodes[edge->to].at)))
            return true;
        width = NDL_MIN(width, width_at(&q->course->nav, edge->at));
        run += edge->length;
    }
    if (!is_thin)
        return false;
    node = q->next[start] == NDL_NONE ? start : q->next[start];
    q->obstacle.at = ndl_vec_vertex(q->nav->nodes[node].at);
    q->obstacle.sector = q->nav->nodes[node].sector;
    if (width == 2 * NDL_BOT_RADIUS)
        DESCRIBE(q, NDL_OBSTACLE_GAP,
                 "a gap is exactly as wide as a player, so only a glide passes it");
    else if (width < 2 * NDL_BOT_RADIUS)
        DESCRIBE(q, NDL_OBSTACLE_GAP, "a gap is %d wide, and a player %d", width,
                 2 * NDL_BOT_RADIUS);
    else
        DESCRIBE(q, NDL_OBSTACLE_GAP, "a gap is too narrow for a player");
    return true;
}

static bool inquire(inquiry *q, const ndl_nav *nav, const ndl_bot_trigger *target)
{
    q->nav = nav;
    q->cost = calloc(2 * (size_t)nav->node_count + 1, sizeof *q->cost);
    q->next = q->cost ? q->cost + nav->node_count : NULL;
    uint32_t start = q->cost ? look_back(q, target) : NDL_NONE;
    bool is_found = start != NDL_NONE && blame_way(q, start);
    free(q->cost);
    q->nav = NULL;
    return is_found;
}

static bool inquire_thinly(inquiry *q, const ndl_bot_trigger *target)
{
    const ndl_bot_course *c = q->course;
    ndl_nav thin = {.map = c->map,
                    .tree = c->nav.tree,
                    .lines = c->nav.lines,
                    .is_movable = c->nav.is_movable,
                    .radius = THIN_RADIUS,
                    .height = 1};
    const ndl_vec seed = point_before(c, target);
    bool is_found = !ndl_nav_build(&thin, &seed, 1, NULL) && inquire(q, &thin, target);
    ndl_nav_free(&thin);
    return is_found;
}

static void name_target(const inquiry *q, const ndl_bot_trigger *t, char *text, size_t size)
{
    if (t->exit)
        snprintf(text, size, "the exit");
    else if (t->keys)
        snprintf(text, size, "the %s key", key_colour(q, t->keys));
    else if (t->tools)
        snprintf(text, size, "the %s", ndl_def_of_slot(q->course->start, t->subject)->name);
    else
        snprintf(text, size, "%s %u", t->act <= NDL_ACT_SHOOT ? "linedef" : "thing",
                 t->act <= NDL_ACT_SHOOT ? t->subject : t->origin);
}

static void trace_causes(inquiry *q, const ndl_bot_trigger *target)
{
    for (int depth = 0; depth < MOST_CAUSES && ndl_meter_advance(q->course->meter, 0); depth++) {
        inquiry deeper = *q;
        deeper.obstacle = (ndl_obstacle){.at = ndl_vec_vertex(target->at),
                                         .line = NDL_NONE,
                                         .sector = NDL_NONE,
                                         .thing = NDL_NONE};
        deeper.cause = NDL_NONE;
        char name[32];
        name_target(q, target, name, sizeof name);
        if (has_reached_spot(q, target) && !ndl_trigger_opens(target, q->bot->outline.keys)) {
            blame_lock(&deeper, target);
        } else if (lacks_launcher(q, target)) {
            deeper.cause = find_tool(q, NDL_TOOL_LAUNCHER);
            deeper.obstacle.thing = target->origin;
            DESCRIBE(&deeper, NDL_OBSTACLE_BOSS,
                     "only a blast reaches thing %u, and no weapon with one was got",
                     target->origin);
        } else if (has_reached_spot(q, target)) {
            DESCRIBE(&deeper, NDL_OBSTACLE_LEDGE,
                     "%s is near, but at the wrong height or behind something shut", name);
        } else if (inquire(&deeper, &q->course->nav, target) || inquire_thinly(&deeper, target)) {
            size_t used = strlen(deeper.obstacle.text);
            snprintf(deeper.obstacle.text + used, sizeof deeper.obstacle.text - used,
                     ", on the way to %s", name);
        } else if (depth) {
            return;
        } else {
            DESCRIBE(&deeper, NDL_OBSTACLE_CUT_OFF, "no opening or teleporter leads to %s", name);
        }
        *q = deeper;
        if (q->cause == NDL_NONE || &q->course->triggers[q->cause] == target)
            return;
        target = &q->course->triggers[q->cause];
    }
}

static void explain(inquiry *q, const ndl_bot_trigger *exit)
{
    const ndl_bot_course *c = q->course;
    ndl_arena arena = {0};
    uint32_t *clusters = NDL_NEW(&arena, uint32_t, c->trigger_count);
    for (uint32_t i = 0; clusters && i < c->trigger_count; i++)
        clusters[i] = c->triggers[i].destination == NDL_NONE || c->triggers[i].act == NDL_ACT_WARP
                          ? NDL_NONE
                          : c->nav.nodes[c->triggers[i].destination].cluster;
    if (clusters)
        q->arrivals = ndl_group_items(&arena, clusters, c->trigger_count, c->cluster_count);
    if (!arena.failed)
        trace_causes(q, exit);
    q->bot->arena.failed |= arena.failed;
    ndl_arena_free(&arena);
}

static void blame_play(inquiry *q, const ndl_search_report *report)
{
    uint32_t first = ndl_outline_summarise(q->bot, q->game).first - q->course->cluster_count;
    const ndl_bot_trigger *next = &q->course->triggers[first];
    q->obstacle.at = ndl_vec_vertex(report->trouble);
    if (next->act == NDL_ACT_KILL) {
        q->obstacle.thing = next->origin;
        q->obstacle.at = ndl_vec_vertex(next->at);
        DESCRIBE(q, NDL_OBSTACLE_BOSS, "thing %u must die, and was not killed", next->origin);
    } else if (report->late_arrivals > 2 * report->deaths) {
        DESCRIBE(q, NDL_OBSTACLE_TIMING, "the way opens, but shuts before the player gets there");
    } else if (report->deaths) {
        DESCRIBE(q, NDL_OBSTACLE_DEATH, "the way seems open, but the player kept dying");
    } else {
        DESCRIBE(q, NDL_OBSTACLE_UNKNOWN,
                 "the way seems open, but the search did not get past here");
    }
}

ndl_obstacle ndl_find_obstacle(ndl_team *team, const ndl_run *run, uint32_t exits,
                               const ndl_search_report *report)
{
    const ndl_bot_course *c = team->course;
    ndl_bot *bot = ndl_team_lend(team, UINT64_MAX);
    inquiry q = {bot, c, run->game,
                 .obstacle = {.line = NDL_NONE, .sector = NDL_NONE, .thing = NDL_NONE}};
    q.obstacle.at = ndl_vec_vertex(ndl_vec_at(ndl_bot_body(run->game)));
    const ndl_bot_trigger *exit = NULL;
    for (const ndl_bot_trigger *t = c->triggers; t < c->triggers + c->jumps_start; t++) {
        if (t->exit & exits &&
            (!exit || (t->spot_count && (!exit->spot_count || t->exit < exit->exit))))
            exit = t;
    }
    ndl_objective objective = ndl_objective_to_exit(exits);
    uint32_t node = ndl_bot_survey(bot, run->game);
    if (!exit)
        DESCRIBE(&q, NDL_OBSTACLE_NO_EXIT, "nothing that a player can do was seen to end the map");
    else if (node == NDL_NONE)
        DESCRIBE(&q, NDL_OBSTACLE_GAP, "the player has no room to move");
    else if (ndl_outline_find(bot, run->game, ndl_outline_from(bot, node, &objective)))
        blame_play(&q, report);
    else
        explain(&q, exit);
    ndl_team_charge(team, bot);
    return q.obstacle;
}

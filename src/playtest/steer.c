// Following a route: heading for the furthest point of it that can be run to in a straight line.
#include <stdlib.h>

#include "playtest/bot.h"

enum { MOST_POINTS = 28, LOOK_AHEAD = 320, WAIT_LIMIT = 40 * NDL_TICS_PER_SECOND };

typedef struct lookout {
    ndl_bot *bot;
    const ndl_nav *nav;
    const ndl_leg *leg;
    const ndl_game *game;
    const ndl_style *style;
    ndl_vec at;
    uint32_t node;
    bool may_fly, is_flying;
} lookout;

float ndl_route_remaining(const ndl_bot *bot, const ndl_leg *leg, uint32_t node, ndl_vec at)
{
    const ndl_nav *nav = &bot->course->nav;
    // Measuring to a point some way on is smooth across the path as well as along it.
    float run = 0;
    for (int i = 0; i < MOST_POINTS && bot->route[node].next != NDL_NONE &&
                    (run < 2 * NDL_NAV_CELL || !bot->route[node].is_on_path);
         i++) {
        const ndl_nav_edge *edge = &nav->edges[bot->route[node].next];
        run += bot->route[node].is_on_path ? edge->length : 0;
        node = edge->to;
    }
    ndl_vec to = bot->route[node].next == NDL_NONE ? leg->spot.at : nav->nodes[node].at;
    return bot->route[node].remaining + ndl_vec_distance(at, to);
}

static bool crusher_threatens(const lookout *l, const ndl_nav_footing *from,
                              const ndl_nav_footing *to)
{
    for (uint32_t i = 0; i < to->mover_count; i++) {
        uint32_t sector = to->movers[i];
        bool is_new = l->bot->forecast.cycles[sector] & NDL_CEILING_CYCLES;
        for (uint32_t k = 0; is_new && k < from->mover_count; k++)
            is_new = from->movers[k] != sector;
        ndl_moving_plane plane;
        for (uint32_t cursor = 0; is_new && ndl_next_moving_plane(l->game, &cursor, &plane);) {
            if (plane.sector == sector && plane.is_ceiling && plane.direction < 0 &&
                l->bot->live[sector].ceiling - l->bot->live[sector].low <
                    NDL_MIN(NDL_BOT_HEIGHT + l->style->headroom,
                            plane.high - l->bot->live[sector].low - 4))
                return true;
        }
    }
    return false;
}

static bool is_passable(const lookout *l, uint32_t from, uint32_t to, bool flies)
{
    const ndl_nav_footing *a = &l->nav->footings[l->nav->nodes[from].footing];
    const ndl_nav_footing *b = &l->nav->footings[l->nav->nodes[to].footing];
    return a == b ||
           (ndl_can_pass(ndl_band_of(a, l->bot->live), ndl_band_of(b, l->bot->live), flies) &&
            !crusher_threatens(l, a, b));
}

// Off the path, a short cut must meet nothing that the route may have been avoiding.
static bool may_cut_into(const lookout *l, uint32_t from, uint32_t to)
{
    const ndl_bot *bot = l->bot;
    if (to == NDL_NONE || !ndl_route_passes(bot, to) ||
        !is_passable(l, from, to, l->is_flying && bot->route[to].is_on_path))
        return false;
    const ndl_nav_edge *edge = ndl_nav_edge_between(l->nav, from, to);
    if (!edge || ndl_edge_is_barred(bot, l->game, edge))
        return false;
    if (bot->route[from].next == (uint32_t)(edge - l->nav->edges))
        return true;
    const ndl_nav_node *a = &l->nav->nodes[from], *b = &l->nav->nodes[to];
    if (a->footing != b->footing && !bot->route[to].is_on_path &&
        ndl_node_band(l->nav, from, bot->live).low - ndl_node_band(l->nav, to, bot->live).low >
            NDL_BOT_STEP)
        return false;
    return bot->route[to].is_on_path ||
           (b->overhangs <= a->overhangs && b->is_cluttered <= a->is_cluttered &&
            !bot->node_blame[to] && ndl_node_damage(bot, to) <= ndl_node_damage(bot, from));
}

// `from` is in the player's node.
static bool is_clear(const lookout *l, ndl_vec from, ndl_vec to)
{
    const ndl_nav *nav = l->nav;
    int32_t x = ndl_nav_column(nav, from.x), y = ndl_nav_row(nav, from.y);
    int32_t run = ndl_nav_column(nav, to.x) - x, rise = ndl_nav_row(nav, to.y) - y;
    int32_t east = run > 0 ? 1 : -1, north = rise > 0 ? 1 : -1, error = abs(run) - abs(rise);
    uint32_t node = l->node;
    for (int32_t step = 0, steps = abs(run) + abs(rise); step < steps; step++) {
        bool goes_across = error > 0 || !rise;
        x += goes_across ? east : 0;
        y += goes_across ? 0 : north;
        error += goes_across ? -2 * abs(rise) : 2 * abs(run);
        uint32_t next = ndl_nav_sample(nav, x, y);
        if (next == node)
            continue;
        // A player who leans on a wall is nearer to it than any sample.
        if (may_cut_into(l, node, next))
            node = next;
        else if (step >= 2)
            return false;
    }
    return true;
}

static bool would_be_wasted(const ndl_bot *bot, const ndl_leg *leg, const ndl_game *game,
                            const ndl_bot_trigger *trigger)
{
    enum { LIFT_TICS = 8 * NDL_TICS_PER_SECOND }; // One may have been started on the way.
    const ndl_bot_course *c = bot->course;
    if (ndl_game_tic(game) - leg->first_tic > NDL_MAX(bot->forecast.tics, leg->tics) + LIFT_TICS)
        return false;
    const ndl_outcome *outcome = &c->outcomes[trigger->outcome];
    for (uint32_t i = 0; i < outcome->count; i++) {
        uint32_t sector = outcome->widenings[i].sector;
        if (ndl_world_sector_is_busy(ndl_game_world(game), sector) && !c->is_restless[sector] &&
            !bot->forecast.cycles[sector] && ndl_sector_will_rest(game, sector))
            return true;
    }
    return false;
}

bool ndl_sectors_are_busy(const ndl_bot *bot, const ndl_leg *leg, const ndl_game *game)
{
    const ndl_objective *objective = &leg->objective;
    return objective->trigger != NDL_NONE && objective->act <= NDL_ACT_SHOOT &&
           would_be_wasted(bot, leg, game, &bot->course->triggers[objective->trigger]);
}

// Such linedefs often come in rows and rings, of which the first does the work.
static bool has_spent_twin(const ndl_bot_course *c, const ndl_game *game,
                           const ndl_bot_trigger *trigger)
{
    for (const ndl_bot_trigger *t = c->triggers; t < c->triggers + c->jumps_start; t++) {
        if (t->outcome == trigger->outcome && !ndl_trigger_is_live(t, game))
            return true;
    }
    return false;
}

// A linedef that works once is spent even if its sectors are busy.
static bool spoils_line(const lookout *l, const ndl_nav_edge *edge)
{
    const ndl_bot_course *c = l->bot->course;
    const ndl_bot_trigger *trigger =
        edge->line == NDL_NONE ? NULL : &c->triggers[c->line_triggers[edge->line]];
    return trigger && !trigger->repeats && trigger->lasts && l->style->gait != NDL_GAIT_STRAFE_50 &&
           ndl_trigger_is_live(trigger, l->game) &&
           would_be_wasted(l->bot, l->leg, l->game, trigger) &&
           !has_spent_twin(c, l->game, trigger);
}

static ndl_leg_status status_at_gate(const lookout *l, const ndl_way_gate *gate)
{
    uint32_t tic = ndl_game_tic(l->game) - l->leg->first_tic;
    // A frame's worth of lateness is only rounding.
    uint32_t due =
        ndl_gate_opens_at(l->nav, gate, &l->bot->forecast, tic - NDL_MIN(tic, NDL_SHORT_FRAME));
    bool cycles = false;
    for (size_t k = 0; k < NDL_COUNT(gate->footings); k++) {
        const ndl_nav_footing *footing =
            gate->footings[k] == NDL_NONE ? NULL : &l->nav->footings[gate->footings[k]];
        for (uint32_t i = 0; footing && i < footing->mover_count; i++)
            cycles |= l->bot->forecast.cycles[footing->movers[i]];
    }
    if (due == NDL_NONE)
        return NDL_LEG_BLOCKED;
    if (cycles)
        return tic < l->leg->tics + WAIT_LIMIT ? NDL_LEG_WAITING : NDL_LEG_BLOCKED;
    // Otherwise it should be open by now, and something has upset the forecast.
    return due + 2 * NDL_SHORT_FRAME > tic && tic <= l->bot->forecast.tics + NDL_SHORT_FRAME
               ? NDL_LEG_WAITING
               : NDL_LEG_BLOCKED;
}

typedef struct waypoints {
    ndl_vec points[MOST_POINTS + 2];
    uint32_t count;
    bool ends_still;
    bool has_beyond; // The last point is only where the one before is passed towards.
} waypoints;

static void add_ending(const lookout *l, waypoints *w, ndl_bot_heading *heading)
{
    const ndl_leg *leg = l->leg;
    ndl_act act = leg->objective.act;
    if (ndl_sectors_are_busy(l->bot, leg, l->game))
        heading->status = NDL_LEG_WAITING;
    else if (!ndl_gate_is_open(l->nav, &leg->spot.gate, l->bot->live))
        heading->status = status_at_gate(l, &leg->spot.gate);
    ndl_vec end = ndl_vec_along(leg->spot.at, l->style->shift, 1);
    if (ndl_nav_node_at(l->nav, end) == NDL_NONE ||
        !ndl_route_passes(l->bot, ndl_nav_node_at(l->nav, end)) ||
        ndl_node_band(l->nav, ndl_nav_node_at(l->nav, end), l->bot->live).low !=
            ndl_node_band(l->nav, leg->spot.node, l->bot->live).low)
        end = leg->spot.at;
    bool goes_through =
        heading->status == NDL_LEG_GOING && (act == NDL_ACT_CROSS || act == NDL_ACT_TOUCH ||
                                             (act == NDL_ACT_JUMP && !l->style->stops_first));
    bool is_there = l->node == leg->spot.node || ndl_vec_distance(l->at, end) < 4;
    w->ends_still = !goes_through;
    if (goes_through && is_there && act != NDL_ACT_JUMP) {
        w->count = 0;
        w->points[w->count++] = ndl_vec_along(leg->spot.aim, l->style->aim_shift, 1);
        return;
    }
    w->points[w->count++] = end;
    if ((w->has_beyond = goes_through))
        w->points[w->count++] = leg->spot.aim;
}

static waypoints list_waypoints(const lookout *l, ndl_bot_heading *heading)
{
    const ndl_nav *nav = l->nav;
    waypoints w = {0};
    uint32_t node = l->node, run = 0;
    for (; l->bot->route[node].next != NDL_NONE; node = nav->edges[l->bot->route[node].next].to) {
        const ndl_nav_edge *edge = &nav->edges[l->bot->route[node].next];
        if (w.count == MOST_POINTS || run > LOOK_AHEAD)
            return w;
        bool spoils = spoils_line(l, edge);
        if (spoils || !is_passable(l, node, edge->to, l->may_fly)) {
            ndl_way_gate gate =
                ndl_step_gate(nav->nodes[node].footing, nav->nodes[edge->to].footing, l->may_fly);
            heading->status = spoils ? NDL_LEG_WAITING : status_at_gate(l, &gate);
            w.points[w.count++] = nav->nodes[node].at;
            w.ends_still = true;
            return w;
        }
        if (nav->nodes[edge->to].is_cluttered && heading->clutter == NDL_NONE &&
            ndl_find_clutter(l->game, nav->nodes[edge->to].at))
            heading->clutter = edge->to;
        w.points[w.count++] = edge->at;
        run += edge->length;
    }
    add_ending(l, &w, heading);
    return w;
}

static float corner_speed(const lookout *l, const waypoints *w, uint32_t chosen)
{
    enum { SLOWEST = 3, BEYOND = 48 };
    ndl_vec corner = w->points[chosen];
    uint32_t next = chosen;
    float run = 0;
    for (; next + 1 < w->count && ndl_vec_distance(corner, w->points[next]) < BEYOND; next++)
        ;
    for (uint32_t i = chosen; i + 1 < w->count; i++)
        run += ndl_vec_distance(w->points[i], w->points[i + 1]);
    float most = w->ends_still ? ndl_approach_speed(l->game, run, 0) : NDL_FULL_SPEED;
    if (next == chosen)
        return most;
    float straightness = ndl_vec_dot(ndl_vec_unit(ndl_vec_to(l->at, corner)),
                                     ndl_vec_unit(ndl_vec_to(corner, w->points[next])));
    straightness = NDL_MAX(straightness, 0);
    return NDL_MIN(most, SLOWEST + 20 * straightness * straightness);
}

ndl_bot_heading ndl_follow_route(ndl_bot *bot, const ndl_leg *leg, const ndl_game *game,
                                 uint32_t node, const ndl_style *style)
{
    const ndl_raven_player *raven = ndl_bot_raven(game);
    const lookout l = {bot,
                       &bot->course->nav,
                       leg,
                       game,
                       style,
                       ndl_vec_at(ndl_bot_body(game)),
                       node,
                       .may_fly =
                           leg->flies && (raven->flight || raven->counts[NDL_ARTIFACT_WINGS]),
                       .is_flying = ndl_body_has(game, NDL_RAVEN_FLYING)};
    ndl_bot_heading heading = {.clutter = NDL_NONE};
    waypoints w = list_waypoints(&l, &heading);
    uint32_t chosen = w.count - 1 - w.has_beyond;
    while (chosen && !is_clear(&l, l.at, w.points[chosen]))
        chosen = chosen * 3 / 4;
    heading.to = w.points[chosen];
    heading.speed = corner_speed(&l, &w, chosen);
    // A node need not be convex. But going to its middle may be what he got stuck by.
    ndl_vec middle = l.nav->nodes[node].at;
    if (!chosen && bot->route[node].next != NDL_NONE && ndl_vec_distance(l.at, middle) > 3 &&
        !is_clear(&l, l.at, heading.to) && is_clear(&l, l.at, middle) &&
        (!style->trouble_count || is_clear(&l, middle, heading.to))) {
        heading.to = middle;
        heading.speed = 2;
    }
    return heading;
}

// Routes: Dijkstra's search over nodes, which waits for doors and lifts as the forecast has them.
// Nodes near the path then learn the way back to it, so that steering needs no memory.
#include "playtest/bot.h"

enum {
    HOPEFUL_SPEED = 22, // Paths along edges are longer than those that a player takes.
    HURRIED_SPEED = 27,
    WAIT_COST = 14, // For each tic.
    OVERHANG_COST = 24,
    CLUTTER_COST = 400,
    DROP_COST = 60,
    CLIMB_COST = 80, // In flight.
    LINE_COST = 30,
    ONE_OFF_LINE_COST = 300,
    BLAME_COST = 300,
    CORRIDOR = 420, // How far from the path the way back is known.
    NEAR_SIGHT = 640,
    COST_OF_NODE = 200, // In units of work.
};

typedef struct router {
    ndl_bot *bot;
    const ndl_nav *nav;
    const ndl_game *game;
    ndl_leg *leg;
    uint32_t first_spot, spot_count;
    const ndl_object *quarry; // What is to be killed, if anything.
    float sight;              // How far from it to look for a shot.
    bool is_proof;            // Against floors.
    bool hurries;             // Only time counts.
    uint32_t best_cost;
} router;

static ndl_route_node *visit(ndl_bot *bot, uint32_t node)
{
    ndl_route_node *n = &bot->route[node];
    if (n->stamp != bot->route_stamp)
        *n =
            (ndl_route_node){bot->route_stamp, .cost = NDL_NONE, .next = NDL_NONE, .remaining = -1};
    return n;
}

bool ndl_edge_is_barred(const ndl_bot *bot, const ndl_game *game, const ndl_nav_edge *edge)
{
    return ndl_edge_diverts(bot->course, edge) &&
           ndl_world_line_specials(ndl_game_world(game))[edge->line];
}

int32_t ndl_node_damage(const ndl_bot *bot, uint32_t node)
{
    const ndl_nav_node *n = &bot->course->nav.nodes[node];
    return n->overhangs ? 0 : bot->damages[n->sector];
}

static uint32_t cost_of(const router *r, const ndl_nav_edge *edge, uint32_t wait)
{
    const ndl_bot *bot = r->bot;
    const ndl_nav_node *to = &r->nav->nodes[edge->to];
    if (r->hurries)
        return edge->length + wait * HURRIED_SPEED;
    uint32_t cost = edge->length + wait * WAIT_COST;
    if (!r->is_proof)
        cost += cost * (uint32_t)NDL_MIN(ndl_node_damage(bot, edge->to), 40) / 2;
    cost +=
        (to->overhangs ? OVERHANG_COST : 0U) + (to->is_cluttered ? CLUTTER_COST : 0U) +
        (uint32_t)(bot->node_blame[edge->to] * BLAME_COST + bot->blame[to->cluster] * edge->length);
    if (bot->forecast.cycles[to->sector] & NDL_CEILING_CYCLES && r->nav->is_movable[to->sector])
        cost += 4U * edge->length;
    if (edge->line != NDL_NONE && ndl_world_line_specials(ndl_game_world(r->game))[edge->line])
        cost += r->nav->lines[edge->line].rank == NDL_RANK_REPEATS ? LINE_COST : ONE_OFF_LINE_COST;
    return cost;
}

static void expand(router *r, uint32_t node)
{
    ndl_bot *bot = r->bot;
    const ndl_route_node from = bot->route[node];
    uint32_t footing = r->nav->nodes[node].footing;
    ndl_band band = ndl_node_band(r->nav, node, bot->forecast.span);
    for (uint32_t i = 0; i < r->nav->footings[footing].mover_count; i++) {
        uint32_t sector = r->nav->footings[footing].movers[i];
        bot->timely[sector] = bot->forecast.span[sector];
    }
    NDL_FOR_EACH_EDGE(edge, r->nav, node)
    {
        ndl_route_node *to = visit(bot, edge->to);
        uint32_t other = r->nav->nodes[edge->to].footing, tic = from.tic, extra = 0;
        if (to->cost <= from.cost ||
            (edge->line != NDL_NONE && ndl_edge_is_barred(bot, r->game, edge)))
            continue;
        if (other != footing) {
            ndl_band beyond = ndl_band_of(&r->nav->footings[other], bot->forecast.span);
            if (!ndl_can_pass(band, beyond, r->leg->flies))
                continue;
            if (r->nav->footings[other].mover_count || r->nav->footings[footing].mover_count) {
                ndl_way_gate gate = ndl_step_gate(footing, other, r->leg->flies);
                if ((tic = ndl_gate_opens_at(r->nav, &gate, &bot->forecast, tic)) == NDL_NONE)
                    continue;
            }
            extra = !r->hurries && band.low - beyond.high > NDL_BOT_STEP ? DROP_COST : 0;
            extra += ndl_can_step(band, beyond) ? 0 : CLIMB_COST;
        }
        uint32_t cost = from.cost + extra + cost_of(r, edge, tic - from.tic);
        if (cost < to->cost) {
            to->cost = cost;
            to->parent = node;
            // Whole tics would lose the short edges.
            to->tic = r->hurries ? NDL_MAX(tic, cost / HURRIED_SPEED)
                                 : tic + (edge->length + cost % HOPEFUL_SPEED) / HOPEFUL_SPEED;
            ndl_heap_push(&bot->heap, cost, edge->to);
        }
    }
}

static void offer_end(router *r, const ndl_way *spot, uint32_t number, uint32_t extra)
{
    const ndl_route_node *n = &r->bot->route[spot->node];
    uint32_t tic = ndl_gate_opens_at(r->nav, &spot->gate, &r->bot->forecast, n->tic);
    uint32_t cost = n->cost + spot->cost + extra + (tic - n->tic) * WAIT_COST;
    if (tic != NDL_NONE && cost < r->best_cost) {
        r->best_cost = cost;
        r->leg->spot = *spot;
        r->leg->way = number;
        r->leg->tics = tic;
    }
}

static ndl_way open_spot(uint32_t node, ndl_vec at)
{
    return (ndl_way){.gate = ndl_open_gate(), .node = node, .at = at, .aim = at};
}

static bool can_use(const router *r, const ndl_way *spot)
{
    return (r->leg->flies || !spot->gate.flies) && !(spot->tools & ~ndl_tools_held(r->game)) &&
           (spot->line == NDL_NONE ||
            !ndl_world_line_specials(ndl_game_world(r->game))[spot->line]);
}

static void try_ends(router *r, uint32_t node)
{
    const ndl_bot *bot = r->bot;
    const ndl_bot_course *c = bot->course;
    const ndl_objective *objective = &r->leg->objective;
    const ndl_nav_node *n = &r->nav->nodes[node];
    for (uint32_t i = r->first_spot; bot->route[node].has_spot && i < r->first_spot + r->spot_count;
         i++) {
        uint32_t blame = bot->blame[c->cluster_count + c->trigger_count + i];
        // An aimed shot is judged by where the object is now, unless something is about to open.
        bool is_stale = r->quarry && !ndl_needs_rockets(&c->ways[i]);
        if (c->ways[i].node == node && can_use(r, &c->ways[i]))
            offer_end(r, &c->ways[i], i,
                      blame * blame * BLAME_COST + (is_stale ? 4 * NEAR_SIGHT : 0));
    }
    if (node == objective->node) {
        ndl_way spot = open_spot(node, objective->at);
        offer_end(r, &spot, NDL_NONE, 0);
    }
    if (r->quarry && !n->overhangs && !bot->node_blame[node]) {
        float distance = ndl_vec_distance(n->at, ndl_vec_at(r->quarry));
        uint32_t extra = distance < NEAR_SIGHT / 2.0F ? 0 : (uint32_t)(2 * distance - NEAR_SIGHT);
        if (distance > r->sight || bot->route[node].cost + extra >= r->best_cost)
            return;
        r->bot->work += 8 * COST_OF_NODE;
        ndl_way spot = open_spot(node, n->at);
        if (ndl_can_hit(bot, n->at, ndl_node_band(r->nav, node, bot->live).low, r->quarry))
            offer_end(r, &spot, NDL_NONE, extra);
    }
}

static bool can_pass(const router *r, uint32_t from, uint32_t to, const ndl_band *bands)
{
    return ndl_can_pass(ndl_node_band(r->nav, from, bands), ndl_node_band(r->nav, to, bands),
                        r->leg->flies);
}

static void lay_path(router *r)
{
    ndl_bot *bot = r->bot;
    ndl_leg *leg = r->leg;
    float damage = 0;
    bot->heap.count = 0;
    leg->length = 0;
    leg->safe_length = 0;
    leg->has_deadline = !ndl_gate_is_open(r->nav, &leg->spot.gate, bot->forecast.settled);
    for (uint32_t node = leg->spot.node;;) {
        ndl_route_node *n = &bot->route[node];
        n->is_on_path = true;
        n->remaining = leg->length;
        ndl_heap_push(&bot->heap, 0, node);
        if (n->parent == NDL_NONE)
            break;
        const ndl_nav_edge *edge = ndl_nav_edge_between(r->nav, n->parent, node);
        bot->route[n->parent].next = (uint32_t)(edge - r->nav->edges);
        leg->safe_length = leg->has_deadline ? leg->safe_length : leg->length;
        leg->length += edge->length;
        damage += (float)(edge->length * ndl_node_damage(bot, node));
        leg->has_deadline |= !can_pass(r, n->parent, node, bot->forecast.settled);
        node = n->parent;
    }
    leg->damage = r->is_proof ? 0 : (int32_t)(damage / (32 * 14));
}

// Each node near the path is led to the part of it that it is nearest to.
static void widen_path(router *r)
{
    ndl_bot *bot = r->bot;
    const ndl_nav *nav = r->nav;
    for (uint32_t distance, node;
         ndl_heap_pop(&bot->heap, &distance, &node) && distance < CORRIDOR;) {
        bot->work += COST_OF_NODE;
        NDL_FOR_EACH_EDGE(out, nav, node)
        {
            ndl_route_node *beside = visit(bot, out->to);
            bool is_step = nav->nodes[out->to].footing != nav->nodes[node].footing;
            if (beside->remaining >= 0 ||
                (is_step && !can_pass(r, out->to, node, bot->forecast.span)))
                continue;
            const ndl_nav_edge *back = ndl_nav_edge_between(nav, out->to, node);
            if (!back || ndl_edge_is_barred(bot, r->game, back))
                continue;
            bool is_awkward = nav->nodes[out->to].is_cluttered || nav->nodes[out->to].overhangs ||
                              (is_step && !can_pass(r, out->to, node, bot->forecast.settled));
            beside->next = (uint32_t)(back - nav->edges);
            beside->remaining = bot->route[node].remaining + back->length / 2.0F;
            ndl_heap_push(&bot->heap, distance + back->length + (is_awkward ? CORRIDOR / 4 : 0),
                          out->to);
        }
    }
}

static bool find(ndl_bot *bot, const ndl_game *game, uint32_t from, ndl_leg *leg, bool hurries)
{
    const ndl_bot_course *c = bot->course;
    const ndl_objective *objective = &leg->objective;
    router r = {bot, &c->nav, game, leg, .hurries = hurries, .best_cost = NDL_NONE};
    r.is_proof = ndl_bot_player(game)->powers[NDL_POWER_SUIT] > 4 * NDL_TICS_PER_SECOND ||
                 ndl_has_flight(game);
    leg->flies |= ndl_has_flight(game);
    r.quarry = objective->act == NDL_ACT_KILL ? ndl_bot_object(game, objective->slot) : NULL;
    r.sight = objective->trigger != NDL_NONE && ndl_is_boss(&c->triggers[objective->trigger])
                  ? NDL_GUN_RANGE
                  : 1.5F * NEAR_SIGHT;
    leg->is_race = hurries;
    leg->is_armed = ndl_firepower(game);
    leg->first_tic = ndl_game_tic(game);
    bot->route_stamp++;
    for (uint32_t i = 0; i < c->mover_count; i++)
        bot->timely[c->movers[i]] = bot->forecast.settled[c->movers[i]];
    if (objective->trigger != NDL_NONE) {
        r.first_spot = c->triggers[objective->trigger].first_spot;
        r.spot_count = c->triggers[objective->trigger].spot_count;
    }
    for (const ndl_way *spot = c->ways + r.first_spot; spot < c->ways + r.first_spot + r.spot_count;
         spot++) {
        if (objective->zone == NDL_NONE || objective->zone == c->clusters[spot->cluster].zone)
            visit(bot, spot->node)->has_spot = true;
    }
    visit(bot, from)->cost = 0;
    bot->route[from].parent = NDL_NONE;
    bot->heap.count = 0;
    ndl_heap_push(&bot->heap, 0, from);
    for (uint32_t cost, node; ndl_heap_pop(&bot->heap, &cost, &node) && cost < r.best_cost;) {
        if (cost > bot->route[node].cost)
            continue;
        bot->work += COST_OF_NODE;
        try_ends(&r, node);
        expand(&r, node);
    }
    if (r.best_cost == NDL_NONE)
        return false;
    lay_path(&r);
    widen_path(&r);
    return true;
}

// The cheapest way to a node may come too late where a worse one would not.
bool ndl_route_find(ndl_bot *bot, const ndl_game *game, uint32_t from, ndl_leg *leg)
{
    return find(bot, game, from, leg, false) ||
           (bot->forecast.track_count && bot->late_arrivals && find(bot, game, from, leg, true));
}

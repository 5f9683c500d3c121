// Running jumps, found by flying rays from every ledge. Each becomes a trigger that takes the
// player to where it lands.
#include <stdlib.h>

#include "base/hash.h"
#include "nodeline/playtest.h"
#include "playtest/course.h"

enum {
    DIRECTIONS = 16,
    MOST_DIRECTIONS = 128,
    RAYS_PER_CLUSTER = 384,
    STRIDE = 6,
    LONGEST_JUMP = 900,
    LONGEST_RUN_UP = 288,
    RUN_UP_STRIDE = 12,
    CURVED_RUN_UP = 40, // What coming round a bend may add to a straight run.
    STRIDE_COST = 15,   // In units of work.
    LEAST_DROP = 8,
    JUMP_COST = 500,
    STRAFE_COST = 8000,
    STRAFE_50_COST = NDL_LAST_RESORT,
    SLOTS = 1 << 19,
};

// The thrust of each gait, in units a tic each tic. See ndl_gait.
static const float thrusts[] = {1.5625F, 2.0F, 2.2097F};

typedef struct candidate {
    uint64_t key; // Its two clusters. 0 in an empty slot.
    ndl_way spot;
    uint32_t landing;
} candidate;

typedef struct finder {
    ndl_bot_course *course;
    uint32_t *slots; // One more than a place in `candidates`.
    candidate *candidates;
    uint32_t count;
    size_t room;
    ndl_band *bands;        // For each footing.
    uint32_t *ledge_counts; // For each cluster.
    float speeds[NDL_COUNT(thrusts)][(LONGEST_RUN_UP + CURVED_RUN_UP) / RUN_UP_STRIDE + 2];
} finder;

typedef struct flight {
    uint32_t ledge; // The last node on the ground.
    ndl_vec from, direction;
    uint32_t via;
    int32_t run_up; // -1 until it is measured.
    uint32_t door;  // The footing of one that the run-up passes, from `door_at` back.
    int32_t door_at;
    bool may_use_lifts; // For the run-up.
} flight;

// How far below the ledge the feet are after so many tics. Vanilla: P_ZMovement
static float drop_after(float tics)
{
    return tics < 2 ? 0 : tics * (tics - 1) / 2 - 1;
}

static void tabulate_speeds(finder *f)
{
    for (size_t gait = 0; gait < NDL_COUNT(thrusts); gait++) {
        float speed = 0, run = 0;
        for (size_t i = 0; i < NDL_COUNT(f->speeds[0]); i++) {
            while (run <= (float)(i * RUN_UP_STRIDE)) {
                speed = speed * 29 / 32 + thrusts[gait];
                run += speed;
            }
            f->speeds[gait][i] = speed;
        }
    }
}

static bool stays_put(void *context, uint32_t line, float fraction)
{
    (void)fraction;
    const ndl_bot_course *c = context;
    return !c->nav.lines[line].rank || !ndl_edge_diverts(c, &(ndl_nav_edge){.line = line});
}

static void measure_run_up(ndl_bot_course *c, flight *fl)
{
    uint32_t zone = ndl_zone_of(c, fl->ledge), last = fl->ledge;
    for (fl->run_up = 0; fl->run_up < LONGEST_RUN_UP; fl->run_up += RUN_UP_STRIDE) {
        uint32_t node = ndl_nav_node_at(
            &c->nav, ndl_vec_along(fl->from, fl->direction, (float)-(fl->run_up + RUN_UP_STRIDE)));
        if (node == NDL_NONE || !c->nav.nodes[node].is_live || c->nav.nodes[node].is_cluttered)
            return;
        ndl_band here = ndl_node_band(&c->nav, node, c->range);
        ndl_band ahead = ndl_node_band(&c->nav, last, c->range);
        if (abs(here.high - ahead.high) > NDL_BOT_STEP ||
            here.ceiling - here.high < NDL_BOT_HEIGHT ||
            (ndl_zone_of(c, node) != zone && here.low != ahead.low && !fl->may_use_lifts))
            return;
        ndl_vec at = ndl_vec_along(fl->from, fl->direction, (float)-fl->run_up);
        if (!ndl_nav_cast(&c->nav, at, ndl_vec_along(at, fl->direction, -RUN_UP_STRIDE), stays_put,
                          c))
            return;
        ndl_band first = ndl_node_band(&c->nav, node, c->first_heights);
        if (!ndl_has_room(first) && fl->door == NDL_NONE) {
            fl->door = c->nav.nodes[node].footing;
            fl->door_at = fl->run_up;
        }
        last = node;
    }
}

static int32_t highest_landing(const finder *f, size_t gait, int32_t run_up, float distance)
{
    // The last step on the ground may end anywhere short of the edge, so a little is lost.
    float tics = distance / f->speeds[gait][run_up / RUN_UP_STRIDE] + 0.25F;
    return NDL_BOT_STEP - (int32_t)drop_after(tics);
}

static void keep_if_best(finder *f, candidate offer)
{
    uint32_t *slot;
    for (uint64_t hash = ndl_mix(offer.key); *(slot = &f->slots[hash % SLOTS]); hash++) {
        candidate *old = &f->candidates[*slot - 1];
        if (old->key == offer.key) {
            *old = offer.spot.cost < old->spot.cost ? offer : *old;
            return;
        }
    }
    if (f->count < SLOTS / 2 && NDL_RESERVE(f->candidates, f->room, f->count + 1)) {
        f->candidates[f->count] = offer;
        *slot = ++f->count;
    }
}

static void offer_landing(finder *f, flight *fl, uint32_t node, float distance)
{
    ndl_bot_course *c = f->course;
    const ndl_nav *nav = &c->nav;
    if (fl->run_up < 0)
        measure_run_up(c, fl);
    const ndl_nav_node *ledge = &nav->nodes[fl->ledge], *landing = &nav->nodes[node];
    int32_t rise = f->bands[landing->footing].low - f->bands[ledge->footing].high;
    ndl_way spot = {.gate = ndl_gate_of(NDL_GATE_JUMP, ledge->footing, landing->footing, fl->via),
                    .aim = ndl_vec_along(fl->from, fl->direction, distance)};
    size_t gait = 0;
    while (gait < NDL_COUNT(thrusts) - 1 && highest_landing(f, gait, fl->run_up, distance) < rise)
        gait++;
    spot.gate.high =
        highest_landing(f, NDL_COUNT(thrusts) - 1, fl->run_up + CURVED_RUN_UP, distance);
    if (spot.gate.high < rise)
        return;
    int32_t run_up = fl->run_up;
    while (
        !gait && run_up > 2 * RUN_UP_STRIDE &&
        highest_landing(f, 0, run_up / 2, distance + NDL_BOT_RADIUS) >= rise + NDL_BOT_STEP / 2 &&
        !nav->footings[ledge->footing].mover_count && !nav->footings[landing->footing].mover_count)
        run_up -= RUN_UP_STRIDE;
    if (fl->door != NDL_NONE && run_up > fl->door_at) {
        if (highest_landing(f, gait, fl->door_at, distance) >= rise || fl->via != NDL_NONE)
            run_up = fl->door_at;
        else
            spot.gate.footings[2] = fl->door;
    }
    bool is_doubtful = highest_landing(f, gait, run_up, distance) < rise;
    spot.cost = JUMP_COST + (uint32_t)(4 * distance) + (uint32_t)(LONGEST_RUN_UP - fl->run_up) / 2 +
                (gait == 2 ? STRAFE_50_COST
                 : gait    ? STRAFE_COST
                           : 0U) +
                (is_doubtful ? STRAFE_50_COST : 0U);
    spot.at = ndl_vec_along(fl->from, fl->direction, (float)-run_up);
    spot.node = run_up ? ndl_nav_node_at(nav, spot.at) : fl->ledge;
    spot.gate.low = run_up;
    if (fl->may_use_lifts) {
        // The lift must be at its top.
        spot.gate.footings[0] = nav->nodes[spot.node].footing;
        spot.gate.high = f->bands[landing->footing].low - f->bands[spot.gate.footings[0]].high;
        if (f->bands[spot.gate.footings[0]].low == f->bands[spot.gate.footings[0]].high)
            return;
    }
    keep_if_best(f, (candidate){(uint64_t)(2 * ledge->cluster + 1 + fl->may_use_lifts) << 32 |
                                    landing->cluster,
                                spot, node});
}

static void fly(finder *f, flight fl)
{
    const ndl_bot_course *c = f->course;
    const ndl_nav *nav = &c->nav;
    const float fastest = thrusts[NDL_COUNT(thrusts) - 1] * 32 / 3;
    ndl_band start = f->bands[nav->nodes[fl.ledge].footing], last = start;
    uint32_t last_footing = nav->nodes[fl.ledge].footing, zone = ndl_zone_of(c, fl.ledge);
    int32_t via_gap = NDL_FAR;
    for (int32_t units = STRIDE; units < LONGEST_JUMP; units += STRIDE) {
        uint32_t node = ndl_nav_node_at(nav, ndl_vec_along(fl.from, fl.direction, (float)units));
        f->course->work += STRIDE_COST;
        if (node == NDL_NONE || !nav->nodes[node].is_live)
            return;
        uint32_t footing = nav->nodes[node].footing;
        ndl_band band = f->bands[footing];
        int32_t drop = (int32_t)drop_after((float)units / fastest), z = start.high - drop;
        if (band.low > z + NDL_BOT_STEP || band.ceiling - NDL_BOT_HEIGHT < start.low - 4 * drop ||
            (units == STRIDE && band.low >= z))
            return;
        if (footing != last_footing && units > STRIDE && band.high - last.low > NDL_BOT_STEP &&
            ndl_zone_of(c, node) != zone) {
            offer_landing(f, &fl, node, (float)units - STRIDE / 2.0F);
            flight longer = {fl.ledge, fl.from, fl.direction, fl.via, -1, NDL_NONE, 0, true};
            if (fl.run_up < LONGEST_RUN_UP / 3 && start.low == start.high && band.low == band.high)
                offer_landing(f, &longer, node, (float)units - STRIDE / 2.0F);
        }
        if (z <= band.low)
            return;
        if (footing != last_footing && nav->footings[footing].mover_count) {
            ndl_band first = ndl_band_of(&nav->footings[footing], c->first_heights);
            int32_t gap = first.ceiling - NDL_MAX(first.low, z) - NDL_MAX(first.low - z, 0);
            fl.via = gap < via_gap ? footing : fl.via;
            via_gap = NDL_MIN(gap, via_gap);
        }
        last = band;
        last_footing = footing;
    }
}

static int32_t drop_at(const finder *f, uint32_t node, const ndl_nav_edge *edge)
{
    const ndl_nav *nav = &f->course->nav;
    uint32_t footing = nav->nodes[node].footing, below = nav->nodes[edge->to].footing;
    return below == footing ? 0 : f->bands[footing].high - f->bands[below].low;
}

static void count_ledges(finder *f, uint32_t node)
{
    const ndl_nav *nav = &f->course->nav;
    NDL_FOR_EACH_EDGE(edge, nav, node)
    {
        f->ledge_counts[nav->nodes[node].cluster] += drop_at(f, node, edge) >= LEAST_DROP;
    }
}

static void fly_from(finder *f, uint32_t node)
{
    const ndl_nav *nav = &f->course->nav;
    uint32_t footing = nav->nodes[node].footing;
    // A window has few edges to fly from, so each gets more directions.
    uint32_t most = DIRECTIONS;
    while (most < MOST_DIRECTIONS &&
           most * f->ledge_counts[nav->nodes[node].cluster] < RAYS_PER_CLUSTER)
        most *= 2;
    NDL_FOR_EACH_EDGE(edge, nav, node)
    {
        int32_t drop = drop_at(f, node, edge);
        uint32_t directions = drop < LEAST_DROP ? 0 : drop > NDL_BOT_STEP ? most : DIRECTIONS;
        // Neighbouring edges take turns at the directions in between.
        uint32_t between = (uint32_t)(edge - nav->edges) % 3;
        for (uint32_t i = 0; i < directions; i++) {
            ndl_angle turn = UINT32_MAX / directions + 1;
            ndl_vec direction =
                ndl_vec_facing(turn * i + (i % (directions / 4) ? turn / 3 * between : 0));
            uint32_t behind =
                ndl_nav_node_at(nav, ndl_vec_along(edge->at, direction, -STRIDE / 2.0F));
            if (behind != NDL_NONE && nav->nodes[behind].footing == footing &&
                nav->nodes[behind].is_live)
                fly(f, (flight){behind, edge->at, direction, NDL_NONE, -1, NDL_NONE, 0, false});
        }
    }
}

void ndl_find_jumps(ndl_bot_course *c)
{
    const ndl_nav *nav = &c->nav;
    ndl_arena scratch = {0};
    finder f = {.course = c,
                .slots = NDL_NEW(&scratch, uint32_t, SLOTS),
                .ledge_counts = NDL_NEW(&scratch, uint32_t, c->cluster_count),
                .bands = NDL_NEW(&scratch, ndl_band, nav->footing_count)};
    c->arena.failed |= scratch.failed;
    tabulate_speeds(&f);
    for (uint32_t i = 0; !scratch.failed && i < nav->footing_count; i++)
        f.bands[i] = ndl_band_of(&nav->footings[i], c->range);
    for (uint32_t i = 0; !scratch.failed && i < nav->node_count; i++) {
        if (nav->nodes[i].is_live)
            count_ledges(&f, i);
    }
    for (uint32_t i = 0; !scratch.failed && i < nav->node_count; i++) {
        if (nav->nodes[i].is_live)
            fly_from(&f, i);
        if (i % 4096 == 0 && !ndl_meter_advance(c->meter, 0))
            break;
    }
    for (uint32_t i = 0; i < f.count && !c->arena.failed; i++) {
        const candidate *jump = &f.candidates[i];
        uint32_t trigger = ndl_add_trigger(c, (ndl_bot_trigger){.act = NDL_ACT_JUMP,
                                                                .outcome = NDL_NONE,
                                                                .repeats = true,
                                                                .opened_by = UINT64_MAX,
                                                                .destination = jump->landing,
                                                                .at = jump->spot.aim});
        if (trigger != NDL_NONE)
            ndl_add_spot(c, trigger, jump->spot);
    }
    free(f.candidates);
    ndl_arena_free(&scratch);
}

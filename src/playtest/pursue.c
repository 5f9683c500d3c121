// Going after an objective, one leg at a time, with a new plan after each.
#include <string.h>

#include "playtest/bot.h"

enum {
    MOST_LEGS = 400,
    MOST_SETBACKS = 8,
    MOST_BLOCKS = 4,
    MOST_REMEMBERED = 64,
    EXIT_FLOOR_TICS = 60 * NDL_TICS_PER_SECOND,
};

typedef struct pursuer {
    ndl_bot *bot;
    ndl_run *run;
    const ndl_objective *objective;
    ndl_objective fetch; // An item to fetch first.
    bool has_fetch;
    uint32_t node;
    uint32_t setbacks, earlier_count;
    bool has_waited;
    bool has_missed;       // Since the last trigger, something was going to close too soon.
    bool may_dawdle;       // Whatever is about to close can be opened again.
    uint32_t blocks;       // Legs in a row that ended so.
    uint32_t was_dud;      // The last outcome that did nothing, or NDL_NONE.
    uint32_t last_outcome; // Of the leg just done, or NDL_NONE.
    uint32_t used[MOST_REMEMBERED], used_count; // Triggers, since the last lasting change.
} pursuer;

static uint8_t *blame_of_way(ndl_bot *bot, uint32_t way)
{
    return &bot->blame[bot->course->cluster_count + bot->course->trigger_count + way];
}

// The first cluster of the outline that no route came to is the one at fault. The triggers that
// should have opened it were too slow.
static void blame_outline(ndl_bot *bot, uint32_t item)
{
    const ndl_bot_course *c = bot->course;
    uint32_t culprit = item;
    for (uint32_t at = item; at != NDL_NONE; at = ndl_outline_before(bot, at)) {
        const ndl_route_node *n =
            at < c->cluster_count ? ndl_route_at(bot, c->clusters[at].node) : NULL;
        if (n && n->cost != NDL_NONE)
            break;
        culprit = at;
    }
    ndl_blame(&bot->blame[culprit], 1);
    if (culprit >= c->cluster_count)
        ndl_blame(blame_of_way(bot, bot->outline.parent[culprit]), 1);
    bot->last_trouble = culprit < c->cluster_count ? c->clusters[culprit].at
                                                   : c->triggers[culprit - c->cluster_count].at;
}

static ndl_leg leg_for(const pursuer *p, ndl_objective objective)
{
    if (objective.act == NDL_ACT_KILL && objective.trigger != NDL_NONE) {
        const ndl_bot_trigger *t = &p->bot->course->triggers[objective.trigger];
        objective.slot = ndl_trigger_object(t, p->run->game);
        if (objective.slot != t->subject)
            objective.origin = ndl_bot_object(p->run->game, objective.slot)->origin;
    }
    return (ndl_leg){.objective = objective};
}

typedef enum plan_result { PLANNED, NO_ROUTE, NO_OUTLINE } plan_result;

// First on the hope that whatever is open now will do, then on what can be got to in time, and at
// last on what stays open.
static plan_result plan(pursuer *p, const ndl_objective *objective, ndl_leg *leg)
{
    ndl_bot *bot = p->bot;
    const ndl_bot_course *c = bot->course;
    const ndl_game *game = p->run->game;
    *leg = leg_for(p, *objective);
    if (objective->act == NDL_ACT_WAIT && !objective->exits) {
        leg->objective.node = p->node;
        leg->objective.at = ndl_vec_at(ndl_bot_body(game));
    }
    bool may_be_direct =
        !objective->exits && (objective->act == NDL_ACT_WAIT || objective->act == NDL_ACT_KILL);
    if (may_be_direct && ndl_route_find(bot, game, p->node, leg) && leg->way == NDL_NONE)
        return PLANNED;
    plan_result result = NO_OUTLINE;
    uint32_t first = NDL_NONE;
    const ndl_band *const bases[] = {bot->forecast.span, bot->timely, bot->forecast.settled};
    for (size_t pass = 0, last = bot->forecast.track_count ? NDL_COUNT(bases) - 1 : 0; pass <= last;
         pass++) {
        ndl_outline_request request = {bases[pass], objective,
                                       .from = c->nav.nodes[p->node].cluster, .home = NDL_NONE};
        if (!ndl_outline_find(bot, game, request)) {
            // What it hoped for is passing, and will not come again.
            p->setbacks += pass ? MOST_SETBACKS / 2 : 0;
            bot->late_arrivals += pass > 0;
            break;
        }
        first = ndl_outline_summarise(bot, game).first;
        bool is_goal = first == bot->outline.goal && !objective->exits;
        *leg = leg_for(p, is_goal ? *objective
                                  : ndl_objective_to_trigger(c, first - c->cluster_count));
        leg->flies = ndl_outline_flies_to(bot, first);
        // Where a door or lift is set off from decides whether it is any use.
        if (!is_goal && bot->blame[first] && leg->objective.act <= NDL_ACT_SHOOT)
            leg->objective.zone = c->clusters[c->ways[bot->outline.parent[first]].cluster].zone;
        if (ndl_route_find(bot, game, p->node, leg))
            return PLANNED;
        p->has_missed |= pass < last;
        result = NO_ROUTE;
        if (pass == last)
            blame_outline(bot, first);
    }
    return result;
}

static plan_result plan_with_supplies(pursuer *p, ndl_leg *leg)
{
    ndl_bot *bot = p->bot;
    const ndl_game *game = p->run->game;
    if (p->has_fetch) {
        const ndl_object *item = ndl_bot_object(game, p->fetch.slot);
        bool is_there = item->slot_use == NDL_SLOT_LIVE && item->origin == p->fetch.origin &&
                        item->flags & NDL_FLAG_SPECIAL;
        if (is_there && !bot->node_blame[p->fetch.node] && plan(p, &p->fetch, leg) == PLANNED)
            return PLANNED;
        ndl_blame(&bot->node_blame[p->fetch.node], is_there);
        p->has_fetch = false;
    }
    plan_result result = plan(p, p->objective, leg);
    if (result != PLANNED || leg->objective.act == NDL_ACT_WAIT)
        return result;
    ndl_leg detour = {0};
    if (leg->is_race)
        return PLANNED;
    if (ndl_supply_on_route(bot, game, leg, &detour.objective)) {
        if (ndl_route_find(bot, game, p->node, &detour)) {
            *leg = detour;
            return PLANNED;
        }
        return plan(p, p->objective, leg);
    }
    bool races = leg->has_deadline && !ndl_needs_rockets(&leg->spot) &&
                 (!p->may_dawdle || p->used_count > MOST_REMEMBERED / 4);
    if (races || !ndl_supply_needed(bot, game, p->node, leg, &p->fetch))
        return PLANNED;
    p->has_fetch = plan(p, &p->fetch, leg) == PLANNED;
    ndl_blame(&bot->node_blame[p->fetch.node], !p->has_fetch);
    return p->has_fetch ? PLANNED : plan(p, p->objective, leg);
}

static void blame_leg(pursuer *p, const ndl_leg *leg, ndl_leg_status status)
{
    enum { NEAR_END = 160 };
    ndl_bot *bot = p->bot;
    const ndl_bot_course *c = bot->course;
    bot->deaths += status == NDL_LEG_DEAD;
    if (ndl_vec_distance(bot->last_trouble, leg->spot.at) <
            NEAR_END + (leg->objective.act == NDL_ACT_JUMP
                            ? ndl_vec_distance(leg->spot.at, leg->spot.aim)
                            : 0) ||
        leg->objective.trigger == NDL_NONE) {
        ndl_blame(&bot->node_blame[leg->spot.node], 1);
        if (leg->way != NDL_NONE) {
            ndl_blame(blame_of_way(bot, leg->way), 2);
            ndl_blame(&bot->blame[c->cluster_count + leg->objective.trigger],
                      leg->objective.act == NDL_ACT_JUMP ? 3 : 1);
        }
        if (leg->objective.act == NDL_ACT_JUMP)
            return;
    }
    uint32_t node = ndl_nav_locate(&c->nav, bot->last_trouble, NULL, 0);
    for (float run = 0; ndl_route_passes(bot, node) && bot->route[node].next != NDL_NONE &&
                        run < 2 * NDL_NAV_CELL;) {
        const ndl_nav_edge *edge = &c->nav.edges[bot->route[node].next];
        run += edge->length;
        ndl_blame(&bot->node_blame[edge->to], 2);
        if (c->nav.nodes[edge->to].cluster != c->nav.nodes[node].cluster || run >= 2 * NDL_NAV_CELL)
            ndl_blame(&bot->blame[c->nav.nodes[edge->to].cluster], 1);
        node = edge->to;
    }
}

// Needing one trigger again and again means that it does not last long enough, or does nothing.
static void note_use(pursuer *p, const ndl_leg *leg)
{
    ndl_bot *bot = p->bot;
    uint32_t trigger = leg->objective.trigger, times = 0;
    if (trigger == NDL_NONE || leg->objective.act == NDL_ACT_KILL)
        return;
    const ndl_bot_trigger *t = &bot->course->triggers[trigger];
    p->may_dawdle = t->repeats && t->act == NDL_ACT_USE && !bot->late_arrivals;
    for (uint32_t i = 0; i < NDL_MIN(p->used_count, MOST_REMEMBERED); i++)
        times += p->used[i] == trigger;
    p->used[p->used_count++ % MOST_REMEMBERED] = trigger;
    bot->late_arrivals += times && p->has_missed;
    p->has_missed = false;
    if (!times)
        return;
    if (p->has_fetch) {
        ndl_blame(&bot->node_blame[p->fetch.node], 1);
        return;
    }
    p->setbacks += times > 1;
    if (bot->late_arrivals && times > 1)
        bot->gait = NDL_MAX(bot->gait, times > 2 ? NDL_GAIT_STRAFE_50 : NDL_GAIT_STRAFE);
    ndl_blame(&bot->blame[bot->course->cluster_count + trigger], times > 1);
    if (leg->way != NDL_NONE)
        ndl_blame(blame_of_way(bot, leg->way), 1);
}

// Some exits come late, and some only over the player's dead body.
static void await_exit(ndl_bot *bot, ndl_run *run, uint32_t tics)
{
    ndl_run_begin(&bot->trial, run->game);
    for (uint32_t tic = 0; tic < tics && !bot->trial.exit && !bot->trial.is_broken; tic++)
        ndl_bot_step(bot, &bot->trial, (ndl_command){0});
    if (bot->trial.exit)
        ndl_run_append(run, &bot->trial);
}

static void wait(pursuer *p, uint32_t tics)
{
    ndl_objective objective = ndl_objective_of(NDL_ACT_WAIT);
    objective.tics = tics;
    ndl_leg leg;
    p->node = ndl_bot_survey(p->bot, p->run->game);
    if (p->node != NDL_NONE && plan(p, &objective, &leg) == PLANNED)
        ndl_play_leg(p->bot, &leg, p->run);
}

bool ndl_make_noise(ndl_bot *bot, ndl_run *run, uint32_t tics)
{
    int32_t rounds = ndl_all_rounds(run->game);
    ndl_run *shot = &bot->probe;
    ndl_run_begin(shot, run->game);
    while (shot->count < NDL_TICS_PER_SECOND && !shot->exit && !ndl_run_is_dead(shot) &&
           ndl_all_rounds(shot->game) == rounds)
        ndl_bot_step(bot, shot, (ndl_command){.buttons = NDL_BUTTON_FIRE});
    if (ndl_run_is_dead(shot))
        return false;
    ndl_run_append(run, shot);
    uint32_t count = run->count;
    wait(&(pursuer){.bot = bot, .run = run}, tics);
    return run->count > count;
}

static bool was_last_of_kind(const ndl_bot_course *c, const ndl_game *game,
                             const ndl_bot_trigger *dead)
{
    for (const ndl_bot_trigger *t = c->triggers; t < c->triggers + c->jumps_start; t++) {
        if (t->outcome == dead->outcome && ndl_trigger_is_live(t, game))
            return false;
    }
    return true;
}

// Returns whether the objective is met.
static bool follow_up(pursuer *p, const ndl_leg *leg)
{
    const ndl_bot_course *c = p->bot->course;
    const ndl_objective *done = &leg->objective, *wanted = p->objective;
    if (done->trigger == NDL_NONE) {
        p->used_count = 0;
        return !wanted->exits && wanted->trigger == NDL_NONE && done->act == wanted->act &&
               done->slot == wanted->slot;
    }
    const ndl_bot_trigger *t = &c->triggers[done->trigger];
    uint32_t death_tics = ndl_gear_of(p->run->game)->death_tics;
    if (ndl_needs_rockets(&leg->spot)) {
        await_exit(p->bot, p->run, t->exit ? 2 * death_tics : 0);
        return false;
    }
    if (t->act == NDL_ACT_KILL && ndl_trigger_is_live(t, p->run->game)) {
        wait(p, death_tics / 2); // For the rider to rise.
        return false;
    }
    p->last_outcome = t->act <= NDL_ACT_SHOOT ? t->outcome : NDL_NONE;
    bool takes_effect = t->act != NDL_ACT_KILL || was_last_of_kind(c, p->run->game, t);
    if (t->exit && takes_effect)
        await_exit(p->bot, p->run,
                   t->act == NDL_ACT_ENTER ? EXIT_FLOOR_TICS
                                           : death_tics + c->outcomes[t->outcome].exit_tics);
    if (ndl_is_boss(t) && takes_effect && !p->run->exit)
        wait(p, death_tics);
    return done->trigger == wanted->trigger;
}

// What a trigger does may depend on others, which an outline does not know.
static void note_dud(pursuer *p)
{
    const ndl_forecast *f = &p->bot->forecast;
    const ndl_outcome *outcome =
        p->last_outcome == NDL_NONE ? NULL : &p->bot->course->outcomes[p->last_outcome];
    bool is_dud = outcome;
    for (uint32_t i = 0; is_dud && i < outcome->count; i++)
        is_dud = f->track_of[outcome->widenings[i].sector] == NDL_NONE &&
                 !f->cycles[outcome->widenings[i].sector];
    if (is_dud && p->was_dud == p->last_outcome)
        p->bot->is_dud[p->last_outcome] = true;
    // The first time, the press or the crossing may have missed.
    p->was_dud = is_dud ? p->last_outcome : p->was_dud;
    p->last_outcome = NDL_NONE;
}

// A death is often settled a leg or two before it comes.
static void remember(pursuer *p)
{
    ndl_run_swap(&p->bot->earlier[0], &p->bot->earlier[1]);
    ndl_run_assign(&p->bot->earlier[0], p->run);
    p->earlier_count = NDL_MIN(p->earlier_count + 1, 2);
}

// Returns whether the objective is met.
static bool take_leg(pursuer *p)
{
    ndl_bot *bot = p->bot;
    ndl_leg leg;
    plan_result result = plan_with_supplies(p, &leg);
    if (result != PLANNED) {
        bool waits = bot->forecast.tics && !p->has_waited && result == NO_ROUTE;
        p->setbacks += result == NO_OUTLINE ? MOST_SETBACKS * 8 : !waits;
        p->has_waited = waits;
        if (waits)
            wait(p, NDL_MIN(bot->forecast.tics, 4 * NDL_TICS_PER_SECOND));
        return false;
    }
    remember(p);
    uint32_t count = p->run->count;
    ndl_leg_status status = ndl_play_leg(bot, &leg, p->run);
    p->blocks = status == NDL_LEG_BLOCKED && leg.objective.act != NDL_ACT_KILL ? p->blocks + 1 : 0;
    if (p->blocks > MOST_BLOCKS) {
        p->setbacks++;
        blame_leg(p, &leg, status);
    }
    if (status == NDL_LEG_DONE) {
        note_use(p, &leg);
        return p->run->exit || follow_up(p, &leg);
    }
    if (status == NDL_LEG_BLOCKED) {
        bot->late_arrivals += leg.has_deadline;
        if (leg.objective.act == NDL_ACT_JUMP)
            ndl_blame(&bot->blame[bot->course->cluster_count + leg.objective.trigger], 2);
        if (p->run->count == count) {
            p->setbacks++;
            ndl_blame(&bot->node_blame[leg.spot.node], 1);
            if (leg.way != NDL_NONE)
                ndl_blame(blame_of_way(bot, leg.way), 1);
            // A boss that is not where it may be seen from may still be in its closet.
            if (leg.objective.act != NDL_ACT_KILL || leg.way == NDL_NONE ||
                !ndl_make_noise(bot, p->run, 2 * NDL_TICS_PER_SECOND))
                wait(p, NDL_SHORT_FRAME);
        }
        return false;
    }
    p->setbacks++;
    blame_leg(p, &leg, status);
    if (status == NDL_LEG_DEAD && p->earlier_count == 2) {
        ndl_run_assign(p->run, &bot->earlier[1]);
        p->earlier_count = p->used_count = 0;
        p->has_fetch = false;
    }
    p->setbacks += status == NDL_LEG_DEAD;
    return false;
}

static ndl_pursuit_end pursue(ndl_bot *bot, ndl_run *run, const ndl_objective *objective,
                              bool stops_at_change)
{
    pursuer p = {
        bot, run, objective, .node = NDL_NONE, .was_dud = NDL_NONE, .last_outcome = NDL_NONE};
    uint64_t last_hash = 0;
    for (uint32_t legs = 0; legs < MOST_LEGS && p.setbacks < MOST_SETBACKS && ndl_bot_goes_on(bot);
         legs++) {
        if (run->is_broken)
            break;
        p.node = ndl_bot_survey(bot, run->game);
        if (bot->forecast.exit)
            await_exit(bot, run, bot->forecast.tics + ndl_gear_of(run->game)->death_tics);
        if (run->exit)
            return NDL_PURSUIT_DONE;
        if (p.node == NDL_NONE || ndl_run_is_dead(run))
            break;
        uint64_t hash = ndl_lasting_hash(bot, run->game);
        if (objective->trigger != NDL_NONE &&
            !ndl_trigger_is_live(&bot->course->triggers[objective->trigger], run->game))
            return NDL_PURSUIT_DONE;
        if (legs && hash != last_hash && stops_at_change)
            return NDL_PURSUIT_CHANGED;
        if (hash != last_hash) {
            p.used_count = 0;
            p.was_dud = p.last_outcome = NDL_NONE;
            memset(bot->is_dud, 0, bot->course->outcome_count);
        }
        note_dud(&p);
        last_hash = hash;
        if (take_leg(&p) || run->exit)
            return NDL_PURSUIT_DONE;
    }
    return NDL_PURSUIT_FAILED;
}

ndl_pursuit_end ndl_pursue(ndl_bot *bot, ndl_run *run, const ndl_objective *objective,
                           bool stops_at_change)
{
    ndl_pursuit_end end = pursue(bot, run, objective, stops_at_change);
    memset(bot->is_dud, 0, bot->course->outcome_count);
    return end;
}

// One attempt of a search: choosing what to try from a state, and ranking where that leads.
#include <string.h>

#include "base/hash.h"
#include "playtest/archive.h"

enum { NO_OUTLINE_RANK = 256, ATTEMPT_BUDGET = 6 };

void ndl_restore_state(const ndl_searcher *s, ndl_bot *bot, ndl_run *run, uint32_t number)
{
    uint32_t at = number;
    while (!s->states[at].run.game)
        at = s->states[at].parent;
    ndl_run_begin(run, s->states[at].run.game);
    while (at != number) {
        uint32_t next = number;
        while (s->states[next].parent != at)
            next = s->states[next].parent;
        for (uint32_t i = 0; i < s->states[next].run.count; i++)
            ndl_bot_step(bot, run, s->states[next].run.commands[i]);
        at = next;
    }
    run->count = run->overruns = 0;
}

void ndl_appraise_state(const ndl_searcher *s, ndl_bot *bot, const ndl_game *game, bool has_failed,
                        ndl_search_state *out)
{
    const ndl_bot_course *c = bot->course;
    uint32_t node = ndl_bot_survey(bot, game), left = 0;
    uint32_t cluster = node == NDL_NONE ? NDL_NONE : c->nav.nodes[node].cluster;
    out->key = ndl_mix(ndl_lasting_hash(bot, game) +
                       (node == NDL_NONE || s->fights ? cluster : ndl_zone_of(c, node)));
    for (uint32_t i = 0; i < c->mover_count; i++) {
        uint32_t sector = c->movers[i];
        if (bot->forecast.track_of[sector] != NDL_NONE && !bot->forecast.cycles[sector] &&
            !c->is_restless[sector])
            out->key = ndl_mix(out->key + sector);
    }
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        const ndl_bot_trigger *t = &c->triggers[i];
        left += t->lasts && ndl_trigger_has_work(bot, game, i);
        if (ndl_is_boss(t) && ndl_trigger_is_live(t, game))
            out->key =
                ndl_mix(out->key +
                        (uint32_t)ndl_bot_object(game, ndl_trigger_object(t, game))->health / 50);
    }
    out->vitality = ndl_vitality(game);
    memcpy(bot->blame, s->blame, ndl_blame_count(c));
    out->has_outline = ndl_outline_find(
        bot, game,
        (ndl_outline_request){has_failed ? bot->forecast.settled : bot->forecast.span,
                              &s->request->objective, .from = cluster, .home = NDL_NONE});
    if (out->has_outline) {
        ndl_outline_summary summary = ndl_outline_summarise(bot, game);
        out->rank = NDL_MIN(summary.lasting, NO_OUTLINE_RANK - 1);
        out->cost = summary.cost;
        return;
    }
    // What it can no longer reach counts twice.
    for (uint32_t i = 0; i < c->jumps_start; i++)
        left += c->triggers[i].lasts && bot->outline.cost[c->cluster_count + i] == NDL_NONE &&
                ndl_trigger_has_work(bot, game, i);
    for (uint32_t i = 0; i < c->cluster_count; i++)
        out->cost += bot->outline.cost[i] == NDL_NONE;
    out->rank =
        NDL_MIN(NO_OUTLINE_RANK + left + 8 * out->cost / (c->cluster_count + 1), NDL_MOST_RANK);
}

typedef enum tactic {
    TACTIC_OBJECTIVE,
    TACTIC_OPTION, // Another trigger.
    TACTIC_WANDER,
    TACTIC_RESUME, // The option that a lasting change broke off.
} tactic;

// `nth` becomes how often the tactic has been used from this state.
static tactic choose_tactic(const ndl_searcher *s, const ndl_search_state *from, uint32_t try,
                            uint32_t *nth)
{
    static const tactic orders[][6] = {
        {TACTIC_OPTION, TACTIC_OPTION, TACTIC_WANDER, TACTIC_OPTION, TACTIC_OPTION, TACTIC_WANDER},
        {TACTIC_OBJECTIVE, TACTIC_OPTION, TACTIC_OBJECTIVE, TACTIC_OPTION, TACTIC_OPTION,
         TACTIC_WANDER},
        {TACTIC_OBJECTIVE, TACTIC_OBJECTIVE, TACTIC_OPTION, TACTIC_OBJECTIVE, TACTIC_OPTION,
         TACTIC_OBJECTIVE},
    };
    const tactic *order = orders[!from->has_outline ? 0 : s->fights ? 2 : 1];
    *nth = 0;
    for (uint32_t i = 0; i < try; i++)
        *nth += order[i % NDL_COUNT(orders[0])] == order[try % NDL_COUNT(orders[0])];
    return order[try % NDL_COUNT(orders[0])];
}

// Also sets the bot's manner, which is bolder after setbacks.
static tactic plan_attempt(const ndl_searcher *s, const ndl_attempt *a, ndl_bot *bot,
                           ndl_objective *objective)
{
    const ndl_search_state *from = &s->states[a->from];
    const ndl_objective *goal = &s->request->objective;
    uint32_t nth, node = ndl_bot_survey(bot, a->run.game);
    tactic t = choose_tactic(s, from, a->try - (from->has_intent && a->try), &nth);
    *objective = *goal;
    if (from->has_intent && !a->try) {
        t = TACTIC_RESUME;
        *objective = from->intent;
    } else if (a->rescue != NDL_NONE) {
        t = TACTIC_OPTION;
        *objective = ndl_objective_to_trigger(bot->course, a->rescue);
    } else if (node == NDL_NONE || (t == TACTIC_OPTION && !ndl_nth_option(bot, a->run.game, node,
                                                                          goal, nth, objective))) {
        t = TACTIC_WANDER;
    }
    uint32_t setbacks = s->rank_tries[from->rank];
    bot->effort = NDL_MIN((t == TACTIC_OBJECTIVE ? nth : 0) + setbacks / 8, 4U);
    if (setbacks || nth) {
        bot->greed = (float)(1 << ndl_bot_roll(bot, 5)) / 2;
        bot->gait = !s->has_been_late || ndl_bot_roll(bot, 3) ? NDL_GAIT_RUN : NDL_GAIT_STRAFE;
    }
    bot->last_trouble = ndl_vec_at(ndl_bot_body(a->run.game));
    return t;
}

// After an attempt at the objective itself.
static void learn_from(const ndl_searcher *s, ndl_attempt *a, ndl_bot *bot, ndl_pursuit_end end)
{
    const ndl_game *game = a->run.game, *before = s->states[a->from].run.game;
    if (a->has_result && !a->result.has_outline)
        a->rescue = ndl_find_rescue(
            bot, game, ndl_outline_from(bot, ndl_bot_look(bot, game), &s->request->objective));
    if (end != NDL_PURSUIT_FAILED)
        return;
    a->deaths = bot->deaths;
    a->late_arrivals = bot->late_arrivals;
    a->trouble = bot->last_trouble;
    // The state may have been ranked on a hope that has now failed.
    a->has_review = before;
    a->review = (ndl_search_state){0};
    if (before)
        ndl_appraise_state(s, bot, before, true, &a->review);
}

void ndl_make_attempt(void *context, size_t item, ndl_bot *bot)
{
    ndl_searcher *s = context;
    ndl_attempt *a = &s->attempts[item];
    const ndl_objective *goal = &s->request->objective;
    ndl_bot_reset(bot, a->seed, s->blame,
                  NDL_MIN(ATTEMPT_BUDGET * NDL_WORK_PER_BUDGET, s->last_work - s->team->work));
    ndl_restore_state(s, bot, &a->run, a->from);
    a->has_result = a->has_review = a->is_met = false;
    if (a->run.is_broken) {
        bot->arena.failed = true;
        return;
    }
    ndl_objective objective;
    tactic t = plan_attempt(s, a, bot, &objective);
    ndl_pursuit_end end = NDL_PURSUIT_FAILED;
    if (t != TACTIC_WANDER)
        end = ndl_pursue(bot, &a->run, &objective, true);
    else if (!ndl_wander(bot, &a->run))
        a->run.count = 0;
    a->is_met = goal->exits ? a->run.exit & goal->exits
                            : t == TACTIC_OBJECTIVE && end == NDL_PURSUIT_DONE && !a->run.exit;
    a->deaths = a->late_arrivals = 0;
    a->trouble = s->states[a->from].trouble;
    a->rescue = NDL_NONE;
    memcpy(a->blame, bot->blame, ndl_blame_count(bot->course));
    a->result =
        (ndl_search_state){.parent = a->from,
                           .is_detour = t == TACTIC_OPTION || t == TACTIC_WANDER,
                           .is_chance = t == TACTIC_WANDER,
                           .intent = objective,
                           .has_intent = t != TACTIC_OBJECTIVE && end == NDL_PURSUIT_CHANGED};
    a->has_result = a->run.count && !a->run.exit && !ndl_run_is_dead(&a->run);
    if (a->has_result)
        ndl_appraise_state(s, bot, a->run.game, end == NDL_PURSUIT_FAILED && t != TACTIC_WANDER,
                           &a->result);
    if (t == TACTIC_OBJECTIVE)
        learn_from(s, a, bot, end);
}

#include "playtest/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

enum {
    MOST_STATES = 8192,
    SNAPSHOT_BYTES = 64 << 20, // Past this, states are replayed from an ancestor.
    MOST_RANK = 1023,
    NO_OUTLINE_RANK = 256,
    RANK_WEIGHT = 5, // How many fruitless attempts make a state as bad as one a trigger behind.
    DOUBT = 3,       // What a state loses when its outline turns out to rest on a passing chance.
    BETTER_SHAPE = 300, // In vitality, for a state to be kept beside one like it.
    ATTEMPT_BUDGET = 6,
};

typedef struct state {
    uint32_t parent;
    ndl_run run; // From its parent. It may have no game.
    uint64_t key;
    uint32_t rank;  // How many lasting triggers its outline has, or more if there is none.
    uint32_t cost;  // To the first of them.
    uint32_t reach; // How many clusters, keys and triggers are behind it.
    float vitality;
    bool has_outline, is_detour, is_chance;
    ndl_objective intent; // What the pursuit that made it had yet to do.
    bool has_intent;
    uint32_t rescue; // A trigger to set off before going on into a dead end, or NDL_NONE.
    uint32_t tries;
    uint32_t deaths, late_arrivals; // In its failed attempts at the objective.
    ndl_vec trouble;
} state;

typedef struct attempt {
    uint32_t from, try;
    uint32_t rescue; // Its state's, and then the one that it found, or NDL_NONE.
    uint64_t seed;
    ndl_run run;
    state result, review;
    bool has_result, has_review, is_met;
    uint8_t *blame;
    uint32_t deaths, late_arrivals;
    ndl_vec trouble;
} attempt;

typedef struct searcher {
    ndl_team *team;
    const ndl_search_request *request;
    state *states;
    uint32_t count, snapshots_left;
    size_t room;
    uint32_t rank_tries[MOST_RANK + 1];
    uint32_t best_rank, furthest;
    uint8_t *blame;
    uint64_t random, last_work;
    bool fights, has_been_late;
    attempt attempts[NDL_MOST_BOTS];
} searcher;

// ---- One attempt ----

static void restore(const searcher *s, ndl_bot *bot, ndl_run *run, uint32_t number)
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

static void appraise(const searcher *s, ndl_bot *bot, const ndl_game *game, bool has_failed,
                     state *out)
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
    out->rank = NDL_MIN(NO_OUTLINE_RANK + left + 8 * out->cost / (c->cluster_count + 1), MOST_RANK);
}

typedef enum tactic { TACTIC_OBJECTIVE, TACTIC_OPTION, TACTIC_WANDER } tactic;

// `nth` becomes how often the tactic has been used from this state.
static tactic choose_tactic(const searcher *s, const state *from, uint32_t try, uint32_t *nth)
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

static void make_attempt(void *context, size_t item, ndl_bot *bot)
{
    searcher *s = context;
    attempt *a = &s->attempts[item];
    const state *from = &s->states[a->from];
    const ndl_objective *goal = &s->request->objective;
    ndl_bot_reset(bot, a->seed, s->blame,
                  NDL_MIN(ATTEMPT_BUDGET * NDL_WORK_PER_BUDGET, s->last_work - s->team->work));
    restore(s, bot, &a->run, a->from);
    a->has_result = a->has_review = a->is_met = false;
    if (a->run.is_broken) {
        bot->arena.failed = true;
        return;
    }
    bot->last_trouble = ndl_vec_at(ndl_bot_body(a->run.game));
    uint32_t nth, node = ndl_bot_survey(bot, a->run.game);
    bool resumes = from->has_intent && !a->try;
    tactic t = choose_tactic(s, from, a->try - (from->has_intent && a->try), &nth);
    ndl_objective objective = resumes ? from->intent : *goal;
    bool rescues = a->rescue != NDL_NONE && !resumes;
    if (rescues) {
        t = TACTIC_OPTION;
        objective = ndl_objective_to_trigger(bot->course, a->rescue);
    }
    if (!resumes && !rescues &&
        (node == NDL_NONE ||
         (t == TACTIC_OPTION && !ndl_nth_option(bot, a->run.game, node, goal, nth, &objective))))
        t = TACTIC_WANDER;
    uint32_t setbacks = s->rank_tries[from->rank];
    bot->effort = NDL_MIN((t == TACTIC_OBJECTIVE ? nth : 0) + setbacks / 8, 4U);
    if (setbacks || nth) {
        bot->greed = (float)(1 << ndl_bot_roll(bot, 5)) / 2;
        bot->gait = !s->has_been_late || ndl_bot_roll(bot, 3) ? NDL_GAIT_RUN : NDL_GAIT_STRAFE;
    }
    ndl_pursuit_end end = NDL_PURSUIT_FAILED;
    if (t != TACTIC_WANDER || resumes)
        end = ndl_pursue(bot, &a->run, &objective, true);
    else if (!ndl_wander(bot, &a->run))
        a->run.count = 0;
    bool is_goal = t == TACTIC_OBJECTIVE && !resumes;
    a->is_met = goal->exits ? a->run.exit & goal->exits
                            : is_goal && end == NDL_PURSUIT_DONE && !a->run.exit;
    a->deaths = is_goal && end == NDL_PURSUIT_FAILED ? bot->deaths : 0;
    a->late_arrivals = is_goal && end == NDL_PURSUIT_FAILED ? bot->late_arrivals : 0;
    a->trouble = is_goal && end == NDL_PURSUIT_FAILED ? bot->last_trouble : from->trouble;
    memcpy(a->blame, bot->blame, ndl_blame_count(bot->course));
    a->result = (state){.parent = a->from,
                        .is_detour = !is_goal && !resumes,
                        .is_chance = t == TACTIC_WANDER && !resumes,
                        .intent = objective,
                        .has_intent = !is_goal && end == NDL_PURSUIT_CHANGED};
    a->has_result = a->run.count && !a->run.exit && !ndl_run_is_dead(&a->run);
    if (a->has_result)
        appraise(s, bot, a->run.game, end == NDL_PURSUIT_FAILED && t != TACTIC_WANDER, &a->result);
    a->rescue = NDL_NONE;
    if (a->has_result && is_goal && !a->result.has_outline)
        a->rescue = ndl_find_rescue(bot, a->run.game,
                                    ndl_outline_from(bot, ndl_bot_look(bot, a->run.game), goal));
    // The state may have been ranked on a hope that has now failed.
    a->has_review = is_goal && end == NDL_PURSUIT_FAILED && from->run.game;
    a->review = (state){0};
    if (a->has_review)
        appraise(s, bot, from->run.game, true, &a->review);
}

// ---- The archive ----

static void add_state(searcher *s, state added, const ndl_run *run)
{
    if (!NDL_RESERVE(s->states, s->room, s->count + 1)) {
        s->team->failed = true;
        return;
    }
    added.rescue = NDL_NONE;
    added.run = (ndl_run){.techniques = run->techniques, .overruns = run->overruns};
    if (s->snapshots_left) {
        s->snapshots_left--;
        ndl_run_assign(&added.run, run);
    } else {
        ndl_run_add_commands(&added.run, run->commands, run->count);
    }
    s->team->failed |= added.run.is_broken;
    s->states[s->count++] = added;
}

// A state like one in the archive is kept only if the player is in better shape.
static bool is_new(const searcher *s, const state *found)
{
    for (const state *old = s->states; old < s->states + s->count; old++) {
        if (old->key == found->key && old->vitality + BETTER_SHAPE > found->vitality &&
            (!s->fights || old->tries < 4))
            return false;
    }
    return s->count < MOST_STATES;
}

static float handicap_of(const searcher *s, const state *st)
{
    uint32_t rank = st->rank;
    // Outlines can be wrong, so a state without one gets its turn in the end.
    if (!st->has_outline && s->states[0].has_outline)
        rank = s->states[0].rank + 8;
    float shape = (s->states[0].vitality - st->vitality) / (s->fights ? 400 : 1000);
    float distance = (float)NDL_MIN(st->cost, 8000) / 2000;
    return (float)(RANK_WEIGHT * rank + 2 * st->tries + s->rank_tries[st->rank]) +
           NDL_MAX(shape, -12) + distance;
}

static uint32_t choose_state(searcher *s)
{
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < s->count; i++) {
        float handicap = handicap_of(s, &s->states[i]);
        if (handicap <= least) {
            least = handicap;
            best = i;
        }
    }
    s->team->work += 10 * s->count;
    return best;
}

// Blame that lasts grows slowly, since most failures are a matter of luck or of the state.
static void share_blame(searcher *s, const attempt *a)
{
    for (size_t i = 0, count = ndl_blame_count(s->team->course); i < count; i++) {
        if (a->blame[i] > s->blame[i] + (s->fights ? 2 : 1))
            s->blame[i] = (uint8_t)NDL_MIN(s->blame[i] + 1 + (a->blame[i] > s->blame[i] + 2), 40);
    }
}

// Returns whether it found a new state.
static bool take_result(searcher *s, attempt *a, ndl_search_report *report)
{
    state *from = &s->states[a->from];
    report->attempts++;
    from->deaths += a->deaths;
    from->late_arrivals += a->late_arrivals;
    s->has_been_late |= a->late_arrivals > 0;
    from->trouble = a->trouble;
    from->rescue = a->rescue == NDL_NONE ? from->rescue : a->rescue;
    share_blame(s, a);
    if (a->has_review && a->from && a->review.rank > from->rank) {
        from->rank = a->review.has_outline ? a->review.rank : from->rank + DOUBT;
        from->rank = NDL_MIN(from->rank, MOST_RANK);
    }
    for (uint32_t i = 0; a->has_review && i < s->count; i++)
        s->furthest = s->states[i].rank < s->states[s->furthest].rank ? i : s->furthest;
    bool is_kept = a->has_result && is_new(s, &a->result);
    // Getting on again from an earlier state makes the later ones worth another go.
    if (!is_kept || a->result.rank >= from->rank)
        s->rank_tries[from->rank]++;
    else
        s->rank_tries[a->result.rank] =
            NDL_MIN(s->rank_tries[a->result.rank], s->rank_tries[from->rank] + RANK_WEIGHT);
    if (!is_kept)
        return false;
    a->result.trouble =
        a->deaths || a->late_arrivals ? a->trouble : ndl_vec_at(ndl_bot_body(a->run.game));
    a->result.deaths = a->deaths;
    a->result.late_arrivals = a->late_arrivals;
    add_state(s, a->result, &a->run);
    const state *furthest = &s->states[s->furthest];
    if (a->result.rank < furthest->rank ||
        (a->result.rank == furthest->rank && a->result.cost < furthest->cost))
        s->furthest = s->count - 1;
    return true;
}

static void retrace(searcher *s, uint32_t first, uint32_t last, ndl_run *run)
{
    for (uint32_t at = first; at != last;) {
        uint32_t next = last;
        while (s->states[next].parent != at)
            next = s->states[next].parent;
        const ndl_run *part = &s->states[at = next].run;
        ndl_run_add_commands(run, part->commands, part->count);
        run->techniques |= part->techniques;
        run->overruns |= part->overruns;
    }
}

// Makes `last` start from the latest state that was found by chance, since those cannot be had
// again.
static void shorten(searcher *s, attempt *last)
{
    uint32_t first = last->from, count = 0;
    for (; first && !s->states[first].is_chance; first = s->states[first].parent)
        count += s->states[first].is_detour;
    ndl_detour *detours = calloc(count + 1, sizeof *detours);
    ndl_run start = {0}, whole = {0};
    restore(s, ndl_team_lend(s->team, UINT64_MAX), &start, first);
    if (detours && !start.is_broken && !last->result.is_chance) {
        for (uint32_t at = last->from, left = count; at != first; at = s->states[at].parent) {
            if (s->states[at].is_detour)
                detours[--left].objective = s->states[at].intent;
        }
        if (last->result.is_detour)
            detours[count++].objective = last->result.intent;
        retrace(s, first, last->from, &whole);
        ndl_run_append(&whole, &last->run);
        ndl_shorten(s->team, start.game, detours, count, &s->request->objective, s->blame, &whole);
        ndl_run_swap(&whole, &last->run);
        last->from = first;
    }
    free(detours);
    ndl_run_free(&start);
    ndl_run_free(&whole);
}

static attempt *search(searcher *s, ndl_search_report *report)
{
    ndl_team *team = s->team;
    uint32_t since_new = 0, since_better = 0;
    while (since_new < s->request->patience && team->work < s->last_work &&
           ndl_team_goes_on(team)) {
        uint32_t batch = NDL_MIN(1 + since_better / 6, NDL_MOST_BOTS), furthest = s->furthest;
        for (attempt *a = s->attempts; a < s->attempts + batch; a++) {
            a->from = choose_state(s);
            a->try = s->states[a->from].tries++;
            a->rescue = s->states[a->from].rescue;
            s->states[a->from].rescue = NDL_NONE;
            a->seed = ndl_mix(s->random++);
        }
        ndl_team_share(team, batch, make_attempt, s);
        for (attempt *a = s->attempts; a < s->attempts + batch && !team->failed; a++) {
            if (a->is_met)
                return a;
            since_new = take_result(s, a, report) ? 0 : since_new + 1;
        }
        since_better =
            s->states[s->furthest].rank < s->states[furthest].rank ? 0 : since_better + batch;
    }
    report->is_cut_short = since_new < s->request->patience;
    return NULL;
}

ndl_search_report ndl_search(ndl_team *team, ndl_run *run, const ndl_search_request *request)
{
    ndl_search_report report = {0};
    const ndl_bot_course *c = team->course;
    searcher s = {team,
                  request,
                  .snapshots_left = SNAPSHOT_BYTES / c->game_bytes + 1,
                  .random = ndl_mix(request->seed),
                  .last_work = NDL_MIN(team->work + request->most_work, team->most_work),
                  .fights = ndl_has_monsters(run->game)};
    size_t blame_count = ndl_blame_count(c);
    s.blame = calloc(NDL_MOST_BOTS + 1, blame_count + 1);
    team->failed |= !s.blame || run->is_broken;
    if (!team->failed) {
        for (size_t i = 0; i < NDL_MOST_BOTS; i++)
            s.attempts[i].blame = s.blame + (i + 1) * blame_count;
        ndl_bot *bot = ndl_team_lend(team, UINT64_MAX);
        state root = {.parent = NDL_NONE, .trouble = ndl_vec_at(ndl_bot_body(run->game))};
        appraise(&s, bot, run->game, false, &root);
        ndl_team_charge(team, bot);
        add_state(&s, root, &(ndl_run){.game = run->game});
    }
    attempt *last = team->failed ? NULL : search(&s, &report);
    report.is_met = last;
    if (last && request->shortens && !s.fights)
        shorten(&s, last);
    if (!team->failed) {
        if (!last) {
            last = &s.attempts[0];
            last->from = s.furthest;
            ndl_bot *bot = ndl_team_lend(team, UINT64_MAX);
            restore(&s, bot, &last->run, s.furthest);
        }
        report.is_hopeful = s.states[last->from].has_outline;
        report.rank = s.states[last->from].rank;
        report.deaths = s.states[last->from].deaths;
        report.late_arrivals = s.states[last->from].late_arrivals;
        report.trouble = s.states[last->from].trouble;
        retrace(&s, 0, last->from, run);
        ndl_run_append(run, &last->run);
        team->failed |= run->is_broken;
    }
    for (uint32_t i = 0; i < s.count; i++)
        ndl_run_free(&s.states[i].run);
    for (size_t i = 0; i < NDL_MOST_BOTS; i++)
        ndl_run_free(&s.attempts[i].run);
    free(s.states);
    free(s.blame);
    return report;
}

#include "playtest/search.h"

#include <stdlib.h>

#include "base/hash.h"
#include "playtest/archive.h"

enum {
    MOST_STATES = 8192,
    SNAPSHOT_BYTES = 64 << 20, // Past this, states are replayed from an ancestor.
    RANK_WEIGHT = 5, // How many fruitless attempts make a state as bad as one a trigger behind.
    DOUBT = 3,       // What a state loses when its outline turns out to rest on a passing chance.
    BETTER_SHAPE = 300, // In vitality, for a state to be kept beside one like it.
};

static void add_state(ndl_searcher *s, ndl_search_state added, const ndl_run *run)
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
static bool is_new(const ndl_searcher *s, const ndl_search_state *found)
{
    for (const ndl_search_state *old = s->states; old < s->states + s->count; old++) {
        if (old->key == found->key && old->vitality + BETTER_SHAPE > found->vitality &&
            (!s->fights || old->tries < 4))
            return false;
    }
    return s->count < MOST_STATES;
}

static float handicap_of(const ndl_searcher *s, const ndl_search_state *st)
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

static uint32_t choose_state(ndl_searcher *s)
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
static void share_blame(ndl_searcher *s, const ndl_attempt *a)
{
    for (size_t i = 0, count = ndl_blame_count(s->team->course); i < count; i++) {
        if (a->blame[i] > s->blame[i] + (s->fights ? 2 : 1))
            s->blame[i] = (uint8_t)NDL_MIN(s->blame[i] + 1 + (a->blame[i] > s->blame[i] + 2), 40);
    }
}

// Returns whether it found a new state.
static bool take_result(ndl_searcher *s, ndl_attempt *a)
{
    ndl_search_state *from = &s->states[a->from];
    from->deaths += a->deaths;
    from->late_arrivals += a->late_arrivals;
    s->has_been_late |= a->late_arrivals > 0;
    from->trouble = a->trouble;
    from->rescue = a->rescue == NDL_NONE ? from->rescue : a->rescue;
    share_blame(s, a);
    if (a->has_review && a->from && a->review.rank > from->rank) {
        from->rank = a->review.has_outline ? a->review.rank : from->rank + DOUBT;
        from->rank = NDL_MIN(from->rank, NDL_MOST_RANK);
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
    const ndl_search_state *furthest = &s->states[s->furthest];
    if (a->result.rank < furthest->rank ||
        (a->result.rank == furthest->rank && a->result.cost < furthest->cost))
        s->furthest = s->count - 1;
    return true;
}

static void retrace(ndl_searcher *s, uint32_t first, uint32_t last, ndl_run *run)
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
static void shorten(ndl_searcher *s, ndl_attempt *last)
{
    uint32_t first = last->from, count = 0;
    for (; first && !s->states[first].is_chance; first = s->states[first].parent)
        count += s->states[first].is_detour;
    ndl_detour *detours = calloc(count + 1, sizeof *detours);
    ndl_run start = {0}, whole = {0};
    ndl_restore_state(s, ndl_team_lend(s->team, UINT64_MAX), &start, first);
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

static ndl_attempt *search(ndl_searcher *s, ndl_search_report *report)
{
    ndl_team *team = s->team;
    uint32_t since_new = 0, since_better = 0;
    while (since_new < s->request->patience && team->work < s->last_work &&
           ndl_team_goes_on(team)) {
        uint32_t batch = NDL_MIN(1 + since_better / 6, NDL_MOST_BOTS), furthest = s->furthest;
        for (ndl_attempt *a = s->attempts; a < s->attempts + batch; a++) {
            a->from = choose_state(s);
            a->try = s->states[a->from].tries++;
            a->rescue = s->states[a->from].rescue;
            s->states[a->from].rescue = NDL_NONE;
            a->seed = ndl_mix(s->random++);
        }
        ndl_team_share(team, batch, ndl_make_attempt, s);
        for (ndl_attempt *a = s->attempts; a < s->attempts + batch && !team->failed; a++) {
            if (a->is_met)
                return a;
            since_new = take_result(s, a) ? 0 : since_new + 1;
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
    ndl_searcher s = {team,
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
        ndl_search_state root = {.parent = NDL_NONE,
                                 .trouble = ndl_vec_at(ndl_bot_body(run->game))};
        ndl_appraise_state(&s, bot, run->game, false, &root);
        ndl_team_charge(team, bot);
        add_state(&s, root, &(ndl_run){.game = run->game});
    }
    ndl_attempt *last = team->failed ? NULL : search(&s, &report);
    report.is_met = last;
    if (last && request->shortens && !s.fights)
        shorten(&s, last);
    if (!team->failed) {
        if (!last) {
            last = &s.attempts[0];
            last->from = s.furthest;
            ndl_bot *bot = ndl_team_lend(team, UINT64_MAX);
            ndl_restore_state(&s, bot, &last->run, s.furthest);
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

bool ndl_search_on(ndl_team *team, ndl_run *run, const ndl_search_request *request)
{
    ndl_run trial = {0};
    ndl_run_assign(&trial, run);
    bool is_met = ndl_search(team, &trial, request).is_met;
    if (is_met)
        ndl_run_swap(run, &trial);
    ndl_run_free(&trial);
    return is_met;
}

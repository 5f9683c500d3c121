// Demos that overrun the original's tables of lifts, ceilings, buttons and intercepts, or meet its
// other accidents. Experiments in ghosts say which triggers and shots are worth playing.
#include "playtest/tester.h"

enum {
    SHARES = 24,
    PATIENCE = 12,
    GHOSTS_INTERCEPTS = 148,
    SHOT_DIRECTIONS = 32,
    MOST_SHOT_PLACES = 1500,
    MOST_SHOTS = 6,
    TRACE_COST = 6000, // In units of work.
};

// The others are harmless, or no fault of play.
#define WANTED                                                                                  \
    (1U << NDL_OVERRUN_INTERCEPTS | 1U << NDL_OVERRUN_ALL_GHOSTS | 1U << NDL_OVERRUN_CEILINGS | \
     1U << NDL_OVERRUN_LIFTS | 1U << NDL_OVERRUN_BUTTONS | 1U << NDL_OVERRUN_NEIGHBOURS)

typedef struct prober {
    ndl_tester *tester;
    ndl_team *team;
    ndl_overflow *list;
    uint32_t count, shown; // The second has a bit for each overrun.
    ndl_run run, trial;
} prober;

static uint32_t limit_of(const prober *p, ndl_overrun overrun)
{
    const ndl_table_sizes *sizes = ndl_profile_table_sizes(ndl_bot_profile(p->tester->start));
    const uint32_t limits[NDL_OVERRUN_COUNT] = {
        [NDL_OVERRUN_INTERCEPTS] = sizes->intercepts,
        [NDL_OVERRUN_ALL_GHOSTS] = GHOSTS_INTERCEPTS - 1,
        [NDL_OVERRUN_CEILINGS] = sizes->ceilings,
        [NDL_OVERRUN_LIFTS] = sizes->lifts,
        [NDL_OVERRUN_BUTTONS] = sizes->buttons,
        [NDL_OVERRUN_NEIGHBOURS] = sizes->neighbours,
    };
    return limits[overrun];
}

// Keeps a run for each overrun that it is the first to meet, cut off where it does.
static void keep(prober *p, const ndl_run *run)
{
    for (uint32_t overrun = 0; overrun < NDL_OVERRUN_COUNT; overrun++) {
        if (!((run->overruns & WANTED & ~p->shown) >> overrun & 1) || run->is_broken)
            continue;
        ndl_team *team = ndl_tester_team_as_is(p->tester, ndl_run_has_monsters(run));
        ndl_run part = {0};
        if (team)
            ndl_run_begin(&part, team->course->start);
        while (team && part.count < run->count && !part.is_broken &&
               !(part.overruns >> overrun & 1))
            ndl_run_step(&part, run->commands[part.count]);
        uint32_t limit = limit_of(p, (ndl_overrun)overrun);
        ndl_overflow overflow = {ndl_overrun_name((ndl_overrun)overrun), NDL_COUNTER_COUNT,
                                 (ndl_overrun)overrun, limit, .count = limit + 1};
        if (team && ndl_prove(p->tester, &part, &overflow.proof)) {
            overflow.at = overflow.proof.end;
            p->list[p->count++] = overflow;
            p->shown |= 1U << overrun;
        }
        ndl_run_free(&part);
    }
}

static bool search_for(prober *p, ndl_objective objective)
{
    ndl_search_request request = {objective, p->tester->budget / SHARES, PATIENCE, 0, false};
    return ndl_search_on(p->team, &p->run, &request);
}

// One trigger may be enough, or it may take those that run for ever as well.
static void try_triggers(prober *p)
{
    const ndl_bot_course *c = p->team->course;
    for (uint32_t i = 0, tries = 0;
         i < c->jumps_start && tries < SHARES / 2 && ndl_team_goes_on(p->team); i++) {
        const ndl_bot_trigger *t = &c->triggers[i];
        uint32_t overruns = t->outcome == NDL_NONE ? 0 : c->outcomes[t->outcome].overruns & WANTED;
        for (int with_others = 0; with_others < 2 && overruns & ~p->shown; with_others++) {
            ndl_run_begin(&p->run, c->start);
            for (uint32_t k = 0;
                 with_others && k < c->outcome_count && !(p->run.overruns & overruns); k++) {
                if (k != t->outcome && c->outcomes[k].trigger < c->jumps_start &&
                    ndl_special_of(c, &c->triggers[c->outcomes[k].trigger]).effect.motion ==
                        NDL_MOTION_PERPETUAL)
                    search_for(p, ndl_objective_to_trigger(c, c->outcomes[k].trigger));
            }
            search_for(p, ndl_objective_to_trigger(c, i));
            keep(p, &p->run);
            tries++;
        }
    }
}

typedef struct shot {
    uint32_t node, count;
    ndl_angle angle;
} shot;

// The best go first.
static void find_shots(prober *p, shot *shots)
{
    const ndl_bot_course *c = p->team->course;
    ndl_bot *bot = ndl_team_outline(p->team, c->start);
    if (ndl_game_assign(bot->ghost, c->start, NULL))
        return;
    for (uint32_t i = 0; i < c->cluster_count && ndl_bot_goes_on(bot);
         i += c->cluster_count / MOST_SHOT_PLACES + 1) {
        shot best = {c->clusters[i].node, 0, 0};
        for (uint32_t k = 0; k < SHOT_DIRECTIONS && bot->outline.cost[i] != NDL_NONE; k++) {
            ndl_angle angle = (k * 256 / SHOT_DIRECTIONS + i % 2 * (i % 8)) << 24;
            uint32_t count =
                ndl_ghost_intercepts(bot->ghost, ndl_vec_vertex(c->nav.nodes[best.node].at), angle);
            best = count > best.count ? (shot){best.node, count, angle} : best;
            bot->work += TRACE_COST;
        }
        for (int at = 0; at < MOST_SHOTS; at++) {
            shot other = shots[at];
            shots[at] = best.count > other.count ? best : other;
            best = best.count > other.count ? other : best;
        }
    }
}

static void fire(prober *p, ndl_angle angle)
{
    enum { TURNS = 8, SHOT_TICS = 24 };
    ndl_bot *bot = ndl_team_lend(p->team, UINT64_MAX);
    for (uint32_t i = 0; i < TURNS && !p->run.is_broken; i++) {
        ndl_angle facing = angle + ((i % 2 ? i / 2 + 1 : 0 - i / 2) << 24);
        ndl_run_assign(&p->trial, &p->run);
        for (int tic = 0; tic < SHOT_TICS && !p->trial.is_broken; tic++) {
            ndl_command command = ndl_drive(p->trial.game, (ndl_vec){0}, NDL_GAIT_RUN, &facing);
            command.buttons = NDL_BUTTON_FIRE;
            ndl_bot_step(bot, &p->trial, command);
        }
        keep(p, &p->trial);
    }
}

static void try_shots(prober *p)
{
    const ndl_bot_course *c = p->team->course;
    shot shots[MOST_SHOTS] = {{0}};
    find_shots(p, shots);
    for (const shot *s = shots; s < shots + MOST_SHOTS && ndl_team_goes_on(p->team); s++) {
        ndl_overrun overrun =
            s->count >= GHOSTS_INTERCEPTS ? NDL_OVERRUN_ALL_GHOSTS : NDL_OVERRUN_INTERCEPTS;
        if (s->count + 4 <= limit_of(p, NDL_OVERRUN_INTERCEPTS) || p->shown >> overrun & 1)
            continue;
        ndl_objective objective = ndl_objective_to_go(c, s->node);
        objective.is_exact = true;
        ndl_run_begin(&p->run, c->start);
        if (search_for(p, objective))
            fire(p, s->angle);
    }
}

void ndl_seek_overruns(ndl_tester *t, ndl_team *team, ndl_overflow *list, uint32_t *count)
{
    prober p = {t, team, list, .count = *count};
    for (uint32_t i = 0; i < t->old_demo_count; i++)
        keep(&p, &t->old_demos[i].run);
    if (t->solution.game)
        keep(&p, &t->solution);
    try_triggers(&p);
    try_shots(&p);
    *count = p.count;
    ndl_run_free(&p.run);
    ndl_run_free(&p.trial);
}

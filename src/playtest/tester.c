// Setting up one map's playtest, and running its goals in turn.
#include "playtest/tester.h"

#include <stdlib.h>

#include "base/error.h"

bool ndl_tester_goes_on(ndl_tester *t)
{
    ndl_error *error = &t->result->error;
    if (!error->status && (t->teams[0].failed || t->teams[1].failed || t->arena->failed))
        ndl_out_of_memory(error);
    if (!error->status && !ndl_meter_advance(t->meter, 0))
        ndl_cancelled(error);
    return !error->status;
}

static bool is_wanted(void *meter, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    return ndl_meter_advance(meter, 0);
}

ndl_progress ndl_quiet_progress(const ndl_tester *t)
{
    return (ndl_progress){is_wanted, t->meter};
}

ndl_team *ndl_tester_team_as_is(ndl_tester *t, bool monsters)
{
    ndl_team *team = &t->teams[monsters];
    ndl_error *error = &t->result->error;
    if (!ndl_tester_goes_on(t))
        return NULL;
    if (!team->course) {
        ndl_rules rules = t->result->rules;
        rules.no_monsters = !monsters;
        bool every_monster = monsters && t->options->goals >> NDL_GOAL_KILLS & 1;
        ndl_game *start;
        ndl_bot_course *course;
        if (ndl_game_create(t->content, &rules, (ndl_listener){0}, &start, error) ||
            ndl_course_create(start, every_monster, t->meter, &course, error) ||
            ndl_team_begin(team, course, t->pool, &t->pace, error))
            return NULL;
    }
    return team;
}

ndl_team *ndl_tester_team(ndl_tester *t, bool monsters, uint64_t work)
{
    ndl_team *team = ndl_tester_team_as_is(t, monsters);
    if (team)
        team->most_work = team->work + work;
    return team;
}

void ndl_tester_close_goal(ndl_tester *t, const ndl_team *team, ndl_goal goal)
{
    if (!team || !ndl_team_goes_on(team))
        t->result->cut_short |= 1U << goal;
}

void ndl_test_map(ndl_tester *t)
{
    static void (*const goals[NDL_GOAL_COUNT])(ndl_tester *) = {
        [NDL_GOAL_EXIT] = ndl_seek_exit,       [NDL_GOAL_SECRET_EXIT] = ndl_seek_secret_exit,
        [NDL_GOAL_SECRETS] = ndl_seek_secrets, [NDL_GOAL_KILLS] = ndl_seek_kills,
        [NDL_GOAL_TRAPS] = ndl_seek_traps,     [NDL_GOAL_OVERFLOWS] = ndl_seek_overflows,
    };
    ndl_load_old_demos(t);
    for (uint32_t goal = 0; goal < NDL_GOAL_COUNT; goal++) {
        if (!(t->options->goals >> goal & 1))
            continue;
        t->pace = (ndl_goal_pace){.budget = t->budget};
        if (ndl_tester_goes_on(t))
            goals[goal](t);
        if (!ndl_tester_goes_on(t))
            t->result->cut_short |= 1U << goal;
        ndl_meter_advance(t->meter, NDL_GOAL_STEPS - t->pace.steps);
    }
    t->result->work = (double)(t->teams[0].work + t->teams[1].work) / NDL_WORK_PER_BUDGET;
    for (size_t i = 0; i < NDL_COUNT(t->teams); i++)
        ndl_team_end(&t->teams[i]);
    for (uint32_t i = 0; i < t->old_demo_count; i++)
        ndl_run_free(&t->old_demos[i].run);
    free(t->old_demos);
    ndl_run_free(&t->solution);
}

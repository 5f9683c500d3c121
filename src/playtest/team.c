// Sharing out bots, and counting their work.
#include "base/error.h"
#include "base/hash.h"
#include "playtest/search.h"

ndl_status ndl_team_begin(ndl_team *team, ndl_bot_course *course, ndl_pool *pool,
                          ndl_goal_pace *pace, ndl_error *err)
{
    *team = (ndl_team){course, pool, pace, .bots = {ndl_bot_create(course)}, .work = course->work};
    return team->bots[0] ? NDL_OK : ndl_out_of_memory(err);
}

void ndl_team_end(ndl_team *team)
{
    for (size_t i = 0; i < NDL_MOST_BOTS; i++)
        ndl_bot_free(team->bots[i]);
    ndl_course_free(team->course);
    *team = (ndl_team){0};
}

bool ndl_team_goes_on(const ndl_team *team)
{
    return team->work < team->most_work && !team->failed &&
           ndl_meter_advance(team->course->meter, 0);
}

ndl_bot *ndl_team_lend(ndl_team *team, uint64_t most_work)
{
    ndl_team_charge(team, team->bots[0]);
    ndl_bot_reset(team->bots[0], ndl_mix(team->work), NULL, most_work);
    return team->bots[0];
}

ndl_bot *ndl_team_outline(ndl_team *team, const ndl_game *game)
{
    ndl_bot *bot = ndl_team_lend(team, UINT64_MAX);
    ndl_outline_find(bot, game, ndl_outline_from(bot, ndl_bot_survey(bot, game), NULL));
    return bot;
}

void ndl_team_charge(ndl_team *team, ndl_bot *bot)
{
    team->work += bot->work;
    bot->work = 0;
    team->failed |= ndl_bot_has_failed(bot);
}

typedef struct sharing {
    ndl_team *team;
    ndl_team_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
    _Atomic uint64_t work;
    atomic_bool failed;
} sharing;

// Taking the first that is free makes no more bots than there are threads at work.
static void do_items(void *context, size_t lane, uint32_t worker)
{
    (void)lane, (void)worker;
    sharing *s = context;
    ndl_team *team = s->team;
    size_t at = 0, item = s->next++;
    if (item >= s->count)
        return;
    while (atomic_exchange(&team->is_taken[at], true))
        at = (at + 1) % NDL_MOST_BOTS;
    if (!team->bots[at])
        team->bots[at] = ndl_bot_create(team->course);
    for (; team->bots[at] && item < s->count; item = s->next++) {
        s->job(s->context, item, team->bots[at]);
        s->work += team->bots[at]->work;
        team->bots[at]->work = 0;
    }
    if (!team->bots[at] || ndl_bot_has_failed(team->bots[at]))
        s->failed = true;
    atomic_store(&team->is_taken[at], false);
}

void ndl_team_share(ndl_team *team, size_t count, ndl_team_job *job, void *context)
{
    ndl_team_charge(team, team->bots[0]);
    sharing s = {team, job, context, count, 0, 0, false};
    enum { BOTS_BYTES = 64 << 20, RUNS = 2 * NDL_MOST_BEAM + 8 };
    const ndl_bot_course *c = team->course;
    size_t each = (size_t)RUNS * c->game_bytes + c->nav.node_count * sizeof(ndl_route_node);
    size_t lanes = NDL_MIN(count, BOTS_BYTES / each + 1);
    ndl_pool_for(lanes > 1 ? team->pool : NULL, lanes, do_items, &s);
    team->work += s.work;
    ndl_goal_pace *pace = team->pace;
    pace->spent += s.work;
    uint32_t steps =
        (uint32_t)NDL_MIN(pace->spent / (pace->budget / NDL_GOAL_STEPS), NDL_GOAL_STEPS - 1);
    ndl_meter_advance(c->meter, steps - pace->steps);
    pace->steps = steps;
    team->failed |= s.failed;
}

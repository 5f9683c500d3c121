#include "playtest/bot.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

enum { SURVEY_COST = 5000 };

ndl_objective ndl_objective_to_exit(uint32_t exits)
{
    ndl_objective objective = ndl_objective_of(NDL_ACT_USE);
    objective.exits = exits;
    return objective;
}

ndl_objective ndl_objective_to_trigger(const ndl_bot_course *course, uint32_t trigger)
{
    const ndl_bot_trigger *t = &course->triggers[trigger];
    ndl_objective objective = ndl_objective_of(t->act);
    objective.trigger = trigger;
    objective.at = t->at;
    objective.slot = t->act == NDL_ACT_TOUCH || t->act == NDL_ACT_KILL ? t->subject : NDL_NO_OBJECT;
    objective.origin = t->origin;
    return objective;
}

ndl_objective ndl_objective_to_go(const ndl_bot_course *course, uint32_t node)
{
    ndl_objective objective = ndl_objective_of(NDL_ACT_GO);
    objective.node = node;
    objective.at = course->nav.nodes[node].at;
    return objective;
}

ndl_bot *ndl_bot_create(const ndl_bot_course *course)
{
    ndl_bot *bot = calloc(1, sizeof *bot);
    if (!bot)
        return NULL;
    ndl_arena *arena = &bot->arena;
    uint32_t sectors = course->map->sector_count;
    bot->course = course;
    bot->blame = NDL_NEW(arena, uint8_t, ndl_blame_count(course));
    bot->node_blame = NDL_NEW(arena, uint8_t, course->nav.node_count);
    bot->is_dud = NDL_NEW(arena, bool, course->outcome_count);
    bot->forecast = ndl_forecast_create(arena, sectors, course->movers, course->mover_count);
    bot->live = NDL_NEW(arena, ndl_band, sectors);
    bot->timely = NDL_NEW(arena, ndl_band, sectors);
    bot->damages = NDL_NEW(arena, int32_t, sectors);
    bot->specials = NDL_NEW(arena, int32_t, sectors);
    bot->route = NDL_NEW(arena, ndl_route_node, course->nav.node_count);
    ndl_brief_forecast(course, &bot->forecast);
    ndl_outline_create(bot);
    if (arena->failed || ndl_game_copy(course->start, &bot->ghost, NULL)) {
        ndl_bot_free(bot);
        return NULL;
    }
    return bot;
}

void ndl_bot_free(ndl_bot *bot)
{
    if (!bot)
        return;
    ndl_run *const runs[] = {&bot->trial, &bot->best,       &bot->checkpoint,
                             &bot->probe, &bot->earlier[0], &bot->earlier[1]};
    for (size_t i = 0; i < NDL_COUNT(runs); i++)
        ndl_run_free(runs[i]);
    for (size_t i = 0; i < NDL_COUNT(bot->beam); i++)
        ndl_run_free(&bot->beam[i]);
    for (size_t i = 0; i < NDL_COUNT(bot->parents); i++)
        ndl_run_free(&bot->parents[i]);
    ndl_game_free(bot->ghost);
    free(bot->forecast.tracks);
    free(bot->outline.changes);
    free(bot->heap.entries);
    ndl_arena_free(&bot->arena);
    free(bot);
}

bool ndl_bot_has_failed(const ndl_bot *bot)
{
    return bot->arena.failed || bot->heap.failed || bot->forecast.failed;
}

void ndl_bot_reset(ndl_bot *bot, uint64_t seed, const uint8_t *blame, uint64_t most_work)
{
    size_t count = ndl_blame_count(bot->course);
    if (blame)
        memcpy(bot->blame, blame, count);
    else
        memset(bot->blame, 0, count);
    memset(bot->node_blame, 0, bot->course->nav.node_count);
    memset(bot->is_dud, 0, bot->course->outcome_count);
    bot->tic_cost = ndl_tic_cost(bot->course->start);
    bot->random = seed;
    bot->work = count / 16;
    bot->most_work = most_work;
    bot->effort = bot->deaths = bot->late_arrivals = 0;
    bot->gait = NDL_GAIT_RUN;
    bot->greed = 1;
    bot->last_trouble = (ndl_vec){0};
}

bool ndl_bot_goes_on(const ndl_bot *bot)
{
    return bot->work < bot->most_work && !ndl_bot_has_failed(bot) &&
           ndl_meter_advance(bot->course->meter, 0);
}

uint32_t ndl_bot_roll(ndl_bot *bot, uint32_t bound)
{
    return ndl_random_below(&bot->random, bound);
}

float ndl_bot_spread(ndl_bot *bot, float most)
{
    return (float)ndl_jitter(&bot->random, 10) / 1024 * most;
}

void ndl_bot_step(ndl_bot *bot, ndl_run *run, ndl_command command)
{
    enum { STEERING_COST = 2000 };
    ndl_run_step(run, command);
    bot->work += bot->tic_cost + STEERING_COST + bot->course->mover_count;
}

uint32_t ndl_bot_look(ndl_bot *bot, const ndl_game *game)
{
    const ndl_bot_course *c = bot->course;
    const ndl_object *body = ndl_bot_body(game);
    ndl_read_bands(game, c->movers, c->mover_count, bot->live);
    uint32_t node = ndl_nav_locate(&c->nav, ndl_vec_at(body), bot->live, ndl_to_units(body->floor));
    return node != NDL_NONE && c->nav.nodes[node].is_live ? node : NDL_NONE;
}

uint32_t ndl_bot_survey(ndl_bot *bot, const ndl_game *game)
{
    const ndl_bot_course *c = bot->course;
    const ndl_sector_state *sectors = ndl_world_sectors(ndl_game_world(game));
    for (uint32_t i = 0; i < c->map->sector_count; i++) {
        if (bot->specials[i] != sectors[i].special) {
            bot->specials[i] = sectors[i].special;
            bot->damages[i] = ndl_decode_sector(game, sectors[i].special).damage;
        }
    }
    ndl_forecast_game(&bot->forecast, game, bot->ghost);
    bot->work += SURVEY_COST + bot->forecast.work + c->game_bytes / 8;
    bot->tic_cost = ndl_tic_cost(game);
    return ndl_bot_look(bot, game);
}

uint64_t ndl_lasting_hash(const ndl_bot *bot, const ndl_game *game)
{
    const ndl_bot_course *c = bot->course;
    uint64_t tools = (ndl_tools_held(game) & c->tools) << 1 | ndl_has_flight(game);
    uint64_t hash = ndl_mix((tools << 32 | ndl_bot_player(game)->keys) + 1);
    for (uint32_t i = 0; i < c->mover_count; i++) {
        uint32_t sector = c->movers[i];
        ndl_band band = bot->forecast.settled[sector];
        uint64_t heights = (uint64_t)band.low << 32 ^ (uint32_t)band.ceiling;
        if (!c->is_restless[sector])
            hash = ndl_mix(hash + (bot->forecast.cycles[sector] ? 1 : heights));
    }
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        const ndl_bot_trigger *t = &c->triggers[i];
        const ndl_outcome *outcome = t->outcome == NDL_NONE ? NULL : &c->outcomes[t->outcome];
        if (!t->repeats && outcome && (outcome->count || outcome->teleports || outcome->exit) &&
            !ndl_trigger_is_live(t, game))
            hash = ndl_mix(hash + i);
    }
    return hash;
}

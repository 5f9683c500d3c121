// Playing demos, and keeping the record of each level.
#include <stdlib.h>

#include "base/error.h"
#include "base/meter.h"
#include "game/game.h"
#include "nodeline/demo.h"
#include "platform/pool.h"

enum { PROGRESS_TICS = 256 };

typedef struct batch {
    const ndl_content *content;
    const ndl_demo *demos;
    ndl_demo_verdict *verdicts;
    ndl_playback_options options;
    ndl_meter meter;
} batch;

typedef struct playback {
    ndl_demo_verdict *verdict;
    size_t level_capacity, warning_capacity;
    bool is_out_of_memory;
} playback;

static void keep_warning(void *context, const ndl_error *warning)
{
    playback *p = context;
    ndl_demo_verdict *verdict = p->verdict;
    for (uint32_t i = 0; i < verdict->warning_count; i++) {
        if (strcmp(verdict->warnings[i].message, warning->message) == 0)
            return;
    }
    if (NDL_RESERVE(verdict->warnings, p->warning_capacity, verdict->warning_count + 1U))
        verdict->warnings[verdict->warning_count++] = *warning;
    else
        p->is_out_of_memory = true;
}

static void note_event(ndl_level_result *level, const ndl_event *event, uint32_t tic)
{
    if (event->kind == NDL_EVENT_DEATH) {
        level->deaths[event->player]++;
    } else if (event->kind == NDL_EVENT_OVERRUN && !level->overrun_tics[event->value]) {
        level->overrun_tics[event->value] = NDL_MAX(tic, 1);
    } else if (event->kind == NDL_EVENT_LEVEL_FINISHED || event->kind == NDL_EVENT_LEVEL_STARTED) {
        level->finished = event->kind == NDL_EVENT_LEVEL_FINISHED;
        level->by_secret_exit = level->finished && event->value;
    }
}

static void take_hashes(ndl_demo_verdict *verdict, const ndl_world *world)
{
    verdict->objects = ndl_hash_objects(world);
    verdict->sectors = ndl_hash_sectors(world);
}

static ndl_status observe(playback *p, const ndl_game *game, ndl_error *err)
{
    ndl_demo_verdict *verdict = p->verdict;
    const ndl_world *world = &game->world;
    if (p->is_out_of_memory ||
        !NDL_RESERVE(verdict->levels, p->level_capacity, verdict->level_count + 1U))
        return ndl_out_of_memory(err);
    verdict->tics = ndl_game_tic(game);
    for (const ndl_event *event = world->events.items;
         event < world->events.items + world->events.count; event++) {
        if (event->kind == NDL_EVENT_LEVEL_STARTED && !event->value)
            verdict->levels[verdict->level_count++] =
                (ndl_level_result){.map = world->level->map->name};
        note_event(&verdict->levels[verdict->level_count - 1], event, verdict->tics);
        if (event->kind == NDL_EVENT_LEVEL_FINISHED)
            take_hashes(verdict, world);
    }
    ndl_level_result *level = &verdict->levels[verdict->level_count - 1];
    level->status = world->state.status;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        level->scores[i] = ndl_world_player(world, i)->score;
    return NDL_OK;
}

static ndl_status play_tics(batch *b, size_t number, playback *p, ndl_game *game, ndl_error *err)
{
    const ndl_demo *demo = &b->demos[number];
    ndl_status status = observe(p, game, err);
    for (uint32_t tic = 0; tic < demo->tic_count && !status; tic++) {
        ndl_command commands[NDL_MAX_PLAYERS];
        ndl_demo_commands(demo, tic, commands);
        status = ndl_game_step(game, commands, err);
        if (status)
            ndl_error_prefix(err, "%s: tic %u", demo->name, tic + 1);
        else
            status = observe(p, game, err);
        if (!status && b->options.on_tic)
            status = b->options.on_tic(b->options.context, number, game, err);
        bool reports = b->options.on_tic || tic % PROGRESS_TICS == PROGRESS_TICS - 1;
        if (!status && reports &&
            !ndl_meter_advance(&b->meter, b->options.on_tic ? 1 : PROGRESS_TICS))
            status = ndl_cancelled(err);
    }
    if (!status && ndl_game_phase(game) == NDL_PHASE_LEVEL)
        take_hashes(p->verdict, &game->world);
    return status;
}

static void play(void *context, size_t number, uint32_t worker)
{
    (void)worker;
    batch *b = context;
    playback p = {.verdict = &b->verdicts[number]};
    *p.verdict = (ndl_demo_verdict){0};
    ndl_game *game;
    ndl_error err;
    ndl_status status = ndl_game_create(b->content, &b->demos[number].rules,
                                        (ndl_listener){keep_warning, &p}, &game, &err);
    if (status)
        ndl_error_prefix(&err, "%s", b->demos[number].name);
    else
        status = play_tics(b, number, &p, game, &err);
    if (status)
        p.verdict->error = err;
    ndl_game_free(game);
}

void ndl_demos_play(const ndl_content *content, const ndl_demo *demos, size_t count,
                    const ndl_playback_options *options, ndl_demo_verdict *verdicts)
{
    batch b = {.content = content, .demos = demos, .verdicts = verdicts};
    if (options)
        b.options = *options;
    b.meter.progress = b.options.progress;
    for (size_t i = 0; i < count; i++)
        b.meter.total += demos[i].tic_count;
    ndl_pool *pool = count > 1 ? ndl_pool_create(b.options.threads) : NULL;
    ndl_pool_for(pool, count, play, &b);
    ndl_pool_free(pool);
}

void ndl_demo_verdict_free(ndl_demo_verdict *verdict)
{
    if (!verdict)
        return;
    free(verdict->levels);
    free(verdict->warnings);
    *verdict = (ndl_demo_verdict){0};
}

// Only the last level can be unfinished.
bool ndl_demo_verdict_is_complete(const ndl_demo_verdict *verdict)
{
    if (verdict->error.status || !verdict->level_count)
        return false;
    return verdict->levels[verdict->level_count - 1].finished;
}

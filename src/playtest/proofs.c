// Runs as demos, and demos as runs.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "playtest/tester.h"

// Engines end the level, and draw the last view, only if the demo goes on a little.
enum { PAUSE_TICS = NDL_TICS_PER_SECOND, LONGEST_OLD_DEMO = 120 * NDL_TICS_PER_MINUTE };

static bool is_idle(ndl_command command)
{
    return !command.forward && !command.right && !command.turn && !command.buttons &&
           !command.look && !command.fly && !command.artifact;
}

static uint32_t length_without_pause(const ndl_demo *demo)
{
    uint32_t length = demo->tic_count;
    for (ndl_command commands[NDL_MAX_PLAYERS]; length && demo->tic_count - length < PAUSE_TICS;
         length--) {
        ndl_demo_commands(demo, length - 1, commands);
        if (!is_idle(commands[0]))
            break;
    }
    return length;
}

// `route` may be NULL.
static void replay(const ndl_tester *t, const ndl_demo *demo, uint32_t tics, ndl_run *run,
                   ndl_vertex *route)
{
    *run = (ndl_run){0};
    ndl_rules rules = demo->rules;
    // A 1.9 demo does not say which of its levels it is.
    if (rules.complevel <= NDL_COMPLEVEL_FINAL)
        rules.complevel = t->result->rules.complevel;
    run->is_broken = ndl_game_create(t->content, &rules, (ndl_listener){0}, &run->game, NULL);
    for (uint32_t tic = 0; !run->is_broken; tic++) {
        if (route)
            route[tic] = (ndl_vertex){ndl_bot_body(run->game)->x, ndl_bot_body(run->game)->y};
        ndl_command commands[NDL_MAX_PLAYERS];
        ndl_demo_commands(demo, tic, commands);
        if (tic == tics || run->exit)
            break;
        // A run has no pauses, and no second life.
        run->is_broken = commands[0].buttons & NDL_BUTTON_SYSTEM ||
                         (ndl_run_is_dead(run) && !is_idle(commands[0])) ||
                         (!route && tic % 1024 == 0 && !ndl_meter_advance(t->meter, 0));
        ndl_run_step(run, commands[0]);
    }
}

static ndl_status record(const ndl_run *run, ndl_buffer *out, ndl_error *err)
{
    ndl_recorder *recorder;
    ndl_status status = ndl_recorder_create(ndl_game_rules(run->game), 0, false, &recorder, err);
    if (status)
        return status;
    for (uint32_t tic = 0; tic < run->count + PAUSE_TICS; tic++) {
        ndl_command commands[NDL_MAX_PLAYERS] = {tic < run->count ? run->commands[tic]
                                                                  : (ndl_command){0}};
        ndl_recorder_add(recorder, commands);
    }
    status = ndl_recorder_encode(recorder, out, err);
    ndl_recorder_free(recorder);
    return status;
}

static bool is_same_demo(const ndl_tester *t, ndl_bytes file)
{
    for (const ndl_old_demo *old = t->old_demos; old < t->old_demos + t->old_demo_count; old++) {
        if (old->file.size == file.size && !memcmp(old->file.data, file.data, file.size))
            return true;
    }
    return false;
}

static bool end_alike(const ndl_run *a, const ndl_run *b)
{
    const ndl_world *one = ndl_game_world(a->game), *other = ndl_game_world(b->game);
    return a->count == b->count && a->exit == b->exit &&
           ndl_hash_objects(one) == ndl_hash_objects(other) &&
           ndl_hash_sectors(one) == ndl_hash_sectors(other);
}

static ndl_status prove(ndl_tester *t, const ndl_run *run, ndl_bytes file, ndl_proof *out,
                        ndl_error *err)
{
    uint8_t *kept = NDL_NEW(t->arena, uint8_t, file.size);
    ndl_vertex *route = NDL_NEW(t->arena, ndl_vertex, run->count + 1);
    if (t->arena->failed)
        return ndl_out_of_memory(err);
    memcpy(kept, file.data, file.size);
    ndl_demo demo;
    ndl_status status = ndl_demo_parse(t->result->name.text, file, &demo, err);
    if (status)
        return status;
    ndl_run again;
    replay(t, &demo, run->count, &again, route);
    if (again.is_broken || !end_alike(&again, run)) {
        status = NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                          "%s: %s: a demo did not play as it was recorded, so it proves nothing",
                          t->result->map->path, t->result->name.text);
    } else {
        *out = (ndl_proof){
            .demo = {kept, file.size},
            .tics = run->count,
            .has_monsters = ndl_run_has_monsters(run),
            .is_reused = is_same_demo(t, file),
            .techniques = run->techniques,
            .overruns = again.overruns,
            .end = route[run->count],
            .sector = ndl_bot_body(again.game)->sector,
            .keys = ndl_bot_player(again.game)->keys,
            .health = ndl_bot_player(again.game)->health,
            .route = route,
            .artifacts = again.artifacts,
        };
    }
    ndl_run_free(&again);
    return status;
}

bool ndl_prove(ndl_tester *t, const ndl_run *run, ndl_proof *out)
{
    ndl_buffer file = {0};
    ndl_error err;
    ndl_status status = run->is_broken ? ndl_out_of_memory(&err) : record(run, &file, &err);
    if (!status)
        status = prove(t, run, ndl_buffer_bytes(file), out, &err);
    ndl_buffer_free(&file);
    if (status)
        t->result->error = err;
    return !status;
}

// It must be what this playtest would record, were it to make the same moves.
static bool suits(const ndl_tester *t, const ndl_demo *demo)
{
    const ndl_rules *wanted = &t->result->rules, *own = &demo->rules;
    bool is_vanilla =
        own->complevel <= NDL_COMPLEVEL_FINAL && wanted->complevel <= NDL_COMPLEVEL_FINAL;
    return own->skill == wanted->skill && own->map == wanted->map &&
           own->episode == wanted->episode && own->players == 1 &&
           own->mode == NDL_MODE_COOPERATIVE && !own->fast && !own->respawn &&
           !(own->no_monsters && t->options->monsters) &&
           (!demo->has_fine_turns || own->complevel == NDL_COMPLEVEL_MBF21) &&
           (is_vanilla || own->complevel == wanted->complevel) &&
           demo->tic_count <= LONGEST_OLD_DEMO;
}

void ndl_load_old_demos(ndl_tester *t)
{
    enum { MOST_OLD_DEMOS = 64 };
    t->old_demos = calloc(MOST_OLD_DEMOS, sizeof *t->old_demos);
    for (size_t i = 0;
         t->old_demos && i < t->request->old_demo_count && t->old_demo_count < MOST_OLD_DEMOS;
         i++) {
        ndl_old_demo *old = &t->old_demos[t->old_demo_count];
        ndl_demo demo;
        old->file = t->request->old_demos[i];
        if (ndl_demo_parse("", old->file, &demo, NULL) || !suits(t, &demo))
            continue;
        replay(t, &demo, length_without_pause(&demo), &old->run, NULL);
        if (old->run.is_broken)
            ndl_run_free(&old->run);
        else
            t->old_demo_count++;
    }
}

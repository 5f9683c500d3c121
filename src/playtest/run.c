#include "playtest/run.h"

#include <stdlib.h>
#include <string.h>

void ndl_run_free(ndl_run *run)
{
    ndl_game_free(run->game);
    free(run->commands);
    *run = (ndl_run){0};
}

// A run that has a game keeps one, so that it can still be read after a failure.
static bool take_game(ndl_run *run, const ndl_game *game)
{
    return game && !(run->game ? ndl_game_assign(run->game, game, NULL)
                               : ndl_game_copy(game, &run->game, NULL));
}

void ndl_run_begin(ndl_run *run, const ndl_game *game)
{
    bool is_broken = !take_game(run, game);
    *run = (ndl_run){run->game, run->commands, .room = run->room, .is_broken = is_broken};
}

void ndl_run_add_commands(ndl_run *run, const ndl_command *commands, uint32_t count)
{
    if (!NDL_RESERVE(run->commands, run->room, run->count + count)) {
        run->is_broken = true;
    } else if (count) {
        memcpy(run->commands + run->count, commands, count * sizeof *commands);
        run->count += count;
    }
}

void ndl_run_append(ndl_run *run, const ndl_run *rest)
{
    run->is_broken |= rest->is_broken || !take_game(run, rest->game);
    ndl_run_add_commands(run, rest->commands, rest->count);
    run->techniques |= rest->techniques;
    run->overruns |= rest->overruns;
    run->artifacts |= rest->artifacts;
    run->exit = rest->exit;
    run->phase = rest->phase;
}

void ndl_run_assign(ndl_run *to, const ndl_run *from)
{
    *to = (ndl_run){to->game, to->commands, .room = to->room};
    ndl_run_append(to, from);
}

void ndl_run_swap(ndl_run *a, ndl_run *b)
{
    ndl_run kept = *a;
    *a = *b;
    *b = kept;
}

void ndl_run_step(ndl_run *run, ndl_command command)
{
    if (run->exit || run->is_broken)
        return;
    // A dead player who presses Use starts again.
    if (ndl_run_is_dead(run))
        command = (ndl_command){0};
    const ndl_command commands[NDL_MAX_PLAYERS] = {command};
    ndl_run_add_commands(run, &command, 1);
    run->is_broken |= ndl_game_step(run->game, commands, NULL) != NDL_OK;
    uint32_t count;
    const ndl_event *events = ndl_world_events(ndl_game_world(run->game), &count);
    for (const ndl_event *event = events; event < events + count; event++) {
        if (event->kind == NDL_EVENT_LEVEL_FINISHED)
            run->exit = event->value ? NDL_EXIT_HIDDEN : NDL_EXIT_USUAL;
        else if (event->kind == NDL_EVENT_OVERRUN)
            run->overruns |= 1U << event->value;
        else if (event->kind == NDL_EVENT_ARTIFACT && event->value)
            run->artifacts |= 1U << event->value;
    }
}

// Running a copy of the game ahead with our own commands, and playing each sound once.
//
// Every prediction starts afresh from the true game, which is all the correcting there is. Sounds
// that were played early are matched by what they are and not by when, since a wrong guess about
// another player can move one to another tic.
#include "base/error.h"
#include "game/game.h"
#include "netgame/netgame.h"
#include "sim/actors/players.h"

// How much later than predicted a sound may come and still be the same one.
enum { SOUND_PATIENCE = 8 };

static bool is_predictable(const ndl_game *game)
{
    return game->flow.phase == NDL_PHASE_LEVEL && game->flow.due == NDL_DUE_NOTHING;
}

// Unlike the game's tic, this stops for a pause.
static uint32_t level_time(const ndl_game *game)
{
    return ndl_world_status(&game->world)->time;
}

static bool is_own_sound(const ndl_netgame *n, const ndl_game *game, const ndl_event *event)
{
    return event->kind == NDL_EVENT_SOUND && event->object != NDL_NO_OBJECT &&
           event->object == ndl_world_player(&game->world, n->status->player)->body;
}

static ndl_early_sound *find_early_sound(ndl_netgame *n, uint32_t sound)
{
    for (uint32_t i = 0; i < n->early_sound_count; i++) {
        if (n->early_sounds[i].sound == sound && !n->early_sounds[i].is_matched)
            return &n->early_sounds[i];
    }
    return NULL;
}

static void forget(ndl_netgame *n, ndl_early_sound *sound)
{
    const ndl_early_sound *end = n->early_sounds + --n->early_sound_count;
    memmove(sound, sound + 1, (size_t)(end - sound) * sizeof *sound);
}

ndl_status ndl_report_true_events(ndl_netgame *n, ndl_netgame_observer observer, ndl_error *err)
{
    uint32_t count, kept = 0;
    const ndl_event *events = ndl_world_events(&n->game->world, &count);
    if (!NDL_RESERVE(n->events, n->event_capacity, (size_t)count + 1))
        return ndl_out_of_memory(err);
    for (const ndl_event *event = events; event < events + count; event++) {
        ndl_early_sound *played =
            is_own_sound(n, n->game, event) ? find_early_sound(n, event->value) : NULL;
        if (played)
            forget(n, played);
        else
            n->events[kept++] = *event;
    }
    for (uint32_t i = n->early_sound_count; i-- > 0;) {
        if (n->early_sounds[i].time + SOUND_PATIENCE < level_time(n->game) ||
            !is_predictable(n->game))
            forget(n, &n->early_sounds[i]);
    }
    if (observer.on_events)
        observer.on_events(observer.context, n->game, n->events, kept);
    return NDL_OK;
}

static void report_new_sounds(ndl_netgame *n, ndl_netgame_observer observer)
{
    uint32_t count;
    const ndl_event *events = ndl_world_events(&n->predicted->world, &count);
    for (const ndl_event *event = events; event < events + count; event++) {
        if (!is_own_sound(n, n->predicted, event))
            continue;
        ndl_early_sound *played = find_early_sound(n, event->value);
        if (!played && n->early_sound_count < NDL_MOST_EARLY_SOUNDS) {
            played = &n->early_sounds[n->early_sound_count++];
            observer.on_events(observer.context, n->predicted, event, 1);
        }
        if (played)
            *played = (ndl_early_sound){event->value, level_time(n->predicted), true};
    }
}

// Nobody is guessed to turn or shoot: a wrong turn jerks, and a wrong shot would kill.
static ndl_status run_ahead(ndl_netgame *n, ndl_netgame_observer observer, ndl_error *err)
{
    ndl_command commands[NDL_MAX_PLAYERS];
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        ndl_command last = n->game->world.commands[i];
        commands[i] = (ndl_command){.forward = last.forward, .right = last.right};
    }
    for (uint32_t tic = n->status->taken;
         tic != n->status->submitted && is_predictable(n->predicted); tic++) {
        commands[n->status->player] = n->submitted[tic % NDL_LOCKSTEP_WINDOW];
        ndl_status status = ndl_game_step(n->predicted, commands, err);
        if (status)
            return status;
        if (observer.on_events)
            report_new_sounds(n, observer);
    }
    return NDL_OK;
}

ndl_status ndl_netgame_predict(ndl_netgame *n, ndl_netgame_observer observer, const ndl_game **out,
                               ndl_error *err)
{
    *out = ndl_netgame_game(n);
    if (!*out || n->status->end || n->status->taken == n->status->submitted ||
        !is_predictable(n->game))
        return NDL_OK;
    ndl_status status = n->predicted ? ndl_game_assign(n->predicted, n->game, err)
                                     : ndl_game_copy(n->game, &n->predicted, err);
    if (!status)
        status = run_ahead(n, observer, err);
    for (uint32_t i = 0; i < n->early_sound_count; i++)
        n->early_sounds[i].is_matched = false;
    if (status)
        return status;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        ndl_player_at(&n->predicted->world, i)->score = ndl_world_player(&n->game->world, i)->score;
    *out = n->predicted;
    return NDL_OK;
}

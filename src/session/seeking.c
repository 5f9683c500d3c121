// Playing a demo's tics, and going to any of them. A seek replays from the last copy before it.
#include "base/memory.h"
#include "platform/clock.h"
#include "session/state.h"

// Copies are spaced by how long the tics took, so a seek is as quick on a crowded map as on any.
#define SECONDS_BETWEEN_COPIES 0.02
#define FIRST_SLICE_SECONDS 0.1
#define SLICE_SECONDS 0.025

static void keep_copy(ndl_session *s, double seconds)
{
    ndl_watching *w = &s->watching;
    w->unkept_seconds += seconds;
    if (w->unkept_seconds < SECONDS_BETWEEN_COPIES * (1 << w->thinnings))
        return;
    w->unkept_seconds = 0;
    if (s->past.bytes > NDL_HISTORY_BYTES) {
        for (size_t i = 1; i < s->past.count; i++)
            ndl_history_remove(&s->past, i);
        w->thinnings = NDL_MIN(w->thinnings + 1, 16);
    }
    ndl_history_add(&s->past, s->game);
}

ndl_status ndl_session_step_demo(ndl_session *s, ndl_error *err)
{
    bool is_watched = s->source == NDL_SOURCE_DEMO;
    if (is_watched && !s->past.count)
        ndl_history_add(&s->past, s->game);
    ndl_command commands[NDL_MAX_PLAYERS];
    ndl_demo_commands(&s->demo, ndl_game_tic(s->game), commands);
    double start = ndl_seconds_now();
    ndl_status status = ndl_game_step(s->game, commands, err);
    if (!status && is_watched && ndl_game_tic(s->game) > s->watching.passed) {
        s->watching.passed++;
        keep_copy(s, ndl_seconds_now() - start);
        ndl_session_note_finish(s);
    }
    return status;
}

static void look_for_map(ndl_session *s)
{
    ndl_watching *w = &s->watching;
    const ndl_level_status *status = ndl_world_status(ndl_game_world(s->game));
    if (w->sought_map && status->map == w->sought_map &&
        (s->edition >= NDL_EDITION_DOOM2 || status->episode == w->sought_episode)) {
        w->sought_map = 0;
        w->sought_tic += ndl_game_tic(s->game);
    }
}

static ndl_status seek_for(ndl_session *s, double seconds, ndl_error *err)
{
    ndl_watching *w = &s->watching;
    for (double end = ndl_seconds_now() + seconds;;) {
        look_for_map(s);
        uint32_t tic = ndl_game_tic(s->game);
        w->is_seeking = tic < s->demo.tic_count && (w->sought_map || tic < w->sought_tic);
        if (!w->is_seeking || ndl_seconds_now() > end)
            break;
        ndl_status status = ndl_session_step_demo(s, err);
        if (status) {
            ndl_title_start(s);
            return status;
        }
    }
    w->bar_tics = NDL_BAR_TICS;
    return ndl_session_show_jump(s, err);
}

ndl_status ndl_session_seek_on(ndl_session *s, ndl_error *err)
{
    return seek_for(s, SLICE_SECONDS, err);
}

ndl_status ndl_session_seek(ndl_session *s, uint32_t tic, ndl_error *err)
{
    if (s->source != NDL_SOURCE_DEMO)
        return NDL_OK;
    s->watching.sought_tic = tic;
    s->watching.sought_map = 0;
    size_t place = s->past.count;
    while (place > 1 && ndl_game_tic(s->past.games[place - 1]) > tic)
        place--;
    const ndl_game *copy = place ? s->past.games[place - 1] : NULL;
    uint32_t now = ndl_game_tic(s->game);
    ndl_status status = copy && (now > tic || now < ndl_game_tic(copy))
                            ? ndl_game_assign(s->game, copy, err)
                            : NDL_OK;
    return status ? status : seek_for(s, FIRST_SLICE_SECONDS, err);
}

void ndl_session_seek_map(ndl_session *s, int32_t episode, int32_t map, uint32_t tics)
{
    s->watching.is_seeking = s->source == NDL_SOURCE_DEMO;
    s->watching.sought_episode = episode;
    s->watching.sought_map = map;
    s->watching.sought_tic = tics;
}

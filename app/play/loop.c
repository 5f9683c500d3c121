#include "play/loop.h"

#include <stdio.h>
#include <string.h>

#include "play/libraries.h"
#include "play/speaker.h"
#include "play/window.h"

#define TIC_SECONDS (1.0 / NDL_TICS_PER_SECOND)
#define LONGEST_CATCH_UP 0.1 // Between two frames.
#define LONGEST_LAG 0.25     // After a longer stall the game goes on from where it was.

typedef struct loop {
    ndl_session *session;
    const play_options *options;
    play_window *window;
    play_speaker *speaker;
    play_music *music;
    play_effects effects;
    double next_tic, tic_seconds;
    bool was_in_menu;
    char title[128];
} loop;

static void warn(const loop *l, const char *consequence, const ndl_error *cause)
{
    ndl_error fault;
    play_fail(&fault, "%s: %s", consequence, cause->message);
    if (l->options->on_warning.notify)
        l->options->on_warning.notify(l->options->on_warning.context, &fault);
}

static void start_sound(loop *l)
{
    const play_options *options = l->options;
    ndl_error cause;
    if (options->no_effects && options->no_music)
        return;
    l->speaker =
        play_speaker_open(options->no_effects ? NULL : ndl_session_mixer(l->session), &cause);
    if (!l->speaker) {
        warn(l, "playing without sound", &cause);
    } else if (!options->no_music) {
        l->music =
            play_music_open(options->stack, options->settings->soundfont, options->on_warning);
        play_speaker_add_music(l->speaker, l->music);
    }
}

static void update_title(loop *l, const ndl_session_state *state)
{
    static const char *const screens[] = {[NDL_SCREEN_PAGE] = "",
                                          [NDL_SCREEN_LEVEL] = "",
                                          [NDL_SCREEN_AUTOMAP] = " (automap)",
                                          [NDL_SCREEN_INTERMISSION] = " (intermission)",
                                          [NDL_SCREEN_STORY] = " (story)",
                                          [NDL_SCREEN_ENDING] = " (the end)"};
    char title[sizeof l->title];
    snprintf(title, sizeof title, "Nodeline%s%s%s%s%s", state->map.text[0] ? " - " : "",
             state->map.text, state->is_demo ? " (demo)" : "", screens[state->screen],
             state->is_in_menu  ? " (menu)"
             : state->is_paused ? " (paused)"
                                : "");
    if (strcmp(title, l->title) != 0)
        play_window_set_title(l->window, title);
    memcpy(l->title, title, sizeof title);
}

static bool idle(const loop *l, double seconds)
{
    const play_companion *companion = &l->options->companion;
    if (companion->serve)
        return companion->serve(companion->context, seconds);
    if (seconds > 0)
        play_sleep(seconds);
    return true;
}

// Returns how many were run, or -1 on failure.
static int run_due_tics(loop *l, ndl_error *err)
{
    const play_companion *companion = &l->options->companion;
    double now = play_now();
    if (l->options->flat_out || now - l->next_tic > LONGEST_LAG)
        l->next_tic = now;
    int count = 0;
    for (; l->next_tic <= now && play_now() - now < LONGEST_CATCH_UP; count++) {
        if (ndl_session_tic(l->session, err))
            return -1;
        l->tic_seconds = TIC_SECONDS * 100 / ndl_session_state_of(l->session).speed *
                         (1 + (companion->stretch ? companion->stretch(companion->context) : 0));
        l->next_tic += l->tic_seconds;
    }
    return count;
}

static bool show_frame(loop *l, bool interpolates, ndl_error *err)
{
    double fraction = interpolates ? 1 - (l->next_tic - play_now()) / l->tic_seconds : 1;
    ndl_frame frame;
    return !ndl_session_draw(l->session, play_window_frame_size(l->window), fraction, &frame,
                             err) &&
           play_window_present(l->window, &frame.image, &frame.palette, err);
}

static bool opens_drop(const loop *l)
{
    ndl_path_list files = play_window_take_drop(l->window);
    bool opens =
        files.count && l->options->on_drop && l->options->on_drop(l->options->context, &files);
    ndl_path_list_free(&files);
    return opens;
}

static play_outcome run_frame(loop *l, play_result *result, ndl_error *err)
{
    const ndl_settings *settings = l->options->settings;
    for (ndl_input input; play_window_poll(l->window, &input);)
        ndl_session_input(l->session, &input);
    if (play_window_is_closed(l->window) || opens_drop(l) || !idle(l, 0))
        return PLAY_ENDED;
    int tics = run_due_tics(l, err);
    ndl_session_state state = ndl_session_state_of(l->session);
    if (tics < 0 || state.is_over)
        return tics < 0 ? PLAY_FAILED : PLAY_ENDED;
    if (l->was_in_menu && !state.is_in_menu && l->options->on_menu_closed)
        l->options->on_menu_closed(l->options->context);
    l->was_in_menu = state.is_in_menu;
    update_title(l, &state);
    play_window_grab(l->window, state.wants_mouse);
    // The first frame does not wait for a soundfont.
    if (result->frames)
        play_speaker_follow(l->speaker, &state.song);

    bool interpolates =
        settings->interpolate && !settings->classic && !l->options->flat_out && !state.is_still;
    bool draws = interpolates || tics > 0;
    if (!idle(l, draws ? 0 : l->next_tic - play_now()))
        return PLAY_ENDED;
    if (draws && !l->options->no_drawing && !show_frame(l, interpolates, err))
        return PLAY_FAILED;
    result->frames += draws;
    return PLAY_GOES_ON;
}

bool play_run(ndl_session *session, const play_options *options, play_result *result,
              ndl_error *err)
{
    *result = (play_result){0};
    loop l = {session, options, play_window_open("Nodeline", options->settings, err), .title = ""};
    if (!l.window)
        return false;
    start_sound(&l);
    l.effects.on_warning = options->on_warning;
    if (l.speaker && !options->no_effects)
        ndl_session_decode_with(session, play_effects_decoder(&l.effects));
    double start = l.next_tic = play_now();
    play_outcome outcome = PLAY_GOES_ON;
    while (outcome == PLAY_GOES_ON)
        outcome = run_frame(&l, result, err);
    result->seconds = play_now() - start;
    play_speaker_close(l.speaker);
    ndl_session_decode_with(session, (ndl_sample_decoder){0});
    play_effects_free(&l.effects);
    play_music_close(l.music);
    play_window_close(l.window);
    return outcome == PLAY_ENDED;
}

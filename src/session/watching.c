// What the viewer of a demo can do.
#include <stdio.h>

#include "base/memory.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "session/state.h"
#include "ui/hud.h"

enum { SKIP_TICS = 5 * NDL_TICS_PER_SECOND, SLOWEST = -2, FASTEST = 4 };

bool ndl_session_is_watching(const ndl_session *s)
{
    return s->source == NDL_SOURCE_DEMO && !s->settings->classic;
}

int32_t ndl_session_speed(const ndl_session *s)
{
    return s->source == NDL_SOURCE_DEMO ? (100 << (s->watching.doublings - SLOWEST)) >> -SLOWEST
                                        : 100;
}

void ndl_session_continue_into(ndl_session *s, const char *path)
{
    s->watching.continuation = path;
}

ndl_status ndl_session_take_over(ndl_session *s, ndl_error *err)
{
    const char *name = ndl_last_name(s->demo.name), *dot = strrchr(name, '.');
    ndl_file_path usual;
    snprintf(usual.text, sizeof usual.text, "%.*s-continued.lmp",
             (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    ndl_output *output;
    ndl_status status = ndl_session_open_recording(
        s, s->watching.continuation ? s->watching.continuation : usual.text, &output, err);
    if (!status)
        status = ndl_session_begin_recording(s, output, s->demo.has_fine_turns, err);
    if (status)
        return status;
    for (uint32_t tic = 0; tic < ndl_game_tic(s->game); tic++) {
        ndl_command commands[NDL_MAX_PLAYERS];
        ndl_demo_commands(&s->demo, tic, commands);
        ndl_recorder_add(s->recorder, commands);
    }
    s->source = NDL_SOURCE_PLAYER;
    s->viewed = s->player;
    s->is_paused = false;
    s->watching = (ndl_watching){0};
    s->controls.mouse_x = s->controls.mouse_y = 0;
    memset(s->controls.tapped, 0, sizeof s->controls.tapped);
    ndl_history_clear(&s->past);
    char text[sizeof s->message];
    snprintf(text, sizeof text, "Recording %.100s", ndl_last_name(ndl_output_path(output)));
    ndl_session_say(s, text);
    return NDL_OK;
}

static void next_camera(ndl_session *s)
{
    static const char *const names[] = {"The player's view.", "Chase camera.", "Free camera."};
    ndl_spectator *spectator = &s->watching.spectator;
    spectator->kind = (spectator->kind + 1) % NDL_SPECTATOR_KINDS;
    spectator->before = spectator->now = ndl_eye_of(ndl_game_world(s->shown), s->viewed);
    s->look_slope = 0;
    s->controls.mouse_x = 0;
    ndl_session_say(s, names[spectator->kind]);
}

ndl_status ndl_session_obey_viewer(ndl_session *s, ndl_order order, ndl_error *err)
{
    ndl_watching *w = &s->watching;
    uint32_t tic = ndl_game_tic(s->game);
    w->is_steered = true;
    w->bar_tics = NDL_BAR_TICS;
    s->is_paused |= order == NDL_ORDER_STEP_BACK || order == NDL_ORDER_STEP_ON;
    switch (order) {
    case NDL_ORDER_STEP_BACK:
    case NDL_ORDER_SKIP_BACK:
        return ndl_session_seek(
            s, tic - NDL_MIN(tic, order == NDL_ORDER_STEP_BACK ? 1U : SKIP_TICS), err);
    case NDL_ORDER_STEP_ON:
    case NDL_ORDER_SKIP_ON:
        return ndl_session_seek(s, tic + (order == NDL_ORDER_STEP_ON ? 1 : SKIP_TICS), err);
    case NDL_ORDER_TO_START:
    case NDL_ORDER_TO_END:
        return ndl_session_seek(s, order == NDL_ORDER_TO_END ? s->demo.tic_count : 0, err);
    case NDL_ORDER_TAKE_OVER:
        return ndl_session_take_over(s, err);
    case NDL_ORDER_NEXT_CAMERA:
        next_camera(s);
        return NDL_OK;
    default:
        s->is_paused ^= order == NDL_ORDER_PAUSE_DEMO;
        w->shows_input ^= order == NDL_ORDER_SHOW_INPUT;
        w->doublings += (order == NDL_ORDER_FASTER && w->doublings < FASTEST) -
                        (order == NDL_ORDER_SLOWER && w->doublings > SLOWEST);
        return NDL_OK;
    }
}

static ndl_status drag_bar(ndl_session *s, ndl_error *err)
{
    int32_t along = NDL_MAX(0, NDL_MIN(s->watching.pointer_x - TIME_BAR_X, TIME_BAR_WIDTH));
    s->watching.is_steered = true;
    return ndl_session_seek(
        s, (uint32_t)((uint64_t)s->demo.tic_count * (uint32_t)along / TIME_BAR_WIDTH), err);
}

static ndl_order order_of_key(const ndl_input *input)
{
    const ndl_demo_key *key = ndl_demo_keys;
    while (key->order && key->which != input->which)
        key++;
    bool repeats = key->order >= NDL_ORDER_STEP_BACK && key->order <= NDL_ORDER_SKIP_ON;
    return input->kind == NDL_INPUT_PRESS || (repeats && input->kind == NDL_INPUT_REPEAT)
               ? key->order
               : NDL_ORDER_NONE;
}

bool ndl_session_viewer_input(ndl_session *s, const ndl_input *input)
{
    ndl_watching *w = &s->watching;
    ndl_order order =
        ndl_automap_takes(&s->automap, input->which) ? NDL_ORDER_NONE : order_of_key(input);
    if (input->kind == NDL_INPUT_POINTER) {
        int32_t below = input->y - ndl_time_bar_y(s->ui);
        w->pointer_x = input->x;
        w->is_on_bar = below >= -TIME_BAR_HEIGHT && below < 2 * TIME_BAR_HEIGHT;
        w->bar_tics = NDL_BAR_TICS;
    } else if (input->which == NDL_KEYCODE_MOUSE_LEFT || input->kind == NDL_INPUT_FOCUS_LOST) {
        w->drags = input->kind == NDL_INPUT_PRESS && w->is_on_bar &&
                   w->spectator.kind != NDL_SPECTATOR_FREE;
    }
    // A drag's many motions become one seek in each tic.
    w->has_dragged |= w->drags;
    ndl_error fault;
    if (order && ndl_session_obey_viewer(s, order, &fault))
        ndl_session_complain(s, &fault);
    return order != NDL_ORDER_NONE;
}

ndl_status ndl_session_viewer_tic(ndl_session *s, ndl_error *err)
{
    ndl_watching *w = &s->watching;
    w->bar_tics -= NDL_MIN(w->bar_tics, 100.0 / ndl_session_speed(s));
    if (w->spectator.kind == NDL_SPECTATOR_FREE)
        ndl_spectator_fly(&w->spectator,
                          ndl_controls_command(&s->controls, &s->active, NULL, false),
                          s->look_slope, 100.0 / ndl_session_state_of(s).speed);
    bool has_dragged = w->has_dragged;
    w->has_dragged = false;
    return has_dragged ? drag_bar(s, err) : NDL_OK;
}

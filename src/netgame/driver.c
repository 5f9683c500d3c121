// Playing a network game in a session: its tics, and typing chat.
#include "netgame/netgame.h"
#include "session/state.h"
#include "ui/settings/names.h"

static void hear(void *session, const ndl_game *game, const ndl_event *events, uint32_t count)
{
    ndl_session_hear_events(session, game, events, count);
}

static void age_news(ndl_netgame *n, ndl_session *session)
{
    for (ndl_news_line *line = n->news; line < n->news + NDL_NEWS_LINES; line++) {
        if (!line->is_heard && line->tics_left)
            ndl_session_sound(session, session->edition >= NDL_EDITION_DOOM2
                                           ? NDL_SOUND_RADIO
                                           : session->ui->sounds.cues[NDL_CUE_CHAT]);
        line->is_heard = true;
        line->tics_left -= line->tics_left > 0;
    }
}

static ndl_status tic(void *context, ndl_session *session, ndl_command local, ndl_error *err)
{
    ndl_netgame *n = context;
    age_news(n, session);
    if (n->status->has_started && !n->has_started) {
        ndl_netgame_drive(n, session); // Only now is our player's number settled.
        local = (ndl_command){0};
    }
    const ndl_netgame_observer observer = {.on_events = hear, .context = session};
    uint32_t taken = n->status->taken;
    ndl_status status = ndl_netgame_advance(n, observer, err);
    bool has_submitted = !status && ndl_netgame_submit(n, local);
    if (has_submitted) // A host may have been the last that the tic was waiting for.
        status = ndl_netgame_advance(n, observer, err);
    n->idle_tics = n->status->taken == taken && n->has_started ? n->idle_tics + 1 : 0;
    if (status || (!has_submitted && n->status->taken == taken))
        return status;
    const ndl_game *shown;
    status = ndl_netgame_predict(n, observer, &shown, err);
    return status ? status : ndl_session_show(session, shown, err);
}

static void press_while_typing(ndl_netgame *n, uint32_t which)
{
    size_t length = strlen(n->typed);
    bool sends = which == NDL_KEYCODE_ENTER || which == NDL_KEYCODE_KEYPAD_ENTER;
    if (which == NDL_KEYCODE_BACKSPACE && length)
        n->typed[length - 1] = '\0';
    if (sends)
        ndl_lockstep_say(n->lockstep, n->typed);
    n->is_typing = !sends && which != NDL_KEYCODE_ESCAPE;
}

// Releases, the mouse and controllers go on to the game, so that nothing sticks down.
static bool take_input(void *context, const ndl_input *input)
{
    ndl_netgame *n = context;
    bool is_press = input->kind == NDL_INPUT_PRESS;
    if (!n->is_typing) {
        n->is_typing = n->skips_text =
            is_press && ndl_settings_control(n->settings, input->which) == NDL_CONTROL_CHAT &&
            n->status->joined && !n->status->end;
        memset(n->typed, 0, sizeof n->typed);
        return n->is_typing;
    }
    size_t length = strlen(n->typed);
    if (input->kind == NDL_INPUT_TEXT) {
        if (!n->skips_text && length < NDL_LOCKSTEP_MAX_CHAT)
            n->typed[length] = input->character;
        n->skips_text = false;
        return true;
    }
    if ((!is_press && input->kind != NDL_INPUT_REPEAT) || input->which >= NDL_KEYCODE_MOUSE_LEFT)
        return false;
    n->skips_text = false;
    press_while_typing(n, input->which);
    return true;
}

static void draw(void *netgame, const ndl_canvas *canvas)
{
    ndl_draw_network(canvas, netgame);
}

void ndl_netgame_drive(ndl_netgame *n, ndl_session *session)
{
    n->settings = session->settings;
    const ndl_driver driver = {.tic = tic,
                               .input = take_input,
                               .draw = draw,
                               .context = n,
                               .player = n->status->player,
                               .coarse_turns = n->status->wishes & NDL_WISH_COARSE_TURNS,
                               .predicts = true};
    ndl_session_drive(session, &driver);
}

// Starting and stepping whatever is being played.
#include <stdlib.h>

#include "base/error.h"
#include "session/state.h"

#define STICK_PER_COUNT 800.0 // Of the mouse, in a tic.

ndl_status ndl_session_create(const ndl_content *content, const ndl_session_options *options,
                              ndl_session **out, ndl_error *err)
{
    *out = NULL;
    ndl_session *s = calloc(1, sizeof *s);
    if (!s || ndl_mixer_create(&s->mixer, err)) {
        free(s);
        return ndl_out_of_memory(err);
    }
    if (options)
        s->options = *options;
    s->content = content;
    s->defs = ndl_content_defs(content);
    s->edition = ndl_content_edition(content);
    s->ui = ndl_content_ui(content);
    const char *curve = s->ui->sounds.curve;
    const ndl_lump *lump =
        curve ? ndl_stack_find(ndl_content_stack(content), NDL_NAMESPACE_GLOBAL, curve) : NULL;
    s->sound_curve = lump ? lump->bytes : (ndl_bytes){0};
    s->own_settings = ndl_settings_default();
    s->settings = s->options.settings ? s->options.settings : &s->own_settings;
    s->active = ndl_settings_in_force(s->settings);
    ndl_menu_start(&s->menu, s->settings, content);
    s->menu.games = s->options.games;
    s->menu.game_count = s->options.game_count;
    ndl_title_start(s);
    *out = s;
    return NDL_OK;
}

static void drop_games(ndl_session *s)
{
    ndl_game_free(s->game);
    ndl_game_free(s->shown);
    ndl_game_free(s->before);
    s->game = s->shown = s->before = NULL;
}

void ndl_session_free(ndl_session *s)
{
    if (!s)
        return;
    ndl_viewport_free(&s->viewport);
    drop_games(s);
    ndl_recorder_free(s->recorder);
    ndl_output_discard(s->recording);
    ndl_wipe_stop(&s->wipe);
    ndl_image_free(&s->frame.image);
    ndl_mixer_free(s->mixer);
    ndl_history_clear(&s->past);
    free(s->finished);
    free(s->seen_lines);
    free(s);
}

void ndl_session_complain(ndl_session *s, const ndl_error *fault)
{
    ndl_notify(s->options.on_warning, fault);
    ndl_menu_tell(&s->menu, fault->message);
    s->controls = (ndl_controls){0};
}

ndl_status ndl_session_adopt(ndl_session *s, ndl_source source, ndl_game *game, ndl_error *err)
{
    ndl_error fault;
    if (ndl_session_end_recording(s, &fault))
        ndl_session_complain(s, &fault);
    drop_games(s);
    // A rewind may undo a load or a restart.
    if (source != NDL_SOURCE_PLAYER || s->source != source)
        ndl_history_clear(&s->past);
    s->watching = (ndl_watching){0};
    s->last_saved_map = (ndl_name){0};
    s->source = source;
    s->game = game;
    s->driver = (ndl_driver){0};
    s->player = s->viewed = source == NDL_SOURCE_PLAYER || !game ? 0 : s->demo.viewpoint;
    s->coarse_turns = s->is_paused = s->wants_pause = false;
    s->bar.inventory = (ndl_inventory_view){0};
    s->message[0] = '\0';
    ndl_mixer_stop_all(s->mixer);
    ndl_status status = game ? ndl_session_show(s, game, err) : NDL_OK;
    if (status)
        ndl_title_start(s);
    return status;
}

ndl_status ndl_session_start(ndl_session *s, const ndl_rules *rules, ndl_error *err)
{
    s->active = ndl_settings_in_force(s->settings);
    ndl_status status = ndl_session_start_unsaved(s, rules, err);
    if (!status)
        ndl_session_auto_save(s);
    return status;
}

ndl_status ndl_session_start_unsaved(ndl_session *s, const ndl_rules *rules, ndl_error *err)
{
    ndl_game *game;
    ndl_status status = ndl_game_create(s->content, rules, s->options.on_warning, &game, err);
    return status ? status : ndl_session_adopt(s, NDL_SOURCE_PLAYER, game, err);
}

ndl_status ndl_session_play_demo(ndl_session *s, const ndl_demo *demo, ndl_error *err)
{
    ndl_game *game;
    ndl_status status =
        ndl_game_create(s->content, &demo->rules, s->options.on_warning, &game, err);
    if (status)
        return status;
    s->demo = *demo;
    return ndl_session_adopt(s, NDL_SOURCE_DEMO, game, err);
}

void ndl_session_drive(ndl_session *s, const ndl_driver *driver)
{
    ndl_title_start(s);
    if (!driver)
        return;
    s->source = NDL_SOURCE_DRIVER;
    s->driver = *driver;
    s->player = s->viewed = driver->player % NDL_MAX_PLAYERS;
    s->coarse_turns = driver->coarse_turns;
}

static ndl_status step_game(ndl_session *s, ndl_error *err)
{
    ndl_error fault;
    bool is_played = s->source == NDL_SOURCE_PLAYER;
    ndl_status status =
        is_played ? ndl_session_step_player(s, &fault) : ndl_session_step_demo(s, &fault);
    if (!status) {
        ndl_session_hear(s, s->game);
        status = ndl_session_show(s, s->game, err);
        const ndl_event *start =
            status || !is_played ? NULL
                                 : ndl_find_event(ndl_game_world(s->game), NDL_EVENT_LEVEL_STARTED);
        if (start && !start->value)
            ndl_session_auto_save(s);
        return status;
    }
    bool is_fatal = status == NDL_ERROR_MEMORY || s->source == NDL_SOURCE_DEMO;
    if (is_fatal && err)
        *err = fault;
    if (!is_fatal && is_played)
        ndl_session_complain(s, &fault);
    ndl_title_start(s);
    return is_fatal ? status : NDL_OK;
}

static ndl_status end_demo(ndl_session *s, ndl_error *err)
{
    if (s->watching.continuation)
        return ndl_session_take_over(s, err);
    s->is_paused = s->watching.is_steered;
    s->is_over = !s->watching.is_steered;
    return NDL_OK;
}

// A lone player's pauses and menus stop the game from outside, so a demo has no trace of them.
static bool is_held(const ndl_session *s)
{
    return s->is_paused || s->wipe.old.pixels || s->watching.drags ||
           (s->source == NDL_SOURCE_PLAYER && ndl_menu_is_open(&s->menu));
}

static ndl_status advance(ndl_session *s, ndl_error *err)
{
    if (s->source == NDL_SOURCE_DRIVER)
        return s->driver.tic ? s->driver.tic(s->driver.context, s, ndl_session_command(s), err)
                             : NDL_OK;
    if (s->watching.is_seeking)
        return ndl_session_seek_on(s, err);
    if (ndl_session_is_rewinding(s))
        return ndl_session_rewind(s, err);
    if (is_held(s)) {
        s->controls.mouse_x = s->controls.mouse_y = 0;
        if (s->is_paused)
            memset(s->controls.tapped, 0, sizeof s->controls.tapped);
        return NDL_OK;
    }
    if (s->source == NDL_SOURCE_PLAYER &&
        ndl_controls_active(&s->controls, &s->active, NDL_CONTROL_USE) &&
        ndl_session_reload_after_death(s)) {
        s->controls = (ndl_controls){0};
        return NDL_OK;
    }
    if (s->game && (s->source == NDL_SOURCE_PLAYER || ndl_game_tic(s->game) < s->demo.tic_count))
        return step_game(s, err);
    if (s->source == NDL_SOURCE_DEMO)
        return end_demo(s, err);
    if (s->game || --s->page_tics <= 0)
        ndl_title_advance(s);
    return NDL_OK;
}

ndl_status ndl_session_tic(ndl_session *s, ndl_error *err)
{
    ndl_mixer_configure(s->mixer, (uint32_t)s->settings->sound_channels, s->settings->sound_volume);
    s->active = ndl_settings_in_force(s->settings);
    s->menu.tics++;
    s->secret_tics -= s->secret_tics > 0;
    if (s->message[0] && --s->message_tics <= 0)
        s->message[0] = '\0';
    ndl_wipe_tic(&s->wipe);
    s->has_moved = false;
    ndl_session_look(s, s->controls.stick_look / STICK_PER_COUNT, true);
    ndl_status status = ndl_session_is_watching(s) ? ndl_session_viewer_tic(s, err) : NDL_OK;
    if (!status)
        status = advance(s, err);
    if (s->shown) {
        ndl_view eye = ndl_eye_of(ndl_game_world(s->shown), s->viewed);
        ndl_automap_tic(&s->automap, &s->automap_keys,
                        (ndl_spot){(double)eye.x / NDL_UNIT, (double)eye.y / NDL_UNIT});
    }
    return status;
}

ndl_mixer *ndl_session_mixer(ndl_session *s)
{
    return s->mixer;
}

ndl_session_state ndl_session_state_of(const ndl_session *s)
{
    bool is_in_level = s->screen == NDL_SCREEN_LEVEL,
         flies = s->watching.spectator.kind == NDL_SPECTATOR_FREE;
    ndl_session_state state = {
        .screen = is_in_level && s->automap.is_open ? NDL_SCREEN_AUTOMAP : s->screen,
        .game = s->shown,
        .message = s->message,
        .notice = s->menu.notice,
        .song = s->song,
        .is_in_menu = ndl_menu_is_open(&s->menu),
        .is_paused = s->is_paused || (s->shown && ndl_game_is_paused(s->shown)),
        .is_demo = s->game && s->source != NDL_SOURCE_PLAYER,
        .is_still = !s->wipe.old.pixels && !(is_in_level && (s->has_moved || flies)),
        .is_over = s->is_over,
        .chosen_game = s->chosen_game,
    };
    if (s->shown)
        state.map = ndl_world_map(ndl_game_world(s->shown))->name;
    state.song.volume = s->settings->music_volume;
    state.song.synthesiser = (ndl_synthesiser)s->settings->synthesiser;
    state.song.is_paused = state.is_paused;
    state.speed =
        s->is_paused || s->watching.is_seeking || s->watching.drags ? 100 : ndl_session_speed(s);
    state.wants_mouse = !s->options.no_mouse && s->shown && !state.is_in_menu &&
                        (flies || (!state.is_demo && !state.is_paused));
    return state;
}

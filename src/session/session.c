// Starting and stepping whatever is being played.
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "game/game.h"
#include "session/state.h"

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
    s->own_settings = ndl_settings_default();
    s->settings = s->options.settings ? s->options.settings : &s->own_settings;
    ndl_menu_start(&s->menu, s->settings, content);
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
    s->source = source;
    s->game = game;
    s->driver = (ndl_driver){0};
    s->player = s->viewed = source == NDL_SOURCE_PLAYER || !game ? 0 : s->demo.viewpoint;
    s->coarse_turns = s->is_paused = s->wants_pause = false;
    s->message[0] = '\0';
    ndl_mixer_stop_all(s->mixer);
    ndl_status status = game ? ndl_session_show(s, game, err) : NDL_OK;
    if (status)
        ndl_title_start(s);
    return status;
}

ndl_status ndl_session_start(ndl_session *s, const ndl_rules *rules, ndl_error *err)
{
    ndl_game *game;
    ndl_status status = ndl_game_create(s->content, rules, s->options.on_warning, &game, err);
    return status ? status : ndl_session_adopt(s, NDL_SOURCE_PLAYER, game, err);
}

ndl_status ndl_session_record(ndl_session *s, const ndl_rules *rules, const char *path,
                              bool has_fine_turns, ndl_error *err)
{
    ndl_output *output;
    ndl_status status = ndl_output_open_new(path, &output, err);
    if (status)
        return status;
    ndl_error taken;
    ndl_describe(&taken, NDL_ERROR_IO, "%s is there already; recording %s", path,
                 ndl_output_path(output));
    if (strcmp(path, ndl_output_path(output)) != 0)
        ndl_notify(s->options.on_warning, &taken);
    status = ndl_session_start(s, rules, err);
    if (!status)
        status = ndl_recorder_create(ndl_game_rules(s->game), 0, has_fine_turns, &s->recorder, err);
    if (status) {
        ndl_output_discard(output);
        return status;
    }
    s->recording = output;
    s->coarse_turns = !has_fine_turns;
    return NDL_OK;
}

ndl_status ndl_session_end_recording(ndl_session *s, ndl_error *err)
{
    if (!s->recorder)
        return NDL_OK;
    ndl_buffer file;
    ndl_status status = ndl_recorder_encode(s->recorder, &file, err);
    if (status) {
        ndl_output_discard(s->recording);
    } else {
        ndl_output_write(s->recording, file.data, file.size);
        status = ndl_output_commit(s->recording, err);
        ndl_buffer_free(&file);
    }
    ndl_recorder_free(s->recorder);
    s->recorder = NULL;
    s->recording = NULL;
    return status;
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

// The original's limit on a command grows with the speed of running, so scaling afterwards gives
// the same. Where its byte would wrap, this stops at the largest value. -128 would end a demo.
static int8_t sped_up(int8_t move, int32_t percent)
{
    int64_t scaled = (int64_t)move * percent / 100;
    return (int8_t)NDL_MAX(-INT8_MAX, NDL_MIN(scaled, INT8_MAX));
}

static ndl_command local_command(ndl_session *s)
{
    const ndl_player *player =
        s->shown ? ndl_world_player(ndl_game_world(s->shown), s->player) : NULL;
    ndl_command command = ndl_controls_command(&s->controls, s->settings, player, s->coarse_turns);
    if (s->options.turbo) {
        command.forward = sped_up(command.forward, s->options.turbo);
        command.right = sped_up(command.right, s->options.turbo);
    }
    if (s->wants_pause)
        command.buttons = NDL_BUTTON_PAUSE;
    s->wants_pause = false;
    return command;
}

// Some engines count up to a patch's par time and others to the original's, so one press could end
// the count in one and leave the screen in another. A recording ends the count as it begins.
static void skip_count_of_time(const ndl_game *game, ndl_command *command)
{
    if (ndl_game_phase(game) != NDL_PHASE_TALLY || ndl_game_intermission(game)->shown.seconds < 0 ||
        game->flow.stage == NDL_NONE)
        return;
    uint32_t flags = ndl_world_player(ndl_game_world(game), 0)->flags;
    if (!(flags & NDL_PLAYER_HOLDS_USE))
        command->buttons |= NDL_BUTTON_USE;
    else
        command->buttons = NDL_BUTTON_USE | (flags & NDL_PLAYER_HOLDS_FIRE ? 0 : NDL_BUTTON_FIRE);
}

static ndl_status step_game(ndl_session *s, ndl_error *err)
{
    ndl_command commands[NDL_MAX_PLAYERS] = {{0}};
    if (s->source == NDL_SOURCE_PLAYER)
        commands[s->player] = local_command(s);
    else
        ndl_demo_commands(&s->demo, ndl_game_tic(s->game), commands);
    if (s->recorder) {
        if (ndl_game_rules(s->game)->players == 1 &&
            ndl_game_rules(s->game)->mode == NDL_MODE_COOPERATIVE)
            skip_count_of_time(s->game, &commands[0]);
        ndl_recorder_add(s->recorder, commands);
    }
    ndl_error fault;
    ndl_status status = ndl_game_step(s->game, commands, &fault);
    if (!status) {
        ndl_session_hear(s, s->game);
        return ndl_session_show(s, s->game, err);
    }
    bool is_fatal = status == NDL_ERROR_MEMORY || s->source == NDL_SOURCE_DEMO;
    if (is_fatal && err)
        *err = fault;
    if (!is_fatal && s->source == NDL_SOURCE_PLAYER)
        ndl_session_complain(s, &fault);
    ndl_title_start(s);
    return is_fatal ? status : NDL_OK;
}

// A lone player's pauses and menus stop the game from outside, so a demo has no trace of them.
static bool is_held(const ndl_session *s)
{
    return s->is_paused || s->wipe.old.pixels ||
           (s->source == NDL_SOURCE_PLAYER && ndl_menu_is_open(&s->menu));
}

static ndl_status advance(ndl_session *s, ndl_error *err)
{
    if (s->source == NDL_SOURCE_DRIVER)
        return s->driver.tic ? s->driver.tic(s->driver.context, s, local_command(s), err) : NDL_OK;
    if (is_held(s)) {
        s->controls.mouse_x = s->controls.mouse_y = 0;
        if (s->is_paused)
            memset(s->controls.tapped, 0, sizeof s->controls.tapped);
        return NDL_OK;
    }
    if (s->game && (s->source == NDL_SOURCE_PLAYER || ndl_game_tic(s->game) < s->demo.tic_count))
        return step_game(s, err);
    if (s->source == NDL_SOURCE_DEMO)
        s->is_over = true;
    else if (s->game || --s->page_tics <= 0)
        ndl_title_advance(s);
    return NDL_OK;
}

ndl_status ndl_session_tic(ndl_session *s, ndl_error *err)
{
    ndl_mixer_configure(s->mixer, (uint32_t)s->settings->sound_channels, s->settings->sound_volume);
    s->menu.tics++;
    if (s->message[0] && --s->message_tics <= 0)
        s->message[0] = '\0';
    ndl_wipe_tic(&s->wipe);
    s->has_moved = false;
    ndl_status status = advance(s, err);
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
    bool is_in_level = s->screen == NDL_SCREEN_LEVEL;
    ndl_session_state state = {
        .screen = is_in_level && s->automap.is_open ? NDL_SCREEN_AUTOMAP : s->screen,
        .game = s->shown,
        .message = s->message,
        .notice = s->menu.notice,
        .song = s->song,
        .is_in_menu = ndl_menu_is_open(&s->menu),
        .is_paused = s->is_paused || (s->shown && ndl_game_is_paused(s->shown)),
        .is_demo = s->game && s->source != NDL_SOURCE_PLAYER,
        .is_still = !s->wipe.old.pixels && !(is_in_level && s->has_moved),
        .is_over = s->is_over,
    };
    if (s->shown)
        state.map = ndl_world_map(ndl_game_world(s->shown))->name;
    state.song.volume = s->settings->music_volume;
    state.song.is_paused = state.is_paused;
    state.wants_mouse =
        !s->options.no_mouse && s->shown && !state.is_demo && !state.is_in_menu && !state.is_paused;
    return state;
}

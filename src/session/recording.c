// Recording what the player does.
#include "base/error.h"
#include "game/game.h"
#include "session/state.h"

ndl_status ndl_session_open_recording(ndl_session *s, const char *path, ndl_output **out,
                                      ndl_error *err)
{
    ndl_status status = ndl_output_open_new(path, out, err);
    if (!status && strcmp(path, ndl_output_path(*out)) != 0) {
        ndl_error taken;
        ndl_describe(&taken, NDL_ERROR_IO, "%s is there already; recording %s", path,
                     ndl_output_path(*out));
        ndl_notify(s->options.on_warning, &taken);
    }
    return status;
}

ndl_status ndl_session_begin_recording(ndl_session *s, ndl_output *output, bool has_fine_turns,
                                       ndl_error *err)
{
    ndl_status status =
        ndl_recorder_create(ndl_game_rules(s->game), s->player, has_fine_turns, &s->recorder, err);
    if (status) {
        ndl_output_discard(output);
        return status;
    }
    s->recording = output;
    ndl_complevel level = ndl_game_rules(s->game)->complevel;
    s->coarse_turns =
        level != NDL_COMPLEVEL_MBF21 && (level >= NDL_COMPLEVEL_BOOM || !has_fine_turns);
    return NDL_OK;
}

ndl_status ndl_session_record(ndl_session *s, const ndl_rules *rules, const char *path,
                              bool has_fine_turns, ndl_error *err)
{
    ndl_output *output;
    ndl_status status = ndl_session_open_recording(s, path, &output, err);
    if (status)
        return status;
    status = ndl_session_start_unsaved(s, rules, err);
    if (status)
        ndl_output_discard(output);
    return status ? status : ndl_session_begin_recording(s, output, has_fine_turns, err);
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

// Some engines count up to a patch's par time and others to the original's, so one press could end
// the count in one and leave the screen in another. A recording ends the count as it begins.
static void skip_count_of_time(const ndl_game *game, ndl_command *command)
{
    if (game->world.quirks.timed_intermission)
        return;
    if (ndl_game_phase(game) != NDL_PHASE_TALLY || ndl_game_intermission(game)->shown.seconds < 0 ||
        game->flow.stage == NDL_NONE)
        return;
    uint32_t flags = ndl_world_player(ndl_game_world(game), 0)->flags;
    if (!(flags & NDL_PLAYER_HOLDS_USE))
        command->buttons |= NDL_BUTTON_USE;
    else
        command->buttons = NDL_BUTTON_USE | (flags & NDL_PLAYER_HOLDS_FIRE ? 0 : NDL_BUTTON_FIRE);
}

void ndl_session_record_tic(ndl_session *s, ndl_command commands[NDL_MAX_PLAYERS])
{
    if (ndl_game_rules(s->game)->players == 1 &&
        ndl_game_rules(s->game)->mode == NDL_MODE_COOPERATIVE)
        skip_count_of_time(s->game, &commands[0]);
    ndl_recorder_add(s->recorder, commands);
}

// From the player's controls to a tic of the game.
#include "base/memory.h"
#include "session/state.h"
#include "ui/weapons.h"

// The original's limit on a command grows with the speed of running, so scaling afterwards gives
// the same. Where its byte would wrap, this stops at the largest value. -128 would end a demo.
static int8_t sped_up(int8_t move, int32_t percent)
{
    int64_t scaled = (int64_t)move * percent / 100;
    return (int8_t)NDL_MAX(-INT8_MAX, NDL_MIN(scaled, INT8_MAX));
}

ndl_command ndl_session_command(ndl_session *s)
{
    ndl_arsenal arsenal = s->shown
                              ? ndl_arsenal_of(ndl_game_world(s->shown), s->player, s->last_weapon)
                              : (ndl_arsenal){0};
    ndl_command more = ndl_session_look_and_fly(s);
    ndl_command command =
        ndl_controls_command_with(&s->controls, &s->active, &arsenal, s->coarse_turns);
    command.look = more.look;
    command.fly = more.fly;
    command.artifact = s->bar.inventory.wanted;
    s->bar.inventory.wanted = NDL_ARTIFACT_NONE;
    if (s->options.turbo) {
        command.forward = sped_up(command.forward, s->options.turbo);
        command.right = sped_up(command.right, s->options.turbo);
    }
    if (s->wants_pause)
        command.buttons = NDL_BUTTON_PAUSE;
    s->wants_pause = false;
    return command;
}

ndl_status ndl_session_step_player(ndl_session *s, ndl_error *err)
{
    ndl_command commands[NDL_MAX_PLAYERS] = {{0}};
    commands[s->player] = ndl_session_command(s);
    if (s->recorder)
        ndl_session_record_tic(s, commands);
    ndl_session_remember(s);
    ndl_player before = *ndl_world_player(ndl_game_world(s->game), s->player);
    ndl_status status = ndl_game_step(s->game, commands, err);
    if (status)
        return status;
    const ndl_player *now = ndl_world_player(ndl_game_world(s->game), s->player);
    bool has_picked_up =
        now->next_weapon != NDL_NONE && (now->weapons & ~before.weapons) >> now->next_weapon & 1;
    if (s->active.keep_weapon && !s->recorder && has_picked_up && before.next_weapon == NDL_NONE)
        ndl_game_keep_weapon(s->game, s->player);
    ndl_session_note_finish(s);
    return NDL_OK;
}

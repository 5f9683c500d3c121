// From keys, mouse and sticks to a tic's command.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "ui/weapons.h"

enum {
    MAX_MOVE = 50,
    SLOW_TURN_TICS = 6, // A turning key starts slowly, for aiming.
    SLOW_TURN = 320,
    COARSE_TURN = 256,
    MAX_TURN = INT16_MAX - COARSE_TURN,
    MAX_MOUSE_TRAVEL = 1 << 20,
    STICK_RANGE = 32768,
    STICK_DEAD_ZONE = 6000,
    STICK_TURN = 160, // At full tilt, for each step of the sensitivity.
};

static const struct gait {
    int32_t forward, right, turn;
} walking = {25, 24, 640}, running = {50, 40, 1280};

static int32_t within(int64_t value, int32_t most)
{
    return (int32_t)NDL_MAX(-most, NDL_MIN(value, most));
}

static int32_t past_dead_zone(int32_t position)
{
    int32_t tilt = NDL_MAX(abs(within(position, STICK_RANGE)) - STICK_DEAD_ZONE, 0);
    return (position < 0 ? -tilt : tilt) * (STICK_RANGE - 1) / (STICK_RANGE - 1 - STICK_DEAD_ZONE);
}

void ndl_controls_feed(ndl_controls *controls, const ndl_input *input)
{
    bool is_key = input->which > NDL_KEYCODE_NONE && input->which < NDL_KEYCODE_COUNT;
    if (input->kind == NDL_INPUT_PRESS && is_key) {
        controls->held[input->which] = controls->tapped[input->which] = true;
    } else if (input->kind == NDL_INPUT_RELEASE && is_key) {
        controls->held[input->which] = false;
    } else if (input->kind == NDL_INPUT_MOUSE) {
        controls->mouse_x = within((int64_t)controls->mouse_x + input->x, MAX_MOUSE_TRAVEL);
        controls->mouse_y = within((int64_t)controls->mouse_y + input->y, MAX_MOUSE_TRAVEL);
    } else if (input->kind == NDL_INPUT_MOVE_STICK) {
        controls->stick_right = past_dead_zone(input->x);
        controls->stick_back = past_dead_zone(input->y);
    } else if (input->kind == NDL_INPUT_TURN_STICK) {
        controls->stick_turn = past_dead_zone(input->x);
        controls->stick_look = past_dead_zone(input->y);
    } else if (input->kind == NDL_INPUT_FOCUS_LOST) {
        *controls = (ndl_controls){0};
    }
}

static bool any_of(const bool *keys, const ndl_settings *settings, ndl_control control)
{
    for (size_t i = 0; i < NDL_MAX_BINDINGS; i++) {
        uint32_t which = settings->bindings[control][i];
        if (which < NDL_KEYCODE_COUNT && keys[which])
            return true;
    }
    return false;
}

bool ndl_controls_active(const ndl_controls *controls, const ndl_settings *settings,
                         ndl_control control)
{
    return any_of(controls->held, settings, control) || any_of(controls->tapped, settings, control);
}

bool ndl_controls_tapped(const ndl_controls *controls, const ndl_settings *settings,
                         ndl_control control)
{
    return any_of(controls->tapped, settings, control);
}

// -1, 0 or 1.
static int32_t balance(const ndl_controls *controls, const ndl_settings *settings, ndl_control more,
                       ndl_control less)
{
    return ndl_controls_active(controls, settings, more) -
           ndl_controls_active(controls, settings, less);
}

// Eight to a count at the usual sensitivity, as in the original.
static int32_t mouse_travel(int32_t counts, const ndl_settings *settings)
{
    return counts * (settings->mouse_sensitivity + 1) * 4 / 3;
}

static int32_t mouse_turn(const ndl_controls *controls, const ndl_settings *settings)
{
    bool strafes = ndl_controls_active(controls, settings, NDL_CONTROL_STRAFE);
    return controls->turn_carry - (strafes ? 0 : mouse_travel(controls->mouse_x, settings));
}

ndl_angle ndl_controls_pending_turn(const ndl_controls *controls, const ndl_settings *settings)
{
    return (ndl_angle)within(mouse_turn(controls, settings), MAX_TURN) << 16;
}

// The response is squared, so that a slight tilt aims finely.
static int32_t stick_turn(const ndl_controls *controls, const ndl_settings *settings)
{
    int32_t tilt = controls->stick_turn * abs(controls->stick_turn) / STICK_RANGE;
    return -tilt * STICK_TURN * (settings->stick_sensitivity + 3) / STICK_RANGE;
}

static int32_t stick_move(int32_t tilt, int32_t speed)
{
    return tilt * speed / (STICK_RANGE - 1);
}

static uint8_t buttons_of(const ndl_controls *controls, const ndl_settings *settings,
                          const ndl_arsenal *arsenal)
{
    uint32_t weapon = ndl_choose_weapon(controls, settings, arsenal), buttons = 0;
    if (weapon != NDL_NONE)
        buttons |= NDL_BUTTON_CHANGE | weapon << NDL_BUTTON_WEAPON_SHIFT;
    if (ndl_controls_active(controls, settings, NDL_CONTROL_FIRE))
        buttons |= NDL_BUTTON_FIRE;
    if (ndl_controls_active(controls, settings, NDL_CONTROL_USE))
        buttons |= NDL_BUTTON_USE;
    return (uint8_t)buttons;
}

// `steady` is the turn from keys and stick.
static int16_t take_turn(ndl_controls *controls, const ndl_settings *settings, int32_t steady,
                         bool coarse)
{
    int32_t wanted = within(steady + mouse_turn(controls, settings), MAX_TURN);
    int32_t turn = coarse ? (wanted + COARSE_TURN / 2) & -COARSE_TURN : wanted;
    controls->turn_carry = wanted - turn;
    controls->aimed = turn - steady;
    return (int16_t)turn;
}

ndl_command ndl_controls_command(ndl_controls *controls, const ndl_settings *settings,
                                 const ndl_player *player, bool coarse)
{
    ndl_arsenal arsenal = {player, player ? player->weapons : 0, .last_weapon = NDL_NONE};
    return ndl_controls_command_with(controls, settings, &arsenal, coarse);
}

// Vanilla: G_BuildTiccmd
ndl_command ndl_controls_command_with(ndl_controls *controls, const ndl_settings *settings,
                                      const ndl_arsenal *arsenal, bool coarse)
{
    bool runs = ndl_controls_active(controls, settings, NDL_CONTROL_RUN) != settings->always_run;
    struct gait gait = runs ? running : walking;
    int32_t ahead = balance(controls, settings, NDL_CONTROL_FORWARD, NDL_CONTROL_BACK);
    int32_t aside = balance(controls, settings, NDL_CONTROL_STRAFE_RIGHT, NDL_CONTROL_STRAFE_LEFT);
    int32_t round = balance(controls, settings, NDL_CONTROL_TURN_LEFT, NDL_CONTROL_TURN_RIGHT);
    controls->turn_tics = round ? NDL_MIN(controls->turn_tics + 1, SLOW_TURN_TICS) : 0;

    int32_t forward = ahead * gait.forward - stick_move(controls->stick_back, gait.forward);
    int32_t right = aside * gait.right + stick_move(controls->stick_right, gait.right);
    int32_t turn = stick_turn(controls, settings);
    if (settings->mouse_walks && !settings->mouse_look)
        forward -= mouse_travel(controls->mouse_y, settings) / 8;
    if (ndl_controls_active(controls, settings, NDL_CONTROL_STRAFE))
        right += mouse_travel(controls->mouse_x, settings) / 4 - round * gait.right;
    else
        turn += round * (controls->turn_tics < SLOW_TURN_TICS ? SLOW_TURN : gait.turn);

    ndl_command command = {.forward = (int8_t)within(forward, MAX_MOVE),
                           .right = (int8_t)within(right, MAX_MOVE),
                           .turn = take_turn(controls, settings, turn, coarse),
                           .buttons = buttons_of(controls, settings, arsenal)};
    memset(controls->tapped, 0, sizeof controls->tapped);
    controls->mouse_x = controls->mouse_y = 0;
    return command;
}

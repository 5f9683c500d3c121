// What a player does with keyboard, mouse and controller, and the commands that it amounts to.
#ifndef NODELINE_INPUT_H
#define NODELINE_INPUT_H

#include "nodeline/settings.h"
#include "nodeline/world.h"

NDL_BEGIN_DECLS

typedef enum ndl_input_kind {
    NDL_INPUT_PRESS,
    NDL_INPUT_REPEAT, // Of a key that is held.
    NDL_INPUT_RELEASE,
    NDL_INPUT_TEXT,       // `character` was typed. It follows the key's press.
    NDL_INPUT_MOUSE,      // It moved by x and y.
    NDL_INPUT_MOVE_STICK, // It is now at x and y, each within 32,768 of 0.
    NDL_INPUT_TURN_STICK,
    NDL_INPUT_FOCUS_LOST, // Everything is let go.
    NDL_INPUT_POINTER,    // The free pointer is at x and y, in pixels of the last frame drawn.
} ndl_input_kind;

typedef struct ndl_input {
    ndl_input_kind kind;
    uint32_t which; // An ndl_keycode.
    char character; // ASCII or 0. For a key, what the keyboard's layout has there, in lower case.
    int32_t x, y;   // To the right, and towards the player.
} ndl_input;

// Gathers input between tics. A zeroed struct has nothing pressed.
typedef struct ndl_controls {
    bool held[NDL_KEYCODE_COUNT];
    bool tapped[NDL_KEYCODE_COUNT]; // Pressed since the last command, however briefly.
    int32_t mouse_x, mouse_y;       // Since the last command.
    int32_t stick_right, stick_back, stick_turn;
    int32_t turn_tics;  // How long a turning key has been held.
    int32_t turn_carry; // What the last command was too coarse to hold.
    int32_t aimed;      // The part of the last command's turn that a view has shown already.
    int32_t stick_look;
} ndl_controls;

void ndl_controls_feed(ndl_controls *controls, const ndl_input *input);

// Whether a key of the control is down, or has been since the last command.
bool ndl_controls_active(const ndl_controls *controls, const ndl_settings *settings,
                         ndl_control control);

// The turn that the mouse has made and no command has taken yet, so a view can show it at once.
ndl_angle ndl_controls_pending_turn(const ndl_controls *controls, const ndl_settings *settings);

// Makes one tic's command. `player`, which may be NULL, is for stepping through the weapons.
// `coarse` keeps only the high byte of the turn, as most demos do.
ndl_command ndl_controls_command(ndl_controls *controls, const ndl_settings *settings,
                                 const ndl_player *player, bool coarse);

NDL_END_DECLS

#endif

#include "play/events.h"

enum { TRIGGER_POINT = 8000, DELETE_CHARACTER = 127 };

static ndl_input press_of(uint32_t which, bool down)
{
    return (ndl_input){.kind = down ? NDL_INPUT_PRESS : NDL_INPUT_RELEASE, .which = which};
}

static char printable(int32_t code)
{
    return (char)(code >= ' ' && code < DELETE_CHARACTER ? code : 0);
}

static char us_letter_at(uint32_t which)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz1234567890";
    return (char)(which >= NDL_KEYCODE_A && which <= NDL_KEYCODE_0 ? letters[which - NDL_KEYCODE_A]
                                                                   : 0);
}

// SDL's scancodes are USB's usage numbers. The game's cheats and font have only Latin letters, so
// other alphabets' keys stand for those. On a French keyboard the digits would need Shift.
static bool from_key(play_events *events, const SDL_KeyboardEvent *key, ndl_input *input)
{
    *input = press_of(key->keysym.scancode, key->state == SDL_PRESSED);
    char us_letter = us_letter_at(input->which);
    input->character = printable(key->keysym.sym);
    if (us_letter && (!input->character || input->which >= NDL_KEYCODE_1))
        input->character = us_letter;
    if (key->state == SDL_PRESSED)
        events->last_letter = us_letter;
    if (key->repeat)
        input->kind = NDL_INPUT_REPEAT;
    return input->which > NDL_KEYCODE_NONE && input->which < NDL_KEYCODE_MOUSE_LEFT;
}

static bool from_axis(play_events *events, const SDL_ControllerAxisEvent *motion, ndl_input *input)
{
    if (motion->axis >= SDL_CONTROLLER_AXIS_MAX)
        return false;
    bool was_pulled = events->axes[motion->axis] > TRIGGER_POINT;
    events->axes[motion->axis] = motion->value;
    if (motion->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        uint32_t side = motion->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
        *input = press_of(NDL_KEYCODE_PAD_LEFT_TRIGGER + side, !was_pulled);
        return was_pulled != (motion->value > TRIGGER_POINT);
    }
    bool moves = motion->axis <= SDL_CONTROLLER_AXIS_LEFTY;
    const int32_t *stick =
        &events->axes[moves ? SDL_CONTROLLER_AXIS_LEFTX : SDL_CONTROLLER_AXIS_RIGHTX];
    *input = (ndl_input){
        .kind = moves ? NDL_INPUT_MOVE_STICK : NDL_INPUT_TURN_STICK, .x = stick[0], .y = stick[1]};
    return true;
}

static bool from_controller(play_events *events, const SDL_Event *event, ndl_input *input)
{
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        sdl.SDL_GameControllerOpen(event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        sdl.SDL_GameControllerClose(sdl.SDL_GameControllerFromInstanceID(event->cdevice.which));
        *events = (play_events){0};
        *input = (ndl_input){.kind = NDL_INPUT_FOCUS_LOST};
        return true;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *input = press_of(NDL_KEYCODE_PAD_A + event->cbutton.button, event->cbutton.state);
        return event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
    case SDL_CONTROLLERAXISMOTION:
        return from_axis(events, &event->caxis, input);
    default:
        return false;
    }
}

bool play_translate(play_events *events, const SDL_Event *event, ndl_input *input)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return from_key(events, &event->key, input);
    case SDL_TEXTINPUT:
        *input = (ndl_input){.kind = NDL_INPUT_TEXT, .character = printable(event->text.text[0])};
        if (!input->character)
            input->character = events->last_letter;
        return input->character != 0;
    case SDL_MOUSEMOTION:
        *input =
            (ndl_input){.kind = NDL_INPUT_MOUSE, .x = event->motion.xrel, .y = event->motion.yrel};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *input = press_of(NDL_KEYCODE_MOUSE_LEFT - 1U + event->button.button, event->button.state);
        return event->button.button >= SDL_BUTTON_LEFT && event->button.button <= SDL_BUTTON_X2;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y)
            events->to_release = event->wheel.y > 0 ? NDL_KEYCODE_WHEEL_UP : NDL_KEYCODE_WHEEL_DOWN;
        *input = press_of(events->to_release, true);
        return event->wheel.y != 0;
    case SDL_WINDOWEVENT:
        *input = (ndl_input){.kind = NDL_INPUT_FOCUS_LOST};
        return event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    default:
        return from_controller(events, event, input);
    }
}

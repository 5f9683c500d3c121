// Turning SDL's events into the library's input.
#ifndef PLAY_EVENTS_H
#define PLAY_EVENTS_H

#include "nodeline/input.h"
#include "play/sdl.h"

// A zeroed struct is ready.
typedef struct play_events {
    int32_t axes[SDL_CONTROLLER_AXIS_MAX];
    uint32_t to_release; // A turn of the wheel is a press, and then this.
    char last_letter;    // That a US keyboard has at the last key pressed, or 0.
} play_events;

// False if the event is no input. Opens controllers as they are plugged in.
bool play_translate(play_events *events, const SDL_Event *event, ndl_input *input);

#endif

// A player at a desk, with no window: a session, and keys to press.
#ifndef TESTS_DESK_H
#define TESTS_DESK_H

#include "game/playing.h"
#include "nodeline/session.h"
#include "support/sketch.h"
#include "support/testing.h"

typedef struct desk {
    ndl_stack *stack;
    ndl_content *content;
    ndl_settings settings;
    ndl_session *session;
} desk;

// Two rooms with starts for four, and an exit between them. Players face it, past a health bonus.
sketch exit_room(const char *name);

// Saves it as NAME.wad, and returns the path.
const char *exit_room_wad(const char *name);

// `pwad` may be NULL. There is no wipe, and saves go to the scratch folder "saves".
desk *desk_open(const char *iwad, const char *pwad);
void desk_close(desk *d);

// Starts again at the title. The settings and the number of threads are filled in.
void desk_reopen(desk *d, ndl_session_options options);

void desk_start(desk *d, ndl_rules rules);
void desk_wait(desk *d, int tics);

// Taps keys, by their names in the settings file, with spaces between. No tic passes.
void desk_press(desk *d, const char *keys);
void desk_hold(desk *d, const char *key, bool down);

// Taps the keys of some letters and digits.
void desk_type(desk *d, const char *text);

ndl_frame desk_draw(desk *d, uint32_t width, uint32_t height, double fraction);
// The CRC-32 of a frame of 320x200.
uint32_t desk_screen(desk *d);

// Moves the pointer on a frame of 320x200.
void desk_point(desk *d, int x, int y);

ndl_session_state desk_state(const desk *d);

#endif

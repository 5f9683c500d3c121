// Running a walk in a window.
#ifndef PLAY_WALK_LOOP_H
#define PLAY_WALK_LOOP_H

#include "nodeline/walk.h"

// Returns when the window is closed. `tell` gets each piece of news once it is on the screen.
bool play_walk(ndl_walk *walk, ndl_settings *settings, void (*tell)(const char *news),
               ndl_error *err);

#endif

// Driving a walk with no window.
#ifndef TESTS_STROLLING_H
#define TESTS_STROLLING_H

#include "nodeline/walk.h"
#include "render/studio.h"

typedef struct stroll {
    const char *path;
    ndl_walk *walk;
    const ndl_walk_state *state;
} stroll;

// Saves the sketch as a scratch file, and frees it.
const char *stroll_save(sketch s, const char *name);

// Opens the file after the studio's IWAD.
void stroll_open(stroll *s, const char *path);

// Keys go by their names in the settings file. Time passes in frames of a fiftieth of a second.
void stroll_wait(stroll *s, int frames);
void stroll_hold(stroll *s, const char *key, int frames);
void stroll_tap(stroll *s, const char *key);

// Updates until there is news, and returns it.
const char *stroll_await_news(stroll *s);

#endif

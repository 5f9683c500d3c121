// Running a session in a window: 35 tics a second, and frames in between.
#ifndef PLAY_LOOP_H
#define PLAY_LOOP_H

#include "nodeline/session.h"

// What runs beside the session: a network. A zeroed struct is nothing.
typedef struct play_companion {
    // Called before and after tics, and instead of sleeping. Returns false to close the window.
    bool (*serve)(void *context, double idle_seconds);
    double (*stretch)(void *context); // By what share the next tic is to be lengthened.
    void *context;
} play_companion;

typedef struct play_options {
    ndl_settings *settings; // The session's.
    const ndl_stack *stack;
    bool no_effects, no_music;
    bool flat_out; // One tic for each frame, without waiting.
    bool no_drawing;
    ndl_listener on_warning;
    play_companion companion;
    // Hears of files that are dropped on the window, and returns true to close it. May be NULL.
    bool (*on_drop)(void *context, const ndl_path_list *files);
    void (*on_menu_closed)(void *context); // May be NULL.
    void *context;                         // For those two.
} play_options;

typedef struct play_result {
    uint64_t frames;
    double seconds;
} play_result;

// Opens the window and the sound device, and returns once the session is over or the window closed.
bool play_run(ndl_session *session, const play_options *options, play_result *result,
              ndl_error *err);

#endif

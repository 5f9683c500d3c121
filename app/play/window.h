// The window, its input and the clock. One window at a time, on the main thread.
#ifndef PLAY_WINDOW_H
#define PLAY_WINDOW_H

#include "nodeline/canvas.h"
#include "nodeline/input.h"

typedef struct play_window play_window;

// Of one frame of a loop.
typedef enum play_outcome { PLAY_GOES_ON, PLAY_ENDED, PLAY_FAILED } play_outcome;

// The settings are borrowed. The window follows changes to them, and keeps its size in them.
// NULL on failure.
play_window *play_window_open(const char *title, ndl_settings *settings, ndl_error *err);
void play_window_close(play_window *window);

void play_window_set_title(play_window *window, const char *title);

// Hides the pointer and keeps it in the window. It then gives NDL_INPUT_MOUSE, not
// NDL_INPUT_POINTER.
void play_window_grab(play_window *window, bool grab);

// Takes the next input, if there is one. Handles Alt+Enter itself.
bool play_window_poll(play_window *window, ndl_input *input);

// The files that were last dropped on it, once, or none. The caller frees them.
ndl_path_list play_window_take_drop(play_window *window);

// Whether it was closed, or the program got SIGINT or SIGTERM. Known after polling.
bool play_window_is_closed(const play_window *window);

// The size of frame that suits the window and the settings now.
ndl_frame_size play_window_frame_size(const play_window *window);

// Shows an indexed frame of that size.
bool play_window_present(play_window *window, const ndl_image *frame, const ndl_palette *palette,
                         ndl_error *err);

// Seconds from some fixed moment. These two need an open window.
double play_now(void);
void play_sleep(double seconds);

#endif

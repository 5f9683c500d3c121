// Running the program in the background, and in a real window under Xvfb with real key presses.
#ifndef TESTS_X_DISPLAY_H
#define TESTS_X_DISPLAY_H

#include <sys/types.h>

#include "support/testing.h"

// Skips the test if the program was built without a window. Otherwise sets this process's
// environment so that games use no real screen, speaker, settings or saves.
void isolate_games(void);

// The same, but with a display of our own, which lasts until the test program ends.
void start_display(void);

typedef struct running_game {
    pid_t process;
    const char *messages; // The path of all that it prints.
    char window[32];      // Empty until it has been found.
} running_game;

// Starts nodeline. It is killed if it outlives the test program.
running_game launch_game(const char *const *argv);
#define start_nodeline(...) launch_game((const char *const[]){PROGRAM_PATH, __VA_ARGS__, NULL})

// Sends a signal, unless it is 0, and waits for the exit status.
int end_game(running_game *game, int signal_number);

// Call it in a loop that waits for something. Fails if the game has ended, or after minutes.
void keep_waiting(running_game *game, const char *what, int *turns);

void await_title(running_game *game, const char *title);

// Runs xdotool with the game's window in focus: xdotool(&game, "key", "Escape").
void run_xdotool(running_game *game, const char *const *words);
#define xdotool(game, ...) run_xdotool(game, (const char *const[]){__VA_ARGS__, NULL})

#endif

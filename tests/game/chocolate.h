// Comparing a game with Chocolate Doom's. A demo can press the save key, and the saved game then
// holds every object and sector.
#ifndef TESTS_GAME_CHOCOLATE_H
#define TESTS_GAME_CHOCOLATE_H

#include "game/playing.h"

// A built MAP01 for Freedoom 2, and a demo of it.
typedef struct trial {
    const ndl_wad *wad;
    const stretch *moves;
    const char *patch; // The text of a DeHackEd file, or NULL.
    bool is_final_doom;
} trial;

// The game after the moves, and the overruns that it met.
typedef struct outcome {
    table table;
    ndl_game *game;
    uint32_t overruns; // A bit for each ndl_overrun.
} outcome;

outcome run_trial(trial t);
void free_outcome(outcome o);

// Fails unless Chocolate Doom ends with the same objects, heights, lights and specials. Skips the
// test if it is not installed.
void assert_chocolate_agrees(trial t);

#endif

// Loading SDL and FluidSynth when they are first needed. Linked in the ordinary way, they and the
// dozens of libraries behind them would slow the start of every other command.
#ifndef PLAY_LIBRARIES_H
#define PLAY_LIBRARIES_H

#include "nodeline/base.h"

typedef struct play_symbol {
    const char *name; // NULL ends a list.
    void *pointer;    // The address of the function pointer to fill.
} play_symbol;

// Loads the first of `files`, which ends with NULL, that is installed. It stays loaded.
bool play_load_library(const char *const *files, const play_symbol *symbols, ndl_error *err);

// Describes a fault, and returns false.
bool play_fail(ndl_error *err, const char *format, ...) NDL_PRINTF(2, 3);

#endif

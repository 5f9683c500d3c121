// Loading SDL and the sound libraries when they are first needed. Linked in the ordinary way, they
// and the dozens of libraries behind them would slow the start of every other command.
#ifndef PLAY_LIBRARIES_H
#define PLAY_LIBRARIES_H

#include "nodeline/base.h"

typedef struct play_symbol {
    const char *name; // NULL ends a list.
    void *pointer;    // The address of the function pointer to fill.
} play_symbol;

// For a list of functions such as `#define LIST(X) X(one) X(two)`: `struct { LIST(PLAY_POINTER) }
// library` holds pointers to them, and `LIST(PLAY_SYMBOL)` gives their symbols.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define PLAY_POINTER(name) __typeof__(name) *name;
#define PLAY_SYMBOL(name) {#name, &library.name},

// A library's file on this system.
#if defined(_WIN32)
#define PLAY_LIBRARY(on_linux, on_windows, on_macos) on_windows
#elif defined(__APPLE__)
#define PLAY_LIBRARY(on_linux, on_windows, on_macos) on_macos
#else
#define PLAY_LIBRARY(on_linux, on_windows, on_macos) on_linux
#endif

// Loads the first of `files`, which ends with NULL, that is installed. It stays loaded.
bool play_load_library(const char *const *files, const play_symbol *symbols, ndl_error *err);

// Describes a fault, and returns false.
bool play_fail(ndl_error *err, const char *format, ...) NDL_PRINTF(2, 3);

#endif

#include "play/sdl.h"

play_sdl sdl;

bool play_load_sdl(ndl_error *err)
{
    static const char *const files[] = {
        PLAY_LIBRARY("libSDL2-2.0.so.0", "SDL2.dll", "libSDL2-2.0.0.dylib"), NULL};
#define SYMBOL(name) {#name, &sdl.name},
    static const play_symbol symbols[] = {PLAY_SDL_FUNCTIONS(SYMBOL){0}};
#undef SYMBOL
    return play_load_library(files, symbols, err);
}

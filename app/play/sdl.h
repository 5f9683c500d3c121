// SDL's functions, as sdl.SDL_Init and so on. To use another, add it to the list.
#ifndef PLAY_SDL_H
#define PLAY_SDL_H

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "play/libraries.h"

// clang-format off
#define PLAY_SDL_FUNCTIONS(X) \
    X(SDL_InitSubSystem) X(SDL_QuitSubSystem) X(SDL_Quit) X(SDL_GetError) X(SDL_SetHint) \
    X(SDL_GetCurrentVideoDriver) X(SDL_CreateWindow) X(SDL_DestroyWindow) X(SDL_GetWindowFlags) \
    X(SDL_GetWindowSize) X(SDL_SetWindowFullscreen) X(SDL_SetWindowMinimumSize) \
    X(SDL_GetMouseState) \
    X(SDL_SetWindowTitle) X(SDL_SetRelativeMouseMode) \
    X(SDL_CreateRenderer) X(SDL_DestroyRenderer) X(SDL_GetRendererOutputSize) \
    X(SDL_GetRendererInfo) X(SDL_GetWindowSurface) \
    X(SDL_RenderSetVSync) X(SDL_RenderClear) X(SDL_RenderCopy) X(SDL_RenderPresent) \
    X(SDL_CreateTexture) X(SDL_DestroyTexture) X(SDL_LockTexture) X(SDL_UnlockTexture) \
    X(SDL_PollEvent) X(SDL_GameControllerOpen) X(SDL_GameControllerClose) \
    X(SDL_GameControllerFromInstanceID) \
    X(SDL_OpenAudioDevice) X(SDL_CloseAudioDevice) X(SDL_PauseAudioDevice) \
    X(SDL_LockAudioDevice) X(SDL_UnlockAudioDevice) \
    X(SDL_free) X(SDL_GetPerformanceCounter) X(SDL_GetPerformanceFrequency) X(SDL_Delay)
// clang-format on

typedef struct play_sdl {
    PLAY_SDL_FUNCTIONS(PLAY_POINTER)
} play_sdl;

// Filled by play_load_sdl, which play_window_open calls.
extern play_sdl sdl;

bool play_load_sdl(ndl_error *err);

#endif

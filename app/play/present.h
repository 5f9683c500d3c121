// Palette expansion and upload: from an indexed frame to the screen.
#ifndef PLAY_PRESENT_H
#define PLAY_PRESENT_H

#include "nodeline/image.h"
#include "play/sdl.h"

typedef struct play_presenter {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    uint32_t width, height; // Of the texture.
    bool vsync, is_software;
} play_presenter;

// Close it whatever the result.
bool play_presenter_open(play_presenter *presenter, SDL_Window *window, ndl_error *err);
void play_presenter_close(play_presenter *presenter);

// The window's size in real pixels.
SDL_Point play_presenter_size(const play_presenter *presenter);

// Stretches the frame over `area`, with black round it.
bool play_present(play_presenter *presenter, const ndl_image *frame, const ndl_palette *palette,
                  SDL_Rect area, bool vsync, ndl_error *err);

#endif

#include "play/present.h"

bool play_presenter_open(play_presenter *presenter, SDL_Window *window, ndl_error *err)
{
    *presenter = (play_presenter){.renderer = sdl.SDL_CreateRenderer(window, -1, 0)};
    return presenter->renderer ||
           play_fail(err, "cannot draw in the window: %s", sdl.SDL_GetError());
}

void play_presenter_close(play_presenter *presenter)
{
    if (presenter->renderer)
        sdl.SDL_DestroyRenderer(presenter->renderer);
    *presenter = (play_presenter){0};
}

SDL_Point play_presenter_size(const play_presenter *presenter)
{
    SDL_Point size = {0};
    sdl.SDL_GetRendererOutputSize(presenter->renderer, &size.x, &size.y);
    return size;
}

static bool fit_texture(play_presenter *presenter, const ndl_image *frame)
{
    if (presenter->texture && presenter->width == frame->width &&
        presenter->height == frame->height)
        return true;
    if (presenter->texture)
        sdl.SDL_DestroyTexture(presenter->texture);
    presenter->width = frame->width;
    presenter->height = frame->height;
    presenter->texture =
        sdl.SDL_CreateTexture(presenter->renderer, SDL_PIXELFORMAT_RGB888,
                              SDL_TEXTUREACCESS_STREAMING, (int)frame->width, (int)frame->height);
    return presenter->texture != NULL;
}

static void expand(const ndl_image *frame, const ndl_palette *palette, uint8_t *out, size_t pitch)
{
    uint32_t colours[NDL_PALETTE_COLOURS];
    for (size_t i = 0; i < NDL_PALETTE_COLOURS; i++) {
        const uint8_t *rgb = palette->rgb[i];
        colours[i] = 0xFF000000U | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
    for (size_t y = 0, width = frame->width; y < frame->height; y++) {
        const uint8_t *from = frame->pixels + y * frame->pitch;
        uint32_t *to = (uint32_t *)(void *)(out + y * pitch);
        for (size_t x = 0; x < width; x++)
            to[x] = colours[from[x]];
    }
}

bool play_present(play_presenter *presenter, const ndl_image *frame, const ndl_palette *palette,
                  SDL_Rect area, bool vsync, ndl_error *err)
{
    void *pixels;
    int pitch;
    if (!fit_texture(presenter, frame) ||
        sdl.SDL_LockTexture(presenter->texture, NULL, &pixels, &pitch) != 0)
        return play_fail(err, "cannot show a frame of %ux%u: %s", frame->width, frame->height,
                         sdl.SDL_GetError());
    expand(frame, palette, pixels, (size_t)pitch);
    sdl.SDL_UnlockTexture(presenter->texture);
    if (vsync != presenter->vsync)
        sdl.SDL_RenderSetVSync(presenter->renderer, vsync);
    presenter->vsync = vsync;
    sdl.SDL_RenderClear(presenter->renderer);
    sdl.SDL_RenderCopy(presenter->renderer, presenter->texture, NULL, &area);
    sdl.SDL_RenderPresent(presenter->renderer);
    return true;
}

#include "play/present.h"

bool play_presenter_open(play_presenter *presenter, SDL_Window *window, ndl_error *err)
{
    *presenter =
        (play_presenter){.window = window, .renderer = sdl.SDL_CreateRenderer(window, -1, 0)};
    SDL_RendererInfo info;
    if (!presenter->renderer || sdl.SDL_GetRendererInfo(presenter->renderer, &info) != 0)
        return play_fail(err, "cannot draw in the window: %s", sdl.SDL_GetError());
    presenter->is_software = info.flags & SDL_RENDERER_SOFTWARE;
    return true;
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

// With no graphics card, SDL would only copy a texture to the window's own pixels.
static bool expand_into_window(const play_presenter *presenter, const ndl_image *frame,
                               const ndl_palette *palette)
{
    SDL_Surface *surface =
        presenter->is_software ? sdl.SDL_GetWindowSurface(presenter->window) : NULL;
    if (!surface || (uint32_t)surface->w != frame->width || (uint32_t)surface->h != frame->height ||
        surface->format->format != SDL_PIXELFORMAT_RGB888 || SDL_MUSTLOCK(surface))
        return false;
    ndl_image_expand(frame, palette, surface->pixels, (size_t)surface->pitch);
    return true;
}

static bool expand_into_texture(play_presenter *presenter, const ndl_image *frame,
                                const ndl_palette *palette)
{
    void *pixels;
    int pitch;
    if (!fit_texture(presenter, frame) ||
        sdl.SDL_LockTexture(presenter->texture, NULL, &pixels, &pitch) != 0)
        return false;
    ndl_image_expand(frame, palette, pixels, (size_t)pitch);
    sdl.SDL_UnlockTexture(presenter->texture);
    return true;
}

bool play_present(play_presenter *presenter, const ndl_image *frame, const ndl_palette *palette,
                  SDL_Rect area, bool vsync, ndl_error *err)
{
    if (vsync != presenter->vsync)
        sdl.SDL_RenderSetVSync(presenter->renderer, vsync);
    presenter->vsync = vsync;
    SDL_Point size = play_presenter_size(presenter);
    bool fills_window = area.w >= size.x && area.h >= size.y;
    if (!fills_window || !expand_into_window(presenter, frame, palette)) {
        if (!expand_into_texture(presenter, frame, palette))
            return play_fail(err, "cannot show a frame of %ux%u: %s", frame->width, frame->height,
                             sdl.SDL_GetError());
        if (!fills_window)
            sdl.SDL_RenderClear(presenter->renderer);
        sdl.SDL_RenderCopy(presenter->renderer, presenter->texture, NULL, &area);
    }
    sdl.SDL_RenderPresent(presenter->renderer);
    return true;
}

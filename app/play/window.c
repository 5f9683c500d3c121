#include "play/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "nodeline/render.h"
#include "play/events.h"
#include "play/layout.h"
#include "play/present.h"

#define HIDDEN_FRAME_SECONDS 0.02

struct play_window {
    SDL_Window *handle;
    ndl_settings *settings;
    play_presenter presenter;
    play_events events;
    bool is_fullscreen, is_grabbed, is_closed;
    bool is_resting; // The pointer has stayed at `rest` since it was let go.
    SDL_Point rest;
    ndl_path_list dropped;
    bool is_drop_complete;
};

// With no display SDL falls back on a driver that shows nothing, which only a test would want.
static bool start_video(ndl_error *err)
{
    sdl.SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl.SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); // Older headers lack its name.
    if (sdl.SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return play_fail(err, "cannot open a window: %s", sdl.SDL_GetError());
    const char *driver = sdl.SDL_GetCurrentVideoDriver();
    if (!getenv("SDL_VIDEODRIVER") && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")))
        return play_fail(err, "cannot open a window: there is no display");
    sdl.SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return true;
}

static bool create(play_window *window, const char *title, ndl_error *err)
{
    const ndl_settings *settings = window->settings;
    window->is_fullscreen = settings->fullscreen;
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (settings->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->handle = sdl.SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          settings->window_width, settings->window_height, flags);
    if (!window->handle)
        return play_fail(err, "cannot open a window: %s", sdl.SDL_GetError());
    sdl.SDL_SetWindowMinimumSize(window->handle, NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT);
    return play_presenter_open(&window->presenter, window->handle, err);
}

play_window *play_window_open(const char *title, ndl_settings *settings, ndl_error *err)
{
    if (!play_load_sdl(err))
        return NULL;
    play_window *window = calloc(1, sizeof *window);
    if (!window) {
        play_fail(err, "out of memory");
        return NULL;
    }
    window->settings = settings;
    if (start_video(err) && create(window, title, err))
        return window;
    play_window_close(window);
    return NULL;
}

void play_window_close(play_window *window)
{
    if (!window)
        return;
    play_presenter_close(&window->presenter);
    if (window->handle)
        sdl.SDL_DestroyWindow(window->handle);
    sdl.SDL_Quit();
    ndl_path_list_free(&window->dropped);
    free(window);
}

void play_window_set_title(play_window *window, const char *title)
{
    sdl.SDL_SetWindowTitle(window->handle, title);
}

void play_window_grab(play_window *window, bool grab)
{
    if (grab == window->is_grabbed)
        return;
    sdl.SDL_SetRelativeMouseMode(grab ? SDL_TRUE : SDL_FALSE);
    sdl.SDL_GetMouseState(&window->rest.x, &window->rest.y);
    window->is_grabbed = grab;
    window->is_resting = !grab;
}

// SDL puts a freed pointer back in its place, and reports that as a motion. It would choose the
// item under it in the menu that has just opened.
static bool has_not_moved(play_window *window, const SDL_Event *event)
{
    if (event->type != SDL_MOUSEMOTION)
        return false;
    window->is_resting &= event->motion.x == window->rest.x && event->motion.y == window->rest.y;
    return window->is_resting;
}

static void remember_size(play_window *window, int width, int height)
{
    if (!window->is_fullscreen && !window->settings->fullscreen) {
        window->settings->window_width = SDL_clamp(width, NDL_CLASSIC_WIDTH, NDL_MAX_WINDOW_SIZE);
        window->settings->window_height =
            SDL_clamp(height, NDL_CLASSIC_HEIGHT, NDL_MAX_WINDOW_SIZE);
    }
}

static void gather_drop(play_window *window, const SDL_DropEvent *drop)
{
    window->is_drop_complete = drop->type == SDL_DROPCOMPLETE;
    if (drop->type == SDL_DROPBEGIN ||
        (drop->type == SDL_DROPFILE && ndl_path_list_add(&window->dropped, drop->file, NULL)))
        ndl_path_list_free(&window->dropped);
    sdl.SDL_free(drop->file);
}

ndl_path_list play_window_take_drop(play_window *window)
{
    if (!window->is_drop_complete)
        return (ndl_path_list){0};
    ndl_path_list files = window->dropped;
    window->dropped = (ndl_path_list){0};
    return files;
}

// True if the event concerns only the window.
static bool absorb(play_window *window, const SDL_Event *event)
{
    if (event->type == SDL_QUIT)
        window->is_closed = true;
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_RESIZED)
        remember_size(window, event->window.data1, event->window.data2);
    else if (event->type == SDL_KEYDOWN && event->key.keysym.scancode == SDL_SCANCODE_RETURN &&
             (event->key.keysym.mod & KMOD_ALT))
        window->settings->fullscreen ^= !event->key.repeat;
    else if (event->type >= SDL_DROPFILE && event->type <= SDL_DROPCOMPLETE)
        gather_drop(window, &event->drop);
    else
        return false;
    return true;
}

static play_area picture_area(const play_window *window)
{
    SDL_Point size = play_presenter_size(&window->presenter);
    return play_picture_area(window->settings, size.x, size.y);
}

ndl_frame_size play_window_frame_size(const play_window *window)
{
    return play_frame_size(window->settings, picture_area(window));
}

// On a high-DPI screen the pointer's units are not pixels.
static ndl_input pointer_at(const play_window *window, int x, int y)
{
    SDL_Point units, pixels = play_presenter_size(&window->presenter);
    sdl.SDL_GetWindowSize(window->handle, &units.x, &units.y);
    return play_pointer_at(window->settings, picture_area(window),
                           (double)x * pixels.x / SDL_max(units.x, 1),
                           (double)y * pixels.y / SDL_max(units.y, 1));
}

bool play_window_poll(play_window *window, ndl_input *input)
{
    if (window->events.to_release) {
        *input = (ndl_input){.kind = NDL_INPUT_RELEASE, .which = window->events.to_release};
        window->events.to_release = NDL_KEYCODE_NONE;
        return true;
    }
    for (SDL_Event event; sdl.SDL_PollEvent(&event);) {
        if (absorb(window, &event) || has_not_moved(window, &event) ||
            !play_translate(&window->events, &event, input))
            continue;
        if (event.type == SDL_MOUSEMOTION && !window->is_grabbed)
            *input = pointer_at(window, event.motion.x, event.motion.y);
        return true;
    }
    if (window->is_fullscreen != window->settings->fullscreen) {
        window->is_fullscreen = !window->is_fullscreen;
        sdl.SDL_SetWindowFullscreen(window->handle,
                                    window->is_fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    return false;
}

bool play_window_is_closed(const play_window *window)
{
    return window->is_closed;
}

bool play_window_present(play_window *window, const ndl_image *frame, const ndl_palette *palette,
                         ndl_error *err)
{
    // No display paces a window that cannot be seen.
    if (sdl.SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED)
        play_sleep(HIDDEN_FRAME_SECONDS);
    play_area area = picture_area(window);
    return play_present(&window->presenter, frame, palette,
                        (SDL_Rect){area.x, area.y, area.width, area.height},
                        window->settings->vsync, err);
}

double play_now(void)
{
    return (double)sdl.SDL_GetPerformanceCounter() / (double)sdl.SDL_GetPerformanceFrequency();
}

void play_sleep(double seconds)
{
    if (seconds > 0)
        sdl.SDL_Delay((Uint32)ceil(seconds * 1000));
}

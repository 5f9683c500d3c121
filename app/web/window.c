// play/window.h on a page's canvas.
#include "play/window.h"

#include <stdlib.h>
#include <time.h>

#include "play/layout.h"
#include "play/libraries.h"
#include "web/host.h"

struct play_window {
    ndl_settings *settings;
    bool is_fullscreen;
    uint32_t *pixels;
    size_t pixel_count;
};

play_window *play_window_open(const char *title, ndl_settings *settings, ndl_error *err)
{
    play_window *window = web_has_window() ? calloc(1, sizeof *window) : NULL;
    if (!window) {
        play_fail(err,
                  web_has_window() ? "out of memory" : "cannot open a window: there is no page");
        return NULL;
    }
    // A page may fill the screen only when the player asks, so the setting does not apply at first.
    *window = (play_window){settings, .is_fullscreen = settings->fullscreen};
    web_set_title(title);
    return window;
}

void play_window_close(play_window *window)
{
    if (window)
        free(window->pixels);
    free(window);
}

void play_window_set_title(play_window *window, const char *title)
{
    (void)window;
    web_set_title(title);
}

void play_window_grab(play_window *window, bool grab)
{
    (void)window;
    web_grab_pointer(grab);
}

static play_area picture_area(const play_window *window)
{
    return play_picture_area(window->settings, web_window_width(), web_window_height());
}

bool play_window_poll(play_window *window, ndl_input *input)
{
    if (window->is_fullscreen != window->settings->fullscreen) {
        window->is_fullscreen = !window->is_fullscreen;
        web_set_fullscreen(window->is_fullscreen);
    }
    web_event event;
    if (!web_next_event(&event))
        return false;
    *input = event.kind == NDL_INPUT_POINTER
                 ? play_pointer_at(window->settings, picture_area(window), event.x, event.y)
                 : (ndl_input){(ndl_input_kind)event.kind, (uint32_t)event.which,
                               (char)event.character, event.x, event.y};
    return true;
}

// The page takes what is dropped.
ndl_path_list play_window_take_drop(play_window *window)
{
    (void)window;
    return (ndl_path_list){0};
}

bool play_window_is_closed(const play_window *window)
{
    (void)window;
    return web_is_closed();
}

ndl_frame_size play_window_frame_size(const play_window *window)
{
    return play_frame_size(window->settings, picture_area(window));
}

// A canvas has red in the lowest byte, where ndl_image_expand puts blue.
static ndl_palette swap_red_and_blue(const ndl_palette *palette)
{
    ndl_palette swapped;
    for (int colour = 0; colour < NDL_PALETTE_COLOURS; colour++)
        for (int channel = 0; channel < 3; channel++)
            swapped.rgb[colour][channel] = palette->rgb[colour][2 - channel];
    return swapped;
}

bool play_window_present(play_window *window, const ndl_image *frame, const ndl_palette *palette,
                         ndl_error *err)
{
    size_t count = (size_t)frame->width * frame->height;
    if (count > window->pixel_count) {
        free(window->pixels);
        window->pixels = calloc(count, sizeof *window->pixels);
        window->pixel_count = window->pixels ? count : 0;
    }
    if (!window->pixels)
        return play_fail(err, "out of memory for a frame of %ux%u", frame->width, frame->height);
    ndl_palette swapped = swap_red_and_blue(palette);
    ndl_image_expand(frame, &swapped, window->pixels, frame->width * sizeof *window->pixels);
    play_area area = picture_area(window);
    web_show_frame(window->pixels, frame->width, frame->height, area.width, area.height);
    web_await_frame();
    return true;
}

double play_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void play_sleep(double seconds)
{
    if (seconds > 0)
        web_await_seconds(seconds);
}

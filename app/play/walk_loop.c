#include "play/walk_loop.h"

#include <stdio.h>
#include <string.h>

#include "play/window.h"

// The window stays open beside an editor, so it rests while nothing changes. It is still drawn now
// and then, in case it has been uncovered or resized.
#define REST_SECONDS 0.01
#define REFRESH_SECONDS 0.25
#define SEARCH_FRAME_SECONDS 0.03 // Leaves the cores to the search.

typedef struct loop {
    ndl_walk *walk;
    const ndl_walk_state *state;
    play_window *window;
    char title[128];
} loop;

static void update_title(loop *l)
{
    char title[sizeof l->title], map[4 * NDL_NAME_LENGTH + 1];
    ndl_printable(map, sizeof map, ndl_walk_scene(l->walk)->map->name.text);
    snprintf(title, sizeof title, "Nodeline - %s %s%s%s",
             l->state->is_flying ? "flying" : "walking", map,
             l->state->refusal.status ? " (not reloaded)" : "",
             l->state->is_searching ? " (searching)" : "");
    if (strcmp(title, l->title) != 0)
        play_window_set_title(l->window, title);
    memcpy(l->title, title, sizeof title);
}

static bool show_frame(loop *l, ndl_error *err)
{
    const ndl_image *frame;
    const ndl_palette *palette;
    update_title(l);
    return !ndl_walk_draw(l->walk, play_window_frame_size(l->window), &frame, &palette, err) &&
           play_window_present(l->window, frame, palette, err);
}

static bool run_frames(loop *l, void (*tell)(const char *news), ndl_error *err)
{
    double updated = play_now(), drawn = updated;
    for (uint32_t told = 0;; told = l->state->news_count) {
        for (ndl_input input; play_window_poll(l->window, &input);)
            ndl_walk_input(l->walk, &input);
        if (play_window_is_closed(l->window) || l->state->is_over)
            return true;
        play_window_grab(l->window, l->state->wants_mouse);
        double now = play_now();
        if (ndl_walk_update(l->walk, now - updated, err))
            return false;
        updated = now;
        bool draws = l->state->has_changed || now - drawn > REFRESH_SECONDS;
        if (draws && !show_frame(l, err))
            return false;
        drawn = draws ? now : drawn;
        if (told != l->state->news_count)
            tell(l->state->news);
        if (!draws || l->state->is_searching)
            play_sleep(now + (draws ? SEARCH_FRAME_SECONDS : REST_SECONDS) - play_now());
    }
}

bool play_walk(ndl_walk *walk, ndl_settings *settings, void (*tell)(const char *news),
               ndl_error *err)
{
    loop l = {walk, ndl_walk_state_of(walk), play_window_open("Nodeline", settings, err), ""};
    bool ok = l.window && run_frames(&l, tell, err);
    play_window_close(l.window);
    return ok;
}

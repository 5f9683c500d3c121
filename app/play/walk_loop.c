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
    double updated, drawn;
    uint32_t told;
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

static play_outcome run_frame(loop *l, void (*tell)(const char *news), ndl_error *err)
{
    for (ndl_input input; play_window_poll(l->window, &input);)
        ndl_walk_input(l->walk, &input);
    if (play_window_is_closed(l->window) || l->state->is_over)
        return PLAY_ENDED;
    play_window_grab(l->window, l->state->wants_mouse);
    double now = play_now();
    if (ndl_walk_update(l->walk, now - l->updated, err))
        return PLAY_FAILED;
    l->updated = now;
    bool draws = l->state->has_changed || now - l->drawn > REFRESH_SECONDS;
    if (draws && !show_frame(l, err))
        return PLAY_FAILED;
    l->drawn = draws ? now : l->drawn;
    if (l->told != l->state->news_count)
        tell(l->state->news);
    l->told = l->state->news_count;
    if (!draws || l->state->is_searching)
        play_sleep(now + (draws ? SEARCH_FRAME_SECONDS : REST_SECONDS) - play_now());
    return PLAY_GOES_ON;
}

bool play_walk(ndl_walk *walk, ndl_settings *settings, void (*tell)(const char *news),
               ndl_error *err)
{
    loop l = {walk, ndl_walk_state_of(walk), play_window_open("Nodeline", settings, err),
              .title = ""};
    if (!l.window)
        return false;
    l.updated = l.drawn = play_now();
    play_outcome outcome = PLAY_GOES_ON;
    while (outcome == PLAY_GOES_ON)
        outcome = run_frame(&l, tell, err);
    play_window_close(l.window);
    return outcome == PLAY_ENDED;
}

// A walk from opening to closing: its keys, its updates and its frames.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assets/assets.h"
#include "base/error.h"
#include "render/counters.h"
#include "walk/state.h"

#define NEWS_SECONDS 6.0
#define ROWS_PER_LOOK 1.1
#define ROWS_PER_SLOPE 160.0 // The original's focal length.

static void go_to_start(ndl_walk *walk)
{
    ndl_walk_reset_sectors(walk->level->scene);
    ndl_walk_go(walk, ndl_view_from_start(walk->level->scene));
    walk->state.is_flying = false;
    walk->is_settling = true;
}

ndl_status ndl_walk_open(const ndl_walk_options *options, ndl_walk **out, ndl_error *err)
{
    *out = NULL;
    ndl_walk *walk = calloc(1, sizeof *walk);
    if (!walk)
        return ndl_out_of_memory(err);
    if (options)
        walk->options = *options;
    walk->default_settings = ndl_settings_default();
    if (!walk->options.settings)
        walk->options.settings = &walk->default_settings;
    walk->peak = NDL_COUNTER_COUNT;
    walk->state =
        (ndl_walk_state){.colours_visplanes = walk->options.colour_visplanes, .wants_mouse = true};
    walk->watch.seen = walk->watch.tried = ndl_walk_stamp(&walk->options);
    ndl_status status = ndl_walk_load(&walk->options, NULL, (ndl_progress){0}, &walk->level, err);
    if (!status) {
        go_to_start(walk);
        status = ndl_walk_update(walk, 0, err);
    }
    if (status)
        ndl_walk_close(walk);
    else
        *out = walk;
    return status;
}

void ndl_walk_close(ndl_walk *walk)
{
    if (!walk)
        return;
    ndl_walk_stop_watching(&walk->watch);
    ndl_walk_unload(walk->level);
    ndl_image_free(&walk->frame);
    free(walk);
}

ndl_scene *ndl_walk_scene(ndl_walk *walk)
{
    walk->state.has_changed = true;
    return walk->level->scene;
}

const ndl_walk_state *ndl_walk_state_of(const ndl_walk *walk)
{
    return &walk->state;
}

void ndl_walk_go(ndl_walk *walk, ndl_view view)
{
    view.look = ndl_target_looks(walk->level->target) ? view.look : 0;
    walk->state.view = view;
    // A Hexen player stands taller than the eye that VIEW options assume.
    bool is_usual = view.z == ndl_eye_level(walk->level->scene, view.x, view.y);
    walk->state.is_flying = !is_usual && !ndl_walk_is_standing(walk);
    walk->state.has_changed = true;
    walk->is_settling = false;
    walk->aim = 0;
    walk->look = view.look;
}

void ndl_walk_announce(ndl_walk *walk, const char *format, ...)
{
    char text[sizeof walk->state.news];
    va_list args;
    va_start(args, format);
    int length = vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (length >= (int)sizeof text)
        memcpy(text + sizeof text - sizeof "...", "...", sizeof "...");
    ndl_printable(walk->state.news, sizeof walk->state.news, text);
    walk->state.news_count++;
    walk->state.has_changed = true;
    walk->news_seconds = NEWS_SECONDS;
}

static void press(ndl_walk *walk, uint32_t key)
{
    ndl_walk_state *state = &walk->state;
    ndl_control control = ndl_settings_control(walk->options.settings, key);
    if (control <= NDL_CONTROL_TURN_RIGHT)
        return;
    if (key == NDL_KEYCODE_ESCAPE) {
        state->is_over = !state->wants_mouse;
        state->wants_mouse = false;
    } else if (key == NDL_KEYCODE_MOUSE_LEFT) {
        state->wants_mouse = true;
    } else if (key == NDL_WALK_KEY('f') || key == NDL_KEYCODE_PAD_Y) {
        state->is_flying = !state->is_flying;
        walk->is_settling = true;
    } else if (key == NDL_WALK_KEY('v') || key == NDL_KEYCODE_PAD_X) {
        state->colours_visplanes = !state->colours_visplanes;
    } else if (key == NDL_WALK_KEY('b')) {
        walk->is_bright = !walk->is_bright;
    } else if (key == NDL_WALK_KEY('j') || key == NDL_KEYCODE_PAD_RIGHT_BUMPER) {
        ndl_walk_ask_for_peak(walk, walk->peak + 1 < NDL_COUNTER_COUNT ? walk->peak + 1 : 0);
    } else if (key >= NDL_KEYCODE_1 && key < NDL_KEYCODE_1 + NDL_COUNTER_COUNT) {
        ndl_walk_ask_for_peak(walk, key - NDL_KEYCODE_1);
    } else if (key == NDL_KEYCODE_HOME) {
        go_to_start(walk);
    } else if (key == NDL_WALK_KEY('h') || key == NDL_KEYCODE_F1) {
        walk->hides_help = !walk->hides_help;
    } else if (control == NDL_CONTROL_USE) {
        ndl_walk_use(walk);
    }
}

void ndl_walk_input(ndl_walk *walk, const ndl_input *input)
{
    ndl_controls_feed(&walk->controls, input);
    if (input->kind == NDL_INPUT_PRESS)
        press(walk, input->which);
    walk->state.has_changed = true;
}

ndl_status ndl_walk_update(ndl_walk *walk, double seconds, ndl_error *err)
{
    ndl_walk_state *state = &walk->state;
    ndl_view before = state->view;
    seconds = fmax(seconds, 0);
    state->has_changed |= walk->news_seconds > 0 && walk->news_seconds <= seconds;
    walk->news_seconds -= seconds;
    ndl_walk_watch_files(walk, seconds);
    ndl_walk_move(walk, seconds);
    ndl_walk_follow_search(walk);
    walk->seconds = fmod(walk->seconds + seconds, (double)UINT32_MAX / NDL_TICS_PER_SECOND);
    state->has_changed |=
        ndl_animator_show(walk->level->animator, (uint32_t)(walk->seconds * NDL_TICS_PER_SECOND));
    state->has_changed |= before.x != state->view.x || before.y != state->view.y ||
                          before.z != state->view.z || before.angle != state->view.angle ||
                          before.look != state->view.look;
    if (!state->has_changed)
        return NDL_OK;
    state->limits = ndl_target_limits(walk->level->target);
    state->nodes = walk->level->nodes;
    state->has_iwad = ndl_stack_iwad(walk->level->stack);
    double rows = walk->aim + state->view.look * ROWS_PER_LOOK;
    state->pick = ndl_walk_pick(walk->level, &state->view, rows / ROWS_PER_SLOPE);
    return ndl_render_count(walk->level->counter, &state->view, &state->counts, err);
}

static ndl_status prepare_to_draw(ndl_walk *walk, ndl_frame_size size, ndl_error *err)
{
    ndl_walk_level *level = walk->level;
    if (level->painter && size.width == walk->frame.width && size.height == walk->frame.height &&
        size.screen_width == walk->screen_width)
        return NDL_OK;
    ndl_renderer_free(level->painter);
    level->painter = NULL;
    ndl_image_free(&walk->frame);
    walk->screen_width = size.screen_width;
    ndl_render_options options = {.width = size.width,
                                  .height = size.height,
                                  .base_width = size.screen_width,
                                  .base_height = size.height,
                                  .threads = walk->options.search.threads,
                                  .target = level->target};
    ndl_status status =
        ndl_image_create(NDL_PIXELS_INDEXED, size.width, size.height, &walk->frame, err);
    return status
               ? status
               : ndl_renderer_create(level->scene, level->assets, &options, &level->painter, err);
}

ndl_status ndl_walk_draw(ndl_walk *walk, ndl_frame_size size, const ndl_image **frame,
                         const ndl_palette **palette, ndl_error *err)
{
    const ndl_walk_level *level = walk->level;
    *frame = &walk->frame;
    *palette = ndl_assets_palette(level->assets, 0);
    ndl_status status = prepare_to_draw(walk, size, err);
    if (status)
        return status;
    // What nothing covers is black, not a hall of mirrors that would smear the overlay.
    memset(walk->frame.pixels, ndl_nearest_colour(level->assets, 0, 0, 0),
           walk->frame.pitch * walk->frame.height);
    ndl_draw_options drawing = {.colour_visplanes = walk->state.colours_visplanes,
                                .fixed_colormap = walk->is_bright};
    status = ndl_render_draw(level->painter, &walk->state.view, &drawing, &walk->frame, NULL, err);
    ndl_walk_draw_overlay(walk);
    walk->state.has_changed = false;
    return status;
}

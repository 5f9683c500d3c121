// The mapper's view, without its window: moving through a map, with live counters, jumps to the
// worst views, what is under the crosshair, and reloading when a file is saved.
#ifndef NODELINE_WALK_H
#define NODELINE_WALK_H

#include "nodeline/canvas.h"
#include "nodeline/input.h"
#include "nodeline/limits.h"
#include "nodeline/profile.h"

NDL_BEGIN_DECLS

// For one thread at a time. It reloads and searches on threads of its own, so only opening and
// closing wait for either.
typedef struct ndl_walk ndl_walk;

// All that these point to is borrowed, and must outlive the walk.
typedef struct ndl_walk_options {
    const char *const *files; // As for ndl_stack_open. With any, an IWAD is optional.
    size_t file_count;
    const char *iwad;
    const char *map;              // NULL: the first.
    const ndl_settings *settings; // For the controls. NULL: the defaults.
    // For the worst views. Its target also gives the limits shown, its threads also build and
    // draw, and its progress is ignored.
    ndl_limits_options search;
    bool colour_visplanes;      // At first.
    ndl_listener on_warning;    // Hears only of the first load.
    const char *const *patches; // As in ndl_stack_options. They are watched too.
    size_t patch_count;
    ndl_complevel complevel; // As in ndl_content_options.
} ndl_walk_options;

// Starts at player 1's start.
NDL_NODISCARD ndl_status ndl_walk_open(const ndl_walk_options *options, ndl_walk **out,
                                       ndl_error *err);
void ndl_walk_close(ndl_walk *walk);

// The caller may move its sectors. It lasts until the next update.
ndl_scene *ndl_walk_scene(ndl_walk *walk);

// Puts the eye exactly there: on foot if that is how a player would stand, and otherwise flying.
void ndl_walk_go(ndl_walk *walk, ndl_view view);

// A view of a place from a few steps away or, if nowhere near has one, from the place itself.
ndl_view ndl_walk_view_towards(const ndl_walk *walk, ndl_fixed x, ndl_fixed y);

void ndl_walk_input(ndl_walk *walk, const ndl_input *input);

// Moves by the time since the last call, looks at the files, and takes up finished work. A file
// that does not load is no failure: the old map stays, and the state says why.
NDL_NODISCARD ndl_status ndl_walk_update(ndl_walk *walk, double seconds, ndl_error *err);

// Draws the view and the overlay. Both results last until the next update or draw.
NDL_NODISCARD ndl_status ndl_walk_draw(ndl_walk *walk, ndl_frame_size size, const ndl_image **frame,
                                       const ndl_palette **palette, ndl_error *err);

typedef enum ndl_surface {
    NDL_SURFACE_NONE,
    NDL_SURFACE_UPPER,
    NDL_SURFACE_MIDDLE,
    NDL_SURFACE_LOWER,
    NDL_SURFACE_FLOOR,
    NDL_SURFACE_CEILING,
} ndl_surface;

// What is under the crosshair. Numbers are those that an editor shows, or NDL_NONE.
typedef struct ndl_pick {
    ndl_surface surface;
    uint32_t line;   // The wall's or, on a floor or ceiling, one that runs close by.
    int side;        // Of a wall: NDL_FRONT or NDL_BACK.
    uint32_t sector; // That has the floor or ceiling, or that the wall faces.
    uint32_t behind; // The sector on the wall's other side.
} ndl_pick;

typedef enum ndl_node_source {
    NDL_NODES_FROM_FILE,
    NDL_NODES_MISSING, // For this and the next, nodes were built in memory.
    NDL_NODES_STALE,   // Or damaged.
} ndl_node_source;

// As of the last update.
typedef struct ndl_walk_state {
    ndl_view view;
    ndl_counts counts, limits; // The original's, at 320x200, whatever size is drawn.
    ndl_pick pick;
    ndl_node_source nodes;
    bool has_iwad, is_flying, colours_visplanes;
    bool is_searching; // A jump waits for the search.
    bool wants_mouse, is_over;
    bool has_changed; // Since the last draw.
    uint32_t reloads;

    // Both are safe to print on a terminal.
    ndl_error refusal; // Why the files on disk are not what is shown. NDL_OK if they are.
    char news[768];    // The last reload, refusal or jump, as a line of text.
    uint32_t news_count;
} ndl_walk_state;

// Lasts as long as the walk.
const ndl_walk_state *ndl_walk_state_of(const ndl_walk *walk);

NDL_END_DECLS

#endif

// What the parts of a walk share.
#ifndef NDL_WALK_STATE_H
#define NDL_WALK_STATE_H

#include <math.h>

#include "base/fixed.h"
#include "map/line_index.h"
#include "nodeline/game.h"
#include "nodeline/walk.h"
#include "walk/background_job.h"

#define NDL_WALK_KEY(letter) (NDL_KEYCODE_A + (letter) - 'a')

static inline double ndl_walk_radians(ndl_angle angle)
{
    return angle * M_PI / NDL_ANGLE_180;
}

// Where a level came from, for judging the next version of it.
typedef struct ndl_walk_origin {
    ndl_name map;
    uint32_t wad;      // Its place in the stack.
    uint64_t nodes;    // A hash of the file's nodes, or 0.
    uint64_t geometry; // A hash of the linedefs that those were first seen with.
} ndl_walk_origin;

// One version of the files.
typedef struct ndl_walk_level {
    const ndl_walk_options *options;
    ndl_stack *stack;
    ndl_content *content;
    const ndl_assets *assets; // The content's.
    ndl_target target;        // The one asked for, or else the IWAD's game.
    ndl_map *map;
    ndl_tree *tree;
    ndl_scene *scene;
    ndl_animator *animator;
    ndl_node_source nodes;
    ndl_walk_origin origin;
    ndl_arena arena;
    ndl_box_index lines;

    ndl_renderer *counter, *painter; // The painter is made when it first draws.
    ndl_background_job search;
    ndl_limits *worst;           // The search's own while it is out.
    struct ndl_walk_level *next; // Among the retired.
} ndl_walk_level;

// A stamp is a hash of the files' sizes and times.
typedef struct ndl_walk_watch {
    uint64_t seen, tried; // Stamps: at the last look, and when loading last began.
    double since_look;
    ndl_background_job load;
    ndl_walk_level *loaded;  // The load's own while it is out.
    ndl_walk_level *retired; // Replaced, but their searches have yet to stop.
} ndl_walk_watch;

struct ndl_walk {
    ndl_walk_options options;
    ndl_settings default_settings;
    ndl_walk_state state;
    ndl_walk_level *level;
    ndl_walk_watch watch;

    ndl_controls controls;
    bool is_settling; // The eye is on its way to a player's height.
    double aim;       // How far the crosshair is above the middle, in the original's rows.
    double look;      // The view's, before it is rounded.
    ndl_counter peak; // That was last asked for, or NDL_COUNTER_COUNT.
    bool has_just_asked;
    bool hides_help, is_bright;
    double seconds;      // Since it was opened.
    double news_seconds; // For which the news stays on the screen.

    ndl_image frame;
    uint32_t screen_width; // That the painter was made for.
};

// ---- walk.c ----

void ndl_walk_announce(ndl_walk *walk, const char *format, ...) NDL_PRINTF(2, 3);

// ---- level.c ----

// `before` is NULL for the first load.
NDL_NODISCARD ndl_status ndl_walk_load(const ndl_walk_options *options,
                                       const ndl_walk_origin *before, ndl_progress progress,
                                       ndl_walk_level **out, ndl_error *err);
void ndl_walk_unload(ndl_walk_level *level);

// ---- watch.c ----

// Of the files that the options name. That of an IWAD that had to be found is left out.
uint64_t ndl_walk_stamp(const ndl_walk_options *options);
void ndl_walk_watch_files(ndl_walk *walk, double seconds);
void ndl_walk_stop_watching(ndl_walk_watch *watch);

// ---- moving.c ----

void ndl_walk_move(ndl_walk *walk, double seconds);
bool ndl_walk_is_standing(const ndl_walk *walk);

// ---- sectors.c ----

// Opens or lowers the sector behind the picked wall, or puts it back.
void ndl_walk_use(ndl_walk *walk);
void ndl_walk_reset_sectors(ndl_scene *scene);

// Repeats the moves of the sectors that an edit has left alone.
void ndl_walk_carry_moves(const ndl_scene *from, ndl_scene *to);

// ---- jumps.c ----

void ndl_walk_ask_for_peak(ndl_walk *walk, ndl_counter counter);
void ndl_walk_follow_search(ndl_walk *walk);

// ---- picking.c ----

// `slope` is the rise of the line of sight for each unit ahead.
ndl_pick ndl_walk_pick(const ndl_walk_level *level, const ndl_view *view, double slope);

// ---- overlay.c ----

void ndl_walk_draw_overlay(const ndl_walk *walk);

#endif

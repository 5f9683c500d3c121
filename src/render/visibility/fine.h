// Fine precision: projection in doubles, sampled at the centres of pixels.
//
// A wall's place and texture come from its linedef and not from its seg, so neither the rounding of
// split vertices nor the length of a wall shows.
#ifndef NDL_RENDER_VISIBILITY_FINE_H
#define NDL_RENDER_VISIBILITY_FINE_H

#include <math.h>

#include "base/memory.h"
#include "render/visibility/clip.h"

// Gives `least` for a NaN. Unlike fmin and fmax, it needs no call.
static inline double ndl_confine(double value, double least, double most)
{
    value = value > least ? value : least;
    return value < most ? value : most;
}

// A place or direction as the eye sees it, in map units.
typedef struct ndl_sighted {
    double ahead, right;
} ndl_sighted;

static inline ndl_sighted ndl_fine_turn(const ndl_eye *eye, double east, double north)
{
    return (ndl_sighted){east * eye->cosine + north * eye->sine,
                         east * eye->sine - north * eye->cosine};
}

static inline ndl_sighted ndl_fine_sight(const ndl_eye *eye, ndl_fixed x, ndl_fixed y)
{
    return ndl_fine_turn(eye, ndl_to_real(x) - eye->x, ndl_to_real(y) - eye->y);
}

// Units to the right, for each unit ahead, along the ray through a column.
static inline double ndl_fine_slope(const ndl_projection *projection, int32_t x)
{
    return (x + 0.5 - projection->width / 2.0) / projection->focus_x;
}

// The first column whose centre is at or right of a place `right` pixels from the middle.
static inline int32_t ndl_fine_column(const ndl_projection *projection, double right)
{
    return projection->width -
           (int32_t)ndl_confine((projection->width + 1) / 2.0 - right, 0, projection->width);
}

// Rows to a unit, for something at one over this depth.
static inline ndl_fixed ndl_fine_scale(const ndl_projection *projection, double inverse_depth)
{
    return (ndl_fixed)ndl_confine(projection->focus_y * inverse_depth * NDL_UNIT, 1, INT32_MAX);
}

// As the original's screen would light it.
static inline int32_t ndl_fine_nearness(double inverse_depth)
{
    double nearness = inverse_depth * (NDL_CLASSIC_FOCUS * (NDL_UNIT >> NDL_NEARNESS_SHIFT));
    return nearness < NDL_NEARNESSES ? (int32_t)nearness : NDL_NEARNESSES - 1;
}

typedef struct ndl_place {
    double x, y;
} ndl_place;

// What does not depend on the eye.
typedef struct ndl_fine_seg {
    ndl_place from, way; // Where its side of the linedef starts, and one unit along it.
    ndl_place ends[2];
} ndl_fine_seg;

// One for each of the tree's segs. NULL if the arena fails.
const ndl_fine_seg *ndl_fine_segs(ndl_arena *arena, const ndl_map *map, const ndl_tree *tree);

// One side of a linedef.
typedef struct ndl_fine_line {
    ndl_sighted start, along; // `along` has length 1.
    double distance;          // From the eye. Negative from behind.
} ndl_fine_line;

ndl_fine_line ndl_fine_line_of(const ndl_draw_list *frame, const ndl_face *face);

// One over the depth at which a column's ray meets the line.
static inline double ndl_fine_inverse_depth(const ndl_projection *projection,
                                            const ndl_fine_line *line, int32_t x)
{
    const double remotest = 1.0 / (1 << 20);
    double inverse =
        (line->along.right - line->along.ahead * ndl_fine_slope(projection, x)) / line->distance;
    return inverse > remotest ? inverse : remotest;
}

// NDL_FRONT or NDL_BACK.
int ndl_fine_node_side(const ndl_eye *eye, const ndl_node *node);

// These are empty for what is out of view or faces away.
ndl_range ndl_fine_face_columns(const ndl_draw_list *frame, const ndl_face *face);
ndl_range ndl_fine_box_columns(const ndl_draw_list *frame, const ndl_box *box);

// Sets a wall's scales, and finds its edges.
void ndl_fine_project_wall(const ndl_draw_list *frame, ndl_wall *wall,
                           ndl_edge edges[NDL_EDGE_COUNT]);

#endif

// Exact precision: projection in the original's 16.16 numbers and table look-ups.
#ifndef NDL_RENDER_VISIBILITY_EXACT_H
#define NDL_RENDER_VISIBILITY_EXACT_H

#include "base/memory.h"
#include "render/visibility/clip.h"

// The direction from the eye to the left end of something, and the turn from there to its right.
typedef struct ndl_arc {
    ndl_angle left, span;
} ndl_arc;

static inline ndl_arc ndl_arc_between(ndl_angle left, ndl_angle right)
{
    return (ndl_arc){left, left - right};
}

// Vanilla: R_PointToAngle
static inline ndl_angle ndl_exact_bearing(const ndl_view *view, ndl_fixed x, ndl_fixed y)
{
    return ndl_direction(ndl_sub(x, view->x), ndl_sub(y, view->y));
}

// False for a seg that is seen from behind, and for a box that spreads half-way round the eye.
static inline bool ndl_arc_is_narrow(ndl_arc arc)
{
    return arc.span < NDL_ANGLE_180;
}

// For a narrow arc. Empty if it is out of view or falls between two columns.
static inline ndl_range ndl_exact_columns(const ndl_projection *projection, ndl_angle facing,
                                          ndl_arc arc)
{
    // Both ends are measured from the right edge of the view.
    ndl_angle half = projection->half_field, field = 2 * half, left = arc.left - facing + half;
    if (left >= field + arc.span)
        return (ndl_range){0};
    ndl_angle right = left - NDL_MIN(left, arc.span), right_edge = NDL_ANGLE_90 - half;
    return (ndl_range){projection->column_at[(NDL_MIN(left, field) + right_edge) >> NDL_FINE_SHIFT],
                       projection->column_at[(right + right_edge) >> NDL_FINE_SHIFT]};
}

// How a seg's line lies from the eye. The original goes by way of its first vertex, which is why
// long walls wobble.
typedef struct ndl_exact_line {
    ndl_fixed reach;    // To that vertex.
    ndl_angle turn;     // From the direction of that vertex to the seg's normal.
    ndl_fixed distance; // To the line.
} ndl_exact_line;

// An angle's size, up to 90 degrees.
static inline ndl_angle ndl_acute(ndl_angle angle)
{
    return NDL_MIN(NDL_MIN(angle, 0 - angle), NDL_ANGLE_90);
}

// Vanilla: R_PointToDist
static inline ndl_exact_line ndl_exact_line_of(const ndl_draw_list *frame, const ndl_face *face,
                                               ndl_angle bearing)
{
    enum { SLOPE_SHIFT = 5 };
    ndl_vertex first = frame->scene->tree->vertices[face->vertex[0]];
    ndl_fixed dx = ndl_abs(ndl_sub(first.x, frame->eye.view.x));
    ndl_fixed dy = ndl_abs(ndl_sub(first.y, frame->eye.view.y));
    ndl_fixed longer = NDL_MAX(dx, dy), shorter = NDL_MIN(dx, dy);
    uint32_t slope = longer ? (uint32_t)ndl_div(shorter, longer) >> SLOPE_SHIFT : 0;
    ndl_angle off_axis = ndl_arctangent_table[NDL_MIN(slope, NDL_SLOPE_STEPS)];
    ndl_exact_line line = {ndl_div(longer, ndl_sine(off_axis + NDL_ANGLE_90)),
                           face->angle + NDL_ANGLE_90 - bearing, 0};
    line.distance = ndl_mul(line.reach, ndl_sine(NDL_ANGLE_90 - ndl_acute(line.turn)));
    return line;
}

enum { NDL_LEAST_SCALE = NDL_UNIT / 256, NDL_MOST_SCALE = 64 * NDL_UNIT };

// Vanilla: R_ScaleFromGlobalAngle
static inline ndl_fixed ndl_exact_scale(const ndl_draw_list *frame, const ndl_face *face,
                                        ndl_fixed distance, int32_t x)
{
    ndl_angle aside = frame->projection->column_angles[x];
    ndl_fixed size =
        ndl_mul(frame->projection->focus, ndl_sine(frame->eye.view.angle + aside - face->angle));
    ndl_fixed depth = ndl_mul(distance, ndl_sine(NDL_ANGLE_90 + aside));
    if (depth <= ndl_to_units(size))
        return NDL_MOST_SCALE;
    ndl_fixed scale = ndl_div(size, depth);
    return NDL_MIN(NDL_MAX(scale, NDL_LEAST_SCALE), NDL_MOST_SCALE);
}

static inline int32_t ndl_exact_nearness(ndl_fixed scale)
{
    return NDL_MIN(scale >> NDL_NEARNESS_SHIFT, NDL_NEARNESSES - 1);
}

static inline void ndl_exact_scale_wall(const ndl_draw_list *frame, ndl_wall *wall,
                                        ndl_fixed distance)
{
    int32_t first = wall->columns.start, last = wall->columns.end - 1;
    wall->first_scale = ndl_exact_scale(frame, wall->face, distance, first);
    wall->last_scale = ndl_exact_scale(frame, wall->face, distance, last);
    wall->scale_step = (wall->last_scale - wall->first_scale) / NDL_MAX(last - first, 1);
}

enum {
    NDL_SPARE_BITS = 4, // Edges are 20.12, which leaves room for rows far off the screen.
    NDL_EXACT_ROW = NDL_UNIT >> NDL_SPARE_BITS,
};

// Where an edge that is level with the eye lies, such that rounding down gives the first row below.
// A row that an edge passes through exactly belongs to the wall.
static inline ndl_fixed ndl_exact_horizon(const ndl_projection *projection, ndl_edge_kind edge)
{
    bool wall_is_above = edge == NDL_EDGE_UPPER || edge == NDL_EDGE_BOTTOM;
    return projection->twice_horizon * (NDL_EXACT_ROW / 2) + NDL_EXACT_ROW - !wall_is_above;
}

static inline void ndl_exact_edges(const ndl_projection *projection, const ndl_wall *wall,
                                   ndl_edge edges[NDL_EDGE_COUNT])
{
    for (ndl_edge_kind i = 0; i < NDL_EDGE_COUNT; i++) {
        ndl_fixed height = wall->heights[i] >> NDL_SPARE_BITS;
        uint32_t first =
            (uint32_t)ndl_sub(ndl_exact_horizon(projection, i), ndl_mul(height, wall->first_scale));
        uint32_t step = (uint32_t)ndl_sub(0, ndl_mul(height, wall->scale_step));
        edges[i] = (ndl_edge){(uint64_t)first << 32, (uint64_t)step << 32};
    }
}

#endif

// A tree of boxes, for finding the linedefs or things near a place without looking at them all.
#ifndef NDL_MAP_LINE_INDEX_H
#define NDL_MAP_LINE_INDEX_H

#include "base/memory.h"
#include "nodeline/map.h"

enum { NDL_BOX_INDEX_LEVELS = 12 };

// Never changes once made, so threads may share it.
typedef struct ndl_box_index {
    const ndl_box *boxes[NDL_BOX_INDEX_LEVELS]; // The items' own, then round each run below.
    uint32_t counts[NDL_BOX_INDEX_LEVELS];
    const uint32_t *items;
    int top;
} ndl_box_index;

// Test the arena for failure after these.
ndl_box_index ndl_index_boxes(ndl_arena *arena, const ndl_box *boxes, uint32_t count);
ndl_box_index ndl_index_lines(ndl_arena *arena, const ndl_map *map);

typedef struct ndl_box_search {
    const ndl_box_index *index;
    ndl_box box;
    int level;
    uint32_t at;
} ndl_box_search;

ndl_box_search ndl_search_boxes(const ndl_box_index *index, ndl_box box);

// The next item whose box touches the one sought, or NDL_NONE. The order is always the same.
uint32_t ndl_next_box(ndl_box_search *search);

ndl_box ndl_line_box(const ndl_map *map, const ndl_line *line);

// Larger by `units` on every side, as far as coordinates go.
ndl_box ndl_box_widened(ndl_box box, int32_t units);

static inline ndl_box ndl_box_at(ndl_fixed x, ndl_fixed y)
{
    return (ndl_box){x, y, x, y};
}

// The least box round both.
static inline ndl_box ndl_box_joined(ndl_box a, ndl_box b)
{
    return (ndl_box){NDL_MIN(a.left, b.left), NDL_MIN(a.bottom, b.bottom),
                     NDL_MAX(a.right, b.right), NDL_MAX(a.top, b.top)};
}

// The nearest linedef with a sidedef that is due west of a point, and not through it, or NDL_NONE.
// `side` is set to the side of it that the point is on.
uint32_t ndl_line_to_west(const ndl_box_index *lines, const ndl_map *map, ndl_vertex point,
                          int *side);

// The same, adding to `work` the number of linedefs that it looks at.
uint32_t ndl_seek_west(const ndl_box_index *lines, const ndl_map *map, ndl_vertex point, int *side,
                       uint64_t *work);

// In map units. These are exact for whole coordinates.

// Twice the area of a triangle; positive if `point` is to the left of the way from `a` to `b`.
double ndl_turn(ndl_vertex a, ndl_vertex b, ndl_vertex point);

// The dot product of the ways from `a` to `b` and from `a` to `point`.
double ndl_along(ndl_vertex a, ndl_vertex b, ndl_vertex point);

double ndl_line_length(const ndl_map *map, const ndl_line *line);
double ndl_distance_to_line(const ndl_map *map, const ndl_line *line, ndl_vertex point);

// Whether it goes through the inside of the box.
bool ndl_line_cuts_box(const ndl_map *map, const ndl_line *line, ndl_box box);

// Whether they cross at a point that is an end of neither.
bool ndl_lines_cross(const ndl_map *map, const ndl_line *a, const ndl_line *b);

#endif

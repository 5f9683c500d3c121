#include "map/line_index.h"

#include <math.h>
#include <stdlib.h>

#include "base/fixed.h"
#include "base/sort.h"

enum { FANOUT = 8 };

// Puts a zero between the bits of a 16-bit number.
static uint32_t spread(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

// Boxes that are close in this order are close on the map.
static uint32_t z_order(ndl_box box)
{
    uint32_t x = (uint32_t)((((int64_t)box.left + box.right) >> 17) + 0x8000);
    uint32_t y = (uint32_t)((((int64_t)box.bottom + box.top) >> 17) + 0x8000);
    return spread(x) | spread(y) << 1;
}

static void add_levels(ndl_box_index *index, ndl_arena *arena)
{
    for (; index->counts[index->top] > 1; index->top++) {
        const ndl_box *below = index->boxes[index->top];
        uint32_t count = index->counts[index->top], runs = (count - 1) / FANOUT + 1;
        ndl_box *boxes = NDL_NEW(arena, ndl_box, runs);
        if (!boxes)
            return;
        for (uint32_t i = 0; i < count; i++)
            boxes[i / FANOUT] = i % FANOUT ? ndl_box_joined(boxes[i / FANOUT], below[i]) : below[i];
        index->boxes[index->top + 1] = boxes;
        index->counts[index->top + 1] = runs;
    }
}

ndl_box_index ndl_index_boxes(ndl_arena *arena, const ndl_box *boxes, uint32_t count)
{
    ndl_keyed *order = NDL_NEW(arena, ndl_keyed, count);
    ndl_box *sorted = NDL_NEW(arena, ndl_box, count);
    uint32_t *items = NDL_NEW(arena, uint32_t, count);
    if (arena->failed)
        return (ndl_box_index){0};
    for (uint32_t i = 0; i < count; i++)
        order[i] = (ndl_keyed){z_order(boxes[i]), i};
    ndl_sort_keyed(order, count);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = order[i].index;
        sorted[i] = boxes[items[i]];
    }
    ndl_box_index index = {.boxes = {sorted}, .counts = {count}, .items = items};
    add_levels(&index, arena);
    return index;
}

ndl_box ndl_line_box(const ndl_map *map, const ndl_line *line)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    return ndl_box_joined(ndl_box_at(a.x, a.y), ndl_box_at(b.x, b.y));
}

ndl_box_index ndl_index_lines(ndl_arena *arena, const ndl_map *map)
{
    ndl_box *boxes = NDL_NEW(arena, ndl_box, map->line_count);
    if (!boxes)
        return (ndl_box_index){0};
    for (uint32_t i = 0; i < map->line_count; i++)
        boxes[i] = ndl_line_box(map, &map->lines[i]);
    return ndl_index_boxes(arena, boxes, map->line_count);
}

ndl_box_search ndl_search_boxes(const ndl_box_index *index, ndl_box box)
{
    return (ndl_box_search){.index = index, .box = box, .level = index->top};
}

uint32_t ndl_next_box(ndl_box_search *search)
{
    const ndl_box_index *index = search->index;
    ndl_box sought = search->box;
    while (search->at < index->counts[search->level]) {
        uint32_t at = search->at;
        const ndl_box *box = &index->boxes[search->level][at];
        bool touches = box->left <= sought.right && box->right >= sought.left &&
                       box->bottom <= sought.top && box->top >= sought.bottom;
        if (touches && search->level > 0) {
            search->level--;
            search->at *= FANOUT;
            continue;
        }
        for (search->at++; search->at % FANOUT == 0 && search->level < index->top; search->level++)
            search->at /= FANOUT;
        if (touches)
            return index->items[at];
    }
    return NDL_NONE;
}

ndl_box ndl_box_widened(ndl_box box, int32_t units)
{
    return (ndl_box){ndl_add_units(box.left, -units), ndl_add_units(box.bottom, -units),
                     ndl_add_units(box.right, units), ndl_add_units(box.top, units)};
}

static double gap(ndl_fixed from, ndl_fixed to)
{
    return ndl_to_real(to) - ndl_to_real(from);
}

// The ray runs just north of the point, so that it goes through no vertex.
static uint32_t nearest_within(const ndl_box_index *lines, const ndl_map *map, ndl_vertex point,
                               int32_t range, int *side, uint64_t *work)
{
    ndl_box ray = {ndl_add_units(point.x, -range), point.y, point.x, point.y};
    ndl_box_search search = ndl_search_boxes(lines, ray);
    uint32_t best = NDL_NONE;
    double best_distance = range, best_lean = 0;
    for (uint32_t i; (i = ndl_next_box(&search)) != NDL_NONE; ++*work) {
        const ndl_line *line = &map->lines[i];
        ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
        if ((a.y <= point.y) == (b.y <= point.y) || (line->side[0] & line->side[1]) == NDL_NONE)
            continue;
        double rise = gap(a.y, b.y), lean = gap(a.x, b.x) / rise;
        double distance = -ndl_turn(a, b, point) / rise;
        if (distance <= 0 || distance > best_distance ||
            (distance == best_distance && best != NDL_NONE && lean <= best_lean))
            continue;
        best = i;
        best_distance = distance;
        best_lean = lean;
        *side = rise > 0 ? NDL_FRONT : NDL_BACK;
    }
    return best;
}

uint32_t ndl_seek_west(const ndl_box_index *lines, const ndl_map *map, ndl_vertex point, int *side,
                       uint64_t *work)
{
    enum { FIRST_RANGE = 256, WHOLE_MAP = 65536 };
    uint32_t line = NDL_NONE;
    for (int32_t range = FIRST_RANGE; range <= WHOLE_MAP && line == NDL_NONE; range *= 4)
        line = nearest_within(lines, map, point, range, side, work);
    return line;
}

uint32_t ndl_line_to_west(const ndl_box_index *lines, const ndl_map *map, ndl_vertex point,
                          int *side)
{
    uint64_t work = 0;
    return ndl_seek_west(lines, map, point, side, &work);
}

double ndl_turn(ndl_vertex a, ndl_vertex b, ndl_vertex point)
{
    return gap(a.x, b.x) * gap(a.y, point.y) - gap(a.y, b.y) * gap(a.x, point.x);
}

double ndl_along(ndl_vertex a, ndl_vertex b, ndl_vertex point)
{
    return gap(a.x, b.x) * gap(a.x, point.x) + gap(a.y, b.y) * gap(a.y, point.y);
}

static double distance_between(ndl_vertex a, ndl_vertex b)
{
    return sqrt(ndl_along(a, b, b));
}

double ndl_line_length(const ndl_map *map, const ndl_line *line)
{
    return distance_between(map->vertices[line->vertex[0]], map->vertices[line->vertex[1]]);
}

double ndl_distance_to_line(const ndl_map *map, const ndl_line *line, ndl_vertex point)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    if (ndl_along(a, b, point) <= 0)
        return distance_between(a, point);
    if (ndl_along(b, a, point) <= 0)
        return distance_between(b, point);
    return fabs(ndl_turn(a, b, point)) / distance_between(a, b);
}

static bool straddles(const ndl_map *map, const ndl_line *line, const ndl_line *other)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    double start = ndl_turn(a, b, map->vertices[other->vertex[0]]);
    return start * ndl_turn(a, b, map->vertices[other->vertex[1]]) < 0;
}

bool ndl_lines_cross(const ndl_map *map, const ndl_line *a, const ndl_line *b)
{
    return straddles(map, a, b) && straddles(map, b, a);
}

bool ndl_line_cuts_box(const ndl_map *map, const ndl_line *line, ndl_box box)
{
    ndl_box own = ndl_line_box(map, line);
    if (own.left >= box.right || own.right <= box.left || own.bottom >= box.top ||
        own.top <= box.bottom)
        return false;
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    bool rises = (a.x < b.x) == (a.y < b.y);
    double first = ndl_turn(a, b, (ndl_vertex){box.left, rises ? box.top : box.bottom});
    return first * ndl_turn(a, b, (ndl_vertex){box.right, rises ? box.bottom : box.top}) < 0;
}

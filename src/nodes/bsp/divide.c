#include "nodes/bsp/divide.h"

#include <math.h>
#include <string.h>

#include "base/fixed.h"

typedef struct divider {
    const ndl_outline *outline;
    const ndl_carrier *line;
    uint32_t id;
} divider;

// 1 on the right, -1 on the left. `distance` is what the gauge gave.
static inline int side_of_end(const divider *by, const ndl_bsp_edge *edge, int end, float distance)
{
    if (distance > NDL_GAUGE_ERROR)
        return 1;
    if (distance < -NDL_GAUGE_ERROR)
        return -1;
    const ndl_carriers *carriers = &by->outline->carriers;
    if (edge->cut[end] == NDL_NONE) {
        ndl_vertex v = by->outline->strokes[edge->stroke].end[end];
        return by->outline->has_fractions
                   ? ndl_side_of_foot(by->line, &carriers->table[edge->carrier], v)
                   : ndl_side_of_vertex(by->line, v);
    }
    ndl_carrier spare;
    return ndl_side_of_meeting(by->line, &carriers->table[edge->carrier],
                               ndl_carrier_at(carriers, edge->cut[end], &spare));
}

// For an edge that crosses the partition: the end at which that leaves only a stub, or -1.
static int end_with_stub(const divider *by, const ndl_bsp_edge *edge)
{
    if (!by->outline->has_fractions)
        return -1;
    const ndl_vertex *end = by->outline->strokes[edge->stroke].end;
    if (!ndl_is_near(by->line, end[0]) && !ndl_is_near(by->line, end[1]))
        return -1;
    ndl_point meeting = ndl_meeting(&by->outline->carriers.table[edge->carrier], by->line);
    ndl_vertex at = {(ndl_fixed)meeting.x, (ndl_fixed)meeting.y};
    bool at_start = ndl_stands_for(end[0], at, by->line);
    return at_start == ndl_stands_for(end[1], at, by->line) ? -1 : !at_start;
}

static ndl_bsp_edge one_side_of(ndl_bsp_edge edge, int side)
{
    if (edge.sides == NDL_BOTH_SIDES) {
        edge.weight = 1;
        edge.split_cost -= edge.split_cost == 2 ? 1 : 0; // A precious line stays precious.
    }
    edge.sides = 1U << side & NDL_BOTH_SIDES;
    edge.reflex = 0;
    return edge;
}

// Makes `start` and `finish`, which are copies of one edge, into its two parts.
static void cut(const divider *by, ndl_bsp_edge *start, ndl_bsp_edge *finish)
{
    start->cut[1] = finish->cut[0] = by->id;
    start->reflex &= NDL_REFLEX_AT(0);
    finish->reflex &= NDL_REFLEX_AT(1);
    ndl_vertex at = ndl_edge_end(by->outline, start, 1);
    start->x1 = finish->x0 = (float)ndl_to_real(at.x);
    start->y1 = finish->y0 = (float)ndl_to_real(at.y);
}

// Deals with an edge that touches or crosses the partition, or nearly. Returns the cost of the
// split, if there is one.
static float place_close_edge(const divider *by, ndl_bsp_edge edge, float d0, float d1,
                              ndl_bsp_edge *next[2])
{
    if (edge.carrier == by->id) {
        for (int side = 0; side < 2; side++)
            if (edge.sides >> side & 1)
                *next[side]++ = one_side_of(edge, side);
        return 0;
    }
    int s0 = side_of_end(by, &edge, 0, d0), s1 = side_of_end(by, &edge, 1, d1);
    int stub = s0 * s1 < 0 ? end_with_stub(by, &edge) : -1;
    if (stub >= 0) {
        ndl_bsp_edge parts[2] = {edge, edge};
        cut(by, &parts[0], &parts[1]);
        *next[(stub ? s0 : s1) < 0]++ = parts[!stub];
        return 0;
    }
    if (s0 * s1 < 0) {
        ndl_bsp_edge *start = next[s0 < 0]++, *finish = next[s1 < 0]++;
        *start = *finish = edge;
        cut(by, start, finish);
        return edge.split_cost;
    }
    if (by->outline->has_fractions) // The partition may stop just short of a corner, too.
        edge.reflex &= (fabsf(d0) > NDL_GAUGE_ERROR ? NDL_REFLEX_AT(0) : 0) |
                       (fabsf(d1) > NDL_GAUGE_ERROR ? NDL_REFLEX_AT(1) : 0);
    edge.reflex &= (s0 ? NDL_REFLEX_AT(0) : 0) | (s1 ? NDL_REFLEX_AT(1) : 0);
    *next[s0 + s1 < 0]++ = edge;
    return 0;
}

ndl_division ndl_divide(const ndl_outline *outline, ndl_bsp_edge *edges, size_t count,
                        uint32_t partition)
{
    ndl_carrier spare;
    divider by = {outline, ndl_carrier_at(&outline->carriers, partition, &spare), partition};
    ndl_gauge gauge = by.line->gauge;
    ndl_bsp_edge *right = edges + count, *left = edges;
    ndl_division result = {{0}, 0};
    for (const ndl_bsp_edge *edge = edges; edge < edges + count; edge++) {
        float d0 = ndl_gauge_distance(gauge, edge->x0, edge->y0);
        float d1 = ndl_gauge_distance(gauge, edge->x1, edge->y1);
        bool on_right = NDL_MIN(d0, d1) > NDL_GAUGE_ERROR;
        bool on_left = NDL_MAX(d0, d1) < -NDL_GAUGE_ERROR;
        if (on_right + on_left) {
            // Which side it is cannot be predicted, so there is no branch on it.
            ndl_bsp_edge copy = *edge;
            *(on_right ? right : left) = copy;
            right += on_right;
            left += on_left;
        } else {
            ndl_bsp_edge *next[2] = {right, left};
            result.split_cost += place_close_edge(&by, *edge, d0, d1, next);
            right = next[NDL_RIGHT];
            left = next[NDL_LEFT];
        }
    }
    result.count[NDL_RIGHT] = (size_t)(right - (edges + count));
    result.count[NDL_LEFT] = (size_t)(left - edges);
    memmove(left, edges + count, result.count[NDL_RIGHT] * sizeof *edges);
    return result;
}

static unsigned sides_with_segs(const divider *by, const ndl_bsp_edge *edges, size_t count)
{
    unsigned found = 0;
    for (const ndl_bsp_edge *edge = edges; edge < edges + count && found != NDL_BOTH_SIDES;
         edge++) {
        if (edge->carrier == by->id || !edge->sides) {
            found |= edge->sides;
            continue;
        }
        int s0 = side_of_end(by, edge, 0, ndl_gauge_distance(by->line->gauge, edge->x0, edge->y0));
        int s1 = side_of_end(by, edge, 1, ndl_gauge_distance(by->line->gauge, edge->x1, edge->y1));
        int stub = s0 * s1 < 0 ? end_with_stub(by, edge) : -1;
        if (stub >= 0)
            s0 = s1 = stub ? s0 : s1;
        found |= (unsigned)((s0 > 0) | (s1 > 0)) << NDL_RIGHT;
        found |= (unsigned)((s0 < 0) | (s1 < 0)) << NDL_LEFT;
    }
    return found;
}

unsigned ndl_sides_with_segs(const ndl_outline *outline, const ndl_bsp_edge *edges, size_t count,
                             uint32_t partition)
{
    ndl_carrier spare;
    divider by = {outline, ndl_carrier_at(&outline->carriers, partition, &spare), partition};
    return sides_with_segs(&by, edges, count);
}

uint32_t ndl_first_divider(const ndl_outline *outline, const ndl_bsp_edge *edges, size_t count)
{
    divider by = {.outline = outline, .id = NDL_NONE};
    for (size_t i = 0; i < count; i++) {
        if (edges[i].carrier == by.id || !edges[i].sides)
            continue;
        by.id = edges[i].carrier;
        by.line = &outline->carriers.table[by.id];
        if (sides_with_segs(&by, edges, count) == NDL_BOTH_SIDES)
            return by.id;
    }
    return NDL_NONE;
}

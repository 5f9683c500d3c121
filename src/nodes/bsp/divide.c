#include "nodes/bsp/divide.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/fixed.h"

typedef struct divider {
    const ndl_outline *outline;
    const ndl_carrier *line;
    uint32_t id;
    // The ends that are on the line if the gauge cannot tell them from it, should they be vertices.
    unsigned trusted_ends;
} divider;

// What a gauge makes of an edge: for each end, a bit for the side that it is surely on.
#define SURELY(side, end) (1U << (2 * (end) + (side)))

// A whole point misses a whole line by at least 1 / sqrt(dx * dx + dy * dy).
enum { LONGEST_COARSE_STEP = 13 };

static divider divider_of(const ndl_outline *outline, uint32_t id, ndl_carrier *spare)
{
    const ndl_carrier *line = ndl_carrier_at(&outline->carriers, id, spare);
    bool is_short = (line->dx <= LONGEST_COARSE_STEP) & (llabs(line->dy) <= LONGEST_COARSE_STEP);
    bool is_coarse = is_short & line->is_whole & !outline->has_fractions;
    return (divider){outline, line, id, is_coarse * NDL_AT_BOTH_ENDS};
}

// Sides cannot be predicted, so this and its callers do not branch on them.
static inline unsigned gauge_edge(ndl_gauge gauge, const ndl_bsp_edge *edge)
{
#ifdef __SSE2__
    __m128 terms = _mm_setr_ps(edge->x0, edge->y0, edge->x1, edge->y1) *
                   _mm_setr_ps(gauge.nx, gauge.ny, gauge.nx, gauge.ny);
    __m128 twice = terms + _mm_shuffle_ps(terms, terms, _MM_SHUFFLE(2, 3, 0, 1)) + gauge.shift;
    __m128 both_ways = _mm_xor_ps(twice, _mm_setr_ps(0, -0.0F, 0, -0.0F));
    return (unsigned)_mm_movemask_ps(_mm_cmpgt_ps(both_ways, _mm_set1_ps(NDL_GAUGE_ERROR)));
#else
    float d0 = ndl_gauge_distance(gauge, edge->x0, edge->y0);
    float d1 = ndl_gauge_distance(gauge, edge->x1, edge->y1);
    return (d0 > NDL_GAUGE_ERROR) * SURELY(NDL_RIGHT, 0) +
           (d0 < -NDL_GAUGE_ERROR) * SURELY(NDL_LEFT, 0) +
           (d1 > NDL_GAUGE_ERROR) * SURELY(NDL_RIGHT, 1) +
           (d1 < -NDL_GAUGE_ERROR) * SURELY(NDL_LEFT, 1);
#endif
}

// In the form of ndl_bsp_edge.sides.
static inline unsigned sides_reached(unsigned reading)
{
    return (reading | reading >> 2) & NDL_BOTH_SIDES;
}

// NDL_AT_END for each end that is surely off the line.
static inline unsigned ends_off_line(unsigned reading)
{
    return ((reading | reading >> 1) & 5) * 3;
}

// Whether each end is surely off the line or surely on it.
static inline bool is_certain(const divider *by, const ndl_bsp_edge *edge, unsigned reading)
{
    return (ends_off_line(reading) | (edge->own_ends & by->trusted_ends)) == NDL_AT_BOTH_ENDS;
}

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

// Gives each side of an edge that lies on the partition to the child that it faces.
static inline void place_edge_along(const ndl_bsp_edge *edge, ndl_bsp_edge **right,
                                    ndl_bsp_edge **left)
{
    unsigned sides = edge->sides;
    float split_cost = edge->split_cost == 2 ? 1 : edge->split_cost; // Precious stays precious.
    ndl_bsp_edge *places[2] = {*right, *left};
    *places[NDL_LEFT] = *places[NDL_RIGHT] = *edge;
    for (int side = 0; side < 2; side++) {
        places[side]->weight = 1;
        places[side]->split_cost = split_cost;
        places[side]->sides = (uint8_t)(1 << side);
        places[side]->reflex = 0;
        places[side]->is_spent = true;
    }
    *right += sides >> NDL_RIGHT & 1;
    *left += sides >> NDL_LEFT & 1;
}

// Makes `start` and `finish`, which are copies of one edge, into its two parts.
static void cut(const divider *by, ndl_bsp_edge *start, ndl_bsp_edge *finish)
{
    start->cut[1] = finish->cut[0] = by->id;
    start->own_ends &= NDL_AT_END(0);
    finish->own_ends &= NDL_AT_END(1);
    start->reflex &= NDL_AT_END(0);
    finish->reflex &= NDL_AT_END(1);
    ndl_vertex at = ndl_edge_end(by->outline, start, 1);
    start->x1 = finish->x0 = (float)ndl_to_real(at.x);
    start->y1 = finish->y0 = (float)ndl_to_real(at.y);
}

// Deals with an edge that touches or crosses the partition, or nearly. Returns the cost of the
// split, if there is one.
static float place_close_edge(const divider *by, ndl_bsp_edge edge, ndl_bsp_edge *next[2])
{
    float d0 = ndl_gauge_distance(by->line->gauge, edge.x0, edge.y0);
    float d1 = ndl_gauge_distance(by->line->gauge, edge.x1, edge.y1);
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
        edge.reflex &= (uint8_t)((fabsf(d0) > NDL_GAUGE_ERROR ? NDL_AT_END(0) : 0) |
                                 (fabsf(d1) > NDL_GAUGE_ERROR ? NDL_AT_END(1) : 0));
    edge.reflex &= (uint8_t)((s0 ? NDL_AT_END(0) : 0) | (s1 ? NDL_AT_END(1) : 0));
    *next[s0 + s1 < 0]++ = edge;
    return 0;
}

ndl_division ndl_divide(const ndl_outline *outline, ndl_bsp_edge *edges, size_t count,
                        uint32_t partition)
{
    ndl_carrier spare;
    divider by = divider_of(outline, partition, &spare);
    ndl_gauge gauge = by.line->gauge;
    ndl_bsp_edge *right = edges + count, *left = edges;
    ndl_division result = {{0}, 0};
    for (const ndl_bsp_edge *edge = edges; edge < edges + count; edge++) {
        if (edge->carrier == partition) {
            place_edge_along(edge, &right, &left);
            continue;
        }
        unsigned reading = gauge_edge(gauge, edge), reached = sides_reached(reading);
        size_t on_right = reached >> NDL_RIGHT & 1, on_left = reached >> NDL_LEFT & 1;
        if ((on_right ^ on_left) & is_certain(&by, edge, reading)) {
            ndl_bsp_edge *place = left + (size_t)(right - left) * on_right;
            uint8_t reflex = (uint8_t)(edge->reflex & ends_off_line(reading));
            *place = *edge;
            place->reflex = reflex;
            right += on_right;
            left += on_left;
        } else {
            ndl_bsp_edge *next[2] = {right, left};
            result.split_cost += place_close_edge(&by, *edge, next);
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
        unsigned reading = gauge_edge(by->line->gauge, edge);
        bool is_along = edge->carrier == by->id;
        if (is_along | !edge->sides | is_certain(by, edge, reading)) {
            found |= edge->sides * is_along | sides_reached(reading) * (edge->sides != 0);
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
    divider by = divider_of(outline, partition, &spare);
    return sides_with_segs(&by, edges, count);
}

uint32_t ndl_first_divider(const ndl_outline *outline, const ndl_bsp_edge *edges, size_t count)
{
    uint32_t id = NDL_NONE;
    for (size_t i = 0; i < count; i++) {
        if ((edges[i].carrier == id) | !edges[i].sides | edges[i].is_spent)
            continue;
        id = edges[i].carrier;
        if (ndl_sides_with_segs(outline, edges, count, id) == NDL_BOTH_SIDES)
            return id;
    }
    return NDL_NONE;
}

#include "nodes/bsp/grazes.h"

#include <math.h>

void ndl_add_parting_lines(ndl_outline *outline)
{
    for (uint32_t i = 0; i < outline->stroke_count; i++) {
        const ndl_stroke *stroke = &outline->strokes[i];
        bool upright = ndl_is_shallow(&outline->carriers.table[stroke->carrier]);
        for (int end = 0; end < 2; end++) {
            ndl_fixed at = upright ? stroke->end[end].x : stroke->end[end].y;
            if (at % NDL_UNIT)
                ndl_carriers_add(&outline->carriers,
                                 (ndl_vertex){upright ? at : 0, upright ? 0 : at},
                                 (ndl_vertex){upright ? at : 1, upright ? 1 : at});
        }
    }
}

// Whether the stroke runs along the line, or leaves a vertex on it at so fine an angle that what
// the line cuts off might be too long for a stub.
static bool is_grazed(const ndl_outline *outline, const ndl_stroke *stroke, const ndl_carrier *line)
{
    const ndl_carrier *own = &outline->carriers.table[stroke->carrier];
    double off[2] = {ndl_distance_from(line, stroke->end[0]),
                     ndl_distance_from(line, stroke->end[1])};
    int nearer = off[1] < off[0];
    return off[nearer] <= NDL_NEAR &&
           (off[!nearer] <= NDL_NEAR || off[nearer] + ndl_distance_from(own, stroke->end[nearer]) >
                                            ndl_sine_between(own, line) * NDL_LONGEST_STUB);
}

const ndl_bsp_edge *ndl_find_graze(const ndl_outline *outline, const ndl_bsp_edge *edges,
                                   size_t count, uint32_t partition)
{
    ndl_carrier spare;
    const ndl_carrier *line = ndl_carrier_at(&outline->carriers, partition, &spare);
    for (const ndl_bsp_edge *edge = edges; edge < edges + count; edge++) {
        float d0 = fabsf(ndl_gauge_distance(line->gauge, edge->x0, edge->y0));
        float d1 = fabsf(ndl_gauge_distance(line->gauge, edge->x1, edge->y1));
        if (NDL_MIN(d0, d1) <= NDL_GAUGE_ERROR && edge->carrier != partition && edge->sides &&
            is_grazed(outline, &outline->strokes[edge->stroke], line))
            return edge;
    }
    return NULL;
}

// The least and greatest coordinate of an edge.
static void extent_of(const ndl_outline *outline, const ndl_bsp_edge *edge, bool upright,
                      ndl_fixed extent[2])
{
    ndl_vertex a = ndl_edge_end(outline, edge, 0), b = ndl_edge_end(outline, edge, 1);
    extent[0] = upright ? NDL_MIN(a.x, b.x) : NDL_MIN(a.y, b.y);
    extent[1] = upright ? NDL_MAX(a.x, b.x) : NDL_MAX(a.y, b.y);
}

uint32_t ndl_parting_line(const ndl_outline *outline, const ndl_bsp_edge *edges, size_t count,
                          uint32_t partition, const ndl_bsp_edge *graze)
{
    bool upright = ndl_is_shallow(&outline->carriers.table[graze->carrier]);
    ndl_fixed own[2], other[2];
    extent_of(outline, graze, upright, own);
    for (const ndl_bsp_edge *edge = edges; edge < edges + count && own[0] < own[1]; edge++) {
        if (edge->carrier != partition || !edge->sides)
            continue;
        extent_of(outline, edge, upright, other);
        if (other[0] < own[0] || other[1] > own[1])
            return ndl_axis_carrier(&outline->carriers, upright, own[other[0] >= own[0]]);
    }
    return NDL_NONE;
}

#include "nodes/bsp/outline.h"

#include <stdlib.h>

#include "base/fixed.h"
#include "nodes/bsp/grazes.h"
#include "nodes/bsp/straighten.h"

// A corner where more lines meet is taken not to be reflex. That only affects the tree's size.
enum { MOST_LINES_AT_CORNER = 8 };

// The stroke ends at each vertex, as linked lists of 2 * stroke + end + 1.
typedef struct junctions {
    uint32_t *first, *next;
} junctions;

static void add_stroke(ndl_outline *outline, ndl_vertex from, ndl_vertex to, uint32_t owner,
                       bool is_precious)
{
    if (from.x == to.x && from.y == to.y)
        return;
    bool flipped = ndl_comes_before(to, from);
    outline->strokes[outline->stroke_count++] =
        (ndl_stroke){.end = {flipped ? to : from, flipped ? from : to},
                     .carrier = ndl_carriers_add(&outline->carriers, from, to),
                     .owner = owner,
                     .is_precious = is_precious,
                     .is_flipped = flipped};
}

static uint32_t vertex_of(const ndl_outline *outline, uint32_t stroke, int end)
{
    const ndl_stroke *s = &outline->strokes[stroke];
    return outline->map->lines[s->owner].vertex[end ^ s->is_flipped];
}

static uint32_t reflex_corners(const ndl_outline *outline, junctions at, uint32_t stroke, int end)
{
    const ndl_stroke *own = &outline->strokes[stroke];
    double dx = (double)own->end[1].x - own->end[0].x, dy = (double)own->end[1].y - own->end[0].y;
    uint32_t reflex = NDL_REFLEX_AT(end), link = at.first[vertex_of(outline, stroke, end)];
    for (int seen = 0; link && reflex; link = at.next[link - 1], seen++) {
        if (seen == MOST_LINES_AT_CORNER)
            return 0;
        if ((link - 1) / 2 == stroke)
            continue;
        ndl_vertex far = outline->strokes[(link - 1) / 2].end[link & 1];
        double right = dy * ((double)far.x - own->end[0].x) - dx * ((double)far.y - own->end[0].y);
        if (outline->strokes[(link - 1) / 2].carrier == own->carrier)
            return 0;
        reflex &= right >= 0 ? ~NDL_REFLEX_ON(NDL_RIGHT) : ~0U;
        reflex &= right <= 0 ? ~NDL_REFLEX_ON(NDL_LEFT) : ~0U;
    }
    return reflex;
}

static ndl_bsp_edge bare_edge(const ndl_outline *outline, uint32_t index)
{
    const ndl_stroke *stroke = &outline->strokes[index];
    return (ndl_bsp_edge){.x0 = (float)ndl_to_real(stroke->end[0].x),
                          .y0 = (float)ndl_to_real(stroke->end[0].y),
                          .x1 = (float)ndl_to_real(stroke->end[1].x),
                          .y1 = (float)ndl_to_real(stroke->end[1].y),
                          .split_cost = NDL_GUARD_SPLIT_COST,
                          .carrier = stroke->carrier,
                          .stroke = index & 0x3FFFFFF,
                          .cut = {NDL_NONE, NDL_NONE}};
}

static void give_sides(const ndl_outline *outline, junctions at, ndl_bsp_edge *edge)
{
    const ndl_stroke *stroke = &outline->strokes[edge->stroke];
    const ndl_line *line = &outline->map->lines[stroke->owner];
    uint32_t sides = 0, corners = 0;
    for (int side = 0; side < 2; side++) {
        if (line->side[side ^ stroke->is_flipped] != NDL_NONE) {
            sides |= 1U << side;
            corners |= NDL_REFLEX_ON(side);
            edge->weight++;
        }
    }
    corners &=
        reflex_corners(outline, at, edge->stroke, 0) | reflex_corners(outline, at, edge->stroke, 1);
    edge->sides = sides & 3;
    edge->reflex = corners & 15;
    edge->split_cost = stroke->is_precious ? NDL_PRECIOUS_SPLIT_COST : edge->weight;
}

ndl_bsp_edge *ndl_outline_edges(const ndl_outline *outline)
{
    uint32_t line_strokes = outline->line_stroke_count;
    ndl_arena scratch = {0};
    junctions at = {NDL_NEW(&scratch, uint32_t, outline->map->line_vertex_count),
                    NDL_NEW(&scratch, uint32_t, 2 * (size_t)line_strokes)};
    uint32_t *place = NDL_NEW(&scratch, uint32_t, outline->carriers.count + 1);
    ndl_bsp_edge *edges =
        scratch.failed ? NULL : malloc((outline->stroke_count + 1) * sizeof(ndl_bsp_edge));
    if (edges) {
        for (uint32_t i = 0; i < 2 * line_strokes; i++) {
            uint32_t *first = &at.first[vertex_of(outline, i / 2, (int)(i % 2))];
            at.next[i] = *first;
            *first = i + 1;
        }
        for (uint32_t i = 0; i < outline->stroke_count; i++)
            place[outline->strokes[i].carrier + 1]++;
        for (uint32_t i = 0; i < outline->carriers.count; i++)
            place[i + 1] += place[i];
        for (uint32_t i = 0; i < outline->stroke_count; i++) {
            ndl_bsp_edge edge = bare_edge(outline, i);
            if (i < line_strokes)
                give_sides(outline, at, &edge);
            edges[place[edge.carrier]++] = edge;
        }
    }
    ndl_arena_free(&scratch);
    return edges;
}

bool ndl_outline_make(const ndl_map *map, const uint8_t *care, const ndl_stroke *guards,
                      size_t guard_count, ndl_arena *arena, ndl_outline *out)
{
    size_t most = map->line_count + guard_count;
    ndl_fixed bits = 0;
    for (uint32_t i = 0; i < map->line_vertex_count; i++)
        bits |= map->vertices[i].x | map->vertices[i].y;
    bool has_fractions = bits & (NDL_UNIT - 1);
    *out = (ndl_outline){.map = map,
                         .carriers = ndl_carriers_create(arena, has_fractions ? 4 * most : most),
                         .grain = {1, 0},
                         .strokes = NDL_NEW(arena, ndl_stroke, most),
                         .has_fractions = has_fractions};
    if (arena->failed)
        return false;
    for (uint32_t i = 0; i < map->line_count; i++) {
        const ndl_line *line = &map->lines[i];
        if (care[i] != NDL_CARE_OMITTED && (line->side[0] & line->side[1]) != NDL_NONE)
            add_stroke(out, map->vertices[line->vertex[0]], map->vertices[line->vertex[1]], i,
                       care[i] == NDL_CARE_PRECIOUS);
    }
    out->line_stroke_count = out->stroke_count;
    if (has_fractions && !ndl_straighten(out))
        return false;
    if (has_fractions)
        ndl_add_parting_lines(out);
    for (size_t i = 0; i < guard_count && out->line_stroke_count; i++)
        add_stroke(out, guards[i].end[0], guards[i].end[1], guards[i].owner, true);
    return true;
}

ndl_vertex ndl_edge_end(const ndl_outline *outline, const ndl_bsp_edge *edge, int end)
{
    ndl_vertex own = outline->strokes[edge->stroke].end[end];
    if (edge->cut[end] == NDL_NONE)
        return own;
    ndl_carrier spare;
    const ndl_carrier *cut = ndl_carrier_at(&outline->carriers, edge->cut[end], &spare);
    ndl_point meeting = ndl_meeting(&outline->carriers.table[edge->carrier], cut);
    ndl_vertex at = {(ndl_fixed)meeting.x, (ndl_fixed)meeting.y};
    return outline->has_fractions && ndl_stands_for(own, at, cut) ? own : at;
}

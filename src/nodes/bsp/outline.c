#include "nodes/bsp/outline.h"

#include <stdlib.h>

#include "base/fixed.h"
#include "base/groups.h"
#include "nodes/bsp/grazes.h"
#include "nodes/bsp/straighten.h"

// A corner where more lines meet is taken not to be reflex. That only affects the tree's size.
enum { MOST_LINES_AT_CORNER = 8 };

// Where a stroke leads from one of its ends.
typedef struct spoke {
    double dx, dy;
    uint32_t carrier;
    uint32_t end; // 2 * stroke + end.
} spoke;

static void add_stroke(ndl_outline *outline, ndl_vertex from, ndl_vertex to, uint32_t owner,
                       bool is_precious)
{
    if (!((from.x ^ to.x) | (from.y ^ to.y)))
        return;
    outline->has_precious |= is_precious;
    bool flipped = ndl_comes_before(to, from);
    ndl_vertex ends[2] = {from, to};
    outline->strokes[outline->stroke_count++] =
        (ndl_stroke){.end = {ends[flipped], ends[!flipped]},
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

static spoke spoke_of(const ndl_outline *outline, uint32_t end)
{
    const ndl_stroke *stroke = &outline->strokes[end / 2];
    ndl_vertex near = stroke->end[end % 2], far = stroke->end[!(end % 2)];
    return (spoke){(double)far.x - near.x, (double)far.y - near.y, stroke->carrier, end};
}

// `ends` are those at one vertex. Marks in `blunt` the sides on which each has a neighbour within
// 180 degrees, as seen from the vertex.
static void mark_blunt_corners(const ndl_outline *outline, const uint32_t *ends, size_t count,
                               uint8_t *blunt)
{
    spoke spokes[MOST_LINES_AT_CORNER];
    for (size_t i = 0; i < count; i++) {
        spoke own = spokes[i] = spoke_of(outline, ends[i]);
        for (const spoke *other = spokes; other < spokes + i; other++) {
            double right = own.dy * other->dx - own.dx * other->dy;
            bool in_line = own.carrier == other->carrier;
            unsigned on_right = (right >= 0) | in_line, on_left = (right <= 0) | in_line;
            blunt[own.end] |= (uint8_t)(on_right << NDL_RIGHT | on_left << NDL_LEFT);
            blunt[other->end] |= (uint8_t)(on_left << NDL_RIGHT | on_right << NDL_LEFT);
        }
    }
}

// For each end of each linedef's stroke, as above. Test the arena for failure.
static const uint8_t *find_blunt_corners(const ndl_outline *outline, ndl_arena *arena)
{
    uint32_t ends = 2 * outline->line_stroke_count, vertices = outline->map->line_vertex_count;
    uint8_t *blunt = NDL_NEW(arena, uint8_t, ends);
    uint32_t *keys = NDL_NEW(arena, uint32_t, ends);
    if (arena->failed)
        return NULL;
    for (uint32_t i = 0; i < ends; i++)
        keys[i] = vertex_of(outline, i / 2, (int)(i % 2));
    ndl_groups at = ndl_group_items(arena, keys, ends, vertices);
    for (uint32_t v = 0; v < vertices && !arena->failed; v++) {
        uint32_t first = at.starts[v], count = at.starts[v + 1] - first;
        if (count <= MOST_LINES_AT_CORNER)
            mark_blunt_corners(outline, at.items + first, count, blunt);
        else
            for (uint32_t i = first; i < first + count; i++)
                blunt[at.items[i]] = NDL_BOTH_SIDES;
    }
    return blunt;
}

static void start_edge(const ndl_outline *outline, uint32_t index, ndl_bsp_edge *edge)
{
    const ndl_stroke *stroke = &outline->strokes[index];
    *edge = (ndl_bsp_edge){.x0 = (float)ndl_to_real(stroke->end[0].x),
                           .y0 = (float)ndl_to_real(stroke->end[0].y),
                           .x1 = (float)ndl_to_real(stroke->end[1].x),
                           .y1 = (float)ndl_to_real(stroke->end[1].y),
                           .split_cost = NDL_GUARD_SPLIT_COST,
                           .carrier = stroke->carrier,
                           .stroke = index,
                           .cut = {NDL_NONE, NDL_NONE},
                           .own_ends = NDL_AT_BOTH_ENDS};
}

static void give_sides(const ndl_outline *outline, const uint8_t blunt[2], ndl_bsp_edge *edge)
{
    const ndl_stroke *stroke = &outline->strokes[edge->stroke];
    const ndl_line *line = &outline->map->lines[stroke->owner];
    unsigned right = line->side[stroke->is_flipped] != NDL_NONE;
    unsigned left = line->side[!stroke->is_flipped] != NDL_NONE;
    unsigned corners = right * NDL_ON_SIDE(NDL_RIGHT) | left * NDL_ON_SIDE(NDL_LEFT);
    // Seen from the far end, right and left change places.
    unsigned at_far_end = (blunt[1] >> 1 | blunt[1] << 1) & NDL_BOTH_SIDES;
    edge->sides = (right << NDL_RIGHT | left << NDL_LEFT) & NDL_BOTH_SIDES;
    edge->reflex = corners & ~(blunt[0] | at_far_end << 2) & NDL_AT_BOTH_ENDS;
    edge->weight = (float)(right + left);
    edge->split_cost = stroke->is_precious ? NDL_PRECIOUS_SPLIT_COST : edge->weight;
}

ndl_bsp_edge *ndl_outline_edges(const ndl_outline *outline)
{
    uint32_t line_strokes = outline->line_stroke_count;
    ndl_arena scratch = {0};
    const uint8_t *blunt = find_blunt_corners(outline, &scratch);
    uint32_t *place = NDL_NEW(&scratch, uint32_t, outline->carriers.count + 1);
    ndl_bsp_edge *edges =
        scratch.failed ? NULL : malloc((outline->stroke_count + 1) * sizeof(ndl_bsp_edge));
    if (edges) {
        for (uint32_t i = 0; i < outline->stroke_count; i++)
            place[outline->strokes[i].carrier + 1]++;
        for (uint32_t i = 0; i < outline->carriers.count; i++)
            place[i + 1] += place[i];
        for (uint32_t i = 0; i < outline->stroke_count; i++) {
            ndl_bsp_edge *edge = &edges[place[outline->strokes[i].carrier]++];
            start_edge(outline, i, edge);
            if (i < line_strokes)
                give_sides(outline, blunt + 2 * (size_t)i, edge);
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
    for (ndl_stroke *stroke = out->strokes; stroke < out->strokes + out->stroke_count; stroke++) {
        const ndl_line *line = &map->lines[stroke->owner];
        stroke->is_inner =
            ndl_line_sector(map, line, NDL_FRONT) == ndl_line_sector(map, line, NDL_BACK);
    }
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

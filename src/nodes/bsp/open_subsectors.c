// Subsectors that hold only the segs along linedefs, with split points rounded once.
#include <math.h>
#include <stdlib.h>

#include "base/fixed.h"
#include "nodes/bsp/finish.h"

// The whole points within half a unit of a linedef: one for each unit of its longer axis. Rounding
// to these keeps split points in their order.
typedef struct ladder {
    int64_t x, y, dx, dy; // Whole units, from the end that comes first on the carrier.
    int64_t last_rung;
} ladder;

static bool same_place(ndl_vertex a, ndl_vertex b)
{
    return a.x == b.x && a.y == b.y;
}

static int64_t nearest_unit(ndl_fixed value)
{
    return NDL_MIN(((int64_t)value + NDL_UNIT / 2) >> NDL_FRACTION_BITS, INT16_MAX);
}

static ladder ladder_of(const ndl_map *map, const ndl_line *line)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    ndl_vertex from = ndl_comes_before(a, b) ? a : b, to = ndl_comes_before(a, b) ? b : a;
    ladder l = {.x = nearest_unit(from.x), .y = nearest_unit(from.y)};
    l.dx = nearest_unit(to.x) - l.x;
    l.dy = nearest_unit(to.y) - l.y;
    l.last_rung = NDL_MAX(NDL_MAX(l.dx, llabs(l.dy)), 1);
    return l;
}

static ndl_vertex rung(const ladder *l, int64_t index)
{
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there are at least two rungs.
    int64_t across = (2 * index * l->dx + l->last_rung) / (2 * l->last_rung);
    int64_t up = (2 * index * llabs(l->dy) + l->last_rung) / (2 * l->last_rung);
    return (ndl_vertex){ndl_from_units((int32_t)(l->x + across)),
                        ndl_from_units((int32_t)(l->y + (l->dy < 0 ? -up : up)))};
}

// The rung at or before a point of the line, short of the last one.
static int64_t rung_below(const ladder *l, ndl_vertex at)
{
    int64_t along = l->dx == l->last_rung ? at.x - l->x * NDL_UNIT : llabs(at.y - l->y * NDL_UNIT);
    return NDL_MIN(NDL_MAX(along, 0) >> NDL_FRACTION_BITS, l->last_rung - 1);
}

static double squared_distance(ndl_vertex a, ndl_vertex b)
{
    double dx = (double)a.x - b.x, dy = (double)a.y - b.y;
    return dx * dx + dy * dy;
}

static ndl_vertex nearest_rung(const ladder *l, ndl_vertex at)
{
    int64_t below = rung_below(l, at);
    ndl_vertex low = rung(l, below), high = rung(l, below + 1);
    return squared_distance(at, low) <= squared_distance(at, high) ? low : high;
}

typedef struct rounder {
    const ndl_map *map;
    ndl_draft draft;
    bool whole_units, has_fractions;
} rounder;

// The vertex of the linedef that is at this place, or NDL_NONE.
static uint32_t own_vertex(const ndl_map *map, const ndl_line *line, ndl_vertex at)
{
    for (int end = 0; end < 2; end++)
        if (same_place(at, map->vertices[line->vertex[end]]))
            return line->vertex[end];
    return NDL_NONE;
}

static ndl_vertex rounded(const rounder *r, const ndl_line *line, ndl_vertex at)
{
    // A whole point of a linedef with whole ends is a rung already.
    bool is_rung = !((at.x | at.y) & (NDL_UNIT - 1)) && !r->has_fractions;
    if (is_rung || !r->whole_units || own_vertex(r->map, line, at) != NDL_NONE)
        return at;
    ladder l = ladder_of(r->map, line);
    return nearest_rung(&l, at);
}

static uint32_t number(rounder *r, const ndl_line *line, ndl_vertex at)
{
    uint32_t own = own_vertex(r->map, line, at);
    return own != NDL_NONE ? own : ndl_draft_vertex(&r->draft, at);
}

// For a piece that rounds to a point but must stay: the step of the ladder that it lies in.
static void stretch(const rounder *r, const ndl_piece *piece, ndl_vertex ends[2])
{
    ladder l = ladder_of(r->map, &r->map->lines[piece->line]);
    ndl_vertex middle = {piece->from.x / 2 + piece->to.x / 2, piece->from.y / 2 + piece->to.y / 2};
    int64_t below = rung_below(&l, middle);
    ends[piece->carrier_side] = rung(&l, below);
    ends[!piece->carrier_side] = rung(&l, below + 1);
}

static void set_seg(ndl_seg *seg, const ndl_piece *piece, uint32_t from, uint32_t to)
{
    seg->vertex[0] = from;
    seg->vertex[1] = to;
    seg->line = piece->line;
    seg->partner = NDL_NONE;
    seg->side = piece->side;
}

static void set_seg_between(rounder *r, ndl_seg *seg, const ndl_piece *piece,
                            const ndl_vertex ends[2])
{
    const ndl_line *line = &r->map->lines[piece->line];
    uint32_t from = number(r, line, ends[0]);
    set_seg(seg, piece, from, number(r, line, ends[1]));
}

// Pieces that round to a point make no seg, unless the subsector would then change its sector.
static uint32_t round_subsector(rounder *r, const ndl_piece *pieces, uint32_t count, ndl_seg *segs)
{
    uint32_t made = 0;
    for (uint32_t i = 0; i <= count; i++) {
        if (i < count && pieces[i].is_uncut && (made || !i)) {
            const uint32_t *own = r->map->lines[pieces[i].line].vertex;
            set_seg(&segs[made++], &pieces[i], own[pieces[i].side], own[!pieces[i].side]);
            continue;
        }
        ndl_vertex ends[2] = {{0, 0}, {0, 0}};
        if (i < count) {
            const ndl_line *line = &r->map->lines[pieces[i].line];
            ends[0] = rounded(r, line, pieces[i].from);
            ends[1] = rounded(r, line, pieces[i].to);
            if (same_place(ends[0], ends[1]))
                continue;
        }
        if (!made && i > 0 &&
            (i == count ||
             ndl_piece_sector(r->map, &pieces[i]) != ndl_piece_sector(r->map, pieces))) {
            ndl_vertex kept[2] = {pieces->from, pieces->to};
            if (r->whole_units)
                stretch(r, pieces, kept);
            set_seg_between(r, &segs[made++], pieces, kept);
        }
        if (i < count)
            set_seg_between(r, &segs[made++], &pieces[i], ends);
    }
    return made;
}

// At most two vertices are added for each piece that is not a whole side.
static size_t most_added_vertices(const ndl_bsp *bsp)
{
    size_t most = 0;
    for (size_t i = 0; i < bsp->shape.piece_count; i++)
        most += 2 * (size_t)!bsp->shape.pieces[i].is_uncut;
    return most;
}

ndl_tree *ndl_open_subsectors(const ndl_bsp *bsp, bool whole_units)
{
    const ndl_shape *shape = &bsp->shape;
    rounder r = {.map = bsp->outline.map,
                 .whole_units = whole_units,
                 .has_fractions = bsp->outline.has_fractions};
    if (!ndl_draft_begin(bsp, shape->piece_count, most_added_vertices(bsp), false, &r.draft))
        return NULL;
    ndl_tree *tree = r.draft.tree;
    const ndl_piece *pieces = shape->pieces;
    ndl_subsector *leaf = tree->subsectors;
    tree->seg_count = 0;
    for (const ndl_step *step = shape->steps; step < shape->steps + shape->step_count; step++) {
        if (step->partition != NDL_NONE)
            continue;
        ndl_seg *segs = tree->segs + tree->seg_count;
        uint32_t made = round_subsector(&r, pieces, step->piece_count, segs);
        *leaf++ =
            (ndl_subsector){tree->seg_count, made, ndl_piece_sector(bsp->outline.map, pieces)};
        tree->seg_count += made;
        pieces += step->piece_count;
    }
    return ndl_draft_end(&r.draft);
}

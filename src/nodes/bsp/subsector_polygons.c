// A box round the map is clipped down the tree, and then by each subsector's own pieces.
#include "nodes/bsp/subsector_polygons.h"

#include <stdlib.h>
#include <string.h>

#include "base/fixed.h"
#include "base/sort.h"
#include "nodes/bsp/snap.h"

// A corner of a clockwise polygon, with the side that leaves it.
typedef struct corner {
    ndl_point at;
    uint32_t carrier;
    uint8_t carrier_side; // On which the polygon lies.
    int8_t position;      // While clipping: 1 right of the clipping line, -1 left, 0 on it.
} corner;

typedef struct tracer {
    const ndl_bsp *bsp;
    ndl_subsector_polygons *polygons;
    corner *corners; // The cells that wait for their subtrees, end to end.
    size_t *cell_starts;
    ndl_snapper snapper;
    ndl_keyed *order; // The pieces on one side of a cell.
    size_t corner_count, cell_count;
    size_t corner_capacity, cell_capacity, order_capacity;
} tracer;

static void locate_corners(const ndl_carriers *carriers, corner *cell, size_t count, uint32_t id)
{
    ndl_carrier spare[3];
    const ndl_carrier *line = ndl_carrier_at(carriers, id, &spare[0]);
    double sure = 2 * ((double)line->dx + (double)llabs(line->dy)); // More than rounding can do.
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        double right = (double)line->dy * (double)(cell[i].at.x - line->origin.x) -
                       (double)line->dx * (double)(cell[i].at.y - line->origin.y);
        int position = (right > sure) - (right < -sure);
        if (!position && cell[i].carrier != id && cell[before].carrier != id)
            position =
                ndl_side_of_meeting(line, ndl_carrier_at(carriers, cell[before].carrier, &spare[1]),
                                    ndl_carrier_at(carriers, cell[i].carrier, &spare[2]));
        cell[i].position = (int8_t)position;
    }
}

// Writes the part of a located cell on one side of a carrier, which has at most one corner more.
static size_t clip(const ndl_carriers *carriers, const corner *cell, size_t count, uint32_t id,
                   uint8_t side, corner *out)
{
    int kept = side == NDL_RIGHT ? 1 : -1;
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        int here = cell[i].position * kept, next = cell[i + 1 < count ? i + 1 : 0].position * kept;
        if (here > 0 || (here == 0 && next >= 0))
            out[made++] = cell[i];
        else if (here == 0)
            out[made++] = (corner){cell[i].at, id, side, 0};
        if (here * next < 0) {
            ndl_carrier spare[2];
            ndl_point at = ndl_meeting(ndl_carrier_at(carriers, cell[i].carrier, &spare[0]),
                                       ndl_carrier_at(carriers, id, &spare[1]));
            out[made++] = here > 0 ? (corner){at, id, side, 0}
                                   : (corner){at, cell[i].carrier, cell[i].carrier_side, 0};
        }
    }
    return made;
}

// Replaces the top cell with its part on one side, or with both parts and the right one on top.
static bool cut_top_cell(tracer *t, uint32_t id, bool keep_right, bool keep_left)
{
    size_t start = t->cell_starts[t->cell_count - 1], count = t->corner_count - start;
    if (!NDL_RESERVE(t->corners, t->corner_capacity, t->corner_count + 2 * count + 2) ||
        !NDL_RESERVE(t->cell_starts, t->cell_capacity, t->cell_count + 1))
        return false;
    const ndl_carriers *carriers = &t->bsp->outline.carriers;
    corner *cell = t->corners + start, *parts = cell + count;
    locate_corners(carriers, cell, count, id);
    size_t made = keep_left ? clip(carriers, cell, count, id, NDL_LEFT, parts) : 0;
    if (keep_left && keep_right)
        t->cell_starts[t->cell_count++] = start + made;
    if (keep_right)
        made += clip(carriers, cell, count, id, NDL_RIGHT, parts + made);
    memmove(cell, parts, made * sizeof *cell);
    t->corner_count = start + made;
    return true;
}

static bool top_cell_has_side(const tracer *t, uint32_t id)
{
    for (size_t i = t->cell_starts[t->cell_count - 1]; i < t->corner_count; i++)
        if (t->corners[i].carrier == id)
            return true;
    return false;
}

static ndl_vertex within_range(ndl_point at)
{
    return (ndl_vertex){(ndl_fixed)NDL_MAX(NDL_MIN(at.x, INT32_MAX), INT32_MIN),
                        (ndl_fixed)NDL_MAX(NDL_MIN(at.y, INT32_MAX), INT32_MIN)};
}

// Stations that grow in the direction of the polygon.
typedef struct side_walk {
    const corner *side;
    ndl_heading heading;
    ndl_vertex reached, end;
} side_walk;

static uint64_t progress_at(const side_walk *walk, ndl_vertex at)
{
    uint64_t station = ndl_station_of(at, walk->heading);
    return walk->side->carrier_side == NDL_RIGHT ? station : ~station;
}

// Adds a span up to `to`, unless the walk has got that far: overlapping linedefs cannot both have
// a place on a polygon. `piece` is NULL across open space.
static void walk_to(ndl_subsector_polygons *polygons, side_walk *walk, ndl_vertex to,
                    const ndl_piece *piece)
{
    if (progress_at(walk, to) > progress_at(walk, walk->end))
        to = walk->end;
    if (progress_at(walk, to) <= progress_at(walk, walk->reached))
        return;
    polygons->spans[polygons->span_count++] =
        (ndl_polygon_span){.from = walk->reached,
                           .to = to,
                           .carrier = walk->side->carrier,
                           .line = piece ? piece->line : NDL_NONE,
                           .side = piece ? piece->side : NDL_FRONT,
                           .carrier_side = walk->side->carrier_side};
    walk->reached = to;
}

static void trace_side(tracer *t, const corner *side, ndl_point end, const ndl_piece *pieces,
                       uint32_t count)
{
    side_walk walk = {side, ndl_heading_of(&t->bsp->outline.carriers, side->carrier),
                      within_range(side->at), within_range(end)};
    // Snapping can turn a very short side round. It is then a span on the carrier's other side.
    if (progress_at(&walk, walk.end) < progress_at(&walk, walk.reached)) {
        t->polygons->spans[t->polygons->span_count++] = (ndl_polygon_span){
            walk.reached, walk.end, side->carrier, NDL_NONE, NDL_FRONT, !side->carrier_side};
        return;
    }
    size_t found = 0;
    for (uint32_t i = 0; i < count; i++)
        if (pieces[i].carrier == side->carrier)
            t->order[found++] = (ndl_keyed){progress_at(&walk, pieces[i].from), i};
    if (found > 1)
        ndl_sort_keyed(t->order, found);
    for (size_t i = 0; i < found; i++) {
        const ndl_piece *piece = &pieces[t->order[i].index];
        walk_to(t->polygons, &walk, piece->from, NULL);
        walk_to(t->polygons, &walk, piece->to, piece);
    }
    walk_to(t->polygons, &walk, walk.end, NULL);
}

static void reverse(ndl_polygon_span *spans, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        ndl_polygon_span kept = spans[i];
        spans[i] = spans[count - 1 - i];
        spans[count - 1 - i] = kept;
    }
}

static void rotate(ndl_polygon_span *spans, size_t count, size_t new_first)
{
    reverse(spans, new_first);
    reverse(spans + new_first, count - new_first);
    reverse(spans, count);
}

static int64_t distance_between(ndl_vertex a, ndl_vertex b)
{
    return llabs((int64_t)a.x - b.x) + llabs((int64_t)a.y - b.y);
}

// For a polygon whose pieces are all shorter than 16.16 can tell. One must still name the sector,
// so it gets a span of no length at the nearest corner.
static void start_at_point(ndl_subsector_polygons *polygons, size_t start, const ndl_piece *piece)
{
    ndl_polygon_span *spans = polygons->spans + start;
    size_t count = polygons->span_count++ - start, nearest = 0;
    for (size_t i = 1; i < count; i++)
        if (distance_between(spans[i].from, piece->from) <
            distance_between(spans[nearest].from, piece->from))
            nearest = i;
    rotate(spans, count, nearest);
    ndl_vertex at = count ? spans[0].from : piece->from;
    memmove(spans + 1, spans, count * sizeof *spans);
    spans[0] =
        (ndl_polygon_span){at, at, piece->carrier, piece->line, piece->side, piece->carrier_side};
}

// Turns the newest polygon so that it starts on the first of its pieces that got a span.
static void start_at_first_piece(ndl_subsector_polygons *polygons, size_t start,
                                 const ndl_piece *pieces, uint32_t piece_count)
{
    for (const ndl_piece *piece = pieces; piece < pieces + piece_count; piece++) {
        for (size_t i = start; i < polygons->span_count; i++) {
            if (polygons->spans[i].line == piece->line) {
                rotate(polygons->spans + start, polygons->span_count - start, i - start);
                return;
            }
        }
    }
    start_at_point(polygons, start, pieces);
}

static void snap_corners(const tracer *t, corner *cell, size_t count)
{
    const ndl_carriers *carriers = &t->bsp->outline.carriers;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        ndl_carrier spare[2];
        ndl_vertex at = ndl_snap(
            &t->snapper, ndl_carrier_at(carriers, cell[before].carrier, &spare[0]),
            ndl_carrier_at(carriers, cell[i].carrier, &spare[1]), within_range(cell[i].at));
        cell[i].at = (ndl_point){at.x, at.y};
    }
}

static bool trace_subsector(tracer *t, const ndl_piece *pieces, uint32_t count)
{
    for (const ndl_piece *piece = pieces; piece < pieces + count; piece++) {
        bool right = piece->carrier_side == NDL_RIGHT;
        if (!top_cell_has_side(t, piece->carrier) &&
            !cut_top_cell(t, piece->carrier, right, !right))
            return false;
    }
    ndl_subsector_polygons *polygons = t->polygons;
    size_t first_corner = t->cell_starts[--t->cell_count], first_span = polygons->span_count;
    size_t sides = t->corner_count - first_corner;
    if (!NDL_RESERVE(polygons->spans, polygons->span_capacity,
                     first_span + sides + 2 * (size_t)count + 1) ||
        !NDL_RESERVE(t->order, t->order_capacity, count))
        return false;
    corner *cell = t->corners + first_corner;
    if (t->bsp->outline.has_fractions)
        snap_corners(t, cell, sides);
    for (size_t i = 0; i < sides; i++)
        trace_side(t, &cell[i], cell[i + 1 < sides ? i + 1 : 0].at, pieces, count);
    start_at_first_piece(polygons, first_span, pieces, count);
    t->corner_count = first_corner;
    return true;
}

static bool start_with_box(tracer *t)
{
    if (!NDL_RESERVE(t->corners, t->corner_capacity, 4) ||
        !NDL_RESERVE(t->cell_starts, t->cell_capacity, 1))
        return false;
    ndl_box box = ndl_map_bounds(t->bsp->outline.map);
    const int64_t unit = NDL_UNIT;
    int64_t x[2] = {(ndl_to_units(box.left) - 1) * unit, (ndl_to_units(box.right) + 1) * unit};
    int64_t y[2] = {(ndl_to_units(box.bottom) - 1) * unit, (ndl_to_units(box.top) + 1) * unit};
    for (int i = 0; i < 4; i++) { // Up the west side first.
        ndl_point at = {x[i >= 2], y[i == 1 || i == 2]};
        bool upright = i % 2 == 0;
        uint32_t id = ndl_axis_carrier(&t->bsp->outline.carriers, upright, upright ? at.x : at.y);
        t->corners[i] = (corner){at, id, i < 2 ? NDL_RIGHT : NDL_LEFT, 0};
    }
    t->corner_count = 4;
    t->cell_starts[t->cell_count++] = 0;
    return true;
}

bool ndl_trace_subsector_polygons(const ndl_bsp *bsp, ndl_subsector_polygons *polygons)
{
    const ndl_shape *shape = &bsp->shape;
    *polygons = (ndl_subsector_polygons){
        .starts = calloc(shape->step_count / 2 + 2, sizeof *polygons->starts)};
    tracer t = {.bsp = bsp, .polygons = polygons};
    ndl_arena scratch = {0};
    if (bsp->outline.has_fractions)
        t.snapper = ndl_snapper_create(&bsp->outline, &scratch);
    bool good = polygons->starts && !scratch.failed && start_with_box(&t) &&
                NDL_RESERVE(polygons->spans, polygons->span_capacity, 2 * shape->piece_count);
    const ndl_piece *pieces = shape->pieces;
    for (size_t i = 0, leaves = 0; i < shape->step_count && good; i++) {
        ndl_step step = shape->steps[i];
        if (step.partition != NDL_NONE) {
            good = cut_top_cell(&t, step.partition, true, true);
        } else {
            good = trace_subsector(&t, pieces, step.piece_count);
            pieces += step.piece_count;
            polygons->starts[++leaves] = (uint32_t)polygons->span_count;
        }
    }
    free(t.corners);
    free(t.cell_starts);
    free(t.order);
    ndl_arena_free(&scratch);
    return good;
}

void ndl_subsector_polygons_free(ndl_subsector_polygons *polygons)
{
    free(polygons->spans);
    free(polygons->starts);
    *polygons = (ndl_subsector_polygons){0};
}

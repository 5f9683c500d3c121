// Does REJECT hide sectors that a line of sight joins?
#include <string.h>

#include "base/hash.h"
#include "nodes/verify/verifier.h"

enum {
    RAYS_PER_OPENING = 3,
    LEAST_RAYS = 4000,  // Small maps can afford more through each opening,
    MOST_RAYS = 100000, // and huge ones fewer.
    MOST_STOPS = 128,
    RANDOM_STEPS = 1 << 30,
};

// A place on a ray where a thing could be.
typedef struct stop {
    uint32_t sector;
    ndl_xy at;
} stop;

typedef struct sampler {
    ndl_verifier v;
    uint8_t *table; // A copy, in which pairs are cleared once they are reported.
    size_t table_size;
    uint64_t random;
    stop stops[MOST_STOPS];
    size_t stop_count;
} sampler;

static bool is_clear(const ndl_map *map, const ndl_border *border)
{
    return border->line == NDL_NONE || ndl_line_passes_sight(map, &map->lines[border->line]);
}

// Where a ray leaves a cell. Among overlapping linedefs, a wall counts. May be NULL.
static const ndl_border *find_exit(const ndl_verifier *v, uint32_t cell, const ndl_axis *ray)
{
    const ndl_border *found = NULL, *end = ndl_borders_end(&v->cells, cell);
    for (const ndl_border *b = ndl_borders_begin(&v->cells, cell); b < end; b++)
        if ((ndl_axis_across(ray, b->from) < 0) && (ndl_axis_across(ray, b->to) >= 0) &&
            (!found || !is_clear(v->map, b)))
            found = b;
    return found;
}

// Notes the sectors from the ray's origin, on the edge of `cell`, to the first wall.
static void follow(sampler *s, uint32_t cell, ndl_axis ray, size_t most_stops)
{
    const ndl_cells *cells = &s->v.cells;
    ndl_xy entry = ray.origin;
    uint32_t last_sector = NDL_NONE;
    for (uint32_t steps = 0; steps < cells->cell_count && s->stop_count < most_stops; steps++) {
        const ndl_border *way_out = find_exit(&s->v, cell, &ray);
        if (!way_out)
            return;
        double left = ndl_axis_across(&ray, way_out->from);
        double right = ndl_axis_across(&ray, way_out->to);
        ndl_xy leaving = ndl_xy_between(way_out->from, way_out->to, left / (left - right));
        uint32_t sector = s->v.tree->subsectors[cells->cells[cell].subsector].sector;
        if (sector != last_sector && !ndl_cell_is_sliver(&cells->cells[cell]) &&
            ndl_xy_distance(entry, leaving) > NDL_ROUNDING_SLACK) {
            s->stops[s->stop_count++] = (stop){sector, ndl_xy_between(entry, leaving, 0.5)};
            last_sector = sector;
        }
        if (!is_clear(s->v.map, way_out))
            return;
        entry = leaving;
        cell = way_out->neighbour;
    }
}

// Clears the pair's bit, and returns whether it was set.
static bool take_bit(sampler *s, uint32_t from, uint32_t to)
{
    uint64_t bit = (uint64_t)from * s->v.map->sector_count + to;
    if (bit / 8 >= s->table_size || !(s->table[bit / 8] >> bit % 8 & 1))
        return false;
    s->table[bit / 8] ^= (uint8_t)(1U << bit % 8);
    return true;
}

static void check_stops(sampler *s)
{
    for (const stop *a = s->stops; a < s->stops + s->stop_count; a++) {
        for (const stop *b = s->stops; b < s->stops + s->stop_count; b++) {
            if (!take_bit(s, a->sector, b->sector))
                continue;
            take_bit(s, b->sector, a->sector);
            ndl_fault fault = ndl_fault_of(NDL_FAULT_HIDDEN_PAIR, "sector", a->sector, a->at,
                                           ndl_xy_distance(a->at, b->at));
            fault.other_sector = b->sector;
            fault.to = ndl_vertex_near(b->at);
            ndl_verifier_report(&s->v, fault,
                                "REJECT hides sector %u from sector %u, though (%.0f, %.0f) can be "
                                "seen from (%.0f, %.0f)",
                                b->sector, a->sector, b->at.x, b->at.y, a->at.x, a->at.y);
        }
    }
}

static double random_share(sampler *s)
{
    return (ndl_random_below(&s->random, RANDOM_STEPS) + 0.5) / RANDOM_STEPS;
}

static void cast_through(sampler *s, uint32_t cell, const ndl_border *opening)
{
    ndl_xy origin = ndl_xy_between(opening->from, opening->to, random_share(s));
    ndl_xy along = ndl_axis_through(opening->from, opening->to).direction;
    double slant = 2 * random_share(s) - 1, inward = sqrt(1 - slant * slant);
    ndl_xy way = {along.x * slant + along.y * inward, along.y * slant - along.x * inward};
    s->stop_count = 0;
    follow(s, cell, (ndl_axis){origin, way}, MOST_STOPS / 2);
    follow(s, opening->neighbour, (ndl_axis){origin, {-way.x, -way.y}}, MOST_STOPS);
    check_stops(s);
}

static bool is_opening(const ndl_map *map, const ndl_border *border)
{
    return border->line != NDL_NONE && border->side == NDL_FRONT && is_clear(map, border);
}

static void cast_all(sampler *s)
{
    const ndl_cells *cells = &s->v.cells;
    uint64_t openings = 0, done = 0, cast = 0;
    for (uint32_t i = 0; i < cells->border_count; i++)
        openings += is_opening(s->v.map, &cells->borders[i]);
    uint64_t rays = NDL_MIN(NDL_MAX(RAYS_PER_OPENING * openings, LEAST_RAYS), MOST_RAYS);
    for (uint32_t i = 0; i < cells->cell_count; i++)
        for (const ndl_border *b = ndl_borders_begin(cells, i); b < ndl_borders_end(cells, i); b++)
            if (is_opening(s->v.map, b))
                for (done++; cast * openings < done * rays; cast++)
                    cast_through(s, i, b);
}

ndl_status ndl_verify_reject(const ndl_map *map, const ndl_tree *tree, ndl_bytes reject,
                             ndl_verdict *verdict, ndl_error *err)
{
    while (reject.size && !reject.data[reject.size - 1])
        reject.size--;
    if (!reject.size)
        return NDL_OK;
    sampler s = {.v = {.map = map, .tree = tree, .verdict = verdict}, .table_size = reject.size};
    s.table = NDL_NEW(&s.v.arena, uint8_t, reject.size);
    ndl_status status = ndl_cells_make(map, tree, &s.v.cells, err);
    if (!status && s.table) {
        memcpy(s.table, reject.data, reject.size);
        cast_all(&s);
    }
    return ndl_verifier_finish(&s.v, status, err);
}

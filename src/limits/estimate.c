#include "nodeline/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "map/line_index.h"
#include "map/loader.h"

// In map units. bench/estimate.py measures how well these do.
enum { LEAST_HITBOX = 8, INFLATION = 192, RAY_LENGTH = 16384 };

// The median ratios of the exact peaks to the peak visplane risk, on Freedoom's 100 maps.
#define VISPLANES_PER_RISK 1.25
#define DRAWSEGS_PER_RISK 2.6

enum { SQUARE_SHIFT = 7, MOST_SQUARES_EACH = 16 };

#define STANDING_STILL 1e12
#define MOST_TESTS 2000000000U

// In whole units from the grid's corner.
typedef struct hitbox {
    int32_t low[2], high[2];
    uint32_t wall; // The linedef, if it is solid, or NDL_NONE.
} hitbox;

typedef struct hit {
    double distance;
    uint32_t wall;
} hit;

// Each square has a copy of every hitbox that touches it.
typedef struct grid {
    const ndl_map *map;
    int32_t corner[2], size[2];
    int shift;
    uint32_t *starts;
    hitbox *boxes;
    hit *hits; // Of one ray in one square.
    uint64_t tests;
} grid;

// A wall, or an opening that is shut as the map starts.
static bool is_solid(const ndl_map *map, const ndl_line *line)
{
    if ((line->side[NDL_FRONT] == NDL_NONE) != (line->side[NDL_BACK] == NDL_NONE))
        return true;
    if (line->side[NDL_FRONT] == NDL_NONE)
        return false;
    const ndl_sector *a = &map->sectors[ndl_line_sector(map, line, NDL_FRONT)];
    const ndl_sector *b = &map->sectors[ndl_line_sector(map, line, NDL_BACK)];
    return NDL_MIN(a->ceiling, b->ceiling) <= NDL_MAX(a->floor, b->floor);
}

static hitbox hitbox_of(const grid *g, uint32_t index)
{
    const ndl_line *line = &g->map->lines[index];
    ndl_box box = ndl_line_box(g->map, line);
    hitbox h = {{ndl_to_units(box.left), ndl_to_units(box.bottom)},
                {ndl_to_units(box.right), ndl_to_units(box.top)},
                is_solid(g->map, line) ? index : NDL_NONE};
    for (int axis = 0; axis < 2; axis++) {
        int32_t growth = (NDL_MAX(LEAST_HITBOX - (h.high[axis] - h.low[axis]), 0) + 1) / 2;
        h.low[axis] -= g->corner[axis] + growth;
        h.high[axis] += growth - g->corner[axis];
    }
    return h;
}

// Large hitboxes call for large squares, or their copies would be too many.
static size_t choose_squares(grid *g, const hitbox *boxes)
{
    for (g->shift = SQUARE_SHIFT;; g->shift++) {
        uint64_t copies = 0;
        for (const hitbox *h = boxes; h < boxes + g->map->line_count; h++)
            copies += (uint64_t)((h->high[0] >> g->shift) - (h->low[0] >> g->shift) + 1) *
                      (uint64_t)((h->high[1] >> g->shift) - (h->low[1] >> g->shift) + 1);
        if (copies <= (uint64_t)MOST_SQUARES_EACH * g->map->line_count)
            return (size_t)copies;
    }
}

// Counts the copies if there is no room for them yet, and otherwise makes them.
static void spread(grid *g, const hitbox *boxes)
{
    for (const hitbox *h = boxes; h < boxes + g->map->line_count; h++) {
        for (int32_t y = h->low[1] >> g->shift; y <= h->high[1] >> g->shift; y++) {
            for (int32_t x = h->low[0] >> g->shift; x <= h->high[0] >> g->shift; x++) {
                uint32_t *start = &g->starts[y * g->size[0] + x];
                if (g->boxes)
                    g->boxes[--*start] = *h;
                else
                    ++*start;
            }
        }
    }
}

static bool make_grid(grid *g, ndl_arena *arena, hitbox *boxes)
{
    ndl_box bounds = ndl_map_bounds(g->map);
    g->corner[0] = ndl_to_units(bounds.left) - LEAST_HITBOX;
    g->corner[1] = ndl_to_units(bounds.bottom) - LEAST_HITBOX;
    for (uint32_t i = 0; i < g->map->line_count; i++)
        boxes[i] = hitbox_of(g, i);
    size_t copies = choose_squares(g, boxes);
    g->size[0] = ((ndl_to_units(bounds.right) + LEAST_HITBOX - g->corner[0]) >> g->shift) + 1;
    g->size[1] = ((ndl_to_units(bounds.top) + LEAST_HITBOX - g->corner[1]) >> g->shift) + 1;
    size_t squares = (size_t)g->size[0] * (size_t)g->size[1];
    g->starts = NDL_NEW(arena, uint32_t, squares + 1);
    g->hits = NDL_NEW(arena, hit, g->map->line_count);
    hitbox *space = NDL_NEW(arena, hitbox, copies);
    if (arena->failed)
        return false;
    spread(g, boxes);
    for (size_t i = 0; i < squares; i++)
        g->starts[i + 1] += g->starts[i];
    g->boxes = space;
    spread(g, boxes);
    return true;
}

// Distances along a ray are in steps of `way`, whose parts are -1, 0 or 1.
typedef struct ray {
    double from[2];
    int way[2];
} ray;

static double distance_to_wall(const grid *g, const ray *r, uint32_t wall)
{
    const uint32_t *ends = g->map->lines[wall].vertex;
    double across[2], along[2];
    for (int i = 0; i < 2; i++) {
        double x = ndl_to_real(g->map->vertices[ends[i]].x) - g->corner[0] - r->from[0];
        double y = ndl_to_real(g->map->vertices[ends[i]].y) - g->corner[1] - r->from[1];
        across[i] = x * r->way[1] - y * r->way[0];
        along[i] = r->way[0] ? x * r->way[0] : y * r->way[1];
    }
    if ((across[0] < 0) == (across[1] < 0))
        return INFINITY;
    double distance = along[0] + (along[1] - along[0]) * across[0] / (across[0] - across[1]);
    return distance < 0 ? INFINITY : distance;
}

// How far the ray goes before it is in the hitbox. `slowness` is 1 / way, or vast in place of that.
static bool enters_box(const ray *r, const double slowness[2], const hitbox *h, double *distance)
{
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        double low = (h->low[axis] - r->from[axis]) * slowness[axis];
        double high = (h->high[axis] - r->from[axis]) * slowness[axis];
        double first = NDL_MIN(low, high), last = NDL_MAX(high, low);
        enter = NDL_MAX(enter, first);
        leave = NDL_MIN(leave, last);
    }
    *distance = enter;
    return enter < leave;
}

// A hitbox is counted in the square where the ray enters it.
static uint32_t cast(grid *g, const ray *r)
{
    int32_t square[2];
    double edge[2], slowness[2], side = 1 << g->shift, reach = RAY_LENGTH;
    for (int axis = 0; axis < 2; axis++) {
        square[axis] = (int32_t)r->from[axis] >> g->shift;
        slowness[axis] = r->way[axis] ? r->way[axis] : STANDING_STILL;
        double within = r->from[axis] - square[axis] * side;
        edge[axis] = !r->way[axis] ? INFINITY : r->way[axis] > 0 ? side - within : within;
    }
    uint32_t count = 0;
    for (double near = 0; near <= reach;) {
        int axis = edge[1] < edge[0];
        const uint32_t *start = &g->starts[square[1] * g->size[0] + square[0]];
        const hitbox *begin = g->boxes + start[0], *end = g->boxes + start[1];
        size_t hit_count = 0;
        for (const hitbox *h = begin; h < end; h++) {
            g->hits[hit_count].wall = h->wall;
            hit_count += enters_box(r, slowness, h, &g->hits[hit_count].distance);
        }
        for (const hit *h = g->hits; h < g->hits + hit_count; h++) {
            double distance = h->wall == NDL_NONE ? INFINITY : distance_to_wall(g, r, h->wall);
            reach = NDL_MIN(reach, distance);
        }
        for (const hit *h = g->hits; h < g->hits + hit_count; h++)
            count += (h->distance >= near) & (h->distance < edge[axis]) & (h->distance <= reach);
        g->tests += 1 + start[1] - start[0];
        near = edge[axis];
        edge[axis] += side;
        square[axis] += r->way[axis];
        if (square[axis] < 0 || square[axis] >= g->size[axis])
            break;
    }
    return count;
}

// The rays start just in front of the linedef's centre, at odd fractions that keep them off
// vertices.
static uint32_t visplane_risk(grid *g, const ndl_line *line, const ndl_estimate_place *place)
{
    if (line->side[NDL_FRONT] == NDL_NONE && line->side[NDL_BACK] == NDL_NONE)
        return 0;
    int side = line->side[NDL_FRONT] == NDL_NONE;
    ndl_vertex a = g->map->vertices[line->vertex[side]], b = g->map->vertices[line->vertex[!side]];
    ray r = {.from = {ndl_to_real(place->x) - g->corner[0] + (b.y > a.y ? 0.125 : -0.125),
                      ndl_to_real(place->y) - g->corner[1] + (b.x > a.x ? -0.1875 : 0.1875)}};
    uint32_t count = 0;
    for (r.way[0] = -1; r.way[0] <= 1; r.way[0]++)
        for (r.way[1] = -1; r.way[1] <= 1; r.way[1]++)
            if (r.way[0] || r.way[1])
                count += cast(g, &r);
    return count;
}

// The hitboxes that cover a point once inflated are those that touch a square window round it. Each
// is counted in the square of the grid that has the lowest corner of that overlap.
static uint32_t density_risk(grid *g, const ndl_estimate_place *place)
{
    int32_t at[] = {ndl_to_units(place->x) - g->corner[0], ndl_to_units(place->y) - g->corner[1]};
    int32_t low[2], high[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = NDL_MAX(at[axis] - INFLATION, 0);
        high[axis] = at[axis] + INFLATION;
        last[axis] = NDL_MIN(high[axis] >> g->shift, g->size[axis] - 1);
    }
    uint32_t count = 0;
    for (int32_t y = low[1] >> g->shift; y <= last[1]; y++) {
        for (int32_t x = low[0] >> g->shift; x <= last[0]; x++) {
            const uint32_t *start = &g->starts[y * g->size[0] + x];
            for (const hitbox *h = g->boxes + start[0]; h < g->boxes + start[1]; h++)
                count += (h->high[0] >= low[0]) & (h->low[0] <= high[0]) & (h->high[1] >= low[1]) &
                         (h->low[1] <= high[1]) & (NDL_MAX(h->low[0], low[0]) >> g->shift == x) &
                         (NDL_MAX(h->low[1], low[1]) >> g->shift == y);
            g->tests += start[1] - start[0];
        }
    }
    return count;
}

static void find_peaks(ndl_estimate *e)
{
    for (int risk = 0; risk < NDL_RISK_COUNT; risk++) {
        ndl_estimate_peak *peak = &e->peaks[risk];
        peak->line = NDL_NONE;
        for (uint32_t i = 0; i < e->place_count; i++)
            if (peak->line == NDL_NONE || e->places[i].risk[risk] > peak->risk)
                *peak = (ndl_estimate_peak){.risk = e->places[i].risk[risk], .line = i};
    }
    e->likely_visplanes = (uint32_t)lround(VISPLANES_PER_RISK * e->peaks[NDL_RISK_VISPLANES].risk);
    e->likely_drawsegs = (uint32_t)lround(DRAWSEGS_PER_RISK * e->peaks[NDL_RISK_VISPLANES].risk);
}

static ndl_status rate_places(grid *g, ndl_estimate_place *places, ndl_error *err)
{
    const ndl_map *map = g->map;
    for (uint32_t i = 0; i < map->line_count; i++) {
        ndl_box box = ndl_line_box(map, &map->lines[i]);
        places[i].x = (ndl_fixed)(((int64_t)box.left + box.right) / 2);
        places[i].y = (ndl_fixed)(((int64_t)box.bottom + box.top) / 2);
        places[i].risk[NDL_RISK_VISPLANES] = visplane_risk(g, &map->lines[i], &places[i]);
        places[i].risk[NDL_RISK_DENSITY] = density_risk(g, &places[i]);
        if (g->tests > MOST_TESTS) {
            ndl_map_describe(map, err, NDL_ERROR_LIMIT, NULL, NULL, NDL_NONE,
                             "the linedefs are too dense to estimate: it takes over %u tests",
                             MOST_TESTS);
            return NDL_ERROR_LIMIT;
        }
    }
    return NDL_OK;
}

ndl_status ndl_estimate_map(const ndl_map *map, ndl_estimate **out, ndl_error *err)
{
    *out = NULL;
    ndl_arena arena = {0};
    grid g = {.map = map};
    ndl_estimate *e = calloc(1, sizeof *e + map->line_count * sizeof *e->places);
    hitbox *boxes = NDL_NEW(&arena, hitbox, map->line_count);
    ndl_status status =
        e && boxes && make_grid(&g, &arena, boxes) ? NDL_OK : ndl_out_of_memory(err);
    if (!status) {
        *e =
            (ndl_estimate){.places = (ndl_estimate_place *)(e + 1), .place_count = map->line_count};
        status = rate_places(&g, e->places, err);
    }
    ndl_arena_free(&arena);
    if (status) {
        free(e);
        return status;
    }
    find_peaks(e);
    *out = e;
    return NDL_OK;
}

void ndl_estimate_free(ndl_estimate *estimate)
{
    free(estimate);
}

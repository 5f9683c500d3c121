#include "catalog/fingerprints/walks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

enum {
    STEPS = 5,
    // Distances are rounded to this many units. Most are a multiple of it already, so the rounding
    // of vertices after a turn by an odd angle seldom changes them.
    GRAIN = 8,
    LEAST_LENGTHS = 3, // Different ones, among a walk's steps. Stairs and octagons have fewer.
    SAMPLED_ONE_IN = 12,
    LEAST_PRINTS = 96, // A small map has a larger share of its walks in the index.
    PRINT_BITS = 47,   // As much as SQLite stores in six bytes.
};

// A ray is a linedef taken in one direction, and is numbered 2 * line + the end at which it starts.
typedef struct graph {
    const ndl_map_shape *shape;
    uint32_t *turns[2]; // For each ray, the next after the sharpest right and left turn.
} graph;

static ndl_grid_point start_of(const ndl_map_shape *shape, uint32_t ray)
{
    return shape->lines[ray / 2].ends[ray % 2];
}

static uint32_t spot_key(ndl_grid_point spot)
{
    return (uint32_t)(uint16_t)spot.x << 16 | (uint16_t)spot.y;
}

// Grows with the angle, and needs no trigonometry.
static uint32_t direction_key(ndl_grid_point from, ndl_grid_point to)
{
    const uint32_t quarter = 1U << 29;
    int64_t dx = to.x - from.x, dy = to.y - from.y;
    uint32_t rise = (uint32_t)(dy * quarter / NDL_MAX(llabs(dx) + llabs(dy), 1));
    return dx < 0 ? 2 * quarter - rise : dy < 0 ? 4 * quarter + rise : rise;
}

static bool link_rays(ndl_arena *arena, graph *g)
{
    uint32_t count = 2 * g->shape->line_count;
    ndl_keyed *rays = NDL_NEW(arena, ndl_keyed, count);
    g->turns[0] = NDL_NEW(arena, uint32_t, count);
    g->turns[1] = NDL_NEW(arena, uint32_t, count);
    if (arena->failed)
        return false;
    for (uint32_t ray = 0; ray < count; ray++) {
        ndl_grid_point from = start_of(g->shape, ray), to = start_of(g->shape, ray ^ 1);
        rays[ray] = (ndl_keyed){(uint64_t)spot_key(from) << 32 | direction_key(from, to), ray};
    }
    ndl_sort_keyed(rays, count);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        bool is_last = i + 1 == count || rays[i + 1].key >> 32 != rays[i].key >> 32;
        uint32_t ray = rays[i].index, anticlockwise = rays[is_last ? first : i + 1].index;
        g->turns[0][ray ^ 1] = anticlockwise;
        g->turns[1][anticlockwise ^ 1] = ray;
        first = is_last ? i + 1 : first;
    }
    return true;
}

// Bit n of `lefts` makes turn n a left one. Returns false if the walk meets itself.
static bool follow(const graph *g, uint32_t ray, unsigned lefts, ndl_grid_point spots[STEPS + 1])
{
    spots[0] = start_of(g->shape, ray);
    for (int step = 1; step <= STEPS; step++, lefts >>= 1) {
        spots[step] = start_of(g->shape, ray ^ 1);
        for (int earlier = 0; earlier < step; earlier++)
            if (spot_key(spots[earlier]) == spot_key(spots[step]))
                return false;
        ray = g->turns[lefts & 1][ray];
    }
    return true;
}

static uint32_t distance(ndl_grid_point a, ndl_grid_point b)
{
    double dx = a.x - b.x, dy = a.y - b.y;
    return (uint32_t)(sqrt(dx * dx + dy * dy) / GRAIN + 0.5);
}

static int side_of(const ndl_grid_point spots[STEPS + 1])
{
    int64_t area = 0;
    for (int i = 1; i < STEPS; i++)
        area += (int64_t)(spots[i].x - spots[0].x) * (spots[i + 1].y - spots[0].y) -
                (int64_t)(spots[i].y - spots[0].y) * (spots[i + 1].x - spots[0].x);
    return (area > 0) - (area < 0);
}

// Returns false for a walk that says too little.
static bool describe(const ndl_grid_point spots[STEPS + 1], ndl_wall_walk *walk, uint64_t *hash)
{
    // Steps alternate with the chords across two steps, so the list reversed is the walk reversed.
    enum { MEASURES = 2 * STEPS - 1 };
    uint32_t measures[MEASURES];
    int lengths = 0;
    for (int i = 0; i < MEASURES; i += 2) {
        measures[i] = distance(spots[i / 2], spots[i / 2 + 1]);
        bool is_new = true;
        for (int earlier = 0; earlier < i; earlier += 2)
            is_new &= measures[earlier] != measures[i];
        lengths += is_new;
    }
    int side = side_of(spots);
    if (lengths < LEAST_LENGTHS || !side)
        return false;
    for (int i = 1; i < MEASURES; i += 2)
        measures[i] = distance(spots[i / 2], spots[i / 2 + 2]);

    int differ = 0;
    while (differ < STEPS && measures[differ] == measures[MEASURES - 1 - differ])
        differ++;
    if (differ == STEPS)
        return false;
    bool reversed = measures[differ] > measures[MEASURES - 1 - differ];
    *hash = distance(spots[0], spots[STEPS]);
    for (int i = 0; i < MEASURES; i++)
        *hash = ndl_mix(*hash + 1) + measures[reversed ? MEASURES - 1 - i : i];
    *hash = ndl_mix(*hash);
    *walk = reversed ? (ndl_wall_walk){spots[STEPS], spots[0], -side}
                     : (ndl_wall_walk){spots[0], spots[STEPS], side};
    return true;
}

ndl_walks ndl_walks_of(ndl_arena *arena, const ndl_map_shape *shape)
{
    // Backwards or in a mirror, each of these is one of the others.
    static const unsigned patterns[] = {0x0, 0xF, 0x5, 0xA};
    enum { PATTERNS = NDL_COUNT(patterns) };
    graph g = {.shape = shape};
    size_t most = (size_t)shape->line_count * PATTERNS;
    ndl_wall_walk *items = NDL_NEW(arena, ndl_wall_walk, most);
    ndl_keyed *by_hash = NDL_NEW(arena, ndl_keyed, most);
    if (!link_rays(arena, &g))
        return (ndl_walks){0};

    uint32_t count = 0;
    for (uint32_t ray = 0; ray < 2 * shape->line_count; ray++) {
        ndl_grid_point walks[PATTERNS][STEPS + 1] = {0};
        for (size_t p = 0; p < PATTERNS && count < most; p++) {
            // Every walk is met from both its ends, and by several patterns if it has no fork.
            bool is_new = follow(&g, ray, patterns[p], walks[p]) &&
                          spot_key(walks[p][0]) < spot_key(walks[p][STEPS]);
            for (size_t earlier = 0; earlier < p && is_new; earlier++)
                is_new = memcmp(walks[earlier], walks[p], sizeof walks[p]) != 0;
            if (is_new && describe(walks[p], &items[count], &by_hash[count].key)) {
                by_hash[count].index = count;
                count++;
            }
        }
    }
    ndl_sort_keyed(by_hash, count);
    return (ndl_walks){items, by_hash, count};
}

const int64_t *ndl_prints_of(ndl_arena *arena, const ndl_walks *walks, uint32_t *count)
{
    int64_t *prints = NDL_NEW(arena, int64_t, walks->count);
    *count = 0;
    for (uint32_t i = 0; prints && i < walks->count; i++) {
        uint64_t hash = walks->by_hash[i].key;
        if (hash > UINT64_MAX / SAMPLED_ONE_IN && *count >= LEAST_PRINTS)
            break;
        if (i == 0 || hash != walks->by_hash[i - 1].key)
            prints[(*count)++] = (int64_t)(hash & (((uint64_t)1 << PRINT_BITS) - 1));
    }
    if (*count < NDL_LEAST_WALKS)
        *count = 0;
    return prints;
}

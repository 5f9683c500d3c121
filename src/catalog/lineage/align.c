// Two walks with one hash suggest a placement. The suggestion that most other such pairs agree
// with is then fitted to all of those.
#include "catalog/lineage/align.h"

#include <math.h>

enum {
    MOST_MATCHES_PER_HASH = 32, // A walk that a map repeats often does not say where it is.
    MOST_MATCHES = 8192, // The hashes are in no useful order, so the first are a fair sample.
    SUGGESTIONS = 192,
    JURORS = 1024,
};

// In map units. One walk gives the angle only roughly, so the first test is the loosest.
static const double TOLERANCES[] = {24, 12, 4, 2};

typedef struct match {
    const ndl_wall_walk *a, *b;
    uint64_t hash;
} match;

typedef struct matches {
    match *items;
    uint32_t count;
} matches;

static uint32_t run_length(const ndl_walks *walks, uint32_t first)
{
    uint32_t end = first + 1;
    while (end < walks->count && walks->by_hash[end].key == walks->by_hash[first].key)
        end++;
    return end - first;
}

// Of a walk that is repeated too often, only the first few in one map are paired, with all in the
// other: so a map that is tiled with one room still finds that room.
static void pair_runs(const ndl_walks *a, uint32_t i, uint32_t in_a, const ndl_walks *b, uint32_t j,
                      uint32_t in_b, matches *found)
{
    for (uint32_t n = 0; n < (uint64_t)in_a * in_b && n < MOST_MATCHES_PER_HASH; n++) {
        uint32_t from_a = in_a <= in_b ? n / in_b : n % in_a;
        uint32_t from_b = in_a <= in_b ? n % in_b : n / in_a;
        if (found->count < MOST_MATCHES)
            found->items[found->count++] =
                (match){&a->items[a->by_hash[i + from_a].index],
                        &b->items[b->by_hash[j + from_b].index], a->by_hash[i].key};
    }
}

static void find_matches(const ndl_walks *a, const ndl_walks *b, matches *found)
{
    for (uint32_t i = 0, j = 0; i < a->count && j < b->count && found->count < MOST_MATCHES;) {
        uint64_t first = a->by_hash[i].key, second = b->by_hash[j].key;
        uint32_t in_a = first <= second ? run_length(a, i) : 0;
        uint32_t in_b = second <= first ? run_length(b, j) : 0;
        pair_runs(a, i, in_a, b, j, in_b, found);
        i += in_a;
        j += in_b;
    }
}

static bool is_near(ndl_position placed, ndl_grid_point spot, double tolerance)
{
    return fabs(placed.x - spot.x) <= tolerance && fabs(placed.y - spot.y) <= tolerance;
}

static bool agrees(const match *m, const ndl_placement *placement, double tolerance)
{
    return (m->a->side != m->b->side) == placement->mirrors &&
           is_near(ndl_place(placement, m->a->start), m->b->start, tolerance) &&
           is_near(ndl_place(placement, m->a->end), m->b->end, tolerance);
}

// The sums for a least-squares fit of pairs of points.
typedef struct fitting {
    bool mirrors;
    double count, along, across;
    ndl_position from, to;
} fitting;

static void add_points(fitting *sums, ndl_grid_point from, ndl_grid_point to)
{
    double x = sums->mirrors ? -from.x : from.x, y = from.y;
    sums->count++;
    sums->along += x * to.x + y * to.y;
    sums->across += x * to.y - y * to.x;
    sums->from = (ndl_position){sums->from.x + x, sums->from.y + y};
    sums->to = (ndl_position){sums->to.x + to.x, sums->to.y + to.y};
}

static void add_match(fitting *sums, const match *m)
{
    add_points(sums, m->a->start, m->b->start);
    add_points(sums, m->a->end, m->b->end);
}

static ndl_placement fit(const fitting *sums)
{
    const double least_sine = 1e-3; // Anything nearer to a quarter turn is one.
    ndl_position from = {sums->from.x / sums->count, sums->from.y / sums->count};
    ndl_position to = {sums->to.x / sums->count, sums->to.y / sums->count};
    double along = sums->along / sums->count - (from.x * to.x + from.y * to.y);
    double across = sums->across / sums->count - (from.x * to.y - from.y * to.x);
    double length = sqrt(along * along + across * across);
    ndl_placement best = {
        sums->mirrors, length > 0 ? along / length : 1, length > 0 ? across / length : 0, {0, 0}};
    bool is_square = fabs(best.cosine) < least_sine || fabs(best.sine) < least_sine;
    if (is_square) {
        best.cosine = round(best.cosine);
        best.sine = round(best.sine);
    }
    best.shift = (ndl_position){to.x - (from.x * best.cosine - from.y * best.sine),
                                to.y - (from.x * best.sine + from.y * best.cosine)};
    if (is_square)
        best.shift = (ndl_position){round(best.shift.x), round(best.shift.y)};
    return best;
}

// How many different hashes agree, among the first `count` matches.
static uint32_t support(const matches *found, uint32_t count, const ndl_placement *placement,
                        double tolerance)
{
    uint32_t hashes = 0;
    const match *last = NULL;
    for (const match *m = found->items; m < found->items + count; m++) {
        if ((!last || last->hash != m->hash) && agrees(m, placement, tolerance)) {
            hashes++;
            last = m;
        }
    }
    return hashes;
}

// A symmetrical map fits in several ways, of which the plainest is the likeliest.
static uint32_t plainness(const ndl_placement *placement)
{
    return 4U * !placement->mirrors + 2U * (placement->cosine == 1) +
           (placement->shift.x == 0 && placement->shift.y == 0);
}

static ndl_placement best_suggestion(const matches *found)
{
    enum { PLAINNESSES = 8 };
    ndl_placement best = {.cosine = 1};
    uint32_t best_score = 0;
    for (uint32_t i = 0; i < NDL_MIN(found->count, (uint32_t)SUGGESTIONS); i++) {
        const match *m = &found->items[i];
        fitting sums = {.mirrors = m->a->side != m->b->side};
        add_match(&sums, m);
        ndl_placement tried = fit(&sums);
        if (i > 0 && tried.mirrors == best.mirrors && tried.cosine == best.cosine &&
            tried.shift.x == best.shift.x && tried.shift.y == best.shift.y)
            continue;
        uint32_t votes =
            support(found, NDL_MIN(found->count, (uint32_t)JURORS), &tried, TOLERANCES[0]);
        uint32_t score = votes * PLAINNESSES + plainness(&tried);
        if (score > best_score) {
            best = tried;
            best_score = score;
        }
    }
    return best;
}

uint32_t ndl_align(ndl_arena *arena, const ndl_walks *a, const ndl_walks *b, ndl_placement *out)
{
    matches found = {.items = NDL_NEW(arena, match, MOST_MATCHES)};
    if (found.items)
        find_matches(a, b, &found);
    *out = best_suggestion(&found);
    for (size_t pass = 0; pass < NDL_COUNT(TOLERANCES); pass++) {
        fitting sums = {.mirrors = out->mirrors};
        for (uint32_t i = 0; i < found.count; i++)
            if (agrees(&found.items[i], out, TOLERANCES[pass]))
                add_match(&sums, &found.items[i]);
        if (sums.count > 0)
            *out = fit(&sums);
    }
    return support(&found, found.count, out, TOLERANCES[NDL_COUNT(TOLERANCES) - 1]);
}

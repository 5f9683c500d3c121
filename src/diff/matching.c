// Finding each object's counterpart in the other version, by place and by what it is. Numbers are
// of no use: editors change them at every save.
#include <math.h>

#include "base/hash.h"
#include "base/sort.h"
#include "diff/comparison.h"

// Keeps the search for the nearest from being quadratic in a map that is wholly new.
enum { MOST_CANDIDATES = 512 };

// A thing or a linedef further than this from its like is taken for another one.
#define FARTHEST_MOVE (1024.0 * NDL_UNIT)

typedef uint64_t key_maker(const ndl_map *map, uint32_t index);
typedef ndl_vertex locator(const ndl_map *map, uint32_t index);

static uint64_t fold(uint64_t hash, int64_t value)
{
    return ndl_mix(hash + (uint64_t)value + 1);
}

static uint64_t fold_text(uint64_t hash, const char *text)
{
    while (*text)
        hash = fold(hash, *text++);
    return fold(hash, 0);
}

static uint64_t point_key(ndl_vertex v)
{
    return fold(fold(0, v.x), v.y);
}

// ---- Things ----

static ndl_vertex thing_place(const ndl_map *map, uint32_t i)
{
    return (ndl_vertex){map->things[i].x, map->things[i].y};
}

static uint64_t thing_type(const ndl_map *map, uint32_t i)
{
    return fold(0, map->things[i].type);
}

static uint64_t thing_spot(const ndl_map *map, uint32_t i)
{
    return point_key(thing_place(map, i));
}

static uint64_t thing_spot_and_type(const ndl_map *map, uint32_t i)
{
    return fold(thing_spot(map, i), map->things[i].type);
}

static uint64_t thing_whole(const ndl_map *map, uint32_t i)
{
    const ndl_thing *t = &map->things[i];
    uint64_t hash =
        fold(fold(fold(thing_spot_and_type(map, i), t->angle), t->stored_flags), t->flags);
    for (int arg = 0; arg < NDL_ARG_COUNT; arg++)
        hash = fold(hash, t->args[arg]);
    return fold(fold(fold(hash, t->z), t->id), t->special);
}

// ---- Linedefs ----

static ndl_vertex end_of(const ndl_map *map, uint32_t i, int end)
{
    return map->vertices[map->lines[i].vertex[end]];
}

static ndl_vertex line_place(const ndl_map *map, uint32_t i)
{
    ndl_vertex a = end_of(map, i, 0), b = end_of(map, i, 1);
    return (ndl_vertex){a.x / 2 + b.x / 2, a.y / 2 + b.y / 2};
}

static uint64_t line_look(const ndl_map *map, uint32_t i)
{
    const ndl_line *line = &map->lines[i];
    uint64_t hash = fold(fold(fold(0, line->flags), line->special), line->tag);
    for (int k = 0; k < 2 && line->side[k] != NDL_NONE; k++) {
        const ndl_side *side = &map->sides[line->side[k]];
        hash = fold_text(fold_text(fold_text(hash, side->upper), side->middle), side->lower);
    }
    return hash;
}

static uint64_t line_either_way(const ndl_map *map, uint32_t i)
{
    return point_key(end_of(map, i, 0)) + point_key(end_of(map, i, 1));
}

static uint64_t line_whole(const ndl_map *map, uint32_t i)
{
    return fold(line_either_way(map, i) + line_look(map, i), (int64_t)point_key(end_of(map, i, 0)));
}

// This and the next find a linedef whose other vertex was dragged.
static uint64_t line_start(const ndl_map *map, uint32_t i)
{
    return point_key(end_of(map, i, 0)) + line_look(map, i);
}

static uint64_t line_end(const ndl_map *map, uint32_t i)
{
    return point_key(end_of(map, i, 1)) + line_look(map, i);
}

static uint64_t line_vector(const ndl_map *map, uint32_t i)
{
    ndl_vertex a = end_of(map, i, 0), b = end_of(map, i, 1);
    return point_key((ndl_vertex){b.x - a.x, b.y - a.y}) + line_look(map, i);
}

bool ndl_is_flipped(const ndl_map_twins *twins, const ndl_line *before, const ndl_line *after)
{
    const ndl_vertex *old = twins->maps[NDL_BEFORE]->vertices,
                     *new = twins->maps[NDL_AFTER]->vertices;
    uint64_t start = point_key(old[before->vertex[0]]), end = point_key(old[before->vertex[1]]);
    return start != end && start == point_key(new[after->vertex[1]]) &&
           end == point_key(new[after->vertex[0]]);
}

// ---- Pairing ----

static void pair(const ndl_twins *twins, uint32_t before, uint32_t after)
{
    twins->of[NDL_BEFORE][before] = after;
    twins->of[NDL_AFTER][after] = before;
}

typedef struct pass {
    ndl_map_twins *twins;
    ndl_edited_kind kind;
    ndl_keyed *keyed[NDL_VERSIONS];
    locator *place;
} pass;

static uint32_t list_unpaired(const pass *p, int version, key_maker *key)
{
    const ndl_twins *twins = &p->twins->kinds[p->kind];
    uint32_t count = 0;
    for (uint32_t i = 0; i < twins->counts[version]; i++)
        if (twins->of[version][i] == NDL_NONE)
            p->keyed[version][count++] = (ndl_keyed){key(p->twins->maps[version], i), i};
    ndl_sort_keyed(p->keyed[version], count);
    return count;
}

// Pairs each unpaired object with the nearest unpaired one that has the same key.
static void pair_by(const pass *p, key_maker *key)
{
    const ndl_twins *twins = &p->twins->kinds[p->kind];
    uint32_t old_count = list_unpaired(p, NDL_BEFORE, key),
             new_count = list_unpaired(p, NDL_AFTER, key);
    const ndl_keyed *first = p->keyed[NDL_AFTER], *end = first + new_count;
    for (const ndl_keyed *old = p->keyed[NDL_BEFORE]; old < p->keyed[NDL_BEFORE] + old_count;
         old++) {
        while (first < end &&
               (first->key < old->key || twins->of[NDL_AFTER][first->index] != NDL_NONE))
            first++;
        ndl_vertex from = p->place(p->twins->maps[NDL_BEFORE], old->index);
        uint32_t best = NDL_NONE;
        double least = FARTHEST_MOVE;
        for (const ndl_keyed *c = first;
             c < end && c - first < MOST_CANDIDATES && c->key == old->key && least > 0; c++) {
            ndl_vertex to = p->place(p->twins->maps[NDL_AFTER], c->index);
            double distance = fabs((double)to.x - from.x) + fabs((double)to.y - from.y);
            if (distance < least && twins->of[NDL_AFTER][c->index] == NDL_NONE) {
                least = distance;
                best = c->index;
            }
        }
        if (best != NDL_NONE)
            pair(twins, old->index, best);
    }
}

// A sector has no place of its own. Its twin is the one behind most of the same sidedefs.
static void pair_sectors(ndl_arena *arena, ndl_map_twins *twins)
{
    const ndl_map *before = twins->maps[NDL_BEFORE], *after = twins->maps[NDL_AFTER];
    ndl_keyed *votes = NDL_NEW(arena, ndl_keyed, 2 * (size_t)before->line_count);
    ndl_keyed *ranked = NDL_NEW(arena, ndl_keyed, 2 * (size_t)before->line_count);
    uint32_t vote_count = 0, rank_count = 0;
    for (uint32_t i = 0; votes && ranked && i < 2 * before->line_count; i++) {
        uint32_t twin = twins->kinds[NDL_EDITED_LINEDEF].of[NDL_BEFORE][i / 2];
        if (twin == NDL_NONE)
            continue;
        const ndl_line *old = &before->lines[i / 2], *new = &after->lines[twin];
        int side = (int)(i % 2);
        uint32_t a = ndl_line_sector(before, old, side),
                 b = ndl_line_sector(after, new, side ^ ndl_is_flipped(twins, old, new));
        if (a != NDL_NONE && b != NDL_NONE)
            votes[vote_count++] = (ndl_keyed){(uint64_t)a << 32 | b, 0};
    }
    ndl_sort_keyed(votes, vote_count);
    for (uint32_t i = 0, end = 0; i < vote_count; i = end) {
        while (end < vote_count && votes[end].key == votes[i].key)
            end++;
        ranked[rank_count++] = (ndl_keyed){UINT32_MAX - (end - i), i};
    }
    ndl_sort_keyed(ranked, rank_count);
    const ndl_twins *sectors = &twins->kinds[NDL_EDITED_SECTOR];
    for (uint32_t i = 0; i < rank_count; i++) {
        uint32_t a = (uint32_t)(votes[ranked[i].index].key >> 32),
                 b = (uint32_t)votes[ranked[i].index].key;
        if (sectors->of[NDL_BEFORE][a] == NDL_NONE && sectors->of[NDL_AFTER][b] == NDL_NONE)
            pair(sectors, a, b);
    }
}

ndl_map_twins ndl_match_maps(ndl_arena *arena, const ndl_map *before, const ndl_map *after)
{
    static key_maker *const thing_keys[] = {thing_whole, thing_spot_and_type, thing_spot,
                                            thing_type};
    static key_maker *const line_keys[] = {line_whole, line_either_way, line_start, line_end,
                                           line_vector};
    ndl_map_twins twins = {.maps = {before, after}};
    pass p = {.twins = &twins};
    for (int v = 0; v < NDL_VERSIONS; v++) {
        const ndl_map *map = twins.maps[v];
        const uint32_t counts[NDL_EDITED_KINDS] = {map->thing_count, map->line_count,
                                                   map->sector_count};
        p.keyed[v] = NDL_NEW(arena, ndl_keyed, NDL_MAX(map->thing_count, map->line_count));
        for (int kind = 0; kind < NDL_EDITED_KINDS; kind++) {
            uint32_t *of = twins.kinds[kind].of[v] = NDL_NEW(arena, uint32_t, counts[kind]);
            twins.kinds[kind].counts[v] = counts[kind];
            for (uint32_t i = 0; of && i < counts[kind]; i++)
                of[i] = NDL_NONE;
        }
    }
    if (arena->failed)
        return twins;
    p.place = thing_place;
    for (size_t i = 0; i < NDL_COUNT(thing_keys); i++)
        pair_by(&p, thing_keys[i]);
    p.kind = NDL_EDITED_LINEDEF;
    p.place = line_place;
    for (size_t i = 0; i < NDL_COUNT(line_keys); i++)
        pair_by(&p, line_keys[i]);
    pair_sectors(arena, &twins);
    return twins;
}

#include "catalog/lineage/relations.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/meter.h"
#include "platform/pool.h"
#include "platform/threads.h"

ndl_holding ndl_read_holding(ndl_arena *arena, sqlite3_stmt *row)
{
    return (ndl_holding){ndl_keep_text(arena, ndl_sql_text_or(row, 0, "")),
                         ndl_keep_text(arena, ndl_sql_text_or(row, 1, "")),
                         ndl_keep_text(arena, ndl_sql_text(row, 2)),
                         ndl_keep_text(arena, ndl_sql_text_or(row, 3, "")), ndl_sql_u32(row, 4)};
}

ndl_map_list ndl_list_maps(ndl_arena *arena, ndl_catalog *catalog)
{
    size_t most =
        (size_t)ndl_sql_number(catalog, ndl_sql_bind(catalog, "SELECT count(*) FROM maps", NULL));
    ndl_map_list list = {.items = NDL_NEW(arena, ndl_listed_map, most)};
    ndl_keyed *by_id = NDL_NEW(arena, ndl_keyed, most);
    if (arena->failed)
        return list;
    sqlite3_stmt *row =
        NDL_QUERY(catalog,
                  "SELECT o.path, o.sha1, o.date, m.name, m.number, m.id, o.id"
                  " FROM overview o JOIN maps m ON m.file = o.id WHERE m.linedefs > 0"
                  " ORDER BY o.date IS NULL, o.date, o.path, o.id, m.number LIMIT ?",
                  SQL_INT(most));
    for (; ndl_sql_row(catalog, row); list.count++) {
        list.items[list.count] =
            (ndl_listed_map){sqlite3_column_int64(row, 5), sqlite3_column_int64(row, 6),
                             ndl_read_holding(arena, row)};
        by_id[list.count] = (ndl_keyed){(uint64_t)list.items[list.count].id, list.count};
    }
    ndl_sort_keyed(by_id, list.count);
    list.by_id = (ndl_keyed_run){by_id, list.count};
    return list;
}

uint32_t ndl_find_listed_map(const ndl_map_list *list, int64_t id)
{
    ndl_keyed_run found = ndl_keyed_find(list->by_id, (uint64_t)id);
    return found.count ? found.at->index : NDL_NONE;
}

bool ndl_is_older(const ndl_holding *a, const ndl_holding *b)
{
    return a->date && b->date && strcmp(a->date, b->date) < 0;
}

ndl_relation ndl_relation_of(const ndl_holding *a, const ndl_holding *b, const ndl_likeness *like)
{
    double degrees = atan2(like->placement.sine, like->placement.cosine) * 180 / M_PI;
    return (ndl_relation){.a = *a,
                          .b = *b,
                          .a_is_older = ndl_is_older(a, b),
                          .changes = like->changes,
                          .shared_lines = like->shared_lines,
                          .lines_of_a = like->lines_of_a,
                          .lines_of_b = like->lines_of_b,
                          .similarity = 2.0 * like->shared_lines /
                                        NDL_MAX(like->lines_of_a + like->lines_of_b, 1U),
                          .degrees = degrees < 0 ? degrees + 360 : fabs(degrees)};
}

// ---- Comparing each map with its candidates ----

typedef struct found_pairs {
    const ndl_kinship *items;
    uint32_t count;
} found_pairs;

typedef struct search {
    ndl_map_list maps;
    ndl_print_index index;
    ndl_ballot *ballots; // By worker.
    found_pairs *found;  // By the newer map.
    ndl_meter meter;
    ndl_mutex lock; // For these two.
    ndl_catalog *catalog;
    ndl_arena *arena;
} search;

static ndl_map_shape fetch(search *s, ndl_arena *arena, uint32_t map)
{
    ndl_lock(&s->lock);
    ndl_map_shape shape = ndl_shape_fetch(arena, s->catalog, s->maps.items[map].id);
    ndl_unlock(&s->lock);
    return shape;
}

static void keep_pairs(search *s, uint32_t map, const ndl_kinship *pairs, uint32_t count,
                       bool failed)
{
    ndl_lock(&s->lock);
    ndl_kinship *kept = count ? NDL_NEW(s->arena, ndl_kinship, count) : NULL;
    if (kept)
        s->found[map] = (found_pairs){memcpy(kept, pairs, count * sizeof *kept), count};
    s->arena->failed |= failed;
    ndl_unlock(&s->lock);
}

static void compare_with_older(void *context, size_t item, uint32_t worker)
{
    search *s = context;
    uint32_t map = (uint32_t)item, candidates[NDL_MOST_CANDIDATES], pair_count = 0;
    if (!ndl_meter_advance(&s->meter, 1))
        return;
    ndl_vote_for_older(&s->index, map, &s->ballots[worker]);
    uint32_t count = ndl_elect(&s->ballots[worker], candidates);
    if (!count)
        return;
    ndl_kinship pairs[NDL_MOST_CANDIDATES];
    ndl_arena own = {0};
    ndl_map_shape newer = fetch(s, &own, map);
    ndl_walks newer_walks = ndl_walks_of(&own, &newer);
    for (uint32_t i = 0; i < count && !own.failed; i++) {
        ndl_arena scratch = {0};
        ndl_map_shape older = fetch(s, &scratch, candidates[i]);
        ndl_walks older_walks = ndl_walks_of(&scratch, &older);
        ndl_likeness like =
            ndl_compare_shapes(&scratch, &older, &older_walks, &newer, &newer_walks);
        if (like.changes)
            pairs[pair_count++] = (ndl_kinship){candidates[i], map, like};
        own.failed = scratch.failed;
        ndl_arena_free(&scratch);
    }
    keep_pairs(s, map, pairs, pair_count, own.failed);
    ndl_arena_free(&own);
}

static void gather(search *s, ndl_relation_search *out)
{
    size_t total = 0;
    for (uint32_t map = 0; map < s->maps.count; map++)
        total += s->found[map].count;
    ndl_kinship *pairs = NDL_NEW(s->arena, ndl_kinship, total);
    *out = (ndl_relation_search){s->maps, pairs, 0};
    for (uint32_t map = 0; pairs && map < s->maps.count; map++)
        for (uint32_t i = 0; i < s->found[map].count; i++)
            pairs[out->pair_count++] = s->found[map].items[i];
}

ndl_status ndl_find_relations(ndl_arena *arena, ndl_catalog *catalog, uint32_t threads,
                              ndl_progress progress, ndl_relation_search *out, ndl_error *err)
{
    search s = {.lock = NDL_MUTEX_INIT, .catalog = catalog, .arena = arena};
    ndl_arena scratch = {0};
    ndl_pool *pool = ndl_pool_create(threads);
    s.maps = ndl_list_maps(arena, catalog);
    s.index = ndl_load_prints(&scratch, catalog, &s.maps);
    s.found = NDL_NEW(&scratch, found_pairs, s.maps.count);
    s.ballots = NDL_NEW(&scratch, ndl_ballot, ndl_pool_size(pool));
    for (uint32_t i = 0; s.ballots && i < ndl_pool_size(pool); i++)
        s.ballots[i] = ndl_new_ballot(&scratch, s.maps.count);
    s.meter.progress = progress;
    s.meter.total = s.maps.count;
    arena->failed |= scratch.failed;
    if (!arena->failed && !catalog->failure.status) {
        ndl_pool_for(pool, s.maps.count, compare_with_older, &s);
        gather(&s, out);
    }
    ndl_pool_free(pool);
    ndl_arena_free(&scratch);
    ndl_mutex_free(&s.lock);
    ndl_status status = ndl_sql_status(catalog, err);
    return status              ? status
           : arena->failed     ? ndl_out_of_memory(err)
           : s.meter.cancelled ? ndl_cancelled(err)
                               : NDL_OK;
}

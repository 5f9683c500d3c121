// Choosing, by their prints, the few maps that each is compared with. The work for one map is
// bounded however large the catalogue grows.
#include "catalog/lineage/relations.h"

#include <stdlib.h>

#include "base/sort.h"

enum {
    // Many maps have a print because it is a common shape, or because they are one large family. In
    // a family they share so many that light votes add up.
    RARE_HOLDERS = 16,
    RARE_VOTES = 4,
    COMMON_VOTES = 1,
    ENOUGH_VOTES = 3 * RARE_VOTES,
    OLDEST_HOLDERS = 64, // A map is voted for by no other holders than these.
    OLDEST_CANDIDATES = 4,
};

ndl_ballot ndl_new_ballot(ndl_arena *arena, uint32_t map_count)
{
    return (ndl_ballot){NDL_NEW(arena, uint32_t, map_count), NDL_NEW(arena, uint32_t, map_count),
                        0};
}

void ndl_vote(ndl_ballot *ballot, uint32_t map, uint32_t holders)
{
    if (!ballot->votes[map])
        ballot->voters[ballot->voter_count++] = map;
    ballot->votes[map] += holders <= RARE_HOLDERS ? RARE_VOTES : COMMON_VOTES;
}

// Keeps the `most` lowest keys, in order.
static void keep_lowest(ndl_keyed *kept, uint32_t *count, uint32_t most, ndl_keyed item)
{
    if (*count == most && item.key > kept[most - 1].key)
        return;
    uint32_t at = *count < most ? (*count)++ : most - 1;
    for (; at > 0 && kept[at - 1].key > item.key; at--)
        kept[at] = kept[at - 1];
    kept[at] = item;
}

uint32_t ndl_elect(ndl_ballot *ballot, uint32_t candidates[NDL_MOST_CANDIDATES])
{
    ndl_keyed best[NDL_MOST_CANDIDATES], oldest[OLDEST_CANDIDATES];
    uint32_t best_count = 0, oldest_count = 0, count = 0;
    for (uint32_t i = 0; i < ballot->voter_count; i++) {
        uint32_t map = ballot->voters[i], votes = ballot->votes[map];
        ballot->votes[map] = 0;
        if (votes < ENOUGH_VOTES)
            continue;
        keep_lowest(best, &best_count, NDL_MOST_CANDIDATES,
                    (ndl_keyed){(uint64_t)~votes << 32 | map, map});
        keep_lowest(oldest, &oldest_count, OLDEST_CANDIDATES, (ndl_keyed){map, map});
    }
    ballot->voter_count = 0;
    for (; count < oldest_count; count++)
        candidates[count] = oldest[count].index;
    for (uint32_t i = 0; i < best_count && count < NDL_MOST_CANDIDATES; i++)
        if (best[i].index > oldest[oldest_count - 1].index)
            candidates[count++] = best[i].index;
    return count;
}

typedef struct loading {
    uint32_t *holders, *starts, *print_at;
    uint32_t holder_count, print_count;
} loading;

static void end_print(loading *l)
{
    uint32_t first = l->starts[l->print_count];
    if (l->holder_count - first < 2) {
        l->holder_count = first;
        return;
    }
    qsort(l->holders + first, l->holder_count - first, sizeof *l->holders, ndl_compare_u32);
    for (uint32_t i = first; i < l->holder_count; i++)
        l->print_at[i] = l->print_count;
    l->starts[++l->print_count] = l->holder_count;
}

ndl_print_index ndl_load_prints(ndl_arena *arena, ndl_catalog *catalog, const ndl_map_list *maps)
{
    int64_t most =
        ndl_sql_number(catalog, ndl_sql_bind(catalog, "SELECT count(*) FROM prints", NULL));
    if (most >= NDL_NONE) {
        ndl_sql_fail(catalog, NDL_ERROR_LIMIT, "it has too many maps to compare");
        return (ndl_print_index){0};
    }
    loading l = {.holders = NDL_NEW(arena, uint32_t, (size_t)most),
                 .starts = NDL_NEW(arena, uint32_t, (size_t)most / 2 + 1),
                 .print_at = NDL_NEW(arena, uint32_t, (size_t)most)};
    if (arena->failed)
        return (ndl_print_index){0};
    sqlite3_stmt *row =
        NDL_QUERY(catalog, "SELECT * FROM prints ORDER BY print LIMIT ?", SQL_INT(most));
    for (int64_t last = -1; ndl_sql_row(catalog, row); last = sqlite3_column_int64(row, 0)) {
        if (sqlite3_column_int64(row, 0) != last)
            end_print(&l);
        uint32_t map = ndl_find_listed_map(maps, sqlite3_column_int64(row, 1));
        if (map != NDL_NONE)
            l.holders[l.holder_count++] = map;
    }
    end_print(&l);
    return (ndl_print_index){l.holders, l.starts, l.print_at,
                             ndl_group_items(arena, l.holders, l.holder_count, maps->count)};
}

void ndl_vote_for_older(const ndl_print_index *index, uint32_t map, ndl_ballot *ballot)
{
    for (uint32_t i = index->of_maps.starts[map]; i < index->of_maps.starts[map + 1]; i++) {
        uint32_t own = index->of_maps.items[i], print = index->print_at[own];
        uint32_t first = index->starts[print], holders = index->starts[print + 1] - first;
        for (uint32_t at = first; at < own && at - first < OLDEST_HOLDERS; at++)
            ndl_vote(ballot, index->holders[at], holders);
    }
}

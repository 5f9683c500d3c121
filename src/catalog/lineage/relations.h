// Finding the related maps of a catalogue.
#ifndef NDL_CATALOG_LINEAGE_RELATIONS_H
#define NDL_CATALOG_LINEAGE_RELATIONS_H

#include "base/groups.h"
#include "catalog/lineage/compare.h"

typedef struct ndl_listed_map {
    int64_t id, file;
    ndl_holding holding;
} ndl_listed_map;

// The maps that have a shape: the oldest first, and those with no date last.
typedef struct ndl_map_list {
    ndl_listed_map *items;
    uint32_t count;
    ndl_keyed_run by_id;
} ndl_map_list;

// Test the arena and the catalogue for failure.
ndl_map_list ndl_list_maps(ndl_arena *arena, ndl_catalog *catalog);

// Its place in the list, or NDL_NONE.
uint32_t ndl_find_listed_map(const ndl_map_list *list, int64_t id);

// ---- candidates.c ----

// How strongly the prints that a map shares with each other map point to it.
typedef struct ndl_ballot {
    uint32_t *votes; // By map.
    uint32_t *voters, voter_count;
} ndl_ballot;

// Test the arena for failure.
ndl_ballot ndl_new_ballot(ndl_arena *arena, uint32_t map_count);

// For a print that `holders` maps have.
void ndl_vote(ndl_ballot *ballot, uint32_t map, uint32_t holders);

enum { NDL_MOST_CANDIDATES = 32 };

// The maps worth comparing: of those with enough votes, the oldest few and those with the most.
// Clears the ballot.
uint32_t ndl_elect(ndl_ballot *ballot, uint32_t candidates[NDL_MOST_CANDIDATES]);

// The prints that several maps have, from both sides. Threads may share it.
typedef struct ndl_print_index {
    const uint32_t *holders; // Those of print p, oldest first, are from starts[p] to starts[p + 1].
    const uint32_t *starts;
    const uint32_t *print_at; // For each place in `holders`.
    ndl_groups of_maps;       // Places in `holders`.
} ndl_print_index;

// Test the arena and the catalogue for failure.
ndl_print_index ndl_load_prints(ndl_arena *arena, ndl_catalog *catalog, const ndl_map_list *maps);

void ndl_vote_for_older(const ndl_print_index *index, uint32_t map, ndl_ballot *ballot);

// ---- lineage.c ----

typedef struct ndl_kinship {
    uint32_t older, newer; // Places in the list.
    ndl_likeness likeness; // Of the older, as `a`, and the newer.
} ndl_kinship;

typedef struct ndl_relation_search {
    ndl_map_list maps;
    const ndl_kinship *pairs; // In the order of the newer.
    uint32_t pair_count;
} ndl_relation_search;

// The result is the arena's.
NDL_NODISCARD ndl_status ndl_find_relations(ndl_arena *arena, ndl_catalog *catalog,
                                            uint32_t threads, ndl_progress progress,
                                            ndl_relation_search *out, ndl_error *err);

ndl_relation ndl_relation_of(const ndl_holding *a, const ndl_holding *b, const ndl_likeness *like);

// From the first five columns, in the order of its members. Test the arena for failure.
ndl_holding ndl_read_holding(ndl_arena *arena, sqlite3_stmt *row);

// False unless both have dates.
bool ndl_is_older(const ndl_holding *a, const ndl_holding *b);

// Lumps smaller than this, such as blank pictures and silences, are too alike to tell anything.
// Saying "size > 0" too lets SQLite use the index.
#define NDL_TELLING_LUMP "l.size > 0 AND l.size >= 128 AND l.kind IN ('music', 'sound', 'graphic')"

#endif

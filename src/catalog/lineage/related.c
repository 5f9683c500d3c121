// The relations of a whole catalogue, or of one file with it.
#include <stdlib.h>

#include "base/error.h"
#include "catalog/lineage/relations.h"
#include "catalog/scan/scan.h"

typedef struct owned_relations {
    ndl_relations relations;
    ndl_arena arena;
    ndl_relation *pairs;
    ndl_shared_lump *lumps;
    ndl_holding *holders; // Of all the lumps, one after another.
    size_t pair_capacity, lump_capacity, holder_count, holder_capacity;
} owned_relations;

static void add_pair(owned_relations *r, ndl_relation pair)
{
    if (NDL_RESERVE(r->pairs, r->pair_capacity, r->relations.pair_count + 1))
        r->pairs[r->relations.pair_count++] = pair;
    else
        r->arena.failed = true;
}

// ---- Lumps ----

static int by_age(const void *first, const void *second)
{
    const ndl_holding *a = first, *b = second;
    int order = strcmp(a->date ? a->date : "~", b->date ? b->date : "~");
    order = order ? order : strcmp(a->path, b->path);
    return order ? order : strcmp(a->sha1, b->sha1);
}

// `lump` has its hash, kind and size. Returns how many holders there were.
static uint32_t add_holders(owned_relations *r, ndl_catalog *catalog, sqlite3_stmt *lump)
{
    size_t before = r->holder_count;
    sqlite3_stmt *row =
        NDL_QUERY(catalog,
                  "SELECT o.path, o.sha1, o.date, l.name, min(l.number)"
                  " FROM lumps l JOIN overview o ON o.id = l.file"
                  " WHERE l.hash = ? AND l.kind = ? AND l.size = ? AND l.size > 0 GROUP BY o.id",
                  SQL_INT(sqlite3_column_int64(lump, 0)), SQL_TEXT(ndl_sql_text(lump, 1)),
                  SQL_INT(sqlite3_column_int64(lump, 2)));
    while (ndl_sql_row(catalog, row)) {
        if (NDL_RESERVE(r->holders, r->holder_capacity, r->holder_count + 1))
            r->holders[r->holder_count++] = ndl_read_holding(&r->arena, row);
        else
            r->arena.failed = true;
    }
    return (uint32_t)(r->holder_count - before);
}

// `guest` is NULL for the lumps that the catalogue's own files share.
static void add_lumps(owned_relations *r, ndl_catalog *catalog, ndl_catalog *guest)
{
    ndl_catalog *asker = guest ? guest : catalog;
    sqlite3_stmt *lump = NDL_QUERY(asker,
                                   "SELECT hash, kind, size FROM lumps l WHERE " NDL_TELLING_LUMP
                                   " GROUP BY hash, kind, size HAVING ? OR min(file) < max(file)",
                                   SQL_INT(guest != NULL));
    while (ndl_sql_row(asker, lump)) {
        size_t first = r->holder_count;
        uint32_t count = add_holders(r, catalog, lump);
        if (count && guest)
            count += add_holders(r, guest, lump);
        r->arena.failed |= !NDL_RESERVE(r->lumps, r->lump_capacity, r->relations.lump_count + 1);
        if (count < 2 || r->arena.failed) {
            r->holder_count = first;
            continue;
        }
        qsort(r->holders + first, count, sizeof *r->holders, by_age);
        r->lumps[r->relations.lump_count++] =
            (ndl_shared_lump){ndl_keep_text(&r->arena, ndl_sql_text(lump, 1)),
                              (uint64_t)sqlite3_column_int64(lump, 0),
                              (uint64_t)sqlite3_column_int64(lump, 2), NULL, count};
    }
}

// ---- The whole catalogue ----

// A file that is in several places is listed under the oldest, and its maps are paired from there
// with each of the others. Only a map that is not trivial has prints.
static void add_plain_copies(owned_relations *r, ndl_catalog *catalog, const ndl_map_list *maps)
{
    sqlite3_stmt *row = ndl_sql_bind(
        catalog,
        "SELECT p.path, o.sha1, p.date, m.name, m.number, m.id, m.linedefs FROM overview o"
        " JOIN places p ON p.file = o.id AND p.id != o.place JOIN maps m ON m.file = o.id"
        " WHERE m.id IN (SELECT map FROM prints)",
        NULL);
    while (ndl_sql_row(catalog, row)) {
        uint32_t map = ndl_find_listed_map(maps, sqlite3_column_int64(row, 5));
        uint32_t lines = ndl_sql_u32(row, 6);
        ndl_holding copy = ndl_read_holding(&r->arena, row);
        ndl_likeness same = {1U << NDL_COPY_IDENTICAL, lines, lines, lines, {.cosine = 1}};
        if (map != NDL_NONE)
            add_pair(r, ndl_relation_of(&maps->items[map].holding, &copy, &same));
    }
}

static ndl_status relate_all(owned_relations *r, ndl_catalog *catalog,
                             const ndl_related_options *options, ndl_error *err)
{
    ndl_relation_search lineage;
    ndl_status status =
        ndl_find_relations(&r->arena, catalog, options->threads, options->progress, &lineage, err);
    if (status)
        return status;
    for (const ndl_kinship *pair = lineage.pairs; pair < lineage.pairs + lineage.pair_count; pair++)
        add_pair(r, ndl_relation_of(&lineage.maps.items[pair->older].holding,
                                    &lineage.maps.items[pair->newer].holding, &pair->likeness));
    add_plain_copies(r, catalog, &lineage.maps);
    add_lumps(r, catalog, NULL);
    return NDL_OK;
}

// ---- One file ----

static void vote_for_holders(ndl_catalog *catalog, const ndl_map_list *maps, int64_t print,
                             ndl_ballot *ballot)
{
    sqlite3_stmt *row = NDL_QUERY(
        catalog, "SELECT map, count(*) OVER () FROM prints WHERE print = ?", SQL_INT(print));
    while (ndl_sql_row(catalog, row)) {
        uint32_t map = ndl_find_listed_map(maps, sqlite3_column_int64(row, 0));
        if (map != NDL_NONE)
            ndl_vote(ballot, map, ndl_sql_u32(row, 1));
    }
}

static void relate_map(owned_relations *r, ndl_catalog *catalog, const ndl_map_list *maps,
                       ndl_ballot *ballot, const ndl_holding *own, const ndl_map_shape *shape)
{
    ndl_arena arena = {0};
    ndl_walks walks = ndl_walks_of(&arena, shape);
    uint32_t print_count, candidates[NDL_MOST_CANDIDATES];
    const int64_t *prints = ndl_prints_of(&arena, &walks, &print_count);
    for (uint32_t i = 0; i < print_count; i++)
        vote_for_holders(catalog, maps, prints[i], ballot);
    for (uint32_t i = ndl_elect(ballot, candidates); i-- > 0;) {
        const ndl_listed_map *other = &maps->items[candidates[i]];
        ndl_map_shape theirs = ndl_shape_fetch(&arena, catalog, other->id);
        ndl_walks their_walks = ndl_walks_of(&arena, &theirs);
        bool own_first = ndl_is_older(own, &other->holding);
        ndl_likeness like = own_first
                                ? ndl_compare_shapes(&arena, shape, &walks, &theirs, &their_walks)
                                : ndl_compare_shapes(&arena, &theirs, &their_walks, shape, &walks);
        if (like.changes && !arena.failed)
            add_pair(r, own_first ? ndl_relation_of(own, &other->holding, &like)
                                  : ndl_relation_of(&other->holding, own, &like));
    }
    r->arena.failed |= arena.failed;
    ndl_arena_free(&arena);
}

static void hear_of_damage(void *context, const ndl_sighting *sighting)
{
    const ndl_listener *listener = context;
    ndl_error fault;
    if (!sighting->reason)
        return;
    ndl_describe(&fault, NDL_ERROR_DAMAGED, "%s: %s", sighting->path, sighting->reason);
    ndl_notify(*listener, &fault);
}

static ndl_status read_guest(ndl_catalog *guest, const ndl_related_options *options, ndl_error *err)
{
    ndl_listener on_warning = options->on_warning;
    ndl_catalog_add_options how = {.no_limits = true,
                                   .no_iwad = true,
                                   .threads = options->threads,
                                   .progress = options->progress,
                                   .on_stored = hear_of_damage,
                                   .context = &on_warning};
    ndl_catalog_totals totals;
    ndl_status status = ndl_scan_paths(guest, &options->file, 1, &how, true, &totals, err);
    if (!status && !ndl_sql_number(guest, ndl_sql_bind(guest, "SELECT count(*) FROM lumps", NULL)))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: there is no usable WAD in it", options->file);
    return status;
}

static ndl_status relate_file(owned_relations *r, ndl_catalog *catalog,
                              const ndl_related_options *options, ndl_error *err)
{
    ndl_catalog *guest;
    ndl_status status = ndl_catalog_open_scratch(&guest, err);
    if (!status)
        status = read_guest(guest, options, err);
    if (!status) {
        ndl_map_list maps = ndl_list_maps(&r->arena, catalog),
                     own = ndl_list_maps(&r->arena, guest);
        ndl_ballot ballot = ndl_new_ballot(&r->arena, maps.count);
        for (uint32_t i = 0; i < own.count && !r->arena.failed; i++) {
            ndl_map_shape shape = ndl_shape_fetch(&r->arena, guest, own.items[i].id);
            relate_map(r, catalog, &maps, &ballot, &own.items[i].holding, &shape);
        }
        add_lumps(r, catalog, guest);
        status = ndl_sql_status(guest, err);
    }
    ndl_catalog_close(guest);
    return status;
}

// ---- The result ----

static int by_place(const ndl_holding *a, const ndl_holding *b)
{
    int order = strcmp(a->path, b->path);
    order = order ? order : strcmp(a->sha1, b->sha1);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static int pairs_in_order(const void *first, const void *second)
{
    const ndl_relation *a = first, *b = second;
    int order = by_place(&a->a, &b->a);
    return order ? order : by_place(&a->b, &b->b);
}

// Lumps that the same files hold come together.
static int lumps_in_order(const void *first, const void *second)
{
    const ndl_shared_lump *a = first, *b = second;
    for (uint32_t i = 0; i < a->holder_count && i < b->holder_count; i++) {
        int order = strcmp(a->holders[i].path, b->holders[i].path);
        if (order)
            return order;
    }
    if (a->holder_count != b->holder_count)
        return a->holder_count < b->holder_count ? -1 : 1;
    return by_place(a->holders, b->holders);
}

static void put_in_order(owned_relations *r)
{
    const ndl_holding *next = r->holders;
    for (size_t i = 0; i < r->relations.lump_count; next += r->lumps[i++].holder_count)
        r->lumps[i].holders = next;
    if (r->relations.pair_count)
        qsort(r->pairs, r->relations.pair_count, sizeof *r->pairs, pairs_in_order);
    if (r->relations.lump_count)
        qsort(r->lumps, r->relations.lump_count, sizeof *r->lumps, lumps_in_order);
    r->relations.pairs = r->pairs;
    r->relations.lumps = r->lumps;
}

ndl_status ndl_catalog_related(ndl_catalog *catalog, const ndl_related_options *options,
                               ndl_relations **out, ndl_error *err)
{
    *out = NULL;
    ndl_related_options chosen = options ? *options : (ndl_related_options){0};
    owned_relations *r = calloc(1, sizeof *r);
    if (!r)
        return ndl_out_of_memory(err);
    ndl_status status = (chosen.file ? relate_file : relate_all)(r, catalog, &chosen, err);
    ndl_status of_catalog = ndl_sql_status(catalog, status ? NULL : err);
    status = status ? status : of_catalog;
    if (!status && r->arena.failed)
        status = ndl_out_of_memory(err);
    if (status) {
        ndl_relations_free(&r->relations);
        return status;
    }
    put_in_order(r);
    *out = &r->relations;
    return NDL_OK;
}

void ndl_relations_free(ndl_relations *relations)
{
    owned_relations *r = (owned_relations *)relations;
    if (!r)
        return;
    ndl_arena_free(&r->arena);
    free(r->pairs);
    free(r->lumps);
    free(r->holders);
    free(r);
}

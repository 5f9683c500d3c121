// Preparing the site's folder, and sharing its files among threads.
#include "catalog/site/site.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/meter.h"
#include "platform/pool.h"

// For each telling lump that several files have, the two oldest of them.
static const char shared_lumps_sql[] =
    "CREATE TEMP TABLE shared_lumps (hash INTEGER PRIMARY KEY, first, second);"
    "INSERT INTO shared_lumps SELECT hash, max(iif(age = 1, file, NULL)), max(iif(age = 2, file, "
    "NULL))"
    " FROM (SELECT hash, file, row_number() OVER"
    "     (PARTITION BY hash ORDER BY o.date IS NULL, o.date, o.path, o.id) AS age"
    "   FROM (SELECT DISTINCT hash, file FROM lumps l WHERE " NDL_TELLING_LUMP " AND hash IN"
    "     (SELECT hash FROM lumps WHERE size > 0 GROUP BY hash HAVING min(file) < max(file)))"
    "   JOIN overview o ON o.id = file)"
    " WHERE age <= 2 GROUP BY hash HAVING count(*) = 2";

typedef struct writer {
    ndl_catalog *catalog;
    ndl_originals originals;
    ndl_error failure;
} writer;

typedef struct job {
    ndl_site site;
    ndl_catalog *catalog;
    ndl_arena arena;
    ndl_site_file *files;
    size_t file_count;
    writer *writers; // By worker.
    ndl_meter meter;
    atomic_bool failed;
} job;

// The style is written first, so even a site that was cut short is known again.
static ndl_status claim_folder(const char *folder, ndl_error *err)
{
    ndl_status status = ndl_make_folder(folder, err);
    if (status)
        return status;
    ndl_folder *entries;
    if (ndl_folder_open(folder, &entries))
        return NDL_FAIL(err, NDL_ERROR_IO, "%s: not a folder that can be read", folder);
    bool is_empty = true, is_site = false;
    for (const char *entry; (entry = ndl_folder_next(entries, NULL));) {
        is_empty &= entry[0] == '.';
        is_site |= !strcmp(entry, NDL_SITE_STYLE);
    }
    ndl_folder_close(entries);
    if (!is_empty && !is_site)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "%s: there are other things in it; name a new or empty folder", folder);
    return NDL_OK;
}

static size_t common_folder_length(ndl_catalog *catalog)
{
    size_t length = 0;
    sqlite3_stmt *row = ndl_sql_bind(catalog, "SELECT min(path), max(path) FROM places", NULL);
    while (ndl_sql_row(catalog, row)) {
        const char *first = ndl_sql_text_or(row, 0, ""), *last = ndl_sql_text_or(row, 1, "");
        for (size_t i = 0; first[i] && first[i] == last[i]; i++)
            length = first[i] == '/' ? i + 1 : length;
    }
    return length;
}

// In the order of their paths, which keeps those of one zip together.
static void list_files(job *j)
{
    ndl_catalog *catalog = j->catalog;
    size_t most =
        (size_t)ndl_sql_number(catalog, ndl_sql_bind(catalog, "SELECT count(*) FROM files", NULL));
    j->files = NDL_NEW(&j->arena, ndl_site_file, most);
    sqlite3_stmt *row = NDL_QUERY(catalog, "SELECT id FROM overview ORDER BY path, id LIMIT ?",
                                  SQL_INT(j->files ? most : 0));
    while (j->files && ndl_sql_row(catalog, row))
        j->files[j->file_count++].id = sqlite3_column_int64(row, 0);
}

static void group_pairs(job *j)
{
    const ndl_relation_search *lineage = &j->site.lineage;
    uint32_t *maps = NDL_NEW(&j->arena, uint32_t, 2 * (size_t)lineage->pair_count);
    for (uint32_t end = 0; maps && end < 2 * lineage->pair_count; end++)
        maps[end] = end % 2 ? lineage->pairs[end / 2].newer : lineage->pairs[end / 2].older;
    if (maps)
        j->site.ends =
            ndl_group_items(&j->arena, maps, 2 * lineage->pair_count, lineage->maps.count);
}

static void write_file(void *context, size_t item, uint32_t worker)
{
    job *j = context;
    writer *w = &j->writers[worker];
    if (j->failed || !ndl_meter_advance(&j->meter, 1))
        return;
    ndl_error err;
    ndl_status status = NDL_OK;
    if (!w->catalog &&
        !(status = ndl_catalog_open(j->catalog->path, NDL_CATALOG_READ, &w->catalog, &err)))
        ndl_sql_script(w->catalog, shared_lumps_sql);
    if (!status)
        status = ndl_write_file_pages(&j->site, w->catalog, &w->originals, j->files[item].id,
                                      &j->files[item].outcome, &err);
    if (status) {
        w->failure = err;
        j->failed = true;
    }
}

static ndl_status write_files(job *j, const ndl_site_options *options, ndl_error *err)
{
    ndl_pool *pool = ndl_pool_create(options->threads);
    j->writers = NDL_NEW(&j->arena, writer, ndl_pool_size(pool));
    j->site.meter = &j->meter;
    j->meter.progress = options->progress;
    j->meter.total = j->file_count;
    ndl_status status = j->arena.failed ? ndl_out_of_memory(err) : NDL_OK;
    if (!status)
        ndl_pool_for(pool, j->file_count, write_file, j);
    for (uint32_t i = 0; j->writers && i < ndl_pool_size(pool); i++) {
        if (!status && j->writers[i].failure.status)
            status = ndl_tolerate((ndl_listener){0}, &j->writers[i].failure, err);
        ndl_catalog_close(j->writers[i].catalog);
        ndl_originals_close(&j->writers[i].originals);
    }
    ndl_pool_free(pool);
    return !status && j->meter.cancelled ? ndl_cancelled(err) : status;
}

// Finding the relatives is the lesser part of the work, and is not shown on the bar.
static bool ask_to_go_on(void *context, uint64_t done, uint64_t total)
{
    (void)done;
    const ndl_progress *progress = context;
    return !progress->report || progress->report(progress->context, 0, total);
}

ndl_status ndl_catalog_write_site(ndl_catalog *catalog, const char *folder,
                                  const ndl_site_options *options, ndl_site_totals *totals,
                                  ndl_error *err)
{
    ndl_site_options chosen = options ? *options : (ndl_site_options){0};
    job j = {.site = {.folder = folder,
                      .title = chosen.title ? chosen.title : "WAD catalogue",
                      .is_playable = chosen.app},
             .catalog = catalog};
    ndl_status status = chosen.no_iwad
                            ? NDL_OK
                            : ndl_games_open(chosen.iwads, chosen.iwad_count, &j.site.games, err);
    if (!status)
        status = claim_folder(folder, err);
    if (!status)
        status = ndl_write_fixed_pages(&j.site, err);
    if (!status && chosen.app)
        status = ndl_publish_app(&j.site, chosen.app, err);
    if (!status) {
        j.site.common_length = common_folder_length(catalog);
        list_files(&j);
        status = ndl_find_relations(&j.arena, catalog, chosen.threads,
                                    (ndl_progress){ask_to_go_on, &chosen.progress}, &j.site.lineage,
                                    err);
    }
    if (!status) {
        group_pairs(&j);
        status = write_files(&j, &chosen, err);
    }
    if (!status)
        status = ndl_write_index(&j.site, catalog, j.files, j.file_count, err);
    *totals = (ndl_site_totals){.files = j.file_count};
    for (size_t i = 0; i < j.file_count; i++) {
        free(j.files[i].outcome.map_titles);
        totals->maps += j.files[i].outcome.maps;
        totals->screenshots += j.files[i].outcome.screenshots;
        totals->missing_files += j.files[i].outcome.is_missing;
    }
    ndl_games_close(&j.site.games);
    ndl_arena_free(&j.arena);
    return status;
}

// The scan's dealings with the catalogue. Writes are gathered into transactions,
// and a sighting is reported only once it has been committed.
#include <stdlib.h>

#include "base/error.h"
#include "catalog/scan/scan.h"
#include "platform/clock.h"
#include "platform/paths.h"

// A commit holds up all the threads, and takes longer as the index of prints grows. The next comes
// after this many times as long, within these bounds in seconds.
static const double WAIT_PER_COMMIT_TIME = 20, LEAST_WAIT = 0.5, MOST_WAIT = 10;

static int64_t id_of_source(const char *path)
{
    return ndl_sha1((ndl_bytes){(const uint8_t *)path, strlen(path)}).id;
}

static void free_source(ndl_scan_source *source)
{
    ndl_arena_free(&source->arena);
    free(source);
}

static void report(ndl_scan *scan, const ndl_scan_source *source)
{
    for (const ndl_place_note *place = source->places; place; place = place->next) {
        scan->totals.files++;
        scan->totals.problems += place->sighting.reason != NULL;
        if (scan->options.on_stored)
            scan->options.on_stored(scan->options.context, &place->sighting);
    }
}

static void commit(ndl_scan *scan)
{
    double start = ndl_seconds_now();
    if (!sqlite3_get_autocommit(scan->catalog->db))
        ndl_sql_script(scan->catalog, "INSERT OR IGNORE INTO prints SELECT * FROM new_prints;"
                                      "DELETE FROM new_prints; COMMIT");
    double end = ndl_seconds_now(), wait = (end - start) * WAIT_PER_COMMIT_TIME;
    scan->next_commit = end + NDL_MAX(LEAST_WAIT, NDL_MIN(wait, MOST_WAIT));
    while (scan->uncommitted) {
        ndl_scan_source *source = scan->uncommitted;
        scan->uncommitted = source->next;
        if (!scan->catalog->failure.status)
            report(scan, source);
        free_source(source);
    }
    scan->last_uncommitted = &scan->uncommitted;
}

static void begin_writing(ndl_scan *scan)
{
    ndl_lock(&scan->lock);
    if (sqlite3_get_autocommit(scan->catalog->db))
        ndl_sql_script(scan->catalog, "BEGIN IMMEDIATE;"
                                      "CREATE TEMP TABLE IF NOT EXISTS new_prints"
                                      " (print, map, PRIMARY KEY (print, map)) WITHOUT ROWID");
}

static void unlock(ndl_scan *scan)
{
    if (scan->catalog->failure.status)
        scan->stopped = true;
    ndl_unlock(&scan->lock);
}

static void end_writing(ndl_scan *scan)
{
    if (ndl_seconds_now() >= scan->next_commit)
        commit(scan);
    unlock(scan);
}

bool ndl_scan_goes_on(ndl_scan *scan, ndl_status status, const ndl_error *err)
{
    if (status) {
        ndl_lock(&scan->lock);
        if (!scan->failure.status && err)
            scan->failure = *err;
        else if (!scan->failure.status)
            ndl_out_of_memory(&scan->failure);
        scan->stopped = true;
        ndl_unlock(&scan->lock);
    }
    return !scan->stopped && !scan->meter.cancelled;
}

bool ndl_scan_knows_source(ndl_scan *scan, const char *path, const char *stamp)
{
    ndl_lock(&scan->lock);
    bool known =
        !scan->options.again &&
        ndl_sql_number(scan->catalog,
                       NDL_QUERY(scan->catalog,
                                 "SELECT 1 FROM sources WHERE id = ? AND stamp = ? AND"
                                 " (searched > ?3 OR searched = ?3 AND ?4 IN ('', iwads))",
                                 SQL_INT(id_of_source(path)), SQL_TEXT(stamp),
                                 SQL_INT(!scan->options.no_limits), SQL_TEXT(scan->games.names)));
    scan->totals.unchanged += known;
    unlock(scan);
    return known;
}

// A file whose id is taken by another gets no place in the tables, and a fault that says so.
static bool is_known(ndl_scan *scan, ndl_file_record *record)
{
    bool known = false;
    sqlite3_stmt *row =
        NDL_QUERY(scan->catalog, "SELECT sha1, searched, iwad, company FROM files WHERE id = ?",
                  SQL_INT(record->sha1.id));
    while (ndl_sql_row(scan->catalog, row)) {
        ndl_thoroughness now = record->thoroughness;
        ndl_thoroughness before = {ndl_sql_u32(row, 1), ndl_sql_text(row, 2), ndl_sql_text(row, 3)};
        known = scan->options.again
                    ? ndl_is_more_thorough(before, now) && !ndl_is_more_thorough(now, before)
                    : !ndl_is_more_thorough(now, before);
        if (strcmp(ndl_sql_text_or(row, 0, ""), record->sha1.hex) != 0) {
            ndl_describe(&record->fault, NDL_ERROR_LIMIT,
                         "its SHA-1 starts with the same 15 digits as another file's");
            record->kind = NULL;
            known = true;
        }
    }
    return known;
}

bool ndl_scan_knows_file(ndl_scan *scan, ndl_file_record *record)
{
    ndl_lock(&scan->lock);
    bool known = is_known(scan, record);
    unlock(scan);
    return known;
}

void ndl_scan_store_file(ndl_scan *scan, ndl_file_record *record)
{
    begin_writing(scan);
    if (!is_known(scan, record)) { // Another thread may have had a copy of it.
        ndl_store_file(scan->catalog, record);
        scan->totals.maps += record->map_count;
        for (uint32_t i = 0; i < record->map_count; i++)
            scan->totals.maps_without_iwad += record->maps[i].map && !record->thoroughness.iwad;
    }
    end_writing(scan);
}

ndl_text_note ndl_scan_store_text(ndl_scan *scan, ndl_bytes text, bool needs_fields)
{
    ndl_arena arena = {0};
    text.size = NDL_MIN(text.size, (size_t)NDL_MAX_TEXT_FILE_SIZE);
    ndl_idgames read = ndl_read_idgames(&arena, text);
    ndl_text_note note = {0};
    if (ndl_scan_goes_on(scan, arena.failed ? NDL_ERROR_MEMORY : NDL_OK, NULL) &&
        (read.title || read.author || !needs_fields)) {
        note = (ndl_text_note){true, ndl_sha1(text).id, read.day};
        begin_writing(scan);
        NDL_EXECUTE(scan->catalog, "INSERT OR IGNORE INTO texts VALUES (?, ?, ?, ?, ?, ?, ?)",
                    SQL_INT(note.id), SQL_TEXT(read.title), SQL_TEXT(read.author),
                    SQL_TEXT(read.description), SQL_TEXT(read.released),
                    SQL_IF(*read.day.text, SQL_TEXT(read.day.text)), SQL_TEXT(read.body));
        end_writing(scan);
    }
    ndl_arena_free(&arena);
    return note;
}

// Thousands of sources may be waiting for a commit, and a block of text each would add up.
static const char *keep_tightly(ndl_arena *arena, const char *text)
{
    char *copy = text ? NDL_NEW(arena, char, strlen(text) + 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void ndl_scan_note_place(ndl_scan *scan, ndl_scan_source *source, const ndl_origin *origin,
                         const ndl_file_record *record, const ndl_error *fault)
{
    ndl_lock(&scan->lock);
    ndl_arena *arena = &source->arena;
    ndl_place_note *place = NDL_NEW(arena, ndl_place_note, 1);
    if (place) {
        *place = (ndl_place_note){
            .sighting = {keep_tightly(arena, origin->path), ndl_status_word(fault->status),
                         keep_tightly(arena,
                                      fault->status ? ndl_without_place(fault->message) : NULL),
                         record ? record->map_count : 0},
            .route = keep_tightly(arena, origin->route),
            .modified = keep_tightly(arena, *origin->modified ? origin->modified : NULL),
            .day = ndl_earliest_day(origin),
            .file = SQL_IF(record, SQL_INT(record->sha1.id)),
            .archive = SQL_IF(origin->archive, SQL_INT(origin->archive->id)),
            .text = SQL_IF(origin->text.exists, SQL_INT(origin->text.id))};
        *source->last_place = place;
        source->last_place = &place->next;
    }
    bool failed = arena->failed;
    unlock(scan);
    ndl_scan_goes_on(scan, failed ? NDL_ERROR_MEMORY : NDL_OK, NULL);
}

void ndl_scan_end_source(ndl_scan *scan, ndl_scan_source *source, const char *path,
                         const char *stamp)
{
    if (!ndl_scan_goes_on(scan, NDL_OK, NULL)) {
        free_source(source);
        return;
    }
    ndl_catalog *catalog = scan->catalog;
    ndl_sql_value id = SQL_INT(id_of_source(path));
    begin_writing(scan);
    NDL_EXECUTE(catalog, "DELETE FROM sources WHERE id = ?", id);
    scan->replaced_a_source |= sqlite3_changes(catalog->db) > 0;
    NDL_EXECUTE(catalog, "INSERT INTO sources VALUES (?, ?, ?, ?, ?)", id, SQL_TEXT(path),
                SQL_TEXT(stamp), SQL_INT(!scan->options.no_limits), SQL_TEXT(scan->games.names));
    for (const ndl_place_note *p = source->places; p; p = p->next)
        NDL_EXECUTE(catalog, "INSERT INTO places VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    id, SQL_TEXT(p->sighting.path), SQL_TEXT(ndl_last_name(p->sighting.path)),
                    SQL_TEXT(p->route), SQL_TEXT(p->modified),
                    SQL_IF(*p->day.text, SQL_TEXT(p->day.text)), p->file, p->archive, p->text,
                    SQL_TEXT(p->sighting.status), SQL_TEXT(p->sighting.reason));
    *scan->last_uncommitted = source;
    scan->last_uncommitted = &source->next;
    end_writing(scan);
}

void ndl_scan_finish(ndl_scan *scan)
{
    ndl_lock(&scan->lock);
    commit(scan);
    unlock(scan);
    if (scan->replaced_a_source && ndl_scan_goes_on(scan, NDL_OK, NULL)) {
        begin_writing(scan);
        ndl_catalog_prune(scan->catalog);
        commit(scan);
        unlock(scan);
    }
}

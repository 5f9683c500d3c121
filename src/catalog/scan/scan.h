// One run of adding files, as its threads share it.
//
// A file's record is stored as soon as it is made. The places of a source, which is a file on disk,
// are stored together once all that it holds is, and only then replace its earlier places. So after
// a kill the catalogue is whole, and the next run finds most of an unfinished zip already known.
#ifndef NDL_CATALOG_SCAN_H
#define NDL_CATALOG_SCAN_H

#include "base/meter.h"
#include "catalog/scan/examine.h"
#include "catalog/scan/folders.h"
#include "catalog/text/idgames.h"
#include "platform/pool.h"
#include "platform/threads.h"

typedef struct ndl_text_note {
    bool exists;
    int64_t id;
    ndl_day day;
} ndl_text_note;

// Where something was found.
typedef struct ndl_origin {
    const char *path;
    const char *route; // The numbers of the members that lead to it, as in "3/17".
    char modified[20]; // YYYY-MM-DD hh:mm:ss, or empty.
    ndl_text_note text;
    ndl_day archive_day;            // The earliest of the zips round it.
    const ndl_sha1_digest *archive; // The zip that holds it, or NULL.
    uint32_t depth;                 // How many zips are round it.
    uint64_t room;                  // How many bytes it may expand to, if it is a zip.
    uint64_t weight;                // Its share of the progress bar.
    const ndl_package *company;
} ndl_origin;

typedef struct ndl_place_note {
    struct ndl_place_note *next;
    ndl_sighting sighting;
    const char *route, *modified;
    ndl_day day;
    ndl_sql_value file, archive, text;
} ndl_place_note;

typedef struct ndl_scan_source {
    struct ndl_scan_source *next;
    ndl_arena arena; // Only while the scan's lock is held.
    ndl_place_note *places, **last_place;
} ndl_scan_source;

typedef struct ndl_scan {
    ndl_catalog_add_options options;
    bool shapes_only;
    ndl_games games;
    ndl_pool *pool;
    ndl_meter meter;
    atomic_bool stopped;
    atomic_uint examining; // How many threads are.

    ndl_mutex lock; // For all that follows.
    ndl_catalog *catalog;
    ndl_folder_walk walk;
    bool walked, replaced_a_source;
    ndl_catalog_totals totals;
    ndl_error failure;
    double next_commit;
    ndl_scan_source *uncommitted, **last_uncommitted;
} ndl_scan;

// ---- ledger.c: all that touches the catalogue. Each function takes the lock. ----

// Stops the scan, unless `status` is NDL_OK. Returns whether it goes on.
bool ndl_scan_goes_on(ndl_scan *scan, ndl_status status, const ndl_error *err);

// Whether the source was read with this stamp, and as thoroughly as it would be now.
bool ndl_scan_knows_source(ndl_scan *scan, const char *path, const char *stamp);

// Whether storing the record would add nothing.
bool ndl_scan_knows_file(ndl_scan *scan, ndl_file_record *record);

void ndl_scan_store_file(ndl_scan *scan, ndl_file_record *record);

// With `needs_fields`, stores it only if it gives a title or an author.
ndl_text_note ndl_scan_store_text(ndl_scan *scan, ndl_bytes text, bool needs_fields);

// `record` is NULL for what could not be read, and `fault` is then the reason.
void ndl_scan_note_place(ndl_scan *scan, ndl_scan_source *source, const ndl_origin *origin,
                         const ndl_file_record *record, const ndl_error *fault);

// Stores the places and takes the source, which is from malloc. With no stamp, it is read again
// next time.
void ndl_scan_end_source(ndl_scan *scan, ndl_scan_source *source, const char *path,
                         const char *stamp);

// Commits and reports what is left, unless the catalogue has failed.
void ndl_scan_finish(ndl_scan *scan);

// ---- contents.c ----

// Catalogues a WAD or archive and all that it holds. Returns false for any other file.
bool ndl_scan_file(ndl_scan *scan, ndl_scan_source *source, const ndl_origin *origin,
                   ndl_bytes bytes);

// Takes the path, which ends in `name`, off the front of a message: a place has its own.
void ndl_drop_path(ndl_error *fault, const char *name);

// ---- archive.c ----

// Catalogues the members, and lists as the record's lumps those that are no WAD or archive. Gives
// the origin the zip's own text, if it has one.
void ndl_scan_archive(ndl_scan *scan, ndl_scan_source *source, ndl_origin *origin,
                      ndl_file_record *record);

// ---- add.c ----

// As ndl_catalog_add. With `shapes_only`, nothing is checked or rated.
NDL_NODISCARD ndl_status ndl_scan_paths(ndl_catalog *catalog, const char *const *paths,
                                        size_t path_count, const ndl_catalog_add_options *options,
                                        bool shapes_only, ndl_catalog_totals *totals,
                                        ndl_error *err);

// The earliest of the days that the origin tells of. Empty if it has none.
ndl_day ndl_earliest_day(const ndl_origin *origin);

// A zip's own stamp is often that of its download, so it counts as no later than its newest member.
void ndl_date_by_members(ndl_origin *origin, const ndl_zip_member *members, uint32_t count);

// Empty for a time that is not real, or before Doom came out. `digits` is YYYYMMDDhhmmss.
void ndl_set_modified(ndl_origin *origin, int64_t digits);

#endif

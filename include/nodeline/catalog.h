// A catalogue of WADs and zips in SQLite: what they hold, what is wrong with them, and which of
// their maps come from which. docs/catalog.md has the schema.
//
// These functions exist only in a build with SQLite, libmd and xxHash. Text that they return is
// UTF-8 and not escaped. A date is YYYY-MM-DD, the day by which the file is known to have existed.
#ifndef NODELINE_CATALOG_H
#define NODELINE_CATALOG_H

#include "nodeline/base.h"

NDL_BEGIN_DECLS

#define NDL_CATALOG_VERSION 1

// For one thread at a time. Other processes may read the file while one adds to it.
typedef struct ndl_catalog ndl_catalog;

typedef enum ndl_catalog_access {
    NDL_CATALOG_READ,
    NDL_CATALOG_WRITE, // Makes the file if it is not there.
} ndl_catalog_access;

// Refuses a database that is not a catalogue, or is of a later version. On failure, *out is NULL.
NDL_NODISCARD ndl_status ndl_catalog_open(const char *path, ndl_catalog_access access,
                                          ndl_catalog **out, ndl_error *err);

void ndl_catalog_close(ndl_catalog *catalog);

// ---- Adding ----

// A place where a WAD or archive was found, or where something could not be read.
typedef struct ndl_sighting {
    const char *path;   // Goes on inside archives, as in "/cd/maps.zip/one.wad".
    const char *status; // "ok", "damaged", "unsupported", "over-limit" or "unreadable".
    const char *reason; // NULL if it is "ok".
    uint32_t map_count;
} ndl_sighting;

typedef struct ndl_catalog_add_options {
    bool no_limits; // Rate maps by the estimate instead of the search.
    bool again;     // Examine even the files that are unchanged.
    // For each game, the first of these that is its IWAD. With none, they are looked for.
    const char *const *iwads;
    size_t iwad_count;
    bool no_iwad; // Do not look.
    // Unless `shard_count` is 0, only this share of the files on disk, from 1 to `shard_count`.
    uint32_t shard, shard_count;
    uint32_t threads; // 0: one for each core. The catalogue is the same on any number.
    ndl_progress progress;
    // Called once the sighting is committed, so that killing the process cannot lose it. It is
    // called from any of the working threads, but from one at a time. May be NULL.
    void (*on_stored)(void *context, const ndl_sighting *sighting);
    void *context;
} ndl_catalog_add_options;

typedef struct ndl_catalog_totals {
    uint64_t unchanged;         // Files on disk that were skipped.
    uint64_t files, problems;   // Sightings, and those of them that are not "ok".
    uint64_t maps;              // That were examined. A file that is already known is not.
    uint64_t maps_without_iwad; // Of those, how many had no IWAD to be checked against.
} ndl_catalog_totals;

// Walks files, folders and zips. Damage is recorded, and is no failure. After a failure, what was
// stored stays, and the same call carries on from there. `totals` is filled in either case.
NDL_NODISCARD ndl_status ndl_catalog_add(ndl_catalog *catalog, const char *const *paths,
                                         size_t path_count, const ndl_catalog_add_options *options,
                                         ndl_catalog_totals *totals, ndl_error *err);

// Copies another catalogue into this one: all of it or, on failure, nothing.
NDL_NODISCARD ndl_status ndl_catalog_merge(ndl_catalog *catalog, const char *path, ndl_error *err);

// ---- Relatives ----

// How two maps differ, with the most telling first. A set of changes has bit 1 << change for each.
typedef enum ndl_difference {
    NDL_COPY_CONTAINED, // Nearly all of one is a part of the other.
    NDL_COPY_PARTIAL,   // What they share is less than half of one of them.
    NDL_COPY_MIRRORED,
    NDL_COPY_TURNED,
    NDL_COPY_MOVED,
    NDL_COPY_RETEXTURED,
    NDL_COPY_RENUMBERED,
    NDL_COPY_EDITED,
    NDL_COPY_REBUILT, // This and the next come alone.
    NDL_COPY_IDENTICAL,
    NDL_DIFFERENCE_COUNT,
} ndl_difference;

// Such as "mirrored".
const char *ndl_difference_name(ndl_difference change);

// A map or lump in a file.
typedef struct ndl_holding {
    const char *path, *sha1; // Of the file.
    const char *date;        // NULL if none is known.
    const char *name;
    uint32_t number; // Among the file's maps or lumps, from 0.
} ndl_holding;

typedef struct ndl_relation {
    ndl_holding a, b;
    bool a_is_older; // Otherwise the dates do not tell: `b` is never known to be the older.
    uint32_t changes;
    uint32_t shared_lines, lines_of_a, lines_of_b;
    double similarity; // Shared linedefs over the mean of the two counts: up to 1.
    double degrees; // How far `a` is turned anticlockwise, after any mirroring from left to right.
} ndl_relation;

typedef struct ndl_shared_lump {
    const char *kind; // "music", "sound" or "graphic".
    uint64_t hash, size;
    const ndl_holding *holders; // One for each file, oldest first. At least two.
    uint32_t holder_count;
} ndl_shared_lump;

// Owns all that it leads to.
typedef struct ndl_relations {
    const ndl_relation *pairs; // In the order of `a`'s path and number, then `b`'s.
    const ndl_shared_lump *lumps;
    size_t pair_count, lump_count;
} ndl_relations;

typedef struct ndl_related_options {
    // If set, only what this WAD or zip shares with the catalogue, to which it is not added.
    const char *file;
    uint32_t threads; // 0: one for each core. The result is the same on any number.
    ndl_progress progress;
    ndl_listener on_warning; // Hears of the parts of `file` that cannot be read.
} ndl_related_options;

NDL_NODISCARD ndl_status ndl_catalog_related(ndl_catalog *catalog,
                                             const ndl_related_options *options,
                                             ndl_relations **out, ndl_error *err);

void ndl_relations_free(ndl_relations *relations);

// ---- Searching ----

// A result meets every condition that is not NULL.
typedef struct ndl_catalog_query {
    // Words that a path or text file must all have. One that ends in * is the start of a word.
    const char *words;
    bool raw;           // `words` is a query in the syntax of SQLite's FTS5.
    const char *hash;   // A file's MD5 or SHA-1, six or more of its first digits, or a lump's hash.
    const char *rule;   // Of a finding.
    const char *rating; // A map's worst, or that for `counter`.
    const char *counter;
    bool problems; // Only what is not "ok".
} ndl_catalog_query;

// Any member but `path` and `status` may be NULL.
typedef struct ndl_catalog_hit {
    const char *path, *status, *reason;
    const char *sha1, *md5, *date, *title, *author;
    const char *map;    // For a search by rule or rating.
    const char *detail; // The finding, counts or lump that matched.
} ndl_catalog_hit;

// Calls `on_hit` for each place that matches, in the order of their paths. The hit lasts only for
// the call.
NDL_NODISCARD ndl_status ndl_catalog_search(ndl_catalog *catalog, const ndl_catalog_query *query,
                                            void (*on_hit)(void *context,
                                                           const ndl_catalog_hit *hit),
                                            void *context, ndl_error *err);

// ---- The site ----

typedef struct ndl_site_options {
    const char *title; // NULL: "WAD catalogue".
    // For screenshots, as in ndl_catalog_add_options.
    const char *const *iwads;
    size_t iwad_count;
    bool no_iwad;
    uint32_t threads; // 0: one for each core. The site is the same on any number.
    ndl_progress progress;
    // Unless NULL, the folder of the browser's app. It is copied to app/ with Freedoom and with
    // every WAD that has maps, and each map's page leads there to walk or play.
    const char *app;
} ndl_site_options;

typedef struct ndl_site_totals {
    uint64_t files, maps, screenshots;
    uint64_t missing_files; // No longer at any of their places, so their maps are only outlined.
} ndl_site_totals;

// Writes static pages into a folder that is new, empty or an earlier site.
NDL_NODISCARD ndl_status ndl_catalog_write_site(ndl_catalog *catalog, const char *folder,
                                                const ndl_site_options *options,
                                                ndl_site_totals *totals, ndl_error *err);

NDL_END_DECLS

#endif

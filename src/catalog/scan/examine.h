// All that a catalogue records about one file, whatever its name and place.
#ifndef NDL_CATALOG_EXAMINE_H
#define NDL_CATALOG_EXAMINE_H

#include "catalog/database.h"
#include "catalog/digest.h"
#include "catalog/scan/census.h"
#include "nodeline/check.h"
#include "nodeline/render.h"

// What loaders are told that the file is called, so that their messages suit any copy of it.
#define NDL_ANY_PLACE "FILE"

// The rest of a message that may start with NDL_ANY_PLACE and a colon.
const char *ndl_without_place(const char *message);

// The word for a failure in a status column, such as "damaged".
const char *ndl_status_word(ndl_status status);

// How closely a file is, or was, looked at.
typedef struct ndl_thoroughness {
    bool searched;
    const char *iwad;    // Its name, or NULL.
    const char *company; // The SHA-1 of the zip whose other WADs were loaded with it, or NULL.
} ndl_thoroughness;

// Orders any two that differ, so that it does not matter which copy of a file is met first. Of two
// IWADs, the newly chosen one wins.
bool ndl_is_more_thorough(ndl_thoroughness now, ndl_thoroughness before);

typedef struct ndl_lump_record {
    const char *name; // NULL to leave it out.
    const char *kind;
    uint64_t size, hash;
} ndl_lump_record;

typedef struct ndl_rating_record {
    uint32_t peak, limit; // No limit: not rated.
    ndl_fixed x, y;
} ndl_rating_record;

typedef struct ndl_map_record {
    const ndl_map_entry *entry;
    const char *name;
    const ndl_map_check *check; // NULL if it was not checked.
    const char *unchecked;      // Sentences, one on each line, or NULL.
    ndl_map *map;               // If NULL, so is all that follows.
    ndl_target target;
    ndl_census census;
    ndl_rating_record ratings[NDL_COUNTER_COUNT];
    bool estimated;
    ndl_bytes shape;
    const int64_t *prints;
    uint32_t print_count;
} ndl_map_record;

// Start with a zeroed struct, and set `bytes` and `sha1`.
typedef struct ndl_file_record {
    ndl_bytes bytes;
    ndl_sha1_digest sha1, md5;
    const char *kind; // NULL if only its place is to be recorded.
    ndl_error fault;  // The first damage found, if its status is not NDL_OK.
    ndl_thoroughness thoroughness;
    const char *unchecked;
    ndl_lump_record *lumps;
    ndl_map_record *maps;
    uint32_t lump_count, map_count;

    ndl_arena arena;
    ndl_wad *wad;
    ndl_wad_game game; // NDL_FOR_COUNT if no map tells.
    ndl_stack *stack;
    ndl_check *check;
} ndl_file_record;

typedef struct ndl_examiner {
    const ndl_games *games;
    const ndl_package *company; // With its SHA-1. Both may be NULL.
    const char *company_sha1;
    bool searches, shapes_only;
    uint32_t threads;
    ndl_progress progress;
} ndl_examiner;

// These two fail only for lack of memory or by cancellation. The first is quick: it opens a WAD
// and tells how thorough the second, which does the rest, would be.
NDL_NODISCARD ndl_status ndl_glance_at_wad(const ndl_examiner *examiner, ndl_file_record *record,
                                           ndl_error *err);
NDL_NODISCARD ndl_status ndl_examine_wad(const ndl_examiner *examiner, ndl_file_record *record,
                                         ndl_error *err);

void ndl_file_record_free(ndl_file_record *record);

// Writes the record in place of any for the same file. Its prints go to the table new_prints, from
// which the index is much quicker to fill in order. In store.c.
void ndl_store_file(ndl_catalog *catalog, const ndl_file_record *record);

#endif

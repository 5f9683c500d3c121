// The checking of one stack.
#ifndef NDL_CHECK_JOB_H
#define NDL_CHECK_JOB_H

#include "base/meter.h"
#include "check/inspection.h"
#include "nodeline/playtest.h"

typedef struct ndl_owned_check {
    ndl_check check;
    ndl_stack *stack; // If it was opened here.
    ndl_stack_facts facts;
    ndl_assets *assets;
    ndl_map_check *maps;
    ndl_arena arena;
    ndl_arena *map_arenas;
    ndl_content *content; // This and the next, for each target, only with a playtest.
    ndl_playtest *playtests[NDL_TARGET_COUNT];
} ndl_owned_check;

typedef struct ndl_check_job {
    ndl_owned_check *owned;
    ndl_check_options options;
    const ndl_check *newer; // Set if these are a baseline's files, which may lack a named map.
    ndl_inspection files;
    ndl_found *found; // For each map.
    ndl_baseline baseline;
    const char **paths; // Those that have not failed to open.
    size_t path_count;
    ndl_keyed *order; // Of the maps, largest first.
    ndl_meter meter;
    uint32_t threads_per_map;
} ndl_check_job;

// ---- check.c ----

// As ndl_check_files, for the older files of a baseline.
NDL_NODISCARD ndl_status ndl_check_older_files(const char *const *paths, size_t path_count,
                                               const ndl_check_options *options,
                                               const ndl_check *newer, ndl_check **out,
                                               ndl_error *err);

// ---- playing.c ----

// Plays the maps, once they have been checked, and adds to their findings.
NDL_NODISCARD ndl_status ndl_play_maps(ndl_check_job *j, ndl_error *err);

// ---- compare.c ----

// The last map of that name, or NDL_NONE. `check` may be NULL.
uint32_t ndl_same_map_in(const ndl_check *check, const ndl_map_entry *entry);

// These fill `j->baseline`. The first comes before the work, so that a bad file wastes none; the
// second after it, unless the first has set `is_json`.
NDL_NODISCARD ndl_status ndl_read_baseline(ndl_check_job *j, bool *is_json, ndl_error *err);
NDL_NODISCARD ndl_status ndl_check_baseline(ndl_check_job *j, ndl_error *err);

// Once all rules have run. Each may fail the result's arena.
void ndl_flag_unused_waivers(ndl_check_job *j);
void ndl_compare_with_baseline(ndl_check_job *j);

#endif

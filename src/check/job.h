// The checking of one stack.
#ifndef NDL_CHECK_JOB_H
#define NDL_CHECK_JOB_H

#include "base/meter.h"
#include "check/inspection.h"

typedef struct ndl_owned_check {
    ndl_check check;
    ndl_stack *stack; // If it was opened here.
    ndl_stack_facts facts;
    ndl_assets *assets;
    ndl_map_check *maps;
    ndl_arena arena;
    ndl_arena *map_arenas;
} ndl_owned_check;

typedef struct ndl_check_job {
    ndl_owned_check *owned;
    ndl_check_options options;
    bool is_baseline; // Of older files, which may lack a map that is named.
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
                                               const ndl_check_options *options, ndl_check **out,
                                               ndl_error *err);

// ---- compare.c ----

// Fills `j->baseline`, once the stack is open.
NDL_NODISCARD ndl_status ndl_load_baseline(ndl_check_job *j, ndl_error *err);

// Once all rules have run. Each may fail the result's arena.
void ndl_flag_unused_waivers(ndl_check_job *j);
void ndl_compare_with_baseline(ndl_check_job *j);

#endif

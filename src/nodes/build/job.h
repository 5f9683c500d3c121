// The building of one map, and what it leaves for the new WAD.
#ifndef NDL_NODES_BUILD_JOB_H
#define NDL_NODES_BUILD_JOB_H

#include "base/error.h"
#include "base/memory.h"
#include "base/name_index.h"
#include "base/writer.h"
#include "nodeline/build.h"
#include "nodes/bsp.h"
#include "nodes/build/warnings.h"

// What becomes of one of a map's lumps.
typedef enum ndl_lump_fate { NDL_LUMP_KEPT, NDL_LUMP_DROPPED, NDL_LUMP_REPLACED } ndl_lump_fate;

struct ndl_map_job;

// Lets a higher layer improve each map's partitioning before it is written. `refine` runs on any of
// the pool's threads, and may set the job's `keeps_nodes` and `tree`.
typedef struct ndl_refiner {
    ndl_status (*refine)(void *context, struct ndl_map_job *job, ndl_meter *meter); // May be NULL.
    void *context;
} ndl_refiner;

// What all the jobs of a build share.
typedef struct ndl_workshop {
    const ndl_build_options *options;
    ndl_refiner refiner;
    ndl_pool *pool;
    ndl_meter meter;                // Counts the jobs' weights.
    _Atomic uint32_t first_failure; // The lowest marker of a map that has failed, or NDL_NONE.
} ndl_workshop;

typedef struct ndl_map_job {
    ndl_workshop *shop;
    const ndl_map_entry *entry;
    uint64_t weight; // About its count of linedefs.

    // While it runs.
    const ndl_map *map;
    ndl_bsp *bsp;
    bool keeps_nodes;
    ndl_tree *tree; // The first that is written.

    ndl_status status;
    ndl_error error;
    ndl_warnings warnings;
    bool is_skipped, has_succeeded;
    ndl_built_map summary;
    ndl_lump_fate fates[NDL_MAP_LUMP_COUNT];
    ndl_writer lumps[NDL_MAP_LUMP_COUNT]; // The bytes of those that are replaced.
} ndl_map_job;

// ---- build.c ----

NDL_NODISCARD ndl_status ndl_build_refined(const ndl_wad *wad, const ndl_build_options *options,
                                           ndl_refiner refiner, ndl_build **out, ndl_error *err);

// Whether a map takes seconds, not milliseconds.
static inline bool ndl_is_slow_work(const ndl_workshop *shop)
{
    return shop->options->rules.effort == NDL_EFFORT_BEST || shop->refiner.refine;
}

// ---- job.c ----

// These set the job's status.
void ndl_job_try_loading(ndl_map_job *job);
void ndl_job_run(ndl_map_job *job);

void ndl_job_free(ndl_map_job *job);

// Describes it as "FILE: MAP: text".
void ndl_job_warn(ndl_map_job *job, const char *rule, const char *kind, uint32_t index,
                  const char *format, ...) NDL_PRINTF(5, 6);

// Warns of `excess`, followed by what comes of it.
void ndl_job_warn_of_limit(ndl_map_job *job, const ndl_error *excess, const char *format, ...)
    NDL_PRINTF(3, 4);

// The job takes over the bytes.
void ndl_job_replace(ndl_map_job *job, ndl_map_lump kind, ndl_buffer bytes);

// Whether the output must be what the DOS game loads.
static inline bool ndl_is_for_dos(const ndl_build_options *options)
{
    return options->nodes.choice == NDL_CHOICE_EXACTLY &&
           options->nodes.format == NDL_NODES_VANILLA;
}

// ---- node_lumps.c ----

// Refuses requests that no map could meet.
NDL_NODISCARD ndl_status ndl_check_node_requests(const ndl_build_options *options, ndl_error *err);

// Refuses a request that this map's format rules out.
NDL_NODISCARD ndl_status ndl_job_check_format(ndl_map_job *job);

// Chooses the formats for the job's partitioning, and replaces all of the map's old nodes.
NDL_NODISCARD ndl_status ndl_job_write_nodes(ndl_map_job *job);

// ---- tables.c ----

NDL_NODISCARD ndl_status ndl_job_write_blockmap(ndl_map_job *job);

// Never NDL_REJECT_DEFAULT.
ndl_reject_mode ndl_job_reject_mode(const ndl_map_job *job);

// A full table needs the job's tree.
NDL_NODISCARD ndl_status ndl_job_write_reject(ndl_map_job *job, ndl_meter *meter);

// ---- directory.c ----

// The lumps of the new WAD, as far as they are known.
typedef struct ndl_arrangement {
    const ndl_wad *wad;
    const ndl_map_job *next_job, *end_of_jobs; // In directory order.
    uint32_t next_lump;                        // Of the old WAD.
    bool *is_settled;                          // For each old lump: written already, or dropped.
    bool has_gl_lumps;
    ndl_name_index rebuilt; // The maps whose GL lumps are stale.
    ndl_lump *lumps;
    uint32_t count;
} ndl_arrangement;

// The arena says if it failed.
ndl_arrangement ndl_arrangement_create(const ndl_wad *wad, const ndl_map_job *jobs,
                                       uint32_t job_count, ndl_arena *arena);

// Adds the lumps up to the TEXTMAP of the first map to be built, which no job changes, unless the
// layout has got further. That map is in UDMF.
void ndl_arrange_first_text(ndl_arrangement *layout);

// Adds the lumps that are sure while all the jobs before `unfinished` have succeeded. With the end
// of the jobs, completes the layout.
void ndl_arrange_lumps(ndl_arrangement *layout, const ndl_map_job *unfinished);

#endif

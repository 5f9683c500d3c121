// Building a WAD: which maps, in what order, and what is reported.
#include <stdlib.h>

#include "base/name_index.h"
#include "nodes/build/job.h"

// Roughly how many bytes of its source lump a linedef accounts for.
enum { BINARY_BYTES_PER_LINE = 14, TEXT_BYTES_PER_LINE = 250 };

// Bounds the memory on machines with many cores. Further threads work inside these maps. Slow
// work has no such bound, since there time matters more.
enum { MAPS_AT_ONCE = 4 };

typedef struct owned_build {
    ndl_build build;
    ndl_arena arena;
    ndl_map_job *jobs;   // In directory order.
    ndl_map_job **queue; // Largest first, so that no thread is left with one at the end.
    uint32_t job_count;
} owned_build;

static bool is_chosen(const ndl_map_entry *entry, const ndl_build_options *options)
{
    for (size_t i = 0; i < options->map_name_count; i++)
        if (ndl_name_is(entry->marker->name, options->map_names[i]))
            return true;
    return !options->map_name_count;
}

static ndl_status check_request(const ndl_wad *wad, const ndl_build_options *options,
                                ndl_error *err)
{
    if (!wad->map_count)
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "%s: there is no map in it", wad->path);
    for (size_t i = 0; i < options->map_name_count; i++)
        if (!ndl_wad_find_map(wad, options->map_names[i]))
            return NDL_FAIL(err, NDL_ERROR_NOT_FOUND,
                            "%s: there is no map %s; the first of its %u is %s", wad->path,
                            options->map_names[i], wad->map_count, wad->maps[0].marker->name.text);
    return ndl_check_node_requests(options, err);
}

static uint64_t weight_of(const ndl_map_entry *entry)
{
    return 1 + ndl_map_entry_bytes(entry, NDL_LUMP_LINEDEFS).size / BINARY_BYTES_PER_LINE +
           ndl_map_entry_bytes(entry, NDL_LUMP_TEXTMAP).size / TEXT_BYTES_PER_LINE;
}

static int heaviest_first(const void *first, const void *second)
{
    const ndl_map_job *a = *(ndl_map_job *const *)first, *b = *(ndl_map_job *const *)second;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a > b) - (a < b);
}

static bool plan_jobs(owned_build *owned, const ndl_wad *wad, ndl_workshop *shop)
{
    owned->jobs = NDL_NEW(&owned->arena, ndl_map_job, wad->map_count);
    owned->queue = NDL_NEW(&owned->arena, ndl_map_job *, wad->map_count);
    if (owned->arena.failed)
        return false;
    for (const ndl_map_entry *entry = wad->maps; entry < wad->maps + wad->map_count; entry++) {
        if (!is_chosen(entry, shop->options))
            continue;
        ndl_map_job *job = &owned->jobs[owned->job_count];
        *job = (ndl_map_job){.shop = shop, .entry = entry, .weight = weight_of(entry)};
        owned->queue[owned->job_count++] = job;
        shop->meter.total += job->weight;
    }
    qsort(owned->queue, owned->job_count, sizeof *owned->queue, heaviest_first);
    return true;
}

typedef struct shift {
    const owned_build *owned;
    void (*work)(ndl_map_job *job);
    _Atomic uint32_t next;
} shift;

static void take_jobs(void *context, size_t lane, uint32_t worker)
{
    (void)lane, (void)worker;
    shift *s = context;
    for (uint32_t i; (i = atomic_fetch_add(&s->next, 1)) < s->owned->job_count;)
        s->work(s->owned->queue[i]);
}

static ndl_status for_each_job(owned_build *owned, const ndl_workshop *shop,
                               void (*work)(ndl_map_job *), ndl_error *err)
{
    shift s = {.owned = owned, .work = work};
    uint32_t lanes = ndl_is_slow_work(shop) ? ndl_pool_size(shop->pool) : MAPS_AT_ONCE;
    ndl_pool_for(shop->pool, NDL_MIN(owned->job_count, lanes), take_jobs, &s);
    for (const ndl_map_job *job = owned->jobs; job < owned->jobs + owned->job_count; job++) {
        if (job->status && err)
            *err = job->error;
        if (job->status)
            return job->status;
    }
    return NDL_OK;
}

static ndl_status run_jobs(owned_build *owned, ndl_workshop *shop, ndl_error *err)
{
    shop->pool = ndl_pool_create(shop->options->threads);
    ndl_status status = NDL_OK;
    // A broken map should not come to light only after a minute's work on the others.
    if (ndl_is_slow_work(shop) && owned->job_count > 1)
        status = for_each_job(owned, shop, ndl_job_try_loading, err);
    if (!status)
        status = for_each_job(owned, shop, ndl_job_run, err);
    ndl_pool_free(shop->pool);
    return status;
}

static void deliver_warnings(const owned_build *owned, ndl_name_index *seen, ndl_listener listener)
{
    for (const ndl_map_job *job = owned->jobs; job < owned->jobs + owned->job_count; job++) {
        const ndl_lump *marker = job->entry->marker;
        uint32_t earlier = ndl_name_index_get(seen, marker->name);
        ndl_name_index_set(seen, marker->name, marker->index);
        if (earlier != NDL_NONE) {
            ndl_error fault;
            ndl_describe(&fault, NDL_ERROR_DAMAGED,
                         "%s: lumps %u and %u both start a map called %s; both are kept, and "
                         "engines load the last",
                         marker->wad->path, earlier, marker->index, marker->name.text);
            ndl_error_blame(&fault, "duplicate-map", "lump", marker->index);
            ndl_notify(listener, &fault);
        }
        ndl_warnings_deliver(&job->warnings, job->entry, listener);
    }
}

static ndl_status gather(owned_build *owned, const ndl_wad *wad, ndl_listener on_warning,
                         ndl_error *err)
{
    ndl_build *build = &owned->build;
    ndl_built_map *maps = NDL_NEW(&owned->arena, ndl_built_map, owned->job_count);
    ndl_name_index seen = ndl_name_index_create(&owned->arena, owned->job_count);
    build->lumps =
        ndl_arrange_lumps(wad, owned->jobs, owned->job_count, &owned->arena, &build->lump_count);
    if (owned->arena.failed)
        return ndl_out_of_memory(err);
    build->maps = maps;
    for (uint32_t i = 0; i < owned->job_count; i++)
        if (!owned->jobs[i].is_skipped)
            maps[build->map_count++] = owned->jobs[i].summary;
    if (!build->map_count)
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "%s: %s: the map has no linedefs", wad->path,
                        owned->jobs[0].entry->marker->name.text);
    deliver_warnings(owned, &seen, on_warning);
    return NDL_OK;
}

ndl_status ndl_build_refined(const ndl_wad *wad, const ndl_build_options *options,
                             ndl_refiner refiner, ndl_build **out, ndl_error *err)
{
    *out = NULL;
    const ndl_build_options defaults = {0};
    options = options ? options : &defaults;
    ndl_status status = check_request(wad, options, err);
    if (status)
        return status;
    owned_build *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    ndl_workshop shop = {.options = options,
                         .refiner = refiner,
                         .meter = {.progress = options->progress},
                         .first_failure = NDL_NONE};
    status = plan_jobs(owned, wad, &shop) ? run_jobs(owned, &shop, err) : ndl_out_of_memory(err);
    if (!status)
        status = gather(owned, wad, options->on_warning, err);
    if (status)
        ndl_build_free(&owned->build);
    else
        *out = &owned->build;
    return status;
}

ndl_status ndl_build_wad(const ndl_wad *wad, const ndl_build_options *options, ndl_build **out,
                         ndl_error *err)
{
    return ndl_build_refined(wad, options, (ndl_refiner){0}, out, err);
}

void ndl_build_free(ndl_build *build)
{
    owned_build *owned = (owned_build *)build;
    if (!owned)
        return;
    for (uint32_t i = 0; i < owned->job_count; i++)
        ndl_job_free(&owned->jobs[i]);
    ndl_arena_free(&owned->arena);
    free(owned);
}

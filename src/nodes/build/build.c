// Building a WAD: which maps, in what order, and what is reported.
#include <stdlib.h>

#include "nodes/build/job.h"
#include "platform/threads.h"
#include "wad/wad_write.h"

// Roughly how many bytes of its source lump a linedef accounts for.
enum { BINARY_BYTES_PER_LINE = 14, TEXT_BYTES_PER_LINE = 250 };

// Bounds the memory on machines with many cores. Further threads work inside these maps. Slow
// work has no such bound, since there time matters more.
enum { MAPS_AT_ONCE = 4 };

// A map is large if it is more than this part of one thread's work.
enum { LARGE_MAPS_PER_THREAD = 6 };

// In bytes: a TEXTMAP that is worth saving while its map is built.
enum { LONG_TEXT = 1 << 19 };

typedef struct owned_build {
    ndl_build build;
    ndl_arena arena;
    ndl_map_job *jobs;   // In directory order.
    ndl_map_job **queue; // In the order of starting.
    uint32_t job_count;

    ndl_mutex lock; // For what follows, and the jobs' `has_succeeded`.
    ndl_arrangement layout;
    ndl_wad_saver saver;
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
    if (!wad->map_count && (!options->is_lenient || options->map_name_count))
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

// 0 unless the map is large.
static uint64_t urgency_of(const ndl_map_job *job)
{
    uint64_t parts = (uint64_t)LARGE_MAPS_PER_THREAD * ndl_pool_size(job->shop->pool);
    return job->weight * parts > job->shop->meter.total ? job->weight : 0;
}

// Large maps go first, so that no thread is left with one at the end. The rest keep their order,
// in which they can be saved.
static int compare_for_starting(const void *first, const void *second)
{
    const ndl_map_job *a = *(ndl_map_job *const *)first, *b = *(ndl_map_job *const *)second;
    if (urgency_of(a) != urgency_of(b))
        return urgency_of(a) > urgency_of(b) ? -1 : 1;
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
    qsort(owned->queue, owned->job_count, sizeof *owned->queue, compare_for_starting);
    owned->layout = ndl_arrangement_create(wad, owned->jobs, owned->job_count, &owned->arena);
    return !owned->arena.failed;
}

// Lets the disk work on the finished maps while the others are built.
static void save_ahead(owned_build *owned, ndl_map_job *finished)
{
    ndl_lock(&owned->lock);
    finished->has_succeeded = true;
    const ndl_map_job *unfinished = owned->layout.next_job;
    while (unfinished < owned->layout.end_of_jobs && unfinished->has_succeeded)
        unfinished++;
    if (unfinished < owned->layout.end_of_jobs) {
        ndl_arrange_lumps(&owned->layout, unfinished);
        ndl_wad_saver_advance(&owned->saver, owned->layout.lumps, owned->layout.count);
    }
    ndl_unlock(&owned->lock);
}

static bool starts_with_long_text(const owned_build *owned)
{
    return owned->job_count &&
           ndl_map_entry_bytes(owned->jobs->entry, NDL_LUMP_TEXTMAP).size >= LONG_TEXT;
}

// Reading a TEXTMAP keeps only one thread busy, so another can save it meanwhile.
static void save_first_text(owned_build *owned)
{
    ndl_lock(&owned->lock);
    ndl_arrange_first_text(&owned->layout);
    if (owned->layout.next_job == owned->jobs)
        ndl_wad_saver_advance(&owned->saver, owned->layout.lumps, owned->layout.count);
    ndl_unlock(&owned->lock);
}

typedef struct shift {
    owned_build *owned;
    void (*work)(ndl_map_job *job);
    uint32_t lanes; // One more may follow them, which saves.
    _Atomic uint32_t next;
} shift;

static void take_jobs(void *context, size_t lane, uint32_t worker)
{
    (void)worker;
    shift *s = context;
    if (lane == s->lanes) {
        save_first_text(s->owned);
        return;
    }
    for (uint32_t i; (i = atomic_fetch_add(&s->next, 1)) < s->owned->job_count;) {
        ndl_map_job *job = s->owned->queue[i];
        s->work(job);
        if (!job->status && s->owned->saver.output)
            save_ahead(s->owned, job);
    }
}

static ndl_status for_each_job(owned_build *owned, const ndl_workshop *shop,
                               void (*work)(ndl_map_job *), ndl_error *err)
{
    uint32_t lanes = ndl_is_slow_work(shop) ? ndl_pool_size(shop->pool) : MAPS_AT_ONCE;
    shift s = {.owned = owned, .work = work, .lanes = NDL_MIN(owned->job_count, lanes)};
    bool saves_text = owned->saver.output && starts_with_long_text(owned);
    ndl_pool_for(shop->pool, s.lanes + saves_text, take_jobs, &s);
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
    ndl_status status = NDL_OK;
    // A broken map should not come to light only after a minute's work on the others. Nor is a
    // temporary file kept for so long, since a kill would leave it behind.
    bool is_slow = ndl_is_slow_work(shop), has_several = owned->job_count > 1;
    if (is_slow && has_several)
        status = for_each_job(owned, shop, ndl_job_try_loading, err);
    else if (!is_slow && shop->options->save_as && (has_several || starts_with_long_text(owned)))
        status = ndl_wad_saver_open(shop->options->save_as, &owned->saver, err);
    return status ? status : for_each_job(owned, shop, ndl_job_run, err);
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

static ndl_status gather(owned_build *owned, const ndl_wad *wad, const ndl_build_options *options,
                         ndl_error *err)
{
    ndl_build *build = &owned->build;
    ndl_built_map *maps = NDL_NEW(&owned->arena, ndl_built_map, owned->job_count);
    ndl_name_index seen = ndl_name_index_create(&owned->arena, owned->job_count);
    if (owned->arena.failed)
        return ndl_out_of_memory(err);
    ndl_arrange_lumps(&owned->layout, owned->layout.end_of_jobs);
    build->lumps = owned->layout.lumps;
    build->lump_count = owned->layout.count;
    build->maps = maps;
    for (uint32_t i = 0; i < owned->job_count; i++)
        if (!owned->jobs[i].is_skipped)
            maps[build->map_count++] = owned->jobs[i].summary;
    if (!build->map_count && !options->is_lenient)
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "%s: %s: the map has no linedefs", wad->path,
                        owned->jobs[0].entry->marker->name.text);
    deliver_warnings(owned, &seen, options->on_warning);
    return NDL_OK;
}

static ndl_status save(owned_build *owned, ndl_workshop *shop, ndl_error *err)
{
    if (!ndl_meter_advance(&shop->meter, 0))
        return ndl_cancelled(err);
    ndl_status status = NDL_OK;
    if (!owned->saver.output)
        status = ndl_wad_saver_open(shop->options->save_as, &owned->saver, err);
    return status ? status
                  : ndl_wad_saver_finish(&owned->saver, owned->layout.wad->is_iwad,
                                         owned->build.lumps, owned->build.lump_count, err);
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
    owned->lock = (ndl_mutex)NDL_MUTEX_INIT;
    ndl_workshop shop = {.options = options,
                         .pool = ndl_pool_create(options->threads),
                         .refiner = refiner,
                         .meter = {.progress = options->progress},
                         .first_failure = NDL_NONE};
    status = plan_jobs(owned, wad, &shop) ? run_jobs(owned, &shop, err) : ndl_out_of_memory(err);
    ndl_pool_free(shop.pool);
    ndl_mutex_free(&owned->lock);
    if (!status)
        status = gather(owned, wad, options, err);
    if (!status && options->save_as)
        status = save(owned, &shop, err);
    ndl_output_discard(owned->saver.output);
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

#include "nodes/build/job.h"

#include <stdio.h>

#include "map/loader.h"

// One step of a job, whose own meter moves the build's by up to `weight`.
typedef struct stage {
    ndl_map_job *job;
    uint64_t weight, passed_on;
    ndl_meter meter;
} stage;

// A job stops once an earlier map has failed. One that is later may not stop it, or the failure
// that is reported would depend on timing.
static bool is_wanted(const ndl_map_job *job)
{
    return atomic_load(&job->shop->first_failure) > job->entry->marker->index;
}

static bool pass_on(void *context, uint64_t done, uint64_t total)
{
    stage *s = context;
    uint64_t due = total ? s->weight * done / total : 0;
    uint64_t step = due > s->passed_on ? due - s->passed_on : 0;
    s->passed_on += step;
    return ndl_meter_advance(&s->job->shop->meter, step) && is_wanted(s->job);
}

static ndl_status end_stage(stage *s, ndl_status status)
{
    return !status && !pass_on(s, 1, 1) ? ndl_cancelled(&s->job->error) : status;
}

void ndl_job_warn(ndl_map_job *job, const char *rule, const char *kind, uint32_t index,
                  const char *format, ...)
{
    ndl_error fault;
    va_list args;
    va_start(args, format);
    ndl_vdescribe(&fault, NDL_ERROR_DAMAGED, format, args);
    va_end(args);
    ndl_error_prefix(&fault, "%s: %s", job->map->path, job->map->name.text);
    ndl_error_blame(&fault, rule, kind, index);
    ndl_notify(ndl_warnings_listener(&job->warnings), &fault);
}

void ndl_job_warn_of_limit(ndl_map_job *job, const ndl_error *excess, const char *format, ...)
{
    ndl_error fault;
    char outcome[sizeof fault.message];
    va_list args;
    va_start(args, format);
    vsnprintf(outcome, sizeof outcome, format, args);
    va_end(args);
    ndl_describe(&fault, excess->status, "%s; %s", excess->message, outcome);
    ndl_error_blame(&fault, excess->rule, excess->kind, excess->index);
    ndl_notify(ndl_warnings_listener(&job->warnings), &fault);
}

void ndl_job_replace(ndl_map_job *job, ndl_map_lump kind, ndl_buffer bytes)
{
    job->fates[kind] = NDL_LUMP_REPLACED;
    job->lumps[kind] = (ndl_writer){.data = bytes.data, .size = bytes.size, .capacity = bytes.size};
}

static void warn_of_oddities(ndl_map_job *job)
{
    const ndl_map *map = job->map;
    for (uint32_t i = 0; i < map->line_count; i++)
        if (map->lines[i].side[NDL_FRONT] == NDL_NONE)
            ndl_job_warn(job, "no-front-side", "linedef", i, "linedef %u has no %s", i,
                         map->lines[i].side[NDL_BACK] == NDL_NONE
                             ? "sidedef, so it gets no seg"
                             : "front sidedef, which many engines need");
    if (map->format == NDL_MAP_UDMF && !job->entry->lumps[NDL_LUMP_ENDMAP])
        ndl_job_warn(job, "missing-lump", "lump", job->entry->marker->index,
                     "the map has no ENDMAP lump, which engines need");
}

static ndl_status refine(ndl_map_job *job, uint64_t weight)
{
    enum { STEPS = 1000 };
    stage s = {job, weight, .meter = {.progress = {pass_on, &s}, .total = STEPS}};
    ndl_refiner refiner = job->shop->refiner;
    return end_stage(&s, refiner.refine(refiner.context, job, &s.meter));
}

static ndl_status build_nodes(ndl_map_job *job, uint64_t weight)
{
    const ndl_build_options *options = job->shop->options;
    uint64_t refining = job->shop->refiner.refine ? weight - weight / 16 : 0;
    stage s = {job, weight - refining,
               .meter = {.progress = {pass_on, &s}, .total = job->map->line_count}};
    job->keeps_nodes = options->keep_nodes;
    if (job->keeps_nodes && ndl_job_reject_mode(job) != NDL_REJECT_FULL)
        return end_stage(&s, NDL_OK);
    ndl_status status =
        ndl_bsp_build(job->map, &options->rules, job->shop->pool, &s.meter,
                      ndl_warnings_listener(&job->warnings), &job->bsp, &job->error);
    if (!status && job->shop->refiner.refine)
        status = refine(job, refining);
    if (!status && !job->keeps_nodes)
        status = ndl_job_write_nodes(job);
    if (!status && !job->tree && ndl_job_reject_mode(job) == NDL_REJECT_FULL)
        status = ndl_bsp_tree(job->bsp, NDL_NODES_XGL3, &job->tree, &job->error);
    ndl_bsp_free(job->bsp);
    job->bsp = NULL;
    return end_stage(&s, status);
}

static ndl_status build_tables(ndl_map_job *job, uint64_t weight)
{
    stage s = {job, weight, .meter = {.progress = {pass_on, &s}, .total = job->map->sector_count}};
    ndl_status status = ndl_job_write_blockmap(job);
    return end_stage(&s, status ? status : ndl_job_write_reject(job, &s.meter));
}

// The part of a job's weight that stands for its REJECT.
static uint64_t reject_weight(const ndl_map_job *job)
{
    if (ndl_job_reject_mode(job) != NDL_REJECT_FULL)
        return 0;
    return ndl_is_slow_work(job->shop) ? job->weight / 16 : job->weight * 3 / 4;
}

static ndl_status build_map(ndl_map_job *job)
{
    const ndl_map *map = job->map;
    job->summary = (ndl_built_map){
        .entry = job->entry, .line_count = map->line_count, .sector_count = map->sector_count};
    if (!map->line_count) {
        job->is_skipped = true;
        ndl_job_warn(job, "empty-map", "lump", job->entry->marker->index,
                     "the map has no linedefs, so it is left as it is");
        return NDL_OK;
    }
    warn_of_oddities(job);
    ndl_status status = build_nodes(job, job->weight - reject_weight(job));
    if (!status)
        status = build_tables(job, reject_weight(job));
    ndl_tree_free(job->tree);
    job->tree = NULL;
    for (int kind = 0; kind < NDL_MAP_LUMP_COUNT && !status; kind++)
        if (job->lumps[kind].failed)
            status = ndl_out_of_memory(&job->error);
    return status;
}

static void with_map(ndl_map_job *job, ndl_listener on_warning, ndl_status (*work)(ndl_map_job *))
{
    ndl_map *map = NULL;
    ndl_map_options options = {.on_warning = on_warning};
    if (job->shop->options->is_lenient)
        options.on_fault =
            on_warning.notify ? on_warning : (ndl_listener){.notify = ndl_ignore_fault};
    job->status = is_wanted(job) && ndl_meter_advance(&job->shop->meter, 0)
                      ? ndl_map_load(job->entry, &options, &map, &job->error)
                      : ndl_cancelled(&job->error);
    job->map = map;
    if (!job->status)
        job->status = ndl_job_check_format(job);
    if (!job->status && work)
        job->status = work(job);
    if (!job->status && job->warnings.failed)
        job->status = ndl_out_of_memory(&job->error);
    ndl_map_free(map);
    job->map = NULL;

    uint32_t own = job->entry->marker->index, first = atomic_load(&job->shop->first_failure);
    while (job->status && own < first &&
           !atomic_compare_exchange_weak(&job->shop->first_failure, &first, own))
        continue;
}

void ndl_job_try_loading(ndl_map_job *job)
{
    with_map(job, (ndl_listener){0}, NULL);
}

void ndl_job_run(ndl_map_job *job)
{
    with_map(job, ndl_warnings_listener(&job->warnings), build_map);
}

void ndl_job_free(ndl_map_job *job)
{
    ndl_warnings_free(&job->warnings);
    for (int kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++)
        ndl_writer_free(&job->lumps[kind]);
}

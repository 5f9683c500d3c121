// Fitting one tree: rounds of searching and changing, until it is safe or the budget is spent.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "fit/fitter.h"
#include "map/node_formats/write.h"

enum {
    SEARCH_EFFORT = 60,
    BATCHES_PER_SAMPLE_SET = 24,
    FEWEST_ROUNDS = 3,
    MOST_ROUNDS = 15,
    USUAL_ROUND_SECONDS = 2,
    MOST_IDLE_ROUNDS = 3, // In a row, without a new lowest peak.
};

static uint64_t work_done(const ndl_fitter *f)
{
    uint64_t work = f->work;
    for (uint32_t i = 0; i < ndl_pool_size(f->pool); i++)
        work += f->benches[i].work;
    return work;
}

static bool is_wanted(void *meter, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    return ndl_meter_advance(meter, 0);
}

ndl_limits_options ndl_fit_search_options(const ndl_fit_options *options, ndl_meter *meter)
{
    return (ndl_limits_options){.target = options->target,
                                .anywhere = options->anywhere,
                                .is_static = options->is_static,
                                .progress = {is_wanted, meter},
                                .defs = options->defs};
}

// Searches the whole map with the current tree, so that a peak which has only moved is found.
static ndl_status search_again(ndl_fitter *f, ndl_meter *meter, ndl_error *err)
{
    ndl_limits_options options = ndl_fit_search_options(f->options, meter);
    options.counters = ((1U << NDL_COUNTER_COUNT) - 1) ^ 1U << NDL_VISSPRITES;
    options.effort = SEARCH_EFFORT;
    options.seed = ++f->tasks;
    ndl_limits *limits;
    ndl_search_free(&f->search);
    ndl_status status = ndl_search_run(&f->search, f->map, f->tree, f->options->assets, &options,
                                       f->pool, &limits, err);
    ndl_limits_free(limits);
    if (status)
        return status;
    for (uint32_t i = 0; i < ndl_pool_size(f->pool); i++) {
        f->benches[i].worker = &f->search.workers[i];
        f->work += f->search.workers[i].renderer->visibility.work;
    }
    return ndl_add_search_probes(f) ? NDL_OK : ndl_out_of_memory(err);
}

static bool has_failed(const ndl_fitter *f)
{
    for (uint32_t i = 0; i < ndl_pool_size(f->pool); i++)
        if (f->benches[i].worker->err.status)
            return true;
    return false;
}

static bool try_one_sample_set(ndl_fitter *f)
{
    ndl_choose_sample_views(f);
    bool good = ndl_refresh_sample_views(f);
    for (int i = 0; i < BATCHES_PER_SAMPLE_SET && good && f->sample_count && !has_failed(f); i++)
        good = ndl_try_changes(f);
    return good && !has_failed(f) && ndl_refresh_probes(f) && !has_failed(f);
}

static bool is_safe(const ndl_fitter *f)
{
    return !ndl_needs_fitting(f->scales.peaks, f->options->target);
}

static uint64_t round_length(uint64_t budget)
{
    uint64_t usual = (uint64_t)USUAL_ROUND_SECONDS * NDL_WORK_PER_SECOND;
    return NDL_MIN(budget / FEWEST_ROUNDS, NDL_MAX(usual, budget / MOST_ROUNDS));
}

// Notes the peaks in `lowest`, and says whether one that matters has never been so low.
static bool has_progressed(const ndl_fitter *f, ndl_counts *lowest)
{
    bool progressed = false;
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        progressed |= f->scales.weights[c] == 1 && f->scales.peaks.of[c] < lowest->of[c];
        lowest->of[c] = NDL_MIN(lowest->of[c], f->scales.peaks.of[c]);
    }
    return progressed;
}

static ndl_status run_rounds(ndl_fitter *f, uint64_t budget, ndl_meter *meter, ndl_error *err)
{
    ndl_counts lowest;
    memset(&lowest, 0xFF, sizeof lowest);
    uint64_t reported = 0;
    for (int idle_rounds = 0; work_done(f) < budget;) {
        ndl_status status = search_again(f, meter, err);
        if (status)
            return status;
        if (!ndl_refresh_probes(f))
            return ndl_out_of_memory(err);
        idle_rounds = has_progressed(f, &lowest) ? 0 : idle_rounds + 1;
        if (is_safe(f) || idle_rounds == MOST_IDLE_ROUNDS || !f->search.sample_count)
            break;
        uint64_t round_end = work_done(f) + round_length(budget);
        do {
            if (!try_one_sample_set(f))
                return ndl_out_of_memory(err);
            uint64_t due = meter ? meter->total * NDL_MIN(work_done(f), budget) / budget : 0;
            if (!ndl_meter_advance(meter, due - reported))
                return ndl_cancelled(err);
            reported = due;
        } while (work_done(f) < NDL_MIN(round_end, budget) && !is_safe(f));
    }
    return NDL_OK;
}

static void free_fitter(ndl_fitter *f)
{
    for (uint32_t i = 0; f->benches && i < ndl_pool_size(f->pool); i++) {
        ndl_grafter_free(&f->benches[i].grafter);
        ndl_shape_free(&f->benches[i].shape);
    }
    for (size_t i = 0; i < NDL_SAMPLE_VIEW_COUNT; i++)
        free(f->sample_views[i].reached);
    for (size_t i = 0; i < NDL_TRIALS_AT_ONCE; i++)
        ndl_shape_free(&f->trials[i].graft.shape);
    ndl_search_free(&f->search);
    ndl_arena_free(&f->states);
    ndl_tree_free(f->tree);
    ndl_editor_close(&f->editor);
    free(f->probes);
    free(f->visplane_costs);
    free(f->benches);
}

ndl_status ndl_fit_tree(ndl_bsp *bsp, const ndl_fit_options *options, uint64_t budget,
                        ndl_pool *pool, ndl_meter *meter, ndl_error *err)
{
    ndl_fitter f = {.map = bsp->outline.map,
                    .options = options,
                    .pool = pool,
                    .visplane_costs =
                        calloc(2 * (size_t)bsp->outline.map->line_count, sizeof *f.visplane_costs),
                    .benches = calloc(ndl_pool_size(pool), sizeof *f.benches)};
    ndl_status status = NDL_OK;
    if (f.benches && f.visplane_costs && ndl_editor_open(bsp, &f.editor) && ndl_remake_tree(&f)) {
        f.fits_dos = !ndl_tree_check_dos_fit(f.tree, f.map, NULL);
        status = run_rounds(&f, budget, meter, err);
    } else {
        status = ndl_out_of_memory(err);
    }
    free_fitter(&f);
    return status;
}

// Fitting a WAD's maps: measuring the usual tree, the fitted one and the input's, and taking the
// best.
#include <stdlib.h>

#include "fit/fitter.h"
#include "map/node_formats/write.h"
#include "nodeline/verify.h"
#include "nodes/build/job.h"

// The verdict hangs on these searches, so they try more views than the usual one.
enum { MEASURING_EFFORT = 200 };

typedef struct owned_fit {
    ndl_fit fit;
    ndl_fit_options options;
    ndl_fitted_map maps[];
} owned_fit;

typedef struct fitting {
    const ndl_fit_options *options;
    ndl_map_job *job;
    ndl_meter *meter;
    ndl_fitted_map *result;
} fitting;

static ndl_counts peaks_of(const ndl_limits *limits)
{
    ndl_counts peaks;
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        peaks.of[c] = limits->peaks[c].count;
    return peaks;
}

static ndl_status measure(const fitting *f, const ndl_tree *tree, const ndl_limits **out)
{
    ndl_limits_options options = ndl_fit_search_options(f->options, f->meter);
    options.effort = MEASURING_EFFORT;
    ndl_search search = {0};
    ndl_limits *limits;
    ndl_status status = ndl_search_run(&search, f->job->map, tree, f->options->assets, &options,
                                       f->job->shop->pool, &limits, &f->job->error);
    ndl_search_free(&search);
    *out = limits;
    return status;
}

// Leaves `*out` NULL if the tree does not fit the vanilla format.
static ndl_status measure_own_tree(const fitting *f, const ndl_limits **out)
{
    ndl_tree *tree;
    ndl_status status = ndl_bsp_tree(f->job->bsp, NDL_NODES_VANILLA, &tree, &f->job->error);
    if (!status && !ndl_tree_check_fit(tree, f->job->map, NULL))
        status = measure(f, tree, out);
    ndl_tree_free(tree);
    return status;
}

// Most builders round a little worse than we do, which does no harm to play.
static bool is_sound(const ndl_verdict *verdict)
{
    for (ndl_fault_type type = 0; type < NDL_FAULT_TYPE_COUNT; type++)
        if (verdict->counts[type] && type != NDL_FAULT_DRIFT && type != NDL_FAULT_MIXED &&
            type != NDL_FAULT_SEG_ANGLE && type != NDL_FAULT_SEG_OFFSET)
            return false;
    return true;
}

// Leaves the result's `input` NULL unless the map's own nodes could be kept.
static ndl_status measure_input_tree(const fitting *f)
{
    const ndl_map_job *job = f->job;
    const ndl_build_options *building = job->shop->options;
    if (building->gl_nodes.choice != NDL_CHOICE_DEFAULT)
        return NDL_OK;
    ndl_tree *tree = NULL;
    ndl_verdict verdict = {0};
    ndl_status status = ndl_tree_load(job->entry, job->map, &tree, NULL);
    bool usable = !status && tree->format == NDL_NODES_VANILLA &&
                  !(ndl_is_for_dos(building) && ndl_tree_check_dos_fit(tree, job->map, NULL));
    if (usable)
        status = ndl_verify_tree(job->map, tree, &verdict, NULL);
    if (usable && !status && is_sound(&verdict))
        status = measure(f, tree, &f->result->input);
    else
        status = status == NDL_ERROR_MEMORY ? ndl_out_of_memory(&f->job->error) : NDL_OK;
    ndl_verdict_free(&verdict);
    ndl_tree_free(tree);
    return status;
}

static bool beats_the_best(const fitting *f, const ndl_limits *limits)
{
    return limits &&
           ndl_peaks_are_better(peaks_of(limits), peaks_of(f->result->after), f->options->target);
}

static ndl_status improve(const fitting *f)
{
    ndl_bsp *bsp = f->job->bsp;
    ndl_fitted_map *result = f->result;
    ndl_shape usual = {0};
    const ndl_limits *fitted = NULL;
    ndl_status status = ndl_shape_append(&usual, &bsp->shape) ? measure_input_tree(f)
                                                              : ndl_out_of_memory(&f->job->error);
    if (!status && beats_the_best(f, result->input)) {
        result->outcome = NDL_FIT_INPUT_TREE;
        result->after = result->input;
    }
    if (!status)
        status = ndl_fit_tree(bsp, f->options, (uint64_t)f->options->budget * NDL_WORK_PER_SECOND,
                              f->job->shop->pool, f->meter, &f->job->error);
    if (!status)
        status = measure_own_tree(f, &fitted);
    if (!status && beats_the_best(f, fitted) &&
        ndl_peaks_are_better(peaks_of(fitted), peaks_of(result->before), f->options->target)) {
        result->outcome = NDL_FIT_NEW_TREE;
        result->after = fitted;
        ndl_shape_free(&usual);
    } else {
        ndl_limits_free((ndl_limits *)fitted);
        ndl_shape_free(&bsp->shape);
        bsp->shape = usual;
    }
    f->job->keeps_nodes = result->outcome == NDL_FIT_INPUT_TREE;
    if (!status && f->job->keeps_nodes) // The REJECT must suit the tree that ships.
        status = ndl_tree_load(f->job->entry, f->job->map, &f->job->tree, &f->job->error);
    return status;
}

static ndl_status fit_map(void *context, ndl_map_job *job, ndl_meter *meter)
{
    owned_fit *owned = context;
    fitting f = {&owned->options, job, meter,
                 &owned->maps[job->entry - job->entry->marker->wad->maps]};
    ndl_status status =
        job->map->format == NDL_MAP_UDMF ? NDL_OK : measure_own_tree(&f, &f.result->before);
    if (status)
        return status;
    if (!f.result->before) {
        ndl_job_warn(job, "not-fitted", "lump", job->entry->marker->index,
                     "the map cannot have vanilla nodes, so it is not fitted to vanilla limits");
        return NDL_OK;
    }
    f.result->outcome = NDL_FIT_DEFAULT_TREE;
    f.result->after = f.result->before;
    return ndl_needs_fitting(peaks_of(f.result->before), f.options->target) ? improve(&f) : NDL_OK;
}

static bool gives_vanilla_nodes(const ndl_build_options *building)
{
    ndl_node_request nodes = building->nodes, gl = building->gl_nodes;
    bool gl_takes_the_lumps = gl.choice >= NDL_CHOICE_EXACTLY && gl.format < NDL_NODES_GL_V2;
    return !building->keep_nodes && nodes.choice != NDL_CHOICE_NONE && !gl_takes_the_lumps &&
           (nodes.choice < NDL_CHOICE_EXACTLY || nodes.format == NDL_NODES_VANILLA);
}

ndl_status ndl_fit_wad(const ndl_wad *wad, const ndl_build_options *building,
                       const ndl_fit_options *options, ndl_build **build, ndl_fit **fit,
                       ndl_error *err)
{
    *build = NULL;
    *fit = NULL;
    if (building && !gives_vanilla_nodes(building))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "only vanilla nodes can be fitted to the limits: engines that read other "
                        "formats have no such limits");
    if (options && options->budget > NDL_MAX_FIT_BUDGET)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "the budget is over %u", NDL_MAX_FIT_BUDGET);
    owned_fit *owned = calloc(1, sizeof *owned + wad->map_count * sizeof *owned->maps);
    if (!owned)
        return ndl_out_of_memory(err);
    owned->fit = (ndl_fit){owned->maps, wad->map_count};
    if (options)
        owned->options = *options;
    if (!owned->options.budget)
        owned->options.budget = NDL_DEFAULT_FIT_BUDGET;
    ndl_status status = ndl_build_refined(wad, building, (ndl_refiner){fit_map, owned}, build, err);
    if (status)
        ndl_fit_free(&owned->fit);
    else
        *fit = &owned->fit;
    return status;
}

void ndl_fit_free(ndl_fit *fit)
{
    for (uint32_t i = 0; fit && i < fit->map_count; i++) {
        const ndl_fitted_map *map = &fit->maps[i];
        if (map->outcome == NDL_FIT_NEW_TREE)
            ndl_limits_free((ndl_limits *)map->after);
        ndl_limits_free((ndl_limits *)map->before);
        ndl_limits_free((ndl_limits *)map->input);
    }
    free(fit);
}

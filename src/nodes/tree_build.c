// Building one map's tree in memory.
#include "base/error.h"
#include "nodes/bsp.h"

// Below this, starting threads takes longer than they save.
enum { FEWEST_LINES_FOR_THREADS = 2000 };

static ndl_status build(const ndl_map *map, const ndl_tree_options *options, bool any_format,
                        ndl_tree **out, ndl_error *err)
{
    *out = NULL;
    const ndl_tree_options defaults = {.format = NDL_NODES_VANILLA};
    if (!options)
        options = &defaults;
    bool is_quick =
        map->line_count < FEWEST_LINES_FOR_THREADS && options->rules.effort != NDL_EFFORT_BEST;
    ndl_pool *pool = is_quick ? NULL : ndl_pool_create(options->threads);
    ndl_meter meter = {.progress = options->progress, .total = map->line_count};
    ndl_bsp *bsp;
    ndl_status status =
        ndl_bsp_build(map, &options->rules, pool, &meter, options->on_warning, &bsp, err);
    if (!status)
        status = ndl_bsp_tree(bsp, options->format, out, err);
    if (status == NDL_ERROR_LIMIT && bsp && any_format)
        status = ndl_bsp_tree(bsp, NDL_NODES_XGL3, out, err);
    ndl_bsp_free(bsp);
    ndl_pool_free(pool);
    return status;
}

ndl_status ndl_tree_build(const ndl_map *map, const ndl_tree_options *options, ndl_tree **out,
                          ndl_error *err)
{
    return build(map, options, false, out, err);
}

ndl_status ndl_tree_obtain(const ndl_map_entry *entry, const ndl_map *map,
                           const ndl_tree_options *options, ndl_tree **out, ndl_error *err)
{
    ndl_error fault;
    ndl_status status = ndl_tree_load(entry, map, out, &fault);
    if (!status)
        return NDL_OK;
    if (status == NDL_ERROR_MEMORY)
        return ndl_out_of_memory(err);
    if (status != NDL_ERROR_NOT_FOUND && options)
        ndl_notify(options->on_warning, &fault);
    return build(map, options, true, out, err);
}

// Opening the files of a stack, and choosing its IWAD.
#include <stdlib.h>

#include "base/error.h"
#include "nodeline/file.h"
#include "wad/directory.h"
#include "wad/iwad.h"
#include "wad/stack.h"
#include "wad/zip/layout.h"

// The patch parser has the real limit, and names it.
#define MOST_PATCH_BYTES ((size_t)64 << 20)

typedef struct stack_plan {
    ndl_stack_options options;
    ndl_package_options package_options;
    ndl_stack_sources sources; // The files, and then the IWAD's package.
    size_t file_count;
    const ndl_wad *iwad;
} stack_plan;

// The name that tells which kind of IWAD is wanted: the hint, or else the first that tells.
static ndl_name telling_map_name(const stack_plan *plan)
{
    ndl_name name = ndl_name_of(plan->options.map_hint ? plan->options.map_hint : "");
    for (size_t i = 0; i < plan->file_count; i++) {
        const ndl_package *package = plan->sources.packages[i];
        for (uint32_t w = 0; w < package->wad_count; w++)
            for (uint32_t m = 0; m < package->wads[w]->map_count; m++)
                if (!ndl_is_usual_map_name(name))
                    name = package->wads[w]->maps[m].marker->name;
    }
    return name;
}

// The package's complete IWAD, or NULL. Of several, the first that has the map.
static const ndl_wad *iwad_within(const ndl_package *package, ndl_name map_name)
{
    const ndl_wad *found = NULL;
    for (uint32_t w = package->wad_count; w-- > 0;) {
        const ndl_wad *wad = package->wads[w];
        if (ndl_is_whole_game(wad) && (!found || ndl_wad_find_map(wad, map_name.text) ||
                                       !ndl_wad_find_map(found, map_name.text)))
            found = wad;
    }
    return found;
}

static ndl_status open_iwad(stack_plan *plan, const char *path, ndl_name map_name, ndl_error *err)
{
    ndl_package **package = &plan->sources.packages[plan->file_count];
    ndl_status status = ndl_package_open(path, &plan->package_options, package, err);
    if (status)
        return status;
    plan->iwad = (*package)->wad_count == 1 ? (*package)->wads[0] : iwad_within(*package, map_name);
    if (plan->iwad)
        return NDL_OK;
    status = ndl_package_merge(*package, &plan->sources.merged_iwad, err);
    plan->iwad = plan->sources.merged_iwad;
    return status;
}

// The first file that has maps decides, or else any. NULL if none is for Heretic.
static const ndl_wad *wad_for_heretic(const stack_plan *plan)
{
    const ndl_wad *found = NULL;
    for (size_t i = 0; i < plan->file_count; i++) {
        const ndl_package *package = plan->sources.packages[i];
        for (uint32_t w = 0; w < package->wad_count; w++) {
            const ndl_wad *wad = ndl_looks_like_heretic(package->wads[w]) ? package->wads[w] : NULL;
            if (package->wads[w]->map_count)
                return wad;
            found = found ? found : wad;
        }
    }
    return found;
}

// Doom's IWAD still serves to count and to check a map for Heretic. With no files, any game will
// do.
static ndl_status discover(const stack_plan *plan, ndl_name map_name, ndl_file_path *found,
                           ndl_error *err)
{
    const ndl_wad *heretic = wad_for_heretic(plan);
    if (heretic && ndl_find_iwad(NDL_IWAD_HERETIC, found))
        return NDL_OK;
    if (heretic && plan->options.need == NDL_IWAD_REQUIRED) {
        ndl_error warning;
        ndl_describe(&warning, NDL_ERROR_NOT_FOUND,
                     "%s seems to be for Heretic, but no heretic.wad or blasphem.wad was found; "
                     "name one with --iwad",
                     heretic->path);
        ndl_notify(plan->options.on_warning, &warning);
    }
    bool takes_any = !plan->file_count && (!map_name.text[0] || ndl_is_episode_map_name(map_name));
    if (takes_any && ndl_iwad_discover(map_name, found, NULL) &&
        ndl_find_iwad(NDL_IWAD_HERETIC, found))
        return NDL_OK;
    return ndl_iwad_discover(map_name, found, err);
}

static ndl_status choose_iwad(stack_plan *plan, ndl_error *err)
{
    ndl_name map_name = telling_map_name(plan);
    ndl_file_path found;
    if (plan->options.iwad)
        return open_iwad(plan, ndl_iwad_locate(plan->options.iwad, &found), map_name, err);
    if (plan->file_count)
        plan->iwad = iwad_within(plan->sources.packages[0], map_name);
    if (plan->iwad || plan->options.need == NDL_IWAD_UNWANTED)
        return NDL_OK;
    bool can_do_without = plan->options.need == NDL_IWAD_OPTIONAL && plan->file_count;
    if (discover(plan, map_name, &found, can_do_without ? NULL : err))
        return can_do_without ? NDL_OK : NDL_ERROR_NOT_FOUND;
    return open_iwad(plan, found.text, map_name, err);
}

// Two games from one zip would ruin each other's textures.
static bool is_rival(const stack_plan *plan, const ndl_wad *wad)
{
    if (!wad->archive || !plan->iwad || wad->archive != plan->iwad->archive ||
        !ndl_is_whole_game(wad))
        return false;
    ndl_error warning;
    ndl_describe(&warning, NDL_ERROR_ARGUMENT, "%s is another game, and is left out; using %s",
                 wad->path, plan->iwad->path);
    ndl_notify(plan->options.on_warning, &warning);
    return true;
}

static ndl_status stack_up(const stack_plan *plan, ndl_stack **out, ndl_error *err)
{
    size_t most = 0, count = 0;
    for (size_t i = 0; i < plan->file_count; i++)
        most += plan->sources.packages[i]->wad_count;
    const ndl_wad **wads = calloc(most + 1, sizeof *wads);
    if (!wads)
        return ndl_out_of_memory(err);
    for (size_t i = 0; i < plan->file_count; i++) {
        const ndl_package *package = plan->sources.packages[i];
        for (uint32_t w = 0; w < package->wad_count; w++)
            if (package->wads[w] != plan->iwad && !is_rival(plan, package->wads[w]))
                wads[count++] = package->wads[w];
    }
    ndl_status status = ndl_stack_of(plan->iwad, wads, count, out, err);
    free(wads);
    return status;
}

static ndl_status add_patch_file(stack_plan *plan, const char *path, ndl_stack *stack,
                                 ndl_error *err)
{
    ndl_buffer *file = &plan->sources.patch_files[plan->sources.patch_file_count++];
    ndl_status status = ndl_file_read(path, MOST_PATCH_BYTES, file, err);
    ndl_patch_source patch = {.path = path, .bytes = ndl_buffer_bytes(*file)};
    return status || ndl_stack_add_patches(stack, &patch, 1) ? status : ndl_out_of_memory(err);
}

static ndl_status add_patches(stack_plan *plan, const char *const *paths, size_t path_count,
                              ndl_stack *stack, ndl_error *err)
{
    ndl_stack_drop_patch_lumps(stack, plan->options.skip_iwad_patch_lumps,
                               plan->options.skip_patch_lumps);
    plan->sources.patch_files =
        calloc(path_count + plan->options.patch_count + 1, sizeof(ndl_buffer));
    bool has_memory = plan->sources.patch_files;
    for (size_t i = 0; i <= plan->file_count && has_memory; i++) {
        // The IWAD's package is the last, and its patches apply first.
        const ndl_package *package = plan->sources.packages[i ? i - 1 : plan->file_count];
        has_memory =
            !package || ndl_stack_add_patches(stack, package->patches, package->patch_count);
    }
    ndl_status status = has_memory ? NDL_OK : ndl_out_of_memory(err);
    for (size_t i = 0; i < path_count && !status; i++)
        if (ndl_is_patch_name(paths[i]))
            status = add_patch_file(plan, paths[i], stack, err);
    for (size_t i = 0; i < plan->options.patch_count && !status; i++)
        status = add_patch_file(plan, plan->options.patches[i], stack, err);
    return status;
}

void ndl_stack_sources_close(ndl_stack_sources *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        ndl_package_close(sources->packages[i]);
    free(sources->packages);
    ndl_wad_close(sources->merged_iwad);
    for (size_t i = 0; i < sources->patch_file_count; i++)
        ndl_buffer_free(&sources->patch_files[i]);
    free(sources->patch_files);
}

ndl_status ndl_stack_open(const char *const *paths, size_t path_count,
                          const ndl_stack_options *options, ndl_stack **out, ndl_error *err)
{
    *out = NULL;
    stack_plan plan = {.options = options ? *options : (ndl_stack_options){0},
                       .sources = {.packages = calloc(path_count + 1, sizeof(ndl_package *)),
                                   .count = path_count + 1}};
    if (!plan.sources.packages)
        return ndl_out_of_memory(err);
    plan.package_options.maps_iwads = plan.options.maps_iwads;
    plan.package_options.on_fault = plan.options.on_fault;
    if (!plan.options.on_fault.notify)
        plan.package_options.on_damaged_member = plan.options.on_warning;

    ndl_status status = NDL_OK;
    for (size_t i = 0; i < path_count && !status; i++)
        if (!ndl_is_patch_name(paths[i]))
            status = ndl_package_open(paths[i], &plan.package_options,
                                      &plan.sources.packages[plan.file_count++], err);
    if (!status)
        status = choose_iwad(&plan, err);
    if (!status)
        status = stack_up(&plan, out, err);
    if (!status)
        status = add_patches(&plan, paths, path_count, *out, err);
    if (status) {
        ndl_stack_close(*out);
        *out = NULL;
        ndl_stack_sources_close(&plan.sources);
    } else {
        ndl_stack_take_over(*out, plan.sources);
    }
    return status;
}

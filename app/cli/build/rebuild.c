#include "cli/build/rebuild.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/heap.h"
#include "cli/paths.h"
#include "nodeline/file.h"

// A little under what building a map needs, for each byte of a tersely written TEXTMAP.
enum { HEAP_PER_TEXT_BYTE = 4 };

// Adds a build to the result. NULL after a message.
static const ndl_build *build_wad(const ndl_wad *wad, const ndl_build_options *options,
                                  cli_rebuild *result)
{
    ndl_error err;
    ndl_build **build = &result->builds[result->build_count];
    ndl_fit **fit = &result->fits[result->build_count];
    if (result->fitting ? ndl_fit_wad(wad, options, result->fitting, build, fit, &err)
                        : ndl_build_wad(wad, options, build, &err))
        cli_report(&err);
    else
        result->build_count++;
    return *build;
}

static int write_wad(const char *out, ndl_build_options options, cli_rebuild *result)
{
    ndl_error err;
    const ndl_package *package = result->package;
    if (package->is_archive && ndl_package_merge(package, &result->merged, &err))
        return cli_report(&err);
    options.save_as = out;
    return build_wad(result->merged ? result->merged : package->wads[0], &options, result)
               ? CLI_OK
               : CLI_UNUSABLE;
}

static int check_map_names(const ndl_package *package, const ndl_build_options *options)
{
    for (size_t i = 0; i < options->map_name_count; i++) {
        bool found = false;
        for (uint32_t w = 0; w < package->wad_count; w++)
            found |= ndl_wad_find_map(package->wads[w], options->map_names[i]) != NULL;
        if (!found)
            return cli_fail("%s: there is no map %s", package->path, options->map_names[i]);
    }
    return CLI_OK;
}

// Leaves `file` empty if the WAD has none of the maps. `names` is scratch space for them all.
static int build_member(const ndl_wad *wad, const ndl_build_options *options, const char **names,
                        cli_rebuild *result, ndl_bytes *file)
{
    ndl_build_options own = *options;
    own.map_names = names;
    own.map_name_count = 0;
    for (size_t i = 0; i < options->map_name_count; i++)
        if (ndl_wad_find_map(wad, options->map_names[i]))
            names[own.map_name_count++] = options->map_names[i];
    if (options->map_name_count ? !own.map_name_count : !wad->map_count)
        return CLI_OK;

    const ndl_build *build = build_wad(wad, &own, result);
    if (!build)
        return CLI_UNUSABLE;
    ndl_error err;
    ndl_buffer bytes;
    if (ndl_wad_encode(wad->is_iwad, build->lumps, build->lump_count, &bytes, &err))
        return cli_report(&err);
    *file = ndl_buffer_bytes(bytes);
    return CLI_OK;
}

static int save_archive(const char *out, const ndl_package *package, const ndl_bytes *files,
                        ndl_progress progress)
{
    ndl_error err;
    ndl_buffer archive;
    if (ndl_package_encode(package, files, &archive, &err))
        return cli_report(&err);
    int status = CLI_OK;
    if (!progress.report(progress.context, 0, 0))
        status = cli_report(&(ndl_error){.status = NDL_ERROR_CANCELLED});
    else if (ndl_file_write(out, ndl_buffer_bytes(archive), &err))
        status = cli_report(&err);
    ndl_buffer_free(&archive);
    return status;
}

static int write_archive(const char *out, const ndl_build_options *options, cli_rebuild *result)
{
    const ndl_package *package = result->package;
    if (!package->is_archive)
        return cli_fail("%s is a WAD, so the output cannot be the archive %s", package->path, out);
    ndl_bytes *files = calloc(package->wad_count, sizeof *files);
    const char **names = calloc(options->map_name_count + 1, sizeof *names);
    if (!files || !names) {
        free(files);
        free(names);
        return cli_fail("out of memory");
    }
    int status = check_map_names(package, options);
    for (uint32_t w = 0; w < package->wad_count && !status; w++)
        status = build_member(package->wads[w], options, names, result, &files[w]);
    if (!status)
        status = result->build_count ? save_archive(out, package, files, options->progress)
                                     : cli_fail("%s: there is no map in it", package->path);
    for (uint32_t w = 0; w < package->wad_count; w++)
        free((void *)files[w].data);
    free(files);
    free(names);
    return status;
}

static size_t longest_textmap(const ndl_package *package)
{
    size_t longest = 0;
    for (uint32_t w = 0; w < package->wad_count; w++) {
        for (uint32_t i = 0; i < package->wads[w]->map_count; i++) {
            const ndl_lump *text = package->wads[w]->maps[i].lumps[NDL_LUMP_TEXTMAP];
            if (text && text->bytes.size > longest)
                longest = text->bytes.size;
        }
    }
    return longest;
}

int cli_rebuild_file(const char *in, const char *out, ndl_build_options options,
                     const ndl_fit_options *fitting, cli_rebuild *result)
{
    *result = (cli_rebuild){.fitting = fitting};
    double start = cli_now();
    bool is_short = !fitting && options.rules.effort != NDL_EFFORT_BEST;
    if (is_short)
        cli_prepare_heap();
    if (!cli_is_same_file(in, out) && cli_comes_from(in, out))
        return cli_fail("%s holds the input, and would be lost; name another output", out);
    ndl_error err;
    ndl_package_options reading = {.on_damaged_member = options.on_warning, .maps_iwads = true};
    if (ndl_package_open(in, &reading, &result->package, &err))
        return cli_report(&err);
    if (is_short && options.threads != 1 && !options.map_name_count)
        cli_extend_heap(HEAP_PER_TEXT_BYTE * longest_textmap(result->package));
    result->builds = calloc(result->package->wad_count, sizeof *result->builds);
    result->fits = calloc(result->package->wad_count, sizeof *result->fits);
    if (!result->builds || !result->fits)
        return cli_fail("out of memory");

    // Writing a WAD over the archive that it came from would lose the other members.
    bool stays_archive =
        ndl_is_zip_name(out) || (result->package->is_archive && cli_is_same_file(in, out));
    options.progress = cli_progress_begin(fitting ? "Fitting" : "Building");
    int status =
        stays_archive ? write_archive(out, &options, result) : write_wad(out, options, result);
    cli_progress_end();
    result->seconds = cli_now() - start;
    return status;
}

void cli_rebuild_free(cli_rebuild *result)
{
    for (uint32_t i = 0; i < result->build_count; i++) {
        ndl_build_free(result->builds[i]);
        ndl_fit_free(result->fits[i]);
    }
    free(result->fits);
    free(result->builds);
    ndl_wad_close(result->merged);
    ndl_package_close(result->package);
}

const ndl_fitted_map *cli_fitted_map(const cli_rebuild *result, uint32_t build,
                                     const ndl_built_map *map)
{
    const ndl_fit *fit = result->fits[build];
    const ndl_fitted_map *fitted =
        fit ? &fit->maps[map->entry - map->entry->marker->wad->maps] : NULL;
    return fitted && fitted->outcome != NDL_FIT_SKIPPED ? fitted : NULL;
}

const ndl_tree_summary *cli_main_tree(const ndl_built_map *map)
{
    return map->nodes.is_built ? &map->nodes : &map->gl_nodes;
}

cli_formats_text cli_node_formats(const ndl_built_map *map)
{
    cli_formats_text formats = {"kept"};
    bool both = map->nodes.is_built && map->gl_nodes.is_built;
    if (cli_main_tree(map)->is_built)
        snprintf(formats.text, sizeof formats.text, "%s%s%s",
                 ndl_node_format_name(cli_main_tree(map)->format), both ? "+" : "",
                 both ? ndl_node_format_name(map->gl_nodes.format) : "");
    return formats;
}

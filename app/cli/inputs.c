// Opening the files and choosing the maps that the arguments name.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/paths.h"

ndl_stack *cli_open_stack(const cli_args *args, const char *const *files, size_t count,
                          ndl_iwad_need need)
{
    ndl_stack_options options = {.iwad = cli_text(args, "iwad"),
                                 .need = need,
                                 .map_hint = cli_text(args, "map"),
                                 .on_warning = cli_warnings(),
                                 .maps_iwads = true};
    const char **patches = cli_values(args, "deh", &options.patch_count);
    options.patches = patches;
    ndl_stack *stack = NULL;
    ndl_error err;
    if (patches && ndl_stack_open(files, count, &options, &stack, &err))
        cli_report(&err);
    free(patches);
    return stack;
}

static void add_once(const ndl_map_entry **maps, size_t *count, const ndl_map_entry *map)
{
    for (size_t i = 0; i < *count; i++)
        if (maps[i] == map)
            return;
    maps[(*count)++] = map;
}

// The user chose the order of the files, but not that of the WADs in a zip.
static void warn_of_hidden_maps(const ndl_stack *stack, const ndl_map_entry *map)
{
    const ndl_wad *own = map->marker->wad, *hidden = NULL;
    uint32_t wad_count, others = 0;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &wad_count);
    for (uint32_t w = 0; w < wad_count && own->archive; w++) {
        if (wads[w] != own && wads[w]->archive == own->archive &&
            wads[w] != ndl_stack_iwad(stack) && ndl_wad_find_map(wads[w], map->marker->name.text)) {
            hidden = hidden ? hidden : wads[w];
            others++;
        }
    }
    if (hidden)
        cli_warn("%s is in %u WADs of this zip; using %s. For another, name it, as in %s",
                 map->marker->name.text, others + 1, own->path, hidden->path);
}

const ndl_map_entry **cli_select_maps(const cli_args *args, const ndl_stack *stack, size_t *count)
{
    uint32_t own_count, wad_count;
    const ndl_map_entry *const *own = ndl_stack_maps(stack, &own_count);
    const ndl_wad *const *wads = ndl_stack_wads(stack, &wad_count);
    const ndl_wad *last = wad_count ? wads[wad_count - 1] : NULL;
    const char *path = !last ? "the input" : last->archive ? last->archive : last->path;
    const ndl_map_entry **maps =
        own_count ? calloc(own_count + args->given_count, sizeof *maps) : NULL;
    *count = 0;
    if (!maps) {
        cli_fail("%s: %s", path, own_count ? "out of memory" : "there is no map in it");
        return NULL;
    }
    const char *name;
    for (size_t i = 0; (name = cli_nth(args, "map", i)); i++) {
        const ndl_map_entry *map = ndl_stack_find_map(stack, name);
        if (!map) {
            cli_fail("%s: there is no map %s; the first of its %u is %s", path, name, own_count,
                     own[0]->marker->name.text);
            free(maps);
            return NULL;
        }
        add_once(maps, count, map);
    }
    for (uint32_t i = 0; i < own_count && !cli_has(args, "map"); i++)
        maps[(*count)++] = own[i];
    if (!cli_has(args, "map") && wad_count > 1 && ndl_stack_iwad(stack) &&
        own[0]->marker->wad == ndl_stack_iwad(stack))
        cli_warn("%s has no map; using those of %s", path, own[0]->marker->wad->path);
    for (size_t i = 0; i < *count; i++)
        warn_of_hidden_maps(stack, maps[i]);
    return maps;
}

bool cli_would_replace_input(const ndl_stack *stack, const char *path)
{
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &count);
    bool is_input = false;
    for (uint32_t w = 0; w < count; w++)
        is_input |= cli_comes_from(wads[w]->path, path);
    const ndl_patch_source *patches = ndl_stack_patches(stack, &count);
    for (uint32_t i = 0; i < count; i++)
        is_input |= cli_comes_from(patches[i].path, path);
    return is_input && cli_fail("%s is an input, and would be lost; name another output", path);
}

bool cli_is_standard_output(const char *path)
{
    return cli_is_same_file(path, "/dev/stdout");
}

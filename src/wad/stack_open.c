// Opening the files of a stack, and choosing its IWAD.
#include <stdlib.h>

#include "base/error.h"
#include "wad/iwad.h"
#include "wad/stack.h"

// Some PWADs carry the IWAD signature by mistake.
static bool stands_alone(const ndl_wad *wad)
{
    return wad->is_iwad && ndl_wad_find(wad, "PLAYPAL") && ndl_wad_find(wad, "COLORMAP");
}

static ndl_status discover_iwad(ndl_wad *const *wads, size_t count,
                                const ndl_stack_options *options, ndl_wad **iwad, ndl_error *err)
{
    const char *map_name = options->map_hint;
    for (size_t i = count; i-- > 0;)
        if (wads[i]->map_count)
            map_name = wads[i]->maps[0].marker->name.text;
    ndl_status status = ndl_iwad_discover(map_name, iwad, err);
    bool can_do_without = options->need == NDL_IWAD_OPTIONAL && count > 0;
    return status == NDL_ERROR_NOT_FOUND && can_do_without ? NDL_OK : status;
}

// wads[0] is for the IWAD, and the files follow.
static ndl_status stack_with_iwad(ndl_wad **wads, size_t count, const ndl_stack_options *options,
                                  ndl_stack **out, ndl_error *err)
{
    ndl_status status = NDL_OK;
    if (options->iwad)
        status = ndl_iwad_open(options->iwad, &wads[0], err);
    else if (count && stands_alone(wads[1]))
        return ndl_stack_of(wads[1], (const ndl_wad *const *)wads + 2, count - 1, out, err);
    else if (options->need != NDL_IWAD_UNWANTED)
        status = discover_iwad(wads + 1, count, options, &wads[0], err);
    if (status)
        return status;
    return ndl_stack_of(wads[0], (const ndl_wad *const *)wads + 1, count, out, err);
}

ndl_status ndl_stack_open(const char *const *paths, size_t path_count,
                          const ndl_stack_options *options, ndl_stack **out, ndl_error *err)
{
    *out = NULL;
    ndl_stack_options chosen = options ? *options : (ndl_stack_options){0};
    ndl_wad **wads = calloc(path_count + 1, sizeof *wads);
    if (!wads)
        return ndl_out_of_memory(err);
    ndl_status status = NDL_OK;
    ndl_wad_options wad_options = {.on_fault = chosen.on_fault};
    for (size_t i = 0; i < path_count && !status; i++)
        status = ndl_wad_open(paths[i], &wad_options, &wads[i + 1], err);
    if (!status)
        status = stack_with_iwad(wads, path_count, &chosen, out, err);
    if (!status)
        ndl_stack_take_ownership(*out);
    for (size_t i = 0; i <= path_count && status; i++)
        ndl_wad_close(wads[i]);
    free(wads);
    return status;
}

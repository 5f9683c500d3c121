// Loading what games are played with.
#include "game/content.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "defs/defs.h"
#include "nodeline/file.h"
#include "platform/paths.h"

// Final Doom's IWADs are known by their names, as in the original.
static bool is_final_doom(const ndl_wad *iwad)
{
    const char *name = ndl_last_name(iwad->path);
    return ndl_equal_ignoring_case(name, "tnt.wad") ||
           ndl_equal_ignoring_case(name, "plutonia.wad");
}

static ndl_edition guess_edition(const ndl_stack *stack)
{
    const ndl_wad *iwad = ndl_stack_iwad(stack);
    if (!iwad || !iwad->map_count) {
        uint32_t count;
        const ndl_map_entry *const *maps = ndl_stack_maps(stack, &count);
        return count && maps[0]->marker->name.text[0] == 'E' ? NDL_EDITION_ULTIMATE
                                                             : NDL_EDITION_DOOM2;
    }
    if (!ndl_wad_find_map(iwad, "E1M1"))
        return is_final_doom(iwad) ? NDL_EDITION_FINAL : NDL_EDITION_DOOM2;
    return ndl_wad_find_map(iwad, "E4M1")   ? NDL_EDITION_ULTIMATE
           : ndl_wad_find_map(iwad, "E3M1") ? NDL_EDITION_REGISTERED
                                            : NDL_EDITION_SHAREWARE;
}

static ndl_status apply_patch_lumps(ndl_content *content, const ndl_content_options *options,
                                    ndl_error *err)
{
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(content->stack, &count);
    ndl_status status = NDL_OK;
    for (uint32_t w = 0; w < count && !status; w++) {
        if (options->skip_patch_lumps && wads[w] != ndl_stack_iwad(content->stack))
            continue;
        char name[sizeof err->message];
        snprintf(name, sizeof name, "%s: DEHACKED", wads[w]->path);
        for (uint32_t i = 0; i < wads[w]->lump_count && !status; i++) {
            if (ndl_name_is(wads[w]->lumps[i].name, "DEHACKED"))
                status = ndl_defs_patch(content->defs, name, wads[w]->lumps[i].bytes,
                                        options->on_warning, err);
        }
    }
    return status;
}

static ndl_status apply_patch_files(ndl_content *content, const ndl_content_options *options,
                                    ndl_error *err)
{
    ndl_status status = NDL_OK;
    for (size_t i = 0; i < options->patch_count && !status; i++) {
        ndl_buffer file;
        status = ndl_file_read(options->patches[i], NDL_MAX_PATCH_SIZE, &file, err);
        if (status)
            return status;
        if (!file.size) {
            ndl_error warning;
            ndl_describe(&warning, NDL_ERROR_DAMAGED, "%s: the patch is empty",
                         options->patches[i]);
            ndl_notify(options->on_warning, &warning);
        }
        status = ndl_defs_patch(content->defs, options->patches[i], ndl_buffer_bytes(file),
                                options->on_warning, err);
        ndl_buffer_free(&file);
    }
    return status;
}

ndl_status ndl_content_load(const ndl_stack *stack, const ndl_content_options *options,
                            ndl_content **out, ndl_error *err)
{
    static const ndl_content_options defaults = {0};
    options = options ? options : &defaults;
    *out = NULL;
    if (options->has_edition && (uint32_t)options->edition > NDL_EDITION_FINAL)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no edition %d", (int)options->edition);
    ndl_content *content = calloc(1, sizeof *content);
    if (!content)
        return ndl_out_of_memory(err);
    content->stack = stack;
    content->edition = options->has_edition ? options->edition : guess_edition(stack);
    ndl_status status = ndl_assets_load(stack, options->on_warning, &content->assets, err);
    if (!status)
        status = ndl_defs_create(&content->defs, err);
    if (!status)
        status = apply_patch_lumps(content, options, err);
    if (!status)
        status = apply_patch_files(content, options, err);
    if (!status)
        status = ndl_defs_for_fast_monsters(content->defs, &content->fast_defs, err);
    if (status)
        ndl_content_free(content);
    else
        *out = content;
    return status;
}

void ndl_content_free(ndl_content *content)
{
    if (!content)
        return;
    ndl_assets_free(content->assets);
    ndl_defs_free(content->defs);
    ndl_defs_free(content->fast_defs);
    free(content);
}

const ndl_stack *ndl_content_stack(const ndl_content *content)
{
    return content->stack;
}

const ndl_assets *ndl_content_assets(const ndl_content *content)
{
    return content->assets;
}

const ndl_defs *ndl_content_defs(const ndl_content *content)
{
    return content->defs;
}

ndl_edition ndl_content_edition(const ndl_content *content)
{
    return content->edition;
}

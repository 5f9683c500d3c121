// Loading what games are played with.
#include "game/content.h"

#include <stdlib.h>

#include "assets/language.h"
#include "base/error.h"
#include "defs/defs.h"
#include "nodeline/file.h"
#include "nodeline/map_info.h"
#include "nodeline/patches.h"

static ndl_status apply_patches(ndl_content *content, const ndl_content_options *options,
                                ndl_error *err)
{
    const ndl_stack *stack = content->stack;
    uint32_t count;
    const ndl_patch_source *patches = ndl_stack_patches(stack, &count);
    ndl_status status = NDL_OK;
    for (const ndl_patch_source *p = patches; count-- && !status; p++)
        if (!options->skip_patch_lumps || !p->lump || p->lump->wad == ndl_stack_iwad(stack))
            status = ndl_apply_patch(stack, p, content->defs, options->on_warning, err);
    for (size_t i = 0; i < options->patch_count && !status; i++) {
        ndl_buffer file;
        status = ndl_file_read(options->patches[i], NDL_MAX_PATCH_SIZE, &file, err);
        ndl_patch_source patch = {.path = options->patches[i], .bytes = ndl_buffer_bytes(file)};
        if (!status)
            status = ndl_apply_patch(stack, &patch, content->defs, options->on_warning, err);
        ndl_buffer_free(&file);
    }
    return status;
}

// A demo can ask for any rules, so the tables of all are made. The patches' faults have been told.
static ndl_status derive_defs(ndl_content *content, ndl_error *err)
{
    const ndl_profile *original =
        ndl_profile_of(content->game, content->edition, NDL_COMPLEVEL_AUTO);
    ndl_status status =
        ndl_defs_replay(content->defs, original, (ndl_listener){0}, &content->original_defs, err);
    if (!status)
        status = ndl_defs_for_fast_monsters(content->defs, &content->fast_defs, err);
    return status ? status
                  : ndl_defs_for_fast_monsters(content->original_defs, &content->fast_original_defs,
                                               err);
}

static ndl_status load_rules(ndl_content *content, const ndl_content_options *options,
                             ndl_error *err)
{
    const ndl_profile *latest =
        ndl_latest_profile(ndl_identify_stack(content->stack).game, content->edition);
    if (latest->edition != content->edition)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s has no such edition", latest->def->name);
    content->game = latest->game;
    content->profile = latest;
    ndl_status status = ndl_defs_create_for(latest, &content->defs, err);
    if (!status)
        status = apply_patches(content, options, err);
    if (!status)
        status = derive_defs(content, err);
    if (!status && !latest->def->takes_patches)
        status = ndl_read_language(content->stack, content->original_defs, err);
    return status ? status
                  : ndl_choose_rules(content, options->complevel, options->on_warning, err);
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
    ndl_game_identity identity = ndl_identify_stack(stack);
    content->edition = options->has_edition ? options->edition : identity.edition;
    ndl_status status = ndl_assets_load(stack, options->on_warning, &content->assets, err);
    if (!status)
        status = ndl_campaign_load(stack, content->edition, options->on_warning, &content->campaign,
                                   err);
    if (!status)
        status = load_rules(content, options, err);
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
    ndl_defs_free(content->original_defs);
    ndl_defs_free(content->fast_original_defs);
    ndl_campaign_free(content->campaign);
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
    return ndl_defs_for(content, content->profile, false);
}

ndl_edition ndl_content_edition(const ndl_content *content)
{
    return content->edition;
}

const ndl_campaign *ndl_content_campaign(const ndl_content *content)
{
    return content->campaign;
}

const ndl_profile *ndl_content_profile(const ndl_content *content)
{
    return content->profile;
}

const char *ndl_content_complevel_reason(const ndl_content *content)
{
    return content->reason;
}

uint32_t ndl_content_rules_checksum(const ndl_content *content)
{
    return ndl_defs_checksum(content->defs);
}

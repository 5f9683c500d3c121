// Opening the inputs of a merge, and taking them through its steps.
#include <stdlib.h>

#include "merge/merger.h"
#include "wad/directory.h"

static bool is_package(const ndl_merge_input *input)
{
    return input->kind <= NDL_MERGE_RESOURCES;
}

static ndl_status check_input(const ndl_merger *m, const ndl_merge_input *input)
{
    bool needs_name = input->kind == NDL_MERGE_MAP || !is_package(input);
    if (input->kind != NDL_MERGE_OMIT && !input->path)
        return NDL_FAIL(m->err, NDL_ERROR_ARGUMENT, "an input has no path");
    if (needs_name && (!input->name || !*input->name || strlen(input->name) > NDL_NAME_LENGTH))
        return NDL_FAIL(m->err, NDL_ERROR_ARGUMENT,
                        "'%s' is no name for a lump or a map, which has 1 to 8 letters",
                        input->name ? input->name : "");
    return NDL_OK;
}

static ndl_status open_packages(ndl_merger *m)
{
    const ndl_merge_input *inputs = m->options.inputs;
    ndl_status status = NDL_OK;
    for (const ndl_merge_input *input = inputs; input < inputs + m->options.input_count && !status;
         input++) {
        status = check_input(m, input);
        if (status || !is_package(input))
            continue;
        ndl_merge_source *source = &m->sources[m->source_count++];
        source->input = input;
        for (const ndl_merge_source *earlier = m->sources; earlier < source; earlier++)
            if (!strcmp(earlier->input->path, input->path))
                source->package = earlier->package;
        source->owns_package = !source->package;
        m->paths[m->result.path_count++] = input->path;
        if (source->owns_package)
            status = ndl_package_open(input->path, NULL, &source->package, m->err);
    }
    return status;
}

// The first slot, which tells Doom from Doom II.
static const char *first_slot(const ndl_merger *m)
{
    for (const ndl_merge_source *s = m->sources; s < m->sources + m->source_count; s++) {
        if (s->input->kind == NDL_MERGE_MAP)
            return s->input->name;
        for (uint32_t w = 0; w < s->package->wad_count && s->input->kind == NDL_MERGE_FILE; w++)
            if (s->package->wads[w]->map_count)
                return s->package->wads[w]->maps[0].marker->name.text;
    }
    return NULL;
}

static ndl_status open_game(ndl_merger *m)
{
    ndl_stack_options options = {.iwad = m->options.iwad, .map_hint = first_slot(m)};
    ndl_status status = ndl_stack_open(NULL, 0, &options, &m->game, m->err);
    m->identity = (ndl_game_identity){NDL_TARGET_VANILLA, NDL_EDITION_DOOM2};
    if (status == NDL_ERROR_NOT_FOUND && !m->options.iwad && !m->options.only_used) {
        ndl_merge_warn(
            m, "found no IWAD, so the game's own textures, flats and sprites are not known");
        return ndl_defs_create(&m->defs, m->err);
    }
    if (status)
        return status;
    m->iwad = ndl_stack_iwad(m->game);
    m->identity = ndl_identify_stack(m->game);
    m->paths[m->result.path_count++] = m->iwad->path;
    status = ndl_assets_load(m->game, (ndl_listener){0}, &m->game_assets, m->err);
    return status ? status : ndl_defs_create(&m->defs, m->err);
}

static ndl_status stack_sources(ndl_merger *m)
{
    ndl_status status = NDL_OK;
    for (ndl_merge_source *s = m->sources; s < m->sources + m->source_count && !status; s++) {
        status = ndl_stack_of(m->iwad, s->package->wads, s->package->wad_count, &s->stack, m->err);
        if (!status && s->owns_package &&
            (ndl_source_lump(m, s, "TEXTURE1") || ndl_source_lump(m, s, "TEXTURE2")))
            status = ndl_assets_load(s->stack, m->options.on_warning, &s->assets, m->err);
    }
    return status;
}

static ndl_status make_room(ndl_merger *m)
{
    size_t lumps = 3 * m->options.input_count + (m->iwad ? m->iwad->lump_count : 0), maps = 0;
    size_t textures = m->game_assets ? ndl_assets_texture_count(m->game_assets) : 0;
    for (const ndl_merge_source *s = m->sources; s < m->sources + m->source_count; s++) {
        textures += s->assets ? ndl_assets_texture_count(s->assets) : 0;
        for (uint32_t w = 0; w < s->package->wad_count; w++) {
            lumps += s->owns_package ? s->package->wads[w]->lump_count : 0;
            maps += s->input->kind == NDL_MERGE_FILE ? s->package->wads[w]->map_count : 1;
        }
    }
    if (lumps > NDL_MAX_LUMPS)
        return NDL_FAIL(m->err, NDL_ERROR_LIMIT, "the inputs have more than %u lumps together",
                        NDL_MAX_LUMPS);
    m->slots = NDL_NEW(&m->arena, ndl_slot, maps);
    for (ndl_resource_kind kind = 0; kind < NDL_RESOURCE_KINDS; kind++) {
        size_t most = kind == NDL_WALL_TEXTURES ? textures : lumps;
        m->resources[kind].items = NDL_NEW(&m->arena, ndl_resource, most);
        m->resources[kind].index = ndl_name_index_create(&m->arena, most);
    }
    return m->arena.failed ? ndl_out_of_memory(m->err) : NDL_OK;
}

// Those that may have to be copied.
static void list_game_lumps(ndl_merger *m)
{
    for (uint32_t i = 0; m->iwad && i < m->iwad->lump_count; i++) {
        const ndl_lump *lump = &m->iwad->lumps[i];
        if (lump->space != NDL_NAMESPACE_FLATS && lump->space != NDL_NAMESPACE_SPRITES)
            continue;
        ndl_resource *r = ndl_resource_named(m, (ndl_resource_kind)lump->space, lump->name);
        r->path = m->iwad->path;
        r->bytes = lump->bytes;
        r->has_game_name = true;
    }
}

static ndl_status gather(ndl_merger *m)
{
    const ndl_merge_input *inputs = m->options.inputs;
    ndl_progress progress = m->options.progress;
    ndl_status status = NDL_OK;
    list_game_lumps(m);
    for (const ndl_merge_input *input = inputs; input < inputs + m->options.input_count && !status;
         input++) {
        if (input->kind == NDL_MERGE_LUMP)
            status = ndl_merge_final_lump(m, ndl_name_of(input->name), input->path);
        else if (input->kind == NDL_MERGE_OMIT)
            ndl_resource_named(m, NDL_GLOBAL_LUMPS, ndl_name_of(input->name))->is_final = true;
    }
    for (uint32_t i = 0; i < m->source_count && !status; i++) {
        status = ndl_fill_slots(m, &m->sources[i]);
        if (!status)
            status = ndl_merge_lumps_of(m, &m->sources[i]);
        if (!status && progress.report && !progress.report(progress.context, 0, 0))
            status = ndl_cancelled(m->err);
    }
    return status;
}

static ndl_status refuse_clashes(ndl_merger *m)
{
    if (m->clash_count > 1)
        ndl_error_prefix(&m->clash, "%u clashes must all be settled, of which the first",
                         m->clash_count);
    return ndl_tolerate((ndl_listener){0}, &m->clash, m->clash.status ? m->err : NULL);
}

static ndl_status finish(ndl_merger *m)
{
    ndl_choose_resources(m);
    ndl_status status = ndl_write_merged(m);
    ndl_merged_map *maps = NDL_NEW(&m->arena, ndl_merged_map, m->slot_count);
    for (uint32_t i = 0; maps && i < m->slot_count; i++)
        maps[i] = m->slots[i].summary;
    for (uint32_t i = 0; i < m->result.path_count; i++)
        m->paths[i] = ndl_arena_text(&m->arena, m->paths[i], strlen(m->paths[i]));
    m->result.file = ndl_buffer_bytes(m->file);
    m->result.maps = maps;
    m->result.map_count = m->slot_count;
    m->result.paths = m->paths;
    return !status && m->arena.failed ? ndl_out_of_memory(m->err) : status;
}

ndl_status ndl_merge_wads(const ndl_merge_options *options, ndl_merged **out, ndl_error *err)
{
    static ndl_status (*const steps[])(ndl_merger *) = {open_packages,
                                                        open_game,
                                                        stack_sources,
                                                        make_room,
                                                        gather,
                                                        ndl_merge_textures,
                                                        ndl_merge_animations,
                                                        refuse_clashes,
                                                        ndl_finish_slots,
                                                        finish};
    *out = NULL;
    if (!options || !options->input_count || options->input_count > NDL_MAX_MERGE_INPUTS)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "a merge takes from 1 to %d inputs",
                        NDL_MAX_MERGE_INPUTS);
    ndl_merger *m = calloc(1, sizeof *m);
    if (!m)
        return ndl_out_of_memory(err);
    m->options = *options;
    m->err = err;
    m->sources = NDL_NEW(&m->arena, ndl_merge_source, options->input_count);
    m->paths = NDL_NEW(&m->arena, const char *, 2 * options->input_count + 1);
    ndl_status status = m->arena.failed ? ndl_out_of_memory(err) : NDL_OK;
    for (size_t i = 0; i < NDL_COUNT(steps) && !status; i++)
        status = steps[i](m);
    if (status)
        ndl_merged_free(&m->result);
    else
        *out = &m->result;
    return status;
}

void ndl_merged_free(ndl_merged *merged)
{
    ndl_merger *m = (ndl_merger *)merged;
    if (!m)
        return;
    for (uint32_t i = 0; i < m->slot_count; i++) {
        ndl_build_free(m->slots[i].build);
        ndl_wad_close(m->slots[i].wad);
        ndl_map_free(m->slots[i].map);
    }
    for (uint32_t i = m->source_count; i-- > 0;) {
        ndl_assets_free(m->sources[i].assets);
        ndl_stack_close(m->sources[i].stack);
        if (m->sources[i].owns_package)
            ndl_package_close(m->sources[i].package);
    }
    ndl_defs_free(m->defs);
    ndl_assets_free(m->game_assets);
    ndl_stack_close(m->game);
    ndl_buffer_free(&m->file);
    ndl_arena_free(&m->arena);
    free(m);
}

// Finding and loading a level.
#include "base/error.h"
#include "base/text.h"
#include "game/content.h"
#include "nodeline/nodes.h"

static ndl_status check_format(const ndl_map *map, const ndl_game_def *game, ndl_error *err)
{
    if (map->format == NDL_MAP_DOOM || ndl_equal_ignoring_case(map->udmf_namespace, game->name))
        return NDL_OK;
    return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                    "%s: %s: this %s map has specials that are not %s's, so it cannot be played",
                    map->path, map->name.text,
                    map->format == NDL_MAP_UDMF ? "UDMF" : "Hexen-format", game->name);
}

// Boom's successors build one also where the lump is too large for its 16-bit offsets.
static ndl_status obtain_blockmap(ndl_level_source *source, const ndl_map *map,
                                  ndl_listener on_warning, ndl_blockmap **out, ndl_error *err)
{
    enum { LEAST_SIZE = 8, OVERFLOWING_SIZE = 0x20000 };
    if (!source->profile->quirks->boom_blockmap)
        return ndl_blockmap_obtain(source->entry, map, on_warning, out, err);
    size_t size = ndl_map_entry_bytes(source->entry, NDL_LUMP_BLOCKMAP).size;
    ndl_error fault;
    ndl_status status = size < LEAST_SIZE || size >= OVERFLOWING_SIZE
                            ? NDL_ERROR_NOT_FOUND
                            : ndl_blockmap_load(source->entry, map, out, &fault);
    if (status == NDL_ERROR_DAMAGED)
        ndl_notify(on_warning, &fault);
    source->is_blockmap_rebuilt = status != NDL_OK;
    return status == NDL_ERROR_MEMORY ? ndl_out_of_memory(err)
           : status                   ? ndl_boom_blockmap(map, out, err)
                                      : NDL_OK;
}

static void pass_on_fault(void *context, const ndl_error *fault)
{
    ndl_notify(*(const ndl_listener *)context, fault);
}

// Vanilla: P_SetupLevel
ndl_status ndl_content_level(const ndl_content *content, const ndl_rules *rules, int32_t episode,
                             int32_t number, ndl_listener on_warning, ndl_level **out,
                             ndl_error *err)
{
    *out = NULL;
    ndl_name name = ndl_map_name_of(content->edition, episode, number);
    const ndl_profile *profile = ndl_profile_of(content->game, content->edition, rules->complevel);
    ndl_level_source source = {
        .entry = ndl_stack_find_map(content->stack, name.text),
        .stack = content->stack,
        .assets = content->assets,
        .defs = ndl_defs_for(content, profile, false),
        .profile = profile,
        .campaign =
            rules->ignores_map_info ? NULL : ndl_campaign_find(content->campaign, name.text),
        .trusts_line_flags = !rules->options.values[NDL_COMP_RESERVEDLINEFLAG],
        .episode = episode,
        .map = number};
    if (!source.entry)
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "there is no map %s in the files loaded",
                        name.text);

    ndl_map *map;
    ndl_tree *tree = NULL;
    ndl_blockmap *blockmap = NULL;
    ndl_map_options options = {.on_warning = on_warning};
    // Ports mend a damaged map, so only rules that were asked for are a reason to refuse one.
    if (profile->quirks->boom_loading || content->is_guessed)
        options.on_fault = (ndl_listener){pass_on_fault, &on_warning};
    ndl_status status = ndl_map_load(source.entry, &options, &map, err);
    if (!status)
        status = check_format(map, profile->def, err);
    if (!status)
        status = ndl_tree_obtain(source.entry, map, &(ndl_tree_options){.on_warning = on_warning},
                                 &tree, err);
    if (!status)
        status = obtain_blockmap(&source, map, on_warning, &blockmap, err);
    if (status) {
        ndl_tree_free(tree);
        ndl_map_free(map);
        return status;
    }
    status = ndl_level_create(&source, map, tree, blockmap, out, err);
    if (!status && on_warning.notify)
        ndl_level_warn(*out, on_warning);
    return status;
}

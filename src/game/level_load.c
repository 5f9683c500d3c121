// Finding and loading a level.
#include <string.h>

#include "base/error.h"
#include "game/content.h"
#include "nodeline/nodes.h"

static ndl_status check_format(const ndl_map *map, ndl_error *err)
{
    if (map->format == NDL_MAP_DOOM || strcmp(map->udmf_namespace, "doom") == 0)
        return NDL_OK;
    return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                    "%s: %s: this %s map has specials that are not Doom's, so it cannot be played",
                    map->path, map->name.text,
                    map->format == NDL_MAP_UDMF ? "UDMF" : "Hexen-format");
}

ndl_status ndl_content_level(const ndl_content *content, int32_t episode, int32_t number,
                             ndl_listener on_warning, ndl_level **out, ndl_error *err)
{
    *out = NULL;
    ndl_name name = ndl_map_name_of(content->edition, episode, number);
    ndl_level_source source = {.entry = ndl_stack_find_map(content->stack, name.text),
                               .assets = content->assets,
                               .defs = content->defs,
                               .edition = content->edition,
                               .episode = episode,
                               .map = number};
    if (!source.entry)
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "there is no map %s in the files loaded",
                        name.text);

    ndl_map *map;
    ndl_tree *tree = NULL;
    ndl_blockmap *blockmap = NULL;
    ndl_status status =
        ndl_map_load(source.entry, &(ndl_map_options){.on_warning = on_warning}, &map, err);
    if (!status)
        status = check_format(map, err);
    if (!status)
        status = ndl_tree_obtain(source.entry, map, &(ndl_tree_options){.on_warning = on_warning},
                                 &tree, err);
    if (!status)
        status = ndl_blockmap_obtain(source.entry, map, on_warning, &blockmap, err);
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

// Finding a map's nodes, in whichever format they are.
#include "map/node_formats/formats.h"

static bool has(const ndl_map_entry *entry, ndl_map_lump kind)
{
    return ndl_map_entry_bytes(entry, kind).size > 0;
}

static ndl_status not_built(const ndl_node_reader *source, const char *what)
{
    ndl_map_describe(source->map, source->err, NDL_ERROR_NOT_FOUND, "not-built", "lump",
                     source->entry->marker->index, "the map has no %s", what);
    return NDL_ERROR_NOT_FOUND;
}

static bool has_gl_lumps(const ndl_map_entry *entry)
{
    return has(entry, NDL_LUMP_GL_SEGS) && has(entry, NDL_LUMP_GL_SSECT);
}

bool ndl_has_gl_nodes(const ndl_map_entry *entry)
{
    return has(entry, NDL_LUMP_ZNODES) || ndl_has_zdoom_nodes(entry, NDL_LUMP_SSECTORS) ||
           has_gl_lumps(entry);
}

static ndl_status read_gl_nodes(ndl_node_reader *source, const char *what)
{
    if (ndl_has_zdoom_nodes(source->entry, NDL_LUMP_ZNODES))
        return ndl_read_zdoom_nodes(source, NDL_LUMP_ZNODES);
    if (has(source->entry, NDL_LUMP_ZNODES))
        return NDL_BAD_NODE_LUMP(source, NDL_LUMP_ZNODES, "ZNODES is in no known format");
    if (ndl_has_zdoom_nodes(source->entry, NDL_LUMP_SSECTORS))
        return ndl_read_zdoom_nodes(source, NDL_LUMP_SSECTORS);
    if (has_gl_lumps(source->entry))
        return ndl_read_glbsp_nodes(source);
    return not_built(source, what);
}

static ndl_status read_any_nodes(ndl_node_reader *source)
{
    if (ndl_has_zdoom_nodes(source->entry, NDL_LUMP_NODES))
        return ndl_read_zdoom_nodes(source, NDL_LUMP_NODES);
    // NODES is empty when the map is one subsector.
    if (has(source->entry, NDL_LUMP_SEGS) && has(source->entry, NDL_LUMP_SSECTORS) &&
        !ndl_has_zdoom_nodes(source->entry, NDL_LUMP_SSECTORS))
        return ndl_read_classic_nodes(source);
    return read_gl_nodes(source, "nodes");
}

static ndl_status finish(ndl_node_reader *source, ndl_status status, ndl_tree **out)
{
    ndl_tree *tree = source->tree;
    *out = NULL;
    if (!status)
        status = ndl_tree_validate(tree, source->map, source->err);
    if (status) {
        ndl_tree_free(tree);
        return status;
    }
    // Only the classic formats store angles and offsets.
    for (uint32_t i = 0; tree->format >= NDL_NODES_XNOD && i < tree->seg_count; i++)
        ndl_seg_measure(tree, source->map, &tree->segs[i]);
    *out = tree;
    return NDL_OK;
}

ndl_status ndl_tree_load(const ndl_map_entry *entry, const ndl_map *map, ndl_tree **out,
                         ndl_error *err)
{
    ndl_node_reader source = {.entry = entry, .map = map, .err = err};
    return finish(&source, read_any_nodes(&source), out);
}

ndl_status ndl_tree_load_gl(const ndl_map_entry *entry, const ndl_map *map, ndl_tree **out,
                            ndl_error *err)
{
    ndl_node_reader source = {.entry = entry, .map = map, .err = err};
    return finish(&source, read_gl_nodes(&source, "GL nodes"), out);
}

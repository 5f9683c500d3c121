// Reading a map's nodes.
#include <string.h>

#include "base/error.h"
#include "base/reader.h"
#include "map/loader.h"
#include "map/tree.h"

enum { SEG_SIZE = 12, SUBSECTOR_SIZE = 4, NODE_SIZE = 28, VANILLA_LEAF = 0x8000 };

static ndl_fixed units_at(const uint8_t *p)
{
    return ndl_from_units(ndl_i16_at(p));
}

static ndl_node decode_node(const uint8_t *p)
{
    ndl_node node = {
        .x = units_at(p), .y = units_at(p + 2), .dx = units_at(p + 4), .dy = units_at(p + 6)};
    for (int side = 0; side < 2; side++) {
        const uint8_t *box = p + 8 + 8 * side;
        node.box[side] = (ndl_box){.top = units_at(box),
                                   .bottom = units_at(box + 2),
                                   .left = units_at(box + 4),
                                   .right = units_at(box + 6)};
        uint32_t child = ndl_u16_at(p + 24 + 2 * side);
        node.child[side] = child & VANILLA_LEAF ? NDL_LEAF | (child - VANILLA_LEAF) : child;
    }
    return node;
}

static ndl_seg decode_seg(const uint8_t *p)
{
    return (ndl_seg){.vertex = {ndl_u16_at(p), ndl_u16_at(p + 2)},
                     .angle = (ndl_angle)ndl_u16_at(p + 4) << 16,
                     .line = ndl_u16_at(p + 6),
                     .side = ndl_u16_at(p + 8) != 0,
                     .offset = units_at(p + 10),
                     .partner = NDL_NONE};
}

ndl_status ndl_tree_load(const ndl_map_entry *entry, const ndl_map *map, ndl_tree **out,
                         ndl_error *err)
{
    *out = NULL;
    ndl_bytes segs = ndl_map_entry_bytes(entry, NDL_LUMP_SEGS);
    ndl_bytes leaves = ndl_map_entry_bytes(entry, NDL_LUMP_SSECTORS);
    ndl_bytes nodes = ndl_map_entry_bytes(entry, NDL_LUMP_NODES);
    if (!segs.size || !leaves.size) {
        ndl_map_describe(map, err, NDL_ERROR_NOT_FOUND, "not-built", "lump", entry->marker->index,
                         "the map has no nodes");
        return NDL_ERROR_NOT_FOUND;
    }
    ndl_tree *tree = ndl_tree_create(map->vertex_count, (uint32_t)(segs.size / SEG_SIZE),
                                     (uint32_t)(leaves.size / SUBSECTOR_SIZE),
                                     (uint32_t)(nodes.size / NODE_SIZE));
    if (!tree)
        return ndl_out_of_memory(err);
    tree->map_vertex_count = map->line_vertex_count;
    memcpy(tree->vertices, map->vertices, map->vertex_count * sizeof(ndl_vertex));
    for (size_t i = 0; i < tree->seg_count; i++)
        tree->segs[i] = decode_seg(segs.data + i * SEG_SIZE);
    for (size_t i = 0; i < tree->subsector_count; i++) {
        const uint8_t *p = leaves.data + i * SUBSECTOR_SIZE;
        tree->subsectors[i] =
            (ndl_subsector){.seg_count = ndl_u16_at(p), .first_seg = ndl_u16_at(p + 2)};
    }
    for (size_t i = 0; i < tree->node_count; i++)
        tree->nodes[i] = decode_node(nodes.data + i * NODE_SIZE);

    ndl_status status = ndl_tree_validate(tree, map, err);
    if (status)
        ndl_tree_free(tree);
    else
        *out = tree;
    return status;
}

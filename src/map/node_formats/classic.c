// Vanilla nodes, and DeePBSP's, which widen some indices of the same three lumps.
#include "map/node_formats/formats.h"

#define DEEP_SIGNATURE "xNd4\0\0\0\0"
enum { SIGNATURE_SIZE = sizeof DEEP_SIGNATURE - 1 };
enum { SEG_TAIL_SIZE = 8 }; // After its two vertices: angle, linedef, side and offset.

static ndl_seg decode_seg(const uint8_t *p, size_t width)
{
    const uint8_t *tail = p + 2 * width;
    // No miniseg is possible here, so 0xFFFF is a linedef like any other.
    return (ndl_seg){.vertex = {ndl_unsigned_at(p, width), ndl_unsigned_at(p + width, width)},
                     .angle = (ndl_angle)ndl_u16_at(tail) << 16,
                     .line = ndl_u16_at(tail + 2),
                     .side = ndl_u16_at(tail + 4) != 0,
                     .offset = ndl_coordinate_at(tail + 6, 2),
                     .partner = NDL_NONE};
}

ndl_status ndl_read_classic_nodes(ndl_node_reader *source)
{
    ndl_bytes segs = ndl_map_entry_bytes(source->entry, NDL_LUMP_SEGS);
    ndl_bytes leaves = ndl_map_entry_bytes(source->entry, NDL_LUMP_SSECTORS);
    ndl_bytes nodes = ndl_map_entry_bytes(source->entry, NDL_LUMP_NODES);
    bool deep = ndl_starts_with(nodes, DEEP_SIGNATURE, SIGNATURE_SIZE);
    size_t width = deep ? 4 : 2, header = deep ? SIGNATURE_SIZE : 0;
    size_t seg_size = 2 * width + SEG_TAIL_SIZE;
    ndl_node_size node_size = deep ? NDL_NODE_WIDE : NDL_NODE_NARROW;

    const ndl_map *map = source->map;
    ndl_tree *tree = source->tree = ndl_tree_create(
        map->vertex_count, (uint32_t)(segs.size / seg_size), (uint32_t)(leaves.size / (2 + width)),
        (uint32_t)((nodes.size - header) / node_size));
    if (!tree)
        return ndl_out_of_memory(source->err);
    tree->format = deep ? NDL_NODES_DEEPBSP : NDL_NODES_VANILLA;
    ndl_decode_vertices(tree, map, map->vertex_count, NULL, 2);
    for (size_t i = 0; i < tree->seg_count; i++)
        tree->segs[i] = decode_seg(segs.data + i * seg_size, width);
    ndl_decode_subsectors(tree, leaves.data, 2, width);
    ndl_decode_nodes(tree, nodes.data + header, node_size);
    return NDL_OK;
}

static void encode_segs(ndl_writer *w, const ndl_tree *tree, size_t width)
{
    uint8_t *p = ndl_write_space(w, (2 * width + SEG_TAIL_SIZE) * tree->seg_count);
    for (uint32_t i = 0; p && i < tree->seg_count; i++) {
        ndl_seg seg = tree->segs[i];
        p = ndl_put_field(p, seg.vertex[0], width);
        p = ndl_put_field(p, seg.vertex[1], width);
        p = ndl_put_field(p, seg.angle >> 16, 2);
        p = ndl_put_field(p, seg.line, 2);
        p = ndl_put_field(p, seg.side, 2);
        p = ndl_put_field(p, ndl_to_units(seg.offset), 2);
    }
}

void ndl_write_classic_nodes(const ndl_tree *tree, ndl_writer *lumps)
{
    bool deep = tree->format == NDL_NODES_DEEPBSP;
    size_t width = deep ? 4 : 2;
    ndl_encode_vertices(&lumps[NDL_LUMP_VERTEXES], tree, 0, 2);
    encode_segs(&lumps[NDL_LUMP_SEGS], tree, width);
    ndl_encode_subsectors(&lumps[NDL_LUMP_SSECTORS], tree, 2, width);
    ndl_write_bytes(&lumps[NDL_LUMP_NODES], DEEP_SIGNATURE, deep ? SIGNATURE_SIZE : 0);
    ndl_encode_nodes(&lumps[NDL_LUMP_NODES], tree, deep ? NDL_NODE_WIDE : NDL_NODE_NARROW);
}

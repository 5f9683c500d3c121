// glBSP's GL_VERT, GL_SEGS, GL_SSECT and GL_NODES. Versions 1 and 3 are only read.
#include "map/node_formats/formats.h"

enum { SIGNATURE_SIZE = 4 };

typedef struct version {
    ndl_node_format format;
    const char *vertex_signature; // Starts GL_VERT.
    const char *seg_signature;    // Starts GL_SEGS and GL_SSECT.
    size_t coordinate_width, index_width;
    uint32_t added_vertex; // Set in the number of a vertex that is in GL_VERT.
    ndl_node_size node_size;
} version;

static const version version_1 = {NDL_NODES_GL_V2, "", "", 2, 2, 0x8000, NDL_NODE_NARROW};
static const version version_2 = {NDL_NODES_GL_V2, "gNd2", "", 4, 2, 0x8000, NDL_NODE_NARROW};
// Builders differ over which of the two top bits marks a vertex in version 3.
static const version version_3 = {NDL_NODES_GL_V5, "gNd2",         "gNd3", 4, 4,
                                  0xC0000000,      NDL_NODE_NARROW};
static const version version_5 = {NDL_NODES_GL_V5, "gNd5", "", 4, 4, 0x80000000, NDL_NODE_WIDE};

// Two vertices, a 16-bit linedef and side, and a partner.
static size_t seg_size(const version *v)
{
    return 3 * v->index_width + 4;
}

// NULL for a version that is not known.
static const version *version_of(const ndl_map_entry *entry)
{
    ndl_bytes vertices = ndl_map_entry_bytes(entry, NDL_LUMP_GL_VERT);
    ndl_bytes segs = ndl_map_entry_bytes(entry, NDL_LUMP_GL_SEGS);
    if (ndl_starts_with(vertices, version_5.vertex_signature, SIGNATURE_SIZE))
        return &version_5;
    if (!ndl_starts_with(vertices, version_2.vertex_signature, SIGNATURE_SIZE))
        return ndl_starts_with(vertices, "gNd", 3) ? NULL : &version_1;
    return ndl_starts_with(segs, version_3.seg_signature, SIGNATURE_SIZE) ? &version_3 : &version_2;
}

static ndl_bytes after(const char *signature, const ndl_map_entry *entry, ndl_map_lump kind)
{
    ndl_bytes lump = ndl_map_entry_bytes(entry, kind);
    size_t size = NDL_MIN(strlen(signature), lump.size);
    return (ndl_bytes){lump.data + size, lump.size - size};
}

static uint32_t vertex_at(const uint8_t *p, const version *v, const ndl_map *map)
{
    uint32_t number = ndl_unsigned_at(p, v->index_width);
    if (number & v->added_vertex)
        return map->vertex_count + (number & ~v->added_vertex);
    return number < map->vertex_count ? number : NDL_NONE;
}

static ndl_seg decode_seg(const uint8_t *p, const version *v, const ndl_map *map)
{
    const uint8_t *line = p + 2 * v->index_width;
    return (ndl_seg){.vertex = {vertex_at(p, v, map), vertex_at(p + v->index_width, v, map)},
                     .line = ndl_optional_at(line, 2),
                     .side = ndl_u16_at(line + 2) & 1,
                     .partner = ndl_optional_at(line + 4, v->index_width)};
}

ndl_status ndl_read_glbsp_nodes(ndl_node_reader *source)
{
    const ndl_map_entry *entry = source->entry;
    const ndl_map *map = source->map;
    const version *v = version_of(entry);
    if (!v)
        return NDL_BAD_NODE_LUMP(source, NDL_LUMP_GL_VERT,
                                 "the GL nodes are of none of the versions 1, 2, 3 and 5");
    ndl_bytes vertices = after(v->vertex_signature, entry, NDL_LUMP_GL_VERT);
    ndl_bytes segs = after(v->seg_signature, entry, NDL_LUMP_GL_SEGS);
    ndl_bytes leaves = after(v->seg_signature, entry, NDL_LUMP_GL_SSECT);
    ndl_bytes nodes = ndl_map_entry_bytes(entry, NDL_LUMP_GL_NODES);

    ndl_tree *tree = source->tree = ndl_tree_create(
        map->vertex_count + (uint32_t)(vertices.size / (2 * v->coordinate_width)),
        (uint32_t)(segs.size / seg_size(v)), (uint32_t)(leaves.size / (2 * v->index_width)),
        (uint32_t)(nodes.size / v->node_size));
    if (!tree)
        return ndl_out_of_memory(source->err);
    tree->format = v->format;
    ndl_decode_vertices(tree, map, map->vertex_count, vertices.data, v->coordinate_width);
    for (size_t i = 0; i < tree->seg_count; i++)
        tree->segs[i] = decode_seg(segs.data + i * seg_size(v), v, map);
    ndl_decode_subsectors(tree, leaves.data, v->index_width, v->index_width);
    ndl_decode_nodes(tree, nodes.data, v->node_size);
    return NDL_OK;
}

static void encode_segs(ndl_writer *w, const ndl_tree *tree, const version *v)
{
    uint32_t own = tree->map_vertex_count;
    uint8_t *p = ndl_write_space(w, seg_size(v) * tree->seg_count);
    for (uint32_t i = 0; p && i < tree->seg_count; i++) {
        const ndl_seg *seg = &tree->segs[i];
        for (int k = 0; k < 2; k++) {
            uint32_t number = seg->vertex[k];
            p = ndl_put_field(p, number < own ? number : v->added_vertex | (number - own),
                              v->index_width);
        }
        p = ndl_put_field(p, seg->line, 2);
        p = ndl_put_field(p, seg->side, 2);
        p = ndl_put_field(p, seg->partner, v->index_width);
    }
}

void ndl_write_glbsp_nodes(const ndl_tree *tree, ndl_writer *lumps)
{
    const version *v = tree->format == NDL_NODES_GL_V5 ? &version_5 : &version_2;
    ndl_write_text(&lumps[NDL_LUMP_GL_VERT], v->vertex_signature);
    ndl_encode_vertices(&lumps[NDL_LUMP_GL_VERT], tree, tree->map_vertex_count, 4);
    encode_segs(&lumps[NDL_LUMP_GL_SEGS], tree, v);
    ndl_encode_subsectors(&lumps[NDL_LUMP_GL_SSECT], tree, v->index_width, v->index_width);
    ndl_encode_nodes(&lumps[NDL_LUMP_GL_NODES], tree, v->node_size);
}

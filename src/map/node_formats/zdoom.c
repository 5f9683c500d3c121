// ZDoom's extended nodes: a signature, then tables of vertices, subsectors, segs and nodes, each
// after its count. In the Z forms, all that follows the signature is a zlib stream.
#define ZLIB_CONST
#include <zlib.h>

#include "map/node_formats/formats.h"

enum { SIGNATURE_SIZE = 4, VERTEX_SIZE = 8, SUBSECTOR_SIZE = 4 };
enum { SEG_HEAD_SIZE = 8 }; // Two vertices, or a vertex and a partner. A linedef and side follow.
enum { INFLATE_STEP = 65536 };

// How far compressed nodes may expand. Real ones take under 200 bytes for each linedef.
enum { INFLATED_BASE = 16 << 20, INFLATED_PER_LINE = 2048, INFLATED_MOST = 1 << 30 };

typedef struct layout {
    const char *signature;
    size_t line_width;
    ndl_node_size node_size;
} layout;

static const layout layouts[NDL_NODE_FORMAT_COUNT] = {
    [NDL_NODES_XNOD] = {"XNOD", 2, NDL_NODE_WIDE},
    [NDL_NODES_ZNOD] = {"ZNOD", 2, NDL_NODE_WIDE},
    [NDL_NODES_XGLN] = {"XGLN", 2, NDL_NODE_WIDE},
    [NDL_NODES_ZGLN] = {"ZGLN", 2, NDL_NODE_WIDE},
    [NDL_NODES_XGL2] = {"XGL2", 4, NDL_NODE_WIDE},
    [NDL_NODES_ZGL2] = {"ZGL2", 4, NDL_NODE_WIDE},
    [NDL_NODES_XGL3] = {"XGL3", 4, NDL_NODE_FRACTIONAL},
    [NDL_NODES_ZGL3] = {"ZGL3", 4, NDL_NODE_FRACTIONAL},
};

static bool is_compressed(ndl_node_format format)
{
    return layouts[format].signature[0] == 'Z';
}

static size_t seg_size(ndl_node_format format)
{
    return SEG_HEAD_SIZE + layouts[format].line_width + 1;
}

// NDL_NODE_FORMAT_COUNT if the lump has no signature.
static ndl_node_format format_of(ndl_bytes lump)
{
    for (ndl_node_format format = NDL_NODES_XNOD; format <= NDL_NODES_ZGL3; format++)
        if (ndl_starts_with(lump, layouts[format].signature, SIGNATURE_SIZE))
            return format;
    return NDL_NODE_FORMAT_COUNT;
}

// The first partition's position, or the first subsector, may happen to spell a signature. ZDoom's
// formats leave SEGS empty, and a tree has one more subsector than it has nodes.
static bool is_vanilla_tree(const ndl_map_entry *entry)
{
    size_t nodes = ndl_map_entry_bytes(entry, NDL_LUMP_NODES).size;
    return ndl_map_entry_bytes(entry, NDL_LUMP_SEGS).size && nodes % NDL_NODE_NARROW == 0 &&
           ndl_map_entry_bytes(entry, NDL_LUMP_SSECTORS).size ==
               (nodes / NDL_NODE_NARROW + 1) * SUBSECTOR_SIZE;
}

bool ndl_has_zdoom_nodes(const ndl_map_entry *entry, ndl_map_lump kind)
{
    if (kind != NDL_LUMP_ZNODES && is_vanilla_tree(entry))
        return false;
    return format_of(ndl_map_entry_bytes(entry, kind)) != NDL_NODE_FORMAT_COUNT;
}

typedef struct table {
    uint32_t count;
    const uint8_t *records;
} table;

static table read_table(ndl_reader *r, size_t record_size)
{
    uint32_t count = ndl_read_u32(r);
    return (table){count, ndl_read_bytes(r, (uint64_t)count * record_size)};
}

static void decode_segs(ndl_tree *tree, const uint8_t *p)
{
    bool gl = ndl_node_format_is_gl(tree->format);
    size_t width = layouts[tree->format].line_width;
    for (uint32_t i = 0; i < tree->seg_count; i++, p += seg_size(tree->format)) {
        const uint8_t *line = p + SEG_HEAD_SIZE;
        uint32_t second = ndl_u32_at(p + 4);
        tree->segs[i] = (ndl_seg){.vertex = {ndl_u32_at(p), second},
                                  .partner = gl ? second : NDL_NONE,
                                  .line = gl ? ndl_optional_at(line, width) : ndl_u16_at(line),
                                  .side = line[width] != 0};
    }
}

// Subsectors take the segs in turn. False unless they take exactly all.
static bool decode_subsectors(ndl_tree *tree, const uint8_t *p)
{
    bool gl = ndl_node_format_is_gl(tree->format);
    uint32_t first = 0;
    for (uint32_t i = 0; i < tree->subsector_count; i++, p += SUBSECTOR_SIZE) {
        uint32_t count = ndl_u32_at(p);
        if (count > tree->seg_count - first)
            return false;
        tree->subsectors[i] = (ndl_subsector){.first_seg = first, .seg_count = count};
        // A GL seg ends where the next one round its subsector starts.
        ndl_seg *ring = tree->segs + first;
        for (uint32_t k = 0; gl && k < count; k++)
            ring[k].vertex[1] = ring[k + 1 < count ? k + 1 : 0].vertex[0];
        first += count;
    }
    return first == tree->seg_count;
}

static ndl_status read_tables(ndl_node_reader *source, ndl_map_lump kind, ndl_node_format format,
                              ndl_bytes body)
{
    const ndl_map *map = source->map;
    const char *lump = ndl_map_lump_name(kind), *signature = layouts[format].signature;
    ndl_reader r = {.bytes = body};
    uint32_t own = ndl_read_u32(&r);
    table vertices = read_table(&r, VERTEX_SIZE);
    table leaves = read_table(&r, SUBSECTOR_SIZE);
    table segs = read_table(&r, seg_size(format));
    table nodes = read_table(&r, layouts[format].node_size);
    if (r.overrun)
        return NDL_BAD_NODE_LUMP(source, kind, "the %s nodes in %s are cut short", signature, lump);
    if (own > map->vertex_count || own < map->line_vertex_count)
        return NDL_BAD_NODE_LUMP(source, kind,
                                 "the %s nodes in %s are for a map of %u vertices, not %u",
                                 signature, lump, own, map->vertex_count);

    ndl_tree *tree = source->tree =
        ndl_tree_create(own + vertices.count, segs.count, leaves.count, nodes.count);
    if (!tree)
        return ndl_out_of_memory(source->err);
    tree->format = format;
    ndl_decode_vertices(tree, map, own, vertices.records, 4);
    decode_segs(tree, segs.records);
    ndl_decode_nodes(tree, nodes.records, layouts[format].node_size);
    if (!decode_subsectors(tree, leaves.records))
        return NDL_BAD_NODE_LUMP(source, kind, "the subsectors in %s do not add up to its %u segs",
                                 lump, segs.count);
    return NDL_OK;
}

static ndl_status inflate_body(ndl_node_reader *source, ndl_map_lump kind, ndl_bytes body,
                               ndl_writer *out)
{
    uint64_t most = INFLATED_BASE + (uint64_t)INFLATED_PER_LINE * source->map->line_count;
    most = NDL_MIN(most, (uint64_t)INFLATED_MOST);
    z_stream stream = {.next_in = body.data, .avail_in = (uInt)body.size};
    if (inflateInit(&stream) != Z_OK)
        return ndl_out_of_memory(source->err);
    int result = Z_OK;
    while (result == Z_OK && out->size <= most) {
        stream.next_out = ndl_write_space(out, INFLATE_STEP);
        stream.avail_out = INFLATE_STEP;
        result = stream.next_out ? inflate(&stream, Z_NO_FLUSH) : Z_MEM_ERROR;
        out->size = stream.total_out;
    }
    inflateEnd(&stream);
    const char *lump = ndl_map_lump_name(kind);
    if (result == Z_MEM_ERROR)
        return ndl_out_of_memory(source->err);
    if (out->size > most)
        return NDL_BAD_NODE_LUMP(source, kind,
                                 "the compressed nodes in %s pass this map's limit of %llu bytes",
                                 lump, (unsigned long long)most);
    if (result != Z_STREAM_END)
        return NDL_BAD_NODE_LUMP(source, kind, "the compressed nodes in %s are %s", lump,
                                 result == Z_BUF_ERROR ? "cut short" : "corrupt");
    return NDL_OK;
}

ndl_status ndl_read_zdoom_nodes(ndl_node_reader *source, ndl_map_lump kind)
{
    ndl_bytes lump = ndl_map_entry_bytes(source->entry, kind);
    ndl_node_format format = format_of(lump);
    ndl_bytes body = {lump.data + SIGNATURE_SIZE, lump.size - SIGNATURE_SIZE};
    if (!is_compressed(format))
        return read_tables(source, kind, format, body);
    ndl_writer inflated = {0};
    ndl_status status = inflate_body(source, kind, body, &inflated);
    if (!status)
        status = read_tables(source, kind, format, (ndl_bytes){inflated.data, inflated.size});
    ndl_writer_free(&inflated);
    return status;
}

// `unused` of the map's vertices come between the tree's own and its added ones.
static void encode_segs(ndl_writer *w, const ndl_tree *tree, uint32_t unused)
{
    bool gl = ndl_node_format_is_gl(tree->format);
    size_t width = layouts[tree->format].line_width;
    uint8_t *p = ndl_write_space(w, seg_size(tree->format) * tree->seg_count);
    for (uint32_t i = 0; p && i < tree->seg_count; i++) {
        const ndl_seg *seg = &tree->segs[i];
        uint32_t ends[2];
        for (int k = 0; k < 2; k++)
            ends[k] = seg->vertex[k] + (seg->vertex[k] < tree->map_vertex_count ? 0 : unused);
        p = ndl_put_field(p, ends[0], 4);
        p = ndl_put_field(p, gl ? seg->partner : ends[1], 4);
        p = ndl_put_field(p, seg->line, width);
        *p++ = seg->side;
    }
}

static void write_tables(ndl_writer *w, const ndl_tree *tree, const ndl_map *map)
{
    // TEXTMAP keeps all its vertices, whereas VERTEXES is cut after the last that a linedef uses.
    uint32_t own = map->format == NDL_MAP_UDMF ? map->vertex_count : tree->map_vertex_count;
    ndl_write_32(w, own);
    ndl_write_32(w, tree->vertex_count - tree->map_vertex_count);
    ndl_encode_vertices(w, tree, tree->map_vertex_count, 4);
    ndl_write_32(w, tree->subsector_count);
    for (uint32_t i = 0; i < tree->subsector_count; i++)
        ndl_write_32(w, tree->subsectors[i].seg_count);
    ndl_write_32(w, tree->seg_count);
    encode_segs(w, tree, own - tree->map_vertex_count);
    ndl_write_32(w, tree->node_count);
    ndl_encode_nodes(w, tree, layouts[tree->format].node_size);
}

static void write_deflated(ndl_writer *w, const ndl_writer *body)
{
    uLongf room = compressBound((uLong)body->size), used = room;
    uint8_t *space = ndl_write_space(w, room);
    if (body->failed || !space || compress(space, &used, body->data, (uLong)body->size) != Z_OK)
        w->failed = true;
    else
        w->size -= room - used;
}

void ndl_write_zdoom_nodes(const ndl_tree *tree, const ndl_map *map, ndl_writer *lumps)
{
    ndl_writer *w = &lumps[map->format == NDL_MAP_UDMF           ? NDL_LUMP_ZNODES
                           : ndl_node_format_is_gl(tree->format) ? NDL_LUMP_SSECTORS
                                                                 : NDL_LUMP_NODES];
    ndl_write_bytes(w, layouts[tree->format].signature, SIGNATURE_SIZE);
    if (!is_compressed(tree->format)) {
        write_tables(w, tree, map);
        return;
    }
    ndl_writer body = {0};
    write_tables(&body, tree, map);
    write_deflated(w, &body);
    ndl_writer_free(&body);
}

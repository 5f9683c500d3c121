// What the readers and writers of each node format share.
#ifndef NDL_MAP_NODE_FORMATS_FORMATS_H
#define NDL_MAP_NODE_FORMATS_FORMATS_H

#include "base/error.h"
#include "base/reader.h"
#include "base/writer.h"
#include "map/loader.h"
#include "map/tree.h"

enum { NDL_NO_INDEX_16 = 0xFFFF };

// Readers leave indices unchecked, and may leave a tree in `tree` when they fail.
typedef struct ndl_node_reader {
    const ndl_map_entry *entry;
    const ndl_map *map;
    ndl_tree *tree;
    ndl_error *err;
} ndl_node_reader;

#define NDL_BAD_NODE_LUMP(source, kind, ...)                                                 \
    NDL_BAD_NODES((source)->map, (source)->err, "lump", (source)->entry->lumps[kind]->index, \
                  __VA_ARGS__)

// ---- records.c ----

// A node's record comes in three sizes.
typedef enum ndl_node_size {
    NDL_NODE_NARROW = 28,
    NDL_NODE_WIDE = 32,       // 32-bit children.
    NDL_NODE_FRACTIONAL = 40, // A 16.16 partition too.
} ndl_node_size;

void ndl_decode_nodes(ndl_tree *tree, const uint8_t *records, ndl_node_size size);
void ndl_encode_nodes(ndl_writer *w, const ndl_tree *tree, ndl_node_size size);

// Fills the tree's vertices: the map's first `own`, then the rest from records whose coordinates
// are `width` bytes each, as ndl_coordinate_at reads them.
void ndl_decode_vertices(ndl_tree *tree, const ndl_map *map, uint32_t own, const uint8_t *records,
                         size_t width);

// Writes those from `first` on.
void ndl_encode_vertices(ndl_writer *w, const ndl_tree *tree, uint32_t first, size_t width);

// Each record is a count of segs, then the first seg.
void ndl_decode_subsectors(ndl_tree *tree, const uint8_t *records, size_t count_width,
                           size_t first_width);
void ndl_encode_subsectors(ndl_writer *w, const ndl_tree *tree, size_t count_width,
                           size_t first_width);

// In each of these, `width` is 2 or 4 bytes.
static inline uint32_t ndl_unsigned_at(const uint8_t *p, size_t width)
{
    return width == 2 ? ndl_u16_at(p) : ndl_u32_at(p);
}

// All bits set means NDL_NONE.
static inline uint32_t ndl_optional_at(const uint8_t *p, size_t width)
{
    return width == 2 && ndl_u16_at(p) == NDL_NO_INDEX_16 ? NDL_NONE : ndl_unsigned_at(p, width);
}

// Whole units, or 16.16.
static inline ndl_fixed ndl_coordinate_at(const uint8_t *p, size_t width)
{
    return width == 2 ? ndl_from_units(ndl_i16_at(p)) : ndl_i32_at(p);
}

// Returns the place after the value.
static inline uint8_t *ndl_put_field(uint8_t *p, int64_t value, size_t width)
{
    if (width == 2)
        ndl_put_16(p, value);
    else
        ndl_put_32(p, value);
    return p + width;
}

// ---- One reader and one writer for each family. Writers take a tree that fits its format, and a
// writer for each kind of lump. ----

NDL_NODISCARD ndl_status ndl_read_classic_nodes(ndl_node_reader *source);
void ndl_write_classic_nodes(const ndl_tree *tree, ndl_writer *lumps);

// Whether the lump starts with the signature of a ZDoom format.
bool ndl_has_zdoom_nodes(const ndl_map_entry *entry, ndl_map_lump kind);
NDL_NODISCARD ndl_status ndl_read_zdoom_nodes(ndl_node_reader *source, ndl_map_lump kind);
void ndl_write_zdoom_nodes(const ndl_tree *tree, const ndl_map *map, ndl_writer *lumps);

NDL_NODISCARD ndl_status ndl_read_glbsp_nodes(ndl_node_reader *source);
void ndl_write_glbsp_nodes(const ndl_tree *tree, ndl_writer *lumps);

#endif

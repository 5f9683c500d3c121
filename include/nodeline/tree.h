// A map's BSP tree, in one form for every node format.
#ifndef NODELINE_TREE_H
#define NODELINE_TREE_H

#include "nodeline/map.h"

NDL_BEGIN_DECLS

typedef enum ndl_node_format {
    NDL_NODES_VANILLA, // SEGS, SSECTORS and NODES, with split vertices in VERTEXES.
    NDL_NODES_DEEPBSP, // The same lumps with 32-bit indices.
    NDL_NODES_XNOD,    // ZDoom's, with 16.16 vertices. Each Z form is the X form compressed.
    NDL_NODES_ZNOD,
    NDL_NODES_XGLN, // This and all later formats have closed subsectors.
    NDL_NODES_ZGLN,
    NDL_NODES_XGL2, // With 32-bit linedef numbers.
    NDL_NODES_ZGL2,
    NDL_NODES_XGL3, // With 16.16 partitions too.
    NDL_NODES_ZGL3,
    NDL_NODES_GL_V2, // glBSP's GL_ lumps. Version 1 is read as this, and version 3 as the next.
    NDL_NODES_GL_V5,
    NDL_NODE_FORMAT_COUNT,
} ndl_node_format;

typedef struct ndl_seg {
    uint32_t vertex[2]; // In the tree's vertices.
    uint32_t line;      // NDL_NONE for a miniseg, which only closes its subsector.
    uint32_t partner;   // The seg that runs the other way between the same points, or NDL_NONE.
    ndl_angle angle;
    ndl_fixed offset; // From the start of the linedef's side.
    uint8_t side;     // NDL_FRONT or NDL_BACK. The linedef has that sidedef.
} ndl_seg;

typedef struct ndl_subsector {
    uint32_t first_seg, seg_count;
    uint32_t sector; // That of its first seg along a linedef. Always valid.
} ndl_subsector;

// Set in a child that is a subsector.
#define NDL_LEAF 0x80000000U

typedef struct ndl_node {
    ndl_fixed x, y, dx, dy; // The partition.
    ndl_box box[2];         // Round each child's segs: NDL_FRONT, then NDL_BACK.
    uint32_t child[2];
} ndl_node;

// Every index is in range, and no node is reached twice from the root, so any walk ends. There is
// at least one subsector. Threads may share a tree.
typedef struct ndl_tree {
    ndl_node_format format; // What it was read from or built for.
    ndl_vertex *vertices;   // The map's own keep their numbers, and added ones follow.
    ndl_seg *segs;
    ndl_subsector *subsectors;
    ndl_node *nodes; // The root is last.
    uint32_t vertex_count, seg_count, subsector_count, node_count;
    uint32_t map_vertex_count; // How many of the vertices are the map's own.
    uint32_t depth;            // The most nodes above any subsector. A walk's stack needs as many.
} ndl_tree;

// Reads the nodes that the WAD has for a map: the ordinary ones, or else the GL ones.
// NDL_ERROR_NOT_FOUND if it has none, and NDL_ERROR_DAMAGED if they do not fit the map.
NDL_NODISCARD ndl_status ndl_tree_load(const ndl_map_entry *entry, const ndl_map *map,
                                       ndl_tree **out, ndl_error *err);

// The same, but reads the GL nodes even if there are ordinary ones.
NDL_NODISCARD ndl_status ndl_tree_load_gl(const ndl_map_entry *entry, const ndl_map *map,
                                          ndl_tree **out, ndl_error *err);

bool ndl_has_gl_nodes(const ndl_map_entry *entry);

void ndl_tree_free(ndl_tree *tree);

// The root, in the form of a child.
static inline uint32_t ndl_tree_root(const ndl_tree *tree)
{
    return tree->node_count ? tree->node_count - 1 : NDL_LEAF;
}

// The subsector in which the original's arithmetic puts a point.
uint32_t ndl_tree_locate(const ndl_tree *tree, ndl_fixed x, ndl_fixed y);

// The name that `nodeline build --nodes` takes, such as "xgl3".
const char *ndl_node_format_name(ndl_node_format format);

static inline bool ndl_node_format_is_gl(ndl_node_format format)
{
    return format >= NDL_NODES_XGLN;
}

NDL_END_DECLS

#endif

#include "map/tree.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "map/loader.h"

typedef struct owned_tree {
    ndl_tree tree;
    ndl_arena arena;
} owned_tree;

const char *ndl_node_format_name(ndl_node_format format)
{
    static const char *const names[NDL_NODE_FORMAT_COUNT] = {"vanilla", "deepbsp", "xnod", "znod",
                                                             "xgln",    "zgln",    "xgl2", "zgl2",
                                                             "xgl3",    "zgl3",    "gl2",  "gl5"};
    return names[format];
}

ndl_tree *ndl_tree_create(uint32_t vertices, uint32_t segs, uint32_t subsectors, uint32_t nodes)
{
    owned_tree *owned = calloc(1, sizeof *owned);
    if (!owned)
        return NULL;
    ndl_tree *tree = &owned->tree;
    tree->vertices = NDL_NEW(&owned->arena, ndl_vertex, tree->vertex_count = vertices);
    tree->segs = NDL_NEW(&owned->arena, ndl_seg, tree->seg_count = segs);
    tree->subsectors = NDL_NEW(&owned->arena, ndl_subsector, tree->subsector_count = subsectors);
    tree->nodes = NDL_NEW(&owned->arena, ndl_node, tree->node_count = nodes);
    if (!owned->arena.failed)
        return tree;
    ndl_tree_free(tree);
    return NULL;
}

void ndl_tree_free(ndl_tree *tree)
{
    if (!tree)
        return;
    ndl_arena_free(&((owned_tree *)tree)->arena);
    free(tree);
}

uint32_t ndl_tree_locate(const ndl_tree *tree, ndl_fixed x, ndl_fixed y)
{
    uint32_t at = ndl_tree_root(tree);
    while (!(at & NDL_LEAF))
        at = tree->nodes[at].child[ndl_node_side(&tree->nodes[at], x, y)];
    return at & ~NDL_LEAF;
}

static ndl_angle direction(ndl_vertex from, ndl_vertex to)
{
    // Most linedefs follow an axis.
    if ((from.y == to.y) | (from.x == to.x))
        return (to.x < from.x) * NDL_ANGLE_180 + (to.y < from.y) * NDL_ANGLE_270 +
               (to.y > from.y) * NDL_ANGLE_90;
    double turns = atan2((double)to.y - from.y, (double)to.x - from.x) / (2 * M_PI);
    return (ndl_angle)llround(turns * 0x1p32);
}

// The engine only uses an offset to choose a texture's column. This is a multiple of every width
// of the form 2^n, 3 * 2^n, 5 * 2^n and 15 * 2^n up to 2048, so taking it off moves no such
// texture.
enum { TEXTURE_PERIOD = 30720 };

void ndl_seg_measure(const ndl_tree *tree, const ndl_map *map, ndl_seg *seg)
{
    const uint32_t *ends = seg->line == NDL_NONE ? seg->vertex : map->lines[seg->line].vertex;
    bool reversed = (seg->line != NDL_NONE) & (seg->side == NDL_BACK);
    ndl_vertex from = tree->vertices[ends[reversed]], to = tree->vertices[ends[!reversed]];
    seg->angle = direction(from, to);

    ndl_vertex start = tree->vertices[seg->vertex[0]];
    double east = (double)start.x - from.x, north = (double)start.y - from.y;
    int64_t offset = (int64_t)(sqrt(east * east + north * north) + 0.5);
    while (offset > ndl_from_units(INT16_MAX))
        offset -= ndl_from_units(TEXTURE_PERIOD);
    seg->offset = (ndl_fixed)offset;
}

static ndl_status validate_seg(ndl_tree *tree, const ndl_map *map, uint32_t i, ndl_error *err)
{
    ndl_seg *seg = &tree->segs[i];
    if (seg->partner >= tree->seg_count)
        seg->partner = NDL_NONE;
    uint32_t vertex = NDL_MAX(seg->vertex[0], seg->vertex[1]);
    if (vertex >= tree->vertex_count)
        return NDL_BAD_NODES(map, err, "seg", i, "seg %u names vertex %u of %u", i, vertex,
                             tree->vertex_count);
    if (seg->line == NDL_NONE) {
        seg->side = NDL_FRONT;
        return NDL_OK;
    }
    if (seg->line >= map->line_count)
        return NDL_BAD_NODES(map, err, "seg", i, "seg %u names linedef %u of %u", i, seg->line,
                             map->line_count);
    if (seg->side > NDL_BACK || map->lines[seg->line].side[seg->side] == NDL_NONE)
        return NDL_BAD_NODES(map, err, "seg", i,
                             "seg %u is on side %u of linedef %u, which has none", i, seg->side,
                             seg->line);
    return NDL_OK;
}

static ndl_status validate_subsector(ndl_tree *tree, const ndl_map *map, uint32_t i, ndl_error *err)
{
    ndl_subsector *leaf = &tree->subsectors[i];
    if ((uint64_t)leaf->first_seg + leaf->seg_count > tree->seg_count)
        return NDL_BAD_NODES(map, err, "subsector", i, "subsector %u runs past the last of %u segs",
                             i, tree->seg_count);
    // Engines read the first seg even when the count is 0.
    for (uint32_t k = 0; k < NDL_MAX(leaf->seg_count, 1U); k++) {
        const ndl_seg *seg = &tree->segs[leaf->first_seg + k];
        if (leaf->first_seg < tree->seg_count && seg->line != NDL_NONE) {
            leaf->sector = ndl_line_sector(map, &map->lines[seg->line], seg->side);
            return NDL_OK;
        }
    }
    return NDL_BAD_NODES(map, err, "subsector", i, "subsector %u has no seg along a linedef", i);
}

// Goes down the tree level by level. `queue` and `depths` have an entry for each node.
static ndl_status validate_links(ndl_tree *tree, const ndl_map *map, uint32_t *queue,
                                 uint32_t *depths, ndl_error *err)
{
    uint32_t queued = 0;
    tree->depth = 0;
    if (tree->node_count) {
        queue[queued++] = tree->node_count - 1;
        depths[tree->node_count - 1] = 1;
    }
    for (uint32_t next = 0; next < queued; next++) {
        uint32_t at = queue[next];
        tree->depth = depths[at];
        for (int side = 0; side < 2; side++) {
            uint32_t child = tree->nodes[at].child[side];
            if (child & NDL_LEAF)
                continue;
            if (depths[child])
                return NDL_BAD_NODES(map, err, "node", child, "node %u is reached twice", child);
            depths[child] = depths[at] + 1;
            queue[queued++] = child;
        }
    }
    return NDL_OK;
}

static ndl_status validate_node(const ndl_tree *tree, const ndl_map *map, uint32_t i,
                                ndl_error *err)
{
    for (int side = 0; side < 2; side++) {
        uint32_t child = tree->nodes[i].child[side];
        uint32_t count = child & NDL_LEAF ? tree->subsector_count : tree->node_count;
        if ((child & ~NDL_LEAF) >= count)
            return NDL_BAD_NODES(map, err, "node", i, "node %u names %s %u of %u", i,
                                 child & NDL_LEAF ? "subsector" : "node", child & ~NDL_LEAF, count);
    }
    return NDL_OK;
}

// Subsectors that overlap on a large scale would make every pass over them take quadratic time.
static ndl_status check_seg_total(const ndl_tree *tree, const ndl_map *map, ndl_error *err)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < tree->subsector_count; i++)
        total += NDL_MIN(tree->subsectors[i].seg_count, tree->seg_count);
    if (total > 2 * (uint64_t)tree->seg_count)
        return NDL_BAD_NODES(map, err, "subsector", NDL_NONE,
                             "the subsectors list %llu segs, but there are %u",
                             (unsigned long long)total, tree->seg_count);
    return NDL_OK;
}

ndl_status ndl_tree_validate(ndl_tree *tree, const ndl_map *map, ndl_error *err)
{
    if (!tree->subsector_count)
        return NDL_BAD_NODES(map, err, "subsector", NDL_NONE, "the nodes have no subsector");
    if (!tree->node_count && tree->subsector_count > 1)
        return NDL_BAD_NODES(map, err, "node", NDL_NONE, "there are %u subsectors, but no node",
                             tree->subsector_count);
    ndl_status status = check_seg_total(tree, map, err);
    for (uint32_t i = 0; i < tree->seg_count && !status; i++)
        status = validate_seg(tree, map, i, err);
    for (uint32_t i = 0; i < tree->subsector_count && !status; i++)
        status = validate_subsector(tree, map, i, err);
    for (uint32_t i = 0; i < tree->node_count && !status; i++)
        status = validate_node(tree, map, i, err);
    if (status)
        return status;

    uint32_t *space = calloc(2 * (size_t)tree->node_count + 1, sizeof *space);
    if (!space)
        return ndl_out_of_memory(err);
    status = validate_links(tree, map, space, space + tree->node_count, err);
    free(space);
    return status;
}

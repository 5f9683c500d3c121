#include "map/node_formats/write.h"

#include "map/node_formats/formats.h"

// How many things each kind of 16-bit field can number.
enum {
    SIGNED = 0x8000,
    UNSIGNED = 0xFFFF, // The highest value is kept for "none".
    CHILDREN = 0x7FFF, // The top bit marks a subsector, and engines take 0xFFFF for subsector 0.
};

typedef enum quantity {
    LINEDEFS,
    SIDEDEFS,
    SECTORS,
    VERTICES,
    OWN_VERTICES,
    ADDED_VERTICES,
    SEGS,
    SUBSECTORS,
    SUBSECTOR_SEGS,
    QUANTITY_COUNT,
} quantity;

static const char *const quantity_names[QUANTITY_COUNT] = {
    "linedefs", "sidedefs",   "sectors",
    "vertices", "vertices",   "GL vertices",
    "segs",     "subsectors", "segs in one subsector"};

// 0 where no map can reach the limit. There are always fewer nodes than subsectors.
static const uint32_t format_limits[NDL_NODE_FORMAT_COUNT][QUANTITY_COUNT] = {
    [NDL_NODES_VANILLA] =
        {[LINEDEFS] = UNSIGNED, [VERTICES] = UNSIGNED, [SEGS] = UNSIGNED, [SUBSECTORS] = CHILDREN},
    [NDL_NODES_DEEPBSP] = {[LINEDEFS] = UNSIGNED, [SUBSECTOR_SEGS] = UNSIGNED},
    [NDL_NODES_XNOD] = {[LINEDEFS] = UNSIGNED},
    [NDL_NODES_ZNOD] = {[LINEDEFS] = UNSIGNED},
    [NDL_NODES_XGLN] = {[LINEDEFS] = UNSIGNED},
    [NDL_NODES_ZGLN] = {[LINEDEFS] = UNSIGNED},
    [NDL_NODES_GL_V2] = {[LINEDEFS] = UNSIGNED,
                         [OWN_VERTICES] = SIGNED,
                         [ADDED_VERTICES] = SIGNED,
                         [SEGS] = UNSIGNED,
                         [SUBSECTORS] = CHILDREN},
    [NDL_NODES_GL_V5] = {[LINEDEFS] = UNSIGNED},
};

static const uint32_t dos_limits[QUANTITY_COUNT] = {
    [LINEDEFS] = SIGNED, [SIDEDEFS] = SIGNED,     [SECTORS] = SIGNED,           [VERTICES] = SIGNED,
    [SEGS] = SIGNED,     [SUBSECTORS] = CHILDREN, [SUBSECTOR_SEGS] = SIGNED - 1};

// Sidedefs and sectors after the last that a linedef leads to are never indexed.
static void count_used_sides(const ndl_map *map, uint32_t *counts)
{
    for (uint32_t i = 0; i < map->line_count; i++) {
        for (int k = 0; k < 2; k++) {
            uint32_t side = map->lines[i].side[k];
            if (side == NDL_NONE)
                continue;
            counts[SIDEDEFS] = NDL_MAX(counts[SIDEDEFS], side + 1);
            counts[SECTORS] = NDL_MAX(counts[SECTORS], map->sides[side].sector + 1);
        }
    }
}

// The first quantity that passes its limit, or QUANTITY_COUNT.
static quantity find_excess(const ndl_tree *tree, const ndl_map *map, const uint32_t *limits,
                            uint32_t *count)
{
    uint32_t counts[QUANTITY_COUNT] = {
        [LINEDEFS] = map->line_count,
        [VERTICES] = tree->vertex_count,
        [OWN_VERTICES] = tree->map_vertex_count,
        [ADDED_VERTICES] = tree->vertex_count - tree->map_vertex_count,
        [SEGS] = tree->seg_count,
        [SUBSECTORS] = tree->subsector_count,
    };
    if (limits[SIDEDEFS] && NDL_MAX(map->side_count, map->sector_count) > limits[SIDEDEFS])
        count_used_sides(map, counts);
    for (uint32_t i = 0; limits[SUBSECTOR_SEGS] && i < tree->subsector_count; i++)
        counts[SUBSECTOR_SEGS] = NDL_MAX(counts[SUBSECTOR_SEGS], tree->subsectors[i].seg_count);
    for (quantity q = 0; q < QUANTITY_COUNT; q++) {
        *count = counts[q];
        if (limits[q] && counts[q] > limits[q])
            return q;
    }
    return QUANTITY_COUNT;
}

ndl_status ndl_tree_check_fit(const ndl_tree *tree, const ndl_map *map, ndl_error *err)
{
    const uint32_t *limits = format_limits[tree->format];
    uint32_t count;
    quantity q = find_excess(tree, map, limits, &count);
    if (q == QUANTITY_COUNT)
        return NDL_OK;
    ndl_map_describe(map, err, NDL_ERROR_LIMIT, "node-limit", "map", NDL_NONE,
                     "%u %s pass the limit of %u in %s nodes", count, quantity_names[q], limits[q],
                     ndl_node_format_name(tree->format));
    return NDL_ERROR_LIMIT;
}

ndl_status ndl_tree_check_dos_fit(const ndl_tree *tree, const ndl_map *map, ndl_error *err)
{
    uint32_t count;
    quantity q = find_excess(tree, map, dos_limits, &count);
    if (q == QUANTITY_COUNT)
        return NDL_OK;
    ndl_map_describe(map, err, NDL_ERROR_LIMIT, "node-limit", "map", NDL_NONE,
                     "%u %s pass the DOS game's limit of %u", count, quantity_names[q],
                     dos_limits[q]);
    return NDL_ERROR_LIMIT;
}

void ndl_tree_encode(const ndl_tree *tree, const ndl_map *map, ndl_writer *lumps)
{
    if (tree->format < NDL_NODES_XNOD)
        ndl_write_classic_nodes(tree, lumps);
    else if (tree->format < NDL_NODES_GL_V2)
        ndl_write_zdoom_nodes(tree, map, lumps);
    else
        ndl_write_glbsp_nodes(tree, lumps);
}

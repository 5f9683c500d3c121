// Making trees, and the side test that walks them.
#ifndef NDL_MAP_TREE_H
#define NDL_MAP_TREE_H

#include "base/fixed.h"
#include "map/side.h"
#include "nodeline/tree.h"

// A tree with zeroed arrays of these sizes, or NULL if memory runs out.
ndl_tree *ndl_tree_create(uint32_t vertices, uint32_t segs, uint32_t subsectors, uint32_t nodes);

// Proves what ndl_tree promises, and fills in the subsectors' sectors and the depth.
NDL_NODISCARD ndl_status ndl_tree_validate(ndl_tree *tree, const ndl_map *map, ndl_error *err);

// Works out the seg's angle, which is its linedef's, and its offset. An offset too large for 16
// bits is reduced by whole widths of textures.
void ndl_seg_measure(const ndl_tree *tree, const ndl_map *map, ndl_seg *seg);

static inline uint32_t ndl_tree_sector_at(const ndl_tree *tree, ndl_fixed x, ndl_fixed y)
{
    return tree->subsectors[ndl_tree_locate(tree, x, y)].sector;
}

// The side of a partition on which the original puts a point. It wraps at 32 bits and drops the
// fractions of its products. It has no fractional partitions, so those get an exact test.
// Vanilla: R_PointOnSide
static inline int ndl_node_side(const ndl_node *node, ndl_fixed x, ndl_fixed y)
{
    if (!node->dx || !node->dy)
        return ndl_side_of_axis(node->x, node->y, node->dx, node->dy, x, y);
    if ((node->dx | node->dy) & (NDL_UNIT - 1))
        return node->dx * ((int64_t)y - node->y) >= node->dy * ((int64_t)x - node->x);
    ndl_fixed east = ndl_sub(x, node->x), north = ndl_sub(y, node->y);
    return ndl_side_by_products(node->dy ^ east, node->dx ^ north,
                                ndl_mul(ndl_to_units(node->dy), east),
                                ndl_mul(ndl_to_units(node->dx), north));
}

#endif

// Finding a point's subsector quickly. Each cell of a grid has a copy of the tree without the nodes
// whose answer is the same all over it, so the result is exactly the tree's.
#ifndef NDL_SIM_CORE_LOCATOR_H
#define NDL_SIM_CORE_LOCATOR_H

#include "map/tree.h"

typedef struct ndl_cell_node {
    ndl_fixed x, y, dx, dy;
    uint32_t child[2];
} ndl_cell_node;

typedef struct ndl_cell_trees {
    ndl_fixed x, y;         // The grid's corner.
    uint32_t columns, rows; // Both 0 if there is no grid.
    uint32_t shift;         // From an ndl_fixed to cells.
    uint32_t *roots;        // Of each cell, and then of everywhere else.
    ndl_cell_node *nodes;   // The tree's own come first.
} ndl_cell_trees;

// False if memory runs out. Free it either way.
bool ndl_cell_trees_build(ndl_cell_trees *locator, const ndl_tree *tree, ndl_box bounds);
void ndl_cell_trees_free(ndl_cell_trees *locator);

static inline uint32_t ndl_locate(const ndl_cell_trees *locator, ndl_fixed x, ndl_fixed y)
{
    uint32_t column = (uint32_t)(x - locator->x) >> locator->shift,
             row = (uint32_t)(y - locator->y) >> locator->shift;
    bool is_inside = column < locator->columns && row < locator->rows;
    uint32_t at =
        locator
            ->roots[is_inside ? row * locator->columns + column : locator->columns * locator->rows];
    while (!(at & NDL_LEAF)) {
        const ndl_cell_node *node = &locator->nodes[at];
        at = node->child[ndl_node_side(
            &(ndl_node){.x = node->x, .y = node->y, .dx = node->dx, .dy = node->dy}, x, y)];
    }
    return at & ~NDL_LEAF;
}

#endif

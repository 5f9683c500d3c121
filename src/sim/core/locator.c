#include "sim/core/locator.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    SMALLEST_CELL_SHIFT = NDL_FRACTION_BITS + 6,
    MOST_CELLS = 1 << 15,
    DEEPEST_TREE = 256, // Pruning recurses. A deeper tree gets no grid.
    STEPS_PER_ITEM =
        64, // Of pruning, for each node and cell. Past that, cells keep what they have.
    UNDECIDED = 2,
};

typedef struct builder {
    ndl_cell_trees *locator;
    size_t count, capacity;
    int64_t steps_left;
} builder;

// Inclusive, as ndl_fixed values that cannot overflow.
typedef struct area {
    int64_t left, bottom, right, top;
} area;

// The side that all of an area is on, with a margin for the original's rounding; or UNDECIDED.
static int side_of_area(const ndl_cell_node *node, const area *a)
{
    if (!node->dx || !node->dy) {
        int low = ndl_side_of_axis(node->x, node->y, node->dx, node->dy, (ndl_fixed)a->left,
                                   (ndl_fixed)a->bottom);
        return low == ndl_side_of_axis(node->x, node->y, node->dx, node->dy, (ndl_fixed)a->right,
                                       (ndl_fixed)a->top)
                   ? low
                   : UNDECIDED;
    }
    int64_t west = a->left - node->x, east = a->right - node->x, south = a->bottom - node->y,
            north = a->top - node->y;
    if (NDL_MIN(west, south) <= INT32_MIN || NDL_MAX(east, north) > INT32_MAX)
        return UNDECIDED; // The original's differences wrap round there.
    const int64_t margin = 1LL << 33;
    int64_t least =
        node->dx * (node->dx > 0 ? south : north) - node->dy * (node->dy > 0 ? east : west);
    int64_t most =
        node->dx * (node->dx > 0 ? north : south) - node->dy * (node->dy > 0 ? west : east);
    return least > margin ? NDL_BACK : most < -margin ? NDL_FRONT : UNDECIDED;
}

// Any subtree may stand for its pruned form, so a lack of steps or of memory costs only speed.
static uint32_t prune(builder *b, uint32_t at, const area *a)
{
    int side;
    while (!(at & NDL_LEAF) && b->steps_left-- > 0 &&
           (side = side_of_area(&b->locator->nodes[at], a)) != UNDECIDED)
        at = b->locator->nodes[at].child[side];
    if (at & NDL_LEAF || b->steps_left <= 0)
        return at;
    ndl_cell_node node = b->locator->nodes[at];
    uint32_t front = prune(b, node.child[NDL_FRONT], a), back = prune(b, node.child[NDL_BACK], a);
    if ((front == node.child[NDL_FRONT] && back == node.child[NDL_BACK]) ||
        !NDL_RESERVE(b->locator->nodes, b->capacity, b->count + 1))
        return at;
    node.child[NDL_FRONT] = front;
    node.child[NDL_BACK] = back;
    b->locator->nodes[b->count] = node;
    return (uint32_t)b->count++;
}

// Quarters a square of cells, and prunes each quarter's tree from the whole's.
static void fill(builder *b, uint32_t root, uint32_t column, uint32_t row, uint32_t size)
{
    ndl_cell_trees *locator = b->locator;
    if (column >= locator->columns || row >= locator->rows)
        return;
    uint32_t end_column = NDL_MIN(column + size, locator->columns),
             end_row = NDL_MIN(row + size, locator->rows);
    const area a = {locator->x + ((int64_t)column << locator->shift),
                    locator->y + ((int64_t)row << locator->shift),
                    locator->x + ((int64_t)end_column << locator->shift) - 1,
                    locator->y + ((int64_t)end_row << locator->shift) - 1};
    root = prune(b, root, &a);
    if (size > 1 && !(root & NDL_LEAF)) {
        for (uint32_t quarter = 0; quarter < 4; quarter++)
            fill(b, root, column + quarter % 2 * size / 2, row + quarter / 2 * size / 2, size / 2);
        return;
    }
    for (uint32_t y = row; y < end_row; y++) {
        for (uint32_t x = column; x < end_column; x++)
            locator->roots[y * locator->columns + x] = root;
    }
}

// A point on a line along an axis counts as west or south of it, and mappers draw such lines on the
// grid. So each cell has its north and east edges, and not the other two.
static void lay_grid(ndl_cell_trees *locator, ndl_box bounds)
{
    locator->shift = SMALLEST_CELL_SHIFT - 1;
    do {
        ndl_fixed size = 1 << ++locator->shift;
        locator->x = (bounds.left & -size) + 1;
        locator->y = (bounds.bottom & -size) + 1;
        locator->columns =
            (uint32_t)((NDL_MIN((int64_t)bounds.right + size, INT32_MAX) - locator->x + 1) >>
                       locator->shift);
        locator->rows =
            (uint32_t)((NDL_MIN((int64_t)bounds.top + size, INT32_MAX) - locator->y + 1) >>
                       locator->shift);
    } while (locator->columns * locator->rows > MOST_CELLS);
}

bool ndl_cell_trees_build(ndl_cell_trees *locator, const ndl_tree *tree, ndl_box bounds)
{
    *locator = (ndl_cell_trees){0};
    if (tree->depth <= DEEPEST_TREE)
        lay_grid(locator, bounds);
    uint32_t cells = locator->columns * locator->rows, size = 1;
    builder b = {locator, tree->node_count, 0,
                 STEPS_PER_ITEM * ((int64_t)tree->node_count + cells)};
    locator->roots = malloc((cells + 1) * sizeof *locator->roots);
    if (!locator->roots || !NDL_RESERVE(locator->nodes, b.capacity, 4 * b.count + 1))
        return false;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        const ndl_node *node = &tree->nodes[i];
        locator->nodes[i] =
            (ndl_cell_node){node->x, node->y, node->dx, node->dy, {node->child[0], node->child[1]}};
    }
    locator->roots[cells] = ndl_tree_root(tree);
    while (size < NDL_MAX(locator->columns, locator->rows))
        size *= 2;
    fill(&b, ndl_tree_root(tree), 0, 0, size);
    return true;
}

void ndl_cell_trees_free(ndl_cell_trees *locator)
{
    free(locator->roots);
    free(locator->nodes);
}

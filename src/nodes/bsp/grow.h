// Growing a tree: dividing sets of edges until each is convex.
#ifndef NDL_NODES_BSP_GROW_H
#define NDL_NODES_BSP_GROW_H

#include "nodes/bsp/shape.h"

// Advances the meter by `share` in all. Returns
// NDL_ERROR_MEMORY or NDL_ERROR_CANCELLED on failure; the caller frees `shape` in any case.
NDL_NODISCARD ndl_status ndl_grow_tree(const ndl_outline *outline, const ndl_tree_rules *rules,
                                       ndl_pool *pool, ndl_meter *meter, uint64_t share,
                                       ndl_shape *shape);

#endif

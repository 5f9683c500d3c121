// A map's partitioning with exact split points, from which a tree in any format is made.
#ifndef NDL_NODES_BSP_H
#define NDL_NODES_BSP_H

#include "base/meter.h"
#include "nodeline/nodes.h"
#include "platform/pool.h"

typedef struct ndl_bsp ndl_bsp;

// Advances `meter`, which may be NULL, by the map's count of linedefs in all. `on_warning` is
// called on this thread. The map must outlive the result.
NDL_NODISCARD ndl_status ndl_bsp_build(const ndl_map *map, const ndl_tree_rules *rules,
                                       ndl_pool *pool, ndl_meter *meter, ndl_listener on_warning,
                                       ndl_bsp **out, ndl_error *err);

// Rounds the split vertices as `format` needs, and closes the subsectors if it is a GL format.
// Trees made from one partitioning have the same nodes and subsectors, in the same order. Counts
// are not limited, but a partition with fractions gives NDL_ERROR_LIMIT unless the format is XGL3
// or ZGL3.
NDL_NODISCARD ndl_status ndl_bsp_tree(const ndl_bsp *bsp, ndl_node_format format, ndl_tree **out,
                                      ndl_error *err);

// The same, for writing: the segs have angles and offsets only if the format stores them.
NDL_NODISCARD ndl_status ndl_bsp_tree_to_store(const ndl_bsp *bsp, ndl_node_format format,
                                               ndl_tree **out, ndl_error *err);

void ndl_bsp_free(ndl_bsp *bsp);

#endif

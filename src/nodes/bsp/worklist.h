// A stack of sets of edges that wait to be divided.
#ifndef NDL_NODES_BSP_WORKLIST_H
#define NDL_NODES_BSP_WORKLIST_H

#include "nodes/bsp/outline.h"

typedef struct ndl_set {
    size_t first, count; // In the worklist's edges.
    uint32_t depth;
    uint32_t guide; // When regrowing: a step of the old tree whose cell holds the set.
    uint64_t share; // Of the progress meter.
} ndl_set;

// A zeroed struct is an empty list. Functions that return bool give false if memory runs out.
typedef struct ndl_worklist {
    ndl_bsp_edge *edges;
    ndl_set *sets;
    size_t edge_capacity, set_capacity, set_count;
    uint64_t work; // Edges that have been divided: a measure of time that repeats.
} ndl_worklist;

// Makes a copy of these edges the only set.
bool ndl_worklist_start(ndl_worklist *list, const ndl_bsp_edge *edges, size_t count,
                        uint64_t share);

// The same, but takes over a malloc'ed array. The list is empty beforehand.
bool ndl_worklist_adopt(ndl_worklist *list, ndl_bsp_edge *edges, size_t count, uint64_t share);

static inline ndl_set ndl_worklist_top(const ndl_worklist *list)
{
    return list->sets[list->set_count - 1];
}

// Replaces the top set with its two parts, the right one on top, and adds to `split_cost`.
bool ndl_worklist_divide(ndl_worklist *list, const ndl_outline *outline, uint32_t partition,
                         double *split_cost);

void ndl_worklist_free(ndl_worklist *list);

#endif

// Turning a shape into a tree.
#ifndef NDL_NODES_BSP_FINISH_H
#define NDL_NODES_BSP_FINISH_H

#include "nodes/bsp/shape.h"

// A tree that is being filled in, and that gives one number to each position.
typedef struct ndl_draft {
    ndl_tree *tree;
    uint32_t *slots; // A hash table of vertex numbers plus one.
    size_t slot_mask;
} ndl_draft;

// The tree starts with the map's own vertices, and has room for `most_added` others. With
// `reuse_own`, a position that the map has gets that vertex's number. False if memory runs out.
bool ndl_draft_begin(const ndl_bsp *bsp, size_t seg_count, size_t most_added, bool reuse_own,
                     ndl_draft *draft);

uint32_t ndl_draft_vertex(ndl_draft *draft, ndl_vertex position);

// Hands the tree over.
ndl_tree *ndl_draft_end(ndl_draft *draft);

// These make a tree with its vertices and its subsectors' segs, or give NULL if memory runs out.
// The segs have no angles or offsets yet, and the nodes are blank.
ndl_tree *ndl_open_subsectors(const ndl_bsp *bsp, bool whole_units);
ndl_tree *ndl_closed_subsectors(const ndl_bsp *bsp);

#endif

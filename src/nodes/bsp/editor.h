// Changing a finished partitioning, one subtree at a time.
#ifndef NDL_NODES_BSP_EDITOR_H
#define NDL_NODES_BSP_EDITOR_H

#include "nodes/bsp/choose.h"
#include "nodes/bsp/shape.h"

// Where a step of a shape stands. Ranges leave out their ends.
typedef struct ndl_subtree {
    uint32_t parent; // A step, or NDL_NONE.
    uint32_t end;    // Of its steps.
    uint32_t first_piece, end_piece;
    uint32_t first_leaf, end_leaf;
} ndl_subtree;

// Threads may share an editor while nobody adopts a shape.
typedef struct ndl_editor {
    ndl_bsp *bsp;
    ndl_bsp_edge *edges; // The whole map's.
    ndl_chooser chooser;
    ndl_subtree *subtrees; // For each step.
    uint32_t *leaf_steps;  // For each subsector.
    size_t subtree_capacity, leaf_capacity;
} ndl_editor;

// A new subtree to put in the place of an old one.
typedef struct ndl_graft {
    uint32_t step;
    ndl_shape shape;
} ndl_graft;

// Functions that return bool give false if memory runs out.

// The partitioning is borrowed. Close the editor even if this fails.
bool ndl_editor_open(ndl_bsp *bsp, ndl_editor *editor);
void ndl_editor_close(ndl_editor *editor);

// Borrows its lists from the editor's shape.
ndl_shape ndl_editor_subtree(const ndl_editor *editor, uint32_t step);

// Swaps the partitioning's shape with another for the same map.
bool ndl_editor_adopt(ndl_editor *editor, ndl_shape *shape);

// Makes `out` the whole shape with these grafts, which are in order and do not overlap.
bool ndl_editor_splice(const ndl_editor *editor, const ndl_graft *const *grafts, size_t count,
                       ndl_shape *out);

#endif

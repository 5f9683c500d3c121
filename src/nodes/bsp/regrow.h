// Random alternatives to a subtree.
#ifndef NDL_NODES_BSP_REGROW_H
#define NDL_NODES_BSP_REGROW_H

#include "nodes/bsp/editor.h"
#include "nodes/bsp/visplane_costs.h"
#include "nodes/bsp/worklist.h"

typedef enum ndl_tree_change {
    // One partition is put first. Under it, the old ones are kept in their order wherever they
    // still
    // divide something, so that little else changes.
    NDL_CHANGE_HOIST,
    NDL_CHANGE_SCRAMBLE,  // Every partition is chosen anew, at random among good ones.
    NDL_CHANGE_SEARCH,    // Every partition is chosen anew, by looking ahead at the prices.
    NDL_CHANGE_SEG_ORDER, // No partition changes, but one subsector's segs are shuffled.
    NDL_CHANGE_COUNT,
} ndl_tree_change;

// Set the first three members and zero the rest. For one thread at a time.
typedef struct ndl_grafter {
    const ndl_editor *editor;
    const ndl_visplane_cost *visplane_costs;
    uint64_t random;
    ndl_worklist subtree, growing, trying;
    ndl_shape attempt;
} ndl_grafter;

// Makes a few alternatives to the subtree at `graft->step`, and fills `graft->shape` with the
// cheapest. Leaves it empty if all cost much more than the old one, or split something precious.
// Returns false if memory runs out.
bool ndl_regrow(ndl_grafter *grafter, ndl_tree_change change, ndl_graft *graft);

// The edges that it has divided so far.
uint64_t ndl_grafter_work(const ndl_grafter *grafter);

void ndl_grafter_free(ndl_grafter *grafter);

#endif

// What the parts of the verifier share.
#ifndef NDL_NODES_VERIFY_VERIFIER_H
#define NDL_NODES_VERIFY_VERIFIER_H

#include "nodeline/verify.h"
#include "nodes/cells.h"

// Rounding two vertices to whole units can move them this far apart.
#define NDL_ROUNDING_SLACK 1.5

// Running out of memory is sticky, in `arena.failed`.
typedef struct ndl_verifier {
    const ndl_map *map;
    const ndl_tree *tree;
    ndl_verdict *verdict;
    ndl_arena arena;
    ndl_cells cells;
    uint32_t *line_faults; // For each linedef, a bit for each type of fault already reported.
    bool *is_doubtful;     // For each side (twice the linedef, plus one for the back): the map
                           // itself does not settle which sector lies there.
    bool *is_overlapped;   // For each linedef: another lies along it.
    bool *leaf_is_formed;  // For each subsector: its segs are its own.
} ndl_verifier;

// A fault with no other object involved. For a linedef or a sector, fills in that member too.
ndl_fault ndl_fault_of(ndl_fault_type type, const char *kind, uint32_t index, ndl_xy at,
                       double amount);

// Adds the fault, with its text. A linedef gets only one of each type, if `line_faults` is set.
void ndl_verifier_report(ndl_verifier *v, ndl_fault fault, const char *format, ...)
    NDL_PRINTF(3, 4);

// Frees the verifier's memory, and returns `status` or else whether memory lasted.
ndl_status ndl_verifier_finish(ndl_verifier *v, ndl_status status, ndl_error *err);

// The stages of ndl_verify_tree, in order.
void ndl_verify_regions(ndl_verifier *v);
void ndl_verify_structure(ndl_verifier *v);
void ndl_verify_segs(ndl_verifier *v);
void ndl_verify_leaves(ndl_verifier *v);

static inline ndl_vertex ndl_vertex_near(ndl_xy point)
{
    return (ndl_vertex){(ndl_fixed)llround(fmin(fmax(point.x * NDL_UNIT, INT32_MIN), INT32_MAX)),
                        (ndl_fixed)llround(fmin(fmax(point.y * NDL_UNIT, INT32_MIN), INT32_MAX))};
}

static inline ndl_xy ndl_seg_end(const ndl_tree *tree, const ndl_seg *seg, int end)
{
    return ndl_xy_of(tree->vertices[seg->vertex[end]]);
}

static inline ndl_xy ndl_seg_middle(const ndl_tree *tree, const ndl_seg *seg)
{
    return ndl_xy_between(ndl_seg_end(tree, seg, 0), ndl_seg_end(tree, seg, 1), 0.5);
}

// Thinner cells come of rounding, in the trees of builders that partition along rounded segs.
static inline bool ndl_cell_is_sliver(const ndl_cell *cell)
{
    return 2 * cell->area <= cell->perimeter;
}

#endif

// Is the tree well formed, with each seg inside its boxes and on the right side of its partitions?
#include "nodes/verify/verifier.h"

#define BOX_SLACK 1.0

typedef struct extent {
    double left, bottom, right, top;
} extent;

// A node on the way down from the root.
typedef struct ancestor {
    uint32_t node;
    int side; // The child being visited.
    ndl_axis axis;
    extent segs; // Of the children already visited.
} ancestor;

static const extent nowhere = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static extent merged(extent a, extent b)
{
    return (extent){NDL_MIN(a.left, b.left), NDL_MIN(a.bottom, b.bottom), NDL_MAX(a.right, b.right),
                    NDL_MAX(a.top, b.top)};
}

static void report_structure(ndl_verifier *v, const char *kind, uint32_t index, ndl_xy at,
                             const char *fault)
{
    ndl_verifier_report(v, ndl_fault_of(NDL_FAULT_STRUCTURE, kind, index, at, 0), "%s %u %s", kind,
                        index, fault);
}

static ndl_xy place_of_leaf(const ndl_tree *tree, uint32_t leaf)
{
    return ndl_seg_middle(tree, &tree->segs[tree->subsectors[leaf].first_seg]);
}

static void check_ownership(ndl_verifier *v, bool *is_owned)
{
    const ndl_tree *tree = v->tree;
    for (uint32_t i = 0; i < tree->subsector_count; i++) {
        uint32_t seg = tree->subsectors[i].first_seg, end = seg + tree->subsectors[i].seg_count;
        if (seg == end)
            report_structure(v, "subsector", i, place_of_leaf(tree, i), "has no segs");
        while (seg < end && !is_owned[seg])
            is_owned[seg++] = true;
        v->leaf_is_formed[i] = seg == end;
        if (seg < end)
            report_structure(v, "seg", seg, ndl_seg_middle(tree, &tree->segs[seg]),
                             "is in two subsectors");
    }
    for (uint32_t i = 0; i < tree->seg_count; i++)
        if (!is_owned[i])
            report_structure(v, "seg", i, ndl_seg_middle(tree, &tree->segs[i]),
                             "is in no subsector");
}

// Exact. The products may wrap, but for a point so near the line they differ by less than that.
static bool is_on_partition(const ndl_verifier *v, const ancestor *above, uint32_t vertex)
{
    const ndl_node *node = &v->tree->nodes[above->node];
    ndl_vertex at = v->map->vertices[vertex];
    return fabs(ndl_axis_across(&above->axis, ndl_xy_of(at))) < 1 &&
           (uint64_t)node->dx * (uint64_t)((int64_t)at.y - node->y) ==
               (uint64_t)node->dy * (uint64_t)((int64_t)at.x - node->x);
}

// A seg whose linedef lies on a partition belongs to the child that it faces.
static bool faces_away(const ndl_verifier *v, const ndl_seg *seg, const ancestor *above)
{
    const uint32_t *ends = v->map->lines[seg->line].vertex;
    if (!is_on_partition(v, above, ends[0]) || !is_on_partition(v, above, ends[1]) ||
        v->is_doubtful[2 * seg->line + seg->side])
        return false;
    double advance = ndl_axis_along(&above->axis, ndl_side_start(v->map, seg->line, !seg->side)) -
                     ndl_axis_along(&above->axis, ndl_side_start(v->map, seg->line, seg->side));
    return above->side == NDL_FRONT ? advance < 0 : advance > 0;
}

static void check_sides(ndl_verifier *v, const ndl_seg *seg, const ancestor *path, size_t depth)
{
    ndl_xy from = ndl_seg_end(v->tree, seg, 0), to = ndl_seg_end(v->tree, seg, 1);
    for (const ancestor *above = path; above < path + depth; above++) {
        double sign = above->side == NDL_FRONT ? -1 : 1;
        double a = sign * ndl_axis_across(&above->axis, from);
        double b = sign * ndl_axis_across(&above->axis, to), beyond = NDL_MAX(a, b);
        if (beyond < -NDL_ROUNDING_SLACK ||
            (beyond <= NDL_ROUNDING_SLACK && !faces_away(v, seg, above)))
            continue;
        ndl_verifier_report(v,
                            ndl_fault_of(NDL_FAULT_WRONG_SIDE, "linedef", seg->line,
                                         ndl_seg_middle(v->tree, seg), NDL_MAX(beyond, 0)),
                            "a seg of linedef %u is on the wrong side of node %u", seg->line,
                            above->node);
        return;
    }
}

static extent visit_leaf(ndl_verifier *v, uint32_t leaf, const ancestor *path, size_t depth,
                         bool *is_reached)
{
    const ndl_subsector *subsector = &v->tree->subsectors[leaf];
    extent all = nowhere;
    if (is_reached[leaf])
        report_structure(v, "subsector", leaf, place_of_leaf(v->tree, leaf), "is reached twice");
    for (uint32_t i = 0; i < subsector->seg_count && v->leaf_is_formed[leaf] && !is_reached[leaf];
         i++) {
        const ndl_seg *seg = &v->tree->segs[subsector->first_seg + i];
        if (seg->line == NDL_NONE)
            continue;
        check_sides(v, seg, path, depth);
        for (int end = 0; end < 2; end++) {
            ndl_xy p = ndl_seg_end(v->tree, seg, end);
            all = merged(all, (extent){p.x, p.y, p.x, p.y});
        }
    }
    is_reached[leaf] = true;
    return all;
}

static void check_box(ndl_verifier *v, const ancestor *above, extent segs)
{
    ndl_box box = v->tree->nodes[above->node].box[above->side];
    double missed =
        fmax(fmax(ndl_to_real(box.left) - segs.left, segs.right - ndl_to_real(box.right)),
             fmax(ndl_to_real(box.bottom) - segs.bottom, segs.top - ndl_to_real(box.top)));
    if (missed <= BOX_SLACK)
        return;
    ndl_xy centre = {(segs.left + segs.right) / 2, (segs.bottom + segs.top) / 2};
    ndl_verifier_report(v, ndl_fault_of(NDL_FAULT_BOX, "node", above->node, centre, missed),
                        "a box of node %u misses its segs by %.0f units", above->node, missed);
}

static void walk(ndl_verifier *v, ancestor *path, bool *node_is_reached, bool *leaf_is_reached)
{
    const ndl_tree *tree = v->tree;
    size_t depth = 0;
    for (uint32_t at = ndl_tree_root(tree);;) {
        for (; !(at & NDL_LEAF); at = tree->nodes[at].child[NDL_FRONT]) {
            node_is_reached[at] = true;
            path[depth++] = (ancestor){at, NDL_FRONT, ndl_axis_of_node(&tree->nodes[at]), nowhere};
        }
        extent segs = visit_leaf(v, at & ~NDL_LEAF, path, depth, leaf_is_reached);
        for (; depth && path[depth - 1].side == NDL_BACK; depth--) {
            check_box(v, &path[depth - 1], segs);
            segs = merged(segs, path[depth - 1].segs);
        }
        if (!depth)
            return;
        ancestor *above = &path[depth - 1];
        check_box(v, above, segs);
        above->segs = segs;
        above->side = NDL_BACK;
        at = tree->nodes[above->node].child[NDL_BACK];
    }
}

void ndl_verify_structure(ndl_verifier *v)
{
    const ndl_tree *tree = v->tree;
    bool *seg_is_owned = NDL_NEW(&v->arena, bool, tree->seg_count);
    bool *node_is_reached = NDL_NEW(&v->arena, bool, tree->node_count);
    bool *leaf_is_reached = NDL_NEW(&v->arena, bool, tree->subsector_count);
    ancestor *path = NDL_NEW(&v->arena, ancestor, tree->depth);
    if (v->arena.failed)
        return;
    check_ownership(v, seg_is_owned);
    walk(v, path, node_is_reached, leaf_is_reached);
    for (uint32_t i = 0; i < tree->node_count; i++) {
        ndl_xy at = ndl_axis_of_node(&tree->nodes[i]).origin;
        if (!node_is_reached[i])
            report_structure(v, "node", i, at, "is never reached");
        else if (!tree->nodes[i].dx && !tree->nodes[i].dy)
            report_structure(v, "node", i, at, "has a partition of no length");
    }
    for (uint32_t i = 0; i < tree->subsector_count; i++)
        if (!leaf_is_reached[i])
            report_structure(v, "subsector", i, place_of_leaf(tree, i), "is never reached");
}

// Is each subsector convex and of one sector, and in GL nodes closed?
#include "nodes/verify/verifier.h"

// A larger subsector is tested against this many of its segs, evenly spread.
enum { MOST_WALLS_TESTED = 4096 };

static void check_convex(ndl_verifier *v, uint32_t leaf, const ndl_seg *segs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i += 1 + (count - 1) / MOST_WALLS_TESTED) {
        if (segs[i].line == NDL_NONE)
            continue;
        ndl_axis wall = ndl_axis_of_side(v->map, segs[i].line, segs[i].side);
        for (uint32_t k = 0; k < 2 * count; k++) {
            ndl_xy point = ndl_seg_end(v->tree, &segs[k / 2], (int)(k % 2));
            double behind = -ndl_axis_across(&wall, point);
            if (behind <= NDL_ROUNDING_SLACK || segs[k / 2].line == segs[i].line)
                continue;
            ndl_fault fault = ndl_fault_of(NDL_FAULT_NONCONVEX, "subsector", leaf, point, behind);
            fault.line = segs[i].line;
            fault.sector = v->tree->subsectors[leaf].sector;
            ndl_verifier_report(v, fault, "subsector %u reaches %.0f units behind its linedef %u",
                                leaf, behind, fault.line);
            return;
        }
    }
}

static void check_one_sector(ndl_verifier *v, uint32_t leaf, const ndl_seg *segs, uint32_t count)
{
    uint32_t sector = v->tree->subsectors[leaf].sector;
    const ndl_seg *stranger = NULL;
    for (const ndl_seg *seg = segs; seg < segs + count; seg++) {
        if (seg->line == NDL_NONE)
            continue;
        if (v->is_doubtful[2 * seg->line + seg->side] || v->is_overlapped[seg->line])
            return;
        if (ndl_line_sector(v->map, &v->map->lines[seg->line], seg->side) != sector)
            stranger = seg;
    }
    if (!stranger)
        return;
    ndl_fault fault =
        ndl_fault_of(NDL_FAULT_MIXED, "subsector", leaf, ndl_seg_middle(v->tree, stranger), 0);
    fault.line = stranger->line;
    fault.sector = sector;
    fault.other_sector = ndl_line_sector(v->map, &v->map->lines[fault.line], stranger->side);
    ndl_verifier_report(v, fault,
                        "subsector %u is in sector %u, but its linedef %u faces sector %u", leaf,
                        sector, fault.line, fault.other_sector);
}

static double gap_between(const ndl_tree *tree, const ndl_seg *before, const ndl_seg *after)
{
    return ndl_xy_distance(ndl_seg_end(tree, before, 1), ndl_seg_end(tree, after, 0));
}

static void check_closed(ndl_verifier *v, uint32_t leaf, const ndl_seg *segs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        double gap = gap_between(v->tree, &segs[i], &segs[(i + 1) % count]);
        if (gap == 0)
            continue;
        ndl_fault fault =
            ndl_fault_of(NDL_FAULT_OPEN, "subsector", leaf, ndl_seg_end(v->tree, &segs[i], 1), gap);
        fault.sector = v->tree->subsectors[leaf].sector;
        ndl_verifier_report(v, fault, "the outline of subsector %u has a gap of %.3g units", leaf,
                            gap);
        return;
    }
}

static void check_partner(ndl_verifier *v, uint32_t index)
{
    const ndl_seg *seg = &v->tree->segs[index];
    if (seg->partner == NDL_NONE)
        return;
    const ndl_seg *partner = &v->tree->segs[seg->partner];
    double gap = fmax(gap_between(v->tree, seg, partner), gap_between(v->tree, partner, seg));
    if (partner->partner == index && gap == 0)
        return;
    ndl_fault fault =
        ndl_fault_of(NDL_FAULT_PARTNER, "seg", index, ndl_seg_middle(v->tree, seg), gap);
    fault.line = seg->line;
    ndl_verifier_report(v, fault, "seg %u has the partner %u, which %s", index, seg->partner,
                        gap > 0 ? "does not run back along it" : "does not name it in return");
}

void ndl_verify_leaves(ndl_verifier *v)
{
    const ndl_tree *tree = v->tree;
    for (uint32_t i = 0; i < tree->subsector_count; i++) {
        const ndl_seg *segs = tree->segs + tree->subsectors[i].first_seg;
        uint32_t count = v->leaf_is_formed[i] ? tree->subsectors[i].seg_count : 0;
        check_convex(v, i, segs, count);
        check_one_sector(v, i, segs, count);
        if (ndl_node_format_is_gl(tree->format))
            check_closed(v, i, segs, count);
    }
    for (uint32_t i = 0; i < tree->seg_count; i++)
        check_partner(v, i);
}

// The walk through the tree from near to far, and the columns that solid walls have closed.
//
// `exact` is a constant in each of the copies that the compiler makes of this code.
#include "map/tree.h"
#include "render/drawsegs.h"
#include "render/outline.h"

static bool is_closed(const ndl_visibility *v, int32_t x)
{
    return x < 0 || ndl_set_has(v->closed, x);
}

// The original keeps a list of closed ranges. A wall that touches none adds an entry, but one that
// joins several leaves a dead entry behind.
static void close_columns(ndl_visibility *v, ndl_range columns, uint32_t ranges_touched)
{
    ndl_counts *counts = &v->frame.counts;
    ndl_set_add_range(v->closed, columns);
    uint32_t dead_entries = ranges_touched > 1;
    v->solid_ranges += 1 + dead_entries - ranges_touched;
    counts->of[NDL_SOLIDSEGS] = NDL_MAX(counts->of[NDL_SOLIDSEGS], v->solid_ranges);
    if (v->request.record && !ranges_touched && !v->status)
        v->frame.walls[counts->of[NDL_DRAWSEGS] - 1].parts |= NDL_PART_NEW_SOLIDSEG;
}

static void add_face(ndl_visibility *v, ndl_face_memo *memo, bool exact)
{
    const ndl_frame *frame = &v->frame;
    const ndl_face *face = &v->faces[memo->face];
    ndl_range columns = exact ? ndl_exact_columns(frame->lens, frame->eye.view.angle, memo->arc)
                              : ndl_fine_face_columns(frame, face);
    ndl_range gap = {ndl_set_find(v->closed, columns, false), columns.end};
    ndl_wall_shape shape;
    if (gap.start >= columns.end || !ndl_shape_wall(v, face, &shape))
        return;

    uint32_t ranges_touched = is_closed(v, gap.start - 1);
    do {
        int32_t end = ndl_set_find(v->closed, (ndl_range){gap.start, columns.end}, true);
        gap.end = NDL_MIN(end, columns.end);
        ndl_add_drawseg(v, memo, &shape, gap, exact);
        ranges_touched += ndl_set_has(v->closed, gap.end);
        gap.start = ndl_set_find(v->closed, (ndl_range){gap.end, columns.end}, false);
    } while (gap.start < columns.end && !v->status);
    if (shape.parts & (NDL_PART_SOLID | NDL_PART_SHUT_ABOVE | NDL_PART_SHUT_BELOW))
        close_columns(v, columns, ranges_touched);
}

static ndl_angle bearing_of(ndl_visibility *v, uint32_t vertex)
{
    ndl_vertex_memo *memo = &v->vertex_memos[vertex];
    if (memo->stamp != v->place_stamp) {
        ndl_vertex at = v->frame.scene->tree->vertices[vertex];
        *memo =
            (ndl_vertex_memo){v->place_stamp, ndl_exact_bearing(&v->frame.eye.view, at.x, at.y)};
    }
    return memo->bearing;
}

static void study_leaf(ndl_visibility *v, ndl_leaf *leaf, bool exact)
{
    uint32_t count = 0;
    for (uint32_t i = leaf->first_face; i < leaf->first_face + leaf->face_count; i++) {
        ndl_arc arc = {0};
        if (exact)
            arc = (ndl_arc){bearing_of(v, v->faces[i].vertex[0]),
                            bearing_of(v, v->faces[i].vertex[1])};
        v->face_memos[leaf->first_face + count] = (ndl_face_memo){.arc = arc, .face = i};
        count += ndl_arc_is_narrow(arc);
    }
    leaf->memo_count = count;
    leaf->stamp = v->place_stamp;
}

static void visit_leaf(ndl_visibility *v, ndl_leaf *leaf, bool exact)
{
    ndl_sector_memo *sector = &v->sector_memos[leaf->sector];
    v->sector = leaf->sector;
    if (sector->stamp != v->frame_stamp) {
        if (!ndl_reserve_planes(v))
            return;
        sector->stamp = v->frame_stamp;
        ndl_find_sector_planes(v, sector->planes);
        if (v->frame.eye.view.things)
            ndl_add_things(v);
    }
    memcpy(v->planes, sector->planes, sizeof v->planes);
    if (leaf->stamp != v->place_stamp)
        study_leaf(v, leaf, exact);
    v->work += leaf->memo_count;
    ndl_face_memo *memo = &v->face_memos[leaf->first_face], *end = memo + leaf->memo_count;
    for (; memo < end && !v->status; memo++)
        add_face(v, memo, exact);
}

static void study_node(ndl_visibility *v, uint32_t number, bool exact)
{
    const ndl_node *node = &v->frame.scene->tree->nodes[number];
    const ndl_view *view = &v->frame.eye.view;
    int side =
        exact ? ndl_node_side(node, view->x, view->y) : ndl_fine_node_side(&v->frame.eye, node);
    ndl_node_memo *memo = &v->node_memos[number];
    *memo =
        (ndl_node_memo){v->place_stamp, node->child[side], node->child[!side], {NDL_ANGLE_180, 0}};
    ndl_vertex corners[2];
    if (exact && ndl_box_outline(&node->box[!side], (ndl_vertex){view->x, view->y}, corners))
        memo->arc = (ndl_arc){ndl_exact_bearing(view, corners[0].x, corners[0].y),
                              ndl_exact_bearing(view, corners[1].x, corners[1].y)};
}

static bool far_side_shows(const ndl_visibility *v, uint32_t number, bool exact)
{
    const ndl_frame *frame = &v->frame;
    const ndl_node_memo *memo = &v->node_memos[number];
    ndl_range columns;
    if (!exact) {
        const ndl_node *node = &frame->scene->tree->nodes[number];
        columns = ndl_fine_box_columns(frame, &node->box[memo->far == node->child[NDL_BACK]]);
    } else if (ndl_arc_is_narrow(memo->arc)) {
        columns = ndl_exact_columns(frame->lens, frame->eye.view.angle, memo->arc);
    } else {
        return true;
    }
    return ndl_set_find(v->closed, columns, false) < columns.end;
}

// Like the original, this tests only the boxes of far children, and goes on after the screen is
// full. Subsectors that show nothing still open visplanes.
static void walk(ndl_visibility *v, bool exact)
{
    uint32_t child = ndl_tree_root(v->frame.scene->tree), *pending = v->pending;
    while (!v->status) {
        for (; !(child & NDL_LEAF); child = v->node_memos[child].near) {
            if (v->node_memos[child].stamp != v->place_stamp)
                study_node(v, child, exact);
            *pending++ = child;
            v->work++;
        }
        visit_leaf(v, &v->leaves[child & ~NDL_LEAF], exact);
        do {
            if (pending == v->pending)
                return;
        } while (!far_side_shows(v, *--pending, exact));
        child = v->node_memos[*pending].far;
    }
}

__attribute__((flatten)) void ndl_walk_tree(ndl_visibility *v)
{
    if (v->frame.lens->exact)
        walk(v, true);
    else
        walk(v, false);
}

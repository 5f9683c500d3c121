// The walk through the tree from near to far, and the columns that solid walls have closed.
//
// `exact` is a constant in each of the copies that the compiler makes of this code.
#include "map/tree.h"
#include "render/visibility/fine.h"
#include "render/visibility/outline.h"
#include "render/visibility/visplanes.h"
#include "render/visibility/wall_parts.h"

static bool is_closed(const ndl_visibility *v, int32_t x)
{
    return (x < 0) | ndl_set_has(v->closed, NDL_MAX(x, 0));
}

// The first of the columns that is closed, or that is open. If none is, their end or more.
static int32_t find_column(const ndl_visibility *v, ndl_range columns, bool closed, bool exact)
{
    return exact ? ndl_set_next(v->closed, v->closed_words, columns.start, closed)
                 : ndl_set_find(v->closed, columns, closed);
}

// The original keeps a list of closed ranges. A wall that touches none adds an entry, but one that
// joins several leaves a dead entry behind.
// Vanilla: R_ClipSolidWallSegment
static void close_columns(ndl_visibility *v, ndl_range columns, uint32_t ranges_touched, bool exact)
{
    ndl_counts *counts = &v->frame.counts;
    ndl_set_add_range(v->closed, columns);
    if (exact)
        ndl_summarise(&v->closed_words, v->closed, columns);
    uint32_t dead_entries = ranges_touched > 1;
    v->solid_ranges += 1 + dead_entries - ranges_touched;
    counts->of[NDL_SOLIDSEGS] = NDL_MAX(counts->of[NDL_SOLIDSEGS], v->solid_ranges);
    if (counts->of[NDL_DRAWSEGS])
        v->frame.walls[counts->of[NDL_DRAWSEGS] - 1].parts |=
            ndl_if(!ranges_touched, NDL_PART_NEW_SOLIDSEG);
}

static void add_drawseg(ndl_visibility *v, const ndl_wall *wall, uint32_t openings)
{
    ndl_draw_list *frame = &v->frame;
    uint32_t number = frame->counts.of[NDL_DRAWSEGS];
    if (number == v->request.max_drawsegs)
        return;
    if (!NDL_RESERVE(frame->walls, frame->wall_capacity, (size_t)number + 1)) {
        v->status = NDL_ERROR_MEMORY;
        return;
    }
    ndl_wall *added = &frame->walls[number];
    added->face = wall->face;
    added->memo = wall->memo;
    added->sector = wall->sector;
    added->parts = wall->parts;
    added->columns = wall->columns;
    frame->counts.of[NDL_DRAWSEGS]++;
    frame->counts.of[NDL_OPENINGS] +=
        openings * (uint32_t)(wall->columns.end - wall->columns.start);
}

// `first` is NDL_PART_NEW_SUBSECTOR until the subsector has a drawseg.
// Vanilla: R_AddLine, R_ClipPassWallSegment
static void add_face(ndl_visibility *v, uint32_t sector, uint32_t memo, uint32_t *first, bool exact)
{
    const ndl_draw_list *frame = &v->frame;
    ndl_face_memo *known = &v->face_memos[memo];
    const ndl_face *face = &v->faces[known->face];
    ndl_range columns =
        exact ? ndl_exact_columns(frame->projection, frame->eye.view.angle, known->arc)
              : ndl_fine_face_columns(frame, face);
    if (!columns.end)
        return;
    ndl_range gap = {find_column(v, columns, false, exact), columns.end};
    if (gap.start >= columns.end)
        return;
    if (known->scene_stamp != v->scene_stamp) {
        known->scene_stamp = v->scene_stamp;
        known->parts = (uint16_t)ndl_wall_parts(v, sector, face);
        known->openings = (uint8_t)ndl_openings_per_column(known->parts);
    }
    uint32_t parts = known->parts;
    if (!parts)
        return;

    uint32_t ranges_touched = is_closed(v, gap.start - 1);
    do {
        int32_t end = find_column(v, (ndl_range){gap.start, columns.end}, true, exact);
        gap.end = NDL_MIN(end, columns.end);
        add_drawseg(v,
                    &(ndl_wall){.face = face,
                                .memo = memo,
                                .sector = sector,
                                .parts = parts | *first,
                                .columns = gap},
                    known->openings);
        *first = 0;
        ranges_touched += ndl_set_has(v->closed, gap.end);
        if (gap.end == columns.end)
            break;
        gap.start = find_column(v, (ndl_range){gap.end, columns.end}, false, exact);
    } while (gap.start < columns.end);
    if (parts & (NDL_PART_SOLID | NDL_PART_SHUT_ABOVE | NDL_PART_SHUT_BELOW))
        close_columns(v, columns, ranges_touched, exact);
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
            arc = ndl_arc_between(bearing_of(v, v->faces[i].vertex[0]),
                                  bearing_of(v, v->faces[i].vertex[1]));
        v->face_memos[leaf->first_face + count] = (ndl_face_memo){.arc = arc, .face = i};
        count += ndl_arc_is_narrow(arc);
    }
    leaf->memo_count = count;
    leaf->stamp = v->place_stamp;
}

// Vanilla: R_Subsector
static void visit_leaf(ndl_visibility *v, ndl_leaf *leaf, bool exact)
{
    ndl_sector_memo *sector = &v->sector_memos[leaf->sector];
    if (sector->stamp != v->frame_stamp) {
        sector->stamp = v->frame_stamp;
        if (v->request.goal != NDL_COUNT_ALL_BUT_VISPLANES)
            ndl_find_sector_planes(v, leaf->sector, sector->planes);
        if (v->frame.eye.view.things)
            ndl_add_things(v, leaf->sector);
    }
    if (leaf->stamp != v->place_stamp)
        study_leaf(v, leaf, exact);
    v->work += leaf->memo_count;
    uint32_t first = NDL_PART_NEW_SUBSECTOR, end = leaf->first_face + leaf->memo_count;
    for (uint32_t memo = leaf->first_face; memo < end; memo++)
        add_face(v, leaf->sector, memo, &first, exact);
}

static void study_node(ndl_visibility *v, uint32_t number, bool exact)
{
    const ndl_node *node = &v->frame.scene->tree->nodes[number];
    const ndl_view *view = &v->frame.eye.view;
    int side =
        exact ? ndl_node_side(node, view->x, view->y) : ndl_fine_node_side(&v->frame.eye, node);
    ndl_node_memo *memo = &v->node_memos[number];
    *memo =
        (ndl_node_memo){v->place_stamp, node->child[side], node->child[!side], {0, NDL_ANGLE_180}};
    ndl_vertex corners[2];
    if (exact && ndl_box_outline(&node->box[!side], (ndl_vertex){view->x, view->y}, corners))
        memo->arc = ndl_arc_between(ndl_exact_bearing(view, corners[0].x, corners[0].y),
                                    ndl_exact_bearing(view, corners[1].x, corners[1].y));
}

// Vanilla: R_CheckBBox
static bool far_side_shows(const ndl_visibility *v, uint32_t number, bool exact)
{
    const ndl_draw_list *frame = &v->frame;
    const ndl_node_memo *memo = &v->node_memos[number];
    ndl_range columns;
    if (!exact) {
        const ndl_node *node = &frame->scene->tree->nodes[number];
        columns = ndl_fine_box_columns(frame, &node->box[memo->far == node->child[NDL_BACK]]);
    } else if (ndl_arc_is_narrow(memo->arc)) {
        columns = ndl_exact_columns(frame->projection, frame->eye.view.angle, memo->arc);
    } else {
        return true;
    }
    return columns.end && find_column(v, columns, false, exact) < columns.end;
}

// Like the original, this tests only the boxes of far children, and goes on after the screen is
// full. Subsectors that show nothing still open visplanes.
// Vanilla: R_RenderBSPNode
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
    if (v->frame.projection->exact)
        walk(v, true);
    else
        walk(v, false);
}

#if NDL_WITH_AVX2
NDL_AVX2 __attribute__((flatten)) void ndl_walk_tree_avx2(ndl_visibility *v)
{
    ndl_walk_tree(v);
}
#endif

#include "render/visibility/fine.h"

#include "render/visibility/outline.h"

// A wall that is closer than this is seen edge on.
#define LEAST_DISTANCE (1.0 / NDL_UNIT)

static ndl_place place_of(ndl_vertex vertex)
{
    return (ndl_place){ndl_to_real(vertex.x), ndl_to_real(vertex.y)};
}

// A vertex where a builder split the linedef is put back on it.
static ndl_place end_of(const ndl_fine_seg *seg, ndl_vertex vertex, ndl_vertex own)
{
    ndl_place at = place_of(vertex), from = seg->from, way = seg->way;
    if (vertex.x == own.x && vertex.y == own.y)
        return at;
    double along = (at.x - from.x) * way.x + (at.y - from.y) * way.y;
    return (ndl_place){from.x + along * way.x, from.y + along * way.y};
}

const ndl_fine_seg *ndl_fine_segs(ndl_arena *arena, const ndl_map *map, const ndl_tree *tree)
{
    ndl_fine_seg *segs = NDL_NEW(arena, ndl_fine_seg, tree->seg_count);
    for (uint32_t i = 0; segs && i < tree->seg_count; i++) {
        const ndl_seg *seg = &tree->segs[i];
        if (seg->line == NDL_NONE)
            continue;
        ndl_vertex own[2] = {map->vertices[map->lines[seg->line].vertex[seg->side]],
                             map->vertices[map->lines[seg->line].vertex[!seg->side]]};
        ndl_place from = place_of(own[0]), to = place_of(own[1]);
        double east = to.x - from.x, north = to.y - from.y;
        double length = fmax(sqrt(east * east + north * north), LEAST_DISTANCE);
        segs[i] = (ndl_fine_seg){.from = from, .way = {east / length, north / length}};
        for (int end = 0; end < 2; end++)
            segs[i].ends[end] = end_of(&segs[i], tree->vertices[seg->vertex[end]], own[end]);
    }
    return segs;
}

static ndl_sighted sight_place(const ndl_eye *eye, ndl_place place)
{
    return ndl_fine_turn(eye, place.x - eye->x, place.y - eye->y);
}

static double distance_to(const ndl_eye *eye, const ndl_fine_seg *seg)
{
    return (seg->from.y - eye->y) * seg->way.x - (seg->from.x - eye->x) * seg->way.y;
}

ndl_fine_line ndl_fine_line_of(const ndl_draw_list *frame, const ndl_face *face)
{
    const ndl_fine_seg *seg = &frame->fine_segs[face->seg];
    const ndl_eye *eye = &frame->eye;
    return (ndl_fine_line){sight_place(eye, seg->from), ndl_fine_turn(eye, seg->way.x, seg->way.y),
                           distance_to(eye, seg)};
}

int ndl_fine_node_side(const ndl_eye *eye, const ndl_node *node)
{
    return node->dx * (eye->y - ndl_to_real(node->y)) >= node->dy * (eye->x - ndl_to_real(node->x));
}

// For two points of which the second is clockwise from the first, by less than half a turn.
static ndl_range columns_between(const ndl_projection *projection, ndl_sighted left,
                                 ndl_sighted right)
{
    double left_edge = left.ahead * projection->half_slope,
           right_edge = right.ahead * projection->half_slope;
    bool starts_off = left.right<-left_edge, ends_off = right.right> right_edge;
    if (starts_off ? right.right <= -right_edge : left.right >= left_edge)
        return (ndl_range){0};
    if (ends_off ? left.right >= left_edge : right.right <= -right_edge)
        return (ndl_range){0};
    return (ndl_range){
        starts_off ? 0 : ndl_fine_column(projection, projection->focus_x * left.right / left.ahead),
        ends_off ? projection->width
                 : ndl_fine_column(projection, projection->focus_x * right.right / right.ahead)};
}

static bool is_clockwise(ndl_sighted left, ndl_sighted right)
{
    return left.ahead * right.right > left.right * right.ahead;
}

ndl_range ndl_fine_face_columns(const ndl_draw_list *frame, const ndl_face *face)
{
    const ndl_fine_seg *seg = &frame->fine_segs[face->seg];
    if (distance_to(&frame->eye, seg) < LEAST_DISTANCE)
        return (ndl_range){0};
    ndl_sighted left = sight_place(&frame->eye, seg->ends[0]);
    ndl_sighted right = sight_place(&frame->eye, seg->ends[1]);
    return is_clockwise(left, right) ? columns_between(frame->projection, left, right)
                                     : (ndl_range){0};
}

static ndl_fixed moved(ndl_fixed value, int32_t units)
{
    int64_t sum = value + (int64_t)units * NDL_UNIT;
    return (ndl_fixed)NDL_MIN(NDL_MAX(sum, INT32_MIN), INT32_MAX);
}

ndl_range ndl_fine_box_columns(const ndl_draw_list *frame, const ndl_box *box)
{
    enum { MARGIN = 2 }; // Putting vertices back on their linedefs can take them out of the box.
    const ndl_eye *eye = &frame->eye;
    ndl_box wider = {moved(box->left, -MARGIN), moved(box->bottom, -MARGIN),
                     moved(box->right, MARGIN), moved(box->top, MARGIN)};
    ndl_vertex corners[2];
    bool outside = ndl_box_outline(&wider, (ndl_vertex){eye->view.x, eye->view.y}, corners);
    ndl_sighted left = ndl_fine_sight(eye, corners[0].x, corners[0].y);
    ndl_sighted right = ndl_fine_sight(eye, corners[1].x, corners[1].y);
    return outside && is_clockwise(left, right) ? columns_between(frame->projection, left, right)
                                                : (ndl_range){0, frame->projection->width};
}

// The first row below a height, with its fraction. One that is far off the screen is drawn in.
static int64_t edge_row(const ndl_projection *projection, ndl_fixed height, double inverse_depth)
{
    const double farthest = 1 << 29, nudge = 1.0 / (1 << NDL_NUDGE_SHIFT);
    double row = projection->twice_horizon / 2.0 + 1 - nudge -
                 ndl_to_real(height) * projection->focus_y * inverse_depth;
    return (int64_t)(ndl_confine(row, -farthest, farthest) *
                     (double)(INT64_C(1) << NDL_FINE_EDGE_BITS));
}

void ndl_fine_project_wall(const ndl_draw_list *frame, ndl_wall *wall,
                           ndl_edge edges[NDL_EDGE_COUNT])
{
    const ndl_projection *projection = frame->projection;
    ndl_fine_line line = ndl_fine_line_of(frame, wall->face);
    double first = ndl_fine_inverse_depth(projection, &line, wall->columns.start);
    double last = ndl_fine_inverse_depth(projection, &line, wall->columns.end - 1);
    int32_t steps = NDL_MAX(wall->columns.end - 1 - wall->columns.start, 1);
    wall->first_scale = ndl_fine_scale(projection, first);
    wall->last_scale = ndl_fine_scale(projection, last);
    for (int i = 0; i < NDL_EDGE_COUNT; i++) {
        int64_t row = edge_row(projection, wall->heights[i], first);
        edges[i] =
            (ndl_edge){(uint64_t)row,
                       (uint64_t)((edge_row(projection, wall->heights[i], last) - row) / steps)};
    }
}

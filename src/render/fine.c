#include "render/fine.h"

#include "base/memory.h"
#include "render/outline.h"

// A wall that is closer than this is seen edge on.
#define LEAST_DISTANCE (1.0 / NDL_UNIT)

ndl_fine_line ndl_fine_line_of(const ndl_frame *frame, const ndl_face *face)
{
    const ndl_map *map = frame->scene->map;
    const ndl_seg *seg = &frame->scene->tree->segs[face->seg];
    ndl_vertex from = map->vertices[map->lines[seg->line].vertex[seg->side]];
    ndl_vertex to = map->vertices[map->lines[seg->line].vertex[!seg->side]];
    double east = ndl_to_real(to.x) - ndl_to_real(from.x);
    double north = ndl_to_real(to.y) - ndl_to_real(from.y);
    double length = ndl_confine(sqrt(east * east + north * north), LEAST_DISTANCE, INFINITY);
    ndl_fine_line line = {ndl_fine_sight(&frame->eye, from.x, from.y),
                          ndl_fine_turn(&frame->eye, east / length, north / length), 0};
    line.distance = line.start.ahead * line.along.right - line.start.right * line.along.ahead;
    return line;
}

int ndl_fine_node_side(const ndl_eye *eye, const ndl_node *node)
{
    return node->dx * (eye->y - ndl_to_real(node->y)) >= node->dy * (eye->x - ndl_to_real(node->x));
}

// For two points of which the second is clockwise from the first, by less than half a turn.
static ndl_range columns_between(const ndl_lens *lens, ndl_sighted left, ndl_sighted right)
{
    double left_edge = left.ahead * lens->half_slope, right_edge = right.ahead * lens->half_slope;
    bool starts_off = left.right<-left_edge, ends_off = right.right> right_edge;
    if (starts_off ? right.right <= -right_edge : left.right >= left_edge)
        return (ndl_range){0};
    if (ends_off ? left.right >= left_edge : right.right <= -right_edge)
        return (ndl_range){0};
    return (ndl_range){
        starts_off ? 0 : ndl_fine_column(lens, lens->focus_x * left.right / left.ahead),
        ends_off ? lens->width : ndl_fine_column(lens, lens->focus_x * right.right / right.ahead)};
}

// A vertex where a builder split the linedef is put back on it.
static ndl_sighted sight_end(const ndl_frame *frame, const ndl_face *face,
                             const ndl_fine_line *line, int end)
{
    const ndl_scene *scene = frame->scene;
    const ndl_seg *seg = &scene->tree->segs[face->seg];
    ndl_vertex own = scene->map->vertices[scene->map->lines[seg->line].vertex[seg->side ^ end]];
    ndl_vertex vertex = scene->tree->vertices[face->vertex[end]];
    ndl_sighted point = ndl_fine_sight(&frame->eye, vertex.x, vertex.y);
    if (vertex.x == own.x && vertex.y == own.y)
        return point;
    double along = (point.ahead - line->start.ahead) * line->along.ahead +
                   (point.right - line->start.right) * line->along.right;
    return (ndl_sighted){line->start.ahead + along * line->along.ahead,
                         line->start.right + along * line->along.right};
}

static bool is_clockwise(ndl_sighted left, ndl_sighted right)
{
    return left.ahead * right.right > left.right * right.ahead;
}

ndl_range ndl_fine_face_columns(const ndl_frame *frame, const ndl_face *face)
{
    ndl_fine_line line = ndl_fine_line_of(frame, face);
    if (line.distance < LEAST_DISTANCE)
        return (ndl_range){0};
    ndl_sighted left = sight_end(frame, face, &line, 0), right = sight_end(frame, face, &line, 1);
    return is_clockwise(left, right) ? columns_between(frame->lens, left, right) : (ndl_range){0};
}

static ndl_fixed moved(ndl_fixed value, int32_t units)
{
    int64_t sum = value + (int64_t)units * NDL_UNIT;
    return (ndl_fixed)NDL_MIN(NDL_MAX(sum, INT32_MIN), INT32_MAX);
}

ndl_range ndl_fine_box_columns(const ndl_frame *frame, const ndl_box *box)
{
    enum { MARGIN = 2 }; // Putting vertices back on their linedefs can take them out of the box.
    const ndl_eye *eye = &frame->eye;
    ndl_box wider = {moved(box->left, -MARGIN), moved(box->bottom, -MARGIN),
                     moved(box->right, MARGIN), moved(box->top, MARGIN)};
    ndl_vertex corners[2];
    bool outside = ndl_box_outline(&wider, (ndl_vertex){eye->view.x, eye->view.y}, corners);
    ndl_sighted left = ndl_fine_sight(eye, corners[0].x, corners[0].y);
    ndl_sighted right = ndl_fine_sight(eye, corners[1].x, corners[1].y);
    return outside && is_clockwise(left, right) ? columns_between(frame->lens, left, right)
                                                : (ndl_range){0, frame->lens->width};
}

// The first row below a height, with its fraction. One that is far off the screen is drawn in.
static int64_t edge_row(const ndl_lens *lens, ndl_fixed height, double inverse_depth)
{
    const double farthest = 1 << 29, nudge = 1.0 / (1 << NDL_NUDGE_SHIFT);
    double row =
        lens->twice_horizon / 2.0 + 1 - nudge - ndl_to_real(height) * lens->focus_y * inverse_depth;
    return (int64_t)(ndl_confine(row, -farthest, farthest) *
                     (double)(INT64_C(1) << NDL_FINE_EDGE_BITS));
}

void ndl_fine_project_wall(const ndl_frame *frame, ndl_wall *wall, ndl_edge edges[NDL_EDGE_COUNT])
{
    const ndl_lens *lens = frame->lens;
    ndl_fine_line line = ndl_fine_line_of(frame, wall->face);
    double first = ndl_fine_inverse_depth(lens, &line, wall->columns.start);
    double last = ndl_fine_inverse_depth(lens, &line, wall->columns.end - 1);
    int32_t steps = NDL_MAX(wall->columns.end - 1 - wall->columns.start, 1);
    wall->first_scale = ndl_fine_scale(lens, first);
    wall->last_scale = ndl_fine_scale(lens, last);
    for (int i = 0; i < NDL_EDGE_COUNT; i++) {
        int64_t row = edge_row(lens, wall->heights[i], first);
        edges[i] = (ndl_edge){(uint64_t)row,
                              (uint64_t)((edge_row(lens, wall->heights[i], last) - row) / steps)};
    }
}

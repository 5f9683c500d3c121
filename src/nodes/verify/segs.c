// Do the segs lie along their linedefs, and cover every side?
#include <stdlib.h>

#include "nodes/verify/verifier.h"

#define MOST_DRIFT (0.5 + 1e-6)
#define STRAY_DISTANCE 8.0
#define WIDEST_GAP 1.0
#define ANGLE_SLACK_DEGREES 0.1
#define DEGREES_IN_RADIAN (180 / M_PI)
#define DEGREES_IN_ANGLE (180.0 / NDL_ANGLE_180)

// The part of a side that a seg draws.
typedef struct cover {
    uint32_t side; // Twice the linedef, plus one for the back.
    float low, high;
} cover;

static int compare_covers(const void *left, const void *right)
{
    const cover *a = left, *b = right;
    if (a->side != b->side)
        return a->side < b->side ? -1 : 1;
    return (a->low > b->low) - (a->low < b->low);
}

static double side_length(const ndl_map *map, uint32_t line)
{
    return ndl_xy_distance(ndl_side_start(map, line, NDL_FRONT),
                           ndl_side_start(map, line, NDL_BACK));
}

static void check_texturing(ndl_verifier *v, const ndl_seg *seg, const ndl_axis *axis, double start)
{
    ndl_xy middle = ndl_seg_middle(v->tree, seg);
    double direction = atan2(axis->direction.y, axis->direction.x) * DEGREES_IN_RADIAN;
    double turn =
        fabs(seg->angle * DEGREES_IN_ANGLE - (direction < 0 ? direction + 360 : direction));
    turn = NDL_MIN(turn, 360 - turn);
    if (turn > ANGLE_SLACK_DEGREES)
        ndl_verifier_report(
            v, ndl_fault_of(NDL_FAULT_SEG_ANGLE, "linedef", seg->line, middle, turn),
            "the angle of a seg of linedef %u is %.1f degrees out", seg->line, turn);
    double shift = fabs(ndl_to_real(seg->offset) - start);
    if (shift > NDL_ROUNDING_SLACK && start <= INT16_MAX)
        ndl_verifier_report(
            v, ndl_fault_of(NDL_FAULT_SEG_OFFSET, "linedef", seg->line, middle, shift),
            "the texture offset of a seg of linedef %u is %.0f units out", seg->line, shift);
}

// False if the seg covers nothing.
static bool check_seg(ndl_verifier *v, const ndl_seg *seg, cover *out)
{
    double length = side_length(v->map, seg->line);
    ndl_axis axis = ndl_axis_of_side(v->map, seg->line, seg->side);
    ndl_xy ends[] = {ndl_seg_end(v->tree, seg, 0), ndl_seg_end(v->tree, seg, 1)};
    double low = ndl_axis_along(&axis, ends[0]), high = ndl_axis_along(&axis, ends[1]);
    double off[] = {fabs(ndl_axis_across(&axis, ends[0])), fabs(ndl_axis_across(&axis, ends[1]))};
    int worse = off[1] > off[0];
    double distance = NDL_MAX(off[worse], NDL_MAX(-low, high - length));
    if (distance > STRAY_DISTANCE || high < low - NDL_ROUNDING_SLACK) {
        ndl_verifier_report(
            v, ndl_fault_of(NDL_FAULT_STRAY_SEG, "linedef", seg->line, ends[worse], distance),
            "a seg of linedef %u %s", seg->line,
            distance > STRAY_DISTANCE ? "lies away from it" : "runs the wrong way");
        return false;
    }
    if (off[worse] > MOST_DRIFT)
        ndl_verifier_report(
            v, ndl_fault_of(NDL_FAULT_DRIFT, "linedef", seg->line, ends[worse], off[worse]),
            "linedef %u is split at a vertex %.2f units off it", seg->line, off[worse]);
    if (length > 0)
        check_texturing(v, seg, &axis, low);
    *out = (cover){2 * seg->line + seg->side, (float)low, (float)high};
    return true;
}

// Builders may leave out a line with one sector on both sides and nothing to draw, and may keep
// only one of several that overlap.
static bool needs_segs(const ndl_verifier *v, uint32_t index, int side)
{
    const ndl_line *line = &v->map->lines[index];
    if (line->side[side] == NDL_NONE || v->is_overlapped[index])
        return false;
    const char *middle = v->map->sides[line->side[side]].middle;
    return ndl_line_sector(v->map, line, NDL_FRONT) != ndl_line_sector(v->map, line, NDL_BACK) ||
           (middle[0] && middle[0] != '-');
}

static void check_gap(ndl_verifier *v, uint32_t line, int side, double low, double high)
{
    if (high - low <= WIDEST_GAP || !needs_segs(v, line, side))
        return;
    ndl_axis axis = ndl_axis_of_side(v->map, line, side);
    ndl_verifier_report(v,
                        ndl_fault_of(NDL_FAULT_UNCOVERED, "linedef", line,
                                     ndl_axis_point(&axis, (low + high) / 2), high - low),
                        "no seg draws %.0f units of the %s of linedef %u", high - low,
                        side == NDL_FRONT ? "front" : "back", line);
}

void ndl_verify_segs(ndl_verifier *v)
{
    const ndl_tree *tree = v->tree;
    cover *covers = NDL_NEW(&v->arena, cover, tree->seg_count);
    if (!covers)
        return;
    size_t count = 0, next = 0;
    for (const ndl_seg *seg = tree->segs; seg < tree->segs + tree->seg_count; seg++)
        count += seg->line != NDL_NONE && check_seg(v, seg, &covers[count]);
    qsort(covers, count, sizeof *covers, compare_covers);

    for (uint32_t side = 0; side < 2 * v->map->line_count; side++) {
        double covered = 0;
        for (; next < count && covers[next].side == side; next++) {
            check_gap(v, side / 2, (int)(side % 2), covered, covers[next].low);
            covered = NDL_MAX(covered, covers[next].high);
        }
        check_gap(v, side / 2, (int)(side % 2), covered, side_length(v->map, side / 2));
    }
}

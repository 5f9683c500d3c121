// Completing a tree in one format: its segs' angles and offsets, and its nodes.
#include "nodes/bsp/finish.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "map/line_index.h"
#include "map/loader.h"
#include "map/tree.h"

enum {
    // The original's side test drops the fractions of its products, which moves a partition by up
    // to one unit divided by its length. So deltas are scaled up to about this many units.
    PARTITION_LENGTH = 1024,
    ORIGINS_TRIED = 1024,
};

// With `as_stored`, the values are those that a 16-bit file would give back.
static void measure_segs(ndl_tree *tree, const ndl_map *map, bool as_stored)
{
    for (ndl_seg *seg = tree->segs; seg < tree->segs + tree->seg_count; seg++) {
        ndl_seg_measure(tree, map, seg);
        if (as_stored) {
            seg->angle = (seg->angle + 0x8000U) & 0xFFFF0000U;
            seg->offset = (seg->offset + NDL_UNIT / 2) & -NDL_UNIT;
        }
    }
}

static ndl_fixed unit_above(ndl_fixed value)
{
    return ndl_from_units(
        NDL_MIN(ndl_to_units(value) + ((value & (NDL_UNIT - 1)) != 0), INT16_MAX));
}

static ndl_box box_round(const ndl_tree *tree, const ndl_subsector *leaf)
{
    ndl_box box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (uint32_t i = leaf->first_seg; i < leaf->first_seg + leaf->seg_count; i++) {
        for (int end = 0; end < 2; end++) {
            ndl_vertex v = tree->vertices[tree->segs[i].vertex[end]];
            box = ndl_box_joined(box, ndl_box_at(v.x, v.y));
        }
    }
    return (ndl_box){box.left & -NDL_UNIT, box.bottom & -NDL_UNIT, unit_above(box.right),
                     unit_above(box.top)};
}

// The nearest direction whose terms are at most `most`: the last convergent of dy / dx that fits.
static void shorten(int64_t *dx, int64_t *dy, int64_t most)
{
    int64_t rise = llabs(*dy), run = *dx, x[2] = {1, 0}, y[2] = {0, 1};
    while (run) {
        int64_t times = rise / run, rest = rise % run;
        int64_t next_x = times * x[1] + x[0], next_y = times * y[1] + y[0];
        if (next_x > most || next_y > most)
            break;
        x[0] = x[1], y[0] = y[1], x[1] = next_x, y[1] = next_y;
        rise = run, run = rest;
    }
    *dx = x[1];
    *dy = *dy < 0 ? -y[1] : y[1];
}

// Engines subtract the partition's origin from a point in 16.16, which wraps when they are 32,768
// units apart. So an origin that is far from the node's contents moves to a multiple of `step` in
// their middle: one on the line if there is one, or else the nearest to it.
static ndl_point origin_near(const ndl_carrier *line, int64_t step, ndl_box box)
{
    ndl_point best = line->origin;
    if (NDL_MAX(best.x - box.left, box.right - best.x) <= INT32_MAX &&
        NDL_MAX(best.y - box.bottom, box.top - best.y) <= INT32_MAX)
        return best;
    double dx = (double)line->dx, dy = (double)line->dy, longer = NDL_MAX(dx, fabs(dy));
    double east = ((double)box.left + box.right) / 2 - (double)best.x;
    double north = ((double)box.bottom + box.top) / 2 - (double)best.y;
    double middle = round((east * dx + north * dy) / (dx * dx + dy * dy) * longer / (double)step);
    double least = INFINITY;
    for (int i = -ORIGINS_TRIED / 2; i < ORIGINS_TRIED / 2 && least > 0; i++) {
        double x = (middle + i) * dx / longer, y = (middle + i) * dy / longer;
        double off = fabs(x - round(x)) + fabs(y - round(y));
        ndl_point at = {line->origin.x + llround(x) * step, line->origin.y + llround(y) * step};
        if (off < least && at.x == (ndl_fixed)at.x && at.y == (ndl_fixed)at.y) {
            least = off;
            best = at;
        }
    }
    return best;
}

static void set_partition(ndl_node *node, const ndl_carrier *line)
{
    int64_t dx = line->dx, dy = line->dy, step = line->is_whole ? NDL_UNIT : 1;
    ndl_point origin = origin_near(line, step, ndl_box_joined(node->box[0], node->box[1]));
    if (NDL_MAX(dx, llabs(dy)) > INT32_MAX / step)
        shorten(&dx, &dy, INT32_MAX / step);
    int64_t longer = NDL_MAX(dx, llabs(dy)) * step;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a carrier has a direction.
    int64_t scale = NDL_MAX((int64_t)PARTITION_LENGTH * NDL_UNIT / longer, 1) * step;
    node->x = (ndl_fixed)origin.x;
    node->y = (ndl_fixed)origin.y;
    node->dx = (ndl_fixed)(dx * scale);
    node->dy = (ndl_fixed)(dy * scale);
}

// A node whose children are not both known yet.
typedef struct open_node {
    ndl_node node;
    uint32_t partition;
    int children;
} open_node;

// Numbers each node after its children, so the root is last. False if memory runs out.
static bool link_nodes(ndl_tree *tree, const ndl_bsp *bsp)
{
    open_node *path = NULL;
    size_t capacity = 0;
    uint32_t depth = 0, leaves = 0, nodes = 0;
    for (size_t i = 0; i < bsp->shape.step_count; i++) {
        uint32_t partition = bsp->shape.steps[i].partition;
        if (partition != NDL_NONE) {
            if (!NDL_RESERVE(path, capacity, depth + 1))
                break;
            path[depth++] = (open_node){.partition = partition};
            tree->depth = NDL_MAX(tree->depth, depth);
            continue;
        }
        ndl_box box = box_round(tree, &tree->subsectors[leaves]);
        for (uint32_t child = NDL_LEAF | leaves++; depth > 0; depth--) {
            open_node *parent = &path[depth - 1];
            parent->node.child[parent->children] = child;
            parent->node.box[parent->children] = box;
            if (++parent->children < 2)
                break;
            ndl_carrier spare;
            set_partition(&parent->node,
                          ndl_carrier_at(&bsp->outline.carriers, parent->partition, &spare));
            box = ndl_box_joined(parent->node.box[0], parent->node.box[1]);
            tree->nodes[child = nodes++] = parent->node;
        }
    }
    free(path);
    return leaves == tree->subsector_count;
}

// These have whole vertices, and are the only ones to store angles and offsets.
static bool is_classic(ndl_node_format format)
{
    return format == NDL_NODES_VANILLA || format == NDL_NODES_DEEPBSP;
}

static bool has_fractional_partition(const ndl_bsp *bsp)
{
    for (size_t i = 0; i < bsp->shape.step_count && bsp->outline.has_fractions; i++) {
        uint32_t id = bsp->shape.steps[i].partition;
        if (id < bsp->outline.carriers.count && !bsp->outline.carriers.table[id].is_whole)
            return true;
    }
    return false;
}

ndl_status ndl_bsp_tree_to_store(const ndl_bsp *bsp, ndl_node_format format, ndl_tree **out,
                                 ndl_error *err)
{
    *out = NULL;
    if ((unsigned)format >= NDL_NODE_FORMAT_COUNT)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no such node format");
    if (format != NDL_NODES_XGL3 && format != NDL_NODES_ZGL3 && has_fractional_partition(bsp)) {
        ndl_map_describe(bsp->outline.map, err, NDL_ERROR_LIMIT, NULL, NULL, NDL_NONE,
                         "some linedefs have fractional coordinates, which the partitions of %s "
                         "nodes cannot follow; xgl3 and zgl3 can",
                         ndl_node_format_name(format));
        return NDL_ERROR_LIMIT;
    }
    bool whole_units = is_classic(format);
    ndl_tree *tree = ndl_node_format_is_gl(format) ? ndl_closed_subsectors(bsp)
                                                   : ndl_open_subsectors(bsp, whole_units);
    if (!tree || !link_nodes(tree, bsp)) {
        ndl_tree_free(tree);
        return ndl_out_of_memory(err);
    }
    tree->format = format;
    if (whole_units)
        measure_segs(tree, bsp->outline.map, true);
    *out = tree;
    return NDL_OK;
}

ndl_status ndl_bsp_tree(const ndl_bsp *bsp, ndl_node_format format, ndl_tree **out, ndl_error *err)
{
    ndl_status status = ndl_bsp_tree_to_store(bsp, format, out, err);
    if (!status && !is_classic(format))
        measure_segs(*out, bsp->outline.map, false);
    return status;
}

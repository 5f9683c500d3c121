// The subsectors and partitions of a tree, as far as they lie inside the map.
#include <stdlib.h>

#include "base/error.h"
#include "nodes/cells.h"
#include "plan/drawing.h"

enum { TOP_LEVELS = 3 };

typedef struct tree_drafter {
    const ndl_map *map;
    const ndl_tree *tree;
    ndl_cells cells;
    uint32_t *groups; // For each cell.
    double *walled;   // For each group: the length of sides that face it, less that of bare backs.
    uint32_t *branches; // For each subsector: the child that holds it, TOP_LEVELS below the root.
    uint8_t *tints;     // For each subsector, from 1.
} tree_drafter;

static bool is_inside(const tree_drafter *d, uint32_t cell)
{
    return cell != NDL_NONE && !d->cells.cells[cell].is_outermost && d->walled[d->groups[cell]] > 0;
}

static void find_inside(tree_drafter *d)
{
    ndl_cells_group(&d->cells, NULL, d->groups);
    for (uint32_t cell = 0; cell < d->cells.cell_count; cell++) {
        const ndl_border *end = ndl_borders_end(&d->cells, cell);
        for (const ndl_border *b = ndl_borders_begin(&d->cells, cell); b < end; b++) {
            if (b->line == NDL_NONE)
                continue;
            bool faces = d->map->lines[b->line].side[b->side] != NDL_NONE;
            d->walled[d->groups[cell]] += (faces ? 1 : -1) * ndl_xy_distance(b->from, b->to);
        }
    }
}

// `stack` has room for the tree's depth and one more.
static void find_branches(const tree_drafter *d, uint32_t child, int level, uint32_t *stack)
{
    if (level < TOP_LEVELS && !(child & NDL_LEAF)) {
        find_branches(d, d->tree->nodes[child].child[NDL_FRONT], level + 1, stack);
        find_branches(d, d->tree->nodes[child].child[NDL_BACK], level + 1, stack);
        return;
    }
    stack[0] = child;
    for (size_t waiting = 1; waiting > 0;) {
        uint32_t at = stack[--waiting];
        for (; !(at & NDL_LEAF); at = d->tree->nodes[at].child[NDL_FRONT])
            stack[waiting++] = d->tree->nodes[at].child[NDL_BACK];
        d->branches[at & ~NDL_LEAF] = child;
    }
}

// One that no neighbour has yet, if there is any.
static uint32_t tint_of(const tree_drafter *d, uint32_t cell)
{
    uint32_t subsector = d->cells.cells[cell].subsector, taken = 0;
    const ndl_border *end = ndl_borders_end(&d->cells, cell);
    for (const ndl_border *b = ndl_borders_begin(&d->cells, cell); b < end; b++)
        if (is_inside(d, b->neighbour))
            taken |= 1U << d->tints[d->cells.cells[b->neighbour].subsector];
    for (uint32_t tries = 0; !d->tints[subsector]; tries++) {
        uint32_t tint = 1 + (subsector + tries) % NDL_SUBSECTOR_TINTS;
        if (!(taken >> tint & 1) || tries == NDL_SUBSECTOR_TINTS)
            d->tints[subsector] = (uint8_t)tint;
    }
    return d->tints[subsector] - 1U;
}

// By bearing from the origin, anticlockwise from east.
static int round_the_centre(const void *first, const void *second)
{
    const ndl_path_point *a = first, *b = second;
    bool a_south = a->y < 0 || (a->y == 0 && a->x < 0),
         b_south = b->y < 0 || (b->y == 0 && b->x < 0);
    double turn = (double)a->x * b->y - (double)a->y * b->x;
    return a_south != b_south ? a_south - b_south : (turn < 0) - (turn > 0);
}

static void draw_cell(const tree_drafter *d, uint32_t cell, ndl_path *path)
{
    ndl_xy centre = d->cells.cells[cell].centre;
    size_t first = path->count;
    const ndl_border *end = ndl_borders_end(&d->cells, cell);
    for (const ndl_border *b = ndl_borders_begin(&d->cells, cell); b < end; b++)
        ndl_path_to(path, b->from.x - centre.x, b->from.y - centre.y, false);
    if (path->count > first)
        qsort(path->points + first, path->count - first, sizeof *path->points, round_the_centre);
    for (size_t i = first; i < path->count; i++)
        path->points[i] = (ndl_path_point){.x = (float)(path->points[i].x + centre.x),
                                           .y = (float)(path->points[i].y + centre.y),
                                           .starts = i == first};
}

static bool is_in_bounds(const ndl_drawing *drawing, ndl_xy p)
{
    return p.x >= drawing->left - 1 && p.x <= drawing->right + 1 && p.y >= drawing->bottom - 1 &&
           p.y <= drawing->top + 1;
}

// The top partitions are drawn through the void too, so that their shape can be seen.
static void draw_partitions(const tree_drafter *d, uint32_t cell, ndl_drawing *drawing)
{
    uint32_t own = d->cells.cells[cell].subsector;
    const ndl_border *end = ndl_borders_end(&d->cells, cell);
    for (const ndl_border *b = ndl_borders_begin(&d->cells, cell); b < end; b++) {
        if (b->neighbour == NDL_NONE || b->neighbour < cell)
            continue;
        uint32_t other = d->cells.cells[b->neighbour].subsector;
        bool is_top = d->branches[own] != d->branches[other];
        if (is_top ? is_in_bounds(drawing, b->from) && is_in_bounds(drawing, b->to)
                   : own != other && b->line == NDL_NONE && is_inside(d, cell))
            ndl_path_line(&drawing->paths[is_top ? NDL_INK_FIRST_PARTITION : NDL_INK_PARTITION],
                          b->from.x, b->from.y, b->to.x, b->to.y);
    }
}

ndl_status ndl_draw_tree(ndl_drawing *drawing, const ndl_map *map, const ndl_tree *tree,
                         ndl_error *err)
{
    tree_drafter d = {.map = map, .tree = tree};
    ndl_status status = ndl_cells_make(map, tree, &d.cells, err);
    if (status)
        return status;
    ndl_arena arena = {0};
    d.groups = NDL_NEW(&arena, uint32_t, d.cells.cell_count);
    d.walled = NDL_NEW(&arena, double, d.cells.cell_count);
    d.branches = NDL_NEW(&arena, uint32_t, tree->subsector_count);
    d.tints = NDL_NEW(&arena, uint8_t, tree->subsector_count);
    uint32_t *stack = NDL_NEW(&arena, uint32_t, tree->depth + 1);
    if (arena.failed) {
        status = ndl_out_of_memory(err);
    } else {
        find_inside(&d);
        find_branches(&d, ndl_tree_root(tree), 0, stack);
    }
    for (uint32_t cell = 0; cell < d.cells.cell_count && !status; cell++) {
        if (ndl_drawing_shows(drawing, NDL_PLAN_SUBSECTORS) && is_inside(&d, cell))
            draw_cell(&d, cell, &drawing->paths[NDL_INK_SUBSECTOR + tint_of(&d, cell)]);
        if (ndl_drawing_shows(drawing, NDL_PLAN_PARTITIONS))
            draw_partitions(&d, cell, drawing);
    }
    ndl_arena_free(&arena);
    ndl_cells_free(&d.cells);
    return status;
}

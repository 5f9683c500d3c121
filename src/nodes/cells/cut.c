// Cutting the plane into cells.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "map/loader.h"
#include "nodes/cells/spans.h"

enum {
    FRAME_MARGIN = 64,
    // Real maps need under a tenth of this many pieces and borders, for each linedef and node.
    ALLOWANCE_EACH = 64,
    ALLOWANCE_BASE = 1000000,
};

typedef struct corner {
    ndl_xy at;
    uint32_t list; // Of the span that the next edge makes. NDL_NONE on the frame.
} corner;

typedef struct piece {
    ndl_xy from, to;
    uint32_t line;
} piece;

// A clockwise polygon, and the pieces of linedefs within it. Those of the last part on the stack
// run to the ends of their arrays.
typedef struct part {
    size_t first_corner, first_piece;
    uint32_t child; // Where it is in the tree.
    uint32_t link;  // Twice the cut that made it, plus its side. NDL_NONE at first.
} part;

typedef struct cutter {
    const ndl_map *map;
    const ndl_tree *tree;
    ndl_cells *out;
    corner *corners;
    piece *pieces;
    part *parts;
    ndl_line_span *spans;
    size_t corner_count, piece_count, part_count, span_count, allowance;
    size_t corner_room, piece_room, part_room, span_room, cell_room, cut_room, kept_corner_room;
} cutter;

static double snapped_across(const ndl_axis *axis, ndl_xy point)
{
    double distance = ndl_axis_across(axis, point);
    return fabs(distance) < NDL_ON_LINE ? 0 : distance;
}

static void add_span(cutter *c, uint32_t list, uint32_t owner, ndl_xy from, ndl_xy to)
{
    const ndl_axis *axis = &c->out->cuts[list / NDL_SPAN_KINDS].axis;
    double a = ndl_axis_along(axis, from), b = ndl_axis_along(axis, to);
    c->spans[c->span_count++] = (ndl_line_span){NDL_MIN(a, b), NDL_MAX(a, b), list, owner};
}

static void attach(cutter *c, uint32_t link, uint32_t child)
{
    *(link == NDL_NONE ? &c->out->root : &c->out->cuts[link / 2].child[link % 2]) = child;
}

static bool make_cell(cutter *c)
{
    part p = c->parts[--c->part_count];
    const corner *corners = c->corners + p.first_corner;
    size_t count = c->corner_count - p.first_corner;
    if (!NDL_RESERVE(c->out->cells, c->cell_room, c->out->cell_count + 1) ||
        !NDL_RESERVE(c->out->corners, c->kept_corner_room, c->out->corner_count + count) ||
        !NDL_RESERVE(c->spans, c->span_room, c->span_count + count))
        return false;
    ndl_cell cell = {.first_corner = c->out->corner_count,
                     .corner_count = (uint32_t)count,
                     .subsector = p.child & ~NDL_LEAF};
    for (size_t i = 0; i < count; i++) {
        ndl_xy from = corners[i].at, to = corners[i + 1 < count ? i + 1 : 0].at;
        cell.area += (to.x - from.x) * ((from.y + to.y) / 2 - corners[0].at.y);
        cell.perimeter += ndl_xy_distance(from, to);
        cell.centre.x += from.x / (double)count;
        cell.centre.y += from.y / (double)count;
        uint32_t cut = corners[i].list == NDL_NONE ? NDL_NONE : corners[i].list / NDL_SPAN_KINDS;
        c->out->corners[c->out->corner_count++] = (ndl_cell_corner){from, cut};
        if (corners[i].list == NDL_NONE)
            cell.is_outermost = true;
        else
            add_span(c, corners[i].list, c->out->cell_count, from, to);
    }
    attach(c, p.link, NDL_LEAF | c->out->cell_count);
    c->out->cells[c->out->cell_count++] = cell;
    c->corner_count = p.first_corner;
    return true;
}

// Writes the polygon's share on one side of a cut, and returns its count of corners.
static size_t clip_polygon(const cutter *c, const corner *in, size_t count, uint32_t cut, int side,
                           corner *out)
{
    const ndl_axis *axis = &c->out->cuts[cut].axis;
    uint32_t list = cut * NDL_SPAN_KINDS + (uint32_t)side;
    double sign = side == NDL_FRONT ? 1 : -1, here = sign * snapped_across(axis, in[0].at);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        ndl_xy to = in[i + 1 < count ? i + 1 : 0].at;
        double next = sign * snapped_across(axis, to);
        if (here >= 0)
            out[kept++] = (corner){in[i].at, here == 0 && next < 0 ? list : in[i].list};
        if (here * next < 0)
            out[kept++] = (corner){ndl_xy_between(in[i].at, to, here / (here - next)),
                                   here > 0 ? list : in[i].list};
        here = next;
    }
    return kept;
}

// Leaves the pieces behind the cut first, and returns where those in front of it start.
static size_t split_pieces(cutter *c, size_t first, uint32_t cut)
{
    const ndl_axis *axis = &c->out->cuts[cut].axis;
    piece *front = c->pieces + c->piece_count;
    size_t back_end = first, front_count = 0;
    for (size_t i = first; i < c->piece_count; i++) {
        piece p = c->pieces[i];
        double a = snapped_across(axis, p.from), b = snapped_across(axis, p.to);
        if (a * b < 0) {
            ndl_xy middle = ndl_xy_between(p.from, p.to, a / (a - b));
            piece head = {p.from, middle, p.line}, tail = {middle, p.to, p.line};
            front[front_count++] = a > 0 ? head : tail;
            c->pieces[back_end++] = a > 0 ? tail : head;
        } else if (a + b > 0) {
            front[front_count++] = p;
        } else if (a + b < 0) {
            c->pieces[back_end++] = p;
        } else {
            bool opposed = ndl_axis_along(axis, p.to) < ndl_axis_along(axis, p.from);
            add_span(c, cut * NDL_SPAN_KINDS + NDL_SPAN_LINE, 2 * p.line + opposed, p.from, p.to);
        }
    }
    memmove(c->pieces + back_end, front, front_count * sizeof *front);
    c->piece_count = back_end + front_count;
    return back_end;
}

// Replaces the last part with its two halves.
static bool split_part(cutter *c, ndl_axis axis, const uint32_t children[2])
{
    part p = c->parts[c->part_count - 1];
    size_t corners = c->corner_count - p.first_corner, pieces = c->piece_count - p.first_piece;
    if (!NDL_RESERVE(c->out->cuts, c->cut_room, c->out->cut_count + 1) ||
        !NDL_RESERVE(c->parts, c->part_room, c->part_count + 1) ||
        !NDL_RESERVE(c->corners, c->corner_room, c->corner_count + 4 * corners) ||
        !NDL_RESERVE(c->pieces, c->piece_room, c->piece_count + pieces) ||
        !NDL_RESERVE(c->spans, c->span_room, c->span_count + pieces))
        return false;
    uint32_t cut = c->out->cut_count++;
    c->out->cuts[cut].axis = axis;
    attach(c, p.link, cut);

    corner *whole = c->corners + p.first_corner, *halves = whole + corners;
    size_t back = clip_polygon(c, whole, corners, cut, NDL_BACK, halves);
    size_t front = clip_polygon(c, whole, corners, cut, NDL_FRONT, halves + back);
    memmove(whole, halves, (back + front) * sizeof *whole);
    c->corner_count = p.first_corner + back + front;

    size_t front_pieces = split_pieces(c, p.first_piece, cut);
    c->parts[c->part_count - 1] =
        (part){p.first_corner, p.first_piece, children[NDL_BACK], 2 * cut + NDL_BACK};
    c->parts[c->part_count++] =
        (part){p.first_corner + back, front_pieces, children[NDL_FRONT], 2 * cut + NDL_FRONT};
    return true;
}

// Takes the last part one step nearer to being cells. False if memory runs out.
static bool step(cutter *c)
{
    part *p = &c->parts[c->part_count - 1];
    size_t pieces = c->piece_count - p->first_piece;
    bool is_leaf = p->child & NDL_LEAF;
    if (is_leaf && !pieces)
        return make_cell(c);

    // A choice at random keeps the pieces few, however the linedefs are ordered.
    piece *chosen = is_leaf ? &c->pieces[p->first_piece + ndl_mix(c->span_count) % pieces] : NULL;
    const ndl_node *node = is_leaf ? NULL : &c->tree->nodes[p->child];
    ndl_axis axis =
        is_leaf ? ndl_axis_of_side(c->map, chosen->line, NDL_FRONT) : ndl_axis_of_node(node);
    bool has_front = false, has_back = false;
    for (size_t i = p->first_corner; i < c->corner_count; i++) {
        double distance = ndl_axis_across(&axis, c->corners[i].at);
        has_front |= distance >= NDL_ON_LINE;
        has_back |= distance <= -NDL_ON_LINE;
    }
    if (has_front && has_back)
        return split_part(c, axis, is_leaf ? (uint32_t[]){p->child, p->child} : node->child);
    if (is_leaf)
        *chosen = c->pieces[--c->piece_count];
    else
        p->child = node->child[has_back ? NDL_BACK : NDL_FRONT];
    return true;
}

static bool start(cutter *c)
{
    const ndl_map *map = c->map;
    if (!NDL_RESERVE(c->corners, c->corner_room, 4) || !NDL_RESERVE(c->parts, c->part_room, 1) ||
        !NDL_RESERVE(c->pieces, c->piece_room, 2 * (size_t)map->line_count + 1))
        return false;
    ndl_box box = ndl_map_bounds(map);
    double x[] = {ndl_to_real(box.left) - FRAME_MARGIN, ndl_to_real(box.right) + FRAME_MARGIN};
    double y[] = {ndl_to_real(box.bottom) - FRAME_MARGIN, ndl_to_real(box.top) + FRAME_MARGIN};
    for (int i = 0; i < 4; i++)
        c->corners[c->corner_count++] = (corner){{x[i >= 2], y[i == 1 || i == 2]}, NDL_NONE};
    for (uint32_t i = 0; i < map->line_count; i++) {
        piece p = {ndl_side_start(map, i, NDL_FRONT), ndl_side_start(map, i, NDL_BACK), i};
        const uint32_t *sides = map->lines[i].side;
        if ((p.from.x != p.to.x || p.from.y != p.to.y) && (sides[0] & sides[1]) != NDL_NONE)
            c->pieces[c->piece_count++] = p;
    }
    c->parts[c->part_count++] = (part){.child = ndl_tree_root(c->tree), .link = NDL_NONE};
    return true;
}

ndl_status ndl_cells_make(const ndl_map *map, const ndl_tree *tree, ndl_cells *out, ndl_error *err)
{
    *out = (ndl_cells){0};
    cutter c = {.map = map, .tree = tree, .out = out};
    c.allowance = ALLOWANCE_BASE + ALLOWANCE_EACH * ((size_t)map->line_count + tree->node_count);
    ndl_status status = start(&c) ? NDL_OK : NDL_ERROR_MEMORY;
    while (!status && c.part_count) {
        if (!step(&c))
            status = NDL_ERROR_MEMORY;
        else if (c.span_count + c.piece_count > c.allowance)
            status = NDL_ERROR_LIMIT;
    }
    free(c.corners);
    free(c.pieces);
    free(c.parts);
    if (!status)
        status = ndl_cells_find_borders(out, c.spans, c.span_count, c.allowance);
    free(c.spans);
    if (!status)
        return NDL_OK;
    ndl_cells_free(out);
    if (status == NDL_ERROR_MEMORY)
        return ndl_out_of_memory(err);
    ndl_map_describe(map, err, status, NULL, NULL, NDL_NONE,
                     "linedefs and partitions cross or overlap in over %zu places", c.allowance);
    return status;
}

void ndl_cells_free(ndl_cells *cells)
{
    free(cells->cells);
    free(cells->cuts);
    free(cells->borders);
    free(cells->contacts);
    free(cells->corners);
    *cells = (ndl_cells){0};
}

uint32_t ndl_cells_locate(const ndl_cells *cells, ndl_xy point)
{
    uint32_t at = cells->root;
    while (!(at & NDL_LEAF))
        at = cells->cuts[at].child[ndl_axis_across(&cells->cuts[at].axis, point) <= 0];
    return at & ~NDL_LEAF;
}

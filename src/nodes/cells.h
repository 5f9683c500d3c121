// The plane, cut into convex cells by a tree's partitions and then by any linedef that still runs
// through a leaf. Every point of a cell is in one subsector, and no linedef enters a cell. The segs
// play no part, so this holds for any tree, however wrong. Lengths are in map units.
#ifndef NDL_NODES_CELLS_H
#define NDL_NODES_CELLS_H

#include <math.h>
#include <string.h>

#include "base/fixed.h"
#include "base/memory.h"
#include "nodeline/tree.h"

// Nearer than this is on a line. Rounding errors are 10,000 times less, and a point with whole
// coordinates that misses a linedef does so by 100 times more.
#define NDL_ON_LINE 1e-7

typedef struct ndl_xy {
    double x, y;
} ndl_xy;

// An endless line. Its front is on its right.
typedef struct ndl_axis {
    ndl_xy origin, direction; // The direction's length is 1, or 0 if the line has none.
} ndl_axis;

typedef struct ndl_cut {
    ndl_axis axis;
    uint32_t child[2]; // Front and back: a later cut, or NDL_LEAF and a cell.
} ndl_cut;

// A stretch of a cell's outline, with the cell on its right. Where linedefs overlap, so do these.
typedef struct ndl_border {
    ndl_xy from, to;
    uint32_t neighbour; // The cell on its left.
    uint32_t cut;       // The one that it lies on.
    uint32_t line;      // The linedef along it, or NDL_NONE. Those with no sidedef are ignored.
    uint8_t side;       // The side of that linedef that the cell is on.
} ndl_border;

// A border, as both of its cells see it.
typedef struct ndl_contact {
    double low, high;      // Along the cut.
    uint32_t cut, cell[2]; // In front of it, and behind.
    uint32_t owner; // Twice the linedef there, plus its side that faces the front; or NDL_NONE.
} ndl_contact;

typedef struct ndl_cell_corner {
    ndl_xy at;
    uint32_t cut; // The one that the next side lies on, going clockwise. NDL_NONE on the frame.
} ndl_cell_corner;

typedef struct ndl_cell {
    uint32_t first_border, border_count;
    uint32_t first_corner, corner_count;
    uint32_t subsector;
    bool is_outermost; // It reaches past the map's bounds.
    ndl_xy centre;
    double area, perimeter;
} ndl_cell;

typedef struct ndl_cells {
    ndl_cell *cells; // Those under a cut are in a row, the front ones first.
    ndl_cut *cuts;   // One fewer than the cells.
    ndl_border *borders;
    ndl_contact *contacts; // Half as many as the borders, in order along each cut in turn.
    ndl_cell_corner *corners;
    uint32_t cell_count, cut_count, border_count, corner_count;
    uint32_t root; // In the form of a child.
} ndl_cells;

// NDL_ERROR_LIMIT if linedefs cross or overlap so often that the result would be vast.
NDL_NODISCARD ndl_status ndl_cells_make(const ndl_map *map, const ndl_tree *tree, ndl_cells *out,
                                        ndl_error *err);

void ndl_cells_free(ndl_cells *cells);

uint32_t ndl_cells_locate(const ndl_cells *cells, ndl_xy point);

// Gives each cell the lowest cell that it is joined to, across borders with no linedef or with one
// that is marked in `line_is_open`, which may be NULL.
void ndl_cells_group(const ndl_cells *cells, const bool *line_is_open, uint32_t *groups);

static inline bool ndl_border_is_open(const ndl_border *border, const bool *line_is_open)
{
    return border->line == NDL_NONE || (line_is_open && line_is_open[border->line]);
}

static inline const ndl_border *ndl_borders_begin(const ndl_cells *cells, uint32_t cell)
{
    return cells->borders + cells->cells[cell].first_border;
}

static inline const ndl_border *ndl_borders_end(const ndl_cells *cells, uint32_t cell)
{
    return ndl_borders_begin(cells, cell) + cells->cells[cell].border_count;
}

static inline ndl_xy ndl_xy_of(ndl_vertex vertex)
{
    return (ndl_xy){ndl_to_real(vertex.x), ndl_to_real(vertex.y)};
}

static inline ndl_xy ndl_xy_between(ndl_xy a, ndl_xy b, double share)
{
    return (ndl_xy){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static inline double ndl_xy_distance(ndl_xy a, ndl_xy b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static inline ndl_axis ndl_axis_through(ndl_xy from, ndl_xy to)
{
    double length = ndl_xy_distance(from, to), scale = length > 0 ? 1 / length : 0;
    return (ndl_axis){from, {(to.x - from.x) * scale, (to.y - from.y) * scale}};
}

static inline ndl_axis ndl_axis_of_node(const ndl_node *node)
{
    ndl_xy from = {ndl_to_real(node->x), ndl_to_real(node->y)};
    return ndl_axis_through(
        from, (ndl_xy){from.x + ndl_to_real(node->dx), from.y + ndl_to_real(node->dy)});
}

// Where a side of a linedef starts. It ends where the other starts.
static inline ndl_xy ndl_side_start(const ndl_map *map, uint32_t line, int side)
{
    return ndl_xy_of(map->vertices[map->lines[line].vertex[side]]);
}

static inline ndl_axis ndl_axis_of_side(const ndl_map *map, uint32_t line, int side)
{
    return ndl_axis_through(ndl_side_start(map, line, side), ndl_side_start(map, line, !side));
}

// How far a point is in front of the line.
static inline double ndl_axis_across(const ndl_axis *axis, ndl_xy p)
{
    return (p.x - axis->origin.x) * axis->direction.y - (p.y - axis->origin.y) * axis->direction.x;
}

static inline double ndl_axis_along(const ndl_axis *axis, ndl_xy p)
{
    return (p.x - axis->origin.x) * axis->direction.x + (p.y - axis->origin.y) * axis->direction.y;
}

static inline ndl_xy ndl_axis_point(const ndl_axis *axis, double along)
{
    return (ndl_xy){axis->origin.x + axis->direction.x * along,
                    axis->origin.y + axis->direction.y * along};
}

// Doom and Strife go by a linedef's two-sided flag, but Heretic and Hexen only by its sidedefs. A
// Heretic map looks like one of Doom's episodes, so only other names are known to be safe.
static inline bool ndl_sight_needs_flag(const ndl_map *map)
{
    bool is_doom_udmf =
        !strcmp(map->udmf_namespace, "doom") || !strcmp(map->udmf_namespace, "strife");
    return is_doom_udmf || (map->format == NDL_MAP_DOOM && !strncmp(map->name.text, "MAP", 3));
}

// Whether the game lets sight through a linedef, given room between floor and ceiling.
static inline bool ndl_line_passes_sight(const ndl_map *map, const ndl_line *line)
{
    return line->side[NDL_FRONT] != NDL_NONE && line->side[NDL_BACK] != NDL_NONE &&
           ((line->flags & NDL_LINE_TWO_SIDED) || !ndl_sight_needs_flag(map));
}

#endif

#include "reach/grid.h"

#include "base/fixed.h"

enum {
    BORDER = 2 * NDL_CELL_SIZE,
    MOST_ENTRIES = 1 << 24,
    BLOCKMAP_RADIUS = 32, // The game can miss the part of a thing that is beyond this.
};

// For numbers well within the range of int32_t. The C library's is a call on most processors.
static int32_t round_down(double value)
{
    int32_t whole = (int32_t)value;
    return whole - (value < whole);
}

// The extent along `axis` of the part of a segment that is strictly between `low` and `high` on the
// other axis. False if no part is.
static bool clip(const double a[2], const double b[2], ndl_grid_axis axis, double low, double high,
                 double extent[2])
{
    const double *first = a[!axis] <= b[!axis] ? a : b, *last = first == a ? b : a;
    if (last[!axis] <= low || first[!axis] >= high)
        return false;
    double from = first[axis], to = last[axis];
    if (from != to && (first[!axis] < low || last[!axis] > high)) {
        double slope = (to - from) / (last[!axis] - first[!axis]);
        from += first[!axis] < low ? slope * (low - first[!axis]) : 0;
        to -= last[!axis] > high ? slope * (last[!axis] - high) : 0;
    }
    extent[0] = NDL_MIN(from, to);
    extent[1] = NDL_MAX(from, to);
    return true;
}

static void place(const ndl_reach_grid *grid, ndl_vertex point, double out[2])
{
    out[NDL_ALONG_X] = ndl_to_real(point.x) - grid->left;
    out[NDL_ALONG_Y] = ndl_to_real(point.y) - grid->bottom;
}

uint32_t ndl_grid_cell(const ndl_reach_grid *grid, ndl_vertex point)
{
    int32_t x = ndl_to_units(point.x) - grid->left, y = ndl_to_units(point.y) - grid->bottom;
    if (x < 0 || y < 0 || x / NDL_CELL_SIZE >= grid->columns || y / NDL_CELL_SIZE >= grid->rows)
        return NDL_NONE;
    return (uint32_t)(y / NDL_CELL_SIZE * grid->columns + x / NDL_CELL_SIZE);
}

ndl_vertex ndl_point_in_cell(const ndl_reach_grid *grid, uint32_t cell, int32_t x, int32_t y)
{
    int32_t column = (int32_t)cell % grid->columns, row = (int32_t)cell / grid->columns;
    return (ndl_vertex){ndl_from_units(grid->left + column * NDL_CELL_SIZE + x),
                        ndl_from_units(grid->bottom + row * NDL_CELL_SIZE + y)};
}

ndl_cell_search ndl_cells_near(const ndl_reach_grid *grid, ndl_vertex from, ndl_vertex to,
                               int32_t margin)
{
    ndl_cell_search s = {.grid = grid, .margin = margin + 0.5, .last_column = -1};
    place(grid, from, s.ends[0]);
    place(grid, to, s.ends[1]);
    double low = NDL_MIN(s.ends[0][NDL_ALONG_Y], s.ends[1][NDL_ALONG_Y]) - s.margin;
    double high = NDL_MAX(s.ends[0][NDL_ALONG_Y], s.ends[1][NDL_ALONG_Y]) + s.margin;
    s.row = NDL_MAX(0, (int32_t)low / NDL_CELL_SIZE) - 1;
    s.last_row = NDL_MIN(grid->rows - 1, (int32_t)high / NDL_CELL_SIZE);
    return s;
}

ndl_cell_search ndl_cells_near_line(const ndl_reach_grid *grid, uint32_t line, int32_t margin)
{
    const uint32_t *ends = grid->map->lines[line].vertex;
    return ndl_cells_near(grid, grid->map->vertices[ends[0]], grid->map->vertices[ends[1]], margin);
}

uint32_t ndl_next_cell(ndl_cell_search *s)
{
    while (s->column > s->last_column) {
        if (s->row >= s->last_row)
            return NDL_NONE;
        double south = ++s->row * NDL_CELL_SIZE, extent[2];
        if (!clip(s->ends[0], s->ends[1], NDL_ALONG_X, south - s->margin,
                  south + NDL_CELL_SIZE + s->margin, extent))
            continue;
        s->column = NDL_MAX(0, (int32_t)(extent[0] - s->margin) / NDL_CELL_SIZE);
        s->last_column =
            NDL_MIN(s->grid->columns - 1, (int32_t)(extent[1] + s->margin) / NDL_CELL_SIZE);
    }
    return (uint32_t)(s->row * s->grid->columns + s->column++);
}

// An object is a segment, which the body's centre must stay a radius away from. Returns that.
static int32_t shape_of(const ndl_reach_grid *grid, uint32_t object, ndl_vertex ends[2])
{
    const ndl_map *map = grid->map;
    if (object < map->line_count) {
        ends[0] = map->vertices[map->lines[object].vertex[0]];
        ends[1] = map->vertices[map->lines[object].vertex[1]];
        return grid->radius;
    }
    uint32_t thing = object - map->line_count;
    ends[0] = ends[1] = (ndl_vertex){map->things[thing].x, map->things[thing].y};
    return grid->radius + NDL_MAX(0, NDL_MIN(grid->things[thing].radius, BLOCKMAP_RADIUS));
}

uint32_t ndl_units_blocked(const ndl_reach_grid *grid, uint32_t cell, uint32_t object,
                           ndl_grid_axis axis, int32_t offset)
{
    ndl_vertex ends[2];
    double radius = shape_of(grid, object, ends), a[2], b[2], extent[2];
    // The game's test of a box against a slanted linedef is rounded.
    radius -= ends[0].x != ends[1].x && ends[0].y != ends[1].y ? 0.5 : 0;
    place(grid, ends[0], a);
    place(grid, ends[1], b);
    const int32_t corner[2] = {(int32_t)(cell % (uint32_t)grid->columns) * NDL_CELL_SIZE,
                               (int32_t)(cell / (uint32_t)grid->columns) * NDL_CELL_SIZE};
    double across = corner[!axis] + offset;
    if (!clip(a, b, axis, across - radius, across + radius, extent))
        return 0;
    // A body may touch an object, so the unit that starts where the extent does is not blocked.
    int32_t first = NDL_MAX(0, round_down(extent[0] - radius) + 1 - corner[axis]);
    int32_t end = NDL_MIN(NDL_CELL_SIZE, round_down(extent[1] + radius) - corner[axis]);
    return first < end ? (1U << end) - (1U << first) : 0;
}

static bool is_listed(const ndl_reach_grid *grid, uint32_t object)
{
    const ndl_map *map = grid->map;
    if (object >= map->line_count)
        return grid->things[object - map->line_count].is_fixture;
    const ndl_line *line = &map->lines[object];
    return (line->side[NDL_FRONT] & line->side[NDL_BACK]) != NDL_NONE &&
           ndl_line_length(map, line) > 0;
}

// Counts each cell's objects in `starts` or, with `items`, files them backwards from there.
static size_t file_objects(const ndl_reach_grid *grid, uint32_t *starts, uint32_t *items)
{
    size_t total = 0;
    uint32_t count = grid->map->line_count + grid->map->thing_count;
    for (uint32_t object = 0; object < count && total <= MOST_ENTRIES; object++) {
        if (!is_listed(grid, object))
            continue;
        ndl_vertex ends[2];
        int32_t radius = shape_of(grid, object, ends);
        ndl_cell_search cells = ndl_cells_near(grid, ends[0], ends[1], radius);
        for (uint32_t cell; (cell = ndl_next_cell(&cells)) != NDL_NONE; total++) {
            if (items)
                items[--starts[cell]] = object;
            else
                starts[cell]++;
        }
    }
    return total;
}

ndl_reach_grid ndl_grid_create(ndl_arena *arena, const ndl_map *map,
                               const ndl_thing_meaning *things, int32_t radius)
{
    ndl_box bounds = ndl_map_bounds(map);
    ndl_reach_grid grid = {.map = map,
                           .things = things,
                           .radius = radius,
                           .left = ndl_to_units(bounds.left) - BORDER,
                           .bottom = ndl_to_units(bounds.bottom) - BORDER};
    grid.columns = (ndl_to_units(bounds.right) + BORDER - grid.left) / NDL_CELL_SIZE + 1;
    grid.rows = (ndl_to_units(bounds.top) + BORDER - grid.bottom) / NDL_CELL_SIZE + 1;
    uint32_t *starts = NDL_NEW(arena, uint32_t, ndl_grid_size(&grid) + 1);
    size_t total = starts ? file_objects(&grid, starts, NULL) : SIZE_MAX;
    uint32_t *items = total <= MOST_ENTRIES ? NDL_NEW(arena, uint32_t, total) : NULL;
    if (!items)
        return (ndl_reach_grid){.map = map};
    for (size_t cell = 1; cell <= ndl_grid_size(&grid); cell++)
        starts[cell] += starts[cell - 1];
    file_objects(&grid, starts, items);
    grid.objects = (ndl_groups){starts, items};
    return grid;
}

// A grid over a map, for finding where the centre of a player's square body can be.
//
// A cell is narrower than the body, so two free points of one cell never have a wall between them.
// It is therefore enough to test the cells' edges, and those are tested to the unit.
#ifndef NDL_REACH_GRID_H
#define NDL_REACH_GRID_H

#include "defs/targets/dialects.h"
#include "map/survey.h"

enum { NDL_CELL_SIZE = 30, NDL_WHOLE_EDGE = (1 << NDL_CELL_SIZE) - 1 };

// Never changes once made, so threads may share it.
typedef struct ndl_reach_grid {
    const ndl_map *map;
    const ndl_thing_meaning *things;
    int32_t radius; // Of the body. This and the next two are in whole units.
    int32_t left, bottom;
    int32_t columns, rows; // 0 if the map is too tangled to be worth a grid.
    // For each cell, the objects that a body there can overlap: linedefs by their numbers, and
    // fixtures by theirs plus the count of linedefs.
    ndl_groups objects;
} ndl_reach_grid;

// Borrows the map and the things. Test the arena for failure.
ndl_reach_grid ndl_grid_create(ndl_arena *arena, const ndl_map *map,
                               const ndl_thing_meaning *things, int32_t radius);

static inline size_t ndl_grid_size(const ndl_reach_grid *grid)
{
    return (size_t)grid->columns * (size_t)grid->rows;
}

// NDL_NONE outside the grid.
uint32_t ndl_grid_cell(const ndl_reach_grid *grid, ndl_vertex point);

// So many units east and north of its south-west corner.
ndl_vertex ndl_point_in_cell(const ndl_reach_grid *grid, uint32_t cell, int32_t x, int32_t y);

// Goes through the cells that come within some units of a segment, along both axes.
typedef struct ndl_cell_search {
    const ndl_reach_grid *grid;
    double ends[2][2], margin;
    int32_t row, last_row, column, last_column;
} ndl_cell_search;

ndl_cell_search ndl_cells_near(const ndl_reach_grid *grid, ndl_vertex from, ndl_vertex to,
                               int32_t margin);
ndl_cell_search ndl_cells_near_line(const ndl_reach_grid *grid, uint32_t line, int32_t margin);

// NDL_NONE at the end.
uint32_t ndl_next_cell(ndl_cell_search *search);

typedef enum ndl_grid_axis { NDL_ALONG_X, NDL_ALONG_Y } ndl_grid_axis;

// A bit for each unit of a row or column of a cell, `offset` units from its south or west edge. It
// is set if the object keeps the body's centre out of the whole unit.
uint32_t ndl_units_blocked(const ndl_reach_grid *grid, uint32_t cell, uint32_t object,
                           ndl_grid_axis axis, int32_t offset);

#endif

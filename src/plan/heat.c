#include "plan/heat.h"

#include <stdlib.h>

#include "base/fixed.h"
#include "base/memory.h"
#include "plan/inks.h"

enum { SMALLEST_CELL = 16, MOST_CELLS_ACROSS = 400, REACH_IN_UNITS = 160, LEAST_REACH = 2 };

static uint8_t level_of(const ndl_heat_map *heat, uint64_t value)
{
    if (!value || value > heat->limit)
        return value ? NDL_HEAT_LEVELS : 0;
    return (uint8_t)(1 + (value - 1) * (NDL_HEAT_LEVELS - 1) / heat->limit);
}

static bool allocate_levels(ndl_heat_map *heat)
{
    heat->levels = calloc((size_t)heat->columns * heat->rows + 1, 1);
    return heat->levels != NULL;
}

// Views are tried at points, so a cell that has floor in it may have none. It borrows the highest
// count of the eight round it.
static uint32_t count_near(const ndl_heat *grid, ndl_counter counter, int64_t column, int64_t row)
{
    uint32_t highest = 0;
    for (int64_t y = NDL_MAX(row - 1, 0); y <= row + 1 && y < grid->rows; y++) {
        for (int64_t x = NDL_MAX(column - 1, 0); x <= column + 1 && x < grid->columns; x++) {
            uint32_t count = grid->cells[y * grid->columns + x].of[counter];
            if (count && x == column && y == row)
                return count;
            highest = NDL_MAX(highest, count);
        }
    }
    return highest;
}

bool ndl_heat_of_limits(const ndl_limits *limits, ndl_counter counter, ndl_heat_map *out)
{
    const ndl_heat *grid = &limits->heat;
    *out = (ndl_heat_map){.label = ndl_counter_name(counter),
                          .left = ndl_to_real(grid->left),
                          .bottom = ndl_to_real(grid->bottom),
                          .cell_size = (uint32_t)grid->cell_size,
                          .columns = grid->columns,
                          .rows = grid->rows,
                          .limit = limits->peaks[counter].limit};
    if (!allocate_levels(out))
        return false;
    uint8_t *level = out->levels;
    for (uint32_t row = 0; row < grid->rows; row++)
        for (uint32_t column = 0; column < grid->columns; column++)
            *level++ = level_of(out, count_near(grid, counter, column, row));
    return true;
}

// Fades with distance, so that a place shows as a round glow.
static void spread(ndl_heat_map *heat, int32_t column, int32_t row, int32_t reach, uint32_t value)
{
    int32_t beyond = reach * reach + 1;
    for (int32_t dy = -reach; dy <= reach; dy++) {
        for (int32_t dx = -reach; dx <= reach; dx++) {
            uint64_t strength = (uint64_t)NDL_MAX(beyond - dx * dx - dy * dy, 0);
            uint8_t *cell =
                &heat->levels[(size_t)(row + dy) * heat->columns + (size_t)(column + dx)];
            *cell = NDL_MAX(*cell, level_of(heat, value * strength / (uint64_t)beyond));
        }
    }
}

bool ndl_heat_of_estimate(const ndl_estimate *estimate, ndl_risk risk, ndl_heat_map *out)
{
    const ndl_estimate_place *places = estimate->places;
    int32_t left = 0, bottom = 0, right = 0, top = 0;
    for (uint32_t i = 0; i < estimate->place_count; i++) {
        int32_t x = ndl_to_units(places[i].x), y = ndl_to_units(places[i].y);
        left = i ? NDL_MIN(left, x) : x;
        right = i ? NDL_MAX(right, x) : x;
        bottom = i ? NDL_MIN(bottom, y) : y;
        top = i ? NDL_MAX(top, y) : y;
    }
    int32_t size = NDL_MAX(NDL_MAX(right - left, top - bottom) / MOST_CELLS_ACROSS, SMALLEST_CELL);
    int32_t reach = NDL_MAX(REACH_IN_UNITS / size, LEAST_REACH);
    *out = (ndl_heat_map){.label = risk == NDL_RISK_VISPLANES ? "visplane risk" : "density risk",
                          .left = left - reach * size,
                          .bottom = bottom - reach * size,
                          .cell_size = (uint32_t)size,
                          .columns = (uint32_t)((right - left) / size + 2 * reach + 1),
                          .rows = (uint32_t)((top - bottom) / size + 2 * reach + 1),
                          .limit = estimate->peaks[risk].risk,
                          .is_estimate = true};
    if (!allocate_levels(out))
        return false;
    for (uint32_t i = 0; i < estimate->place_count; i++)
        spread(out, (ndl_to_units(places[i].x) - left) / size + reach,
               (ndl_to_units(places[i].y) - bottom) / size + reach, reach, places[i].risk[risk]);
    return true;
}

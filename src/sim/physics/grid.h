// Finding the linedefs and objects in the blockmap's blocks.
#ifndef NDL_SIM_PHYSICS_GRID_H
#define NDL_SIM_PHYSICS_GRID_H

#include "sim/core/state.h"

static inline int32_t ndl_column_of(const ndl_world *world, ndl_fixed x)
{
    return (x - world->state.grid.x) >> NDL_BLOCK_SHIFT;
}

static inline int32_t ndl_row_of(const ndl_world *world, ndl_fixed y)
{
    return (y - world->state.grid.y) >> NDL_BLOCK_SHIFT;
}

// The blocks under a box that is `margin` larger on each side.
static inline ndl_block_range ndl_blocks_under(const ndl_world *world, ndl_box box,
                                               ndl_fixed margin)
{
    return (ndl_block_range){.left = ndl_column_of(world, box.left - margin),
                             .bottom = ndl_row_of(world, box.bottom - margin),
                             .right = ndl_column_of(world, box.right + margin),
                             .top = ndl_row_of(world, box.top + margin)};
}

// NDL_NONE outside the grid.
static inline uint32_t ndl_block_at(const ndl_world *world, int32_t column, int32_t row)
{
    const ndl_grid *grid = &world->state.grid;
    if ((column | row) < 0 || column >= grid->columns || row >= grid->rows)
        return NDL_NONE;
    uint32_t block = (uint32_t)(row * grid->columns + column);
    return block < world->blocks.count ? block : NDL_NONE;
}

// A visitor returns false to end the search, and the search then returns false too.
typedef bool ndl_object_visitor(ndl_world *world, ndl_object *object, void *context);
typedef bool ndl_line_visitor(ndl_world *world, uint32_t line, void *context);

// The visitor may move or remove objects. The search follows each link as it is afterwards.
static inline bool ndl_visit_block_objects(ndl_world *world, int32_t column, int32_t row,
                                           ndl_object_visitor *visit, void *context)
{
    uint32_t block = ndl_block_at(world, column, row);
    if (block == NDL_NONE)
        return true;
    ndl_object *objects = world->objects.items;
    for (uint32_t slot = world->blocks.items[block]; slot; slot = objects[slot].next_in_block) {
        if (!visit(world, &objects[slot], context))
            return false;
    }
    return true;
}

// Leaves out the linedefs met since ndl_begin_visit.
static inline bool ndl_visit_block_lines(ndl_world *world, int32_t column, int32_t row,
                                         ndl_line_visitor *visit, void *context)
{
    uint32_t block = ndl_block_at(world, column, row);
    if (block == NDL_NONE)
        return true;
    const ndl_blockmap *blockmap = world->level->blockmap;
    uint32_t *visits = world->line_visits.items;
    for (const uint32_t *at = blockmap->words + blockmap->starts[block]; *at != NDL_NONE; at++) {
        if (visits[*at] == world->visit)
            continue;
        visits[*at] = world->visit;
        if (!visit(world, *at, context))
            return false;
    }
    return true;
}

// Column by column.
static inline bool ndl_visit_objects(ndl_world *world, ndl_block_range range,
                                     ndl_object_visitor *visit, void *context)
{
    for (int32_t column = range.left; column <= range.right; column++) {
        for (int32_t row = range.bottom; row <= range.top; row++) {
            if (!ndl_visit_block_objects(world, column, row, visit, context))
                return false;
        }
    }
    return true;
}

#endif

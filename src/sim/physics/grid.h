// Finding the linedefs and objects in the blockmap's blocks.
#ifndef NDL_SIM_PHYSICS_GRID_H
#define NDL_SIM_PHYSICS_GRID_H

#include "sim/core/state.h"

// On a map over 32,768 units across, the difference from the origin overflows. Boom's successors
// take it back into the grid.
static inline int32_t ndl_block_number(const ndl_world *world, ndl_fixed offset, int32_t count)
{
    enum { SPAN = 1 << (32 - NDL_BLOCK_SHIFT) };
    int32_t number = offset >> NDL_BLOCK_SHIFT;
    return number < 0 && world->quirks.boom_blockmap && number + SPAN <= count ? number + SPAN
                                                                               : number;
}

static inline int32_t ndl_column_of(const ndl_world *world, ndl_fixed x)
{
    return ndl_block_number(world, x - world->state.grid.x, world->state.grid.columns);
}

static inline int32_t ndl_row_of(const ndl_world *world, ndl_fixed y)
{
    return ndl_block_number(world, y - world->state.grid.y, world->state.grid.rows);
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
// Vanilla: P_BlockThingsIterator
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

// A block's linedefs, up to an NDL_NONE.
static inline const uint32_t *ndl_lines_in_block(const ndl_world *world, uint32_t block)
{
    const ndl_blockmap *blockmap = world->level->blockmap;
    const uint32_t *list = blockmap->words + blockmap->starts[block];
    return *list == NDL_NONE ? list : list + world->boom.skipped_entries;
}

// Touching is not enough.
static inline bool ndl_boxes_overlap(const ndl_box *a, const ndl_box *b)
{
    return (a->right > b->left) & (a->left < b->right) & (a->top > b->bottom) &
           (a->bottom < b->top);
}

// Vanilla: P_BoxOnLineSide, after the test of the bounds that comes before it
static inline bool ndl_box_straddles(const ndl_box *box, const ndl_level_line *line)
{
    if (!ndl_boxes_overlap(box, &line->box))
        return false;
    if (!line->ray.dx || !line->ray.dy)
        return true;
    ndl_fixed top_x = line->is_rising ? box->left : box->right;
    ndl_fixed bottom_x = line->is_rising ? box->right : box->left;
    return ndl_is_behind(&line->ray, top_x, box->top) !=
           ndl_is_behind(&line->ray, bottom_x, box->bottom);
}

// Leaves out the linedefs met since ndl_begin_visit.
// Vanilla: P_BlockLinesIterator
static inline bool ndl_visit_block_lines(ndl_world *world, int32_t column, int32_t row,
                                         ndl_line_visitor *visit, void *context)
{
    uint32_t block = ndl_block_at(world, column, row);
    if (block == NDL_NONE)
        return true;
    uint32_t *visits = world->line_visits.items;
    for (const uint32_t *at = ndl_lines_in_block(world, block); *at != NDL_NONE; at++) {
        if (visits[*at] == world->visit)
            continue;
        visits[*at] = world->visit;
        if (!visit(world, *at, context))
            return false;
    }
    return true;
}

// This and the next go column by column.
static inline bool ndl_visit_lines(ndl_world *world, ndl_block_range range, ndl_line_visitor *visit,
                                   void *context)
{
    for (int32_t column = range.left; column <= range.right; column++) {
        for (int32_t row = range.bottom; row <= range.top; row++) {
            if (!ndl_visit_block_lines(world, column, row, visit, context))
                return false;
        }
    }
    return true;
}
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

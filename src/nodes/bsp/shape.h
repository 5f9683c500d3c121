// The result of partitioning: the tree's shape, and its segs with unrounded ends.
#ifndef NDL_NODES_BSP_SHAPE_H
#define NDL_NODES_BSP_SHAPE_H

#include "nodes/bsp.h"
#include "nodes/bsp/outline.h"

// One side of a stretch of linedef. It runs with its sector on its right.
typedef struct ndl_piece {
    ndl_vertex from, to; // To the nearest 16.16 point.
    uint32_t carrier;
    uint32_t line;
    uint8_t side;         // NDL_FRONT or NDL_BACK of the linedef.
    uint8_t carrier_side; // NDL_RIGHT or NDL_LEFT.
    bool is_inner;        // The linedef has one sector on both sides.
    bool is_uncut;
} ndl_piece;

// A node, which its right subtree and then its left follow; or a subsector.
typedef struct ndl_step {
    uint32_t partition;   // A carrier, or NDL_NONE for a subsector.
    uint32_t piece_count; // The first decides the sector.
} ndl_step;

// Subtrees join by putting their lists end to end.
typedef struct ndl_shape {
    ndl_step *steps;
    ndl_piece *pieces;
    uint32_t *split_guards; // The owners of guards that were split, with repeats.
    size_t step_count, piece_count, split_guard_count;
    size_t step_capacity, piece_capacity, split_guard_capacity;
} ndl_shape;

struct ndl_bsp {
    ndl_arena arena;
    ndl_outline outline;
    ndl_shape shape;
};

static inline uint32_t ndl_piece_sector(const ndl_map *map, const ndl_piece *piece)
{
    return ndl_line_sector(map, &map->lines[piece->line], piece->side);
}

// These return false if memory runs out.
bool ndl_shape_add_node(ndl_shape *shape, uint32_t partition);
bool ndl_shape_add_subsector(ndl_shape *shape, const ndl_outline *outline,
                             const ndl_bsp_edge *edges, size_t count);
bool ndl_shape_append(ndl_shape *shape, const ndl_shape *more);

// Empties the shape, but keeps its memory.
void ndl_shape_clear(ndl_shape *shape);

void ndl_shape_free(ndl_shape *shape);

#endif

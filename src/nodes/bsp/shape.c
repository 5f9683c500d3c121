#include "nodes/bsp/shape.h"

#include <stdlib.h>
#include <string.h>

static bool add_step(ndl_shape *shape, ndl_step step)
{
    if (!NDL_RESERVE(shape->steps, shape->step_capacity, shape->step_count + 1))
        return false;
    shape->steps[shape->step_count++] = step;
    return true;
}

bool ndl_shape_add_node(ndl_shape *shape, uint32_t partition)
{
    return add_step(shape, (ndl_step){.partition = partition});
}

// Engines take a subsector's sector from its first seg, and mappers' tricks rely on which that is:
// lines that bound a sector come before those with one sector on both sides, each by number.
static uint64_t rank_of(const ndl_piece *piece)
{
    return (uint64_t)piece->is_inner << 32 | piece->line;
}

// Shell's sort: nearly all subsectors have a handful of pieces, but one may have thousands.
static void sort_pieces(ndl_piece *pieces, size_t count)
{
    size_t gap = 1;
    while (gap < count / 8)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            ndl_piece moving = pieces[i];
            uint64_t rank = rank_of(&moving);
            size_t at = i;
            for (; at >= gap && rank_of(&pieces[at - gap]) > rank; at -= gap)
                pieces[at] = pieces[at - gap];
            pieces[at] = moving;
        }
    }
}

static bool note_guard(ndl_shape *shape, const ndl_outline *outline, const ndl_bsp_edge *edge)
{
    if (edge->own_ends == NDL_AT_BOTH_ENDS)
        return true;
    if (!NDL_RESERVE(shape->split_guards, shape->split_guard_capacity,
                     shape->split_guard_count + 1))
        return false;
    shape->split_guards[shape->split_guard_count++] = outline->strokes[edge->stroke].owner;
    return true;
}

bool ndl_shape_add_subsector(ndl_shape *shape, const ndl_outline *outline,
                             const ndl_bsp_edge *edges, size_t count)
{
    if (!NDL_RESERVE(shape->pieces, shape->piece_capacity, shape->piece_count + count))
        return false;
    ndl_piece *pieces = shape->pieces + shape->piece_count;
    uint32_t made = 0;
    for (const ndl_bsp_edge *edge = edges; edge < edges + count; edge++) {
        if (!edge->sides) {
            if (!note_guard(shape, outline, edge))
                return false;
            continue;
        }
        const ndl_stroke *stroke = &outline->strokes[edge->stroke];
        uint8_t side = edge->sides == 1 << NDL_LEFT; // No edge of a convex set has both.
        bool is_uncut = edge->own_ends == NDL_AT_BOTH_ENDS;
        pieces[made++] =
            (ndl_piece){.from = is_uncut ? stroke->end[side] : ndl_edge_end(outline, edge, side),
                        .to = is_uncut ? stroke->end[!side] : ndl_edge_end(outline, edge, !side),
                        .carrier = edge->carrier,
                        .line = stroke->owner,
                        .side = side ^ stroke->is_flipped,
                        .carrier_side = side,
                        .is_inner = stroke->is_inner,
                        .is_uncut = is_uncut};
    }
    sort_pieces(pieces, made);
    shape->piece_count += made;
    return add_step(shape, (ndl_step){.partition = NDL_NONE, .piece_count = made});
}

static bool extend(void *array, size_t *count, size_t *capacity, const void *more,
                   size_t more_count, size_t item_size)
{
    if (!more_count)
        return true;
    if (!ndl_grow(array, capacity, *count + more_count, item_size))
        return false;
    char *items;
    memcpy(&items, array, sizeof items);
    memcpy(items + *count * item_size, more, more_count * item_size);
    *count += more_count;
    return true;
}

bool ndl_shape_append(ndl_shape *shape, const ndl_shape *more)
{
    return extend(&shape->steps, &shape->step_count, &shape->step_capacity, more->steps,
                  more->step_count, sizeof *more->steps) &&
           extend(&shape->pieces, &shape->piece_count, &shape->piece_capacity, more->pieces,
                  more->piece_count, sizeof *more->pieces) &&
           extend(&shape->split_guards, &shape->split_guard_count, &shape->split_guard_capacity,
                  more->split_guards, more->split_guard_count, sizeof *more->split_guards);
}

void ndl_shape_clear(ndl_shape *shape)
{
    shape->step_count = shape->piece_count = shape->split_guard_count = 0;
}

void ndl_shape_free(ndl_shape *shape)
{
    free(shape->steps);
    free(shape->pieces);
    free(shape->split_guards);
    *shape = (ndl_shape){0};
}

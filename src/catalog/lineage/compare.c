#include "catalog/lineage/compare.h"

#include <math.h>
#include <string.h>

#include "base/groups.h"

// Two maps are related if they share LEAST_LINES that make LEAST_PERCENT of the smaller, or else a
// part so large and varied that it is no accident and no editor's prefab.
enum { LEAST_LINES = 32, LEAST_PERCENT = 30, LARGE_PART_LINES = 100, LARGE_PART_WALKS = 100 };

// A map is contained if this much of it is shared, and no more than this much of the other.
enum { CONTAINED_PERCENT = 90, CONTAINER_PERCENT = 80 };

enum { CELL = 16, MOST_LINES_TRIED = 256 };

const char *ndl_difference_name(ndl_difference change)
{
    static const char *const names[NDL_DIFFERENCE_COUNT] = {
        [NDL_COPY_CONTAINED] = "contained",   [NDL_COPY_PARTIAL] = "partial",
        [NDL_COPY_MIRRORED] = "mirrored",     [NDL_COPY_TURNED] = "turned",
        [NDL_COPY_MOVED] = "moved",           [NDL_COPY_RETEXTURED] = "retextured",
        [NDL_COPY_RENUMBERED] = "renumbered", [NDL_COPY_EDITED] = "edited",
        [NDL_COPY_REBUILT] = "rebuilt",       [NDL_COPY_IDENTICAL] = "identical",
    };
    return names[change];
}

// ---- Matching lines ----

typedef struct matcher {
    const ndl_map_shape *shape;
    ndl_keyed *by_cell; // Of each line's middle.
    bool *taken;
    double tolerance;
} matcher;

static int32_t cell_of(double coordinate)
{
    return (int32_t)floor(coordinate / CELL);
}

static uint64_t cell_key(int32_t column, int32_t row)
{
    return (uint64_t)(uint32_t)column << 32 | (uint32_t)row;
}

static double gap(ndl_position placed, ndl_grid_point spot)
{
    return NDL_MAX(fabs(placed.x - spot.x), fabs(placed.y - spot.y));
}

typedef struct nearest {
    uint32_t line;
    double gap;
} nearest;

static void search_cell(const matcher *m, uint64_t cell, const ndl_position ends[2], nearest *best)
{
    ndl_keyed_run run = ndl_keyed_find((ndl_keyed_run){m->by_cell, m->shape->line_count}, cell);
    for (size_t i = 0; i < run.count && i < MOST_LINES_TRIED; i++) {
        uint32_t line = run.at[i].index;
        const ndl_grid_point *spots = m->shape->lines[line].ends;
        for (int first = 0; first < 2 && !m->taken[line]; first++) {
            double worse = NDL_MAX(gap(ends[0], spots[first]), gap(ends[1], spots[!first]));
            if (worse < best->gap)
                *best = (nearest){line, worse};
        }
    }
}

static uint32_t take_line(matcher *m, const ndl_position ends[2])
{
    double x = (ends[0].x + ends[1].x) / 2, y = (ends[0].y + ends[1].y) / 2, reach = m->tolerance;
    nearest best = {NDL_NONE, reach};
    for (int32_t column = cell_of(x - reach); column <= cell_of(x + reach); column++)
        for (int32_t row = cell_of(y - reach); row <= cell_of(y + reach); row++)
            search_cell(m, cell_key(column, row), ends, &best);
    if (best.line != NDL_NONE)
        m->taken[best.line] = true;
    return best.line;
}

const uint32_t *ndl_match_lines(ndl_arena *arena, const ndl_map_shape *a, const ndl_map_shape *b,
                                const ndl_placement *placement)
{
    // A quarter turn is exact. After any other, both maps' vertices may have been rounded.
    bool is_square = placement->sine == 0 || placement->cosine == 0;
    matcher m = {b, NDL_NEW(arena, ndl_keyed, b->line_count), NDL_NEW(arena, bool, b->line_count),
                 is_square ? 0.5 : 2};
    uint32_t *twins = NDL_NEW(arena, uint32_t, a->line_count);
    if (arena->failed)
        return NULL;
    for (uint32_t i = 0; i < b->line_count; i++) {
        const ndl_grid_point *ends = b->lines[i].ends;
        m.by_cell[i] = (ndl_keyed){cell_key(cell_of((ends[0].x + ends[1].x) / 2.0),
                                            cell_of((ends[0].y + ends[1].y) / 2.0)),
                                   i};
    }
    ndl_sort_keyed(m.by_cell, b->line_count);
    for (uint32_t i = 0; i < a->line_count; i++) {
        const ndl_grid_point *ends = a->lines[i].ends;
        twins[i] = take_line(
            &m, (ndl_position[]){ndl_place(placement, ends[0]), ndl_place(placement, ends[1])});
    }
    return twins;
}

// ---- Naming the changes ----

typedef struct tally {
    uint32_t shared, new_looks, new_setups, out_of_order;
} tally;

static tally tally_lines(const ndl_map_shape *a, const ndl_map_shape *b, const uint32_t *twins)
{
    tally sums = {0};
    for (uint32_t i = 0, last = 0; i < a->line_count; i++) {
        if (twins[i] == NDL_NONE)
            continue;
        sums.shared++;
        sums.new_looks += a->lines[i].look != b->lines[twins[i]].look;
        sums.new_setups += a->lines[i].setup != b->lines[twins[i]].setup;
        sums.out_of_order += twins[i] < last;
        last = twins[i];
    }
    return sums;
}

static bool reaches(uint32_t part, uint32_t whole, uint32_t percent)
{
    return (uint64_t)part * 100 >= (uint64_t)whole * percent;
}

static uint32_t change_if(bool holds, ndl_difference change)
{
    return holds ? 1U << change : 0;
}

static uint32_t changes_of_place(const ndl_placement *placement)
{
    if (placement->mirrors)
        return 1U << NDL_COPY_MIRRORED;
    if (placement->cosine != 1)
        return 1U << NDL_COPY_TURNED;
    return change_if(placement->shift.x != 0 || placement->shift.y != 0, NDL_COPY_MOVED);
}

// Where linedefs were added or removed, some new textures and numbers go without saying.
static uint32_t changes_of_layout(uint32_t fewer, uint32_t more, const tally *sums)
{
    bool contained = reaches(sums->shared, fewer, CONTAINED_PERCENT) &&
                     !reaches(sums->shared, more, CONTAINER_PERCENT);
    ndl_difference extent = contained                         ? NDL_COPY_CONTAINED
                            : reaches(sums->shared, more, 50) ? NDL_COPY_EDITED
                                                              : NDL_COPY_PARTIAL;
    return 1U << extent |
           change_if(reaches(sums->new_looks, sums->shared, 50), NDL_COPY_RETEXTURED) |
           change_if(reaches(sums->out_of_order, sums->shared, 25), NDL_COPY_RENUMBERED);
}

static uint32_t changes_of_detail(const ndl_map_shape *a, const ndl_map_shape *b, const tally *sums,
                                  bool in_place)
{
    bool new_things =
        a->thing_kinds != b->thing_kinds || (in_place && a->thing_places != b->thing_places);
    return change_if(sums->new_looks, NDL_COPY_RETEXTURED) |
           change_if(sums->out_of_order || a->sector_order != b->sector_order,
                     NDL_COPY_RENUMBERED) |
           change_if(sums->new_setups || new_things, NDL_COPY_EDITED);
}

ndl_likeness ndl_compare_shapes(ndl_arena *arena, const ndl_map_shape *a,
                                const ndl_walks *walks_of_a, const ndl_map_shape *b,
                                const ndl_walks *walks_of_b)
{
    if (a->line_count == b->line_count && !memcmp(a->lumps, b->lumps, sizeof a->lumps))
        return (ndl_likeness){
            1U << NDL_COPY_IDENTICAL, a->line_count, a->line_count, a->line_count, {.cosine = 1}};
    ndl_likeness like = {.lines_of_a = a->line_count, .lines_of_b = b->line_count};
    uint32_t walks = ndl_align(arena, walks_of_a, walks_of_b, &like.placement);
    const uint32_t *twins =
        walks >= NDL_LEAST_WALKS ? ndl_match_lines(arena, a, b, &like.placement) : NULL;
    if (!twins)
        return like;
    tally sums = tally_lines(a, b, twins);
    uint32_t fewer = NDL_MIN(a->line_count, b->line_count);
    uint32_t more = NDL_MAX(a->line_count, b->line_count);
    if (!(sums.shared >= LEAST_LINES && reaches(sums.shared, fewer, LEAST_PERCENT)) &&
        !(sums.shared >= LARGE_PART_LINES && walks >= LARGE_PART_WALKS))
        return like;
    like.shared_lines = sums.shared;
    like.changes = changes_of_place(&like.placement);
    like.changes |= sums.shared < more ? changes_of_layout(fewer, more, &sums)
                                       : changes_of_detail(a, b, &sums, !like.changes);
    if (!like.changes)
        like.changes = 1U << NDL_COPY_REBUILT;
    return like;
}

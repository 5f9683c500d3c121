#include "nodes/bsp/regrow.h"

#include <string.h>

#include "base/hash.h"
#include "nodes/bsp/divide.h"
#include "nodes/bsp/grazes.h"
#include "nodes/bsp/lookahead.h"

enum {
    RUNNERS_UP = 6,
    FRESH_CHOICES = 2,
    MOST_LEVELS_ROTATED = 3,
    ATTEMPTS = 3, // Of the changes that do not look ahead.
};

// Prices miss what depends on the drawing order, so a subtree that is a little dearer gets a trial.
static const double PRICE_SLACK = 0.5;

// To the builder's rule, the cost of splitting a side that no view sees.
static const float UNSEEN_SPLIT_COST = 0.2F;

static uint32_t child_of(const ndl_editor *editor, uint32_t step, int side)
{
    return side == NDL_RIGHT ? step + 1 : editor->subtrees[step + 1].end;
}

static uint32_t partition_at(const ndl_editor *editor, uint32_t step)
{
    return editor->bsp->shape.steps[step].partition;
}

// Divides the map's edges as the tree does, until those of one subtree are the only set.
static bool gather_edges(const ndl_editor *editor, uint32_t step, ndl_worklist *work)
{
    const ndl_outline *outline = &editor->bsp->outline;
    if (!ndl_worklist_start(work, editor->edges, outline->stroke_count, 0))
        return false;
    for (uint32_t at = 0; at != step;) {
        double split_cost = 0;
        if (!ndl_worklist_divide(work, outline, partition_at(editor, at), &split_cost))
            return false;
        int side = step >= child_of(editor, at, NDL_LEFT) ? NDL_LEFT : NDL_RIGHT;
        work->sets[0] = work->sets[side == NDL_RIGHT];
        work->set_count = 1;
        at = child_of(editor, at, side);
    }
    return true;
}

// NDL_NONE if the set is convex.
static uint32_t one_of_the_best(const ndl_editor *editor, const ndl_bsp_edge *edges, size_t count,
                                size_t choices, uint64_t *random)
{
    ndl_shortlist list;
    ndl_choose(&editor->chooser, edges, count, choices, &list);
    return list.count ? list.partitions[ndl_random_below(random, (uint32_t)list.count)] : NDL_NONE;
}

// Any linedef, any upright or level line through a vertex, a runner-up, or one from just below.
static uint32_t partition_to_hoist(const ndl_editor *editor, uint32_t step,
                                   const ndl_bsp_edge *edges, size_t count, uint64_t *random)
{
    const ndl_bsp_edge *any = &edges[ndl_random_below(random, (uint32_t)count)];
    uint32_t source = ndl_random_below(random, 4);
    if (source == 0)
        return any->sides ? any->carrier : NDL_NONE;
    if (source == 1) {
        bool upright = ndl_random_below(random, 2);
        ndl_vertex at = ndl_edge_end(&editor->bsp->outline, any, (int)ndl_random_below(random, 2));
        return ndl_axis_carrier(&editor->bsp->outline.carriers, upright,
                                (upright ? at.x : at.y) & -NDL_UNIT);
    }
    if (source == 2)
        return one_of_the_best(editor, edges, count, RUNNERS_UP, random);
    uint32_t levels = 1 + ndl_random_below(random, MOST_LEVELS_ROTATED);
    for (; levels > 0 && partition_at(editor, step) != NDL_NONE; levels--)
        step = child_of(editor, step, (int)ndl_random_below(random, 2));
    return partition_at(editor, step);
}

// The set lies within the cell of the old step `*guide`. Follows the old tree down to the first
// partition that divides the set. NDL_NONE if the set is convex.
static uint32_t follow_guide(const ndl_editor *editor, const ndl_bsp_edge *edges, size_t count,
                             uint32_t *guide)
{
    const ndl_outline *outline = &editor->bsp->outline;
    if (ndl_first_divider(outline, edges, count) == NDL_NONE)
        return NDL_NONE;
    for (uint32_t partition; (partition = partition_at(editor, *guide)) != NDL_NONE;) {
        unsigned sides = ndl_sides_with_segs(outline, edges, count, partition);
        if (sides == NDL_BOTH_SIDES)
            return partition;
        *guide = child_of(editor, *guide, sides == 1 << NDL_LEFT ? NDL_LEFT : NDL_RIGHT);
    }
    return NDL_NONE;
}

// Sets `partition` to NDL_NONE if the set is convex. False if memory runs out.
static bool choose_next(ndl_grafter *g, ndl_tree_change change, ndl_set *set, uint32_t *partition)
{
    const ndl_editor *editor = g->editor;
    const ndl_bsp_edge *edges = g->growing.edges + set->first;
    if (change == NDL_CHANGE_SEARCH) {
        ndl_shortlist list;
        ndl_choose(&editor->chooser, edges, set->count, RUNNERS_UP, &list);
        *partition = list.count ? list.partitions[0] : NDL_NONE;
        ndl_lookahead ahead = {.chooser = editor->chooser, .visplane_costs = g->visplane_costs};
        return list.count < 2 ||
               !ndl_look_ahead(&ahead, edges, set->count, &list, &g->trying, partition);
    }
    if (change == NDL_CHANGE_SCRAMBLE) {
        *partition = one_of_the_best(editor, edges, set->count, FRESH_CHOICES, &g->random);
        return true;
    }
    if (set->depth == 0) {
        *partition = partition_to_hoist(editor, set->guide, edges, set->count, &g->random);
        if (*partition != NDL_NONE && ndl_sides_with_segs(&editor->bsp->outline, edges, set->count,
                                                          *partition) == NDL_BOTH_SIDES)
            return true;
    }
    *partition = follow_guide(editor, edges, set->count, &set->guide);
    return true;
}

// Makes the builder's rule shun the splits that the views would pay for, each time a little
// differently.
static void weigh_edges(ndl_grafter *g, ndl_bsp_edge *edges, size_t count)
{
    enum { SHADES = 16 };
    float scale = (float)(1 << ndl_random_below(&g->random, 4)) / 2;
    for (ndl_bsp_edge *edge = edges; edge < edges + count; edge++) {
        float shade = 0.5F + (float)ndl_random_below(&g->random, SHADES) / SHADES;
        if (edge->split_cost < NDL_PRECIOUS_SPLIT_COST)
            edge->split_cost = shade * (UNSEEN_SPLIT_COST * edge->weight +
                                        scale * ndl_price_of_split(g->visplane_costs,
                                                                   &g->editor->bsp->outline, edge));
    }
}

// Grows `g->attempt`, or leaves it empty.
static bool attempt(ndl_grafter *g, ndl_tree_change change, uint32_t step)
{
    const ndl_outline *outline = &g->editor->bsp->outline;
    ndl_worklist *work = &g->growing;
    ndl_set whole = ndl_worklist_top(&g->subtree);
    ndl_shape_clear(&g->attempt);
    if (!ndl_worklist_start(work, g->subtree.edges + whole.first, whole.count, 0))
        return false;
    weigh_edges(g, work->edges, whole.count);
    work->sets[0].guide = step;
    while (work->set_count) {
        ndl_set set = ndl_worklist_top(work);
        const ndl_bsp_edge *edges = work->edges + set.first;
        uint32_t partition;
        if (!choose_next(g, change, &set, &partition))
            return false;
        if (partition == NDL_NONE) {
            work->set_count--;
            if (!ndl_shape_add_subsector(&g->attempt, outline, edges, set.count))
                return false;
            continue;
        }
        bool grazes =
            outline->has_fractions && ndl_find_graze(outline, edges, set.count, partition);
        double split_cost = 0;
        if (!ndl_shape_add_node(&g->attempt, partition) ||
            !ndl_worklist_divide(work, outline, partition, &split_cost))
            return false;
        if (grazes || split_cost >= NDL_PRECIOUS_SPLIT_COST) {
            ndl_shape_clear(&g->attempt);
            break;
        }
        bool is_guided = partition == partition_at(g->editor, set.guide);
        for (int side = NDL_RIGHT; side <= NDL_LEFT; side++)
            work->sets[work->set_count - 1 - (size_t)side].guide =
                is_guided ? child_of(g->editor, set.guide, side) : set.guide;
    }
    return true;
}

// The first seg decides the sector, so only subsectors of one sector are shuffled.
static bool shuffle_segs(const ndl_editor *editor, uint64_t *random, ndl_graft *graft)
{
    const ndl_map *map = editor->bsp->outline.map;
    ndl_shape own = ndl_editor_subtree(editor, graft->step);
    for (size_t i = 1; i < own.piece_count; i++)
        if (ndl_piece_sector(map, &own.pieces[i]) != ndl_piece_sector(map, own.pieces))
            return true;
    if (own.piece_count < 2 || own.step_count > 1)
        return true;
    if (!ndl_shape_append(&graft->shape, &own))
        return false;
    for (uint32_t i = 1; i < own.piece_count; i++) {
        uint32_t other = ndl_random_below(random, i + 1);
        graft->shape.pieces[i] = graft->shape.pieces[other];
        graft->shape.pieces[other] = own.pieces[i];
    }
    return true;
}

static bool has_same_steps(const ndl_shape *a, const ndl_shape *b)
{
    return a->step_count == b->step_count &&
           memcmp(a->steps, b->steps, a->step_count * sizeof *a->steps) == 0;
}

bool ndl_regrow(ndl_grafter *g, ndl_tree_change change, ndl_graft *graft)
{
    ndl_shape_clear(&graft->shape);
    if (change == NDL_CHANGE_SEG_ORDER)
        return shuffle_segs(g->editor, &g->random, graft);
    if (!gather_edges(g->editor, graft->step, &g->subtree))
        return false;
    ndl_shape old = ndl_editor_subtree(g->editor, graft->step);
    double bar = ndl_price_of_shape(g->visplane_costs, &old) + PRICE_SLACK;
    for (int i = 0; i < (change == NDL_CHANGE_SEARCH ? 1 : ATTEMPTS); i++) {
        if (!attempt(g, change, graft->step))
            return false;
        double price = ndl_price_of_shape(g->visplane_costs, &g->attempt);
        if (g->attempt.step_count && price < bar && !has_same_steps(&g->attempt, &old)) {
            ndl_shape spare = graft->shape;
            graft->shape = g->attempt;
            g->attempt = spare;
            bar = price;
        }
    }
    return true;
}

uint64_t ndl_grafter_work(const ndl_grafter *g)
{
    // Gathering divides without choosing, which is the lesser part of the work.
    return g->subtree.work / 8 + g->growing.work + g->trying.work;
}

void ndl_grafter_free(ndl_grafter *g)
{
    ndl_worklist_free(&g->subtree);
    ndl_worklist_free(&g->growing);
    ndl_worklist_free(&g->trying);
    ndl_shape_free(&g->attempt);
}

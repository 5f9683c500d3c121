#include "nodes/bsp/grow.h"

#include "nodes/bsp/lookahead.h"

static const struct {
    size_t candidates, shortlist, trial_candidates;
} efforts[] = {
    [NDL_EFFORT_FAST] = {.candidates = 14, .shortlist = 1},
    [NDL_EFFORT_NORMAL] = {.candidates = 128, .shortlist = 1},
    [NDL_EFFORT_BEST] = {.candidates = 4096, .shortlist = 24, .trial_candidates = 96},
};

enum {
    SMALLEST_FORKED_SET = 1000, // Both parts must be large for another thread to be worth it.
    DEEPEST_FORK = 10,
    REPORT_EVERY = 256, // Edges looked at.
};

typedef struct grower {
    ndl_chooser chooser;
    size_t shortlist; // Above 1, a trial subtree is grown under each of so many partitions.
    ndl_lookahead ahead;
    ndl_pool *pool;
    ndl_meter *meter;
} grower;

// A subtree that one thread grows.
typedef struct branch {
    const grower *grower;
    ndl_worklist work;
    ndl_shape *shape;
    uint32_t forks_above;
    ndl_status status;
} branch;

static void grow_branch(void *branches, size_t which, uint32_t worker);

static bool is_worth_forking(const branch *b)
{
    const ndl_set *parts = &b->work.sets[b->work.set_count - 2];
    return b->grower->pool && b->forks_above < DEEPEST_FORK &&
           NDL_MIN(parts[0].count, parts[1].count) * b->grower->shortlist >= SMALLEST_FORKED_SET;
}

// Grows the top two sets side by side. The result is what growing them in turn would give.
static ndl_status fork_top_sets(branch *b)
{
    ndl_shape later = {0};
    branch halves[2];
    bool ready = true;
    for (size_t i = 0; i < 2; i++) {
        ndl_set set = b->work.sets[--b->work.set_count];
        halves[i] = (branch){
            .grower = b->grower, .shape = i ? &later : b->shape, .forks_above = b->forks_above + 1};
        ready &=
            ndl_worklist_start(&halves[i].work, b->work.edges + set.first, set.count, set.share);
    }
    if (!b->work.set_count)
        ndl_worklist_free(&b->work);
    if (ready)
        ndl_pool_for(b->grower->pool, 2, grow_branch, halves);
    ndl_status status = halves[0].status ? halves[0].status : halves[1].status;
    if (!status && !(ready && ndl_shape_append(b->shape, &later)))
        status = NDL_ERROR_MEMORY;
    ndl_worklist_free(&halves[0].work);
    ndl_worklist_free(&halves[1].work);
    ndl_shape_free(&later);
    return status;
}

// Makes the top set a subsector, and adds its share to `finished`; or divides it.
static ndl_status grow_top_set(branch *b, ndl_worklist *scratch, uint64_t *finished)
{
    const grower *g = b->grower;
    const ndl_outline *outline = g->chooser.outline;
    ndl_set set = ndl_worklist_top(&b->work);
    const ndl_bsp_edge *edges = b->work.edges + set.first;
    ndl_shortlist list;
    ndl_choose(&g->chooser, edges, set.count, g->shortlist, &list);
    if (!list.count) {
        b->work.set_count--;
        *finished += set.share;
        bool added = ndl_shape_add_subsector(b->shape, outline, edges, set.count);
        return added ? NDL_OK : NDL_ERROR_MEMORY;
    }
    uint32_t partition = list.partitions[0];
    if (list.count > 1) {
        ndl_status status = ndl_look_ahead(&g->ahead, edges, set.count, &list, scratch, &partition);
        if (status)
            return status;
    }
    double split_cost = 0;
    if (!ndl_shape_add_node(b->shape, partition) ||
        !ndl_worklist_divide(&b->work, outline, partition, &split_cost))
        return NDL_ERROR_MEMORY;
    return is_worth_forking(b) ? fork_top_sets(b) : NDL_OK;
}

static void grow_branch(void *branches, size_t which, uint32_t worker)
{
    (void)worker;
    branch *b = (branch *)branches + which;
    ndl_worklist scratch = {0};
    uint64_t finished = 0;
    size_t looked_at = 0;
    while (b->work.set_count && !b->status) {
        looked_at += ndl_worklist_top(&b->work).count;
        b->status = grow_top_set(b, &scratch, &finished);
        if (!b->status && (looked_at >= REPORT_EVERY || !b->work.set_count)) {
            if (!ndl_meter_advance(b->grower->meter, finished))
                b->status = NDL_ERROR_CANCELLED;
            finished = looked_at = 0;
        }
    }
    ndl_worklist_free(&scratch);
    ndl_worklist_free(&b->work);
}

// For the one rule that counts linedefs, where the others count their sides.
static void count_each_line_once(ndl_bsp_edge *edges, size_t count)
{
    for (ndl_bsp_edge *edge = edges; edge < edges + count; edge++) {
        if (edge->weight > 1) {
            edge->weight--;
            edge->split_cost--;
        }
    }
}

ndl_status ndl_grow_tree(const ndl_outline *outline, const ndl_tree_rules *rules, ndl_pool *pool,
                         ndl_meter *meter, uint64_t share, ndl_shape *shape)
{
    grower g = {.chooser = {outline, ndl_tally_best_kernel(), rules->picker, SIZE_MAX},
                .shortlist = 1,
                .pool = pool,
                .meter = meter};
    if (rules->picker == NDL_PICKER_NODELINE) {
        g.chooser.most_candidates = efforts[rules->effort].candidates;
        g.shortlist = efforts[rules->effort].shortlist;
        g.ahead = (ndl_lookahead){.chooser = g.chooser, .pool = pool, .meter = meter};
        g.ahead.chooser.most_candidates = efforts[rules->effort].trial_candidates;
    }
    ndl_bsp_edge *edges = ndl_outline_edges(outline);
    if (edges && rules->picker == NDL_PICKER_DOOMBSP)
        count_each_line_once(edges, outline->stroke_count);
    branch trunk = {.grower = &g, .shape = shape};
    if (!edges || !ndl_worklist_adopt(&trunk.work, edges, outline->stroke_count, share))
        trunk.status = NDL_ERROR_MEMORY;
    grow_branch(&trunk, 0, 0);
    return trunk.status;
}

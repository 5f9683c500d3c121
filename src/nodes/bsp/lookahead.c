#include "nodes/bsp/lookahead.h"

#include <math.h>

// A subtree's size is its split segs, plus these for each subsector and each node above one.
static const double PER_SUBSECTOR = 0.3, PER_LEVEL = 0.003;

enum { SMALLEST_PARALLEL_SET = 1000 };

typedef struct trials {
    const ndl_lookahead *ahead;
    const ndl_bsp_edge *edges;
    size_t count;
    const ndl_shortlist *list;
    double sizes[NDL_LONGEST_SHORTLIST];
    ndl_status statuses[NDL_LONGEST_SHORTLIST];
} trials;

static bool divide(const ndl_lookahead *ahead, ndl_worklist *work, uint32_t partition, double *size)
{
    double split_cost = 0;
    bool done = ndl_worklist_divide(work, ahead->chooser.outline, partition, &split_cost);
    // Prices already count the segs that ordinary splits make.
    if (!ahead->visplane_costs || split_cost >= NDL_PRECIOUS_SPLIT_COST)
        *size += split_cost;
    return done;
}

// Grows the subtree under one partition. It is given up, with an infinite size, once it cannot come
// in under `bound`.
static ndl_status run_trial(trials *t, size_t which, ndl_worklist *work, double bound)
{
    const ndl_lookahead *ahead = t->ahead;
    double size = 0, least_per_set = ahead->visplane_costs ? 0 : PER_SUBSECTOR;
    if (!ndl_worklist_start(work, t->edges, t->count, 0) ||
        !divide(ahead, work, t->list->partitions[which], &size))
        return NDL_ERROR_MEMORY;
    while (work->set_count && size + least_per_set * (double)work->set_count < bound) {
        ndl_set set = ndl_worklist_top(work);
        const ndl_bsp_edge *edges = work->edges + set.first;
        if (set.count >= SMALLEST_PARALLEL_SET && !ndl_meter_advance(ahead->meter, 0))
            return NDL_ERROR_CANCELLED;
        ndl_shortlist next;
        ndl_choose(&ahead->chooser, edges, set.count, 1, &next);
        if (!next.count) {
            size += ahead->visplane_costs
                        ? ndl_price_of_edges(ahead->visplane_costs, ahead->chooser.outline, edges,
                                             set.count)
                        : PER_SUBSECTOR + PER_LEVEL * set.depth;
            work->set_count--;
        } else if (!divide(ahead, work, next.partitions[0], &size)) {
            return NDL_ERROR_MEMORY;
        }
    }
    t->sizes[which] = work->set_count ? INFINITY : size;
    return NDL_OK;
}

static void run_trial_alone(void *context, size_t which, uint32_t worker)
{
    (void)worker;
    trials *t = context;
    ndl_worklist work = {0};
    t->statuses[which] = run_trial(t, which, &work, INFINITY);
    ndl_worklist_free(&work);
}

ndl_status ndl_look_ahead(const ndl_lookahead *ahead, const ndl_bsp_edge *edges, size_t count,
                          const ndl_shortlist *list, ndl_worklist *scratch, uint32_t *best)
{
    trials t = {.ahead = ahead, .edges = edges, .count = count, .list = list};
    bool in_parallel = count >= SMALLEST_PARALLEL_SET;
    if (in_parallel)
        ndl_pool_for(ahead->pool, list->count, run_trial_alone, &t);
    double smallest = INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        ndl_status status = in_parallel ? t.statuses[i] : run_trial(&t, i, scratch, smallest);
        if (status)
            return status;
        if (t.sizes[i] < smallest) {
            smallest = t.sizes[i];
            *best = list->partitions[i];
        }
    }
    return NDL_OK;
}

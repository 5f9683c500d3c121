#include "nodes/bsp/lookahead.h"

#include <math.h>

// A subtree's size is its split segs, plus these for each subsector and each node above one.
static const double PER_SUBSECTOR = 0.3, PER_LEVEL = 0.003;

enum { SMALLEST_PARALLEL_SET = 1000 };

typedef struct trials {
    const ndl_lookahead *ahead;
    const ndl_edge *edges;
    size_t count;
    const ndl_shortlist *list;
    double sizes[NDL_LONGEST_SHORTLIST];
    ndl_status statuses[NDL_LONGEST_SHORTLIST];
} trials;

// Grows the subtree under one partition. It is given up, with some size above `bound`, once it
// cannot be the smallest.
static ndl_status run_trial(trials *t, size_t which, ndl_worklist *work, double bound)
{
    const ndl_chooser *chooser = &t->ahead->chooser;
    double size = 0;
    if (!ndl_worklist_start(work, t->edges, t->count, 0) ||
        !ndl_worklist_divide(work, chooser->outline, t->list->partitions[which], &size))
        return NDL_ERROR_MEMORY;
    while (work->set_count && size + PER_SUBSECTOR * (double)work->set_count < bound) {
        ndl_set set = ndl_worklist_top(work);
        if (set.count >= SMALLEST_PARALLEL_SET && !ndl_meter_advance(t->ahead->meter, 0))
            return NDL_ERROR_CANCELLED;
        ndl_shortlist next;
        ndl_choose(chooser, work->edges + set.first, set.count, 1, &next);
        if (!next.count) {
            size += PER_SUBSECTOR + PER_LEVEL * set.depth;
            work->set_count--;
        } else if (!ndl_worklist_divide(work, chooser->outline, next.partitions[0], &size)) {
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

ndl_status ndl_look_ahead(const ndl_lookahead *ahead, const ndl_edge *edges, size_t count,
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

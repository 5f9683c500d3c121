// Trying changes to the tree, and keeping those that help the sample views.
#include <math.h>

#include "base/hash.h"
#include "fit/fitter.h"
#include "map/node_formats/write.h"

// In units of ndl_visibility.work: making a tree and its renderer, and dividing edges.
enum { WORK_PER_SEG = 5, WORK_PER_EDGE = 6 };

// A share of the sample views' whole strain. A change must gain this for each seg that it adds.
static const float SEG_PRICE = 1e-4F;

// Most changes are given up early: if they have gained nothing after so many samples, or once the
// square of their loss is this many times the sum of the samples' squares.
enum { FIRST_HEARING = 6, CLEAR_LOSS = 2 };

// How often each kind is tried, and the most subsectors that it starts from, as a power of two.
static const struct {
    uint32_t percent, size_bits;
} changes[NDL_CHANGE_COUNT] = {[NDL_CHANGE_HOIST] = {25, 9},
                               [NDL_CHANGE_SCRAMBLE] = {45, 6},
                               [NDL_CHANGE_SEARCH] = {25, 7},
                               [NDL_CHANGE_SEG_ORDER] = {5, 0}};

static bool show_tree(const ndl_fitter *f, ndl_worker *worker, const ndl_tree *tree)
{
    ndl_render_options options = {.target = f->search.options.target};
    ndl_renderer_free(worker->renderer);
    worker->scene->tree = tree;
    return !ndl_renderer_create(worker->scene, NULL, &options, &worker->renderer, &worker->err);
}

bool ndl_remake_tree(ndl_fitter *f)
{
    ndl_tree *tree;
    if (ndl_bsp_tree(f->editor.bsp, NDL_NODES_VANILLA, &tree, NULL))
        return false;
    ndl_tree_free(f->tree);
    f->tree = tree;
    f->search.tree = tree;
    f->work += (uint64_t)tree->seg_count * WORK_PER_SEG;
    bool shown = true;
    for (uint32_t i = 0; i < ndl_pool_size(f->pool) && f->search.workers; i++)
        shown &= show_tree(f, &f->search.workers[i], tree);
    return shown;
}

// A subsector that a sample's view visits, and then some of the way up from it.
static uint32_t choose_subtree(const ndl_fitter *f, ndl_tree_change change, uint64_t *random)
{
    const ndl_sample_view *sample = &f->sample_views[ndl_random_below(random, f->sample_count)];
    uint32_t nth = ndl_random_below(random, sample->reached[f->tree->subsector_count]), leaf = 0;
    while (sample->reached[leaf + 1] <= nth)
        leaf++;
    const ndl_subtree *subtrees = f->editor.subtrees;
    uint32_t step = f->editor.leaf_steps[leaf];
    uint32_t bits = changes[change].size_bits;
    uint32_t leaves = bits ? 2U << ndl_random_below(random, bits) : 1;
    while (step > 0 && subtrees[step].end_leaf - subtrees[step].first_leaf < leaves)
        step = subtrees[step].parent;
    return step;
}

// The strain that the grafts take off the sample views, with the bench's worker on their tree.
static float count_samples(const ndl_fitter *f, ndl_bench *bench, const ndl_graft *const *grafts,
                           size_t count)
{
    float gain = 0, spread = 0;
    uint32_t heard = 0;
    for (const ndl_sample_view *sample = f->sample_views;
         sample < f->sample_views + f->sample_count; sample++) {
        bool affected = false;
        for (size_t i = 0; i < count; i++)
            affected |= ndl_sample_reaches(f, sample, grafts[i]->step);
        if (!affected)
            continue;
        float strain = ndl_strain(&f->scales, ndl_measure_probe(f, bench, &sample->probe));
        float own = sample->weight * (sample->probe.strain - strain);
        gain += own;
        spread += own * own;
        heard++;
        bool clearly_worse = gain < 0 && gain * gain > CLEAR_LOSS * spread;
        if (clearly_worse || (heard >= FIRST_HEARING && gain <= 0))
            return -INFINITY;
    }
    return gain;
}

// Leaves the whole new shape in the bench. A failure is left in its worker.
static float judge(const ndl_fitter *f, ndl_bench *bench, const ndl_graft *const *grafts,
                   size_t count)
{
    ndl_worker *worker = bench->worker;
    ndl_tree *tree = NULL;
    ndl_bsp changed = *f->editor.bsp;
    bool made = ndl_editor_splice(&f->editor, grafts, count, &bench->shape);
    changed.shape = bench->shape;
    if (!made || ndl_bsp_tree(&changed, NDL_NODES_VANILLA, &tree, NULL)) {
        worker->err.status = NDL_ERROR_MEMORY;
        return -INFINITY;
    }
    bench->work += (uint64_t)tree->seg_count * WORK_PER_SEG;
    float gain = -INFINITY;
    ndl_renderer *own = worker->renderer;
    worker->renderer = NULL;
    if (!(f->fits_dos ? ndl_tree_check_dos_fit : ndl_tree_check_fit)(tree, f->map, NULL) &&
        show_tree(f, worker, tree))
        gain = count_samples(f, bench, grafts, count) -
               SEG_PRICE * ((float)tree->seg_count - (float)f->tree->seg_count);
    ndl_renderer_free(worker->renderer);
    worker->renderer = own;
    worker->scene->tree = f->tree;
    ndl_tree_free(tree);
    return gain;
}

static ndl_tree_change choose_change(uint64_t *random)
{
    uint32_t draw = ndl_random_below(random, 100);
    ndl_tree_change change = 0;
    for (; change + 1 < NDL_CHANGE_COUNT && draw >= changes[change].percent; change++)
        draw -= changes[change].percent;
    return change;
}

static void run_trial(void *context, size_t item, uint32_t worker)
{
    enum { ATTEMPTS = 4 };
    ndl_fitter *f = context;
    ndl_trial *trial = &f->trials[item];
    ndl_bench *bench = &f->benches[worker];
    const ndl_graft *graft = &trial->graft;
    ndl_grafter *grafter = &bench->grafter;
    grafter->editor = &f->editor;
    grafter->visplane_costs = f->visplane_costs;
    grafter->random = ndl_mix(f->tasks + item);
    trial->gain = -INFINITY;
    for (int attempt = 0; attempt < ATTEMPTS && !bench->worker->err.status; attempt++) {
        ndl_tree_change change = choose_change(&grafter->random);
        trial->graft.step = choose_subtree(f, change, &grafter->random);
        uint64_t before = ndl_grafter_work(grafter);
        if (!ndl_regrow(grafter, change, &trial->graft))
            bench->worker->err.status = NDL_ERROR_MEMORY;
        bench->work += (ndl_grafter_work(grafter) - before + 1) * WORK_PER_EDGE;
        if (graft->shape.step_count && !bench->worker->err.status) {
            trial->gain = judge(f, bench, &graft, 1);
            return;
        }
    }
}

// Lists, in the order of their steps, the best graft and all other good ones that keep clear of
// better ones. Returns how many, with the best trial.
static size_t gather_winners(const ndl_fitter *f, const ndl_graft *winners[NDL_TRIALS_AT_ONCE],
                             const ndl_trial **best)
{
    const ndl_subtree *subtrees = f->editor.subtrees;
    size_t count = 0;
    *best = f->trials;
    for (const ndl_trial *t = f->trials; t < f->trials + NDL_TRIALS_AT_ONCE; t++) {
        bool wins = t->gain > 0;
        for (const ndl_trial *rival = f->trials; rival < f->trials + NDL_TRIALS_AT_ONCE; rival++)
            if (rival->gain > t->gain || (rival->gain == t->gain && rival < t))
                wins &= rival->graft.step >= subtrees[t->graft.step].end ||
                        t->graft.step >= subtrees[rival->graft.step].end;
        if (!wins)
            continue;
        size_t at = count++;
        for (; at > 0 && winners[at - 1]->step > t->graft.step; at--)
            winners[at] = winners[at - 1];
        winners[at] = &t->graft;
        if (t->gain > (*best)->gain)
            *best = t;
    }
    return count;
}

bool ndl_try_changes(ndl_fitter *f)
{
    ndl_pool_for(f->pool, NDL_TRIALS_AT_ONCE, run_trial, f);
    f->tasks += NDL_TRIALS_AT_ONCE;
    const ndl_graft *winners[NDL_TRIALS_AT_ONCE];
    const ndl_trial *best;
    size_t count = gather_winners(f, winners, &best);
    if (!count)
        return true;
    ndl_bench *bench = f->benches;
    if (count > 1 && judge(f, bench, winners, count) < best->gain) {
        winners[0] = &best->graft;
        count = 1;
    }
    return ndl_editor_splice(&f->editor, winners, count, &bench->shape) &&
           ndl_editor_adopt(&f->editor, &bench->shape) && ndl_remake_tree(f) &&
           ndl_refresh_sample_views(f);
}

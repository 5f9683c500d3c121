#include "nodes/bsp/choose.h"

#include <math.h>

#include "nodes/bsp/costs.h"
#include "nodes/bsp/divide.h"
#include "nodes/bsp/grazes.h"

enum {
    SMALLEST_SET_FOR_FREE_LINES = 16,
    CARRIERS_PER_FREE_LINE = 8,
    LARGEST_SMALL_SET = 128,
    SPARES_FOR_GRAZES = 4, // Runners-up, in case the best partition grazes a linedef.
    // Proving a set convex takes quadratic time, so one with more edges is cut in any case.
    LARGEST_PROVEN_CONVEX = 512,
};

// Sifting takes two thirds off the tallies of large sets, and changes trees' sizes by under 0.1%.
enum {
    FINALISTS = 16,
    FEWEST_SIFTED = 64, // Candidates.
    MOST_SIFTED = 128,
    SMALLEST_SIFTED_SET = 256,
    SMALLEST_THINLY_SIFTED_SET = 2000,
};

typedef struct candidate {
    uint32_t id;
    ndl_gauge gauge;
    unsigned along[2], corners;
} candidate;

typedef struct search {
    const ndl_chooser *chooser;
    const ndl_bsp_edge *edges;
    size_t count;
    ndl_shortlist *list;
    ndl_candidate_batch *batch;
    int filled;
    // While sifting, candidates are kept here, and the list holds their places.
    candidate *sifted;
    size_t sifted_count, stride;
} search;

static void offer(ndl_shortlist *list, uint32_t partition, float cost)
{
    size_t at = list->count;
    if (!(cost < list->bar))
        return;
    for (size_t i = 0; i < list->count; i++)
        if (list->partitions[i] == partition)
            return;
    if (at == list->wanted)
        at--;
    else
        list->count++;
    for (; at > 0 && cost < list->costs[at - 1]; at--) {
        list->costs[at] = list->costs[at - 1];
        list->partitions[at] = list->partitions[at - 1];
    }
    list->costs[at] = cost;
    list->partitions[at] = partition;
    if (list->count == list->wanted)
        list->bar = list->costs[list->count - 1];
}

static void judge_batch(search *s)
{
    if (!s->filled)
        return;
    float costs[NDL_LANES];
    s->chooser->tally(&s->batch->tally, s->edges, s->count, s->stride);
    for (int lane = 0; lane < NDL_LANES && s->sifted; lane++) {
        ndl_side_tally *t = &s->batch->tally;
        t->right[lane] *= (float)s->stride;
        t->left[lane] *= (float)s->stride;
        t->split_cost[lane] *= (float)s->stride;
        t->touches[lane] *= (float)s->stride;
    }
    ndl_batch_costs(s->chooser->picker, s->batch, costs);
    for (int lane = 0; lane < s->filled; lane++)
        offer(s->list, s->batch->ids[lane], costs[lane]);
    s->filled = 0;
}

static inline void add_candidate(search *s, uint32_t id, ndl_gauge gauge, const unsigned along[2],
                                 unsigned corners)
{
    ndl_candidate_batch *batch = s->batch;
    int lane = s->filled++;
    batch->ids[lane] = s->sifted ? (uint32_t)s->sifted_count : id;
    if (s->sifted)
        s->sifted[s->sifted_count++] = (candidate){id, gauge, {along[0], along[1]}, corners};
    batch->tally.nx[lane] = gauge.nx;
    batch->tally.ny[lane] = gauge.ny;
    batch->tally.shift[lane] = gauge.shift;
    batch->along[NDL_RIGHT][lane] = (float)along[NDL_RIGHT];
    batch->along[NDL_LEFT][lane] = (float)along[NDL_LEFT];
    batch->corners[lane] = (float)corners;
    if (s->filled == NDL_LANES)
        judge_batch(s);
}

static unsigned reflex_corners(const ndl_bsp_edge *edge)
{
    static const uint8_t bits_set[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return bits_set[edge->reflex];
}

// Adds the carrier of the edges that start at `first`. Returns the index after them.
static size_t add_carrier(search *s, size_t first)
{
    uint32_t id = s->edges[first].carrier;
    unsigned along[2] = {0, 0}, corners = 0;
    size_t i = first;
    for (; i < s->count && s->edges[i].carrier == id; i++) {
        along[NDL_RIGHT] += s->edges[i].sides >> NDL_RIGHT & 1;
        along[NDL_LEFT] += s->edges[i].sides >> NDL_LEFT & 1;
        corners += reflex_corners(&s->edges[i]);
    }
    if (along[NDL_RIGHT] + along[NDL_LEFT] && !s->edges[first].is_spent)
        add_candidate(s, id, s->chooser->outline->carriers.table[id].gauge, along, corners);
    return i;
}

// Evenly spaced edges nominate their carriers, which favours those that many edges lie on.
static void add_sampled_carriers(search *s, size_t samples)
{
    size_t taken = 0;
    for (size_t i = 0; i < samples; i++) {
        size_t at = (2 * i + 1) * s->count / (2 * samples);
        if (at < taken)
            continue;
        while (at > 0 && s->edges[at - 1].carrier == s->edges[at].carrier)
            at--;
        taken = add_carrier(s, at);
    }
}

// Adds what add_carrier or add_sampled_carriers would. Most sets are this small, and where their
// carriers change cannot be predicted, so nothing here branches on it.
static void add_carriers_of_small_set(search *s, size_t samples)
{
    enum { FIELD = 10, FIELD_MASK = (1 << FIELD) - 1 };
    uint32_t ids[LARGEST_SMALL_SET + 1], sums[LARGEST_SMALL_SET + 1], id = NDL_NONE, sum = 0;
    uint8_t run_of[LARGEST_SMALL_SET], chosen[LARGEST_SMALL_SET + 1], runs = 0;
    for (size_t i = 0; i < s->count; i++) {
        const ndl_bsp_edge *edge = &s->edges[i];
        uint32_t own = (edge->sides >> NDL_RIGHT & 1U) | (edge->sides >> NDL_LEFT & 1U) << FIELD |
                       reflex_corners(edge) << 2 * FIELD;
        bool goes_on = edge->carrier == id;
        run_of[i] = runs += !goes_on;
        ids[runs] = id = edge->carrier;
        sums[runs] = sum = sum * goes_on + own * !edge->is_spent;
    }
    size_t count = 0;
    bool takes_all = s->count <= samples;
    for (uint32_t i = 0, last = 0; i < (takes_all ? runs : samples); i++) {
        chosen[count] = takes_all
                            ? (uint8_t)(i + 1)
                            : run_of[(2 * i + 1) * (uint32_t)s->count / (uint32_t)(2 * samples)];
        uint8_t run = chosen[count];
        count += (run != last) & (sums[run] != 0);
        last = run;
    }
    const ndl_carrier *table = s->chooser->outline->carriers.table;
    for (size_t i = 0; i < count; i++) {
        sum = sums[chosen[i]];
        const unsigned along[2] = {sum & FIELD_MASK, sum >> FIELD & FIELD_MASK};
        add_candidate(s, ids[chosen[i]], table[ids[chosen[i]]].gauge, along, sum >> 2 * FIELD);
    }
}

// Upright and level lines through vertices. They are what halves a round pillar, whose own lines
// would peel off one seg at a time.
static void add_free_lines(search *s, size_t samples)
{
    const ndl_carriers *carriers = &s->chooser->outline->carriers;
    const unsigned none[2] = {0, 0};
    for (size_t i = 0; i < samples; i++) {
        const ndl_bsp_edge *edge = &s->edges[(2 * i + 1) * s->count / (2 * samples)];
        bool upright = i % 2;
        int64_t units = (int64_t)(upright ? edge->x0 : edge->y0);
        uint32_t id = ndl_axis_carrier(carriers, upright, units * NDL_UNIT);
        ndl_carrier spare;
        add_candidate(s, id, ndl_carrier_at(carriers, id, &spare)->gauge, none, 0);
    }
}

static void add_candidates(search *s)
{
    const ndl_chooser *chooser = s->chooser;
    if (s->count <= LARGEST_SMALL_SET)
        add_carriers_of_small_set(s, chooser->most_candidates);
    else if (s->count > chooser->most_candidates)
        add_sampled_carriers(s, chooser->most_candidates);
    else
        for (size_t i = 0; i < s->count;)
            i = add_carrier(s, i);
    if (chooser->picker == NDL_PICKER_NODELINE && s->count >= SMALLEST_SET_FOR_FREE_LINES)
        add_free_lines(s, NDL_MIN(s->count, chooser->most_candidates) / CARRIERS_PER_FREE_LINE);
}

// A sample could miss a precious line, which must not be split while any candidate avoids it.
static bool is_worth_sifting(const ndl_chooser *chooser, size_t count)
{
    return count >= SMALLEST_SIFTED_SET && chooser->most_candidates >= FEWEST_SIFTED &&
           chooser->most_candidates <= MOST_SIFTED && !chooser->outline->has_precious;
}

// Tries all candidates on a part of a large set's edges, and adds only those that do best there.
static void add_sifted_candidates(search *s)
{
    candidate all[MOST_SIFTED + MOST_SIFTED / CARRIERS_PER_FREE_LINE];
    ndl_shortlist best = {.wanted = FINALISTS, .bar = INFINITY};
    search sieve = *s;
    sieve.list = &best;
    sieve.sifted = all;
    sieve.stride = s->count < SMALLEST_THINLY_SIFTED_SET ? 4 : 8;
    add_candidates(&sieve);
    judge_batch(&sieve);
    if (!best.count)
        add_candidates(s);
    for (size_t i = 0; i < best.count; i++) {
        const candidate *c = &all[best.partitions[i]];
        add_candidate(s, c->id, c->gauge, c->along, c->corners);
    }
}

static bool has_two_sided_edge(const ndl_bsp_edge *edges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (edges[i].sides == NDL_BOTH_SIDES)
            return true;
    return false;
}

static void list_best(const ndl_chooser *chooser, const ndl_bsp_edge *edges, size_t count,
                      size_t wanted, ndl_shortlist *list)
{
    list->wanted = wanted;
    list->count = 0;
    list->bar = INFINITY;
    uint32_t sure = NDL_NONE;
    if (count <= LARGEST_PROVEN_CONVEX && !has_two_sided_edge(edges, count)) {
        sure = ndl_first_divider(chooser->outline, edges, count);
        if (sure == NDL_NONE)
            return;
    }

    ndl_candidate_batch batch;
    ndl_batch_start(&batch, chooser->outline->grain);
    search s = {.chooser = chooser,
                .edges = edges,
                .count = count,
                .list = list,
                .batch = &batch,
                .stride = 1};
    if (is_worth_sifting(chooser, count))
        add_sifted_candidates(&s);
    else
        add_candidates(&s);
    // A small set has a divider, so a lone candidate is it.
    if (count < NDL_LANES && s.filled == 1)
        sure = batch.ids[0];
    else
        judge_batch(&s);

    // What divides the set may have been left out of the sample, or be too fine for the gauges.
    if (!list->count && sure == NDL_NONE)
        sure = ndl_first_divider(chooser->outline, edges, count);
    if (!list->count && sure != NDL_NONE)
        list->partitions[list->count++] = sure;
}

// Keeps up to `wanted` partitions that graze nothing. If all graze, parts the first from what it
// grazes instead.
static void avoid_grazes(const ndl_outline *outline, const ndl_bsp_edge *edges, size_t count,
                         size_t wanted, ndl_shortlist *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count && kept < wanted; i++)
        if (!ndl_find_graze(outline, edges, count, list->partitions[i]))
            list->partitions[kept++] = list->partitions[i];
    if (!kept && list->count) {
        uint32_t best = list->partitions[kept++];
        const ndl_bsp_edge *graze = ndl_find_graze(outline, edges, count, best);
        uint32_t parting = ndl_parting_line(outline, edges, count, best, graze);
        if (parting != NDL_NONE &&
            ndl_sides_with_segs(outline, edges, count, parting) == NDL_BOTH_SIDES)
            list->partitions[0] = parting;
    }
    list->count = kept;
}

void ndl_choose(const ndl_chooser *chooser, const ndl_bsp_edge *edges, size_t count, size_t wanted,
                ndl_shortlist *list)
{
    bool may_graze = chooser->outline->has_fractions;
    list_best(chooser, edges, count, wanted + (may_graze ? SPARES_FOR_GRAZES : 0), list);
    if (may_graze)
        avoid_grazes(chooser->outline, edges, count, wanted, list);
}

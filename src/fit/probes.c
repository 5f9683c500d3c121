// Keeping track of a map's busiest views while its tree changes.
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/sort.h"
#include "fit/fitter.h"

enum {
    MOST_PROBES = 8192,
    PATCH_BITS = 5,     // One probe is kept for each 32 by 32 units of floor,
    DIRECTION_BITS = 4, // and each of 16 directions.
    BUSIEST = 192,      // Measured at each refresh,
    OTHERS = 128,       // with this many of the rest.
    STEPS = 2,          // Views tried round each.
    BATCH = 16,
    OFF_FLOOR_DISCOUNT_PERCENT = 5,
    NICHE_SLOTS = 2 * MOST_PROBES,
};

ndl_counts ndl_measure_probe(const ndl_fitter *f, ndl_bench *bench, const ndl_probe *probe)
{
    ndl_worker *worker = bench->worker;
    uint64_t before = worker->renderer->visibility.work;
    ndl_set_state(&f->search, worker, probe->state);
    ndl_counts counts = ndl_worker_count(worker, &probe->view);
    bench->work += worker->renderer->visibility.work - before;
    // Such a view is rarer than one from the floor, so it must be busier to matter as much.
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT && probe->is_off_floor; c++)
        counts.of[c] -= OFF_FLOOR_DISCOUNT_PERCENT * counts.of[c] / 100;
    return counts;
}

static uint64_t niche_of(const ndl_view *view)
{
    uint64_t x = (uint32_t)view->x >> (NDL_FRACTION_BITS + PATCH_BITS);
    uint64_t y = (uint32_t)view->y >> (NDL_FRACTION_BITS + PATCH_BITS);
    return x << 40 | y << 16 | view->angle >> (32 - DIRECTION_BITS);
}

// Strains are positive, and the bits of positive floats are in their order.
static uint32_t rank_of(float strain)
{
    uint32_t bits;
    memcpy(&bits, &strain, sizeof bits);
    return ~bits;
}

// Sets the scales, then keeps the most strained probe of each niche, in order.
static bool rank_probes(ndl_fitter *f)
{
    ndl_counts peaks = {0};
    for (size_t i = 0; i < f->probe_count; i++)
        for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
            peaks.of[c] = NDL_MAX(peaks.of[c], f->probes[i].counts.of[c]);
    f->scales = ndl_scales_for(peaks, f->options->target);

    ndl_arena scratch = {0};
    ndl_keyed *order = NDL_NEW(&scratch, ndl_keyed, f->probe_count);
    ndl_probe *old = NDL_NEW(&scratch, ndl_probe, f->probe_count);
    uint64_t *niches = NDL_NEW(&scratch, uint64_t, NICHE_SLOTS); // A hash set, plus one.
    bool ready = !scratch.failed;
    size_t count = ready ? f->probe_count : 0;
    for (size_t i = 0; i < count; i++) {
        old[i] = f->probes[i];
        old[i].strain = ndl_strain(&f->scales, old[i].counts);
        order[i] = (ndl_keyed){rank_of(old[i].strain), (uint32_t)i};
    }
    ndl_sort_keyed(order, count);
    f->probe_count = 0;
    for (size_t i = 0; i < count && f->probe_count < MOST_PROBES; i++) {
        uint64_t niche = niche_of(&old[order[i].index].view) + 1, at = ndl_mix(niche);
        while (niches[at % NICHE_SLOTS] && niches[at % NICHE_SLOTS] != niche)
            at++;
        if (!niches[at % NICHE_SLOTS])
            f->probes[f->probe_count++] = old[order[i].index];
        niches[at % NICHE_SLOTS] = niche;
    }
    ndl_arena_free(&scratch);
    return ready;
}

static const uint8_t *kept_state(ndl_fitter *f, const uint8_t *state)
{
    return (const uint8_t *)ndl_arena_text(&f->states, (const char *)state, f->search.movers.count);
}

bool ndl_add_search_probes(ndl_fitter *f)
{
    const ndl_search *s = &f->search;
    size_t most = f->probe_count + (s->sample_count + 1) * NDL_COUNTER_COUNT;
    if (!NDL_RESERVE(f->probes, f->probe_capacity, most))
        return false;
    const uint8_t *swept[] = {kept_state(f, s->movers.swept[0]), kept_state(f, s->movers.swept[1])};
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        const ndl_climber *peak = &s->peaks[c];
        if (c == NDL_VISSPRITES || !peak->count)
            continue;
        ndl_probe probe = {.view = peak->view, .state = kept_state(f, peak->state)};
        probe.counts.of[c] = peak->count;
        f->probes[f->probe_count++] = probe;
        for (const ndl_sweep_sample *at = s->samples; at < s->samples + s->sample_count; at++) {
            probe = (ndl_probe){.view = ndl_view_of_sample(at, c), .state = swept[at->state]};
            probe.counts.of[c] = at->best.of[c];
            if (2 * probe.counts.of[c] > peak->count)
                f->probes[f->probe_count++] = probe;
        }
    }
    return !f->states.failed && rank_probes(f);
}

typedef struct refresh {
    ndl_fitter *fitter;
    size_t busiest, others; // How many are measured. The finds go after the probes.
    size_t stride, offset;  // Among the others.
} refresh;

// A player who falls or rides a lift sees from other heights, so `anywhere` tries those too.
static bool try_another_height(const ndl_fitter *f, const ndl_scene *scene, ndl_view *view,
                               uint64_t *random)
{
    uint32_t leaf = ndl_tree_locate(f->tree, view->x, view->y);
    const ndl_scene_sector *sector = &scene->sectors[f->tree->subsectors[leaf].sector];
    int32_t floor = ndl_to_units(sector->floor), room = ndl_to_units(sector->ceiling) - floor;
    if (room > 1)
        view->z = ndl_from_units(floor + 1 + (int32_t)ndl_random_below(random, (uint32_t)room - 1));
    return room > 1;
}

// The busiest of a few views round a probe.
static ndl_probe look_round(const ndl_fitter *f, ndl_bench *bench, const ndl_probe *from,
                            uint64_t *random)
{
    enum { SIZES = 7, LEAST_TURN_BITS = 23, ONE_IN_OTHER_HEIGHTS = 4 };
    ndl_probe best = {.state = from->state, .view = from->view};
    for (int step = 0; step < STEPS; step++) {
        ndl_probe next = *from;
        uint32_t bits = 1 + ndl_random_below(random, SIZES);
        next.view.x = ndl_add(next.view.x, ndl_from_units(ndl_jitter(random, bits)));
        next.view.y = ndl_add(next.view.y, ndl_from_units(ndl_jitter(random, bits)));
        if (!ndl_stand_or_fly(&f->search, bench->worker->scene, &next.view))
            next.view = from->view;
        else if (!ndl_random_below(random, ONE_IN_OTHER_HEIGHTS) && f->options->anywhere)
            next.is_off_floor = try_another_height(f, bench->worker->scene, &next.view, random);
        else
            next.is_off_floor = false;
        bits = LEAST_TURN_BITS + ndl_random_below(random, SIZES);
        next.view.angle += (ndl_angle)ndl_jitter(random, bits);
        next.view.look = ndl_other_look(&f->search, NDL_VISPLANES, next.view.look, random);
        next.counts = ndl_measure_probe(f, bench, &next);
        next.strain = ndl_strain(&f->scales, next.counts);
        if (next.strain > best.strain)
            best = next;
    }
    return best;
}

static void refresh_batch(void *context, size_t batch, uint32_t worker)
{
    const refresh *r = context;
    ndl_fitter *f = r->fitter;
    uint64_t random = ndl_mix(f->tasks + batch);
    for (size_t i = batch * BATCH; i < NDL_MIN((batch + 1) * BATCH, r->busiest + r->others); i++) {
        size_t nth = i < r->busiest ? i : r->busiest + (i - r->busiest) * r->stride + r->offset;
        ndl_probe *probe = &f->probes[nth];
        probe->counts = ndl_measure_probe(f, &f->benches[worker], probe);
        f->probes[f->probe_count + i] = look_round(f, &f->benches[worker], probe, &random);
    }
}

bool ndl_refresh_probes(ndl_fitter *f)
{
    refresh r = {.fitter = f, .busiest = NDL_MIN(f->probe_count, (size_t)BUSIEST)};
    size_t rest = f->probe_count - r.busiest;
    r.others = NDL_MIN(rest, (size_t)OTHERS);
    r.stride = r.others ? rest / r.others : 1;
    r.offset = ndl_mix(f->tasks) % r.stride;
    size_t measured = r.busiest + r.others, batches = (measured + BATCH - 1) / BATCH;
    if (!NDL_RESERVE(f->probes, f->probe_capacity, f->probe_count + measured))
        return false;
    ndl_pool_for(f->pool, batches, refresh_batch, &r);
    f->tasks += batches;
    f->probe_count += measured;
    return rank_probes(f);
}

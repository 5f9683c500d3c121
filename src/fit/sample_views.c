// The few views that stand for all the probes when a change is judged.
#include <float.h>
#include <string.h>

#include "base/hash.h"
#include "fit/fitter.h"

// In visplanes. Drawsegs get half their due, since a cut seg is seldom seen on both sides of the
// cut.
static const float PER_SEG = 0.002F, PER_DRAWSEG = 0.5F;

// Evenly spaced draws along the probes' strains, laid end to end. The samples' weighted strain is
// then a fair estimate of all the probes'.
static void draw_samples(ndl_fitter *f)
{
    enum { OFFSETS = 1 << 16 };
    double total = 0;
    for (size_t i = 0; i < f->probe_count; i++)
        total += f->probes[i].strain;
    uint64_t random = ndl_mix(f->tasks++);
    double spacing = total / NDL_SAMPLE_VIEW_COUNT, passed = 0;
    double first = spacing * ndl_random_below(&random, OFFSETS) / OFFSETS;
    uint32_t drawn = 0;
    f->sample_count = 0;
    for (size_t i = 0; i < f->probe_count && drawn < NDL_SAMPLE_VIEW_COUNT; i++) {
        uint32_t draws = 0;
        uint64_t bits = 0;
        passed += f->probes[i].strain;
        for (; drawn < NDL_SAMPLE_VIEW_COUNT && first + drawn * spacing < passed; drawn++, draws++)
            bits |= (uint64_t)1 << drawn;
        if (!draws)
            continue;
        // In random order, so that the first few are a fair sample too.
        uint32_t seat = ndl_random_below(&random, ++f->sample_count);
        ndl_sample_view *last = &f->sample_views[f->sample_count - 1],
                        *chosen = &f->sample_views[seat];
        last->probe = chosen->probe;
        last->weight = chosen->weight;
        last->bits = chosen->bits;
        chosen->bits = bits;
        chosen->probe = f->probes[i];
        chosen->weight = (float)draws / (NDL_SAMPLE_VIEW_COUNT * f->probes[i].strain);
    }
}

static bool is_first_of_its_key(const ndl_draw_list *frame, uint32_t plane)
{
    for (uint32_t i = 0; i < plane; i++)
        if (memcmp(&frame->planes[i].key, &frame->planes[plane].key, sizeof(ndl_plane_key)) == 0)
            return false;
    return true;
}

static ndl_visplane_cost *cost_of(const ndl_fitter *f, const ndl_wall *wall)
{
    const ndl_seg *seg = &f->tree->segs[wall->face->seg];
    return &f->visplane_costs[2 * (size_t)seg->line + seg->side];
}

static float strain_of_one_more(const ndl_fitter *f, const ndl_sample_view *sample,
                                ndl_counter counter)
{
    ndl_counts more = sample->probe.counts;
    more.of[counter]++;
    return ndl_strain(&f->scales, more) - ndl_strain(&f->scales, sample->probe.counts);
}

// Every view needs one visplane for each key. It is the others that a tree can save.
static void add_costs(ndl_fitter *f, const ndl_sample_view *sample, const ndl_draw_list *frame)
{
    float per_drawseg = strain_of_one_more(f, sample, NDL_DRAWSEGS);
    float per_plane = strain_of_one_more(f, sample, NDL_VISPLANES);
    float price =
        per_drawseg / (per_drawseg + per_plane + FLT_MIN) * sample->weight * sample->probe.strain;
    for (uint32_t i = 0; i < frame->counts.of[NDL_DRAWSEGS]; i++)
        cost_of(f, &frame->walls[i])->per_seg += price * PER_DRAWSEG;
    for (uint32_t plane = 0; plane < frame->counts.of[NDL_VISPLANES] && per_plane > per_drawseg;
         plane++) {
        if (is_first_of_its_key(frame, plane))
            continue;
        for (int side = 0; side < 2; side++)
            for (uint32_t i = frame->planes[plane].first_wall[side]; i != NDL_NONE;
                 i = frame->walls[i].next[side])
                cost_of(f, &frame->walls[i])->planes[side] |= sample->bits;
    }
}

void ndl_choose_sample_views(ndl_fitter *f)
{
    draw_samples(f);
    for (size_t i = 0; i < 2 * (size_t)f->map->line_count; i++)
        f->visplane_costs[i] = (ndl_visplane_cost){.per_seg = PER_SEG};
    ndl_worker *worker = f->benches->worker;
    for (const ndl_sample_view *sample = f->sample_views;
         sample < f->sample_views + f->sample_count; sample++) {
        ndl_set_state(&f->search, worker, sample->probe.state);
        const ndl_draw_list *frame = ndl_worker_survey(worker, &sample->probe.view);
        if (frame)
            add_costs(f, sample, frame);
    }
}

static void brief_sample(void *context, size_t item, uint32_t worker)
{
    ndl_fitter *f = context;
    ndl_sample_view *sample = &f->sample_views[item];
    ndl_bench *bench = &f->benches[worker];
    ndl_visibility *walk = &bench->worker->renderer->visibility;
    walk->place_stamp++; // So that the stamps tell of this view alone, and not of its place.
    sample->probe.counts = ndl_measure_probe(f, bench, &sample->probe);
    sample->probe.strain = ndl_strain(&f->scales, sample->probe.counts);
    sample->reached[0] = 0;
    for (uint32_t i = 0; i < f->tree->subsector_count; i++)
        sample->reached[i + 1] = sample->reached[i] + (walk->leaves[i].stamp == walk->place_stamp);
}

bool ndl_refresh_sample_views(ndl_fitter *f)
{
    for (ndl_sample_view *sample = f->sample_views; sample < f->sample_views + f->sample_count;
         sample++)
        if (!NDL_RESERVE(sample->reached, sample->reached_capacity, f->tree->subsector_count + 1))
            return false;
    ndl_pool_for(f->pool, f->sample_count, brief_sample, f);
    return true;
}

bool ndl_sample_reaches(const ndl_fitter *f, const ndl_sample_view *sample, uint32_t step)
{
    const ndl_subtree *subtree = &f->editor.subtrees[step];
    return sample->reached[subtree->end_leaf] > sample->reached[subtree->first_leaf];
}

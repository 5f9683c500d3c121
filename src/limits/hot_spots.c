// Finding every separate part of a map that overflows. Two views are of one hot spot if they see
// much the same linedefs, so a hall is one from either end, and two halls are two however close.
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "limits/search.h"

enum {
    CANDIDATE_PERCENT = 72, // Of the limit. The sweep seldom falls further short of a hill's top.
    PROMISING_PERCENT = 86,
    SHARED_PERCENT = 33,
    ROOM_TO_CLIMB = 128,
    FIRST_STEPS = 24,
    MORE_STEPS = 96,
};

// The hot spots of one counter.
typedef struct spot_list {
    ndl_search *search;
    ndl_counter counter;
    uint32_t limit;
    ndl_spot_search *spots;
    uint32_t count;
    uint64_t *owners; // For each linedef, a bit for each spot whose first view has it.
    bool is_full;
} spot_list;

// The spot that shares most of a view's walls, if any shares enough. Otherwise it marks them as
// those of the spot `fresh`, unless that is NDL_NONE, and returns that.
static uint32_t classify(spot_list *l, const ndl_view *view, const uint8_t *state, uint32_t fresh)
{
    ndl_search *s = l->search;
    ndl_set_state(s, s->workers, state);
    const ndl_draw_list *frame = ndl_worker_list_walls(s->workers, *view);
    uint32_t shared[NDL_MAX_HOT_SPOTS] = {0}, best = 0,
             walls = frame ? frame->counts.of[NDL_DRAWSEGS] : 0;
    for (uint32_t i = 0; i < walls; i++) {
        for (uint64_t bits = l->owners[s->tree->segs[frame->walls[i].face->seg].line]; bits;
             bits &= bits - 1) {
            uint32_t spot = (uint32_t)__builtin_ctzll(bits);
            best = ++shared[spot] > shared[best] ? spot : best;
        }
    }
    if (shared[best] && shared[best] * 100 >= walls * SHARED_PERCENT)
        return best;
    for (uint32_t i = 0; i < walls && fresh != NDL_NONE; i++)
        l->owners[s->tree->segs[frame->walls[i].face->seg].line] |= UINT64_C(1) << fresh;
    return fresh;
}

static void begin_spot(spot_list *l, ndl_view view, const uint8_t *state)
{
    ndl_search *s = l->search;
    ndl_spot_search *spot = &l->spots[l->count];
    *spot = (ndl_spot_search){.bounds = ndl_box_widened(ndl_box_at(view.x, view.y), ROOM_TO_CLIMB),
                              .area = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}};
    spot->worst = (ndl_climber){.counter = l->counter,
                                .view = view,
                                .state = NDL_NEW(&s->arena, uint8_t, s->movers.count),
                                .random = ndl_mix(s->options.seed + l->count),
                                .terms = {.as_original = true, .within = &spot->bounds}};
    spot->easiest.state = NDL_NEW(&s->arena, uint8_t, s->movers.count);
    spot->spare_state = NDL_NEW(&s->arena, uint8_t, s->movers.count);
    spot->trial.state = NDL_NEW(&s->arena, uint8_t, s->movers.count);
    if (!s->arena.failed)
        memcpy(spot->worst.state, state, s->movers.count);
    l->count++;
}

static void add_seed(ndl_spot_search *spot, uint32_t sample)
{
    if (spot->seed_count < NDL_COUNT(spot->seeds))
        spot->seeds[spot->seed_count++] = sample;
}

// The map's peak makes the first spot, and the samples follow, the busiest first.
static void sort_samples_into_spots(spot_list *l, ndl_keyed *order)
{
    ndl_search *s = l->search;
    const ndl_climber *peak = &s->peaks[l->counter];
    size_t count = 0;
    for (uint32_t i = 0; i < s->sample_count; i++)
        if ((uint64_t)s->samples[i].best.of[l->counter] * 100 >=
            (uint64_t)l->limit * CANDIDATE_PERCENT)
            order[count++] = (ndl_keyed){UINT32_MAX - s->samples[i].best.of[l->counter], i};
    ndl_sort_keyed(order, count);
    classify(l, &peak->view, peak->state, 0);
    begin_spot(l, peak->view, peak->state);
    for (size_t i = 0; i < count && !s->arena.failed && ndl_meter_advance(&s->meter, 0); i++) {
        const ndl_sweep_sample *sample = &s->samples[order[i].index];
        ndl_view view = ndl_view_of_sample(sample, l->counter);
        bool overflows = sample->best.of[l->counter] > l->limit;
        uint32_t number = classify(l, &view, s->movers.swept[sample->state],
                                   l->count < NDL_MAX_HOT_SPOTS ? l->count : NDL_NONE);
        l->is_full |= number == NDL_NONE && overflows;
        if (number == NDL_NONE)
            continue;
        if (number == l->count)
            begin_spot(l, view, s->movers.swept[sample->state]);
        ndl_spot_search *spot = &l->spots[number];
        add_seed(spot, order[i].index);
        spot->bounds = ndl_box_joined(spot->bounds,
                                      ndl_box_widened(ndl_box_at(view.x, view.y), ROOM_TO_CLIMB));
        if (overflows)
            spot->area = ndl_box_joined(spot->area, ndl_box_at(view.x, view.y));
    }
}

static void climb_spot(void *context, size_t item, uint32_t number)
{
    const spot_list *l = context;
    ndl_search *s = l->search;
    ndl_worker *worker = &s->workers[number];
    ndl_spot_search *spot = &l->spots[item];
    ndl_climber *c = &spot->worst;
    if (!ndl_meter_advance(&s->meter, 0))
        return;
    ndl_set_state(s, worker, c->state);
    c->count = ndl_worker_measure(s, worker, c, &c->view);
    if (!item && c->count == s->peaks[l->counter].count)
        return;
    // Where walls are dropped, the busiest view need not be the one with the most left.
    if (c->count <= l->limit)
        ndl_start_from_best_seed(s, worker, spot, c);
    ndl_climb_some(s, worker, c, FIRST_STEPS);
    for (int round = 0; round < 2 && c->count * 100 >= l->limit * PROMISING_PERCENT &&
                        (!round || c->count <= l->limit);
         round++)
        ndl_climb_some(s, worker, c, MORE_STEPS);
}

// Climbing brings views of one hall together. Leaves in `order` those that remain, highest first.
static uint32_t merge_spots(spot_list *l, ndl_keyed *order)
{
    uint32_t count = 0, kept = 0;
    for (uint32_t i = 0; i < l->count; i++)
        if (l->spots[i].worst.count > l->limit)
            order[count++] = (ndl_keyed){UINT32_MAX - l->spots[i].worst.count, i};
    ndl_sort_keyed(order, count);
    memset(l->owners, 0, l->search->map->line_count * sizeof *l->owners);
    for (uint32_t i = 0; i < count; i++) {
        ndl_spot_search *spot = &l->spots[order[i].index];
        spot->area = ndl_box_joined(spot->area, ndl_box_at(spot->worst.view.x, spot->worst.view.y));
        ndl_spot_search *first =
            &l->spots[classify(l, &spot->worst.view, spot->worst.state, order[i].index)];
        if (first == spot) {
            order[kept++] = order[i];
            continue;
        }
        first->bounds = ndl_box_joined(first->bounds, spot->bounds);
        first->area = ndl_box_joined(first->area, spot->area);
        for (uint32_t k = 0; k < spot->seed_count; k++)
            add_seed(first, spot->seeds[k]);
        spot->worst.count = 0;
    }
    return kept;
}

static void grade_spot(void *context, size_t item, uint32_t worker)
{
    const spot_list *l = context;
    if (l->spots[item].worst.count > l->limit && ndl_meter_advance(&l->search->meter, 0))
        ndl_grade_hot_spot(l->search, &l->search->workers[worker], &l->spots[item]);
}

static ndl_status find_for_counter(spot_list *l, ndl_keyed *order, ndl_hot_spot *out,
                                   uint32_t *count, ndl_error *err)
{
    ndl_search *s = l->search;
    memset(l->owners, 0, s->map->line_count * sizeof *l->owners);
    sort_samples_into_spots(l, order);
    ndl_status status = ndl_search_status(s, err);
    if (status)
        return status;
    ndl_pool_for(s->pool, l->count, climb_spot, l);
    uint32_t kept = merge_spots(l, order);
    ndl_pool_for(s->pool, l->count, grade_spot, l);
    status = ndl_search_status(s, err);
    for (uint32_t i = 0; i < kept && !status; i++) {
        const ndl_spot_search *spot = &l->spots[order[i].index];
        ndl_hot_spot *hot = &out[(*count)++];
        *hot = (ndl_hot_spot){.counter = l->counter,
                              .needs = spot->needs,
                              .area = ndl_box_joined(spot->area, ndl_box_at(spot->easiest.view.x,
                                                                            spot->easiest.view.y))};
        if (!ndl_explain_view(s, &spot->easiest, &hot->peak) ||
            !ndl_explain_view(s, &spot->worst, &hot->worst))
            status = ndl_out_of_memory(err);
    }
    return status;
}

static uint32_t revisit(ndl_search *s, const ndl_hot_spot *known, ndl_spot_search *spot)
{
    spot_list one = {.search = s, .counter = known->counter, .spots = spot};
    begin_spot(&one, known->peak.view, s->movers.swept[0]);
    if (s->arena.failed)
        return NDL_NONE;
    spot->bounds = ndl_box_widened(known->area, ROOM_TO_CLIMB);
    ndl_state_like(s, known->peak.moves, known->peak.move_count, spot->worst.state);
    ndl_set_state(s, s->workers, spot->worst.state);
    spot->worst.count = ndl_worker_measure(s, s->workers, &spot->worst, &spot->worst.view);
    for (int round = 0; round < 4 && spot->worst.count <= known->peak.limit; round++)
        ndl_climb_some(s, s->workers, &spot->worst, MORE_STEPS);
    if (spot->worst.count <= known->peak.limit)
        return NDL_NONE;
    ndl_grade_hot_spot(s, s->workers, spot);
    return spot->needs;
}

static ndl_status revisit_other_version(ndl_search *s, ndl_limits *limits, ndl_error *err)
{
    const ndl_limits *other = s->options.other_version;
    uint32_t *needs = NDL_NEW(s->kept, uint32_t, other->hot_spot_count);
    ndl_spot_search spot;
    for (uint32_t i = 0; needs && i < other->hot_spot_count && ndl_meter_advance(&s->meter, 0); i++)
        needs[i] = revisit(s, &other->hot_spots[i], &spot);
    limits->needs_of_other_version = needs;
    return ndl_search_status(s, err);
}

static ndl_status find_lone_reach(ndl_search *s, ndl_error *err)
{
    bool has_start = s->options.anywhere;
    for (uint32_t i = 0; i < s->map->thing_count; i++)
        has_start |= s->map->things[i].type == 1;
    ndl_reach_options options = ndl_search_reach_options(s);
    options.single_only = !s->options.anywhere;
    ndl_status status =
        has_start ? ndl_reach_find(s->map, s->tree, &options, &s->lone_reach, err) : NDL_OK;
    const ndl_reach *all = s->reach, *lone = s->lone_reach;
    s->multiplayer_differs = !lone || all->flies != lone->flies ||
                             memcmp(all->cells, lone->cells, ndl_grid_size(&all->grid)) != 0 ||
                             memcmp(all->faces, lone->faces, 2 * (size_t)s->map->line_count) != 0;
    ndl_find_multiplayer_poses(s);
    return status;
}

ndl_status ndl_find_hot_spots(ndl_search *s, const ndl_assets *assets, ndl_limits *limits,
                              ndl_error *err)
{
    uint32_t over = 0;
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        over += limits->peaks[c].rating == NDL_RATING_DANGER;
    const ndl_limits *other = s->options.other_version;
    if (!(over || (other && other->hot_spot_count)) || !s->sample_count)
        return NDL_OK;
    ndl_hot_spot *found = NDL_NEW(s->kept, ndl_hot_spot, over * NDL_MAX_HOT_SPOTS);
    ndl_spot_search *spots = NDL_NEW(&s->arena, ndl_spot_search, NDL_MAX_HOT_SPOTS);
    ndl_keyed *order = NDL_NEW(&s->arena, ndl_keyed, s->sample_count + NDL_MAX_HOT_SPOTS);
    uint64_t *owners = NDL_NEW(&s->arena, uint64_t, s->map->line_count);
    ndl_status status = ndl_search_status(s, err);
    if (!status)
        status = ndl_create_small_renderers(s, assets, err);
    if (!status)
        status = find_lone_reach(s, err);
    if (!status && other)
        status = revisit_other_version(s, limits, err);
    limits->hot_spots = found;
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT && !status; c++) {
        ndl_peak *peak = &limits->peaks[c];
        if (peak->rating < NDL_RATING_DANGER || peak->approximate)
            continue;
        spot_list list = {
            .search = s, .counter = c, .limit = peak->limit, .spots = spots, .owners = owners};
        uint32_t before = limits->hot_spot_count;
        status = find_for_counter(&list, order, found, &limits->hot_spot_count, err);
        limits->has_more_hot_spots |= list.is_full;
        if (limits->hot_spot_count == before)
            peak->rating = NDL_RATING_CRITICAL;
    }
    return status;
}

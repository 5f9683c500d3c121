// The coarse search: six directions from a place or two in each square of a grid.
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "limits/search.h"
#include "nodeline/defs.h"

enum {
    USUAL_CELL = 64,
    LEAST_CELL = 16,
    MOST_CELLS = 1 << 17,
    PROBES_ACROSS = 4, // Each way across a cell, in looking for standing room.
    PROBES = PROBES_ACROSS * PROBES_ACROSS,
    LEDGE = 32 * NDL_UNIT, // A place this much higher than the cell's first is sampled too.
    DIRECTIONS = 6,
    TRIAL_SAMPLES = 32,
    BATCH = 16,
    MOST_STARTS = 64,
};

// In units of ndl_worker_effort, at the usual effort. The grid is made finer
// while it costs less than the first, and coarser while it costs more than the second.
#define SMALL_SWEEP 4e6
#define LARGE_SWEEP 1e8

// The places in a cell, for each state. The last is there only for a player who can fly.
enum { FIRST_SPOT, LEDGE_SPOT, FLYING_SPOT };

typedef struct spot {
    ndl_fixed x, y, z;
    bool found;
} spot;

typedef struct sweep {
    ndl_search *search;
    spot *spots; // For each cell, for each state.
    uint32_t state;
} sweep;

static size_t cell_count(const ndl_heat *heat)
{
    return (size_t)heat->columns * heat->rows;
}

static size_t spots_in_cell(const ndl_search *s)
{
    return s->reach->flies ? FLYING_SPOT + 1 : LEDGE_SPOT + 1;
}

static ndl_heat grid_over(ndl_box bounds, int32_t cell_size)
{
    int32_t left = ndl_to_units(bounds.left) & -cell_size;
    int32_t bottom = ndl_to_units(bounds.bottom) & -cell_size;
    return (ndl_heat){.left = ndl_from_units(left),
                      .bottom = ndl_from_units(bottom),
                      .cell_size = cell_size,
                      .columns = (uint32_t)((ndl_to_units(bounds.right) - left) / cell_size + 1),
                      .rows = (uint32_t)((ndl_to_units(bounds.top) - bottom) / cell_size + 1)};
}

// At any height that is well above the floor.
static spot spot_above(const ndl_search *s, const ndl_scene *scene, spot floor, uint64_t *random)
{
    ndl_view top = {.x = floor.x, .y = floor.y, .z = INT32_MAX};
    int32_t least = ndl_to_units(floor.z) + LEDGE / NDL_UNIT;
    if (!floor.found || !ndl_stand_or_fly(s, scene, &top) || ndl_to_units(top.z) < least)
        return (spot){0};
    uint32_t rise = ndl_random_below(random, (uint32_t)(ndl_to_units(top.z) - least) + 1);
    return (spot){floor.x, floor.y, ndl_from_units(least + (int32_t)rise), true};
}

// The probes are shifted and shuffled from cell to cell, so that they line up with no pattern in
// the map.
static void probe_cell(const ndl_search *s, const ndl_scene *scene, size_t cell, spot *spots)
{
    enum { SHUFFLE = 7 }; // Shares no factor with PROBES.
    const ndl_heat *heat = &s->heat;
    uint64_t random = ndl_mix(s->options.seed) + cell;
    uint32_t pitch = (uint32_t)heat->cell_size / PROBES_ACROSS;
    uint32_t probe = ndl_random_below(&random, PROBES);
    uint32_t x = (uint32_t)(cell % heat->columns) * (uint32_t)heat->cell_size +
                 ndl_random_below(&random, pitch);
    uint32_t y = (uint32_t)(cell / heat->columns) * (uint32_t)heat->cell_size +
                 ndl_random_below(&random, pitch);
    for (int i = 0; i < PROBES; i++, probe = (probe + SHUFFLE) % PROBES) {
        ndl_view view = {
            .x = ndl_add(heat->left, ndl_from_units((int32_t)(x + probe % PROBES_ACROSS * pitch))),
            .y = ndl_add(heat->bottom,
                         ndl_from_units((int32_t)(y + probe / PROBES_ACROSS * pitch)))};
        if (!ndl_stand(s, scene, &view))
            continue;
        spot here = {view.x, view.y, view.z, true};
        if (!spots[FIRST_SPOT].found)
            spots[FIRST_SPOT] = here;
        else if (llabs((int64_t)view.z - spots[FIRST_SPOT].z) >= LEDGE &&
                 (!spots[LEDGE_SPOT].found || view.z > spots[LEDGE_SPOT].z))
            spots[LEDGE_SPOT] = here;
    }
    if (s->reach->flies)
        spots[FLYING_SPOT] = spot_above(s, scene, spots[FIRST_SPOT], &random);
}

static void probe_row(void *context, size_t row, uint32_t worker)
{
    const sweep *sw = context;
    ndl_search *s = sw->search;
    if (!ndl_meter_advance(&s->meter, 0))
        return;
    ndl_set_state(s, &s->workers[worker], s->movers.swept[sw->state]);
    for (size_t cell = row * s->heat.columns; cell < (row + 1) * s->heat.columns; cell++)
        probe_cell(s, s->workers[worker].scene, cell,
                   &sw->spots[(sw->state * cell_count(&s->heat) + cell) * spots_in_cell(s)]);
}

static bool add_sample(ndl_search *s, size_t *capacity, ndl_view view, uint32_t state)
{
    if (!NDL_RESERVE(s->samples, *capacity, s->sample_count + 1))
        return false;
    view.things = ndl_is_sought(s, NDL_VISSPRITES);
    s->samples[s->sample_count++] = (ndl_sweep_sample){.view = view, .state = state};
    return true;
}

// The first frame of a game is the one that nobody can avoid, and a start may be in a closet that
// the grid misses.
static bool add_starts(ndl_search *s, size_t *capacity)
{
    ndl_set_state(s, s->workers, s->movers.swept[0]);
    for (uint32_t i = 0; i < s->map->thing_count && s->sample_count < MOST_STARTS; i++) {
        int32_t type = s->map->things[i].type;
        if ((type < 1 || type > NDL_MAX_PLAYERS) && type != NDL_DEATHMATCH_START)
            continue;
        ndl_view view = ndl_in_whole_units(ndl_view_from_thing(s->workers->scene, i));
        if (ndl_stand(s, s->workers->scene, &view) && !add_sample(s, capacity, view, 0))
            return false;
    }
    return true;
}

static bool find_samples(ndl_search *s)
{
    size_t per_state = cell_count(&s->heat) * spots_in_cell(s),
           total = per_state * s->movers.swept_count;
    sweep sw = {.search = s, .spots = calloc(total, sizeof *sw.spots)};
    for (; sw.spots && sw.state < s->movers.swept_count; sw.state++)
        ndl_pool_for(s->pool, s->heat.rows, probe_row, &sw);
    size_t capacity = s->sample_count;
    s->sample_count = 0;
    bool added = sw.spots && add_starts(s, &capacity);
    for (size_t i = 0; added && i < total; i++) {
        const spot *at = &sw.spots[i];
        ndl_view view = {at->x, at->y, at->z, (ndl_angle)ndl_mix(s->options.seed + i), false, 0};
        added = !at->found || add_sample(s, &capacity, view, (uint32_t)(i / per_state));
    }
    free(sw.spots);
    return added;
}

// In the direction that had most visplanes when level.
static void look_up_and_down(ndl_worker *worker, ndl_sweep_sample *sample)
{
    static const int32_t looks[] = {-60, -25, 25, 60};
    ndl_view view = ndl_view_of_sample(sample, NDL_VISPLANES);
    for (size_t i = 0; i < NDL_COUNT(looks); i++) {
        view.look = looks[i];
        uint32_t count = ndl_worker_count_one(worker, &view, NDL_VISPLANES);
        if (count > sample->best.of[NDL_VISPLANES]) {
            sample->best.of[NDL_VISPLANES] = count;
            sample->look = view.look;
        }
    }
}

static void look_round(const ndl_search *s, ndl_worker *worker, ndl_sweep_sample *sample)
{
    ndl_set_state(s, worker, s->movers.swept[sample->state]);
    uint64_t work = ndl_worker_effort(worker);
    ndl_view view = sample->view;
    for (int i = 0; i < DIRECTIONS; i++, view.angle += UINT32_MAX / DIRECTIONS) {
        ndl_counts counts = ndl_worker_count(worker, &view);
        for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
            if (i == 0 || counts.of[c] > sample->best.of[c]) {
                sample->best.of[c] = counts.of[c];
                sample->angles[c] = view.angle;
            }
        }
    }
    if (s->looks && ndl_is_sought(s, NDL_VISPLANES))
        look_up_and_down(worker, sample);
    sample->work = (uint32_t)((ndl_worker_effort(worker) - work) / DIRECTIONS) + 1;
}

static void look_from_batch(void *context, size_t batch, uint32_t worker)
{
    ndl_search *s = context;
    size_t end = NDL_MIN((batch + 1) * BATCH, s->sample_count);
    for (size_t i = batch * BATCH; i < end; i++) {
        if (!ndl_meter_advance(&s->meter, (i + 1) * NDL_PROGRESS_PER_STEP / s->sample_count -
                                              i * NDL_PROGRESS_PER_STEP / s->sample_count))
            return;
        if (!s->samples[i].work)
            look_round(s, &s->workers[worker], &s->samples[i]);
    }
}

// What the sweep would cost, judged from a few of its samples, as if at the usual effort.
static double estimate_work(ndl_search *s)
{
    size_t trials = NDL_MIN(s->sample_count, TRIAL_SAMPLES);
    double work = 0;
    for (size_t i = 0; i < trials; i++) {
        ndl_sweep_sample *sample = &s->samples[(2 * i + 1) * s->sample_count / (2 * trials)];
        look_round(s, s->workers, sample);
        work += (double)sample->work * DIRECTIONS * (double)s->sample_count / (double)trials;
    }
    // The views in flight come on top, so that those on foot are as many as ever.
    return work * NDL_USUAL_EFFORT / s->options.effort / (s->reach->flies ? 2 : 1);
}

static int32_t first_cell_size(const ndl_search *s, ndl_box bounds)
{
    int32_t size = USUAL_CELL;
    for (uint32_t effort = s->options.effort; effort * 3 <= NDL_USUAL_EFFORT; effort *= 4)
        size *= 2;
    for (uint32_t effort = s->options.effort; effort >= 4 * NDL_USUAL_EFFORT && size > LEAST_CELL;
         effort /= 4)
        size /= 2;
    for (ndl_heat heat; heat = grid_over(bounds, size), cell_count(&heat) > MOST_CELLS;)
        size *= 2;
    return size;
}

// Halving the cells makes four times the work.
static bool choose_grid(ndl_search *s)
{
    enum { LARGEST_CELL = 1 << 15 };
    ndl_box bounds = ndl_map_bounds(s->map);
    s->heat = grid_over(bounds, first_cell_size(s, bounds));
    if (!find_samples(s))
        return false;
    double work = estimate_work(s);
    int32_t size = s->heat.cell_size;
    if (work * 4 < SMALL_SWEEP && size > LEAST_CELL && cell_count(&s->heat) * 4 <= MOST_CELLS)
        size /= 2;
    for (; work > LARGE_SWEEP && size < LARGEST_CELL; size *= 2)
        work /= 4;
    if (size == s->heat.cell_size)
        return true;
    s->heat = grid_over(bounds, size);
    return find_samples(s);
}

void ndl_add_heat(ndl_search *s, const ndl_view *view, ndl_counter counter, uint32_t count)
{
    const ndl_heat *heat = &s->heat;
    uint32_t column = (uint32_t)ndl_sub(view->x, heat->left) / NDL_UNIT / (uint32_t)heat->cell_size;
    uint32_t row = (uint32_t)ndl_sub(view->y, heat->bottom) / NDL_UNIT / (uint32_t)heat->cell_size;
    if (column < heat->columns && row < heat->rows) {
        uint32_t *highest = &s->heat_cells[row * heat->columns + column].of[counter];
        *highest = NDL_MAX(*highest, count);
    }
}

ndl_status ndl_sweep(ndl_search *s, ndl_error *err)
{
    if (!choose_grid(s))
        return ndl_out_of_memory(err);
    ndl_pool_for(s->pool, (s->sample_count + BATCH - 1) / BATCH, look_from_batch, s);
    s->heat.cells = s->heat_cells = NDL_NEW(s->kept, ndl_counts, cell_count(&s->heat));
    for (size_t i = 0; s->heat_cells && i < s->sample_count; i++)
        for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
            ndl_add_heat(s, &s->samples[i].view, c, s->samples[i].best.of[c]);
    return ndl_search_status(s, err);
}

// The state of one map's search, and its steps.
//
// The search sweeps a grid of places, climbs from the busiest of them, and explains the peaks.
// Every task is seeded by its number and budgets count work, not time, so results repeat.
#ifndef NDL_LIMITS_SEARCH_H
#define NDL_LIMITS_SEARCH_H

#include "base/meter.h"
#include "nodeline/limits.h"
#include "reach/reach.h"
#include "render/renderer.h"

enum { NDL_USUAL_EFFORT = 100, NDL_PROGRESS_PER_STEP = 1 << 20 };

// A mover is a set of sectors that move together. A state gives the number of each mover's pose.
typedef struct ndl_movers {
    uint32_t count;
    ndl_groups sectors;
    const uint32_t *of_sector; // NDL_NONE for one that stays still.
    // The states that the grid is swept in: as the map starts, then with everything at its widest.
    const uint8_t *swept[2];
    uint32_t swept_count;
} ndl_movers;

// One thread's own scene and renderer.
typedef struct ndl_worker {
    ndl_scene *scene;
    ndl_renderer *renderer;
    uint8_t *state;
    uint64_t views;
    ndl_error err; // Once it has a status, every count is 0.
} ndl_worker;

// A place of the sweep, with the best of the directions that were tried there.
typedef struct ndl_sample {
    ndl_view view;  // Its angle is the first to try.
    uint32_t state; // Among those swept.
    uint32_t work;  // For one view.
    ndl_counts best;
    ndl_angle angles[NDL_COUNTER_COUNT];
} ndl_sample;

// The best view that one climb has found.
typedef struct ndl_climber {
    ndl_counter counter;
    uint32_t count;
    ndl_view view;
    uint8_t *state;
    uint64_t random;
} ndl_climber;

typedef struct ndl_search {
    const ndl_map *map;
    const ndl_tree *tree;
    ndl_limits_options options; // With the defaults filled in.
    ndl_arena arena;
    ndl_survey survey;
    ndl_reach *reach;
    ndl_movers movers;
    bool stand_ins; // The things have no real sprites.

    ndl_pool *pool;
    ndl_worker *workers;
    ndl_meter meter;

    ndl_sample *samples;
    size_t sample_count;
    ndl_heat heat;
    ndl_counts *heat_cells;
    ndl_climber peaks[NDL_COUNTER_COUNT];

    ndl_arena *kept; // Owns what the result leads to.
} ndl_search;

static inline bool ndl_is_sought(const ndl_search *s, ndl_counter counter)
{
    return s->options.counters >> counter & 1;
}

static inline ndl_view ndl_in_whole_units(ndl_view view)
{
    return (ndl_view){view.x & -NDL_UNIT, view.y & -NDL_UNIT, view.z & -NDL_UNIT, view.angle,
                      view.things};
}

// How much the worker has done so far, in units that take some tens of nanoseconds.
static inline uint64_t ndl_worker_task(const ndl_worker *worker)
{
    return worker->renderer->visibility.work;
}

// ---- limits.c ----

// ndl_limits_search on a borrowed pool, which may be running the caller. `s` is overwritten, and
// stays usable afterwards but for its heat grid, which belongs to `out`. Free it even on failure,
// and before the pool.
NDL_NODISCARD ndl_status ndl_search_run(ndl_search *s, const ndl_map *map, const ndl_tree *tree,
                                        const ndl_assets *assets, const ndl_limits_options *options,
                                        ndl_pool *pool, ndl_limits **out, ndl_error *err);
void ndl_search_free(ndl_search *s);

// ---- workers.c ----

NDL_NODISCARD ndl_status ndl_create_workers(ndl_search *s, const ndl_assets *assets,
                                            ndl_error *err);
void ndl_free_workers(ndl_search *s);

// The first failure of any worker, or that the work is cancelled.
NDL_NODISCARD ndl_status ndl_search_status(ndl_search *s, ndl_error *err);

ndl_counts ndl_worker_count(ndl_worker *worker, const ndl_view *view);

// Quicker, for most counters.
uint32_t ndl_worker_count_one(ndl_worker *worker, const ndl_view *view, ndl_counter counter);

// NULL after a failure.
const ndl_draw_list *ndl_worker_survey(ndl_worker *worker, const ndl_view *view);

// ---- poses.c ----

// Test the arena for failure.
void ndl_find_movers(ndl_search *s);

// The most poses that any of its sectors has.
uint32_t ndl_pose_count(const ndl_search *s, uint32_t mover);

void ndl_set_pose(const ndl_search *s, ndl_worker *worker, uint32_t mover, uint8_t pose);
void ndl_set_state(const ndl_search *s, ndl_worker *worker, const uint8_t *state);

// ---- standing.c ----

// Whether a player can be at the view's x and y while the sectors are as in `scene`. If so, sets
// its z.
bool ndl_stand(const ndl_search *s, const ndl_scene *scene, ndl_view *view);

// ---- sweep.c ----

// Fills the samples and the heat grid.
NDL_NODISCARD ndl_status ndl_sweep(ndl_search *s, ndl_error *err);

void ndl_add_heat(ndl_search *s, const ndl_view *view, ndl_counter counter, uint32_t count);

// ---- climb.c ----

// Fills the peaks.
NDL_NODISCARD ndl_status ndl_climb(ndl_search *s, ndl_error *err);

// ---- peaks.c ----

NDL_NODISCARD ndl_status ndl_explain_peaks(ndl_search *s, ndl_peak peaks[NDL_COUNTER_COUNT],
                                           ndl_error *err);

#endif

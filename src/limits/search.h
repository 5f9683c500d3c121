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
    // For each mover, a bit for each pose: those that it leaves by itself, and those that only a
    // multiplayer game can bring about.
    uint8_t *passing, *multiplayer;
} ndl_movers;

// One thread's own scene and renderer.
typedef struct ndl_worker {
    ndl_scene *scene;
    ndl_renderer *renderer;
    ndl_renderer *small_renderer; // With the status bar. Only for hot spots.
    uint8_t *state;
    uint64_t views;
    ndl_error err; // Once it has a status, every count is 0.
} ndl_worker;

// A place of the sweep, with the best of the directions that were tried there.
typedef struct ndl_sweep_sample {
    ndl_view view;  // Its angle is the first to try.
    uint32_t state; // Among those swept.
    uint32_t work;  // For one view.
    ndl_counts best;
    ndl_angle angles[NDL_COUNTER_COUNT];
    int32_t look; // For visplanes, which are all that it changes.
} ndl_sweep_sample;

static inline ndl_view ndl_view_of_sample(const ndl_sweep_sample *sample, ndl_counter counter)
{
    return (ndl_view){sample->view.x,
                      sample->view.y,
                      sample->view.z,
                      sample->angles[counter],
                      counter == NDL_VISSPRITES,
                      counter == NDL_VISPLANES ? sample->look : 0};
}

// The terms on which a view counts. Zeroed, they are none: every wall, anywhere in reach.
typedef struct ndl_terms {
    bool as_original;      // No wall past the last drawseg.
    uint32_t forbidden;    // NDL_NEEDS_ bits.
    const ndl_box *within; // May be NULL.
} ndl_terms;

// The best view that one climb has found.
typedef struct ndl_climber {
    ndl_counter counter;
    uint32_t count;
    ndl_view view;
    uint8_t *state;
    uint64_t random;
    ndl_terms terms;
} ndl_climber;

typedef struct ndl_search {
    const ndl_map *map;
    const ndl_tree *tree;
    ndl_limits_options options; // With the defaults filled in.
    ndl_arena arena;
    ndl_survey survey;
    ndl_player_size body;
    ndl_reach *reach;
    ndl_reach *lone_reach; // Only for hot spots. NULL if player 1 has no start.
    ndl_movers movers;
    bool looks;          // A player can look up and down.
    bool has_other_iwad; // Than the target's game's.
    bool stand_ins;      // The things have no real sprites.

    ndl_pool *pool;
    ndl_worker *workers;
    ndl_meter meter;

    ndl_sweep_sample *samples;
    size_t sample_count;
    ndl_heat heat;
    ndl_counts *heat_cells;
    ndl_climber peaks[NDL_COUNTER_COUNT];

    uint32_t *sector_amounts, *line_amounts; // Scratch space for explaining a view.
    bool multiplayer_differs; // Its players get somewhere, or move something, that a lone one
                              // cannot.

    ndl_arena *kept; // Owns what the result leads to.
} ndl_search;

static inline bool ndl_is_sought(const ndl_search *s, ndl_counter counter)
{
    return s->options.counters >> counter & 1;
}

static inline ndl_view ndl_in_whole_units(ndl_view view)
{
    return (ndl_view){view.x & -NDL_UNIT, view.y & -NDL_UNIT, view.z & -NDL_UNIT,
                      view.angle,         view.things,        view.look};
}

// How much the worker has done so far, in units that take some tens of nanoseconds.
static inline uint64_t ndl_worker_effort(const ndl_worker *worker)
{
    return worker->renderer->visibility.work +
           (worker->small_renderer ? worker->small_renderer->visibility.work : 0);
}

// ---- limits.c ----

// ndl_limits_search on a borrowed pool, which may be running the caller. `s` is overwritten, and
// stays usable afterwards but for its heat grid, which belongs to `out`. Free it even on failure,
// and before the pool.
NDL_NODISCARD ndl_status ndl_search_run(ndl_search *s, const ndl_map *map, const ndl_tree *tree,
                                        const ndl_assets *assets, const ndl_limits_options *options,
                                        ndl_pool *pool, ndl_limits **out, ndl_error *err);
void ndl_search_free(ndl_search *s);

// For any kind of game. They borrow from `s->reach`, once there is one.
ndl_reach_options ndl_search_reach_options(const ndl_search *s);

// ---- workers.c ----

NDL_NODISCARD ndl_status ndl_create_workers(ndl_search *s, const ndl_assets *assets,
                                            ndl_error *err);
void ndl_free_workers(ndl_search *s);

// The first failure of any worker, or that the work is cancelled.
NDL_NODISCARD ndl_status ndl_search_status(ndl_search *s, ndl_error *err);

ndl_counts ndl_worker_count(ndl_worker *worker, const ndl_view *view);

// Quicker, for most counters.
uint32_t ndl_worker_count_one(ndl_worker *worker, const ndl_view *view, ndl_counter counter);

// The same, on a climber's terms. Sets the view's z, or returns 0 if no player can stand there.
uint32_t ndl_worker_measure(const ndl_search *s, ndl_worker *worker, const ndl_climber *c,
                            ndl_view *view);

NDL_NODISCARD ndl_status ndl_create_small_renderers(ndl_search *s, const ndl_assets *assets,
                                                    ndl_error *err);

// As the next, but much quicker: only the walls' faces and sectors are known.
const ndl_draw_list *ndl_worker_list_walls(ndl_worker *worker, ndl_view view);

// NULL after a failure.
const ndl_draw_list *ndl_worker_survey(ndl_worker *worker, const ndl_view *view);

// ---- poses.c ----

// Test the arena for failure.
void ndl_find_movers(ndl_search *s);

// The most poses that any of its sectors has.
uint32_t ndl_pose_count(const ndl_search *s, uint32_t mover);

// Fills `multiplayer`, from the lone player's reach.
void ndl_find_multiplayer_poses(ndl_search *s);

// The first mover from `first` on that `state` has in a pose that it leaves by itself, or NDL_NONE.
uint32_t ndl_next_passing_mover(const ndl_search *s, const uint8_t *state, uint32_t first);

// Puts each mover in a pose with the heights of one of these moves, if it has one. They may be
// those of another version of the map, whose sectors have other numbers.
void ndl_state_like(const ndl_search *s, const ndl_sector_move *moves, uint32_t count,
                    uint8_t *state);

void ndl_set_pose(const ndl_search *s, ndl_worker *worker, uint32_t mover, uint8_t pose);
void ndl_set_state(const ndl_search *s, ndl_worker *worker, const uint8_t *state);

// ---- standing.c ----

// Whether a player can be at the view's x and y while the sectors are as in `scene`. If so, sets
// its z: to a standing player's or, if he `flies`, to the nearest that there is room for.
bool ndl_place_eye(const ndl_search *s, const ndl_reach *reach, const ndl_scene *scene, bool flies,
                   ndl_view *view);

static inline bool ndl_stand(const ndl_search *s, const ndl_scene *scene, ndl_view *view)
{
    return ndl_place_eye(s, s->reach, scene, false, view);
}

static inline bool ndl_stand_or_fly(const ndl_search *s, const ndl_scene *scene, ndl_view *view)
{
    return ndl_place_eye(s, s->reach, scene, s->reach->flies, view);
}

// Whether a view is above a standing player's, in a map where he can fly.
static inline bool ndl_is_aloft(const ndl_search *s, const ndl_scene *scene, ndl_view view)
{
    ndl_fixed z = view.z;
    return s->reach->flies && ndl_stand(s, scene, &view) && z > view.z;
}

// ---- sweep.c ----

// Fills the samples and the heat grid.
NDL_NODISCARD ndl_status ndl_sweep(ndl_search *s, ndl_error *err);

void ndl_add_heat(ndl_search *s, const ndl_view *view, ndl_counter counter, uint32_t count);

// ---- climb.c ----

// Tries other poses for the movers in view, and then takes some steps.
void ndl_climb_some(const ndl_search *s, ndl_worker *worker, ndl_climber *c, uint32_t steps);

// Another look near this one, if the game has any and it matters to the counter.
int32_t ndl_other_look(const ndl_search *s, ndl_counter counter, int32_t look, uint64_t *random);

// Fills the peaks.
NDL_NODISCARD ndl_status ndl_climb(ndl_search *s, ndl_error *err);

// ---- peaks.c ----

NDL_NODISCARD ndl_status ndl_explain_peaks(ndl_search *s, ndl_peak peaks[NDL_COUNTER_COUNT],
                                           ndl_error *err);

// Puts back the movers without which the count is still `enough`, and the look and the height
// likewise. The worker is in the climber's state, before and after.
void ndl_put_back_movers(const ndl_search *s, ndl_worker *worker, ndl_climber *c, uint32_t enough);

// False if memory runs out.
bool ndl_explain_view(ndl_search *s, const ndl_climber *found, ndl_peak *peak);

// ---- hot_spots.c ----

// A hot spot while it is being searched.
typedef struct ndl_spot_search {
    ndl_climber worst, easiest, trial;
    uint8_t *spare_state;
    uint32_t needs;       // Of `easiest`.
    ndl_box bounds, area; // Round its samples with room to climb, and round those that overflow.
    uint32_t seed_count;
    uint32_t seeds[48]; // Its busiest samples.
} ndl_spot_search;

NDL_NODISCARD ndl_status ndl_find_hot_spots(ndl_search *s, const ndl_assets *assets,
                                            ndl_limits *limits, ndl_error *err);

// ---- grading.c ----

// Moves a climber to whichever of the spot's seeds counts most on its terms, if any counts more.
void ndl_start_from_best_seed(const ndl_search *s, ndl_worker *worker, ndl_spot_search *spot,
                              ndl_climber *c);

// Fills `easiest` and `needs`, for a spot whose `worst` overflows.
void ndl_grade_hot_spot(const ndl_search *s, ndl_worker *worker, ndl_spot_search *spot);

#endif

// The state of one map's fitting, and its steps.
//
// Each round searches the map for busy views, then alternates between refreshing those views and
// trying changes to the tree against the busiest. Every task is seeded by its number and the budget
// counts work, so results repeat on any number of threads.
//
// Each side of a linedef gets a bit for each sample view in which it needs a plane of its own, and
// the union of those bits prices a subsector without drawing. A subtree that those views see is
// regrown: at random, by looking ahead at the prices, or with one partition hoisted to its top. If
// it is cheap enough it is measured, and kept if the views' weighted counts fall.
#ifndef NDL_FIT_FITTER_H
#define NDL_FIT_FITTER_H

#include "limits/search.h"
#include "nodeline/fit.h"
#include "nodes/bsp/regrow.h"

// Units of ndl_visibility.work in about a second on two cores.
#define NDL_WORK_PER_SECOND 100000000U

enum { NDL_SAMPLE_VIEW_COUNT = NDL_COSTED_VIEWS, NDL_TRIALS_AT_ONCE = 8 };

// A view that is kept because it is the busiest known for its patch of floor and its direction.
typedef struct ndl_probe {
    ndl_view view;
    const uint8_t *state; // Of the movers.
    ndl_counts counts;    // When it was last measured.
    float strain;
    bool is_off_floor; // The eye is not at a standing player's height.
} ndl_probe;

// How much a view's counts matter: 1 at the highest visplane count, and falling fast below.
typedef struct ndl_scales {
    ndl_counts peaks;
    float weights[NDL_COUNTER_COUNT];
} ndl_scales;

// A probe that judges changes to the tree. Its counts are those of the current tree.
typedef struct ndl_sample_view {
    ndl_probe probe;
    uint64_t bits; // its own, in the visplane costs.
    float weight;  // How many probes it stands for.
    uint32_t
        *reached; // For each subsector and one more: how many before it the view's walk visits.
    size_t reached_capacity;
} ndl_sample_view;

// One thread's own.
typedef struct ndl_bench {
    ndl_worker *worker; // Its renderer is for the current tree.
    ndl_grafter grafter;
    ndl_shape shape;
    uint64_t work;
} ndl_bench;

typedef struct ndl_trial {
    ndl_graft graft;
    float gain; // Above 0 if the graft is worth having.
} ndl_trial;

typedef struct ndl_fitter {
    const ndl_map *map;
    const ndl_fit_options *options;
    ndl_pool *pool;
    ndl_editor editor;
    ndl_tree *tree;    // Made from the editor's shape.
    bool fits_dos;     // The first tree did, so all must.
    ndl_search search; // This round's. Its workers are moved on to each new tree.
    ndl_bench *benches;
    uint64_t tasks; // Run so far, for seeds.
    uint64_t work;  // Of the searches, in units of ndl_visibility.work. The benches have the rest.

    ndl_probe *probes; // The most strained first.
    size_t probe_count, probe_capacity;
    ndl_arena states; // Of the probes.
    ndl_scales scales;
    ndl_sample_view sample_views[NDL_SAMPLE_VIEW_COUNT];
    uint32_t sample_count;
    ndl_visplane_cost *visplane_costs;
    ndl_trial trials[NDL_TRIALS_AT_ONCE];
} ndl_fitter;

// Functions that return bool give false if memory runs out.

// ---- strain.c ----

// Whether any counter that a tree can lower is over its limit, or close to it.
bool ndl_needs_fitting(ndl_counts peaks, ndl_target target);

ndl_scales ndl_scales_for(ndl_counts peaks, ndl_target target);
float ndl_strain(const ndl_scales *scales, ndl_counts counts);

// Whether a tree with these peaks is to be preferred to one with `other`'s: it pushes no counter
// over its limit, and is lower on the first that differs, visplanes first.
bool ndl_peaks_are_better(ndl_counts peaks, ndl_counts other, ndl_target target);

// ---- probes.c ----

ndl_counts ndl_measure_probe(const ndl_fitter *f, ndl_bench *bench, const ndl_probe *probe);

// Adds the busiest views of the round's search.
bool ndl_add_search_probes(ndl_fitter *f);

// Measures the busiest probes again, looks round them for busier views, and sets the scales.
bool ndl_refresh_probes(ndl_fitter *f);

// ---- sample_views.c ----

// Chooses them from the probes, and works out what each seg costs them.
void ndl_choose_sample_views(ndl_fitter *f);

// Brings the samples up to date with the current tree.
bool ndl_refresh_sample_views(ndl_fitter *f);

// Whether the sample's view visits a subsector of the subtree at this step.
bool ndl_sample_reaches(const ndl_fitter *f, const ndl_sample_view *sample, uint32_t step);

// ---- trials.c ----

// Makes the editor's shape the current tree, for the workers too.
bool ndl_remake_tree(ndl_fitter *f);

// Tries a few changes side by side, and keeps those that help.
bool ndl_try_changes(ndl_fitter *f);

// ---- rounds.c ----

// For a search that stops when the meter is cancelled, but does not advance it.
ndl_limits_options ndl_fit_search_options(const ndl_fit_options *options, ndl_meter *meter);

// Improves the partitioning within about `budget` units of ndl_visibility.work, and advances the
// meter by up to its total.
NDL_NODISCARD ndl_status ndl_fit_tree(ndl_bsp *bsp, const ndl_fit_options *options, uint64_t budget,
                                      ndl_pool *pool, ndl_meter *meter, ndl_error *err);

#endif

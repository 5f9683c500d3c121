// Building trees that keep a map within the original renderer's limits.
//
// The tree decides the drawing order and where segs are split, and so how many visplanes a view
// needs. This changes the tree where the busiest views look, and keeps what lowers their measured
// counts. Geometry, textures and play stay the same.
#ifndef NODELINE_FIT_H
#define NODELINE_FIT_H

#include "nodeline/build.h"
#include "nodeline/limits.h"

NDL_BEGIN_DECLS

#define NDL_DEFAULT_FIT_BUDGET 60U
#define NDL_MAX_FIT_BUDGET 100000U

typedef struct ndl_fit_options {
    // The most work for each map, in units that take about a second on two cores. It counts work,
    // not time, so the result is the same on any machine. 0: NDL_DEFAULT_FIT_BUDGET.
    uint32_t budget;
    // As in ndl_limits_options.
    ndl_target target;
    bool anywhere, is_static;
    const ndl_assets *assets;    // May be NULL, as for ndl_limits_search.
    const struct ndl_defs *defs; // With any patches. NULL: the original's.
} ndl_fit_options;

typedef enum ndl_fit_outcome {
    NDL_FIT_SKIPPED, // The map cannot have vanilla nodes. It got the usual tree, and a warning.
    NDL_FIT_DEFAULT_TREE, // The usual tree is safe, or nothing better was found.
    NDL_FIT_NEW_TREE,
    NDL_FIT_INPUT_TREE, // Nothing beat the nodes that the map had, so they are kept.
} ndl_fit_outcome;

typedef struct ndl_fitted_map {
    ndl_fit_outcome outcome;
    // The worst views with the usual tree, and with the one that is written. Each comes from a
    // search that the fitting did not see. NULL if the map was skipped.
    const ndl_limits *before, *after;
    // The same for the map's own nodes. NULL unless they are sound and there was fitting to do.
    const ndl_limits *input;
} ndl_fitted_map;

typedef struct ndl_fit {
    const ndl_fitted_map *maps; // One for each of the WAD's maps, whether it was built or not.
    uint32_t map_count;
} ndl_fit;

// As ndl_build_wad, which must be asked for vanilla or automatic nodes. A map that still overflows
// is no failure: see the rating of its `after`.
NDL_NODISCARD ndl_status ndl_fit_wad(const ndl_wad *wad, const ndl_build_options *building,
                                     const ndl_fit_options *options, ndl_build **build,
                                     ndl_fit **fit, ndl_error *err);

void ndl_fit_free(ndl_fit *fit);

NDL_END_DECLS

#endif

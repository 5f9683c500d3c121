// Pictures of a map from above, as SVG or PNG.
#ifndef NODELINE_PLAN_H
#define NODELINE_PLAN_H

#include "nodeline/estimate.h"
#include "nodeline/limits.h"

NDL_BEGIN_DECLS

// In pixels, across or down.
#define NDL_MIN_PLAN_SIZE 64
#define NDL_MAX_PLAN_SIZE 8192

typedef enum ndl_plan_layer {
    NDL_PLAN_WALLS, // Floors, walls and steps. Always drawn.
    NDL_PLAN_GRID,
    NDL_PLAN_HEIGHTS,
    NDL_PLAN_DOORS, // Also lifts, switches, teleporters and exits.
    NDL_PLAN_SECRETS,
    NDL_PLAN_KEYS,
    NDL_PLAN_THINGS,
    NDL_PLAN_LEGEND,     // With the title and the scale.
    NDL_PLAN_SUBSECTORS, // This and the next need a tree, and are drawn only when asked for.
    NDL_PLAN_PARTITIONS,
    NDL_PLAN_LAYER_COUNT,
} ndl_plan_layer;

// Such as "secrets".
const char *ndl_plan_layer_name(ndl_plan_layer layer);

typedef enum ndl_plan_format { NDL_PLAN_SVG, NDL_PLAN_PNG } ndl_plan_format;

typedef enum ndl_plan_mark_kind {
    NDL_MARK_OBSTACLE,
    NDL_MARK_TRAP,
    NDL_MARK_OVERFLOW
} ndl_plan_mark_kind;

typedef struct ndl_plan_mark {
    ndl_plan_mark_kind kind;
    ndl_vertex at;
} ndl_plan_mark;

typedef struct ndl_plan_options {
    ndl_plan_format format;
    uint32_t width, height; // Pixels. 0: 1600 across, and as high as the map needs.
    uint32_t show, hide;    // Bit 1 << layer for each that is added or left out.
    ndl_target target;      // Whose specials and things the numbers mean.
    const ndl_tree *tree;
    // Heat takes the place of heights and subsectors. It is that of `counter` if there is a search,
    // or else that of `risk` if there is an estimate.
    const ndl_limits *limits;
    ndl_counter counter;
    const ndl_estimate *estimate;
    ndl_risk risk;
    // A playtest's: where the player was after each tic, and what it found.
    const ndl_vertex *route;
    const ndl_plan_mark *marks;
    uint32_t route_count, mark_count;
} ndl_plan_options;

// Makes the bytes of a picture file. The same input gives the same bytes.
NDL_NODISCARD ndl_status ndl_plan_draw(const ndl_map *map, const ndl_plan_options *options,
                                       ndl_buffer *out, ndl_error *err);

NDL_END_DECLS

#endif

// A map as one path for each ink, in map units. SVG, PNG and the report's page all show this.
#ifndef NDL_PLAN_DRAWING_H
#define NDL_PLAN_DRAWING_H

#include "map/survey.h"
#include "plan/inks.h"
#include "plan/path.h"

typedef struct ndl_drawing {
    ndl_path paths[NDL_INK_COUNT];
    ndl_arena arena;
    ndl_survey survey;
    uint32_t *face_stamps, stamp;    // A face is already traced if its stamp is the latest.
    double left, bottom, right, top; // At least 64 units each way.
    int32_t lowest_floor, highest_floor;
    uint32_t layers; // Bit 1 << layer for each that is drawn.
} ndl_drawing;

// Uses the options' layers, target and tree. The caller frees the drawing even after a failure.
NDL_NODISCARD ndl_status ndl_drawing_make(const ndl_map *map, const ndl_plan_options *options,
                                          ndl_drawing *out, ndl_error *err);

void ndl_drawing_free(ndl_drawing *drawing);

static inline bool ndl_drawing_shows(const ndl_drawing *drawing, ndl_plan_layer layer)
{
    return drawing->layers >> layer & 1;
}

// Adds the loops round the areas that are mainly this sector's.
void ndl_trace_sector(ndl_drawing *drawing, uint32_t sector, ndl_path *path);

void ndl_trace_line(const ndl_map *map, uint32_t line, ndl_path *path);

// The part of ndl_drawing_make that adds the subsectors and partitions.
NDL_NODISCARD ndl_status ndl_draw_tree(ndl_drawing *drawing, const ndl_map *map,
                                       const ndl_tree *tree, ndl_error *err);

#endif

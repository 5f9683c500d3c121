// The room that a player's body takes.
#ifndef NDL_REACH_BODY_H
#define NDL_REACH_BODY_H

#include "map/line_index.h"
#include "nodeline/render.h"

enum { NDL_BODY_RADIUS = 16, NDL_BODY_STEP = 24 * NDL_UNIT };

static inline ndl_fixed ndl_body_height(ndl_target target)
{
    return (target == NDL_TARGET_HEXEN ? 64 : 56) * NDL_UNIT;
}

static inline ndl_fixed ndl_body_eye_height(ndl_target target)
{
    return target == NDL_TARGET_HEXEN ? 48 * NDL_UNIT : NDL_EYE_HEIGHT;
}

typedef struct ndl_body_room {
    ndl_fixed floor, ceiling;
    uint32_t underfoot; // The sector with that floor.
} ndl_body_room;

// Narrows the room by every sector that the body overlaps. False if a linedef blocks it.
bool ndl_fit_body(const ndl_box_index *lines, const ndl_scene *scene, ndl_vertex point,
                  ndl_body_room *r);

#endif

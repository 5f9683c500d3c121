// The room that a player's body takes.
#ifndef NDL_REACH_BODY_H
#define NDL_REACH_BODY_H

#include "defs/targets/dialects.h"
#include "map/line_index.h"
#include "nodeline/scene.h"

typedef struct ndl_body_room {
    ndl_fixed floor, ceiling;
    uint32_t underfoot; // The sector with that floor.
} ndl_body_room;

// Narrows the room by every sector that the body overlaps. False if a linedef blocks it.
// `radius` is in whole units.
bool ndl_fit_body(const ndl_box_index *lines, const ndl_scene *scene, ndl_vertex point,
                  int32_t radius, ndl_body_room *r);

#endif

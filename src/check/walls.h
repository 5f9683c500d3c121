// The three parts of a sidedef, and how much of each is drawn.
#ifndef NDL_CHECK_WALLS_H
#define NDL_CHECK_WALLS_H

#include "check/inspection.h"

typedef enum ndl_part { NDL_UPPER, NDL_MIDDLE, NDL_LOWER, NDL_PART_COUNT } ndl_part;

const char *ndl_part_name(ndl_part part);
const char *ndl_part_texture(const ndl_side *side, ndl_part part);

// In whole units.
typedef struct ndl_strip {
    int32_t top, bottom;
} ndl_strip;

// What a part covers as a solid wall, with the sectors before and behind the face at these heights.
// `far` is NULL for a one-sided wall. Nothing is drawn unless the top is above the bottom.
ndl_strip ndl_part_strip(ndl_part part, const ndl_pose *near, const ndl_pose *far);

bool ndl_has_sky(const ndl_inspection *in, uint32_t sector);

// Whether a part is left out between two skies.
static inline bool ndl_is_under_sky(const ndl_inspection *in, uint32_t face, ndl_part part)
{
    uint32_t far = ndl_face_neighbour(in->map, face);
    return part == NDL_UPPER && far != NDL_NONE && ndl_has_sky(in, far) &&
           ndl_has_sky(in, ndl_face_sector(in->map, face));
}

#endif

// What a target's renderer does that changes its counts.
#ifndef NDL_RENDER_COUNTERS_H
#define NDL_RENDER_COUNTERS_H

#include "nodeline/render.h"

typedef struct ndl_plane_rules {
    bool splits_by_special; // Floors are kept apart by their sectors' specials,
    int32_t least_special;  // from this one on.
    bool marks_by_special;  // A line between two specials bounds the floor.
} ndl_plane_rules;

ndl_plane_rules ndl_target_plane_rules(ndl_target target);

#endif

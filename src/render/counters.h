// What a target's renderer does that changes its counts.
#ifndef NDL_RENDER_COUNTERS_H
#define NDL_RENDER_COUNTERS_H

#include "nodeline/render.h"

typedef struct ndl_plane_rules {
    bool splits_by_special;  // Floors are kept apart by their sectors' specials,
    int32_t least_special;   // from this one on.
    bool marks_by_special;   // A line between two specials bounds the floor.
    uint32_t spent_specials; // A bit for each that is cleared as the level starts.
} ndl_plane_rules;

ndl_plane_rules ndl_target_plane_rules(ndl_target target);

// Of the view window over its status bar.
uint32_t ndl_target_window_height(ndl_target target);

// Whether its players can look up and down by ndl_view.look.
bool ndl_target_looks(ndl_target target);

#endif

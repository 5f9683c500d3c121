// What can be seen and heard from where.
#ifndef NDL_SIM_PHYSICS_SENSES_H
#define NDL_SIM_PHYSICS_SENSES_H

#include "sim/core/overruns.h"

// The heights between which a line of sight or of fire is still clear, as slopes.
typedef struct ndl_window {
    ndl_fixed bottom, top;
} ndl_window;

// Narrows the window to the opening between two sectors, which is `distance` from an eye at height
// `z`. A floor or ceiling that the two share hides nothing. Returns whether any of it is left.
static inline bool ndl_narrow_window(ndl_window *window, const ndl_sector_state *a,
                                     const ndl_sector_state *b, ndl_fixed z, ndl_fixed distance)
{
    if (a->floor != b->floor) {
        ndl_fixed slope = ndl_div(NDL_MAX(a->floor, b->floor) - z, distance);
        window->bottom = NDL_MAX(window->bottom, slope);
    }
    if (a->ceiling != b->ceiling) {
        ndl_fixed slope = ndl_div(NDL_MIN(a->ceiling, b->ceiling) - z, distance);
        window->top = NDL_MIN(window->top, slope);
    }
    return window->top > window->bottom;
}

// Whether REJECT says that there is no need to look.
static inline bool ndl_is_rejected(ndl_world *world, const ndl_object *viewer,
                                   const ndl_object *subject)
{
    ndl_bytes reject = world->level->reject;
    uint64_t bit = (uint64_t)viewer->sector * world->sectors.count + subject->sector;
    uint8_t byte = bit / 8 < reject.size
                       ? reject.data[bit / 8]
                       : ndl_overrun_reject(world, (size_t)(bit / 8 - reject.size));
    return byte >> bit % 8 & 1;
}

// Whether any part of `subject` is in view of the viewer's eyes, whichever way it faces.
bool ndl_check_sight(ndl_world *world, const ndl_object *viewer, const ndl_object *subject);

// Makes `source` the last thing heard in every sector that a noise in `sector` reaches.
void ndl_noise_alert(ndl_world *world, const ndl_object *source, uint32_t sector);

#endif

// Finding how one map must be moved, turned and mirrored to lie on another.
#ifndef NDL_CATALOG_ALIGN_H
#define NDL_CATALOG_ALIGN_H

#include "catalog/fingerprints/walks.h"

typedef struct ndl_position {
    double x, y;
} ndl_position;

// Mirrors from left to right if it says so, then turns about the origin, then shifts.
typedef struct ndl_placement {
    bool mirrors;
    double cosine, sine;
    ndl_position shift;
} ndl_placement;

static inline ndl_position ndl_place(const ndl_placement *placement, ndl_grid_point spot)
{
    double x = placement->mirrors ? -spot.x : spot.x, y = spot.y;
    return (ndl_position){x * placement->cosine - y * placement->sine + placement->shift.x,
                          x * placement->sine + y * placement->cosine + placement->shift.y};
}

// Returns how many different walks of `a` the best placement puts on their like in `b`. Test the
// arena for failure.
uint32_t ndl_align(ndl_arena *arena, const ndl_walks *a, const ndl_walks *b, ndl_placement *out);

#endif

// The cells as sight meets them when it heads north-east or, mirrored, north-west. Sight is mutual,
// so the other two quarters are not needed.
#ifndef NDL_NODES_REJECT_SWEEP_H
#define NDL_NODES_REJECT_SWEEP_H

#include "nodes/reject/beam.h"
#include "nodes/reject/places.h"

enum { NDL_SWEEPS = 2 };

// An opening by which such sight can leave a room.
typedef struct ndl_portal {
    ndl_post left, right;
    uint32_t room; // Beyond it.
} ndl_portal;

// A cell that is not void. Nearly every portal leads to a later room.
typedef struct ndl_room {
    uint32_t first_portal, first_claim; // The next room's are where these end.
} ndl_room;

typedef struct ndl_sweep {
    bool is_mirrored;
    uint32_t room_count;
    ndl_room *rooms;
    ndl_portal *portals;
    uint32_t *claims, *claimants; // The claims' numbers, and their sectors.
    uint32_t *room_of_cell;
} ndl_sweep;

// The arrays go in the places' arena. False if memory runs out.
NDL_NODISCARD bool ndl_sweep_make(ndl_places *places, bool is_mirrored, ndl_sweep *out);

static inline ndl_post ndl_sweep_post(const ndl_sweep *sweep, ndl_xy point)
{
    return (ndl_post){point.y, sweep->is_mirrored ? point.y - point.x : point.y + point.x};
}

#endif

// The map as sight meets it when it heads north-east or, mirrored, north-west. Sight is mutual, so
// the other two quarters are not needed.
#ifndef NDL_NODES_REJECT_SWEEP_H
#define NDL_NODES_REJECT_SWEEP_H

#include "nodes/reject/beam.h"
#include "nodes/reject/tenancies.h"

enum { NDL_SWEEPS = 2 };

// A stretch that such sight can cross.
typedef struct ndl_gate {
    ndl_aperture opening;
    uint32_t room; // Beyond it. NDL_NONE for a wall.
} ndl_gate;

// A sector's share of a room. Its exits are the gates by which sight leaves the sector, so every
// line through a sector has one.
typedef struct ndl_tenant {
    uint32_t sector, first_exit;
    ndl_beam_post left, right; // A line that takes any of the exits passes between these.
} ndl_tenant;

// A room, as one sweep meets it. Nearly every portal leads to a later room.
typedef struct ndl_room {
    uint32_t first_portal, first_tenant;
    uint32_t owner;   // A sector that has all of it, or NDL_NONE.
    bool is_dead_end; // Sight that enters it meets no sector but its owner, here or beyond.
} ndl_room;

// Rooms and tenants each have one more entry, where the last one's lists end.
typedef struct ndl_sweep {
    uint32_t room_count;
    ndl_room *rooms;
    ndl_gate *portals, *exits;
    ndl_tenant *tenants;
    ndl_groups sector_tenants;
    ndl_arena arena;
} ndl_sweep;

// False if memory runs out. Free the result even then.
NDL_NODISCARD bool ndl_sweep_make(const ndl_places *places, const ndl_rooms *rooms,
                                  const ndl_tenancies *tenancies, bool is_mirrored, ndl_sweep *out);

void ndl_sweep_free(ndl_sweep *sweep);

#endif

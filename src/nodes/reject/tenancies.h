// Each sector's share of each room, and the edges by which sight can leave it.
#ifndef NDL_NODES_REJECT_TENANCIES_H
#define NDL_NODES_REJECT_TENANCIES_H

#include "nodes/reject/rooms.h"

// A stretch with the sector on its right.
typedef struct ndl_tenancy_edge {
    ndl_xy from, to;
    uint32_t beyond; // The room that sight goes on in, or NDL_NONE at a wall.
    bool is_fringe;  // Rounding widens it, and the sector may be on either side.
} ndl_tenancy_edge;

typedef struct ndl_tenancy {
    uint32_t sector, first_edge;
    bool is_outermost; // Sight can leave it, and the map, without crossing an edge.
} ndl_tenancy;

// Both lists have one more entry, where the last one's items end.
typedef struct ndl_tenancies {
    uint32_t *first_of_room;
    ndl_tenancy *all;
    ndl_tenancy_edge *edges;
    uint32_t count;
    size_t edge_count, edge_room;
} ndl_tenancies;

// False if memory runs out. The edges are to be freed even then; the rest is in the arena.
NDL_NODISCARD bool ndl_tenancies_find(const ndl_places *places, const ndl_rooms *rooms,
                                      ndl_arena *arena, ndl_tenancies *out);

#endif

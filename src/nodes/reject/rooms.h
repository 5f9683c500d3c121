// Rooms: convex spaces with no wall inside, however many cells and sectors they hold. Sight is
// followed from room to room, so the fewer they are, the sooner it is done.
#ifndef NDL_NODES_REJECT_ROOMS_H
#define NDL_NODES_REJECT_ROOMS_H

#include "nodes/reject/places.h"

// An open stretch between two rooms.
typedef struct ndl_doorway {
    ndl_xy from, to;
    uint32_t room[2]; // On its right, and on its left.
} ndl_doorway;

typedef struct ndl_rooms {
    uint32_t count;
    uint32_t *of_cell; // NDL_NONE for the void.
    uint32_t *owners;  // For each room: a sector that has all of it, or NDL_NONE.
    ndl_doorway *doorways;
    ndl_groups doorways_of; // Twice the doorway, plus the room's side of it.
    ndl_groups claims_of;   // In order of sector.
} ndl_rooms;

// Test the arena for failure.
ndl_rooms ndl_rooms_find(const ndl_places *places, ndl_arena *arena);

#endif

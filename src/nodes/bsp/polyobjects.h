// Finding what must stay whole for a map's polyobjects to draw properly.
//
// Hexen's renderer draws a polyobject with the one subsector that it spawns in, so no partition
// should cross the polyobject, or the room that it moves in.
#ifndef NDL_NODES_BSP_POLYOBJECTS_H
#define NDL_NODES_BSP_POLYOBJECTS_H

#include "nodes/bsp/outline.h"

typedef struct ndl_guards {
    ndl_stroke *strokes; // The caller frees them.
    size_t count, capacity;
} ndl_guards;

// Marks the lines of each polyobject and of its room as precious, and adds guards across the place
// where it spawns. Returns false if memory runs out.
bool ndl_protect_polyobjects(const ndl_map *map, uint8_t *care, ndl_guards *guards);

#endif

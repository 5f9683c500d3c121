// Geometric fingerprints.
//
// A walk follows five linedefs, taking the sharpest right turn at each vertex, or right and left by
// turns. Its hash is made of rounded distances between its vertices, so it survives moving,
// turning, mirroring and renumbering, and an edit spoils only the walks that touch it.
// Symmetrical walks, and those with under three different lengths, are too common to count. One
// hash in twelve, and at least 96 of a map's, go into the index as its prints.
#ifndef NDL_CATALOG_WALKS_H
#define NDL_CATALOG_WALKS_H

#include "base/sort.h"
#include "catalog/fingerprints/shape.h"

// A map with fewer different walks than this is trivial, and so is a likeness that rests on fewer.
enum { NDL_LEAST_WALKS = 16 };

// In the direction that its hash reads it, so that walks with one hash lie end on end.
typedef struct ndl_wall_walk {
    ndl_grid_point start, end;
    int side; // The sign of the area between it and its chord, which mirroring changes.
} ndl_wall_walk;

typedef struct ndl_walks {
    const ndl_wall_walk *items;
    const ndl_keyed *by_hash; // Sorted. Plain and symmetrical walks are left out.
    uint32_t count;
} ndl_walks;

// With these two, test the arena for failure.
ndl_walks ndl_walks_of(ndl_arena *arena, const ndl_map_shape *shape);

// The sample of the hashes that goes into the index. Whether a hash is picked depends on the hash,
// so a part of a map has the prints that the whole has there. None for a trivial map.
const int64_t *ndl_prints_of(ndl_arena *arena, const ndl_walks *walks, uint32_t *count);

#endif

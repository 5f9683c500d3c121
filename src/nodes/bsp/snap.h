// Finding the vertex at which two carriers are meant to meet, in a map with fractions.
#ifndef NDL_NODES_BSP_SNAP_H
#define NDL_NODES_BSP_SNAP_H

#include "nodes/bsp/outline.h"

// The ends of the linedefs' strokes, in a hash table by the square that each lies in. A zeroed
// struct has none.
typedef struct ndl_snapper {
    const ndl_stroke *strokes;
    uint32_t *first, *next; // Linked lists of 2 * stroke + end + 1.
    size_t slot_mask;
} ndl_snapper;

// Test the arena for failure.
ndl_snapper ndl_snapper_create(const ndl_outline *outline, ndl_arena *arena);

// `at` is where `a` and `b` meet. Gives the nearest vertex that stands for it, or else `at`.
ndl_vertex ndl_snap(const ndl_snapper *snapper, const ndl_carrier *a, const ndl_carrier *b,
                    ndl_vertex at);

#endif

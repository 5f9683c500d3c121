// Deciding whether two maps are related, and how they differ.
#ifndef NDL_CATALOG_COMPARE_H
#define NDL_CATALOG_COMPARE_H

#include "catalog/lineage/align.h"

typedef struct ndl_likeness {
    uint32_t changes; // 0 if they are not related.
    uint32_t shared_lines, lines_of_a, lines_of_b;
    ndl_placement placement; // Puts `a` on `b`.
} ndl_likeness;

// With these two, test the arena for failure.
ndl_likeness ndl_compare_shapes(ndl_arena *arena, const ndl_map_shape *a,
                                const ndl_walks *walks_of_a, const ndl_map_shape *b,
                                const ndl_walks *walks_of_b);

// For each line of `a`, the line of `b` on which the placement puts it, or NDL_NONE.
const uint32_t *ndl_match_lines(ndl_arena *arena, const ndl_map_shape *a, const ndl_map_shape *b,
                                const ndl_placement *placement);

#endif

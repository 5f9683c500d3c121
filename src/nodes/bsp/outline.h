// A map's linedefs in the form that the partitioner works on.
#ifndef NDL_NODES_BSP_OUTLINE_H
#define NDL_NODES_BSP_OUTLINE_H

#include "nodeline/nodes.h"
#include "nodes/bsp/carriers.h"

// Sides, as seen along a carrier.
enum { NDL_RIGHT, NDL_LEFT };
enum { NDL_BOTH_SIDES = 1 << NDL_RIGHT | 1 << NDL_LEFT };

// In segs, as an ordinary split costs one for each side.
#define NDL_PRECIOUS_SPLIT_COST 1000.0F
#define NDL_GUARD_SPLIT_COST 100000.0F

// A whole linedef, or a guard: a stretch without sides that is only there not to be split. It runs
// the way that its carrier does.
typedef struct ndl_stroke {
    ndl_vertex end[2];
    uint32_t carrier;
    uint32_t owner; // The linedef; for a guard, the thing at which its polyobject spawns.
    bool is_precious;
    bool is_inner;   // The linedef has one sector on both sides.
    bool is_flipped; // The linedef runs the other way, so its front is on the left.
} ndl_stroke;

// Sets of an edge's four corners.
#define NDL_AT_END(end) (3U << 2 * (end))
#define NDL_ON_SIDE(side) (5U << (side))
#define NDL_AT_BOTH_ENDS 15U

// The part of a stroke that lies in one region of the tree, with both its sides.
typedef struct ndl_bsp_edge {
    // The alignment lets three vectors copy an edge.
    _Alignas(16) float x0;
    float y0, x1, y1; // Near enough for a gauge.
    float weight;     // How much it counts towards the balance.
    float split_cost;
    uint32_t carrier;
    uint32_t stroke;
    uint32_t cut[2];  // The carriers that made its ends, or NDL_NONE for the stroke's own.
    uint8_t own_ends; // NDL_AT_END for each that is the stroke's own.
    uint8_t sides;    // 1 << NDL_RIGHT and 1 << NDL_LEFT. Neither, for a guard.
    // The ends and sides at which the room turns through more than 180 degrees. Some partition must
    // pass through each such corner.
    uint8_t reflex;
    bool is_spent; // Its carrier is a partition above it, so can divide nothing more.
} ndl_bsp_edge;

// The direction that most linedefs follow or cross squarely, with length 1.
typedef struct ndl_grain {
    float x, y;
} ndl_grain;

typedef struct ndl_outline {
    const ndl_map *map;
    ndl_carriers carriers;
    ndl_stroke *strokes;
    ndl_grain grain;                          // East, unless the map has fractions.
    uint32_t stroke_count, line_stroke_count; // The guards follow the linedefs.
    bool has_fractions;                       // Some linedef has a coordinate that is not whole.
    bool has_precious;                        // Some stroke is.
} ndl_outline;

// How a linedef is to be treated.
typedef enum ndl_care {
    NDL_CARE_ORDINARY,
    NDL_CARE_PRECIOUS, // Split only if there is no other way.
    NDL_CARE_OMITTED,  // No segs.
} ndl_care;

// `care` has an entry for each linedef. `guards` need only their ends and owners. Returns false if
// memory runs out.
bool ndl_outline_make(const ndl_map *map, const uint8_t *care, const ndl_stroke *guards,
                      size_t guard_count, ndl_arena *arena, ndl_outline *out);

// A malloc'ed array with an edge for each stroke, or NULL. Those on one carrier are together, and
// dividing a set keeps them so.
ndl_bsp_edge *ndl_outline_edges(const ndl_outline *outline);

// The position of one end of an edge, to the nearest 16.16 point. An end that has lost only a stub
// is still at its vertex.
ndl_vertex ndl_edge_end(const ndl_outline *outline, const ndl_bsp_edge *edge, int end);

#endif

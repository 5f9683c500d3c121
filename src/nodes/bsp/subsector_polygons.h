// The polygon of each subsector: the whole boundary of its convex cell.
#ifndef NDL_NODES_BSP_SUBSECTOR_POLYGONS_H
#define NDL_NODES_BSP_SUBSECTOR_POLYGONS_H

#include "nodes/bsp/shape.h"

// A stretch of polygon along one piece, or across open space. It ends where the next one starts.
typedef struct ndl_polygon_span {
    ndl_vertex from, to;
    uint32_t carrier;
    uint32_t line;        // Or NDL_NONE.
    uint8_t side;         // NDL_FRONT or NDL_BACK of the linedef.
    uint8_t carrier_side; // On which the subsector lies.
} ndl_polygon_span;

// Each subsector's spans run clockwise, from one along a linedef that gives it its sector.
typedef struct ndl_subsector_polygons {
    ndl_polygon_span *spans;
    size_t span_count, span_capacity;
    uint32_t *starts; // Where each subsector's spans start, and then span_count.
} ndl_subsector_polygons;

// Returns false if memory runs out. The caller frees the polygons in any case.
bool ndl_trace_subsector_polygons(const ndl_bsp *bsp, ndl_subsector_polygons *polygons);
void ndl_subsector_polygons_free(ndl_subsector_polygons *polygons);

// How to order points along a carrier, even those that lie a little off it.
typedef struct ndl_heading {
    bool is_steep, falls;
} ndl_heading;

static inline ndl_heading ndl_heading_of(const ndl_carriers *carriers, uint32_t id)
{
    ndl_carrier spare;
    const ndl_carrier *line = ndl_carrier_at(carriers, id, &spare);
    return (ndl_heading){!ndl_is_shallow(line), line->dy < 0};
}

// A number that orders the points of a carrier along it, and gives each point back.
static inline uint64_t ndl_station_of(ndl_vertex at, ndl_heading heading)
{
    uint64_t x = (uint32_t)at.x ^ 0x80000000U;
    uint64_t y = (uint32_t)at.y ^ (heading.falls ? 0x7FFFFFFFU : 0x80000000U);
    return heading.is_steep ? y << 32 | x : x << 32 | y;
}

static inline ndl_vertex ndl_station_point(uint64_t station, ndl_heading heading)
{
    uint32_t x = (uint32_t)(heading.is_steep ? station : station >> 32);
    uint32_t y = (uint32_t)(heading.is_steep ? station >> 32 : station);
    return (ndl_vertex){(ndl_fixed)(x ^ 0x80000000U),
                        (ndl_fixed)(y ^ (heading.falls ? 0x7FFFFFFFU : 0x80000000U))};
}

#endif

// Carriers: the infinite lines that linedefs lie on, and exact tests against them.
//
// Every partition is a carrier, and every point that the builder makes is where two carriers meet.
// So a side test never depends on a rounded position: it goes back to the lines' integers.
#ifndef NDL_NODES_BSP_CARRIERS_H
#define NDL_NODES_BSP_CARRIERS_H

#include "base/memory.h"
#include "nodeline/tree.h"

// 16.16, but wide enough for a box round the largest map.
typedef struct ndl_point {
    int64_t x, y;
} ndl_point;

// The distance of (x, y) to the right of a carrier, in map units, is about nx * x + ny * y + shift.
typedef struct ndl_gauge {
    float nx, ny, shift;
} ndl_gauge;

// More than a gauge's error anywhere in a map, which is under 0.02.
#define NDL_GAUGE_ERROR 0.03125F

typedef struct ndl_carrier {
    ndl_point origin; // Has whole units if any linedef on the carrier has.
    int64_t dx, dy;   // In lowest terms. Points east, or else north, however its linedefs point.
    ndl_gauge gauge;
    bool is_whole; // Whether the origin has whole units.
} ndl_carrier;

// Carriers are named by ids, and one line has one id. Those below `count` are in the table. The
// others stand for upright or level lines at whole coordinates on which no linedef lies.
typedef struct ndl_carriers {
    ndl_carrier *table;
    uint32_t count;
    uint32_t *slots; // A hash table of ids plus one.
    size_t slot_mask;
} ndl_carriers;

// Room for `most` carriers. Test the arena for failure.
ndl_carriers ndl_carriers_create(ndl_arena *arena, size_t most);

// The id of the line through two different points.
uint32_t ndl_carriers_add(ndl_carriers *carriers, ndl_vertex a, ndl_vertex b);

// The id of the line x = at, or y = at, in 16.16. NDL_NONE if that has a fraction and is not in the
// table.
uint32_t ndl_axis_carrier(const ndl_carriers *carriers, bool upright, int64_t at);

// Looks an id up. The result may point to `spare`.
const ndl_carrier *ndl_carrier_off_table(uint32_t id, ndl_carrier *spare);
static inline const ndl_carrier *ndl_carrier_at(const ndl_carriers *carriers, uint32_t id,
                                                ndl_carrier *spare)
{
    return id < carriers->count ? &carriers->table[id] : ndl_carrier_off_table(id, spare);
}

static inline float ndl_gauge_distance(ndl_gauge gauge, float x, float y)
{
    return gauge.nx * x + gauge.ny * y + gauge.shift;
}

// The two exact tests give 1 on the right, -1 on the left and 0 on the line. They are for points
// within a unit of it: terms may wrap round, but then the sum does not.
static inline int ndl_side_of_vertex(const ndl_carrier *line, ndl_vertex v)
{
    uint64_t across = (uint64_t)line->dy * (uint64_t)(v.x - line->origin.x);
    uint64_t along = (uint64_t)line->dx * (uint64_t)(v.y - line->origin.y);
    int64_t right = (int64_t)(across - along);
    return (right > 0) - (right < 0);
}

int ndl_side_of_meeting(const ndl_carrier *line, const ndl_carrier *a, const ndl_carrier *b);

// The side of the point of `carrier` that is level with `v`, or above or below it if the carrier is
// shallow. That is `v` itself if it lies on the carrier.
int ndl_side_of_foot(const ndl_carrier *line, const ndl_carrier *carrier, ndl_vertex v);

// Whether upright lines, rather than level ones, cross the carrier squarely.
static inline bool ndl_is_shallow(const ndl_carrier *line)
{
    return line->dx >= line->dy && line->dx >= -line->dy;
}

// In 16.16, and never negative. Exactly 0 for a vertex on the line.
double ndl_distance_from(const ndl_carrier *line, ndl_vertex v);

// Never negative.
double ndl_sine_between(const ndl_carrier *a, const ndl_carrier *b);

// In a map with fractions, a line within NDL_NEAR of a vertex is taken to pass through it. What
// such a line cuts off a linedef there, up to NDL_LONGEST_STUB, is a stub and gets no seg of its
// own.
enum { NDL_NEAR = NDL_UNIT / 128, NDL_LONGEST_STUB = NDL_UNIT / 8 };

static inline bool ndl_is_near(const ndl_carrier *line, ndl_vertex v)
{
    return ndl_distance_from(line, v) <= NDL_NEAR;
}

// Whether the vertex `v` stands for the point `at` of a line.
bool ndl_stands_for(ndl_vertex v, ndl_vertex at, const ndl_carrier *line);

// Where two carriers that are not parallel meet, to the nearest 16.16 point. One place always gives
// one result, whichever carriers make it.
ndl_point ndl_meeting(const ndl_carrier *a, const ndl_carrier *b);

// Orders the points of a carrier along its direction.
static inline bool ndl_comes_before(ndl_vertex a, ndl_vertex b)
{
    return (a.x < b.x) | ((a.x == b.x) & (a.y < b.y));
}

#endif

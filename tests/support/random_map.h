// Seeded random maps, and slow, plain answers about any map to compare others with.
#ifndef TESTS_RANDOM_MAP_H
#define TESTS_RANDOM_MAP_H

#include "support/sketch.h"

// A valid map of up to some hundreds of linedefs: sectors are closed, and linedefs meet only at
// their ends. It has rooms, pillars, nested sectors, slivers and collinear runs. By the seed, it is
// square to the grid or not, tiny or vast, and near the origin or at the edge of the coordinates.
sketch random_map(uint64_t seed);

// How many seeds to try: `usual`, times RANDOM_MAPS if that is set in the environment.
uint64_t random_map_count(uint64_t usual);

// Reverses a linedef and swaps its sides, which leaves the map's meaning the same.
void flip_line(ndl_map *map, uint32_t line);

// Turns a map as a UDMF editor would, to three decimals. Its middle moves to the origin, and a vast
// one shrinks to stay in range.
void turn_map(ndl_map *map, double radians);

// A point with a fraction, near a random linedef.
ndl_vertex random_point(const ndl_map *map, uint64_t *state);

// The sector that the linedefs put a point in. NDL_NONE in the void, or within `clearance` units of
// a linedef.
uint32_t sector_by_linedefs(const ndl_map *map, ndl_vertex at, double clearance);

// Whether the way between two points touches no linedef that stops sight.
bool way_is_clear(const ndl_map *map, ndl_vertex from, ndl_vertex to);

#endif

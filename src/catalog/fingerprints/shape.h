// What a catalogue keeps of a map, so that it can compare maps without their files.
#ifndef NDL_CATALOG_SHAPE_H
#define NDL_CATALOG_SHAPE_H

#include "catalog/database.h"
#include "nodeline/map.h"

// Rounded to whole map units.
typedef struct ndl_grid_point {
    int16_t x, y;
} ndl_grid_point;

typedef struct ndl_shape_line {
    ndl_grid_point ends[2];
    // Hashes, which are the same if the linedef is flipped.
    uint16_t look;  // Of its textures and its sectors' flats.
    uint16_t setup; // Of its flags, special and offsets, and its sectors' heights and lights.
} ndl_shape_line;

typedef struct ndl_map_shape {
    const ndl_shape_line *lines; // The linedefs that have a length, in order.
    uint32_t line_count;
    // Hashes.
    uint32_t lumps[2];     // Of all the map's lumps, byte for byte.
    uint32_t thing_kinds;  // Of the things' types and flags, in any order.
    uint32_t thing_places; // Of their types, places and angles, in any order.
    uint32_t sector_order; // Of how the sectors are numbered.
} ndl_map_shape;

// With these two, test the arena for failure.
ndl_map_shape ndl_shape_of_map(ndl_arena *arena, const ndl_map *map, const ndl_map_entry *entry);
ndl_bytes ndl_shape_pack(ndl_arena *arena, const ndl_map_shape *shape);

// A map's stored shape. It is empty if there is none, and after a failure, which is the
// catalogue's.
ndl_map_shape ndl_shape_fetch(ndl_arena *arena, ndl_catalog *catalog, int64_t map);

#endif

// Counting a map's monsters, items and secrets.
#ifndef NDL_CATALOG_CENSUS_H
#define NDL_CATALOG_CENSUS_H

#include "base/memory.h"
#include "catalog/games.h"
#include "nodeline/map.h"

enum { NDL_SKILL_GROUPS = 3 }; // Skills 1 and 2, skill 3, and skills 4 and 5.

typedef struct ndl_census_row {
    int32_t type;
    const char *name; // NULL in a game other than Doom.
    bool is_monster;  // Otherwise an item: anything that can be picked up.
    uint32_t counts[NDL_SKILL_GROUPS];
} ndl_census_row;

// Of what a single player meets, by the game's own definitions.
typedef struct ndl_census {
    bool knows_monsters, knows_items;
    uint32_t monsters[NDL_SKILL_GROUPS], items[NDL_SKILL_GROUPS], secrets;
    const ndl_census_row *rows;
    uint32_t row_count;
} ndl_census;

// Test the arena for failure.
ndl_census ndl_take_census(ndl_arena *arena, const ndl_map *map, ndl_target target);

#endif

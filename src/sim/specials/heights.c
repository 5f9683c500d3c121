// Where specials send floors and ceilings.
#include "sim/core/events.h"
#include "sim/specials/movers.h"

enum { DEEPEST_HIGH_FLOOR = UNITS(-500), NEIGHBOUR_LIMIT = 20 };

typedef enum plane { FLOORS, CEILINGS } plane;
typedef enum extreme { LOWEST, HIGHEST } extreme;

static ndl_fixed among_neighbours(const ndl_world *world, uint32_t sector, extreme wanted, plane of,
                                  ndl_fixed best)
{
    for (uint32_t i = 0; i < world->level->sectors[sector].line_count; i++) {
        uint32_t neighbour = ndl_level_neighbour(world->level, sector, i);
        if (neighbour == NDL_NONE)
            continue;
        const ndl_sector_state *other = &world->sectors.items[neighbour];
        ndl_fixed height = of == FLOORS ? other->floor : other->ceiling;
        best = wanted == LOWEST ? NDL_MIN(best, height) : NDL_MAX(best, height);
    }
    return best;
}

// The original lists the higher floors, once for each linedef. The second past the end of its list
// lands on the height that the rest are compared with.
static ndl_fixed next_floor(ndl_world *world, uint32_t sector)
{
    ndl_fixed own = world->sectors.items[sector].floor, threshold = own, best = INT32_MAX;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < world->level->sectors[sector].line_count; i++) {
        uint32_t neighbour = ndl_level_neighbour(world->level, sector, i);
        if (neighbour == NDL_NONE || world->sectors.items[neighbour].floor <= threshold)
            continue;
        best = NDL_MIN(best, world->sectors.items[neighbour].floor);
        if (++listed == NEIGHBOUR_LIMIT + 2)
            threshold = world->sectors.items[neighbour].floor;
    }
    if (listed > NEIGHBOUR_LIMIT)
        ndl_note_overrun(world, NDL_OVERRUN_NEIGHBOURS);
    return listed ? best : own;
}

// A side with no lower texture counts as having the first texture of the list.
static ndl_fixed shortest_lower_texture(const ndl_level *level, uint32_t sector)
{
    ndl_fixed shortest = INT32_MAX;
    for (uint32_t i = 0; i < level->sectors[sector].line_count; i++) {
        if (ndl_level_neighbour(level, sector, i) == NDL_NONE)
            continue;
        const ndl_line *line =
            &level->map->lines[ndl_level_sector_line(level, sector, i) - level->lines];
        for (int side = NDL_FRONT; side <= NDL_BACK; side++) {
            uint32_t texture = ndl_assets_find_texture(level->source.assets,
                                                       level->map->sides[line->side[side]].lower);
            shortest =
                NDL_MIN(shortest, UNITS(ndl_assets_texture_height(level->source.assets, texture)));
        }
    }
    return shortest;
}

static ndl_fixed base_height(ndl_world *world, uint32_t sector, ndl_height which)
{
    const ndl_sector_state *own = &world->sectors.items[sector];
    switch (which) {
    default:
        break;
    case NDL_HEIGHT_LOWEST_FLOOR:
        return among_neighbours(world, sector, LOWEST, FLOORS, own->floor);
    case NDL_HEIGHT_HIGHEST_FLOOR:
    case NDL_HEIGHT_OVER_HIGHEST_FLOOR:
        return among_neighbours(world, sector, HIGHEST, FLOORS, DEEPEST_HIGH_FLOOR);
    case NDL_HEIGHT_NEXT_FLOOR:
        return next_floor(world, sector);
    case NDL_HEIGHT_LOWEST_CEILING:
        return among_neighbours(world, sector, LOWEST, CEILINGS, INT32_MAX);
    case NDL_HEIGHT_LOWEST_CEILING_HERE:
        return among_neighbours(world, sector, LOWEST, CEILINGS, own->ceiling);
    case NDL_HEIGHT_HIGHEST_CEILING:
        return among_neighbours(world, sector, HIGHEST, CEILINGS, 0);
    case NDL_HEIGHT_SHORTEST_TEXTURE:
        return own->floor + shortest_lower_texture(world->level, sector);
    }
    return own->floor;
}

ndl_fixed ndl_find_height(ndl_world *world, uint32_t sector, ndl_height which, int32_t offset)
{
    ndl_fixed height = base_height(world, sector, which);
    bool is_there =
        which == NDL_HEIGHT_OVER_HIGHEST_FLOOR && height == world->sectors.items[sector].floor;
    return is_there ? height : height + UNITS(offset);
}

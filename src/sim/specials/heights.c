// Where specials send floors and ceilings.
#include "sim/core/events.h"
#include "sim/core/overruns.h"
#include "sim/specials/movers.h"

enum { DEEPEST_HIGH_FLOOR = UNITS(-500), FARTHEST_HEIGHT = 32000 }; // The second is in whole units.

typedef enum plane { FLOORS, CEILINGS } plane;
typedef enum extreme { LOWEST, HIGHEST } extreme;

static ndl_fixed height_of(const ndl_world *world, uint32_t sector, plane of)
{
    return of == FLOORS ? world->sectors.items[sector].floor : world->sectors.items[sector].ceiling;
}

// Vanilla: P_FindLowestFloorSurrounding and the like
static ndl_fixed among_neighbours(const ndl_world *world, uint32_t sector, extreme wanted, plane of,
                                  ndl_fixed best)
{
    for (uint32_t i = 0; i < world->level->sectors[sector].line_count; i++) {
        uint32_t neighbour = ndl_neighbour(world, sector, i);
        ndl_fixed height = neighbour == NDL_NONE ? best : height_of(world, neighbour, of);
        best = wanted == LOWEST ? NDL_MIN(best, height) : NDL_MAX(best, height);
    }
    return best;
}

// Boom starts these searches from the far end of the heights that a map can use.
static ndl_fixed from_afar(const ndl_world *world, uint32_t sector, extreme wanted, plane of,
                           ndl_fixed original_start)
{
    ndl_fixed boom_start = UNITS(wanted == LOWEST ? FARTHEST_HEIGHT : -FARTHEST_HEIGHT);
    return among_neighbours(world, sector, wanted, of,
                            ndl_is_on(world, NDL_COMP_MODEL) ? original_start : boom_start);
}

// The original lists the higher floors, once for each linedef. The second past the end of its list
// lands on the height that the rest are compared with.
// Vanilla: P_FindNextHighestFloor
static ndl_fixed next_height(ndl_world *world, uint32_t sector, plane of, bool is_up)
{
    ndl_fixed own = height_of(world, sector, of), threshold = own, best = own;
    uint32_t listed = 0, limit = world->limits.neighbours;
    for (uint32_t i = 0; i < world->level->sectors[sector].line_count; i++) {
        uint32_t neighbour = ndl_neighbour(world, sector, i);
        ndl_fixed height = neighbour == NDL_NONE ? threshold : height_of(world, neighbour, of);
        if (is_up ? height <= threshold : height >= threshold)
            continue;
        best = !listed ? height : is_up ? NDL_MIN(best, height) : NDL_MAX(best, height);
        if (++listed == limit + 2 && limit && !world->quirks.unknown_overruns)
            threshold = height;
    }
    if (ndl_is_past(listed, limit))
        ndl_note_overrun(world, NDL_OVERRUN_NEIGHBOURS);
    return best;
}

// For the original, a side with no lower texture counts as having the first texture of the list.
// Boom: P_FindShortestTextureAround
static ndl_fixed shortest_texture(const ndl_world *world, uint32_t sector, plane of,
                                  bool counts_blanks)
{
    const ndl_level *level = world->level;
    ndl_fixed shortest = ndl_is_on(world, NDL_COMP_MODEL) ? INT32_MAX : UNITS(FARTHEST_HEIGHT);
    for (uint32_t i = 0; i < level->sectors[sector].line_count; i++) {
        const ndl_line *line =
            &level->map->lines[ndl_level_sector_line(level, sector, i) - level->lines];
        for (int face = NDL_FRONT;
             face <= NDL_BACK && ndl_sector_across(world, sector, i) != NDL_NONE; face++) {
            const ndl_side *side =
                &level->map->sides[line->side[face] == NDL_NONE ? 0 : line->side[face]];
            uint32_t texture = ndl_assets_find_texture(level->source.assets,
                                                       of == FLOORS ? side->lower : side->upper);
            texture = texture == NDL_NONE && world->quirks.boom_loading ? 0 : texture;
            if (texture || counts_blanks)
                shortest = NDL_MIN(shortest,
                                   UNITS(ndl_assets_texture_height(level->source.assets, texture)));
        }
    }
    return shortest;
}

static ndl_fixed move_by_texture(const ndl_world *world, uint32_t sector, const ndl_effect *effect)
{
    plane of = effect->target == NDL_HEIGHT_SHORTEST_TEXTURE ? FLOORS : CEILINGS;
    bool is_original = !effect->is_generalized && ndl_is_on(world, NDL_COMP_MODEL);
    ndl_fixed own = height_of(world, sector, of),
              size = shortest_texture(world, sector, of, is_original);
    int32_t units = ndl_to_units(own) + effect->direction * ndl_to_units(size);
    return is_original ? own + size
                       : UNITS(NDL_MAX(-FARTHEST_HEIGHT, NDL_MIN(units, FARTHEST_HEIGHT)));
}

static ndl_fixed base_height(ndl_world *world, uint32_t sector, ndl_height which)
{
    const ndl_sector_state *own = &world->sectors.items[sector];
    switch (which) {
    case NDL_HEIGHT_OWN_CEILING:
        return own->ceiling;
    case NDL_HEIGHT_LOWEST_FLOOR:
        return among_neighbours(world, sector, LOWEST, FLOORS, own->floor);
    case NDL_HEIGHT_HIGHEST_FLOOR:
    case NDL_HEIGHT_OVER_HIGHEST_FLOOR:
        return from_afar(world, sector, HIGHEST, FLOORS, DEEPEST_HIGH_FLOOR);
    case NDL_HEIGHT_NEXT_FLOOR:
    case NDL_HEIGHT_NEXT_LOWER_FLOOR:
        return next_height(world, sector, FLOORS, which == NDL_HEIGHT_NEXT_FLOOR);
    case NDL_HEIGHT_NEXT_CEILING:
    case NDL_HEIGHT_NEXT_LOWER_CEILING:
        return next_height(world, sector, CEILINGS, which == NDL_HEIGHT_NEXT_CEILING);
    case NDL_HEIGHT_LOWEST_CEILING:
        return from_afar(world, sector, LOWEST, CEILINGS, INT32_MAX);
    case NDL_HEIGHT_LOWEST_CEILING_HERE:
        return NDL_MIN(from_afar(world, sector, LOWEST, CEILINGS, INT32_MAX), own->ceiling);
    case NDL_HEIGHT_HIGHEST_CEILING:
        return from_afar(world, sector, HIGHEST, CEILINGS, 0);
    default:
        return own->floor;
    }
}

ndl_fixed ndl_find_height(ndl_world *world, uint32_t sector, ndl_height which, int32_t offset)
{
    ndl_fixed height = base_height(world, sector, which);
    bool is_there =
        which == NDL_HEIGHT_OVER_HIGHEST_FLOOR && height == world->sectors.items[sector].floor;
    return is_there ? height : height + UNITS(offset);
}

ndl_fixed ndl_find_goal(ndl_world *world, uint32_t sector, const ndl_effect *effect, uint32_t front)
{
    if (effect->target == NDL_HEIGHT_SHORTEST_TEXTURE ||
        effect->target == NDL_HEIGHT_SHORTEST_UPPER_TEXTURE)
        return move_by_texture(world, sector, effect);
    if (effect->target == NDL_HEIGHT_FRONT_FLOOR)
        return height_of(world, front, FLOORS);
    return ndl_find_height(world, sector, effect->target, effect->offset);
}

// The original tests its place in the sector's list against the length of the last neighbour's, so
// it may stop short, or run on into the lists of the sectors that follow.
// Boom: P_FindModelFloorSector
uint32_t ndl_find_model(const ndl_world *world, uint32_t sector, ndl_fixed height, bool of_ceiling)
{
    const ndl_level *level = world->level;
    uint32_t last = sector,
             in_all_lists = level->sector_line_count - level->sectors[sector].first_line;
    for (uint32_t i = 0; i < NDL_MIN(level->sectors[last].line_count, in_all_lists); i++) {
        uint32_t other = ndl_sector_across(world, sector, i);
        if (other == NDL_NONE)
            continue;
        if (world->quirks.first_model ||
            height_of(world, other, of_ceiling ? CEILINGS : FLOORS) == height)
            return other;
        last = world->quirks.no_overruns ? sector : other;
    }
    return NDL_NONE;
}

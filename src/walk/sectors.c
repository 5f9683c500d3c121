// Moving sectors by hand, since no specials run.
#include "walk/state.h"

enum { DOOR_LIP = 4 * NDL_UNIT };

static ndl_sector_move at_rest(const ndl_map *map, uint32_t sector)
{
    return (ndl_sector_move){sector, map->sectors[sector].floor, map->sectors[sector].ceiling};
}

static bool has_moved(const ndl_scene *scene, uint32_t sector)
{
    ndl_sector_move rest = at_rest(scene->map, sector);
    return scene->sectors[sector].floor != rest.floor ||
           scene->sectors[sector].ceiling != rest.ceiling;
}

// The lowest floor and the lowest ceiling of the sectors round one.
static ndl_sector_move lowest_around(const ndl_map *map, uint32_t sector)
{
    ndl_sector_move lowest = {sector, INT32_MAX, INT32_MAX};
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        for (int side = NDL_FRONT; side <= NDL_BACK; side++) {
            uint32_t other = ndl_line_sector(map, line, !side);
            if (ndl_line_sector(map, line, side) != sector || other == NDL_NONE || other == sector)
                continue;
            lowest.floor = NDL_MIN(lowest.floor, map->sectors[other].floor);
            lowest.ceiling = NDL_MIN(lowest.ceiling, map->sectors[other].ceiling);
        }
    }
    return lowest;
}

void ndl_walk_use(ndl_walk *walk)
{
    ndl_scene *scene = walk->level->scene;
    ndl_pick pick = walk->state.pick;
    uint32_t sector = pick.behind == NDL_NONE ? pick.sector : pick.behind;
    if (sector == NDL_NONE)
        return;
    ndl_sector_move move = at_rest(scene->map, sector), lowest = lowest_around(scene->map, sector);
    if (!has_moved(scene, sector) && pick.surface == NDL_SURFACE_UPPER)
        move.ceiling = NDL_MAX(move.ceiling, ndl_sub(lowest.ceiling, DOOR_LIP));
    else if (!has_moved(scene, sector) && pick.surface == NDL_SURFACE_LOWER)
        move.floor = NDL_MIN(move.floor, lowest.floor);
    ndl_scene_move_sector(scene, move);
    walk->is_settling = true;
}

void ndl_walk_reset_sectors(ndl_scene *scene)
{
    for (uint32_t i = 0; i < scene->map->sector_count; i++)
        if (has_moved(scene, i))
            ndl_scene_move_sector(scene, at_rest(scene->map, i));
}

void ndl_walk_carry_moves(const ndl_scene *from, ndl_scene *to)
{
    // Deleting a sector renumbers those after it.
    if (to->map->sector_count < from->map->sector_count)
        return;
    for (uint32_t i = 0; i < from->map->sector_count; i++) {
        ndl_sector_move was = at_rest(from->map, i), is = at_rest(to->map, i);
        if (has_moved(from, i) && was.floor == is.floor && was.ceiling == is.ceiling)
            ndl_scene_move_sector(
                to, (ndl_sector_move){i, from->sectors[i].floor, from->sectors[i].ceiling});
    }
}

// Finding somewhere to stand that has a view of a place, such as a finding's.
#include "walk/state.h"

enum { DIRECTIONS = 16, NEARBY = 8, LEAST_HEADROOM = 16 };

// In map units, the best first.
static const double distances[] = {144, 224, 88, 48, 24};

static ndl_vertex away_from(ndl_vertex from, double radians, double units)
{
    return (ndl_vertex){
        (ndl_fixed)fmax(INT32_MIN, fmin(from.x + cos(radians) * units * NDL_UNIT, INT32_MAX)),
        (ndl_fixed)fmax(INT32_MIN, fmin(from.y + sin(radians) * units * NDL_UNIT, INT32_MAX))};
}

// In map units. 0 for no sector.
static double headroom(const ndl_scene *scene, uint32_t sector)
{
    const ndl_scene_sector *own = sector == NDL_NONE ? NULL : &scene->sectors[sector];
    return own ? ndl_to_real(own->ceiling) - ndl_to_real(own->floor) : 0;
}

static bool has_room(const ndl_walk_level *level, ndl_vertex at)
{
    int side;
    uint32_t line = ndl_line_to_west(&level->lines, level->map, at, &side);
    return line != NDL_NONE &&
           headroom(level->scene, ndl_line_sector(level->map, &level->map->lines[line], side)) >=
               LEAST_HEADROOM;
}

static bool is_open_at(const ndl_scene *scene, uint32_t sector, ndl_fixed z)
{
    return sector != NDL_NONE && scene->sectors[sector].floor < z &&
           scene->sectors[sector].ceiling > z;
}

// Along the level of the eye.
static bool has_clear_view(const ndl_walk_level *level, ndl_vertex eye, ndl_vertex to)
{
    const ndl_map *map = level->map;
    ndl_fixed z = ndl_eye_level(level->scene, eye.x, eye.y);
    ndl_box_search nearby = ndl_search_boxes(
        &level->lines, ndl_box_joined(ndl_box_at(eye.x, eye.y), ndl_box_at(to.x, to.y)));
    for (uint32_t i; (i = ndl_next_box(&nearby)) != NDL_NONE;) {
        const ndl_line *line = &map->lines[i];
        ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
        bool is_crossed = (ndl_turn(eye, to, a) > 0) != (ndl_turn(eye, to, b) > 0) &&
                          (ndl_turn(a, b, eye) > 0) != (ndl_turn(a, b, to) > 0);
        if (is_crossed && !(is_open_at(level->scene, ndl_line_sector(map, line, NDL_FRONT), z) &&
                            is_open_at(level->scene, ndl_line_sector(map, line, NDL_BACK), z)))
            return false;
    }
    return true;
}

// Straight out from the nearest linedef, on its taller side, which shows its upper and lower
// textures. South if there is none.
static double best_direction(const ndl_walk_level *level, ndl_vertex place)
{
    const ndl_map *map = level->map;
    ndl_box_search nearby =
        ndl_search_boxes(&level->lines, ndl_box_widened(ndl_box_at(place.x, place.y), NEARBY));
    double nearest = NEARBY, radians = -M_PI / 2;
    for (uint32_t i; (i = ndl_next_box(&nearby)) != NDL_NONE;) {
        const ndl_line *line = &map->lines[i];
        double away = ndl_distance_to_line(map, line, place);
        if (away >= nearest)
            continue;
        nearest = away;
        ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
        bool is_behind = headroom(level->scene, ndl_line_sector(map, line, NDL_BACK)) >
                         headroom(level->scene, ndl_line_sector(map, line, NDL_FRONT));
        radians = atan2((double)b.y - a.y, (double)b.x - a.x) + (is_behind ? M_PI : -M_PI) / 2;
    }
    return radians;
}

ndl_view ndl_walk_view_towards(const ndl_walk *walk, ndl_fixed x, ndl_fixed y)
{
    const ndl_walk_level *level = walk->level;
    ndl_vertex place = {x, y}, eye = place;
    double straight = best_direction(level, place), chosen = straight, least_cost = INFINITY;
    for (size_t rank = 0; rank < NDL_COUNT(distances); rank++) {
        for (int turn = 1 - DIRECTIONS / 2; turn <= DIRECTIONS / 2; turn++) {
            double radians = straight + turn * 2 * M_PI / DIRECTIONS,
                   cost = (double)rank + fabs(turn * 1.5);
            ndl_vertex at = away_from(place, radians, distances[rank]);
            // The place itself may be in a wall.
            if (cost < least_cost && has_room(level, at) &&
                has_clear_view(level, at, away_from(place, radians, NEARBY))) {
                least_cost = cost;
                chosen = radians;
                eye = at;
            }
        }
    }
    ndl_view view = ndl_view_from_start(level->scene);
    view.x = eye.x;
    view.y = eye.y;
    view.z = ndl_eye_level(level->scene, eye.x, eye.y);
    view.angle = (ndl_angle)llround(chosen / M_PI * NDL_ANGLE_180) + NDL_ANGLE_180;
    return view;
}

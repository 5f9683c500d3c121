// What the line of sight through the crosshair meets first.
#include "walk/state.h"

enum { NEARBY = 12, UNKNOWN_TEXTURE_HEIGHT = 128 }; // Map units.

typedef struct ray {
    double x, y, z;
    double dx, dy, dz; // For each unit along the ground.
} ray;

// False if the ray misses it. `side` is the one that faces the eye.
static bool find_crossing(const ndl_map *map, const ndl_line *line, const ray *r, double *distance,
                          int *side)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    double ax = ndl_to_real(a.x) - r->x, ay = ndl_to_real(a.y) - r->y;
    double bx = ndl_to_real(b.x) - r->x, by = ndl_to_real(b.y) - r->y;
    double a_left = r->dx * ay - r->dy * ax, b_left = r->dx * by - r->dy * bx;
    if ((a_left > 0) == (b_left > 0))
        return false;
    *distance = (ax * by - ay * bx) / (b_left - a_left);
    *side = a_left > 0 ? NDL_FRONT : NDL_BACK;
    return *distance > 0;
}

// The middle texture of an opening is drawn once, from its top or its bottom.
static bool is_on_middle(const ndl_walk_level *level, const ndl_line *line, int side, double z,
                         double floor, double ceiling)
{
    const ndl_scene_side *shown = &level->scene->sides[line->side[side]];
    int32_t known = ndl_assets_texture_height(level->assets, shown->middle);
    double height = known ? known : UNKNOWN_TEXTURE_HEIGHT;
    double top = (line->flags & NDL_LINE_LOWER_UNPEGGED ? floor + height : ceiling) +
                 ndl_to_real(shown->y_offset);
    return shown->middle && z <= top && z >= top - height;
}

// What has stopped the ray by the time that it is at height `z` on a linedef.
static ndl_surface surface_at(const ndl_walk_level *level, const ndl_pick *at, double eye, double z)
{
    const ndl_scene *scene = level->scene;
    const ndl_scene_sector *front = &scene->sectors[at->sector];
    double floor = ndl_to_real(front->floor), ceiling = ndl_to_real(front->ceiling);
    if (z < floor)
        return eye >= floor ? NDL_SURFACE_FLOOR : NDL_SURFACE_NONE;
    if (z > ceiling)
        return eye <= ceiling ? NDL_SURFACE_CEILING : NDL_SURFACE_NONE;
    if (at->behind == NDL_NONE)
        return NDL_SURFACE_MIDDLE;
    const ndl_scene_sector *back = &scene->sectors[at->behind];
    floor = fmax(floor, ndl_to_real(back->floor));
    ceiling = fmin(ceiling, ndl_to_real(back->ceiling));
    if (z < floor)
        return NDL_SURFACE_LOWER;
    if (z >= ceiling)
        return NDL_SURFACE_UPPER;
    return is_on_middle(level, &level->map->lines[at->line], at->side, z, floor, ceiling)
               ? NDL_SURFACE_MIDDLE
               : NDL_SURFACE_NONE;
}

// So that a linedef with nothing to draw, such as a trigger, can be picked too.
static uint32_t line_near(const ndl_walk_level *level, const ray *r, ndl_fixed height)
{
    double distance = (ndl_to_real(height) - r->z) / r->dz, nearest = NEARBY;
    ndl_vertex spot = {(ndl_fixed)llround((r->x + r->dx * distance) * NDL_UNIT),
                       (ndl_fixed)llround((r->y + r->dy * distance) * NDL_UNIT)};
    ndl_box_search nearby =
        ndl_search_boxes(&level->lines, ndl_box_widened(ndl_box_at(spot.x, spot.y), NEARBY));
    uint32_t found = NDL_NONE;
    for (uint32_t i; (i = ndl_next_box(&nearby)) != NDL_NONE;) {
        double away = ndl_distance_to_line(level->map, &level->map->lines[i], spot);
        if (away < nearest) {
            nearest = away;
            found = i;
        }
    }
    return found;
}

ndl_pick ndl_walk_pick(const ndl_walk_level *level, const ndl_view *view, double slope)
{
    const ndl_map *map = level->map;
    double radians = ndl_walk_radians(view->angle), nearest = INFINITY;
    ray r = {ndl_to_real(view->x), ndl_to_real(view->y), ndl_to_real(view->z),
             cos(radians),         sin(radians),         slope};
    ndl_pick pick = {.line = NDL_NONE, .sector = NDL_NONE, .behind = NDL_NONE};
    for (uint32_t i = 0; i < map->line_count; i++) {
        ndl_pick at = {.line = i};
        double distance;
        if (!find_crossing(map, &map->lines[i], &r, &distance, &at.side) || distance >= nearest)
            continue;
        at.sector = ndl_line_sector(map, &map->lines[i], at.side);
        at.behind = ndl_line_sector(map, &map->lines[i], !at.side);
        if (at.sector != NDL_NONE)
            at.surface = surface_at(level, &at, r.z, r.z + distance * slope);
        if (at.surface) {
            nearest = distance;
            pick = at;
        }
    }
    if (pick.surface >= NDL_SURFACE_FLOOR) {
        const ndl_scene_sector *own = &level->scene->sectors[pick.sector];
        pick.line =
            line_near(level, &r, pick.surface == NDL_SURFACE_FLOOR ? own->floor : own->ceiling);
        pick.behind = NDL_NONE;
    }
    return pick;
}

#include "reach/body.h"

// Touching is not crossing.
static bool crosses(const ndl_map *map, const ndl_line *line, ndl_box body)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    if (NDL_MAX(a.x, b.x) <= body.left || NDL_MIN(a.x, b.x) >= body.right ||
        NDL_MAX(a.y, b.y) <= body.bottom || NDL_MIN(a.y, b.y) >= body.top)
        return false;
    bool rises = (a.x < b.x) == (a.y < b.y);
    ndl_vertex upper = {rises ? body.left : body.right, body.top};
    ndl_vertex lower = {rises ? body.right : body.left, body.bottom};
    return ndl_turn(a, b, upper) * ndl_turn(a, b, lower) < 0;
}

bool ndl_fit_body(const ndl_box_index *lines, const ndl_scene *scene, ndl_vertex point,
                  int32_t radius, ndl_body_room *r)
{
    ndl_box body = ndl_box_widened(ndl_box_at(point.x, point.y), radius);
    ndl_box_search nearby = ndl_search_boxes(lines, body);
    for (uint32_t i; (i = ndl_next_box(&nearby)) != NDL_NONE;) {
        const ndl_line *line = &scene->map->lines[i];
        if (!crosses(scene->map, line, body))
            continue;
        for (int side = NDL_FRONT; side <= NDL_BACK; side++) {
            uint32_t sector = ndl_line_sector(scene->map, line, side);
            if (sector == NDL_NONE || line->flags & NDL_LINE_BLOCKING)
                return false;
            r->ceiling = NDL_MIN(r->ceiling, scene->sectors[sector].ceiling);
            if (scene->sectors[sector].floor > r->floor)
                *r = (ndl_body_room){scene->sectors[sector].floor, r->ceiling, sector};
        }
    }
    return true;
}

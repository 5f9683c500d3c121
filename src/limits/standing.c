// Where a player fits, and how high the eye is there.
#include "limits/search.h"
#include "reach/body.h"

// The void beside a subsector is behind one of its linedefs.
static bool is_within(const ndl_search *s, const ndl_subsector *subsector, ndl_vertex point)
{
    for (uint32_t i = 0; i < subsector->seg_count; i++) {
        const ndl_seg *seg = &s->tree->segs[subsector->first_seg + i];
        if (seg->line == NDL_NONE)
            continue;
        const ndl_line *line = &s->map->lines[seg->line];
        if (line->side[!seg->side] == NDL_NONE &&
            ndl_turn(s->map->vertices[line->vertex[seg->side]],
                     s->map->vertices[line->vertex[!seg->side]], point) >= 0)
            return false;
    }
    return true;
}

// In a map that is not closed, or with stale nodes, the subsector alone can mislead.
static bool is_enclosed(const ndl_search *s, ndl_vertex point)
{
    int side;
    uint32_t line = ndl_line_to_west(&s->survey.lines, s->map, point, &side);
    return line != NDL_NONE && s->map->lines[line].side[side] != NDL_NONE;
}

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
                  ndl_body_room *r)
{
    ndl_box body = ndl_box_widened(ndl_box_at(point.x, point.y), NDL_BODY_RADIUS);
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

bool ndl_stand(const ndl_search *s, const ndl_scene *scene, ndl_view *view)
{
    bool anywhere = s->options.anywhere;
    ndl_vertex point = {view->x, view->y};
    uint32_t number = ndl_tree_locate(s->tree, point.x, point.y);
    const ndl_subsector *subsector = &s->tree->subsectors[number];
    if ((!anywhere && !ndl_reaches_subsector(s->reach, s->tree, number)) ||
        !is_within(s, subsector, point))
        return false;
    const ndl_scene_sector *own = &scene->sectors[subsector->sector];
    ndl_body_room r = {own->floor, own->ceiling, subsector->sector};
    if (!ndl_fit_body(&s->survey.lines, scene, point, &r) ||
        (int64_t)r.ceiling - r.floor < ndl_body_height(s->options.target))
        return false;
    // A player can hang over the edge of a ledge only after getting on to it.
    if (!anywhere && (int64_t)r.floor - own->floor > NDL_BODY_STEP &&
        !s->reach->sectors[r.underfoot].reached)
        return false;
    view->z = ndl_from_units(ndl_to_units(r.floor + ndl_body_eye_height(s->options.target)));
    return is_enclosed(s, point);
}

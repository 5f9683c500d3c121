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

bool ndl_place_eye(const ndl_search *s, const ndl_reach *reach, const ndl_scene *scene, bool flies,
                   ndl_view *view)
{
    bool anywhere = s->options.anywhere;
    ndl_vertex point = {view->x, view->y};
    uint32_t number = ndl_tree_locate(s->tree, point.x, point.y);
    const ndl_subsector *subsector = &s->tree->subsectors[number];
    if ((!anywhere && !ndl_reaches_subsector(reach, s->tree, number)) ||
        (!anywhere && !ndl_reaches_point(reach, point)) || !is_within(s, subsector, point))
        return false;
    const ndl_scene_sector *own = &scene->sectors[subsector->sector];
    ndl_body_room r = {own->floor, own->ceiling, subsector->sector};
    if (!ndl_fit_body(&s->survey.lines, scene, point, s->body.radius, &r) ||
        (int64_t)r.ceiling - r.floor < ndl_from_units(s->body.height))
        return false;
    // A player can hang over the edge of a ledge only after getting on to it.
    if (!anywhere && (int64_t)r.floor - own->floor > ndl_from_units(s->body.step_up) &&
        !reach->sectors[r.underfoot].reached)
        return false;
    int32_t lowest = ndl_to_units(r.floor + ndl_from_units(s->body.eye_height));
    int32_t highest =
        flies ? ndl_to_units(r.ceiling) - s->body.height + s->body.eye_height : lowest;
    view->z = ndl_from_units(NDL_MAX(lowest, NDL_MIN(ndl_to_units(view->z), highest)));
    return is_enclosed(s, point);
}

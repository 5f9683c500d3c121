// Sliding a player along a wall.
#include "sim/physics/movement.h"

enum { MOST_WALLS = 2, WALL_CLEARANCE = NDL_UNIT / 32 }; // The second is a fraction of the move.

typedef struct wall_search {
    const ndl_object *body;
    const ndl_level_line *wall; // The nearest so far, or NULL.
    ndl_fixed fraction;
} wall_search;

static bool stops(ndl_world *world, const ndl_level_line *line, const ndl_object *body)
{
    if (!(line->flags & NDL_LINE_TWO_SIDED))
        return !ndl_is_behind(&line->ray, body->x, body->y);
    if (ndl_measure_gap(world, line) < body->height)
        return true;
    ndl_opening opening = ndl_measure_opening(world, line);
    return opening.top - body->z < body->height || opening.bottom - body->z > NDL_MAX_STEP_UP;
}

static bool note_wall(ndl_world *world, const ndl_divline *path, const ndl_intercept *met,
                      void *context)
{
    (void)path;
    wall_search *search = context;
    const ndl_level_line *line = &world->level->lines[met->line];
    if (!stops(world, line, search->body))
        return true;
    if (!search->wall || met->fraction < search->fraction) {
        search->wall = line;
        search->fraction = met->fraction;
    }
    return false;
}

// Follows the three corners that lead the move.
static wall_search find_wall(ndl_world *world, const ndl_object *body)
{
    ndl_fixed ahead_x = body->mom_x > 0 ? body->radius : -body->radius;
    ndl_fixed ahead_y = body->mom_y > 0 ? body->radius : -body->radius;
    const ndl_vertex corners[] = {{ahead_x, ahead_y}, {-ahead_x, ahead_y}, {ahead_x, -ahead_y}};
    wall_search search = {.body = body};
    for (size_t i = 0; i < NDL_COUNT(corners); i++) {
        ndl_divline path = {body->x + corners[i].x, body->y + corners[i].y, body->mom_x,
                            body->mom_y};
        ndl_path_traverse(world, path, NDL_TRACE_LINES, note_wall, &search);
    }
    return search;
}

// The part of a move that runs along a wall.
static ndl_vertex project(ndl_vertex move, const ndl_divline *wall, const ndl_object *body)
{
    if (!wall->dx)
        return (ndl_vertex){0, move.y};
    if (!wall->dy)
        return (ndl_vertex){move.x, 0};
    ndl_angle along = ndl_direction(wall->dx, wall->dy);
    if (ndl_is_behind(wall, body->x, body->y))
        along += NDL_ANGLE_180;
    ndl_angle between = ndl_direction(move.x, move.y) - along;
    if (between > NDL_ANGLE_180)
        between -= NDL_ANGLE_180;
    return ndl_polar(ndl_mul(ndl_rough_length(move.x, move.y), ndl_cosine(between)), along);
}

static ndl_vertex part_of_speed(const ndl_object *body, ndl_fixed fraction)
{
    return (ndl_vertex){ndl_mul(body->mom_x, fraction), ndl_mul(body->mom_y, fraction)};
}

static bool move_by(ndl_world *world, ndl_object *body, ndl_vertex move)
{
    return ndl_try_move(world, body, body->x + move.x, body->y + move.y);
}

// Goes up to the wall and then along it. Returns false if that gets nowhere.
static bool slide_along_walls(ndl_world *world, ndl_object *body)
{
    for (int walls = 0; walls < MOST_WALLS; walls++) {
        wall_search found = find_wall(world, body);
        if (!found.wall)
            return false;
        ndl_fixed approach = found.fraction - WALL_CLEARANCE;
        if (approach > 0 && !move_by(world, body, part_of_speed(body, approach)))
            return false;
        if (found.fraction == NDL_UNIT)
            return true;
        ndl_vertex rest =
            project(part_of_speed(body, NDL_UNIT - found.fraction), &found.wall->ray, body);
        body->mom_x = rest.x;
        body->mom_y = rest.y;
        if (move_by(world, body, rest))
            return true;
    }
    return false;
}

void ndl_slide(ndl_world *world, ndl_object *body)
{
    if (!slide_along_walls(world, body) && !move_by(world, body, (ndl_vertex){0, body->mom_y}))
        move_by(world, body, (ndl_vertex){body->mom_x, 0});
}

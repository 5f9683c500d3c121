// Sliding a player along a wall.
#include "sim/core/events.h"
#include "sim/core/objects.h"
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
    ndl_line_opening opening = ndl_measure_opening(world, line);
    return opening.top - body->z < body->height || opening.bottom - body->z > NDL_MAX_STEP_UP;
}

// Vanilla: PTR_SlideTraverse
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

static bool is_icy(ndl_world *world, const ndl_object *body, ndl_vertex move)
{
    if (!ndl_is_on(world, NDL_OPTION_VARIABLE_FRICTION) ||
        ndl_friction_of(world, body) <= NDL_NORMAL_FRICTION)
        return false;
    return world->quirks.friction_thinkers
               ? world->boom.is_on_ground
               : ndl_rough_length(move.x, move.y) > UNITS(4) && body->z <= body->floor;
}

static ndl_vertex thud(ndl_world *world, const ndl_object *body, ndl_vertex rebound)
{
    ndl_sound_from(world, body, NDL_SOUND_OOF);
    return rebound;
}

// The part of a move that runs along a wall. On ice, one that meets it squarely comes back at half
// the speed.
// Vanilla: P_HitSlideLine
static ndl_vertex project(ndl_world *world, ndl_vertex move, const ndl_divline *wall,
                          const ndl_object *body)
{
    bool rebounds = is_icy(world, body, move);
    if (!wall->dx)
        return rebounds && ndl_abs(move.x) > ndl_abs(move.y)
                   ? thud(world, body, (ndl_vertex){-move.x / 2, move.y / 2})
                   : (ndl_vertex){0, move.y};
    if (!wall->dy)
        return rebounds && ndl_abs(move.y) > ndl_abs(move.x)
                   ? thud(world, body, (ndl_vertex){move.x / 2, -move.y / 2})
                   : (ndl_vertex){move.x, 0};
    ndl_angle along = ndl_direction(wall->dx, wall->dy);
    if (ndl_is_behind(wall, body->x, body->y))
        along += NDL_ANGLE_180;
    ndl_angle between =
        ndl_direction(move.x, move.y) + (world->quirks.nudges_slides ? 10 : 0) - along;
    ndl_fixed length = ndl_rough_length(move.x, move.y);
    if (rebounds && between > NDL_ANGLE_45 && between < NDL_ANGLE_90 + NDL_ANGLE_45)
        return thud(world, body, ndl_polar(length / 2, along - between));
    if (between > NDL_ANGLE_180)
        between -= NDL_ANGLE_180;
    return ndl_polar(ndl_mul(length, ndl_cosine(between)), along);
}

// So that a player who runs into a wall stops bobbing.
static void limit_bob(ndl_world *world, const ndl_object *body)
{
    ndl_vertex *bob = &world->boom.bobs[body->player];
    bob->x = ndl_abs(bob->x) > ndl_abs(body->mom_x) ? body->mom_x : bob->x;
    bob->y = ndl_abs(bob->y) > ndl_abs(body->mom_y) ? body->mom_y : bob->y;
}

static ndl_vertex part_of_speed(const ndl_object *body, ndl_fixed fraction)
{
    return (ndl_vertex){ndl_mul(body->mom_x, fraction), ndl_mul(body->mom_y, fraction)};
}

static bool move_by(ndl_world *world, ndl_object *body, ndl_vertex move)
{
    return ndl_try_move(world, body, body->x + move.x, body->y + move.y, NDL_MOVE_PUSH);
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
            project(world, part_of_speed(body, NDL_UNIT - found.fraction), &found.wall->ray, body);
        body->mom_x = rest.x;
        body->mom_y = rest.y;
        if (world->quirks.bob_momentum && ndl_is_real_body(world, body))
            limit_bob(world, body);
        if (move_by(world, body, rest))
            return true;
    }
    return false;
}

// Vanilla: P_SlideMove
void ndl_slide(ndl_world *world, ndl_object *body)
{
    if (!slide_along_walls(world, body) && !move_by(world, body, (ndl_vertex){0, body->mom_y}))
        move_by(world, body, (ndl_vertex){body->mom_x, 0});
}

// Walking with a player's body, and flying through everything.
#include <math.h>

#include "base/fixed.h"
#include "map/tree.h"
#include "reach/body.h"
#include "render/counters.h"
#include "walk/state.h"

#define SPEED 11.66        // Units a second for each of a command's: a player's top speed.
#define CLIMB_SPEED 250.0  // Units a second.
#define LONGEST_FRAME 0.1  // Seconds. A stall is not made up for.
#define SETTLING_RATE 14.0 // A second, of the way that the eye has left to go.
#define ROWS_PER_COUNT 0.025
#define HIGHEST_AIM 96.0
#define HEADROOM 4

typedef struct stride {
    double x, y; // Map units.
} stride;

static ndl_fixed moved_by(ndl_fixed from, double units)
{
    return (ndl_fixed)fmax(INT32_MIN, fmin(from + round(units * NDL_UNIT), INT32_MAX));
}

// False if a player does not fit there; the room is then that of the point alone.
static ndl_player_size body_of(const ndl_walk *walk)
{
    return ndl_player_size_of(walk->level->target);
}

static bool find_room(const ndl_walk *walk, ndl_vertex at, ndl_body_room *room)
{
    const ndl_walk_level *level = walk->level;
    uint32_t sector = ndl_tree_sector_at(level->tree, at.x, at.y);
    const ndl_scene_sector *own = &level->scene->sectors[sector];
    ndl_body_room narrowed = *room = (ndl_body_room){own->floor, own->ceiling, sector};
    if (!ndl_fit_body(&level->lines, level->scene, at, body_of(walk).radius, &narrowed) ||
        (int64_t)narrowed.ceiling - narrowed.floor < ndl_from_units(body_of(walk).height))
        return false;
    *room = narrowed;
    return true;
}

static ndl_vertex place_of(const ndl_walk *walk)
{
    return (ndl_vertex){walk->state.view.x, walk->state.view.y};
}

// In map units, upwards.
static double way_to_eye_level(const ndl_walk *walk)
{
    ndl_body_room room;
    find_room(walk, place_of(walk), &room);
    double eye = ndl_to_real(room.floor) + body_of(walk).eye_height;
    return fmin(eye, ndl_to_real(room.ceiling) - HEADROOM) - ndl_to_real(walk->state.view.z);
}

bool ndl_walk_is_standing(const ndl_walk *walk)
{
    return fabs(way_to_eye_level(walk)) < 1;
}

static ndl_vertex after(const ndl_walk *walk, stride by)
{
    return (ndl_vertex){moved_by(walk->state.view.x, by.x), moved_by(walk->state.view.y, by.y)};
}

static bool can_take(const ndl_walk *walk, const ndl_body_room *here, stride by)
{
    ndl_body_room there;
    return find_room(walk, after(walk, by), &there) &&
           (int64_t)there.floor - here->floor <= ndl_from_units(body_of(walk).step_up) &&
           (int64_t)there.ceiling - here->floor >= ndl_from_units(body_of(walk).height);
}

// The longest part of a stride that runs along a linedef which the body touches, and is free.
static stride slide(const ndl_walk *walk, const ndl_body_room *here, stride wanted)
{
    const ndl_map *map = walk->level->map;
    ndl_vertex to = after(walk, wanted);
    ndl_box body = ndl_box_widened(ndl_box_at(to.x, to.y), body_of(walk).radius);
    ndl_box_search nearby = ndl_search_boxes(&walk->level->lines, body);
    stride best = {0, 0};
    for (uint32_t i; (i = ndl_next_box(&nearby)) != NDL_NONE;) {
        const ndl_line *line = &map->lines[i];
        ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
        double dx = (double)b.x - a.x, dy = (double)b.y - a.y;
        if ((dx == 0 && dy == 0) || !ndl_line_cuts_box(map, line, body))
            continue;
        double share = (wanted.x * dx + wanted.y * dy) / (dx * dx + dy * dy);
        stride along = {share * dx, share * dy};
        if (hypot(along.x, along.y) > hypot(best.x, best.y) && can_take(walk, here, along))
            best = along;
    }
    return best;
}

// Whether a short stride takes the eye from the front of a one-sided wall to behind it.
static bool leaves_the_map(const ndl_walk *walk, stride by)
{
    enum { REACH = 2 };
    const ndl_map *map = walk->level->map;
    ndl_vertex from = place_of(walk), to = after(walk, by);
    ndl_box_search nearby =
        ndl_search_boxes(&walk->level->lines, ndl_box_widened(ndl_box_at(to.x, to.y), REACH));
    for (uint32_t i; (i = ndl_next_box(&nearby)) != NDL_NONE;) {
        const ndl_line *line = &map->lines[i];
        ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
        if (line->side[NDL_BACK] == NDL_NONE && ndl_turn(a, b, from) < 0 && ndl_turn(a, b, to) >= 0)
            return true;
    }
    return false;
}

// A body that is stuck, as after an edit, may go any way but out of the map.
static stride allowed_part(const ndl_walk *walk, stride by)
{
    ndl_body_room here;
    if (!find_room(walk, place_of(walk), &here))
        return leaves_the_map(walk, by) ? (stride){0, 0} : by;
    return can_take(walk, &here, by) ? by : slide(walk, &here, by);
}

// A unit at a time.
static void travel(ndl_walk *walk, stride whole)
{
    int count = (int)ceil(hypot(whole.x, whole.y));
    for (int i = 0; i < count; i++) {
        stride by = {whole.x / count, whole.y / count};
        ndl_vertex to = after(walk, walk->state.is_flying ? by : allowed_part(walk, by));
        walk->state.view.x = to.x;
        walk->state.view.y = to.y;
        walk->is_settling = true;
    }
}

static void settle(ndl_walk *walk, double seconds)
{
    double way = way_to_eye_level(walk);
    walk->is_settling = fabs(way) >= 1;
    double share = walk->is_settling ? 1 - exp(-SETTLING_RATE * seconds) : 1;
    walk->state.view.z = moved_by(walk->state.view.z, way * share);
}

// A key that moves the player keeps that meaning.
static bool is_down(const ndl_walk *walk, uint32_t key)
{
    return (walk->controls.held[key] || walk->controls.tapped[key]) &&
           ndl_settings_control(walk->options.settings, key) > NDL_CONTROL_TURN_RIGHT;
}

static int climb_of(const ndl_walk *walk)
{
    bool up = is_down(walk, NDL_WALK_KEY('r')) || is_down(walk, NDL_KEYCODE_PAGE_UP) ||
              is_down(walk, NDL_KEYCODE_PAD_UP);
    bool down = is_down(walk, NDL_WALK_KEY('c')) || is_down(walk, NDL_KEYCODE_PAGE_DOWN) ||
                is_down(walk, NDL_KEYCODE_PAD_DOWN);
    return up - down;
}

// Where the game cannot look up or down, the crosshair moves instead.
static void take_aim(ndl_walk *walk)
{
    double rows =
        walk->controls.mouse_y * (walk->options.settings->mouse_sensitivity + 1.0) * ROWS_PER_COUNT;
    if (ndl_target_looks(walk->level->target)) {
        walk->look = fmax(NDL_LOWEST_LOOK, fmin(walk->look - rows, NDL_HIGHEST_LOOK));
        walk->state.view.look = (int32_t)lrint(walk->look);
    } else {
        walk->aim = fmax(-HIGHEST_AIM, fmin(walk->aim - rows, HIGHEST_AIM));
    }
    walk->controls.mouse_y = 0;
}

void ndl_walk_move(ndl_walk *walk, double seconds)
{
    seconds = fmin(seconds, LONGEST_FRAME);
    ndl_view *view = &walk->state.view;
    int climb = climb_of(walk);
    take_aim(walk);
    ndl_command command =
        ndl_controls_command(&walk->controls, walk->options.settings, NULL, false);

    // The mouse's part of the turn is a distance, and the rest a speed.
    int32_t aimed = walk->controls.aimed;
    double turn = aimed + (command.turn - aimed) * seconds * NDL_TICS_PER_SECOND;
    view->angle += (ndl_angle)llround(turn * NDL_UNIT);

    double ahead = command.forward * SPEED * seconds, aside = command.right * SPEED * seconds;
    double radians = ndl_walk_radians(view->angle);
    travel(walk, (stride){ahead * cos(radians) + aside * sin(radians),
                          ahead * sin(radians) - aside * cos(radians)});
    walk->state.is_flying |= climb != 0;
    if (walk->state.is_flying)
        view->z = moved_by(view->z, climb * CLIMB_SPEED * seconds);
    else if (walk->is_settling)
        settle(walk, seconds);
}

#include "ui/spectator.h"

#include <math.h>

#include "base/fixed.h"

#define UNITS_PER_MOVE 0.4 // Of a command, in a tic.
#define WORLD_EDGE 32000.0

enum { CHASE_DISTANCE = 96, CHASE_RISE = 20, CLEARANCE = 8 };

static ndl_fixed moved(ndl_fixed from, double units)
{
    return (ndl_fixed)(fmax(-WORLD_EDGE, fmin(ndl_to_real(from) + units, WORLD_EDGE)) * NDL_UNIT);
}

void ndl_spectator_fly(ndl_spectator *spectator, ndl_command command, double look_slope,
                       double pace)
{
    ndl_view *view = &spectator->now;
    spectator->before = *view;
    view->angle += (ndl_angle)command.turn << 16;
    double east = ndl_to_real(ndl_cosine(view->angle)), north = ndl_to_real(ndl_sine(view->angle));
    double ahead = command.forward * UNITS_PER_MOVE * pace,
           right = command.right * UNITS_PER_MOVE * pace;
    view->x = moved(view->x, ahead * east + right * north);
    view->y = moved(view->y, ahead * north - right * east);
    view->z = moved(view->z, ahead * look_slope);
}

static bool lets_through(const ndl_world *world, const ndl_line *line, ndl_fixed z)
{
    for (int side = 0; side < 2; side++) {
        uint32_t number = ndl_line_sector(ndl_world_map(world), line, side);
        if (number == NDL_NONE || z <= ndl_world_sectors(world)[number].floor ||
            z >= ndl_world_sectors(world)[number].ceiling)
            return false;
    }
    return true;
}

// How far the view can back away before it meets a wall.
static double room_behind(const ndl_world *world, ndl_view view, double dx, double dy)
{
    const ndl_map *map = ndl_world_map(world);
    double room = CHASE_DISTANCE + CLEARANCE;
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        double along[2], aside[2];
        for (int end = 0; end < 2; end++) {
            double x = ndl_to_real(map->vertices[line->vertex[end]].x) - ndl_to_real(view.x);
            double y = ndl_to_real(map->vertices[line->vertex[end]].y) - ndl_to_real(view.y);
            along[end] = x * dx + y * dy;
            aside[end] = x * dy - y * dx;
        }
        if ((aside[0] < 0) == (aside[1] < 0))
            continue;
        double distance = along[0] + (along[1] - along[0]) * aside[0] / (aside[0] - aside[1]);
        if (distance >= 0 && distance < room && !lets_through(world, line, view.z))
            room = distance;
    }
    return fmax(room - CLEARANCE, 0);
}

static ndl_view chase(const ndl_world *world, ndl_view eye)
{
    double dx = -ndl_to_real(ndl_cosine(eye.angle)), dy = -ndl_to_real(ndl_sine(eye.angle));
    ndl_view raised = eye;
    raised.z = moved(eye.z, CHASE_RISE);
    double low_room = room_behind(world, eye, dx, dy),
           high_room = room_behind(world, raised, dx, dy);
    ndl_view view = high_room >= low_room ? raised : eye;
    view.x = moved(eye.x, dx * fmax(low_room, high_room));
    view.y = moved(eye.y, dy * fmax(low_room, high_room));
    return view;
}

static int32_t between(int32_t then, int32_t now, ndl_fixed fraction)
{
    return ndl_add(then, ndl_mul(ndl_sub(now, then), fraction));
}

ndl_view ndl_spectator_view(const ndl_spectator *spectator, const ndl_world *world, ndl_view eye,
                            ndl_fixed fraction)
{
    if (spectator->kind == NDL_SPECTATOR_CHASE)
        return chase(world, eye);
    ndl_view a = spectator->before, b = spectator->now;
    return (ndl_view){between(a.x, b.x, fraction),
                      between(a.y, b.y, fraction),
                      between(a.z, b.z, fraction),
                      (ndl_angle)between((int32_t)a.angle, (int32_t)b.angle, fraction),
                      true,
                      0};
}

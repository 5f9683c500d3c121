// Moving objects through the level.
#ifndef NDL_SIM_PHYSICS_MOVEMENT_H
#define NDL_SIM_PHYSICS_MOVEMENT_H

#include "sim/core/state.h"

#define NDL_MAX_STEP_UP UNITS(24)
#define NDL_FLOAT_SPEED UNITS(4)

// A line with no back has no opening of its own, and gives the last one that was measured.
static inline ndl_opening ndl_measure_opening(ndl_world *world, const ndl_level_line *line)
{
    ndl_opening *opening = &world->state.carried.last_opening;
    if (line->back != NDL_NONE) {
        const ndl_sector_state *front = &world->sectors.items[line->front];
        const ndl_sector_state *back = &world->sectors.items[line->back];
        *opening = (ndl_opening){.top = NDL_MIN(front->ceiling, back->ceiling),
                                 .bottom = NDL_MAX(front->floor, back->floor),
                                 .lower_floor = NDL_MIN(front->floor, back->floor)};
    }
    return *opening;
}

// The height of a line's opening: 0 or less if it is shut, or a wall.
static inline ndl_fixed ndl_measure_gap(ndl_world *world, const ndl_level_line *line)
{
    ndl_opening opening = ndl_measure_opening(world, line);
    return line->back == NDL_NONE ? 0 : opening.top - opening.bottom;
}

// ---- collision.c ----

// Whether walls and objects leave room for an object at a point, heights aside. It is no mere
// question: the object picks up, or strikes, what it meets there. The findings go in world->probe.
bool ndl_check_position(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y);

// Moves there if it can, and sets off the lines that it crosses.
bool ndl_try_move(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y);

// Moves there whatever the walls, killing all in the way. Fails if it may not kill them.
bool ndl_force_move(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y);

// ---- sliding.c ----

// Moves a blocked player along the wall instead.
void ndl_slide(ndl_world *world, ndl_object *body);

// ---- physics.c ----

// One tic of an object's momentum: across the map, then up or down.
void ndl_move_across(ndl_world *world, ndl_object *object);
void ndl_move_vertically(ndl_world *world, ndl_object *object);

// ---- path_traverse.c ----

// Returns false to end the trace. `path` may start a unit from where it was asked to.
typedef bool ndl_intercept_visitor(ndl_world *world, const ndl_divline *path,
                                   const ndl_intercept *met, void *context);

typedef enum ndl_trace_scope { NDL_TRACE_LINES, NDL_TRACE_ALL } ndl_trace_scope;

// Visits what lies along a path, nearest first. A visitor that starts another trace must then end
// its own.
void ndl_path_traverse(ndl_world *world, ndl_divline path, ndl_trace_scope scope,
                       ndl_intercept_visitor *visit, void *context);

// From an object, for a whole number of units.
static inline ndl_divline ndl_divline_from(const ndl_object *object, ndl_angle angle,
                                           ndl_fixed range)
{
    int32_t units = ndl_to_units(range);
    return (ndl_divline){object->x, object->y, units * ndl_cosine(angle), units * ndl_sine(angle)};
}

#endif

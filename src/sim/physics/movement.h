// Moving objects through the level.
#ifndef NDL_SIM_PHYSICS_MOVEMENT_H
#define NDL_SIM_PHYSICS_MOVEMENT_H

#include "sim/core/state.h"

#define NDL_MAX_STEP_UP UNITS(24)
#define NDL_FLOAT_SPEED UNITS(4)

enum { NDL_NORMAL_FRICTION = NDL_UNIT * 29 / 32, NDL_NORMAL_MOVE_FACTOR = NDL_UNIT / 32 };

// What makes a move decides whether a tall ledge stops it.
typedef enum ndl_move_kind {
    NDL_MOVE_STEP, // A monster's, or the start of a missile's flight.
    NDL_MOVE_PUSH, // By momentum.
    NDL_MOVE_JUMP, // A dog's.
} ndl_move_kind;

// A line with no back has no opening of its own, and gives the last one that was measured.
// Vanilla: P_LineOpening
static inline ndl_line_opening ndl_measure_opening(ndl_world *world, const ndl_level_line *line)
{
    ndl_line_opening *opening = &world->state.carried.last_opening;
    if (line->back != NDL_NONE) {
        const ndl_sector_state *front = &world->sectors.items[line->front];
        const ndl_sector_state *back = &world->sectors.items[line->back];
        *opening = (ndl_line_opening){.top = NDL_MIN(front->ceiling, back->ceiling),
                                      .bottom = NDL_MAX(front->floor, back->floor),
                                      .lower_floor = NDL_MIN(front->floor, back->floor)};
    }
    return *opening;
}

// The height of a line's opening: 0 or less if it is shut, or a wall.
static inline ndl_fixed ndl_measure_gap(ndl_world *world, const ndl_level_line *line)
{
    ndl_line_opening opening = ndl_measure_opening(world, line);
    return line->back == NDL_NONE ? 0 : opening.top - opening.bottom;
}

// ---- collision.c ----

// Whether walls and objects leave room for an object at a point, heights aside. It is no mere
// question: the object picks up, or strikes, what it meets there. The findings go in world->probe.
bool ndl_check_position(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y);

// Starts a probe with the floor and ceiling at the point itself.
void ndl_begin_probe(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y);

// Objects are square, and for this they are infinitely tall.
static inline bool ndl_probe_overlaps(const ndl_move_probe *probe, const ndl_object *other)
{
    ndl_fixed reach = other->radius + probe->object->radius;
    return (NDL_MAX(ndl_abs(other->x - probe->x), ndl_abs(other->y - probe->y)) < reach) &
           (other != probe->object);
}

// Whether the linedef already runs through the probe's object, where that now stands.
bool ndl_probe_is_stuck_in(const ndl_move_probe *probe, const ndl_level_line *line);

// ---- contact.c ----

// Deals with the probe's object running into another. Returns whether it may go on.
bool ndl_meet_object(ndl_world *world, ndl_object *other);

// ---- moves.c ----

// Moves there if it can, and sets off the lines that it crosses.
bool ndl_try_move(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y,
                  ndl_move_kind kind);

// Moves there whatever the walls, killing all in the way. Fails if it may not kill them.
bool ndl_force_move(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y,
                    bool is_from_cube);

// ---- touching.c ----

// Brings the lists of the sectors that it touches up to date, for where it now is.
void ndl_update_touches(ndl_world *world, ndl_object *object, uint32_t subsector);
void ndl_drop_touches(ndl_world *world, const ndl_object *object);

// The body must not move any object.
#define FOR_EACH_TOUCH(touch, world, first, link)                   \
    for (const ndl_touch *(touch) = &(world)->touches.items[first]; \
         (touch) != (world)->touches.items; (touch) = &(world)->touches.items[(touch)->link])

// ---- friction.c ----

typedef struct ndl_floor_friction {
    ndl_fixed friction;
    int32_t move_factor; // What a unit of a player's command pushes by.
} ndl_floor_friction;

// What slows the object where it is.
ndl_fixed ndl_friction_of(ndl_world *world, const ndl_object *object);

// For an object that is about to walk. Under Boom's own rules this uses the stored factor up.
ndl_floor_friction ndl_take_footing(ndl_world *world, const ndl_object *object);

// After a tic's move, which began at `from`, and there on Heretic's ice or not.
void ndl_apply_friction(ndl_world *world, ndl_object *object, ndl_vertex from, bool was_on_ice);

// ---- bouncing.c ----

// Off the line that blocked its move.
void ndl_bounce_off_wall(ndl_world *world, ndl_object *object);

// A bouncer's move up or down. Returns whether the rest of the ordinary move follows.
bool ndl_bounce_vertically(ndl_world *world, ndl_object *object);

// Sets a touchy thing off, if it is armed and alive. Returns whether it did.
bool ndl_set_off_mine(ndl_world *world, ndl_object *object);

// ---- toppling.c ----

// For each tic that something with no will of its own lies still. It may tip off a ledge.
void ndl_rest(ndl_world *world, ndl_object *object);

// Lets a thing that has all but stopped toppling start again.
void ndl_jolt(ndl_world *world, const ndl_object *object);

// ---- sliding.c ----

// Moves a blocked player along the wall instead.
void ndl_slide(ndl_world *world, ndl_object *body);

// ---- physics.c ----

// One tic of an object's momentum: across the map, then up or down.
void ndl_move_across(ndl_world *world, ndl_object *object);
void ndl_move_vertically(ndl_world *world, ndl_object *object);

// In place of that, for an item that bobs. Its health counts the phase.
void ndl_bob_in_place(ndl_object *object);

// Whether a missile that the last position test stopped has flown into the sky.
bool ndl_is_lost_in_sky(const ndl_world *world, const ndl_object *missile);

// ---- path_traverse.c ----

// Returns false to end the trace. `path` may start a unit from where it was asked to.
typedef bool ndl_intercept_visitor(ndl_world *world, const ndl_divline *path,
                                   const ndl_intercept *met, void *context);

typedef enum ndl_trace_scope { NDL_TRACE_LINES, NDL_TRACE_ALL } ndl_trace_scope;

// Visits what lies along a path, nearest first. A visitor that starts another trace must then end
// its own.
void ndl_path_traverse(ndl_world *world, ndl_divline path, ndl_trace_scope scope,
                       ndl_intercept_visitor *visit, void *context);

// Visits each linedef in the blocks along a path, in no particular order, until the visitor returns
// false. So does this then, and also if an end is outside the blockmap. `path` may be moved as
// above.
bool ndl_path_visit_lines(ndl_world *world, ndl_divline *path,
                          bool (*visit)(ndl_world *, uint32_t, void *), void *context);

// From an object, for a whole number of units.
static inline ndl_divline ndl_divline_from(const ndl_object *object, ndl_angle angle,
                                           ndl_fixed range)
{
    int32_t units = ndl_to_units(range);
    return (ndl_divline){object->x, object->y, units * ndl_cosine(angle), units * ndl_sine(angle)};
}

#endif

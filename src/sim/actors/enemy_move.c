// How monsters get about: in steps, along eight headings.
#include "sim/actors/monsters.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum { EAST, NORTH_EAST, NORTH, NORTH_WEST, WEST, SOUTH_WEST, SOUTH, SOUTH_EAST };

enum {
    DIAGONAL = 47000, // A little over the true 0.707.
    NEAR_ENOUGH = UNITS(10),
    CONTRARY_DRAW = 200, // Above this, it prefers north or south even when that is the shorter way.
    LONGEST_RUN = 15,
};

ndl_vertex ndl_next_step(const ndl_world *world, const ndl_object *self)
{
    static const ndl_fixed eastward[NDL_NO_DIRECTION] = {NDL_UNIT,  DIAGONAL,  0, -DIAGONAL,
                                                         -NDL_UNIT, -DIAGONAL, 0, DIAGONAL};
    int32_t speed = ndl_def_of(world, self)->speed;
    return (ndl_vertex){self->x + speed * eastward[self->move_dir],
                        self->y + speed * eastward[(self->move_dir + SOUTH) % NDL_NO_DIRECTION]};
}

// Presses every special line that the failed step touched, and waits.
static bool try_doors(ndl_world *world, ndl_object *self)
{
    ndl_move_probe *probe = &world->probe;
    bool worked = false;
    if (probe->special_line_count)
        self->move_dir = NDL_NO_DIRECTION;
    while (probe->special_line_count)
        worked |= ndl_use_line(world, probe->special_lines[--probe->special_line_count], self);
    return worked;
}

bool ndl_take_step(ndl_world *world, ndl_object *self)
{
    if (self->move_dir == NDL_NO_DIRECTION)
        return false;
    ndl_vertex to = ndl_next_step(world, self);
    if (ndl_try_move(world, self, to.x, to.y)) {
        ndl_clear_flags(self, NDL_FLAG_IN_FLOAT);
        if (!(self->flags & NDL_FLAG_FLOATS))
            self->z = self->floor;
        return true;
    }
    if (!(self->flags & NDL_FLAG_FLOATS) || !world->probe.has_headroom)
        return try_doors(world, self);
    self->z += self->z < world->probe.floor ? NDL_FLOAT_SPEED : -NDL_FLOAT_SPEED;
    self->flags |= NDL_FLAG_IN_FLOAT;
    return true;
}

static bool set_off(ndl_world *world, ndl_object *self, uint32_t move_dir, uint32_t forbidden)
{
    if (move_dir == forbidden)
        return false;
    self->move_dir = move_dir;
    if (!ndl_take_step(world, self))
        return false;
    self->move_count = ndl_random(world) & LONGEST_RUN;
    return true;
}

static int sign_beyond(ndl_fixed distance)
{
    return (distance > NEAR_ENOUGH) - (distance < -NEAR_ENOUGH);
}

static uint32_t direction_of(int east, int north)
{
    static const uint8_t compass[3][3] = {{SOUTH_WEST, SOUTH, SOUTH_EAST},
                                          {WEST, NDL_NO_DIRECTION, EAST},
                                          {NORTH_WEST, NORTH, NORTH_EAST}};
    return compass[north + 1][east + 1];
}

static bool approach(ndl_world *world, ndl_object *self, uint32_t back)
{
    const ndl_object *target = ndl_object_in(world, self->target);
    ndl_fixed dx = target->x - self->x, dy = target->y - self->y;
    int east = sign_beyond(dx), north = sign_beyond(dy);
    if (east && north && set_off(world, self, direction_of(east, north), back))
        return true;
    const uint32_t straight[] = {direction_of(east, 0), direction_of(0, north)};
    bool north_first = ndl_random(world) > CONTRARY_DRAW || ndl_abs(dy) > ndl_abs(dx);
    return set_off(world, self, straight[north_first], back) ||
           set_off(world, self, straight[!north_first], back);
}

static bool wander(ndl_world *world, ndl_object *self, uint32_t back)
{
    bool anticlockwise = ndl_random(world) & 1;
    for (uint32_t i = EAST; i <= SOUTH_EAST; i++) {
        if (set_off(world, self, anticlockwise ? i : SOUTH_EAST - i, back))
            return true;
    }
    return false;
}

// Turning round is the last resort.
void ndl_new_chase_dir(ndl_world *world, ndl_object *self)
{
    uint32_t onward = self->move_dir;
    uint32_t back = onward == NDL_NO_DIRECTION ? onward : onward ^ WEST;
    if (!approach(world, self, back) && !set_off(world, self, onward, back) &&
        !wander(world, self, back) && !set_off(world, self, back, NDL_NO_DIRECTION))
        self->move_dir = NDL_NO_DIRECTION;
}

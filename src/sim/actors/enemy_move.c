// How monsters get about: in steps, in eight directions.
#include "sim/actors/monsters.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum { EAST, NORTH_EAST, NORTH, NORTH_WEST, WEST, SOUTH_WEST, SOUTH, SOUTH_EAST };

enum {
    DIAGONAL = 47000, // A little over the true 0.707.
    NEAR_ENOUGH = UNITS(10),
    DOOR_DOUBT = 230, // From this on, MBF's monster does the opposite of what a door calls for.
    CONTRARY_ABOVE =
        200, // Above this, it prefers north or south even when that is the shorter way.
    LONGEST_RUN = 15,
};

static ndl_vertex stride_of(uint32_t move_dir, int32_t speed)
{
    static const ndl_fixed eastward[NDL_NO_DIRECTION] = {NDL_UNIT,  DIAGONAL,  0, -DIAGONAL,
                                                         -NDL_UNIT, -DIAGONAL, 0, DIAGONAL};
    return (ndl_vertex){speed * eastward[move_dir],
                        speed * eastward[(move_dir + SOUTH) % NDL_NO_DIRECTION]};
}

ndl_vertex ndl_next_step(const ndl_world *world, const ndl_object *self)
{
    ndl_vertex stride = stride_of(self->move_dir, ndl_def_of(world, self)->speed);
    return (ndl_vertex){self->x + stride.x, self->y + stride.y};
}

// Presses every special line that the failed step touched, and waits. From Boom on it sometimes
// tries another way instead, so that it is not stuck for ever at a door's track.
static bool try_doors(ndl_world *world, ndl_object *self)
{
    ndl_move_probe *probe = &world->probe;
    bool has_answer = false, is_from_obstacle = false;
    if (probe->special_line_count)
        self->move_dir = NDL_NO_DIRECTION;
    while (probe->special_line_count) {
        uint32_t line = probe->special_lines[--probe->special_line_count];
        bool answers = ndl_use_line(world, line, self);
        has_answer |= answers;
        is_from_obstacle |= answers && &world->level->lines[line] == probe->blocking_line;
    }
    if (!has_answer || ndl_is_on(world, NDL_COMP_DOORSTUCK))
        return has_answer;
    if (world->quirks.doorstuck_by_luck)
        return ndl_random(world, NDL_PR_TRY_WALK) & 3;
    return (ndl_random(world, NDL_PR_OPEN_DOOR) < DOOR_DOUBT) == is_from_obstacle;
}

static int32_t speed_on(ndl_floor_friction footing, int32_t speed)
{
    if (footing.friction >= NDL_NORMAL_FRICTION)
        return speed;
    int32_t factor = NDL_NORMAL_MOVE_FACTOR - (NDL_NORMAL_MOVE_FACTOR - footing.move_factor) / 2;
    speed = factor * speed / NDL_NORMAL_MOVE_FACTOR;
    return speed ? speed : 1;
}

// Vanilla: P_Move
bool ndl_take_step(ndl_world *world, ndl_object *self, bool jumps)
{
    if (self->move_dir == NDL_NO_DIRECTION)
        return false;
    ndl_floor_friction footing = {NDL_NORMAL_FRICTION, NDL_NORMAL_MOVE_FACTOR};
    if (world->level->has_friction && ndl_is_on(world, NDL_OPTION_MONSTER_FRICTION))
        footing = ndl_take_footing(world, self);
    ndl_vertex from = {self->x, self->y};
    ndl_vertex stride =
        stride_of(self->move_dir, speed_on(footing, ndl_def_of(world, self)->speed));
    if (ndl_try_move(world, self, from.x + stride.x, from.y + stride.y,
                     jumps ? NDL_MOVE_JUMP : NDL_MOVE_STEP)) {
        if (footing.friction > NDL_NORMAL_FRICTION) {
            // On ice the step becomes a push. It stays linked where the step would have put it.
            self->x = from.x;
            self->y = from.y;
            self->mom_x += ndl_mul(stride.x, 8 * footing.move_factor);
            self->mom_y += ndl_mul(stride.y, 8 * footing.move_factor);
        }
        ndl_clear_flags(self, NDL_FLAG_IN_FLOAT);
        if (self->flags & NDL_FLAG_FLOATS || world->probe.has_fallen)
            return true;
        if (self->z > self->floor && world->hooks->splash)
            world->hooks->splash(world, self);
        self->z = self->floor;
        return true;
    }
    if (!(self->flags & NDL_FLAG_FLOATS) || !world->probe.has_headroom)
        return try_doors(world, self);
    self->z += self->z < world->probe.floor ? NDL_FLOAT_SPEED : -NDL_FLOAT_SPEED;
    self->flags |= NDL_FLAG_IN_FLOAT;
    return true;
}

// Vanilla: P_TryWalk
static bool set_off(ndl_world *world, ndl_object *self, uint32_t move_dir, uint32_t forbidden)
{
    if (move_dir == forbidden || move_dir == NDL_NO_DIRECTION)
        return false;
    self->move_dir = move_dir;
    if (!ndl_take_wary_step(world, self))
        return false;
    self->move_count = ndl_random(world, NDL_PR_TRY_WALK) & LONGEST_RUN;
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

static bool approach(ndl_world *world, ndl_object *self, ndl_vertex way, uint32_t back)
{
    ndl_fixed dx = way.x, dy = way.y;
    int east = sign_beyond(dx), north = sign_beyond(dy);
    if (east && north && set_off(world, self, direction_of(east, north), back))
        return true;
    const uint32_t straight[] = {direction_of(east, 0), direction_of(0, north)};
    bool north_first =
        ndl_random(world, NDL_PR_NEW_CHASE) > CONTRARY_ABOVE || ndl_abs(dy) > ndl_abs(dx);
    return set_off(world, self, straight[north_first], back) ||
           set_off(world, self, straight[!north_first], back);
}

static bool wander(ndl_world *world, ndl_object *self, uint32_t back)
{
    bool anticlockwise = ndl_random(world, NDL_PR_NEW_CHASE_DIR) & 1;
    for (uint32_t i = EAST; i <= SOUTH_EAST; i++) {
        if (set_off(world, self, anticlockwise ? i : SOUTH_EAST - i, back))
            return true;
    }
    return false;
}

// Turning round is the last resort.
// Vanilla: P_NewChaseDir
void ndl_new_chase_dir(ndl_world *world, ndl_object *self)
{
    const ndl_object *target = ndl_object_in(world, self->target);
    ndl_vertex way = {target->x - self->x, target->y - self->y};
    int32_t steps = world->quirks.mbf_monsters ? ndl_reconsider_way(world, self, &way) : 0;
    uint32_t onward = self->move_dir;
    uint32_t back = onward == NDL_NO_DIRECTION ? onward : onward ^ WEST;
    if (!approach(world, self, way, back) && !set_off(world, self, onward, back) &&
        !wander(world, self, back) && !set_off(world, self, back, NDL_NO_DIRECTION))
        self->move_dir = NDL_NO_DIRECTION;
    self->move_count = steps ? steps : self->move_count;
}

// One tic of the level's scrollers, conveyors, friction, winds, currents and point pushers.
#include "defs/boom/specials.h"
#include "sim/core/objects.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"
#include "sim/physics/senses.h"
#include "sim/specials/specials.h"

enum { PUSH_PER_UNIT = NDL_UNIT / 128 };

static ndl_fixed control_height(const ndl_world *world, const ndl_force *force)
{
    return world->sectors.items[force->control_sector].floor +
           world->sectors.items[force->control_sector].ceiling;
}

// Of several in one sector, the last made.
static uint32_t find_point_source(const ndl_world *world, uint32_t sector)
{
    uint32_t last = NDL_NO_OBJECT;
    FOR_EACH_TOUCH(touch, world, world->sector_extras.items[sector].first_touch, next_in_sector)
    {
        const ndl_object *object = ndl_object_in(world, touch->object);
        if ((object->type == NDL_THING_PUSHER || object->type == NDL_THING_PULLER) &&
            object->sector == sector)
            last = NDL_MAX(last, touch->object);
    }
    return last;
}

void ndl_start_forces(ndl_world *world)
{
    for (uint32_t i = 0; i < world->forces.count; i++) {
        const ndl_force *force = &world->level->forces[i];
        uint32_t slot = force->kind == NDL_EFFECT_POINT_PUSHER
                            ? find_point_source(world, force->sector)
                            : NDL_NO_OBJECT;
        const ndl_object *source = ndl_object_in(world, slot);
        world->forces.items[i] = (ndl_force_state){.last_height = control_height(world, force),
                                                   .x = source->x,
                                                   .y = source->y,
                                                   .source = slot};
    }
    if (world->forces.count)
        ndl_add_sector_thinker(world, (ndl_sector_thinker){.kind = NDL_THINKER_FORCES});
}

static void shove(ndl_world *world, ndl_object *object, ndl_vertex by)
{
    object->mom_x += by.x;
    object->mom_y += by.y;
    ndl_extra_of(world, object)->marks |= NDL_MARK_SCROLLED;
}

// A conveyor carries what stands on it, and whatever is under its water.
static void carry(ndl_world *world, uint32_t sector, ndl_vertex rate)
{
    uint32_t control = world->level->sectors[sector].water;
    ndl_fixed floor = world->sectors.items[sector].floor;
    ndl_fixed surface = control == NDL_NONE ? floor : world->sectors.items[control].floor;
    FOR_EACH_TOUCH(touch, world, world->sector_extras.items[sector].first_touch, next_in_sector)
    {
        ndl_object *object = ndl_object_in(world, touch->object);
        bool stands = !(object->flags & NDL_FLAG_NO_GRAVITY) && object->z <= floor;
        if (!(object->flags & NDL_FLAG_NO_CLIP) &&
            (stands || (surface > floor && object->z < surface)))
            shove(world, object, rate);
    }
}

// Boom: T_Scroll
static void scroll(ndl_world *world, const ndl_force *force, ndl_force_state *state)
{
    ndl_vertex rate = {force->x, force->y};
    if (force->control != NDL_CONTROL_STEADY) {
        ndl_fixed change = control_height(world, force) - state->last_height;
        state->last_height += change;
        rate = (ndl_vertex){ndl_mul(rate.x, change), ndl_mul(rate.y, change)};
    }
    if (force->control == NDL_CONTROL_ACCELERATIVE)
        rate = (ndl_vertex){state->speed_x += rate.x, state->speed_y += rate.y};
    state->x += rate.x;
    state->y += rate.y;
    if (force->sector != NDL_NONE && rate.x | rate.y)
        carry(world, force->sector, rate);
}

static bool is_walking_player(const ndl_object *object)
{
    return object->player != NDL_NONE &&
           !(object->flags & (NDL_FLAG_NO_GRAVITY | NDL_FLAG_NO_CLIP));
}

// Mud wins over ice.
// Boom: T_Friction
static void set_friction(ndl_world *world, const ndl_force *force, const ndl_object *body)
{
    ndl_object_extra *extra = ndl_extra_of(world, body);
    if (body->z <= world->sectors.items[force->sector].floor &&
        (extra->friction == NDL_NORMAL_FRICTION || force->x < extra->friction)) {
        extra->friction = force->x;
        extra->move_factor = force->y;
    }
}

// Wind is whole in the air, half on the ground and nothing under water. A current is the reverse,
// with no half.
// Boom: T_Pusher
static void blow(ndl_world *world, const ndl_force *force, ndl_object *body)
{
    uint32_t control = world->level->sectors[force->sector].water;
    bool is_wind = force->kind == NDL_EFFECT_WIND;
    ndl_fixed ground = control != NDL_NONE ? world->sectors.items[control].floor
                       : is_wind           ? body->floor
                                           : world->sectors.items[force->sector].floor;
    bool is_aloft = body->z > ground;
    bool is_sheltered = is_wind ? !is_aloft && control != NDL_NONE &&
                                      ndl_player_at(world, body->player)->eye < ground
                                : is_aloft;
    int halving = is_wind && !is_aloft;
    int32_t push = is_sheltered ? 0 : PUSH_PER_UNIT;
    shove(world, body, (ndl_vertex){(force->x >> halving) * push, (force->y >> halving) * push});
}

typedef struct point_push {
    const ndl_force_state *at;
    int32_t magnitude;
} point_push;

// MBF reaches as far as Boom, but follows an inverse square within that.
// Boom: PIT_PushThing
static bool push_from_point(ndl_world *world, ndl_object *object, void *context)
{
    const point_push *push = context;
    bool is_moved = world->quirks.mbf_things
                        ? (ndl_is_sentient(world, object) || object->flags & NDL_FLAG_SHOOTABLE) &&
                              !(object->flags & NDL_FLAG_NO_CLIP)
                        : is_walking_player(object);
    ndl_fixed dx = object->x - push->at->x, dy = object->y - push->at->y;
    ndl_fixed strength =
        (push->magnitude - (ndl_to_units(ndl_rough_length(dx, dy)) >> 1)) * (PUSH_PER_UNIT / 2);
    if (!is_moved || strength <= 0)
        return true;
    int64_t east = ndl_to_units(dx), north = ndl_to_units(dy);
    if (world->quirks.mbf_things)
        strength = (ndl_fixed)(push->magnitude * (1LL << 23) / (east * east + north * north + 1));
    const ndl_object *source = ndl_object_in(world, push->at->source);
    if (strength > 0 && ndl_check_sight(world, object, source))
        shove(world, object,
              ndl_polar(strength, ndl_direction(-dx, -dy) +
                                      (source->type == NDL_THING_PUSHER ? NDL_ANGLE_180 : 0)));
    return true;
}

static void run_point_pusher(ndl_world *world, const ndl_force *force, const ndl_force_state *state)
{
    point_push push = {state, ndl_rough_length(force->x, force->y)};
    ndl_box reach = ndl_box_around(state->x, state->y, UNITS(2 * push.magnitude));
    if (state->source)
        ndl_visit_objects(world, ndl_blocks_under(world, reach, NDL_ASSUMED_RADIUS),
                          push_from_point, &push);
}

static void act_on_players(ndl_world *world, const ndl_force *force)
{
    FOR_EACH_TOUCH(touch, world, world->sector_extras.items[force->sector].first_touch,
                   next_in_sector)
    {
        ndl_object *object = ndl_object_in(world, touch->object);
        if (is_walking_player(object))
            (force->kind == NDL_EFFECT_FRICTION ? set_friction(world, force, object)
                                                : blow(world, force, object));
    }
}

void ndl_run_forces(ndl_world *world)
{
    int32_t switched_on =
        (ndl_is_on(world, NDL_OPTION_VARIABLE_FRICTION) ? NDL_SECTOR_FRICTION : 0) |
        (ndl_is_on(world, NDL_OPTION_ALLOW_PUSHERS) ? NDL_SECTOR_PUSHERS : 0);
    for (uint32_t i = 0; i < world->forces.count; i++) {
        const ndl_force *force = &world->level->forces[i];
        int32_t needed =
            force->kind == NDL_EFFECT_FRICTION ? NDL_SECTOR_FRICTION : NDL_SECTOR_PUSHERS;
        if (force->kind == NDL_EFFECT_SCROLL)
            scroll(world, force, &world->forces.items[i]);
        else if (!(world->sectors.items[force->sector].special & switched_on & needed))
            continue;
        else if (force->kind == NDL_EFFECT_POINT_PUSHER)
            run_point_pusher(world, force, &world->forces.items[i]);
        else
            act_on_players(world, force);
    }
}

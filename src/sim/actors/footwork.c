// The care that MBF's monsters take about where they step.
#include "defs/boom/specials.h"
#include "sim/actors/monsters.h"
#include "sim/core/objects.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"
#include "sim/specials/movers.h"

enum {
    JUMPING_DISTANCE = UNITS(144),
    JUMP_BELOW = 235, // This and the next two are for a random number.
    STAY_BELOW = 230,
    AVOID_BELOW = 200,
    LEDGE_REPULSION = 32,
};

// MBF: P_IsOnLift
static bool is_on_lift(const ndl_world *world, const ndl_object *object)
{
    uint32_t mover = ndl_sector_of(world, object)->mover;
    if (mover != NDL_NONE && world->sector_thinkers.items[mover].kind == NDL_THINKER_LIFT)
        return true;
    int32_t tag = world->level->sectors[object->sector].tag;
    ndl_keyed_run lines = tag ? ndl_level_lines_tagged(world->level, tag) : (ndl_keyed_run){0};
    for (uint32_t i = 0; i < lines.count; i++) {
        if (ndl_is_taken_for_lift(world->line_specials.items[lines.at[i].index]))
            return true;
    }
    return false;
}

// Below 0 if some ceiling over it is coming down, and otherwise above 0 if one is going up.
// MBF: P_IsUnderDamage
static int32_t hazard_over(ndl_world *world, const ndl_object *object)
{
    int32_t directions = 0;
    FOR_EACH_TOUCH(touch, world, ndl_extra_of(world, object)->first_touch, next_of_object)
    {
        uint32_t number = world->sector_extras.items[touch->sector].ceiling_mover;
        const ndl_sector_thinker *mover =
            number == NDL_NONE ? NULL : &world->sector_thinkers.items[number];
        if (mover && mover->kind == NDL_THINKER_CEILING && !(mover->traits & NDL_MOVER_HALTED))
            directions |= mover->direction;
    }
    return directions;
}

static bool jumps_after(ndl_world *world, const ndl_object *self, const ndl_object *target)
{
    return self->type == world->defs->misc.helper_type && self->target &&
           ndl_is_on(world, NDL_OPTION_DOG_JUMPING) && !ndl_are_opposed(self, target) &&
           ndl_rough_distance(target, self) < JUMPING_DISTANCE &&
           ndl_random(world, NDL_PR_DROP_OFF) < JUMP_BELOW;
}

// A step that it regrets is still taken, but it stops there.
// MBF: P_SmartMove
bool ndl_take_wary_step(ndl_world *world, ndl_object *self)
{
    if (!world->quirks.mbf_monsters)
        return ndl_take_step(world, self, false);
    const ndl_object *target = ndl_object_in(world, self->target);
    const ndl_level_sector *sectors = world->level->sectors;
    bool rides = !ndl_is_on(world, NDL_COMP_STAYLIFT) && target->health > 0 &&
                 sectors[target->sector].tag == sectors[self->sector].tag &&
                 is_on_lift(world, self);
    bool was_safe = ndl_is_on(world, NDL_OPTION_MONSTER_AVOID_HAZARDS) && !hazard_over(world, self);
    if (!ndl_take_step(world, self, jumps_after(world, self, target)))
        return false;

    bool stops =
        rides && ndl_random(world, NDL_PR_STAY_ON_LIFT) < STAY_BELOW && !is_on_lift(world, self);
    int32_t hazard = was_safe && !stops ? hazard_over(world, self) : 0;
    if (stops || hazard < 0 || (hazard && ndl_random(world, NDL_PR_AVOID_CRUSH) < AVOID_BELOW))
        self->move_dir = NDL_NO_DIRECTION;
    return true;
}

typedef struct ledge_search {
    ndl_box box;
    ndl_fixed z;
    ndl_vertex away;
} ledge_search;

// MBF: PIT_AvoidDropoff
static bool note_ledge(ndl_world *world, uint32_t number, void *context)
{
    ledge_search *search = context;
    const ndl_level_line *line = &world->level->lines[number];
    if (line->back == NDL_NONE || !ndl_box_straddles(&search->box, line))
        return true;
    ndl_fixed front = world->sectors.items[line->front].floor,
              back = world->sectors.items[line->back].floor;
    int32_t sign = back == search->z && front < search->z - NDL_MAX_STEP_UP   ? 1
                   : front == search->z && back < search->z - NDL_MAX_STEP_UP ? -1
                                                                              : 0;
    if (sign) {
        ndl_angle along = ndl_direction(sign * line->ray.dx, sign * line->ray.dy);
        search->away.x -= LEDGE_REPULSION * ndl_sine(along);
        search->away.y += LEDGE_REPULSION * ndl_cosine(along);
    }
    return true;
}

// The zero vector unless it hangs over a tall ledge.
static ndl_vertex way_from_ledge(ndl_world *world, const ndl_object *self)
{
    ledge_search search = {.box = ndl_box_around(self->x, self->y, self->radius), .z = self->z};
    if (self->floor - ndl_extra_of(world, self)->drop_off > NDL_MAX_STEP_UP &&
        self->z <= self->floor && !(self->flags & (NDL_FLAG_DROPS_OFF | NDL_FLAG_FLOATS)) &&
        !ndl_is_on(world, NDL_COMP_DROPOFF)) {
        ndl_begin_visit(world);
        ndl_visit_lines(world, ndl_blocks_under(world, search.box, 0), note_ledge, &search);
    }
    return search.away;
}

// One that can shoot keeps its distance from one that can only strike.
static bool backs_off(ndl_world *world, const ndl_object *self, const ndl_object *target,
                      ndl_fixed distance)
{
    if (!ndl_is_on(world, NDL_OPTION_MONSTER_BACKING) || target->health <= 0 ||
        !ndl_are_opposed(self, target) || !ndl_def_of(world, self)->missile_frame ||
        self->type == NDL_THING_LOST_SOUL)
        return false;
    const ndl_thing_def *def = ndl_def_of(world, target);
    const ndl_player *player = ndl_player_of(world, target);
    return (!def->missile_frame && distance < 2 * def->melee_range) ||
           (player && distance < 3 * def->melee_range &&
            world->defs->weapons[player->weapon].flags & NDL_WEAPON_FLEE_MELEE);
}

int32_t ndl_reconsider_way(ndl_world *world, ndl_object *self, ndl_vertex *way)
{
    int32_t *strafe_count = &ndl_extra_of(world, self)->strafe_count;
    *strafe_count = 0;
    ndl_vertex away = way_from_ledge(world, self);
    if (away.x | away.y) {
        *way = away;
        return 1;
    }
    const ndl_object *target = ndl_object_in(world, self->target);
    ndl_fixed distance = ndl_rough_length(way->x, way->y);
    bool makes_room = ndl_are_friends(self, target) &&
                      distance < UNITS(world->rules.options.values[NDL_OPTION_FRIEND_DISTANCE]) &&
                      !is_on_lift(world, target) && !hazard_over(world, self);
    if (!makes_room && !backs_off(world, self, target, distance))
        return 0;
    *way = (ndl_vertex){-way->x, -way->y};
    return *strafe_count = makes_room ? 0 : ndl_random(world, NDL_PR_STRAFE) & 15;
}

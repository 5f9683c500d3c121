// Whether an object may go to a new position, and putting it there.
#include "sim/actors/combat.h"
#include "sim/core/objects.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum {
    FLIER_NUDGE = UNITS(8),
    ICON_OF_SIN_MAP = 30,
    HIGHEST_JUMP = UNITS(128),
    BOUNCER_STEP_UP = UNITS(16)
};

// Heretic: CheckMissileImpact
static void hit_touched_lines(ndl_world *world, const ndl_object *missile)
{
    if (!world->quirks.missiles_hit_lines || !(missile->flags & NDL_FLAG_MISSILE))
        return;
    ndl_object *owner = ndl_object_in(world, missile->target);
    for (uint32_t i = world->probe.special_line_count; owner->player != NDL_NONE && i-- > 0;)
        ndl_shoot_line(world, world->probe.special_lines[i], owner);
}

// One that flies is turned towards the opening.
static bool flies_through(const ndl_move_probe *probe, ndl_object *flier)
{
    bool is_too_high = flier->z + flier->height > probe->ceiling;
    if (!is_too_high &&
        (flier->z >= probe->floor || probe->floor - probe->lowest_floor <= NDL_MAX_STEP_UP))
        return true;
    flier->mom_z = is_too_high ? -FLIER_NUDGE : FLIER_NUDGE;
    return false;
}

static bool fits_between_planes(ndl_world *world, ndl_object *object)
{
    ndl_move_probe *probe = &world->probe;
    if (probe->ceiling - probe->floor < object->height)
        return false;
    probe->has_headroom = true;
    if (ndl_has(world, object, NDL_RAVEN_FLYING) && !flies_through(probe, object))
        return false;
    return object->flags & NDL_FLAG_TELEPORTING || (probe->ceiling - object->z >= object->height &&
                                                    (probe->floor - object->z <= NDL_MAX_STEP_UP ||
                                                     ndl_has(world, object, NDL_RAVEN_HUGS_FLOOR)));
}

// If only lines that it is in already are in its way, a stuck player keeps its momentum.
static bool is_only_stuck(const ndl_move_probe *probe)
{
    return probe->may_unstick &&
           (!probe->ceiling_line || ndl_probe_is_stuck_in(probe, probe->ceiling_line)) &&
           (!probe->floor_line || ndl_probe_is_stuck_in(probe, probe->floor_line));
}

static bool may_jump(const ndl_world *world, const ndl_object *dog)
{
    const ndl_move_probe *probe = &world->probe;
    return probe->floor - probe->lowest_floor <= HIGHEST_JUMP && dog->target &&
           ndl_object_in(world, dog->target)->z <= probe->lowest_floor;
}

static bool ledge_allows(ndl_world *world, const ndl_object *object, ndl_move_kind kind)
{
    ndl_move_probe *probe = &world->probe;
    bool is_tall = probe->floor - probe->lowest_floor > NDL_MAX_STEP_UP;
    if (ndl_is_on(world, NDL_COMP_LEDGEBLOCK) &&
        !(ndl_extra_of(world, object)->marks & NDL_MARK_SCROLLED))
        return !is_tall;
    if (ndl_is_on(world, NDL_COMP_DROPOFF))
        return !is_tall || (kind != NDL_MOVE_STEP && world->quirks.pushes_pass_ledges);
    if (kind == NDL_MOVE_PUSH || (kind == NDL_MOVE_JUMP && may_jump(world, object))) {
        probe->has_fallen =
            !(object->flags & NDL_FLAG_NO_GRAVITY) && object->z - probe->floor > NDL_MAX_STEP_UP;
        return true;
    }
    if (!ndl_is_on(world, NDL_OPTION_MONKEYS))
        return !is_tall;
    return object->floor - probe->floor <= NDL_MAX_STEP_UP &&
           ndl_extra_of(world, object)->drop_off - probe->lowest_floor <= NDL_MAX_STEP_UP;
}

// What merely rolls or topples cannot climb as far as what walks.
static bool can_roll_up(ndl_world *world, const ndl_object *object)
{
    ndl_fixed rise = world->probe.floor - object->z;
    uint32_t flags = object->flags & (NDL_FLAG_BOUNCES | NDL_FLAG_MISSILE | NDL_FLAG_NO_GRAVITY);
    if (flags == NDL_FLAG_BOUNCES && !ndl_is_sentient(world, object) && rise > BOUNCER_STEP_UP)
        return false;
    return !(ndl_extra_of(world, object)->marks & NDL_MARK_TOPPLING) ||
           rise <= ndl_mul(object->mom_x, object->mom_x) + ndl_mul(object->mom_y, object->mom_y);
}

static void settle_at_probe(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y)
{
    const ndl_move_probe *probe = &world->probe;
    object->floor = probe->floor;
    object->ceiling = probe->ceiling;
    if (world->has_extras)
        ndl_extra_of(world, object)->drop_off = probe->lowest_floor;
    bool is_same_point = probe->x == x && probe->y == y;
    ndl_place(world, object, x, y,
              is_same_point ? probe->subsector : ndl_level_subsector_at(world->level, x, y));
}

// The last line touched goes first. A teleport starts a new probe, which drops the rest.
static void cross_touched_lines(ndl_world *world, ndl_object *object, ndl_vertex from)
{
    ndl_move_probe *probe = &world->probe;
    while (probe->special_line_count) {
        uint32_t number = probe->special_lines[--probe->special_line_count];
        const ndl_divline *ray = &world->level->lines[number].ray;
        bool was_behind = ndl_is_behind(ray, from.x, from.y);
        if (was_behind != ndl_is_behind(ray, object->x, object->y))
            ndl_cross_line(world, number, object, was_behind);
    }
}

// Vanilla: P_TryMove
bool ndl_try_move(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y,
                  ndl_move_kind kind)
{
    world->probe.has_headroom = world->probe.has_fallen = false;
    if (!ndl_check_position(world, object, x, y)) {
        hit_touched_lines(world, object);
        return false;
    }
    if (!(object->flags & NDL_FLAG_NO_CLIP)) {
        bool fits = fits_between_planes(world, object);
        if (!fits || world->probe.floor > object->z)
            hit_touched_lines(world, object);
        if (!fits)
            return is_only_stuck(&world->probe);
        if (!(object->flags & (NDL_FLAG_DROPS_OFF | NDL_FLAG_FLOATS)) &&
            !ledge_allows(world, object, kind))
            return false;
        if (world->quirks.mbf_things && !can_roll_up(world, object))
            return false;
    }
    ndl_vertex from = {object->x, object->y};
    settle_at_probe(world, object, x, y);
    ndl_update_wading(world, object);
    if (!(object->flags & (NDL_FLAG_TELEPORTING | NDL_FLAG_NO_CLIP)))
        cross_touched_lines(world, object, from);
    return true;
}

static bool may_telefrag(const ndl_world *world, const ndl_object *arrival, bool is_from_cube)
{
    if (world->quirks.raven_state)
        return ndl_has(world, arrival, NDL_RAVEN_TELEFRAGS);
    return arrival->player != NDL_NONE ||
           (ndl_is_on(world, NDL_COMP_TELEFRAG) ? world->state.status.map == ICON_OF_SIN_MAP
                                                : is_from_cube);
}

// The original asks afresh of whoever has the probe by now. Boom has made up its mind before.
// Vanilla: PIT_StompThing
static bool telefrag(ndl_world *world, ndl_object *other, void *context)
{
    const bool *is_allowed = context;
    if (!(other->flags & NDL_FLAG_SHOOTABLE) || !ndl_probe_overlaps(&world->probe, other))
        return true;
    ndl_object *arrival = world->probe.object;
    if (!(world->quirks.touching_lists ? *is_allowed : may_telefrag(world, arrival, false)))
        return false;
    ndl_damage(world, other, arrival, arrival, NDL_CERTAIN_DEATH);
    return true;
}

// Vanilla: P_TeleportMove
bool ndl_force_move(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y,
                    bool is_from_cube)
{
    bool is_allowed = may_telefrag(world, object, is_from_cube);
    ndl_begin_probe(world, object, x, y);
    if (!ndl_visit_objects(world, ndl_blocks_under(world, world->probe.box, NDL_ASSUMED_RADIUS),
                           telefrag, &is_allowed))
        return false;
    settle_at_probe(world, object, x, y);
    object->placed_at = world->state.status.time;
    return true;
}

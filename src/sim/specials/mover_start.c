// Turning an effect's row into a mover.
#include "sim/core/events.h"
#include "sim/core/random.h"
#include "sim/specials/movers.h"
#include "sim/specials/specials.h"

static bool is_table_full(const ndl_world *world, ndl_thinker_kind kind, uint32_t limit)
{
    return limit && ndl_has_sector_thinkers(world, kind, NDL_MOVER_LISTED, limit);
}

static void fit_door(ndl_world *world, ndl_sector_thinker *door, const ndl_effect *effect)
{
    const ndl_sector_state *sector = &world->sectors.items[door->sector];
    bool opens = effect->direction > 0, returns = effect->motion == NDL_MOTION_RETURN;
    door->kind = NDL_THINKER_DOOR;
    door->traits |= opens || returns ? NDL_MOVER_YIELDS : 0;
    if (!opens) // Even a door that only closes can be sent back up by hand.
        door->high = returns ? sector->ceiling
                             : ndl_find_height(world, door->sector, NDL_HEIGHT_LOWEST_CEILING, -4);
}

// A ceiling that the original's list has no room for can be neither halted nor ended.
static void fit_ceiling(ndl_world *world, ndl_sector_thinker *ceiling, const ndl_effect *effect)
{
    ceiling->kind = NDL_THINKER_CEILING;
    ceiling->traits |= effect->silent ? NDL_MOVER_SILENT : NDL_MOVER_GRINDS;
    if (effect->motion == NDL_MOTION_PERPETUAL) {
        ceiling->high = world->sectors.items[ceiling->sector].ceiling;
        ceiling->at_low = ceiling->at_high = NDL_END_TURN;
    }
    if (!is_table_full(world, NDL_THINKER_CEILING, world->limits.ceilings)) {
        ceiling->traits |= NDL_MOVER_LISTED;
        return;
    }
    ndl_note_overrun(world, NDL_OVERRUN_CEILINGS);
    if (effect->motion != NDL_MOTION_PERPETUAL)
        ceiling->at_low = ceiling->at_high = NDL_END_STAY;
}

static void fit_lift(ndl_world *world, ndl_sector_thinker *lift, const ndl_effect *effect)
{
    ndl_fixed floor = world->sectors.items[lift->sector].floor;
    lift->kind = NDL_THINKER_LIFT;
    lift->traits |= NDL_MOVER_YIELDS | NDL_MOVER_LISTED;
    lift->at_low = NDL_END_WAIT;
    lift->low = NDL_MIN(lift->low, floor);
    if (effect->direction > 0) {
        // In the original, one that is turned back waits at the bottom, and tries again.
        lift->at_low = ndl_is_on(world, NDL_COMP_FLOORS) ? NDL_END_WAIT : NDL_END_FINISH;
        lift->low = floor;
        lift->traits |= NDL_MOVER_GRINDS;
        if (world->quirks.platforms_stay && effect->target == NDL_HEIGHT_NEXT_FLOOR)
            lift->at_high = NDL_END_WAIT; // For no time, which never runs out.
    } else if (effect->motion == NDL_MOTION_PERPETUAL) {
        ndl_fixed highest = ndl_find_height(world, lift->sector, NDL_HEIGHT_HIGHEST_FLOOR, 0);
        lift->high = NDL_MAX(highest, floor);
        lift->at_high = NDL_END_WAIT;
        lift->direction =
            ndl_random(world, effect->is_generalized ? NDL_PR_GENERALIZED_LIFT : NDL_PR_LIFT) & 1
                ? -1
                : 1;
    } else {
        lift->high = floor;
    }
    if (is_table_full(world, NDL_THINKER_LIFT, world->limits.lifts))
        ndl_note_overrun(world, NDL_OVERRUN_LIFTS);
}

// It "sinks" to the ceiling and "rises" to the floor, so it is past each goal at once.
static void fit_toggle(const ndl_world *world, ndl_sector_thinker *toggle)
{
    toggle->kind = NDL_THINKER_LIFT;
    toggle->traits = NDL_MOVER_LISTED;
    toggle->direction = -1;
    toggle->speed = UNITS(1);
    toggle->crush = NDL_CRUSH_THROUGH;
    toggle->low = world->sectors.items[toggle->sector].ceiling;
    toggle->high = world->sectors.items[toggle->sector].floor;
    toggle->at_low = toggle->at_high = NDL_END_HALT;
}

// Its low end is the floor's goal, and its high end the ceiling's.
static void fit_elevator(const ndl_world *world, ndl_sector_thinker *elevator)
{
    const ndl_sector_state *sector = &world->sectors.items[elevator->sector];
    elevator->kind = NDL_THINKER_ELEVATOR;
    elevator->traits = NDL_MOVER_GRINDS;
    if (!elevator->direction)
        elevator->direction = elevator->low > sector->floor ? 1 : -1;
    elevator->high = elevator->low + sector->ceiling - sector->floor;
    elevator->at_low = elevator->at_high = NDL_END_FINISH;
}

static bool is_ceiling_height(ndl_height height)
{
    return height == NDL_HEIGHT_LOWEST_CEILING || height == NDL_HEIGHT_HIGHEST_CEILING ||
           (height >= NDL_HEIGHT_NEXT_CEILING && height <= NDL_HEIGHT_SHORTEST_UPPER_TEXTURE);
}

// What a plane is to end with is read as it starts.
static void plan_change(ndl_world *world, ndl_sector_thinker *mover, const ndl_effect *effect,
                        uint32_t front)
{
    bool is_original = effect->change == NDL_CHANGE_ON_ARRIVAL;
    uint32_t model =
        is_original || effect->has_numeric_model
            ? ndl_find_model(world, mover->sector, mover->low, is_ceiling_height(effect->target))
            : front;
    model = model == NDL_NONE && is_original ? mover->sector : model;
    if (model == NDL_NONE)
        return;
    mover->traits |=
        NDL_MOVER_CHANGES | (effect->change == NDL_CHANGE_LATER_FLAT ? NDL_MOVER_KEEPS_SPECIAL : 0);
    mover->picture = ndl_moves_ceiling(mover) ? ndl_ceiling_flat_of(world, model)
                                              : world->sectors.items[model].floor_flat;
    mover->special =
        effect->change == NDL_CHANGE_LATER_FLAT_AND_CLEAR ? 0 : world->sectors.items[model].special;
}

static void apply_change(ndl_world *world, ndl_sector_thinker *mover, const ndl_effect *effect,
                         uint32_t front)
{
    ndl_sector_state *sectors = world->sectors.items, *sector = &sectors[mover->sector];
    if (effect->change >= NDL_CHANGE_ON_ARRIVAL) {
        plan_change(world, mover, effect, front);
    } else if (effect->change != NDL_CHANGE_NONE) {
        sector->floor_flat = sectors[front].floor_flat;
        if (effect->change != NDL_CHANGE_FLAT)
            sector->special = effect->change == NDL_CHANGE_BOTH ? sectors[front].special : 0;
    }
}

static ndl_sector_thinker plan_mover(ndl_world *world, uint32_t sector, const ndl_effect *effect,
                                     uint32_t front)
{
    ndl_fixed goal = ndl_find_goal(world, sector, effect, front);
    bool returns = effect->motion == NDL_MOTION_RETURN, rises = effect->direction > 0;
    uint32_t at_goal = returns ? NDL_END_WAIT : NDL_END_FINISH;
    uint32_t at_start = returns ? NDL_END_FINISH : NDL_END_STAY;
    ndl_sector_thinker mover = {
        .kind = NDL_THINKER_FLOOR,
        .sector = sector,
        .direction = effect->direction,
        .wait = effect->wait,
        .low = goal,
        .high = goal,
        .speed = effect->speed,
        .at_low = rises ? at_start : at_goal,
        .at_high = rises ? at_goal : at_start,
        .crush = effect->crush,
        .traits = (effect->slows ? NDL_MOVER_SLOWS : 0) | (effect->is_rapid ? NDL_MOVER_RAPID : 0U),
    };
    if (effect->kind == NDL_EFFECT_DOOR)
        fit_door(world, &mover, effect);
    else if (effect->kind == NDL_EFFECT_CEILING)
        fit_ceiling(world, &mover, effect);
    else if (effect->kind == NDL_EFFECT_LIFT)
        fit_lift(world, &mover, effect);
    else if (effect->kind == NDL_EFFECT_TOGGLE)
        fit_toggle(world, &mover);
    else if (effect->kind == NDL_EFFECT_ELEVATOR)
        fit_elevator(world, &mover);
    else
        mover.traits |= NDL_MOVER_GRINDS;
    return mover;
}

static ndl_sector_thinker *add_mover(ndl_world *world, ndl_sector_thinker mover)
{
    uint32_t number = *ndl_mover_slot(world, mover.sector, ndl_moves_ceiling(&mover)) =
        ndl_add_sector_thinker(world, mover);
    if (mover.kind == NDL_THINKER_ELEVATOR)
        *ndl_mover_slot(world, mover.sector, true) = number;
    return number == NDL_NONE ? NULL : &world->sector_thinkers.items[number];
}

ndl_sector_thinker *ndl_start_mover(ndl_world *world, uint32_t sector, const ndl_effect *effect,
                                    ndl_effect_target target)
{
    ndl_sector_thinker mover = plan_mover(world, sector, effect, target.front);
    apply_change(world, &mover, effect, target.front);
    bool lights = mover.kind == NDL_THINKER_DOOR && target.sector != NDL_NONE &&
                  !ndl_is_on(world, NDL_COMP_DOORLIGHT);
    if (lights || (mover.kind == NDL_THINKER_LIFT && world->quirks.boom_specials))
        mover.special = target.tag;
    bool is_open_already = mover.kind == NDL_THINKER_DOOR && mover.direction > 0 &&
                           mover.high == world->sectors.items[sector].ceiling;
    if (mover.kind == NDL_THINKER_LIFT && mover.traits & NDL_MOVER_GRINDS)
        ndl_sound_in(world, sector, world->roles->lift_grinding_sound);
    else if (!is_open_already && mover.at_low != NDL_END_HALT)
        ndl_announce_mover(world, &mover);
    return add_mover(world, mover);
}

// The original takes whatever moves the sector for a door, and so changes the member that lies
// where a door has its direction.
static int32_t *supposed_direction(ndl_sector_thinker *mover)
{
    switch (mover->kind) {
    case NDL_THINKER_LIFT:
        return &mover->wait;
    case NDL_THINKER_CEILING:
        return &mover->speed;
    case NDL_THINKER_FLOOR:
        return &mover->special;
    default:
        return &mover->direction;
    }
}

// A door that only opens starts a second mover beside any that is there. Monsters never shut one.
// Vanilla: EV_VerticalDoor
void ndl_work_door(ndl_world *world, const ndl_effect *effect, ndl_effect_target target,
                   bool is_player)
{
    uint32_t busy = *ndl_mover_slot(world, target.sector, true);
    if (busy == NDL_NONE || effect->motion == NDL_MOTION_ONCE) {
        ndl_start_mover(world, target.sector, effect, target);
        return;
    }
    if (world->quirks.two_mover_slots &&
        world->sector_thinkers.items[busy].kind != NDL_THINKER_DOOR)
        return;
    int32_t *direction = supposed_direction(&world->sector_thinkers.items[busy]);
    if (*direction == -1)
        *direction = 1;
    else if (is_player)
        *direction = -1;
}

// One that is to close is an ordinary door caught waiting, but the original never says where its
// top is or how long it waits there. Zeroes are what DSDA-Doom takes.
// Vanilla: P_SpawnDoorCloseIn30, P_SpawnDoorRaiseIn5Mins
void ndl_start_timed_door(ndl_world *world, uint32_t sector, const ndl_sector_special *special)
{
    ndl_sector_thinker door = plan_mover(world, sector, &special->door, sector);
    door.traits |= NDL_MOVER_YIELDS | (door.direction > 0 ? NDL_MOVER_DORMANT : 0);
    if (door.direction < 0) {
        door.high = 0;
        door.at_high = NDL_END_WAIT;
    }
    door.direction = 0;
    door.countdown = special->door_delay;
    add_mover(world, door);
}

// Boom's lifts go by the tag of the linedef that started them, which a manual one's sector lacks.
// Vanilla: EV_StopPlat, EV_CeilingCrushStop
bool ndl_halt_movers(ndl_world *world, ndl_thinker_kind kind, int32_t tag, bool halts)
{
    bool has_own_tag = kind == NDL_THINKER_LIFT && world->quirks.boom_specials, has_changed = false;
    for (uint32_t i = 0; i < world->sector_thinkers.count; i++) {
        ndl_sector_thinker *mover = &world->sector_thinkers.items[i];
        if (mover->kind != kind || !(mover->traits & NDL_MOVER_LISTED) ||
            halts == !!(mover->traits & NDL_MOVER_HALTED) ||
            (has_own_tag ? mover->special : world->level->sectors[mover->sector].tag) != tag)
            continue;
        mover->traits ^= NDL_MOVER_HALTED;
        if (!halts && mover->at_low == NDL_END_HALT)
            mover->direction = -mover->direction;
        has_changed = true;
    }
    return has_changed;
}

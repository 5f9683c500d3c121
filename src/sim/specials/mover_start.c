// Turning an effect's row into a mover.
#include "sim/core/events.h"
#include "sim/core/random.h"
#include "sim/specials/movers.h"
#include "sim/specials/specials.h"

enum { LISTED_MOVER_LIMIT = 30 };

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
    if (!ndl_has_sector_thinkers(world, NDL_THINKER_CEILING, NDL_MOVER_LISTED,
                                 LISTED_MOVER_LIMIT)) {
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
    if (effect->direction > 0) {
        lift->low = floor;
        lift->traits |= NDL_MOVER_GRINDS;
    } else if (effect->motion == NDL_MOTION_PERPETUAL) {
        ndl_fixed highest = ndl_find_height(world, lift->sector, NDL_HEIGHT_HIGHEST_FLOOR, 0);
        lift->high = NDL_MAX(highest, floor);
        lift->at_high = NDL_END_WAIT;
        lift->direction = ndl_random(world) & 1 ? -1 : 1;
    } else {
        lift->high = floor;
    }
    if (ndl_has_sector_thinkers(world, NDL_THINKER_LIFT, 0, LISTED_MOVER_LIMIT))
        ndl_note_overrun(world, NDL_OVERRUN_LIFTS);
}

// The first neighbour at a height, or else the sector itself. The original tests its place in the
// sector's list against the length of the last neighbour's, so it may stop short, or run on into
// the lists of the sectors that follow.
static uint32_t neighbour_at(const ndl_world *world, uint32_t sector, ndl_fixed height)
{
    const ndl_level *level = world->level;
    uint32_t last = sector,
             in_all_lists = level->sector_line_count - level->sectors[sector].first_line;
    for (uint32_t i = 0; i < NDL_MIN(level->sectors[last].line_count, in_all_lists); i++) {
        uint32_t neighbour = ndl_level_neighbour(level, sector, i);
        if (neighbour == NDL_NONE)
            continue;
        if (world->sectors.items[neighbour].floor == height)
            return neighbour;
        last = neighbour;
    }
    return sector;
}

static void apply_change(ndl_world *world, ndl_sector_thinker *mover, ndl_change change,
                         uint32_t model)
{
    ndl_sector_state *sectors = world->sectors.items, *sector = &sectors[mover->sector];
    if (change == NDL_CHANGE_ON_ARRIVAL) {
        const ndl_sector_state *source = &sectors[neighbour_at(world, mover->sector, mover->low)];
        mover->traits |= NDL_MOVER_CHANGES;
        mover->picture = source->floor_flat;
        mover->special = source->special;
    } else if (change != NDL_CHANGE_NONE) {
        sector->floor_flat = sectors[model].floor_flat;
        if (change != NDL_CHANGE_FLAT)
            sector->special = change == NDL_CHANGE_BOTH ? sectors[model].special : 0;
    }
}

static ndl_sector_thinker plan_mover(ndl_world *world, uint32_t sector, const ndl_effect *effect)
{
    ndl_fixed goal = ndl_find_height(world, sector, effect->target, effect->offset);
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
    else
        mover.traits |= NDL_MOVER_GRINDS;
    return mover;
}

static ndl_sector_thinker *add_mover(ndl_world *world, ndl_sector_thinker mover)
{
    uint32_t number = world->sectors.items[mover.sector].mover =
        ndl_add_sector_thinker(world, mover);
    return number == NDL_NONE ? NULL : &world->sector_thinkers.items[number];
}

ndl_sector_thinker *ndl_start_mover(ndl_world *world, uint32_t sector, const ndl_effect *effect,
                                    uint32_t model)
{
    ndl_sector_thinker mover = plan_mover(world, sector, effect);
    apply_change(world, &mover, effect->change, model);
    bool is_open_already = mover.kind == NDL_THINKER_DOOR && mover.direction > 0 &&
                           mover.high == world->sectors.items[sector].ceiling;
    if (mover.kind == NDL_THINKER_LIFT && mover.traits & NDL_MOVER_GRINDS)
        ndl_sound_in(world, sector, NDL_SOUND_STNMOV);
    else if (!is_open_already)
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
void ndl_work_door(ndl_world *world, uint32_t sector, const ndl_effect *effect, bool is_player)
{
    uint32_t busy = world->sectors.items[sector].mover;
    if (busy == NDL_NONE || effect->motion == NDL_MOTION_ONCE) {
        ndl_start_mover(world, sector, effect, sector);
        return;
    }
    int32_t *direction = supposed_direction(&world->sector_thinkers.items[busy]);
    if (*direction == -1)
        *direction = 1;
    else if (is_player)
        *direction = -1;
}

// One that is to close is an ordinary door caught waiting, but the original never says where its
// top is or how long it waits there. Zeroes are what DSDA-Doom takes.
void ndl_start_timed_door(ndl_world *world, uint32_t sector, const ndl_sector_special *special)
{
    ndl_sector_thinker door = plan_mover(world, sector, &special->door);
    door.traits |= NDL_MOVER_YIELDS | (door.direction > 0 ? NDL_MOVER_DORMANT : 0);
    if (door.direction < 0) {
        door.high = 0;
        door.at_high = NDL_END_WAIT;
    }
    door.direction = 0;
    door.countdown = special->door_delay;
    add_mover(world, door);
}

void ndl_halt_movers(ndl_world *world, ndl_thinker_kind kind, int32_t tag, bool halts)
{
    for (uint32_t i = 0; i < world->sector_thinkers.count; i++) {
        ndl_sector_thinker *mover = &world->sector_thinkers.items[i];
        if (mover->kind == kind && mover->traits & NDL_MOVER_LISTED &&
            world->level->sectors[mover->sector].tag == tag)
            mover->traits =
                (mover->traits & ~(uint32_t)NDL_MOVER_HALTED) | (halts ? NDL_MOVER_HALTED : 0);
    }
}

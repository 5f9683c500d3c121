// One tic of a moving floor or ceiling.
#include "sim/specials/movers.h"

#include "sim/core/events.h"
#include "sim/specials/specials.h"

enum { GRINDING_PERIOD = 8, SLOWED_SPEED = NDL_UNIT / 8 };

typedef enum progress { MOVED, BLOCKED, ARRIVED } progress;

void ndl_announce_mover(ndl_world *world, const ndl_sector_thinker *mover)
{
    if (mover->kind == NDL_THINKER_DOOR)
        ndl_sound_in(world, mover->sector,
                     world->roles->door_sounds[(mover->traits & NDL_MOVER_RAPID) != 0]
                                              [mover->direction > 0]);
    else if (mover->kind == NDL_THINKER_LIFT)
        ndl_sound_in(world, mover->sector, world->roles->lift_start_sound);
}

static void announce_arrival(ndl_world *world, const ndl_sector_thinker *mover)
{
    if (!ndl_moves_ceiling(mover) || mover->traits & NDL_MOVER_SILENT)
        ndl_sound_in(world, mover->sector,
                     mover->kind == NDL_THINKER_LIFT ? world->roles->lift_stop_sound
                                                     : world->roles->floor_stop_sound);
    else if (mover->kind == NDL_THINKER_DOOR && mover->direction < 0 &&
             world->roles->door_shut_sound)
        ndl_sound_in(world, mover->sector, world->roles->door_shut_sound);
    else if (mover->traits & NDL_MOVER_RAPID && mover->direction < 0 &&
             mover->at_low == NDL_END_FINISH && ndl_is_on(world, NDL_COMP_BLAZING))
        ndl_announce_mover(world, mover);
}

// A plane arrives only when a full step would pass its goal, so one that lands on it exactly takes
// a tic more. It counts as arrived even if that last step is blocked.
// Vanilla: T_MovePlane
static progress move_plane(ndl_world *world, const ndl_sector_thinker *mover, bool is_ceiling,
                           ndl_fixed goal)
{
    ndl_sector_state *sector = &world->sectors.items[mover->sector];
    bool rises = mover->direction > 0, narrows = rises != is_ceiling;
    bool is_original = ndl_is_on(world, NDL_COMP_FLOORS);
    if (narrows && !is_original) // Boom keeps the two planes from passing each other.
        goal = rises ? NDL_MIN(goal, sector->ceiling) : NDL_MAX(goal, sector->floor);
    ndl_fixed *plane = is_ceiling ? &sector->ceiling : &sector->floor;
    ndl_fixed speed = mover->traits & NDL_MOVER_SLOWED ? SLOWED_SPEED : mover->speed;
    ndl_fixed from = *plane, to = rises ? from + speed : from - speed;
    bool arrives = rises ? to > goal : to < goal;
    bool hurts = mover->crush != NDL_CRUSH_NONE && (narrows || mover->kind == NDL_THINKER_FLOOR);

    if (ndl_shift_plane(world, mover->sector, plane, arrives ? goal : to, hurts))
        return arrives ? ARRIVED : MOVED;
    if (!arrives && !narrows && (is_ceiling || !is_original))
        return MOVED;
    bool goes_through = narrows && mover->crush == NDL_CRUSH_THROUGH && (is_ceiling || is_original);
    if (arrives || !goes_through)
        ndl_shift_plane(world, mover->sector, plane, from, hurts);
    return arrives ? ARRIVED : BLOCKED;
}

// The plane that could meet something goes first, and the other follows only if it got by.
// Boom: T_MoveElevator
static progress move_elevator(ndl_world *world, const ndl_sector_thinker *elevator)
{
    bool sinks = elevator->direction < 0;
    progress result = move_plane(world, elevator, sinks, sinks ? elevator->high : elevator->low);
    if (result != BLOCKED)
        move_plane(world, elevator, !sinks, sinks ? elevator->low : elevator->high);
    return result;
}

static progress move_door(ndl_world *world, const ndl_sector_thinker *door)
{
    const ndl_sector_state *sector = &world->sectors.items[door->sector];
    progress result =
        move_plane(world, door, true, door->direction > 0 ? door->high : sector->floor);
    if (!door->special || door->high == sector->floor)
        return result;
    if (world->quirks.gradual_door_light)
        ndl_light_partway(world, door->special,
                          ndl_div(sector->ceiling - sector->floor, door->high - sector->floor));
    else if (result == ARRIVED)
        ndl_light_partway(world, door->special, door->direction > 0 ? NDL_UNIT : 0);
    return result;
}

static progress advance(ndl_world *world, const ndl_sector_thinker *mover)
{
    if (mover->kind == NDL_THINKER_DOOR)
        return move_door(world, mover);
    if (mover->kind == NDL_THINKER_ELEVATOR)
        return move_elevator(world, mover);
    return move_plane(world, mover, ndl_moves_ceiling(mover),
                      mover->direction > 0 ? mover->high : mover->low);
}

static void finish(ndl_world *world, ndl_sector_thinker *mover)
{
    ndl_sector_state *sector = &world->sectors.items[mover->sector];
    bool is_ceiling = ndl_moves_ceiling(mover);
    if (mover->traits & NDL_MOVER_CHANGES) {
        *(is_ceiling && world->has_extras ? &world->sector_extras.items[mover->sector].ceiling_flat
                                          : &sector->floor_flat) = mover->picture;
        sector->special =
            mover->traits & NDL_MOVER_KEEPS_SPECIAL ? sector->special : mover->special;
    }
    *ndl_mover_slot(world, mover->sector, is_ceiling) = NDL_NONE;
    if (mover->kind == NDL_THINKER_ELEVATOR)
        *ndl_mover_slot(world, mover->sector, true) = NDL_NONE;
    ndl_finish_sector_thinker(world, mover);
    if (mover->traits & NDL_MOVER_IS_STEP && world->has_extras)
        ndl_finish_step(world, mover->sector);
}

static void arrive(ndl_world *world, ndl_sector_thinker *mover)
{
    uint32_t end = mover->direction > 0 ? mover->at_high : mover->at_low;
    if (end == NDL_END_STAY || mover->traits & NDL_MOVER_DORMANT)
        return;
    if (end == NDL_END_HALT) {
        mover->traits |= NDL_MOVER_HALTED;
        return;
    }
    announce_arrival(world, mover);
    if (end == NDL_END_FINISH) {
        finish(world, mover);
    } else if (end == NDL_END_WAIT) {
        mover->direction = 0;
        mover->countdown = mover->wait;
    } else {
        mover->direction = -mover->direction;
        mover->traits &= ~(uint32_t)NDL_MOVER_SLOWED;
    }
}

static void meet_obstacle(ndl_world *world, ndl_sector_thinker *mover)
{
    if (mover->traits & NDL_MOVER_SLOWS)
        mover->traits |= NDL_MOVER_SLOWED;
    int32_t away = mover->kind == NDL_THINKER_DOOR ? 1 : -1;
    if (mover->traits & NDL_MOVER_YIELDS && mover->direction != away) {
        mover->direction = away;
        ndl_announce_mover(world, mover);
    }
}

static void resume(ndl_world *world, ndl_sector_thinker *mover)
{
    bool is_low = mover->kind == NDL_THINKER_DOOR
                      ? mover->at_low == NDL_END_WAIT || mover->traits & NDL_MOVER_DORMANT
                      : world->sectors.items[mover->sector].floor == mover->low;
    mover->direction = is_low ? 1 : -1;
    mover->traits &= ~(uint32_t)NDL_MOVER_DORMANT;
    ndl_announce_mover(world, mover);
}

// Vanilla: T_VerticalDoor, T_MoveFloor, T_MoveCeiling, T_PlatRaise
void ndl_run_mover(ndl_world *world, uint32_t thinker)
{
    ndl_sector_thinker *mover = &world->sector_thinkers.items[thinker];
    if (mover->traits & NDL_MOVER_HALTED)
        return;
    if (!mover->direction) {
        if (!--mover->countdown)
            resume(world, mover);
        return;
    }
    // What it disturbs may cross a line, and so add sector thinkers and move the table.
    const ndl_sector_thinker before = *mover;
    progress result = advance(world, &before);
    mover = &world->sector_thinkers.items[thinker];
    if (mover->traits & NDL_MOVER_GRINDS && ndl_on_beat(world, GRINDING_PERIOD))
        ndl_sound_in(world, mover->sector,
                     mover->kind == NDL_THINKER_LIFT ? world->roles->lift_grinding_sound
                                                     : world->roles->grinding_sound);
    if (result == ARRIVED)
        arrive(world, mover);
    else if (result == BLOCKED)
        meet_obstacle(world, mover);
}

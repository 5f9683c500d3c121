// One tic of a moving floor or ceiling.
#include "sim/specials/movers.h"

#include "sim/core/events.h"
#include "sim/specials/specials.h"

enum { GRINDING_PERIOD = 8, SLOWED_SPEED = NDL_UNIT / 8 };

typedef enum progress { MOVED, BLOCKED, ARRIVED } progress;

void ndl_announce_mover(ndl_world *world, const ndl_sector_thinker *mover)
{
    static const ndl_sound door_sounds[2][2] = {{NDL_SOUND_DORCLS, NDL_SOUND_DOROPN},
                                                {NDL_SOUND_BDCLS, NDL_SOUND_BDOPN}};
    if (mover->kind == NDL_THINKER_DOOR)
        ndl_sound_in(world, mover->sector,
                     door_sounds[(mover->traits & NDL_MOVER_RAPID) != 0][mover->direction > 0]);
    else if (mover->kind == NDL_THINKER_LIFT)
        ndl_sound_in(world, mover->sector, NDL_SOUND_PSTART);
}

static void announce_arrival(ndl_world *world, const ndl_sector_thinker *mover)
{
    bool moves_floor = mover->kind == NDL_THINKER_FLOOR || mover->kind == NDL_THINKER_LIFT;
    if (moves_floor || mover->traits & NDL_MOVER_SILENT)
        ndl_sound_in(world, mover->sector, NDL_SOUND_PSTOP);
    else if (mover->traits & NDL_MOVER_RAPID && mover->direction < 0 &&
             mover->at_low == NDL_END_FINISH)
        ndl_announce_mover(world, mover);
}

// A plane arrives only when a full step would pass its goal, so one that lands on it exactly takes
// a tic more. It counts as arrived even if that last step is blocked.
static progress advance(ndl_world *world, const ndl_sector_thinker *mover)
{
    ndl_sector_state *sector = &world->sectors.items[mover->sector];
    bool is_ceiling = mover->kind == NDL_THINKER_DOOR || mover->kind == NDL_THINKER_CEILING;
    bool rises = mover->direction > 0, narrows = rises != is_ceiling;
    ndl_fixed *plane = is_ceiling ? &sector->ceiling : &sector->floor;
    ndl_fixed goal = rises                             ? mover->high
                     : mover->kind == NDL_THINKER_DOOR ? sector->floor
                                                       : mover->low;
    ndl_fixed speed = mover->traits & NDL_MOVER_SLOWED ? SLOWED_SPEED : mover->speed;
    ndl_fixed from = *plane, to = rises ? from + speed : from - speed;
    bool arrives = rises ? to > goal : to < goal;
    bool hurts = narrows && mover->crush != NDL_CRUSH_NONE;

    if (ndl_shift_plane(world, mover->sector, plane, arrives ? goal : to, hurts))
        return arrives ? ARRIVED : MOVED;
    if (!arrives && is_ceiling && rises)
        return MOVED;
    if (arrives || !hurts || mover->crush != NDL_CRUSH_THROUGH)
        ndl_shift_plane(world, mover->sector, plane, from, hurts);
    return arrives ? ARRIVED : BLOCKED;
}

static void finish(ndl_world *world, ndl_sector_thinker *mover)
{
    ndl_sector_state *sector = &world->sectors.items[mover->sector];
    if (mover->traits & NDL_MOVER_CHANGES) {
        sector->floor_flat = mover->picture;
        sector->special = mover->special;
    }
    sector->mover = NDL_NONE;
    ndl_finish_sector_thinker(world, mover);
}

static void arrive(ndl_world *world, ndl_sector_thinker *mover)
{
    uint32_t end = mover->direction > 0 ? mover->at_high : mover->at_low;
    if (end == NDL_END_STAY || mover->traits & NDL_MOVER_DORMANT)
        return;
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
        ndl_sound_in(world, mover->sector, NDL_SOUND_STNMOV);
    if (result == ARRIVED)
        arrive(world, mover);
    else if (result == BLOCKED)
        meet_obstacle(world, mover);
}

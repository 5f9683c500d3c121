// Moving floors and ceilings. Doors, lifts, crushers and the rest are all one machine, which
// travels between a low and a high end; they differ in what they do at each, and when blocked.
#ifndef NDL_SIM_SPECIALS_MOVERS_H
#define NDL_SIM_SPECIALS_MOVERS_H

#include "sim/specials/specials.h"

// For ndl_sector_thinker.at_low and at_high.
enum {
    NDL_END_STAY, // Press against it for ever, keeping the sector busy.
    NDL_END_FINISH,
    NDL_END_WAIT, // Then go back.
    NDL_END_TURN,
    NDL_END_HALT, // Until it is woken, and then go back.
    NDL_END_COUNT,
};

// Bits of ndl_sector_thinker.traits.
enum {
    NDL_MOVER_YIELDS = 1 << 0, // It turns back when blocked.
    NDL_MOVER_SLOWS = 1 << 1,
    NDL_MOVER_SLOWED = 1 << 2,
    NDL_MOVER_HALTED = 1 << 3,
    NDL_MOVER_LISTED = 1 << 4,  // It can be halted.
    NDL_MOVER_CHANGES = 1 << 5, // It sets the flat and the special when it finishes.
    NDL_MOVER_DORMANT = 1 << 6, // A timed door before its time: both ends are NDL_END_STAY.
    NDL_MOVER_GRINDS = 1 << 7,  // These three choose its sounds.
    NDL_MOVER_SILENT = 1 << 8,
    NDL_MOVER_RAPID = 1 << 9,
    NDL_MOVER_KEEPS_SPECIAL = 1 << 10, // Its change is of the flat alone.
    NDL_MOVER_IS_STEP = 1 << 11,       // Of generalized stairs.
};

// Where a sector keeps the number of what is moving its floor or its ceiling. Before Boom it has
// one place for both.
// Boom: floordata, ceilingdata
static inline uint32_t *ndl_mover_slot(const ndl_world *world, uint32_t sector, bool of_ceiling)
{
    return of_ceiling && world->quirks.two_mover_slots
               ? &world->sector_extras.items[sector].ceiling_mover
               : &world->sectors.items[sector].mover;
}

// Boom: P_SectorActive
static inline bool ndl_is_moving(const ndl_world *world, uint32_t sector, bool ceiling)
{
    return *ndl_mover_slot(world, sector, ceiling) != NDL_NONE;
}

static inline bool ndl_moves_ceiling(const ndl_sector_thinker *mover)
{
    return mover->kind == NDL_THINKER_DOOR || mover->kind == NDL_THINKER_CEILING;
}

// ---- heights.c ----

ndl_fixed ndl_find_height(ndl_world *world, uint32_t sector, ndl_height which, int32_t offset);

// Where an effect sends a sector's plane. `front` is the sector at its linedef's front.
ndl_fixed ndl_find_goal(ndl_world *world, uint32_t sector, const ndl_effect *effect,
                        uint32_t front);

// The first neighbour whose floor, or ceiling, is at a height; or NDL_NONE.
uint32_t ndl_find_model(const ndl_world *world, uint32_t sector, ndl_fixed height, bool of_ceiling);

// ---- mover_start.c ----

// Starts a door, ceiling, floor, lift or elevator, even in a sector that is busy. The thinker, or
// NULL on failure, holds until another is added.
ndl_sector_thinker *ndl_start_mover(ndl_world *world, uint32_t sector, const ndl_effect *effect,
                                    ndl_effect_target target);

// The effect of one of the original's manual doors.
void ndl_work_door(ndl_world *world, const ndl_effect *effect, ndl_effect_target target,
                   bool is_player);

void ndl_start_timed_door(ndl_world *world, uint32_t sector, const ndl_sector_special *special);

// Halts or restarts the lifts, or the ceilings, with a tag. Returns whether that changed any.
bool ndl_halt_movers(ndl_world *world, ndl_thinker_kind kind, int32_t tag, bool halts);

// ---- stairs.c ----

bool ndl_build_stairs(ndl_world *world, const ndl_effect *effect, ndl_effect_target target);
bool ndl_start_donut(ndl_world *world, const ndl_effect *effect, ndl_effect_target target);

// For a generalized step that has arrived. The last of a flight frees them all.
void ndl_finish_step(ndl_world *world, uint32_t sector);

// ---- movers.c ----

void ndl_run_mover(ndl_world *world, uint32_t thinker);

// Makes the sound of setting off in its present direction.
void ndl_announce_mover(ndl_world *world, const ndl_sector_thinker *mover);

// ---- change_sector.c ----

// Sets one of a sector's heights, and fits the objects near it to that. Returns false if something
// alive has no room.
bool ndl_shift_plane(ndl_world *world, uint32_t sector, ndl_fixed *plane, ndl_fixed height,
                     bool hurts);

#endif

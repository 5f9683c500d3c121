// Effects that spread from the tagged sector to its neighbours: stairs and donuts.
#include "sim/core/events.h"
#include "sim/core/overruns.h"
#include "sim/specials/movers.h"

static bool is_busy(const ndl_world *world, uint32_t sector)
{
    return world->sectors.items[sector].mover != NDL_NONE;
}

static ndl_sector_thinker *send_floor(ndl_world *world, uint32_t sector, ndl_effect effect,
                                      int32_t direction, ndl_fixed height)
{
    effect.direction = direction;
    ndl_sector_thinker *floor = ndl_start_mover(world, sector, &effect, sector);
    if (floor)
        floor->low = floor->high = height;
    return floor;
}

// The next step is behind a linedef that faces this one, and has the same flat. One that is busy is
// passed over, but still adds its rise.
static uint32_t next_step(const ndl_world *world, uint32_t step, ndl_fixed rise, ndl_fixed *height)
{
    const ndl_level *level = world->level;
    for (uint32_t i = 0; i < level->sectors[step].line_count; i++) {
        uint32_t beyond = ndl_level_neighbour(level, step, i);
        if (beyond == NDL_NONE || ndl_level_sector_line(level, step, i)->front != step ||
            world->sectors.items[beyond].floor_flat != world->sectors.items[step].floor_flat)
            continue;
        *height += rise;
        if (!is_busy(world, beyond))
            return beyond;
    }
    return NDL_NONE;
}

// After each flight, the search for tagged sectors goes on from the number of its last step.
bool ndl_build_stairs(ndl_world *world, const ndl_effect *effect, int32_t tag)
{
    bool started = false;
    FOR_EACH_TAGGED(sector, world->level, tag)
    {
        if (is_busy(world, sector))
            continue;
        started = true;
        ndl_fixed rise = UNITS(effect->offset), height = world->sectors.items[sector].floor + rise;
        for (uint32_t step = sector;
             step != NDL_NONE && send_floor(world, step, *effect, 1, height);
             step = next_step(world, step, rise, &height))
            sector = step;
    }
    return started;
}

// The floor behind the first of the ring's linedefs that does not have the hole behind it.
static bool find_outside(ndl_world *world, uint32_t hole, uint32_t ring, ndl_sector_state *outside)
{
    for (uint32_t i = 0; i < world->level->sectors[ring].line_count; i++) {
        uint32_t behind = ndl_level_sector_line(world->level, ring, i)->back;
        if (behind == hole)
            continue;
        if (behind != NDL_NONE) {
            *outside = world->sectors.items[behind];
        } else {
            *outside = (ndl_sector_state){.floor = NDL_DONUT_STRAY_HEIGHT,
                                          .floor_flat = NDL_DONUT_STRAY_FLAT};
            ndl_note_overrun(world, NDL_OVERRUN_DONUT);
        }
        return true;
    }
    return false;
}

bool ndl_start_donut(ndl_world *world, const ndl_effect *effect, int32_t tag)
{
    bool started = false;
    FOR_EACH_TAGGED(hole, world->level, tag)
    {
        if (is_busy(world, hole))
            continue;
        started = true;
        uint32_t ring = world->level->sectors[hole].line_count
                            ? ndl_level_neighbour(world->level, hole, 0)
                            : NDL_NONE;
        if (ring == NDL_NONE) {
            ndl_note_overrun(world, NDL_OVERRUN_DONUT);
            break;
        }
        ndl_sector_state outside;
        if (!find_outside(world, hole, ring, &outside))
            continue;
        ndl_sector_thinker *rising = send_floor(world, ring, *effect, 1, outside.floor);
        if (rising) {
            rising->traits |= NDL_MOVER_CHANGES;
            rising->picture = outside.floor_flat;
        }
        send_floor(world, hole, *effect, -1, outside.floor);
    }
    return started;
}

// Effects that spread from the tagged sector to its neighbours: stairs and donuts.
#include "sim/core/events.h"
#include "sim/core/overruns.h"
#include "sim/specials/movers.h"

static bool is_busy(const ndl_world *world, uint32_t sector, const ndl_effect *effect)
{
    return ndl_is_moving(world, sector, false) ||
           (effect->is_generalized && world->sector_extras.items[sector].flight);
}

static ndl_sector_thinker *send_floor(ndl_world *world, uint32_t sector, ndl_effect effect,
                                      int32_t direction, ndl_fixed height)
{
    effect.direction = direction;
    ndl_sector_thinker *floor = ndl_start_mover(world, sector, &effect, ndl_aim_at_tag(0, sector));
    if (floor)
        floor->low = floor->high = height;
    return floor;
}

// The next step is behind a linedef that faces this one, and has the same flat. One that is busy is
// passed over, but in the original it still adds its rise.
static uint32_t next_step(const ndl_world *world, uint32_t step, const ndl_effect *effect,
                          ndl_fixed *height)
{
    const ndl_level *level = world->level;
    bool busy_steps_count =
        !effect->is_generalized && (ndl_is_on(world, NDL_COMP_STAIRS) || world->quirks.mbf_stairs);
    for (uint32_t i = 0; i < level->sectors[step].line_count; i++) {
        const ndl_level_line *line = ndl_level_sector_line(level, step, i);
        if (line->back == NDL_NONE || line->front != step ||
            !(effect->is_generalized || line->flags & NDL_LINE_TWO_SIDED) ||
            (!effect->ignores_flats &&
             world->sectors.items[line->back].floor_flat != world->sectors.items[step].floor_flat))
            continue;
        bool is_free = !is_busy(world, line->back, effect);
        *height += is_free || busy_steps_count ? UNITS(effect->offset) : 0;
        if (is_free)
            return line->back;
    }
    return NDL_NONE;
}

// Returns the last step.
static uint32_t build_flight(ndl_world *world, uint32_t first, const ndl_effect *effect)
{
    ndl_fixed height = world->sectors.items[first].floor + UNITS(effect->offset);
    uint32_t last = first;
    for (uint32_t step = first; step != NDL_NONE; step = next_step(world, step, effect, &height)) {
        ndl_sector_thinker *floor = send_floor(world, step, *effect, effect->direction, height);
        if (!floor)
            break;
        if (effect->is_generalized) {
            floor->traits |= NDL_MOVER_IS_STEP;
            world->sector_extras.items[step].flight = first + 1;
        }
        last = step;
    }
    return last;
}

// After each flight, the original's search for tagged sectors goes on from the number of its last
// step. MBF's imitation of that goes on only if the last step has the tag too.
// Vanilla: EV_BuildStairs
bool ndl_build_stairs(ndl_world *world, const ndl_effect *effect, ndl_effect_target target)
{
    bool started = false;
    FOR_EACH_AFFECTED(sector, world, target)
    {
        if (is_busy(world, sector, effect))
            continue;
        started = true;
        uint32_t last = build_flight(world, sector, effect);
        if (effect->is_generalized || !ndl_is_on(world, NDL_COMP_STAIRS))
            continue;
        if (world->quirks.mbf_stairs && world->level->sectors[last].tag != target.tag)
            break;
        sector = last;
    }
    return started;
}

void ndl_finish_step(ndl_world *world, uint32_t sector)
{
    ndl_sector_extra *extras = world->sector_extras.items;
    uint32_t flight = extras[sector].flight;
    for (uint32_t i = 0; i < world->sector_thinkers.count; i++) {
        const ndl_sector_thinker *other = &world->sector_thinkers.items[i];
        if (other->kind == NDL_THINKER_FLOOR && other->traits & NDL_MOVER_IS_STEP &&
            extras[other->sector].flight == flight)
            return;
    }
    for (uint32_t i = 0; i < world->sector_extras.count; i++)
        extras[i].flight = extras[i].flight == flight ? 0 : extras[i].flight;
}

// The floor behind the first of the ring's linedefs that does not have the hole behind it.
static bool find_outside(ndl_world *world, uint32_t hole, uint32_t ring, ndl_sector_state *outside)
{
    for (uint32_t i = 0; i < world->level->sectors[ring].line_count; i++) {
        uint32_t behind = ndl_level_sector_line(world->level, ring, i)->back;
        if (behind == hole || (behind == NDL_NONE && world->quirks.no_overruns))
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

// The original counts a free hole as a success, whatever comes of it.
// Vanilla: EV_DoDonut
bool ndl_start_donut(ndl_world *world, const ndl_effect *effect, ndl_effect_target target)
{
    bool started = false;
    FOR_EACH_AFFECTED(hole, world, target)
    {
        if (is_busy(world, hole, effect))
            continue;
        started |= !world->quirks.spends_on_success;
        uint32_t ring =
            world->level->sectors[hole].line_count ? ndl_neighbour(world, hole, 0) : NDL_NONE;
        if (ring == NDL_NONE && !world->quirks.no_overruns) {
            ndl_note_overrun(world, NDL_OVERRUN_DONUT);
            break;
        }
        ndl_sector_state outside;
        if (ring == NDL_NONE ||
            (!ndl_is_on(world, NDL_COMP_FLOORS) && is_busy(world, ring, effect)) ||
            !find_outside(world, hole, ring, &outside))
            continue;
        started = true;
        ndl_sector_thinker *rising = send_floor(world, ring, *effect, 1, outside.floor);
        if (rising) {
            rising->traits |= NDL_MOVER_CHANGES;
            rising->picture = outside.floor_flat;
        }
        send_floor(world, hole, *effect, -1, outside.floor);
    }
    return started;
}

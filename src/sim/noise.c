// How a shot's noise spreads: through every open gap, and past one line that blocks sound.
#include "sim/movement.h"
#include "sim/objects.h"
#include "sim/senses.h"

// The sectors reached so far are in world->pending.
static void spread_from(ndl_world *world, uint32_t sector, bool passes_blocks)
{
    const ndl_level *level = world->level;
    for (uint32_t i = 0; i < level->sectors[sector].line_count; i++) {
        uint32_t beyond = ndl_level_neighbour(level, sector, i);
        if (beyond == NDL_NONE || world->sector_visits.items[beyond] == world->visit)
            continue;
        const ndl_level_line *line = ndl_level_sector_line(level, sector, i);
        if ((passes_blocks || !(line->flags & NDL_LINE_BLOCKS_SOUND)) &&
            ndl_measure_gap(world, line) > 0) {
            world->sector_visits.items[beyond] = world->visit;
            world->pending.items[world->pending.count++] = beyond;
        }
    }
}

static void flood(ndl_world *world, uint32_t first)
{
    for (uint32_t i = first; i < world->pending.count; i++)
        spread_from(world, world->pending.items[i], false);
}

void ndl_make_noise(ndl_world *world, const ndl_object *source)
{
    ndl_begin_visit(world);
    world->sector_visits.items[source->sector] = world->visit;
    world->pending.items[0] = source->sector;
    world->pending.count = 1;

    flood(world, 0);
    uint32_t heard_clearly = world->pending.count;
    for (uint32_t i = 0; i < heard_clearly; i++)
        spread_from(world, world->pending.items[i], true);
    flood(world, heard_clearly);

    for (uint32_t i = 0; i < world->pending.count; i++)
        world->sectors.items[world->pending.items[i]].noise = ndl_slot_of(world, source);
}

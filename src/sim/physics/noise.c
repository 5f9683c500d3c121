// How a shot's noise spreads: through every open gap, and past one line that blocks sound.
#include "sim/core/objects.h"
#include "sim/physics/senses.h"

// The sectors reached so far are in world->pending.
static void spread_from(ndl_world *world, uint32_t from, bool passes_blocks)
{
    const ndl_level_sector *sector = &world->level->sectors[from];
    const ndl_passage *passages = world->level->passages + sector->first_passage;
    const ndl_sector_state *here = &world->sectors.items[from];
    for (const ndl_passage *way = passages; way < passages + sector->passage_count; way++) {
        if (world->sector_visits.items[way->to] == world->visit ||
            (way->blocks_sound && !passes_blocks))
            continue;
        const ndl_sector_state *there = &world->sectors.items[way->to];
        if (NDL_MIN(here->ceiling, there->ceiling) - NDL_MAX(here->floor, there->floor) > 0) {
            world->sector_visits.items[way->to] = world->visit;
            world->pending.items[world->pending.count++] = way->to;
        }
    }
}

// Vanilla: P_RecursiveSound
static void flood(ndl_world *world, uint32_t first)
{
    for (uint32_t i = first; i < world->pending.count; i++)
        spread_from(world, world->pending.items[i], false);
}

// Vanilla: P_NoiseAlert
void ndl_noise_alert(ndl_world *world, const ndl_object *source, uint32_t sector)
{
    ndl_begin_visit(world);
    world->sector_visits.items[sector] = world->visit;
    world->pending.items[0] = sector;
    world->pending.count = 1;

    flood(world, 0);
    uint32_t heard_clearly = world->pending.count;
    for (uint32_t i = 0; i < heard_clearly; i++)
        spread_from(world, world->pending.items[i], true);
    flood(world, heard_clearly);

    for (uint32_t i = 0; i < world->pending.count; i++)
        world->sectors.items[world->pending.items[i]].sound_target = ndl_slot_of(world, source);
}

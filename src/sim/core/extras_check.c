// Validating Boom's part of a world that was read from a file.
#include "sim/core/objects.h"
#include "sim/core/world.h"

enum { TOP_GEAR = 22 };

static bool records_are_sound(const ndl_world *world)
{
    uint32_t slots = world->objects.count, touches = world->touches.count;
    bool are_sound = world->object_extras.count == slots && touches &&
                     world->boom.skipped_entries <= 1 && world->boom.first_free_touch < touches &&
                     (world->boom.ceiling_line == NDL_NONE ||
                      world->boom.ceiling_line < world->line_specials.count);
    for (uint32_t i = 0; i < slots && are_sound; i++) {
        const ndl_object_extra *e = &world->object_extras.items[i];
        are_sound =
            e->last_enemy < slots && e->first_touch < touches && (uint32_t)e->gear <= TOP_GEAR &&
            e->faction < NDL_FACTION_COUNT && e->next_in_faction < slots &&
            (ndl_object_in(world, i)->slot_use == NDL_SLOT_LIVE || !(e->first_touch | e->faction));
    }
    for (uint32_t i = 0; i < touches && are_sound; i++) {
        const ndl_touch *t = &world->touches.items[i];
        are_sound = t->sector < world->sectors.count && t->object < slots &&
                    t->next_of_object < touches && t->next_in_sector < touches;
    }
    for (uint32_t i = 0; i < world->sector_extras.count && are_sound; i++) {
        const ndl_sector_extra *e = &world->sector_extras.items[i];
        const ndl_sector_thinker *mover = e->ceiling_mover < world->sector_thinkers.count
                                              ? &world->sector_thinkers.items[e->ceiling_mover]
                                              : NULL;
        are_sound = e->first_touch < touches &&
                    (mover ? mover->sector == i && mover->kind != NDL_THINKER_FINISHED
                           : e->ceiling_mover == NDL_NONE);
    }
    for (uint32_t i = 0; i < world->forces.count && are_sound; i++)
        are_sound = world->forces.items[i].source < slots;
    for (uint32_t i = 0; i < world->all_boss_targets.count && are_sound; i++)
        are_sound = world->all_boss_targets.items[i] < slots;
    return are_sound;
}

// Counts a chain whose touches all belong to one object, or to none. NDL_NONE if it is not whole.
static uint32_t count_chain(const ndl_world *world, uint32_t first, uint32_t owner)
{
    uint32_t count = 0;
    for (uint32_t at = first; at; at = world->touches.items[at].next_of_object) {
        if (world->touches.items[at].object != owner || ++count == world->touches.count)
            return NDL_NONE;
    }
    return count;
}

// Each touch is free, or is in the list of its object and in that of its sector.
static bool touches_are_whole(const ndl_world *world)
{
    uint64_t owned = 0, listed = 0;
    for (uint32_t slot = 1; slot < world->objects.count && owned < NDL_NONE; slot++)
        owned += count_chain(world, world->object_extras.items[slot].first_touch, slot);
    for (uint32_t sector = 0; sector < world->sector_extras.count; sector++) {
        for (uint32_t at = world->sector_extras.items[sector].first_touch, previous = 0; at;
             listed++) {
            const ndl_touch *touch = &world->touches.items[at];
            if (touch->sector != sector || touch->previous_in_sector != previous || !touch->object)
                return false;
            previous = at;
            at = touch->next_in_sector;
        }
    }
    return owned == listed &&
           owned + count_chain(world, world->boom.first_free_touch, NDL_NO_OBJECT) + 1 ==
               world->touches.count;
}

static bool factions_are_whole(const ndl_world *world)
{
    uint32_t listed = 0, filed = 0;
    for (uint32_t faction = NDL_FRIENDS; faction < NDL_FACTION_COUNT; faction++) {
        uint32_t previous = NDL_NO_OBJECT;
        for (uint32_t slot = world->boom.first_in_faction[faction]; slot; listed++) {
            const ndl_object_extra *extra =
                slot < world->objects.count ? &world->object_extras.items[slot] : NULL;
            if (!extra || extra->faction != faction || extra->previous_in_faction != previous)
                return false;
            previous = slot;
            slot = extra->next_in_faction;
        }
        if (previous != world->boom.last_in_faction[faction])
            return false;
    }
    for (uint32_t slot = 0; slot < world->objects.count; slot++)
        filed += world->object_extras.items[slot].faction != NDL_NO_FACTION;
    return listed == filed && (world->quirks.mbf_monsters || !filed);
}

bool ndl_extras_are_sound(const ndl_world *world)
{
    return records_are_sound(world) && touches_are_whole(world) && factions_are_whole(world);
}

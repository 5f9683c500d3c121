// Handing out objects' slots, and taking them back once nothing refers to them.
#include "sim/core/objects.h"

enum { SPARE_SLOTS = 1024, LEAST_SWEEP = 64 };

// During a sweep, a removed object that no reference has been found to.
enum { SLOT_UNWANTED = NDL_SLOT_REMOVED + 1 };

static const ndl_object blank = {.player = NDL_NONE, .origin = NDL_NONE, .block = NDL_NONE};

void ndl_make_room(ndl_world *world)
{
    // A crusher can make each object bleed twice and drop something, all in one turn.
    size_t needed = NDL_MIN(4 * (size_t)world->objects.count + SPARE_SLOTS, NDL_MAX_OBJECTS);
    if (!NDL_RESERVE(world->objects.items, world->objects.capacity, needed) ||
        (world->has_extras &&
         !NDL_RESERVE(world->object_extras.items, world->object_extras.capacity, needed)) ||
        (world->quirks.raven_state &&
         !NDL_RESERVE(world->raven_objects.items, world->raven_objects.capacity, needed)))
        world->fault = NDL_WORLD_OUT_OF_MEMORY;
}

static ndl_object *wipe(ndl_world *world, uint32_t slot)
{
    ndl_object *object = ndl_object_in(world, slot);
    *object = blank;
    *ndl_extra_of(world, object) = (ndl_object_extra){0};
    if (world->quirks.raven_state)
        *ndl_raven_of(world, object) = (ndl_raven_object){0};
    return object;
}

static void set_slot_count(ndl_world *world, uint32_t count)
{
    world->objects.count = count;
    world->object_extras.count = world->has_extras ? count : 0;
    world->raven_objects.count = world->quirks.raven_state ? count : 0;
}

static ndl_object *reset_nobody(ndl_world *world)
{
    ndl_object *nobody = wipe(world, NDL_NO_OBJECT);
    nobody->slot_use = NDL_SLOT_REMOVED;
    return nobody;
}

void ndl_reset_slots(ndl_world *world)
{
    reset_nobody(world);
    set_slot_count(world, 1);
    world->state.first_unsearched_slot = 1;
}

ndl_object *ndl_claim_slot(ndl_world *world)
{
    uint32_t slot = world->state.first_unsearched_slot;
    while (slot < world->objects.count && ndl_object_in(world, slot)->slot_use != NDL_SLOT_FREE)
        slot++;
    if (slot >= NDL_MIN(world->objects.capacity, NDL_MAX_OBJECTS) ||
        (world->has_extras && slot >= world->object_extras.capacity) ||
        (world->quirks.raven_state && slot >= world->raven_objects.capacity)) {
        if (!world->fault)
            world->fault = NDL_WORLD_TOO_MANY_OBJECTS;
        return reset_nobody(world);
    }
    world->state.first_unsearched_slot = slot + 1;
    set_slot_count(world, NDL_MAX(world->objects.count, slot + 1));
    NDL_APPEND(world, world->thinkers, slot);

    ndl_object *object = wipe(world, slot);
    object->slot_use = NDL_SLOT_LIVE;
    return object;
}

ndl_object *ndl_next_of_type(const ndl_world *world, uint32_t type, uint32_t *place)
{
    while (*place < world->thinkers.count) {
        ndl_object *object = ndl_object_in(world, world->thinkers.items[(*place)++]);
        if (object->type == type && object->slot_use == NDL_SLOT_LIVE)
            return object;
    }
    return NULL;
}

// Returns whether the thinker is still at work.
static bool renumber_thinker(ndl_world *world, uint32_t from, uint32_t to)
{
    const ndl_sector_thinker *thinker = &world->sector_thinkers.items[from];
    if (thinker->kind == NDL_THINKER_FINISHED)
        return false;
    ndl_sector_state *sector = &world->sectors.items[thinker->sector];
    if (sector->mover == from)
        sector->mover = to;
    if (world->has_extras && world->sector_extras.items[thinker->sector].ceiling_mover == from)
        world->sector_extras.items[thinker->sector].ceiling_mover = to;
    world->sector_thinkers.items[to] = *thinker;
    return true;
}

static void drop_spent_thinkers(ndl_world *world)
{
    uint32_t kept = 0, sector_thinkers_seen = 0, sector_thinkers_kept = 0;
    for (uint32_t i = 0; i < world->thinkers.count; i++) {
        uint32_t entry = world->thinkers.items[i];
        bool stays = ndl_object_in(world, entry)->slot_use == NDL_SLOT_LIVE;
        if (entry == NDL_NEXT_SECTOR_THINKER) {
            stays = renumber_thinker(world, sector_thinkers_seen++, sector_thinkers_kept);
            sector_thinkers_kept += stays;
        }
        world->thinkers.items[kept] = entry;
        kept += stays;
    }
    world->thinkers.count = kept;
    world->sector_thinkers.count = sector_thinkers_kept;
    world->has_spent_thinkers = false;
}

static void keep(ndl_world *world, uint32_t slot)
{
    ndl_object *object = ndl_object_in(world, slot);
    if (object->slot_use == SLOT_UNWANTED)
        object->slot_use = NDL_SLOT_REMOVED;
}

static void keep_what_is_referred_to(ndl_world *world)
{
    for (uint32_t i = 0; i < world->objects.count; i++) {
        keep(world, ndl_object_in(world, i)->target);
        keep(world, ndl_object_in(world, i)->tracer);
    }
    for (uint32_t i = 0; i < world->sectors.count; i++)
        keep(world, world->sectors.items[i].sound_target);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        keep(world, ndl_player_at(world, i)->body);
        keep(world, ndl_player_at(world, i)->attacker);
        keep(world, world->raven.players[i].storms[0]);
        keep(world, world->raven.players[i].storms[1]);
    }
    for (uint32_t i = 0; i < NDL_CORPSE_LIMIT; i++)
        keep(world, world->state.corpses[i]);
    for (uint32_t i = 0; i < NDL_BOSS_TARGET_LIMIT; i++)
        keep(world, world->state.boss_targets[i]);
    for (uint32_t i = 0; i < world->object_extras.count; i++)
        keep(world, world->object_extras.items[i].last_enemy);
    for (uint32_t i = 0; i < world->forces.count; i++)
        keep(world, world->forces.items[i].source);
    for (uint32_t i = 0; i < world->all_boss_targets.count; i++)
        keep(world, world->all_boss_targets.items[i]);
}

static void sweep(ndl_world *world)
{
    ndl_object *objects = world->objects.items;
    for (uint32_t i = 1; i < world->objects.count; i++) {
        if (objects[i].slot_use == NDL_SLOT_REMOVED) {
            objects[i].slot_use = SLOT_UNWANTED;
            objects[i].target = objects[i].tracer = NDL_NO_OBJECT; // It will never act again.
            ndl_extra_of(world, &objects[i])->last_enemy = NDL_NO_OBJECT;
        }
    }
    keep_what_is_referred_to(world);
    for (uint32_t i = 1; i < world->objects.count; i++) {
        if (objects[i].slot_use == SLOT_UNWANTED)
            wipe(world, i);
    }
    world->state.first_unsearched_slot = 1;
    world->state.removed_since_sweep = 0;
}

void ndl_tidy_up(ndl_world *world)
{
    if (world->fault)
        return;
    if (world->has_spent_thinkers)
        drop_spent_thinkers(world);
    if (world->state.removed_since_sweep > LEAST_SWEEP + world->thinkers.count / 8)
        sweep(world);
}

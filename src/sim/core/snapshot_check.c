// Validating a world that was read from a file. Arithmetic wraps and divisions are guarded, so any
// number is safe but an index, a link or a size.
#include <stdlib.h>

#include "base/error.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/core/world.h"
#include "sim/specials/movers.h"

static bool is_none_or_below(uint32_t index, uint32_t count)
{
    return index == NDL_NONE || index < count;
}

static bool are_slots(const ndl_world *world, const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (slots[i] >= world->objects.count)
            return false;
    }
    return true;
}

static bool object_is_sound(const ndl_world *world, const ndl_object *o)
{
    const uint32_t links[] = {o->target, o->tracer, o->next_in_block, o->previous_in_block};
    return o->slot_use <= NDL_SLOT_REMOVED && o->type < world->defs->thing_count &&
           o->frame < world->defs->frame_count && o->sector < world->sectors.count &&
           o->move_dir <= NDL_NO_DIRECTION && o->last_look < NDL_MAX_PLAYERS &&
           is_none_or_below(o->player, NDL_MAX_PLAYERS) &&
           is_none_or_below(o->origin, world->level->map->thing_count) &&
           is_none_or_below(o->block, o->slot_use == NDL_SLOT_LIVE ? world->blocks.count : 0) &&
           are_slots(world, links, NDL_COUNT(links));
}

static bool thinker_is_sound(const ndl_world *world, const ndl_sector_thinker *t)
{
    return t->kind < (world->has_extras ? NDL_THINKER_KIND_COUNT : NDL_THINKER_ELEVATOR) &&
           t->sector < world->sectors.count && t->at_low < NDL_END_COUNT &&
           t->at_high < NDL_END_COUNT &&
           (t->line < world->line_specials.count || t->kind != NDL_THINKER_BUTTON) &&
           t->part < NDL_SWITCH_PARTS;
}

static bool player_is_sound(const ndl_world *world, const ndl_player *p)
{
    return p->body < world->objects.count && p->attacker < world->objects.count &&
           p->weapon < NDL_WEAPON_COUNT && is_none_or_below(p->next_weapon, NDL_WEAPON_COUNT) &&
           p->weapon_sprite.frame < world->defs->frame_count &&
           p->flash.frame < world->defs->frame_count && p->extra_light >= 0 &&
           p->extra_light <= 2 && (p->body || !(p->flags & NDL_PLAYER_PRESENT));
}

static bool state_is_sound(const ndl_world *world, const ndl_world_state *s)
{
    uint32_t present = 0;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        present |= s->carried.players[i].flags & NDL_PLAYER_PRESENT;
        if (!player_is_sound(world, &s->carried.players[i]))
            return false;
    }
    for (uint32_t i = 0; i < NDL_ITEM_QUEUE_SIZE; i++) {
        if (s->taken_items[i].origin &&
            !is_none_or_below(s->taken_items[i].origin, world->level->map->thing_count))
            return false;
    }
    return present && world->level->map->thing_count && s->carried.random < NDL_RANDOM_COUNT &&
           s->status.episode == world->level->source.episode &&
           s->status.map == world->level->source.map && s->first_unsearched_slot >= 1 &&
           s->first_unsearched_slot <= world->objects.count &&
           s->first_taken_item < NDL_ITEM_QUEUE_SIZE && s->taken_item_end < NDL_ITEM_QUEUE_SIZE &&
           s->boss_target_count <= NDL_BOSS_TARGET_LIMIT &&

           are_slots(world, s->corpses, NDL_CORPSE_LIMIT) &&
           are_slots(world, s->boss_targets, NDL_BOSS_TARGET_LIMIT);
}

static bool raven_is_sound(const ndl_world *world)
{
    for (const ndl_raven_player *p = world->raven.players;
         p < world->raven.players + NDL_MAX_PLAYERS; p++) {
        uint32_t listed = 0;
        for (size_t i = 0; i < NDL_ARTIFACT_COUNT; i++) {
            if (p->inventory[i] >= NDL_ARTIFACT_COUNT ||
                (p->inventory[i] && listed >> p->inventory[i] & 1))
                return false;
            listed |= 1U << p->inventory[i];
        }
        if (!are_slots(world, p->storms, NDL_COUNT(p->storms)) ||
            p->inventory[NDL_ARTIFACT_COUNT - 1] || p->look < -128 || p->look > 128)
            return false;
    }
    return world->raven_objects.count == world->objects.count;
}

static const char *find_bad_record(const ndl_world *world)
{
    if (!world->objects.count || world->objects.count > NDL_MAX_OBJECTS ||
        ndl_object_in(world, NDL_NO_OBJECT)->slot_use != NDL_SLOT_REMOVED)
        return "objects";
    for (uint32_t i = 0; i < world->objects.count; i++) {
        if (!object_is_sound(world, ndl_object_in(world, i)))
            return "objects";
    }
    for (uint32_t i = 0; i < world->sector_thinkers.count; i++) {
        if (!thinker_is_sound(world, &world->sector_thinkers.items[i]))
            return "movers and lights";
    }
    for (uint32_t i = 0; i < world->sectors.count; i++) {
        const ndl_sector_state *sector = &world->sectors.items[i];
        bool is_own = sector->mover < world->sector_thinkers.count &&
                      world->sector_thinkers.items[sector->mover].sector == i &&
                      world->sector_thinkers.items[sector->mover].kind != NDL_THINKER_FINISHED;
        if (sector->sound_target >= world->objects.count || (sector->mover != NDL_NONE && !is_own))
            return "sectors";
    }
    for (uint32_t i = 0; i < world->switch_sides.count; i++) {
        if (world->switch_sides.items[i].side != world->level->switch_sides[i].side)
            return "switches";
    }
    if (!are_slots(world, world->thinkers.items, world->thinkers.count) ||
        !are_slots(world, world->blocks.items, world->blocks.count))
        return "lists";
    return state_is_sound(world, &world->state) &&
                   (!world->quirks.raven_state || raven_is_sound(world))
               ? NULL
               : "players and counters";
}

// Each object names the one before it, so a list cannot loop or join another.
static bool blocks_are_whole(const ndl_world *world)
{
    uint32_t listed = 0, placed = 0;
    for (uint32_t block = 0; block < world->blocks.count; block++) {
        for (uint32_t slot = world->blocks.items[block], previous = NDL_NO_OBJECT; slot; listed++) {
            const ndl_object *object = ndl_object_in(world, slot);
            if (object->block != block || object->previous_in_block != previous)
                return false;
            previous = slot;
            slot = object->next_in_block;
        }
    }
    for (uint32_t i = 0; i < world->objects.count; i++)
        placed += ndl_object_in(world, i)->block != NDL_NONE;
    return listed == placed;
}

// Each live object and each thinker has one entry.
static bool thinkers_are_whole(const ndl_world *world, bool *is_listed)
{
    uint32_t places = 0;
    for (uint32_t i = 0; i < world->thinkers.count; i++) {
        uint32_t entry = world->thinkers.items[i];
        if (is_listed[entry])
            return false;
        is_listed[entry] = entry != NDL_NEXT_SECTOR_THINKER;
        places += entry == NDL_NEXT_SECTOR_THINKER;
    }
    for (uint32_t i = 0; i < world->objects.count; i++) {
        if (is_listed[i] != (ndl_object_in(world, i)->slot_use == NDL_SLOT_LIVE))
            return false;
    }
    return places == world->sector_thinkers.count;
}

ndl_status ndl_world_validate(const ndl_world *world, ndl_error *err)
{
    bool *is_listed = calloc((size_t)world->objects.count + 1, sizeof *is_listed);
    if (!is_listed)
        return ndl_out_of_memory(err);
    const char *bad = find_bad_record(world);
    if (!bad && !(blocks_are_whole(world) && thinkers_are_whole(world, is_listed)))
        bad = "lists";
    free(is_listed);
    if (!bad && world->has_extras && !ndl_extras_are_sound(world))
        bad = "lists of sides and of touched sectors";
    return bad ? NDL_FAIL(err, NDL_ERROR_DAMAGED, "its %s make no sense", bad) : NDL_OK;
}

// Listing what a map holds for its explorer: triggers, movers, starts, keys and destinations.
#include "base/hash.h"
#include "reach/explorer.h"

enum { VILE_JUMP = 160 };

static void mark_carried(ndl_explorer *e, int32_t tag)
{
    ndl_keyed_run tagged = ndl_keyed_find(e->survey->sector_tags, ndl_tag_key(tag));
    for (uint32_t i = 0; i < tagged.count && !e->carried[tagged.at[i].index]; i++)
        e->carried[tagged.at[i].index] = true;
}

// Linedefs with the same effect share a mover.
void ndl_explorer_find_triggers(ndl_explorer *e, ndl_keyed *order)
{
    uint32_t moving = 0;
    for (uint32_t i = 0; i < e->map->line_count; i++) {
        const ndl_line *line = &e->map->lines[i];
        e->line_triggers[i] = line->special ? e->trigger_count : NDL_NONE;
        if (!line->special)
            continue;
        ndl_line_trigger *t = &e->triggers[e->trigger_count++];
        *t = (ndl_line_trigger){ndl_meaning_of_line(e->dialect, e->map, i), i, NDL_NONE};
        e->reach->has_exit |= t->meaning.role == NDL_ROLE_EXIT;
        if (t->meaning.role == NDL_ROLE_CARRY)
            mark_carried(e, t->meaning.tag);
        bool is_manual = t->meaning.trigger == NDL_TRIGGER_MANUAL;
        uint32_t object =
            is_manual ? ndl_line_sector(e->map, line, NDL_BACK) : (uint32_t)t->meaning.tag;
        if (!ndl_role_moves(t->meaning.role) || (is_manual && object == NDL_NONE))
            continue;
        uint64_t key = ndl_mix((uint64_t)(uint32_t)line->special << 32 | object);
        for (int arg = 0; arg < NDL_ARG_COUNT; arg++)
            key = ndl_mix(key + (uint32_t)line->args[arg]);
        order[moving++] = (ndl_keyed){key, e->line_triggers[i]};
    }
    ndl_sort_keyed(order, moving);
    for (uint32_t i = 0; i < moving; i++) {
        ndl_line_trigger *t = &e->triggers[order[i].index];
        uint32_t behind = ndl_face_sector(e->map, 2 * t->line + NDL_BACK);
        if (!i || order[i].key != order[i - 1].key)
            e->movers[e->mover_count++] = (ndl_mover){
                t->meaning, t->meaning.trigger == NDL_TRIGGER_MANUAL ? behind : NDL_NONE, 0};
        t->mover = e->mover_count - 1;
    }
}

static void start_mover(ndl_explorer *e, ndl_line_meaning meaning, uint32_t sector)
{
    e->movers[e->mover_count] = (ndl_mover){meaning, sector, 0};
    ndl_mover_activate(&e->machinery, &e->movers[e->mover_count++]);
}

// Every monster is taken to be killable. `seen` is by ndl_thing_type.
static void meet_thing(ndl_explorer *e, uint32_t index, const ndl_thing_meaning *thing, bool *seen)
{
    uint32_t sector = thing->role == NDL_IS_DESTINATION
                          ? ndl_sector_of_thing(e->survey, e->tree, index)
                          : NDL_NONE;
    if (sector != NDL_NONE)
        e->destinations[e->destination_count++] =
            (ndl_keyed){ndl_tag_key(e->map->sectors[sector].tag), index};
    if (thing->role == NDL_IS_KEY)
        e->keys[e->key_count++] = (ndl_keyed){(uint64_t)thing->number, index};
    bool spawns_monsters = thing->type == NDL_THING_BOSS_SHOOTER;
    e->has_monsters |= thing->role == NDL_IS_MONSTER || spawns_monsters;
    if (thing->role == NDL_IS_WINGS)
        e->walker.rise = UINT32_MAX;
    if (e->options.daring && (thing->type == NDL_THING_ARCH_VILE || spawns_monsters))
        e->walker.rise = NDL_MAX(e->walker.rise, (int64_t)VILE_JUMP * NDL_UNIT);
    if (!(thing->flags & NDL_FLAG_SHOOTABLE) || seen[thing->type])
        return;
    seen[thing->type] = true;
    ndl_line_meaning death = ndl_meaning_of_death(e->dialect, e->map, thing);
    if (death.role == NDL_ROLE_EXIT)
        e->reach->has_exit = e->reach->exit_reached = true;
    else if (death.role)
        start_mover(e, death, NDL_NONE);
}

bool ndl_explorer_find_things(ndl_explorer *e)
{
    bool seen[NDL_THING_TYPE_COUNT] = {0}, single = e->options.single_only;
    for (uint32_t i = 0; i < e->map->thing_count; i++) {
        const ndl_thing *t = &e->map->things[i];
        ndl_thing_meaning thing = ndl_thing_meaning_of(e->dialect, NULL, t->type);
        if (thing.role == NDL_IS_PLAYER_START || thing.role == NDL_IS_DEATHMATCH_START) {
            if (!single || thing.number == 1)
                ndl_walker_place(&e->walker, ndl_explorer_thing_area(e, i));
            if (!single && thing.role == NDL_IS_DEATHMATCH_START)
                e->reach->keys = NDL_ALL_KEYS;
        } else if (t->flags & e->options.skills && !(single && t->flags & NDL_SPAWN_NOT_SINGLE)) {
            meet_thing(e, i, &thing, seen);
        }
    }
    ndl_sort_keyed(e->destinations, e->destination_count);
    return e->walker.waiting;
}

void ndl_explorer_start_timed_doors(ndl_explorer *e)
{
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        const ndl_effect *door = ndl_sector_meaning_of(e->dialect, e->map->sectors[i].special).door;
        if (door)
            start_mover(e, ndl_meaning_of_effect(door), i);
    }
}

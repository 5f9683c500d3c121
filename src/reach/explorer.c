// Playing a map in the abstract: whatever a player can touch is set off, until nothing changes.
#include "reach/explorer.h"

enum { USE_RANGE = 64, GRAB_RANGE = 36 };

uint32_t ndl_explorer_thing_area(const ndl_explorer *e, uint32_t thing)
{
    uint32_t area = e->survey->thing_areas[thing];
    if (area != NDL_NONE || !e->tree)
        return area;
    const ndl_thing *t = &e->map->things[thing];
    const ndl_subsector *leaf = &e->tree->subsectors[ndl_tree_locate(e->tree, t->x, t->y)];
    for (uint32_t i = 0; i < leaf->seg_count && area == NDL_NONE; i++) {
        const ndl_seg *seg = &e->tree->segs[leaf->first_seg + i];
        if (seg->line != NDL_NONE)
            area = e->survey->face_areas[2 * seg->line + seg->side];
    }
    return area;
}

static void teleport_to_things(ndl_explorer *e, uint64_t tag)
{
    ndl_keyed_run spots =
        ndl_keyed_find((ndl_keyed_run){e->destinations, e->destination_count}, tag);
    for (uint32_t i = spots.count; i-- > 0 && !e->things[spots.at[i].index];) {
        e->things[spots.at[i].index] = true;
        ndl_walker_place(&e->walker, ndl_explorer_thing_area(e, spots.at[i].index));
    }
}

static void teleport_to_lines(ndl_explorer *e, uint64_t tag)
{
    ndl_keyed_run exits = ndl_keyed_find(e->survey->line_tags, tag);
    for (uint32_t i = 0; i < exits.count && !e->arrived[exits.at[i].index]; i++) {
        uint32_t line = exits.at[i].index;
        e->arrived[line] = true;
        for (uint32_t face = 2 * line; face < 2 * line + 2; face++)
            if (ndl_face_sector(e->map, face) != NDL_NONE)
                ndl_walker_place(&e->walker, e->survey->face_areas[face]);
    }
}

void ndl_explorer_set_off(ndl_explorer *e, const ndl_line_trigger *t)
{
    e->lines[t->line] = e->changed = true;
    if (t->mover != NDL_NONE)
        ndl_mover_activate(&e->machinery, &e->movers[t->mover]);
    e->reach->exit_reached |= t->meaning.role == NDL_ROLE_EXIT;
    if (t->meaning.users == NDL_MONSTERS_ONLY)
        return;
    if (t->meaning.role == NDL_ROLE_TELEPORT)
        teleport_to_things(e, ndl_tag_key(t->meaning.tag));
    if (t->meaning.role == NDL_ROLE_LINE_TELEPORT)
        teleport_to_lines(e, ndl_tag_key(t->meaning.tag));
}

static bool can_work(ndl_explorer *e, const ndl_line_trigger *t)
{
    static const ndl_area_reach nowhere = {0};
    const uint32_t *areas = &e->survey->face_areas[2 * t->line];
    const ndl_area_reach *front = areas[0] == NDL_NONE ? &nowhere : &e->walker.areas[areas[0]];
    const ndl_area_reach *back = areas[1] == NDL_NONE ? &nowhere : &e->walker.areas[areas[1]];
    uint32_t held = t->meaning.keys & e->reach->keys;
    if (t->meaning.any_key ? !held : held != t->meaning.keys)
        return false;
    switch (t->meaning.trigger) {
    case NDL_TRIGGER_WALK:
        return front->reached || back->reached;
    case NDL_TRIGGER_GUN:
        return front->exposed || back->exposed;
    case NDL_TRIGGER_SWITCH:
    case NDL_TRIGGER_MANUAL:
        return front->reached ||
               (front->exposed &&
                ndl_walker_gets_near(&e->walker, ndl_line_box(e->map, &e->map->lines[t->line]),
                                     USE_RANGE, INT32_MIN));
    default:
        return true;
    }
}

static void try_trigger(ndl_explorer *e, const ndl_line_trigger *t)
{
    // Monsters are taken to get everywhere.
    bool by_monster = e->has_monsters && t->meaning.users == NDL_ANYONE && !t->meaning.keys &&
                      t->mover != NDL_NONE;
    if (!e->lines[t->line] && (by_monster || can_work(e, t)))
        ndl_explorer_set_off(e, t);
}

void ndl_explorer_on_reach(void *context, uint32_t area)
{
    ndl_explorer *e = context;
    const ndl_groups *faces = &e->survey->area_faces;
    e->changed = true;
    for (uint32_t i = faces->starts[area]; i < faces->starts[area + 1]; i++) {
        uint32_t found = e->line_triggers[faces->items[i] / 2];
        if (found != NDL_NONE)
            try_trigger(e, &e->triggers[found]);
    }
}

void ndl_explorer_on_change(void *context, uint32_t sector)
{
    ndl_explorer *e = context;
    e->changed = true;
    ndl_walker_review(&e->walker, sector);
}

static bool can_grab(ndl_explorer *e, uint32_t thing)
{
    const ndl_thing *t = &e->map->things[thing];
    uint32_t area = ndl_explorer_thing_area(e, thing),
             sector = ndl_sector_of_thing(e->survey, e->tree, thing);
    if (area == NDL_NONE || sector == NDL_NONE || e->walker.areas[area].reached ||
        e->carried[sector])
        return true;
    int64_t feet = (int64_t)e->machinery.sectors[sector].floor.low - NDL_PLAYER_HEIGHT * NDL_UNIT;
    int32_t range = GRAB_RANGE + (e->options.daring ? NDL_RUNNING_SPEED : 0);
    return ndl_walker_gets_near(&e->walker, ndl_box_at(t->x, t->y), range, feet);
}

void ndl_explore(ndl_explorer *e)
{
    ndl_machinery *m = &e->machinery;
    do {
        ndl_walker_walk(&e->walker);
        e->changed = false;
        for (uint32_t i = 0; i < e->key_count; i++) {
            if (e->things[e->keys[i].index] || !can_grab(e, e->keys[i].index))
                continue;
            e->things[e->keys[i].index] = true;
            e->reach->keys |= NDL_KEY_BIT(e->keys[i].key);
        }
        for (uint32_t i = 0; i < e->trigger_count && m->work < m->most_work; i++, m->work++)
            try_trigger(e, &e->triggers[i]);
        for (uint32_t i = 0, count = e->changed ? 0 : e->mover_count; i < count; i++)
            if (e->movers[i].activations)
                ndl_mover_repeat(m, &e->movers[i]);
        if (!e->changed)
            ndl_walker_jump(&e->walker);
        m->work += e->key_count;
    } while ((e->changed || e->walker.waiting) && m->work < m->most_work);
    e->reach->followed = m->work < m->most_work;
}

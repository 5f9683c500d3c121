// Playing a map in the abstract: whatever a player can touch is set off, until nothing changes.
#include "limits/reach.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "limits/reach_walk.h"

enum {
    ALL_SKILLS = NDL_THING_EASY | NDL_THING_MEDIUM | NDL_THING_HARD,
    USE_RANGE = 64,
    GRAB_RANGE = 36,
    RUNNING_SPEED = 24, // Units a tic, running and strafing at once.
    BLASTED_SPEED = 60, // The game's limit along a wall.
    VILE_JUMP = 160,
};

typedef struct owned_reach {
    ndl_reach reach;
    ndl_arena arena;
} owned_reach;

typedef struct trigger {
    ndl_line_meaning meaning;
    uint32_t line;
    uint32_t mover; // Or NDL_NONE.
} trigger;

typedef struct explorer {
    const ndl_map *map;
    const ndl_tree *tree;
    const ndl_survey *survey;
    ndl_reach_options options;
    ndl_dialect dialect;
    ndl_machinery machinery;
    ndl_walker walker;

    trigger *triggers;
    uint32_t *line_triggers; // For each linedef, or NDL_NONE.
    ndl_mover *movers;
    ndl_keyed *destinations; // Things, by their sector's tag.
    ndl_keyed *keys;         // Things, with their colour.
    uint32_t trigger_count, mover_count, destination_count, key_count;
    bool *carried, *arrived; // Sectors that push their things; linedefs teleported to.
    bool has_monsters, changed;

    ndl_reach *reach;
    bool *things, *lines, *entered, *exposed;
} explorer;

static uint32_t thing_area(const explorer *e, uint32_t thing)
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

// ---- Setting things off ----

static void teleport_to_things(explorer *e, uint64_t tag)
{
    ndl_keyed_run spots =
        ndl_keyed_find((ndl_keyed_run){e->destinations, e->destination_count}, tag);
    for (uint32_t i = spots.count; i-- > 0 && !e->things[spots.at[i].index];) {
        e->things[spots.at[i].index] = true;
        ndl_walker_place(&e->walker, thing_area(e, spots.at[i].index));
    }
}

static void teleport_to_lines(explorer *e, uint64_t tag)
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

static void set_off(explorer *e, const trigger *t)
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

static bool can_work(explorer *e, const trigger *t)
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

static void try_trigger(explorer *e, const trigger *t)
{
    // Monsters are taken to get everywhere.
    bool by_monster = e->has_monsters && t->meaning.users == NDL_ANYONE && !t->meaning.keys &&
                      t->mover != NDL_NONE;
    if (!e->lines[t->line] && (by_monster || can_work(e, t)))
        set_off(e, t);
}

static void on_reach(void *context, uint32_t area)
{
    explorer *e = context;
    const ndl_groups *faces = &e->survey->area_faces;
    e->changed = true;
    for (uint32_t i = faces->starts[area]; i < faces->starts[area + 1]; i++) {
        uint32_t found = e->line_triggers[faces->items[i] / 2];
        if (found != NDL_NONE)
            try_trigger(e, &e->triggers[found]);
    }
}

static void on_change(void *context, uint32_t sector)
{
    explorer *e = context;
    e->changed = true;
    ndl_walker_review(&e->walker, sector);
}

static bool can_grab(explorer *e, uint32_t thing)
{
    const ndl_thing *t = &e->map->things[thing];
    uint32_t area = thing_area(e, thing), sector = ndl_sector_of_thing(e->survey, e->tree, thing);
    if (area == NDL_NONE || sector == NDL_NONE || e->walker.areas[area].reached ||
        e->carried[sector])
        return true;
    int64_t feet = (int64_t)e->machinery.sectors[sector].floor.low - NDL_PLAYER_HEIGHT * NDL_UNIT;
    int32_t range = GRAB_RANGE + (e->options.daring ? RUNNING_SPEED : 0);
    return ndl_walker_gets_near(&e->walker, ndl_box_at(t->x, t->y), range, feet);
}

static void explore(explorer *e)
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

// ---- What the map holds ----

static void mark_carried(explorer *e, int32_t tag)
{
    ndl_keyed_run tagged = ndl_keyed_find(e->survey->sector_tags, ndl_tag_key(tag));
    for (uint32_t i = 0; i < tagged.count && !e->carried[tagged.at[i].index]; i++)
        e->carried[tagged.at[i].index] = true;
}

// Linedefs with the same effect share a mover. `order` has room for them all.
static void find_triggers(explorer *e, ndl_keyed *order)
{
    uint32_t moving = 0;
    for (uint32_t i = 0; i < e->map->line_count; i++) {
        const ndl_line *line = &e->map->lines[i];
        e->line_triggers[i] = line->special ? e->trigger_count : NDL_NONE;
        if (!line->special)
            continue;
        trigger *t = &e->triggers[e->trigger_count++];
        *t = (trigger){ndl_meaning_of_line(e->dialect, e->map, i), i, NDL_NONE};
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
        trigger *t = &e->triggers[order[i].index];
        uint32_t behind = ndl_face_sector(e->map, 2 * t->line + NDL_BACK);
        if (!i || order[i].key != order[i - 1].key)
            e->movers[e->mover_count++] = (ndl_mover){
                t->meaning, t->meaning.trigger == NDL_TRIGGER_MANUAL ? behind : NDL_NONE, 0};
        t->mover = e->mover_count - 1;
    }
}

static void start_mover(explorer *e, ndl_line_meaning meaning, uint32_t sector)
{
    e->movers[e->mover_count] = (ndl_mover){meaning, sector, 0};
    ndl_mover_activate(&e->machinery, &e->movers[e->mover_count++]);
}

// Every monster is taken to be killable. `seen` is by ndl_thing_type.
static void meet_thing(explorer *e, uint32_t index, const ndl_thing_meaning *thing, bool *seen)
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

// Returns whether a player starts anywhere.
static bool find_things(explorer *e)
{
    bool seen[NDL_THING_TYPE_COUNT] = {0}, single = e->options.single_only;
    for (uint32_t i = 0; i < e->map->thing_count; i++) {
        const ndl_thing *t = &e->map->things[i];
        ndl_thing_meaning thing = ndl_thing_meaning_of(e->dialect, NULL, t->type);
        if (thing.role == NDL_IS_PLAYER_START || thing.role == NDL_IS_DEATHMATCH_START) {
            if (!single || thing.number == 1)
                ndl_walker_place(&e->walker, thing_area(e, i));
            if (!single && thing.role == NDL_IS_DEATHMATCH_START)
                e->reach->keys = NDL_ALL_KEYS;
        } else if (t->flags & e->options.skills && !(single && t->flags & NDL_THING_NOT_SINGLE)) {
            meet_thing(e, i, &thing, seen);
        }
    }
    ndl_sort_keyed(e->destinations, e->destination_count);
    return e->walker.waiting;
}

static void start_timed_doors(explorer *e)
{
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        const ndl_effect *door = ndl_sector_meaning_of(e->dialect, e->map->sectors[i].special).door;
        if (door)
            start_mover(e, ndl_meaning_of_effect(door), i);
    }
}

// ---- The result ----

static void assume_everything(explorer *e, bool has_start)
{
    ndl_machinery *m = &e->machinery;
    bool is_scripted = e->dialect > NDL_DIALECT_HERETIC;
    m->most_work += m->most_work;
    e->reach->keys = NDL_ALL_KEYS;
    for (uint32_t i = 0; i < e->trigger_count; i++)
        if (!e->lines[e->triggers[i].line])
            set_off(e, &e->triggers[i]);
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        const ndl_sector_reach *s = &m->sectors[i];
        bool moves = s->floor.low < s->floor.high || s->ceiling.low < s->ceiling.high;
        if (moves || (is_scripted && (e->map->sectors[i].tag || e->map->sectors[i].extras)))
            ndl_sector_set_free(m, i);
    }
    // What joins no start and no destination is most likely a control sector, which nobody sees.
    for (uint32_t i = 0; i < e->destination_count; i++)
        ndl_walker_place(&e->walker, thing_area(e, e->destinations[i].index));
    ndl_walker_walk(&e->walker);
    for (uint32_t i = 0; i < e->survey->area_count; i++) {
        e->walker.areas[i].reached = true;
        e->walker.areas[i].exposed |= !has_start || !is_scripted || e->walker.waiting;
    }
}

static bool is_face_reached(const explorer *e, uint32_t face)
{
    uint32_t area = e->survey->face_areas[face], sector = ndl_face_sector(e->map, face);
    if (area == NDL_NONE || sector == NDL_NONE || !e->walker.areas[area].reached)
        return false;
    const ndl_sector_reach *s = &e->machinery.sectors[sector];
    return e->reach->followed ||
           (int64_t)s->ceiling.high - s->floor.low >= (int64_t)NDL_PLAYER_HEIGHT * NDL_UNIT;
}

static void conclude(explorer *e, bool *subsectors)
{
    ndl_sector_reach *sectors = e->machinery.sectors;
    ndl_machinery_finish(&e->machinery);
    for (uint32_t i = 0; i < e->survey->area_count; i++) {
        e->exposed[i] = e->walker.areas[i].exposed;
        e->entered[i] = e->exposed[i] && e->walker.areas[i].reached;
    }
    for (uint32_t face = 0; face < 2 * e->map->line_count; face++)
        if (is_face_reached(e, face))
            sectors[ndl_face_sector(e->map, face)].reached = true;
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        bool exits = ndl_sector_meaning_of(e->dialect, e->map->sectors[i].special).exits;
        e->reach->has_exit |= exits;
        e->reach->exit_reached |= exits && sectors[i].reached;
    }
    for (uint32_t i = 0; i < e->map->thing_count; i++) {
        uint32_t area = e->survey->thing_areas[i];
        e->things[i] |= area != NDL_NONE && e->walker.areas[area].reached;
    }
    for (uint32_t i = 0; subsectors && i < e->tree->subsector_count; i++) {
        const ndl_subsector *leaf = &e->tree->subsectors[i];
        for (uint32_t k = 0; k < leaf->seg_count && !subsectors[i]; k++) {
            const ndl_seg *seg = &e->tree->segs[leaf->first_seg + k];
            subsectors[i] = seg->line != NDL_NONE && is_face_reached(e, 2 * seg->line + seg->side);
        }
    }
}

static void prepare(explorer *e, ndl_arena *scratch, ndl_sector_reach *sectors)
{
    const ndl_map *map = e->map;
    size_t specials = 0, doors = 0;
    for (uint32_t i = 0; i < map->line_count; i++)
        specials += map->lines[i].special != 0;
    for (uint32_t i = 0; i < map->sector_count; i++)
        doors += map->sectors[i].special != 0;
    ndl_target target = e->options.target ? e->options.target : ndl_guess_target(e->survey).target;
    e->dialect = ndl_dialect_of(target, map);
    e->dialect = e->dialect == NDL_DIALECT_DOOM ? NDL_DIALECT_BOOM : e->dialect;
    e->options.skills = e->options.skills ? e->options.skills : ALL_SKILLS;
    e->reach->keys = e->options.all_keys ? NDL_ALL_KEYS : 0;
    e->machinery = ndl_machinery_create(scratch, e->survey, sectors);
    e->machinery.on_change = on_change;
    e->machinery.context = e;
    e->walker = (ndl_walker){.machinery = &e->machinery,
                             .areas = NDL_NEW(scratch, ndl_area_reach, e->survey->area_count),
                             .speed = e->options.daring ? BLASTED_SPEED : RUNNING_SPEED,
                             .rise = (int64_t)NDL_STEP_HEIGHT * NDL_UNIT,
                             .on_reach = on_reach,
                             .context = e};
    e->walker.queue = NDL_NEW(scratch, uint32_t, e->survey->area_count);
    e->triggers = NDL_NEW(scratch, trigger, specials);
    e->movers = NDL_NEW(scratch, ndl_mover, specials + doors + NDL_THING_TYPE_COUNT);
    e->line_triggers = NDL_NEW(scratch, uint32_t, map->line_count);
    e->destinations = NDL_NEW(scratch, ndl_keyed, map->thing_count);
    e->keys = NDL_NEW(scratch, ndl_keyed, map->thing_count);
    e->carried = NDL_NEW(scratch, bool, map->sector_count);
    e->arrived = NDL_NEW(scratch, bool, map->line_count);
    ndl_keyed *order = NDL_NEW(scratch, ndl_keyed, specials);
    if (!scratch->failed)
        find_triggers(e, order);
}

static bool find(explorer *e, ndl_arena *arena, ndl_arena *scratch)
{
    ndl_sector_reach *sectors = NDL_NEW(arena, ndl_sector_reach, e->map->sector_count);
    bool *subsectors = e->tree ? NDL_NEW(arena, bool, e->tree->subsector_count) : NULL;
    e->things = NDL_NEW(arena, bool, e->map->thing_count);
    e->lines = NDL_NEW(arena, bool, e->map->line_count);
    e->entered = NDL_NEW(arena, bool, e->survey->area_count);
    e->exposed = NDL_NEW(arena, bool, e->survey->area_count);
    if (arena->failed || scratch->failed)
        return false;
    *e->reach = (ndl_reach){.sectors = sectors,
                            .subsectors = subsectors,
                            .entered = e->entered,
                            .exposed = e->exposed,
                            .things = e->things,
                            .lines = e->lines};
    prepare(e, scratch, sectors);
    if (scratch->failed)
        return false;
    bool has_start = find_things(e) && !e->survey->is_rough;
    start_timed_doors(e);
    if (has_start && e->dialect <= NDL_DIALECT_HERETIC)
        explore(e);
    if (!e->reach->followed)
        assume_everything(e, has_start);
    conclude(e, subsectors);
    return true;
}

ndl_status ndl_reach_find(const ndl_map *map, const ndl_tree *tree,
                          const ndl_reach_options *options, ndl_reach **out, ndl_error *err)
{
    *out = NULL;
    owned_reach *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    explorer e = {.map = map, .tree = tree, .reach = &owned->reach};
    if (options)
        e.options = *options;
    ndl_arena scratch = {0};
    ndl_survey survey = e.options.survey ? *e.options.survey : ndl_survey_map(&scratch, map);
    e.survey = &survey;
    bool found = find(&e, &owned->arena, &scratch);
    ndl_arena_free(&scratch);
    if (!found) {
        ndl_reach_free(&owned->reach);
        return ndl_out_of_memory(err);
    }
    *out = &owned->reach;
    return NDL_OK;
}

void ndl_reach_free(ndl_reach *reach)
{
    if (!reach)
        return;
    ndl_arena_free(&((owned_reach *)reach)->arena);
    free(reach);
}

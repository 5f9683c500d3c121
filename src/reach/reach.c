// Setting up the exploration of a map, and drawing its conclusions.
#include "reach/reach.h"

#include <stdlib.h>

#include "base/error.h"
#include "reach/explorer.h"

enum { ALL_SKILLS = NDL_SPAWN_EASY | NDL_SPAWN_MEDIUM | NDL_SPAWN_HARD };

typedef struct owned_reach {
    ndl_reach reach;
    ndl_arena arena;
} owned_reach;

static void assume_everything(ndl_explorer *e, bool has_start)
{
    ndl_machinery *m = &e->machinery;
    bool is_scripted = e->dialect > NDL_DIALECT_HERETIC;
    m->most_work += m->most_work;
    e->reach->keys = NDL_ALL_KEYS;
    for (uint32_t i = 0; i < e->trigger_count; i++)
        if (!e->lines[e->triggers[i].line])
            ndl_explorer_set_off(e, &e->triggers[i]);
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        const ndl_sector_reach *s = &m->sectors[i];
        bool moves = s->floor.low < s->floor.high || s->ceiling.low < s->ceiling.high;
        if (moves || (is_scripted && (e->map->sectors[i].tag || e->map->sectors[i].extras)))
            ndl_sector_set_free(m, i);
    }
    // What joins no start and no destination is most likely a control sector, which nobody sees.
    for (uint32_t i = 0; i < e->destination_count; i++)
        ndl_walker_place(&e->walker, ndl_explorer_thing_area(e, e->destinations[i].index));
    ndl_walker_walk(&e->walker);
    for (uint32_t i = 0; i < e->survey->area_count; i++) {
        e->walker.areas[i].reached = true;
        e->walker.areas[i].exposed |= !has_start || !is_scripted || e->walker.waiting;
    }
}

static bool is_face_reached(const ndl_explorer *e, uint32_t face)
{
    uint32_t area = e->survey->face_areas[face], sector = ndl_face_sector(e->map, face);
    if (area == NDL_NONE || sector == NDL_NONE || !e->walker.areas[area].reached)
        return false;
    const ndl_sector_reach *s = &e->machinery.sectors[sector];
    return e->reach->followed ||
           (int64_t)s->ceiling.high - s->floor.low >= (int64_t)NDL_PLAYER_HEIGHT * NDL_UNIT;
}

static void conclude(ndl_explorer *e, bool *faces)
{
    ndl_sector_reach *sectors = e->machinery.sectors;
    ndl_machinery_finish(&e->machinery);
    for (uint32_t i = 0; i < e->survey->area_count; i++) {
        e->exposed[i] = e->walker.areas[i].exposed;
        e->entered[i] = e->exposed[i] && e->walker.areas[i].reached;
    }
    for (uint32_t face = 0; face < 2 * e->map->line_count; face++) {
        faces[face] = is_face_reached(e, face);
        if (faces[face])
            sectors[ndl_face_sector(e->map, face)].reached = true;
    }
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        bool exits = ndl_sector_meaning_of(e->dialect, e->map->sectors[i].special).exits;
        e->reach->has_exit |= exits;
        e->reach->exit_reached |= exits && sectors[i].reached;
    }
    for (uint32_t i = 0; i < e->map->thing_count; i++) {
        uint32_t area = e->survey->thing_areas[i];
        e->things[i] |= area != NDL_NONE && e->walker.areas[area].reached;
    }
}

static void prepare(ndl_explorer *e, ndl_arena *scratch, ndl_sector_reach *sectors)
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
    e->machinery.on_change = ndl_explorer_on_change;
    e->machinery.context = e;
    e->walker = (ndl_walker){.machinery = &e->machinery,
                             .areas = NDL_NEW(scratch, ndl_area_reach, e->survey->area_count),
                             .speed = e->options.daring ? NDL_BLASTED_SPEED : NDL_RUNNING_SPEED,
                             .rise = (int64_t)NDL_STEP_HEIGHT * NDL_UNIT,
                             .on_reach = ndl_explorer_on_reach,
                             .context = e};
    e->walker.queue = NDL_NEW(scratch, uint32_t, e->survey->area_count);
    e->triggers = NDL_NEW(scratch, ndl_line_trigger, specials);
    e->movers = NDL_NEW(scratch, ndl_mover, specials + doors + NDL_THING_TYPE_COUNT);
    e->line_triggers = NDL_NEW(scratch, uint32_t, map->line_count);
    e->destinations = NDL_NEW(scratch, ndl_keyed, map->thing_count);
    e->keys = NDL_NEW(scratch, ndl_keyed, map->thing_count);
    e->carried = NDL_NEW(scratch, bool, map->sector_count);
    e->arrived = NDL_NEW(scratch, bool, map->line_count);
    ndl_keyed *order = NDL_NEW(scratch, ndl_keyed, specials);
    if (!scratch->failed)
        ndl_explorer_find_triggers(e, order);
}

static bool find(ndl_explorer *e, ndl_arena *arena, ndl_arena *scratch)
{
    ndl_sector_reach *sectors = NDL_NEW(arena, ndl_sector_reach, e->map->sector_count);
    bool *faces = NDL_NEW(arena, bool, 2 * (size_t)e->map->line_count);
    e->things = NDL_NEW(arena, bool, e->map->thing_count);
    e->lines = NDL_NEW(arena, bool, e->map->line_count);
    e->entered = NDL_NEW(arena, bool, e->survey->area_count);
    e->exposed = NDL_NEW(arena, bool, e->survey->area_count);
    if (arena->failed || scratch->failed)
        return false;
    *e->reach = (ndl_reach){.sectors = sectors,
                            .faces = faces,
                            .entered = e->entered,
                            .exposed = e->exposed,
                            .things = e->things,
                            .lines = e->lines};
    prepare(e, scratch, sectors);
    if (scratch->failed)
        return false;
    bool has_start = ndl_explorer_find_things(e) && !e->survey->is_rough;
    ndl_explorer_start_timed_doors(e);
    if (has_start && e->dialect <= NDL_DIALECT_HERETIC)
        ndl_explore(e);
    if (!e->reach->followed)
        assume_everything(e, has_start);
    conclude(e, faces);
    return true;
}

ndl_status ndl_reach_find(const ndl_map *map, const ndl_tree *tree,
                          const ndl_reach_options *options, ndl_reach **out, ndl_error *err)
{
    *out = NULL;
    owned_reach *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    ndl_explorer e = {.map = map, .tree = tree, .reach = &owned->reach};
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

bool ndl_reaches_subsector(const ndl_reach *reach, const ndl_tree *tree, uint32_t subsector)
{
    const ndl_subsector *leaf = &tree->subsectors[subsector];
    for (uint32_t i = 0; i < leaf->seg_count; i++) {
        const ndl_seg *seg = &tree->segs[leaf->first_seg + i];
        if (seg->line != NDL_NONE && reach->faces[2 * seg->line + seg->side])
            return true;
    }
    return false;
}

void ndl_reach_free(ndl_reach *reach)
{
    if (!reach)
        return;
    ndl_arena_free(&((owned_reach *)reach)->arena);
    free(reach);
}

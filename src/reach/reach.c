// Setting up the exploration of a map, and drawing its conclusions.
#include "reach/reach.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "reach/explorer.h"

typedef struct owned_reach {
    ndl_reach reach;
    ndl_arena arena;
} owned_reach;

static void assume_everything(ndl_explorer *e, bool has_start)
{
    ndl_heights *h = &e->heights;
    ndl_walker *player = &e->walkers[NDL_THE_PLAYER];
    bool is_scripted = !ndl_dialect_is_played(e->dialect);
    h->most_work += h->most_work;
    e->reach->keys = NDL_SIX_KEYS;
    for (uint32_t i = 0; i < e->key_count; i++)
        e->reach->flies |= e->meanings[e->keys[i]].role == NDL_IS_WINGS;
    for (uint32_t i = 0; i < e->trigger_count; i++)
        ndl_explorer_activate(e, &e->triggers[i]);
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        const ndl_sector_reach *s = &h->sectors[i];
        bool moves = s->floor.low < s->floor.high || s->ceiling.low < s->ceiling.high;
        if (moves || ((is_scripted || e->runs_any_special) &&
                      (e->map->sectors[i].tag || e->map->sectors[i].extras)))
            ndl_sector_set_free(h, i);
    }
    // What joins no start and no destination is most likely a control sector, which nobody sees.
    for (uint32_t i = 0; i < e->destination_count; i++)
        ndl_walker_place(player, ndl_explorer_thing_area(e, e->destinations[i].index));
    ndl_walker_walk(player);
    for (uint32_t i = 0; i < e->survey->area_count; i++) {
        player->areas[i].reached = true;
        player->areas[i].exposed |= !has_start || !is_scripted || player->waiting;
    }
}

static bool is_face_reached(const ndl_explorer *e, uint32_t face)
{
    const ndl_walker *player = &e->walkers[NDL_THE_PLAYER];
    uint32_t area = e->survey->face_areas[face], sector = ndl_face_sector(e->map, face);
    if (area == NDL_NONE || sector == NDL_NONE || !player->areas[area].reached)
        return false;
    const ndl_sector_reach *s = &e->heights.sectors[sector];
    return e->reach->followed || (int64_t)s->ceiling.high - s->floor.low >= player->height;
}

static void conclude_sectors(ndl_explorer *e)
{
    bool has_exit_sector = false, takes_special = false;
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        ndl_sector_reach *s = &e->heights.sectors[i];
        ndl_sector_meaning meaning = ndl_sector_meaning_of(e->dialect, e->map->sectors[i].special);
        bool matters = e->reach->followed && (meaning.secret || meaning.exits || !meaning.known);
        s->stood_on = s->reached &&
                      (!matters || ndl_walker_stands_in(&e->walkers[NDL_THE_PLAYER], e->tree, i));
        e->reach->exit_reached |= meaning.exits && s->stood_on;
        has_exit_sector |= meaning.exits;
        takes_special |= s->reached && e->heights.changes_flat[i];
    }
    // A floor that changes its flat may take on the special that ends the map.
    e->reach->has_exit |= has_exit_sector;
    e->reach->exit_reached |= has_exit_sector && takes_special;
}

static void conclude(ndl_explorer *e, ndl_arena *arena, ndl_arena *scratch)
{
    const ndl_area_reach *areas = e->walkers[NDL_THE_PLAYER].areas;
    bool *faces = NDL_NEW(arena, bool, 2 * (size_t)e->map->line_count);
    bool *entered = NDL_NEW(arena, bool, e->survey->area_count);
    bool *exposed = NDL_NEW(arena, bool, e->survey->area_count);
    ndl_monster_fate *fates = NDL_NEW(arena, ndl_monster_fate, e->map->thing_count);
    if (arena->failed)
        return;
    e->reach->faces = faces;
    e->reach->entered = entered;
    e->reach->exposed = exposed;
    e->reach->fates = fates;
    ndl_heights_finish(&e->heights);
    for (uint32_t i = 0; i < e->survey->area_count; i++) {
        exposed[i] = areas[i].exposed;
        entered[i] = exposed[i] && areas[i].reached;
    }
    for (uint32_t face = 0; face < 2 * e->map->line_count; face++) {
        faces[face] = is_face_reached(e, face);
        if (faces[face])
            e->heights.sectors[ndl_face_sector(e->map, face)].reached = true;
    }
    conclude_sectors(e);
    for (uint32_t i = 0; i < e->map->thing_count; i++) {
        uint32_t area = e->survey->thing_areas[i];
        if (e->reach->followed && e->meanings[i].flags & NDL_FLAG_COUNTS_AS_ITEM)
            e->things[i] = ndl_explorer_can_grab(e, i);
        else
            e->things[i] |= area != NDL_NONE && areas[area].reached;
    }
    if (e->reach->followed)
        ndl_explorer_find_fates(e, scratch, fates);
}

static bool has_dolls(const ndl_explorer *e)
{
    uint32_t started = 0;
    for (uint32_t i = 0; i < e->map->thing_count; i++) {
        uint32_t player =
            e->meanings[i].role == NDL_IS_PLAYER_START ? 1U << e->meanings[i].number : 0;
        if (started & player)
            return !ndl_dialect_has_args(e->dialect); // There, each is for another entrance.
        started |= player;
    }
    return false;
}

static bool has_wind(const ndl_explorer *e)
{
    for (uint32_t i = 0; i < e->map->sector_count; i++)
        if (ndl_sector_meaning_of(e->dialect, e->map->sectors[i].special).pushes)
            return true;
    return false;
}

static const ndl_thing_def *body_of(const ndl_explorer *e)
{
    return &e->options.defs->things[e->profile->roles->player];
}

static void prepare_walkers(ndl_explorer *e, ndl_arena *arena, ndl_arena *scratch)
{
    enum { JUMP_HEIGHT = 36 * NDL_UNIT };
    ndl_player_size size = ndl_player_size_of(NDL_TARGET_VANILLA);
    bool is_played = ndl_dialect_is_played(e->dialect);
    const ndl_thing_def *body = body_of(e);
    int64_t height = is_played ? body->height : ndl_from_units(size.height);
    e->walker_count = has_dolls(e) ? 2 : 1;
    for (ndl_walker *w = e->walkers; w < e->walkers + e->walker_count; w++) {
        *w = (ndl_walker){.heights = &e->heights,
                          .grid = &e->reach->grid,
                          .dialect = e->map->format == NDL_MAP_DOOM ? e->dialect : NDL_DIALECT_DOOM,
                          .speed = e->options.daring ? NDL_BLASTED_SPEED
                                   : has_wind(e)     ? NDL_BLOWN_SPEED
                                                     : NDL_RUNNING_SPEED,
                          .height = e->options.jumps ? height / 2 : height,
                          .step = ndl_from_units(size.step_up),
                          .leap = is_played && body->flags & NDL_FLAG_NO_GRAVITY ? UINT32_MAX
                                  : e->options.jumps                             ? JUMP_HEIGHT
                                                                                 : 0,
                          .on_line = ndl_explorer_on_line,
                          .context = e};
        ndl_walker_prepare(w, arena, scratch);
    }
    e->reach->cells = e->walkers[NDL_THE_PLAYER].cells;
    e->runs_any_special = is_played && body->flags & (NDL_FLAG_NO_CLIP | NDL_FLAG_TELEPORTING);
}

static void choose_dialect(ndl_explorer *e)
{
    ndl_reach_options *options = &e->options;
    options->target = options->target ? options->target : ndl_guess_target(e->survey).target;
    e->dialect = ndl_dialect_of(options->target, e->map);
    if (e->dialect == NDL_DIALECT_DOOM && !options->is_target_sure)
        e->dialect = NDL_DIALECT_BOOM;
    e->profile =
        ndl_profile_of_dialect(ndl_dialect_is_played(e->dialect) ? e->dialect : NDL_DIALECT_DOOM);
}

static void prepare_grid(ndl_explorer *e, ndl_arena *arena)
{
    const ndl_reach_options *options = &e->options;
    if (options->earlier) {
        e->reach->grid = options->earlier->grid;
        return;
    }
    const ndl_thing_meaning *things =
        ndl_meanings_of_things(arena, e->dialect, options->defs, e->map);
    // A wider body would need wider cells, and a narrower one only errs on the side of reachable.
    int32_t radius =
        NDL_MIN(ndl_to_units(body_of(e)->radius), ndl_player_size_of(options->target).radius);
    e->reach->grid = (ndl_reach_grid){.map = e->map};
    if (!arena->failed && ndl_dialect_is_played(e->dialect) && !e->survey->is_rough)
        e->reach->grid = ndl_grid_create(arena, e->map, things, NDL_MAX(radius, 0));
    e->reach->grid.things = things;
}

static void prepare(ndl_explorer *e, ndl_arena *arena, ndl_arena *scratch)
{
    const ndl_map *map = e->map;
    size_t specials = 0, doors = 0;
    for (uint32_t i = 0; i < map->line_count; i++)
        specials += map->lines[i].special != 0;
    for (uint32_t i = 0; i < map->sector_count; i++)
        doors += map->sectors[i].special != 0;
    prepare_grid(e, arena);
    ndl_sector_reach *sectors = NDL_NEW(arena, ndl_sector_reach, map->sector_count);
    e->reach->things = e->things = NDL_NEW(arena, bool, map->thing_count);
    e->reach->lines = e->lines = NDL_NEW(arena, bool, map->line_count);
    if (arena->failed)
        return;
    e->meanings = e->reach->grid.things;
    e->options.skills = e->options.skills ? e->options.skills : NDL_ANY_SKILL;
    e->reach->sectors = sectors;
    e->reach->keys = e->options.all_keys ? NDL_SIX_KEYS : 0;
    e->heights = ndl_heights_create(scratch, e->survey, sectors);
    e->heights.most_work += 4 * ndl_grid_size(&e->reach->grid);
    e->heights.on_change = ndl_explorer_on_change;
    e->heights.context = e;
    prepare_walkers(e, arena, scratch);
    e->triggers = NDL_NEW(scratch, ndl_line_trigger, specials);
    e->movers = NDL_NEW(scratch, ndl_mover, specials + doors + ndl_explorer_death_count(e));
    e->line_triggers = NDL_NEW(scratch, uint32_t, map->line_count);
    e->destinations = NDL_NEW(scratch, ndl_keyed, map->thing_count);
    e->keys = NDL_NEW(scratch, uint32_t, map->thing_count);
    e->dolls = NDL_NEW(scratch, uint32_t, map->thing_count);
    e->carried = NDL_NEW(scratch, bool, map->sector_count);
    e->dangerous = NDL_NEW(scratch, bool, e->survey->area_count);
    ndl_keyed *order = NDL_NEW(scratch, ndl_keyed, specials);
    if (!scratch->failed && !arena->failed)
        ndl_explorer_find_triggers(e, order);
}

static bool find(ndl_explorer *e, ndl_arena *arena, ndl_arena *scratch)
{
    bool *seen = NDL_NEW(scratch, bool, e->options.defs->thing_count);
    if (!scratch->failed)
        prepare(e, arena, scratch);
    if (arena->failed || scratch->failed)
        return false;
    bool has_start = ndl_explorer_find_things(e, seen) && !e->survey->is_rough;
    ndl_explorer_start_timed_doors(e);
    if (has_start && ndl_dialect_is_played(e->dialect) && !e->runs_any_special)
        ndl_explore(e);
    if (!e->reach->followed)
        assume_everything(e, has_start);
    conclude(e, arena, scratch);
    return !arena->failed && !scratch->failed;
}

ndl_status ndl_reach_find(const ndl_map *map, const ndl_tree *tree,
                          const ndl_reach_options *options, ndl_reach **out, ndl_error *err)
{
    *out = NULL;
    ndl_explorer e = {.map = map, .tree = tree};
    if (options)
        e.options = *options;
    owned_reach *owned = calloc(1, sizeof *owned);
    e.reach = owned ? &owned->reach : NULL;
    ndl_arena scratch = {0};
    ndl_survey survey = e.options.survey ? *e.options.survey : ndl_survey_map(&scratch, map);
    e.survey = &survey;
    ndl_defs *original = NULL;
    if (!scratch.failed) {
        choose_dialect(&e);
        e.options.defs = ndl_defs_of_dialect(e.dialect, e.options.defs, &original);
    }
    bool found = owned && !scratch.failed && e.options.defs && find(&e, &owned->arena, &scratch);
    ndl_arena_free(&scratch);
    ndl_defs_free(original);
    if (!found) {
        ndl_reach_free(e.reach);
        return ndl_out_of_memory(err);
    }
    *out = e.reach;
    return NDL_OK;
}

bool ndl_reach_is_same_on(const ndl_reach *reach, ndl_dialect dialect, uint32_t first,
                          uint32_t second)
{
    const ndl_map *map = reach->grid.map;
    // For each skill: a bit for each type of boss, the other powers, and whether it has monsters.
    uint64_t bosses[2] = {0}, powers[2] = {0};
    bool has_monsters[2] = {0};
    for (uint32_t i = 0; i < map->thing_count; i++) {
        const ndl_thing_meaning *thing = &reach->grid.things[i];
        bool is_placed = thing->keys || thing->is_fixture || thing->role == NDL_IS_DESTINATION ||
                         thing->role == NDL_IS_WINGS;
        if (ndl_is_start(thing) || !(is_placed || thing->powers || thing->role == NDL_IS_MONSTER))
            continue;
        uint32_t skills = ndl_skills_of_thing(dialect, &map->things[i], NDL_SPAWN_FOR_SINGLE);
        const bool is_there[2] = {skills & first, skills & second};
        if (is_there[0] != is_there[1] &&
            (is_placed || (thing->powers & NDL_POWER_BOSS_DEATH && thing->type >= 64)))
            return false;
        for (int k = 0; k < 2; k++) {
            bosses[k] |= is_there[k] && thing->powers & NDL_POWER_BOSS_DEATH
                             ? UINT64_C(1) << thing->type % 64
                             : 0;
            powers[k] |= is_there[k] ? thing->powers &
                                           ~(uint32_t)(NDL_POWER_EXPLODE | NDL_POWER_SPAWN_MONSTERS)
                                     : 0;
            has_monsters[k] |= is_there[k] && (thing->role == NDL_IS_MONSTER ||
                                               thing->powers & NDL_POWER_SPAWN_MONSTERS);
        }
    }
    return bosses[0] == bosses[1] && powers[0] == powers[1] && has_monsters[0] == has_monsters[1];
}

bool ndl_reaches_point(const ndl_reach *reach, ndl_vertex point)
{
    uint32_t cell = ndl_grid_cell(&reach->grid, point);
    return !reach->followed || cell == NDL_NONE || reach->cells[cell];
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

// Checking one map: loading it, working out what the rules share, and running them.
#include "check/inspection.h"

#include <stdio.h>

#include "base/error.h"
#include "nodeline/limits.h"
#include "nodeline/nodes.h"

const char *ndl_skills_text(uint32_t skills)
{
    static const char *const texts[NDL_ANY_SKILL + 1] = {
        "on no skill",       "on skills 1 and 2",       "on skill 3",       "on skills 1 to 3",
        "on skills 4 and 5", "on skills 1, 2, 4 and 5", "on skills 3 to 5", "on every skill"};
    return texts[skills & NDL_ANY_SKILL];
}

uint32_t ndl_thing_sector(const ndl_inspection *in, uint32_t thing)
{
    return ndl_sector_of_thing(&in->survey, in->tree, thing);
}

bool ndl_sectors_differ(const ndl_map *map, uint32_t first, uint32_t second)
{
    const ndl_sector *a = &map->sectors[first], *b = &map->sectors[second];
    return a->floor != b->floor || a->ceiling != b->ceiling || a->tag != b->tag ||
           a->special != b->special || strcmp(a->floor_flat, b->floor_flat) != 0 ||
           strcmp(a->ceiling_flat, b->ceiling_flat) != 0;
}

uint32_t ndl_count_alike(ndl_keyed *items, uint32_t count)
{
    uint32_t kept = 0;
    ndl_sort_keyed(items, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].key == items[first].key)
            end++;
        items[kept++] = (ndl_keyed){end - first, items[first].index};
    }
    return kept;
}

ndl_phrase ndl_as_do_others(uint64_t count, const char *kind)
{
    ndl_phrase phrase = {""};
    if (count > 1)
        snprintf(phrase.text, sizeof phrase.text, ", as %s %u more %s%s", count > 2 ? "do" : "does",
                 (uint32_t)count - 1, kind, count > 2 ? "s" : "");
    return phrase;
}

static uint32_t count_of(const ndl_inspection *in, ndl_object_kind kind)
{
    const ndl_map *map = in->map;
    if (!map)
        return kind == NDL_OBJECT_FILE ? in->facts->wad_count : 0;
    const uint32_t counts[NDL_OBJECT_KIND_COUNT] = {[NDL_OBJECT_MAP] = 1,
                                                    [NDL_OBJECT_VERTEX] = map->vertex_count,
                                                    [NDL_OBJECT_LINEDEF] = map->line_count,
                                                    [NDL_OBJECT_SIDEDEF] = map->side_count,
                                                    [NDL_OBJECT_SECTOR] = map->sector_count,
                                                    [NDL_OBJECT_THING] = map->thing_count};
    return counts[kind];
}

static void run_rule(ndl_inspection *in, const ndl_rule_row *row)
{
    in->rule = &row->rule;
    in->kind = row->each;
    for (uint32_t i = 0, count = count_of(in, row->each); i < count && !in->scratch.failed; i++) {
        if (row->each == NDL_OBJECT_LINEDEF && in->damaged_lines && in->damaged_lines[i])
            continue;
        if (row->each == NDL_OBJECT_FILE)
            in->file = in->facts->wads[i]->path;
        in->index = row->each <= NDL_OBJECT_MAP ? NDL_NONE : i;
        if (row->check)
            row->check(in, i);
        else
            row->check_map(in);
    }
}

void ndl_run_rules(ndl_inspection *in)
{
    for (const ndl_rule_row *const *family = ndl_rule_families; *family; family++)
        for (const ndl_rule_row *row = *family; row->rule.id; row++)
            if ((row->check || row->check_map) && row->rule.targets & 1U << in->target)
                run_rule(in, row);
}

// ---- What the rules share ----

static bool is_use(const ndl_line_meaning *line, ndl_use use)
{
    const ndl_plane_goal *floor = &line->goals[NDL_FLOOR];
    bool is_perpetual = line->motion == NDL_MOTION_PERPETUAL;
    const bool uses[NDL_USE_COUNT] = {
        [NDL_USE_ANY] = true,
        [NDL_USE_NEXT_FLOOR] = floor->source == NDL_FROM_NEXT && floor->direction > 0,
        [NDL_USE_HIGHEST_FLOOR] = floor->source == NDL_FROM_HIGHEST,
        [NDL_USE_DONUT] = line->role == NDL_ROLE_DONUT,
        [NDL_USE_PERPETUAL_LIFT] =
            line->role == NDL_ROLE_LIFT && (is_perpetual || line->never_ends),
        [NDL_USE_CRUSHER] = line->role == NDL_ROLE_CEILING && is_perpetual,
        [NDL_USE_FAKE_HEIGHTS] = line->role == NDL_ROLE_FAKE_HEIGHTS,
        [NDL_USE_CHANGE] = line->changes_flat,
    };
    return uses[use];
}

static void find_uses(ndl_inspection *in, ndl_sector_uses *uses)
{
    memset(uses, 0xFF, in->map->sector_count * sizeof *uses);
    for (uint32_t i = 0; i < in->map->line_count; i++) {
        const ndl_line_meaning *line = &in->lines[i];
        if (!line->tag || !ndl_acts_by_tag(line))
            continue;
        ndl_keyed_run tagged = ndl_tagged(in, line->tag);
        for (int use = 0; use < NDL_USE_COUNT; use++)
            for (uint32_t k = 0; k < tagged.count && is_use(line, (ndl_use)use) &&
                                 uses[tagged.at[k].index].lines[use] == NDL_NONE;
                 k++)
                uses[tagged.at[k].index].lines[use] = i;
    }
}

static void find_markers(ndl_inspection *in, ndl_sector_uses *uses)
{
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        bool pushes = in->things[i].role == NDL_IS_PUSHER;
        uint32_t sector =
            pushes || in->things[i].role == NDL_IS_DESTINATION ? ndl_thing_sector(in, i) : NDL_NONE;
        if (sector != NDL_NONE && pushes)
            uses[sector].pusher = i;
        else if (sector != NDL_NONE)
            in->has_untagged_destination |= !in->map->sectors[sector].tag;
    }
}

static bool interpret(ndl_inspection *in)
{
    const ndl_map *map = in->map;
    ndl_line_meaning *lines = NDL_NEW(&in->scratch, ndl_line_meaning, map->line_count);
    ndl_sector_uses *uses = NDL_NEW(&in->scratch, ndl_sector_uses, map->sector_count);
    uint32_t *side_lines = NDL_NEW(&in->scratch, uint32_t, map->side_count);
    in->sights = ndl_sights_create(&in->scratch, map);
    in->tangled_areas = NDL_NEW(&in->scratch, bool, in->survey.area_count);
    if (in->scratch.failed)
        return false;
    memset(side_lines, 0xFF, map->side_count * sizeof *side_lines);
    for (uint32_t i = map->line_count; i-- > 0;) {
        lines[i] = ndl_meaning_of_line(in->dialect, map, i);
        for (int side = 0; side < 2; side++)
            if (map->lines[i].side[side] != NDL_NONE)
                side_lines[map->lines[i].side[side]] = i;
    }
    in->lines = lines;
    in->things = ndl_meanings_of_things(&in->scratch, in->dialect, in->defs, map);
    in->foreign_actors = ndl_foreign_actors(in);
    in->side_lines = side_lines;
    in->uses = uses;
    find_uses(in, uses);
    if (in->things)
        find_markers(in, uses);
    return in->things;
}

static ndl_target game_of(ndl_target target)
{
    return 1U << target & ORIGINALS ? target : NDL_TARGET_VANILLA;
}

ndl_reach_options ndl_reach_options_of(const ndl_inspection *in)
{
    return (ndl_reach_options){.target = in->target,
                               .is_target_sure = in->options->target || in->facts->declared,
                               .survey = &in->survey,
                               .defs = in->defs,
                               .map_info =
                                   ndl_campaign_find(ndl_campaign_of(in), in->map->name.text),
                               .earlier = in->reach};
}

static bool meets(const ndl_reach *reach, ndl_object_kind kind, uint32_t index)
{
    return kind == NDL_OBJECT_SECTOR ? reach->sectors[index].stood_on : reach->lines[index];
}

ndl_severity ndl_grade_by_reach(ndl_inspection *in, ndl_object_kind kind, uint32_t index)
{
    if (!meets(in->reach, kind, index))
        return NDL_SEVERITY_NOTE;
    ndl_reach_options options = ndl_reach_options_of(in);
    options.single_only = true;
    if (!in->options->multiplayer && !in->lone_reach &&
        ndl_reach_find(in->map, in->tree, &options, &in->lone_reach, NULL))
        in->scratch.failed = true;
    return ndl_warning_if(in->lone_reach && !meets(in->lone_reach, kind, index));
}

// An IWAD of another game has none of the right textures. But a Hexen-format map may be for ZDoom,
// so the textures decide.
static void choose_assets(ndl_inspection *in)
{
    const ndl_assets *assets = in->assets = in->facts->assets;
    if (!assets)
        ndl_skip(in, "Textures and flats were not looked up, because there is no IWAD.");
    if (!assets || game_of(in->target) == in->facts->iwad_game)
        return;
    uint32_t unknown = 0;
    for (uint32_t i = 0; i < in->map->sector_count; i++)
        unknown += ndl_assets_find_flat(assets, in->map->sectors[i].floor_flat) == NDL_NONE;
    if (in->target == NDL_TARGET_UDMF || (in->target == NDL_TARGET_HEXEN && !unknown))
        return;
    in->assets = NULL;
    ndl_skip(in, "Textures and flats were not looked up, because the IWAD is another game's.");
}

// ---- Loading ----

static void hear_damage(void *context, const ndl_error *fault)
{
    ndl_inspection *in = context;
    in->is_damaged = true;
    if (ndl_kind_named(fault->kind) == NDL_OBJECT_LINEDEF && fault->index < NDL_MAX_MAP_OBJECTS) {
        if (!in->damaged_lines)
            in->damaged_lines = NDL_NEW(&in->scratch, bool, NDL_MAX_MAP_OBJECTS);
        if (in->damaged_lines)
            in->damaged_lines[fault->index] = true;
    }
    ndl_flag_fault(in, fault, NDL_SEVERITY_ERROR);
}

static ndl_tree *load_tree(ndl_inspection *in)
{
    ndl_tree *tree;
    ndl_error fault;
    ndl_status status = ndl_tree_load(in->entry, in->map, &tree, &fault);
    in->ships_tree = status == NDL_OK;
    in->lacks_nodes = status == NDL_ERROR_NOT_FOUND;
    if (status && !in->lacks_nodes && (!in->is_damaged || status == NDL_ERROR_MEMORY))
        ndl_flag_fault(in, &fault, NDL_SEVERITY_ERROR);
    return tree;
}

static ndl_tree *build_tree(ndl_inspection *in)
{
    // Counts depend on the tree, so the search gets the one that `nodeline build` would make.
    ndl_tree_options options = {
        .rules = {.effort = in->options->no_limits ? NDL_EFFORT_FAST : NDL_EFFORT_NORMAL},
        .format = in->map->format == NDL_MAP_UDMF ? NDL_NODES_XGL3 : NDL_NODES_VANILLA,
        .threads = in->threads};
    ndl_tree *tree;
    ndl_error fault;
    if (ndl_tree_build(in->map, &options, &tree, &fault))
        ndl_flag_fault(in, &fault, NDL_SEVERITY_ERROR);
    return tree;
}

static void search_views(ndl_inspection *in)
{
    ndl_limits_options options =
        in->options->limits ? *in->options->limits : (ndl_limits_options){0};
    options.target = in->target;
    options.other_version = in->newer_limits;
    options.defs = in->defs;
    options.map_info = ndl_reach_options_of(in).map_info;
    options.finds_hot_spots = ndl_is_original(in);
    options.threads = in->threads;
    options.progress = in->progress;
    ndl_limits *limits;
    ndl_error fault;
    ndl_status status = ndl_limits_search(in->map, in->tree, in->assets, &options, &limits, &fault);
    in->limits = limits;
    in->scratch.failed |= status == NDL_ERROR_MEMORY;
    if (status)
        ndl_skip(in, "The worst views were not searched for: %s.", fault.message);
}

static void examine(ndl_inspection *in, ndl_map_check *result)
{
    in->survey = ndl_survey_map(&in->scratch, in->map);
    if (in->scratch.failed)
        return;
    result->tree = in->tree = load_tree(in);
    if (in->survey.is_rough)
        ndl_skip(in, "Outlines, nodes and things' places were not checked, because too many long "
                     "linedefs lie together.");
    in->is_damaged |= in->survey.is_rough;
    ndl_target_guess guess = ndl_choose_target(in);
    result->target = in->target = guess.target;
    in->dialect = ndl_dialect_of(in->target, in->map);
    // A UDMF map may be in the namespace of another game than Doom.
    ndl_target game = ndl_game_of_dialect(in->dialect)->target;
    result->defs = in->defs =
        ndl_defs_for(in->facts, game == NDL_TARGET_VANILLA ? in->target : game);
    result->campaign = ndl_campaign_of(in);
    result->target_reason = ndl_arena_text(in->arena, guess.reason, strlen(guess.reason));
    if (!in->tree)
        result->tree = in->tree = build_tree(in);
    choose_assets(in);
    if (in->tree && !in->options->no_limits)
        search_views(in);
    ndl_reach *reach = NULL;
    ndl_reach_options options = ndl_reach_options_of(in);
    if (!interpret(in) || ndl_reach_find(in->map, in->tree, &options, &reach, NULL))
        in->scratch.failed = true;
    in->reach = reach;
    ndl_run_rules(in);
    ndl_reach_free(in->lone_reach);
    ndl_reach_free(reach);
}

void ndl_inspect_map(ndl_inspection *in, ndl_map_check *result)
{
    static const ndl_target by_format[] = {NDL_TARGET_VANILLA, NDL_TARGET_HEXEN, NDL_TARGET_UDMF,
                                           NDL_TARGET_VANILLA};
    *result = (ndl_map_check){.entry = in->entry,
                              .target = in->options->target ? in->options->target
                                                            : by_format[in->entry->format],
                              .target_reason = "it could not be read"};
    in->file = in->entry->marker->wad->path;
    ndl_map_options options = {.on_fault = {hear_damage, in}, .on_warning = ndl_fault_listener(in)};
    ndl_map *map;
    ndl_error fault;
    if (ndl_map_load(in->entry, &options, &map, &fault))
        ndl_flag_fault(in, &fault, NDL_SEVERITY_ERROR);
    result->map = in->map = map;
    if (map)
        examine(in, result);
    result->limits = in->limits;
    result->unchecked = ndl_gather_unchecked(in, &result->unchecked_count);
    ndl_end_inspection(in);
}

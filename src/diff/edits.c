// Listing the things, linedefs and sectors that differ, and saying how.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "defs/defs.h"
#include "diff/comparison.h"
#include "map/target.h"

typedef struct lister {
    ndl_arena *arena;
    ndl_map_twins twins;
    const ndl_defs *const *defs;
    ndl_vertex *sector_places[NDL_VERSIONS];
    bool *is_used[NDL_VERSIONS]; // For each sector: whether a linedef has it.
    ndl_writer details;
    ndl_object_edit *edits;
    uint32_t count;
} lister;

static void begin_detail(lister *l)
{
    ndl_write_text(&l->details, l->details.size ? ", " : "");
}

static void compare_text(lister *l, const char *prefix, const char *field, const char *before,
                         const char *after)
{
    if (strcmp(before ? before : "", after ? after : "") == 0)
        return;
    begin_detail(l);
    ndl_write_format(&l->details, "%s%s %s -> %s", prefix, field, before && *before ? before : "-",
                     after && *after ? after : "-");
}

typedef struct number_text {
    char text[24];
} number_text;

// Written by hand, since printf's decimal point follows the locale.
static number_text units(ndl_fixed value)
{
    number_text n;
    int64_t thousandths = (llabs(value) * 1000 + NDL_UNIT / 2) / NDL_UNIT;
    snprintf(n.text, sizeof n.text, value % NDL_UNIT ? "%s%d.%03d" : "%s%d", value < 0 ? "-" : "",
             (int)(thousandths / 1000), (int)(thousandths % 1000));
    return n;
}

static void compare_units(lister *l, const char *prefix, const char *field, ndl_fixed before,
                          ndl_fixed after)
{
    if (before == after)
        return;
    begin_detail(l);
    ndl_write_format(&l->details, "%s%s %s -> %s", prefix, field, units(before).text,
                     units(after).text);
}

static void compare_number(lister *l, const char *field, int64_t before, int64_t after)
{
    if (before == after)
        return;
    begin_detail(l);
    ndl_write_format(&l->details, "%s %lld -> %lld", field, (long long)before, (long long)after);
}

static void compare_flags(lister *l, const char *const *names, size_t count, uint32_t before,
                          uint32_t after)
{
    for (size_t bit = 0; bit < 32; bit++) {
        if (!((before ^ after) >> bit & 1))
            continue;
        begin_detail(l);
        ndl_write_text(&l->details, after >> bit & 1 ? "+" : "-");
        if (bit < count)
            ndl_write_text(&l->details, names[bit]);
        else
            ndl_write_format(&l->details, "flag 0x%X", 1U << bit);
    }
}

static void compare_args(lister *l, const int32_t *before, const int32_t *after)
{
    static const char *const names[NDL_ARG_COUNT] = {"arg0", "arg1", "arg2", "arg3", "arg4"};
    for (int i = 0; i < NDL_ARG_COUNT; i++)
        compare_number(l, names[i], before[i], after[i]);
}

static bool note_move(lister *l, const char *words, ndl_vertex before, ndl_vertex after)
{
    if (before.x == after.x && before.y == after.y)
        return false;
    begin_detail(l);
    ndl_write_format(&l->details, "%s %s,%s", words, units(before.x).text, units(before.y).text);
    return true;
}

static void name_thing(lister *l, int version, int32_t number)
{
    const ndl_defs *defs = l->defs[version];
    ndl_thing_type type = defs ? ndl_defs_find_thing(defs, number) : NDL_THING_NONE;
    if (number >= 1 && number <= NDL_MAX_PLAYERS)
        ndl_write_format(&l->details, "player %d start", number);
    else if (number == NDL_DEATHMATCH_START)
        ndl_write_text(&l->details, "deathmatch start");
    else if (type && defs->things[type].name && *defs->things[type].name)
        ndl_write_text(&l->details, defs->things[type].name);
    else
        ndl_write_format(&l->details, "type %d", number);
}

// Each of the next three returns how the pair differs, or NDL_EDIT_COUNT.
static ndl_edit compare_things(lister *l, const ndl_thing *a, const ndl_thing *b)
{
    static const char *const flags[] = {"easy",       "medium",         "hard",     "ambush",
                                        "not single", "not deathmatch", "not co-op"};
    name_thing(l, NDL_BEFORE, a->type);
    size_t plain = l->details.size;
    if (a->type != b->type) {
        ndl_write_text(&l->details, " -> ");
        name_thing(l, NDL_AFTER, b->type);
    }
    bool has_moved = note_move(l, "from", (ndl_vertex){a->x, a->y}, (ndl_vertex){b->x, b->y});
    compare_units(l, "", "height", a->z, b->z);
    compare_number(l, "angle", a->angle, b->angle);
    compare_flags(l, flags, NDL_COUNT(flags), a->flags, b->flags);
    if (a->flags == b->flags &&
        l->twins.maps[NDL_BEFORE]->format == l->twins.maps[NDL_AFTER]->format)
        compare_flags(l, NULL, 0, a->stored_flags, b->stored_flags);
    compare_number(l, "id", a->id, b->id);
    compare_number(l, "special", a->special, b->special);
    compare_args(l, a->args, b->args);
    compare_text(l, "", "script", a->named_arg, b->named_arg);
    return has_moved ? NDL_EDIT_MOVED : l->details.size > plain ? NDL_EDIT_CHANGED : NDL_EDIT_COUNT;
}

static void compare_sides(lister *l, const char *prefix, uint32_t before, uint32_t after)
{
    if (before == NDL_NONE || after == NDL_NONE) {
        compare_text(l, prefix, "side", before == NDL_NONE ? "none" : "present",
                     after == NDL_NONE ? "none" : "present");
        return;
    }
    const ndl_side *a = &l->twins.maps[NDL_BEFORE]->sides[before],
                   *b = &l->twins.maps[NDL_AFTER]->sides[after];
    compare_text(l, prefix, "upper", a->upper, b->upper);
    compare_text(l, prefix, "middle", a->middle, b->middle);
    compare_text(l, prefix, "lower", a->lower, b->lower);
    compare_units(l, prefix, "x offset", a->x_offset, b->x_offset);
    compare_units(l, prefix, "y offset", a->y_offset, b->y_offset);
    if (l->twins.kinds[NDL_EDITED_SECTOR].of[NDL_BEFORE][a->sector] != b->sector) {
        begin_detail(l);
        ndl_write_format(&l->details, "%snow in sector %u", prefix, b->sector);
    }
}

static ndl_edit compare_lines(lister *l, const ndl_line *a, const ndl_line *b)
{
    static const char *const flags[] = {"impassable",     "blocks monsters", "two-sided",
                                        "upper unpegged", "lower unpegged",  "secret",
                                        "blocks sound",   "hidden",          "mapped"};
    const ndl_vertex *old = l->twins.maps[NDL_BEFORE]->vertices,
                     *new = l->twins.maps[NDL_AFTER]->vertices;
    bool is_flipped = ndl_is_flipped(&l->twins, a, b), has_moved = false;
    ndl_write_text(&l->details, is_flipped ? "flipped" : "");
    for (int end = 0; end < 2 && !is_flipped; end++)
        has_moved |=
            note_move(l, end ? "end from" : "start from", old[a->vertex[end]], new[b->vertex[end]]);
    compare_number(l, "special", a->special, b->special);
    compare_number(l, "tag", a->tag, b->tag);
    compare_args(l, a->args, b->args);
    compare_text(l, "", "script", a->named_arg, b->named_arg);
    compare_number(l, "activation", a->activation, b->activation);
    compare_flags(l, flags, NDL_COUNT(flags), a->flags, b->flags);
    compare_sides(l, "front ", a->side[is_flipped], b->side[NDL_FRONT]);
    compare_sides(l, "back ", a->side[!is_flipped], b->side[NDL_BACK]);
    return has_moved ? NDL_EDIT_MOVED : l->details.size ? NDL_EDIT_CHANGED : NDL_EDIT_COUNT;
}

static ndl_edit compare_sectors(lister *l, const ndl_sector *a, const ndl_sector *b)
{
    compare_units(l, "", "floor", a->floor, b->floor);
    compare_units(l, "", "ceiling", a->ceiling, b->ceiling);
    compare_text(l, "floor ", "flat", a->floor_flat, b->floor_flat);
    compare_text(l, "ceiling ", "flat", a->ceiling_flat, b->ceiling_flat);
    compare_number(l, "light", a->light, b->light);
    compare_number(l, "special", a->special, b->special);
    compare_number(l, "tag", a->tag, b->tag);
    return l->details.size ? NDL_EDIT_CHANGED : NDL_EDIT_COUNT;
}

static ndl_vertex middle_of(const ndl_map *map, const ndl_line *line)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    return (ndl_vertex){a.x / 2 + b.x / 2, a.y / 2 + b.y / 2};
}

// For one that has no twin.
static void describe(lister *l, ndl_edited_kind kind, int version, uint32_t i)
{
    const ndl_map *map = l->twins.maps[version];
    if (kind == NDL_EDITED_THING)
        name_thing(l, version, map->things[i].type);
    else if (kind == NDL_EDITED_SECTOR)
        ndl_write_format(&l->details, "floor %s, ceiling %s", units(map->sectors[i].floor).text,
                         units(map->sectors[i].ceiling).text);
    else if (map->lines[i].special)
        ndl_write_format(&l->details, "special %d, tag %d", map->lines[i].special,
                         map->lines[i].tag);
}

static void list_object(lister *l, ndl_edited_kind kind, int version, uint32_t i)
{
    const ndl_map *before = l->twins.maps[NDL_BEFORE], *map = l->twins.maps[version];
    uint32_t twin = l->twins.kinds[kind].of[version][i];
    ndl_object_edit e = {kind, version == NDL_AFTER ? NDL_EDIT_ADDED : NDL_EDIT_REMOVED,
                         .numbers = {twin, twin}};
    e.numbers[version] = i;
    l->details.size = 0;
    if (kind == NDL_EDITED_SECTOR && !l->is_used[version][i])
        return;
    if (twin == NDL_NONE)
        describe(l, kind, version, i);
    else if (version == NDL_BEFORE)
        return;
    else
        e.edit = kind == NDL_EDITED_THING
                     ? compare_things(l, &before->things[twin], &map->things[i])
                 : kind == NDL_EDITED_LINEDEF
                     ? compare_lines(l, &before->lines[twin], &map->lines[i])
                     : compare_sectors(l, &before->sectors[twin], &map->sectors[i]);
    if (e.edit == NDL_EDIT_COUNT)
        return;
    e.place = kind == NDL_EDITED_THING     ? (ndl_vertex){map->things[i].x, map->things[i].y}
              : kind == NDL_EDITED_LINEDEF ? middle_of(map, &map->lines[i])
                                           : l->sector_places[version][i];
    e.details = ndl_arena_text(l->arena, l->details.size ? (const char *)l->details.data : "",
                               l->details.size);
    l->edits[l->count++] = e;
}

// A sector is placed at the middle of its first linedef.
static void place_sectors(lister *l, int version)
{
    const ndl_map *map = l->twins.maps[version];
    l->sector_places[version] = NDL_NEW(l->arena, ndl_vertex, map->sector_count);
    l->is_used[version] = NDL_NEW(l->arena, bool, map->sector_count);
    for (uint32_t i = 2 * map->line_count; !l->arena->failed && i-- > 0;) {
        uint32_t sector = ndl_line_sector(map, &map->lines[i / 2], (int)(i % 2));
        if (sector != NDL_NONE) {
            l->sector_places[version][sector] = middle_of(map, &map->lines[i / 2]);
            l->is_used[version][sector] = true;
        }
    }
}

static int in_listed_order(const void *first, const void *second)
{
    const ndl_object_edit *a = first, *b = second;
    int version = a->edit == NDL_EDIT_REMOVED ? NDL_BEFORE : NDL_AFTER;
    return a->kind != b->kind   ? (int)a->kind - (int)b->kind
           : a->edit != b->edit ? (int)a->edit - (int)b->edit
                                : (int)a->numbers[version] - (int)b->numbers[version];
}

ndl_target ndl_guess_game(ndl_arena *arena, const ndl_map *map)
{
    ndl_arena scratch = {0};
    ndl_survey survey = ndl_survey_map(&scratch, map);
    ndl_target guess = scratch.failed ? NDL_TARGET_VANILLA : ndl_guess_target(&survey).target;
    arena->failed |= scratch.failed;
    ndl_arena_free(&scratch);
    static const bool is_own_game[NDL_TARGET_COUNT] = {
        [NDL_TARGET_HERETIC] = true, [NDL_TARGET_HEXEN] = true, [NDL_TARGET_STRIFE] = true};
    return is_own_game[guess] ? guess : NDL_TARGET_VANILLA;
}

void ndl_compare_maps(ndl_arena *arena, const ndl_defs *const *offered, ndl_map_diff *diff)
{
    const ndl_defs *defs[NDL_VERSIONS] = {0};
    for (int v = 0; v < NDL_VERSIONS; v++) {
        if (!diff->versions[v].map || !offered[v])
            continue;
        if (ndl_game_of_defs(offered[v])->target != NDL_TARGET_VANILLA) {
            defs[v] = offered[v];
        } else if (ndl_guess_game(arena, diff->versions[v].map) == NDL_TARGET_VANILLA) {
            defs[v] = offered[v];
            ndl_count_supplies(defs[v], &diff->versions[v]);
        }
    }
    if (!diff->versions[NDL_BEFORE].map || !diff->versions[NDL_AFTER].map)
        return;
    lister l = {
        arena, ndl_match_maps(arena, diff->versions[NDL_BEFORE].map, diff->versions[NDL_AFTER].map),
        .defs = defs};
    size_t most = 0;
    for (int v = 0; v < NDL_VERSIONS; v++) {
        place_sectors(&l, v);
        for (int kind = 0; kind < NDL_EDITED_KINDS; kind++)
            most += l.twins.kinds[kind].counts[v];
    }
    diff->edits = l.edits = NDL_NEW(arena, ndl_object_edit, most);
    for (ndl_edited_kind kind = 0; kind < NDL_EDITED_KINDS; kind++)
        for (int v = 0; v < NDL_VERSIONS; v++)
            for (uint32_t i = 0; i < l.twins.kinds[kind].counts[v] && !arena->failed; i++)
                list_object(&l, kind, v, i);
    arena->failed |= l.details.failed;
    ndl_writer_free(&l.details);
    if (arena->failed)
        return;
    qsort(l.edits, l.count, sizeof *l.edits, in_listed_order);
    diff->edit_count = l.count;
    for (uint32_t i = 0; i < l.count; i++)
        diff->counts[l.edits[i].kind][l.edits[i].edit]++;
    ndl_compare_surfaces(arena, diff);
}

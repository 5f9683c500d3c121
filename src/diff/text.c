// A diff as text, and the names of its parts.
#include <stdio.h>
#include <string.h>

#include "base/fixed.h"
#include "base/text.h"
#include "diff/comparison.h"

const char *ndl_edit_name(ndl_edit edit)
{
    static const char *const names[NDL_EDIT_COUNT] = {"added", "removed", "changed", "moved"};
    return names[edit];
}

const char *ndl_edited_kind_name(ndl_edited_kind kind)
{
    static const char *const names[NDL_EDITED_KINDS] = {"thing", "linedef", "sector"};
    return names[kind];
}

const char *ndl_supply_name(ndl_supply supply)
{
    static const char *const names[NDL_SUPPLY_COUNT] = {
        "monsters", "monster_health", "health", "armor", "bullets", "shells", "cells", "rockets"};
    return names[supply];
}

const char *ndl_supply_label(ndl_supply supply)
{
    return supply == NDL_SUPPLY_MONSTER_HEALTH ? "monster health" : ndl_supply_name(supply);
}

bool ndl_supply_differs(const ndl_map_diff *diff, ndl_supply supply)
{
    const ndl_map_version *before = &diff->versions[NDL_BEFORE],
                          *after = &diff->versions[NDL_AFTER];
    return after->has_supplies && (before->has_supplies || diff->edit == NDL_EDIT_ADDED) &&
           memcmp(before->supplies[supply], after->supplies[supply],
                  sizeof before->supplies[supply]) != 0;
}

void ndl_write_edit_counts(ndl_writer *w, const ndl_map_diff *diff, ndl_edited_kind kind)
{
    const char *comma = "";
    for (ndl_edit edit = 0; edit < NDL_EDIT_COUNT; edit++) {
        if (diff->counts[kind][edit]) {
            ndl_write_format(w, "%s%u %s", comma, diff->counts[kind][edit], ndl_edit_name(edit));
            comma = ", ";
        }
    }
}

static const char SIGNS[NDL_EDIT_COUNT] = {'+', '-', '~', '>'};

typedef struct safe_text {
    char text[1024];
} safe_text;

static safe_text safe(const char *text)
{
    safe_text s;
    ndl_printable(s.text, sizeof s.text, text);
    return s;
}

static void write_lumps(ndl_writer *w, const ndl_diff *diff, uint32_t most)
{
    ndl_write_text(w, diff->lump_count ? "\nLumps\n" : "");
    for (uint32_t i = 0, run = 0; i < diff->lump_count; i++) {
        const ndl_lump_edit *e = &diff->lumps[i];
        run = i && !strcmp(e[-1].kind, e->kind) ? run + 1 : 1;
        if (run > most) {
            if (i + 1 == diff->lump_count || strcmp(e[1].kind, e->kind) != 0)
                ndl_write_format(w, "    and %u more of this kind\n", run - most);
            continue;
        }
        unsigned long long before = e->sizes[NDL_BEFORE], after = e->sizes[NDL_AFTER];
        ndl_write_format(w, "  %c %s %s", SIGNS[e->edit], e->kind,
                         safe(e->names[NDL_AFTER].text).text);
        if (e->edit == NDL_EDIT_MOVED)
            ndl_write_format(w, ", renamed from %s", safe(e->names[NDL_BEFORE].text).text);
        else if (before && after && before != after)
            ndl_write_format(w, ", %llu -> %llu bytes", before, after);
        else if (before || after)
            ndl_write_format(w, ", %llu bytes", after ? after : before);
        ndl_write_text(w, "\n");
    }
}

// Each way of changing gets its share of the lines.
static void write_objects(ndl_writer *w, const ndl_map_diff *map, uint32_t most)
{
    static const char *const headings[NDL_EDITED_KINDS] = {"Things", "Linedefs", "Sectors"};
    for (uint32_t i = 0, run = 0; i < map->edit_count; i++) {
        const ndl_object_edit *e = &map->edits[i];
        if (!i || e[-1].kind != e->kind) {
            ndl_write_format(w, "  %s: ", headings[e->kind]);
            ndl_write_edit_counts(w, map, e->kind);
            ndl_write_text(w, "\n");
        }
        run = i && e[-1].kind == e->kind && e[-1].edit == e->edit ? run + 1 : 1;
        if (run <= most)
            ndl_write_format(w, "    %c %s %u at %d,%d%s%s\n", SIGNS[e->edit],
                             ndl_edited_kind_name(e->kind), e->numbers[e->edit != NDL_EDIT_REMOVED],
                             ndl_to_units(e->place.x), ndl_to_units(e->place.y),
                             *e->details ? ": " : "", safe(e->details).text);
        else if (run == map->counts[e->kind][e->edit])
            ndl_write_format(w, "      and %u more %s\n", run - most, ndl_edit_name(e->edit));
    }
}

static void write_surfaces(ndl_writer *w, const ndl_map_diff *map, bool of_flats)
{
    uint32_t count = 0;
    for (const ndl_surface_edit *s = map->surfaces; s && s < map->surfaces + map->surface_count;
         s++)
        if (s->is_flat == of_flats)
            ndl_write_format(w, "%s %c%s",
                             count++    ? ""
                             : of_flats ? "  Flats used:"
                                        : "  Textures used:",
                             SIGNS[s->edit], safe(s->name).text);
    ndl_write_text(w, count ? "\n" : "");
}

static void write_supplies(ndl_writer *w, const ndl_map_diff *map)
{
    const char *heading =
        "  For one player:     skills 1, 2            skill 3        skills 4, 5\n";
    for (ndl_supply s = 0; s < NDL_SUPPLY_COUNT; s++) {
        if (!ndl_supply_differs(map, s))
            continue;
        ndl_write_format(w, "%s    %-14s", heading, ndl_supply_label(s));
        heading = "";
        for (int skill = 0; skill < NDL_SUPPLY_SKILLS; skill++) {
            long long before = map->versions[NDL_BEFORE].supplies[s][skill],
                      after = map->versions[NDL_AFTER].supplies[s][skill];
            char cell[48];
            snprintf(cell, sizeof cell,
                     before == after || map->edit == NDL_EDIT_ADDED ? "%lld" : "%lld (%+lld)",
                     after, after - before);
            ndl_write_format(w, " %*s", skill ? 18 : 14, cell);
        }
        ndl_write_text(w, "\n");
    }
}

static void write_peaks(ndl_writer *w, const ndl_map_diff *map)
{
    const ndl_map_version *before = &map->versions[NDL_BEFORE], *after = &map->versions[NDL_AFTER];
    const char *heading = "  Worst views found:\n";
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT && after->has_peaks; c++) {
        if (before->has_peaks && before->peaks.of[c] == after->peaks.of[c])
            continue;
        ndl_write_format(w, "%s    %-14s ", heading, ndl_counter_name(c));
        heading = "";
        if (before->has_peaks)
            ndl_write_format(w, "%u -> ", before->peaks.of[c]);
        ndl_write_format(w, "%u of %u%s\n", after->peaks.of[c], map->limits.of[c],
                         after->peaks.of[c] > map->limits.of[c] ? ", over" : "");
    }
    ndl_write_text(w, after->has_peaks && *heading ? "  Worst views found: as before\n" : "");
}

static void write_map(ndl_writer *w, const ndl_map_diff *map, uint32_t most)
{
    ndl_write_format(w, "\n%s: %s", safe(map->names[NDL_AFTER].text).text,
                     ndl_edit_name(map->edit));
    if (map->edit == NDL_EDIT_MOVED)
        ndl_write_format(w, " from %s", safe(map->names[NDL_BEFORE].text).text);
    ndl_write_text(w, "\n");
    if (map->note)
        ndl_write_format(w, "  %s\n", safe(map->note).text);
    if (map->changed_lumps & (1U << NDL_LUMP_BEHAVIOR | 1U << NDL_LUMP_SCRIPTS))
        ndl_write_text(w, "  Its scripts differ.\n");
    write_objects(w, map, most);
    write_surfaces(w, map, false);
    write_surfaces(w, map, true);
    write_supplies(w, map);
    write_peaks(w, map);
}

ndl_status ndl_diff_text(const ndl_diff *diff, uint32_t most_edits, ndl_buffer *out, ndl_error *err)
{
    ndl_writer w = {0};
    uint32_t most = most_edits ? most_edits : UINT32_MAX;
    ndl_write_format(&w, "--- %s\n+++ %s\n", safe(diff->labels[NDL_BEFORE]).text,
                     safe(diff->labels[NDL_AFTER]).text);
    write_lumps(&w, diff, most > UINT32_MAX / 4 ? most : 4 * most);
    for (uint32_t i = 0; i < diff->map_count; i++)
        write_map(&w, &diff->maps[i], most);
    ndl_write_format(
        &w, "\nDifferent: %u map%s, and %u other lump%s or texture%s. The same: %u map%s.\n",
        diff->map_count, ndl_plural(diff->map_count), diff->lump_count,
        ndl_plural(diff->lump_count), ndl_plural(diff->lump_count), diff->same_map_count,
        ndl_plural(diff->same_map_count));
    return ndl_writer_finish(&w, out, err);
}

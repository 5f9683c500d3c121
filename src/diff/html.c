// A diff as a page, with a picture of each map.
#include "report/html.h"
#include "base/error.h"
#include "base/fixed.h"
#include "diff/comparison.h"

enum { MOST_ROWS = 1000, MARGIN = 64 };

extern const ndl_bytes ndl_diff_style;

static void write_line(ndl_writer *w, const ndl_map *map, const ndl_line *line)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    ndl_write_format(w, "M%d %dL%d %d", ndl_to_units(a.x), -ndl_to_units(a.y), ndl_to_units(b.x),
                     -ndl_to_units(b.y));
}

// A thing is a line of no length, which its round caps make a dot. A sector is its linedefs.
static void write_layer(ndl_writer *w, ndl_arena *arena, const ndl_map_diff *diff,
                        ndl_edited_kind kind, ndl_edit edit)
{
    int version = edit == NDL_EDIT_REMOVED ? NDL_BEFORE : NDL_AFTER;
    const ndl_map *map = diff->versions[version].map;
    bool *is_marked =
        map && diff->counts[kind][edit] ? NDL_NEW(arena, bool, map->sector_count) : NULL;
    if (!is_marked)
        return;
    ndl_write_format(w, "<path class=\"%s %s\" d=\"", ndl_edited_kind_name(kind),
                     ndl_edit_name(edit));
    for (const ndl_object_edit *e = diff->edits; e < diff->edits + diff->edit_count; e++) {
        if (e->kind != kind || e->edit != edit)
            continue;
        if (kind == NDL_EDITED_THING)
            ndl_write_format(w, "M%d %dh0", ndl_to_units(e->place.x), -ndl_to_units(e->place.y));
        else if (kind == NDL_EDITED_LINEDEF)
            write_line(w, map, &map->lines[e->numbers[version]]);
        else
            is_marked[e->numbers[version]] = true;
    }
    for (uint32_t i = 0; kind == NDL_EDITED_SECTOR && i < 2 * map->line_count; i++) {
        uint32_t sector = ndl_line_sector(map, &map->lines[i / 2], (int)(i % 2));
        if (sector != NDL_NONE && is_marked[sector])
            write_line(w, map, &map->lines[i / 2]);
    }
    ndl_write_text(w, "\"/>");
}

static void write_picture(ndl_writer *w, const ndl_map_diff *diff)
{
    const ndl_map *before = diff->versions[NDL_BEFORE].map, *after = diff->versions[NDL_AFTER].map;
    const ndl_map *map = after ? after : before;
    if (!map)
        return;
    ndl_box a = ndl_map_bounds(map), b = before ? ndl_map_bounds(before) : a;
    int32_t left = ndl_to_units(NDL_MIN(a.left, b.left)) - MARGIN,
            top = ndl_to_units(NDL_MAX(a.top, b.top)) + MARGIN;
    ndl_write_format(w,
                     "<svg class=\"zoomable\" viewBox=\"%d %d %d %d\" role=\"img\" "
                     "aria-label=\"The map, with its changes in colour\"><path class=\"%s\" d=\"",
                     left, -top, ndl_to_units(NDL_MAX(a.right, b.right)) + MARGIN - left,
                     top + MARGIN - ndl_to_units(NDL_MIN(a.bottom, b.bottom)),
                     diff->edit <= NDL_EDIT_REMOVED ? ndl_edit_name(diff->edit) : "same");
    for (uint32_t i = 0; i < map->line_count; i++)
        write_line(w, map, &map->lines[i]);
    ndl_write_text(w, "\"/>");
    ndl_arena arena = {0};
    for (int kind = NDL_EDITED_KINDS; kind-- > 0;)
        for (int edit = NDL_EDIT_COUNT; edit-- > 0;)
            write_layer(w, &arena, diff, (ndl_edited_kind)kind, (ndl_edit)edit);
    w->failed |= arena.failed;
    ndl_arena_free(&arena);
    ndl_write_text(w, "</svg><p class=\"key\">");
    for (ndl_edit edit = 0; edit < NDL_EDIT_COUNT; edit++)
        ndl_write_format(w, "<span class=\"%s\">&#9679; %s</span>", ndl_edit_name(edit),
                         ndl_edit_name(edit));
    ndl_write_text(w, "<span class=\"dim\">Dots are things, and a glow is a sector. Drag to pan, "
                      "and scroll to zoom.</span></p>");
}

static void write_change(ndl_writer *w, bool has_before, long long before, long long after)
{
    if (has_before && before != after)
        ndl_write_format(w, "<td>%lld &rarr; %lld</td>", before, after);
    else
        ndl_write_format(w, "<td>%lld</td>", after);
}

void ndl_html_diff_summary(ndl_writer *w, const ndl_map_diff *diff)
{
    const ndl_map_version *before = &diff->versions[NDL_BEFORE],
                          *after = &diff->versions[NDL_AFTER];
    ndl_write_text(w, "<table>");
    for (ndl_edited_kind kind = 0; kind < NDL_EDITED_KINDS; kind++) {
        const uint32_t *counts = diff->counts[kind];
        if (!counts[NDL_EDIT_ADDED] && !counts[NDL_EDIT_REMOVED] && !counts[NDL_EDIT_CHANGED] &&
            !counts[NDL_EDIT_MOVED])
            continue;
        ndl_write_format(w, "<tr><th>%ss</th><td colspan=\"3\">", ndl_edited_kind_name(kind));
        ndl_write_edit_counts(w, diff, kind);
        ndl_write_text(w, "</td></tr>");
    }
    const char *heading =
        "<tr><th></th><th>skills 1, 2</th><th>skill 3</th><th>skills 4, 5</th></tr>";
    for (ndl_supply s = 0; s < NDL_SUPPLY_COUNT; s++) {
        if (!ndl_supply_differs(diff, s))
            continue;
        ndl_write_format(w, "%s<tr><th>%s</th>", heading, ndl_supply_label(s));
        heading = "";
        for (int skill = 0; skill < NDL_SUPPLY_SKILLS; skill++)
            write_change(w, before->has_supplies, before->supplies[s][skill],
                         after->supplies[s][skill]);
        ndl_write_text(w, "</tr>");
    }
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT && after->has_peaks; c++) {
        ndl_write_format(w, "%s<tr%s><th>%s</th>",
                         c ? "" : "<tr><th></th><th>worst found</th><th>limit</th></tr>",
                         after->peaks.of[c] > diff->limits.of[c] ? " class=\"removed\"" : "",
                         ndl_counter_name(c));
        write_change(w, before->has_peaks, before->peaks.of[c], after->peaks.of[c]);
        ndl_write_format(w, "<td>%u</td></tr>", diff->limits.of[c]);
    }
    ndl_write_text(w, "</table>");
}

static void write_objects(ndl_writer *w, const ndl_map_diff *diff)
{
    ndl_write_format(w, "<details%s><summary>The objects</summary><table>",
                     diff->edit_count < 20 ? " open" : "");
    for (const ndl_object_edit *e = diff->edits;
         e < diff->edits + NDL_MIN(diff->edit_count, (uint32_t)MOST_ROWS); e++) {
        ndl_write_format(w, "<tr><td class=\"%s\">%s</td><td>%s&nbsp;%u</td><td>%d,%d</td><td>",
                         ndl_edit_name(e->edit), ndl_edit_name(e->edit),
                         ndl_edited_kind_name(e->kind), e->numbers[e->edit != NDL_EDIT_REMOVED],
                         ndl_to_units(e->place.x), ndl_to_units(e->place.y));
        ndl_html_text(w, e->details);
        ndl_write_text(w, "</td></tr>");
    }
    ndl_write_text(w, "</table>");
    if (diff->edit_count > MOST_ROWS)
        ndl_write_format(w, "<p class=\"dim\">And %u more, which --json lists.</p>",
                         diff->edit_count - MOST_ROWS);
    ndl_write_text(w, "</details>");
}

static void write_map(ndl_writer *w, const ndl_map_diff *diff)
{
    ndl_write_text(w, "<section><h2>");
    ndl_html_text(w, diff->names[NDL_AFTER].text);
    ndl_write_format(w, " <small class=\"%s\">%s%s", ndl_edit_name(diff->edit),
                     ndl_edit_name(diff->edit), diff->edit == NDL_EDIT_MOVED ? " from " : "");
    ndl_html_text(w, diff->edit == NDL_EDIT_MOVED ? diff->names[NDL_BEFORE].text : "");
    ndl_write_text(w, "</small></h2><div class=\"sides\"><div>");
    write_picture(w, diff);
    ndl_write_text(w, "</div><div><p>");
    ndl_html_text(w, diff->note ? diff->note : "");
    ndl_write_text(w, diff->changed_lumps & (1U << NDL_LUMP_BEHAVIOR | 1U << NDL_LUMP_SCRIPTS)
                          ? " Its scripts differ.</p>"
                          : "</p>");
    ndl_html_diff_summary(w, diff);
    ndl_write_text(w, diff->surface_count ? "<p><span class=\"dim\">Textures and flats used:</span>"
                                          : "<p>");
    for (uint32_t i = 0; i < diff->surface_count; i++) {
        ndl_write_format(w, " <span class=\"%s\">%s", ndl_edit_name(diff->surfaces[i].edit),
                         diff->surfaces[i].edit == NDL_EDIT_ADDED ? "+" : "&minus;");
        ndl_html_text(w, diff->surfaces[i].name);
        ndl_write_text(w, "</span>");
    }
    ndl_write_text(w, "</p></div></div>");
    if (diff->edit_count)
        write_objects(w, diff);
    ndl_write_text(w, "</section>\n");
}

static void write_lumps(ndl_writer *w, const ndl_diff *diff)
{
    ndl_write_format(w, "<section><h2>Lumps</h2><details%s><summary>%u in all</summary><table>",
                     diff->lump_count < 40 ? " open" : "", diff->lump_count);
    for (const ndl_lump_edit *e = diff->lumps; e < diff->lumps + diff->lump_count; e++) {
        ndl_write_format(w, "<tr><td class=\"%s\">%s</td><td>%s ", ndl_edit_name(e->edit),
                         e->edit == NDL_EDIT_MOVED ? "renamed" : ndl_edit_name(e->edit), e->kind);
        ndl_html_text(w, e->names[NDL_BEFORE].text);
        ndl_write_text(w, e->edit == NDL_EDIT_MOVED ? " &rarr; " : "");
        ndl_html_text(w, e->edit == NDL_EDIT_MOVED ? e->names[NDL_AFTER].text : "");
        ndl_write_text(w, "</td>");
        if (e->sizes[NDL_BEFORE] || e->sizes[NDL_AFTER]) {
            write_change(w, e->edit == NDL_EDIT_CHANGED, (long long)e->sizes[NDL_BEFORE],
                         (long long)e->sizes[e->edit != NDL_EDIT_REMOVED]);
            ndl_write_text(w, "<td class=\"dim\">bytes</td>");
        }
        ndl_write_text(w, "</tr>");
    }
    ndl_write_text(w, "</table></details></section>\n");
}

static void write_title(ndl_writer *w, const ndl_diff *diff)
{
    ndl_html_text(w, diff->labels[NDL_BEFORE]);
    ndl_write_text(w, " &rarr; ");
    ndl_html_text(w, diff->labels[NDL_AFTER]);
}

ndl_status ndl_diff_html(const ndl_diff *diff, ndl_buffer *out, ndl_error *err)
{
    ndl_writer w = {0};
    ndl_write_text(
        &w, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>");
    write_title(&w, diff);
    ndl_write_text(&w, "</title><style>");
    ndl_write_bytes(&w, ndl_html_style.data, ndl_html_style.size);
    ndl_write_bytes(&w, ndl_diff_style.data, ndl_diff_style.size);
    ndl_write_text(&w, "</style></head>\n<body><main class=\"diff\"><h1>");
    write_title(&w, diff);
    ndl_write_format(&w,
                     "</h1><p class=\"dim\">Maps that differ: %u. Maps that are the same: %u. "
                     "Other lumps and textures that differ: %u.</p>\n",
                     diff->map_count, diff->same_map_count, diff->lump_count);
    for (uint32_t i = 0; i < diff->map_count; i++)
        write_map(&w, &diff->maps[i]);
    if (diff->lump_count)
        write_lumps(&w, diff);
    ndl_write_text(&w, "</main><script>");
    ndl_write_bytes(&w, ndl_html_script.data, ndl_html_script.size);
    ndl_write_text(&w, "</script></body></html>\n");
    return ndl_writer_finish(&w, out, err);
}

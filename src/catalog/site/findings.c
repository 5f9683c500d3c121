// Findings as the catalogue has them, so that the site says what a search does.
#include <string.h>

#include "catalog/site/site.h"

static ndl_finding read_finding(ndl_arena *arena, sqlite3_stmt *row)
{
    ndl_finding finding = {.rule = ndl_rule_find(ndl_sql_text_or(row, 0, "")),
                           .file = "",
                           .map = "",
                           .index = ndl_sql_is_null(row, 3) ? NDL_NONE : ndl_sql_u32(row, 3),
                           .line = ndl_sql_is_null(row, 4) ? NDL_NONE : ndl_sql_u32(row, 4),
                           .has_position = !ndl_sql_is_null(row, 5),
                           .x = (ndl_fixed)sqlite3_column_int64(row, 5),
                           .y = (ndl_fixed)sqlite3_column_int64(row, 6),
                           .message = ndl_keep_text(arena, ndl_sql_text_or(row, 7, ""))};
    for (ndl_severity severity = 0; severity < NDL_SEVERITY_COUNT; severity++)
        if (!strcmp(ndl_sql_text_or(row, 1, ""), ndl_severity_name(severity)))
            finding.severity = severity;
    for (ndl_object_kind kind = 0; kind < NDL_OBJECT_KIND_COUNT; kind++)
        if (!strcmp(ndl_sql_text_or(row, 2, ""), ndl_object_kind_name(kind)))
            finding.kind = kind;
    return finding;
}

ndl_findings ndl_stored_findings(ndl_file_pages *pages, ndl_sql_value map)
{
    ndl_catalog *catalog = pages->catalog;
    size_t most = (size_t)ndl_sql_number(
        catalog, NDL_QUERY(catalog, "SELECT count(*) FROM findings WHERE file = ? AND map IS ?",
                           SQL_INT(pages->id), map));
    ndl_finding *items = NDL_NEW(&pages->arena, ndl_finding, most);
    ndl_finding_group *groups = NDL_NEW(&pages->arena, ndl_finding_group, most), *group = NULL;
    ndl_findings all = {.items = items, .groups = groups};
    sqlite3_stmt *row = NDL_QUERY(
        catalog,
        "SELECT rule, severity, kind, object, linedef, x * 65536, y * 65536, message, total"
        " FROM findings WHERE file = ? AND map IS ? ORDER BY number LIMIT ?",
        SQL_INT(pages->id), map, SQL_INT(most));
    while (ndl_sql_row(catalog, row)) {
        ndl_finding finding = read_finding(&pages->arena, row);
        if (!finding.rule || !items || !groups || !finding.message)
            continue;
        items[all.count] = finding;
        if (!group || group->rule != finding.rule || group->severity != finding.severity) {
            group = &groups[all.group_count++];
            *group = (ndl_finding_group){finding.rule, finding.severity, &items[all.count], 0,
                                         ndl_sql_u32(row, 8)};
            all.totals[finding.severity] += group->omitted;
        }
        all.count++;
        group->count++;
        group->omitted -= group->omitted > 0;
    }
    return all;
}

void ndl_markup_findings(ndl_writer *w, const ndl_findings *findings, const char *unchecked)
{
    enum { MOST_OPEN = 10 };
    if (!findings->count && !unchecked)
        return;
    ndl_markup(w, "<section class=\"panel\"><h3>Findings</h3>\n");
    for (uint32_t g = 0; g < findings->group_count; g++) {
        const ndl_finding_group *group = &findings->groups[g];
        const char *severity = ndl_severity_name(group->severity);
        ndl_markup(w,
                   "<details class=\"group %s\"%s><summary><span class=\"severity\">%s</span>"
                   "<span class=\"rule\">%s</span><span class=\"count\">%lld</span></summary>"
                   "<p class=\"advice\">",
                   severity, findings->count <= MOST_OPEN ? " open" : "", severity, group->rule->id,
                   (long long)group->count + group->omitted);
        ndl_markup_prose(w, group->rule->symptom);
        ndl_markup(w, " <b>Cure:</b> ");
        ndl_markup_prose(w, group->rule->cure);
        ndl_markup(w, "</p><ul>");
        for (uint32_t i = 0; i < group->count; i++)
            ndl_markup(w, "<li class=\"finding\">%s</li>", group->findings[i].message);
        if (group->omitted)
            ndl_markup(w, "<li class=\"finding dim\">and %lld more</li>",
                       (long long)group->omitted);
        ndl_markup(w, "</ul></details>\n");
    }
    if (unchecked) {
        ndl_markup(w, "<div class=\"unchecked\"><h4>Not checked</h4><p class=\"lines\">");
        ndl_markup_lines(w, unchecked);
        ndl_markup(w, "</p></div>");
    }
    ndl_markup(w, "</section>\n");
}

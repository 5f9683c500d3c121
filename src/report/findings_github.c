// Findings as workflow commands, which GitHub Actions shows as annotations.
#include <string.h>

#include "report/findings_text.h"

// A command ends at a newline, and a property at a comma or colon too.
static void write_escaped(ndl_writer *w, const char *text, size_t size, bool is_property)
{
    for (const char *c = text; c < text + size; c++) {
        if (strchr(is_property ? "%\r\n:," : "%\r\n", *c))
            ndl_write_format(w, "%%%02X", *c);
        else
            ndl_write_8(w, *c);
    }
}

static void write_property(ndl_writer *w, const char *text)
{
    char safe[4096];
    write_escaped(w, safe, strlen(ndl_printable(safe, sizeof safe, text)), true);
}

// `file` is the one in the repository, so for a member it is the zip.
static void annotate(ndl_writer *w, const ndl_finding_group *group, const char *file,
                     const ndl_findings_options *options)
{
    static const char *const commands[NDL_SEVERITY_COUNT] = {"notice", "warning", "error"};
    ndl_write_format(w, "::%s file=", commands[group->severity]);
    write_property(w, strncmp(file, "./", 2) ? file : file + 2);
    ndl_write_text(w, ",title=");
    if (group->findings->map) {
        write_property(w, group->findings->map);
        ndl_write_text(w, " ");
    }
    ndl_write_format(w, "%s::", group->rule->id);

    ndl_writer body = {0};
    ndl_write_group_lines(&body, group, options, "");
    ndl_write_format(&body, "%s %s", group->rule->symptom, group->rule->cure);
    w->failed |= body.failed;
    if (!body.failed)
        write_escaped(w, (const char *)body.data, body.size, false);
    ndl_writer_free(&body);
    ndl_write_text(w, "\n");
}

static void annotate_all(ndl_writer *w, const ndl_findings *findings, ndl_severity severity,
                         const char *archive, const ndl_findings_options *options)
{
    for (const ndl_finding_group *g = findings->groups;
         g < findings->groups + findings->group_count; g++)
        if (g->severity == severity && (!g->findings->is_in_baseline || options->all))
            annotate(w, g, archive ? archive : g->findings->file, options);
}

ndl_status ndl_findings_github(const ndl_check *check, const ndl_findings_options *options,
                               ndl_buffer *out, ndl_error *err)
{
    ndl_findings_options chosen = options ? *options : (ndl_findings_options){0};
    int mildest = chosen.notes ? NDL_SEVERITY_NOTE : NDL_SEVERITY_WARNING;
    ndl_writer w = {0};
    for (int severity = NDL_SEVERITY_ERROR; severity >= mildest; severity--) {
        annotate_all(&w, &check->findings, (ndl_severity)severity, NULL, &chosen);
        for (const ndl_map_check *map = check->maps; map && map < check->maps + check->map_count;
             map++)
            annotate_all(&w, &map->findings, (ndl_severity)severity,
                         map->entry->marker->wad->archive, &chosen);
    }
    for (const ndl_map_check *map = check->maps; map && map < check->maps + check->map_count;
         map++) {
        ndl_write_text(&w, "Checked ");
        write_property(&w, map->entry->marker->name.text);
        ndl_write_format(&w, " for the target %s (%s).", ndl_target_name(map->target),
                         map->target_reason);
        for (uint32_t i = 0; i < map->unchecked_count; i++)
            ndl_write_format(&w, " %s", map->unchecked[i]);
        ndl_write_text(&w, "\n");
    }
    ndl_write_check_totals(&w, check);
    return ndl_writer_finish(&w, out, err);
}

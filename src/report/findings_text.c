// Findings and rules as text for a terminal.
#include "report/findings_text.h"

#include <string.h>

#include "base/fixed.h"
#include "base/memory.h"
#include "base/text.h"

enum { LINE_WIDTH = 100, SHORT_LIST = 5 };

static void write_safe(ndl_writer *w, const char *text)
{
    char safe[4096];
    ndl_write_text(w, ndl_printable(safe, sizeof safe, text));
}

static size_t column_of(const ndl_writer *w)
{
    size_t column = 0;
    while (column < w->size && w->data[w->size - column - 1] != '\n')
        column++;
    return column;
}

// Goes on from the present column, and breaks lines between words.
static void write_wrapped(ndl_writer *w, const char *text, int indent)
{
    for (size_t column = column_of(w); *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        if (column + 1 + length > LINE_WIDTH && column > (size_t)indent) {
            ndl_write_format(w, "\n%*s", indent - 1, "");
            column = (size_t)indent - 1;
        }
        ndl_write_format(w, " %.*s", (int)length, text);
        column += 1 + length;
        text += length;
    }
}

static void write_field(ndl_writer *w, const char *label, const char *text)
{
    enum { TEXT_COLUMN = 13 };
    ndl_write_format(w, "    %-8s", label);
    write_wrapped(w, text, TEXT_COLUMN);
    ndl_write_text(w, "\n");
}

static void write_finding(ndl_writer *w, const ndl_finding *f, const char *indent)
{
    ndl_write_text(w, indent);
    if (f->has_position)
        ndl_write_format(w, "(%d, %d) ", ndl_to_units(f->x), ndl_to_units(f->y));
    if (!f->map) {
        write_safe(w, f->file);
        ndl_write_text(w, ": ");
    }
    ndl_write_text(w, f->message);
    if (f->evidence == NDL_NOT_SHOWN)
        ndl_write_text(w, " [no demo shows it]");
    else if (f->demo_name)
        ndl_write_format(w, " [%s %s]", f->evidence ? "shown by the demo" : "demo:", f->demo_name);
    if (f->repeat_count)
        ndl_write_format(w, " (and %u more like it)", f->repeat_count);
    ndl_write_text(w, "\n");
}

void ndl_write_group_lines(ndl_writer *w, const ndl_finding_group *group,
                           const ndl_findings_options *options, const char *indent)
{
    uint32_t listed = options->all || group->count <= SHORT_LIST + 1 ? group->count : SHORT_LIST;
    for (const ndl_finding *f = group->findings; f < group->findings + listed; f++)
        write_finding(w, f, indent);
    if (group->count + group->omitted > listed)
        ndl_write_format(w, "%sand %u more\n", indent, group->count + group->omitted - listed);
}

static void write_counts(ndl_writer *w, const uint32_t *totals)
{
    for (int severity = NDL_SEVERITY_ERROR; severity >= NDL_SEVERITY_NOTE; severity--)
        ndl_write_format(w, "%u %s%s%s", totals[severity],
                         ndl_severity_name((ndl_severity)severity), ndl_plural(totals[severity]),
                         severity ? ", " : "");
}

void ndl_write_check_totals(ndl_writer *w, const ndl_check *check)
{
    ndl_write_format(w, "%u map%s: ", check->map_count, ndl_plural(check->map_count));
    write_counts(w, check->totals);
    if (check->waived)
        ndl_write_format(w, ", %u waived", check->waived);
    ndl_write_text(w, ".\n");
    if (!check->has_baseline)
        return;
    uint32_t remaining[NDL_SEVERITY_COUNT], fixed[NDL_SEVERITY_COUNT] = {0};
    for (int severity = 0; severity < NDL_SEVERITY_COUNT; severity++)
        remaining[severity] = check->totals[severity] - check->new_totals[severity];
    for (uint32_t i = 0; i < check->fixed_count; i++)
        fixed[check->fixed[i].severity]++;
    ndl_write_text(w, "New: ");
    write_counts(w, check->new_totals);
    ndl_write_text(w, ".\nFixed: ");
    write_counts(w, fixed);
    ndl_write_text(w, ".\nRemaining: ");
    write_counts(w, remaining);
    ndl_write_text(w, ".\n");
}

typedef struct printer {
    ndl_writer w;
    ndl_findings_options options;
    bool has_baseline;
    const ndl_rule **explained; // Each rule's symptom and cure are given once.
    uint32_t explained_count;
} printer;

static void write_group(printer *p, const ndl_finding_group *group)
{
    uint32_t total = group->count + group->omitted, known = 0;
    ndl_write_format(&p->w, "  %s%s: %s",
                     !p->has_baseline                  ? ""
                     : group->findings->is_in_baseline ? "remaining "
                                                       : "new ",
                     ndl_severity_name(group->severity), group->rule->id);
    if (total > 1)
        ndl_write_format(&p->w, " (%u)", total);
    ndl_write_text(&p->w, "\n");
    ndl_write_group_lines(&p->w, group, &p->options, "    ");
    while (known < p->explained_count && p->explained[known] != group->rule)
        known++;
    if (known < p->explained_count)
        return;
    p->explained[p->explained_count++] = group->rule;
    write_field(&p->w, "Symptom:", group->rule->symptom);
    write_field(&p->w, "Cure:", group->rule->cure);
}

// How a group is shown.
typedef enum listing { IN_FULL, AMONG_NOTES, AMONG_REMAINING } listing;

static listing listing_of(const printer *p, const ndl_finding_group *g)
{
    if (g->findings->is_in_baseline && !p->options.all)
        return AMONG_REMAINING;
    // The verdict of a playtest is worth a line, even when it is a note.
    return g->severity > NDL_SEVERITY_NOTE || p->options.notes || g->findings->demo_name
               ? IN_FULL
               : AMONG_NOTES;
}

// One line that names the rules.
static void write_summary(printer *p, const ndl_findings *findings, listing which,
                          const char *label)
{
    ndl_writer names = {0};
    for (const ndl_finding_group *g = findings->groups;
         g < findings->groups + findings->group_count; g++) {
        if (listing_of(p, g) != which || (which == AMONG_REMAINING && !g->severity))
            continue;
        uint32_t total = g->count + g->omitted;
        for (uint32_t i = 0; i < g->count; i++)
            total += g->findings[i].repeat_count;
        ndl_write_format(&names, "%s%s", names.size ? ", " : "", g->rule->id);
        if (total > 1)
            ndl_write_format(&names, " (%u)", total);
    }
    ndl_write_8(&names, 0);
    p->w.failed |= names.failed;
    if (!names.failed && names.size > 1) {
        ndl_write_format(&p->w, "  %s:", label);
        write_wrapped(&p->w, (const char *)names.data, 4);
        ndl_write_text(&p->w, "\n");
    }
    ndl_writer_free(&names);
}

static void write_findings(printer *p, const ndl_findings *findings)
{
    for (uint32_t i = 0; i < findings->group_count; i++)
        if (listing_of(p, &findings->groups[i]) == IN_FULL)
            write_group(p, &findings->groups[i]);
    write_summary(p, findings, AMONG_NOTES,
                  p->has_baseline && !p->options.all ? "new notes" : "notes");
    write_summary(p, findings, AMONG_REMAINING, "remaining");
}

// Their numbers are those of the baseline.
static void write_fixed(printer *p, const ndl_check *check)
{
    enum { MOST_LISTED = 40 };
    uint32_t count = 0;
    for (uint32_t i = 0; i < check->fixed_count; i++) {
        const ndl_finding *f = &check->fixed[i];
        if ((!f->severity && !p->options.notes) || (++count > MOST_LISTED && !p->options.all))
            continue;
        ndl_write_format(&p->w, "%s  %s: %s", count == 1 ? "Fixed\n" : "",
                         ndl_severity_name(f->severity), f->rule->id);
        if (f->map) {
            ndl_write_text(&p->w, " in ");
            write_safe(&p->w, f->map);
        }
        write_finding(&p->w, f, ": ");
    }
    if (count > MOST_LISTED && !p->options.all)
        ndl_write_format(&p->w, "  and %u more\n", count - MOST_LISTED);
    if (count)
        ndl_write_text(&p->w, "\n");
}

static bool leaves_unchecked(const ndl_map_check *map, const char *text)
{
    for (uint32_t i = 0; i < map->unchecked_count; i++)
        if (!strcmp(map->unchecked[i], text))
            return true;
    return false;
}

// What is true of every map is said once, at the end.
static void write_map(printer *p, const ndl_map_check *map, const ndl_map_check *common)
{
    write_safe(&p->w, map->entry->marker->wad->path);
    ndl_write_text(&p->w, " ");
    write_safe(&p->w, map->entry->marker->name.text);
    ndl_write_format(&p->w, ": target %s (%s)\n", ndl_target_name(map->target), map->target_reason);
    write_findings(p, &map->findings);
    for (uint32_t i = 0; i < map->unchecked_count; i++)
        if (!leaves_unchecked(common, map->unchecked[i]))
            ndl_write_format(&p->w, "  %s\n", map->unchecked[i]);
    ndl_write_text(&p->w, "\n");
}

static void write_check(printer *p, const ndl_check *check, const char **shared)
{
    ndl_map_check common = {.unchecked = shared};
    for (uint32_t i = 0; check->map_count && i < check->maps->unchecked_count; i++) {
        uint32_t map = 1;
        while (map < check->map_count &&
               leaves_unchecked(&check->maps[map], check->maps->unchecked[i]))
            map++;
        if (map == check->map_count)
            shared[common.unchecked_count++] = check->maps->unchecked[i];
    }
    // Notes that are in the baseline are not shown at all.
    bool shows_files = false;
    for (const ndl_finding *f = check->findings.items;
         f < check->findings.items + check->findings.count; f++)
        shows_files |= f->severity || !f->is_in_baseline || p->options.all;
    if (shows_files) {
        ndl_write_text(&p->w, "Files\n");
        write_findings(p, &check->findings);
        ndl_write_text(&p->w, "\n");
    }
    for (uint32_t i = 0; i < check->map_count; i++)
        write_map(p, &check->maps[i], &common);
    write_fixed(p, check);
    for (uint32_t i = 0; i < check->unchecked_count; i++)
        ndl_write_format(&p->w, "%s\n", check->unchecked[i]);
    for (uint32_t i = 0; i < common.unchecked_count; i++)
        ndl_write_format(&p->w, "%s\n", shared[i]);
    ndl_write_check_totals(&p->w, check);
}

ndl_status ndl_findings_text(const ndl_check *check, const ndl_findings_options *options,
                             ndl_buffer *out, ndl_error *err)
{
    ndl_arena arena = {0};
    printer p = {.has_baseline = check->has_baseline,
                 .explained = NDL_NEW(&arena, const ndl_rule *, ndl_rule_count())};
    const char **shared =
        NDL_NEW(&arena, const char *, check->map_count ? check->maps->unchecked_count : 0);
    if (options)
        p.options = *options;
    p.w.failed = arena.failed;
    if (!arena.failed)
        write_check(&p, check, shared);
    ndl_arena_free(&arena);
    return ndl_writer_finish(&p.w, out, err);
}

static void write_rule(ndl_writer *w, const ndl_rule *rule)
{
    const uint32_t every_target = (1U << NDL_TARGET_COUNT) - (1U << NDL_TARGET_VANILLA);
    ndl_write_format(w, "  %s (%s", rule->id, ndl_severity_name(rule->severity));
    const char *separator = "; ";
    for (int target = NDL_TARGET_VANILLA; target < NDL_TARGET_COUNT; target++) {
        if (rule->targets == every_target || !(rule->targets & 1U << target))
            continue;
        ndl_write_format(w, "%s%s", separator, ndl_target_name((ndl_target)target));
        separator = ", ";
    }
    ndl_write_text(w, ")\n");
    write_field(w, "Finds:", rule->summary);
    write_field(w, "Symptom:", rule->symptom);
    write_field(w, "Cure:", rule->cure);
}

ndl_status ndl_rules_text(ndl_buffer *out, ndl_error *err)
{
    ndl_writer w = {0};
    const char *family = "";
    for (uint32_t i = 0, count = ndl_rule_count(); i < count; i++) {
        const ndl_rule *rule = ndl_rule_at(i);
        if (strcmp(rule->family, family) != 0)
            ndl_write_format(&w, "%s%s\n", i ? "\n" : "", rule->family);
        family = rule->family;
        write_rule(&w, rule);
    }
    return ndl_writer_finish(&w, out, err);
}

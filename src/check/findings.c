// Recording findings, and putting them in order.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "check/inspection.h"
#include "nodeline/waivers.h"

enum { MESSAGE_SIZE = 4096 }; // A view's command may name many sectors.

static ndl_vertex middle_of(const ndl_map *map, uint32_t line)
{
    ndl_box box = ndl_line_box(map, &map->lines[line]);
    return (ndl_vertex){box.left / 2 + box.right / 2, box.bottom / 2 + box.top / 2};
}

// Until the map has been surveyed, only the objects' own records are known.
static void locate(const ndl_inspection *in, ndl_finding *f)
{
    const ndl_map *map = in->map;
    const ndl_groups *faces = &in->survey.sector_faces;
    uint32_t line = f->line;
    ndl_vertex at;
    if (f->kind == NDL_OBJECT_SECTOR && faces->starts && f->index < map->sector_count &&
        faces->starts[f->index] < faces->starts[f->index + 1])
        line = faces->items[faces->starts[f->index]] / 2;
    if (line < map->line_count)
        at = middle_of(map, line);
    else if (f->kind == NDL_OBJECT_VERTEX && f->index < map->vertex_count)
        at = map->vertices[f->index];
    else if (f->kind == NDL_OBJECT_THING && f->index < map->thing_count)
        at = (ndl_vertex){map->things[f->index].x, map->things[f->index].y};
    else
        return;
    f->has_position = true;
    f->x = at.x;
    f->y = at.y;
}

// A place for the finding, which lacks only its message, or NULL if it is not to be listed.
static ndl_finding *admit(ndl_inspection *in, ndl_blame blame)
{
    const ndl_rule *rule = blame.rule ? ndl_rule_find(blame.rule) : in->rule;
    ndl_finding f = {.rule = rule,
                     .severity = NDL_MIN(rule->severity, blame.most),
                     .file = blame.file ? blame.file : in->file,
                     .map = in->entry ? in->entry->marker->name.text : NULL,
                     .kind = blame.kind,
                     .index = blame.index,
                     .line = blame.kind == NDL_OBJECT_LINEDEF ? blame.index : blame.line,
                     .has_position = blame.has_position,
                     .x = blame.at.x,
                     .y = blame.at.y};
    if (in->target && !(rule->targets & 1U << in->target))
        return NULL;
    if (f.kind == NDL_OBJECT_SIDEDEF && f.line == NDL_NONE && in->side_lines &&
        f.index < in->map->side_count)
        f.line = in->side_lines[f.index];
    if (ndl_waivers_cover(in->options->waivers, &f)) {
        in->waived++;
        return NULL;
    }
    if (++in->counts[ndl_rule_number(rule)][f.severity] > NDL_MAX_FINDINGS_PER_RULE)
        return NULL;
    if (!NDL_RESERVE(in->found, in->found_capacity, in->found_count + 1)) {
        in->scratch.failed = true;
        return NULL;
    }
    in->found[in->found_count] = f;
    return &in->found[in->found_count++];
}

static const char *kept(ndl_inspection *in, const char *text)
{
    char safe[MESSAGE_SIZE];
    ndl_printable(safe, sizeof safe, text);
    const char *copy = ndl_arena_text(in->arena, safe, strlen(safe));
    return copy ? copy : "";
}

static void flag(ndl_inspection *in, ndl_blame blame, const char *format, va_list args)
{
    ndl_finding *f = admit(in, blame);
    if (!f)
        return;
    char text[MESSAGE_SIZE];
    size_t used = 0;
    if (f->kind >= NDL_OBJECT_VERTEX && f->kind <= NDL_OBJECT_THING)
        used =
            (size_t)snprintf(text, sizeof text, "%s %u ", ndl_object_kind_name(f->kind), f->index);
    if (f->kind == NDL_OBJECT_SIDEDEF && f->line != NDL_NONE)
        used += (size_t)snprintf(text + used, sizeof text - used, "(%s of linedef %u) ",
                                 in->map->lines[f->line].side[0] == f->index ? "front" : "back",
                                 f->line);
    vsnprintf(text + used, sizeof text - used, format, args);
    f->message = kept(in, text);
}

void ndl_flag(ndl_inspection *in, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    flag(in, ndl_on(in->kind, in->index), format, args);
    va_end(args);
}

void ndl_flag_as(ndl_inspection *in, ndl_severity most, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    flag(in, ndl_at_most(most, ndl_on(in->kind, in->index)), format, args);
    va_end(args);
}

void ndl_flag_on(ndl_inspection *in, ndl_blame blame, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    flag(in, blame, format, args);
    va_end(args);
}

void ndl_flag_text(ndl_inspection *in, ndl_blame blame, const char *message)
{
    ndl_finding *f = admit(in, blame);
    if (f)
        f->message = kept(in, message);
}

// A finding has its file and map beside its message.
static const char *without(const char *message, const char *name)
{
    char safe[MESSAGE_SIZE];
    size_t length = strlen(ndl_printable(safe, sizeof safe, name));
    bool starts = !strncmp(message, safe, length) && !strncmp(message + length, ": ", 2);
    return starts ? message + length + 2 : message;
}

ndl_object_kind ndl_kind_named(const char *name)
{
    for (int kind = 0; name && kind < NDL_OBJECT_KIND_COUNT; kind++)
        if (!strcmp(name, ndl_object_kind_name((ndl_object_kind)kind)))
            return (ndl_object_kind)kind;
    return NDL_OBJECT_MAP;
}

void ndl_flag_fault(ndl_inspection *in, const ndl_error *fault, ndl_severity most)
{
    if (fault->status == NDL_ERROR_MEMORY) {
        in->scratch.failed = true;
        return;
    }
    ndl_blame blame = ndl_at_most(most, ndl_on(ndl_kind_named(fault->kind), fault->index));
    if (blame.index == NDL_NONE || blame.kind == NDL_OBJECT_MAP) {
        blame.kind = in->entry ? NDL_OBJECT_MAP : NDL_OBJECT_FILE;
        blame.index = NDL_NONE;
    }
    blame.rule = fault->rule && ndl_rule_find(fault->rule) ? fault->rule : "unreadable";
    const char *message = without(fault->message, in->file);
    ndl_flag_text(in, blame, in->entry ? without(message, in->entry->marker->name.text) : message);
}

static void hear_fault(void *context, const ndl_error *fault)
{
    ndl_flag_fault(context, fault, NDL_SEVERITY_ERROR);
}

ndl_listener ndl_fault_listener(ndl_inspection *in)
{
    return (ndl_listener){hear_fault, in};
}

void ndl_skip(ndl_inspection *in, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (in->unchecked_count < NDL_COUNT(in->unchecked))
        in->unchecked[in->unchecked_count++] = kept(in, text);
}

const char *const *ndl_gather_unchecked(ndl_inspection *in, uint32_t *count)
{
    const char **copy = NDL_NEW(in->arena, const char *, in->unchecked_count);
    *count = copy ? in->unchecked_count : 0;
    return copy ? memcpy(copy, in->unchecked, *count * sizeof *copy) : NULL;
}

static uint64_t rank(const ndl_finding *f)
{
    uint64_t group = (uint64_t)(NDL_SEVERITY_ERROR - f->severity) << 8 | ndl_rule_number(f->rule);
    return (group << 8 | f->kind) << 32 | f->index;
}

static bool is_repeat(const ndl_finding *a, const ndl_finding *b)
{
    return a->rule == b->rule && a->index == b->index && !strcmp(a->message, b->message) &&
           !strcmp(a->file, b->file);
}

static void group_findings(ndl_inspection *in, const ndl_keyed *order, ndl_finding *items,
                           ndl_finding_group *groups, ndl_findings *all)
{
    ndl_finding_group *group = NULL;
    for (size_t i = 0; i < in->found_count; i++) {
        const ndl_finding *f = &in->found[order[i].index];
        if (group && is_repeat(f, &items[all->count - 1]))
            continue;
        if (!group || group->rule != f->rule || group->severity != f->severity) {
            uint32_t total = in->counts[ndl_rule_number(f->rule)][f->severity];
            group = &groups[all->group_count++];
            *group = (ndl_finding_group){f->rule, f->severity, &items[all->count], 0,
                                         total - NDL_MIN(total, NDL_MAX_FINDINGS_PER_RULE)};
            all->totals[f->severity] += group->omitted;
        }
        items[all->count] = *f;
        if (in->map && !f->has_position)
            locate(in, &items[all->count]);
        all->count++;
        group->count++;
        all->totals[f->severity]++;
    }
}

ndl_findings ndl_gather_findings(ndl_inspection *in)
{
    size_t group_count = 0;
    for (size_t rule = 0; rule < NDL_MAX_RULES; rule++)
        for (int severity = 0; severity < NDL_SEVERITY_COUNT; severity++)
            group_count += in->counts[rule][severity] > 0;
    ndl_keyed *order = NDL_NEW(&in->scratch, ndl_keyed, in->found_count);
    ndl_finding *items = NDL_NEW(in->arena, ndl_finding, in->found_count);
    ndl_finding_group *groups = NDL_NEW(in->arena, ndl_finding_group, group_count);
    ndl_findings all = {.items = items, .groups = groups, .waived = in->waived};
    if (order && items && groups && !in->scratch.failed) {
        for (uint32_t i = 0; i < in->found_count; i++)
            order[i] = (ndl_keyed){rank(&in->found[i]), i};
        ndl_sort_keyed(order, in->found_count);
        group_findings(in, order, items, groups, &all);
    }
    in->arena->failed |= in->scratch.failed;
    ndl_arena_free(&in->scratch);
    free(in->found);
    in->found = NULL;
    return all;
}

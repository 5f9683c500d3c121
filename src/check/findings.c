// Recording findings.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "check/inspection.h"

static ndl_vertex middle_of(const ndl_map *map, uint32_t line)
{
    ndl_box box = ndl_line_box(map, &map->lines[line]);
    return (ndl_vertex){box.left / 2 + box.right / 2, box.bottom / 2 + box.top / 2};
}

uint64_t ndl_hash_of_name(const char *name)
{
    uint64_t key = 0;
    while (*name)
        key = ndl_mix(key + (uint8_t)*name++);
    return key;
}

static void put_at(ndl_finding *f, ndl_vertex at, ndl_box area)
{
    f->has_position = true;
    f->x = at.x;
    f->y = at.y;
    f->area = area;
}

// On its westmost linedef, which stays the same however an editor numbers them.
static void locate_sector(const ndl_inspection *in, ndl_finding *f)
{
    const ndl_groups *faces = &in->survey.sector_faces;
    for (uint32_t i = faces->starts[f->index]; i < faces->starts[f->index + 1]; i++) {
        ndl_vertex at = middle_of(in->map, faces->items[i] / 2);
        ndl_box box = ndl_line_box(in->map, &in->map->lines[faces->items[i] / 2]);
        if (f->has_position && (f->x < at.x || (f->x == at.x && f->y < at.y)))
            at = (ndl_vertex){f->x, f->y};
        put_at(f, at, f->has_position ? ndl_box_joined(f->area, box) : box);
    }
}

// Until the map has been surveyed, only the objects' own records are known.
static void locate(const ndl_inspection *in, ndl_finding *f)
{
    const ndl_map *map = in->map;
    if (f->line < map->line_count) {
        put_at(f, middle_of(map, f->line), ndl_line_box(map, &map->lines[f->line]));
    } else if (f->kind == NDL_OBJECT_SECTOR && in->survey.sector_faces.starts &&
               f->index < map->sector_count) {
        locate_sector(in, f);
    } else if (f->kind == NDL_OBJECT_VERTEX && f->index < map->vertex_count) {
        ndl_vertex at = map->vertices[f->index];
        put_at(f, at, ndl_box_at(at.x, at.y));
    } else if (f->kind == NDL_OBJECT_THING && f->index < map->thing_count) {
        ndl_vertex at = {map->things[f->index].x, map->things[f->index].y};
        put_at(f, at, ndl_box_at(at.x, at.y));
    }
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
                     .y = blame.at.y,
                     .area = blame.area ? *blame.area : ndl_box_at(blame.at.x, blame.at.y)};
    if (in->target && !(rule->targets & 1U << in->target))
        return NULL;
    if (f.kind == NDL_OBJECT_SIDEDEF && f.line == NDL_NONE && in->side_lines &&
        f.index < in->map->side_count)
        f.line = in->side_lines[f.index];
    ndl_found *found = &in->found;
    bool is_waived = ndl_waivers_apply(in->options->waivers, &f, in->used_waivers);
    found->waived += is_waived;
    if (is_waived ? !in->options->baseline_count && !in->options->playtest
                  : ++found->counts[ndl_rule_number(rule)][f.severity] > NDL_MAX_FINDINGS_PER_RULE)
        return NULL;
    if (!NDL_RESERVE(found->items, found->capacity, found->count + 1)) {
        in->scratch.failed = true;
        return NULL;
    }
    found->items[found->count] = (ndl_found_item){f, blame.cause, is_waived};
    return &found->items[found->count++].finding;
}

static const char *kept(ndl_inspection *in, const char *text)
{
    char safe[NDL_MESSAGE_SIZE];
    ndl_printable(safe, sizeof safe, text);
    const char *copy = ndl_arena_text(in->arena, safe, strlen(safe));
    return copy ? copy : "";
}

static void flag(ndl_inspection *in, ndl_blame blame, const char *format, va_list args)
{
    ndl_finding *f = admit(in, blame);
    if (!f)
        return;
    char text[NDL_MESSAGE_SIZE];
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
    char safe[NDL_MESSAGE_SIZE];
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
    char text[NDL_MESSAGE_SIZE];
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

void ndl_end_inspection(ndl_inspection *in)
{
    for (size_t i = 0; i < in->found.count && in->map && !in->scratch.failed; i++)
        if (!in->found.items[i].finding.has_position)
            locate(in, &in->found.items[i].finding);
    in->arena->failed |= in->scratch.failed;
    ndl_arena_free(&in->scratch);
}

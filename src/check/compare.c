// Comparing a check with what the project knew before: its waivers and its baseline.
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "check/job.h"
#include "nodeline/file.h"
#include "platform/typed_text.h"

#define MOST_BASELINE_BYTES ((size_t)1 << 30)

// Whether this run could have made such a finding. `map` is NULL for the files, and empty for any.
static bool was_looked_for(const ndl_check_options *options, const ndl_rule *rule, const char *map)
{
    if ((options->no_limits && ndl_row_of(rule)->needs_search) ||
        (!options->playtest && ndl_row_of(rule)->needs_playtest))
        return false;
    for (size_t i = 0; map && i < options->map_name_count; i++)
        if (ndl_equal_ignoring_case(map, options->map_names[i]))
            return true;
    return !map || !options->map_name_count;
}

void ndl_flag_unused_waivers(ndl_check_job *j)
{
    uint32_t count;
    const ndl_waiver *waivers = ndl_waivers_list(j->options.waivers, &count);
    const char *path = count ? ndl_waivers_path(j->options.waivers) : "";
    path = ndl_arena_text(&j->owned->arena, path, strlen(path));
    for (const ndl_waiver *w = waivers; path && count && w < waivers + count; w++) {
        if (j->files.used_waivers[w - waivers] ||
            !was_looked_for(&j->options, w->rule, w->map.text) ||
            !strcmp(w->rule->id, "unused-waiver"))
            continue;
        char object[32] = "";
        if (w->kind != NDL_OBJECT_KIND_COUNT)
            snprintf(object, sizeof object, " %s %u",
                     ndl_object_kind_name((ndl_object_kind)w->kind), w->index);
        ndl_blame blame = ndl_under("unused-waiver", ndl_on(NDL_OBJECT_TEXT_LINE, w->line));
        blame.file = path;
        ndl_flag_on(&j->files, blame, "line %u, '%s%s%s%s', matches nothing", w->line, w->rule->id,
                    w->map.text[0] ? " " : "", w->map.text, object);
    }
}

// Sets `is_json` unless the file is a WAD or a zip.
static ndl_status load_json(ndl_check_job *j, const char *path, bool *is_json, ndl_error *err)
{
    ndl_buffer file, text = {0};
    ndl_status status = ndl_file_read(path, MOST_BASELINE_BYTES, &file, err);
    if (status)
        return status;
    *is_json =
        file.size < 4 || (memcmp(file.data + 1, "WAD", 3) != 0 && memcmp(file.data, "PK", 2) != 0);
    if (*is_json)
        status = ndl_tidy_text(ndl_buffer_bytes(file), &text, err);
    if (*is_json && !status &&
        ((const char *)text.data)[strspn((const char *)text.data, " \t\n")] != '{')
        status = NDL_FAIL(
            err, NDL_ERROR_UNSUPPORTED,
            "%s: a baseline must be a WAD, a zip, or what `nodeline check --json` printed", path);
    if (*is_json && !status)
        status = ndl_baseline_parse(&j->baseline, path, ndl_buffer_bytes(text), err);
    ndl_buffer_free(&text);
    ndl_buffer_free(&file);
    return status;
}

// Whether it is a texture pack or a patch, which the older maps need as much as the new.
static bool is_resource(const ndl_check_job *j, const char *path)
{
    uint32_t count = 0;
    const ndl_wad *const *wads = j->owned->stack ? ndl_stack_wads(j->owned->stack, &count) : NULL;
    bool has_maps = false, any_has_maps = false;
    for (uint32_t i = 0; i < count; i++) {
        has_maps |= wads[i]->map_count &&
                    !strcmp(wads[i]->archive ? wads[i]->archive : wads[i]->path, path);
        any_has_maps |= wads[i]->map_count && wads[i] != ndl_stack_iwad(j->owned->stack);
    }
    return any_has_maps && !has_maps;
}

static void add_findings(ndl_baseline *baseline, const ndl_findings *findings)
{
    for (uint32_t i = 0; i < findings->count; i++)
        ndl_baseline_add(baseline, &findings->items[i]);
}

uint32_t ndl_same_map_in(const ndl_check *check, const ndl_map_entry *entry)
{
    uint32_t number = check ? check->map_count : 0;
    while (number-- > 0 &&
           !ndl_name_is(check->maps[number].entry->marker->name, entry->marker->name.text))
        continue;
    return number;
}

// Marks the hot spots that the older map has too, no milder, though its own search may not list
// them.
static void mark_old_hot_spots(ndl_check_job *j, uint32_t number, const ndl_limits *older)
{
    const ndl_limits *limits = j->owned->maps[number].limits;
    const uint32_t *needs = older && limits ? older->needs_of_other_version : NULL;
    for (uint32_t i = 0; needs && i < limits->hot_spot_count; i++) {
        const ndl_hot_spot *spot = &limits->hot_spots[i];
        const ndl_rule *rule = ndl_rule_of_counter(spot->counter);
        ndl_severity was = NDL_MIN(rule->severity, ndl_grade_by_needs(&j->options, needs[i]));
        for (size_t k = 0; k < j->found[number].count && needs[i] != NDL_NONE; k++) {
            ndl_finding *f = &j->found[number].items[k].finding;
            f->is_in_baseline |= f->rule == rule && f->x == spot->peak.view.x &&
                                 f->y == spot->peak.view.y && f->severity <= was;
        }
    }
}

ndl_status ndl_read_baseline(ndl_check_job *j, bool *is_json, ndl_error *err)
{
    *is_json = false;
    return j->options.baseline_count == 1 ? load_json(j, j->options.baselines[0], is_json, err)
                                          : NDL_OK;
}

ndl_status ndl_check_baseline(ndl_check_job *j, ndl_error *err)
{
    const ndl_check_options *own = &j->options;
    const char **paths =
        NDL_NEW(&j->baseline.arena, const char *, j->path_count + own->baseline_count);
    if (!paths)
        return ndl_out_of_memory(err);
    size_t count = 0;
    for (size_t i = 0; i < j->path_count && own->baseline_count == 1; i++)
        if (is_resource(j, j->paths[i]))
            paths[count++] = j->paths[i];
    for (size_t i = 0; i < own->baseline_count; i++)
        paths[count++] = own->baselines[i];

    // The waivers' numbers are those of the new files.
    ndl_check_options options = *own;
    options.waivers = NULL;
    options.find_old_demos = NULL;
    options.baseline_count = 0;
    options.fold_repeats = options.fold_notes = false;
    // With no files it is the IWAD that is checked, so the older one takes its place.
    if (!j->path_count && count == 1)
        options.iwad = paths[--count];
    ndl_check *older;
    ndl_status status =
        ndl_check_older_files(paths, count, &options, &j->owned->check, &older, err);
    if (status)
        return status;
    add_findings(&j->baseline, &older->findings);
    for (uint32_t i = 0; i < older->map_count; i++) {
        add_findings(&j->baseline, &older->maps[i].findings);
        uint32_t same = ndl_same_map_in(&j->owned->check, older->maps[i].entry);
        if (same != NDL_NONE)
            mark_old_hot_spots(j, same, older->maps[i].limits);
    }
    ndl_check_free(older);
    return j->baseline.arena.failed ? ndl_out_of_memory(err) : NDL_OK;
}

static const char *kept(ndl_arena *arena, const char *text)
{
    return text ? ndl_arena_text(arena, text, strlen(text)) : NULL;
}

void ndl_compare_with_baseline(ndl_check_job *j)
{
    ndl_check *check = &j->owned->check;
    ndl_arena *arena = &j->owned->arena;
    ndl_baseline *baseline = &j->baseline;
    ndl_found **lists = NDL_NEW(arena, ndl_found *, check->map_count + 1);
    ndl_finding *fixed = NDL_NEW(arena, ndl_finding, baseline->count);
    if (arena->failed)
        return;
    for (uint32_t i = 0; i <= check->map_count; i++)
        lists[i] = i < check->map_count ? &j->found[i] : &j->files.found;
    ndl_baseline_match(baseline, lists, check->map_count + 1);
    arena->failed |= baseline->arena.failed;
    for (size_t i = 0; i < baseline->count && !arena->failed; i++) {
        const ndl_finding *old = &baseline->findings[i];
        if (baseline->is_matched[i] || !was_looked_for(&j->options, old->rule, old->map))
            continue;
        ndl_finding *f = &fixed[check->fixed_count++];
        *f = *old;
        f->file = kept(arena, old->file);
        f->map = kept(arena, old->map);
        f->message = kept(arena, old->message);
    }
    check->has_baseline = true;
    check->fixed = fixed;
}

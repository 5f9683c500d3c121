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
    if (options->no_limits && ndl_row_of(rule)->needs_search)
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

ndl_status ndl_load_baseline(ndl_check_job *j, ndl_error *err)
{
    const ndl_check_options *own = &j->options;
    bool is_json = false;
    ndl_status status =
        own->baseline_count == 1 ? load_json(j, own->baselines[0], &is_json, err) : NDL_OK;
    if (status || is_json || !own->baseline_count)
        return status;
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
    options.baseline_count = 0;
    options.fold_repeats = options.fold_notes = false;
    ndl_check *older;
    status = ndl_check_older_files(paths, count, &options, &older, err);
    if (status)
        return status;
    add_findings(&j->baseline, &older->findings);
    for (uint32_t i = 0; i < older->map_count; i++)
        add_findings(&j->baseline, &older->maps[i].findings);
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

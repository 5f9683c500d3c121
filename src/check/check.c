// Checking a stack: opening it, choosing its maps, and sharing them among threads.
#include "nodeline/check.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "check/job.h"
#include "nodeline/limits.h"
#include "platform/pool.h"

// One map's part of the meter.
typedef struct share {
    ndl_meter *meter;
    uint64_t size, done;
} share;

// ---- Choosing the maps ----

// A later file's map of the same name does not excuse one: they may be rival submissions. Within
// one WAD, duplicate-map warns of those that are passed over.
static bool is_loaded(const ndl_stack_facts *facts, const ndl_map_entry *map)
{
    const ndl_wad *wad = map->marker->wad;
    if (ndl_stack_find_map(facts->stack, map->marker->name.text) == map)
        return true;
    return wad != ndl_stack_iwad(facts->stack) &&
           ndl_wad_find_map(wad, map->marker->name.text) == map;
}

static bool is_named(const ndl_check_options *options, const ndl_map_entry *map)
{
    for (size_t i = 0; i < options->map_name_count; i++)
        if (ndl_name_is(map->marker->name, options->map_names[i]))
            return true;
    return false;
}

static uint32_t list_maps(const ndl_check_job *j, ndl_map_check *list)
{
    uint32_t wad_count, count = 0;
    const ndl_wad *const *wads = ndl_stack_wads(j->owned->facts.stack, &wad_count);
    for (uint32_t w = 0; w < wad_count; w++) {
        for (const ndl_map_entry *map = wads[w]->maps; map < wads[w]->maps + wads[w]->map_count;
             map++) {
            bool wanted = j->options.map_name_count ? is_named(&j->options, map)
                                                    : ndl_is_under_check(&j->owned->facts, wads[w]);
            if (!wanted || !is_loaded(&j->owned->facts, map))
                continue;
            if (list)
                list[count].entry = map;
            count++;
        }
    }
    return count;
}

static uint64_t size_of(const ndl_map_entry *map)
{
    return 1 + ndl_map_entry_bytes(map, NDL_LUMP_LINEDEFS).size +
           ndl_map_entry_bytes(map, NDL_LUMP_TEXTMAP).size / 16;
}

static ndl_status choose_maps(ndl_check_job *j, ndl_error *err)
{
    ndl_owned_check *owned = j->owned;
    for (size_t i = 0; i < j->options.map_name_count && !j->newer; i++)
        if (!ndl_stack_find_map(j->owned->facts.stack, j->options.map_names[i]))
            return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "%s: there is no map %s", j->files.file,
                            j->options.map_names[i]);
    uint32_t count = list_maps(j, NULL);
    owned->maps = NDL_NEW(&owned->arena, ndl_map_check, count);
    owned->map_arenas = NDL_NEW(&owned->arena, ndl_arena, count);
    j->found = NDL_NEW(&owned->arena, ndl_found, count);
    j->order = NDL_NEW(&owned->arena, ndl_keyed, count);
    if (owned->arena.failed)
        return ndl_out_of_memory(err);
    owned->check.maps = owned->maps;
    owned->check.map_count = list_maps(j, owned->maps);
    for (uint32_t i = 0; i < count; i++) {
        j->order[i] = (ndl_keyed){UINT64_MAX - size_of(owned->maps[i].entry), i};
        j->meter.total += size_of(owned->maps[i].entry);
    }
    ndl_sort_keyed(j->order, count);
    return NDL_OK;
}

// ---- The work ----

static bool advance_share(void *context, uint64_t done, uint64_t total)
{
    share *s = context;
    uint64_t before = s->done;
    s->done = NDL_MAX(before, total ? s->size * NDL_MIN(done, total) / total : 0);
    return ndl_meter_advance(s->meter, s->done - before);
}

static void check_map(void *context, size_t item, uint32_t worker)
{
    (void)worker;
    ndl_check_job *j = context;
    uint32_t index = j->order[item].index;
    ndl_map_check *result = &j->owned->maps[index];
    if (!ndl_meter_advance(&j->meter, 0))
        return;
    share own = {.meter = &j->meter, .size = size_of(result->entry)};
    ndl_inspection in = {.threads = j->threads_per_map,
                         .progress = {advance_share, &own},
                         .options = &j->options,
                         .facts = &j->owned->facts,
                         .used_waivers = j->files.used_waivers,
                         .entry = result->entry,
                         .arena = &j->owned->map_arenas[index]};
    uint32_t same = ndl_same_map_in(j->newer, result->entry);
    in.newer_limits = same == NDL_NONE ? NULL : j->newer->maps[same].limits;
    ndl_inspect_map(&in, result);
    j->found[index] = in.found;
    advance_share(&own, 1, 1);
}

static ndl_status check_maps(ndl_check_job *j, ndl_error *err)
{
    uint32_t count = j->owned->check.map_count;
    ndl_pool *pool = count > 1 ? ndl_pool_create(j->options.threads) : NULL;
    j->threads_per_map = count > 1 ? (ndl_pool_size(pool) + count - 1) / count : j->options.threads;
    ndl_pool_for(pool, count, check_map, j);
    ndl_pool_free(pool);
    for (uint32_t i = 0; i < count; i++)
        if (j->owned->map_arenas[i].failed)
            return ndl_out_of_memory(err);
    return ndl_meter_advance(&j->meter, 0) ? NDL_OK : ndl_cancelled(err);
}

// The files must suit the most demanding of their maps.
static ndl_target files_target(const ndl_check_job *j)
{
    const ndl_stack_facts *facts = &j->owned->facts;
    if (j->options.target)
        return j->options.target;
    ndl_target target = NDL_MAX(facts->declared, NDL_MAX(facts->iwad_game, NDL_TARGET_VANILLA));
    if (!j->owned->check.map_count && !facts->declared)
        target = NDL_MAX(target, ndl_target_of_patches(facts));
    for (uint32_t i = 0; i < j->owned->check.map_count; i++)
        target = NDL_MAX(target, j->owned->maps[i].target);
    bool is_for_zdoom = !j->owned->check.map_count && !facts->declared &&
                        (ndl_first_pk3(facts) || facts->defines_textures || facts->zdoom_actors ||
                         facts->other_actors);
    return is_for_zdoom ? NDL_TARGET_UDMF : target;
}

static bool starts_with_path(const ndl_error *fault, const char *path)
{
    char safe[sizeof fault->message];
    size_t length = strlen(ndl_printable(safe, sizeof safe, path));
    return !strncmp(fault->message, safe, length) && strchr(":/", fault->message[length]);
}

static void hear_of_assets(void *context, const ndl_error *fault)
{
    ndl_check_job *j = context;
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(j->owned->facts.stack, &count);
    for (uint32_t i = 0; i < count; i++)
        if (starts_with_path(fault, wads[i]->path))
            j->files.file = wads[i]->path;
    // The target is not known yet, and the original ignores ANIMATED and SWITCHES.
    bool is_read = !fault->rule || strcmp(fault->rule, "bad-animation-list") != 0 ||
                   !(1U << j->options.target & ORIGINALS);
    if (is_read)
        ndl_flag_fault(&j->files, fault, NDL_SEVERITY_ERROR);
}

static ndl_status check_stack(ndl_check_job *j, const ndl_stack *stack, ndl_error *err)
{
    ndl_owned_check *owned = j->owned;
    owned->check.stack = stack;
    ndl_status status = ndl_stack_facts_read(stack, &j->owned->facts, err);
    if (j->options.complevel)
        ndl_declare_complevel(&j->owned->facts, (ndl_complevel)j->options.complevel);
    if (j->owned->facts.wad_count)
        j->files.file = j->owned->facts.wads[j->owned->facts.wad_count - 1]->path;
    if (!status && ndl_stack_iwad(stack))
        status = ndl_assets_load(stack, (ndl_listener){hear_of_assets, j}, &owned->assets, err);
    owned->check.assets = j->owned->facts.assets = owned->assets;
    if (!status)
        status = choose_maps(j, err);
    if (!status)
        status = check_maps(j, err);
    if (!status && j->options.playtest)
        status = ndl_play_maps(j, err);
    if (!status) {
        j->files.target = files_target(j);
        j->files.defs = ndl_defs_for(&j->owned->facts, j->files.target);
        j->files.maps = owned->maps;
        j->files.map_count = owned->check.map_count;
        ndl_run_rules(&j->files);
    }
    return status;
}

// ---- Opening files ----

// Which of the paths a message starts with, or the count.
static size_t culprit(const ndl_check_job *j, const ndl_error *fault)
{
    size_t which = 0;
    while (which < j->path_count && !starts_with_path(fault, j->paths[which]))
        which++;
    return which;
}

static void hear_fault(void *context, const ndl_error *fault)
{
    ndl_check_job *j = context;
    size_t which = culprit(j, fault);
    const char *path = which < j->path_count ? j->paths[which] : j->options.iwad;
    path = path ? ndl_arena_text(&j->owned->arena, path, strlen(path)) : NULL;
    j->files.file = path ? path : "";
    ndl_flag_fault(&j->files, fault, NDL_SEVERITY_ERROR);
}

static void hear_warning(void *context, const ndl_error *fault)
{
    ndl_check_job *j = context;
    ndl_error blamed = *fault;
    ndl_error_blame(&blamed, "left-out", NULL, NDL_NONE);
    hear_fault(j, &blamed);
}

// A file that is too damaged to open is a finding, and the rest go on without it.
static ndl_status open_stack(ndl_check_job *j, ndl_error *err)
{
    ndl_stack_options options = {.iwad = j->options.iwad,
                                 .need = NDL_IWAD_OPTIONAL,
                                 .map_hint =
                                     j->options.map_name_count ? j->options.map_names[0] : NULL,
                                 .on_fault = {hear_fault, j},
                                 .on_warning = {hear_warning, j},
                                 .maps_iwads = j->options.maps_iwad,
                                 .patches = j->options.patches,
                                 .patch_count = j->options.patch_count};
    for (;;) {
        ndl_error fault;
        ndl_status status =
            ndl_stack_open(j->paths, j->path_count, &options, &j->owned->stack, &fault);
        if (!status)
            return NDL_OK;
        size_t which = culprit(j, &fault);
        bool is_damage = status == NDL_ERROR_DAMAGED || status == NDL_ERROR_UNSUPPORTED ||
                         status == NDL_ERROR_LIMIT;
        if (!is_damage || which == j->path_count)
            return ndl_tolerate((ndl_listener){0}, &fault, err);
        hear_fault(j, &fault);
        memmove(&j->paths[which], &j->paths[which + 1],
                (--j->path_count - which) * sizeof *j->paths);
        if (!j->path_count)
            return NDL_OK;
    }
}

// ---- The result ----

static bool begin(ndl_check_job *j, const ndl_check_options *options)
{
    *j = (ndl_check_job){.owned = calloc(1, sizeof *j->owned)};
    if (options)
        j->options = *options;
    j->meter.progress = j->options.progress;
    j->files.options = &j->options;
    j->files.facts = j->owned ? &j->owned->facts : NULL;
    j->files.file = "";
    j->files.arena = j->owned ? &j->owned->arena : NULL;
    uint32_t waiver_count;
    ndl_waivers_list(j->options.waivers, &waiver_count);
    j->files.used_waivers = j->owned ? NDL_NEW(&j->owned->arena, atomic_bool, waiver_count) : NULL;
    if (!j->files.used_waivers)
        ndl_check_free(j->owned ? &j->owned->check : NULL);
    return j->files.used_waivers;
}

static void publish(ndl_check_job *j, const ndl_found *found, ndl_findings *findings)
{
    ndl_check *check = &j->owned->check;
    *findings = ndl_publish_findings(found, &j->options, &j->owned->arena, check->new_totals);
    for (int severity = 0; severity < NDL_SEVERITY_COUNT; severity++)
        check->totals[severity] += findings->totals[severity];
    check->waived += findings->waived;
}

static ndl_status finish(ndl_check_job *j, ndl_status status, ndl_check **out, ndl_error *err)
{
    ndl_check *check = &j->owned->check;
    if (!status)
        ndl_flag_unused_waivers(j);
    check->unchecked = ndl_gather_unchecked(&j->files, &check->unchecked_count);
    ndl_end_inspection(&j->files);
    if (!status && j->options.baseline_count)
        ndl_compare_with_baseline(j);
    for (uint32_t i = 0; i <= check->map_count; i++) {
        ndl_found *found = i ? &j->found[i - 1] : &j->files.found;
        if (!status)
            publish(j, found, i ? &j->owned->maps[i - 1].findings : &check->findings);
        free(found->items);
    }
    ndl_baseline_free(&j->baseline);
    if (!status && j->owned->arena.failed)
        status = ndl_out_of_memory(err);
    if (status)
        ndl_check_free(check);
    else
        *out = check;
    return status;
}

ndl_status ndl_check_stack(const ndl_stack *stack, const ndl_check_options *options,
                           ndl_check **out, ndl_error *err)
{
    *out = NULL;
    ndl_check_job j;
    if (!begin(&j, options))
        return ndl_out_of_memory(err);
    j.options.baseline_count = 0;
    return finish(&j, check_stack(&j, stack, err), out, err);
}

static ndl_status check_files(const char *const *paths, size_t path_count,
                              const ndl_check_options *options, const ndl_check *newer,
                              ndl_check **out, ndl_error *err)
{
    *out = NULL;
    ndl_check_job j;
    if (!begin(&j, options))
        return ndl_out_of_memory(err);
    j.newer = newer;
    j.paths = NDL_NEW(&j.owned->arena, const char *, path_count);
    for (; j.paths && j.path_count < path_count; j.path_count++)
        j.paths[j.path_count] = paths[j.path_count];
    ndl_status status = j.paths ? open_stack(&j, err) : ndl_out_of_memory(err);
    bool is_json = false;
    if (!status)
        status = ndl_read_baseline(&j, &is_json, err);
    if (!status && j.owned->stack)
        status = check_stack(&j, j.owned->stack, err);
    if (!status && j.options.baseline_count && !is_json)
        status = ndl_check_baseline(&j, err);
    return finish(&j, status, out, err);
}

ndl_status ndl_check_files(const char *const *paths, size_t path_count,
                           const ndl_check_options *options, ndl_check **out, ndl_error *err)
{
    return check_files(paths, path_count, options, NULL, out, err);
}

ndl_status ndl_check_older_files(const char *const *paths, size_t path_count,
                                 const ndl_check_options *options, const ndl_check *newer,
                                 ndl_check **out, ndl_error *err)
{
    return check_files(paths, path_count, options, newer, out, err);
}

void ndl_check_free(ndl_check *check)
{
    if (!check)
        return;
    ndl_owned_check *owned = (ndl_owned_check *)check;
    for (uint32_t i = 0; i < check->map_count; i++) {
        ndl_limits_free((ndl_limits *)owned->maps[i].limits);
        ndl_tree_free((ndl_tree *)owned->maps[i].tree);
        ndl_map_free((ndl_map *)owned->maps[i].map);
        ndl_arena_free(&owned->map_arenas[i]);
    }
    for (size_t i = 0; i < NDL_COUNT(owned->playtests); i++)
        ndl_playtest_free(owned->playtests[i]);
    ndl_content_free(owned->content);
    ndl_stack_facts_free(&owned->facts);
    ndl_assets_free(owned->assets);
    ndl_stack_close(owned->stack);
    ndl_arena_free(&owned->arena);
    free(owned);
}

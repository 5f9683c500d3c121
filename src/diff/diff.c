// Pairing the maps of two stacks, and measuring how their limits moved.
#include <stdlib.h>

#include "base/error.h"
#include "base/meter.h"
#include "base/reader.h"
#include "diff/comparison.h"
#include "nodeline/nodes.h"
#include "nodeline/patches.h"
#include "nodeline/profile.h"
#include "platform/paths.h"

#define SOURCE_LUMPS                                                             \
    (1U << NDL_LUMP_THINGS | 1U << NDL_LUMP_LINEDEFS | 1U << NDL_LUMP_SIDEDEFS | \
     1U << NDL_LUMP_SECTORS | 1U << NDL_LUMP_TEXTMAP)
#define SCRIPT_LUMPS (1U << NDL_LUMP_BEHAVIOR | 1U << NDL_LUMP_SCRIPTS)

typedef struct owned_diff {
    ndl_diff diff;
    ndl_arena arena;
    ndl_map_diff *maps;
    const ndl_map_entry *(*entries)[NDL_VERSIONS]; // For each of those.
    const ndl_stack *stacks[NDL_VERSIONS];
    ndl_assets *assets[NDL_VERSIONS];
    ndl_defs *defs[NDL_VERSIONS], *heretic_defs;
    ndl_target game; // The IWAD's. Doom's may only be standing in for a map's own.
    ndl_diff_options options;
    ndl_meter meter;
} owned_diff;

static uint32_t differing_lumps(const ndl_map_entry *a, const ndl_map_entry *b)
{
    uint32_t bits = 0;
    for (ndl_map_lump kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++)
        bits |=
            (uint32_t)!ndl_same_bytes(ndl_map_entry_bytes(a, kind), ndl_map_entry_bytes(b, kind))
            << kind;
    return bits;
}

static const ndl_map_entry *find_map(const owned_diff *d, int version, const char *name)
{
    const ndl_map_entry *entry =
        d->stacks[version] ? ndl_stack_find_map(d->stacks[version], name) : NULL;
    return entry && ndl_is_compared(d->stacks[version], entry->marker->wad) ? entry : NULL;
}

static bool is_chosen(const owned_diff *d, ndl_name name)
{
    bool is_named = !d->options.map_name_count;
    for (size_t i = 0; i < d->options.map_name_count; i++)
        is_named |= ndl_name_is(name, d->options.map_names[i]);
    return is_named;
}

// A map that only one version has may be one that the other has under another name. Two files of
// one map each are taken for versions of it, whatever they call it.
static ndl_map_diff *find_renamed(const owned_diff *d, const ndl_map_entry *added, bool is_lone)
{
    for (uint32_t i = 0; i < d->diff.map_count; i++)
        if (d->maps[i].edit == NDL_EDIT_REMOVED &&
            (is_lone || !(differing_lumps(d->entries[i][NDL_BEFORE], added) & SOURCE_LUMPS)))
            return &d->maps[i];
    return NULL;
}

static void pair_map(owned_diff *d, int version, const ndl_map_entry *own, bool is_lone)
{
    ndl_name name = own->marker->name;
    const ndl_map_entry *other = find_map(d, !version, name.text);
    if (own != find_map(d, version, name.text) || !is_chosen(d, name) ||
        (other && version == NDL_AFTER))
        return;
    if (other && !differing_lumps(own, other)) {
        d->diff.same_map_count++;
        return;
    }
    ndl_map_diff *map = version == NDL_AFTER ? find_renamed(d, own, is_lone) : NULL;
    if (map) {
        map->edit = NDL_EDIT_MOVED;
    } else {
        map = &d->maps[d->diff.map_count++];
        *map = (ndl_map_diff){other                  ? NDL_EDIT_CHANGED
                              : version == NDL_AFTER ? NDL_EDIT_ADDED
                                                     : NDL_EDIT_REMOVED,
                              .names = {name, name}};
        d->entries[map - d->maps][!version] = other;
    }
    map->names[version] = name;
    d->entries[map - d->maps][version] = own;
}

static ndl_status pair_maps(owned_diff *d, ndl_error *err)
{
    const ndl_map_entry *const *lists[NDL_VERSIONS];
    uint32_t counts[NDL_VERSIONS] = {0};
    for (int v = 0; v < NDL_VERSIONS; v++)
        lists[v] = d->stacks[v] ? ndl_stack_maps(d->stacks[v], &counts[v]) : NULL;
    size_t most = (size_t)counts[NDL_BEFORE] + counts[NDL_AFTER];
    d->diff.maps = d->maps = NDL_NEW(&d->arena, ndl_map_diff, most);
    d->entries = ndl_arena_alloc(&d->arena, most, sizeof *d->entries);
    if (d->arena.failed)
        return ndl_out_of_memory(err);
    for (size_t i = 0; i < d->options.map_name_count; i++)
        if (!find_map(d, NDL_BEFORE, d->options.map_names[i]) &&
            !find_map(d, NDL_AFTER, d->options.map_names[i]))
            return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "neither %s nor %s has a map %s",
                            d->diff.labels[NDL_BEFORE], d->diff.labels[NDL_AFTER],
                            d->options.map_names[i]);
    for (int v = 0; v < NDL_VERSIONS; v++)
        for (uint32_t i = 0; lists[v] && i < counts[v]; i++)
            pair_map(d, v, lists[v][i], counts[NDL_BEFORE] == 1 && counts[NDL_AFTER] == 1);
    return NDL_OK;
}

static bool is_wanted(void *meter, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    return ndl_meter_advance(meter, 0);
}

static const ndl_defs *defs_of(const owned_diff *d, int v, ndl_target game)
{
    const ndl_defs *const by_game[NDL_TARGET_COUNT] = {
        [NDL_TARGET_VANILLA] = d->defs[v], [NDL_TARGET_HERETIC] = d->heretic_defs};
    return by_game[game];
}

static ndl_status search_limits(owned_diff *d, int v, ndl_target game, const ndl_map_entry *entry,
                                ndl_map_version *version, ndl_error *err)
{
    ndl_progress progress = {is_wanted, &d->meter};
    ndl_tree_options building = {
        .format = NDL_NODES_XGL3, .threads = d->options.threads, .progress = progress};
    ndl_limits_options options = {.target = game,
                                  .threads = d->options.threads,
                                  .progress = progress,
                                  .defs = defs_of(d, v, game)};
    ndl_tree *tree;
    ndl_limits *limits = NULL;
    ndl_status status = ndl_tree_obtain(entry, version->map, &building, &tree, err);
    if (!status)
        status = ndl_limits_search(version->map, tree, d->assets[v], &options, &limits, err);
    version->has_peaks = limits;
    for (int c = 0; limits && c < NDL_COUNTER_COUNT; c++)
        version->peaks.of[c] = limits->peaks[c].count;
    ndl_limits_free(limits);
    ndl_tree_free(tree);
    return status;
}

static const char *explain_no_edits(const ndl_map_diff *map)
{
    if (map->changed_lumps & 1U << NDL_LUMP_TEXTMAP)
        return "TEXTMAP differs only in its order, its layout, or ports' fields that are not "
               "compared.";
    if (map->changed_lumps & SOURCE_LUMPS)
        return "Its objects are renumbered, and otherwise the same.";
    return map->changed_lumps & ~SCRIPT_LUMPS ? "Its objects are the same, but it was rebuilt."
                                              : NULL;
}

// A map that cannot be loaded or searched gets a note, and the others are still compared.
static ndl_status compare_map(owned_diff *d, ndl_map_diff *map, const ndl_map_entry *const *entries,
                              ndl_error *err)
{
    ndl_error fault = {0};
    ndl_map_options lenient = {.on_fault = {.notify = ndl_ignore_fault}};
    if (entries[NDL_BEFORE] && entries[NDL_AFTER])
        map->changed_lumps = differing_lumps(entries[NDL_BEFORE], entries[NDL_AFTER]);
    map->limits = ndl_target_limits(d->game);
    const ndl_defs *defs[NDL_VERSIONS] = {0};
    bool searches = !d->options.no_limits && map->edit != NDL_EDIT_REMOVED &&
                    (map->changed_lumps || map->edit == NDL_EDIT_ADDED);
    for (int v = 0; v < NDL_VERSIONS; v++) {
        ndl_map *loaded = NULL;
        ndl_status status =
            entries[v] ? ndl_map_load(entries[v], &lenient, &loaded, &fault) : NDL_OK;
        map->versions[v].map = loaded;
        ndl_target game =
            loaded && d->game == NDL_TARGET_VANILLA ? ndl_guess_game(&d->arena, loaded) : d->game;
        defs[v] = defs_of(d, v, game);
        if (loaded)
            map->limits = ndl_target_limits(game);
        if (loaded && searches && loaded->line_count && loaded->format != NDL_MAP_UDMF)
            status = search_limits(d, v, game, entries[v], &map->versions[v], &fault);
        if (status == NDL_ERROR_MEMORY || status == NDL_ERROR_CANCELLED)
            return ndl_tolerate((ndl_listener){0}, &fault, err);
        if (status)
            map->note = ndl_join(&d->arena, "Not compared in full:", ' ', fault.message);
    }
    ndl_compare_maps(&d->arena, defs, map);
    if (!map->note && !map->edit_count)
        map->note = explain_no_edits(map);
    return ndl_meter_advance(&d->meter, 1) ? NDL_OK : ndl_cancelled(err);
}

static ndl_status load_version(owned_diff *d, int v, ndl_error *err)
{
    const char *label = d->options.labels[v] ? d->options.labels[v]
                        : v == NDL_BEFORE    ? "old"
                                             : "new";
    d->diff.labels[v] = ndl_arena_text(&d->arena, label, strlen(label));
    if (!d->stacks[v])
        return NDL_OK;
    d->game = ndl_identify_stack(d->stacks[v]).game;
    ndl_status status = ndl_assets_load(d->stacks[v], (ndl_listener){0}, &d->assets[v], err);
    return status || d->game != NDL_TARGET_VANILLA
               ? status
               : ndl_stack_defs(d->stacks[v], (ndl_listener){0}, &d->defs[v], err);
}

ndl_status ndl_diff_stacks(const ndl_stack *old_stack, const ndl_stack *new_stack,
                           const ndl_diff_options *options, ndl_diff **out, ndl_error *err)
{
    *out = NULL;
    owned_diff *d = calloc(1, sizeof *d);
    if (!d)
        return ndl_out_of_memory(err);
    d->options = options ? *options : (ndl_diff_options){0};
    d->stacks[NDL_BEFORE] = old_stack;
    d->stacks[NDL_AFTER] = new_stack;
    ndl_status status = ndl_defs_create_for(
        ndl_profile_for_target(NDL_TARGET_HERETIC, NDL_EDITION_ULTIMATE), &d->heretic_defs, err);
    for (int v = 0; v < NDL_VERSIONS && !status; v++)
        status = load_version(d, v, err);
    if (!status)
        status = pair_maps(d, err);
    d->meter.progress = d->options.progress;
    d->meter.total = d->diff.map_count;
    for (uint32_t i = 0; i < d->diff.map_count && !status; i++)
        status = compare_map(d, &d->maps[i], d->entries[i], err);
    if (!status && !d->options.map_name_count)
        ndl_compare_lumps(&d->arena, d->stacks, (const ndl_assets *const *)d->assets, &d->diff);
    for (int v = 0; v < NDL_VERSIONS; v++) {
        ndl_assets_free(d->assets[v]);
        ndl_defs_free(d->defs[v]);
    }
    ndl_defs_free(d->heretic_defs);
    if (!status && d->arena.failed)
        status = ndl_out_of_memory(err);
    if (status)
        ndl_diff_free(&d->diff);
    else
        *out = &d->diff;
    return status;
}

void ndl_diff_free(ndl_diff *diff)
{
    owned_diff *d = (owned_diff *)diff;
    if (!d)
        return;
    for (uint32_t i = 0; i < diff->map_count; i++)
        for (int v = 0; v < NDL_VERSIONS; v++)
            ndl_map_free((ndl_map *)diff->maps[i].versions[v].map);
    ndl_arena_free(&d->arena);
    free(d);
}

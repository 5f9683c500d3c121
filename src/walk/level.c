// Loading one version of the files, and deciding whether to believe its nodes.
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "nodeline/nodes.h"
#include "nodeline/patches.h"
#include "nodeline/verify.h"
#include "walk/state.h"

enum { HARMLESS_GAP = 4 }; // Units of a linedef that builders' rounding may leave without a seg.

static uint64_t with_pair(uint64_t hash, int64_t a, int64_t b)
{
    return ndl_mix(hash + ((uint64_t)(uint32_t)a << 32 | (uint32_t)b) + 1);
}

static uint64_t hash_geometry(const ndl_map *map)
{
    uint64_t hash = 0;
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        for (int end = 0; end < 2; end++) {
            ndl_vertex at = map->vertices[line->vertex[end]];
            hash = with_pair(with_pair(hash, at.x, at.y), end, ndl_line_sector(map, line, end));
        }
    }
    return hash;
}

// Leaves out the vertices, which move with the map's whether or not the nodes are rebuilt.
static uint64_t hash_nodes(const ndl_tree *tree)
{
    uint64_t hash = 0;
    for (const ndl_seg *seg = tree->segs; seg < tree->segs + tree->seg_count; seg++)
        hash = with_pair(hash, seg->line, seg->side);
    for (const ndl_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        hash = with_pair(with_pair(hash, node->x, node->y), node->dx, node->dy);
        for (const ndl_box *box = node->box; box < node->box + 2; box++)
            hash = with_pair(with_pair(hash, box->left, box->right), box->bottom, box->top);
    }
    return hash;
}

// NDL_ERROR_DAMAGED if the nodes were made for other linedefs. A small edit can escape the
// verifier, so nodes that have not changed while the linedefs have are stale too.
static ndl_status judge_nodes(ndl_walk_level *level, const ndl_walk_origin *before)
{
    uint64_t geometry = level->origin.geometry = hash_geometry(level->map);
    level->origin.nodes = hash_nodes(level->tree);
    if (before && before->nodes == level->origin.nodes && before->geometry != geometry) {
        level->origin.geometry = before->geometry;
        return NDL_ERROR_DAMAGED;
    }
    ndl_verdict verdict = {0};
    ndl_status status = ndl_verify_tree(level->map, level->tree, &verdict, NULL);
    for (size_t i = 0; i < verdict.fault_count && !status; i++) {
        const ndl_fault *fault = &verdict.faults[i];
        if (fault->type == NDL_FAULT_STRAY_SEG ||
            (fault->type == NDL_FAULT_UNCOVERED && fault->amount > HARMLESS_GAP))
            status = NDL_ERROR_DAMAGED;
    }
    ndl_verdict_free(&verdict);
    return status;
}

// Sound nodes are kept, because the counts depend on them and they are what the game will load.
static ndl_status obtain_nodes(ndl_walk_level *level, const ndl_map_entry *entry,
                               const ndl_walk_origin *before, const ndl_tree_options *building,
                               ndl_error *err)
{
    ndl_status status = ndl_tree_load(entry, level->map, &level->tree, NULL);
    if (!status)
        status = judge_nodes(level, before);
    if (!status)
        return NDL_OK;
    if (status == NDL_ERROR_MEMORY)
        return ndl_out_of_memory(err);
    level->nodes = status == NDL_ERROR_NOT_FOUND ? NDL_NODES_MISSING : NDL_NODES_STALE;
    ndl_tree_free(level->tree);
    level->tree = NULL;
    ndl_map_entry without_nodes = {.marker = entry->marker, .format = entry->format};
    return ndl_tree_obtain(&without_nodes, level->map, building, &level->tree, err);
}

// A file that is being written may be a valid WAD without the map, and the IWAD's map of that name
// must not take its place.
static ndl_status find_map(ndl_walk_level *level, const char *name, const ndl_walk_origin *before,
                           const ndl_map_entry **entry, ndl_error *err)
{
    uint32_t map_count, wad_count;
    const ndl_map_entry *const *maps = ndl_stack_maps(level->stack, &map_count);
    const ndl_wad *const *wads = ndl_stack_wads(level->stack, &wad_count);
    *entry = name ? ndl_stack_find_map(level->stack, name) : map_count ? maps[0] : NULL;
    uint32_t place = 0;
    while (*entry && place < wad_count && wads[place] != (*entry)->marker->wad)
        place++;
    if (*entry && (!before || place >= before->wad)) {
        level->origin = (ndl_walk_origin){.map = (*entry)->marker->name, .wad = place};
        return NDL_OK;
    }
    uint32_t blamed = before && before->wad < wad_count ? before->wad : wad_count - 1;
    const char *path = wad_count ? wads[blamed]->path : "the input";
    if (before || !map_count)
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "%s: there is no %s in it", path,
                        name ? name : "map");
    return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "%s: there is no map %s; the first of its %u is %s",
                    path, name, map_count, maps[0]->marker->name.text);
}

static ndl_status make_scene(ndl_walk_level *level, ndl_listener warnings, ndl_error *err)
{
    ndl_content_options rules = {.complevel = level->options->complevel, .on_warning = warnings};
    ndl_status status = ndl_content_load(level->stack, &rules, &level->content, err);
    if (status)
        return status;
    level->assets = ndl_content_assets(level->content);
    ndl_scene_options options = ndl_content_scene_options(level->content);
    status =
        ndl_scene_of_map_with(level->map, level->tree, level->assets, &options, &level->scene, err);
    return status
               ? status
               : ndl_animator_create(level->scene, level->assets, &options, &level->animator, err);
}

static ndl_status load(ndl_walk_level *level, const ndl_walk_origin *before, ndl_progress progress,
                       ndl_error *err)
{
    const ndl_walk_options *options = level->options;
    const char *name = before ? before->map.text : options->map;
    ndl_listener warnings = before ? (ndl_listener){0} : options->on_warning;
    ndl_stack_options opening = {.iwad = options->iwad,
                                 .need = NDL_IWAD_OPTIONAL,
                                 .map_hint = options->map,
                                 .patches = options->patches,
                                 .patch_count = options->patch_count,
                                 .on_warning = warnings};
    ndl_tree_options building = {
        .threads = options->search.threads, .progress = progress, .on_warning = warnings};
    const ndl_map_entry *entry = NULL;
    ndl_status status =
        ndl_stack_open(options->files, options->file_count, &opening, &level->stack, err);
    if (!status)
        status = find_map(level, name, before, &entry, err);
    if (!status)
        status = ndl_map_load(entry, &(ndl_map_options){.on_warning = warnings}, &level->map, err);
    if (!status)
        status = obtain_nodes(level, entry, before, &building, err);
    if (!status)
        status = make_scene(level, warnings, err);
    if (status)
        return status;
    level->lines = ndl_index_lines(&level->arena, level->map);
    if (level->arena.failed)
        return ndl_out_of_memory(err);
    level->target =
        options->search.target ? options->search.target : ndl_identify_stack(level->stack).game;
    ndl_render_options counting = {.target = level->target};
    return ndl_renderer_create(level->scene, level->assets, &counting, &level->counter, err);
}

ndl_status ndl_walk_load(const ndl_walk_options *options, const ndl_walk_origin *before,
                         ndl_progress progress, ndl_walk_level **out, ndl_error *err)
{
    *out = NULL;
    ndl_walk_level *level = calloc(1, sizeof *level);
    if (!level)
        return ndl_out_of_memory(err);
    level->options = options;
    ndl_status status = load(level, before, progress, err);
    if (status)
        ndl_walk_unload(level);
    else
        *out = level;
    return status;
}

void ndl_walk_unload(ndl_walk_level *level)
{
    if (!level)
        return;
    ndl_background_job_stop(&level->search);
    ndl_limits_free(level->worst);
    ndl_renderer_free(level->painter);
    ndl_renderer_free(level->counter);
    ndl_arena_free(&level->arena);
    ndl_animator_free(level->animator);
    ndl_scene_free(level->scene);
    ndl_tree_free(level->tree);
    ndl_map_free(level->map);
    ndl_content_free(level->content);
    ndl_stack_close(level->stack);
    free(level);
}

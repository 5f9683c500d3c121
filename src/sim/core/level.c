// Arranging a level for play.
#include "sim/core/level.h"

#include <stdlib.h>

#include "base/error.h"
#include "defs/boom/specials.h"
#include "sim/physics/movement.h"

// Equal to no flat's number, not even that of the unknown ones.
#define NO_FLAT (NDL_NONE - 1)

static ndl_level_line arrange_line(const ndl_level *level, const ndl_line *line)
{
    const ndl_map *map = level->map;
    uint32_t ignored = level->source.trusts_line_flags ? NDL_BOOM_RESERVED : 0;
    ndl_vertex from = map->vertices[line->vertex[0]], to = map->vertices[line->vertex[1]];
    ndl_level_line arranged = {
        .box = {.left = NDL_MIN(from.x, to.x),
                .bottom = NDL_MIN(from.y, to.y),
                .right = NDL_MAX(from.x, to.x),
                .top = NDL_MAX(from.y, to.y)},
        .ray = {from.x, from.y, to.x - from.x, to.y - from.y},
        .end = to,
        .front = ndl_line_sector(map, line, NDL_FRONT),
        .back = ndl_line_sector(map, line, NDL_BACK),
        .flags = ndl_profile_line_flags(level->source.profile, line->flags & ~ignored),
        .tag = line->tag,
        .switch_side = NDL_NONE,
    };
    arranged.is_rising = ndl_div(arranged.ray.dy, arranged.ray.dx) > 0;
    if (level->source.profile->quirks->boom_loading) {
        if (arranged.front == NDL_NONE && map->side_count)
            arranged.front = map->sides[0].sector;
        if (arranged.back == NDL_NONE)
            arranged.flags &= ~(uint32_t)NDL_LINE_TWO_SIDED;
    }
    if (arranged.front == NDL_NONE) { // The original crashes. Make it a plain wall.
        arranged.front = arranged.back == NDL_NONE ? 0 : arranged.back;
        arranged.back = NDL_NONE;
        arranged.flags &= ~(uint32_t)NDL_LINE_TWO_SIDED;
    }
    return arranged;
}

// The original takes each point as a new low edge or else as a new high one, never as both. So a
// sector whose first point is its most easterly or northerly gets bounds that miss that point.
static void stretch(ndl_fixed *low, ndl_fixed *high, ndl_fixed value)
{
    if (value < *low)
        *low = value;
    else if (value > *high)
        *high = value;
}

static void give_line(ndl_level *level, uint32_t sector_number, uint32_t line)
{
    ndl_level_sector *sector = &level->sectors[sector_number];
    level->sector_lines[sector->first_line + sector->line_count++] = line;
    for (int end = 0; end < 2; end++) {
        ndl_vertex point = level->map->vertices[level->map->lines[line].vertex[end]];
        stretch(&sector->bounds.left, &sector->bounds.right, point.x);
        stretch(&sector->bounds.bottom, &sector->bounds.top, point.y);
    }
}

static bool parts_two_sectors(const ndl_level_line *line)
{
    return line->back != NDL_NONE && line->back != line->front;
}

// Vanilla: P_GroupLines
static void arrange_sectors(ndl_level *level)
{
    const ndl_map *map = level->map;
    for (uint32_t i = 0; i < map->line_count; i++) {
        level->sectors[level->lines[i].front].line_count++;
        if (parts_two_sectors(&level->lines[i]))
            level->sectors[level->lines[i].back].line_count++;
    }
    for (uint32_t i = 0; i < map->sector_count; i++) {
        uint32_t first = level->sector_line_count;
        level->sector_line_count += level->sectors[i].line_count;
        level->sectors[i] = (ndl_level_sector){
            .first_line = first,
            .bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN},
            .tag = map->sectors[i].tag,
            .water = NDL_NONE,
            .friction = NDL_NORMAL_FRICTION,
            .move_factor = NDL_NORMAL_MOVE_FACTOR,
            .floor_flat = ndl_assets_find_flat(level->source.assets, map->sectors[i].floor_flat),
            .ceiling_flat =
                ndl_assets_find_flat(level->source.assets, map->sectors[i].ceiling_flat),
        };
    }
    for (uint32_t i = 0; i < map->line_count; i++) {
        give_line(level, level->lines[i].front, i);
        if (parts_two_sectors(&level->lines[i]))
            give_line(level, level->lines[i].back, i);
    }
}

static ndl_block_range blocks_near(const ndl_blockmap *grid, ndl_box box)
{
    int32_t left = (box.left - grid->x - NDL_ASSUMED_RADIUS) >> NDL_BLOCK_SHIFT;
    int32_t bottom = (box.bottom - grid->y - NDL_ASSUMED_RADIUS) >> NDL_BLOCK_SHIFT;
    int32_t right = (box.right - grid->x + NDL_ASSUMED_RADIUS) >> NDL_BLOCK_SHIFT;
    int32_t top = (box.top - grid->y + NDL_ASSUMED_RADIUS) >> NDL_BLOCK_SHIFT;
    return (ndl_block_range){NDL_MAX(left, 0), NDL_MAX(bottom, 0),
                             NDL_MIN(right, (int32_t)grid->columns - 1),
                             NDL_MIN(top, (int32_t)grid->rows - 1)};
}

// `latest` has an entry for each sector: one more than the place of the last passage into it.
static void find_passages(ndl_level *level, uint32_t *latest)
{
    uint32_t count = 0;
    for (uint32_t from = 0; from < level->map->sector_count; from++) {
        ndl_level_sector *sector = &level->sectors[from];
        sector->first_passage = count;
        for (uint32_t i = 0; i < sector->line_count; i++) {
            uint32_t to = ndl_level_neighbour(level, from, i);
            if (to == NDL_NONE)
                continue;
            if (latest[to] <= sector->first_passage) {
                level->passages[count++] = (ndl_passage){.to = to, .blocks_sound = true};
                latest[to] = count;
            }
            if (!(ndl_level_sector_line(level, from, i)->flags & NDL_LINE_BLOCKS_SOUND))
                level->passages[latest[to] - 1].blocks_sound = false;
        }
        sector->passage_count = count - sector->first_passage;
    }
}

static void arrange_sight_lines(ndl_level *level)
{
    for (uint32_t i = 0; i < level->tree->seg_count; i++) {
        uint32_t number = level->tree->segs[i].line;
        if (number == NDL_NONE)
            continue; // A line with no length is never crossed.
        const ndl_level_line *line = &level->lines[number];
        level->sight_lines[i] = (ndl_sight_line){
            .ray = line->ray,
            .front = line->front,
            .back = line->flags & NDL_LINE_TWO_SIDED ? line->back : NDL_NONE,
        };
    }
}

static void find_parents(ndl_level *level)
{
    const ndl_tree *tree = level->tree;
    for (uint32_t i = 0; i < tree->seg_count; i++)
        level->sight_lines[i].parent = NDL_NONE;
    for (uint32_t i = 0; i < tree->node_count; i++)
        level->node_parents[i] = NDL_NONE;
    // The tree may have nodes that the root does not reach, so this goes from the root.
    uint32_t *stack = NDL_NEW(&level->arena, uint32_t, tree->depth + 2), waiting = 0;
    if (stack && tree->node_count)
        stack[waiting++] = ndl_tree_root(tree);
    while (waiting) {
        uint32_t node = stack[--waiting];
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t child = tree->nodes[node].child[side];
            const ndl_subsector *leaf =
                child & NDL_LEAF ? &tree->subsectors[child & ~NDL_LEAF] : NULL;
            for (uint32_t i = 0; leaf && i < leaf->seg_count; i++)
                level->sight_lines[leaf->first_seg + i].parent = 2 * node + side;
            if (!leaf)
                level->node_parents[stack[waiting++] = child] = 2 * node + side;
        }
    }
}

// The nearest point of a slanting linedef, as MBF rounds it.
static ndl_vertex project_onto(ndl_vertex point, ndl_vertex start, const ndl_divline *line)
{
    int64_t run = ndl_to_units(line->dx), rise = ndl_to_units(line->dy);
    int64_t square = run * run + rise * rise;
    if (!square)
        return point;
    return (ndl_vertex){(ndl_fixed)((run * run * point.x + rise * rise * start.x +
                                     run * rise * (point.y - start.y)) /
                                    square),
                        (ndl_fixed)((rise * rise * point.y + run * run * start.y +
                                     run * rise * (point.x - start.x)) /
                                    square)};
}

// MBF moves the ends of segs onto their linedefs, against slime trails. Play notices only where a
// node builder has split a linedef at a vertex of some other one.
// MBF: P_RemoveSlimeTrails
static void snap_seg_vertices(ndl_level *level)
{
    const ndl_map *map = level->map;
    uint32_t count = NDL_MIN(map->line_vertex_count, level->tree->map_vertex_count);
    ndl_vertex *points = NDL_NEW(&level->arena, ndl_vertex, map->line_vertex_count);
    bool *is_met = NDL_NEW(&level->arena, bool, count);
    if (!points || !is_met || !count || !level->lines)
        return;
    memcpy(points, map->vertices, map->line_vertex_count * sizeof *points);
    for (const ndl_seg *seg = level->tree->segs; seg < level->tree->segs + level->tree->seg_count;
         seg++) {
        const ndl_divline *ray = seg->line == NDL_NONE ? NULL : &level->lines[seg->line].ray;
        for (int end = 0; ray && ray->dx && ray->dy && end < 2; end++) {
            const uint32_t vertex = seg->vertex[end], *own = map->lines[seg->line].vertex;
            if (vertex >= count || is_met[vertex])
                continue;
            is_met[vertex] = true;
            if (vertex != own[0] && vertex != own[1])
                points[vertex] = project_onto(points[vertex], points[own[0]], ray);
        }
    }
    for (uint32_t i = 0; i < map->line_count; i++) {
        level->lines[i].ray.x = points[map->lines[i].vertex[0]].x;
        level->lines[i].ray.y = points[map->lines[i].vertex[0]].y;
        level->lines[i].end = points[map->lines[i].vertex[1]];
    }
}

static void index_tags(ndl_level *level)
{
    const ndl_map *map = level->map;
    uint32_t line_count = level->source.profile->quirks->boom_specials ? map->line_count : 0;
    ndl_keyed *sectors = NDL_NEW(&level->arena, ndl_keyed, map->sector_count);
    ndl_keyed *lines = NDL_NEW(&level->arena, ndl_keyed, line_count);
    if (level->arena.failed)
        return;
    for (uint32_t i = 0; i < map->sector_count; i++)
        sectors[i] = (ndl_keyed){(uint32_t)map->sectors[i].tag, i};
    for (uint32_t i = 0; i < line_count; i++)
        lines[i] = (ndl_keyed){(uint32_t)map->lines[i].tag, i};
    ndl_sort_keyed(sectors, map->sector_count);
    ndl_sort_keyed(lines, line_count);
    level->sector_tags = (ndl_keyed_run){sectors, map->sector_count};
    level->line_tags = (ndl_keyed_run){lines, line_count};
}

// The end of a list has the key 0, so that a search need not test for it apart.
static void find_line_keys(ndl_level *level)
{
    const ndl_blockmap *blockmap = level->blockmap;
    level->line_keys = NDL_NEW(&level->arena, uint64_t, blockmap->word_count);
    for (uint32_t i = 0; level->line_keys && i < blockmap->word_count; i++) {
        if (blockmap->words[i] < level->map->line_count)
            level->line_keys[i] = ndl_key_of_line(&level->lines[blockmap->words[i]].box);
    }
}

static bool lists_start_with_0(const ndl_blockmap *blockmap)
{
    for (uint32_t i = 0; i < blockmap->columns * blockmap->rows; i++) {
        if (blockmap->words[blockmap->starts[i]])
            return false;
    }
    return true;
}

static uint32_t find_special_flat(const ndl_level *level, const char *name)
{
    uint32_t flat = name ? ndl_assets_find_flat(level->source.assets, name) : NDL_NONE;
    return flat == NDL_NONE ? NO_FLAT : flat;
}

static bool arrange(ndl_level *level)
{
    const ndl_map *map = level->map;
    level->lines = NDL_NEW(&level->arena, ndl_level_line, map->line_count);
    level->sectors = NDL_NEW(&level->arena, ndl_level_sector, map->sector_count);
    level->sector_lines = NDL_NEW(&level->arena, uint32_t, 2 * (size_t)map->line_count);
    level->sight_lines = NDL_NEW(&level->arena, ndl_sight_line, level->tree->seg_count);

    level->passages = NDL_NEW(&level->arena, ndl_passage, 2 * (size_t)map->line_count);
    level->node_parents = NDL_NEW(&level->arena, uint32_t, level->tree->node_count);
    uint32_t *scratch = NDL_NEW(&level->arena, uint32_t, map->sector_count);
    if (level->arena.failed ||
        !ndl_cell_trees_build(&level->locator, level->tree, ndl_map_bounds(map)))
        return false;
    level->sky_flat = find_special_flat(level, "F_SKY1");
    for (size_t i = 0; i < NDL_MOST_LIQUIDS; i++)
        level->liquid_flats[i] =
            find_special_flat(level, level->source.profile->roles->liquids[i].flat);
    for (uint32_t i = 0; i < map->line_count; i++)
        level->lines[i] = arrange_line(level, &map->lines[i]);
    arrange_sectors(level);
    for (uint32_t i = 0; i < map->sector_count; i++)
        level->sectors[i].blocks = blocks_near(level->blockmap, level->sectors[i].bounds);
    find_passages(level, scratch);
    arrange_sight_lines(level);
    find_parents(level);
    level->reject = ndl_map_entry_bytes(level->source.entry, NDL_LUMP_REJECT);
    level->lists_start_with_0 = lists_start_with_0(level->blockmap);
    if (level->source.profile->quirks->snaps_seg_vertices)
        snap_seg_vertices(level);
    index_tags(level);
    find_line_keys(level);
    if (level->arena.failed)
        return false;
    ndl_level_list_things(level);
    ndl_level_find_forces(level);
    ndl_level_find_switches(level);
    return !level->arena.failed;
}

ndl_status ndl_level_create(const ndl_level_source *source, ndl_map *map, ndl_tree *tree,
                            ndl_blockmap *blockmap, ndl_level **out, ndl_error *err)
{
    ndl_level *level = *out = malloc(sizeof *level);
    if (!level) {
        ndl_blockmap_free(blockmap);
        ndl_tree_free(tree);
        ndl_map_free(map);
        return ndl_out_of_memory(err);
    }
    *level =
        (ndl_level){.source = *source, .map = map, .tree = tree, .blockmap = blockmap, .users = 1};
    if (arrange(level))
        return NDL_OK;
    ndl_level_release(level);
    *out = NULL;
    return ndl_out_of_memory(err);
}

ndl_level *ndl_level_share(ndl_level *level)
{
    atomic_fetch_add(&level->users, 1);
    return level;
}

void ndl_level_release(ndl_level *level)
{
    if (!level || atomic_fetch_sub(&level->users, 1) > 1)
        return;
    ndl_blockmap_free(level->blockmap);
    ndl_tree_free(level->tree);
    ndl_map_free(level->map);
    ndl_cell_trees_free(&level->locator);
    free(level->scrollers);
    free(level->forces);
    ndl_arena_free(&level->arena);
    free(level);
}

// Vanilla: P_FindSectorFromLineTag
uint32_t ndl_level_find_tag(const ndl_level *level, int32_t tag, uint32_t start)
{
    ndl_keyed_run run = ndl_keyed_find(level->sector_tags, (uint32_t)tag);
    uint32_t low = 0, high = run.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (run.at[middle].index < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < run.count ? run.at[low].index : NDL_NONE;
}

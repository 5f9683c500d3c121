// Partitioning a map: deciding how each linedef is treated, then growing the tree.
#include <stdlib.h>

#include "base/error.h"
#include "base/sort.h"
#include "map/loader.h"
#include "nodes/bsp/grow.h"
#include "nodes/bsp/polyobjects.h"

// By mappers' convention, lines with these tags are not to be split.
enum { FIRST_PRECIOUS_TAG = 900, LAST_PRECIOUS_TAG = 999 };

typedef struct job {
    const ndl_map *map;
    ndl_tree_rules rules;
    ndl_pool *pool;
    ndl_meter *meter;
    uint8_t *care;
    ndl_error *err;
} job;

static ndl_status partition(const job *j, const ndl_guards *guards, uint64_t share, ndl_bsp **out)
{
    ndl_bsp *bsp = *out = calloc(1, sizeof *bsp);
    if (!bsp || !ndl_outline_make(j->map, j->care, guards->strokes, guards->count, &bsp->arena,
                                  &bsp->outline))
        return ndl_out_of_memory(j->err);
    if (!bsp->outline.stroke_count) {
        ndl_map_describe(j->map, j->err, NDL_ERROR_DAMAGED, "empty-map", "linedef", NDL_NONE,
                         "there is nothing to build: no linedef has both a length and a sidedef");
        return NDL_ERROR_DAMAGED;
    }
    ndl_status status =
        ndl_grow_tree(&bsp->outline, &j->rules, j->pool, j->meter, share, &bsp->shape);
    if (status == NDL_ERROR_CANCELLED)
        return ndl_cancelled(j->err);
    return status ? ndl_out_of_memory(j->err) : NDL_OK;
}

// Such a line draws nothing, on the automap either, and never blocks sight.
static bool shows_nothing(const ndl_map *map, const ndl_line *line)
{
    uint32_t sector = ndl_line_sector(map, line, NDL_FRONT);
    if (sector == NDL_NONE || sector != ndl_line_sector(map, line, NDL_BACK) || line->special ||
        (line->flags & (NDL_LINE_TWO_SIDED | NDL_LINE_SECRET)) != NDL_LINE_TWO_SIDED)
        return false;
    for (int side = 0; side < 2; side++) {
        const char *middle = map->sides[line->side[side]].middle;
        if (middle[0] && middle[0] != '-')
            return false;
    }
    return true;
}

static bool lies_in_own_sector(const ndl_map *map, const ndl_tree *tree, const ndl_line *line)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    uint32_t leaf = ndl_tree_locate(tree, a.x / 2 + b.x / 2, a.y / 2 + b.y / 2);
    return tree->subsectors[leaf].sector == ndl_line_sector(map, line, NDL_FRONT);
}

// The lines of a self-referencing sector show nothing either, but its subsectors need them. A quick
// tree without any such lines tells the two kinds apart.
static ndl_status omit_invisible_lines(const job *j)
{
    const ndl_map *map = j->map;
    for (uint32_t i = 0; i < map->line_count; i++)
        if (shows_nothing(map, &map->lines[i]))
            j->care[i] = NDL_CARE_OMITTED;
    job quick = *j;
    quick.rules = (ndl_tree_rules){.effort = NDL_EFFORT_FAST};
    ndl_bsp *bsp;
    ndl_tree *tree = NULL;
    ndl_status status = partition(&quick, &(ndl_guards){0}, 0, &bsp);
    if (!status)
        status = ndl_bsp_tree(bsp, NDL_NODES_XGL3, &tree, j->err);
    for (uint32_t i = 0; i < map->line_count; i++)
        if (j->care[i] == NDL_CARE_OMITTED &&
            !(tree && lies_in_own_sector(map, tree, &map->lines[i])))
            j->care[i] = NDL_CARE_ORDINARY;
    ndl_tree_free(tree);
    ndl_bsp_free(bsp);
    return status == NDL_ERROR_DAMAGED ? NDL_OK : status; // The map has only such lines.
}

static void warn_of_split_polyobjects(ndl_bsp *bsp, ndl_listener on_warning)
{
    uint32_t *spots = bsp->shape.split_guards;
    if (spots)
        qsort(spots, bsp->shape.split_guard_count, sizeof *spots, ndl_compare_u32);
    for (size_t i = 0; spots && i < bsp->shape.split_guard_count; i++) {
        if (i > 0 && spots[i] == spots[i - 1])
            continue;
        ndl_error fault;
        ndl_map_describe(bsp->outline.map, &fault, NDL_ERROR_LIMIT, "polyobject-split", "thing",
                         spots[i],
                         "polyobject %d, at thing %u, spans more than one subsector, so Hexen may "
                         "draw it wrongly; give it a convex room of its own",
                         bsp->outline.map->things[spots[i]].angle, spots[i]);
        ndl_notify(on_warning, &fault);
    }
}

static ndl_status plan_and_partition(const job *j, ndl_bsp **out)
{
    const ndl_map *map = j->map;
    if (j->rules.skip_invisible_lines || j->rules.picker == NDL_PICKER_WARM) {
        ndl_status status = omit_invisible_lines(j);
        if (status)
            return status;
    }
    for (uint32_t i = 0; i < map->line_count; i++)
        if (map->lines[i].tag >= FIRST_PRECIOUS_TAG && map->lines[i].tag <= LAST_PRECIOUS_TAG &&
            j->care[i] != NDL_CARE_OMITTED)
            j->care[i] = NDL_CARE_PRECIOUS;
    ndl_guards guards = {0};
    bool ready = j->rules.ignore_polyobjects || ndl_protect_polyobjects(map, j->care, &guards);
    ndl_status status =
        ready ? partition(j, &guards, map->line_count, out) : ndl_out_of_memory(j->err);
    free(guards.strokes);
    return status;
}

ndl_status ndl_bsp_build(const ndl_map *map, const ndl_tree_rules *rules, ndl_pool *pool,
                         ndl_meter *meter, ndl_listener on_warning, ndl_bsp **out, ndl_error *err)
{
    *out = NULL;
    job j = {.map = map, .pool = pool, .meter = meter, .err = err};
    if (rules)
        j.rules = *rules;
    if ((unsigned)j.rules.effort > NDL_EFFORT_BEST || (unsigned)j.rules.picker > NDL_PICKER_WARM)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no such effort or picker");
    j.care = calloc((size_t)map->line_count + 1, 1);
    ndl_status status = j.care ? plan_and_partition(&j, out) : ndl_out_of_memory(err);
    free(j.care);
    if (status) {
        ndl_bsp_free(*out);
        *out = NULL;
        return status;
    }
    warn_of_split_polyobjects(*out, on_warning);
    return NDL_OK;
}

void ndl_bsp_free(ndl_bsp *bsp)
{
    if (!bsp)
        return;
    ndl_shape_free(&bsp->shape);
    ndl_arena_free(&bsp->arena);
    free(bsp);
}

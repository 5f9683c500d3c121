// Loading a map in any format, and validating its indices.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "map/loader.h"

typedef struct owned_map {
    ndl_map map;
    ndl_arena arena;
} owned_map;

void ndl_map_describe(const ndl_map *map, ndl_error *fault, ndl_status status, const char *rule,
                      const char *kind, uint32_t index, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    ndl_vdescribe(fault, status, format, args);
    va_end(args);
    ndl_error_prefix(fault, "%s: %s", map->path, map->name.text);
    ndl_error_blame(fault, rule, kind, index);
}

static ndl_status check_vertex(ndl_loader *loader, uint32_t index, int end)
{
    ndl_map *map = loader->map;
    ndl_line *line = &map->lines[index];
    if (line->vertex[end] < map->vertex_count)
        return NDL_OK;
    ndl_error fault;
    if (line->vertex[end] == NDL_NONE)
        ndl_map_describe(map, &fault, NDL_ERROR_DAMAGED, "bad-vertex", "linedef", index,
                         "linedef %u %s at no vertex", index, end ? "ends" : "starts");
    else
        ndl_map_describe(map, &fault, NDL_ERROR_DAMAGED, "bad-vertex", "linedef", index,
                         "linedef %u %s at vertex %u, but the map has %u vertices", index,
                         end ? "ends" : "starts", line->vertex[end], map->vertex_count);
    line->vertex[0] = line->vertex[1] =
        line->vertex[!end] < map->vertex_count ? line->vertex[!end] : 0;
    return ndl_tolerate(loader->options.on_fault, &fault, loader->err);
}

static ndl_status check_side(ndl_loader *loader, uint32_t index, int which)
{
    ndl_map *map = loader->map;
    uint32_t side = map->lines[index].side[which];
    const char *facing = which == NDL_FRONT ? "front" : "back";
    if (side == NDL_NONE || (side < map->side_count && map->sides[side].sector < map->sector_count))
        return NDL_OK;
    ndl_error fault;
    if (side >= map->side_count)
        ndl_map_describe(map, &fault, NDL_ERROR_DAMAGED, "bad-sidedef", "linedef", index,
                         "linedef %u has sidedef %u at its %s, but the map has %u sidedefs", index,
                         side, facing, map->side_count);
    else if (map->sides[side].sector == NDL_NONE)
        ndl_map_describe(map, &fault, NDL_ERROR_DAMAGED, "bad-sector", "sidedef", side,
                         "sidedef %u, at the %s of linedef %u, names no sector", side, facing,
                         index);
    else
        ndl_map_describe(map, &fault, NDL_ERROR_DAMAGED, "bad-sector", "sidedef", side,
                         "sidedef %u, at the %s of linedef %u, names sector %u, but the map has %u "
                         "sectors",
                         side, facing, index, map->sides[side].sector, map->sector_count);
    map->lines[index].side[which] = NDL_NONE;
    return ndl_tolerate(loader->options.on_fault, &fault, loader->err);
}

static ndl_status validate(ndl_loader *loader)
{
    ndl_map *map = loader->map;
    for (uint32_t i = 0; i < map->line_count; i++) {
        for (int k = 0; k < 2; k++) {
            ndl_status status = check_vertex(loader, i, k);
            if (!status)
                status = check_side(loader, i, k);
            if (status)
                return status;
        }
        const uint32_t *ends = map->lines[i].vertex;
        map->line_vertex_count = NDL_MAX(map->line_vertex_count, NDL_MAX(ends[0], ends[1]) + 1);
    }
    if (!map->vertex_count) // Then no linedef can be made harmless.
        map->line_count = map->line_vertex_count = 0;
    for (uint32_t i = 0; i < map->side_count; i++)
        if (map->sides[i].sector >= map->sector_count)
            map->sides[i].sector = NDL_NONE;
    return NDL_OK;
}

static ndl_status read_any_format(ndl_loader *loader)
{
    ndl_map_format format = loader->map->format;
    if (format == NDL_MAP_DOOM || format == NDL_MAP_HEXEN)
        return ndl_read_binary_map(loader);
    if (format == NDL_MAP_UDMF)
        return ndl_read_udmf_map(loader);
    ndl_map_describe(loader->map, loader->err, NDL_ERROR_UNSUPPORTED, "unsupported-format", "lump",
                     loader->entry->marker->index, "this is a Doom 64 map, which is not supported");
    return NDL_ERROR_UNSUPPORTED;
}

ndl_status ndl_map_load(const ndl_map_entry *entry, const ndl_map_options *options, ndl_map **out,
                        ndl_error *err)
{
    *out = NULL;
    owned_map *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    const char *path = entry->marker->wad->path;
    owned->map = (ndl_map){.name = entry->marker->name,
                           .path = ndl_arena_text(&owned->arena, path, strlen(path)),
                           .format = entry->format,
                           .udmf_namespace = ""};
    ndl_loader loader = {.entry = entry, .map = &owned->map, .arena = &owned->arena, .err = err};
    if (options)
        loader.options = *options;
    ndl_status status = owned->arena.failed ? ndl_out_of_memory(err) : read_any_format(&loader);
    if (!status)
        status = validate(&loader);
    if (status)
        ndl_map_free(&owned->map);
    else
        *out = &owned->map;
    return status;
}

void ndl_map_free(ndl_map *map)
{
    if (!map)
        return;
    free(map->vertices);
    free(map->lines);
    free(map->sides);
    free(map->sectors);
    free(map->things);
    ndl_arena_free(&((owned_map *)map)->arena);
    free(map);
}

ndl_box ndl_map_bounds(const ndl_map *map)
{
    if (!map->line_count)
        return (ndl_box){0};
    ndl_box box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (uint32_t i = 0; i < map->line_count; i++) {
        for (int end = 0; end < 2; end++) {
            ndl_vertex v = map->vertices[map->lines[i].vertex[end]];
            box = (ndl_box){NDL_MIN(box.left, v.x), NDL_MIN(box.bottom, v.y),
                            NDL_MAX(box.right, v.x), NDL_MAX(box.top, v.y)};
        }
    }
    return box;
}

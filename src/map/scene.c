// The storage behind a scene.
#include "nodeline/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/memory.h"

ndl_status ndl_scene_create(const ndl_map *map, const ndl_tree *tree, ndl_scene **out,
                            ndl_error *err)
{
    *out = NULL;
    ndl_scene *scene = malloc(sizeof *scene);
    if (!scene)
        return ndl_out_of_memory(err);
    *scene = (ndl_scene){.map = map,
                         .tree = tree,
                         .sectors = calloc(map->sector_count + 1, sizeof *scene->sectors),
                         .sides = calloc(map->side_count + 1, sizeof *scene->sides),
                         .sky_flat = NDL_NONE};
    if (!scene->sectors || !scene->sides) {
        ndl_scene_free(scene);
        return ndl_out_of_memory(err);
    }
    for (uint32_t i = 0; i < map->sector_count; i++)
        scene->sectors[i] = (ndl_scene_sector){.floor = map->sectors[i].floor,
                                               .ceiling = map->sectors[i].ceiling,
                                               .light = map->sectors[i].light,
                                               .first_thing = NDL_NONE};
    for (uint32_t i = 0; i < map->side_count; i++)
        scene->sides[i] = (ndl_scene_side){.x_offset = map->sides[i].x_offset,
                                           .y_offset = map->sides[i].y_offset};
    *out = scene;
    return NDL_OK;
}

ndl_status ndl_scene_add_effects(ndl_scene *scene, ndl_error *err)
{
    if (scene->effects)
        return NDL_OK;
    if (!scene->tranmaps)
        scene->tranmaps = calloc((size_t)scene->map->line_count + 1, sizeof *scene->tranmaps);
    if (scene->tranmaps)
        scene->effects = calloc((size_t)scene->map->sector_count + 1, sizeof *scene->effects);
    if (!scene->effects)
        return ndl_out_of_memory(err);
    for (uint32_t i = 0; i < scene->map->sector_count; i++)
        scene->effects[i] = (ndl_sector_effects){.floor.light_sector = NDL_NONE,
                                                 .ceiling.light_sector = NDL_NONE,
                                                 .heights_sector = NDL_NONE,
                                                 .sky_side = NDL_NONE};
    return NDL_OK;
}

static void *copy_of(const void *items, size_t count, size_t size)
{
    void *copy = calloc(count + 1, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

ndl_status ndl_scene_copy(const ndl_scene *scene, ndl_scene **out, ndl_error *err)
{
    *out = NULL;
    ndl_scene *copy = malloc(sizeof *copy);
    if (!copy)
        return ndl_out_of_memory(err);
    *copy = *scene;
    copy->sectors = copy_of(scene->sectors, scene->map->sector_count, sizeof *scene->sectors);
    copy->sides = copy_of(scene->sides, scene->map->side_count, sizeof *scene->sides);
    copy->things = copy_of(scene->things, scene->thing_count, sizeof *scene->things);
    copy->thing_capacity = scene->thing_count;
    if (scene->effects)
        copy->effects = copy_of(scene->effects, scene->map->sector_count, sizeof *scene->effects);
    if (scene->tranmaps)
        copy->tranmaps = copy_of(scene->tranmaps, scene->map->line_count, sizeof *scene->tranmaps);
    if (!copy->sectors || !copy->sides || !copy->things || !copy->effects != !scene->effects ||
        !copy->tranmaps != !scene->tranmaps) {
        ndl_scene_free(copy);
        return ndl_out_of_memory(err);
    }
    *out = copy;
    return NDL_OK;
}

void ndl_scene_free(ndl_scene *scene)
{
    if (!scene)
        return;
    free(scene->sectors);
    free(scene->sides);
    free(scene->things);
    free(scene->effects);
    free(scene->tranmaps);
    free(scene);
}

void ndl_scene_clear_things(ndl_scene *scene)
{
    for (uint32_t i = 0; i < scene->map->sector_count; i++)
        scene->sectors[i].first_thing = NDL_NONE;
    scene->thing_count = 0;
}

ndl_status ndl_scene_add_thing(ndl_scene *scene, uint32_t sector, const ndl_scene_thing *thing,
                               ndl_error *err)
{
    if (sector >= scene->map->sector_count)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s has no sector %u", scene->map->name.text,
                        sector);
    if (!NDL_RESERVE(scene->things, scene->thing_capacity, (size_t)scene->thing_count + 1))
        return ndl_out_of_memory(err);
    scene->things[scene->thing_count] = *thing;
    scene->things[scene->thing_count].next = scene->sectors[sector].first_thing;
    scene->sectors[sector].first_thing = scene->thing_count++;
    return NDL_OK;
}

void ndl_scene_move_sector(ndl_scene *scene, ndl_sector_move move)
{
    ndl_scene_sector *sector = &scene->sectors[move.sector];
    for (uint32_t i = sector->first_thing; i != NDL_NONE; i = scene->things[i].next) {
        ndl_scene_thing *thing = &scene->things[i];
        thing->z = thing->z == sector->floor
                       ? move.floor
                       : ndl_add(thing->z, ndl_sub(move.ceiling, sector->ceiling));
    }
    sector->floor = move.floor;
    sector->ceiling = move.ceiling;
}

// Opening, finding and splitting visplanes. Part of the walk, and inlined into it.
#ifndef NDL_RENDER_VISPLANES_H
#define NDL_RENDER_VISPLANES_H

#include <string.h>

#include "render/visibility.h"

static inline uint64_t *ndl_plane_marks(const ndl_visibility *v, uint32_t plane)
{
    return v->marks + plane * v->set_words;
}

// Makes sure that a ceiling and a floor can be opened.
static inline bool ndl_reserve_planes(ndl_visibility *v)
{
    ndl_frame *frame = &v->frame;
    size_t needed = (size_t)frame->counts.of[NDL_VISPLANES] + 2;
    if (NDL_RESERVE(frame->planes, frame->plane_capacity, needed) &&
        NDL_RESERVE(v->marks, v->mark_capacity, needed * v->set_words))
        return true;
    v->status = NDL_ERROR_MEMORY;
    return false;
}

static inline uint32_t ndl_open_plane(ndl_visibility *v, ndl_plane_key key, uint32_t next_in_bucket)
{
    uint32_t plane = v->frame.counts.of[NDL_VISPLANES]++;
    v->frame.planes[plane] = (ndl_visplane){key, v->sector, {NDL_NONE, NDL_NONE}, next_in_bucket};
    memset(ndl_plane_marks(v, plane), 0, v->set_words * sizeof *v->marks);
    return plane;
}

// The first visplane with this key. Those that were split off it are never found again.
static inline uint32_t ndl_find_plane(ndl_visibility *v, ndl_plane_key key)
{
    if (key.flat == v->frame.scene->sky_flat)
        key.height = key.light = 0;
    uint32_t hash =
        ((uint32_t)key.height >> 8 ^ key.flat << 20 ^ (uint32_t)key.light) * 0x9E3779B1U;
    ndl_bucket *bucket = &v->buckets[(hash >> 12 ^ hash >> 23) & v->bucket_mask];
    uint32_t first = bucket->stamp == v->frame_stamp ? bucket->plane : NDL_NONE;
    for (uint32_t i = first; i != NDL_NONE; i = v->frame.planes[i].next_in_bucket)
        if (memcmp(&v->frame.planes[i].key, &key, sizeof key) == 0)
            return i;
    *bucket = (ndl_bucket){v->frame_stamp, ndl_open_plane(v, key, first)};
    return bucket->plane;
}

// A visplane holds one run of rows in each column, so one that has any of these is split.
static inline uint32_t ndl_fit_plane(ndl_visibility *v, uint32_t plane, ndl_range columns)
{
    if (ndl_set_find(ndl_plane_marks(v, plane), columns, true) >= columns.end)
        return plane;
    return ndl_open_plane(v, v->frame.planes[plane].key, NDL_NONE);
}

static inline int32_t ndl_floor_special(const ndl_visibility *v, uint32_t sector)
{
    enum { FIRST_HEXEN_FLOW = 150 };
    if (v->target != NDL_TARGET_HERETIC && v->target != NDL_TARGET_HEXEN)
        return 0;
    int32_t special = v->frame.scene->map->sectors[sector].special;
    return v->target == NDL_TARGET_HERETIC || special >= FIRST_HEXEN_FLOW ? special : 0;
}

// Finds the visplanes of the sector in hand. The eye sees no floor from below.
static inline void ndl_find_sector_planes(ndl_visibility *v, uint32_t planes[2])
{
    const ndl_scene *scene = v->frame.scene;
    const ndl_scene_sector *sector = &scene->sectors[v->sector];
    ndl_fixed z = v->frame.eye.view.z;
    planes[NDL_UNDERFOOT] = planes[NDL_OVERHEAD] = NDL_NONE;
    if (sector->floor < z)
        planes[NDL_UNDERFOOT] =
            ndl_find_plane(v, (ndl_plane_key){sector->floor, sector->floor_flat, sector->light,
                                              ndl_floor_special(v, v->sector)});
    if (sector->ceiling > z || sector->ceiling_flat == scene->sky_flat)
        planes[NDL_OVERHEAD] = ndl_find_plane(
            v, (ndl_plane_key){sector->ceiling, sector->ceiling_flat, sector->light, 0});
}

#endif

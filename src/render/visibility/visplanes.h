// Opening and finding visplanes. Part of the walk, and inlined into it.
#ifndef NDL_RENDER_VISIBILITY_VISPLANES_H
#define NDL_RENDER_VISIBILITY_VISPLANES_H

#include <string.h>

#include "render/visibility/visibility.h"

// Makes sure that a ceiling and a floor can be opened.
static inline bool ndl_reserve_planes(ndl_visibility *v)
{
    ndl_draw_list *frame = &v->frame;
    if (NDL_RESERVE(frame->planes, frame->plane_capacity,
                    (size_t)frame->counts.of[NDL_VISPLANES] + 2))
        return true;
    v->status = NDL_ERROR_MEMORY;
    return false;
}

static inline uint32_t ndl_open_plane(ndl_draw_list *frame, ndl_plane_key key, uint32_t sector,
                                      uint32_t walls_before)
{
    uint32_t plane = frame->counts.of[NDL_VISPLANES]++;
    frame->planes[plane] =
        (ndl_visplane){key, sector, {NDL_NONE, NDL_NONE}, NDL_NONE, walls_before};
    return plane;
}

// The first visplane with this key. Those that are split off it are never found again.
static inline uint32_t ndl_find_plane(ndl_visibility *v, ndl_plane_key key, uint32_t sector)
{
    ndl_draw_list *frame = &v->frame;
    if (key.flat == frame->scene->sky_flat)
        key.height = key.light = 0;
    uint32_t hash =
        ((uint32_t)key.height >> 8 ^ key.flat << 20 ^ (uint32_t)key.light) * 0x9E3779B1U;
    ndl_bucket *bucket = &v->buckets[(hash >> 12 ^ hash >> 23) & v->bucket_mask];
    uint32_t first = bucket->stamp == v->frame_stamp ? bucket->plane : NDL_NONE;
    for (uint32_t i = first; i != NDL_NONE; i = frame->planes[i].next_in_bucket) {
        const ndl_plane_key *other = &frame->planes[i].key;
        if (!((other->height ^ key.height) | (other->light ^ key.light) |
              (other->special ^ key.special)) &&
            other->flat == key.flat)
            return i;
    }
    *bucket = (ndl_bucket){v->frame_stamp,
                           ndl_open_plane(frame, key, sector, frame->counts.of[NDL_DRAWSEGS])};
    frame->planes[bucket->plane].next_in_bucket = first;
    return bucket->plane;
}

static inline int32_t ndl_floor_special(const ndl_visibility *v, uint32_t sector)
{
    enum { FIRST_HEXEN_FLOW = 150 };
    if (v->target != NDL_TARGET_HERETIC && v->target != NDL_TARGET_HEXEN)
        return 0;
    int32_t special = v->frame.scene->map->sectors[sector].special;
    return v->target == NDL_TARGET_HERETIC || special >= FIRST_HEXEN_FLOW ? special : 0;
}

// The eye sees no floor from below, and no ceiling but the sky from above.
static inline void ndl_find_sector_planes(ndl_visibility *v, uint32_t number, uint32_t planes[2])
{
    const ndl_scene *scene = v->frame.scene;
    const ndl_scene_sector *sector = &scene->sectors[number];
    ndl_plane_key floor = {sector->floor, sector->floor_flat, sector->light,
                           ndl_floor_special(v, number)};
    ndl_plane_key ceiling = {sector->ceiling, sector->ceiling_flat, sector->light, 0};
    ndl_fixed z = v->frame.eye.view.z;
    planes[NDL_UNDERFOOT] = planes[NDL_OVERHEAD] = NDL_NONE;
    if (!ndl_reserve_planes(v))
        return;
    if (floor.height < z)
        planes[NDL_UNDERFOOT] = ndl_find_plane(v, floor, number);
    if (ceiling.height > z || ceiling.flat == scene->sky_flat)
        planes[NDL_OVERHEAD] = ndl_find_plane(v, ceiling, number);
}

#endif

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
// Vanilla: R_FindPlane
static inline uint32_t ndl_find_plane(ndl_visibility *v, ndl_plane_key key, uint32_t sector)
{
    ndl_draw_list *frame = &v->frame;
    if (key.flat == frame->scene->sky_flat)
        key.height = key.light = 0;
    uint32_t hash =
        ((uint32_t)key.height >> 8 ^ key.flat << 20 ^ (uint32_t)key.light ^ key.surface) *
        0x9E3779B1U;
    ndl_bucket *bucket = &v->buckets[(hash >> 12 ^ hash >> 23) & v->bucket_mask];
    uint32_t first = bucket->stamp == v->frame_stamp ? bucket->plane : NDL_NONE;
    for (uint32_t i = first; i != NDL_NONE; i = frame->planes[i].next_in_bucket) {
        const ndl_plane_key *other = &frame->planes[i].key;
        if (!((other->height ^ key.height) | (other->light ^ key.light) |
              (other->special ^ key.special)) &&
            !((other->flat ^ key.flat) | (other->surface ^ key.surface)))
            return i;
    }
    *bucket = (ndl_bucket){v->frame_stamp,
                           ndl_open_plane(frame, key, sector, frame->counts.of[NDL_DRAWSEGS])};
    frame->planes[bucket->plane].next_in_bucket = first;
    return bucket->plane;
}

static inline int32_t ndl_floor_special(const ndl_visibility *v, uint32_t sector)
{
    if (!v->plane_rules.splits_by_special)
        return 0;
    const ndl_scene *scene = v->frame.scene;
    int32_t special =
        scene->specials ? scene->specials[sector] : scene->map->sectors[sector].special;
    bool is_spent = (uint32_t)special < 32 && v->target_rules.spent_specials >> special & 1;
    return special >= v->plane_rules.least_special && !is_spent ? special : 0;
}

// Completes a key, and returns whether the plane is seen even from behind.
static inline bool ndl_key_surface(const ndl_draw_list *frame, uint32_t number, ndl_plane_key *key)
{
    const ndl_plane_surface *surface = &frame->fronts.surfaces[number];
    key->light = surface->light;
    if (surface->x_offset || surface->y_offset || surface->sky_side != NDL_NONE)
        key->surface = number + 1;
    return surface->has_two_faces;
}

// The eye sees no floor from below, and no ceiling but the sky from above.
// Vanilla: R_Subsector
static inline void ndl_find_sector_planes(ndl_visibility *v, uint32_t number, uint32_t planes[2])
{
    const ndl_draw_list *frame = &v->frame;
    const ndl_scene_sector *sector = &frame->fronts.sectors[number];
    ndl_plane_key floor = {sector->floor, sector->floor_flat, sector->light,
                           ndl_floor_special(v, number), 0};
    ndl_plane_key ceiling = {sector->ceiling, sector->ceiling_flat, sector->light, 0, 0};
    ndl_fixed z = frame->eye.view.z;
    bool sees_floor = floor.height < z;
    bool sees_ceiling = ceiling.height > z || ceiling.flat == frame->scene->sky_flat;
    if (frame->fronts.surfaces) {
        sees_floor |= ndl_key_surface(frame, 2 * number + NDL_UNDERFOOT, &floor);
        sees_ceiling |= ndl_key_surface(frame, 2 * number + NDL_OVERHEAD, &ceiling);
    }
    planes[NDL_UNDERFOOT] = planes[NDL_OVERHEAD] = NDL_NONE;
    if (!ndl_reserve_planes(v))
        return;
    if (sees_floor)
        planes[NDL_UNDERFOOT] = ndl_find_plane(v, floor, number);
    if (sees_ceiling)
        planes[NDL_OVERHEAD] = ndl_find_plane(v, ceiling, number);
}

#endif

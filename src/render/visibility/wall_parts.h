// What a seg has to show, from the sectors on its two sides. Part of the walk, and inlined into it.
#ifndef NDL_RENDER_VISIBILITY_WALL_PARTS_H
#define NDL_RENDER_VISIBILITY_WALL_PARTS_H

#include "render/visibility/visibility.h"

// Without a branch: which way these conditions go cannot be predicted.
static inline uint32_t ndl_if(bool condition, uint32_t bits)
{
    return bits & (0U - condition);
}

// Hexen's floors flow by their special, so its lines part floors that differ in nothing else.
static inline bool ndl_specials_differ(const ndl_visibility *v, uint32_t front, uint32_t back)
{
    const ndl_sector *sectors = v->frame.scene->map->sectors;
    return v->plane_rules.marks_by_special && sectors[front].special != sectors[back].special;
}

static inline bool ndl_surfaces_differ(const ndl_draw_list *frame, uint32_t front, uint32_t back,
                                       uint32_t side)
{
    const ndl_plane_surface *a = &frame->fronts.surfaces[2 * front + side];
    const ndl_plane_surface *b = &frame->backs.surfaces[2 * back + side];
    return a->light != b->light || a->x_offset != b->x_offset || a->y_offset != b->y_offset ||
           a->sky_side != b->sky_side;
}

// Bits for ndl_wall.parts, or 0 for a line that changes nothing, such as a trigger. Whether the eye
// can see the floor and ceiling, and whether there is room for the textures, is decided later.
static inline uint32_t ndl_wall_parts(const ndl_visibility *v, uint32_t sector,
                                      const ndl_face *face)
{
    if (face->back == NDL_NONE)
        return NDL_PART_SOLID | NDL_PART_CEILING | NDL_PART_FLOOR;
    const ndl_scene *scene = v->frame.scene;
    const ndl_scene_sector *front = &v->frame.fronts.sectors[sector];
    const ndl_scene_sector *back = &v->frame.backs.sectors[face->back];
    const ndl_scene_side *side = &scene->sides[face->side];
    ndl_fixed z = v->frame.eye.view.z;

    bool shut_above = back->floor >= front->ceiling, shut_below = back->ceiling <= front->floor;
    bool both = shut_above | shut_below | (front->light != back->light);
    bool stepped = front->ceiling != back->ceiling;
    bool ceiling = both | (front->ceiling_flat != back->ceiling_flat) |
                   (stepped & (front->ceiling_flat != scene->sky_flat));
    bool floor = both | (front->floor != back->floor) | (front->floor_flat != back->floor_flat) |
                 ndl_specials_differ(v, sector, face->back);
    bool masked = side->middle;
    const ndl_plane_surface *surfaces = v->frame.fronts.surfaces;
    if (surfaces) {
        ceiling |= ndl_surfaces_differ(&v->frame, sector, face->back, NDL_OVERHEAD);
        floor |= ndl_surfaces_differ(&v->frame, sector, face->back, NDL_UNDERFOOT);
    }
    if (!(ceiling | floor | masked | stepped))
        return 0;
    if (surfaces) {
        ceiling |= surfaces[2 * sector + NDL_OVERHEAD].is_always_bounded;
        floor |= surfaces[2 * sector + NDL_UNDERFOOT].is_always_bounded;
    }
    bool hides_above = masked | (front->ceiling < back->ceiling) | (back->ceiling < z);
    bool hides_below = masked | (front->floor > back->floor) | (back->floor > z);
    return NDL_PART_OPENING | ndl_if(ceiling, NDL_PART_CEILING) | ndl_if(floor, NDL_PART_FLOOR) |
           ndl_if(masked, NDL_PART_MASKED) | ndl_if(hides_above, NDL_PART_HIDES_ABOVE) |
           ndl_if(hides_below, NDL_PART_HIDES_BELOW) | ndl_if(shut_above, NDL_PART_SHUT_ABOVE) |
           ndl_if(shut_below, NDL_PART_SHUT_BELOW);
}

// Finds a drawseg's heights above the eye, and returns its parts as they finally are.
static inline uint32_t ndl_measure_wall(const ndl_visibility *v, const ndl_wall *wall,
                                        ndl_fixed heights[NDL_EDGE_COUNT])
{
    const ndl_scene *scene = v->frame.scene;
    const ndl_scene_side *side = &scene->sides[wall->face->side];
    const ndl_scene_sector *front = &v->frame.fronts.sectors[wall->sector];
    const ndl_scene_sector *back =
        wall->parts & NDL_PART_SOLID ? front : &v->frame.backs.sectors[wall->face->back];
    const uint32_t *planes = v->sector_memos[wall->sector].planes;
    ndl_fixed z = v->frame.eye.view.z;
    heights[NDL_EDGE_TOP] = ndl_sub(ndl_wall_ceiling(scene, front, back), z);
    heights[NDL_EDGE_UPPER] = ndl_sub(back->ceiling, z);
    heights[NDL_EDGE_LOWER] = ndl_sub(back->floor, z);
    heights[NDL_EDGE_BOTTOM] = ndl_sub(front->floor, z);
    bool upper = (heights[NDL_EDGE_UPPER] < heights[NDL_EDGE_TOP]) & (side->upper != 0);
    bool lower = (heights[NDL_EDGE_LOWER] > heights[NDL_EDGE_BOTTOM]) & (side->lower != 0);
    uint32_t unseen = ndl_if(planes[NDL_OVERHEAD] == NDL_NONE, NDL_PART_CEILING) |
                      ndl_if(planes[NDL_UNDERFOOT] == NDL_NONE, NDL_PART_FLOOR);
    return (wall->parts & ~unseen) | ndl_if(upper, NDL_PART_UPPER) | ndl_if(lower, NDL_PART_LOWER);
}

// From the eye to its line, at exact precision.
static inline ndl_fixed ndl_wall_distance(const ndl_visibility *v, const ndl_wall *wall)
{
    ndl_face_memo *memo = &v->face_memos[wall->memo];
    if (!memo->measured) {
        memo->distance = ndl_exact_line_of(&v->frame, wall->face, memo->arc.left).distance;
        memo->measured = true;
    }
    return memo->distance;
}

#endif

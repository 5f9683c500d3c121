// Turning the visible part of a seg into a drawseg. Part of the walk, and inlined into it.
#ifndef NDL_RENDER_DRAWSEGS_H
#define NDL_RENDER_DRAWSEGS_H

#include "render/fine.h"
#include "render/visplanes.h"

// Columns of wall that one frame may hold: 400 MB, and 8,000 layers of a 4K picture.
#define NDL_MAX_WALL_COLUMNS ((size_t)1 << 25)

// What all the ranges of one seg have in common.
typedef struct ndl_wall_shape {
    uint32_t parts;
    uint32_t lists;                    // Each takes one of the original's openings for each column.
    ndl_fixed heights[NDL_EDGE_COUNT]; // Above the eye.
} ndl_wall_shape;

static inline uint32_t ndl_if(bool condition, uint32_t bits)
{
    return bits & (0U - condition);
}

// Hexen's floors flow by their special, so its lines part floors that differ in nothing else.
static inline bool ndl_specials_differ(const ndl_visibility *v, const ndl_face *face)
{
    const ndl_sector *sectors = v->frame.scene->map->sectors;
    return v->target == NDL_TARGET_HEXEN &&
           sectors[v->sector].special != sectors[face->back].special;
}

// Returns false for a line that changes nothing, such as a trigger.
static inline bool ndl_shape_opening(const ndl_visibility *v, const ndl_face *face,
                                     ndl_wall_shape *shape)
{
    const ndl_scene *scene = v->frame.scene;
    const ndl_scene_sector *front = &scene->sectors[v->sector], *back = &scene->sectors[face->back];
    const ndl_scene_side *side = &scene->sides[face->side];
    ndl_fixed z = v->frame.eye.view.z;
    ndl_fixed top = ndl_sub(ndl_wall_ceiling(scene, front, back), z);
    ndl_fixed upper = ndl_sub(back->ceiling, z), lower = ndl_sub(back->floor, z);
    ndl_fixed bottom = ndl_sub(front->floor, z);

    bool shut_above = back->floor >= front->ceiling, shut_below = back->ceiling <= front->floor;
    bool both = shut_above | shut_below | (front->light != back->light);
    bool ceiling = both | (top != upper) | (front->ceiling_flat != back->ceiling_flat);
    bool floor = both | (bottom != lower) | (front->floor_flat != back->floor_flat) |
                 ndl_specials_differ(v, face);
    bool masked = side->middle;
    bool hides_above = masked | (front->ceiling < back->ceiling) | (back->ceiling < z);
    bool hides_below = masked | (front->floor > back->floor) | (back->floor > z);

    *shape = (ndl_wall_shape){
        .parts = ndl_if(ceiling, NDL_PART_CEILING) | ndl_if(floor, NDL_PART_FLOOR) |
                 ndl_if((upper < top) & (side->upper != 0), NDL_PART_UPPER) |
                 ndl_if((lower > bottom) & (side->lower != 0), NDL_PART_LOWER) |
                 ndl_if(masked, NDL_PART_MASKED) | ndl_if(hides_above, NDL_PART_HIDES_ABOVE) |
                 ndl_if(hides_below, NDL_PART_HIDES_BELOW) |
                 ndl_if(shut_above, NDL_PART_SHUT_ABOVE) | ndl_if(shut_below, NDL_PART_SHUT_BELOW),
        .lists = (uint32_t)(masked + (hides_above & !shut_above) + (hides_below & !shut_below)),
        .heights = {top, upper, lower, bottom}};
    return ceiling | floor | masked | (front->ceiling != back->ceiling);
}

static inline bool ndl_shape_wall(const ndl_visibility *v, const ndl_face *face,
                                  ndl_wall_shape *shape)
{
    if (face->back == NDL_NONE) {
        const ndl_scene_sector *front = &v->frame.scene->sectors[v->sector];
        ndl_fixed top = ndl_sub(front->ceiling, v->frame.eye.view.z);
        ndl_fixed bottom = ndl_sub(front->floor, v->frame.eye.view.z);
        *shape = (ndl_wall_shape){.parts = NDL_PART_SOLID | NDL_PART_CEILING | NDL_PART_FLOOR,
                                  .heights = {top, top, bottom, bottom}};
    } else if (!ndl_shape_opening(v, face, shape)) {
        return false;
    }
    shape->parts &= ~(ndl_if(v->planes[NDL_OVERHEAD] == NDL_NONE, NDL_PART_CEILING) |
                      ndl_if(v->planes[NDL_UNDERFOOT] == NDL_NONE, NDL_PART_FLOOR));
    return true;
}

static inline void ndl_project_wall(const ndl_frame *frame, ndl_face_memo *memo, ndl_wall *wall,
                                    const ndl_fixed *heights, ndl_edge *edges, bool exact)
{
    if (!exact) {
        ndl_fine_project_wall(frame, wall, heights, edges);
        return;
    }
    if (!memo->measured) {
        memo->distance = ndl_exact_line_of(frame, wall->face, memo->arc.left).distance;
        memo->measured = true;
    }
    ndl_exact_scale_wall(frame, wall, memo->distance);
    for (int i = 0; i < NDL_EDGE_COUNT; i++)
        edges[i] = ndl_exact_edge(frame->lens, wall, heights[i],
                                  i == NDL_EDGE_UPPER || i == NDL_EDGE_BOTTOM);
}

// Keeps the wall for the drawing stage, and clips with it.
static inline void ndl_record_wall(ndl_visibility *v, ndl_wall *wall, const ndl_clip_job *job)
{
    ndl_frame *frame = &v->frame;
    uint32_t number = frame->counts.of[NDL_DRAWSEGS];
    size_t column_count = frame->column_count + (size_t)(wall->columns.end - wall->columns.start);
    if (column_count > NDL_MAX_WALL_COLUMNS) {
        v->status = NDL_ERROR_LIMIT;
        return;
    }
    if (!NDL_RESERVE(frame->walls, frame->wall_capacity, (size_t)number + 1) ||
        !NDL_RESERVE(frame->columns, frame->column_capacity, column_count)) {
        v->status = NDL_ERROR_MEMORY;
        return;
    }
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        if (wall->parts & NDL_PART_CEILING << side) {
            wall->next[side] = frame->planes[v->planes[side]].first_wall[side];
            frame->planes[v->planes[side]].first_wall[side] = number;
        }
    }
    wall->first_column = (uint32_t)frame->column_count;
    frame->walls[number] = *wall;
    frame->column_count = column_count;
    ndl_clip(frame->lens, v->windows, job, frame->columns + wall->first_column);
}

static inline void ndl_add_drawseg(ndl_visibility *v, ndl_face_memo *memo,
                                   const ndl_wall_shape *shape, ndl_range columns, bool exact)
{
    ndl_counts *counts = &v->frame.counts;
    if (counts->of[NDL_DRAWSEGS] == v->request.max_drawsegs || !ndl_reserve_planes(v))
        return;
    ndl_wall wall = {.face = &v->faces[memo->face],
                     .sector = v->sector,
                     .parts = shape->parts,
                     .columns = columns,
                     .openings = shape->lists * (uint32_t)(columns.end - columns.start)};
    ndl_clip_job job;
    job.columns = columns;
    job.parts = shape->parts;
    ndl_project_wall(&v->frame, memo, &wall, shape->heights, job.edges, exact);
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        if (wall.parts & NDL_PART_CEILING << side) {
            v->planes[side] = ndl_fit_plane(v, v->planes[side], columns);
            job.marks[side] = ndl_plane_marks(v, v->planes[side]);
        }
    }
    if (v->request.record)
        ndl_record_wall(v, &wall, &job);
#if NDL_WITH_AVX2
    else if (v->use_avx2)
        ndl_clip_avx2(v->windows, &job);
#endif
    else
        ndl_clip(v->frame.lens, v->windows, &job, NULL);
    counts->of[NDL_DRAWSEGS]++;
    counts->of[NDL_OPENINGS] += wall.openings;
}

#endif

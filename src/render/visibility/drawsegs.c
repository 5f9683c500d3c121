// Projecting each drawseg, clipping with it, and splitting the visplanes that it would overlap.
#include "render/visibility/fine.h"
#include "render/visibility/visplanes.h"
#include "render/visibility/wall_parts.h"

// Columns of wall that one frame may hold: 400 MB, and 5,000 layers of a 4K picture.
#define MAX_WALL_COLUMNS ((size_t)20 << 20)

// Gives the visplanes from `first` on an empty set of marks.
static bool clear_marks(ndl_visibility *v, uint32_t first)
{
    size_t start = first * v->set_words, end = v->frame.counts.of[NDL_VISPLANES] * v->set_words;
    if (!NDL_RESERVE(v->marks, v->mark_capacity, end + 1)) {
        v->status = NDL_ERROR_MEMORY;
        return false;
    }
    memset(v->marks + start, 0, (end - start) * sizeof *v->marks);
    return true;
}

// A visplane holds one run of rows in each column, so one that has any of the wall's is split.
// Vanilla: R_CheckPlane
static bool fit_planes(ndl_visibility *v, uint32_t number, uint32_t planes[2])
{
    ndl_draw_list *frame = &v->frame;
    ndl_wall *wall = &frame->walls[number];
    uint32_t known = frame->counts.of[NDL_VISPLANES];
    if (!ndl_reserve_planes(v))
        return false;
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        if (!(wall->parts & (uint32_t)NDL_PART_CEILING << side))
            continue;
        if (ndl_set_find(v->marks + planes[side] * v->set_words, wall->columns, true) <
            wall->columns.end)
            planes[side] =
                ndl_open_plane(frame, frame->planes[planes[side]].key, wall->sector, number);
        wall->next[side] = frame->planes[planes[side]].first_wall[side];
        frame->planes[planes[side]].first_wall[side] = number;
    }
    return clear_marks(v, known);
}

static ndl_rows *reserve_runs(ndl_visibility *v, ndl_wall *wall)
{
    ndl_draw_list *frame = &v->frame;
    wall->first_column = (uint32_t)frame->column_count;
    frame->column_count += ndl_padded_width(wall->columns);
    if (frame->column_count > MAX_WALL_COLUMNS)
        v->status = NDL_ERROR_LIMIT;
    else if (!NDL_RESERVE(frame->runs, frame->run_capacity,
                          frame->column_count * NDL_RUN_KINDS + NDL_RUN_CHUNK))
        v->status = NDL_ERROR_MEMORY;
    return v->status ? NULL : frame->runs + (size_t)wall->first_column * NDL_RUN_KINDS;
}

// Vanilla: R_StoreWallRange
void ndl_project_wall(const ndl_visibility *v, ndl_wall *wall, ndl_clip_job *job)
{
    job->parts = wall->parts = ndl_measure_wall(v, wall, wall->heights);
    job->columns = wall->columns;
    job->runs = NULL;
    if (v->frame.projection->exact) {
        ndl_exact_scale_wall(&v->frame, wall, ndl_wall_distance(v, wall));
        ndl_exact_edges(v->frame.projection, wall, job->edges);
    } else {
        ndl_fine_project_wall(&v->frame, wall, job->edges);
    }
}

void ndl_clip_drawsegs(ndl_visibility *v)
{
    ndl_draw_list *frame = &v->frame;
    for (int32_t x = 0; x < frame->projection->width; x++) {
        v->windows.above[x] = -1;
        v->windows.below[x] = (int16_t)frame->projection->height;
    }
    uint32_t planes[2] = {0}; // Those that the subsector in hand is filling.
    clear_marks(v, 0);
    for (uint32_t i = 0; i < frame->counts.of[NDL_DRAWSEGS] && !v->status; i++) {
        ndl_wall *wall = &frame->walls[i];
        if (wall->parts & NDL_PART_NEW_SUBSECTOR)
            memcpy(planes, v->sector_memos[wall->sector].planes, sizeof planes);
        ndl_clip_job job;
        ndl_project_wall(v, wall, &job);
        job.runs = v->request.goal == NDL_PREPARE_TO_DRAW ? reserve_runs(v, wall) : NULL;
        if (!fit_planes(v, i, planes))
            return;
        for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++)
            job.marks[side] =
                v->marks + v->set_words * ndl_if(wall->parts & (uint32_t)NDL_PART_CEILING << side,
                                                 planes[side]);
        v->kernels.clip(frame->projection, v->windows, &job);
    }
}

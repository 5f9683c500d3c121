#include "render/visibility/clip.h"

#include "base/memory.h"
#include "render/visibility/column_set.h"

static int32_t row_at(const ndl_projection *projection, const ndl_clip_job *job, ndl_edge_kind kind,
                      int32_t x)
{
    ndl_edge edge = job->edges[kind];
    return (int32_t)((int64_t)(edge.first + edge.step * (uint64_t)(x - job->columns.start)) >>
                     ndl_edge_bits(projection));
}

static int16_t on_screen(const ndl_projection *projection, int32_t row)
{
    return (int16_t)NDL_MIN(NDL_MAX(row, 0), projection->height);
}

void ndl_clip(const ndl_projection *projection, ndl_windows windows, const ndl_clip_job *job,
              ndl_wall_column *out)
{
    uint32_t parts = job->parts;
    for (int32_t x = job->columns.start; x < job->columns.end; x++) {
        int32_t open_top = windows.above[x] + 1, open_end = windows.below[x];
        int32_t top = NDL_MAX(row_at(projection, job, NDL_EDGE_TOP, x), open_top);
        int32_t end = NDL_MIN(row_at(projection, job, NDL_EDGE_BOTTOM, x), open_end);
        if (parts & NDL_PART_CEILING && open_top < NDL_MIN(top, open_end))
            ndl_set_add(job->marks[NDL_OVERHEAD], x);
        if (parts & NDL_PART_FLOOR && NDL_MAX(end, open_top) < open_end)
            ndl_set_add(job->marks[NDL_UNDERFOOT], x);

        int32_t window_top = parts & (NDL_PART_CEILING | NDL_PART_UPPER) ? top : open_top;
        if (parts & NDL_PART_UPPER)
            window_top =
                NDL_MAX(NDL_MIN(row_at(projection, job, NDL_EDGE_UPPER, x), open_end), top);
        windows.above[x] =
            (int16_t)((projection->exact ? window_top : on_screen(projection, window_top)) - 1);

        int32_t window_end = parts & (NDL_PART_FLOOR | NDL_PART_LOWER) ? end : open_end;
        if (parts & NDL_PART_LOWER)
            window_end = NDL_MIN(
                NDL_MAX(row_at(projection, job, NDL_EDGE_LOWER, x), windows.above[x] + 1), end);
        windows.below[x] =
            (int16_t)(projection->exact ? window_end : on_screen(projection, window_end));

        if (out)
            *out++ = (ndl_wall_column){
                on_screen(projection, open_top),   on_screen(projection, top),
                on_screen(projection, window_top), on_screen(projection, window_end),
                on_screen(projection, end),        on_screen(projection, open_end)};
    }
}

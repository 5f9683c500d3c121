#include "render/visibility/clip.h"

#include "base/memory.h"
#include "render/visibility/column_set.h"

static int32_t row_at(const ndl_lens *lens, const ndl_clip_job *job, ndl_edge_kind kind, int32_t x)
{
    ndl_edge edge = job->edges[kind];
    return (int32_t)((int64_t)(edge.first + edge.step * (uint64_t)(x - job->columns.start)) >>
                     ndl_edge_bits(lens));
}

static int16_t on_screen(const ndl_lens *lens, int32_t row)
{
    return (int16_t)NDL_MIN(NDL_MAX(row, 0), lens->height);
}

void ndl_clip(const ndl_lens *lens, ndl_windows windows, const ndl_clip_job *job,
              ndl_wall_column *out)
{
    uint32_t parts = job->parts;
    for (int32_t x = job->columns.start; x < job->columns.end; x++) {
        int32_t open_top = windows.above[x] + 1, open_end = windows.below[x];
        int32_t top = NDL_MAX(row_at(lens, job, NDL_EDGE_TOP, x), open_top);
        int32_t end = NDL_MIN(row_at(lens, job, NDL_EDGE_BOTTOM, x), open_end);
        if (parts & NDL_PART_CEILING && open_top < NDL_MIN(top, open_end))
            ndl_set_add(job->marks[NDL_OVERHEAD], x);
        if (parts & NDL_PART_FLOOR && NDL_MAX(end, open_top) < open_end)
            ndl_set_add(job->marks[NDL_UNDERFOOT], x);

        int32_t window_top = parts & (NDL_PART_CEILING | NDL_PART_UPPER) ? top : open_top;
        if (parts & NDL_PART_UPPER)
            window_top = NDL_MAX(NDL_MIN(row_at(lens, job, NDL_EDGE_UPPER, x), open_end), top);
        windows.above[x] = (int16_t)((lens->exact ? window_top : on_screen(lens, window_top)) - 1);

        int32_t window_end = parts & (NDL_PART_FLOOR | NDL_PART_LOWER) ? end : open_end;
        if (parts & NDL_PART_LOWER)
            window_end =
                NDL_MIN(NDL_MAX(row_at(lens, job, NDL_EDGE_LOWER, x), windows.above[x] + 1), end);
        windows.below[x] = (int16_t)(lens->exact ? window_end : on_screen(lens, window_end));

        if (out)
            *out++ = (ndl_wall_column){on_screen(lens, open_top),   on_screen(lens, top),
                                       on_screen(lens, window_top), on_screen(lens, window_end),
                                       on_screen(lens, end),        on_screen(lens, open_end)};
    }
}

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

static ndl_rows run_of(const ndl_projection *projection, int32_t start, int32_t end)
{
    ndl_rows rows = {on_screen(projection, start), on_screen(projection, end)};
    return rows.start < rows.end ? rows : NDL_NO_ROWS;
}

// Vanilla: R_RenderSegLoop
void ndl_clip(const ndl_projection *projection, ndl_windows windows, const ndl_clip_job *job)
{
    uint32_t parts = job->parts;
    size_t stride = ndl_padded_width(job->columns);
    for (size_t kind = 1; job->runs && kind <= NDL_RUN_KINDS; kind++)
        for (size_t i = 1; i <= NDL_RUN_CHUNK; i++)
            job->runs[kind * stride - i] = NDL_NO_ROWS;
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

        if (!job->runs)
            continue;
        ndl_rows *out = job->runs + (x - job->columns.start);
        bool is_open = on_screen(projection, open_top) < on_screen(projection, open_end);
        out[NDL_RUN_CEILING * stride] = run_of(projection, open_top, NDL_MIN(top, open_end));
        out[NDL_RUN_FLOOR * stride] = run_of(projection, NDL_MAX(end, open_top), open_end);
        out[NDL_RUN_UPPER * stride] =
            run_of(projection, top, parts & NDL_PART_SOLID ? end : window_top);
        out[NDL_RUN_LOWER * stride] = is_open ? run_of(projection, window_end, end) : NDL_NO_ROWS;
        out[NDL_RUN_WINDOW * stride] =
            (ndl_rows){on_screen(projection, window_top), on_screen(projection, window_end)};
    }
}

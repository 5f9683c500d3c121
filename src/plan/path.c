#include "plan/path.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { HUNDREDTHS = 100 };

void ndl_path_add(ndl_path *path, ndl_path_point point)
{
    if (NDL_RESERVE(path->points, path->capacity, path->count + 1))
        path->points[path->count++] = point;
    else
        path->failed = true;
}

void ndl_path_to(ndl_path *path, double x, double y, bool starts)
{
    ndl_path_add(path, (ndl_path_point){.x = (float)x, .y = (float)y, .starts = starts});
}

void ndl_path_line(ndl_path *path, double x0, double y0, double x1, double y1)
{
    size_t last = path->count - 1;
    if (!path->count || path->points[last].x != (float)x0 || path->points[last].y != (float)y0)
        ndl_path_to(path, x0, y0, true);
    ndl_path_to(path, x1, y1, false);
}

void ndl_path_box(ndl_path *path, double left, double top, double right, double bottom)
{
    ndl_path_to(path, left, top, true);
    ndl_path_to(path, right, top, false);
    ndl_path_to(path, right, bottom, false);
    ndl_path_to(path, left, bottom, false);
}

void ndl_path_free(ndl_path *path)
{
    free(path->points);
    *path = (ndl_path){0};
}

// A minus sign parts two numbers by itself.
static void write_hundredths(ndl_writer *w, long long value, const char *separator)
{
    long long whole = llabs(value) / HUNDREDTHS, part = llabs(value) % HUNDREDTHS;
    ndl_write_format(w, "%s%lld", value < 0 ? "-" : separator, whole);
    if (part)
        ndl_write_format(w, part % 10 ? ".%02lld" : ".%lld", part % 10 ? part : part / 10);
}

void ndl_write_number(ndl_writer *w, double value)
{
    write_hundredths(w, llround(value * HUNDREDTHS), "");
}

void ndl_write_path(ndl_writer *w, const ndl_path_point *points, size_t count)
{
    long long x = 0, y = 0;
    for (size_t i = 0; i < count; i++) {
        long long dx = llround((double)points[i].x * HUNDREDTHS) - x;
        long long dy = llround((double)points[i].y * HUNDREDTHS) - y;
        bool starts = points[i].starts || i == 0;
        if (starts)
            ndl_write_text(w, "m");
        write_hundredths(w, dx, starts ? "" : " ");
        write_hundredths(w, dy, " ");
        if (starts && (i + 1 == count || points[i + 1].starts))
            ndl_write_text(w, "h0");
        x += dx;
        y += dy;
    }
}

// Lists of points, which make lines, areas or marks.
#ifndef NDL_PLAN_PATH_H
#define NDL_PLAN_PATH_H

#include "base/writer.h"

typedef struct ndl_path_point {
    float x, y;
    bool starts;           // It is not joined to the point before.
    int16_t radius, angle; // Of a mark, in map units and degrees.
} ndl_path_point;

// A zeroed struct is an empty path. Running out of memory is sticky.
typedef struct ndl_path {
    ndl_path_point *points;
    size_t count, capacity;
    bool failed;
} ndl_path;

void ndl_path_add(ndl_path *path, ndl_path_point point);
void ndl_path_to(ndl_path *path, double x, double y, bool starts);

// Carries on from the last point if the line starts there.
void ndl_path_line(ndl_path *path, double x0, double y0, double x1, double y1);

void ndl_path_box(ndl_path *path, double left, double top, double right, double bottom);
void ndl_path_free(ndl_path *path);

// To two decimal places at most, in any locale.
void ndl_write_number(ndl_writer *w, double value);

// In SVG's syntax, with relative steps. A point on its own is a line of no length.
void ndl_write_path(ndl_writer *w, const ndl_path_point *points, size_t count);

#endif

// What a sheet is painted on: an SVG document or pixels. Lengths are in pixels, and y runs down.
#ifndef NDL_PLAN_CANVAS_H
#define NDL_PLAN_CANVAS_H

#include "plan/path.h"

typedef struct ndl_paint {
    uint32_t colour;
    double opacity;
    double width;     // Of a line with round ends. 0 fills the loops instead.
    bool is_floor;    // Adds the area to the floor. All such paint comes before any of the next.
    bool only_floor;  // Leaves all else alone.
    const char *name; // A constant to group it under, for those who edit the picture. May be NULL.
} ndl_paint;

typedef struct ndl_label {
    double x, y; // Of the baseline's left end, or its right if `ends_here`.
    double size; // The height of a capital.
    uint32_t colour;
    bool ends_here;
    double room; // The text is cut short to about this width.
} ndl_label;

typedef struct ndl_plan_canvas ndl_plan_canvas;
struct ndl_plan_canvas {
    void (*paint)(ndl_plan_canvas *canvas, const ndl_paint *paint, const ndl_path *path);
    // `text` is as ndl_printable leaves it.
    void (*write)(ndl_plan_canvas *canvas, const ndl_label *label, const char *text);
    // Frees the canvas whatever the result.
    ndl_status (*finish)(ndl_plan_canvas *canvas, ndl_buffer *out, ndl_error *err);
};

// These return NULL if memory runs out.
ndl_plan_canvas *ndl_svg_canvas(uint32_t width, uint32_t height, const char *title);
ndl_plan_canvas *ndl_png_canvas(uint32_t width, uint32_t height);

// Adds the strokes of `text`, in capitals, to `path`.
void ndl_letter(ndl_path *path, const ndl_label *label, const char *text);

#endif

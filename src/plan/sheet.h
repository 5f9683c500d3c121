// A drawing laid out on a canvas, between a title and a legend.
#ifndef NDL_PLAN_SHEET_H
#define NDL_PLAN_SHEET_H

#include "plan/canvas.h"
#include "plan/drawing.h"
#include "plan/heat.h"

// Lengths are in pixels.
typedef struct ndl_sheet {
    const ndl_drawing *drawing;
    const ndl_heat_map *heat; // May be NULL.
    ndl_plan_canvas *canvas;
    ndl_path scratch; // Empty between paints.
    double width, height;
    double unit;        // What one pixel of the legend becomes,
    double weight;      // and of an ink's size. Unlike text, lines may go on shrinking.
    double top, bottom; // Of the part that the map has.
    double scale;       // Pixels in a map unit.
    double grid;        // Map units between the lines of the grid.
} ndl_sheet;

// Paints the scratch path and empties it.
void ndl_sheet_paint(ndl_sheet *sheet, ndl_paint paint);

void ndl_sheet_box(ndl_sheet *sheet, ndl_paint paint, double x, double y, double width,
                   double height);

// `angle` is in degrees.
void ndl_sheet_mark(ndl_sheet *sheet, const ndl_ink_style *style, double x, double y, double radius,
                    int angle);

// ---- legend.c ----

// These need only the sheet's drawing, heat, width and unit.
double ndl_title_height(const ndl_sheet *sheet);
double ndl_legend_height(const ndl_sheet *sheet);

void ndl_draw_title(ndl_sheet *sheet, const ndl_map *map);
void ndl_draw_legend(ndl_sheet *sheet);

#endif

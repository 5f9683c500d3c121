#include "plan/sheet.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/memory.h"

enum { USUAL_WIDTH = 1600, MARGIN = 32, LEAST_GRID_GAP = 56, FINEST_GRID = 8 };
static const double LEAST_UNIT = 0.8, LEAST_WEIGHT = 0.4, FLATTEST = 0.3, TALLEST = 1.25;
static const double OUTLINED_FROM = 3, OUTLINE_WIDTH = 2.5; // Large marks get a dark edge.

void ndl_sheet_paint(ndl_sheet *sheet, ndl_paint paint)
{
    sheet->canvas->paint(sheet->canvas, &paint, &sheet->scratch);
    sheet->scratch.count = 0;
}

void ndl_sheet_box(ndl_sheet *sheet, ndl_paint paint, double x, double y, double width,
                   double height)
{
    ndl_path_box(&sheet->scratch, round(x), round(y), round(x + width), round(y + height));
    ndl_sheet_paint(sheet, paint);
}

void ndl_sheet_mark(ndl_sheet *sheet, const ndl_ink_style *style, double x, double y, double radius,
                    int angle)
{
    const ndl_mark_shape *shape = ndl_shape_of(style->form);
    ndl_paint paint = {style->colour, style->opacity, .name = ndl_plan_layer_name(style->layer)};
    if (!shape->count) {
        paint.width = 2 * radius;
        ndl_path_to(&sheet->scratch, x, y, true);
    }
    ndl_angle facing =
        style->form == NDL_FORM_ARROW ? (ndl_angle)((int64_t)angle * NDL_ANGLE_90 / 90) : 0;
    double east = ndl_to_real(ndl_cosine(facing)) * radius;
    double north = ndl_to_real(ndl_sine(facing)) * radius;
    for (uint32_t i = 0; shape->count && i <= shape->count; i++) {
        const double *corner = shape->corners[i % shape->count];
        ndl_path_to(&sheet->scratch, x + corner[0] * east - corner[1] * north,
                    y - corner[0] * north - corner[1] * east, i == 0);
    }
    ndl_paint edge = {NDL_PAPER_COLOUR, 0.85, OUTLINE_WIDTH * sheet->weight, .name = paint.name};
    if (style->size >= OUTLINED_FROM)
        sheet->canvas->paint(sheet->canvas, &edge, &sheet->scratch);
    ndl_sheet_paint(sheet, paint);
}

static double sheet_x(const ndl_sheet *s, double x)
{
    return s->width / 2 + (x - (s->drawing->left + s->drawing->right) / 2) * s->scale;
}

static double sheet_y(const ndl_sheet *s, double y)
{
    return (s->top + s->bottom) / 2 - (y - (s->drawing->bottom + s->drawing->top) / 2) * s->scale;
}

static void draw_grid(ndl_sheet *s)
{
    double gap = s->grid * s->scale, x = fmod(sheet_x(s, 0), gap), y = fmod(sheet_y(s, 0), gap);
    for (int i = 0; x + i * gap < s->width; i++)
        ndl_path_line(&s->scratch, floor(x + i * gap) + 0.5, 0, floor(x + i * gap) + 0.5,
                      s->height);
    for (int i = 0; y + i * gap < s->height; i++)
        ndl_path_line(&s->scratch, 0, floor(y + i * gap) + 0.5, s->width, floor(y + i * gap) + 0.5);
    ndl_sheet_paint(s, (ndl_paint){NDL_GRID_COLOUR, 1, 1, .name = "grid"});
}

// Cells start and end on whole pixels, so they leave no seams.
static void draw_heat(ndl_sheet *s, uint32_t level)
{
    const ndl_heat_map *heat = s->heat;
    double size = heat->cell_size;
    for (uint32_t row = 0; row < heat->rows; row++) {
        const uint8_t *levels = heat->levels + (size_t)row * heat->columns;
        for (uint32_t first = 0, end; first < heat->columns; first = end + 1) {
            for (end = first; end < heat->columns && levels[end] == level;)
                end++;
            if (end > first)
                ndl_path_box(&s->scratch, round(sheet_x(s, heat->left + first * size)),
                             round(sheet_y(s, heat->bottom + (row + 1) * size)),
                             round(sheet_x(s, heat->left + end * size)),
                             round(sheet_y(s, heat->bottom + row * size)));
        }
    }
    ndl_sheet_paint(s, (ndl_paint){ndl_heat_colour(level), 1, .only_floor = true, .name = "heat"});
}

static void draw_ink(ndl_sheet *s, ndl_ink ink)
{
    ndl_ink_style style = ndl_style_of(ink);
    const ndl_path *path = &s->drawing->paths[ink];
    for (size_t i = 0; i < path->count; i++) {
        ndl_path_point p = path->points[i];
        double x = sheet_x(s, p.x), y = sheet_y(s, p.y);
        if (style.form < NDL_FORM_DOT)
            ndl_path_to(&s->scratch, x, y, p.starts);
        else if (x >= 0 && x <= s->width && y >= s->top && y <= s->bottom)
            ndl_sheet_mark(s, &style, x, y, fmax(p.radius * s->scale, style.size * s->weight),
                           p.angle);
    }
    ndl_sheet_paint(s, (ndl_paint){style.colour, style.opacity, style.size * s->weight,
                                   .is_floor = ink < NDL_INK_SUBSECTOR,
                                   .name = ndl_plan_layer_name(style.layer)});
}

// Returns whether there is room for the title and the legend.
static bool lay_out(ndl_sheet *s, const ndl_plan_options *options)
{
    const ndl_drawing *drawing = s->drawing;
    double across = drawing->right - drawing->left, down = drawing->top - drawing->bottom;
    s->width = options->width ? options->width : USUAL_WIDTH;
    double height = options->height ? options->height : s->width;
    double size = fmin(s->width, 2 * height) / USUAL_WIDTH;
    s->unit = fmax(size, LEAST_UNIT);
    s->weight = fmax(fmax(size, sqrt(size)), LEAST_WEIGHT);
    double margin = fmin(MARGIN * s->unit, fmin(s->width, height) / 16);
    double trimmings = ndl_title_height(s) + ndl_legend_height(s);
    double wanted = s->width * fmin(fmax(down / across, FLATTEST), TALLEST);
    bool has_legend = ndl_drawing_shows(drawing, NDL_PLAN_LEGEND) &&
                      trimmings <= (options->height ? options->height / 2.0 : s->width);
    s->height = options->height
                    ? options->height
                    : fmin(round(wanted + (has_legend ? trimmings : 0)), NDL_MAX_PLAN_SIZE);
    s->top = has_legend ? ndl_title_height(s) : 0;
    s->bottom = s->height - (has_legend ? ndl_legend_height(s) : 0);
    s->scale = fmin((s->width - 2 * margin) / across, (s->bottom - s->top - 2 * margin) / down);
    for (s->grid = FINEST_GRID; s->grid * s->scale < LEAST_GRID_GAP * s->unit;)
        s->grid *= 2;
    return has_legend;
}

static ndl_status draw_sheet(ndl_sheet *s, const ndl_map *map, const ndl_plan_options *options,
                             ndl_buffer *out, ndl_error *err)
{
    bool has_legend = lay_out(s, options);
    uint32_t width = (uint32_t)s->width, height = (uint32_t)s->height;
    char name[4 * sizeof map->name.text];
    s->canvas =
        options->format == NDL_PLAN_PNG
            ? ndl_png_canvas(width, height)
            : ndl_svg_canvas(width, height, ndl_printable(name, sizeof name, map->name.text));
    if (!s->canvas)
        return ndl_out_of_memory(err);
    ndl_sheet_box(s, (ndl_paint){NDL_PAPER_COLOUR, 1, .name = "paper"}, 0, 0, width, height);
    if (ndl_drawing_shows(s->drawing, NDL_PLAN_GRID))
        draw_grid(s);
    for (ndl_ink ink = 0; ink < NDL_INK_COUNT; ink++) {
        for (uint32_t level = 1; ink == NDL_INK_SECRET && s->heat && level <= NDL_HEAT_LEVELS;
             level++)
            draw_heat(s, level);
        draw_ink(s, ink);
    }
    if (has_legend) {
        ndl_draw_title(s, map);
        ndl_draw_legend(s);
    }
    ndl_status status = s->canvas->finish(s->canvas, out, err);
    if (!status && s->scratch.failed) {
        ndl_buffer_free(out);
        return ndl_out_of_memory(err);
    }
    return status;
}

static bool is_allowed(uint32_t size)
{
    return !size || (size >= NDL_MIN_PLAN_SIZE && size <= NDL_MAX_PLAN_SIZE);
}

ndl_status ndl_plan_draw(const ndl_map *map, const ndl_plan_options *options, ndl_buffer *out,
                         ndl_error *err)
{
    *out = (ndl_buffer){0};
    ndl_plan_options chosen = options ? *options : (ndl_plan_options){0};
    if (!is_allowed(chosen.width) || !is_allowed(chosen.height))
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "a plan is from %d to %d pixels across and down",
                        NDL_MIN_PLAN_SIZE, NDL_MAX_PLAN_SIZE);
    ndl_heat_map heat = {0};
    if (chosen.limits
            ? !ndl_heat_of_limits(chosen.limits, chosen.counter, &heat)
            : chosen.estimate && !ndl_heat_of_estimate(chosen.estimate, chosen.risk, &heat))
        return ndl_out_of_memory(err);
    if (heat.levels)
        chosen.hide |= 1U << NDL_PLAN_SUBSECTORS;
    bool floor_is_taken = heat.levels || chosen.show >> NDL_PLAN_SUBSECTORS & 1;
    if (floor_is_taken)
        chosen.hide |= 1U << NDL_PLAN_HEIGHTS;
    ndl_drawing drawing;
    ndl_sheet sheet = {.drawing = &drawing, .heat = heat.levels ? &heat : NULL};
    ndl_status status = ndl_drawing_make(map, &chosen, &drawing, err);
    for (ndl_ink tint = NDL_INK_SECRET; floor_is_taken && tint < NDL_INK_SAME_FLOOR; tint++)
        drawing.paths[tint].count = 0;
    if (!status)
        status = draw_sheet(&sheet, map, &chosen, out, err);
    ndl_path_free(&sheet.scratch);
    ndl_drawing_free(&drawing);
    free(heat.levels);
    return status;
}

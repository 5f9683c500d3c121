// The title above a plan, and the legend below.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "plan/sheet.h"
#include "platform/paths.h"

// In the sheet's units.
enum { PADDING = 32, TITLE_HEIGHT = 84, TITLE_SIZE = 26, TEXT_SIZE = 10 };
enum {
    COLUMN_WIDTH = 190,
    ROW_HEIGHT = 26,
    SAMPLE_WIDTH = 22,
    SAMPLE_HEIGHT = 12,
    SAMPLE_GAP = 10
};
enum { RAMP_COLUMNS = 2, RAMP_ROWS = 2, LARGEST_SAMPLE_MARK = 7, SMALLEST_SAMPLE_MARK = 4 };

static const char GROUP[] = "legend";

static ndl_paint solid(uint32_t colour)
{
    return (ndl_paint){colour, 1, .name = GROUP};
}

static void write_label(ndl_sheet *s, double x, double y, double room, bool ends_here,
                        const char *text)
{
    ndl_label label = {x, round(y), TEXT_SIZE * s->unit, NDL_LABEL_COLOUR, ends_here, room};
    s->canvas->write(s->canvas, &label, text);
}

double ndl_title_height(const ndl_sheet *sheet)
{
    return TITLE_HEIGHT * sheet->unit;
}

void ndl_draw_title(ndl_sheet *sheet, const ndl_map *map)
{
    double u = sheet->unit, room = sheet->width - 2 * PADDING * u;
    ndl_sheet_box(sheet, solid(NDL_PANEL_COLOUR), 0, 0, sheet->width, sheet->top);
    char raw[256], text[256];
    ndl_label title = {PADDING * u, 44 * u, TITLE_SIZE * u, NDL_TITLE_COLOUR, false, room};
    sheet->canvas->write(sheet->canvas, &title, ndl_printable(text, sizeof text, map->name.text));
    const char *path = map->path ? map->path : "";
    snprintf(raw, sizeof raw, "%.100s: %u linedefs, %u sectors, %u things", ndl_last_name(path),
             map->line_count, map->sector_count, map->thing_count);
    write_label(sheet, PADDING * u, 68 * u, room, false, ndl_printable(text, sizeof text, raw));
}

// ---- The legend: rows of ramps, then rows of samples ----

static uint32_t column_count(const ndl_sheet *s)
{
    return (uint32_t)fmax((s->width / s->unit - 2 * PADDING) / COLUMN_WIDTH, 1);
}

static bool is_listed(const ndl_sheet *s, ndl_ink ink)
{
    const char *label = ndl_style_of(ink).label;
    for (ndl_ink other = 0; label && other <= ink; other++) {
        const char *others = ndl_style_of(other).label;
        if (others && !strcmp(others, label) && s->drawing->paths[other].count)
            return other == ink;
    }
    return false;
}

static bool has_height_ramp(const ndl_sheet *s)
{
    return ndl_drawing_shows(s->drawing, NDL_PLAN_HEIGHTS) &&
           s->drawing->lowest_floor < s->drawing->highest_floor;
}

// The scale bar shares its row with the ramp if there is room.
static uint32_t rows_above_samples(const ndl_sheet *s)
{
    bool needs_own_row = (s->heat || has_height_ramp(s)) && column_count(s) <= RAMP_COLUMNS;
    return needs_own_row ? 2 * RAMP_ROWS : RAMP_ROWS;
}

double ndl_legend_height(const ndl_sheet *sheet)
{
    uint32_t count = 0, columns = column_count(sheet);
    for (ndl_ink ink = 0; ink < NDL_INK_COUNT; ink++)
        count += is_listed(sheet, ink);
    uint32_t rows = rows_above_samples(sheet) + (count + columns - 1) / columns;
    return (rows * ROW_HEIGHT + PADDING) * sheet->unit;
}

static void draw_sample(ndl_sheet *s, ndl_ink ink, double x, double y)
{
    ndl_ink_style style = ndl_style_of(ink);
    double u = s->unit, width = SAMPLE_WIDTH * u;
    ndl_paint paint = {style.colour, style.opacity, style.size * u, .name = GROUP};
    style.layer = NDL_PLAN_LEGEND;
    if (style.form == NDL_FORM_AREA) {
        ndl_sheet_box(s, paint, x, y - SAMPLE_HEIGHT * u / 2, width, SAMPLE_HEIGHT * u);
    } else if (style.form == NDL_FORM_LINE) {
        ndl_path_line(&s->scratch, x, floor(y) + 0.5, x + width, floor(y) + 0.5);
        ndl_sheet_paint(s, paint);
    } else {
        double radius = fmin(fmax(1.6 * style.size, SMALLEST_SAMPLE_MARK), LARGEST_SAMPLE_MARK);
        ndl_sheet_mark(s, &style, x + width / 2, y, radius * u, 0);
    }
    write_label(s, x + width + SAMPLE_GAP * u, y + TEXT_SIZE * u / 2,
                (COLUMN_WIDTH - SAMPLE_WIDTH - SAMPLE_GAP) * u, false, style.label);
}

static void draw_ramp(ndl_sheet *s, double x, double y)
{
    double u = s->unit,
           width = (NDL_MIN(column_count(s), RAMP_COLUMNS) * COLUMN_WIDTH - PADDING) * u;
    uint32_t steps = s->heat ? NDL_HEAT_LEVELS - (uint32_t)s->heat->is_estimate : NDL_HEIGHT_SHADES;
    for (uint32_t i = 0; i < steps; i++) {
        uint32_t colour =
            s->heat ? ndl_heat_colour(i + 1) : ndl_style_of(NDL_INK_HEIGHT + i).colour;
        ndl_sheet_box(s, solid(colour), x + width * i / steps, y + 8 * u, width / steps,
                      SAMPLE_HEIGHT * u);
    }
    char low[64], high[32];
    if (s->heat) {
        snprintf(low, sizeof low, "Heat: %s, from 0", s->heat->label);
        snprintf(high, sizeof high, "%s %u", s->heat->is_estimate ? "to" : "over", s->heat->limit);
    } else {
        snprintf(low, sizeof low, "Floors from %d", s->drawing->lowest_floor);
        snprintf(high, sizeof high, "to %d", s->drawing->highest_floor);
    }
    write_label(s, x, y, width * 0.72, false, low);
    write_label(s, x + width, y, width * 0.28, true, high);
}

static void draw_scale(ndl_sheet *s, double x, double y)
{
    double u = s->unit, end = x + s->grid * s->scale;
    ndl_path_line(&s->scratch, x, y + 9 * u, x, y + 19 * u);
    ndl_path_line(&s->scratch, x, y + 14 * u, end, y + 14 * u);
    ndl_path_line(&s->scratch, end, y + 9 * u, end, y + 19 * u);
    ndl_sheet_paint(s, (ndl_paint){NDL_LABEL_COLOUR, 1, 1.4 * u, .name = GROUP});
    char text[32];
    snprintf(text, sizeof text, "%d units", (int)s->grid);
    write_label(s, x, y, COLUMN_WIDTH * u, false, text);
}

void ndl_draw_legend(ndl_sheet *sheet)
{
    double u = sheet->unit, left = PADDING * u, top = sheet->bottom + (PADDING - 2) * u;
    double column = COLUMN_WIDTH * u, row = ROW_HEIGHT * u;
    ndl_sheet_box(sheet, solid(NDL_PANEL_COLOUR), 0, sheet->bottom, sheet->width,
                  sheet->height - sheet->bottom);
    uint32_t above = rows_above_samples(sheet), columns = column_count(sheet), place = 0;
    bool has_ramp = sheet->heat || has_height_ramp(sheet);
    if (has_ramp)
        draw_ramp(sheet, left, top);
    draw_scale(sheet, has_ramp && above == RAMP_ROWS ? left + RAMP_COLUMNS * column : left,
               top + (above - RAMP_ROWS) * row);
    for (ndl_ink ink = 0; ink < NDL_INK_COUNT; ink++) {
        if (!is_listed(sheet, ink))
            continue;
        uint32_t down = above + place / columns, across = place % columns;
        draw_sample(sheet, ink, left + across * column, top + down * row - 6 * u);
        place++;
    }
}

// Painting into pixels, each by the share of it that a shape covers.
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "nodeline/image.h"
#include "plan/canvas.h"

typedef struct png_canvas {
    ndl_plan_canvas canvas;
    ndl_image image;
    int width, height;
    // For the shape being painted, with two spare columns. For a line it is the coverage, and for
    // an area the change in coverage from the pixel to the left. All zero between shapes.
    float *cover;
    uint8_t *floor;               // How much of each pixel the floor covers.
    int left, top, right, bottom; // What the shape touches, with both ends included.
    bool failed;
} png_canvas;

static int clamp(double value, int most)
{
    return value < 0 ? 0 : value > most ? most : (int)value;
}

// Notes that pixels of the row are about to be covered, and returns the row.
static float *touch(png_canvas *c, int row, int first, int last)
{
    c->top = NDL_MIN(c->top, row);
    c->bottom = NDL_MAX(c->bottom, row);
    c->left = NDL_MIN(c->left, first);
    c->right = NDL_MAX(c->right, last);
    return c->cover + (size_t)row * (size_t)(c->width + 2);
}

// The part of an edge that lies in one row and descends by `drop` covers all to its right.
static void cross_row(png_canvas *c, int row, double x0, double x1, double drop)
{
    double low = fmin(fmax(fmin(x0, x1), 0), c->width),
           high = fmin(fmax(fmax(x0, x1), 0), c->width);
    float *cover = touch(c, row, (int)low, (int)high + 1);
    for (int x = (int)low; x <= (int)high; x++) {
        double from = fmax(low, x), to = fmin(high, x + 1);
        double amount = high > low ? drop * (to - from) / (high - low) : drop;
        double left_share = (from + to) / 2 - x;
        cover[x] += (float)(amount * (1 - left_share));
        cover[x + 1] += (float)(amount * left_share);
    }
}

static void add_edge(png_canvas *c, ndl_path_point a, ndl_path_point b)
{
    double top = fmax(fminf(a.y, b.y), 0), bottom = fmin(fmaxf(a.y, b.y), c->height);
    if (top >= bottom)
        return;
    double slope = ((double)b.x - a.x) / ((double)b.y - a.y);
    for (int row = (int)top; row < bottom; row++) {
        double from = fmax(top, row), to = fmin(bottom, row + 1);
        cross_row(c, row, a.x + (from - a.y) * slope, a.x + (to - a.y) * slope,
                  a.y < b.y ? to - from : from - to);
    }
}

static void add_stroke(png_canvas *c, ndl_path_point a, ndl_path_point b, double width)
{
    double dx = (double)b.x - a.x, dy = (double)b.y - a.y, length2 = dx * dx + dy * dy;
    double reach = fmax(width, 1) / 2 + 0.5, strength = fmin(width, 1);
    int last_row = clamp(fmaxf(a.y, b.y) + reach, c->height - 1);
    for (int row = clamp(fminf(a.y, b.y) - reach, c->height - 1); row <= last_row; row++) {
        // Only the stretch of the line that is within reach of this row matters.
        double y = row + 0.5 - a.y;
        double from = dy != 0 ? fmin(fmax((y - reach) / dy, 0), 1) * dx : 0;
        double to = dy != 0 ? fmin(fmax((y + reach) / dy, 0), 1) * dx : dx;
        int first = clamp(a.x + fmin(from, to) - reach, c->width - 1);
        int last = clamp(a.x + fmax(from, to) + reach, c->width - 1);
        float *cover = touch(c, row, first, last);
        for (int column = first; column <= last; column++) {
            double x = column + 0.5 - a.x;
            double along = length2 > 0 ? fmin(fmax((x * dx + y * dy) / length2, 0), 1) : 0;
            double across_x = x - along * dx, across_y = y - along * dy;
            double share = fmin(reach - sqrt(across_x * across_x + across_y * across_y), 1);
            cover[column] = fmaxf(cover[column], (float)(share * strength));
        }
    }
}

static void blend(png_canvas *c, const ndl_paint *paint, size_t pixel, double share)
{
    if (paint->is_floor) {
        // Floors that meet in a pixel share it, and leave no seam of the paper between them.
        double before = c->floor[pixel] / 255.0;
        c->floor[pixel] = (uint8_t)(fmin(before + share, 1) * 255 + 0.5);
        share = before + share > 0.98 ? share / fmin(before + share, 1) : share;
    }
    share *= paint->only_floor ? paint->opacity * c->floor[pixel] / 255 : paint->opacity;
    uint8_t *rgb = c->image.pixels + 3 * pixel;
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(rgb[i] + ((int)(paint->colour >> (16 - 8 * i) & 0xFF) - rgb[i]) * share +
                           0.5);
}

static void apply(png_canvas *c, const ndl_paint *paint)
{
    const double invisible = 1.0 / 512;
    for (int row = c->top; row <= c->bottom; row++) {
        float *cover = c->cover + (size_t)row * (size_t)(c->width + 2);
        double sum = 0;
        for (int x = c->left; x <= c->right; x++) {
            sum = paint->width > 0 ? cover[x] : sum + cover[x];
            cover[x] = 0;
            if (fabs(sum) > invisible && x < c->width)
                blend(c, paint, (size_t)row * (size_t)c->width + (size_t)x, NDL_MIN(fabs(sum), 1));
        }
    }
}

static void paint_path(ndl_plan_canvas *canvas, const ndl_paint *paint, const ndl_path *path)
{
    png_canvas *c = (png_canvas *)canvas;
    c->left = c->top = INT32_MAX;
    c->right = c->bottom = -1;
    const ndl_path_point *p = path->points;
    for (size_t i = 0, first = 0; i < path->count; i++) {
        first = p[i].starts ? i : first;
        bool is_last = i + 1 == path->count || p[i + 1].starts;
        if (paint->width == 0)
            add_edge(c, p[i], p[is_last ? first : i + 1]);
        else if (!is_last || i == first)
            add_stroke(c, p[i], p[is_last ? i : i + 1], paint->width);
    }
    apply(c, paint);
}

static void write_text(ndl_plan_canvas *canvas, const ndl_label *label, const char *text)
{
    ndl_path strokes = {0};
    ndl_letter(&strokes, label, text);
    paint_path(canvas,
               &(ndl_paint){.colour = label->colour, .opacity = 1, .width = label->size / 7.5},
               &strokes);
    ((png_canvas *)canvas)->failed |= strokes.failed;
    ndl_path_free(&strokes);
}

static void free_canvas(png_canvas *c)
{
    ndl_image_free(&c->image);
    free(c->cover);
    free(c->floor);
    free(c);
}

static ndl_status finish(ndl_plan_canvas *canvas, ndl_buffer *out, ndl_error *err)
{
    png_canvas *c = (png_canvas *)canvas;
    ndl_status status =
        c->failed ? ndl_out_of_memory(err) : ndl_png_encode(&c->image, NULL, out, err);
    free_canvas(c);
    return status;
}

ndl_plan_canvas *ndl_png_canvas(uint32_t width, uint32_t height)
{
    png_canvas *c = calloc(1, sizeof *c);
    if (!c)
        return NULL;
    c->canvas = (ndl_plan_canvas){paint_path, write_text, finish};
    c->width = (int)width;
    c->height = (int)height;
    c->cover = calloc((size_t)(width + 2) * height, sizeof *c->cover);
    c->floor = calloc(width, height);
    if (c->cover && c->floor && !ndl_image_create(NDL_PIXELS_RGB, width, height, &c->image, NULL))
        return &c->canvas;
    free_canvas(c);
    return NULL;
}

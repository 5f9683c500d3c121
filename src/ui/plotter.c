#include "ui/plotter.h"

#include <math.h>
#include <stdlib.h>

#include "base/fixed.h"
#include "base/memory.h"

enum { X, Y, LAST_SHADE = NDL_PEN_SHADES - 1 };

typedef struct pixel {
    int64_t at[2];
} pixel;

static void put(const ndl_plotter *p, int64_t x, int64_t y, uint8_t colour)
{
    if ((uint64_t)y < p->image.height && (uint64_t)x < p->image.width)
        p->image.pixels[(size_t)y * p->image.pitch + (size_t)x] = colour;
}

void ndl_plot_dot(const ndl_plotter *p, int32_t x, int32_t y, uint8_t colour)
{
    for (int32_t row = y; row < y + p->thickness; row++)
        for (int32_t column = x; column < x + p->thickness; column++)
            put(p, column, row, colour);
}

ndl_spot ndl_plotted(const ndl_plotter *p, ndl_spot spot)
{
    double x = spot.x - p->pivot.x, y = spot.y - p->pivot.y;
    spot = (ndl_spot){p->pivot.x + x * p->turn.x - y * p->turn.y,
                      p->pivot.y + x * p->turn.y + y * p->turn.x};
    return (ndl_spot){floor((spot.x - p->corner.x) * p->scale),
                      p->image.height - floor((spot.y - p->corner.y) * p->scale)};
}

// Brings the ends within the image, one edge at a time and rounding at each, which decides the
// pixels that the original's line has. False if none of it is there.
// Vanilla: AM_clipMline
static bool clip(const ndl_plotter *p, pixel ends[2])
{
    enum { MOST_CUTS = 8 };
    const int64_t sizes[2] = {p->image.width, p->image.height};
    for (int cuts = 0; cuts <= MOST_CUTS; cuts++) {
        int end = -1, axis = 0;
        for (int e = 1; e >= 0; e--) {
            for (int a = X; a <= Y; a++) {
                if (NDL_MAX(ends[0].at[a], ends[1].at[a]) < 0 ||
                    NDL_MIN(ends[0].at[a], ends[1].at[a]) >= sizes[a])
                    return false;
                if (ends[e].at[a] < 0 || ends[e].at[a] >= sizes[a]) {
                    end = e;
                    axis = a;
                }
            }
        }
        if (end < 0)
            return true;
        int64_t edge = ends[end].at[axis] < 0 ? 0 : sizes[axis] - 1;
        int64_t crossing = edge + (axis == Y && edge); // At the bottom it is taken a row too low.
        int64_t aside = (ends[1].at[!axis] - ends[0].at[!axis]) * (crossing - ends[0].at[axis]) /
                        (ends[1].at[axis] - ends[0].at[axis]);
        ends[end].at[!axis] = ends[0].at[!axis] + aside;
        ends[end].at[axis] = edge;
    }
    return false;
}

// A line as steps along its longer axis.
typedef struct run {
    pixel start;
    int major;
    int64_t length, rise, forward, aside; // The last two are 1 or -1.
} run;

static run run_between(pixel from, pixel to)
{
    int64_t spans[2] = {to.at[X] - from.at[X], to.at[Y] - from.at[Y]};
    int major = llabs(spans[Y]) >= llabs(spans[X]);
    return (run){from,
                 major,
                 llabs(spans[major]),
                 llabs(spans[!major]),
                 spans[major] < 0 ? -1 : 1,
                 spans[!major] < 0 ? -1 : 1};
}

static pixel pixel_of(const run *r, int64_t along, int64_t across)
{
    pixel place = r->start;
    place.at[r->major] += r->forward * along;
    place.at[!r->major] += r->aside * across;
    return place;
}

static void draw_plainly(const ndl_plotter *p, run r, uint8_t colour)
{
    for (int64_t i = 0; i <= r.length; i++) {
        pixel place = pixel_of(&r, i, (2 * i * r.rise + r.length) / NDL_MAX(2 * r.length, 1));
        ndl_plot_dot(p, (int32_t)place.at[X], (int32_t)place.at[Y], colour);
    }
}

static int64_t fading_at(const ndl_plotter *p, pixel place)
{
    const int64_t sizes[2] = {p->image.width, p->image.height};
    int64_t fading = 0;
    for (int axis = X; axis <= Y; axis++) {
        int64_t inset = NDL_MAX(0, NDL_MIN(place.at[axis], sizes[axis] - place.at[axis]));
        fading += NDL_MAX(0, LAST_SHADE - inset / p->fade_step);
    }
    return fading;
}

// Fading alone never quite reaches the background.
// Heretic: PUTDOT
static void put_shade(const ndl_plotter *p, pixel place, const ndl_map_pen *pen, int64_t shade,
                      bool is_whole)
{
    int64_t faded = shade + fading_at(p, place);
    if (is_whole || faded <= LAST_SHADE)
        faded = NDL_MIN(faded, shade + LAST_SHADE - 1);
    put(p, place.at[X], place.at[Y], pen->shades[NDL_MIN(faded, LAST_SHADE)]);
}

// Each step's ink is shared between the pixels on either side of the true line.
// Heretic: DrawWuLine
static void draw_smoothly(const ndl_plotter *p, run r, const ndl_map_pen *pen)
{
    enum { SHADE_SHIFT = NDL_FRACTION_BITS - 3 };
    bool is_regular = !r.rise || r.rise == r.length;
    int64_t slope = (r.rise << NDL_FRACTION_BITS) / NDL_MAX(r.length, 1);
    for (int64_t i = 0; i <= r.length; i++) {
        bool is_whole = is_regular || !i || i == r.length;
        int64_t across = i == r.length ? r.rise : i * slope >> NDL_FRACTION_BITS;
        int64_t shade = is_whole ? 0 : i * slope >> SHADE_SHIFT & LAST_SHADE;
        for (int32_t n = 0; n < p->thickness; n++)
            put_shade(p, pixel_of(&r, i, across + n), pen, n ? 0 : shade, is_whole);
        if (!is_whole)
            put_shade(p, pixel_of(&r, i, across + p->thickness), pen, LAST_SHADE - shade, false);
    }
}

void ndl_plot_stroke(const ndl_plotter *p, ndl_map_stroke line, ndl_map_pen pen)
{
    ndl_spot from = ndl_plotted(p, line.from), to = ndl_plotted(p, line.to);
    pixel ends[2] = {{{(int64_t)from.x, (int64_t)from.y}}, {{(int64_t)to.x, (int64_t)to.y}}};
    if (!clip(p, ends))
        return;
    int top = ends[0].at[Y] > ends[1].at[Y];
    if (pen.shades[1])
        draw_smoothly(p, run_between(ends[top], ends[!top]), &pen);
    else
        draw_plainly(p, run_between(ends[0], ends[1]), pen.shades[0]);
}

void ndl_plot_figure(const ndl_plotter *p, const ndl_figure *figure, ndl_view place, uint8_t colour)
{
    double along = figure->unit * ndl_to_real(ndl_cosine(place.angle));
    double across = figure->unit * ndl_to_real(ndl_sine(place.angle));
    ndl_spot at = {ndl_to_real(place.x), ndl_to_real(place.y)};
    for (const ndl_map_stroke *s = figure->strokes; s < figure->strokes + figure->count; s++) {
        ndl_map_stroke turned = {
            {at.x + s->from.x * along - s->from.y * across,
             at.y + s->from.x * across + s->from.y * along},
            {at.x + s->to.x * along - s->to.y * across, at.y + s->to.x * across + s->to.y * along}};
        ndl_plot_stroke(p, turned, ndl_plain_pen(colour));
    }
}

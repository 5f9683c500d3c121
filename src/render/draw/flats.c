// Drawing floors and ceilings: from a visplane's columns to its rows, and from those to spans.
#include <stdlib.h>

#include "render/draw/draw.h"
#include "render/visibility/fine.h"

enum { REMOTENESS_SHIFT = 20 };

// In 6.26 fixed point's units.
typedef struct flat_vector {
    double u, v;
} flat_vector;

typedef struct surface {
    const ndl_flat_image *image;
    const uint8_t *colormap; // NULL if memory ran out.
    ndl_shading shading;
    ndl_fixed height;                // From the eye, up or down.
    ndl_fixed east, north;           // The eye's place, with the flat's scrolling.
    ndl_fixed east_step, south_step; // Exact: to the next column, one unit away.
    bool is_unpacked;                // Exact, like the next.
    uint32_t skipped;                // The texels by which a current moves the flat's start.
    // Fine: twice the depth at one row from the horizon, the eye's place in the flat, and for one
    // unit of depth the way to the first column and from each to the next.
    double double_depth;
    flat_vector eye, first, step;
} surface;

static flat_vector in_flat(double east, double north)
{
    return (flat_vector){east * (1 << NDL_FLAT_SHIFT), -north * (1 << NDL_FLAT_SHIFT)};
}

static surface surface_of(ndl_painter *p, const ndl_visplane *plane)
{
    const ndl_draw_list *frame = p->frame;
    const ndl_projection *projection = frame->projection;
    const ndl_eye *eye = &frame->eye;
    uint32_t flat = plane->key.flat;
    if (frame->scene->flat_frames && flat < frame->assets->flat_count)
        flat = frame->scene->flat_frames[flat];
    const uint8_t *shades = projection->floor_shades[ndl_light_band(p, plane->key.light)];
    surface s;
    s.image = ndl_assets_flat_image(frame->assets, flat);
    s.colormap = s.image ? ndl_colormap_for(p, &s.image->palette) : NULL;
    p->failed |= !s.image;
    s.shading = ndl_shading_of(p, shades, NDL_REMOTENESSES);
    s.height = ndl_abs(ndl_sub(plane->key.height, eye->view.z));
    const ndl_plane_surface *own =
        plane->key.surface ? &frame->fronts.surfaces[plane->key.surface - 1] : NULL;
    s.east = ndl_add(eye->view.x, own ? own->x_offset : 0);
    s.north = ndl_sub(eye->view.y, own ? own->y_offset : 0);
    uint32_t pace = frame->scene->has_currents ? ndl_current_pace(plane->key.special) : 0;
    s.is_unpacked = frame->scene->has_unpacked_flats;
    s.skipped = 0;
    if (projection->exact) {
        s.skipped = (uint32_t)ndl_to_units(frame->scene->current_phase) * pace % NDL_FLAT_SIZE;
        ndl_angle rightwards = eye->view.angle - NDL_ANGLE_90;
        s.east_step = ndl_div(ndl_cosine(rightwards), projection->focus);
        s.south_step = ndl_sub(0, ndl_div(ndl_sine(rightwards), projection->focus));
        return s;
    }
    s.east = ndl_add(s.east, (ndl_fixed)((uint32_t)frame->scene->current_phase * pace %
                                         (NDL_FLAT_SIZE * NDL_UNIT)));
    double slope = ndl_fine_slope(projection, 0);
    s.double_depth = 2 * fabs(ndl_to_real(s.height)) * projection->focus_y;
    s.eye = in_flat(ndl_to_real(s.east), ndl_to_real(s.north));
    s.first = in_flat(eye->cosine + slope * eye->sine, eye->sine - slope * eye->cosine);
    s.step = in_flat(eye->sine / projection->focus_x, -eye->cosine / projection->focus_x);
    return s;
}

// The original packs both coordinates into one word, with ten bits of fraction each, and lets the
// second carry into the first.
static uint32_t pack(ndl_fixed east, ndl_fixed south)
{
    return ((uint32_t)east << 10 & 0xFFFF0000U) | ((uint32_t)south >> 6 & 0xFFFFU);
}

// These two set where a span lies in its flat, and return its remoteness.

// Vanilla: R_MapPlane
static uint32_t place_exactly(const ndl_projection *projection, ndl_angle facing, const surface *s,
                              ndl_row_run run, ndl_flat_span *span, bool is_unpacked)
{
    ndl_fixed depth = ndl_mul(s->height, projection->row_depths[run.y]);
    ndl_angle ray = facing + projection->column_angles[run.start];
    ndl_fixed reach = ndl_mul(depth, projection->column_reaches[run.start]);
    ndl_fixed east = ndl_add(s->east, ndl_mul(ndl_cosine(ray), reach));
    ndl_fixed north = ndl_add(s->north, ndl_mul(ndl_sine(ray), reach));
    ndl_fixed east_step = ndl_mul(depth, s->east_step), south_step = ndl_mul(depth, s->south_step);
    if (is_unpacked) {
        enum { WIDENING = NDL_FLAT_SHIFT - NDL_FRACTION_BITS };
        span->u = (uint32_t)east << WIDENING;
        span->v = (0 - (uint32_t)north) << WIDENING;
        span->u_step = (uint32_t)east_step << WIDENING;
        span->v_step = (uint32_t)south_step << WIDENING;
    } else {
        span->u = pack(east, ndl_sub(0, north));
        span->v = span->u << 16;
        span->u_step = pack(east_step, south_step);
        span->v_step = span->u_step << 16;
    }
    return (uint32_t)depth >> REMOTENESS_SHIFT;
}

// Places are stepped from the picture's left edge, so that spans join without a seam.
static uint32_t place_finely(int32_t twice_horizon, const surface *s, ndl_row_run run,
                             ndl_flat_span *span)
{
    const double remotest = 1 << 20;
    double twice_below = abs(2 * run.y - twice_horizon);
    double depth = ndl_confine(s->double_depth / NDL_MAX(twice_below, 0.5), 0, remotest);
    span->u_step = (uint32_t)(int64_t)(depth * s->step.u);
    span->v_step = (uint32_t)(int64_t)(depth * s->step.v);
    span->u =
        (uint32_t)(int64_t)(s->eye.u + depth * s->first.u) + (uint32_t)run.start * span->u_step;
    span->v =
        (uint32_t)(int64_t)(s->eye.v + depth * s->first.v) + (uint32_t)run.start * span->v_step;
    return (uint32_t)depth >> (REMOTENESS_SHIFT - NDL_FRACTION_BITS);
}

static inline void list_spans(const ndl_painter *p, const surface *s, const ndl_row_run *runs,
                              size_t count, ndl_flat_span *restrict spans, bool exact,
                              bool is_unpacked)
{
    const ndl_projection *projection = p->frame->projection;
    for (size_t i = 0; i < count; i++) {
        ndl_row_run run = runs[i];
        ndl_flat_span *span = &spans[i];
        uint32_t shade =
            ndl_shade(s->shading, exact ? place_exactly(projection, p->frame->eye.view.angle, s,
                                                        run, span, is_unpacked)
                                        : place_finely(projection->twice_horizon, s, run, span));
        span->flat = &s->image->windows;
        span->colours = s->colormap + (size_t)shade * s->image->palette.size;
        span->palette_size = (uint16_t)s->image->palette.size;
        span->out = ndl_pixel(p, run.start, run.y);
        span->count = (int16_t)(run.end - run.start);
        span->room_before = (int16_t)(run.start - p->strip.start);
        span->room_after = (int16_t)(p->strip.end - run.end);
    }
}

// A texel past a row's end comes from the next row. Past the last, where the original reads beyond
// the lump, this takes the first.
__attribute__((noinline)) static void fill_skipping(const ndl_flat_span *spans, size_t count,
                                                    uint32_t skipped)
{
    for (const ndl_flat_span *span = spans; span < spans + count; span++) {
        for (uint32_t i = 0; i < (uint32_t)span->count; i++) {
            uint32_t u = ((span->u + i * span->u_step) >> NDL_FLAT_SHIFT) + skipped;
            uint32_t v = ((span->v + i * span->v_step) >> NDL_FLAT_SHIFT) + u / NDL_FLAT_SIZE;
            span->out[i] =
                span->colours[span->flat->texels[u % NDL_FLAT_SIZE][v % NDL_FLAT_SIZE][0]];
        }
    }
}

__attribute__((flatten)) static void paint_runs(const ndl_painter *p, const surface *s,
                                                size_t count)
{
    ndl_flat_span spans[NDL_LISTED];
    for (size_t done = 0; done < count; done += NDL_LISTED) {
        size_t some = NDL_MIN(count - done, NDL_LISTED);
        if (!p->frame->projection->exact)
            list_spans(p, s, p->row_runs + done, some, spans, false, false);
        else if (s->is_unpacked)
            list_spans(p, s, p->row_runs + done, some, spans, true, true);
        else
            list_spans(p, s, p->row_runs + done, some, spans, true, false);
        if (s->skipped)
            fill_skipping(spans, some, s->skipped);
        else
            p->kernels->fill_spans(spans, some);
    }
}

// Lists each top and each end that differs from the one on its left, as twice its column, plus one
// for an end. In a large picture few do, so the columns that have any are found first.
static size_t list_moved_edges(const ndl_rows *rows, ndl_range columns, uint16_t *moved)
{
    uint16_t *changed = moved + (columns.end - columns.start + 1), *next = changed;
    uint32_t last = UINT32_MAX;
#pragma GCC unroll 4
    for (int32_t x = columns.start; x <= columns.end; x++) {
        uint32_t here;
        memcpy(&here, &rows[x], sizeof here);
        *next = (uint16_t)x;
        next += here != last;
        last = here;
    }
    size_t count = 0;
    for (ndl_rows before = NDL_NO_ROWS; changed < next; changed++) {
        uint16_t x = *changed;
        moved[count] = (uint16_t)(2 * x);
        count += rows[x].start != before.start;
        moved[count] = (uint16_t)(2 * x + 1);
        count += rows[x].end != before.end;
        before = rows[x];
    }
    return count;
}

// Each row that an edge passes over either starts a run or ends one, and that takes no branch. A
// row that both edges of a column pass over makes a run of no length, which is dropped.
// Vanilla: R_MakeSpans
void ndl_draw_flat(ndl_painter *p, const ndl_visplane *plane, ndl_range columns)
{
    p->rows[columns.end] = NDL_NO_ROWS; // It may be another strip's.
    size_t moves = list_moved_edges(p->rows, columns, p->moved_edges), count = 0;
    if (!moves)
        return;
    surface s = surface_of(p, plane);
    if (!s.colormap)
        return;
    int16_t *restrict starts = p->span_starts;
    ndl_row_run *restrict runs = p->row_runs;
    int32_t edges[2] = {-1, -1};
    for (const uint16_t *move = p->moved_edges; move < p->moved_edges + moves; move++) {
        int32_t x = *move / 2, edge = *move % 2, from = edges[edge];
        int32_t to = edge ? p->rows[x].end : p->rows[x].start;
        edges[edge] = to;
        if ((from | to) < 0) { // The end of a column beside an empty one passes over all its rows.
            if (!edge)
                continue;
            from = to < 0 ? p->rows[x - 1].start : p->rows[x].start;
            to = to < 0 ? p->rows[x - 1].end : to;
        }
        for (int32_t y = NDL_MIN(from, to), end = NDL_MAX(from, to); y < end; y++) {
            int32_t start = starts[y];
            runs[count] = (ndl_row_run){(int16_t)y, (int16_t)start, (int16_t)x};
            count += (uint32_t)start < (uint32_t)x;
            starts[y] = (int16_t)(x | ~(start >> 31));
        }
        if (count >= NDL_LISTED) {
            paint_runs(p, &s, count);
            count = 0;
        }
    }
    paint_runs(p, &s, count);
}

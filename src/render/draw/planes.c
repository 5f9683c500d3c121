// Drawing floors, ceilings and the sky.
#include <stdlib.h>
#include <string.h>

#include "render/draw/draw.h"
#include "render/visibility/fine.h"

enum {
    NEAR_GROUP = 8,  // Pixels to a window.
    SHORT_SPAN = 24, // Fewer pixels do not repay a vector kernel's setting up.
    REMOTENESS_SHIFT = 20,
    SKY_SHIFT = 22,    // A sky has 1,024 columns in a turn.
    SKY_HORIZON = 100, // Its row that is level with the eye.
};

// In 6.26 fixed point's units.
typedef struct flat_vector {
    double u, v;
} flat_vector;

typedef struct surface {
    uint32_t number; // Of the flat.
    const uint8_t *flat;
    const uint8_t *shades;           // For each remoteness.
    ndl_fixed height;                // From the eye, up or down.
    ndl_fixed east, north;           // The eye's place, with the flat's scrolling.
    ndl_fixed east_step, south_step; // Exact: to the next column, one unit away.
    // Fine: twice the depth at one row from the horizon, the eye's place in the flat, and for one
    // unit of depth the way to the first column and from each to the next.
    double double_depth;
    flat_vector eye, first, step;
} surface;

static void fill_span(const ndl_painter *p, const surface *s, uint8_t *out,
                      const ndl_flat_span *span, uint32_t remoteness)
{
    uint32_t shade = ndl_final_shade(p, s->shades[NDL_MIN(remoteness, NDL_REMOTENESSES - 1)]);
    const uint8_t *colours = p->colormap[shade];
#if NDL_WITH_AVX2
    if (p->buffer.use_avx2 && span->count >= SHORT_SPAN && ndl_span_suits_windows(span)) {
        // A distant span, or any of a small picture, reads many windows for its pixels. They miss
        // the cache less if all shades share them.
        bool is_near = !p->frame->projection->exact &&
                       ndl_span_pace(span) <= NDL_WINDOW_ROOM / (NEAR_GROUP - 1);
        const ndl_lit_flat *lit =
            ndl_find_lit_flat(p->lit_flats, s->number, is_near ? shade : NDL_UNLIT);
        if (lit) {
            ndl_fill_span_avx2(out, span, lit, is_near ? NULL : colours);
            return;
        }
    }
#endif
    ndl_fill_span(out, span, s->flat, colours);
}

// The original packs both coordinates into one word, with ten bits of fraction each, and lets the
// second carry into the first.
static uint32_t pack(ndl_fixed east, ndl_fixed south)
{
    return ((uint32_t)east << 10 & 0xFFFF0000U) | ((uint32_t)south >> 6 & 0xFFFFU);
}

static void paint_exact_span(const ndl_painter *p, const surface *s, int32_t y, ndl_range columns)
{
    const ndl_projection *projection = p->frame->projection;
    const ndl_view *view = &p->frame->eye.view;
    ndl_fixed depth = ndl_mul(s->height, projection->row_depths[y]);
    ndl_angle aside = projection->column_angles[columns.start];
    ndl_fixed reach = ndl_mul(depth, projection->column_reaches[columns.start]);
    ndl_fixed east = ndl_add(s->east, ndl_mul(ndl_cosine(view->angle + aside), reach));
    ndl_fixed north = ndl_add(s->north, ndl_mul(ndl_sine(view->angle + aside), reach));

    uint32_t place = pack(east, ndl_sub(0, north));
    uint32_t step = pack(ndl_mul(depth, s->east_step), ndl_mul(depth, s->south_step));
    ndl_flat_span span = {(uint32_t)(columns.end - columns.start), place, place << 16, step,
                          step << 16};
    fill_span(p, s, ndl_pixel(p, columns.start, y), &span, (uint32_t)depth >> REMOTENESS_SHIFT);
}

// Places are stepped from the picture's left edge, so that spans join without a seam.
static void paint_fine_span(const ndl_painter *p, const surface *s, int32_t y, ndl_range columns)
{
    const double remotest = 1 << 20;
    double twice_below = abs(2 * y - p->frame->projection->twice_horizon);
    double depth = ndl_confine(s->double_depth / NDL_MAX(twice_below, 0.5), 0, remotest);
    ndl_flat_span span = {.count = (uint32_t)(columns.end - columns.start),
                          .u = (uint32_t)(int64_t)(s->eye.u + depth * s->first.u),
                          .v = (uint32_t)(int64_t)(s->eye.v + depth * s->first.v),
                          .u_step = (uint32_t)(int64_t)(depth * s->step.u),
                          .v_step = (uint32_t)(int64_t)(depth * s->step.v)};
    uint32_t remoteness = (uint32_t)depth >> (REMOTENESS_SHIFT - NDL_FRACTION_BITS);
    span.u += (uint32_t)columns.start * span.u_step;
    span.v += (uint32_t)columns.start * span.v_step;
    fill_span(p, s, ndl_pixel(p, columns.start, y), &span, remoteness);
}

static ndl_range run_of(const ndl_wall_column *at, int side)
{
    return side == NDL_OVERHEAD ? (ndl_range){at->open_top, NDL_MIN(at->top, at->open_end)}
                                : (ndl_range){NDL_MAX(at->end, at->open_top), at->open_end};
}

// Puts the visplane's run of rows for each of the strip's columns in `p->rows`, which is empty
// before and is to be left so. Returns the columns' bounds.
static ndl_range gather_runs(const ndl_painter *p, const ndl_visplane *plane)
{
    const ndl_wall *walls = p->frame->walls;
    ndl_range strip = p->strip, extent = {strip.end, strip.start}, *rows = p->rows;
#pragma GCC unroll 2
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        for (uint32_t i = plane->first_wall[side]; i != NDL_NONE; i = walls[i].next[side]) {
            ndl_range columns = ndl_overlap(walls[i].columns, strip);
            if (columns.start >= columns.end)
                continue;
            const ndl_wall_column *at = ndl_wall_column_at(p->frame, &walls[i], columns.start);
            for (int32_t x = columns.start; x < columns.end; x++) {
                ndl_range run = run_of(at++, side);
                if (run.start >= run.end)
                    continue;
                rows[x] = run;
                extent = ndl_hull(extent, (ndl_range){x, x + 1});
            }
        }
    }
    return extent;
}

static ndl_range take_run(const ndl_painter *p, int32_t x)
{
    ndl_range rows = p->rows[x];
    p->rows[x] = (ndl_range){0};
    return rows;
}

static void end_spans(const ndl_painter *p, const surface *s, ndl_range rows, int32_t x)
{
    for (int32_t y = rows.start; y < rows.end; y++)
        (p->frame->projection->exact ? paint_exact_span
                                     : paint_fine_span)(p, s, y, (ndl_range){p->span_starts[y], x});
}

static void start_spans(const ndl_painter *p, ndl_range rows, int32_t x)
{
    for (int32_t y = rows.start; y < rows.end; y++)
        p->span_starts[y] = x;
}

// The parts of `a` that lie above `b`, and below it.
static ndl_range part_above(ndl_range a, ndl_range b)
{
    return (ndl_range){a.start, NDL_MIN(a.end, b.start)};
}

static ndl_range part_below(ndl_range a, ndl_range b)
{
    return (ndl_range){NDL_MAX(a.start, b.end), a.end};
}

static flat_vector in_flat(double east, double north)
{
    return (flat_vector){east * (1 << NDL_FLAT_SHIFT), -north * (1 << NDL_FLAT_SHIFT)};
}

static surface surface_of(const ndl_painter *p, const ndl_visplane *plane)
{
    const ndl_draw_list *frame = p->frame;
    const ndl_projection *projection = frame->projection;
    const ndl_eye *eye = &frame->eye;
    uint32_t flat = plane->key.flat;
    if (frame->scene->flat_frames && flat < frame->assets->flat_count)
        flat = frame->scene->flat_frames[flat];
    surface s = {.number = flat,
                 .flat = ndl_assets_flat(frame->assets, flat),
                 .shades = projection->floor_shades[ndl_light_band(p, plane->key.light)],
                 .height = ndl_abs(ndl_sub(plane->key.height, eye->view.z)),
                 .east = eye->view.x,
                 .north = eye->view.y};
    if (plane->key.surface) {
        s.east = ndl_add(s.east, frame->fronts.surfaces[plane->key.surface - 1].x_offset);
        s.north = ndl_sub(s.north, frame->fronts.surfaces[plane->key.surface - 1].y_offset);
    }
    if (projection->exact) {
        ndl_angle rightwards = eye->view.angle - NDL_ANGLE_90;
        s.east_step = ndl_div(ndl_cosine(rightwards), projection->focus);
        s.south_step = ndl_sub(0, ndl_div(ndl_sine(rightwards), projection->focus));
        return s;
    }
    double slope = ndl_fine_slope(projection, 0);
    s.double_depth = 2 * fabs(ndl_to_real(s.height)) * projection->focus_y;
    s.eye = in_flat(ndl_to_real(s.east), ndl_to_real(s.north));
    s.first = in_flat(eye->cosine + slope * eye->sine, eye->sine - slope * eye->cosine);
    s.step = in_flat(eye->sine / projection->focus_x, -eye->cosine / projection->focus_x);
    return s;
}

// Sweeps across the visplane's columns, turning them into spans.
static void draw_flat(const ndl_painter *p, const ndl_visplane *plane)
{
    ndl_range extent = gather_runs(p, plane), last = {0};
    if (extent.start >= extent.end)
        return;
    surface s = surface_of(p, plane);
    for (int32_t x = extent.start; x <= extent.end; x++) {
        ndl_range rows = take_run(p, x);
        if (rows.start == last.start && rows.end == last.end)
            continue;
        end_spans(p, &s, part_above(last, rows), x);
        end_spans(p, &s, part_below(last, rows), x);
        start_spans(p, part_above(rows, last), x);
        start_spans(p, part_below(rows, last), x);
        last = rows;
    }
}

// Which texture a sky has, and how it lies.
typedef struct sky {
    uint32_t texture;
    ndl_fixed horizon; // Its row that is level with the eye.
    ndl_angle turn, flip;
} sky;

// A transferred sky takes its sidedef's x offset as an angle, so it turns very slowly.
// MBF: R_DoDrawPlane
static sky sky_of(const ndl_draw_list *frame, const ndl_visplane *plane)
{
    const ndl_plane_surface *own =
        plane->key.surface ? &frame->fronts.surfaces[plane->key.surface - 1] : NULL;
    if (!own || own->sky_side == NDL_NONE)
        return (sky){.texture = frame->scene->sky_texture, .horizon = SKY_HORIZON * NDL_UNIT};
    const ndl_scene_side *side = &frame->scene->sides[own->sky_side];
    return (sky){side->upper, ndl_add(side->y_offset, (SKY_HORIZON - NDL_CLASSIC_ROWS) * NDL_UNIT),
                 (ndl_angle)side->x_offset, own->sky_is_mirrored ? UINT32_MAX : 0};
}

static void draw_sky_batch(ndl_painter *p, const void *plane)
{
    const ndl_draw_list *frame = p->frame;
    sky s = sky_of(frame, plane);
    const ndl_wall_image *image = ndl_painter_texture(p, s.texture);
    ndl_range extent = image ? gather_runs(p, plane) : (ndl_range){0};
    ndl_stretch stretch = {
        .top = s.horizon,
        .step = (ndl_texels)frame->projection->sky_step * NDL_UNIT,
        .colours = p->colormap[frame->scene->fixed_colormap_on_sky ? ndl_final_shade(p, 0) : 0]};
    for (stretch.x = extent.start; stretch.x < extent.end; stretch.x++) {
        ndl_range rows = take_run(p, stretch.x);
        ndl_angle ray = (frame->eye.view.angle + s.turn + p->sky_angles[stretch.x]) ^ s.flip;
        if (rows.start < rows.end)
            ndl_paint_solid(p, &stretch, rows, image, (int32_t)(ray >> SKY_SHIFT), 0);
    }
}

static void draw_plain_batch(ndl_painter *p, const void *context)
{
    const ndl_visplane *plane = context;
    uint8_t colour = p->plane_colours[(plane - p->frame->planes) % NDL_PALETTE_COLOURS];
    ndl_range extent = gather_runs(p, plane);
    for (int32_t x = extent.start; x < extent.end; x++) {
        ndl_range rows = take_run(p, x);
        if (rows.start < rows.end)
            memset(ndl_claim_rows(&p->buffer, x - p->strip.start, rows), colour,
                   (size_t)(rows.end - rows.start));
    }
}

static void draw_plane(ndl_painter *p, uint32_t number)
{
    const ndl_visplane *plane = &p->frame->planes[number];
    if (p->options->colour_visplanes)
        ndl_paint_in_batches(p, draw_plain_batch, plane);
    else if (plane->key.flat == p->frame->scene->sky_flat)
        ndl_paint_in_batches(p, draw_sky_batch, plane);
    else
        draw_flat(p, plane);
}

// In the order in which the original opens them, which shows where odd heights make two overlap.
void ndl_draw_planes(ndl_painter *p)
{
    const ndl_draw_list *frame = p->frame;
    uint32_t whole = 0, split = frame->first_split, count = frame->counts.of[NDL_VISPLANES];
    while (whole < frame->first_split || split < count) {
        bool whole_first = split == count ||
                           (whole < frame->first_split &&
                            frame->planes[whole].walls_before <= frame->planes[split].walls_before);
        draw_plane(p, whole_first ? whole++ : split++);
    }
}

// Drawing floors, ceilings and the sky.
#include "render/draw.h"
#include "render/fine.h"

enum {
    FLAT_BITS = 6,
    FLAT_SHIFT = 32 - FLAT_BITS, // A place in a flat is 6.26 fixed point, so it wraps by itself.
    REMOTENESS_SHIFT = 20,
    SKY_SHIFT = 22,    // A sky has 1,024 columns in a turn.
    SKY_HORIZON = 100, // Its row that is level with the eye.
};

typedef struct surface {
    const ndl_visplane *plane;
    const uint8_t *flat;
    ndl_fixed height;                // From the eye, up or down.
    ndl_fixed east_step, south_step; // Exact: to the next column, one unit away.
} surface;

// The original packs both coordinates into one word, with ten bits of fraction each, and lets the
// second carry into the first.
static uint32_t pack(ndl_fixed east, ndl_fixed south)
{
    return ((uint32_t)east << 10 & 0xFFFF0000U) | ((uint32_t)south >> 6 & 0xFFFFU);
}

static void paint_exact_span(const ndl_painter *p, const surface *s, int32_t y, ndl_range columns)
{
    const ndl_lens *lens = p->frame->lens;
    const ndl_view *view = &p->frame->eye.view;
    ndl_fixed below = ndl_abs((2 * y + 1 - lens->twice_horizon) * (NDL_UNIT / 2));
    ndl_fixed depth = ndl_mul(s->height, ndl_div(lens->focus, below));
    ndl_angle aside = lens->column_angles[columns.start];
    ndl_fixed reach = ndl_mul(depth, ndl_div(NDL_UNIT, ndl_abs(ndl_cosine(aside))));
    ndl_fixed east = ndl_add(view->x, ndl_mul(ndl_cosine(view->angle + aside), reach));
    ndl_fixed north = ndl_add(view->y, ndl_mul(ndl_sine(view->angle + aside), reach));

    uint32_t place = pack(east, ndl_sub(0, north));
    uint32_t step = pack(ndl_mul(depth, s->east_step), ndl_mul(depth, s->south_step));
    const uint8_t *colours =
        ndl_floor_colours(p, s->plane->key.light, (uint32_t)depth >> REMOTENESS_SHIFT);
    const uint8_t *flat = s->flat;
    uint8_t *row = ndl_pixel(p, 0, y);
    for (int32_t x = columns.start; x < columns.end; x++, place += step)
        row[x] = colours[flat[(place >> 4 & 0xFC0U) | place >> FLAT_SHIFT]];
}

static uint32_t flat_place(double units)
{
    return (uint32_t)llrint(units * (1 << FLAT_SHIFT));
}

// Places are stepped from the picture's left edge, so that spans join without a seam.
static void paint_fine_span(const ndl_painter *p, const surface *s, int32_t y, ndl_range columns)
{
    const double remotest = 1 << 20;
    const ndl_lens *lens = p->frame->lens;
    const ndl_eye *eye = &p->frame->eye;
    double below = NDL_MAX(fabs(y - lens->twice_horizon / 2.0), 0.25);
    double depth = NDL_MIN(fabs(ndl_to_real(s->height)) * lens->focus_y / below, remotest);
    double right = depth * ndl_fine_slope(lens, 0), pace = depth / lens->focus_x;
    uint32_t u_step = flat_place(pace * eye->sine), v_step = flat_place(pace * eye->cosine);
    uint32_t u = flat_place(eye->x + depth * eye->cosine + right * eye->sine);
    uint32_t v = flat_place(-eye->y - depth * eye->sine + right * eye->cosine);
    u += u_step * (uint32_t)columns.start;
    v += v_step * (uint32_t)columns.start;

    uint32_t remoteness = (uint32_t)depth >> (REMOTENESS_SHIFT - NDL_FRACTION_BITS);
    const uint8_t *colours = ndl_floor_colours(p, s->plane->key.light, remoteness), *flat = s->flat;
    uint8_t *row = ndl_pixel(p, 0, y);
    for (int32_t x = columns.start; x < columns.end; x++, u += u_step, v += v_step)
        row[x] = colours[flat[v >> FLAT_SHIFT << FLAT_BITS | u >> FLAT_SHIFT]];
}

// Calls `visit` for each run of rows that a visplane has in the strip.
typedef void run_visitor(ndl_painter *p, void *context, int32_t x, ndl_range rows);

static void visit_runs(ndl_painter *p, const ndl_visplane *plane, run_visitor *visit, void *context)
{
    const ndl_wall *walls = p->frame->walls;
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        for (uint32_t i = plane->first_wall[side]; i != NDL_NONE; i = walls[i].next[side]) {
            ndl_range columns = ndl_overlap(walls[i].columns, p->strip);
            for (int32_t x = columns.start; x < columns.end; x++) {
                const ndl_wall_column *at = ndl_wall_column_at(p->frame, &walls[i], x);
                ndl_range rows = side == NDL_OVERHEAD
                                     ? (ndl_range){at->open_top, NDL_MIN(at->top, at->open_end)}
                                     : (ndl_range){NDL_MAX(at->end, at->open_top), at->open_end};
                if (rows.start < rows.end)
                    visit(p, context, x, rows);
            }
        }
    }
}

static void gather_run(ndl_painter *p, void *context, int32_t x, ndl_range rows)
{
    ndl_range *extent = context;
    *extent = (ndl_range){NDL_MIN(extent->start, x), NDL_MAX(extent->end, x + 1)};
    p->rows[x] = rows;
}

static void end_spans(const ndl_painter *p, const surface *s, ndl_range rows, int32_t x)
{
    for (int32_t y = rows.start; y < rows.end; y++)
        (p->frame->lens->exact ? paint_exact_span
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

static surface surface_of(const ndl_frame *frame, const ndl_visplane *plane)
{
    uint32_t flat = plane->key.flat;
    if (frame->scene->flat_frames && flat < frame->assets->flat_count)
        flat = frame->scene->flat_frames[flat];
    ndl_angle rightwards = frame->eye.view.angle - NDL_ANGLE_90;
    return (surface){plane, ndl_assets_flat(frame->assets, flat),
                     ndl_abs(ndl_sub(plane->key.height, frame->eye.view.z)),
                     ndl_div(ndl_cosine(rightwards), frame->lens->focus),
                     ndl_sub(0, ndl_div(ndl_sine(rightwards), frame->lens->focus))};
}

// Sweeps across the visplane's columns, turning them into spans. `p->rows` is empty before and
// after.
static void draw_flat(ndl_painter *p, const ndl_visplane *plane)
{
    ndl_range extent = {p->strip.end, p->strip.start}, last = {0};
    visit_runs(p, plane, gather_run, &extent);
    if (extent.start >= extent.end)
        return;
    surface s = surface_of(p->frame, plane);
    for (int32_t x = extent.start; x <= extent.end; x++) {
        ndl_range rows = p->rows[x];
        p->rows[x] = (ndl_range){0};
        end_spans(p, &s, part_above(last, rows), x);
        end_spans(p, &s, part_below(last, rows), x);
        start_spans(p, part_above(rows, last), x);
        start_spans(p, part_below(rows, last), x);
        last = rows;
    }
}

static void paint_sky_run(ndl_painter *p, void *context, int32_t x, ndl_range rows)
{
    const ndl_lens *lens = p->frame->lens;
    ndl_angle aside =
        lens->exact ? lens->column_angles[x]
                    : (ndl_angle)llrint(atan(ndl_fine_slope(lens, x)) * (NDL_ANGLE_180 / -M_PI));
    ndl_stretch stretch = {.x = x,
                           .top = SKY_HORIZON * NDL_UNIT,
                           .step = (ndl_texels)lens->sky_step * NDL_UNIT,
                           .colours = p->frame->assets->colormaps[0]};
    const ndl_wall_image *const *sky = context;
    ndl_paint_solid(p, &stretch, rows, *sky,
                    (int32_t)((p->frame->eye.view.angle + aside) >> SKY_SHIFT));
}

static void paint_plain_run(ndl_painter *p, void *context, int32_t x, ndl_range rows)
{
    for (int32_t y = rows.start; y < rows.end; y++)
        *ndl_pixel(p, x, y) = *(const uint8_t *)context;
}

static void draw_plane(ndl_painter *p, uint32_t number)
{
    const ndl_visplane *plane = &p->frame->planes[number];
    if (p->options->colour_visplanes) {
        uint8_t colour = p->plane_colours[number % NDL_PALETTE_COLOURS];
        visit_runs(p, plane, paint_plain_run, &colour);
    } else if (plane->key.flat == p->frame->scene->sky_flat) {
        const ndl_wall_image *sky = ndl_painter_texture(p, p->frame->scene->sky_texture);
        if (sky)
            visit_runs(p, plane, paint_sky_run, &sky);
    } else {
        draw_flat(p, plane);
    }
}

// In the order in which the original opens them, which shows where odd heights make two overlap.
void ndl_draw_planes(ndl_painter *p)
{
    const ndl_frame *frame = p->frame;
    uint32_t whole = 0, split = frame->first_split, count = frame->counts.of[NDL_VISPLANES];
    while (whole < frame->first_split || split < count) {
        bool whole_first = split == count ||
                           (whole < frame->first_split &&
                            frame->planes[whole].walls_before <= frame->planes[split].walls_before);
        draw_plane(p, whole_first ? whole++ : split++);
    }
}

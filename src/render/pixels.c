// Light, and the loops that paint down a column.
#include "base/hash.h"
#include "render/draw.h"

enum { LIGHT_BAND_SHIFT = 4, FUZZ_SHADE = 6 };

static int32_t band_of(const ndl_painter *p, int32_t light)
{
    int64_t band = (int64_t)(light >> LIGHT_BAND_SHIFT) + p->options->extra_light;
    return (int32_t)NDL_MIN(NDL_MAX(band, 0), NDL_LIGHT_BANDS - 1);
}

static const uint8_t *colours_of(const ndl_painter *p, uint32_t shade)
{
    uint32_t fixed = p->options->fixed_colormap;
    return p->frame->assets->colormaps[fixed ? NDL_MIN(fixed, NDL_COLORMAP_ROWS - 1) : shade];
}

const uint8_t *ndl_wall_colours(const ndl_painter *p, int32_t light, int32_t nearness)
{
    return colours_of(p, p->frame->lens->wall_shades[band_of(p, light)][nearness]);
}

const uint8_t *ndl_floor_colours(const ndl_painter *p, int32_t light, uint32_t remoteness)
{
    remoteness = NDL_MIN(remoteness, NDL_REMOTENESSES - 1);
    return colours_of(p, p->frame->lens->floor_shades[band_of(p, light)][remoteness]);
}

const ndl_wall_image *ndl_painter_texture(ndl_painter *p, uint32_t texture)
{
    const ndl_frame *frame = p->frame;
    if (frame->scene->texture_frames && texture < frame->assets->texture_count)
        texture = frame->scene->texture_frames[texture];
    const ndl_wall_image *image = ndl_assets_wall_image(frame->assets, texture);
    p->failed |= !image;
    return image;
}

static ndl_texels texel_at(const ndl_painter *p, const ndl_stretch *stretch, int32_t row)
{
    ndl_texels below_eye = (2 * row - p->frame->lens->twice_horizon) * stretch->step / 2;
    return (ndl_texels)stretch->top * NDL_UNIT + below_eye;
}

static ndl_texels modulo(ndl_texels value, ndl_texels period)
{
    value %= period;
    return value < 0 ? value + period : value;
}

void ndl_paint_solid(const ndl_painter *p, const ndl_stretch *stretch, ndl_range rows,
                     const ndl_wall_image *image, int32_t column)
{
    if (rows.start >= rows.end)
        return;
    bool exact = p->frame->lens->exact;
    int32_t height = exact ? NDL_CLASSIC_ROWS : image->height;
    const uint8_t *texels =
        (exact ? image->classic : image->solid) + (column & image->column_mask) * height;
    const uint8_t *colours = stretch->colours;
    ndl_texels v = texel_at(p, stretch, rows.start), step = stretch->step;
    uint8_t *top = ndl_pixel(p, stretch->x, rows.start);
    size_t pitch = p->image->pitch, end = (size_t)(rows.end - rows.start) * pitch;

    if (!(height & (height - 1))) {
        for (size_t at = 0; at < end; at += pitch, v += step)
            top[at] = colours[texels[v >> NDL_TEXEL_BITS & (height - 1)]];
        return;
    }
    ndl_texels period = (ndl_texels)height << NDL_TEXEL_BITS;
    v = modulo(v, period);
    step %= period;
    for (size_t at = 0; at < end; at += pitch) {
        top[at] = colours[texels[v >> NDL_TEXEL_BITS]];
        v += step;
        v -= v >= period ? period : 0;
    }
}

// Each pixel becomes a darker copy of one above or below it. The original takes the direction from
// a pattern that runs on from one pixel to the next, wherever that is.
static void paint_exact_fuzz(ndl_painter *p, int32_t x, ndl_range rows)
{
    static const char pattern[] = "v^v^vv^vv^vvv^vvv^^^^v^^vvvv^v^vv^^vv^^^^vvvv^vv^v";
    const uint8_t *darker = p->frame->assets->colormaps[FUZZ_SHADE];
    rows = ndl_overlap(rows, (ndl_range){1, p->frame->lens->height - 1});
    for (int32_t y = rows.start; y < rows.end; y++) {
        bool down = pattern[p->fuzz_position++ % (sizeof pattern - 1)] == 'v';
        *ndl_pixel(p, x, y) = darker[*ndl_pixel(p, x, down ? y + 1 : y - 1)];
    }
}

// The same grain, in cells the size of the original's pixels. The direction comes from the cell.
static void paint_fine_fuzz(ndl_painter *p, int32_t x, ndl_range rows)
{
    const ndl_lens *lens = p->frame->lens;
    const uint8_t *darker = p->frame->assets->colormaps[FUZZ_SHADE];
    int32_t cell_width = NDL_MAX((int32_t)(lens->focus_x / NDL_CLASSIC_FOCUS), 1);
    int32_t cell_height = NDL_MAX((int32_t)(lens->focus_y / NDL_CLASSIC_FOCUS), 1);
    uint64_t seed = (uint64_t)p->options->fuzz_phase << 32 | (uint64_t)(x / cell_width) << 16;
    for (int32_t y = rows.start; y < rows.end; y++) {
        bool down = ndl_mix(seed | (uint64_t)(y / cell_height)) % 5 < 3;
        int32_t from =
            down ? NDL_MIN(y + cell_height, lens->height - 1) : NDL_MAX(y - cell_height, 0);
        *ndl_pixel(p, x, y) = darker[*ndl_pixel(p, x, from)];
    }
}

// The first row at or below a place that is this many texels down the column.
static int32_t row_of(const ndl_painter *p, const ndl_stretch *stretch, int32_t texels)
{
    const ndl_lens *lens = p->frame->lens;
    int64_t row = (int64_t)lens->twice_horizon * (NDL_UNIT / 2) + (int64_t)stretch->scale * texels -
                  ((int64_t)stretch->top * stretch->scale >> NDL_FRACTION_BITS);
    return (int32_t)NDL_MIN(NDL_MAX((row + NDL_UNIT - 1) >> NDL_FRACTION_BITS, 0), lens->height);
}

void ndl_paint_post(ndl_painter *p, const ndl_stretch *stretch, ndl_range window, ndl_post post)
{
    bool exact = p->frame->lens->exact;
    ndl_range rows = ndl_overlap(window, (ndl_range){row_of(p, stretch, post.top),
                                                     row_of(p, stretch, post.top + post.length)});
    if (!stretch->colours) {
        (exact ? paint_exact_fuzz : paint_fine_fuzz)(p, stretch->x, rows);
        return;
    }
    ndl_texels v = texel_at(p, stretch, rows.start) - ((ndl_texels)post.top << NDL_TEXEL_BITS);
    int64_t mask = exact && post.length >= NDL_CLASSIC_ROWS ? NDL_CLASSIC_ROWS - 1 : -1;
    for (int32_t y = rows.start; y < rows.end; y++, v += stretch->step) {
        // Rounding can put a row just outside the post, where the original reads a stray byte.
        int64_t texel = v >> NDL_TEXEL_BITS & mask;
        *ndl_pixel(p, stretch->x, y) =
            stretch->colours[post.pixels[NDL_MIN(NDL_MAX(texel, 0), post.length - 1)]];
    }
}

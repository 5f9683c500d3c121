// Painting down a column: solid textures, posts and fuzz.
#include "base/hash.h"
#include "render/draw/draw.h"

enum { FUZZ_SHADE = 6, SHORT_POST = 16, SHORT_COLUMN = 16 };

const ndl_wall_image *ndl_painter_texture(ndl_painter *p, uint32_t texture)
{
    const ndl_draw_list *frame = p->frame;
    if (frame->scene->texture_frames && texture < frame->assets->texture_count)
        texture = frame->scene->texture_frames[texture];
    const ndl_wall_image *image = ndl_assets_wall_image(frame->assets, texture);
    p->failed |= !image;
    return image;
}

// Translucent things cannot share a flush even with each other, since they may overlap.
void ndl_blend_with(ndl_painter *p, uint32_t tranmap)
{
    if (!tranmap && !p->tranmap)
        return;
    ndl_flush(p);
    p->tranmap = tranmap ? ndl_assets_tranmap(p->frame->assets, tranmap) : NULL;
    p->failed |= tranmap && !p->tranmap;
}

static ndl_texels texel_at(const ndl_painter *p, const ndl_stretch *stretch, int32_t row)
{
    const ndl_projection *projection = p->frame->projection;
    ndl_texels below_eye = (2 * row - projection->twice_horizon) * stretch->step >> 1;
    ndl_texels nudge = projection->exact ? 0 : stretch->step >> NDL_NUDGE_SHIFT;
    return (ndl_texels)stretch->top * NDL_UNIT + below_eye + nudge;
}

static ndl_texels wrap(ndl_texels value, int32_t height)
{
    ndl_texels period = (ndl_texels)height << NDL_TEXEL_BITS;
    if (!(height & (height - 1)))
        return value & (period - 1);
    if (value >= 0 && value < period)
        return value;
    value %= period;
    return value < 0 ? value + period : value;
}

static void fill(ndl_painter *p, uint8_t *out, const ndl_column *column, uint32_t nth)
{
#if NDL_WITH_AVX2
    if (p->buffer.use_avx2) {
        ndl_fill_column_avx2(out, column, &p->lit_columns[nth % NDL_LIT_COLUMNS]);
        return;
    }
#endif
    (void)p, (void)nth;
    ndl_fill_column(out, column);
}

// The same pixels as the kernels', without their setting up. The height is a power of two.
static void fill_short(uint8_t *out, ndl_column run)
{
    uint32_t v = (uint32_t)(run.first >> NDL_FINER_BITS),
             step = (uint32_t)(run.step >> NDL_FINER_BITS);
    for (int32_t row = 0; row < run.count; row++, v += step)
        out[row] = run.colours[run.texels[v >> NDL_FRACTION_BITS & (uint32_t)(run.height - 1)]];
}

void ndl_paint_solid(ndl_painter *p, const ndl_stretch *stretch, ndl_range rows,
                     const ndl_wall_image *image, int32_t column, uint32_t nth)
{
    bool exact = ndl_has_classic_columns(p);
    int32_t height = exact ? NDL_CLASSIC_ROWS : image->height;
    ndl_column run = {.texels = (exact ? image->classic : image->solid) +
                                (column & image->column_mask) * height,
                      .colours = stretch->colours,
                      .height = height,
                      .count = rows.end - rows.start,
                      .first = wrap(texel_at(p, stretch, rows.start), height),
                      .step = wrap(stretch->step, height)};
    uint8_t *out = ndl_claim_rows(&p->buffer, stretch->x - p->strip.start, rows);
    if (run.count < SHORT_COLUMN && !(height & (height - 1)))
        fill_short(out, run);
    else
        fill(p, out, &run, nth);
}

// Each pixel becomes a darker copy of one above or below it. The original takes the direction from
// a pattern that runs on from one pixel to the next, wherever that is.
static void paint_exact_fuzz(ndl_painter *p, int32_t x, ndl_range rows)
{
    static const char pattern[] = "v^v^vv^vv^vvv^vvv^^^^v^^vvvv^v^vv^^vv^^^^vvvv^vv^v";
    const uint8_t *darker = p->colormap[FUZZ_SHADE];
    rows = ndl_overlap(rows, (ndl_range){1, p->frame->projection->height - 1});
    for (int32_t y = rows.start; y < rows.end; y++) {
        bool down = pattern[p->fuzz_position++ % (sizeof pattern - 1)] == 'v';
        *ndl_pixel(p, x, y) = darker[*ndl_pixel(p, x, down ? y + 1 : y - 1)];
    }
}

// The same grain, in cells the size of the original's pixels. The direction comes from the cell.
static void paint_fine_fuzz(ndl_painter *p, int32_t x, ndl_range rows)
{
    const ndl_projection *projection = p->frame->projection;
    const uint8_t *darker = p->colormap[FUZZ_SHADE];
    int32_t cell_width = NDL_MAX((int32_t)(projection->focus_x / NDL_CLASSIC_FOCUS), 1);
    int32_t cell_height = NDL_MAX((int32_t)(projection->focus_y / NDL_CLASSIC_FOCUS), 1);
    uint64_t seed = (uint64_t)p->options->fuzz_phase << 32 | (uint64_t)(x / cell_width) << 16;
    uint8_t *top = ndl_pixel(p, x, 0);
    size_t pitch = p->image->pitch;
    for (int32_t y = rows.start, cell = y / cell_height, last = projection->height - 1;
         y < rows.end;) {
        int32_t offset = ndl_mix(seed | (uint64_t)cell) % 5 < 3 ? cell_height : -cell_height;
        cell++;
        for (int32_t end = NDL_MIN(cell * cell_height, rows.end); y < end; y++)
            top[(size_t)y * pitch] =
                darker[top[(size_t)NDL_MIN(NDL_MAX(y + offset, 0), last) * pitch]];
    }
}

// The first row at or below a place that is this many texels down the column.
static int32_t row_of(const ndl_painter *p, const ndl_stretch *stretch, int32_t texels)
{
    const ndl_projection *projection = p->frame->projection;
    int64_t row = (int64_t)projection->twice_horizon * (NDL_UNIT / 2) +
                  (int64_t)stretch->scale * texels -
                  ((int64_t)stretch->top * stretch->scale >> NDL_FRACTION_BITS);
    return (int32_t)NDL_MIN(NDL_MAX((row + NDL_UNIT - 1) >> NDL_FRACTION_BITS, 0),
                            projection->height);
}

// Rounding can put a row just outside the post, where the original reads a stray byte.
static uint8_t nearest_texel(const ndl_column *run, int32_t row)
{
    int64_t texel = (run->first + row * run->step) >> NDL_TEXEL_BITS;
    return run->colours[run->texels[NDL_MIN(NDL_MAX(texel, 0), run->height - 1)]];
}

static void fill_post(ndl_painter *p, uint8_t *out, ndl_column *run, uint32_t nth)
{
    if (run->count < SHORT_POST) {
        const ndl_column own = *run; // Stores to `out` cannot change this.
        for (int32_t row = 0; row < own.count; row++)
            out[row] = nearest_texel(&own, row);
        return;
    }
    for (; run->count && run->first < 0; run->count--, run->first += run->step)
        *out++ = nearest_texel(run, 0);
    for (;
         run->count && (run->first + (run->count - 1) * run->step) >> NDL_TEXEL_BITS >= run->height;
         run->count--)
        out[run->count - 1] = nearest_texel(run, run->count - 1);
    run->step = wrap(run->step, run->height);
    if (run->count)
        fill(p, out, run, nth);
}

void ndl_paint_post(ndl_painter *p, const ndl_stretch *stretch, ndl_range window, ndl_post post,
                    uint32_t nth)
{
    bool exact = p->frame->projection->exact;
    ndl_range rows = ndl_overlap(window, (ndl_range){row_of(p, stretch, post.top),
                                                     row_of(p, stretch, post.top + post.length)});
    if (rows.start >= rows.end)
        return;
    if (!stretch->colours) {
        (exact ? paint_exact_fuzz : paint_fine_fuzz)(p, stretch->x, rows);
        return;
    }
    uint8_t *out = ndl_claim_rows(&p->buffer, stretch->x - p->strip.start, rows);
    ndl_column run = {.texels = post.pixels,
                      .colours = stretch->colours,
                      .height = post.length,
                      .count = rows.end - rows.start,
                      .first = texel_at(p, stretch, rows.start) -
                               ((ndl_texels)post.top << NDL_TEXEL_BITS),
                      .step = stretch->step};
    if (ndl_has_classic_columns(p) && post.length >= NDL_CLASSIC_ROWS) {
        run.height = NDL_CLASSIC_ROWS;
        run.first = wrap(run.first, run.height);
        run.step = wrap(run.step, run.height);
        fill(p, out, &run, nth);
    } else {
        fill_post(p, out, &run, nth);
    }
}

void ndl_paint_in_batches(ndl_painter *p, ndl_batch_painter *paint, const void *context)
{
    ndl_range whole = p->strip;
    for (int32_t x = whole.start; x < whole.end; x = p->strip.end) {
        p->strip = (ndl_range){x, NDL_MIN(x + NDL_BATCH_WIDTH, whole.end)};
        paint(p, context);
        ndl_flush(p);
        p->tranmap = NULL;
    }
    p->strip = whole;
}

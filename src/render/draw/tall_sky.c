// Heretic's sky, which is unlit and ends at the horizon.
#include "render/draw/texturing.h"

enum { HORIZON = 200 }; // Its row that is level with the eye.

// The original takes the bytes after a column's first header for its rows, even where a second
// post's header is among them. Outside the lump, the nearest byte goes on.
static void copy_raw_column(ndl_post_reader column, int32_t first_row, uint8_t *out, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        size_t at = (size_t)NDL_MAX(first_row + i, 0) + NDL_POST_HEADER_SIZE;
        out[i] = column.rest.size ? column.rest.data[NDL_MIN(at, column.rest.size - 1)] : 0;
    }
}

// Past either end of the column, its last row goes on.
static void stretch_column(ndl_post_reader column, ndl_texels at, ndl_texels step, uint8_t *out,
                           int32_t count)
{
    ndl_post post = {0}, next;
    bool has_next = ndl_next_post(&column, &next);
    for (int32_t i = 0; i < count; i++, at += step) {
        int64_t row = at >> NDL_TEXEL_BITS;
        for (; has_next && (!post.length || row >= next.top);
             has_next = ndl_next_post(&column, &next))
            post = next;
        out[i] =
            post.length ? post.pixels[NDL_MAX(0, NDL_MIN(row - post.top, post.length - 1))] : 0;
    }
}

// The original keeps the columns of a texture that it has put together one after another, so past
// the end of one it shows the next.
static void copy_composed_column(const ndl_wall_image *image, int32_t column, ndl_texels at,
                                 ndl_texels step, bool runs_on, uint8_t *out, int32_t count)
{
    const uint8_t *colours = image->palette.colours;
    bool is_renumbered = image->palette.size < NDL_PALETTE_COLOURS;
    size_t pitch = (size_t)image->period + NDL_TEXEL_PADDING;
    for (int32_t i = 0; i < count; i++, at += step) {
        int32_t row = (int32_t)NDL_MAX(at >> NDL_TEXEL_BITS, 0), x = column;
        if (row >= image->height) {
            x += runs_on ? row / image->height : 0;
            row = runs_on ? row % image->height : image->height - 1;
        }
        uint8_t texel = image->solid[(size_t)(x & image->column_mask) * pitch + (size_t)row];
        out[i] = is_renumbered ? colours[texel] : texel;
    }
}

// Heretic: R_DrawPlanes
void ndl_paint_tall_sky(ndl_painter *p)
{
    const ndl_draw_list *frame = p->frame;
    const ndl_projection *projection = frame->projection;
    ndl_picture patch = {0};
    bool is_patch = frame->scene->sky_patch &&
                    ndl_assets_picture(frame->assets, frame->scene->sky_patch, &patch);
    const ndl_wall_image *image =
        is_patch ? NULL : ndl_painter_texture(p, frame->scene->sky_texture);
    ndl_texels step = (ndl_texels)(projection->exact ? NDL_UNIT : projection->sky_step) * NDL_UNIT;
    ndl_texels origin =
        ndl_texel_at(projection->twice_horizon, projection->exact, HORIZON * NDL_UNIT, step, 0);
    for (int32_t x = p->dirty.start; x < p->dirty.end && (is_patch || image); x++) {
        ndl_rows rows = p->rows[x];
        if (rows.start < 0)
            continue;
        int32_t column = (int32_t)((frame->eye.view.angle + p->sky_angles[x]) >> NDL_SKY_SHIFT);
        int32_t count = rows.end - rows.start;
        uint8_t *out = ndl_buffered(&p->buffer, x - p->strip.start, rows.start);
        ndl_texels first = origin + rows.start * step;
        if (image)
            copy_composed_column(image, column, first, step, projection->exact, out, count);
        else if (projection->exact)
            copy_raw_column(ndl_picture_column(&patch, column % patch.width),
                            (int32_t)(first >> NDL_TEXEL_BITS), out, count);
        else
            stretch_column(ndl_picture_column(&patch, column % patch.width), first, step, out,
                           count);
    }
}

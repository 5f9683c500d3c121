// From rows of the screen to texels of a column. Inlined into the loops over columns.
#ifndef NDL_RENDER_DRAW_TEXTURING_H
#define NDL_RENDER_DRAW_TEXTURING_H

#include "render/draw/draw.h"

// The texture as it is now animated. NULL, with `failed` set, if memory runs out.
static inline const ndl_wall_image *ndl_painter_texture(ndl_painter *p, uint32_t texture)
{
    const ndl_draw_list *frame = p->frame;
    if (frame->scene->texture_frames && texture < frame->assets->texture_count)
        texture = frame->scene->texture_frames[texture];
    const ndl_wall_image *image = ndl_assets_wall_image(frame->assets, texture);
    p->failed |= !image;
    return image;
}

// Whether columns repeat at 128 rows, and show what the original reads past their ends.
static inline bool ndl_has_classic_columns(const ndl_painter *p)
{
    return p->frame->projection->exact && !p->frame->scene->has_tall_textures;
}

// The texel in a row, for a column whose first is `top` above the eye.
static inline ndl_texels ndl_texel_at(int32_t twice_horizon, bool exact, ndl_fixed top,
                                      ndl_texels step, int32_t row)
{
    ndl_texels below_eye = (2 * row - twice_horizon) * step >> 1;
    return (ndl_texels)top * NDL_UNIT + below_eye + (exact ? 0 : step >> NDL_NUDGE_SHIFT);
}

static inline ndl_stretch ndl_stretch_of(const ndl_projection *projection, ndl_fixed top,
                                         ndl_fixed scale, ndl_texels step, const uint8_t *colours,
                                         uint32_t palette_size)
{
    return (ndl_stretch){
        .top_row = (int64_t)projection->twice_horizon * (NDL_UNIT / 2) -
                   ((int64_t)top * scale >> NDL_FRACTION_BITS) + NDL_UNIT - 1,
        .scale = scale,
        .origin = ndl_texel_at(projection->twice_horizon, projection->exact, top, step, 0),
        .step = step,
        .colours = colours,
        .palette_size = palette_size};
}

static inline ndl_texels ndl_wrap_texels(ndl_texels value, int32_t height)
{
    ndl_texels period = (ndl_texels)height << NDL_TEXEL_BITS;
    if (!(height & (height - 1)))
        return value & (period - 1);
    if (value >= 0 && value < period)
        return value;
    value %= period;
    return value < 0 ? value + period : value;
}

// The columns of a texture as a solid wall or a sky shows them.
typedef struct ndl_solid_texture {
    const uint8_t *texels, *colormap; // The second is NULL if memory ran out.
    uint32_t column_mask, pitch;
    uint16_t period, palette_size;
} ndl_solid_texture;

static inline ndl_solid_texture ndl_solid_texture_of(ndl_painter *p, const ndl_wall_image *image)
{
    bool is_classic = ndl_has_classic_columns(p);
    uint16_t period = (uint16_t)(is_classic ? NDL_CLASSIC_ROWS : image->period);
    return (ndl_solid_texture){.texels = is_classic ? image->classic : image->solid,
                               .colormap = ndl_colormap_for(p, &image->palette),
                               .column_mask = (uint32_t)image->column_mask,
                               .pitch = period + (uint32_t)NDL_TEXEL_PADDING,
                               .period = period,
                               .palette_size = (uint16_t)image->palette.size};
}

// All that is the same for each of its columns.
static inline ndl_column ndl_solid_column(const ndl_solid_texture *texture)
{
    return (ndl_column){
        .height = texture->period, .palette_size = texture->palette_size, .is_padded = true};
}

// Vanilla: R_GetColumn
static inline const uint8_t *ndl_solid_texels(const ndl_solid_texture *texture, int32_t column)
{
    return texture->texels + (size_t)((uint32_t)column & texture->column_mask) * texture->pitch;
}

// The next place in the list.
static inline ndl_column *ndl_list_column(ndl_painter *p)
{
    if (p->column_count == NDL_LISTED)
        ndl_fill_listed(p);
    return &p->columns[p->column_count++];
}

#endif

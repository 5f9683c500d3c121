// The drawing stage, which turns a frame into pixels one vertical strip at a time.
//
// At fine precision each pixel depends only on its own column, so strips can have any bounds and be
// drawn in any order. At exact precision the whole picture is one strip.
#ifndef NDL_RENDER_DRAW_DRAW_H
#define NDL_RENDER_DRAW_DRAW_H

#include "render/draw/column_buffer.h"
#include "render/draw/lit_flats.h"

enum {
    NDL_LIT_COLUMNS = 4, // One for each tier of a wall, or for each of a few posts.
    // Few enough columns to stay in the processor's cache. The original's fuzz needs all of its
    // own.
    NDL_BATCH_WIDTH = NDL_CLASSIC_WIDTH,
};

// A wall that can hide sprites, or that has a two-sided middle.
typedef struct ndl_blocker {
    int16_t start, end; // Its columns within the strip.
    uint32_t wall;
} ndl_blocker;

// One thread's state.
typedef struct ndl_painter {
    const ndl_draw_list *frame;
    const ndl_draw_options *options;
    const ndl_image *image;
    ndl_range strip;
    bool failed; // Memory ran out.
    uint32_t fuzz_position;

    const uint8_t *tranmap; // For the columns painted since the last flush. NULL if opaque.

    // Strips share these.
    const ndl_colormap_row *colormap;
    bool *masked_done;            // For each of the frame's columns.
    const uint8_t *plane_colours; // NDL_PALETTE_COLOURS of them, when visplanes are coloured.
    const ndl_angle *sky_angles;  // For each column.
    ndl_lit_flats *lit_flats;

    ndl_range *rows;       // For each column: a visplane's rows, or those open to a sprite.
    int32_t *span_starts;  // For each row.
    ndl_blocker *blockers; // Those of the strip, from near to far.
    size_t blocker_count, blocker_capacity;
    ndl_column_buffer buffer;
    ndl_lit_column lit_columns[NDL_LIT_COLUMNS];
} ndl_painter;

// Puts the columns painted so far in the image.
static inline void ndl_flush(ndl_painter *p)
{
    ndl_flush_columns(&p->buffer, p->image, p->strip, p->tranmap);
}

// Says how what is painted next is to be put over the image: by a tranmap's number, or 0.
void ndl_blend_with(ndl_painter *p, uint32_t tranmap);

// Whether columns repeat at 128 rows, and show what the original reads past their ends.
static inline bool ndl_has_classic_columns(const ndl_painter *p)
{
    return p->frame->projection->exact && !p->frame->scene->has_tall_textures;
}

// ---- Light ----

// A sector's light level, as an index for the projection's shades.
static inline int32_t ndl_light_band(const ndl_painter *p, int32_t light)
{
    enum { BAND_SHIFT = 4 };
    int64_t band = (int64_t)(light >> BAND_SHIFT) + p->options->extra_light;
    return (int32_t)NDL_MIN(NDL_MAX(band, 0), NDL_LIGHT_BANDS - 1);
}

static inline uint32_t ndl_final_shade(const ndl_painter *p, uint32_t shade)
{
    uint32_t fixed = p->options->fixed_colormap;
    return fixed ? NDL_MIN(fixed, NDL_COLORMAP_ROWS - 1) : shade;
}

// The row of COLORMAP for a wall or sprite.
static inline const uint8_t *ndl_wall_colours(const ndl_painter *p, int32_t band, int32_t nearness)
{
    return p->colormap[ndl_final_shade(p, p->frame->projection->wall_shades[band][nearness])];
}

// ---- pixels.c ----

// How a picture's column lies on the screen.
typedef struct ndl_stretch {
    int32_t x;
    ndl_fixed top;          // The height of its first texel above the eye.
    ndl_fixed scale;        // Rows to a texel.
    ndl_texels step;        // Texels to a row.
    const uint8_t *colours; // NULL for fuzz.
} ndl_stretch;

// Fills rows, at least one, with a column of a texture, repeated. `nth` says which of a pixel
// column's runs this is, so that each keeps its own lit texels for the next column.
void ndl_paint_solid(ndl_painter *p, const ndl_stretch *stretch, ndl_range rows,
                     const ndl_wall_image *image, int32_t column, uint32_t nth);

// Paints as much of a post as lies within `window`. Fuzz goes straight to the image: flush first.
void ndl_paint_post(ndl_painter *p, const ndl_stretch *stretch, ndl_range window, ndl_post post,
                    uint32_t nth);

// Columns can be painted only within this call, which narrows the strip to one batch after another
// and puts each in the image.
typedef void ndl_batch_painter(ndl_painter *p, const void *context);
void ndl_paint_in_batches(ndl_painter *p, ndl_batch_painter *paint, const void *context);

// The texture as it is now animated. NULL, with `failed` set, if memory runs out.
const ndl_wall_image *ndl_painter_texture(ndl_painter *p, uint32_t texture);

static inline uint8_t *ndl_pixel(const ndl_painter *p, int32_t x, int32_t y)
{
    return p->image->pixels + (size_t)y * p->image->pitch + x;
}

// ---- draw_walls.c ----

void ndl_draw_walls(ndl_painter *p);

// Draws those of these columns of a two-sided middle texture that are not yet drawn.
void ndl_draw_masked(ndl_painter *p, const ndl_wall *wall, ndl_range columns);

// ---- draw_planes.c ----

void ndl_draw_planes(ndl_painter *p);

// ---- draw_sprites.c ----

// Puts the frame's sprites in order from far to near.
void ndl_sort_sprites(ndl_draw_list *frame);

// Sprites, two-sided middle textures and weapons.
void ndl_draw_sprites(ndl_painter *p);

#endif

// The drawing stage, which turns a frame into pixels one vertical strip at a time.
//
// At fine precision each pixel depends only on its own column, so strips can have any bounds and be
// drawn in any order. At exact precision the whole picture is one strip.
#ifndef NDL_RENDER_DRAW_DRAW_H
#define NDL_RENDER_DRAW_DRAW_H

#include "render/kernels/kernels.h"

enum {
    // At fine precision: few enough columns to stay in the processor's cache. The original's fuzz
    // needs all of its own.
    NDL_BATCH_WIDTH = 128,
    NDL_LISTED = 64,    // The columns, or spans, that a kernel is given at a time.
    NDL_SKY_SHIFT = 22, // A sky has 1,024 columns in a turn.
};

#define NDL_NO_COLUMNS ((ndl_range){INT32_MAX, 0})

// A wall that can hide sprites, or that has a two-sided middle.
typedef struct ndl_blocker {
    int16_t start, end; // Its columns within the strip.
    uint32_t wall;
} ndl_blocker;

// A row of a visplane.
typedef struct ndl_row_run {
    int16_t y, start, end;
} ndl_row_run;

// One thread's state.
typedef struct ndl_painter {
    const ndl_draw_list *frame;
    const ndl_kernels *kernels;
    const ndl_draw_options *options;
    const ndl_image *image;
    ndl_range strip;
    bool failed; // Memory ran out.
    uint32_t fuzz_position;

    // Strips share these.
    const ndl_colormap_row *colormap;
    uint32_t colormap_number;
    bool *masked_done;            // For each of the frame's columns.
    const uint8_t *plane_colours; // NDL_PALETTE_COLOURS of them, when visplanes are coloured.
    const ndl_angle *sky_angles;  // For each column.

    // For each column, and a chunk more: a visplane's rows, or
    // those open to a sprite. All are NDL_NO_ROWS between uses.
    ndl_rows *rows;
    uint16_t *moved_edges; // Room for two for each of those.
    int16_t *span_starts;  // For each row, or -1.
    ndl_row_run *row_runs; // Room for one for each row, and NDL_LISTED more.
    ndl_blocker *blockers; // Those of the strip, from near to far, and room for as many.
    size_t blocker_count, blocker_capacity;

    // What has been painted since the last flush.
    const uint8_t *tranmap; // NULL if it is opaque.
    ndl_range dirty;        // Its columns are among these.
    size_t column_count;
    ndl_column columns[NDL_LISTED]; // Those that are not yet in the buffer.
    ndl_column_buffer buffer;
    ndl_lit_column memos[NDL_LIT_COLUMNS];
} ndl_painter;

static inline uint8_t *ndl_pixel(const ndl_painter *p, int32_t x, int32_t y)
{
    return p->image->pixels + (size_t)y * p->image->pitch + x;
}

// ---- Light ----

// A sector's light level, as an index for the projection's shades.
static inline int32_t ndl_light_band(const ndl_painter *p, int32_t light)
{
    enum { BAND_SHIFT = 4 };
    int64_t band = (int64_t)(light >> BAND_SHIFT) + p->options->extra_light;
    return (int32_t)NDL_MIN(NDL_MAX(band, 0), NDL_LIGHT_BANDS - 1);
}

// The row of COLORMAP for each nearness or remoteness, unless one row serves for all.
typedef struct ndl_shading {
    const uint8_t *shades;
    uint32_t last; // Any greater index has this one's shade.
} ndl_shading;

static inline ndl_shading ndl_shading_of(const ndl_painter *p, const uint8_t *shades,
                                         uint32_t count)
{
    static const uint8_t rows[NDL_COLORMAP_ROWS] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,
                                                    12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                                                    24, 25, 26, 27, 28, 29, 30, 31, 32, 33};
    uint32_t fixed = NDL_MIN(p->options->fixed_colormap, NDL_COLORMAP_ROWS - 1);
    return fixed ? (ndl_shading){rows + fixed, 0} : (ndl_shading){shades, count - 1};
}

static inline ndl_shading ndl_wall_shading(const ndl_painter *p, int32_t light)
{
    return ndl_shading_of(p, p->frame->projection->wall_shades[ndl_light_band(p, light)],
                          NDL_NEARNESSES);
}

static inline uint32_t ndl_shade(ndl_shading shading, uint32_t index)
{
    return shading.shades[NDL_MIN(index, shading.last)];
}

// The frame's colormap for a picture's own palette. NULL, with `failed` set, if memory runs out.
static inline const uint8_t *ndl_colormap_for(ndl_painter *p, const ndl_own_palette *palette)
{
    const uint8_t *rows = ndl_own_colormap(palette, p->frame->assets, p->colormap_number);
    p->failed |= !rows;
    return rows;
}

// ---- column_buffer.c ----

// The arena says if it failed.
void ndl_column_buffer_init(ndl_column_buffer *buffer, ndl_arena *arena, int32_t width,
                            int32_t height);

// Paints the listed columns in the buffer, and empties the list.
void ndl_fill_listed(ndl_painter *p);

// Puts the columns painted so far in the image.
void ndl_flush(ndl_painter *p);

// Says how what is painted next is to be put over the image: by a tranmap's number, or 0.
void ndl_blend_with(ndl_painter *p, uint32_t tranmap);

// Columns can be painted only within this call, which narrows the strip to one batch after another
// of those that have any of `columns`, and puts each in the image. `dirty` starts as those columns.
typedef void ndl_batch_painter(ndl_painter *p, const void *context);
void ndl_paint_in_batches(ndl_painter *p, ndl_range columns, ndl_batch_painter *paint,
                          const void *context);

// ---- posts.c ----

// How a picture's column lies on the screen.
typedef struct ndl_stretch {
    int64_t top_row;        // Where its first texel starts, in 16.16, rounded up.
    ndl_fixed scale;        // Rows to a texel.
    ndl_texels origin;      // The texel in the screen's first row.
    ndl_texels step;        // Texels to a row.
    const uint8_t *colours; // NULL for fuzz.
    uint32_t palette_size;
} ndl_stretch;

// Paints as much of a texture's posts as lies within `window`, in one column.
void ndl_paint_posts(ndl_painter *p, const ndl_stretch *stretch, int32_t x, ndl_range window,
                     const ndl_post *posts, uint32_t count);

// Likewise for a sprite, whose windows are in `p->rows`. Fuzz goes straight to the image: flush
// first.
void ndl_paint_picture(ndl_painter *p, const ndl_stretch *stretch, const ndl_sprite *sprite,
                       ndl_range columns);

// ---- walls.c ----

void ndl_draw_walls(ndl_painter *p);

// Draws those of these columns of a two-sided middle texture that are not yet drawn.
void ndl_draw_masked(ndl_painter *p, const ndl_wall *wall, ndl_range columns);

// ---- planes.c ----

void ndl_draw_planes(ndl_painter *p);

// ---- tall_sky.c ----

// Paints the rows in `p->rows` of the dirty columns. The caller claims them.
void ndl_paint_tall_sky(ndl_painter *p);

// ---- flats.c ----

// Draws a visplane whose runs are in `p->rows`, within these columns.
void ndl_draw_flat(ndl_painter *p, const ndl_visplane *plane, ndl_range columns);

// ---- sprites.c ----

// Puts the frame's sprites in order from far to near.
void ndl_sort_sprites(ndl_draw_list *frame);

// Sprites, two-sided middle textures and weapons.
void ndl_draw_sprites(ndl_painter *p);

#endif

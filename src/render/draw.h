// The drawing stage, which turns a frame into pixels one vertical strip at a time.
//
// At fine precision each pixel depends only on its own column, so strips can have any bounds and be
// drawn in any order. At exact precision the whole picture is one strip.
#ifndef NDL_RENDER_DRAW_H
#define NDL_RENDER_DRAW_H

#include "assets/assets.h"
#include "render/frame.h"

// One thread's state.
typedef struct ndl_painter {
    const ndl_frame *frame;
    const ndl_draw_options *options;
    const ndl_image *image;
    ndl_range strip;
    bool failed; // Memory ran out.
    uint32_t fuzz_position;

    ndl_range *rows;              // For each column: a visplane's rows, or those open to a sprite.
    int32_t *span_starts;         // For each row.
    bool *masked_done;            // For each of the frame's columns. Strips share it.
    const uint8_t *plane_colours; // NDL_PALETTE_COLOURS of them, when visplanes are coloured.
} ndl_painter;

// ---- pixels.c ----

// The row of COLORMAP for a wall or sprite, or for a floor or ceiling.
const uint8_t *ndl_wall_colours(const ndl_painter *p, int32_t light, int32_t nearness);
const uint8_t *ndl_floor_colours(const ndl_painter *p, int32_t light, uint32_t remoteness);

// How a picture's column lies on the screen.
typedef struct ndl_stretch {
    int32_t x;
    ndl_fixed top;          // The height of its first texel above the eye.
    ndl_fixed scale;        // Rows to a texel.
    ndl_texels step;        // Texels to a row.
    const uint8_t *colours; // NULL for fuzz.
} ndl_stretch;

// Fills rows with a column of a texture, repeated.
void ndl_paint_solid(const ndl_painter *p, const ndl_stretch *stretch, ndl_range rows,
                     const ndl_wall_image *image, int32_t column);

// Paints as much of a post as lies within `window`.
void ndl_paint_post(ndl_painter *p, const ndl_stretch *stretch, ndl_range window, ndl_post post);

// The texture as it is now animated. NULL, with `failed` set, if memory runs out.
const ndl_wall_image *ndl_painter_texture(ndl_painter *p, uint32_t texture);

static inline uint8_t *ndl_pixel(const ndl_painter *p, int32_t x, int32_t y)
{
    return p->image->pixels + (size_t)y * p->image->pitch + x;
}

// ---- draw_walls.c ----

void ndl_draw_wall(ndl_painter *p, const ndl_wall *wall);

// Draws those of these columns of a two-sided middle texture that are not yet drawn.
void ndl_draw_masked(ndl_painter *p, const ndl_wall *wall, ndl_range columns);

// ---- draw_planes.c ----

void ndl_draw_planes(ndl_painter *p);

// ---- draw_sprites.c ----

// Puts the frame's sprites in order from far to near.
void ndl_sort_sprites(ndl_frame *frame);

// Sprites, two-sided middle textures and weapons.
void ndl_draw_sprites(ndl_painter *p);

#endif

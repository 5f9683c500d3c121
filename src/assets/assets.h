// What the renderer draws from, and how the parts of the assets are loaded.
#ifndef NDL_ASSETS_ASSETS_H
#define NDL_ASSETS_ASSETS_H

#include <string.h>

#include "assets/own_palette.h"
#include "assets/picture.h"
#include "assets/textures.h"
#include "base/name_index.h"

enum {
    NDL_FLAT_SIZE = 64,
    NDL_FLAT_PIXELS = NDL_FLAT_SIZE * NDL_FLAT_SIZE,
    NDL_WINDOW = 4,
    NDL_CLASSIC_ROWS = 128, // The original repeats every column after this many rows.
    NDL_TEXEL_PADDING = 64, // What vector kernels may read past the end of a column or a post.
    NDL_SHADES = 32,        // The rows of COLORMAP that darken.
    NDL_COLORMAP_ROWS = 34,
    NDL_SPRITE_FRAMES = 29,
    NDL_ROTATIONS = 8,
    NDL_TRANMAP_SIZE = NDL_PALETTE_COLOURS * NDL_PALETTE_COLOURS,
};

typedef uint8_t ndl_colormap_row[NDL_PALETTE_COLOURS];

// Boom's colormaps or its tranmaps, by number.
typedef struct ndl_colour_tables {
    const ndl_lump **lumps; // NULL for one that is built in.
    uint32_t count;
    ndl_name_index names;
} ndl_colour_tables;

// A texture with its patches put together. All pixels are stored column by column.
typedef struct ndl_wall_image {
    int32_t width, height;
    int32_t column_mask; // Columns repeat at the largest power of two within the width.
    // The least multiple of the height that is NDL_CLASSIC_ROWS or more. Each column is repeated
    // for this many rows, and then for NDL_TEXEL_PADDING.
    int32_t period;
    uint8_t *solid;
    uint8_t
        *classic;    // Likewise, the NDL_CLASSIC_ROWS that the original reads, stray bytes and all.
    ndl_post *posts; // For two-sided middles. Their pixels are padded too.
    uint32_t *first_post; // For each column, and one more.
    ndl_column_facts *facts;
    ndl_own_palette palette; // For all but the posts of a column that has one patch.
    ndl_arena arena;
} ndl_wall_image;

// A flat, stored so that any 4x4 window of it is 16 bytes in a row: [u][v][i] is the texel at u +
// i, v.
typedef struct ndl_flat_windows {
    uint8_t texels[NDL_FLAT_SIZE][NDL_FLAT_SIZE + NDL_WINDOW][NDL_WINDOW];
} ndl_flat_windows;

typedef struct ndl_flat_image {
    ndl_flat_windows windows;
    ndl_own_palette palette;
    ndl_arena arena;
} ndl_flat_image;

typedef struct ndl_sprite_frame {
    const ndl_lump *lumps[NDL_ROTATIONS]; // From the front, then round its left. May be NULL.
    bool mirrored[NDL_ROTATIONS];
} ndl_sprite_frame;

typedef struct ndl_sprite_frames {
    const ndl_sprite_frame *frames[NDL_SPRITE_FRAMES]; // May be NULL.
} ndl_sprite_frames;

struct ndl_assets {
    ndl_arena arena;
    const ndl_stack *stack;

    const ndl_palette *palettes;
    uint32_t palette_count;
    uint8_t channels[3][NDL_PALETTE_COLOURS]; // Palette 0's reds, greens and blues.
    bool has_only_greys; // There was no PLAYPAL, so colour n is the grey of level n.
    ndl_colormap_row colormaps[NDL_COLORMAP_ROWS];
    uint8_t chequers[NDL_FLAT_PIXELS]; // Stands in for what is missing.

    ndl_texture *textures;
    uint32_t texture_count;
    ndl_name_index texture_names;
    _Atomic(ndl_wall_image *) *images; // For each texture, then the placeholder. NULL until used.

    const ndl_lump **flats;
    uint32_t flat_count;
    ndl_name_index flat_names;
    _Atomic(ndl_flat_image *) *flat_images; // As `images`.

    ndl_sprite_frames *sprites;
    uint32_t sprite_count;
    ndl_name_index sprite_names;

    ndl_colour_tables boom_colormaps, tranmaps;
    const struct ndl_animation_def *animations; // NULL without an ANIMATED lump.
    const struct ndl_switch_def *switches;      // NULL without SWITCHES.
    uint32_t animation_count, switch_count;

    ndl_made_slot *made_colormaps; // For each of Boom's.
    ndl_made_slot *made_tranmap;   // The default one.
    ndl_made_slot *made_pictures;  // For each lump of each file, if a PNG: as a picture, as a flat.
    size_t made_picture_count;
};

// Each of these allocates from the arena, and stops if that fails.
void ndl_load_colours(ndl_assets *assets);
void ndl_load_textures(ndl_assets *assets, ndl_listener on_warning);
void ndl_load_sprites(ndl_assets *assets);
void ndl_load_colour_tables(ndl_assets *assets);
void ndl_load_animations(ndl_assets *assets, ndl_listener on_warning);

// NDL_NONE for a name that is unknown, or too long for a lump's.
uint32_t ndl_find_named(const ndl_name_index *index, const char *name);

// NDL_COLORMAP_ROWS rows: those of COLORMAP for a number that is out of range. NULL if memory runs
// out.
const uint8_t *ndl_assets_colormap(const ndl_assets *assets, uint32_t number);

// A row for each colour behind, with an entry for each in front: the default for a number that is
// out of range. NULL if memory runs out.
const uint8_t *ndl_assets_tranmap(const ndl_assets *assets, uint32_t number);

static inline bool ndl_is_png(const ndl_lump *lump)
{
    return lump && lump->bytes.size >= 8 && memcmp(lump->bytes.data, "\x89PNG\r\n\x1a\n", 8) == 0;
}

// Finds a PNG's size and origin, without decoding it. False if it is none, or too large.
bool ndl_png_measure(const ndl_lump *lump, ndl_picture *picture);

// A PNG of the assets' stack, in the original's format for pictures or for flats. Empty if it is
// damaged or memory runs out.
ndl_bytes ndl_png_converted(const ndl_assets *assets, const ndl_lump *lump, bool as_flat);

// As ndl_picture_open, for a lump of the assets' stack, which may also be a PNG.
static inline bool ndl_assets_picture(const ndl_assets *assets, const ndl_lump *lump,
                                      ndl_picture *picture)
{
    if (ndl_is_png(lump))
        return ndl_picture_open(&(ndl_lump){.bytes = ndl_png_converted(assets, lump, false)},
                                picture);
    return ndl_picture_open(lump, picture);
}

// The entry of palette 0 that is most like a colour.
uint8_t ndl_nearest_colour(const ndl_assets *assets, int red, int green, int blue);

// The placeholder for a number that is out of range. NULL if memory runs out.
const ndl_wall_image *ndl_assets_wall_image(const ndl_assets *assets, uint32_t texture);
const ndl_flat_image *ndl_assets_flat_image(const ndl_assets *assets, uint32_t flat);

void ndl_wall_image_free(ndl_wall_image *image, const ndl_assets *assets);
void ndl_flat_image_free(ndl_flat_image *image, const ndl_assets *assets);

// NDL_FLAT_PIXELS, row by row. The placeholder for a flat that is out of range or too short.
const uint8_t *ndl_assets_flat(const ndl_assets *assets, uint32_t flat);

// NULL if there is none.
static inline const ndl_sprite_frame *ndl_assets_sprite_frame(const ndl_assets *assets,
                                                              uint32_t sprite, uint32_t frame)
{
    return sprite < assets->sprite_count && frame < NDL_SPRITE_FRAMES
               ? assets->sprites[sprite].frames[frame]
               : NULL;
}

#endif

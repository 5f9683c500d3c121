// Renumbering a picture's colours from 0. Few pictures have over 64, and a table that short is
// quick for vector kernels to look up.
#ifndef NDL_ASSETS_OWN_PALETTE_H
#define NDL_ASSETS_OWN_PALETTE_H

#include "assets/made.h"
#include "base/memory.h"
#include "nodeline/assets.h"

enum { NDL_FEW_COLOURS = 32, NDL_SOME_COLOURS = 64 };

typedef struct ndl_own_palette {
    uint32_t size; // One of those two, or NDL_PALETTE_COLOURS if the picture keeps the game's.
    uint8_t colours[NDL_PALETTE_COLOURS]; // The game's, for each of its own.
    ndl_made_slot *colormaps;             // For each of the assets'.
} ndl_own_palette;

// Some of a picture's pixels.
typedef struct ndl_pixel_run {
    uint8_t *pixels;
    size_t count;
} ndl_pixel_run;

// Renumbers the pixels in place. The arena says if it failed.
void ndl_own_palette_init(ndl_own_palette *palette, const ndl_assets *assets, ndl_arena *arena,
                          const ndl_pixel_run *runs, size_t run_count);

// Before its arena is freed.
void ndl_own_palette_free(ndl_own_palette *palette, const ndl_assets *assets);

// The rows of one of the assets' colormaps, each of the palette's size. NULL if memory runs out.
const uint8_t *ndl_own_colormap(const ndl_own_palette *palette, const ndl_assets *assets,
                                uint32_t number);

#endif

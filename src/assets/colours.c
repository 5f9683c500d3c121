// PLAYPAL and COLORMAP, and what stands in for them.
#include <limits.h>

#include "assets/assets.h"

enum { INVERSE_ROW = NDL_SHADES, CHEQUER_SIZE = 16 };

const ndl_palette *ndl_assets_palette(const ndl_assets *assets, uint32_t number)
{
    return &assets->palettes[number < assets->palette_count ? number : 0];
}

uint8_t ndl_nearest_colour(const ndl_assets *assets, int red, int green, int blue)
{
    if (assets->has_only_greys)
        return (uint8_t)((red + green + blue + 1) / 3);
    // The entry is in the low byte, so the first of equals wins and the loop has no branch.
    int least = INT_MAX;
    for (int i = 0; i < NDL_PALETTE_COLOURS; i++) {
        int16_t r = (int16_t)(assets->channels[0][i] - red);
        int16_t g = (int16_t)(assets->channels[1][i] - green);
        int16_t b = (int16_t)(assets->channels[2][i] - blue);
        int ranked = (r * r + g * g + b * b) * NDL_PALETTE_COLOURS + i;
        least = NDL_MIN(least, ranked);
    }
    return (uint8_t)least;
}

static ndl_bytes bytes_of(const ndl_assets *assets, const char *name)
{
    const ndl_lump *lump = ndl_stack_find(assets->stack, NDL_NAMESPACE_GLOBAL, name);
    return lump ? lump->bytes : (ndl_bytes){0};
}

static void load_palettes(ndl_assets *assets)
{
    ndl_bytes playpal = bytes_of(assets, "PLAYPAL");
    assets->palettes = (const ndl_palette *)playpal.data;
    assets->palette_count = (uint32_t)(playpal.size / sizeof(ndl_palette));
    if (assets->palette_count)
        return;
    ndl_palette *greys = NDL_NEW(&assets->arena, ndl_palette, 1);
    for (int i = 0; greys && i < NDL_PALETTE_COLOURS; i++)
        memset(greys->rgb[i], i, sizeof greys->rgb[i]);
    assets->palettes = greys;
    assets->palette_count = 1;
    assets->has_only_greys = true;
}

static uint8_t shade_of(const ndl_assets *assets, int row, const uint8_t rgb[3])
{
    if (row == INVERSE_ROW) {
        int grey = UINT8_MAX - (rgb[0] + rgb[1] + rgb[2]) / 3;
        return ndl_nearest_colour(assets, grey, grey, grey);
    }
    int light = NDL_MAX(NDL_SHADES - row, 0);
    return ndl_nearest_colour(assets, rgb[0] * light / NDL_SHADES, rgb[1] * light / NDL_SHADES,
                              rgb[2] * light / NDL_SHADES);
}

// Rows that the lump lacks are worked out from the palette.
// Vanilla: R_InitColormaps
static void load_colormaps(ndl_assets *assets)
{
    ndl_bytes colormap = bytes_of(assets, "COLORMAP");
    int stored = (int)NDL_MIN(colormap.size / NDL_PALETTE_COLOURS, NDL_COLORMAP_ROWS);
    if (stored)
        memcpy(assets->colormaps, colormap.data, (size_t)stored * NDL_PALETTE_COLOURS);
    for (int row = stored; row < NDL_COLORMAP_ROWS; row++)
        for (int i = 0; i < NDL_PALETTE_COLOURS; i++)
            assets->colormaps[row][i] = shade_of(assets, row, assets->palettes->rgb[i]);
}

void ndl_load_colours(ndl_assets *assets)
{
    load_palettes(assets);
    if (!assets->palettes)
        return;
    for (int i = 0; i < 3 * NDL_PALETTE_COLOURS; i++)
        assets->channels[i % 3][i / 3] = assets->palettes->rgb[i / 3][i % 3];
    load_colormaps(assets);
    const uint8_t squares[2] = {ndl_nearest_colour(assets, 112, 112, 112),
                                ndl_nearest_colour(assets, 176, 176, 176)};
    for (int i = 0; i < NDL_FLAT_PIXELS; i++)
        assets->chequers[i] = squares[(i / CHEQUER_SIZE + i / (NDL_FLAT_SIZE * CHEQUER_SIZE)) % 2];
}

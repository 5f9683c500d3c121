#include "assets/assets.h"

void ndl_own_palette_init(ndl_own_palette *palette, const ndl_assets *assets, ndl_arena *arena,
                          const ndl_pixel_run *runs, size_t run_count)
{
    bool is_used[NDL_PALETTE_COLOURS] = {0};
    for (const ndl_pixel_run *run = runs; run < runs + run_count; run++)
        for (const uint8_t *at = run->pixels, *end = at + run->count; at < end; at++)
            is_used[*at] = true;
    uint8_t numbers[NDL_PALETTE_COLOURS];
    uint32_t count = 0;
    for (size_t i = 0; i < NDL_PALETTE_COLOURS; i++) {
        numbers[i] = (uint8_t)count;
        palette->colours[count] = (uint8_t)i;
        count += is_used[i];
    }
    if (count > NDL_SOME_COLOURS) {
        palette->size = NDL_PALETTE_COLOURS;
        for (size_t i = 0; i < NDL_PALETTE_COLOURS; i++)
            palette->colours[i] = (uint8_t)i;
        return;
    }
    palette->size = count > NDL_FEW_COLOURS ? NDL_SOME_COLOURS : NDL_FEW_COLOURS;
    palette->colormaps = NDL_NEW(arena, ndl_made_slot, assets->boom_colormaps.count);
    for (const ndl_pixel_run *run = runs; run < runs + run_count; run++)
        for (uint8_t *at = run->pixels, *end = at + run->count; at < end; at++)
            *at = numbers[*at];
}

void ndl_own_palette_free(ndl_own_palette *palette, const ndl_assets *assets)
{
    ndl_free_made(palette->colormaps, assets->boom_colormaps.count);
}

const uint8_t *ndl_own_colormap(const ndl_own_palette *palette, const ndl_assets *assets,
                                uint32_t number)
{
    if (!palette->colormaps)
        return ndl_assets_colormap(assets, number);
    ndl_made_slot *slot = &palette->colormaps[number < assets->boom_colormaps.count ? number : 0];
    ndl_made *made = ndl_made_in(slot);
    if (made)
        return made->bytes;
    const uint8_t *rows = ndl_assets_colormap(assets, number);
    if (!rows || !(made = ndl_made_create((size_t)NDL_COLORMAP_ROWS * palette->size)))
        return NULL;
    for (size_t row = 0; row < NDL_COLORMAP_ROWS; row++)
        for (size_t i = 0; i < palette->size; i++)
            made->bytes[row * palette->size + i] =
                rows[row * NDL_PALETTE_COLOURS + palette->colours[i]];
    return ndl_publish(slot, made)->bytes;
}

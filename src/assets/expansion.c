// From palette indices to the screen's colours.
#include "base/reader.h"
#include "nodeline/image.h"

enum { AT_ONCE = 4 };

// Loads are what limits this, so one fetches several indices. Gathers and byte shuffles are slower.
static void expand_row(uint32_t *to, const uint8_t *from, size_t width, const uint32_t *colours)
{
    size_t x = 0;
#pragma GCC unroll 2
    for (; x + AT_ONCE <= width; x += AT_ONCE) {
        uint32_t indices = ndl_u32_at(from + x);
        for (size_t i = 0; i < AT_ONCE; i++)
            to[x + i] = colours[indices >> 8 * i & UINT8_MAX];
    }
    for (; x < width; x++)
        to[x] = colours[from[x]];
}

void ndl_image_expand(const ndl_image *image, const ndl_palette *palette, uint32_t *out,
                      size_t pitch)
{
    uint32_t colours[NDL_PALETTE_COLOURS];
    for (size_t i = 0; i < NDL_PALETTE_COLOURS; i++) {
        const uint8_t *rgb = palette->rgb[i];
        colours[i] = 0xFF000000U | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
    for (size_t y = 0; y < image->height; y++)
        expand_row(out + y * (pitch / sizeof *out), image->pixels + y * image->pitch, image->width,
                   colours);
}

// From palette indices to the screen's colours.
#include "base/reader.h"
#include "nodeline/image.h"

enum { AT_ONCE = 4, PER_CACHE_LINE = 16 };

// One load fetches several indices; gathers and byte shuffles are slower. The screen is larger than
// the cache, so the row to be written `next` is asked for meanwhile.
static void expand_row(uint32_t *to, const uint32_t *next, const uint8_t *from, size_t width,
                       const uint32_t *colours)
{
    size_t x = 0;
    while (x + PER_CACHE_LINE <= width) {
        __builtin_prefetch(next + x, 1);
#pragma GCC unroll 4
        for (size_t group = 0; group < PER_CACHE_LINE / AT_ONCE; group++, x += AT_ONCE) {
            uint32_t indices = ndl_u32_at(from + x);
            for (size_t i = 0; i < AT_ONCE; i++)
                to[x + i] = colours[indices >> 8 * i & UINT8_MAX];
        }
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
    for (size_t y = 0; y < image->height; y++) {
        uint32_t *next = y + 1 < image->height ? out + pitch / sizeof *out : out;
        expand_row(out, next, image->pixels + y * image->pitch, image->width, colours);
        out = next;
    }
}

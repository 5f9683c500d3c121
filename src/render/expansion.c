// From palette indices to the screen's colours.
#include "render/kernels/kernels.h"

// Vanilla: I_FinishUpdate
void ndl_image_expand(const ndl_image *image, const ndl_palette *palette, uint32_t *out,
                      size_t pitch)
{
    ndl_kernels kernels = ndl_kernels_for(ndl_cpu_best_set());
    ndl_expansion job = {.width = image->width};
    for (size_t i = 0; i < NDL_PALETTE_COLOURS; i++) {
        const uint8_t *rgb = palette->rgb[i];
        job.colours[i] = 0xFF000000U | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
        for (size_t c = 0; c < 3; c++)
            job.channels[c][i] = rgb[2 - c];
    }
    for (size_t y = 0; y < image->height; y++) {
        job.from = image->pixels + y * image->pitch;
        job.to = out + y * (pitch / sizeof *out);
        job.next = y + 1 < image->height ? job.to + pitch / sizeof *out : job.to;
        kernels.expand(&job);
    }
}

// The scalar kernels.
#include "render/kernels/kernels.h"

#include <string.h>

void ndl_fill_column(uint8_t *out, const ndl_column *column)
{
    const uint8_t *texels = column->texels, *colours = column->colours;
    uint32_t height = (uint32_t)column->height, period = height << NDL_FRACTION_BITS;
    uint32_t step = (uint32_t)(column->step >> NDL_FINER_BITS);
    ndl_texels first = column->first;
    for (int32_t left = column->count; left > 0; left -= NDL_BLOCK, out += NDL_BLOCK) {
        int32_t count = NDL_MIN(left, NDL_BLOCK);
        if (first >> NDL_TEXEL_BITS >= height)
            first %= (ndl_texels)height << NDL_TEXEL_BITS;
        uint32_t v = (uint32_t)(first >> NDL_FINER_BITS);
        first += NDL_BLOCK * column->step;
        if (v + (uint64_t)step * (uint64_t)(count - 1) < period) {
            for (int32_t i = 0; i < count; i++, v += step)
                out[i] = colours[texels[v >> NDL_FRACTION_BITS]];
            continue;
        }
        for (int32_t i = 0; i < count; i++) {
            out[i] = colours[texels[v >> NDL_FRACTION_BITS]];
            v += step;
            v = NDL_MIN(v, v - period);
        }
    }
}

void ndl_fill_span(uint8_t *out, const ndl_flat_span *span, const uint8_t *flat,
                   const uint8_t *colours)
{
    ndl_flat_span s = *span;
    for (uint8_t *end = out + s.count; out < end; s.u += s.u_step, s.v += s.v_step)
        *out++ = colours[flat[s.v >> NDL_FLAT_SHIFT << NDL_FLAT_BITS | s.u >> NDL_FLAT_SHIFT]];
}

void ndl_light_flat(ndl_lit_flat *lit, const uint8_t *flat, const uint8_t *colours)
{
    for (size_t v = 0; v < NDL_FLAT_SIZE + NDL_WINDOW; v++) {
        uint8_t row[NDL_FLAT_SIZE + NDL_WINDOW];
        memcpy(row, flat + v % NDL_FLAT_SIZE * NDL_FLAT_SIZE, NDL_FLAT_SIZE);
        for (size_t u = 0; colours && u < NDL_FLAT_SIZE; u++)
            row[u] = colours[row[u]];
        memcpy(row + NDL_FLAT_SIZE, row, NDL_WINDOW);
        for (size_t u = 0; u < NDL_FLAT_SIZE; u++)
            memcpy(lit->texels[u][v], row + u, NDL_WINDOW);
    }
}

void ndl_copy_tile(const ndl_tile *tile)
{
    size_t pitch = tile->row_pitch, height = (size_t)tile->height;
    for (size_t x = 0; x < (size_t)tile->width; x++) {
        const uint8_t *from = tile->columns + x * tile->column_pitch;
        uint8_t *to = tile->rows + x;
        uint32_t painted = tile->painted[x];
        for (size_t y = 0; painted && y < height; y++, painted >>= 1)
            if (painted & 1)
                to[y * pitch] =
                    tile->tranmap ? tile->tranmap[to[y * pitch] << 8 | from[y]] : from[y];
    }
}

// Painting a column with byte shuffles. Magnified texels are lit once and pixels picked from them;
// otherwise pixels are picked first, and then lit.
#include "render/kernels/kernels.h"

#if NDL_WITH_AVX2
#include <string.h>

#include "base/memory.h"
#include "render/kernels/avx2/avx2.h"

enum { SHUFFLED = 16 }; // The bytes that one shuffle picks from.

#define TEXEL (INT64_C(1) << NDL_TEXEL_BITS)
// Indices into a block's texels are signed bytes, and the first can be up to SHUFFLED - 1.
#define LONGEST_STEP ((INT8_MAX - SHUFFLED) * TEXEL / NDL_BLOCK)

NDL_AVX2 static void light(ndl_lit_column *memo, const ndl_column *column)
{
    const uint8_t *texels = memo->texels = column->texels;
    const uint8_t *colours = memo->colours = column->colours;
    int32_t height = memo->height = column->height;
    memo->repeats = false;
    if (height < NDL_BLOCK) {
        for (int32_t i = 0; i < height; i++)
            memo->lit[i] = colours[texels[i]];
        return;
    }
    for (int32_t i = 0; i < height; i += NDL_BLOCK) {
        int32_t at = NDL_MIN(i, height - NDL_BLOCK);
        ndl_store32(memo->lit + at, ndl_look_up(colours, ndl_load32(texels + at)));
    }
}

NDL_AVX2 static void repeat(ndl_lit_column *memo)
{
    size_t done = (size_t)memo->height, end = done + NDL_LIT_REPEAT;
    for (; done < NDL_LIT_REPEAT; done *= 2)
        memcpy(memo->lit + done, memo->lit, done);
    if (done < end)
        memcpy(memo->lit + done, memo->lit, end - done);
    memo->repeats = true;
}

NDL_AVX2_INLINE __m256i pick(const uint8_t *lit, const ndl_ramp *ramp, ndl_texels v, int shuffles)
{
    lit += v >> NDL_TEXEL_BITS;
    __m256i indices = ndl_ramp_from(ramp, (uint32_t)v >> NDL_FINER_BITS);
    __m256i pixels = _mm256_shuffle_epi8(ndl_load16_twice(lit), indices);
    for (int i = 1; i < shuffles; i++) {
        lit += SHUFFLED;
        indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(SHUFFLED));
        pixels = _mm256_blendv_epi8(_mm256_shuffle_epi8(ndl_load16_twice(lit), indices), pixels,
                                    indices);
    }
    return pixels;
}

NDL_AVX2_INLINE void fill(uint8_t *out, const ndl_column *column, const uint8_t *lit, int shuffles)
{
    ndl_ramp ramp = ndl_ramp_of((int32_t)(column->step >> NDL_FINER_BITS));
    ndl_texels v = column->first, period = (ndl_texels)column->height << NDL_TEXEL_BITS;
    ndl_texels stride = NDL_BLOCK * column->step;
    if (stride >= period)
        stride %= period;
    int32_t left = column->count;
    for (; left > NDL_BLOCK; left -= NDL_BLOCK, out += NDL_BLOCK) {
        ndl_store32(out, pick(lit, &ramp, v, shuffles));
        v += stride;
        v = v >= period ? v - period : v;
    }
    ndl_store_masked(out, pick(lit, &ramp, v, shuffles), ndl_first_bytes(left));
}

// How many texels a block's last pixel can be past its first.
static inline int reach_of(const ndl_column *column)
{
    return (int)((NDL_BLOCK - 1) * column->step >> NDL_TEXEL_BITS) + 1;
}

// The height is a power of two and at least SHUFFLED, so aligned loads wrap round it whole.
NDL_AVX2_INLINE void pick_then_light(uint8_t *out, ndl_column column)
{
    ndl_ramp ramp = ndl_ramp_of((int32_t)(column.step >> NDL_FINER_BITS));
    uint32_t loads = (uint32_t)reach_of(&column) / SHUFFLED + 2;
    uint32_t mask = (uint32_t)column.height - SHUFFLED;
    for (;; out += NDL_BLOCK, column.count -= NDL_BLOCK, column.first += NDL_BLOCK * column.step) {
        uint32_t at = (uint32_t)(column.first >> NDL_TEXEL_BITS);
        __m256i indices =
            _mm256_add_epi8(ndl_ramp_from(&ramp, (uint32_t)column.first >> NDL_FINER_BITS),
                            _mm256_set1_epi8((char)(at % SHUFFLED)));
        __m256i pixels = _mm256_setzero_si256();
        for (uint32_t i = 0; i < loads; i++, at += SHUFFLED) {
            __m256i texels = ndl_load16_twice(column.texels + (at & mask));
            pixels = _mm256_blendv_epi8(_mm256_shuffle_epi8(texels, indices), pixels, indices);
            indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(SHUFFLED));
        }
        pixels = ndl_look_up(column.colours, pixels);
        if (column.count <= NDL_BLOCK) {
            ndl_store_masked(out, pixels, ndl_first_bytes(column.count));
            return;
        }
        ndl_store32(out, pixels);
    }
}

NDL_AVX2_INLINE void light_then_pick(uint8_t *out, const ndl_column *column, ndl_lit_column *memo)
{
    if (memo->texels != column->texels || memo->colours != column->colours ||
        memo->height != column->height)
        light(memo, column);
    ndl_texels last = column->first + (column->count - 1) * column->step;
    if (!memo->repeats && last >> NDL_TEXEL_BITS >= column->height)
        repeat(memo);
    int reach = reach_of(column);
    if (reach < SHUFFLED)
        fill(out, column, memo->lit, 1);
    else
        fill(out, column, memo->lit, reach / SHUFFLED + 1);
}

NDL_AVX2 void ndl_fill_column_avx2(uint8_t *out, const ndl_column *column, ndl_lit_column *memo)
{
    int32_t height = column->height;
    bool wraps_whole = height >= SHUFFLED && !(height & (height - 1));
    // About 1 / step columns will share the lit texels. Are those fewer than their pixels?
    bool pays = column->count * TEXEL >= height * column->step;
    bool is_too_small = column->step >= LONGEST_STEP;
    if (!is_too_small && height <= NDL_TALLEST_LIT && (pays || !wraps_whole))
        light_then_pick(out, column, memo);
    else if (!is_too_small && wraps_whole)
        pick_then_light(out, *column);
    else
        ndl_fill_column(out, column);
}
#endif

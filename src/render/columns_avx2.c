// Painting a column by lighting its texels once, and picking each block of pixels out of them with
// byte shuffles.
#include "render/kernels.h"

#if NDL_WITH_AVX2
#include <string.h>

#include "base/memory.h"
#include "render/avx2.h"

enum {
    SHUFFLED = 16, // The bytes that one shuffle picks from.
    SPARE_BITS = NDL_TEXEL_BITS - NDL_FRACTION_BITS,
    LONGEST_STEP = NDL_LIT_REPEAT / NDL_BLOCK,
    TEXELS_PER_PIXEL = 4, // Lighting this many takes as long as one pixel of the scalar loop.
};

// Looks 32 bytes up in a table of 256. A shuffle gives 0 where an index's top bit is set, which
// chooses between the table's halves; the next three bits choose among eight shuffles of each.
NDL_AVX2_INLINE __m256i look_up(const uint8_t *table, __m256i indices)
{
    __m256i flipped = _mm256_xor_si256(indices, _mm256_set1_epi8(INT8_MIN)), found[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        found[i] = _mm256_or_si256(
            _mm256_shuffle_epi8(ndl_load16_twice(table + i * SHUFFLED), indices),
            _mm256_shuffle_epi8(ndl_load16_twice(table + (i + 8) * SHUFFLED), flipped));
#pragma GCC unroll 3
    for (size_t half = 4; half > 0; half /= 2) {
        indices = _mm256_add_epi8(indices, indices);
#pragma GCC unroll 4
        for (size_t i = 0; i < half; i++)
            found[i] = _mm256_blendv_epi8(found[i], found[i + half], indices);
    }
    return found[0];
}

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
        ndl_store32(memo->lit + at, look_up(colours, ndl_load32(texels + at)));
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
    __m256i indices = ndl_ramp_from(ramp, (uint32_t)v >> SPARE_BITS);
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
    ndl_ramp ramp = ndl_ramp_of((int32_t)(column->step >> SPARE_BITS));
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

NDL_AVX2 void ndl_fill_column_avx2(uint8_t *out, const ndl_column *column, ndl_lit_column *memo)
{
    bool known = memo->texels == column->texels && memo->colours == column->colours &&
                 memo->height == column->height;
    int64_t whole_step = column->step >> NDL_TEXEL_BITS;
    if (whole_step >= LONGEST_STEP || column->height > NDL_TALLEST_LIT ||
        (whole_step && column->count * TEXELS_PER_PIXEL < column->height)) {
        ndl_fill_column(out, column);
        return;
    }
    if (!known)
        light(memo, column);
    ndl_texels last = column->first + (column->count - 1) * column->step;
    if (!memo->repeats && last >> NDL_TEXEL_BITS >= column->height)
        repeat(memo);

    int reach = (int)((NDL_BLOCK - 1) * column->step >> NDL_TEXEL_BITS) + 1;
    if (reach < SHUFFLED)
        fill(out, column, memo->lit, 1);
    else if (reach < 2 * SHUFFLED)
        fill(out, column, memo->lit, 2);
    else
        fill(out, column, memo->lit, reach / SHUFFLED + 1);
}
#endif

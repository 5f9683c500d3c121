// Painting columns with byte shuffles. Magnified texels are lit once and pixels picked from them;
// otherwise pixels are picked first, and then lit. See vectors.h for how this file is used.
#ifndef NDL_RENDER_KERNELS_X86_COLUMNS_H
#define NDL_RENDER_KERNELS_X86_COLUMNS_H

#define TEXEL (INT64_C(1) << NDL_TEXEL_BITS)

// With a step of up to this, a whole block's pixels come from 16 texels.
#define MAGNIFYING_STEP ((NDL_HALF_BLOCK - 1) * TEXEL / (NDL_BLOCK - 1))

enum { LONG_RUN = 40 }; // The pixels that repay lighting a whole column of texels.

typedef struct column_constants {
    __v16hi times[2][2]; // From a block's first pixel or a half's, in the order of packing.
    __v16hi sign, fraction_bytes, to_second_half;
    __v8si most;
} column_constants;

#define SIXTEEN(x)                                     \
    {                                                  \
        x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x \
    }

static const column_constants for_columns = {
    .times = {{{0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23},
               {8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31}},
              {{0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7},
               {8, 9, 10, 11, 12, 13, 14, 15, 8, 9, 10, 11, 12, 13, 14, 15}}},
    .sign = SIXTEEN(INT16_MIN),
    .fraction_bytes = SIXTEEN(0x0302),
    .to_second_half = {0, 0, 0, 0, 0, 0, 0, 0, 0, NDL_HALF_BLOCK},
    .most = {INT32_MAX, 0, 0, 0, INT32_MAX}};

// The first multiples of a 16.16 step. With the whole parts and the fractions apart, a block's
// texels come from two comparisons, and are exactly those that 32 additions would give.
typedef struct ramp {
    __m256i wholes;       // Bytes.
    __m256i fractions[2]; // Less a half.
    // In the first 32 bits of each half: what its first pixel lacks of the next texel, less a half.
    __m256i room, stride;
} ramp;

// `loads` is how many times 16 texels each half of a block needs. If it is 0, the halves share one
// load. Otherwise each counts from its own first pixel.
NDL_X86_INLINE ramp ramp_of(const column_constants *k, const ndl_column *column, int loads)
{
    __m256i fraction = ndl_broadcast16((const uint8_t *)&column->step + 2), wholes[2];
    ramp r;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        __m256i times = (__m256i)k->times[loads > 0][i];
        wholes[i] = _mm256_mulhi_epu16(fraction, times);
        if (loads == 2)
            wholes[i] = _mm256_add_epi16(wholes[i], times);
        if (loads > 2)
            wholes[i] = _mm256_add_epi16(
                wholes[i],
                _mm256_mullo_epi16(ndl_broadcast16((const uint8_t *)&column->step + 4), times));
        r.fractions[i] = _mm256_xor_si256(_mm256_mullo_epi16(fraction, times), (__m256i)k->sign);
    }
    r.wholes = _mm256_packs_epi16(wholes[0], wholes[1]);
    r.room = _mm256_xor_si256(ndl_broadcast32(&column->first), (__m256i)k->most);
    if (loads)
        r.room = _mm256_sub_epi32(r.room, _mm256_mullo_epi16(fraction, (__m256i)k->to_second_half));
    r.stride = _mm256_slli_epi32(ndl_broadcast32(&column->step), __builtin_ctz(NDL_BLOCK));
    return r;
}

// How many texels each pixel of the next block is past its half's first.
NDL_X86_INLINE __m256i next_block(const column_constants *k, ramp *r)
{
    __m256i room = _mm256_shuffle_epi8(r->room, (__m256i)k->fraction_bytes);
    r->room = _mm256_sub_epi32(r->room, r->stride);
    return _mm256_sub_epi8(r->wholes,
                           _mm256_packs_epi16(_mm256_cmpgt_epi16(r->fractions[0], room),
                                              _mm256_cmpgt_epi16(r->fractions[1], room)));
}

NDL_X86_INLINE __m256i pick_of_32(const uint8_t *low, const uint8_t *high, __m256i indices)
{
    return ndl_choose(
        _mm256_shuffle_epi8(ndl_load16_each(low, high), indices),
        _mm256_shuffle_epi8(ndl_load16_each(low + NDL_HALF_BLOCK, high + NDL_HALF_BLOCK), indices),
        _mm256_slli_epi16(indices, 3));
}

NDL_X86_INLINE __m256i pick_texels(const uint8_t *low, const uint8_t *high, __m256i indices,
                                   int loads)
{
    if (loads < 2)
        return _mm256_shuffle_epi8(loads ? ndl_load16_each(low, high) : ndl_load16_twice(low),
                                   indices);
    __m256i pixels = pick_of_32(low, high, indices);
    return loads == 2 ? pixels
                      : ndl_choose(pixels, pick_of_32(low + NDL_BLOCK, high + NDL_BLOCK, indices),
                                   _mm256_slli_epi16(indices, 2));
}

// The texels are lit already if `loads` is 0.
NDL_X86_INLINE void fill_column(const column_constants *k, const ndl_column *column,
                                const uint8_t *texels, int loads)
{
    ramp r = ramp_of(k, column, loads);
    uint64_t v = (uint64_t)column->first, stride = NDL_BLOCK * (uint64_t)column->step;
    uint64_t period = (uint64_t)column->height << NDL_TEXEL_BITS;
    uint64_t half = (uint64_t)column->step >> NDL_FINER_BITS << NDL_FINER_BITS << 4;
    uint8_t *out = column->out, *last = out + column->count - NDL_BLOCK;
    for (;; out += NDL_BLOCK) {
        uint64_t second = v + half;
        if (loads > 2 && second >= period)
            second = NDL_MIN(second - period, period);
        __m256i pixels = pick_texels(texels + (v >> NDL_TEXEL_BITS),
                                     texels + (second >> NDL_TEXEL_BITS), next_block(k, &r), loads);
        if (loads)
            pixels = ndl_look_up(column->colours, column->palette_size, pixels);
        if (out >= last) {
            ndl_store_masked(out, pixels, ndl_all_bytes_but(out - last));
            return;
        }
        ndl_store32(out, pixels);
        v += stride;
        v = NDL_MIN(v, v - period);
    }
}

NDL_X86_INLINE const uint8_t *lit_texels(ndl_lit_column *memo, const ndl_column *column)
{
    const uint8_t *texels = column->texels, *colours = column->colours;
    uint32_t height = column->height, size = column->palette_size;
    if (memo->texels == texels && memo->colours == colours && memo->height == height)
        return memo->lit;
    memo->texels = texels;
    memo->colours = colours;
    memo->height = height;
    for (size_t i = 0; i < height + NDL_HALF_BLOCK; i += NDL_BLOCK)
        ndl_store32(memo->lit + i, ndl_look_up(colours, size, ndl_load32(texels + i)));
    return memo->lit;
}

NDL_X86 static void fill_columns(const ndl_column *columns, size_t count, ndl_lit_column *memos)
{
    const column_constants *k = ndl_opaque(&for_columns);
    for (const ndl_column *column = columns; column < columns + count; column++) {
        ndl_texels step = column->step;
        if (!column->is_padded || step >= 4 * TEXEL)
            ndl_fill_column(column);
        else if (step >= 2 * TEXEL)
            fill_column(k, column, column->texels, 4);
        else if (step >= TEXEL)
            fill_column(k, column, column->texels, 2);
        else if (step > MAGNIFYING_STEP || column->count < LONG_RUN ||
                 column->height > NDL_TALLEST_LIT)
            fill_column(k, column, column->texels, 1);
        else
            fill_column(k, column, lit_texels(&memos[column->memo], column), 0);
    }
}

#endif

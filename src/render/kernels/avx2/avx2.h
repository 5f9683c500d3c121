// What the AVX2 drawing kernels share. Each handles a block of 32 pixels at a time.
#ifndef NDL_RENDER_KERNELS_AVX2_AVX2_H
#define NDL_RENDER_KERNELS_AVX2_AVX2_H

#include <immintrin.h>

#include "platform/cpu.h"

#define NDL_AVX2_INLINE NDL_AVX2 __attribute__((always_inline)) static inline

NDL_AVX2_INLINE __m256i ndl_load32(const void *from)
{
    return _mm256_loadu_si256(from);
}

NDL_AVX2_INLINE void ndl_store32(void *to, __m256i bytes)
{
    _mm256_storeu_si256(to, bytes);
}

// The same 16 bytes in both halves.
NDL_AVX2_INLINE __m256i ndl_load16_twice(const void *from)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(from));
}

NDL_AVX2_INLINE __m256i ndl_load16_each(const void *low, const void *high)
{
    return _mm256_loadu2_m128i(high, low);
}

// Changes only the bytes whose top bit is set in `mask`, but rewrites all 32.
NDL_AVX2_INLINE void ndl_store_masked(void *to, __m256i bytes, __m256i mask)
{
    ndl_store32(to, _mm256_blendv_epi8(ndl_load32(to), bytes, mask));
}

NDL_AVX2_INLINE __m256i ndl_byte_numbers(void)
{
    return _mm256_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
                            20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31);
}

// `count` is from 0 to 32.
NDL_AVX2_INLINE __m256i ndl_first_bytes(int32_t count)
{
    return _mm256_cmpgt_epi8(_mm256_set1_epi8((char)count), ndl_byte_numbers());
}

// Looks 32 bytes up in a table of 256. A shuffle gives 0 where an index's top bit is set, which
// chooses between the table's halves; the next three bits choose among eight shuffles of each.
NDL_AVX2_INLINE __m256i ndl_look_up(const uint8_t *table, __m256i indices)
{
    __m256i flipped = _mm256_xor_si256(indices, _mm256_set1_epi8(INT8_MIN)), found[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        found[i] =
            _mm256_or_si256(_mm256_shuffle_epi8(ndl_load16_twice(table + i * 16), indices),
                            _mm256_shuffle_epi8(ndl_load16_twice(table + (i + 8) * 16), flipped));
#pragma GCC unroll 3
    for (size_t half = 4; half > 0; half /= 2) {
        indices = _mm256_add_epi8(indices, indices);
#pragma GCC unroll 4
        for (size_t i = 0; i < half; i++)
            found[i] = _mm256_blendv_epi8(found[i], found[i + half], indices);
    }
    return found[0];
}

// The first 32 multiples of a 16.16 step. With the whole parts and the fractions apart, a block's
// texels come from two comparisons, and are exactly those that 32 additions would give.
typedef struct ndl_ramp {
    __m256i wholes;       // Bytes.
    __m256i fractions[2]; // Less a half, in the order in which packing takes them.
} ndl_ramp;

// The step is less than 4 either way.
NDL_AVX2_INLINE ndl_ramp ndl_ramp_of(int32_t step)
{
    const __m256i first = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23);
    __m256i fraction = _mm256_set1_epi16((short)step),
            whole = _mm256_set1_epi16((short)(step >> 16));
    __m256i wholes[2];
    ndl_ramp ramp;
    for (int i = 0; i < 2; i++) {
        __m256i times = _mm256_add_epi16(first, _mm256_set1_epi16((short)(8 * i)));
        wholes[i] =
            _mm256_add_epi16(_mm256_mulhi_epu16(times, fraction), _mm256_mullo_epi16(times, whole));
        ramp.fractions[i] =
            _mm256_xor_si256(_mm256_mullo_epi16(times, fraction), _mm256_set1_epi16(INT16_MIN));
    }
    ramp.wholes = _mm256_packs_epi16(wholes[0], wholes[1]);
    return ramp;
}

// How many texels each pixel is past the first, which lies `fraction` (its low 16 bits) into one.
NDL_AVX2_INLINE __m256i ndl_ramp_from(const ndl_ramp *ramp, uint32_t fraction)
{
    __m256i room = _mm256_set1_epi16((short)(fraction ^ INT16_MAX));
    __m256i carries = _mm256_packs_epi16(_mm256_cmpgt_epi16(ramp->fractions[0], room),
                                         _mm256_cmpgt_epi16(ramp->fractions[1], room));
    return _mm256_sub_epi8(ramp->wholes, carries);
}

#endif

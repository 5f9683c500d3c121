// Painting a span in groups of pixels that each stay within a 4x4 window of a lit flat: one load
// and one byte shuffle for each group.
#include "render/kernels/kernels.h"

#if NDL_WITH_AVX2
#include <string.h>

#include "base/memory.h"
#include "render/kernels/avx2/avx2.h"

enum { HALF = NDL_BLOCK / 2, SHORTEST = NDL_SHORTEST_WINDOWED };

// One coordinate of a span.
typedef struct axis {
    __m256i offsets[4]; // Of a block's pixels, in the order in which packing takes them.
    __m256i least;      // For each pixel, the one of its group that has the least coordinate.
    uint32_t to_least, step;
} axis;

NDL_AVX2_INLINE axis axis_of(uint32_t step, uint32_t group)
{
    uint32_t least = (int32_t)step < 0 ? group - 1 : 0;
    __m256i firsts = _mm256_and_si256(ndl_byte_numbers(), _mm256_set1_epi8((char)(HALF - group)));
    __m256i steps = _mm256_set1_epi32((int)step), four_steps = _mm256_slli_epi32(steps, 2);
    axis a = {.least = _mm256_or_si256(firsts, _mm256_set1_epi8((char)least)),
              .to_least = least * step,
              .step = step};
    a.offsets[0] = _mm256_mullo_epi32(steps, _mm256_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19));
    for (size_t i = 1; i < NDL_COUNT(a.offsets); i++)
        a.offsets[i] = _mm256_add_epi32(a.offsets[i - 1], four_steps);
    return a;
}

NDL_AVX2_INLINE __m256i within_windows(const axis *a, uint32_t place)
{
    __m256i first = _mm256_set1_epi32((int)place), words[4];
    for (size_t i = 0; i < NDL_COUNT(words); i++)
        words[i] = _mm256_srli_epi32(_mm256_add_epi32(first, a->offsets[i]), NDL_FLAT_SHIFT);
    __m256i texels = _mm256_packus_epi16(_mm256_packus_epi32(words[0], words[1]),
                                         _mm256_packus_epi32(words[2], words[3]));
    return _mm256_and_si256(_mm256_sub_epi8(texels, _mm256_shuffle_epi8(texels, a->least)),
                            _mm256_set1_epi8(NDL_WINDOW - 1));
}

NDL_AVX2_INLINE const uint8_t *window_at(const ndl_lit_flat *flat, uint32_t u, uint32_t v)
{
    return flat->texels[u >> NDL_FLAT_SHIFT][v >> NDL_FLAT_SHIFT];
}

NDL_AVX2_INLINE __m256i pick(const ndl_lit_flat *flat, const axis *across, const axis *down,
                             uint32_t u, uint32_t v, uint32_t group)
{
    __m256i indices =
        _mm256_or_si256(within_windows(across, u), _mm256_slli_epi16(within_windows(down, v), 2));
    __m256i places = _mm256_and_si256(ndl_byte_numbers(), _mm256_set1_epi8(HALF - 1));
    __m256i pixels = _mm256_setzero_si256();
    u += across->to_least;
    v += down->to_least;
#pragma GCC unroll 8
    for (uint32_t i = 0; i < HALF; i += group) {
        __m256i windows = ndl_load16_each(
            window_at(flat, u, v), window_at(flat, u + HALF * across->step, v + HALF * down->step));
        __m256i found = _mm256_shuffle_epi8(windows, indices);
        __m256i earlier = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)i), places);
        pixels = i ? _mm256_blendv_epi8(found, pixels, earlier) : found;
        u += group * across->step;
        v += group * down->step;
    }
    return pixels;
}

// Copies from SHORTEST bytes to less than a block, in two parts that may overlap.
NDL_AVX2_INLINE void store_part(uint8_t *out, __m256i pixels, uint32_t count)
{
    uint8_t block[NDL_BLOCK];
    ndl_store32(block, pixels);
    if (count >= HALF) {
        memcpy(out, block, HALF);
        memcpy(out + count - HALF, block + count - HALF, HALF);
    } else {
        memcpy(out, block, SHORTEST);
        memcpy(out + count - SHORTEST, block + count - SHORTEST, SHORTEST);
    }
}

// The last block overlaps the one before it.
NDL_AVX2_INLINE void fill(uint8_t *out, ndl_flat_span span, const ndl_lit_flat *flat,
                          const uint8_t *colours, uint32_t group)
{
    axis across = axis_of(span.u_step, group), down = axis_of(span.v_step, group);
    uint32_t last = span.count - NDL_BLOCK;
    for (uint32_t x = 0;; x = NDL_MIN(x + NDL_BLOCK, last)) {
        __m256i pixels =
            pick(flat, &across, &down, span.u + x * span.u_step, span.v + x * span.v_step, group);
        if (colours)
            pixels = ndl_look_up(colours, pixels);
        if (span.count < NDL_BLOCK) {
            store_part(out, pixels, span.count);
            return;
        }
        ndl_store32(out + x, pixels);
        if (x == last)
            return;
    }
}

NDL_AVX2 void ndl_fill_span_avx2(uint8_t *out, const ndl_flat_span *span, const ndl_lit_flat *flat,
                                 const uint8_t *colours)
{
    uint32_t pace = ndl_span_pace(span);
    if (pace <= NDL_WINDOW_ROOM / (16 - 1))
        fill(out, *span, flat, colours, 16);
    else if (pace <= NDL_WINDOW_ROOM / (8 - 1))
        fill(out, *span, flat, colours, 8);
    else if (pace <= NDL_WINDOW_ROOM / (4 - 1))
        fill(out, *span, flat, colours, 4);
    else
        fill(out, *span, flat, colours, 2);
}
#endif

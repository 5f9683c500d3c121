// Painting a span in groups of pixels that each stay within a 4x4 window of a lit flat: one load
// and one byte shuffle for each group.
#include "render/kernels.h"

#if NDL_WITH_AVX2
#include <stdlib.h>

#include "base/memory.h"
#include "render/avx2.h"

enum { HALF = NDL_BLOCK / 2 };

// One coordinate of a span.
typedef struct axis {
    ndl_ramp ramp;
    __m256i least; // For each pixel, the one of its group that has the least coordinate.
    uint32_t to_least, step;
} axis;

NDL_AVX2_INLINE axis axis_of(uint32_t step, uint32_t group)
{
    uint32_t least = (int32_t)step < 0 ? group - 1 : 0;
    __m256i firsts = _mm256_and_si256(ndl_byte_numbers(), _mm256_set1_epi8((char)(HALF - group)));
    return (axis){ndl_ramp_of((int32_t)step >> NDL_FLAT_SPARE_BITS),
                  _mm256_or_si256(firsts, _mm256_set1_epi8((char)least)), least * ndl_coarse(step),
                  ndl_coarse(step)};
}

NDL_AVX2_INLINE __m256i within_windows(const axis *a, uint32_t place)
{
    __m256i texels = ndl_ramp_from(&a->ramp, place >> NDL_FLAT_SPARE_BITS);
    return _mm256_sub_epi8(texels, _mm256_shuffle_epi8(texels, a->least));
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
#pragma GCC unroll 4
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

NDL_AVX2_INLINE void fill(uint8_t *row, ndl_flat_span span, const ndl_lit_flat *flat,
                          uint32_t group)
{
    axis across = axis_of(span.u_step, group), down = axis_of(span.v_step, group);
    int32_t start = span.columns.start, end = span.columns.end;
    for (int32_t x = start & -NDL_BLOCK; x < end; x += NDL_BLOCK) {
        __m256i pixels = pick(flat, &across, &down, ndl_coarse(span.u + (uint32_t)x * span.u_step),
                              ndl_coarse(span.v + (uint32_t)x * span.v_step), group);
        if (x >= start && x + NDL_BLOCK <= end)
            ndl_store32(row + x, pixels);
        else
            ndl_store_masked(row + x, pixels,
                             _mm256_andnot_si256(ndl_first_bytes(NDL_MAX(start - x, 0)),
                                                 ndl_first_bytes(NDL_MIN(end - x, NDL_BLOCK))));
    }
}

// Far away no two pixels share a window.
NDL_AVX2 static void fill_singly(uint8_t *row, ndl_flat_span span, const ndl_lit_flat *flat)
{
    uint32_t u_step = ndl_coarse(span.u_step), v_step = ndl_coarse(span.v_step);
    for (uint32_t x = (uint32_t)span.columns.start, end = (uint32_t)span.columns.end; x < end;) {
        uint32_t within = x % NDL_BLOCK, block = x - within;
        uint32_t u = ndl_coarse(span.u + block * span.u_step) + within * u_step;
        uint32_t v = ndl_coarse(span.v + block * span.v_step) + within * v_step;
        for (uint32_t stop = NDL_MIN(block + NDL_BLOCK, end); x < stop; u += u_step, v += v_step)
            row[x++] = *window_at(flat, u, v);
    }
}

NDL_AVX2 void ndl_fill_span_avx2(uint8_t *row, const ndl_flat_span *span, const ndl_lit_flat *flat)
{
    const int64_t room = (int64_t)(NDL_WINDOW - 1) << NDL_FLAT_SHIFT;
    int64_t u_pace = llabs((int32_t)ndl_coarse(span->u_step));
    int64_t v_pace = llabs((int32_t)ndl_coarse(span->v_step)), pace = NDL_MAX(u_pace, v_pace);
    if (pace * (16 - 1) <= room)
        fill(row, *span, flat, 16);
    else if (pace * (8 - 1) <= room)
        fill(row, *span, flat, 8);
    else if (pace * (4 - 1) <= room)
        fill(row, *span, flat, 4);
    else
        fill_singly(row, *span, flat);
}
#endif

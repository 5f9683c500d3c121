// The kernels for AVX-512 with VBMI, whose byte permutes reach across a whole register.
//
// tests/render/emulated_avx512.c compiles this file too, for processors that lack them.
#include "render/kernels/kernels.h"

#if NDL_WITH_AVX2
#define NDL_FOR_AVX512
#include "render/kernels/x86/vectors.h"

enum { WIDE = 2 * NDL_BLOCK };

// Each permute looks in half of the table, and the indices' top bits choose between them.
NDL_X86_INLINE __m512i look_up_wide(const uint8_t *table, __m512i indices)
{
    __m512i halves[2];
    for (size_t i = 0; i < 2; i++)
        halves[i] = _mm512_permutex2var_epi8(_mm512_loadu_si512(table + 2 * i * WIDE), indices,
                                             _mm512_loadu_si512(table + (2 * i + 1) * WIDE));
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), halves[0], halves[1]);
}

NDL_X86_INLINE __m256i ndl_look_up(const uint8_t *table, uint32_t size, __m256i indices)
{
    if (size > NDL_SOME_COLOURS)
        return _mm512_castsi512_si256(look_up_wide(table, _mm512_castsi256_si512(indices)));
    // The second part is the first again if there is only one.
    return _mm256_permutex2var_epi8(ndl_load32(table), indices,
                                    ndl_load32(table + size - NDL_BLOCK));
}

// It does not wait for the old bytes to come from the cache.
NDL_X86_INLINE void ndl_store_masked(void *to, __m256i bytes, __m256i mask)
{
    _mm256_mask_storeu_epi8(to, (__mmask32)_mm256_movemask_epi8(mask), bytes);
}

#include "render/kernels/x86/columns.h"
#include "render/kernels/x86/spans.h"
#include "render/kernels/x86/tiles.h"

// Unpacking works within quarters of a register, so the indices are first put in the order that
// undoes it.
NDL_X86 static void expand(const ndl_expansion *job)
{
    const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    const __m512i opaque = _mm512_set1_epi8(-1);
    size_t x = 0;
    for (; x + WIDE <= job->width; x += WIDE) {
        __m512i indices = _mm512_permutexvar_epi32(order, _mm512_loadu_si512(job->from + x));
        __m512i blue = look_up_wide(job->channels[0], indices);
        __m512i green = look_up_wide(job->channels[1], indices);
        __m512i red = look_up_wide(job->channels[2], indices);
        __m512i low[2] = {_mm512_unpacklo_epi8(blue, green), _mm512_unpackhi_epi8(blue, green)};
        __m512i high[2] = {_mm512_unpacklo_epi8(red, opaque), _mm512_unpackhi_epi8(red, opaque)};
        for (size_t i = 0; i < 2; i++) {
            uint32_t *to = job->to + x + i * NDL_BLOCK;
            _mm512_storeu_si512(to, _mm512_unpacklo_epi16(low[i], high[i]));
            _mm512_storeu_si512(to + NDL_HALF_BLOCK, _mm512_unpackhi_epi16(low[i], high[i]));
        }
    }
    ndl_expand_from(job, x);
}

const ndl_kernels ndl_avx512_kernels = {.fill_columns = fill_columns,
                                        .fill_spans = fill_spans,
                                        .copy_tile = copy_tile,
                                        .blend_tile = blend_tile,
                                        .expand = expand};
#endif

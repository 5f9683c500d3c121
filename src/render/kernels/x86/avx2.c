// The kernels for AVX2.
#include "render/visibility/visibility.h"

#if NDL_WITH_AVX2
#include "render/kernels/x86/vectors.h"

NDL_X86_INLINE __m256i look_up_16(const uint8_t *table, __m256i indices)
{
    return _mm256_shuffle_epi8(ndl_load16_twice(table), indices);
}

// A shuffle gives 0 where an index's top bit is set, which chooses between the table's halves; the
// next three bits choose among eight shuffles of each.
NDL_X86_INLINE __m256i look_up_256(const uint8_t *table, __m256i indices)
{
    __m256i flipped = _mm256_xor_si256(indices, _mm256_set1_epi8(INT8_MIN)), found[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        found[i] = _mm256_or_si256(look_up_16(table + i * 16, indices),
                                   look_up_16(table + (i + 8) * 16, flipped));
#pragma GCC unroll 3
    for (size_t half = 4; half > 0; half /= 2) {
        indices = _mm256_add_epi8(indices, indices);
#pragma GCC unroll 4
        for (size_t i = 0; i < half; i++)
            found[i] = ndl_choose(found[i], found[i + half], indices);
    }
    return found[0];
}

// Looks 32 bytes up in a table of one of the sizes of own_palette.h.
NDL_X86_INLINE __m256i ndl_look_up(const uint8_t *table, uint32_t size, __m256i indices)
{
    if (size > NDL_SOME_COLOURS)
        return look_up_256(table, indices);
    __m256i odd = _mm256_slli_epi16(indices, 3);
    __m256i found = ndl_choose(look_up_16(table, indices), look_up_16(table + 16, indices), odd);
    if (size < NDL_SOME_COLOURS)
        return found;
    return ndl_choose(
        found, ndl_choose(look_up_16(table + 32, indices), look_up_16(table + 48, indices), odd),
        _mm256_slli_epi16(indices, 2));
}

// Changes only the bytes whose top bit is set in `mask`, but may rewrite all 32.
NDL_X86_INLINE void ndl_store_masked(void *to, __m256i bytes, __m256i mask)
{
    ndl_store32(to, ndl_choose(ndl_load32(to), bytes, mask));
}

#include "render/kernels/x86/columns.h"
#include "render/kernels/x86/spans.h"
#include "render/kernels/x86/tiles.h"

const ndl_kernels ndl_avx2_kernels = {.walk_tree = ndl_walk_tree_avx2,
                                      .count_visplanes = ndl_count_visplanes_avx2,
                                      .clip = ndl_clip_avx2,
                                      .claim_runs = ndl_claim_runs_avx2,
                                      .fill_columns = fill_columns,
                                      .fill_spans = fill_spans,
                                      .copy_tile = copy_tile,
                                      .blend_tile = blend_tile};
#endif

// The AVX-512 kernels, compiled for AVX2 with SIMDe standing in for the instructions that it lacks.
#include "render/kernel_trials.h"

#if NDL_WITH_AVX2 && __has_include(<simde/x86/avx512.h>)
#include <immintrin.h>
#include <simde/x86/avx512.h>

// NOLINTBEGIN(bugprone-reserved-identifier): these are the names that the kernels use.
#define __m512i simde__m512i
#undef _mm512_setr_epi32
#define _mm512_setr_epi32 simde_mm512_setr_epi32
#define _mm512_set1_epi8 simde_mm512_set1_epi8
#define _mm512_loadu_si512 simde_mm512_loadu_si512
#define _mm512_storeu_si512 simde_mm512_storeu_si512
#define _mm512_permutex2var_epi8 simde_mm512_permutex2var_epi8
#define _mm512_permutexvar_epi32 simde_mm512_permutexvar_epi32
#define _mm512_movepi8_mask simde_mm512_movepi8_mask
#undef _mm512_mask_blend_epi8
#define _mm512_mask_blend_epi8 simde_mm512_mask_blend_epi8
#define _mm512_unpacklo_epi8 simde_mm512_unpacklo_epi8
#define _mm512_unpackhi_epi8 simde_mm512_unpackhi_epi8
#define _mm512_unpacklo_epi16 simde_mm512_unpacklo_epi16
#define _mm512_unpackhi_epi16 simde_mm512_unpackhi_epi16

// SIMDe 0.7 has no masked store, and without AVX its 256-bit type is not the compiler's.
#define _mm512_castsi256_si512 widened
#define _mm512_castsi512_si256 narrowed
#define _mm256_permutex2var_epi8 permute_two
#define _mm256_mask_storeu_epi8 store_some
// NOLINTEND(bugprone-reserved-identifier)

NDL_AVX2 static simde__m512i widened(__m256i low)
{
    __m256i both[2] = {low, _mm256_set1_epi8(-1)}; // The real one leaves this half undefined.
    return simde_mm512_loadu_si512(both);
}

NDL_AVX2 static __m256i narrowed(simde__m512i all)
{
    return _mm256_loadu_si256((const void *)&all);
}

NDL_AVX2 static __m256i permute_two(__m256i first, __m256i indices, __m256i second)
{
    const __m256i both[2] = {first, second};
    uint8_t found[sizeof indices];
    for (size_t i = 0; i < sizeof found; i++)
        found[i] = ((const uint8_t *)both)[((const uint8_t *)&indices)[i] % sizeof both];
    return _mm256_loadu_si256((const void *)found);
}

NDL_AVX2 static void store_some(void *to, uint32_t mask, __m256i bytes)
{
    for (size_t i = 0; i < sizeof bytes; i++)
        if (mask >> i & 1)
            ((uint8_t *)to)[i] = ((const uint8_t *)&bytes)[i];
}

#define NDL_EMULATED
#define ndl_avx512_kernels emulated_kernels
#include "render/kernels/x86/avx512.c" // NOLINT(bugprone-suspicious-include)

bool emulated_avx512(ndl_kernels *kernels)
{
    *kernels = ndl_kernels_for(NDL_SET_AVX2);
    ndl_overlay_kernels(kernels, &emulated_kernels);
    return true;
}

#else

bool emulated_avx512(ndl_kernels *kernels)
{
    (void)kernels;
    return false;
}

#endif

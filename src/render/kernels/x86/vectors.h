// What the kernels for x86 share. They work on blocks of 32 pixels.
//
// Those in columns.h, spans.h and tiles.h are compiled twice, by avx2.c and by avx512.c. Each first
// defines the two steps that AVX-512 does better: ndl_look_up and ndl_store_masked.
#ifndef NDL_RENDER_KERNELS_X86_VECTORS_H
#define NDL_RENDER_KERNELS_X86_VECTORS_H

#include <immintrin.h>

#include "render/kernels/kernels.h"

#if defined(NDL_FOR_AVX512) && !defined(NDL_EMULATED)
#define NDL_X86 NDL_AVX512
#else
#define NDL_X86 NDL_AVX2
#endif
#define NDL_X86_INLINE NDL_X86 __attribute__((always_inline)) static inline

enum { NDL_HALF_BLOCK = NDL_BLOCK / 2 }; // The bytes that one shuffle picks from.

NDL_X86_INLINE __m256i ndl_load32(const void *from)
{
    return _mm256_loadu_si256(from);
}

NDL_X86_INLINE void ndl_store32(void *to, __m256i bytes)
{
    _mm256_storeu_si256(to, bytes);
}

// The same 16 bytes in both halves.
NDL_X86_INLINE __m256i ndl_load16_twice(const void *from)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(from));
}

NDL_X86_INLINE __m256i ndl_load16_each(const void *low, const void *high)
{
    return _mm256_loadu2_m128i(high, low);
}

NDL_X86_INLINE __m256i ndl_broadcast16(const void *from)
{
    int16_t value;
    memcpy(&value, from, sizeof value);
    return _mm256_set1_epi16(value);
}

NDL_X86_INLINE __m256i ndl_broadcast32(const void *from)
{
    int32_t value;
    memcpy(&value, from, sizeof value);
    return _mm256_set1_epi32(value);
}

// The same address, but the compiler no longer knows it. So it reads constants where they lie, and
// does not build them again, or copy them to the stack, for each run of pixels.
NDL_X86_INLINE const void *ndl_opaque(const void *address)
{
    __asm__ volatile("" : "+r"(address));
    return address;
}

// Bytes of `b` where the mask's top bit is set, and otherwise of `a`. GCC 12 would put a comparison
// before the intrinsic.
NDL_X86_INLINE __m256i ndl_choose(__m256i a, __m256i b, __m256i mask)
{
    __asm__("vpblendvb %3, %2, %1, %0" : "=x"(a) : "x"(a), "xm"(b), "x"(mask));
    return a;
}

// Masks, for counts from 0 to 32.
static const int64_t ndl_mask_edges[3 * 4] = {[4] = -1, -1, -1, -1};

NDL_X86_INLINE __m256i ndl_last_bytes(ptrdiff_t count)
{
    return ndl_load32((const uint8_t *)ndl_mask_edges + count);
}

NDL_X86_INLINE __m256i ndl_all_bytes_but(ptrdiff_t last)
{
    return ndl_last_bytes(NDL_BLOCK + last);
}

// ---- Those that only AVX2 has a version of ----

void ndl_clip_avx2(const ndl_projection *projection, ndl_windows windows, const ndl_clip_job *job);
void ndl_claim_runs_avx2(const ndl_column_buffer *buffer, int32_t x, const ndl_rows *runs,
                         int32_t count);
void ndl_count_visplanes_avx2(struct ndl_visibility *v);

#endif

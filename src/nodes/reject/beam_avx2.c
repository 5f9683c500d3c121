// The beam kernels, eight bands at a time.
#include "platform/cpu.h"

#if NDL_WITH_AVX2
#include <immintrin.h>

#define LANES 8
#define KERNEL NDL_AVX2

typedef __m256 lanes;

// GCC 12 puts a needless comparison before the intrinsic, on the longest chain.
KERNEL static inline lanes choose(lanes mask, lanes yes, lanes no)
{
    lanes chosen;
    __asm__("vblendvps %3, %2, %1, %0" : "=x"(chosen) : "x"(no), "xm"(yes), "x"(mask));
    return chosen;
}

#define less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define least _mm256_min_ps
#define most _mm256_max_ps
#define either _mm256_or_ps
#define signs(mask) ((unsigned)_mm256_movemask_ps(mask))

#include "nodes/reject/beam_lanes.h"

const ndl_beam_kernels ndl_avx2_beams = {fill, pass, meets, may_meet};
#endif

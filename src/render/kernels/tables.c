// Choosing among the tables of kernels.
#include "render/kernels/kernels.h"

#define TAKE(kernel) (chosen->kernel = table->kernel ? table->kernel : chosen->kernel)

void ndl_overlay_kernels(ndl_kernels *chosen, const ndl_kernels *table)
{
    TAKE(walk_tree);
    TAKE(count_visplanes);
    TAKE(clip);
    TAKE(claim_runs);
    TAKE(fill_columns);
    TAKE(fill_spans);
    TAKE(copy_tile);
    TAKE(blend_tile);
    TAKE(expand);
}

ndl_kernels ndl_kernels_for(ndl_instruction_set set)
{
    ndl_kernels chosen = {0};
    ndl_overlay_kernels(&chosen, &ndl_scalar_kernels);
#if NDL_WITH_AVX2
    if (set == NDL_SET_AVX2 || set == NDL_SET_AVX512)
        ndl_overlay_kernels(&chosen, &ndl_avx2_kernels);
    if (set == NDL_SET_AVX512)
        ndl_overlay_kernels(&chosen, &ndl_avx512_kernels);
#elif NDL_WITH_NEON
    if (set == NDL_SET_NEON)
        ndl_overlay_kernels(&chosen, &ndl_neon_kernels);
#elif NDL_WITH_SIMD128
    if (set == NDL_SET_SIMD128)
        ndl_overlay_kernels(&chosen, &ndl_simd128_kernels);
#else
    (void)set;
#endif
    return chosen;
}

#include "nodes/bsp/tally.h"

#include <math.h>

#include "platform/cpu.h"

void ndl_tally_scalar(ndl_side_tally *tally, const ndl_bsp_edge *edges, size_t count, size_t stride)
{
    ndl_side_tally t = *tally;
    for (int lane = 0; lane < NDL_LANES; lane++)
        t.right[lane] = t.left[lane] = t.split_cost[lane] = t.touches[lane] = 0;
    for (size_t i = 0; i < count; i += stride) {
        const ndl_bsp_edge *edge = &edges[i];
        for (int lane = 0; lane < NDL_LANES; lane++) {
            ndl_gauge gauge = {t.nx[lane], t.ny[lane], t.shift[lane]};
            float d0 = ndl_gauge_distance(gauge, edge->x0, edge->y0);
            float d1 = ndl_gauge_distance(gauge, edge->x1, edge->y1);
            float right = NDL_MAX(d0, d1) > NDL_GAUGE_ERROR ? 1 : 0;
            float left = NDL_MIN(d0, d1) < -NDL_GAUGE_ERROR ? 1 : 0;
            float touches = NDL_MIN(fabsf(d0), fabsf(d1)) <= NDL_GAUGE_ERROR ? 1 : 0;
            t.right[lane] += right * edge->weight;
            t.left[lane] += left * edge->weight;
            t.split_cost[lane] += right * left * edge->split_cost;
            t.touches[lane] += touches * edge->weight;
        }
    }
    *tally = t;
}

#if NDL_WITH_AVX2
#include <immintrin.h>

NDL_AVX2 static inline __m256 distances(const __m256 gauge[3], const float *x, const float *y)
{
    __m256 sum = _mm256_add_ps(_mm256_mul_ps(gauge[0], _mm256_broadcast_ss(x)),
                               _mm256_mul_ps(gauge[1], _mm256_broadcast_ss(y)));
    return _mm256_add_ps(sum, gauge[2]);
}

NDL_AVX2 static void tally_avx2(ndl_side_tally *tally, const ndl_bsp_edge *edges, size_t count,
                                size_t stride)
{
    const __m256 gauge[3] = {_mm256_loadu_ps(tally->nx), _mm256_loadu_ps(tally->ny),
                             _mm256_loadu_ps(tally->shift)};
    const __m256 above = _mm256_set1_ps(NDL_GAUGE_ERROR), below = _mm256_set1_ps(-NDL_GAUGE_ERROR);
    const __m256 sign = _mm256_set1_ps(-0.0F);
    __m256 right = _mm256_setzero_ps(), left = right, split_cost = right, touches = right;
    for (size_t i = 0; i < count; i += stride) {
        const ndl_bsp_edge *edge = &edges[i];
        __m256 d0 = distances(gauge, &edge->x0, &edge->y0);
        __m256 d1 = distances(gauge, &edge->x1, &edge->y1);
        __m256 on_right = _mm256_cmp_ps(_mm256_max_ps(d0, d1), above, _CMP_GT_OQ);
        __m256 on_left = _mm256_cmp_ps(_mm256_min_ps(d0, d1), below, _CMP_LT_OQ);
        __m256 nearest = _mm256_min_ps(_mm256_andnot_ps(sign, d0), _mm256_andnot_ps(sign, d1));
        __m256 weight = _mm256_broadcast_ss(&edge->weight);
        __m256 cost = _mm256_and_ps(on_left, _mm256_broadcast_ss(&edge->split_cost));
        right = _mm256_add_ps(right, _mm256_and_ps(on_right, weight));
        left = _mm256_add_ps(left, _mm256_and_ps(on_left, weight));
        split_cost = _mm256_add_ps(split_cost, _mm256_and_ps(on_right, cost));
        touches = _mm256_add_ps(touches,
                                _mm256_and_ps(_mm256_cmp_ps(nearest, above, _CMP_LE_OQ), weight));
    }
    _mm256_storeu_ps(tally->right, right);
    _mm256_storeu_ps(tally->left, left);
    _mm256_storeu_ps(tally->split_cost, split_cost);
    _mm256_storeu_ps(tally->touches, touches);
}
#endif

ndl_tally_kernel *ndl_tally_best_kernel(void)
{
#if NDL_WITH_AVX2
    if (ndl_cpu_has_avx2())
        return tally_avx2;
#endif
    return ndl_tally_scalar;
}

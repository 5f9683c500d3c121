// Projecting drawsegs eight at a time: the vector twin of ndl_exact_scale_wall and ndl_exact_edges.
#ifndef NDL_RENDER_KERNELS_X86_BATCH_H
#define NDL_RENDER_KERNELS_X86_BATCH_H

#include <immintrin.h>
#include <string.h>

#include "render/visibility/wall_parts.h"

enum {
    NDL_BATCH_LANES = 8,
    NDL_BATCH_SIZE = 4 * NDL_BATCH_LANES,
    // Beyond this many rows from the horizon, the original's 16-bit windows may wrap.
    NDL_SAFE_ROWS = 32000,
};

typedef int32_t ndl_batch_column[NDL_BATCH_SIZE + NDL_BATCH_LANES];

// Each column has an entry for each wall. Pairs are for its first and last screen columns.
typedef struct ndl_batch {
    ndl_batch_column parts, distance, steps_across, lead;
    ndl_batch_column incidence[2],
        straightness[2]; // Sines of the ray to the wall and to the screen.
    ndl_batch_column heights[NDL_EDGE_COUNT];

    // Results, in 20.12 rows, from `lead` columns before the wall's first. Edges above the window
    // give their last row and those below it their first. One that plays no part is far outside.
    ndl_batch_column first[NDL_EDGE_COUNT], step[NDL_EDGE_COUNT];
    ndl_batch_column irregular; // Not 0 where the results are unusable.
} ndl_batch;

// Its edges are wanted from column `origin` on.
static inline void ndl_batch_add(ndl_batch *b, size_t i, const ndl_visibility *v,
                                 const ndl_wall *wall, int32_t origin)
{
    const int32_t ends[2] = {wall->columns.start, wall->columns.end - 1};
    ndl_fixed heights[NDL_EDGE_COUNT];
    b->parts[i] = (int32_t)ndl_measure_wall(v, wall, heights);
    for (ndl_edge_kind edge = 0; edge < NDL_EDGE_COUNT; edge++)
        b->heights[edge][i] = heights[edge];
    b->distance[i] = ndl_wall_distance(v, wall);
    b->steps_across[i] = ends[1] - ends[0];
    b->lead[i] = ends[0] - origin;
    for (int end = 0; end < 2; end++) {
        ndl_angle aside = v->frame.projection->column_angles[ends[end]];
        b->incidence[end][i] = ndl_sine(v->frame.eye.view.angle + aside - wall->face->angle);
        b->straightness[end][i] = ndl_sine(NDL_ANGLE_90 + aside);
    }
}

// Puts eight blank walls after the last.
static inline void ndl_batch_pad(ndl_batch *b, size_t count)
{
    for (size_t column = 0; column < offsetof(ndl_batch, first) / sizeof b->parts; column++)
        memset((char *)b + column * sizeof b->parts + count * sizeof *b->parts, 0,
               NDL_BATCH_LANES * sizeof *b->parts);
}

NDL_AVX2 static inline __m256i ndl_load8(const int32_t *values)
{
    return _mm256_loadu_si256((const __m256i *)values);
}

NDL_AVX2 static inline __m256i ndl_mul8(__m256i a, __m256i b)
{
    __m256i even = _mm256_mul_epi32(a, b);
    __m256i odd = _mm256_mul_epi32(_mm256_srli_epi64(a, 32), _mm256_srli_epi64(b, 32));
    return _mm256_blend_epi32(_mm256_srli_epi64(even, NDL_FRACTION_BITS),
                              _mm256_slli_epi64(odd, 32 - NDL_FRACTION_BITS), 0xAA);
}

// a * factor / b, at most `most` and rounded towards 0. At these sizes doubles are exact.
NDL_AVX2 static inline __m128i ndl_divide4(__m128i a, double factor, __m128i b, double most)
{
    __m256d dividend = _mm256_mul_pd(_mm256_cvtepi32_pd(a), _mm256_set1_pd(factor));
    return _mm256_cvttpd_epi32(
        _mm256_min_pd(_mm256_div_pd(dividend, _mm256_cvtepi32_pd(b)), _mm256_set1_pd(most)));
}

NDL_AVX2 static inline __m256i ndl_divide8(__m256i a, double factor, __m256i b, double most)
{
    return _mm256_set_m128i(
        ndl_divide4(_mm256_extracti128_si256(a, 1), factor, _mm256_extracti128_si256(b, 1), most),
        ndl_divide4(_mm256_castsi256_si128(a), factor, _mm256_castsi256_si128(b), most));
}

// The sign of `irregular` is set for a wall that rounding has turned away from the eye.
NDL_AVX2 static inline __m256i ndl_scale8(const ndl_batch *b, size_t i, int end, ndl_fixed focus,
                                          __m256i *irregular)
{
    __m256i size = ndl_mul8(_mm256_set1_epi32(focus), ndl_load8(&b->incidence[end][i]));
    __m256i depth = ndl_mul8(ndl_load8(&b->distance[i]), ndl_load8(&b->straightness[end][i]));
    *irregular = _mm256_or_si256(*irregular, _mm256_or_si256(size, depth));
    __m256i near = _mm256_cmpeq_epi32(depth, _mm256_setzero_si256());
    __m256i scale = ndl_divide8(size, NDL_UNIT, _mm256_sub_epi32(depth, near), NDL_MOST_SCALE);
    return _mm256_blendv_epi8(_mm256_max_epi32(scale, _mm256_set1_epi32(NDL_LEAST_SCALE)),
                              _mm256_set1_epi32(NDL_MOST_SCALE), near);
}

// Projects the walls from `i` to `i + 7`.
NDL_AVX2 static inline void ndl_batch_project(ndl_batch *b, size_t i,
                                              const ndl_projection *projection)
{
    static const int32_t users[NDL_EDGE_COUNT] = {NDL_PART_CEILING | NDL_PART_UPPER, NDL_PART_UPPER,
                                                  NDL_PART_LOWER, NDL_PART_FLOOR | NDL_PART_LOWER};
    const __m256i zero = _mm256_setzero_si256();
    __m256i irregular = zero, tallest = zero;
    __m256i scale = ndl_scale8(b, i, 0, projection->focus, &irregular);
    __m256i last_scale = ndl_scale8(b, i, 1, projection->focus, &irregular);
    __m256i across = _mm256_max_epi32(ndl_load8(&b->steps_across[i]), _mm256_set1_epi32(1));
    __m256i scale_step = ndl_divide8(_mm256_sub_epi32(last_scale, scale), 1, across, INT32_MAX);

    for (ndl_edge_kind edge = 0; edge < NDL_EDGE_COUNT; edge++) {
        bool above = edge <= NDL_EDGE_UPPER;
        __m256i height = _mm256_srai_epi32(ndl_load8(&b->heights[edge][i]), NDL_SPARE_BITS);
        __m256i unused = _mm256_cmpeq_epi32(
            _mm256_and_si256(ndl_load8(&b->parts[i]), _mm256_set1_epi32(users[edge])), zero);
        __m256i fall = ndl_mul8(height, scale_step);
        __m256i first = _mm256_sub_epi32(
            _mm256_set1_epi32(ndl_exact_horizon(projection, edge) - above * NDL_EXACT_ROW),
            ndl_mul8(height, scale));
        first = _mm256_add_epi32(first, _mm256_mullo_epi32(fall, ndl_load8(&b->lead[i])));
        _mm256_storeu_si256(
            (__m256i *)&b->first[edge][i],
            _mm256_blendv_epi8(first, _mm256_set1_epi32(above ? INT32_MIN : INT32_MAX), unused));
        _mm256_storeu_si256((__m256i *)&b->step[edge][i],
                            _mm256_andnot_si256(unused, _mm256_sub_epi32(zero, fall)));
        tallest = _mm256_max_epi32(tallest, _mm256_abs_epi32(height));
    }
    __m256 rows = _mm256_mul_ps(_mm256_cvtepi32_ps(tallest),
                                _mm256_cvtepi32_ps(_mm256_max_epi32(scale, last_scale)));
    __m256 wraps = _mm256_cmp_ps(
        rows, _mm256_set1_ps((float)NDL_SAFE_ROWS * NDL_EXACT_ROW * NDL_UNIT), _CMP_GT_OQ);
    _mm256_storeu_si256(
        (__m256i *)&b->irregular[i],
        _mm256_srai_epi32(_mm256_or_si256(irregular, _mm256_castps_si256(wraps)), 31));
}

#endif

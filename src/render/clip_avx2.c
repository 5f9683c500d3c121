// The vector twin of clip.c, which the limit search spends much of its time in.
#include "render/clip.h"

#if NDL_WITH_AVX2
#include <immintrin.h>

enum { LANES = 8, HALF = 32 };

typedef struct edge_lanes {
    __m256i value, step;
} edge_lanes;

NDL_AVX2 static inline edge_lanes spread(ndl_edge edge, __m256i offsets)
{
    __m256i step = _mm256_set1_epi32((int32_t)(edge.step >> HALF));
    __m256i first = _mm256_set1_epi32((int32_t)(edge.first >> HALF));
    return (edge_lanes){_mm256_add_epi32(first, _mm256_mullo_epi32(step, offsets)),
                        _mm256_slli_epi32(step, 3)};
}

NDL_AVX2 static inline __m256i next_rows(edge_lanes *edge)
{
    __m256i rows = _mm256_srai_epi32(edge->value, NDL_EDGE_BITS - HALF);
    edge->value = _mm256_add_epi32(edge->value, edge->step);
    return rows;
}

NDL_AVX2 static inline __m256i all_if(uint32_t condition)
{
    return _mm256_set1_epi32(condition ? -1 : 0);
}

NDL_AVX2 static inline __m256i load_rows(const int16_t *rows)
{
    return _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)rows));
}

NDL_AVX2 static inline __m256i wrap(__m256i rows)
{
    return _mm256_srai_epi32(_mm256_slli_epi32(rows, 16), 16);
}

NDL_AVX2 static inline void store_rows(int16_t *rows, __m256i values)
{
    _mm_storeu_si128((__m128i *)rows, _mm_packs_epi32(_mm256_castsi256_si128(values),
                                                      _mm256_extracti128_si256(values, 1)));
}

NDL_AVX2 static inline void mark(uint64_t *set, int32_t x, __m256i lanes)
{
    ((uint8_t *)set)[x / LANES] |= (uint8_t)_mm256_movemask_ps(_mm256_castsi256_ps(lanes));
}

NDL_AVX2 void ndl_clip_avx2(ndl_windows windows, const ndl_clip_job *job)
{
    const __m256i one = _mm256_set1_epi32(1);
    int32_t x = job->columns.start & -LANES;
    __m256i offsets = _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                       _mm256_set1_epi32(x - job->columns.start));
    __m256i count = _mm256_set1_epi32(job->columns.end - job->columns.start);
    edge_lanes top_edge = spread(job->edges[NDL_EDGE_TOP], offsets);
    edge_lanes upper_edge = spread(job->edges[NDL_EDGE_UPPER], offsets);
    edge_lanes lower_edge = spread(job->edges[NDL_EDGE_LOWER], offsets);
    edge_lanes bottom_edge = spread(job->edges[NDL_EDGE_BOTTOM], offsets);
    uint32_t parts = job->parts;

    for (; x < job->columns.end; x += LANES) {
        __m256i inside =
            _mm256_andnot_si256(_mm256_srai_epi32(offsets, 31), _mm256_cmpgt_epi32(count, offsets));
        offsets = _mm256_add_epi32(offsets, _mm256_set1_epi32(LANES));
        __m256i above = load_rows(windows.above + x), open_end = load_rows(windows.below + x);
        __m256i open_top = _mm256_add_epi32(above, one);
        __m256i top = _mm256_max_epi32(next_rows(&top_edge), open_top);
        __m256i end = _mm256_min_epi32(next_rows(&bottom_edge), open_end);
        if (parts & NDL_PART_CEILING)
            mark(job->marks[NDL_OVERHEAD], x,
                 _mm256_and_si256(inside,
                                  _mm256_cmpgt_epi32(_mm256_min_epi32(top, open_end), open_top)));
        if (parts & NDL_PART_FLOOR)
            mark(job->marks[NDL_UNDERFOOT], x,
                 _mm256_and_si256(inside,
                                  _mm256_cmpgt_epi32(open_end, _mm256_max_epi32(end, open_top))));
        if (parts & NDL_PART_UPPER)
            top = _mm256_max_epi32(_mm256_min_epi32(next_rows(&upper_edge), open_end), top);
        above = _mm256_blendv_epi8(
            above, wrap(_mm256_sub_epi32(top, one)),
            _mm256_and_si256(inside, all_if(parts & (NDL_PART_CEILING | NDL_PART_UPPER))));
        if (parts & NDL_PART_LOWER)
            end = _mm256_min_epi32(
                _mm256_max_epi32(next_rows(&lower_edge), _mm256_add_epi32(above, one)), end);
        store_rows(windows.above + x, above);
        store_rows(windows.below + x,
                   _mm256_blendv_epi8(open_end, wrap(end),
                                      _mm256_and_si256(inside, all_if(parts & (NDL_PART_FLOOR |
                                                                               NDL_PART_LOWER)))));
    }
}
#else
typedef int ndl_no_clip_avx2; // C forbids an empty file.
#endif

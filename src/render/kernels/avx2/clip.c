// Clipping eight columns at a time, for a frame that is to be drawn.
#include "render/visibility/clip.h"

#if NDL_WITH_AVX2
#include "base/memory.h"
#include "render/kernels/avx2/avx2.h"
#include "render/visibility/column_set.h"

enum { LANES = 8 };

// An edge at the even and the odd columns of eight.
typedef struct edge_lanes {
    __m256i even, odd, stride;
} edge_lanes;

NDL_AVX2_INLINE edge_lanes lanes_of(ndl_edge edge)
{
    uint64_t first = edge.first, step = edge.step;
    __m256i even = _mm256_setr_epi64x((int64_t)first, (int64_t)(first + 2 * step),
                                      (int64_t)(first + 4 * step), (int64_t)(first + 6 * step));
    return (edge_lanes){even, _mm256_add_epi64(even, _mm256_set1_epi64x((int64_t)step)),
                        _mm256_set1_epi64x((int64_t)(LANES * step))};
}

NDL_AVX2_INLINE __m256i next_rows(edge_lanes *edge, __m128i shift)
{
    __m256i halves = _mm256_blend_epi32(_mm256_srli_epi64(edge->even, 32), edge->odd, 0xAA);
    edge->even = _mm256_add_epi64(edge->even, edge->stride);
    edge->odd = _mm256_add_epi64(edge->odd, edge->stride);
    return _mm256_sra_epi32(halves, shift);
}

NDL_AVX2_INLINE __m256i on_screen(__m256i rows, __m256i height)
{
    return _mm256_min_epi32(_mm256_max_epi32(rows, _mm256_setzero_si256()), height);
}

NDL_AVX2_INLINE __m256i wrapped(__m256i rows)
{
    return _mm256_srai_epi32(_mm256_slli_epi32(rows, 16), 16);
}

NDL_AVX2_INLINE __m256i load_rows(const int16_t *from)
{
    return _mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)from));
}

NDL_AVX2_INLINE void store_rows(int16_t *to, __m256i rows)
{
    _mm_storeu_si128((void *)to, _mm_packs_epi32(_mm256_castsi256_si128(rows),
                                                 _mm256_extracti128_si256(rows, 1)));
}

NDL_AVX2_INLINE __m256i pair(__m256i first, __m256i second, __m256i height)
{
    return _mm256_or_si256(on_screen(first, height),
                           _mm256_slli_epi32(on_screen(second, height), 16));
}

// Interleaves the three pairs of rows that make each ndl_wall_column.
NDL_AVX2_INLINE void store_columns(ndl_wall_column *out, __m256i a, __m256i b, __m256i c)
{
    a = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5));
    b = _mm256_permutevar8x32_epi32(b, _mm256_setr_epi32(5, 0, 3, 6, 1, 4, 7, 2));
    c = _mm256_permutevar8x32_epi32(c, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7));
    __m256i *to = (void *)out;
    ndl_store32(to, _mm256_blend_epi32(_mm256_blend_epi32(a, b, 0x92), c, 0x24));
    ndl_store32(to + 1, _mm256_blend_epi32(_mm256_blend_epi32(a, b, 0x24), c, 0x49));
    ndl_store32(to + 2, _mm256_blend_epi32(_mm256_blend_epi32(a, b, 0x49), c, 0x92));
}

NDL_AVX2_INLINE void mark(uint64_t *set, int32_t x, __m256i start, __m256i end, __m256i inside)
{
    __m256i shows = _mm256_and_si256(_mm256_cmpgt_epi32(end, start), inside);
    uint64_t bits = (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(shows));
    uint32_t word = (uint32_t)x / NDL_SET_BITS, bit = (uint32_t)x % NDL_SET_BITS;
    set[word] |= bits << bit;
    uint64_t spilt = bits >> 1 >> (NDL_SET_BITS - 1 - bit);
    if (spilt)
        set[word + 1] |= spilt;
}

NDL_AVX2 void ndl_clip_avx2(const ndl_projection *projection, ndl_windows windows,
                            const ndl_clip_job *job, ndl_wall_column *out)
{
    const __m256i one = _mm256_set1_epi32(1), height = _mm256_set1_epi32(projection->height);
    const __m128i shift = _mm_cvtsi32_si128(ndl_edge_bits(projection) - 32);
    const uint32_t parts = job->parts;
    const bool exact = projection->exact;
    edge_lanes edges[NDL_EDGE_COUNT];
    for (int i = 0; i < NDL_EDGE_COUNT; i++)
        edges[i] = lanes_of(job->edges[i]);

    for (int32_t x = job->columns.start, stop = job->columns.end; x < stop; x += LANES) {
        __m256i inside = _mm256_cmpgt_epi32(_mm256_set1_epi32(stop - x),
                                            _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        __m256i was_above = load_rows(windows.above + x), open_end = load_rows(windows.below + x);
        __m256i open_top = _mm256_add_epi32(was_above, one);
        __m256i top = _mm256_max_epi32(next_rows(&edges[NDL_EDGE_TOP], shift), open_top);
        __m256i end = _mm256_min_epi32(next_rows(&edges[NDL_EDGE_BOTTOM], shift), open_end);
        if (parts & NDL_PART_CEILING)
            mark(job->marks[NDL_OVERHEAD], x, open_top, _mm256_min_epi32(top, open_end), inside);
        if (parts & NDL_PART_FLOOR)
            mark(job->marks[NDL_UNDERFOOT], x, _mm256_max_epi32(end, open_top), open_end, inside);

        __m256i window_top = parts & NDL_PART_CEILING ? top : open_top;
        if (parts & NDL_PART_UPPER)
            window_top = _mm256_max_epi32(
                _mm256_min_epi32(next_rows(&edges[NDL_EDGE_UPPER], shift), open_end), top);
        __m256i above =
            wrapped(_mm256_sub_epi32(exact ? window_top : on_screen(window_top, height), one));
        __m256i window_end = parts & NDL_PART_FLOOR ? end : open_end;
        if (parts & NDL_PART_LOWER)
            window_end = _mm256_min_epi32(_mm256_max_epi32(next_rows(&edges[NDL_EDGE_LOWER], shift),
                                                           _mm256_add_epi32(above, one)),
                                          end);
        __m256i below = exact ? wrapped(window_end) : on_screen(window_end, height);

        store_rows(windows.above + x, _mm256_blendv_epi8(was_above, above, inside));
        store_rows(windows.below + x, _mm256_blendv_epi8(open_end, below, inside));
        store_columns(out, pair(open_top, top, height), pair(window_top, window_end, height),
                      pair(end, open_end, height));
        out += LANES;
    }
}
#endif

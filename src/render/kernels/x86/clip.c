// Clipping eight columns at a time, for a frame that is to be drawn, and claiming their rows.
#include "render/kernels/kernels.h"

#if NDL_WITH_AVX2
#include "base/memory.h"
#include "render/kernels/x86/vectors.h"
#include "render/visibility/column_set.h"

enum { LANES = NDL_RUN_CHUNK };

// An edge at the even and the odd columns of eight.
typedef struct edge_lanes {
    __m256i even, odd, stride;
} edge_lanes;

NDL_X86_INLINE edge_lanes lanes_of(ndl_edge edge)
{
    uint64_t first = edge.first, step = edge.step;
    __m256i even = _mm256_setr_epi64x((int64_t)first, (int64_t)(first + 2 * step),
                                      (int64_t)(first + 4 * step), (int64_t)(first + 6 * step));
    return (edge_lanes){even, _mm256_add_epi64(even, _mm256_set1_epi64x((int64_t)step)),
                        _mm256_set1_epi64x((int64_t)(LANES * step))};
}

NDL_X86_INLINE __m256i next_rows(edge_lanes *edge, __m128i shift)
{
    __m256i halves = _mm256_blend_epi32(_mm256_srli_epi64(edge->even, 32), edge->odd, 0xAA);
    edge->even = _mm256_add_epi64(edge->even, edge->stride);
    edge->odd = _mm256_add_epi64(edge->odd, edge->stride);
    return _mm256_sra_epi32(halves, shift);
}

NDL_X86_INLINE __m256i on_screen(__m256i rows, __m256i height)
{
    return _mm256_min_epi32(_mm256_max_epi32(rows, _mm256_setzero_si256()), height);
}

NDL_X86_INLINE __m256i wrapped(__m256i rows)
{
    return _mm256_srai_epi32(_mm256_slli_epi32(rows, 16), 16);
}

NDL_X86_INLINE __m256i load_rows(const int16_t *from)
{
    return _mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)from));
}

NDL_X86_INLINE void store_rows(int16_t *to, __m256i rows)
{
    _mm_storeu_si128((void *)to, _mm_packs_epi32(_mm256_castsi256_si128(rows),
                                                 _mm256_extracti128_si256(rows, 1)));
}

// The rows are on the screen already.
NDL_X86_INLINE __m256i pair(__m256i start, __m256i end)
{
    return _mm256_or_si256(start, _mm256_slli_epi32(end, 16));
}

NDL_X86_INLINE void store_run(ndl_rows *to, __m256i start, __m256i end, __m256i height,
                              __m256i inside)
{
    start = _mm256_max_epi32(start, _mm256_setzero_si256());
    end = _mm256_min_epi32(end, height);
    __m256i shows = _mm256_and_si256(_mm256_cmpgt_epi32(end, start), inside);
    ndl_store32(to, ndl_choose(_mm256_set1_epi32(-1), pair(start, end), shows));
}

NDL_X86_INLINE void mark(uint64_t *set, int32_t x, __m256i start, __m256i end, __m256i inside)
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
                            const ndl_clip_job *job)
{
    if (!job->runs) {
        ndl_clip(projection, windows, job);
        return;
    }
    ndl_rows *out = job->runs;
    const size_t stride = ndl_padded_width(job->columns);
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
        if (parts & NDL_PART_CEILING) {
            __m256i stop_at = _mm256_min_epi32(top, open_end);
            mark(job->marks[NDL_OVERHEAD], x, open_top, stop_at, inside);
            store_run(out + NDL_RUN_CEILING * stride, open_top, stop_at, height, inside);
        }
        if (parts & NDL_PART_FLOOR) {
            __m256i start = _mm256_max_epi32(end, open_top);
            mark(job->marks[NDL_UNDERFOOT], x, start, open_end, inside);
            store_run(out + NDL_RUN_FLOOR * stride, start, open_end, height, inside);
        }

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

        store_rows(windows.above + x, ndl_choose(was_above, above, inside));
        store_rows(windows.below + x, ndl_choose(open_end, below, inside));
        if (parts & (NDL_PART_SOLID | NDL_PART_UPPER))
            store_run(out + NDL_RUN_UPPER * stride, top, parts & NDL_PART_SOLID ? end : window_top,
                      height, inside);
        if (parts & NDL_PART_LOWER)
            store_run(out + NDL_RUN_LOWER * stride, window_end, end, height,
                      _mm256_and_si256(inside, _mm256_cmpgt_epi32(on_screen(open_end, height),
                                                                  on_screen(open_top, height))));
        if (parts & NDL_WINDOWED_PARTS)
            ndl_store32(out + NDL_RUN_WINDOW * stride,
                        pair(on_screen(window_top, height), on_screen(window_end, height)));
        out += LANES;
    }
}

// Eight columns at a time. A shift by more than a word's bits gives 0, as is wanted.
NDL_AVX2 void ndl_claim_runs_avx2(const ndl_column_buffer *buffer, int32_t x, const ndl_rows *runs,
                                  int32_t count)
{
    const __m256i ones = _mm256_set1_epi32(-1), block = _mm256_set1_epi16(NDL_BLOCK);
    const size_t width = buffer->width;
    for (int32_t i = 0; i < count; i += LANES) {
        __m256i outside = ndl_last_bytes((ptrdiff_t)sizeof *runs * NDL_MAX(i + LANES - count, 0));
        __m256i rows = _mm256_or_si256(ndl_load32(runs + i), outside);
        // With the ends' bits turned over, the least of each half is a bound, and no empty run's.
        __m256i turned = _mm256_xor_si256(rows, _mm256_set1_epi32(INT16_MAX << 16));
        __m128i least =
            _mm_min_epu16(_mm256_castsi256_si128(turned), _mm256_extracti128_si256(turned, 1));
        least = _mm_min_epu16(least, _mm_srli_si128(least, 8));
        uint32_t bounds =
            (uint32_t)_mm_cvtsi128_si32(_mm_min_epu16(least, _mm_srli_si128(least, 4)));
        int32_t y = (uint16_t)bounds & -NDL_BLOCK, end = INT16_MAX - (int32_t)(bounds >> 16);
        rows = _mm256_subs_epu16(rows, _mm256_set1_epi16((short)y));
        for (size_t at = (size_t)y / NDL_BLOCK * width + (size_t)(x + i); y < end;
             y += NDL_BLOCK, at += width, rows = _mm256_subs_epu16(rows, block)) {
            __m256i starts = _mm256_blend_epi16(rows, _mm256_setzero_si256(), 0xAA);
            __m256i bits = _mm256_andnot_si256(_mm256_sllv_epi32(ones, _mm256_srli_epi32(rows, 16)),
                                               _mm256_sllv_epi32(ones, starts));
            ndl_store32(buffer->painted + at,
                        _mm256_or_si256(ndl_load32(buffer->painted + at), bits));
        }
    }
}
#endif

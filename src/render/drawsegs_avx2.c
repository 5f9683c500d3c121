// The vector twin of drawsegs.c and clip.c, for counting visplanes at exact precision.
//
// Columns go in aligned blocks of 16, with rows in 16 bits. Most drawsegs of a busy view lie within
// one block, and nothing branches on what kind of wall they are.
#include "render/wall_parts.h"

#if NDL_WITH_AVX2
#include <immintrin.h>
#include <string.h>

enum {
    LANES = NDL_CLIP_LANES,
    ROW_BITS = 12,
    SET_WORDS = NDL_CLASSIC_WIDTH / NDL_SET_BITS + 1,
    // Beyond this many rows from the horizon, the original's 16-bit windows may wrap.
    SAFE_ROWS = 32000,
};

// A visplane's marks, seen as one word for each block.
typedef uint16_t __attribute__((may_alias)) block_marks;

// One edge's 20.12 rows across a block, in the order that packing puts right.
typedef struct edge_lanes {
    __m256i low, high, step;
} edge_lanes;

typedef struct wall_lanes {
    edge_lanes edges[NDL_EDGE_COUNT];
    __m256i upper, lower;             // All ones if it has that texture,
    __m256i moves_above, moves_below; // or if it narrows the window from that side.
} wall_lanes;

NDL_AVX2 static inline __m256i all_if(uint32_t bits, uint32_t wanted)
{
    return _mm256_set1_epi32(-(int32_t)((bits & wanted) != 0));
}

// The 16.16 products of four heights, each in a 64-bit lane.
NDL_AVX2 static inline __m256i times(__m256i heights, ndl_fixed factor)
{
    return _mm256_srli_epi64(_mm256_mul_epi32(heights, _mm256_set1_epi32(factor)),
                             NDL_FRACTION_BITS);
}

// Edges above the window give their last row, and those below it their first.
NDL_AVX2 static inline wall_lanes spread(const ndl_wall *wall, uint32_t parts, __m256i heights,
                                         __m256i horizons)
{
    __m256i steps = _mm256_sub_epi32(_mm256_setzero_si256(), times(heights, wall->scale_step));
    __m256i firsts = _mm256_sub_epi32(horizons, times(heights, wall->first_scale));
    __m256i offsets = _mm256_sub_epi32(_mm256_setr_epi32(0, 1, 2, 3, 8, 9, 10, 11),
                                       _mm256_set1_epi32(wall->columns.start & (LANES - 1)));
    wall_lanes w = {.upper = all_if(parts, NDL_PART_UPPER),
                    .lower = all_if(parts, NDL_PART_LOWER),
                    .moves_above = all_if(parts, NDL_PART_UPPER | NDL_PART_CEILING),
                    .moves_below = all_if(parts, NDL_PART_LOWER | NDL_PART_FLOOR)};
    for (int i = 0; i < NDL_EDGE_COUNT; i++) {
        __m256i step = _mm256_permutevar8x32_epi32(steps, _mm256_set1_epi32(2 * i));
        __m256i first = _mm256_permutevar8x32_epi32(firsts, _mm256_set1_epi32(2 * i));
        __m256i low = _mm256_add_epi32(first, _mm256_mullo_epi32(step, offsets));
        w.edges[i] = (edge_lanes){low, _mm256_add_epi32(low, _mm256_slli_epi32(step, 2)),
                                  _mm256_slli_epi32(step, 4)};
    }
    return w;
}

NDL_AVX2 static inline __m256i next_rows(edge_lanes *edge)
{
    __m256i rows = _mm256_packs_epi32(_mm256_srai_epi32(edge->low, ROW_BITS),
                                      _mm256_srai_epi32(edge->high, ROW_BITS));
    edge->low = _mm256_add_epi32(edge->low, edge->step);
    edge->high = _mm256_add_epi32(edge->high, edge->step);
    return rows;
}

// Returns the ceiling's new marks in the low half, and the floor's in the high half.
NDL_AVX2 static inline uint32_t clip_block(wall_lanes *w, __m256i inside, __m256i *above_at,
                                           __m256i *below_at)
{
    const __m256i one = _mm256_set1_epi16(1);
    __m256i above = _mm256_loadu_si256(above_at), below = _mm256_loadu_si256(below_at);
    __m256i last_open = _mm256_subs_epi16(below, one);
    __m256i top = _mm256_max_epi16(next_rows(&w->edges[NDL_EDGE_TOP]), above);
    __m256i end = _mm256_min_epi16(next_rows(&w->edges[NDL_EDGE_BOTTOM]), below);
    __m256i open = _mm256_and_si256(inside, _mm256_cmpgt_epi16(last_open, above));
    __m256i marks = _mm256_packs_epi16(_mm256_and_si256(open, _mm256_cmpgt_epi16(top, above)),
                                       _mm256_and_si256(open, _mm256_cmpgt_epi16(below, end)));

    __m256i upper = _mm256_min_epi16(next_rows(&w->edges[NDL_EDGE_UPPER]), last_open);
    top = _mm256_blendv_epi8(top, _mm256_max_epi16(upper, top), w->upper);
    above = _mm256_blendv_epi8(above, top, _mm256_and_si256(inside, w->moves_above));
    __m256i lower =
        _mm256_max_epi16(next_rows(&w->edges[NDL_EDGE_LOWER]), _mm256_adds_epi16(above, one));
    end = _mm256_blendv_epi8(end, _mm256_min_epi16(lower, end), w->lower);
    below = _mm256_blendv_epi8(below, end, _mm256_and_si256(inside, w->moves_below));
    _mm256_storeu_si256(above_at, above);
    _mm256_storeu_si256(below_at, below);
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(marks, 0xD8));
}

NDL_AVX2 static inline void clip_wall(ndl_windows windows, wall_lanes *w, ndl_range columns,
                                      block_marks *const marks[2])
{
    __m256i x =
        _mm256_add_epi16(_mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                         _mm256_set1_epi16((int16_t)(columns.start & -LANES)));
    __m256i start = _mm256_set1_epi16((int16_t)columns.start),
            end = _mm256_set1_epi16((int16_t)columns.end);
    uint32_t block = (uint32_t)columns.start / LANES;
    do {
        __m256i inside =
            _mm256_andnot_si256(_mm256_cmpgt_epi16(start, x), _mm256_cmpgt_epi16(end, x));
        uint32_t bits = clip_block(w, inside, (__m256i *)windows.above + block,
                                   (__m256i *)windows.below + block);
        marks[NDL_OVERHEAD][block] |= (uint16_t)bits;
        marks[NDL_UNDERFOOT][block] |= (uint16_t)(bits >> LANES);
        x = _mm256_add_epi16(x, _mm256_set1_epi16(LANES));
    } while (++block * LANES < (uint32_t)columns.end);
}

// Whether the ceiling's marks overlap the columns, in the low half, and the floor's in the high.
static inline uint32_t overlaps(block_marks *const marks[2], ndl_range columns)
{
    const uint32_t both = 0x10001;
    uint32_t block = (uint32_t)columns.start / LANES, last = (uint32_t)(columns.end - 1) / LANES;
    uint32_t wanted = (uint16_t)(UINT16_MAX << (uint32_t)columns.start % LANES) * both, found = 0;
    for (;; block++, wanted = UINT32_MAX) {
        uint32_t bits =
            (marks[NDL_OVERHEAD][block] | (uint32_t)marks[NDL_UNDERFOOT][block] << LANES) & wanted;
        if (block == last)
            return found | (bits & (UINT16_MAX >> (0U - (uint32_t)columns.end) % LANES) * both);
        found |= bits;
    }
}

NDL_AVX2 static inline bool may_wrap(const ndl_wall *wall, __m256i heights)
{
    __m256i rows = _mm256_mul_epi32(
        _mm256_abs_epi32(heights), _mm256_set1_epi32(NDL_MAX(wall->first_scale, wall->last_scale)));
    __m256i far = _mm256_cmpgt_epi64(
        rows, _mm256_set1_epi64x((int64_t)SAFE_ROWS << (ROW_BITS + NDL_FRACTION_BITS)));
    return !_mm256_testz_si256(far, far);
}

typedef struct splitter {
    uint64_t *marks;
    uint32_t count;     // Of visplanes.
    uint32_t planes[2]; // Those that the subsector in hand is filling.
} splitter;

// Chooses the marks that a wall adds to. The first set is a dummy, for a plane that it does not
// bound.
static inline void fit_planes(splitter *s, const uint32_t firsts[2], uint32_t parts,
                              ndl_range columns, block_marks *marks[2])
{
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        s->planes[side] ^= ndl_if(parts & NDL_PART_NEW_SUBSECTOR, s->planes[side] ^ firsts[side]);
        marks[side] = (block_marks *)(s->marks + (size_t)ndl_if(parts & NDL_PART_CEILING << side,
                                                                s->planes[side] + 1) *
                                                     SET_WORDS);
    }
    uint32_t bound = ndl_if(parts & NDL_PART_CEILING, UINT16_MAX) |
                     ndl_if(parts & NDL_PART_FLOOR, ~(uint32_t)UINT16_MAX);
    uint32_t found = overlaps(marks, columns) & bound;
    for (int side = NDL_OVERHEAD; found && side <= NDL_UNDERFOOT; side++) {
        if ((uint16_t)(found >> side * LANES)) {
            s->planes[side] = s->count++;
            marks[side] =
                memset(s->marks + (size_t)s->count * SET_WORDS, 0, SET_WORDS * sizeof *s->marks);
        }
    }
}

NDL_AVX2 static inline __m256i horizons_of(const ndl_lens *lens)
{
    return _mm256_setr_epi64x(ndl_exact_horizon(lens, NDL_EDGE_TOP) - NDL_EXACT_ROW,
                              ndl_exact_horizon(lens, NDL_EDGE_UPPER) - NDL_EXACT_ROW,
                              ndl_exact_horizon(lens, NDL_EDGE_LOWER),
                              ndl_exact_horizon(lens, NDL_EDGE_BOTTOM));
}

NDL_AVX2 __attribute__((flatten)) void ndl_clip_drawsegs_avx2(ndl_visibility *v)
{
    ndl_frame *frame = &v->frame;
    ndl_wall *walls = frame->walls;
    size_t wall_count = frame->counts.of[NDL_DRAWSEGS],
           sets = (size_t)frame->counts.of[NDL_VISPLANES] + 1;
    if (!NDL_RESERVE(v->marks, v->mark_capacity, (sets + 2 * wall_count) * SET_WORDS)) {
        v->status = NDL_ERROR_MEMORY;
        return;
    }
    splitter s = {memset(v->marks, 0, sets * SET_WORDS * sizeof *v->marks),
                  frame->counts.of[NDL_VISPLANES],
                  {0}};
    ndl_windows windows = v->windows;
    for (int32_t x = 0; x < frame->lens->width; x += LANES) {
        _mm256_storeu_si256((__m256i *)(windows.above + x), _mm256_set1_epi16(-1));
        _mm256_storeu_si256((__m256i *)(windows.below + x),
                            _mm256_set1_epi16((int16_t)frame->lens->height));
    }
    // In a loop of their own, the divisions of several walls overlap.
    for (size_t i = 0; i < wall_count; i++) {
        ndl_scale_wall(v, &walls[i]);
        ndl_measure_wall(v, &walls[i]);
    }

    __m256i horizons = horizons_of(frame->lens);
    for (size_t i = 0; i < wall_count; i++) {
        const ndl_wall *wall = &walls[i];
        block_marks *marks[2];
        fit_planes(&s, v->sector_memos[wall->sector].planes, wall->parts, wall->columns, marks);
        __m256i heights = _mm256_cvtepi32_epi64(
            _mm_srai_epi32(_mm_loadu_si128((const __m128i *)wall->heights), NDL_SPARE_BITS));
        if (may_wrap(wall, heights)) {
            ndl_clip_job job = {wall->columns, wall->parts,
                                .marks = {(uint64_t *)marks[0], (uint64_t *)marks[1]}};
            ndl_exact_edges(frame->lens, wall, job.edges);
            ndl_clip(frame->lens, windows, &job, NULL);
        } else {
            wall_lanes lanes = spread(wall, wall->parts, heights, horizons);
            clip_wall(windows, &lanes, wall->columns, marks);
        }
    }
    frame->counts.of[NDL_VISPLANES] = s.count;
}
#endif

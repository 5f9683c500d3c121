// The vector twin of drawsegs.c and clip.c, for counting visplanes at exact precision.
//
// Columns go in aligned blocks of 16, with rows in 16 bits. Most drawsegs of a busy view lie within
// one block, and nothing branches on what kind of wall they are.
#include "render/visibility/visibility.h"

#if NDL_WITH_AVX2
#include <string.h>

#include "render/kernels/x86/batch.h"
#include "render/kernels/x86/vectors.h"

enum {
    LANES = NDL_CLIP_LANES,
    ROW_BITS = NDL_FRACTION_BITS - NDL_SPARE_BITS,
    SET_WORDS = NDL_CLASSIC_WIDTH / NDL_SET_BITS + 1,
};

// A visplane's marks, seen as one word for each block.
typedef uint16_t __attribute__((may_alias)) block_marks;

// One edge across a block. Packing puts columns 0 to 3 and 8 to 11 in order with the four after
// each.
typedef struct edge_lanes {
    __m256i rows, four_steps;
} edge_lanes;

NDL_AVX2 static inline edge_lanes spread(const ndl_batch *b, size_t i, ndl_edge_kind edge)
{
    __m256i step = _mm256_set1_epi32(b->step[edge][i]);
    __m256i offsets = _mm256_mullo_epi32(step, _mm256_setr_epi32(0, 1, 2, 3, 8, 9, 10, 11));
    return (edge_lanes){_mm256_add_epi32(_mm256_set1_epi32(b->first[edge][i]), offsets),
                        _mm256_slli_epi32(step, 2)};
}

NDL_AVX2 static inline __m256i next_rows(edge_lanes *edge)
{
    __m256i low = edge->rows, high = _mm256_add_epi32(low, edge->four_steps);
    edge->rows = _mm256_add_epi32(low, _mm256_slli_epi32(edge->four_steps, 2));
    return _mm256_packs_epi32(_mm256_srai_epi32(low, ROW_BITS), _mm256_srai_epi32(high, ROW_BITS));
}

// Returns the ceiling's new marks in the low half, and the floor's in the high half.
NDL_AVX2 static inline uint32_t clip_block(edge_lanes *edges, __m256i inside, __m256i *above_at,
                                           __m256i *below_at)
{
    const __m256i minus_one = _mm256_set1_epi16(-1);
    __m256i above = _mm256_loadu_si256(above_at), below = _mm256_loadu_si256(below_at);
    __m256i last_open = _mm256_adds_epi16(below, minus_one);
    __m256i top = _mm256_max_epi16(next_rows(&edges[NDL_EDGE_TOP]), above);
    __m256i end = _mm256_min_epi16(next_rows(&edges[NDL_EDGE_BOTTOM]), below);
    __m256i open = _mm256_and_si256(inside, _mm256_cmpgt_epi16(last_open, above));
    __m256i marks = _mm256_packs_epi16(_mm256_and_si256(open, _mm256_cmpgt_epi16(top, above)),
                                       _mm256_and_si256(open, _mm256_cmpgt_epi16(below, end)));

    top = _mm256_max_epi16(_mm256_min_epi16(next_rows(&edges[NDL_EDGE_UPPER]), last_open), top);
    __m256i lower =
        _mm256_max_epi16(next_rows(&edges[NDL_EDGE_LOWER]), _mm256_subs_epi16(top, minus_one));
    _mm256_storeu_si256(above_at, _mm256_blendv_epi8(above, top, inside));
    _mm256_storeu_si256(below_at, _mm256_blendv_epi8(below, _mm256_min_epi16(lower, end), inside));
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(marks, 0xD8));
}

// All ones in the lanes from `column` on. It is from 0 to 16.
NDL_AVX2 static inline __m256i lanes_from(uint32_t column)
{
    static const int16_t ramp[2 * LANES] = {[LANES] = -1, -1, -1, -1, -1, -1, -1, -1,
                                            -1,           -1, -1, -1, -1, -1, -1, -1};
    return _mm256_loadu_si256((const __m256i *)&ramp[LANES - column]);
}

NDL_AVX2 static inline void clip_wall(ndl_windows windows, const ndl_batch *b, size_t i,
                                      ndl_range columns, block_marks *const marks[2])
{
    edge_lanes edges[NDL_EDGE_COUNT];
    for (ndl_edge_kind edge = 0; edge < NDL_EDGE_COUNT; edge++)
        edges[edge] = spread(b, i, edge);
    size_t block = (uint32_t)columns.start / LANES;
    __m256i started = lanes_from((uint32_t)columns.start % LANES);
    for (int32_t left = columns.end - (columns.start & -LANES); left > 0; left -= LANES, block++) {
        __m256i inside = _mm256_andnot_si256(lanes_from((uint32_t)NDL_MIN(left, LANES)), started);
        uint32_t bits = clip_block(edges, inside, (__m256i *)windows.above + block,
                                   (__m256i *)windows.below + block);
        marks[NDL_OVERHEAD][block] |= (uint16_t)bits;
        marks[NDL_UNDERFOOT][block] |= (uint16_t)(bits >> LANES);
        started = _mm256_set1_epi16(-1);
    }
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

typedef struct splitter {
    // A set for each visplane, after a dummy for the planes that a wall does not bound.
    uint64_t *marks;
    uint32_t count;     // Of visplanes.
    uint32_t planes[2]; // Those that the subsector in hand is filling.
} splitter;

// Chooses the marks that a wall adds to.
static inline void fit_planes(splitter *s, const uint32_t firsts[2], uint32_t parts,
                              ndl_range columns, block_marks *marks[2])
{
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        s->planes[side] ^= ndl_if(parts & NDL_PART_NEW_SUBSECTOR, s->planes[side] ^ firsts[side]);
        marks[side] =
            (block_marks *)(s->marks + (size_t)ndl_if(parts & (uint32_t)NDL_PART_CEILING << side,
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

NDL_AVX2 static inline void clip_batch(ndl_visibility *v, splitter *s, ndl_wall *walls,
                                       size_t count)
{
    ndl_batch b;
    ndl_windows windows = v->windows;
    for (size_t i = 0; i < count; i++)
        ndl_batch_add(&b, i, v, &walls[i]);
    ndl_batch_pad(&b, count);
    for (size_t i = 0; i < count; i += NDL_BATCH_LANES)
        ndl_batch_project(&b, i, v->frame.projection);
    for (size_t i = 0; i < count; i++) {
        block_marks *marks[2];
        fit_planes(s, v->sector_memos[walls[i].sector].planes, (uint32_t)b.parts[i],
                   walls[i].columns, marks);
        if (!b.irregular[i]) {
            clip_wall(windows, &b, i, walls[i].columns, marks);
            continue;
        }
        ndl_clip_job job = ndl_project_wall(v, &walls[i]);
        job.marks[NDL_OVERHEAD] = (uint64_t *)marks[NDL_OVERHEAD];
        job.marks[NDL_UNDERFOOT] = (uint64_t *)marks[NDL_UNDERFOOT];
        ndl_clip(v->frame.projection, windows, &job);
    }
}

NDL_AVX2 __attribute__((flatten)) void ndl_count_visplanes_avx2(ndl_visibility *v)
{
    if (!v->frame.projection->exact) {
        ndl_clip_drawsegs(v);
        return;
    }
    ndl_draw_list *frame = &v->frame;
    uint32_t *planes = &frame->counts.of[NDL_VISPLANES];
    size_t walls = frame->counts.of[NDL_DRAWSEGS], sets = (size_t)*planes + 1;
    if (!NDL_RESERVE(v->marks, v->mark_capacity, (sets + 2 * walls) * SET_WORDS)) {
        v->status = NDL_ERROR_MEMORY;
        return;
    }
    splitter s = {memset(v->marks, 0, sets * SET_WORDS * sizeof *v->marks), *planes, {0}};
    __m256i *above = (__m256i *)v->windows.above, *below = (__m256i *)v->windows.below;
    __m256i height = _mm256_set1_epi16((int16_t)frame->projection->height);
    for (int32_t left = frame->projection->width; left > 0; left -= LANES) {
        _mm256_storeu_si256(above++, _mm256_set1_epi16(-1));
        _mm256_storeu_si256(below++, height);
    }
    for (size_t i = 0; i < walls; i += NDL_BATCH_SIZE)
        clip_batch(v, &s, frame->walls + i, NDL_MIN(walls - i, NDL_BATCH_SIZE));
    *planes = s.count;
}
#endif

// The vector twin of drawsegs.c and clip.c, for counting visplanes at exact precision.
//
// A visplane is split when a wall bounds it in a column where an earlier one left a mark. So a
// first pass, from far to near, finds the few columns in which that can happen, and only the walls
// that cover those are projected and clipped.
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
    _mm256_storeu_si256(above_at, ndl_choose(above, top, inside));
    _mm256_storeu_si256(below_at, ndl_choose(below, _mm256_min_epi16(lower, end), inside));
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

// A set of columns, in registers.
typedef struct wide_set {
    __m256i left;
    __m128i right;
} wide_set;

NDL_X86_INLINE wide_set load_set(const uint64_t *words)
{
    return (wide_set){ndl_load32(words), _mm_loadu_si128((const void *)(words + 4))};
}

NDL_X86_INLINE void store_set(uint64_t *words, wide_set set)
{
    ndl_store32(words, set.left);
    _mm_storeu_si128((void *)(words + 4), set.right);
}

NDL_X86_INLINE wide_set in_both(wide_set a, wide_set b)
{
    return (wide_set){a.left & b.left, a.right & b.right};
}

NDL_X86_INLINE wide_set in_either(wide_set a, wide_set b)
{
    return (wide_set){a.left | b.left, a.right | b.right};
}

NDL_X86_INLINE bool is_empty(wide_set set)
{
    __m256i all = set.left | _mm256_zextsi128_si256(set.right);
    return _mm256_testz_si256(all, all);
}

// A shift by more than a word's bits gives 0, as is wanted.
NDL_X86_INLINE wide_set columns_from(const int32_t *x)
{
    const __m256i ones = _mm256_set1_epi32(-1), first = ndl_broadcast32(x);
    __m256i left = _mm256_subs_epu16(first, _mm256_setr_epi32(0, 32, 64, 96, 128, 160, 192, 224));
    __m128i right =
        _mm_subs_epu16(_mm256_castsi256_si128(first), _mm_setr_epi32(256, 288, 320, 352));
    return (wide_set){_mm256_sllv_epi32(ones, left),
                      _mm_sllv_epi32(_mm256_castsi256_si128(ones), right)};
}

NDL_X86_INLINE wide_set set_of(const ndl_range *columns)
{
    wide_set from = columns_from(&columns->start), after = columns_from(&columns->end);
    return (wide_set){from.left ^ after.left, from.right ^ after.right};
}

// A bit for each block that has any of the columns.
NDL_X86_INLINE uint32_t blocks_of(wide_set set)
{
    __m256i none = _mm256_packs_epi16(
        _mm256_cmpeq_epi16(set.left, _mm256_setzero_si256()),
        _mm256_cmpeq_epi16(_mm256_zextsi128_si256(set.right), _mm256_setzero_si256()));
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(none, 0xD8));
}

// The sets in `v->marks` are numbered from 1 by visplane, and a wall that bounds none has set 0.
NDL_X86_INLINE uint32_t set_number(uint32_t plane, uint32_t parts, int side)
{
    return ndl_if(parts & (uint32_t)NDL_PART_CEILING << side, plane + 1);
}

// Gives each wall the blocks in which it must be clipped. Meanwhile each set holds the columns in
// which later walls bound that visplane, or one split off it. False if no wall has any.
NDL_X86_INLINE bool find_needed_blocks(ndl_visibility *v, size_t count)
{
    const ndl_sector_memo *sectors = v->sector_memos;
    uint64_t *sets = v->marks;
    const wide_set none = {0};
    wide_set needed = none;
    for (ndl_wall *first = v->frame.walls, *wall = first + count; wall-- > first;) {
        wide_set own = set_of(&wall->columns), shared = none;
        uint32_t parts = wall->parts;
#pragma GCC unroll 2
        for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
            uint64_t *set =
                sets +
                (size_t)set_number(sectors[wall->sector].planes[side], parts, side) * SET_WORDS;
            wide_set later = load_set(set);
            shared = in_either(shared, later);
            store_set(set, in_either(later, own));
            store_set(sets, none);
        }
        needed = in_either(needed, in_both(shared, own));
        wall->needed_blocks = blocks_of(in_both(needed, own));
    }
    return !is_empty(needed);
}

typedef struct splitter {
    uint64_t *marks;
    uint32_t count;     // Of visplanes.
    uint32_t planes[2]; // Those that the subsector in hand is filling.
} splitter;

// Chooses the marks that a wall adds to.
NDL_X86_INLINE void fit_planes(splitter *s, const uint32_t firsts[2], const ndl_wall *wall,
                               block_marks *marks[2])
{
    wide_set own = set_of(&wall->columns);
    uint32_t parts = wall->parts;
#pragma GCC unroll 2
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        s->planes[side] ^= ndl_if(parts & NDL_PART_NEW_SUBSECTOR, s->planes[side] ^ firsts[side]);
        size_t number = set_number(s->planes[side], parts, side);
        if (!is_empty(in_both(load_set(s->marks + number * SET_WORDS), own)) & (number != 0)) {
            s->planes[side] = s->count++;
            number = s->count;
            store_set(s->marks + number * SET_WORDS, (wide_set){0});
        }
        marks[side] = (block_marks *)(s->marks + number * SET_WORDS);
    }
}

// The columns from the first needed block to the last.
NDL_X86_INLINE ndl_range needed_columns(const ndl_wall *wall)
{
    return ndl_overlap(wall->columns,
                       (ndl_range){__builtin_ctz(wall->needed_blocks) * LANES,
                                   (32 - __builtin_clz(wall->needed_blocks)) * LANES});
}

// Takes walls until a batch's worth need clipping, and returns the next.
NDL_X86_INLINE ndl_wall *clip_batch(ndl_visibility *v, splitter *s, ndl_wall *wall, ndl_wall *end)
{
    ndl_batch b;
    ndl_wall *chosen[NDL_BATCH_SIZE], *stop = wall;
    size_t count = 0;
    for (; stop < end && count < NDL_BATCH_SIZE; stop++) {
        chosen[count] = stop;
        count += stop->needed_blocks != 0;
    }
    for (size_t i = 0; i < count; i++)
        ndl_batch_add(&b, i, v, chosen[i], needed_columns(chosen[i]).start & -LANES);
    ndl_batch_pad(&b, count);
    for (size_t i = 0; i < count; i += NDL_BATCH_LANES)
        ndl_batch_project(&b, i, v->frame.projection);
    for (size_t i = 0; wall < stop; wall++) {
        block_marks *marks[2];
        fit_planes(s, v->sector_memos[wall->sector].planes, wall, marks);
        if (!wall->needed_blocks)
            continue;
        if (b.irregular[i]) {
            ndl_clip_job job;
            ndl_project_wall(v, wall, &job);
            job.marks[NDL_OVERHEAD] = (uint64_t *)marks[NDL_OVERHEAD];
            job.marks[NDL_UNDERFOOT] = (uint64_t *)marks[NDL_UNDERFOOT];
            ndl_clip(v->frame.projection, v->windows, &job);
        } else {
            clip_wall(v->windows, &b, i, needed_columns(wall), marks);
        }
        i++;
    }
    return stop;
}

NDL_AVX2 __attribute__((flatten)) static void count_exactly(ndl_visibility *v)
{
    ndl_draw_list *frame = &v->frame;
    uint32_t *planes = &frame->counts.of[NDL_VISPLANES];
    size_t walls = frame->counts.of[NDL_DRAWSEGS], sets = (size_t)*planes + 1;
    if (!NDL_RESERVE(v->marks, v->mark_capacity, (sets + 2 * walls) * SET_WORDS)) {
        v->status = NDL_ERROR_MEMORY;
        return;
    }
    memset(v->marks, 0, sets * SET_WORDS * sizeof *v->marks);
    if (!walls || !find_needed_blocks(v, walls))
        return;
    splitter s = {memset(v->marks, 0, sets * SET_WORDS * sizeof *v->marks), *planes, {0}};
    __m256i height = _mm256_set1_epi16((int16_t)frame->projection->height);
    for (int32_t x = 0, width = frame->projection->width; x < width; x += LANES) {
        ndl_store32(v->windows.above + x, _mm256_set1_epi16(-1));
        ndl_store32(v->windows.below + x, height);
    }
    for (ndl_wall *wall = frame->walls, *end = wall + walls; wall < end;)
        wall = clip_batch(v, &s, wall, end);
    *planes = s.count;
}

void ndl_count_visplanes_avx2(ndl_visibility *v)
{
    (v->frame.projection->exact ? count_exactly : ndl_clip_drawsegs)(v);
}
#endif

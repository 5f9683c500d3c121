// Sets of screen columns, one bit for each.
#ifndef NDL_RENDER_VISIBILITY_COLUMN_SET_H
#define NDL_RENDER_VISIBILITY_COLUMN_SET_H

#include "render/frame.h"

enum { NDL_SET_BITS = 64 };

// There is room for the column just past the right edge.
static inline size_t ndl_set_words(int32_t width)
{
    return (size_t)width / NDL_SET_BITS + 1;
}

static inline bool ndl_set_has(const uint64_t *set, int32_t x)
{
    return set[(uint32_t)x / NDL_SET_BITS] >> (uint32_t)x % NDL_SET_BITS & 1;
}

static inline void ndl_set_add(uint64_t *set, int32_t x)
{
    set[(uint32_t)x / NDL_SET_BITS] |= (uint64_t)1 << (uint32_t)x % NDL_SET_BITS;
}

// The range is not empty.
static inline void ndl_set_add_range(uint64_t *set, ndl_range range)
{
    uint32_t first = (uint32_t)range.start, last = (uint32_t)range.end - 1;
    uint64_t bits = UINT64_MAX << first % NDL_SET_BITS;
    for (uint32_t word = first / NDL_SET_BITS; word < last / NDL_SET_BITS; word++) {
        set[word] |= bits;
        bits = UINT64_MAX;
    }
    set[last / NDL_SET_BITS] |= bits & UINT64_MAX >> (NDL_SET_BITS - 1 - last % NDL_SET_BITS);
}

// The first column of the range that is in the set, or that is not. If there is none, the result is
// the range's end or more.
static inline int32_t ndl_set_find(const uint64_t *set, ndl_range range, bool member)
{
    uint64_t flip = member ? 0 : UINT64_MAX;
    uint32_t x = (uint32_t)range.start;
    uint64_t bits = (set[x / NDL_SET_BITS] ^ flip) >> x % NDL_SET_BITS;
    while (!bits) {
        x = (x | (NDL_SET_BITS - 1)) + 1;
        if (x >= (uint32_t)range.end)
            return range.end;
        bits = set[x / NDL_SET_BITS] ^ flip;
    }
    return (int32_t)x + __builtin_ctzll(bits);
}

// A set of up to NDL_CLASSIC_WIDTH columns, and the words of it that have any member and any gap.
// With those, finding a column takes no loop, whose end could not be predicted.
typedef struct ndl_word_summary {
    uint32_t with_members, with_gaps;
} ndl_word_summary;

// After ndl_set_add_range.
static inline void ndl_summarise(ndl_word_summary *summary, const uint64_t *set, ndl_range added)
{
    uint32_t first = (uint32_t)added.start / NDL_SET_BITS,
             last = (uint32_t)(added.end - 1) / NDL_SET_BITS;
    uint32_t words = (2U << last) - (1U << first);
    summary->with_members |= words;
    summary->with_gaps = (summary->with_gaps & ~words) |
                         (uint32_t)(set[first] != UINT64_MAX) << first |
                         (uint32_t)(set[last] != UINT64_MAX) << last;
}

// The first column from `x` on that is in the set, or that is not. There is one.
static inline int32_t ndl_set_next(const uint64_t *set, ndl_word_summary summary, int32_t x,
                                   bool member)
{
    uint64_t flip = member ? 0 : UINT64_MAX;
    uint32_t word = (uint32_t)x / NDL_SET_BITS;
    uint64_t bits = (set[word] ^ flip) & UINT64_MAX << (uint32_t)x % NDL_SET_BITS;
    uint32_t later = (member ? summary.with_members : summary.with_gaps) & ~1U << word;
    word = (uint32_t)__builtin_ctz(later | (uint32_t)(bits != 0) << word);
    bits |= (set[word] ^ flip) & (0 - (uint64_t)!bits);
    return (int32_t)(word * NDL_SET_BITS) + __builtin_ctzll(bits);
}

#endif

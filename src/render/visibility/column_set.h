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

#endif

#include "base/sort.h"

static inline bool is_before(ndl_keyed a, ndl_keyed b)
{
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

// Shell's sort, with gaps that grow by about 2.25.
void ndl_sort_keyed(ndl_keyed *items, size_t count)
{
    static const uint32_t gaps[] = {1,     6,      23,     57,      132,    301,
                                    701,   1577,   3548,   7983,    17961,  40412,
                                    90927, 204585, 460316, 1035711, 2330349};
    size_t used = 1;
    while (used < sizeof gaps / sizeof *gaps && 3 * (size_t)gaps[used] < count)
        used++;
    while (used > 0) {
        size_t gap = gaps[--used];
        for (size_t i = gap; i < count; i++) {
            ndl_keyed moving = items[i];
            size_t at = i;
            for (; at >= gap && is_before(moving, items[at - gap]); at -= gap)
                items[at] = items[at - gap];
            items[at] = moving;
        }
    }
}

int ndl_compare_u32(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

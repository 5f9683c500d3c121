// A priority queue of numbered items. Ties go to the lower number.
#ifndef NDL_PLAYTEST_HEAP_H
#define NDL_PLAYTEST_HEAP_H

#include "base/memory.h"

// A zeroed struct is empty. Running out of memory is sticky, and loses the item.
typedef struct ndl_heap {
    uint64_t *entries;
    size_t count, room;
    bool failed;
} ndl_heap;

static inline void ndl_heap_push(ndl_heap *heap, uint32_t cost, uint32_t item)
{
    if (!NDL_RESERVE(heap->entries, heap->room, heap->count + 1)) {
        heap->failed = true;
        return;
    }
    uint64_t entry = (uint64_t)cost << 32 | item;
    size_t at = heap->count++;
    for (; at && heap->entries[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static inline bool ndl_heap_pop(ndl_heap *heap, uint32_t *cost, uint32_t *item)
{
    if (!heap->count)
        return false;
    uint64_t *entries = heap->entries, last = entries[--heap->count];
    *cost = (uint32_t)(entries[0] >> 32);
    *item = (uint32_t)entries[0];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += entries[child + 1] < entries[child]; // The last entry is still there to read.
        if (entries[child] >= last)
            break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return true;
}

#endif

// Sorting indices by a 64-bit key.
#ifndef NDL_BASE_SORT_H
#define NDL_BASE_SORT_H

#include "nodeline/base.h"

typedef struct ndl_keyed {
    uint64_t key;
    uint32_t index;
} ndl_keyed;

// By key, then by index. Much quicker than qsort on short lists, and the same on every system.
void ndl_sort_keyed(ndl_keyed *items, size_t count);

// For qsort and bsearch on uint32_t.
int ndl_compare_u32(const void *a, const void *b);

#endif

// A hash table from names to indices, of a size fixed at the start.
#ifndef NDL_BASE_NAME_INDEX_H
#define NDL_BASE_NAME_INDEX_H

#include "base/memory.h"

typedef struct ndl_name_index {
    struct ndl_name_slot *slots;
    size_t mask;
} ndl_name_index;

// Room for `most` different names. Test the arena for failure.
ndl_name_index ndl_name_index_create(ndl_arena *arena, size_t most);

// Replaces any earlier value. `value` is not NDL_NONE.
void ndl_name_index_set(ndl_name_index *index, ndl_name name, uint32_t value);

// NDL_NONE if the name is not there.
uint32_t ndl_name_index_get(const ndl_name_index *index, ndl_name name);

#endif

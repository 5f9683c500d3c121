#include "base/name_index.h"

#include "base/hash.h"
#include "base/text.h"

struct ndl_name_slot {
    uint64_t key;
    uint32_t value_plus_one; // 0 in an empty slot.
};

ndl_name_index ndl_name_index_create(ndl_arena *arena, size_t most)
{
    size_t size = 2;
    while (size < 2 * most)
        size *= 2;
    return (ndl_name_index){NDL_NEW(arena, struct ndl_name_slot, size), size - 1};
}

static struct ndl_name_slot *slot_for(const ndl_name_index *index, uint64_t key)
{
    size_t at = ndl_mix(key) & index->mask;
    while (index->slots[at].value_plus_one && index->slots[at].key != key)
        at = (at + 1) & index->mask;
    return &index->slots[at];
}

void ndl_name_index_set(ndl_name_index *index, ndl_name name, uint32_t value)
{
    uint64_t key = ndl_name_key(name);
    *slot_for(index, key) = (struct ndl_name_slot){key, value + 1};
}

uint32_t ndl_name_index_get(const ndl_name_index *index, ndl_name name)
{
    return slot_for(index, ndl_name_key(name))->value_plus_one - 1;
}

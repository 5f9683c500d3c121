// Grouping numbered items.
#ifndef NDL_BASE_GROUPS_H
#define NDL_BASE_GROUPS_H

#include "base/memory.h"
#include "base/sort.h"

// Borrowed, and sorted.
typedef struct ndl_keyed_run {
    const ndl_keyed *at;
    uint32_t count;
} ndl_keyed_run;

// Those of `all` that have one key.
ndl_keyed_run ndl_keyed_find(ndl_keyed_run all, uint64_t key);

// The items of group g are items[starts[g]] up to items[starts[g + 1]], in rising order.
typedef struct ndl_groups {
    const uint32_t *starts, *items;
} ndl_groups;

// Item i goes in group_of[i], or nowhere if that is NDL_NONE. Test the arena for failure.
ndl_groups ndl_group_items(ndl_arena *arena, const uint32_t *group_of, uint32_t item_count,
                           uint32_t group_count);

// For sets that merge: `parents[i]` starts as i, and a set is named by its lowest member.
uint32_t ndl_set_of(uint32_t *parents, uint32_t item);
void ndl_merge_sets(uint32_t *parents, uint32_t a, uint32_t b);

#endif

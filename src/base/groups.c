#include "base/groups.h"

// How many come before `key`, or also have it.
static uint32_t count_below(ndl_keyed_run all, uint64_t key, bool or_equal)
{
    uint32_t low = 0, high = all.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (all.at[middle].key < key || (or_equal && all.at[middle].key == key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ndl_keyed_run ndl_keyed_find(ndl_keyed_run all, uint64_t key)
{
    uint32_t first = count_below(all, key, false);
    return (ndl_keyed_run){all.at + first, count_below(all, key, true) - first};
}

ndl_groups ndl_group_items(ndl_arena *arena, const uint32_t *group_of, uint32_t item_count,
                           uint32_t group_count)
{
    uint32_t *starts = NDL_NEW(arena, uint32_t, (size_t)group_count + 2);
    uint32_t *items = NDL_NEW(arena, uint32_t, item_count);
    if (arena->failed)
        return (ndl_groups){0};
    for (uint32_t i = 0; i < item_count; i++)
        if (group_of[i] != NDL_NONE)
            starts[group_of[i] + 2]++;
    for (uint32_t group = 0; group < group_count; group++)
        starts[group + 2] += starts[group + 1];
    for (uint32_t i = 0; i < item_count; i++)
        if (group_of[i] != NDL_NONE)
            items[starts[group_of[i] + 1]++] = i;
    return (ndl_groups){starts, items};
}

uint32_t ndl_set_of(uint32_t *parents, uint32_t item)
{
    for (; parents[item] != item; item = parents[item])
        parents[item] = parents[parents[item]];
    return item;
}

void ndl_merge_sets(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = ndl_set_of(parents, a);
    b = ndl_set_of(parents, b);
    parents[NDL_MAX(a, b)] = NDL_MIN(a, b);
}

#include "nodes/bsp/worklist.h"

#include <stdlib.h>
#include <string.h>

#include "nodes/bsp/divide.h"

static bool make_only_set(ndl_worklist *list, size_t count, uint64_t share)
{
    if (!NDL_RESERVE(list->sets, list->set_capacity, 1))
        return false;
    list->sets[0] = (ndl_set){.count = count, .share = share};
    list->set_count = 1;
    return true;
}

bool ndl_worklist_start(ndl_worklist *list, const ndl_bsp_edge *edges, size_t count, uint64_t share)
{
    if (!NDL_RESERVE(list->edges, list->edge_capacity, 2 * count))
        return false;
    memcpy(list->edges, edges, count * sizeof *edges);
    return make_only_set(list, count, share);
}

bool ndl_worklist_adopt(ndl_worklist *list, ndl_bsp_edge *edges, size_t count, uint64_t share)
{
    *list = (ndl_worklist){.edges = edges, .edge_capacity = count};
    return make_only_set(list, count, share);
}

bool ndl_worklist_divide(ndl_worklist *list, const ndl_outline *outline, uint32_t partition,
                         double *split_cost)
{
    ndl_set whole = ndl_worklist_top(list);
    if (!NDL_RESERVE(list->edges, list->edge_capacity, whole.first + 2 * whole.count) ||
        !NDL_RESERVE(list->sets, list->set_capacity, list->set_count + 1))
        return false;
    ndl_division parts = ndl_divide(outline, list->edges + whole.first, whole.count, partition);
    size_t left = parts.count[NDL_LEFT], right = parts.count[NDL_RIGHT];
    uint64_t left_share = whole.share ? whole.share * left / (left + right) : 0;
    list->sets[list->set_count - 1] = (ndl_set){whole.first, left, whole.depth + 1, 0, left_share};
    list->sets[list->set_count++] =
        (ndl_set){whole.first + left, right, whole.depth + 1, 0, whole.share - left_share};
    list->work += whole.count;
    *split_cost += parts.split_cost;
    return true;
}

void ndl_worklist_free(ndl_worklist *list)
{
    free(list->edges);
    free(list->sets);
    *list = (ndl_worklist){0};
}

// A tree that is being filled in, and the numbering of its vertices.
#include <stdlib.h>
#include <string.h>

#include "map/tree.h"
#include "nodes/bsp/finish.h"

static uint32_t *slot_for(const ndl_draft *draft, ndl_vertex position)
{
    uint64_t key = (uint64_t)(uint32_t)position.x << 32 | (uint32_t)position.y;
    key = (key ^ key >> 29) * 0x9E3779B97F4A7C15U;
    for (size_t at = key >> 36;; at++) {
        uint32_t *slot = &draft->slots[at & draft->slot_mask];
        if (!*slot || !memcmp(&draft->tree->vertices[*slot - 1], &position, sizeof position))
            return slot;
    }
}

bool ndl_draft_begin(const ndl_bsp *bsp, size_t seg_count, size_t most_added, bool reuse_own,
                     ndl_draft *draft)
{
    uint32_t own = bsp->outline.map->line_vertex_count,
             nodes = (uint32_t)(bsp->shape.step_count / 2);
    size_t most_listed = most_added + (reuse_own ? own : 0), slots = 2;
    while (slots <= most_listed)
        slots *= 2;
    ndl_tree *tree =
        ndl_tree_create(own + (uint32_t)most_added, (uint32_t)seg_count, nodes + 1, nodes);
    *draft = (ndl_draft){tree, calloc(slots, sizeof *draft->slots), slots - 1};
    if (!tree || !draft->slots) {
        ndl_tree_free(ndl_draft_end(draft));
        return false;
    }
    memcpy(tree->vertices, bsp->outline.map->vertices, own * sizeof(ndl_vertex));
    tree->vertex_count = tree->map_vertex_count = own;
    for (uint32_t i = own; reuse_own && i-- > 0;)
        *slot_for(draft, tree->vertices[i]) = i + 1;
    return true;
}

uint32_t ndl_draft_vertex(ndl_draft *draft, ndl_vertex position)
{
    uint32_t *slot = slot_for(draft, position);
    if (!*slot) {
        draft->tree->vertices[draft->tree->vertex_count] = position;
        *slot = ++draft->tree->vertex_count;
    }
    return *slot - 1;
}

ndl_tree *ndl_draft_end(ndl_draft *draft)
{
    ndl_tree *tree = draft->tree;
    free(draft->slots);
    *draft = (ndl_draft){0};
    return tree;
}

#include "nodes/bsp/editor.h"

#include <stdlib.h>

enum { CANDIDATES = 32 };

static bool index_shape(ndl_editor *editor)
{
    const ndl_shape *shape = &editor->bsp->shape;
    if (!NDL_RESERVE(editor->subtrees, editor->subtree_capacity, shape->step_count) ||
        !NDL_RESERVE(editor->leaf_steps, editor->leaf_capacity, shape->step_count / 2 + 1))
        return false;
    // Backwards, so that a node's children are known before it.
    uint32_t pieces = (uint32_t)shape->piece_count, leaves = (uint32_t)shape->step_count / 2 + 1;
    for (uint32_t i = (uint32_t)shape->step_count; i-- > 0;) {
        ndl_subtree own = {NDL_NONE, i + 1, pieces, pieces, leaves, leaves};
        if (shape->steps[i].partition == NDL_NONE) {
            own.first_piece = pieces -= shape->steps[i].piece_count;
            editor->leaf_steps[own.first_leaf = --leaves] = i;
        } else {
            ndl_subtree *right = &editor->subtrees[i + 1], *left = &editor->subtrees[right->end];
            right->parent = left->parent = i;
            own =
                (ndl_subtree){NDL_NONE, left->end, pieces, left->end_piece, leaves, left->end_leaf};
        }
        editor->subtrees[i] = own;
    }
    return true;
}

bool ndl_editor_open(ndl_bsp *bsp, ndl_editor *editor)
{
    *editor = (ndl_editor){
        .bsp = bsp,
        .edges = ndl_outline_edges(&bsp->outline),
        .chooser = {&bsp->outline, ndl_tally_best_kernel(), NDL_PICKER_NODELINE, CANDIDATES}};
    return editor->edges && index_shape(editor);
}

void ndl_editor_close(ndl_editor *editor)
{
    free(editor->edges);
    free(editor->subtrees);
    free(editor->leaf_steps);
    *editor = (ndl_editor){0};
}

ndl_shape ndl_editor_subtree(const ndl_editor *editor, uint32_t step)
{
    const ndl_subtree *subtree = &editor->subtrees[step];
    return (ndl_shape){.steps = editor->bsp->shape.steps + step,
                       .step_count = subtree->end - step,
                       .pieces = editor->bsp->shape.pieces + subtree->first_piece,
                       .piece_count = subtree->end_piece - subtree->first_piece};
}

bool ndl_editor_adopt(ndl_editor *editor, ndl_shape *shape)
{
    ndl_shape old = editor->bsp->shape;
    editor->bsp->shape = *shape;
    *shape = old;
    return index_shape(editor);
}

bool ndl_editor_splice(const ndl_editor *editor, const ndl_graft *const *grafts, size_t count,
                       ndl_shape *out)
{
    const ndl_shape *whole = &editor->bsp->shape;
    size_t step = 0, piece = 0;
    ndl_shape_clear(out);
    for (size_t i = 0; i <= count; i++) {
        const ndl_subtree *old = i < count ? &editor->subtrees[grafts[i]->step] : NULL;
        ndl_shape kept = {.steps = whole->steps + step,
                          .step_count = (old ? grafts[i]->step : whole->step_count) - step,
                          .pieces = whole->pieces + piece,
                          .piece_count = (old ? old->first_piece : whole->piece_count) - piece};
        if (!ndl_shape_append(out, &kept) || (old && !ndl_shape_append(out, &grafts[i]->shape)))
            return false;
        step = old ? old->end : 0;
        piece = old ? old->end_piece : 0;
    }
    return true;
}

// A square table of bits that says which sectors may see which.
#ifndef NDL_NODES_REJECT_MATRIX_H
#define NDL_NODES_REJECT_MATRIX_H

#include "nodeline/base.h"

// Rows share no word, so threads may fill different ones.
typedef struct ndl_matrix {
    uint64_t *words; // NULL if memory ran out.
    size_t size, row_words;
} ndl_matrix;

// All clear. Free `words`, or make a lump of it.
ndl_matrix ndl_matrix_create(uint32_t size);

static inline void ndl_matrix_set_if(const ndl_matrix *m, size_t row, size_t column, bool value)
{
    m->words[row * m->row_words + column / 64] |= (uint64_t)value << column % 64;
}

// Turns the matrix's own memory into a REJECT, which hides the pairs that are set in neither order.
ndl_buffer ndl_matrix_into_reject(ndl_matrix m);

#endif

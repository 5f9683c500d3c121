// Where a strip's columns are painted, each in one run of memory, before they go to the image.
//
// It remembers which pixels were painted and copies no others, so floors can be drawn straight into
// the image, and what nothing covers stays as it was.
#ifndef NDL_RENDER_DRAW_COLUMN_BUFFER_H
#define NDL_RENDER_DRAW_COLUMN_BUFFER_H

#include "base/memory.h"
#include "render/kernels/kernels.h"

typedef struct ndl_column_buffer {
    bool use_avx2;
    size_t width, pitch; // In whole blocks. The pitch leaves one spare below each column.
    uint8_t *pixels;
    uint32_t *painted;       // For each block of rows, a word for each column.
    ndl_range columns, rows; // Bounds of what is painted.
} ndl_column_buffer;

// The arena says if it failed.
ndl_column_buffer ndl_column_buffer_create(ndl_arena *arena, int32_t width, int32_t height,
                                           bool use_avx2);

// Marks rows, at least one, as painted. Returns the first.
static inline uint8_t *ndl_claim_rows(ndl_column_buffer *buffer, int32_t x, ndl_range rows)
{
    size_t first = (size_t)rows.start, last = (size_t)rows.end - 1, width = buffer->width;
    buffer->columns = ndl_hull(buffer->columns, (ndl_range){x, x + 1});
    buffer->rows = ndl_hull(buffer->rows, rows);
    uint32_t *word = buffer->painted + first / NDL_BLOCK * width + x;
    uint32_t *last_word = buffer->painted + last / NDL_BLOCK * width + x;
    uint32_t bits = UINT32_MAX << first % NDL_BLOCK;
    for (; word < last_word; word += width, bits = UINT32_MAX)
        *word |= bits;
    *word |= bits & UINT32_MAX >> (NDL_BLOCK - 1 - last % NDL_BLOCK);
    return buffer->pixels + (size_t)x * buffer->pitch + first;
}

// Copies what is painted to a strip of the image, and forgets it.
void ndl_flush_columns(ndl_column_buffer *buffer, const ndl_image *image, ndl_range strip,
                       const uint8_t *tranmap);

#endif

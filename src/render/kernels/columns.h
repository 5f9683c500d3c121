// What the kernels for columns work on: walls, sky, two-sided middles and sprites.
#ifndef NDL_RENDER_KERNELS_COLUMNS_H
#define NDL_RENDER_KERNELS_COLUMNS_H

#include "assets/assets.h"
#include "render/frame.h"

enum {
    NDL_BLOCK = 32,
    NDL_FINER_BITS = NDL_TEXEL_BITS - NDL_FRACTION_BITS, // Those that 16.16 leaves out.
    NDL_TALLEST_LIT = 1024,
    NDL_LIT_COLUMNS = 4,
};

// A run of pixels from a texture's column, repeated as often as needed. Each block of pixels starts
// from a position of full precision and is stepped in 16.16. That is exact for the original's
// numbers, and otherwise errs by less than a thousandth of a texel, however long the run.
typedef struct ndl_column {
    uint8_t *out; // A kernel may rewrite, unchanged, up to a block of bytes after the run.
    const uint8_t *texels;
    const uint8_t *colours; // A row of a colormap, for the texels' palette.
    ndl_texels first, step; // At least 0. Less than the height, unless there is only one pixel.
    uint16_t count, height; // Of pixels, at least one; and of texels.
    uint16_t palette_size;
    // NDL_TEXEL_PADDING bytes after the last texel can be read. If the run passes the last, they
    // repeat the first, and the height is at least NDL_CLASSIC_ROWS.
    bool is_padded;
    uint8_t memo; // Which of NDL_LIT_COLUMNS it may use.
} ndl_column;

// A texture column that was lit. When it is magnified, the next few pixel columns need it too.
// Zero `texels` whenever the bytes at `colours` change.
typedef struct ndl_lit_column {
    const uint8_t *texels, *colours;
    uint32_t height;
    uint8_t lit[NDL_TALLEST_LIT + NDL_TEXEL_PADDING];
} ndl_lit_column;

// Where columns are painted, each in one run of memory, before they go to the image. It remembers
// which pixels were painted and no others are copied, so floors can be drawn straight into the
// image, and what nothing covers stays as it was.
typedef struct ndl_column_buffer {
    size_t width, pitch; // In whole blocks. The pitch leaves one spare below each column.
    uint8_t *pixels;
    uint32_t *painted; // For each block of rows, a word for each column. A chunk more can be read.
} ndl_column_buffer;

// Marks the same rows, at least one, as painted in each of some columns.
static inline void ndl_claim_rows(const ndl_column_buffer *buffer, ndl_range columns,
                                  ndl_range rows)
{
    size_t first = (size_t)rows.start, last = (size_t)rows.end - 1, width = buffer->width;
    uint32_t *words = buffer->painted + first / NDL_BLOCK * width;
    if (columns.end - columns.start == 1 && last - first < NDL_BLOCK) { // As most posts are.
        uint64_t both = ((UINT64_C(2) << (last - first)) - 1) << first % NDL_BLOCK;
        words[columns.start] |= (uint32_t)both;
        buffer->painted[last / NDL_BLOCK * width + (size_t)columns.start] |=
            (uint32_t)(both >> NDL_BLOCK);
        return;
    }
    uint32_t bits = UINT32_MAX << first % NDL_BLOCK;
    for (size_t left = last / NDL_BLOCK - first / NDL_BLOCK;;
         left--, words += width, bits = UINT32_MAX) {
        bits &= left ? UINT32_MAX : UINT32_MAX >> (NDL_BLOCK - 1 - last % NDL_BLOCK);
        int32_t x = columns.start;
        do
            words[x] |= bits;
        while (++x < columns.end);
        if (!left)
            return;
    }
}

static inline uint8_t *ndl_buffered(const ndl_column_buffer *buffer, int32_t x, int32_t y)
{
    return buffer->pixels + (size_t)x * buffer->pitch + y;
}

// The scalar kernel for one column, which the others use for those that do not suit them.
void ndl_fill_column(const ndl_column *column);

// A square of NDL_BLOCK pixels, or the top left of one, on its way from columns to rows.
typedef struct ndl_tile {
    const uint8_t *columns; // The whole square can be read.
    size_t column_pitch;
    uint32_t *painted; // For each column, a bit for each row that is to be copied. Left zeroed.
    uint8_t *rows;
    size_t row_pitch;
    int32_t width, height;
    const uint8_t *tranmap; // For blending: it mixes the columns with what the rows hold.
} ndl_tile;

// The scalar kernels, which the others use for a tile of less than full width.
void ndl_copy_tile(const ndl_tile *tile);
void ndl_blend_tile(const ndl_tile *tile);

#endif

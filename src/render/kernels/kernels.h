// The loops that write pixels. Each AVX2 kernel gives the same bytes as its scalar twin.
#ifndef NDL_RENDER_KERNELS_KERNELS_H
#define NDL_RENDER_KERNELS_KERNELS_H

#include "assets/assets.h"
#include "base/memory.h"
#include "platform/cpu.h"
#include "render/frame.h"

enum { NDL_BLOCK = 32 };

// ---- Columns: walls, sky, two-sided middles and sprites ----

// A texture's column, repeated as often as needed. Each block of pixels starts from a position of
// full precision and is stepped in 16.16. That is exact for the original's numbers, and otherwise
// errs by less than a thousandth of a texel, however long the run.
typedef struct ndl_column {
    const uint8_t *texels;
    const uint8_t *colours; // A row of COLORMAP.
    int32_t height;
    int32_t count;          // Of pixels.
    ndl_texels first, step; // Both are at least 0 and less than the height.
} ndl_column;

enum { NDL_FINER_BITS = NDL_TEXEL_BITS - NDL_FRACTION_BITS }; // Those that 16.16 leaves out.

void ndl_fill_column(uint8_t *out, const ndl_column *column);

enum { NDL_TALLEST_LIT = 1024, NDL_LIT_REPEAT = 4 * NDL_BLOCK };

// The texture column that was lit last. When it is magnified, the next few pixel columns need it
// too. Zero `texels` to start, and whenever the bytes at `colours` change.
typedef struct ndl_lit_column {
    const uint8_t *texels, *colours;
    int32_t height;
    bool repeats; // Its start follows its end.
    uint8_t lit[NDL_TALLEST_LIT + NDL_LIT_REPEAT];
} ndl_lit_column;

// ---- Spans: floors and ceilings ----

enum {
    NDL_FLAT_BITS = 6,
    NDL_FLAT_SHIFT = 32 - NDL_FLAT_BITS, // A place in a flat is 6.26, so it wraps by itself.
    NDL_WINDOW = 4,
    NDL_WINDOW_ROOM = (NDL_WINDOW - 1) << NDL_FLAT_SHIFT, // Places this close always share one.
    NDL_SHORTEST_WINDOWED = 8,
};

typedef struct ndl_flat_span {
    uint32_t count; // Of pixels.
    uint32_t u, v;
    uint32_t u_step, v_step;
} ndl_flat_span;

// The size of the greater step.
static inline uint32_t ndl_span_pace(const ndl_flat_span *span)
{
    uint32_t across = NDL_MIN(span->u_step, 0 - span->u_step);
    uint32_t down = NDL_MIN(span->v_step, 0 - span->v_step);
    return NDL_MAX(across, down);
}

static inline bool ndl_span_suits_windows(const ndl_flat_span *span)
{
    return span->count >= NDL_SHORTEST_WINDOWED && ndl_span_pace(span) <= NDL_WINDOW_ROOM;
}

void ndl_fill_span(uint8_t *out, const ndl_flat_span *span, const uint8_t *flat,
                   const uint8_t *colours);

// A flat in one shade, stored so that any 4x4 window of it is 16 bytes in a row: [u][v][i] is the
// texel at u + i, v.
typedef struct ndl_lit_flat {
    uint8_t texels[NDL_FLAT_SIZE][NDL_FLAT_SIZE + NDL_WINDOW][NDL_WINDOW];
} ndl_lit_flat;

// With NULL `colours` it keeps its own.
void ndl_light_flat(ndl_lit_flat *lit, const uint8_t *flat, const uint8_t *colours);

// ---- Tiles: from columns to rows ----

// A square of NDL_BLOCK pixels, or the top left of one.
typedef struct ndl_tile {
    const uint8_t *columns; // The whole square can be read.
    size_t column_pitch;
    const uint32_t *painted; // For each column, a bit for each row that is to be copied.
    uint8_t *rows;
    size_t row_pitch;
    int32_t width, height;
    const uint8_t *tranmap; // Unless NULL, it mixes the columns with what the rows hold.
} ndl_tile;

void ndl_copy_tile(const ndl_tile *tile);

#if NDL_WITH_AVX2
// Rewrites, unchanged, up to a block of bytes after the column.
void ndl_fill_column_avx2(uint8_t *out, const ndl_column *column, ndl_lit_column *memo);

// For spans that suit windows. `colours` is NULL unless the pixels are still to be lit.
void ndl_fill_span_avx2(uint8_t *out, const ndl_flat_span *span, const ndl_lit_flat *flat,
                        const uint8_t *colours);

// For tiles of full width.
void ndl_copy_tile_avx2(const ndl_tile *tile);
#endif

#endif

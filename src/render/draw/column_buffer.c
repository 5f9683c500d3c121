#include "render/draw/column_buffer.h"

#include <string.h>

enum { CACHE_LINE = 64 };

static const ndl_range nothing = {INT32_MAX, 0};

ndl_column_buffer ndl_column_buffer_create(ndl_arena *arena, int32_t width, int32_t height,
                                           bool use_avx2)
{
    size_t blocks = ((size_t)height + NDL_BLOCK - 1) / NDL_BLOCK;
    // With an odd number of lines to a column, a tile's columns do not compete for the cache.
    size_t lines = (blocks * NDL_BLOCK / CACHE_LINE + 1) | 1;
    ndl_column_buffer buffer = {.use_avx2 = use_avx2,
                                .width = ((size_t)width + NDL_BLOCK - 1) / NDL_BLOCK * NDL_BLOCK,
                                .pitch = lines * CACHE_LINE,
                                .columns = nothing,
                                .rows = nothing};
    buffer.painted = NDL_NEW(arena, uint32_t, blocks * buffer.width);
    buffer.pixels = NDL_NEW(arena, uint8_t, buffer.width * buffer.pitch + CACHE_LINE);
    if (buffer.pixels)
        buffer.pixels += -(uintptr_t)buffer.pixels % CACHE_LINE;
    return buffer;
}

static void copy_tile(const ndl_column_buffer *buffer, const ndl_tile *tile)
{
#if NDL_WITH_AVX2
    if (buffer->use_avx2 && tile->width == NDL_BLOCK && !tile->tranmap) {
        ndl_copy_tile_avx2(tile);
        return;
    }
#endif
    (void)buffer;
    ndl_copy_tile(tile);
}

// Stores finish in order, so each that missed the cache would wait for the one before. Asked for
// ahead, the lines come together. Two tiles share them, and each asks for half.
static void fetch_tile_below(const ndl_column_buffer *buffer, const ndl_tile *tile, int32_t x)
{
    uint32_t half = (uint32_t)UINT16_MAX << (x & NDL_BLOCK) / 2;
    for (uint32_t rows = tile->painted[buffer->width] & half; rows; rows &= rows - 1)
        __builtin_prefetch(tile->rows + (size_t)(NDL_BLOCK + __builtin_ctz(rows)) * tile->row_pitch,
                           1);
}

void ndl_flush_columns(ndl_column_buffer *buffer, const ndl_image *image, ndl_range strip,
                       const uint8_t *tranmap)
{
    ndl_range columns = {buffer->columns.start & -NDL_BLOCK, buffer->columns.end};
    int32_t width = strip.end - strip.start;
    ndl_tile tile = {.column_pitch = buffer->pitch,
                     .row_pitch = image->pitch,
                     .tranmap = tranmap,
                     .width = NDL_MIN(width, NDL_BLOCK)};
    for (int32_t y = buffer->rows.start & -NDL_BLOCK; y < buffer->rows.end; y += NDL_BLOCK) {
        uint32_t *painted = buffer->painted + (size_t)y / NDL_BLOCK * buffer->width;
        tile.height = NDL_MIN((int32_t)image->height - y, NDL_BLOCK);
        for (int32_t next = columns.start; next < columns.end; next += NDL_BLOCK) {
            int32_t x = NDL_MIN(next, width - tile.width); // The last may overlap its neighbour.
            tile.columns = buffer->pixels + (size_t)x * buffer->pitch + y;
            tile.painted = painted + x;
            tile.rows = image->pixels + (size_t)y * image->pitch + strip.start + x;
            if (y + NDL_BLOCK < buffer->rows.end)
                fetch_tile_below(buffer, &tile, x);
            copy_tile(buffer, &tile);
        }
        memset(painted + columns.start, 0, (size_t)(columns.end - columns.start) * sizeof *painted);
    }
    buffer->columns = buffer->rows = nothing;
}

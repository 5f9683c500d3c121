// A painter's buffer of columns: making it, and putting what it holds in the image.
#include "render/draw/draw.h"

enum { CACHE_LINE = 64 };

void ndl_column_buffer_init(ndl_column_buffer *buffer, ndl_arena *arena, int32_t width,
                            int32_t height)
{
    size_t blocks = ((size_t)height + NDL_BLOCK - 1) / NDL_BLOCK;
    // With an odd number of lines to a column, a tile's columns do not compete for the cache.
    size_t lines = (blocks * NDL_BLOCK / CACHE_LINE + 1) | 1;
    buffer->width = ((size_t)width + NDL_BLOCK - 1) / NDL_BLOCK * NDL_BLOCK;
    buffer->pitch = lines * CACHE_LINE;
    uint8_t *memory = NDL_NEW(arena, uint8_t,
                              buffer->width * (buffer->pitch + blocks * sizeof(uint32_t)) +
                                  NDL_RUN_CHUNK * sizeof(uint32_t) + CACHE_LINE);
    if (!memory)
        return;
    buffer->pixels = memory + -(uintptr_t)memory % CACHE_LINE;
    buffer->painted = (void *)(buffer->pixels + buffer->width * buffer->pitch);
}

void ndl_fill_listed(ndl_painter *p)
{
    p->kernels->fill_columns(p->columns, p->column_count, p->memos);
    p->column_count = 0;
}

void ndl_flush(ndl_painter *p)
{
    if (p->dirty.start >= p->dirty.end)
        return;
    ndl_fill_listed(p);
    const ndl_column_buffer *buffer = &p->buffer;
    const ndl_image *image = p->image;
    void (*put)(const ndl_tile *) = p->tranmap ? p->kernels->blend_tile : p->kernels->copy_tile;
    int32_t width = p->strip.end - p->strip.start;
    ndl_range columns = {(p->dirty.start - p->strip.start) & -NDL_BLOCK,
                         p->dirty.end - p->strip.start};
    ndl_tile tile = {.column_pitch = buffer->pitch,
                     .row_pitch = image->pitch,
                     .width = NDL_MIN(width, NDL_BLOCK),
                     .tranmap = p->tranmap};
    for (size_t y = 0; y < image->height; y += NDL_BLOCK) {
        tile.height = NDL_MIN((int32_t)(image->height - y), NDL_BLOCK);
        for (int32_t next = columns.start; next < columns.end; next += NDL_BLOCK) {
            // The last may overlap its neighbour.
            size_t x = (size_t)NDL_MIN(next, width - tile.width);
            tile.columns = buffer->pixels + x * buffer->pitch + y;
            tile.painted = buffer->painted + y / NDL_BLOCK * buffer->width + x;
            tile.rows = image->pixels + y * image->pitch + p->strip.start + x;
            put(&tile);
        }
    }
    p->dirty = NDL_NO_COLUMNS;
}

// Translucent things cannot share a flush even with each other, since they may overlap.
void ndl_blend_with(ndl_painter *p, uint32_t tranmap)
{
    if (!tranmap && !p->tranmap)
        return;
    ndl_flush(p);
    p->tranmap = tranmap ? ndl_assets_tranmap(p->frame->assets, tranmap) : NULL;
    p->failed |= tranmap && !p->tranmap;
}

void ndl_paint_in_batches(ndl_painter *p, ndl_range columns, ndl_batch_painter *paint,
                          const void *context)
{
    ndl_range whole = p->strip;
    int32_t width = (int32_t)p->buffer.width;
    columns = ndl_overlap(columns, whole);
    for (int32_t x = columns.start - (columns.start - whole.start) % width; x < columns.end;
         x += width) {
        p->strip = (ndl_range){x, NDL_MIN(x + width, whole.end)};
        p->dirty = ndl_overlap(columns, p->strip);
        paint(p, context);
        ndl_flush(p);
        p->tranmap = NULL;
    }
    p->strip = whole;
}

#include "base/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

uint8_t *ndl_write_space(ndl_writer *w, size_t size)
{
    // One byte is always spare, for a final NUL.
    if (w->failed || size >= SIZE_MAX - w->size ||
        !NDL_RESERVE(w->data, w->capacity, w->size + size + 1)) {
        w->failed = true;
        return NULL;
    }
    w->size += size;
    return w->data + w->size - size;
}

void ndl_write_bytes(ndl_writer *w, const void *data, size_t size)
{
    uint8_t *space = ndl_write_space(w, size);
    if (space && size)
        memcpy(space, data, size);
}

void ndl_write_8(ndl_writer *w, int64_t value)
{
    uint8_t *space = ndl_write_space(w, 1);
    if (space)
        *space = (uint8_t)value;
}

void ndl_write_16(ndl_writer *w, int64_t value)
{
    uint8_t *space = ndl_write_space(w, 2);
    if (space)
        ndl_put_16(space, value);
}

void ndl_write_32(ndl_writer *w, int64_t value)
{
    uint8_t *space = ndl_write_space(w, 4);
    if (space)
        ndl_put_32(space, value);
}

void ndl_write_text(ndl_writer *w, const char *text)
{
    ndl_write_bytes(w, text, strlen(text));
}

void ndl_write_format(ndl_writer *w, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    w->failed |= length < 0;
    uint8_t *space = ndl_write_space(w, (size_t)length);
    if (!space)
        return;
    va_start(args, format);
    vsnprintf((char *)space, (size_t)length + 1, format, args);
    va_end(args);
}

void ndl_write_json_text(void *writer, const char *text, size_t size)
{
    ndl_write_bytes(writer, text, size);
}

ndl_status ndl_writer_finish(ndl_writer *w, ndl_buffer *out, ndl_error *err)
{
    *out = (ndl_buffer){0};
    uint8_t *end = ndl_write_space(w, 0);
    if (!end) {
        ndl_writer_free(w);
        return ndl_out_of_memory(err);
    }
    *end = 0;
    *out = (ndl_buffer){w->data, w->size};
    *w = (ndl_writer){0};
    return NDL_OK;
}

void ndl_writer_free(ndl_writer *w)
{
    free(w->data);
    *w = (ndl_writer){0};
}

ndl_bytes ndl_writer_into_arena(ndl_writer *w, ndl_arena *arena)
{
    arena->failed |= w->failed;
    const char *copy =
        arena->failed ? NULL : ndl_arena_text(arena, w->size ? (const char *)w->data : "", w->size);
    ndl_bytes bytes = {(const uint8_t *)(copy ? copy : ""), copy ? w->size : 0};
    ndl_writer_free(w);
    return bytes;
}

// Writing little-endian values and text into a growing buffer.
#ifndef NDL_BASE_WRITER_H
#define NDL_BASE_WRITER_H

#include "nodeline/base.h"

struct ndl_arena;

// These store the low bits of `value`: the caller has made sure that it fits.
static inline void ndl_put_16(uint8_t *p, int64_t value)
{
    p[0] = (uint8_t)value;
    p[1] = (uint8_t)((uint64_t)value >> 8);
}

static inline void ndl_put_32(uint8_t *p, int64_t value)
{
    ndl_put_16(p, value);
    ndl_put_16(p + 2, (uint32_t)value >> 16);
}

// A zeroed struct is an empty writer. Running out of memory is sticky, and ndl_writer_finish
// reports it.
typedef struct ndl_writer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} ndl_writer;

// Adds `size` bytes for the caller to fill. NULL on failure.
uint8_t *ndl_write_space(ndl_writer *w, size_t size);

void ndl_write_bytes(ndl_writer *w, const void *data, size_t size);
void ndl_write_8(ndl_writer *w, int64_t value);
void ndl_write_16(ndl_writer *w, int64_t value);
void ndl_write_32(ndl_writer *w, int64_t value);
void ndl_write_text(ndl_writer *w, const char *text);
void ndl_write_format(ndl_writer *w, const char *format, ...) NDL_PRINTF(2, 3);

// An ndl_json `write` function, whose context is the writer.
void ndl_write_json_text(void *writer, const char *text, size_t size);

// Hands the bytes to `out`, or frees them on failure. A NUL, which `size` leaves out, follows them.
// The writer is left empty.
NDL_NODISCARD ndl_status ndl_writer_finish(ndl_writer *w, ndl_buffer *out, ndl_error *err);

// The same into an arena, which takes note of any failure.
ndl_bytes ndl_writer_into_arena(ndl_writer *w, struct ndl_arena *arena);

void ndl_writer_free(ndl_writer *w);

#endif

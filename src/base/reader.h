// Reading little-endian values from bytes.
#ifndef NDL_BASE_READER_H
#define NDL_BASE_READER_H

#include <string.h>

#include "nodeline/base.h"

// For records whose bounds are already checked.
static inline uint16_t ndl_u16_at(const uint8_t *p)
{
    return (uint16_t)(p[0] | p[1] << 8);
}

static inline int16_t ndl_i16_at(const uint8_t *p)
{
    return (int16_t)ndl_u16_at(p);
}

static inline uint32_t ndl_u32_at(const uint8_t *p)
{
    return ndl_u16_at(p) | (uint32_t)ndl_u16_at(p + 2) << 16;
}

static inline int32_t ndl_i32_at(const uint8_t *p)
{
    return (int32_t)ndl_u32_at(p);
}

static inline bool ndl_same_bytes(ndl_bytes a, ndl_bytes b)
{
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

static inline bool ndl_starts_with(ndl_bytes bytes, const char *magic, size_t size)
{
    return bytes.size >= size && memcmp(bytes.data, magic, size) == 0;
}

// The size of the UTF-8 byte order mark that a text starts with, or 0.
static inline size_t ndl_utf8_mark_size(ndl_bytes text)
{
    return ndl_starts_with(text, "\xEF\xBB\xBF", 3) ? 3 : 0;
}

// An overrun is sticky and reads as zero: decode a whole record, then test `overrun` once, before
// using any field.
typedef struct ndl_reader {
    ndl_bytes bytes;
    size_t pos; // Never exceeds bytes.size.
    bool overrun;
} ndl_reader;

// Consumes `size` bytes. NULL if there are fewer.
static inline const uint8_t *ndl_read_bytes(ndl_reader *r, uint64_t size)
{
    if (r->overrun || r->bytes.size - r->pos < size) {
        r->overrun = true;
        return NULL;
    }
    const uint8_t *start = r->bytes.data ? r->bytes.data + r->pos : (const uint8_t *)"";
    r->pos += (size_t)size;
    return start;
}

static inline uint8_t ndl_read_u8(ndl_reader *r)
{
    const uint8_t *p = ndl_read_bytes(r, 1);
    return p ? *p : 0;
}

static inline uint16_t ndl_read_u16(ndl_reader *r)
{
    const uint8_t *p = ndl_read_bytes(r, 2);
    return p ? ndl_u16_at(p) : 0;
}

static inline uint32_t ndl_read_u32(ndl_reader *r)
{
    const uint8_t *p = ndl_read_bytes(r, 4);
    return p ? ndl_u32_at(p) : 0;
}

static inline int16_t ndl_read_i16(ndl_reader *r)
{
    return (int16_t)ndl_read_u16(r);
}

static inline int32_t ndl_read_i32(ndl_reader *r)
{
    return (int32_t)ndl_read_u32(r);
}

#endif

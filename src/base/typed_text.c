#include "base/typed_text.h"

#include "base/reader.h"
#include "base/text.h"
#include "base/writer.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_SPAN = 0x400 };

static uint32_t read_unit(ndl_reader *r, bool big_endian)
{
    uint32_t unit = ndl_read_u16(r);
    return big_endian ? (unit >> 8 | unit << 8) & UINT16_MAX : unit;
}

static uint32_t read_utf16(ndl_reader *r, bool big_endian)
{
    uint32_t unit = read_unit(r, big_endian);
    if (unit < HIGH_SURROGATE || unit >= LOW_SURROGATE)
        return unit;
    return 0x10000 + unit % SURROGATE_SPAN * SURROGATE_SPAN +
           read_unit(r, big_endian) % SURROGATE_SPAN;
}

static void write_utf8(ndl_writer *w, uint32_t code)
{
    char bytes[4];
    ndl_write_bytes(w, bytes, (size_t)(ndl_utf8_encode(bytes, code) - bytes));
}

ndl_status ndl_tidy_text(ndl_bytes text, ndl_buffer *out, ndl_error *err)
{
    bool big_endian = ndl_starts_with(text, "\xFE\xFF", 2);
    bool wide = big_endian || ndl_starts_with(text, "\xFF\xFE", 2);
    ndl_reader r = {.bytes = text, .pos = wide ? 2 : ndl_utf8_mark_size(text)};
    ndl_writer w = {0};
    for (uint32_t last = 0, code; r.pos < text.size && !r.overrun; last = code) {
        code = wide ? read_utf16(&r, big_endian) : ndl_read_u8(&r);
        if (code == '\n' && last == '\r')
            continue;
        if (wide && code != '\r')
            write_utf8(&w, code);
        else
            ndl_write_8(&w, code == '\r' ? '\n' : code);
    }
    return ndl_writer_finish(&w, out, err);
}

// The compression methods of PKZIP 1, which libzip lacks. PKWARE's APPNOTE.TXT defines them in
// sections 5.1 and 5.3.
#ifndef NDL_WAD_ZIP_LEGACY_H
#define NDL_WAD_ZIP_LEGACY_H

#include "nodeline/base.h"

// Bits are taken from the low end of each byte. An overrun is sticky and reads as zeros.
typedef struct ndl_bit_reader {
    ndl_bytes bytes;
    size_t pos;
    uint32_t held, held_count;
    bool overrun;
} ndl_bit_reader;

// `count` is at most 16.
static inline uint32_t ndl_read_bits(ndl_bit_reader *r, uint32_t count)
{
    for (; r->held_count < count; r->held_count += 8) {
        if (r->pos < r->bytes.size)
            r->held |= (uint32_t)r->bytes.data[r->pos++] << r->held_count;
        else
            r->overrun = true;
    }
    uint32_t value = r->held & ((1U << count) - 1);
    r->held >>= count;
    r->held_count -= count;
    return value;
}

typedef struct ndl_implode_variant {
    bool large_window;   // 8 KiB instead of 4.
    bool coded_literals; // Three trees instead of two.
} ndl_implode_variant;

// These fill the whole of `out`, or return false. The caller checks the CRC.
bool ndl_explode(ndl_bytes packed, ndl_implode_variant variant, ndl_buffer out);
bool ndl_unshrink(ndl_bytes packed, ndl_buffer out);

#endif

// Finding the samples in a sound lump.
#include "base/memory.h"
#include "base/reader.h"
#include "nodeline/audio.h"

enum {
    DMX_FORMAT = 3,
    DMX_PADDING = 16, // At each end, and never played.
    WAVE_PCM = 1,
    WAVE_FORMAT_SIZE = 16,
    MAX_RATE = 384000,
};

static bool open_dmx(ndl_bytes lump, ndl_sample *sample)
{
    ndl_reader r = {.bytes = lump};
    uint32_t format = ndl_read_u16(&r), rate = ndl_read_u16(&r), stated = ndl_read_u32(&r);
    size_t length = NDL_MIN(stated, lump.size - r.pos);
    if (r.overrun || format != DMX_FORMAT || length <= 2 * DMX_PADDING)
        return false;
    *sample = (ndl_sample){.data = lump.data + r.pos + DMX_PADDING,
                           .length = (uint32_t)length - 2 * DMX_PADDING,
                           .rate = rate,
                           .stride = 1};
    return true;
}

static bool read_wave_format(const uint8_t *chunk, ndl_sample *sample)
{
    uint32_t bits = ndl_u16_at(chunk + 14);
    sample->rate = ndl_u32_at(chunk + 4);
    sample->stride = ndl_u16_at(chunk + 2) * bits / 8;
    sample->is_wide = bits == 16;
    return ndl_u16_at(chunk) == WAVE_PCM && (bits == 8 || bits == 16) && sample->stride > 0;
}

static bool open_wave(ndl_bytes lump, ndl_sample *sample)
{
    ndl_reader r = {.bytes = lump};
    const uint8_t *header = ndl_read_bytes(&r, 12), *chunk;
    if (!header || memcmp(header + 8, "WAVE", 4) != 0)
        return false;
    bool has_format = false;
    while ((chunk = ndl_read_bytes(&r, 8))) {
        size_t size = NDL_MIN(ndl_u32_at(chunk + 4), lump.size - r.pos);
        if (!memcmp(chunk, "fmt ", 4))
            has_format = size >= WAVE_FORMAT_SIZE && read_wave_format(chunk + 8, sample);
        if (!memcmp(chunk, "data", 4) && has_format) {
            sample->data = chunk + 8;
            sample->length = (uint32_t)(size / sample->stride);
            return true;
        }
        ndl_read_bytes(&r, size + size % 2);
    }
    return false;
}

bool ndl_sample_open(ndl_bytes lump, ndl_sample *sample)
{
    bool known =
        ndl_starts_with(lump, "RIFF", 4) ? open_wave(lump, sample) : open_dmx(lump, sample);
    return known && sample->length > 0 && sample->rate > 0 && sample->rate <= MAX_RATE;
}

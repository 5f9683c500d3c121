// Patches, sprites and flats that are stored as PNG, turned into the original's formats.
#include <png.h>

#include "assets/assets.h"
#include "base/writer.h"

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAME = 12, // Its length, its type and its CRC.
    CHANNELS = 4,
    LEAST_OPAQUE = 128,
    LONGEST_POST = 128,
    LAST_PLAIN_TOP = NDL_END_OF_COLUMN - 1,
    POST_FRAME = NDL_POST_HEADER_SIZE + 1,
    MATCH_BITS = 12,
};

// Decoded pixels, and the colours that were last matched to the palette.
typedef struct decoded {
    const ndl_assets *assets;
    int32_t width, height;
    uint8_t *rgba;
    uint32_t matched[1 << MATCH_BITS]; // A colour's three bytes, and then its entry.
} decoded;

static uint32_t big_endian_at(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

// The first chunk of a type that holds at least two numbers, or NULL.
static const uint8_t *find_chunk(ndl_bytes png, const char *type)
{
    for (size_t at = SIGNATURE_SIZE; png.size - at >= CHUNK_FRAME;) {
        size_t length = big_endian_at(png.data + at);
        if (length > png.size - at - CHUNK_FRAME)
            break;
        if (memcmp(png.data + at + 4, type, 4) == 0 && length >= 8)
            return png.data + at + 8;
        at += CHUNK_FRAME + length;
    }
    return NULL;
}

bool ndl_png_measure(const ndl_lump *lump, ndl_picture *picture)
{
    const uint8_t *size = ndl_is_png(lump) ? find_chunk(lump->bytes, "IHDR") : NULL;
    if (!size)
        return false;
    // SLADE and ZDoom keep the origin in a chunk of their own.
    const uint8_t *origin = find_chunk(lump->bytes, "grAb");
    *picture = (ndl_picture){.width = (int32_t)big_endian_at(size),
                             .height = (int32_t)big_endian_at(size + 4),
                             .left = origin ? (int16_t)big_endian_at(origin) : 0,
                             .top = origin ? (int16_t)big_endian_at(origin + 4) : 0};
    return picture->width > 0 && picture->width <= NDL_MAX_PICTURE_SIZE && picture->height > 0 &&
           picture->height <= NDL_MAX_PICTURE_SIZE;
}

static const uint8_t *pixel_at(const decoded *d, int32_t x, int32_t y)
{
    return d->rgba + ((size_t)y * (size_t)d->width + (size_t)x) * CHANNELS;
}

static uint8_t colour_at(decoded *d, int32_t x, int32_t y)
{
    const uint8_t *rgb = pixel_at(d, x, y);
    uint32_t colour = big_endian_at(rgb) >> 8;
    uint32_t *match = &d->matched[colour * 0x9E3779B1U >> (32 - MATCH_BITS)];
    if (*match >> 8 != colour)
        *match = colour << 8 | ndl_nearest_colour(d->assets, rgb[0], rgb[1], rgb[2]);
    return (uint8_t)*match;
}

static bool is_opaque(const decoded *d, int32_t x, int32_t y)
{
    return y < d->height && pixel_at(d, x, y)[CHANNELS - 1] >= LEAST_OPAQUE;
}

// The functions that take `out` return the size of what they write, and only that if it is NULL.

static size_t put_post(decoded *d, int32_t x, int32_t top, int32_t length, int32_t stored_top,
                       uint8_t *out)
{
    if (out) {
        memset(out, 0, POST_FRAME + (size_t)length);
        out[0] = (uint8_t)stored_top;
        out[1] = (uint8_t)length;
        for (int32_t i = 0; i < length; i++)
            out[NDL_POST_HEADER_SIZE + i] = colour_at(d, x, top + i);
    }
    return POST_FRAME + (size_t)length;
}

// Tops past the last plain one are measured from the post before, so empty posts bridge the gaps.
static size_t put_column(decoded *d, int32_t x, uint8_t *out)
{
    size_t size = 0;
    for (int32_t top = 0, last_top = 0; top < d->height;) {
        int32_t length = 0;
        while (length < LONGEST_POST && is_opaque(d, x, top + length))
            length++;
        if (!length) {
            top++;
        } else if (top <= LAST_PLAIN_TOP || top - last_top <= NDL_MIN(last_top, LAST_PLAIN_TOP)) {
            size += put_post(d, x, top, length, top <= LAST_PLAIN_TOP ? top : top - last_top,
                             out ? out + size : NULL);
            last_top = top;
            top += length;
        } else {
            size += put_post(d, x, top, 0, LAST_PLAIN_TOP, out ? out + size : NULL);
            last_top = LAST_PLAIN_TOP + (last_top < LAST_PLAIN_TOP ? 0 : last_top);
        }
    }
    if (out)
        out[size] = NDL_END_OF_COLUMN;
    return size + 1;
}

static size_t put_picture(decoded *d, const ndl_picture *header, uint8_t *out)
{
    const int32_t fields[] = {header->width, header->height, header->left, header->top};
    for (size_t i = 0; out && i < NDL_COUNT(fields); i++)
        ndl_put_16(out + 2 * i, fields[i]);
    size_t size = NDL_PICTURE_HEADER_SIZE + 4 * (size_t)d->width;
    for (int32_t x = 0; x < d->width; x++) {
        if (out)
            ndl_put_32(out + NDL_PICTURE_HEADER_SIZE + 4 * (size_t)x, (int64_t)size);
        size += put_column(d, x, out ? out + size : NULL);
    }
    return size;
}

// A picture of any other size is stretched or shrunk to a flat's.
static size_t put_flat(decoded *d, const ndl_picture *header, uint8_t *out)
{
    for (int32_t i = 0; out && i < NDL_FLAT_PIXELS; i++)
        out[i] = colour_at(d, i % NDL_FLAT_SIZE * header->width / NDL_FLAT_SIZE,
                           i / NDL_FLAT_SIZE * header->height / NDL_FLAT_SIZE);
    return NDL_FLAT_PIXELS;
}

static bool decode(decoded *d, ndl_bytes bytes)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes.data, bytes.size))
        return false;
    png.format = PNG_FORMAT_RGBA;
    bool is_whole = png.width == (uint32_t)d->width && png.height == (uint32_t)d->height &&
                    png_image_finish_read(&png, NULL, d->rgba, 0, NULL);
    png_image_free(&png);
    return is_whole;
}

// Empty if the PNG is damaged, and NULL if memory runs out.
static ndl_made *convert(const ndl_assets *assets, const ndl_lump *lump, bool as_flat)
{
    ndl_picture header;
    if (!ndl_png_measure(lump, &header))
        return ndl_made_create(0);
    decoded d = {assets, header.width, header.height, NULL, {ndl_nearest_colour(assets, 0, 0, 0)}};
    if (!(d.rgba = calloc((size_t)d.width * (size_t)d.height, CHANNELS)))
        return NULL;
    size_t (*put)(decoded *, const ndl_picture *, uint8_t *) = as_flat ? put_flat : put_picture;
    ndl_made *made = ndl_made_create(decode(&d, lump->bytes) ? put(&d, &header, NULL) : 0);
    if (made && made->size)
        put(&d, &header, made->bytes);
    free(d.rgba);
    return made;
}

ndl_bytes ndl_png_converted(const ndl_assets *assets, const ndl_lump *lump, bool as_flat)
{
    uint32_t wad_count;
    const ndl_wad *const *wads = ndl_stack_wads(assets->stack, &wad_count);
    size_t number = lump->index;
    for (uint32_t w = 0; w < wad_count && wads[w] != lump->wad; w++)
        number += wads[w]->lump_count;
    ndl_made_slot *slot = &assets->made_pictures[2 * number + as_flat];
    ndl_made *made = ndl_made_in(slot);
    if (!made && (made = convert(assets, lump, as_flat)))
        made = ndl_publish(slot, made);
    return made ? (ndl_bytes){made->bytes, made->size} : (ndl_bytes){0};
}

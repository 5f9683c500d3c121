// The original's picture format, in which patches and sprites are stored. It is read in place.
#ifndef NDL_ASSETS_PICTURE_H
#define NDL_ASSETS_PICTURE_H

#include "base/reader.h"
#include "nodeline/assets.h"

typedef struct ndl_picture {
    int32_t width, height;
    int32_t left, top; // How far its origin is from its top left corner.
    ndl_bytes bytes;
} ndl_picture;

enum {
    NDL_PICTURE_HEADER_SIZE = 8,
    NDL_POST_HEADER_SIZE = 3, // Its top, its length and a spare byte. Another follows its pixels.
    NDL_END_OF_COLUMN = 0xFF,
    NDL_MAX_POSTS = NDL_MAX_PICTURE_SIZE / 2, // In one column.
};

// False if `lump` is NULL or no picture.
static inline bool ndl_picture_open(const ndl_lump *lump, ndl_picture *picture)
{
    if (!lump || lump->bytes.size < NDL_PICTURE_HEADER_SIZE)
        return false;
    const uint8_t *header = lump->bytes.data;
    *picture = (ndl_picture){ndl_i16_at(header), ndl_i16_at(header + 2), ndl_i16_at(header + 4),
                             ndl_i16_at(header + 6), lump->bytes};
    return picture->width > 0 && picture->width <= NDL_MAX_PICTURE_SIZE && picture->height > 0 &&
           picture->height <= NDL_MAX_PICTURE_SIZE &&
           NDL_PICTURE_HEADER_SIZE + 4 * (size_t)picture->width <= lump->bytes.size;
}

// A run of opaque pixels down a column.
typedef struct ndl_post {
    int32_t top, length;
    const uint8_t *pixels;
} ndl_post;

typedef struct ndl_post_reader {
    ndl_bytes rest;
    int32_t last_top, count;
} ndl_post_reader;

// `x` is within the picture. A column that lies outside the lump is empty.
static inline ndl_post_reader ndl_picture_column(const ndl_picture *picture, int32_t x)
{
    size_t offset = ndl_u32_at(picture->bytes.data + NDL_PICTURE_HEADER_SIZE + 4 * (size_t)x);
    if (offset > picture->bytes.size)
        offset = picture->bytes.size;
    return (ndl_post_reader){{picture->bytes.data + offset, picture->bytes.size - offset}, -1, 0};
}

// False at the end of the column, or where it is damaged. A post's length may be 0.
static inline bool ndl_next_post(ndl_post_reader *reader, ndl_post *post)
{
    const uint8_t *at = reader->rest.data;
    if (reader->rest.size < NDL_POST_HEADER_SIZE || at[0] == NDL_END_OF_COLUMN ||
        reader->count++ == NDL_MAX_POSTS)
        return false;
    size_t size = NDL_POST_HEADER_SIZE + (size_t)at[1] + 1;
    // In a tall patch, a top that does not advance is measured from the last one.
    int32_t top = at[0] <= reader->last_top ? reader->last_top + at[0] : at[0];
    if (size > reader->rest.size || top >= NDL_MAX_PICTURE_SIZE)
        return false;
    *post = (ndl_post){top, at[1], at + NDL_POST_HEADER_SIZE};
    reader->last_top = top;
    reader->rest = (ndl_bytes){at + size, reader->rest.size - size};
    return true;
}

#endif

// Pictures in memory, and PNG files of them.
#ifndef NODELINE_IMAGE_H
#define NODELINE_IMAGE_H

#include "nodeline/assets.h"

NDL_BEGIN_DECLS

// The most pixels that an image may have across or down.
#define NDL_MAX_IMAGE_SIZE 16384

typedef enum ndl_pixel_format {
    NDL_PIXELS_INDEXED, // One byte, an index into a palette.
    NDL_PIXELS_RGB,     // Three bytes.
} ndl_pixel_format;

// Rows run from the top. The struct may also describe someone else's pixels, or a part of them.
typedef struct ndl_image {
    ndl_pixel_format format;
    uint32_t width, height;
    size_t pitch; // Bytes from one row to the next.
    uint8_t *pixels;
} ndl_image;

// All zero, with no padding between rows.
NDL_NODISCARD ndl_status ndl_image_create(ndl_pixel_format format, uint32_t width, uint32_t height,
                                          ndl_image *out, ndl_error *err);

// For an image that the library made. Leaves it empty.
void ndl_image_free(ndl_image *image);

// The zlib CRC-32 of the pixels, row by row.
uint32_t ndl_image_crc32(const ndl_image *image);

// Writes each pixel of an indexed image as 0xFFRRGGBB, for a screen. `pitch` is the number of bytes
// from one row of `out` to the next, a multiple of 4.
void ndl_image_expand(const ndl_image *image, const ndl_palette *palette, uint32_t *out,
                      size_t pitch);

// An indexed image needs `palette`, and keeps its indices in the file. Saving is atomic.
NDL_NODISCARD ndl_status ndl_png_encode(const ndl_image *image, const ndl_palette *palette,
                                        ndl_buffer *out, ndl_error *err);
NDL_NODISCARD ndl_status ndl_png_save(const char *path, const ndl_image *image,
                                      const ndl_palette *palette, ndl_error *err);

NDL_END_DECLS

#endif

// Images, and writing them with libpng.
#include "nodeline/image.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/error.h"
#include "nodeline/file.h"
#include "platform/hints.h"

static size_t row_size(const ndl_image *image)
{
    return (size_t)image->width * (image->format == NDL_PIXELS_RGB ? 3 : 1);
}

static ndl_status check_size(uint32_t width, uint32_t height, ndl_error *err)
{
    if (!width || !height || width > NDL_MAX_IMAGE_SIZE || height > NDL_MAX_IMAGE_SIZE)
        return NDL_FAIL(err, NDL_ERROR_LIMIT,
                        "a picture cannot be %ux%u: each side is from 1 to %d pixels", width,
                        height, NDL_MAX_IMAGE_SIZE);
    return NDL_OK;
}

ndl_status ndl_image_create(ndl_pixel_format format, uint32_t width, uint32_t height,
                            ndl_image *out, ndl_error *err)
{
    *out = (ndl_image){0};
    ndl_status status = check_size(width, height, err);
    if (status)
        return status;
    ndl_image image = {.format = format, .width = width, .height = height};
    image.pitch = row_size(&image);
    image.pixels = ndl_alloc_busy_memory(height * image.pitch);
    if (!image.pixels)
        return ndl_out_of_memory(err);
    *out = image;
    return NDL_OK;
}

void ndl_image_free(ndl_image *image)
{
    if (!image)
        return;
    free(image->pixels);
    *image = (ndl_image){0};
}

uint32_t ndl_image_crc32(const ndl_image *image)
{
    uLong crc = crc32(0, NULL, 0);
    for (uint32_t y = 0; y < image->height; y++)
        crc = crc32(crc, image->pixels + y * image->pitch, (uInt)row_size(image));
    return (uint32_t)crc;
}

ndl_status ndl_png_encode(const ndl_image *image, const ndl_palette *palette, ndl_buffer *out,
                          ndl_error *err)
{
    *out = (ndl_buffer){0};
    bool indexed = image->format == NDL_PIXELS_INDEXED;
    if (indexed && !palette)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "an indexed image needs a palette");
    ndl_status status = check_size(image->width, image->height, err);
    if (status)
        return status;

    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = indexed ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGB,
                     .colormap_entries = indexed ? NDL_PALETTE_COLOURS : 0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *data = malloc(size);
    if (!data)
        return ndl_out_of_memory(err);
    if (!png_image_write_to_memory(&png, data, &size, 0, image->pixels, (png_int_32)image->pitch,
                                   indexed ? palette->rgb : NULL)) {
        free(data);
        return NDL_FAIL(err, NDL_ERROR_MEMORY, "cannot make a PNG: %s", png.message);
    }
    uint8_t *trimmed = realloc(data, size);
    *out = (ndl_buffer){trimmed ? trimmed : data, size};
    return NDL_OK;
}

ndl_status ndl_png_save(const char *path, const ndl_image *image, const ndl_palette *palette,
                        ndl_error *err)
{
    ndl_buffer png;
    ndl_status status = ndl_png_encode(image, palette, &png, err);
    if (!status)
        status = ndl_file_write(path, ndl_buffer_bytes(png), err);
    ndl_buffer_free(&png);
    return status;
}

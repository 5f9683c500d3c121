// Images and PNG files.
#include <png.h>

#include "nodeline/image.h"
#include "support/testing.h"

static void assert_decodes_to(ndl_buffer file, png_uint_32 format, const uint8_t *pixels,
                              size_t size)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_memory(&png, file.data, file.size));
    png.format = format;
    uint8_t decoded[64], colours[3 * NDL_PALETTE_COLOURS];
    require(PNG_IMAGE_SIZE(png) == size && png_image_finish_read(&png, NULL, decoded, 0, colours));
    assert_memory_equal(decoded, pixels, size);
}

TEST(an_indexed_png_keeps_its_indices_even_where_colours_repeat)
{
    const ndl_palette palette = {.rgb[7] = {10, 20, 30}};
    uint8_t pixels[] = {1, 7, 99, 255, 2, 99}; // The last column is not part of the image.
    ndl_image image = {NDL_PIXELS_INDEXED, 2, 2, 3, pixels};
    ndl_error err;
    assert_ok(ndl_png_save(scratch_path("indexed.png"), &image, &palette, &err));
    ndl_buffer file = read_file(scratch_path("indexed.png"));
    assert_decodes_to(file, PNG_FORMAT_RGB_COLORMAP, (const uint8_t[]){1, 7, 255, 2}, 4);
    assert_decodes_to(file, PNG_FORMAT_RGB, (const uint8_t[12]){[3] = 10, 20, 30}, 12);
    ndl_buffer_free(&file);
    assert_int_equal(ndl_png_encode(&image, NULL, &file, &err), NDL_ERROR_ARGUMENT);
}

TEST(an_rgb_png_keeps_its_colours_and_the_checksum_is_zlibs)
{
    ndl_image image;
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_image_create(NDL_PIXELS_RGB, 1, 3, &image, &err));
    memcpy(image.pixels, (const uint8_t[]){'1', '2', '3', '4', '5', '6', '7', '8', '9'}, 9);
    assert_int_equal(ndl_image_crc32(&image), 0xCBF43926);
    assert_ok(ndl_png_encode(&image, NULL, &file, &err));
    assert_decodes_to(file, PNG_FORMAT_RGB, image.pixels, 9);
    ndl_buffer_free(&file);
    ndl_image_free(&image);
}

TEST(an_image_of_no_size_or_too_great_a_size_is_refused)
{
    ndl_image image;
    ndl_error err;
    assert_int_equal(ndl_image_create(NDL_PIXELS_RGB, 0, 1, &image, &err), NDL_ERROR_LIMIT);
    assert_int_equal(ndl_image_create(NDL_PIXELS_RGB, 1, NDL_MAX_IMAGE_SIZE + 1, &image, &err),
                     NDL_ERROR_LIMIT);
    assert_contains(err.message, "1x16385");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_indexed_png_keeps_its_indices_even_where_colours_repeat),
        cmocka_unit_test(an_rgb_png_keeps_its_colours_and_the_checksum_is_zlibs),
        cmocka_unit_test(an_image_of_no_size_or_too_great_a_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "assets/artwork.h"

#include "assets/assets.h"

enum { LONGEST_POST = 254, HIGHEST_TOP = 254 };

int plain_pixels(int x, int y, int colour)
{
    (void)x, (void)y;
    return colour;
}

int row_pixels(int x, int y, int colour)
{
    (void)x;
    return (colour + y) % NDL_PALETTE_COLOURS;
}

int column_pixels(int x, int y, int colour)
{
    return row_pixels(y, x, colour);
}

static void write_post(ndl_writer *w, int top, const uint8_t *pixels, int length)
{
    ndl_write_bytes(w, (const uint8_t[]){(uint8_t)top, (uint8_t)length, 0}, NDL_POST_HEADER_SIZE);
    if (length)
        ndl_write_bytes(w, pixels, (size_t)length);
    ndl_write_8(w, 0);
}

static void write_column(ndl_writer *w, int x, int height, pixel_rule *rule, int colour)
{
    for (int top = 0, last = 0; top < height;) {
        uint8_t pixels[LONGEST_POST];
        int length = 0;
        for (; length < LONGEST_POST && top + length < height &&
               rule(x, top + length, colour) != TRANSPARENT;
             length++)
            pixels[length] = (uint8_t)rule(x, top + length, colour);
        // Empty posts lead down to one that is out of a byte's reach.
        while (length && top > HIGHEST_TOP && (last < HIGHEST_TOP || top - last > HIGHEST_TOP)) {
            write_post(w, HIGHEST_TOP, NULL, 0);
            last = last < HIGHEST_TOP ? HIGHEST_TOP : last + HIGHEST_TOP;
        }
        if (length) {
            write_post(w, top > HIGHEST_TOP ? top - last : top, pixels, length);
            last = top;
        }
        top += NDL_MAX(length, 1);
    }
    ndl_write_8(w, NDL_END_OF_COLUMN);
}

ndl_bytes patch_of(int width, int height, pixel_rule *rule, int colour)
{
    ndl_writer w = {0};
    ndl_write_16(&w, width);
    ndl_write_16(&w, height);
    ndl_write_16(&w, width / 2);
    ndl_write_16(&w, height);
    require(ndl_write_space(&w, 4 * (size_t)width));
    for (int x = 0; x < width; x++) {
        ndl_put_32(w.data + NDL_PICTURE_HEADER_SIZE + 4 * x, (int64_t)w.size);
        write_column(&w, x, height, rule, colour);
    }
    return kept_bytes(&w);
}

ndl_bytes flat_of(pixel_rule *rule, int colour)
{
    ndl_writer w = {0};
    for (int i = 0; i < NDL_FLAT_PIXELS; i++)
        ndl_write_8(&w, rule(i % NDL_FLAT_SIZE, i / NDL_FLAT_SIZE, colour));
    return kept_bytes(&w);
}

ndl_bytes texture_list_of(const texture_recipe *recipes, size_t count, bool strife)
{
    ndl_writer w = {0};
    ndl_write_32(&w, (int64_t)count);
    require(ndl_write_space(&w, 4 * count));
    for (size_t i = 0; i < count; i++) {
        const texture_recipe *r = &recipes[i];
        ndl_put_32(w.data + 4 + 4 * i, (int64_t)w.size);
        ndl_write_bytes(&w, ndl_name_of(r->name).text, NDL_NAME_LENGTH);
        ndl_write_32(&w, 0);
        ndl_write_16(&w, r->width);
        ndl_write_16(&w, r->height);
        if (!strife)
            ndl_write_32(&w, 0);
        ndl_write_16(&w, r->patch_count);
        for (const patch_use *use = r->patches; use < r->patches + r->patch_count; use++) {
            ndl_write_16(&w, use->x);
            ndl_write_16(&w, use->y);
            ndl_write_16(&w, use->number);
            if (!strife)
                ndl_write_32(&w, 0);
        }
    }
    return kept_bytes(&w);
}

ndl_bytes patch_names_of(const char *names)
{
    ndl_writer w = {0};
    ndl_write_32(&w, 0);
    for (size_t length; (length = strcspn(names, " ")); names += length + (names[length] == ' ')) {
        char name[NDL_NAME_LENGTH] = {0};
        ndl_write_bytes(&w, memcpy(name, names, NDL_MIN(length, sizeof name)), sizeof name);
    }
    ndl_put_32(w.data, (int64_t)(w.size / NDL_NAME_LENGTH));
    return kept_bytes(&w);
}

ndl_bytes wad_of_artwork(bool is_iwad, const named_bytes *lumps, size_t count)
{
    ndl_lump *list = calloc(count, sizeof *list);
    require(list);
    for (size_t i = 0; i < count; i++)
        list[i] = ndl_lump_of(lumps[i].name, lumps[i].bytes);
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_wad_encode(is_iwad, list, (uint32_t)count, &file, &err));
    free(list);
    return kept_bytes(&(ndl_writer){file.data, file.size, file.size, false});
}

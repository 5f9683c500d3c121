#include "report/page/data.h"

#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "platform/folders.h"

ndl_page_data ndl_data_begin(ndl_writer *w, ndl_error *err)
{
    ndl_page_data data = {.json = {.write = ndl_write_json_text, .context = w}, .err = err};
    ndl_write_text(w, "<script type=\"application/json\">");
    ndl_json_object(&data.json, NULL);
    return data;
}

ndl_status ndl_data_end(ndl_page_data *data)
{
    ndl_writer *w = data->json.context;
    ndl_json_end_object(&data->json);
    ndl_write_text(w, "</script>");
    if (w->failed)
        ndl_data_out_of_memory(data);
    ndl_writer_free(&data->scratch);
    return data->status;
}

void ndl_data_out_of_memory(ndl_page_data *data)
{
    if (!data->status)
        data->status = ndl_out_of_memory(data->err);
}

static void put_scratch(ndl_page_data *data, const char *key)
{
    ndl_write_8(&data->scratch, 0);
    if (data->scratch.failed)
        ndl_data_out_of_memory(data);
    else
        ndl_json_string(&data->json, key, (const char *)data->scratch.data);
    data->scratch.size = 0;
}

void ndl_data_name(ndl_page_data *data, const char *key, const char *text)
{
    char shown[1024];
    ndl_json_string(&data->json, key, text ? ndl_printable(shown, sizeof shown, text) : NULL);
}

const char *ndl_without_local_folder(const char *path)
{
    if (!path || !(path[0] == '/' || (path[0] && path[1] == ':')))
        return path;
    const char *name = path + ndl_file_part(path);
    while (name > path && name[-1] != '/')
        name--;
    return name;
}

void ndl_data_text(ndl_page_data *data, const char *key, const char *text, const char *path)
{
    size_t folder = path ? (size_t)(ndl_without_local_folder(path) - path) : 0;
    for (; *text; text++) {
        text += folder > 1 && !strncmp(text, path, folder) && text[folder] ? folder : 0;
        ndl_write_8(&data->scratch, *text);
    }
    put_scratch(data, key);
}

void ndl_data_path(ndl_page_data *data, const char *key, ndl_path *path)
{
    if (path->failed)
        ndl_data_out_of_memory(data);
    ndl_write_path(&data->scratch, path->points, path->count);
    put_scratch(data, key);
    path->count = 0;
}

void ndl_data_colour(ndl_page_data *data, const char *key, uint32_t colour)
{
    ndl_write_format(&data->scratch, "#%06x", colour);
    put_scratch(data, key);
}

void ndl_data_units(ndl_page_data *data, const char *key, ndl_fixed value)
{
    ndl_json_real(&data->json, key, ndl_to_real(value), value % NDL_UNIT ? 2 : 0);
}

static void write_base64(ndl_writer *w, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = NDL_MIN(size - at, 3);
        uint8_t three[3] = {0};
        memcpy(three, bytes + at, count);
        uint32_t bits = (uint32_t)(three[0] << 16 | three[1] << 8 | three[2]);
        char four[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++)
            four[i] = digits[bits >> (18 - 6 * i) & 63];
        ndl_write_bytes(w, four, sizeof four);
    }
}

void ndl_data_file(ndl_page_data *data, const char *key, ndl_bytes file)
{
    ndl_write_text(&data->scratch, "data:application/octet-stream;base64,");
    write_base64(&data->scratch, file.data, file.size);
    put_scratch(data, key);
}

static void write_big_endian(ndl_writer *w, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        ndl_write_8(w, value >> shift);
}

// Copies an indexed PNG, adding the tRNS chunk, which follows the palette. A chunk is its length,
// its type, its data, and a CRC of those two.
static void write_with_transparency(ndl_writer *w, ndl_buffer png, uint32_t clear)
{
    enum { SIGNATURE_SIZE = 8, FIELD_SIZE = 4 };
    const uint8_t *at = png.data + SIGNATURE_SIZE;
    while (memcmp(at + FIELD_SIZE, "IDAT", FIELD_SIZE) != 0)
        at += 3 * FIELD_SIZE + (at[2] << 8 | at[3]); // Those before the pixels are short.
    uint8_t chunk[FIELD_SIZE + NDL_PALETTE_COLOURS] = {'t', 'R', 'N', 'S'};
    memset(chunk + FIELD_SIZE, 0xFF, clear);
    ndl_write_bytes(w, png.data, (size_t)(at - png.data));
    write_big_endian(w, clear + 1);
    ndl_write_bytes(w, chunk, FIELD_SIZE + clear + 1);
    write_big_endian(w, (uint32_t)crc32(0, chunk, FIELD_SIZE + clear + 1));
    ndl_write_bytes(w, at, png.size - (size_t)(at - png.data));
}

void ndl_data_image(ndl_page_data *data, const char *key, const ndl_image *image,
                    const ndl_palette *palette, uint32_t clear)
{
    ndl_buffer png;
    ndl_status status = ndl_png_encode(image, palette, &png, NULL);
    if (!status && clear != NDL_NONE) {
        ndl_writer keyed = {0};
        write_with_transparency(&keyed, png, clear);
        ndl_buffer_free(&png);
        status = ndl_writer_finish(&keyed, &png, NULL);
    }
    if (status)
        ndl_data_out_of_memory(data);
    ndl_write_text(&data->scratch, "data:image/png;base64,");
    write_base64(&data->scratch, png.data, png.size);
    put_scratch(data, key);
    ndl_buffer_free(&png);
}

#include "wad/wad_files.h"

#include <zlib.h>

#include "base/memory.h"

static ndl_arena kept;

static ndl_bytes keep_copy(const void *data, size_t size)
{
    uint8_t *copy = NDL_NEW(&kept, uint8_t, size + 1);
    require(copy);
    if (size)
        memcpy(copy, data, size);
    return (ndl_bytes){copy, size};
}

ndl_bytes kept_bytes(ndl_writer *writer)
{
    require(!writer->failed);
    ndl_bytes bytes = keep_copy(writer->data, writer->size);
    ndl_writer_free(writer);
    return bytes;
}

static ndl_bytes wad_of(bool is_iwad, const char *words)
{
    enum { MOST_LUMPS = 128 };
    static const uint8_t zeros[8192];
    ndl_lump lumps[MOST_LUMPS];
    uint32_t count = 0;
    for (; *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " "), name_length = strcspn(words, " =#");
        require(count < MOST_LUMPS && name_length <= NDL_NAME_LENGTH);
        ndl_lump *lump = &lumps[count++];
        *lump = (ndl_lump){.bytes = {zeros, 0}};
        memcpy(lump->stored_name, words, name_length);
        if (words[name_length] == '=')
            lump->bytes =
                (ndl_bytes){(const uint8_t *)words + name_length + 1, length - name_length - 1};
        if (words[name_length] == '#')
            lump->bytes.size = strtoul(words + name_length + 1, NULL, 10);
        words += length;
    }
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_wad_encode(is_iwad, lumps, count, &file, &err));
    ndl_bytes bytes = keep_copy(file.data, file.size);
    ndl_buffer_free(&file);
    return bytes;
}

ndl_bytes pwad_of(const char *lumps)
{
    return wad_of(false, lumps);
}

ndl_bytes iwad_of(const char *lumps)
{
    return wad_of(true, lumps);
}

const char *save_bytes(const char *file_name, ndl_bytes bytes)
{
    return scratch_file(file_name, bytes.data, bytes.size);
}

const char *names_in(const ndl_wad *wad, ndl_namespace space)
{
    ndl_writer names = {0};
    for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count; lump++)
        if (lump->space == space && !lump->is_marker)
            ndl_write_format(&names, "%s%s", names.size ? " " : "", lump->name.text);
    return (const char *)kept_bytes(&names).data;
}

const char *map_names(const ndl_wad *wad)
{
    ndl_writer names = {0};
    for (uint32_t i = 0; i < wad->map_count; i++)
        ndl_write_format(&names, "%s%s", i ? " " : "", wad->maps[i].marker->name.text);
    return (const char *)kept_bytes(&names).data;
}

const char *lump_text(const ndl_lump *lump)
{
    return lump ? (const char *)keep_copy(lump->bytes.data, lump->bytes.size).data : "(none)";
}

// A zip holds what lies between zlib's header and its checksum.
static ndl_bytes deflated(ndl_bytes bytes)
{
    uLongf size = compressBound(bytes.size);
    uint8_t *stream = NDL_NEW(&kept, uint8_t, size);
    require(stream && compress(stream, &size, bytes.data, bytes.size) == Z_OK);
    return (ndl_bytes){stream + 2, size - 6};
}

// The fields that a member's own header and its entry in the directory share.
static void write_member_fields(ndl_writer *w, const zip_item *item, size_t packed_size)
{
    ndl_write_16(w, 20);
    ndl_write_16(w, item->flags);
    ndl_write_16(w, item->method);
    ndl_write_16(w, 13 << 11 | 45 << 5 | 30 / 2);
    ndl_write_16(w, (1994 - 1980) << 9 | 12 << 5 | 10);
    ndl_write_32(w, (int64_t)crc32_z(0, item->bytes.data, item->bytes.size) ^ item->wrong_crc);
    ndl_write_32(w, (int64_t)packed_size);
    ndl_write_32(w, item->claimed_size ? item->claimed_size : (int64_t)item->bytes.size);
    ndl_write_16(w, (int64_t)strlen(item->name));
    ndl_write_16(w, 0);
}

ndl_bytes zip_of(const zip_item *items, size_t count)
{
    ndl_writer file = {0}, directory = {0};
    for (const zip_item *item = items; item < items + count; item++) {
        ndl_bytes packed = item->packed.data              ? item->packed
                           : item->method == ZIP_DEFLATED ? deflated(item->bytes)
                                                          : item->bytes;
        ndl_write_bytes(&directory, "PK\1\2\24\0", 6);
        write_member_fields(&directory, item, packed.size);
        ndl_write_bytes(&directory, (const uint8_t[10]){0}, 10);
        ndl_write_32(&directory, (int64_t)file.size);
        ndl_write_text(&directory, item->name);

        ndl_write_text(&file, "PK\3\4");
        write_member_fields(&file, item, packed.size);
        ndl_write_text(&file, item->name);
        ndl_write_bytes(&file, packed.data, packed.size);
    }
    size_t start = file.size;
    ndl_write_bytes(&file, directory.data, directory.size);
    ndl_write_bytes(&file, "PK\5\6\0\0\0\0", 8);
    ndl_write_16(&file, (int64_t)count);
    ndl_write_16(&file, (int64_t)count);
    ndl_write_32(&file, (int64_t)directory.size);
    ndl_write_32(&file, (int64_t)start);
    ndl_write_16(&file, 0);
    ndl_writer_free(&directory);
    return kept_bytes(&file);
}

void need_zips(void)
{
    if (!ndl_zip_is_available()) {
        print_message("skipped: built without libzip\n");
        skip();
    }
}

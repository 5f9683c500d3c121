// Writing a WAD: header, lumps in order, directory.
#include <string.h>

#include "base/error.h"
#include "base/writer.h"
#include "nodeline/file.h"
#include "wad/directory.h"

typedef void sink(void *context, const void *data, size_t size);

ndl_lump ndl_lump_of(const char *name, ndl_bytes bytes)
{
    ndl_lump lump = {.name = ndl_name_of(name), .bytes = bytes};
    memcpy(lump.stored_name, lump.name.text, NDL_NAME_LENGTH);
    return lump;
}

ndl_lump ndl_lump_under_its_name(const ndl_lump *lump)
{
    ndl_lump copy = *lump;
    if (!ndl_name_is(ndl_name_of(lump->stored_name), lump->name.text))
        memcpy(copy.stored_name, lump->name.text, NDL_NAME_LENGTH);
    return copy;
}

static uint64_t directory_offset(const ndl_lump *lumps, uint32_t count)
{
    uint64_t offset = NDL_WAD_HEADER_SIZE;
    for (uint32_t i = 0; i < count; i++)
        offset += lumps[i].bytes.size;
    return offset;
}

static ndl_status check_size(const ndl_lump *lumps, uint32_t count, ndl_error *err)
{
    uint64_t size = directory_offset(lumps, count) + (uint64_t)count * NDL_WAD_ENTRY_SIZE;
    if (size > NDL_MAX_FILE_SIZE || count > NDL_MAX_LUMPS)
        return NDL_FAIL(err, NDL_ERROR_LIMIT,
                        "the WAD would have %llu bytes in %u lumps; the limits are %zu and %u",
                        (unsigned long long)size, count, NDL_MAX_FILE_SIZE, NDL_MAX_LUMPS);
    return NDL_OK;
}

static void emit(bool is_iwad, const ndl_lump *lumps, uint32_t count, sink *put, void *context)
{
    uint8_t header[NDL_WAD_HEADER_SIZE] = {is_iwad ? 'I' : 'P', 'W', 'A', 'D'};
    ndl_put_32(header + 4, count);
    ndl_put_32(header + 8, (int64_t)directory_offset(lumps, count));
    put(context, header, sizeof header);
    for (uint32_t i = 0; i < count; i++)
        put(context, lumps[i].bytes.data, lumps[i].bytes.size);

    int64_t offset = NDL_WAD_HEADER_SIZE;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t entry[NDL_WAD_ENTRY_SIZE];
        ndl_put_32(entry, offset);
        ndl_put_32(entry + 4, (int64_t)lumps[i].bytes.size);
        memcpy(entry + 8, lumps[i].stored_name, NDL_NAME_LENGTH);
        put(context, entry, sizeof entry);
        offset += (int64_t)lumps[i].bytes.size;
    }
}

static void to_file(void *output, const void *data, size_t size)
{
    ndl_output_write(output, data, size);
}

static void to_memory(void *writer, const void *data, size_t size)
{
    ndl_write_bytes(writer, data, size);
}

ndl_status ndl_wad_save(const char *path, bool is_iwad, const ndl_lump *lumps, uint32_t count,
                        ndl_error *err)
{
    ndl_status status = check_size(lumps, count, err);
    if (status) {
        ndl_error_prefix(err, "%s", path);
        return status;
    }
    ndl_output *output;
    status = ndl_output_open(path, &output, err);
    if (status)
        return status;
    emit(is_iwad, lumps, count, to_file, output);
    return ndl_output_commit(output, err);
}

ndl_status ndl_wad_encode(bool is_iwad, const ndl_lump *lumps, uint32_t count, ndl_buffer *out,
                          ndl_error *err)
{
    *out = (ndl_buffer){0};
    ndl_status status = check_size(lumps, count, err);
    if (status)
        return status;
    ndl_writer writer = {0};
    emit(is_iwad, lumps, count, to_memory, &writer);
    return ndl_writer_finish(&writer, out, err);
}

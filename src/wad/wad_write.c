// Writing a WAD: header, lumps in order, directory.
#include "wad/wad_write.h"

#include <string.h>

#include "base/error.h"
#include "base/writer.h"
#include "platform/output.h"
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

static void emit_header(bool is_iwad, const ndl_lump *lumps, uint32_t count, sink *put,
                        void *context)
{
    uint8_t header[NDL_WAD_HEADER_SIZE] = {is_iwad ? 'I' : 'P', 'W', 'A', 'D'};
    ndl_put_32(header + 4, count);
    ndl_put_32(header + 8, (int64_t)directory_offset(lumps, count));
    put(context, header, sizeof header);
}

static void emit_lumps(const ndl_lump *lumps, uint32_t first, uint32_t end, sink *put,
                       void *context)
{
    for (uint32_t i = first; i < end; i++)
        put(context, lumps[i].bytes.data, lumps[i].bytes.size);
}

static void emit_directory(const ndl_lump *lumps, uint32_t count, sink *put, void *context)
{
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

static void to_start_of_file(void *output, const void *data, size_t size)
{
    ndl_output_rewrite_start(output, data, size);
}

ndl_status ndl_wad_saver_open(const char *path, ndl_wad_saver *saver, ndl_error *err)
{
    *saver = (ndl_wad_saver){.path = path};
    return ndl_output_open(path, &saver->output, err);
}

void ndl_wad_saver_advance(ndl_wad_saver *saver, const ndl_lump *lumps, uint32_t count)
{
    if (count == saver->saved || !ndl_output_is_draft(saver->output))
        return;
    if (!saver->saved)
        emit_header(false, NULL, 0, to_file, saver->output); // Keeps the true one's place.
    emit_lumps(lumps, saver->saved, count, to_file, saver->output);
    saver->saved = count;
    ndl_output_flush_ahead(saver->output);
}

ndl_status ndl_wad_saver_finish(ndl_wad_saver *saver, bool is_iwad, const ndl_lump *lumps,
                                uint32_t count, ndl_error *err)
{
    ndl_output *output = saver->output;
    saver->output = NULL;
    ndl_status status = check_size(lumps, count, err);
    if (status) {
        ndl_error_prefix(err, "%s", saver->path);
        ndl_output_discard(output);
        return status;
    }
    if (!saver->saved)
        emit_header(is_iwad, lumps, count, to_file, output);
    emit_lumps(lumps, saver->saved, count, to_file, output);
    emit_directory(lumps, count, to_file, output);
    if (saver->saved)
        emit_header(is_iwad, lumps, count, to_start_of_file, output);
    return ndl_output_commit(output, err);
}

ndl_status ndl_wad_save(const char *path, bool is_iwad, const ndl_lump *lumps, uint32_t count,
                        ndl_error *err)
{
    ndl_wad_saver saver;
    ndl_status status = ndl_wad_saver_open(path, &saver, err);
    return status ? status : ndl_wad_saver_finish(&saver, is_iwad, lumps, count, err);
}

ndl_status ndl_wad_encode(bool is_iwad, const ndl_lump *lumps, uint32_t count, ndl_buffer *out,
                          ndl_error *err)
{
    *out = (ndl_buffer){0};
    ndl_status status = check_size(lumps, count, err);
    if (status)
        return status;
    ndl_writer writer = {0};
    emit_header(is_iwad, lumps, count, to_memory, &writer);
    emit_lumps(lumps, 0, count, to_memory, &writer);
    emit_directory(lumps, count, to_memory, &writer);
    return ndl_writer_finish(&writer, out, err);
}

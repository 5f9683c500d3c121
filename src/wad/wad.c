// Reading a WAD's directory.
#include <stdlib.h>

#include "base/error.h"
#include "base/reader.h"
#include "nodeline/zip.h"
#include "platform/input.h"
#include "wad/directory.h"

typedef struct owned_wad {
    ndl_wad wad;
    ndl_arena arena;
    ndl_buffer file; // Empty if the bytes are borrowed.
} owned_wad;

static ndl_status read_lump(const ndl_wad *wad, const uint8_t *entry, ndl_listener on_fault,
                            ndl_lump *lump, ndl_error *err)
{
    int64_t offset = ndl_i32_at(entry), size = ndl_i32_at(entry + 4);
    memcpy(lump->stored_name, entry + 8, NDL_NAME_LENGTH);
    lump->name = ndl_name_of(lump->stored_name);
    lump->bytes = (ndl_bytes){wad->file.data, 0};
    if (size == 0) // Tools leave any offset at all in an empty lump.
        return NDL_OK;
    if (offset >= 0 && size > 0 && (uint64_t)(offset + size) <= wad->file.size) {
        lump->bytes = (ndl_bytes){wad->file.data + offset, (size_t)size};
        return NDL_OK;
    }
    ndl_error fault;
    ndl_describe(&fault, NDL_ERROR_DAMAGED,
                 "%s: lump %u, %s, has %lld bytes at offset %lld, outside the file's %zu bytes",
                 wad->path, lump->index, lump->name.text, (long long)size, (long long)offset,
                 wad->file.size);
    ndl_error_blame(&fault, "lump-out-of-file", "lump", lump->index);
    return ndl_tolerate(on_fault, &fault, err);
}

bool ndl_may_be_package(ndl_bytes start)
{
    return ndl_is_zip(start) || ndl_starts_with(start, "IWAD", 4) ||
           ndl_starts_with(start, "PWAD", 4);
}

static ndl_status check_header(const char *path, ndl_bytes file, ndl_error *err)
{
    if (ndl_is_zip(file))
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED, "%s: this is a zip, not a WAD", path);
    if (!ndl_may_be_package(file))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: not a WAD: %s", path,
                        file.size ? "it starts with neither IWAD nor PWAD" : "the file is empty");
    if (file.size < NDL_WAD_HEADER_SIZE)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: the header stops before it locates the directory", path);
    uint32_t count = ndl_u32_at(file.data + 4), start = ndl_u32_at(file.data + 8);
    if (count && start + (uint64_t)count * NDL_WAD_ENTRY_SIZE > file.size)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: the directory (%u lumps at offset %u) lies past the end of the file "
                        "(%zu bytes)",
                        path, count, start, file.size);
    if (count > NDL_MAX_LUMPS)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: the directory has %u lumps; the limit is %u",
                        path, count, NDL_MAX_LUMPS);
    return NDL_OK;
}

static ndl_status read_directory(owned_wad *owned, const char *path, ndl_listener on_fault,
                                 ndl_error *err)
{
    ndl_wad *wad = &owned->wad;
    wad->is_iwad = wad->file.data[0] == 'I';
    wad->lump_count = ndl_u32_at(wad->file.data + 4);
    wad->path = ndl_arena_text(&owned->arena, path, strlen(path));
    ndl_lump *lumps = NDL_NEW(&owned->arena, ndl_lump, wad->lump_count);
    if (owned->arena.failed)
        return ndl_out_of_memory(err);
    wad->lumps = lumps;

    size_t start = ndl_u32_at(wad->file.data + 8);
    for (uint32_t i = 0; i < wad->lump_count; i++) {
        lumps[i] = (ndl_lump){.wad = wad, .index = i};
        const uint8_t *entry = wad->file.data + start + (size_t)i * NDL_WAD_ENTRY_SIZE;
        ndl_status status = read_lump(wad, entry, on_fault, &lumps[i], err);
        if (status)
            return status;
    }
    if (!ndl_find_maps(wad, lumps, &owned->arena))
        return ndl_out_of_memory(err);
    ndl_assign_namespaces(lumps, wad->lump_count);
    return NDL_OK;
}

ndl_status ndl_wad_parse(const char *path, ndl_bytes file, const ndl_wad_options *options,
                         ndl_wad **out, ndl_error *err)
{
    *out = NULL;
    ndl_status status = check_header(path, file, err);
    if (status) {
        ndl_error_blame(err, "bad-directory", "file", NDL_NONE);
        return status;
    }
    owned_wad *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    owned->wad.file = file;
    status = read_directory(owned, path, options ? options->on_fault : (ndl_listener){0}, err);
    if (status)
        ndl_wad_close(&owned->wad);
    else
        *out = &owned->wad;
    return status;
}

// As ndl_wad_parse, but takes the bytes over, on failure too.
static ndl_status adopt(const char *path, ndl_buffer file, const ndl_wad_options *options,
                        ndl_wad **out, ndl_error *err)
{
    ndl_status status = ndl_wad_parse(path, ndl_buffer_bytes(file), options, out, err);
    if (status)
        ndl_buffer_free(&file);
    else
        ((owned_wad *)*out)->file = file;
    return status;
}

ndl_status ndl_wad_open(const char *path, const ndl_wad_options *options, ndl_wad **out,
                        ndl_error *err)
{
    *out = NULL;
    ndl_buffer file;
    ndl_status status = ndl_file_read_if(path, NDL_MAX_FILE_SIZE, ndl_may_be_package, &file, err);
    return status ? status : adopt(path, file, options, out, err);
}

ndl_status ndl_wad_from_lumps(const char *path, bool is_iwad, const ndl_lump *lumps, uint32_t count,
                              ndl_wad **out, ndl_error *err)
{
    *out = NULL;
    ndl_buffer file;
    ndl_status status = ndl_wad_encode(is_iwad, lumps, count, &file, err);
    if (status)
        ndl_error_prefix(err, "%s", path);
    return status ? status : adopt(path, file, NULL, out, err);
}

void ndl_wad_name_its_map(ndl_wad *wad, ndl_name name)
{
    if (wad->map_count == 1)
        ((ndl_lump *)wad->maps[0].marker)->name = name;
}

void ndl_wad_close(ndl_wad *wad)
{
    owned_wad *owned = (owned_wad *)wad;
    if (!owned)
        return;
    ndl_arena_free(&owned->arena);
    ndl_buffer_free(&owned->file);
    free(owned);
}

const ndl_lump *ndl_wad_find(const ndl_wad *wad, const char *name)
{
    for (uint32_t i = wad->lump_count; i-- > 0;)
        if (ndl_name_is(wad->lumps[i].name, name))
            return &wad->lumps[i];
    return NULL;
}

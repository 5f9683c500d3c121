// Reading and replacing a zip's members, through libzip.
#include "nodeline/zip.h"

#ifdef NDL_WITH_LIBZIP

#include <stdlib.h>
#include <string.h>
#include <zip.h>
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "platform/clock.h"
#include "wad/zip/legacy.h"

struct ndl_zip {
    ndl_arena arena;
    const char *path;
    ndl_bytes file;
    zip_t *archive;
    ndl_zip_member *members;
    uint32_t count;
};

bool ndl_zip_is_available(void)
{
    return true;
}

static ndl_status describe(zip_error_t *cause, ndl_error *err)
{
    switch (zip_error_code_zip(cause)) {
    case ZIP_ER_MEMORY:
        return ndl_out_of_memory(err);
    case ZIP_ER_NOZIP:
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "the zip has no directory; it may be cut short");
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED, "it is encrypted");
    case ZIP_ER_MULTIDISK:
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED, "it is one part of a zip on several disks");
    default:
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is damaged (%s)", zip_error_strerror(cause));
    }
}

// The archive owns `source`, which may be NULL if the caller has no use for it.
static ndl_status open_archive(ndl_bytes file, zip_t **archive, zip_source_t **source,
                               ndl_error *err)
{
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *bytes = zip_source_buffer_create(file.data, file.size, 0, &cause);
    *archive = bytes ? zip_open_from_source(bytes, 0, &cause) : NULL;
    ndl_status status = *archive ? NDL_OK : describe(&cause, err);
    zip_error_fini(&cause);
    if (status)
        zip_source_free(bytes);
    else if (source)
        *source = bytes;
    return status;
}

// libzip takes a stored date for local time, so dates are turned back in that zone.
static ndl_status list_members(ndl_zip *zip, ndl_error *err)
{
    zip_int64_t count = zip_get_num_entries(zip->archive, 0);
    if (count > NDL_MAX_ZIP_MEMBERS)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "the zip has %lld members; the limit is %u",
                        (long long)count, NDL_MAX_ZIP_MEMBERS);
    zip->members = NDL_NEW(&zip->arena, ndl_zip_member, (size_t)count);
    for (; zip->count < count && !zip->arena.failed; zip->count++) {
        zip_stat_t info;
        if (zip_stat_index(zip->archive, zip->count, 0, &info) != 0)
            return describe(zip_get_error(zip->archive), err);
        char *name = ndl_arena_text(&zip->arena, info.name, strlen(info.name));
        for (char *c = name; c && (c = strchr(c, '\\'));) // As some Windows tools wrote.
            *c = '/';
        zip->members[zip->count] = (ndl_zip_member){.name = name,
                                                    .size = info.size,
                                                    .packed_size = info.comp_size,
                                                    .crc = info.crc,
                                                    .method = info.comp_method,
                                                    .date = ndl_date_digits(info.mtime, true)};
    }
    return zip->arena.failed ? ndl_out_of_memory(err) : NDL_OK;
}

ndl_status ndl_zip_parse(const char *path, ndl_bytes file, ndl_zip **out, ndl_error *err)
{
    *out = NULL;
    ndl_zip *zip = calloc(1, sizeof *zip);
    if (!zip)
        return ndl_out_of_memory(err);
    zip->file = file;
    zip->path = ndl_arena_text(&zip->arena, path, strlen(path));
    ndl_status status = open_archive(file, &zip->archive, NULL, err);
    if (!status)
        status = list_members(zip, err);
    if (!status) {
        *out = zip;
        return NDL_OK;
    }
    ndl_zip_close(zip);
    ndl_error_prefix(err, "%s", path);
    if (status != NDL_ERROR_MEMORY)
        ndl_error_blame(err, "bad-archive", "file", NDL_NONE);
    return status;
}

void ndl_zip_close(ndl_zip *zip)
{
    if (!zip)
        return;
    zip_discard(zip->archive);
    ndl_arena_free(&zip->arena);
    free(zip);
}

const ndl_zip_member *ndl_zip_members(const ndl_zip *zip, uint32_t *count)
{
    *count = zip->count;
    return zip->members;
}

// ---- Reading ----

static bool allocate(uint64_t size, ndl_buffer *out)
{
    out->data = size < PTRDIFF_MAX ? calloc((size_t)size + 1, 1) : NULL;
    out->size = out->data ? (size_t)size : 0;
    return out->data != NULL;
}

// Never takes more than `size` bytes, however many the data would expand to.
static ndl_status read_exactly(ndl_zip *zip, uint32_t index, zip_flags_t flags, uint64_t size,
                               ndl_buffer *out, ndl_error *err)
{
    if (!allocate(size, out))
        return ndl_out_of_memory(err);
    zip_file_t *stream = zip_fopen_index(zip->archive, index, flags);
    if (!stream)
        return describe(zip_get_error(zip->archive), err);
    zip_int64_t got = zip_fread(stream, out->data, size);
    ndl_status status = got < 0 ? describe(zip_file_get_error(stream), err) : NDL_OK;
    if (!status && (uint64_t)got != size)
        status =
            NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is damaged: only %lld of %llu bytes are there",
                     (long long)got, (unsigned long long)size);
    zip_fclose(stream);
    return status;
}

static bool has_crc(ndl_buffer bytes, uint32_t crc)
{
    return crc32_z(0, bytes.data, bytes.size) == crc;
}

static ndl_status wrong_contents(ndl_error *err)
{
    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is damaged: its bytes do not match its CRC");
}

// libzip hides the flags that name the variant. A wrong number of trees fails at once, and the CRC
// tells the window sizes apart.
static bool explode_any(ndl_bytes packed, uint32_t crc, ndl_buffer out)
{
    static const ndl_implode_variant variants[] = {
        {true, true}, {false, false}, {true, false}, {false, true}};
    for (size_t i = 0; i < NDL_COUNT(variants); i++)
        if (ndl_explode(packed, variants[i], out) && has_crc(out, crc))
            return true;
    return false;
}

static ndl_status read_legacy(ndl_zip *zip, uint32_t index, ndl_buffer *out, ndl_error *err)
{
    const ndl_zip_member *member = &zip->members[index];
    ndl_buffer packed;
    ndl_status status =
        read_exactly(zip, index, ZIP_FL_COMPRESSED, member->packed_size, &packed, err);
    if (!status && !allocate(member->size, out))
        status = ndl_out_of_memory(err);
    if (!status && member->size) {
        ndl_bytes bytes = ndl_buffer_bytes(packed);
        bool good = member->method == ZIP_CM_IMPLODE
                        ? explode_any(bytes, member->crc, *out)
                        : ndl_unshrink(bytes, *out) && has_crc(*out, member->crc);
        status = good ? NDL_OK : wrong_contents(err);
    }
    ndl_buffer_free(&packed);
    return status;
}

static ndl_status read_member(ndl_zip *zip, uint32_t index, uint64_t max_size, ndl_buffer *out,
                              ndl_error *err)
{
    const ndl_zip_member *member = &zip->members[index];
    if (member->size > max_size)
        return NDL_FAIL(err, NDL_ERROR_LIMIT,
                        "it expands to %llu bytes, and the limit leaves room for %llu",
                        (unsigned long long)member->size, (unsigned long long)max_size);
    if (member->packed_size > zip->file.size)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is damaged: it is larger than its zip");
    if (member->method == ZIP_CM_SHRINK || member->method == ZIP_CM_IMPLODE)
        return read_legacy(zip, index, out, err);
    if (member->method != ZIP_CM_STORE && !zip_compression_method_supported(member->method, 0))
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED, "compression method %u is not supported",
                        member->method);
    ndl_status status = read_exactly(zip, index, 0, member->size, out, err);
    return status || has_crc(*out, member->crc) ? status : wrong_contents(err);
}

ndl_status ndl_zip_read(ndl_zip *zip, uint32_t index, uint64_t max_size, ndl_buffer *out,
                        ndl_error *err)
{
    *out = (ndl_buffer){0};
    if (index >= zip->count)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s: there is no member %u", zip->path, index);
    ndl_status status = read_member(zip, index, max_size, out, err);
    if (status) {
        ndl_buffer_free(out);
        ndl_error_prefix(err, "%s/%s", zip->path, zip->members[index].name);
    }
    if (status && status != NDL_ERROR_MEMORY)
        ndl_error_blame(err, "damaged-member", "member", index);
    return status;
}

// ---- Writing ----

static bool replace(zip_t *archive, uint32_t index, ndl_bytes contents)
{
    zip_stat_t old;
    if (zip_stat_index(archive, index, 0, &old) != 0)
        return false;
    zip_source_t *source = zip_source_buffer(archive, contents.data, contents.size, 0);
    if (!source || zip_file_replace(archive, index, source, 0) != 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 0) == 0 &&
           zip_file_set_mtime(archive, index, old.mtime, 0) == 0;
}

static ndl_status copy_out(zip_source_t *source, ndl_buffer *out, ndl_error *err)
{
    zip_stat_t info;
    if (zip_source_stat(source, &info) != 0 || zip_source_open(source) != 0)
        return describe(zip_source_error(source), err);
    bool copied = allocate(info.size, out) &&
                  zip_source_read(source, out->data, info.size) == (zip_int64_t)info.size;
    zip_source_close(source);
    if (!copied)
        ndl_buffer_free(out);
    return copied ? NDL_OK : ndl_out_of_memory(err);
}

ndl_status ndl_zip_encode(const ndl_zip *zip, const ndl_bytes *contents, ndl_buffer *out,
                          ndl_error *err)
{
    *out = (ndl_buffer){0};
    zip_t *archive;
    zip_source_t *source;
    ndl_status status = open_archive(zip->file, &archive, &source, err);
    if (!status) {
        zip_source_keep(source); // It receives the new bytes, and must outlast the archive.
        bool good = true;
        for (uint32_t i = 0; i < zip->count && good; i++)
            good = !contents[i].data || replace(archive, i, contents[i]);
        if (good && zip_close(archive) == 0) {
            status = copy_out(source, out, err);
        } else {
            status = describe(zip_get_error(archive), err);
            zip_discard(archive);
        }
        zip_source_free(source);
    }
    if (status)
        ndl_error_prefix(err, "%s: cannot copy the zip", zip->path);
    return status;
}

#endif

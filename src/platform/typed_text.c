#include "platform/typed_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/reader.h"
#include "base/writer.h"
#include "nodeline/file.h"
#include "platform/encodings.h"

static ndl_status unify_line_ends(ndl_bytes text, ndl_buffer *out, ndl_error *err)
{
    ndl_writer w = {0};
    for (size_t at = ndl_utf8_mark_size(text); at < text.size;) {
        const uint8_t *found = memchr(text.data + at, '\r', text.size - at);
        size_t end = found ? (size_t)(found - text.data) : text.size;
        ndl_write_bytes(&w, text.data + at, end - at);
        at = end + 1;
        if (found && (at == text.size || text.data[at] != '\n'))
            ndl_write_8(&w, '\n');
    }
    return ndl_writer_finish(&w, out, err);
}

ndl_status ndl_tidy_text(ndl_bytes text, ndl_buffer *out, ndl_error *err)
{
    bool is_big = ndl_starts_with(text, "\xFE\xFF", 2);
    if (!is_big && !ndl_starts_with(text, "\xFF\xFE", 2))
        return unify_line_ends(text, out, err);
    *out = (ndl_buffer){0};
    char *utf8 = malloc(NDL_MOST_UTF8_PER_BYTE * text.size);
    char *end = utf8 ? ndl_to_utf8(utf8, is_big ? NDL_UTF_16_BIG : NDL_UTF_16_LITTLE, text) : NULL;
    ndl_status status =
        end ? unify_line_ends((ndl_bytes){(uint8_t *)utf8, (size_t)(end - utf8)}, out, err)
            : ndl_out_of_memory(err);
    free(utf8);
    return status;
}

ndl_status ndl_text_file_read(const char *path, size_t max_size, ndl_buffer *out, ndl_error *err)
{
    ndl_buffer file;
    *out = (ndl_buffer){0};
    ndl_status status = ndl_file_read(path, max_size, &file, err);
    if (!status)
        status = ndl_tidy_text(ndl_buffer_bytes(file), out, err);
    ndl_buffer_free(&file);
    return status;
}

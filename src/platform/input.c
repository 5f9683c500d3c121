#include "platform/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "platform/hints.h"
#include "platform/system.h"

enum { PIPE_CHUNK = 65536, START_SIZE = 64 };

ndl_status ndl_system_failure(ndl_error *err, const char *path, const char *action, int code)
{
    char reason[128];
    if (code == EBUSY)
        snprintf(reason, sizeof reason,
                 "another program has it open; close it there, and try again");
    else if (strerror_r(code, reason, sizeof reason) != 0)
        snprintf(reason, sizeof reason, "system code %d", code);
    return NDL_FAIL(err, NDL_ERROR_IO, "%s: cannot %s: %s", path, action, reason);
}

static ndl_status too_large(ndl_error *err, const char *path, size_t max_size)
{
    return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: larger than the limit of %zu bytes", path, max_size);
}

// Stops short only at the end of the file. Returns an errno, or 0.
static int read_up_to(int file, uint8_t *data, size_t *size)
{
    size_t wanted = *size;
    for (*size = 0; *size < wanted;) {
        ssize_t got = read(file, data + *size, (unsigned)NDL_MIN(wanted - *size, INT32_MAX));
        if (got < 0 && errno != EINTR)
            return errno;
        if (got == 0)
            break;
        *size += got > 0 ? (size_t)got : 0;
    }
    return 0;
}

static ndl_status read_all(int file, const char *path, size_t max_size,
                           bool (*is_wanted)(ndl_bytes), ndl_buffer *out, ndl_error *err)
{
    struct stat info;
    uint8_t start[START_SIZE];
    size_t got = sizeof start, capacity = 0;
    int failure = fstat(file, &info) != 0 ? errno : read_up_to(file, start, &got);
    if (failure)
        return ndl_system_failure(err, path, "read", failure);
    if (S_ISREG(info.st_mode) && (uint64_t)info.st_size > max_size)
        return too_large(err, path, max_size);
    if (got && S_ISCHR(info.st_mode) && !isatty(file))
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: this is a device that may never end, not a file",
                        path);
    bool goes_on = got == sizeof start && (!is_wanted || is_wanted((ndl_bytes){start, got}));
    size_t expected = !goes_on ? 0 : S_ISREG(info.st_mode) ? (size_t)info.st_size : PIPE_CHUNK;
    if (!ndl_grow(&out->data, &capacity, NDL_MAX(expected, got) + 1, 1))
        return ndl_out_of_memory(err);
    ndl_hint_large_pages(out->data, expected);
    memcpy(out->data, start, got);
    for (out->size = got; goes_on && out->size <= max_size; out->size += got) {
        if (!ndl_grow(&out->data, &capacity, out->size + 1, 1))
            return ndl_out_of_memory(err);
        size_t room = got = capacity - out->size;
        if ((failure = read_up_to(file, out->data + out->size, &got)))
            return ndl_system_failure(err, path, "read", failure);
        goes_on = got == room;
    }
    if (out->size > max_size)
        return too_large(err, path, max_size);
    out->data[out->size] = 0;
    return NDL_OK;
}

ndl_status ndl_file_read_if(const char *path, size_t max_size, bool (*is_wanted)(ndl_bytes start),
                            ndl_buffer *out, ndl_error *err)
{
    *out = (ndl_buffer){0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return ndl_system_failure(err, path, "open", errno);
    ndl_status status = read_all(file, path, max_size, is_wanted, out, err);
    close(file);
    if (status)
        ndl_buffer_free(out);
    return status;
}

ndl_status ndl_file_read(const char *path, size_t max_size, ndl_buffer *out, ndl_error *err)
{
    return ndl_file_read_if(path, max_size, NULL, out, err);
}

int ndl_file_read_start(const char *path, void *start, size_t *size)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        *size = 0;
        return errno;
    }
    int failure = read_up_to(file, start, size);
    close(file);
    return failure;
}

#include "nodeline/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "platform/hints.h"
#include "platform/output.h"
#include "platform/paths.h"

enum {
    PIPE_CHUNK = 65536,
    OUTPUT_BUFFER_SIZE = 65536,
    FLUSH_STEP = 1 << 19,
    TEMPORARY_NAME_TRIES = 1000,
};

static ndl_status system_failure(ndl_error *err, const char *path, const char *action, int code)
{
    char reason[128];
    if (strerror_r(code, reason, sizeof reason) != 0)
        snprintf(reason, sizeof reason, "system code %d", code);
    return NDL_FAIL(err, NDL_ERROR_IO, "%s: cannot %s: %s", path, action, reason);
}

static ndl_status too_large(ndl_error *err, const char *path, size_t max_size)
{
    return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: larger than the limit of %zu bytes", path, max_size);
}

static ndl_status read_all(int file, const char *path, size_t max_size, ndl_buffer *out,
                           ndl_error *err)
{
    struct stat info;
    if (fstat(file, &info) != 0)
        return system_failure(err, path, "read", errno);
    if (S_ISREG(info.st_mode) && (uint64_t)info.st_size > max_size)
        return too_large(err, path, max_size);
    size_t expected = S_ISREG(info.st_mode) ? (size_t)info.st_size : PIPE_CHUNK;
    size_t capacity = 0;
    for (;;) {
        if (!ndl_grow(&out->data, &capacity, NDL_MAX(expected, out->size) + 1, 1))
            return ndl_out_of_memory(err);
        if (!out->size)
            ndl_hint_large_pages(out->data, expected);
        ssize_t got =
            read(file, out->data + out->size, (unsigned)NDL_MIN(capacity - out->size, INT32_MAX));
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return system_failure(err, path, "read", errno);
        out->size += got > 0 ? (size_t)got : 0;
        if (out->size > max_size)
            return too_large(err, path, max_size);
    }
    out->data[out->size] = 0;
    return NDL_OK;
}

ndl_status ndl_file_read(const char *path, size_t max_size, ndl_buffer *out, ndl_error *err)
{
    *out = (ndl_buffer){0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return system_failure(err, path, "open", errno);
    ndl_status status = read_all(file, path, max_size, out, err);
    close(file);
    if (status)
        ndl_buffer_free(out);
    return status;
}

struct ndl_output {
    FILE *stream;
    int file;        // The stream's.
    char *path;      // As the caller gave it, for messages.
    char *target;    // With links followed.
    char *temporary; // NULL when writing directly.
    int failure;     // The errno of the first failed write.

    size_t unflushed; // Bytes.
    pthread_t flusher;
    bool has_flusher;
    atomic_bool is_flushing;
    int flush_failure; // The flusher's errno, which the system may not repeat to a later flush.

    char buffer[OUTPUT_BUFFER_SIZE];
};

// Returns a descriptor, or -1 with errno set.
static int create_temporary(ndl_output *output)
{
    int folder_length = (int)(ndl_last_name(output->target) - output->target);
    size_t size = (size_t)folder_length + 64;
    char *name = malloc(size);
    for (int attempt = 0; name && attempt < TEMPORARY_NAME_TRIES; attempt++) {
        snprintf(name, size, "%.*s.nodeline-%ld-%d.tmp", folder_length, output->target,
                 (long)getpid(), attempt);
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            output->temporary = name;
            return file;
        }
        if (errno != EEXIST)
            break;
    }
    int code = errno;
    free(name);
    errno = code;
    return -1;
}

// Returns a descriptor, or -1 with errno set.
static int open_target(ndl_output *output)
{
    struct stat old;
    bool exists = stat(output->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return open(output->path, O_WRONLY | O_CLOEXEC);
    // Renaming would get round a write-protected file.
    if (exists && access(output->path, W_OK) != 0)
        return -1;
    output->target = exists ? realpath(output->path, NULL) : strdup(output->path);
    int file = output->target ? create_temporary(output) : -1;
    if (file >= 0 && exists)
        fchmod(file, old.st_mode & 0777); // Some file systems have no permissions to keep.
    return file;
}

ndl_status ndl_output_open(const char *path, ndl_output **out, ndl_error *err)
{
    *out = NULL;
    ndl_output *output = calloc(1, sizeof *output);
    if (!output)
        return ndl_out_of_memory(err);
    output->path = strdup(path);
    int file = output->path ? open_target(output) : -1;
    output->stream = file >= 0 ? fdopen(file, "wb") : NULL;
    if (!output->stream) {
        int code = errno;
        if (file >= 0)
            close(file);
        ndl_output_discard(output);
        return system_failure(err, path, "write", code);
    }
    output->file = file;
    setvbuf(output->stream, output->buffer, _IOFBF, sizeof output->buffer);
    *out = output;
    return NDL_OK;
}

static void note_failure(ndl_output *output, bool failed)
{
    if (failed && !output->failure)
        output->failure = errno ? errno : EIO;
}

void ndl_output_write(ndl_output *output, const void *data, size_t size)
{
    if (size && !output->failure)
        note_failure(output, fwrite(data, 1, size, output->stream) != size);
    output->unflushed += size;
}

bool ndl_output_is_draft(const ndl_output *output)
{
    return output->temporary;
}

// Returns an errno, or 0. Some file systems have nothing to flush.
static int flush_to_disk(const ndl_output *output)
{
    return fsync(output->file) != 0 && errno != EINVAL ? errno : 0;
}

static void *run_flusher(void *context)
{
    ndl_output *output = context;
    output->flush_failure = flush_to_disk(output);
    atomic_store(&output->is_flushing, false);
    return NULL;
}

static void end_flusher(ndl_output *output)
{
    if (output->has_flusher)
        pthread_join(output->flusher, NULL);
    output->has_flusher = false;
    output->failure = output->failure ? output->failure : output->flush_failure;
}

void ndl_output_flush_ahead(ndl_output *output)
{
    if (output->unflushed < FLUSH_STEP || atomic_exchange(&output->is_flushing, true))
        return;
    end_flusher(output);
    output->unflushed = 0;
    output->has_flusher = pthread_create(&output->flusher, NULL, run_flusher, output) == 0;
}

void ndl_output_rewrite_start(ndl_output *output, const void *data, size_t size)
{
    note_failure(output, fseek(output->stream, 0, SEEK_SET) != 0);
    ndl_output_write(output, data, size);
}

ndl_status ndl_output_commit(ndl_output *output, ndl_error *err)
{
    note_failure(output, fflush(output->stream) != 0);
    if (output->temporary && !output->failure)
        output->failure = flush_to_disk(output);
    end_flusher(output);
    note_failure(output, fclose(output->stream) != 0);
    output->stream = NULL;
    if (output->temporary && !output->failure)
        note_failure(output, rename(output->temporary, output->target) != 0);

    ndl_status status = NDL_OK;
    if (output->failure) {
        status = system_failure(err, output->path, "write", output->failure);
    } else {
        free(output->temporary);
        output->temporary = NULL;
    }
    ndl_output_discard(output);
    return status;
}

void ndl_output_discard(ndl_output *output)
{
    if (!output)
        return;
    end_flusher(output);
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    free(output->temporary);
    free(output->target);
    free(output->path);
    free(output);
}

ndl_status ndl_file_write(const char *path, ndl_bytes bytes, ndl_error *err)
{
    ndl_output *output;
    ndl_status status = ndl_output_open(path, &output, err);
    if (status)
        return status;
    ndl_output_write(output, bytes.data, bytes.size);
    return ndl_output_commit(output, err);
}

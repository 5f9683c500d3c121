// Writing a file under a temporary name, so that a failure leaves the old one whole.
#include "platform/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "platform/paths.h"
#include "platform/system.h"
#include "platform/threads.h"

enum { OUTPUT_BUFFER_SIZE = 65536, FLUSH_STEP = 1 << 19, TEMPORARY_NAME_TRIES = 1000 };

// Bounds the cost of writing many files into one folder.
enum { MOST_NAMES_SWEPT = 2000 };

// Windows and Linux may share a folder, as under WSL or Wine. Neither sees the other's processes or
// locks, so each clears away only its own temporary files.
#ifdef _WIN32
#define TEMPORARY_PREFIX ".nodeline-windows-"
#else
#define TEMPORARY_PREFIX ".nodeline-"
#endif

struct ndl_output {
    FILE *stream;
    int file;           // The stream's.
    char *path;         // As the caller gave it, for messages.
    char *target;       // With links followed.
    char *temporary;    // NULL when writing directly.
    char *first_choice; // NULL unless an existing file is to be spared.
    int failure;        // The errno of the first failed write.

    size_t unflushed; // Bytes.
    ndl_thread flusher;
    bool has_flusher;
    atomic_bool is_flushing;
    int flush_failure; // The flusher's errno, which the system may not repeat to a later flush.

    char buffer[OUTPUT_BUFFER_SIZE];
};

// The process that made a temporary file, or 0 if the name is not one of ours.
static long maker_of(const char *name)
{
    if (strncmp(name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) != 0)
        return 0;
    char *rest;
    long process = strtol(name + strlen(TEMPORARY_PREFIX), &rest, 10);
    size_t digits = *rest == '-' ? strspn(rest + 1, "0123456789") : 0;
    return digits && !strcmp(rest + 1 + digits, ".tmp") && process <= INT32_MAX ? process : 0;
}

// A process that was killed leaves its temporary files behind.
static void sweep_folder(const char *target, int folder_length)
{
    ndl_file_path path;
    ndl_folder *folder;
    snprintf(path.text, sizeof path.text, "%.*s.", folder_length, target);
    if (ndl_folder_open(path.text, &folder))
        return;
    const char *name;
    for (int i = 0; i < MOST_NAMES_SWEPT && (name = ndl_folder_next(folder, NULL)); i++) {
        if (maker_of(name) > 0) {
            snprintf(path.text, sizeof path.text, "%.*s%s", folder_length, target, name);
            ndl_remove_if_abandoned(path.text, maker_of(name));
        }
    }
    ndl_folder_close(folder);
}

// Returns a descriptor, or -1 with errno set.
static int create_temporary(ndl_output *output)
{
    int folder_length = (int)(ndl_last_name(output->target) - output->target);
    size_t size = (size_t)folder_length + 64;
    sweep_folder(output->target, folder_length);
    char *name = malloc(size);
    for (int attempt = 0; name && attempt < TEMPORARY_NAME_TRIES; attempt++) {
        snprintf(name, size, "%.*s" TEMPORARY_PREFIX "%ld-%d.tmp", folder_length, output->target,
                 (long)getpid(), attempt);
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            ndl_hold_temporary(file);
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
    output->target = ndl_follow_links(output->path);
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
        return ndl_system_failure(err, path, "write", code);
    }
    output->file = file;
    setvbuf(output->stream, output->buffer, _IOFBF, sizeof output->buffer);
    *out = output;
    return NDL_OK;
}

// The caller frees it. NULL if memory runs out.
static char *free_name(const char *wanted)
{
    size_t size = strlen(wanted) + sizeof "-4294967295";
    int stem = (int)(ndl_extension(wanted) - wanted);
    char *name = malloc(size);
    if (name)
        snprintf(name, size, "%s", wanted);
    for (unsigned number = 2; name && ndl_is_regular_file(name); number++)
        snprintf(name, size, "%.*s-%05u%s", stem, wanted, number, wanted + stem);
    return name;
}

ndl_status ndl_output_open_new(const char *path, ndl_output **out, ndl_error *err)
{
    *out = NULL;
    char *name = free_name(path), *first_choice = strdup(path);
    ndl_status status =
        name && first_choice ? ndl_output_open(name, out, err) : ndl_out_of_memory(err);
    free(name);
    if (*out)
        (*out)->first_choice = first_choice;
    else
        free(first_choice);
    return status;
}

const char *ndl_output_path(const ndl_output *output)
{
    return output->path;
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
        ndl_thread_join(output->flusher);
    output->has_flusher = false;
    output->failure = output->failure ? output->failure : output->flush_failure;
}

void ndl_output_flush_ahead(ndl_output *output)
{
    if (output->unflushed < FLUSH_STEP || atomic_exchange(&output->is_flushing, true))
        return;
    end_flusher(output);
    output->unflushed = 0;
    output->has_flusher = ndl_thread_start(&output->flusher, run_flusher, output);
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
    if (output->first_choice && output->temporary && ndl_is_regular_file(output->target)) {
        free(output->target);
        output->target = free_name(output->first_choice);
        note_failure(output, !output->target);
    }
    if (output->target && output->temporary && !output->failure)
        note_failure(output, rename(output->temporary, output->target) != 0);

    ndl_status status = NDL_OK;
    if (output->failure) {
        status = ndl_system_failure(err, output->path, "write", output->failure);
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
    free(output->first_choice);
    free(output->path);
    free(output);
}

ndl_status ndl_file_write(const char *path, ndl_bytes bytes, ndl_error *err)
{
    ndl_output *output;
    ndl_status status = ndl_output_open(path, &output, err);
    if (!output)
        return status;
    ndl_output_write(output, bytes.data, bytes.size);
    return ndl_output_commit(output, err);
}

// Reading whole files, and writing them so that a failure leaves the old file whole.
#ifndef NODELINE_FILE_H
#define NODELINE_FILE_H

#include "nodeline/base.h"

NDL_BEGIN_DECLS

// Offsets in a WAD are signed 32-bit numbers.
#define NDL_MAX_FILE_SIZE ((size_t)INT32_MAX)

// Reads a file or pipe of at most `max_size` bytes. A NUL, which `size` leaves out, follows them.
NDL_NODISCARD ndl_status ndl_file_read(const char *path, size_t max_size, ndl_buffer *out,
                                       ndl_error *err);

// The same for text that people type. It comes as UTF-8, with no byte-order mark, and with "\n" at
// the end of each line, however it was saved.
NDL_NODISCARD ndl_status ndl_text_file_read(const char *path, size_t max_size, ndl_buffer *out,
                                            ndl_error *err);

// A file being written under a temporary name beside its target. A symbolic link is followed, an
// existing file's permissions are kept, and a device or pipe is written directly.
typedef struct ndl_output ndl_output;

NDL_NODISCARD ndl_status ndl_output_open(const char *path, ndl_output **out, ndl_error *err);

// The same for something that cannot be made again, such as a recording. If the name is taken, now
// or at the commit, the file gets the first free one like "NAME-00002.EXT".
NDL_NODISCARD ndl_status ndl_output_open_new(const char *path, ndl_output **out, ndl_error *err);

// Where it is to go, as far as is known yet.
const char *ndl_output_path(const ndl_output *output);

// A failure is remembered, and reported by ndl_output_commit.
void ndl_output_write(ndl_output *output, const void *data, size_t size);

// Flushes to the disk and renames. Frees `output` whatever the result.
NDL_NODISCARD ndl_status ndl_output_commit(ndl_output *output, ndl_error *err);

// Removes the temporary file and frees `output`. Accepts NULL.
void ndl_output_discard(ndl_output *output);

// Makes a folder, and any above it that are missing. It is no failure if it is there already.
NDL_NODISCARD ndl_status ndl_folder_create(const char *path, ndl_error *err);

// Opens, writes and commits.
NDL_NODISCARD ndl_status ndl_file_write(const char *path, ndl_bytes bytes, ndl_error *err);

NDL_END_DECLS

#endif

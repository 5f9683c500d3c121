// Reading no more of a file than is needed to know what it is.
#ifndef NDL_PLATFORM_INPUT_H
#define NDL_PLATFORM_INPUT_H

#include "nodeline/file.h"

// As ndl_file_read, but if `is_wanted` refuses the first few bytes, gives only those. So a parser
// refuses a huge or endless file of another kind at once.
NDL_NODISCARD ndl_status ndl_file_read_if(const char *path, size_t max_size,
                                          bool (*is_wanted)(ndl_bytes start), ndl_buffer *out,
                                          ndl_error *err);

// Maps a regular file that starts with `signature` into memory, which costs nothing for the parts
// that are never read. No data if it is another kind of file, or the system cannot.
ndl_bytes ndl_file_map(const char *path, const char *signature, size_t max_size);

// Accepts no data.
void ndl_file_unmap(ndl_bytes mapping);

// Reads up to `*size` bytes, and sets it to how many there were. Returns an errno, or 0.
int ndl_file_read_start(const char *path, void *start, size_t *size);

#endif

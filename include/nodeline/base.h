// Types that every part of the library shares: results, bytes, names, numbers and callbacks.
//
// The library has no global state, never prints and never exits. A function that can fail returns
// an ndl_status and, unless `err` is NULL, describes the fault there. For every options struct, a
// zeroed value or NULL selects the defaults. Every `_free` and `_close` function accepts NULL.
#ifndef NODELINE_BASE_H
#define NODELINE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "nodeline/compat.h"

// clang-format off
#ifdef __cplusplus
#define NDL_BEGIN_DECLS extern "C" {
#define NDL_END_DECLS }
#else
#define NDL_BEGIN_DECLS
#define NDL_END_DECLS
#endif
// clang-format on

NDL_BEGIN_DECLS

#if defined(__GNUC__)
#define NDL_NODISCARD __attribute__((warn_unused_result))
#else
#define NDL_NODISCARD
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define NDL_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define NDL_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define NDL_PRINTF(text, first)
#endif

// An index that names nothing.
#define NDL_NONE UINT32_MAX

// Map units in 16.16 fixed point.
typedef int32_t ndl_fixed;
#define NDL_UNIT 65536

// A full turn is 2^32. 0 is east, and angles grow anticlockwise.
typedef uint32_t ndl_angle;

typedef enum ndl_status {
    NDL_OK,
    NDL_ERROR_ARGUMENT,    // The caller asked for something that makes no sense.
    NDL_ERROR_IO,          // A file could not be read or written.
    NDL_ERROR_DAMAGED,     // The input breaks its format.
    NDL_ERROR_UNSUPPORTED, // The input is in a format that is recognised but not handled.
    NDL_ERROR_NOT_FOUND,   // A lump, map or IWAD is not there.
    NDL_ERROR_LIMIT,       // A ceiling of Nodeline or of the output format is passed.
    NDL_ERROR_MEMORY,
    NDL_ERROR_CANCELLED,
} ndl_status;

typedef struct ndl_error {
    ndl_status status;
    // For faults in WADs and maps: the checker's rule ("bad-vertex"), the kind of object
    // ("linedef") and the number that an editor shows for it. Otherwise NULL, NULL and NDL_NONE.
    // The strings are constants.
    const char *rule;
    const char *kind;
    uint32_t index;
    // Names the file, the object and the cause. Safe to print on a terminal.
    char message[640];
} ndl_error;

// Receives faults that do not stop the work. `fault` lasts only for the call.
typedef struct ndl_listener {
    void (*notify)(void *context, const ndl_error *fault); // May be NULL.
    void *context;
} ndl_listener;

// `report` is called from any of the working threads, but from one at a time. It returns false to
// cancel, and the work then ends with NDL_ERROR_CANCELLED.
typedef struct ndl_progress {
    bool (*report)(void *context, uint64_t done, uint64_t total); // May be NULL.
    void *context;
} ndl_progress;

// Borrowed bytes.
typedef struct ndl_bytes {
    const uint8_t *data;
    size_t size;
} ndl_bytes;

// Owned bytes.
typedef struct ndl_buffer {
    uint8_t *data;
    size_t size;
} ndl_buffer;

// Frees the bytes and leaves the buffer empty.
void ndl_buffer_free(ndl_buffer *buffer);

static inline ndl_bytes ndl_buffer_bytes(ndl_buffer buffer)
{
    ndl_bytes bytes = {buffer.data, buffer.size};
    return bytes;
}

// A lump's name: up to eight bytes, in upper case, padded with NULs.
#define NDL_NAME_LENGTH 8
typedef struct ndl_name {
    char text[NDL_NAME_LENGTH + 1];
} ndl_name;

// Reads `text` up to its NUL or its eighth byte, so it suits both strings and fields of records.
ndl_name ndl_name_of(const char *text);

// Whether the whole of `text` is this name, in any case.
bool ndl_name_is(ndl_name name, const char *text);

// Copies `text`, with control characters and bytes that are not UTF-8 written as \xNN, and cuts it
// to fit. `size` is at least 1. Returns `out`.
char *ndl_printable(char *out, size_t size, const char *text);

// Such as "1.2.3".
const char *ndl_version(void);

NDL_END_DECLS

#endif

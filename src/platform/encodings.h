// Turning text in other encodings into UTF-8, with the system's converter.
#ifndef NDL_PLATFORM_ENCODINGS_H
#define NDL_PLATFORM_ENCODINGS_H

#include "nodeline/base.h"

typedef enum ndl_encoding {
    NDL_UTF_16_LITTLE,
    NDL_UTF_16_BIG,
    NDL_CP437,
    NDL_WINDOWS_1252,
} ndl_encoding;

enum { NDL_MOST_UTF8_PER_BYTE = 3 };

// `out` has room for NDL_MOST_UTF8_PER_BYTE times the text's size. What is no character becomes
// U+FFFD. Returns the end of what was written, or NULL if the converter cannot be had.
char *ndl_to_utf8(char *out, ndl_encoding encoding, ndl_bytes text);

#endif

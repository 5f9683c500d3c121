// Names and text, in any locale.
#ifndef NDL_BASE_TEXT_H
#define NDL_BASE_TEXT_H

#include <string.h>

#include "nodeline/base.h"

static inline char ndl_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

static inline char ndl_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool ndl_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool ndl_is_letter(char c)
{
    return ndl_upper(c) >= 'A' && ndl_upper(c) <= 'Z';
}

// The ending of a regular noun.
static inline const char *ndl_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

// A name as one number, for comparing and hashing.
static inline uint64_t ndl_name_key(ndl_name name)
{
    uint64_t key;
    memcpy(&key, name.text, sizeof key);
    return key;
}

bool ndl_equal_ignoring_case(const char *a, const char *b);

#define NDL_BLANKS " \t"

// Cuts the blanks off its end, and returns what follows those at its start.
char *ndl_trim(char *text);

// Decodes the character that a NUL-terminated string starts with. Returns its length in bytes, or
// 0 if it is not valid UTF-8.
size_t ndl_utf8_decode(const char *text, uint32_t *code);

// Writes up to four bytes, and returns their end.
char *ndl_utf8_encode(char *out, uint32_t code);

// Whether a terminal might act on the character instead of showing it.
bool ndl_is_control(uint32_t code);

#endif

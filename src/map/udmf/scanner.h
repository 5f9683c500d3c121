// The words, numbers and strings of a TEXTMAP. The paths that every field takes are inline.
#ifndef NDL_MAP_UDMF_SCANNER_H
#define NDL_MAP_UDMF_SCANNER_H

#include "base/text.h"

typedef struct ndl_scanner {
    const char *start, *at, *end;
    const char *open_comment; // Where a comment that never ends began, once one is met.
    const char *counted_to;   // Lines are counted only for messages, from the last count on.
    uint32_t newlines;
} ndl_scanner;

// An identifier. Two that differ only in case have one hash.
typedef struct ndl_word {
    const char *text;
    size_t length; // 0 if there was none.
    uint64_t hash;
} ndl_word;

typedef enum ndl_value_kind {
    NDL_VALUE_MISSING,
    NDL_VALUE_OPEN_STRING,
    NDL_VALUE_NUMBER,
    NDL_VALUE_BOOLEAN,
    NDL_VALUE_STRING,
    NDL_VALUE_KEYWORD,
} ndl_value_kind;

typedef struct ndl_value {
    ndl_value_kind kind;
    double number;    // 0 or 1 for a boolean.
    const char *text; // As written, with a string's quotes and escapes.
    size_t length;
} ndl_value;

// Starts after any UTF-8 byte order mark.
ndl_scanner ndl_scanner_of(ndl_bytes text);

// The line that `place` is on, counting from 1.
uint32_t ndl_scanner_line(ndl_scanner *s, const char *place);

// False if no comment starts here.
bool ndl_skip_comment(ndl_scanner *s);

// Reads a value of any kind. ndl_scan_value is quicker for the commonest.
void ndl_scan_any_value(ndl_scanner *s, ndl_value *value);

// Whether the words are the same in any case.
static inline bool ndl_same_word(ndl_word a, ndl_word b)
{
    if (a.hash != b.hash || a.length != b.length)
        return false;
    char difference = 0;
    for (size_t i = 0; i < a.length; i++)
        difference |= (char)(a.text[i] ^ b.text[i]);
    return !(difference & ~' ');
}

// Goes past white space and comments. Returns the next byte, or 0 at the end.
static inline char ndl_scan_peek(ndl_scanner *s)
{
    for (;;) {
        const char *at = s->at;
        while (at < s->end && (unsigned char)*at <= ' ')
            at++;
        s->at = at;
        if (at == s->end)
            return 0;
        if (*at != '/' || !ndl_skip_comment(s))
            return *at;
    }
}

// Consumes `mark` if it comes next.
static inline bool ndl_scan_mark(ndl_scanner *s, char mark)
{
    bool found = ndl_scan_peek(s) == mark;
    s->at += found;
    return found;
}

static inline bool ndl_is_word_letter(char c)
{
    return (unsigned)((c | ' ') - 'a') <= 'z' - 'a' || c == '_';
}

static inline ndl_word ndl_scan_word(ndl_scanner *s)
{
    ndl_word word = {0};
    bool starts = ndl_is_word_letter(ndl_scan_peek(s));
    const char *at = word.text = s->at;
    for (; starts && at < s->end && (ndl_is_word_letter(*at) || ndl_is_digit(*at)); at++)
        word.hash = word.hash * 129 + (uint8_t)(*at | ' ');
    word.length = (size_t)(at - word.text);
    s->at = at;
    return word;
}

static inline void ndl_scan_value(ndl_scanner *s, ndl_value *value)
{
    enum { SAFE_DIGITS = 9 };
    char first = ndl_scan_peek(s);
    const char *at = s->at;
    uint32_t whole = 0;
    for (; first != '0' && at < s->end && ndl_is_digit(*at); at++)
        whole = whole * 10 + (uint32_t)(*at - '0');
    size_t length = (size_t)(at - s->at);
    if (length && length <= SAFE_DIGITS && at < s->end && *at == ';') {
        *value = (ndl_value){NDL_VALUE_NUMBER, whole, s->at, length};
        s->at = at;
    } else {
        ndl_scan_any_value(s, value);
    }
}

#endif

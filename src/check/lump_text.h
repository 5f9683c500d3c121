// Picking words out of ports' text lumps, of which the checker needs only a few facts.
#ifndef NDL_CHECK_LUMP_TEXT_H
#define NDL_CHECK_LUMP_TEXT_H

#include "nodeline/base.h"

// Start with only `text` set.
typedef struct ndl_word_reader {
    ndl_bytes text;
    size_t at;
    char word[64]; // In upper case, and cut short if need be. Quoted text is one word.
    bool is_quoted;
    bool starts_line;
    int32_t depth; // Of braces.
} ndl_word_reader;

// Goes past comments and punctuation. False at the end.
bool ndl_next_word(ndl_word_reader *r);

// Whether the word is unquoted, and one of these. They are in upper case, and end with NULL.
bool ndl_word_is_one_of(const ndl_word_reader *r, const char *const *keywords);

// How many lines start with this word, in any case. `word` is in upper case.
uint32_t ndl_count_lines_starting(ndl_bytes text, const char *word);

#endif

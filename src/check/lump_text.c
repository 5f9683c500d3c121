#include "check/lump_text.h"

#include "base/text.h"

static bool is_next(const ndl_word_reader *r, const char *text)
{
    size_t length = strlen(text);
    return r->text.size - r->at >= length && !memcmp(r->text.data + r->at, text, length);
}

// Bytes past ASCII are no part of a name, which also disposes of a byte order mark.
static bool is_separator(uint8_t c)
{
    return c <= ' ' || c > '~' || strchr("{},;=:()\"", c);
}

static void skip_to_word(ndl_word_reader *r)
{
    r->starts_line = !r->at;
    while (r->at < r->text.size) {
        uint8_t c = r->text.data[r->at];
        // Hexen's comments start with a semicolon, which ends a statement in later formats.
        if (is_next(r, "//") || (c == ';' && r->starts_line)) {
            while (r->at < r->text.size && !is_next(r, "\n") && !is_next(r, "\r"))
                r->at++;
        } else if (is_next(r, "/*")) {
            while (r->at < r->text.size && !is_next(r, "*/"))
                r->at++;
            r->at += r->at < r->text.size ? 2 : 0;
        } else if (c != '"' && is_separator(c)) {
            r->starts_line |= c == '\n' || c == '\r';
            r->depth += (c == '{') - (c == '}' && r->depth > 0);
            r->at++;
        } else {
            return;
        }
    }
}

bool ndl_next_word(ndl_word_reader *r)
{
    skip_to_word(r);
    if (r->at == r->text.size)
        return false;
    r->is_quoted = is_next(r, "\"");
    size_t length = 0;
    for (r->at += r->is_quoted; r->at < r->text.size; r->at++) {
        uint8_t c = r->text.data[r->at];
        if (r->is_quoted ? c == '"' : is_separator(c) || is_next(r, "//"))
            break;
        if (length < sizeof r->word - 1)
            r->word[length++] = ndl_upper((char)c);
    }
    r->word[length] = 0;
    r->at += r->is_quoted && r->at < r->text.size;
    return true;
}

bool ndl_word_is_one_of(const ndl_word_reader *r, const char *const *keywords)
{
    while (*keywords && strcmp(r->word, *keywords) != 0)
        keywords++;
    return *keywords && !r->is_quoted;
}

uint32_t ndl_count_lines_starting(ndl_bytes text, const char *word)
{
    uint32_t count = 0;
    for (ndl_word_reader r = {.text = text}; ndl_next_word(&r);)
        count += r.starts_line && !r.is_quoted && !strcmp(r.word, word);
    return count;
}

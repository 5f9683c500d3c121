// Turning the bytes of old text files into UTF-8.
#include "base/reader.h"
#include "base/text.h"
#include "catalog/text/idgames.h"
#include "platform/encodings.h"

enum { FIRST_HIGH_BYTE = 0x80, END_OF_DOS_FILE = 0x1A, ESCAPE = 0x1B, REPLACEMENT = 0xFFFD };

// `text` ends with a NUL at `size`. A character that the end cuts short does not count.
static bool is_utf8(const char *text, size_t size, size_t slack)
{
    uint32_t code;
    for (size_t at = 0, length; at < size; at += length)
        if (!(length = text[at] ? ndl_utf8_decode(text + at, &code) : 1))
            return size - at <= slack;
    return true;
}

// Where one has accented letters and quotation marks, the other mostly has what is rare in a word.
static ndl_encoding guess_code_page(const char *text, size_t size)
{
    enum { APOSTROPHE = 0x92, OPEN_QUOTE = 0x93, CLOSE_QUOTE = 0x94, EN_DASH = 0x96 };
    enum { LAST_DOS_LETTER = 0xA5, FIRST_BOX = 0xB0, LAST_BOX = 0xDF, DOS_SHARP_S = 0xE1 };
    int64_t for_windows = 0;
    bool in_quotes = false;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        if (byte < FIRST_HIGH_BYTE)
            continue;
        bool after = i > 0 && ndl_is_letter(text[i - 1]), before = ndl_is_letter(text[i + 1]);
        if (byte == APOSTROPHE || (byte == CLOSE_QUOTE && in_quotes))
            for_windows++;
        else if (byte == OPEN_QUOTE || byte == EN_DASH)
            for_windows += after ? -1 : 1;
        else if (byte <= LAST_DOS_LETTER)
            for_windows -= after || before;
        else if (byte >= FIRST_BOX && byte <= LAST_BOX)
            for_windows -= text[i + 1] == text[i];
        else if (byte > LAST_BOX && byte != DOS_SHARP_S)
            for_windows += after || before;
        in_quotes = byte == OPEN_QUOTE ? !after : in_quotes && byte != CLOSE_QUOTE;
    }
    return for_windows > 0 ? NDL_WINDOWS_1252 : NDL_CP437;
}

// `text` ends with a NUL, and so does the result, which may be `text` itself. NULL on failure.
static const char *as_utf8(ndl_arena *arena, const char *text, size_t *size)
{
    ndl_bytes bytes = {(const uint8_t *)text, *size};
    ndl_encoding encoding =
        ndl_starts_with(bytes, "\xFE\xFF", 2) ? NDL_UTF_16_BIG : NDL_UTF_16_LITTLE;
    if (ndl_utf8_mark_size(bytes))
        return text;
    if (encoding == NDL_UTF_16_LITTLE && !ndl_starts_with(bytes, "\xFF\xFE", 2)) {
        const char *stop = memchr(text, END_OF_DOS_FILE, *size);
        *size = bytes.size = stop ? (size_t)(stop - text) : *size;
        if (is_utf8(text, *size, *size == NDL_MAX_TEXT_FILE_SIZE ? NDL_MOST_UTF8_PER_BYTE : 0))
            return text;
        encoding = guess_code_page(text, *size);
    }
    char *utf8 = NDL_NEW(arena, char, 1 + NDL_MOST_UTF8_PER_BYTE * *size);
    char *end = utf8 ? ndl_to_utf8(utf8, encoding, bytes) : NULL;
    arena->failed |= !end;
    *size = end ? (size_t)(end - utf8) : 0;
    return end ? utf8 : NULL;
}

const char *ndl_decode_text(ndl_arena *arena, ndl_bytes bytes)
{
    size_t size = NDL_MIN(bytes.size, (size_t)NDL_MAX_TEXT_FILE_SIZE);
    char *text = NDL_NEW(arena, char, 1 + NDL_MOST_UTF8_PER_BYTE * size), *out = text;
    const char *in = ndl_arena_text(arena, size ? (const char *)bytes.data : "", size);
    if (!text || !in || !(in = as_utf8(arena, in, &size)))
        return NULL;
    bool after_return = false, in_escape = false; // Bulletin boards coloured text with ANSI codes.
    for (size_t at = ndl_utf8_mark_size((ndl_bytes){(const uint8_t *)in, size}); at < size;) {
        uint32_t code = 0;
        size_t length = in[at] ? ndl_utf8_decode(in + at, &code) : 1;
        code = length ? code : REPLACEMENT;
        at += NDL_MAX(length, 1U);
        if (code == '\r' || code == '\n') {
            // Converting a file twice leaves CR CR LF, which is still one break.
            if (!after_return || (code == '\r' && in[at] != '\n'))
                *out++ = '\n';
            in_escape = false;
        } else if (in_escape || code == ESCAPE) {
            in_escape = code < FIRST_HIGH_BYTE && !ndl_is_letter((char)code);
        } else if (code == '\t' || !ndl_is_control(code)) {
            out = ndl_utf8_encode(out, code);
        }
        after_return = code == '\r';
    }
    return text;
}

const char *ndl_decode_name(ndl_arena *arena, const char *name)
{
    size_t size = strlen(name);
    if (is_utf8(name, size, 0))
        return ndl_arena_text(arena, name, size);
    char *text = NDL_NEW(arena, char, 1 + NDL_MOST_UTF8_PER_BYTE * size), *out = text;
    for (size_t at = 0, length; out && at < size; at += NDL_MAX(length, 1U)) {
        uint32_t code; // A DOS name may lie in a folder whose name is UTF-8.
        length = ndl_utf8_decode(name + at, &code);
        out = length ? ndl_utf8_encode(out, code)
                     : ndl_to_utf8(out, NDL_CP437, (ndl_bytes){(const uint8_t *)name + at, 1});
    }
    arena->failed |= !out;
    return out ? text : NULL;
}

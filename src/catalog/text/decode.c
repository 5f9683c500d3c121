// Turning the bytes of old text files into UTF-8.
#include "base/reader.h"
#include "base/text.h"
#include "catalog/text/idgames.h"

enum { FIRST_HIGH_BYTE = 0x80, END_OF_DOS_FILE = 0x1A, ESCAPE = 0x1B, REPLACEMENT = 0xFFFD };
enum { MOST_BYTES_PER_BYTE = 3 };

typedef enum encoding { UTF_8, UTF_16_LITTLE, UTF_16_BIG, CP437, WINDOWS_1252 } encoding;

static const uint16_t cp437[] = {
    0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, 0x00EA, 0x00EB, 0x00E8, 0x00EF,
    0x00EE, 0x00EC, 0x00C4, 0x00C5, 0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2, 0x00FB, 0x00F9,
    0x00FF, 0x00D6, 0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, 0x00E1, 0x00ED, 0x00F3, 0x00FA,
    0x00F1, 0x00D1, 0x00AA, 0x00BA, 0x00BF, 0x2310, 0x00AC, 0x00BD, 0x00BC, 0x00A1, 0x00AB, 0x00BB,
    0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557,
    0x255D, 0x255C, 0x255B, 0x2510, 0x2514, 0x2534, 0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F,
    0x255A, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550, 0x256C, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559,
    0x2558, 0x2552, 0x2553, 0x256B, 0x256A, 0x2518, 0x250C, 0x2588, 0x2584, 0x258C, 0x2590, 0x2580,
    0x03B1, 0x00DF, 0x0393, 0x03C0, 0x03A3, 0x03C3, 0x00B5, 0x03C4, 0x03A6, 0x0398, 0x03A9, 0x03B4,
    0x221E, 0x03C6, 0x03B5, 0x2229, 0x2261, 0x00B1, 0x2265, 0x2264, 0x2320, 0x2321, 0x00F7, 0x2248,
    0x00B0, 0x2219, 0x00B7, 0x221A, 0x207F, 0x00B2, 0x25A0, 0x00A0,
};

// The bytes after these are their own code points.
static const uint16_t windows_1252[] = {
    0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178,
};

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
static encoding guess_code_page(const char *text, size_t size)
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
    return for_windows > 0 ? WINDOWS_1252 : CP437;
}

typedef struct decoder {
    const char *at, *end; // A NUL is at the end.
    encoding encoding;
} decoder;

static uint32_t next_unit(decoder *in)
{
    const uint8_t *at = (const uint8_t *)in->at;
    in->at = NDL_MIN(in->at + 1, in->end - 1) + 1;
    return in->encoding == UTF_16_BIG ? (uint32_t)at[0] << 8 | at[1] : ndl_u16_at(at);
}

static uint32_t next_utf16(decoder *in)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF_BITS = 10, HALF = 1 << HALF_BITS, PLANE = 0x10000 };
    uint32_t first = next_unit(in);
    if (first < HIGH || first >= LOW + HALF)
        return first;
    uint32_t second = first < LOW && in->at < in->end ? next_unit(in) : 0;
    return second - LOW < HALF ? PLANE + ((first - HIGH) << HALF_BITS) + second - LOW : REPLACEMENT;
}

static uint32_t next_code(decoder *in)
{
    if (in->encoding == UTF_16_LITTLE || in->encoding == UTF_16_BIG)
        return next_utf16(in);
    uint32_t code = (uint8_t)*in->at, high = code - FIRST_HIGH_BYTE;
    size_t length = 1;
    if (code >= FIRST_HIGH_BYTE && in->encoding == UTF_8)
        code = (length = ndl_utf8_decode(in->at, &code)) ? code : REPLACEMENT;
    else if (code >= FIRST_HIGH_BYTE && in->encoding == CP437)
        code = cp437[high];
    else if (high < NDL_COUNT(windows_1252))
        code = windows_1252[high];
    in->at += NDL_MAX(length, 1U);
    return code;
}

static decoder start_decoding(const char *text, size_t size)
{
    ndl_bytes bytes = {(const uint8_t *)text, size};
    if (ndl_starts_with(bytes, "\xFF\xFE", 2))
        return (decoder){text + 2, text + size, UTF_16_LITTLE};
    if (ndl_starts_with(bytes, "\xFE\xFF", 2))
        return (decoder){text + 2, text + size, UTF_16_BIG};
    if (ndl_utf8_mark_size(bytes))
        return (decoder){text + ndl_utf8_mark_size(bytes), text + size, UTF_8};
    const char *stop = memchr(text, END_OF_DOS_FILE, size);
    size_t used = stop ? (size_t)(stop - text) : size;
    bool valid = is_utf8(text, used, used == NDL_MAX_TEXT_FILE_SIZE ? MOST_BYTES_PER_BYTE : 0);
    return (decoder){text, text + used, valid ? UTF_8 : guess_code_page(text, used)};
}

const char *ndl_decode_text(ndl_arena *arena, ndl_bytes bytes)
{
    size_t size = NDL_MIN(bytes.size, (size_t)NDL_MAX_TEXT_FILE_SIZE);
    const char *copy = ndl_arena_text(arena, size ? (const char *)bytes.data : "", size);
    char *text = NDL_NEW(arena, char, 1 + MOST_BYTES_PER_BYTE * size), *out = text;
    if (!copy || !text)
        return NULL;
    bool after_return = false, in_escape = false; // Bulletin boards coloured text with ANSI codes.
    for (decoder in = start_decoding(copy, size); in.at < in.end;) {
        uint32_t code = next_code(&in);
        if (code == '\r' || code == '\n') {
            // Converting a file twice leaves CR CR LF, which is still one break.
            if (!after_return || (code == '\r' && *in.at != '\n'))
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
    char *text = NDL_NEW(arena, char, 1 + MOST_BYTES_PER_BYTE * size), *out = text;
    for (decoder in = {name, name + size, UTF_8}; text && in.at < in.end;) {
        uint32_t code; // A DOS name may lie in a folder whose name is UTF-8.
        in.encoding = ndl_utf8_decode(in.at, &code) ? UTF_8 : CP437;
        out = ndl_utf8_encode(out, next_code(&in));
    }
    return text;
}

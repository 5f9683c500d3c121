#include "base/text.h"

#include <stdio.h>

const char *ndl_version(void)
{
    return NDL_VERSION_TEXT;
}

ndl_name ndl_name_of(const char *text)
{
    ndl_name name = {{0}};
    for (size_t i = 0; i < NDL_NAME_LENGTH && text[i]; i++)
        name.text[i] = ndl_upper(text[i]);
    return name;
}

bool ndl_equal_ignoring_case(const char *a, const char *b)
{
    for (; ndl_upper(*a) == ndl_upper(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

bool ndl_name_is(ndl_name name, const char *text)
{
    return ndl_equal_ignoring_case(name.text, text);
}

size_t ndl_utf8_decode(const char *text, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return 0;
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < smallest[length] || value > 0x10FFFF || is_surrogate)
        return 0;
    *code = value;
    return length;
}

char *ndl_utf8_encode(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return out;
}

bool ndl_is_control(uint32_t code)
{
    bool reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || reorders_text;
}

char *ndl_printable(char *out, size_t size, const char *text)
{
    size_t used = 0;
    while (*text) {
        uint32_t code;
        size_t length = ndl_utf8_decode(text, &code);
        bool plain = length && !ndl_is_control(code);
        size_t needed = plain ? length : sizeof "\\xNN" - 1;
        if (used + needed >= size)
            break;
        if (plain)
            memcpy(out + used, text, length);
        else
            snprintf(out + used, size - used, "\\x%02X", (unsigned)(uint8_t)*text);
        used += needed;
        text += plain ? length : 1;
    }
    out[used] = 0;
    return out;
}

char *ndl_trim(char *text)
{
    text += strspn(text, NDL_BLANKS);
    size_t length = strlen(text);
    while (length && strchr(NDL_BLANKS, text[length - 1]))
        text[--length] = '\0';
    return text;
}

// Quoting text for the commands that are printed with peaks.
#include <stdio.h>

#include "base/text.h"
#include "nodeline/limits.h"

static bool is_printable(const char *text)
{
    uint32_t code;
    for (size_t length; *text; text += length)
        if (!(length = ndl_utf8_decode(text, &code)) || ndl_is_control(code))
            return false;
    return true;
}

static bool is_plain(char c)
{
    return ndl_is_digit(c) || ndl_is_letter(c) || strchr("_-+./,:", c);
}

char *ndl_shell_word(char *out, const char *text)
{
    bool plain = *text, escaped = !is_printable(text);
    for (const char *c = text; *c; c++)
        plain &= is_plain(*c);
    if (plain)
        return memcpy(out, text, strlen(text) + 1);

    // Only the $'...' form can spell out a byte.
    char *at = out + snprintf(out, sizeof "$'", escaped ? "$'" : "'");
    for (; *text; text++) {
        if (escaped && !is_plain(*text))
            at += snprintf(at, sizeof "\\000", "\\%03o", (unsigned)(uint8_t)*text);
        else if (*text == '\'')
            at += snprintf(at, sizeof "'\\''", "'\\''");
        else
            *at++ = *text;
    }
    memcpy(at, "'", sizeof "'");
    return out;
}

#include "base/markup.h"

#include "base/text.h"

void ndl_html_text(ndl_writer *w, const char *text)
{
    while (*text) {
        uint32_t code;
        size_t length = ndl_utf8_decode(text, &code);
        bool is_in_xml = code != 0xFFFE && code != 0xFFFF;
        if (!length || ndl_is_control(code) || !is_in_xml) {
            ndl_write_format(w, "\\x%02X", (unsigned)(uint8_t)*text++);
            continue;
        }
        if (strchr("<>&\"'", *text))
            ndl_write_format(w, "&#%d;", *text);
        else
            ndl_write_bytes(w, text, length);
        text += length;
    }
}

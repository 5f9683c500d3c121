#include "platform/encodings.h"

#include <iconv.h>

#include "base/memory.h"
#include "base/text.h"

enum { REPLACEMENT = 0xFFFD };

char *ndl_to_utf8(char *out, ndl_encoding encoding, ndl_bytes text)
{
    static const char *const names[] = {"UTF-16LE", "UTF-16BE", "CP437", "WINDOWS-1252"};
    iconv_t converter = iconv_open("UTF-8", names[encoding]);
    if ((intptr_t)converter == -1)
        return NULL;
    char *in = (char *)text.data, *end = out + NDL_MOST_UTF8_PER_BYTE * text.size;
    for (size_t left = text.size; left;) {
        size_t room = (size_t)(end - out);
        if (iconv(converter, &in, &left, &out, &room) == (size_t)-1) {
            size_t unit = NDL_MIN(left, encoding <= NDL_UTF_16_BIG ? 2U : 1U);
            in += unit;
            left -= unit;
            out = ndl_utf8_encode(out, REPLACEMENT);
        }
    }
    iconv_close(converter);
    return out;
}

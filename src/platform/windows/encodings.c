#include "platform/encodings.h"

#include <stdlib.h>
#include <windows.h>

char *ndl_to_utf8(char *out, ndl_encoding encoding, ndl_bytes text)
{
    int size = (int)text.size, count = size / 2, is_big = encoding == NDL_UTF_16_BIG;
    WCHAR *wide = malloc(sizeof *wide * (text.size + 1));
    if (!wide)
        return NULL;
    if (encoding > NDL_UTF_16_BIG) {
        count = MultiByteToWideChar(encoding == NDL_CP437 ? 437 : 1252, 0, (const char *)text.data,
                                    size, wide, size);
    } else {
        for (int i = 0; i < count; i++)
            wide[i] = (WCHAR)(text.data[2 * i + is_big] | text.data[2 * i + !is_big] << 8);
    }
    out += WideCharToMultiByte(CP_UTF8, 0, wide, count, out, NDL_MOST_UTF8_PER_BYTE * size, NULL,
                               NULL);
    free(wide);
    return out;
}

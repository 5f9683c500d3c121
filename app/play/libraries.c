#include "play/libraries.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool play_fail(ndl_error *err, const char *format, ...)
{
    char text[sizeof err->message];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    *err = (ndl_error){.status = NDL_ERROR_IO, .index = NDL_NONE};
    ndl_printable(err->message, sizeof err->message, text);
    return false;
}

bool play_load_library(const char *const *files, const play_symbol *symbols, ndl_error *err)
{
    void *library = NULL;
    for (size_t i = 0; files[i] && !library; i++)
        library = dlopen(files[i], RTLD_NOW);
    if (!library)
        return play_fail(err, "%s is not installed", files[0]);
    for (; symbols->name; symbols++) {
        void *function = dlsym(library, symbols->name);
        if (!function)
            return play_fail(err, "%s is too old: it lacks %s", files[0], symbols->name);
        memcpy(symbols->pointer, &function, sizeof function);
    }
    return true;
}

#include "play/folders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
static play_path under(const char *variable, const char *usual, const char *leaf, const char *more)
{
    (void)variable, (void)usual;
    const char *data = getenv("APPDATA");
    int length = (int)(strrchr(_pgmptr, '\\') - _pgmptr);
    play_path path;
    snprintf(path.text, sizeof path.text, "%.*s/portable.txt", length, _pgmptr);
    if (data && access(path.text, F_OK) != 0)
        snprintf(path.text, sizeof path.text, "%s/Nodeline/%s%s", data, leaf, more);
    else
        snprintf(path.text, sizeof path.text, "%.*s/%s%s", length, _pgmptr, leaf, more);
    ndl_turn_backslashes(path.text);
    return path;
}
#else
// The XDG specification has a relative path in its variables ignored.
static play_path under(const char *variable, const char *usual, const char *leaf, const char *more)
{
    const char *base = getenv(variable), *home = getenv("HOME");
    play_path path;
    if (base && *base == '/')
        snprintf(path.text, sizeof path.text, "%s/nodeline/%s%s", base, leaf, more);
    else
        snprintf(path.text, sizeof path.text, "%s/%s/nodeline/%s%s", home && *home ? home : ".",
                 usual, leaf, more);
    return path;
}
#endif

play_path play_settings_path(void)
{
    return under("XDG_CONFIG_HOME", ".config", "settings.cfg", "");
}

play_path play_screenshot_folder(void)
{
    return under("XDG_DATA_HOME", ".local/share", "screenshots", "");
}

play_path play_autoload_folder(const char *name)
{
    return under("XDG_DATA_HOME", ".local/share", "autoload/", name);
}

play_path play_save_folder(const ndl_stack *stack)
{
    const char *path = ndl_stack_iwad(stack)->path, *slash = strrchr(path, '/');
    return under("XDG_DATA_HOME", ".local/share", "saves/", slash ? slash + 1 : path);
}

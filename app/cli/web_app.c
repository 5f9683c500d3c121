#include "cli/web_app.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/paths.h"

static bool holds_app(const play_path *folder)
{
    char path[sizeof folder->text + 16];
    snprintf(path, sizeof path, "%s/nodeline.wasm", folder->text);
    return access(path, R_OK) == 0;
}

// Empty if the system does not say.
static play_path program_path(void)
{
    play_path path = {""};
#ifdef _WIN32
    snprintf(path.text, sizeof path.text, "%s", _pgmptr);
    ndl_turn_backslashes(path.text);
#else
    if (readlink("/proc/self/exe", path.text, sizeof path.text - 1) < 0)
        path.text[0] = 0;
#endif
    return path;
}

bool cli_find_web_app(const cli_args *args, play_path *folder)
{
    static const char *const places[] = {"web/site", "../share/nodeline/web"};
    if (cli_has(args, "app")) {
        snprintf(folder->text, sizeof folder->text, "%s", cli_text(args, "app"));
        return holds_app(folder) ||
               !cli_fail("%s: the browser's app is not there: it has no nodeline.wasm",
                         folder->text);
    }
    play_path program = program_path();
    int length = (int)(cli_last_name(program.text) - program.text);
    for (size_t i = 0; i < CLI_COUNT(places) && length; i++) {
        snprintf(folder->text, sizeof folder->text, "%.*s%s", length, program.text, places[i]);
        if (holds_app(folder))
            return true;
    }
    return !cli_fail("the browser's app is not beside this program; build it with 'scripts/cross "
                     "web', or name its folder with --app");
}

// nodeline serve: the browser's app, with local files and IWADs.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/demo/child.h"
#include "cli/paths.h"
#include "cli/serve/server.h"
#include "cli/web_app.h"

#ifdef CLI_WITH_SERVER

// A browser keeps saves by address, so the port is the same each time.
enum { USUAL_PORT = 16661 };

static const char *namesake(const ndl_path_list *list, const char *path)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (!strcmp(cli_last_name(list->paths[i]), cli_last_name(path)))
            return list->paths[i];
    return NULL;
}

static bool add(ndl_path_list *list, const char *path)
{
    struct stat info;
    ndl_error err;
    if (stat(path, &info) != 0 || access(path, R_OK) != 0)
        return !cli_fail("%s: cannot open: %s", path, strerror(errno));
    if (!S_ISREG(info.st_mode))
        return !cli_fail("%s: only a file can be served, not a folder or a pipe", path);
    if (namesake(list, path))
        return !cli_fail("%s and %s have the same name, and the app knows files by name",
                         namesake(list, path), path);
    return !ndl_path_list_add(list, path, &err) || !cli_report(&err);
}

static bool list_games(const cli_args *args, cli_served *served)
{
    static const char *const extensions[] = {".wad", NULL};
    const char *chosen = cli_text(args, "iwad");
    play_path found;
    served->is_game_chosen = chosen;
    if (chosen &&
        !add(&served->games, ndl_find_file(chosen, extensions, found.text, sizeof found.text)))
        return false;
    ndl_path_list local = {0};
    ndl_error err;
    bool ok = !ndl_list_iwads(&local, &err) || !cli_report(&err);
    for (uint32_t i = 0; i < local.count && ok; i++)
        ok = namesake(&served->games, local.paths[i]) || add(&served->games, local.paths[i]);
    ndl_path_list_free(&local);
    if (ok && !served->games.count)
        cli_warn(
            "no IWAD was found; install Freedoom, name one with --iwad, or drop one on the page");
    return ok;
}

static void open_in_browser(char *address)
{
#ifdef __APPLE__
    char opener[] = "open";
#else
    char opener[] = "xdg-open";
#endif
    demo_child child;
    if (demo_child_start((char *[]){opener, address, NULL}, &child) || !demo_child_finish(&child))
        cli_warn("%s did not open a browser; go to the address yourself", opener);
}

static int serve(const cli_args *args, const cli_served *served, uint16_t port)
{
    ndl_error err;
    if (!cli_start_server(served, &port, &err))
        return cli_report(&err);
    char address[32];
    snprintf(address, sizeof address, "http://127.0.0.1:%u/", port);
    printf("Serving %s to this computer only. Ctrl+C stops.\n", address);
    fflush(stdout);
    if (!cli_has(args, "no-open"))
        open_in_browser(address);
    for (;;)
        pause();
}

static int run(const cli_args *args)
{
    play_path app;
    cli_served served = {.app = app.text};
    int64_t port = USUAL_PORT;
    bool ok = cli_integer(args, "port", 0, UINT16_MAX, &port);
    for (size_t i = 0; i < args->word_count && ok; i++)
        ok = add(&served.files, args->words[i]);
    ok = ok && cli_find_web_app(args, &app) && list_games(args, &served);
    int status = ok ? serve(args, &served, (uint16_t)port) : CLI_UNUSABLE;
    ndl_path_list_free(&served.files);
    ndl_path_list_free(&served.games);
    return status;
}

#else

static int run(const cli_args *args)
{
    (void)args;
    return cli_fail(
        "this nodeline was built without libmicrohttpd; any static server can serve the "
        "app's folder instead");
}

#endif

static const cli_option options[] = {
    CLI_OPTION_IWAD,
    {"port", 0, "N", "the port on 127.0.0.1 (default: 16661; 0: any free one)"},
    {"no-open", 0, NULL, "only print the address"},
    {"app", 0, "DIR", "the built app (default: the one beside this program)"},
    {0},
};

const cli_command cli_command_serve = {
    .name = "serve",
    .summary = "check, walk and play files in a browser, on this computer",
    .usage = "[FILE...] [--iwad FILE] [--port N]",
    .description = "Opens Nodeline's browser app with the FILEs, which are WADs, zips, patches or\n"
                   "demos, and with the IWADs that are installed. Reloading the page reads them\n"
                   "again. Other computers cannot connect, but other users of this one can.\n",
    .examples = "nodeline serve\n"
                "nodeline serve textures.wad mymap.wad --iwad doom2.wad\n",
    .options = options,
    .run = run,
};

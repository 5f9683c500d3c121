// What each address stands for.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/cli.h"
#include "cli/paths.h"
#include "cli/serve/server.h"

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) ? NULL : text + strlen(start);
}

static bool find_listed(const ndl_path_list *list, const char *name, char *path, size_t size)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (!strcmp(cli_last_name(list->paths[i]), name))
            return (size_t)snprintf(path, size, "%s", list->paths[i]) < size;
    return false;
}

static const char *of_app(const char *address)
{
    return strcmp(address, "/") ? address : "/index.html";
}

bool cli_served_path(const cli_served *served, const char *address, char *path, size_t size)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789._-/";
    if (after(address, "/games/"))
        return find_listed(&served->games, after(address, "/games/"), path, size);
    if (after(address, "/files/"))
        return find_listed(&served->files, after(address, "/files/"), path, size);
    address = of_app(address);
    return address[0] == '/' && !address[strspn(address, plain)] && !strstr(address, "/.") &&
           (size_t)snprintf(path, size, "%s%s", served->app, address) < size;
}

const char *cli_content_type(const char *address)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css"},
                                           {".js", "text/javascript"},
                                           {".wasm", "application/wasm"},
                                           {".svg", "image/svg+xml"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".json", "application/json"}};
    bool is_users = after(address, "/games/") || after(address, "/files/");
    for (size_t i = 0; i < CLI_COUNT(types) && !is_users; i++)
        if (cli_has_extension(of_app(address), types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static void write_to_stream(void *stream, const char *text, size_t size)
{
    fwrite(text, 1, size, stream);
}

static void put_names(ndl_json *json, const char *key, const ndl_path_list *list)
{
    ndl_json_array(json, key);
    for (uint32_t i = 0; i < list->count; i++)
        ndl_json_string(json, NULL, cli_last_name(list->paths[i]));
    ndl_json_end_array(json);
}

char *cli_site_json(const cli_served *served, size_t *size)
{
    char *text = NULL;
    ndl_json json = {.write = write_to_stream, .context = open_memstream(&text, size)};
    if (!json.context)
        return NULL;
    ndl_json_object(&json, NULL);
    ndl_json_int(&json, "format", 1);
    put_names(&json, "games", &served->games);
    put_names(&json, "files", &served->files);
    if (served->is_game_chosen)
        ndl_json_string(&json, "iwad", cli_last_name(served->games.paths[0]));
    ndl_json_end_object(&json);
    fclose(json.context);
    return text;
}

bool cli_is_loopback_host(const char *host)
{
    size_t length = host ? strcspn(host, ":") : 0;
    return length == strlen("localhost") &&
           (!strncasecmp(host, "localhost", length) || !strncmp(host, "127.0.0.1", length));
}

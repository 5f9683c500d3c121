// A server on loopback for the browser's app, some IWADs and some files.
#ifndef CLI_SERVE_SERVER_H
#define CLI_SERVE_SERVER_H

#include "nodeline/stack.h"

// No two of a list have the same last name. It is all read for as long as the program runs.
typedef struct cli_served {
    const char *app; // A folder.
    ndl_path_list games, files;
    bool is_game_chosen; // The first is to be used, whatever the maps.
} cli_served;

// Serves on a thread of its own. With a port of 0, sets it to any free one.
bool cli_start_server(const cli_served *served, uint16_t *port, ndl_error *err);

// ---- routes.c ----

// The file that an address such as "/games/doom2.wad" stands for. False if there can be none.
bool cli_served_path(const cli_served *served, const char *address, char *path, size_t size);

// A user's file is never a page, whatever it is called.
const char *cli_content_type(const char *address);

// What the app reads as site.json. The caller frees it. NULL if memory runs out.
char *cli_site_json(const cli_served *served, size_t *size);

// Whether a Host header, which may be NULL, names this computer. Another name would be some web
// page's own, pointed here to read the files.
bool cli_is_loopback_host(const char *host);

#endif

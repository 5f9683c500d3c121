// HTTP, through libmicrohttpd.
#include "cli/serve/server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "play/folders.h"
#include "play/libraries.h"

// clang-format off
#define MHD_FUNCTIONS(X) \
    X(MHD_start_daemon) X(MHD_get_daemon_info) X(MHD_lookup_connection_value) \
    X(MHD_create_response_from_fd64) X(MHD_create_response_from_buffer) \
    X(MHD_add_response_header) X(MHD_queue_response) X(MHD_destroy_response)
// clang-format on
static struct {
    MHD_FUNCTIONS(PLAY_POINTER)
} library;

enum { IDLE_SECONDS = 60 };

static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status,
                                     const char *type, struct MHD_Response *response)
{
    if (!response)
        return MHD_NO;
    library.MHD_add_response_header(response, "Content-Type", type);
    library.MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    library.MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    // So that reloading the page shows a file as it was last saved.
    library.MHD_add_response_header(response, "Cache-Control", "no-store");
    enum MHD_Result result = library.MHD_queue_response(connection, status, response);
    library.MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why)
{
    return send_response(
        connection, status, "text/plain",
        library.MHD_create_response_from_buffer(strlen(why), (void *)why, MHD_RESPMEM_PERSISTENT));
}

// NULL unless it is a file that can be read.
static struct MHD_Response *response_from_file(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat info;
    struct MHD_Response *response = NULL;
    if (file >= 0 && fstat(file, &info) == 0 && S_ISREG(info.st_mode))
        response = library.MHD_create_response_from_fd64((uint64_t)info.st_size, file);
    if (file >= 0 && !response)
        close(file);
    return response;
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *address,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, // NOLINT(readability-non-const-parameter)
                              void **request)
{
    (void)version, (void)upload, (void)upload_size, (void)request;
    const cli_served *served = context;
    if (!cli_is_loopback_host(
            library.MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "Use the address that nodeline printed.\n");
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "Nothing can be sent here.\n");
    size_t size;
    char *json = strcmp(address, "/site.json") ? NULL : cli_site_json(served, &size);
    if (json)
        return send_response(
            connection, MHD_HTTP_OK, cli_content_type(address),
            library.MHD_create_response_from_buffer(size, json, MHD_RESPMEM_MUST_FREE));
    play_path path;
    struct MHD_Response *response = cli_served_path(served, address, path.text, sizeof path.text)
                                        ? response_from_file(path.text)
                                        : NULL;
    return response ? send_response(connection, MHD_HTTP_OK, cli_content_type(address), response)
                    : refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such file.\n");
}

bool cli_start_server(const cli_served *served, uint16_t *port, ndl_error *err)
{
    static const char *const files[] = {
        PLAY_LIBRARY("libmicrohttpd.so.12", "libmicrohttpd-12.dll", "libmicrohttpd.12.dylib"),
        NULL};
    static const play_symbol symbols[] = {MHD_FUNCTIONS(PLAY_SYMBOL){0}};
    if (!play_load_library(files, symbols, err))
        return false;
    signal(SIGPIPE, SIG_IGN);
    struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon = library.MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD, *port, NULL, NULL, answer, (void *)served,
        MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_END);
    if (!daemon)
        return play_fail(err, "cannot serve on port %u: %s; choose another with --port", *port,
                         strerror(errno));
    *port = library.MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return true;
}

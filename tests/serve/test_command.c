// nodeline serve, on a port of loopback that it chooses.
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/testing.h"

static pid_t server;
static uint16_t port;

static int start_server(void **state)
{
    (void)state;
    const char *app = scratch_path("app");
    int ends[2];
    require(mkdir(app, 0700) == 0 && pipe(ends) == 0);
    scratch_file("app/nodeline.wasm", "program", 7);
    scratch_file("app/index.html", "page", 4);
    scratch_file("app/.hidden", "secret", 6);
    scratch_file("secret.txt", "secret", 6);
    const char *map = scratch_file("my \"m\xC3\xA4p\".html", "PWAD", 4),
               *game = scratch_file("game.wad", "IWAD", 4);
    if (!(server = fork())) {
        dup2(ends[1], STDOUT_FILENO);
        execl(PROGRAM_PATH, "nodeline", "serve", map, "--iwad", game, "--app", app, "--port", "0",
              "--no-open", NULL);
        _exit(1);
    }
    close(ends[1]);
    char line[128] = "";
    require(read(ends[0], line, sizeof line - 1) > 0);
    close(ends[0]);
    const char *address = strstr(line, "http://127.0.0.1:");
    require(address);
    port = (uint16_t)strtol(strrchr(address, ':') + 1, NULL, 10);
    return 0;
}

static int stop_server(void **state)
{
    (void)state;
    return kill(server, SIGTERM) != 0 || waitpid(server, NULL, 0) != server;
}

// The whole answer, which lasts until the next.
static const char *ask_as(const char *method, const char *path, const char *host)
{
    static char answer[4096];
    struct sockaddr_in to = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    require(connection >= 0 && connect(connection, (struct sockaddr *)&to, sizeof to) == 0);
    dprintf(connection, "%s %s HTTP/1.1\r\nHost: %s:%u\r\nConnection: close\r\n\r\n", method, path,
            host, port);
    size_t size = 0;
    for (ssize_t got; (got = read(connection, answer + size, sizeof answer - 1 - size)) > 0;)
        size += (size_t)got;
    answer[size] = 0;
    close(connection);
    return answer;
}

static const char *get(const char *path)
{
    return ask_as("GET", path, "127.0.0.1");
}

TEST(the_app_the_files_and_the_game_are_served_as_they_now_are)
{
    assert_contains(get("/?walk=MAP01"), "\r\n\r\npage");
    assert_contains(get("/"), "Content-Type: text/html");
    assert_contains(get("/games/game.wad"), "\r\n\r\nIWAD");
    json_t *site = parse_report(strstr(get("/site.json"), "\r\n\r\n"));
    assert_string_equal(json_string_value(json_object_get(site, "iwad")), "game.wad");
    assert_string_equal(json_string_value(json_array_get(json_object_get(site, "files"), 0)),
                        "my \"m\xC3\xA4p\".html");
    json_decref(site);

    scratch_file("my \"m\xC3\xA4p\".html", "saved again", 11);
    const char *file = get("/files/my%20%22m%C3%A4p%22.html");
    assert_contains(file, "\r\n\r\nsaved again");
    assert_contains(file, "Content-Type: application/octet-stream");
}

TEST(nothing_else_is_served_and_nothing_to_a_page_of_another_name)
{
    const char *const paths[] = {"/../secret.txt",
                                 "/%2e%2e/secret.txt",
                                 "/files/secret.txt",
                                 "/files/../secret.txt",
                                 "/games/",
                                 "/.hidden",
                                 "//",
                                 "/..%5csecret.txt"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        assert_contains(get(paths[i]), "HTTP/1.1 404");
    assert_contains(ask_as("GET", "/games/game.wad", "localhost.example"), "HTTP/1.1 403");
    assert_contains(ask_as("GET", "/games/game.wad", "localhost"), "HTTP/1.1 200");
    assert_contains(ask_as("PUT", "/games/game.wad", "localhost"), "HTTP/1.1 405");
}

TEST(it_listens_on_loopback_alone)
{
    char any[32], loopback[32];
    snprintf(any, sizeof any, " 00000000:%04X ", port);
    snprintf(loopback, sizeof loopback, " %08X:%04X ", htonl(INADDR_LOOPBACK), port);
    const char *sockets = run_program((const char *[]){"cat", "/proc/net/tcp", NULL}).out;
    assert_contains(sockets, loopback);
    assert_null(strstr(sockets, any));
}

TEST(a_port_in_use_a_missing_file_and_two_of_one_name_are_refused)
{
    char taken[8];
    snprintf(taken, sizeof taken, "%u", port);
    const char *app = scratch_path("app"), *game = scratch_path("game.wad");
    const struct {
        run_result run;
        const char *says;
    } cases[] = {
        {run_nodeline("serve", "--no-open", "--app", app, "--port", taken), "in use"},
        {run_nodeline("serve", "--no-open", "--app", app, "absent.wad"), "absent.wad: cannot open"},
        {run_nodeline("serve", "--no-open", "--app", app, app), "not a folder"},
        {run_nodeline("serve", "--no-open", "--app", app, game, game), "same name"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(cases[i].run.status, 2);
        assert_contains(cases[i].run.err, cases[i].says);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_app_the_files_and_the_game_are_served_as_they_now_are),
        cmocka_unit_test(nothing_else_is_served_and_nothing_to_a_page_of_another_name),
        cmocka_unit_test(it_listens_on_loopback_alone),
        cmocka_unit_test(a_port_in_use_a_missing_file_and_two_of_one_name_are_refused),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}

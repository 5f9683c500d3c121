// Real processes, on 127.0.0.1 only. NETWORK_DEMOS=all plays every multiplayer reference demo to
// its end; any other value plays those whose names hold it.
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <zlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "build/building.h"
#include "network/hosting.h"
#include "network/relay.h"
#include "nodeline/demo.h"
#include "nodeline/file.h"
#include "support/sketch.h"

enum { LONGEST_GAME_MS = 240000, MOST_WORDS = 32, SHORT_DEMO_TICS = 250, DEMO_HEADER_SIZE = 13 };

static const relay_options bad_line = {.loss = 10, .least_delay = 50, .most_delay = 150};

typedef struct match {
    const char *iwad, *demo;
    uint32_t players;
    const char *flags[8]; // For everyone.
    const relay_options *relay;
} match;

static const char *output_of(uint32_t process, const char *extension)
{
    char name[32];
    snprintf(name, sizeof name, "player%u.%s", process, extension);
    return scratch_path(name);
}

// The host is the one with no address.
static running_game start_player(const match *m, uint32_t process, const char *address)
{
    const char *argv[MOST_WORDS] = {PROGRAM_PATH,  "play",  "--bind",  "127.0.0.1",
                                    "-iwad",       m->iwad, "--trace", output_of(process, "tsv"),
                                    "--autopilot", m->demo, "-record", output_of(process, "lmp")};
    remove(output_of(process, "tsv"));
    size_t count = 0;
    while (argv[count])
        count++;
    for (const char *const *flag = m->flags; *flag; flag++)
        argv[count++] = *flag;
    argv[count++] = address ? "--join" : "--host";
    argv[count++] = address ? address : "--port";
    argv[count] = address ? NULL : "0";
    return launch_game(argv);
}

static void await_success(running_game *game, relay *line, uint64_t deadline)
{
    int status = 0;
    while (waitpid(game->process, &status, WNOHANG) == 0) {
        if (relay_clock_ms() > deadline)
            kill(game->process, SIGKILL);
        relay_serve(line);
    }
    if (!WIFEXITED(status) || WEXITSTATUS(status) != 0)
        fail_test(__FILE__, __LINE__, "status %d: %s", status, read_file(game->messages).data);
}

static void play_match(const match *m)
{
    // A recording never replaces an earlier one.
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        remove(output_of(i, "lmp"));
    }
    running_game games[NDL_MAX_PLAYERS] = {start_player(m, 0, NULL)};
    relay_options options = m->relay ? *m->relay : (relay_options){0};
    options.host_port = await_port(games);
    relay *line = relay_open(options);
    for (uint32_t i = 1; i < m->players; i++)
        games[i] = start_player(
            m, i, loopback_address(m->relay ? relay_port(line) : options.host_port).text);
    uint64_t deadline = relay_clock_ms() + LONGEST_GAME_MS;
    for (uint32_t i = m->players; i-- > 0;) // A host waits for ever for a guest that has failed.
        await_success(&games[i], line, deadline);
    assert_int_equal(relay_lost(line) > 0, options.loss > 0);
    relay_close(line);
}

static void assert_traces_are(const match *m, const char *expected)
{
    for (uint32_t i = 0; i < m->players; i++)
        assert_same_files(output_of(i, "tsv"), expected);
}

// Four players who run about, shoot, and come back to life.
static const char *brawl(uint32_t tics)
{
    const ndl_rules rules = {
        .skill = 4, .episode = 1, .map = 1, .mode = NDL_MODE_ALTDEATH, .players = 15};
    ndl_recorder *recorder;
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_recorder_create(&rules, 0, false, &recorder, &err));
    for (uint64_t random = 1; tics--;) {
        ndl_command commands[NDL_MAX_PLAYERS] = {{0}};
        for (ndl_command *c = commands; c < commands + NDL_MAX_PLAYERS; c++) {
            c->forward = (int8_t)ndl_random_below(&random, 30);
            c->turn = (int16_t)ndl_random_below(&random, 2000);
            c->buttons = (uint8_t)ndl_random_below(&random, 4);
        }
        ndl_recorder_add(recorder, commands);
    }
    assert_ok(ndl_recorder_encode(recorder, &file, &err));
    const char *path = scratch_file("brawl.lmp", file.data, file.size);
    ndl_buffer_free(&file);
    ndl_recorder_free(recorder);
    return path;
}

static void assert_plays_as_alone(const match *m)
{
    const char *alone = scratch_path("alone.tsv");
    assert_int_equal(run_nodeline("demo", m->demo, "--iwad", m->iwad, "--trace", alone).status, 0);
    play_match(m);
    assert_traces_are(m, alone);
    assert_same_files(output_of(0, "lmp"), m->demo);
}

TEST(four_processes_play_through_loss_and_delay_and_never_send_the_password)
{
    relay_options line = bad_line;
    line.secret = "swordfish";
    assert_plays_as_alone(&(match){
        freedoom_path("freedm"), brawl(SHORT_DEMO_TICS), 4, {"--password", line.secret}, &line});
}

TEST(a_game_goes_on_through_malformed_and_oversized_datagrams)
{
    const relay_options noisy = {.junk = 12};
    assert_plays_as_alone(
        &(match){freedoom_path("freedm"), brawl(SHORT_DEMO_TICS), 4, {0}, &noisy});
}

static const char *reference_file(const char *name, const char *extension)
{
    char path[256];
    snprintf(path, sizeof path, "demos/%s%s", name, extension);
    return shared_path(path);
}

static const char *reference_trace(const char *name, uint32_t tics)
{
    gzFile packed = gzopen(reference_file(name, ".tsv.gz"), "rb");
    require(packed);
    ndl_writer rows = {0};
    for (char row[256]; gzgets(packed, row, sizeof row) && strtoul(row, NULL, 10) <= tics;)
        ndl_write_text(&rows, row);
    gzclose(packed);
    const char *path = scratch_file("reference.tsv", rows.data, rows.size);
    ndl_writer_free(&rows);
    return path;
}

static void assert_reproduces(const char *name, const char *iwad, uint32_t most_tics,
                              const relay_options *line)
{
    ndl_buffer file = read_file(reference_file(name, ".lmp"));
    ndl_demo demo;
    ndl_error err;
    assert_ok(ndl_demo_parse(name, ndl_buffer_bytes(file), &demo, &err));
    uint32_t tics = NDL_MIN(demo.tic_count, most_tics);
    size_t size = DEMO_HEADER_SIZE + demo.commands.size / demo.tic_count * tics;
    file.data[size] = 0x80;
    const match m = {freedoom_path(iwad), scratch_file("fed.lmp", file.data, size + 1),
                     (uint32_t)__builtin_popcount(demo.rules.players), .relay = line};
    ndl_buffer_free(&file);
    play_match(&m);
    assert_traces_are(&m, reference_trace(name, tics));
}

static void reproduce_all(const char *part_of_name)
{
    FILE *index = fopen(shared_path("demos/index.tsv"), "r");
    require(index);
    int count = 0;
    for (char row[256], name[64], group[32], iwad[32]; fgets(row, sizeof row, index);) {
        if (sscanf(row, "%63s %31s %31[^.]", name, group, iwad) != 3 ||
            (strcmp(group, "coop") != 0 && strcmp(group, "deathmatch") != 0) ||
            !strstr(name, part_of_name))
            continue;
        assert_reproduces(name, iwad, UINT32_MAX, NULL);
        assert_reproduces(name, iwad, UINT32_MAX, &bad_line);
        printf("%s: in sync, directly and through the relay\n", name);
        count++;
    }
    fclose(index);
    assert_true(count > 0);
}

TEST(processes_fed_the_reference_demos_produce_the_reference_traces)
{
    const char *wanted = getenv("NETWORK_DEMOS");
    if (wanted) {
        reproduce_all(strcmp(wanted, "all") == 0 ? "" : wanted);
    } else {
        assert_reproduces("b-fdm-map08-s2-dm4", "freedm", UINT32_MAX, NULL);
        assert_reproduces("b-fd2-map03-s4-coop4", "freedoom2", SHORT_DEMO_TICS, &bad_line);
    }
}

static const char *built_pit(void)
{
    enum { DEATHMATCH_START = 11, ROCKET_LAUNCHER = 2003, SUPER_SHOTGUN = 82 };
    sketch s = sketch_new();
    sketch_box(&s, (point){0, 0}, (point){256, 256}, sketch_sector(&s, 0, 128), NO_SECTOR);
    sketch_box(&s, (point){120, 120}, (point){136, 136}, NO_SECTOR, 0);
    for (int i = 0; i < NDL_MAX_PLAYERS; i++) {
        point corner = {48 + i % 2 * 160, 48 + i / 2 * 160};
        sketch_thing(&s, corner, 1 + i);
        sketch_thing(&s, corner, DEATHMATCH_START);
        sketch_thing(&s, corner, i % 2 ? ROCKET_LAUNCHER : SUPER_SHOTGUN);
    }
    const char *path = sketch_save(&s, "pit.wad");
    sketch_free(&s);
    assert_int_equal(run_nodeline("build", path, "-o", path).status, 0);
    return path;
}

static void assert_same_frags(const char *statistics, const json_t *players)
{
    static const char *const colours[] = {"Green", "Indigo", "Brown", "Red"};
    long total = 0;
    for (size_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        char label[32];
        snprintf(label, sizeof label, "\t%s\t|", colours[i]);
        assert_contains(statistics, label);
        char *at = strstr(statistics, label) + strlen(label);
        long frags = 0;
        for (size_t victim = 0; victim < NDL_MAX_PLAYERS; victim++) {
            long count = strtol(at, &at, 10);
            frags += victim == i ? -count : count;
            total += count;
        }
        assert_int_equal(frags,
                         json_integer_value(json_object_get(json_array_get(players, i), "frags")));
    }
    assert_in_range(total, 10, 1000);
}

TEST(a_guests_recording_ends_with_the_same_frags_in_chocolate_doom)
{
    const char *engine = installed_program("chocolate-doom"), *pit = built_pit();
    const match m = {freedoom_path("freedm"), brawl(NDL_TICS_PER_MINUTE + 10), 4,
                     .flags = {"-file", pit, "-timer", "1"}};
    play_match(&m);
    const char *demo = output_of(2, "lmp"), *dump = scratch_path("statistics.txt");
    require(!setenv("SDL_VIDEODRIVER", "dummy", 1) && !setenv("HOME", scratch_path(""), 1) &&
            !setenv("XDG_DATA_HOME", scratch_path(""), 1));
    run_program((const char *const[]){"timeout", "60", engine, "-iwad", m.iwad, "-file", pit,
                                      "-timer", "1", "-nosound", "-nodraw", "-nogui", "-statdump",
                                      dump, "-timedemo", demo, NULL});
    json_t *report = parse_report(
        run_nodeline("demo", demo, "--iwad", m.iwad, "--file", pit, "--timer", "1", "--json").out);
    const json_t *levels =
        json_object_get(json_array_get(json_object_get(report, "demos"), 0), "levels");
    ndl_buffer statistics = read_file(dump);
    assert_same_frags((const char *)statistics.data,
                      json_object_get(json_array_get(levels, 0), "players"));
    ndl_buffer_free(&statistics);
    json_decref(report);
}

static void assert_refused(const match *guest, uint16_t port, const char *cause)
{
    const char *kept = scratch_file("player1.lmp", "old", 3);
    running_game game = start_player(guest, 1, loopback_address(port).text);
    assert_int_equal(end_game(&game, 0), 2);
    ndl_buffer messages = read_file(game.messages);
    assert_contains((const char *)messages.data, cause);
    ndl_buffer_free(&messages);
    assert_same_files(kept, scratch_file("old", "old", 3));
    assert_false(file_exists(output_of(1, "tsv")));
}

TEST(a_refused_guest_is_told_why_and_writes_nothing)
{
    static const char patch[] = "Thing 1\nHit points = 5\n";
    const char *iwad = freedoom_path("freedm"), *demo = brawl(1);
    const char *path = scratch_file("rules.deh", patch, strlen(patch));
    running_game host =
        start_player(&(match){iwad, demo, .flags = {path, "--password", "a"}}, 0, 0);
    uint16_t port = await_port(&host);
    assert_refused(&(match){iwad, demo, .flags = {path}}, port, "the game needs a password");
    assert_refused(&(match){iwad, demo, .flags = {path, "--password", "b"}}, port,
                   "the password is wrong");
    scratch_file("rules.deh", patch, strlen(patch) - 1);
    assert_refused(&(match){iwad, demo, .flags = {path, "--password", "a"}}, port,
                   "rules.deh differs from the host's file of that name");
    await_message(&host, "Refused a player: rules.deh differs");
    end_game(&host, SIGTERM);
}

TEST(flags_that_make_no_sense_are_refused)
{
    static const char *const cases[][5] = {
        {"add --host or --join", "--players", "2"},
        {"choose one", "--host", "--join", "127.0.0.1"},
        {"from 2 to 4", "--host", "--players", "5"},
        {"from 0 to 65535", "--host", "--port", "65536"},
        {"needs -deathmatch", "--host", "-timer", "5"},
        {"cannot be used in a network game", "--host", "-loadgame", "1"},
        {"port from 1 to 65535", "--join", "127.0.0.1:"},
        {"port from 1 to 65535", "--join", "127.0.0.1:70000"},
    };
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        run_result run = run_nodeline("play", "-iwad", freedoom_path("freedm"), "--bind",
                                      "127.0.0.1", cases[i][1], cases[i][2], cases[i][3]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][0]);
    }
}

TEST(processes_play_heretic_in_co_op_and_deathmatch)
{
    enum { HEADER_SIZE = 7, TICS = 600 };
    static const char *const games[][2] = {{"b-e1m4-s2-coop2", NULL},
                                           {"b-e4m1-s3-dm4", "-deathmatch"}};
    for (size_t i = 0; i < NDL_COUNT(games); i++) {
        char name[64];
        snprintf(name, sizeof name, "heretic/%s.lmp", games[i][0]);
        ndl_buffer file = read_file(shared_path(name));
        ndl_demo demo;
        ndl_error err;
        assert_ok(ndl_demo_parse(name, ndl_buffer_bytes(file), &demo, &err));
        size_t size = HEADER_SIZE + demo.commands.size / demo.tic_count * TICS;
        file.data[size] = 0x80;
        const match m = {shared_path("heretic/blasphem.wad"),
                         scratch_file("fed.lmp", file.data, size + 1),
                         (uint32_t)__builtin_popcount(demo.rules.players),
                         {games[i][1]},
                         NULL};
        ndl_buffer_free(&file);
        const char *alone = scratch_path("alone.tsv");
        assert_int_equal(run_nodeline("demo", m.demo, "--iwad", m.iwad, "--trace", alone,
                                      i ? "--deathmatch" : "--json")
                             .status,
                         0);
        play_match(&m);
        assert_traces_are(&m, alone);
        assert_same_files(output_of(m.players - 1, "lmp"), m.demo);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_processes_play_through_loss_and_delay_and_never_send_the_password),
        cmocka_unit_test(a_game_goes_on_through_malformed_and_oversized_datagrams),
        cmocka_unit_test(processes_fed_the_reference_demos_produce_the_reference_traces),
        cmocka_unit_test(a_guests_recording_ends_with_the_same_frags_in_chocolate_doom),
        cmocka_unit_test(a_refused_guest_is_told_why_and_writes_nothing),
        cmocka_unit_test(flags_that_make_no_sense_are_refused),
        cmocka_unit_test(processes_play_heretic_in_co_op_and_deathmatch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

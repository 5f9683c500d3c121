// `nodeline demo`, and the demo format.
#include <zlib.h>

#include "game/playing.h"

enum { WALK_EXIT = 52, BOOM_SPECIAL = 242 };

static const stretch run_to_exit[] = {{40, {.forward = RUN_SPEED}}, {0}},
                     stand_still[] = {{.tics = 10}, {0}};

// Two rooms with a bonus, and an exit between them.
static const char *exit_wad(int odd_special)
{
    sketch s = sketch_two_rooms();
    s.map.lines[3].special = WALK_EXIT;
    s.map.lines[0].special = odd_special;
    sketch_thing(&s, (point){150, 128}, HEALTH_BONUS);
    sketch_thing(&s, (point){400, 128}, HEALTH_BONUS);
    const char *path = sketch_save(&s, "exit.wad");
    sketch_free(&s);
    return path;
}

#define run_demo(...) run_nodeline("demo", "--iwad", freedoom_path("freedoom2"), __VA_ARGS__)

static json_t *item(json_t *object, const char *list, size_t index)
{
    json_t *found = json_array_get(json_object_get(object, list), index);
    require(found);
    return found;
}

TEST(the_verdict_gives_each_level_its_time_and_scores)
{
    run_result run =
        run_demo(demo_of_stretches("run.lmp", run_to_exit), "--file", exit_wad(0), "--expect-exit");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.err, "");
    assert_contains(run.out, "run.lmp: skill 3, 40 tics (0:01.14)");
    assert_contains(run.out, "  MAP01    0:00.57       0/0       1/2      0/0       0  finished\n");
}

TEST(expect_exit_names_the_unfinished_demo_among_several)
{
    const char *good = demo_of_stretches("run.lmp", run_to_exit),
               *idle = demo_of_stretches("idle.lmp", stand_still);
    assert_int_equal(run_demo(good, idle, "--file", exit_wad(0)).status, 0);
    run_result run = run_demo(good, idle, "--file", exit_wad(0), "--expect-exit", "--json");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "idle.lmp: MAP01 is not finished");
    assert_null(strstr(run.err, "run.lmp"));
    json_t *report = parse_report(run.out);
    assert_true(json_is_true(json_object_get(item(report, "demos", 0), "finished")));
    assert_true(json_is_false(json_object_get(item(report, "demos", 1), "finished")));
    assert_int_equal(integer_at(item(item(report, "demos", 1), "levels", 0), "tics"), 10);
    json_decref(report);
}

TEST(json_follows_secret_exits_and_counts_deaths)
{
    run_result run =
        run_demo(scenario_path("exits-map14", ".lmp"), scenario_path("exits-dm", ".lmp"), "--file",
                 scenario_path("exits2", ".wad"), "--json");
    json_t *report = parse_report(run.out);
    static const char *const route[] = {"MAP14", "MAP15", "MAP31", "MAP32", "MAP16"};
    for (size_t i = 0; i < NDL_COUNT(route); i++) {
        json_t *level = item(item(report, "demos", 0), "levels", i);
        assert_string_equal(json_string_value(json_object_get(level, "map")), route[i]);
        assert_true(i == 0 || i > 2 || json_is_true(json_object_get(level, "secret_exit")));
    }
    json_t *match = item(report, "demos", 1);
    json_int_t deaths = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(match, "levels")); i++) {
        for (size_t player = 0; player < NDL_MAX_PLAYERS; player++)
            deaths += integer_at(item(item(match, "levels", i), "players", player), "deaths");
    }
    assert_int_equal(deaths, 77);
    json_decref(report);
}

TEST(the_trace_is_the_originals_and_never_replaces_an_input)
{
    scenario s;
    open_scenario("exits-map01", &s);
    const char *demo = scratch_file("copy.lmp", s.file.data, s.file.size),
               *wad = scenario_path("exits2", ".wad");
    assert_int_equal(run_demo(demo, "--file", wad, "--trace", scratch_path("t.tsv")).status, 0);
    ndl_buffer trace = read_file(scratch_path("t.tsv"));
    assert_int_equal(crc32_z(0, trace.data, trace.size), s.crc);
    run_result refusal = run_demo(demo, "--file", wad, "--trace", demo);
    assert_int_equal(refusal.status, 2);
    assert_contains(refusal.err, "is an input");
    assert_same_files(demo, scenario_path("exits-map01", ".lmp"));
    ndl_buffer_free(&trace);
    close_scenario(&s);
}

TEST(a_lump_plays_and_an_unknown_name_is_refused)
{
    run_result run = run_demo("demo1", "DEMO9");
    assert_int_equal(run.status, 2);
    assert_contains(run.out, "MAP15    0:40.43    11/140");
    assert_contains(run.err, "DEMO9: there is no such file, nor such a lump");
}

TEST(an_unknown_special_is_a_warning_given_once)
{
    const char *demo = demo_of_stretches("run.lmp", run_to_exit);
    run_result run = run_demo(demo, demo, "--file", exit_wad(BOOM_SPECIAL), "--expect-exit");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "MAP01: linedef 0 has the unknown special 242");
    assert_ptr_equal(strchr(run.err, '\n'), strrchr(run.err, '\n'));
}

TEST(an_overrun_is_reported_with_its_tic)
{
    enum { DOOR = 1 };
    static const stretch press[] = {{.tics = 4}, {1, {.buttons = NDL_BUTTON_USE}}, {0}};
    sketch s = sketch_arena(100);
    s.map.lines[2].special = DOOR;
    run_result run =
        run_demo(demo_of_stretches("press.lmp", press), "--file", sketch_save(&s, "door.wad"));
    assert_contains(run.out, "overrun: one-sided-door, first on tic 5; Doom 1.9 would stop there");
    sketch_free(&s);
}

TEST(a_patch_file_changes_the_game)
{
    static const char patch[] = "Thing 46 (Health Potion)\nBits = SPECIAL\n";
    run_result run = run_demo(demo_of_stretches("run.lmp", run_to_exit), "--file", exit_wad(0),
                              "--deh", scratch_file("p.deh", patch, strlen(patch)));
    assert_contains(run.out, "0/0       0/0      0/0");
    assert_contains(run_demo("DEMO1", "--deh", scratch_file("empty.deh", "", 0)).err,
                    "empty.deh: the patch is empty");
}

static void assert_not_parsed(ndl_bytes bytes, ndl_status status, const char *words)
{
    ndl_demo demo;
    ndl_error err;
    assert_int_equal(ndl_demo_parse("x.lmp", bytes, &demo, &err), status);
    assert_contains(err.message, "x.lmp: ");
    assert_contains(err.message, words);
}

TEST(other_formats_are_refused_by_name)
{
    static const struct {
        uint8_t start[4];
        const char *name;
    } formats[] = {{{201}, "Boom 2.00"},
                   {{214}, "PrBoom"},
                   {{110}, "TASDoom"},
                   {{3}, "Doom 1.2"},
                   {{'F', 'O', 'R', 'M'}, "ZDoom"}};
    for (size_t i = 0; i < NDL_COUNT(formats); i++)
        assert_not_parsed((ndl_bytes){formats[i].start, 4}, NDL_ERROR_UNSUPPORTED, formats[i].name);
    assert_not_parsed((ndl_bytes){(const uint8_t *)"PWAD", 4}, NDL_ERROR_DAMAGED, "a WAD");
    const uint8_t nobody[] = {109, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x80};
    assert_not_parsed((ndl_bytes){nobody, sizeof nobody}, NDL_ERROR_DAMAGED, "not in it");
}

TEST(every_truncation_is_refused_and_a_footer_is_ignored)
{
    ndl_buffer file = read_file(demo_of_stretches("idle.lmp", stand_still));
    for (size_t size = 0; size < file.size; size++)
        assert_not_parsed((ndl_bytes){file.data, size}, NDL_ERROR_DAMAGED, "truncated");
    ndl_demo demo;
    ndl_error err;
    assert_ok(ndl_demo_parse("x.lmp", (ndl_bytes){file.data, file.size + 1}, &demo, &err));
    assert_int_equal(demo.tic_count, 10);
    ndl_buffer_free(&file);
}

static void assert_round_trip(bool has_fine_turns, int16_t rounded_turn)
{
    const ndl_rules rules = {
        .skill = 5, .episode = 2, .map = 3, .mode = NDL_MODE_ALTDEATH, .players = 5, .fast = true};
    ndl_command given[NDL_MAX_PLAYERS] = {{INT8_MIN, 3, -400, .buttons = 9},
                                          {0},
                                          {-7, INT8_MIN, 129, .buttons = 128}},
                read[NDL_MAX_PLAYERS];
    ndl_recorder *recorder;
    ndl_buffer file;
    ndl_demo demo;
    ndl_error err;
    assert_ok(ndl_recorder_create(&rules, 2, has_fine_turns, &recorder, &err));
    ndl_recorder_add(recorder, given);
    assert_ok(ndl_recorder_encode(recorder, &file, &err));
    assert_ok(ndl_demo_parse("x", ndl_buffer_bytes(file), &demo, &err));
    ndl_demo_commands(&demo, 0, read);
    assert_true(demo.tic_count == 1 && demo.viewpoint == 2 && demo.rules.players == 5 &&
                demo.rules.fast && demo.rules.skill == 5 && demo.rules.mode == NDL_MODE_ALTDEATH);
    assert_int_equal(read[0].turn, rounded_turn);
    for (size_t i = 0; i < NDL_MAX_PLAYERS; i++)
        assert_true(read[i].forward == given[i].forward && read[i].right == given[i].right &&
                    read[i].turn == given[i].turn && read[i].buttons == given[i].buttons);
    ndl_buffer_free(&file);
    ndl_recorder_free(recorder);
}

TEST(a_recording_reads_back_as_the_commands_that_were_played)
{
    assert_round_trip(false, -512);
    assert_round_trip(true, -400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verdict_gives_each_level_its_time_and_scores),
        cmocka_unit_test(expect_exit_names_the_unfinished_demo_among_several),
        cmocka_unit_test(json_follows_secret_exits_and_counts_deaths),
        cmocka_unit_test(the_trace_is_the_originals_and_never_replaces_an_input),
        cmocka_unit_test(a_lump_plays_and_an_unknown_name_is_refused),
        cmocka_unit_test(an_unknown_special_is_a_warning_given_once),
        cmocka_unit_test(an_overrun_is_reported_with_its_tic),
        cmocka_unit_test(a_patch_file_changes_the_game),
        cmocka_unit_test(other_formats_are_refused_by_name),
        cmocka_unit_test(every_truncation_is_refused_and_a_footer_is_ignored),
        cmocka_unit_test(a_recording_reads_back_as_the_commands_that_were_played),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

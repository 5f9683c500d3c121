// nodeline playtest, and what the library promises about threads and cancellation.
#include "corridor.h"

static const char *door_map(const char *name, int special)
{
    sketch s = CORRIDOR({.length = 384, .ceiling = 128}, {.length = 16, .special = special},
                        {.length = 384, .ceiling = 128});
    const char *path = sketch_save(&s, name);
    sketch_free(&s);
    return path;
}

#define playtest(...) \
    run_nodeline("playtest", "--iwad", freedoom_path("freedoom2"), "--budget", "1", __VA_ARGS__)

static bool first_map_has(run_result run, const char *key)
{
    json_t *report = parse_report(run.out);
    bool has =
        json_is_true(json_object_get(json_array_get(json_object_get(report, "maps"), 0), key));
    json_decref(report);
    return has;
}

TEST(a_finished_map_leaves_a_demo_a_route_and_a_page)
{
    const char *wad = door_map("door.wad", 1), *demo = scratch_path("a/b/MAP01-skill4-exit.lmp");
    run_result run = playtest(wad, "--demos", scratch_path("a/b"));
    assert_int_equal(run.status, 0);
    assert_contains(run.out, demo);
    assert_int_equal(run_nodeline("demo", demo, "--iwad", freedoom_path("freedoom2"), "--file", wad,
                                  "--expect-exit")
                         .status,
                     0);
    ndl_buffer page = read_file(scratch_path("a/b/playtest-skill4.html"));
    ndl_buffer picture = read_file(scratch_path("a/b/MAP01-skill4.svg"));
    assert_contains((const char *)page.data, "href=\"MAP01-skill4-exit.lmp\"");
    assert_contains((const char *)picture.data, "Route");
    ndl_buffer_free(&page);
    ndl_buffer_free(&picture);
}

TEST(a_demo_is_reused_only_while_it_works)
{
    const char *folder = scratch_path("kept");
    assert_false(
        first_map_has(playtest(door_map("edit.wad", 1), "--demos", folder, "--json"), "reused"));
    assert_true(
        first_map_has(playtest(door_map("edit.wad", 31), "--demos", folder, "--json"), "reused"));
    run_result run = playtest(door_map("edit.wad", 0), "--demos", folder, "--json");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "\"verdict\":\"unfinished\",\"certain\":true,\"demo\":null");
    scratch_file("kept/MAP01-skill4-exit.lmp", "junk", 4);
    assert_int_equal(playtest(door_map("edit.wad", 1), "--demos", folder).status, 0);
}

TEST(mistakes_are_refused_with_their_cause)
{
    const char *wad = door_map("door.wad", 1);
    const char *const cases[][3] = {{"--goal", "exit,trap", "not 'trap'"},
                                    {"--skill", "6", "--skill"},
                                    {"--complevel", "5", "not '5'"},
                                    {"--map", "MAP99", "MAP99"},
                                    {"--demos", wad, "not a folder"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        run_result run = playtest(wad, cases[i][0], cases[i][1]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][2]);
    }
}

// The second map cannot be finished, so its search runs in batches.
TEST(demos_are_the_same_on_any_number_of_threads)
{
    sketch s = CORRIDOR({.length = 384, .ceiling = 128}, {6000, 0, 128, 90, 1, .sector_tag = 0},
                        {.length = 16, .sector_tag = 1}, {.length = 384, .ceiling = 128});
    s.map.name = ndl_name_of("MAP02");
    const char *wad = sketch_save(&s, "race.wad"), *reports[2];
    sketch_free(&s);
    for (int i = 0; i < 2; i++) {
        const char *out =
            playtest(wad, "--map", "MAP01", "--map", "MAP02", "--monsters", "--json", "--threads",
                     i ? "5" : "1", "--demos", scratch_path(i ? "many" : "once"))
                .out;
        require(reports[i] = strrchr(out, '['));
    }
    assert_string_equal(reports[0], reports[1]); // The work of the last.
    assert_same_files(scratch_path("once/MAP01-skill4-monsters-exit.lmp"),
                      scratch_path("many/MAP01-skill4-monsters-exit.lmp"));
    assert_same_files(scratch_path("once/MAP02-skill4-monsters-furthest.lmp"),
                      scratch_path("many/MAP02-skill4-monsters-furthest.lmp"));
}

static bool allow_one_goal(void *context, uint64_t done, uint64_t total)
{
    *(uint64_t *)context = done;
    return 2 * done < total;
}

TEST(cancelling_keeps_the_results_so_far)
{
    ndl_error err;
    ndl_stack *stack;
    ndl_content *content;
    ndl_playtest *playtest;
    uint64_t done = 0;
    assert_ok(ndl_stack_open(NULL, 0, &(ndl_stack_options){.iwad = freedoom_path("freedoom2")},
                             &stack, &err));
    assert_ok(ndl_content_load(stack, NULL, &content, &err));
    const ndl_playtest_map maps[] = {{.name = "MAP01"}, {.name = "MAP02"}};
    const ndl_playtest_options options = {.threads = 1, .progress = {allow_one_goal, &done}};
    assert_int_equal(ndl_playtest_run(content, maps, 2, &options, &playtest, &err),
                     NDL_ERROR_CANCELLED);
    assert_true(done);
    assert_true(playtest->results[0].exit.is_finished);
    assert_int_equal(playtest->results[1].error.status, NDL_ERROR_CANCELLED);
    ndl_playtest_free(playtest);
    ndl_content_free(content);
    ndl_stack_close(stack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finished_map_leaves_a_demo_a_route_and_a_page),
        cmocka_unit_test(a_demo_is_reused_only_while_it_works),
        cmocka_unit_test(mistakes_are_refused_with_their_cause),
        cmocka_unit_test(demos_are_the_same_on_any_number_of_threads),
        cmocka_unit_test(cancelling_keeps_the_results_so_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// nodeline walk itself.
#include <stdio.h>

#include "play/x_display.h"
#include "walk/strolling.h"

static void await_message(running_game *game, const char *text)
{
    bool is_there = false;
    for (int turns = 0; !is_there; keep_waiting(game, text, &turns)) {
        ndl_buffer messages = read_file(game->messages);
        is_there = strstr((const char *)messages.data, text);
        ndl_buffer_free(&messages);
    }
}

TEST(the_command_that_limits_prints_opens_a_window_that_obeys_keys_and_follows_saves)
{
    start_display();
    const char *wad = stroll_save(sketch_two_rooms(), "it's here.wad");
    json_t *report = parse_report(run_nodeline("limits", wad, "--iwad", studio_iwad(), "--target",
                                               "doom-plus", "--effort", "10", "--json")
                                      .out);
    const char *command;
    require(!json_unpack(report, "{s:[{s:{s:{s:s}}}]}", "maps", "peaks", "visplanes", "walk",
                         &command));
    char script[1024];
    snprintf(script, sizeof script, "exec \"$0\"%s --size 320x240 --effort 10",
             command + strlen("nodeline"));
    json_decref(report);
    running_game game =
        launch_game((const char *const[]){"/bin/sh", "-c", script, PROGRAM_PATH, NULL});
    await_title(&game, "Nodeline - walking MAP01");
    xdotool(&game, "key", "f");
    await_title(&game, "Nodeline - flying MAP01");
    scratch_file("it's here.wad", "PWAD", 4);
    await_title(&game, "Nodeline - flying MAP01 (not reloaded)");
    stroll_save(sketch_tiles(3), "it's here.wad");
    await_title(&game, "Nodeline - flying MAP01");
    xdotool(&game, "key", "j");
    await_message(&game, " of 1024, at --map MAP01");
    xdotool(&game, "key", "Escape", "Escape");
    assert_int_equal(end_game(&game, 0), 0);
}

TEST(bad_arguments_are_refused_by_name_before_any_window_opens)
{
    const char *wad = stroll_save(sketch_two_rooms(), "rooms.wad");
    const char *const cases[][3] = {{"--map", "E9M9", "there is no map E9M9"},
                                    {"--at", "here", "--at is 'here'"},
                                    {"--sector", "2:0:0", "are 0 to 1"},
                                    {"--size", "8x8", "--size must be"},
                                    {"--visplanes", "absent.wad", "absent.wad"}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        run_result run =
            run_nodeline("walk", wad, "--iwad", studio_iwad(), cases[i][0], cases[i][1]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_command_that_limits_prints_opens_a_window_that_obeys_keys_and_follows_saves),
        cmocka_unit_test(bad_arguments_are_refused_by_name_before_any_window_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

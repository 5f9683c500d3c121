// Watching demos.
#include "play/desk.h"
#include "session/state.h"

typedef struct cinema {
    scenario scenario;
    desk *desk;
} cinema;

// Several levels with their intermissions, for more than one player.
static cinema watch(ndl_session_options options)
{
    cinema c;
    open_scenario("exits-coop", &c.scenario);
    c.desk = desk_open(freedoom_path("freedoom2"), scenario_path("exits2", ".wad"));
    desk_reopen(c.desk, options);
    ndl_error err;
    assert_ok(ndl_session_play_demo(c.desk->session, &c.scenario.demo, &err));
    return c;
}

static void leave(cinema *c)
{
    desk_close(c->desk);
    close_scenario(&c->scenario);
}

static uint32_t tic_of(const cinema *c)
{
    while (c->desk->session->watching.is_seeking)
        desk_wait(c->desk, 1);
    return ndl_game_tic(desk_state(c->desk).game);
}

static void assert_in_sync(const cinema *c, uint32_t tic)
{
    ndl_game *game;
    ndl_error err;
    assert_int_equal(tic_of(c), tic);
    assert_ok(
        ndl_game_create(c->desk->content, &c->scenario.demo.rules, (ndl_listener){0}, &game, &err));
    play_to(game, &c->scenario.demo, tic);
    assert_true(games_are_equal(game, desk_state(c->desk).game));
    ndl_game_free(game);
}

TEST(a_seek_in_either_direction_gives_the_game_that_playing_would)
{
    cinema c = watch((ndl_session_options){0});
    static const uint32_t tics[] = {700, 3000, 5, 2999, 1400, 0, 3500, 1401};
    for (size_t i = 0; i < sizeof tics / sizeof *tics; i++) {
        ndl_error err;
        // As if the tics were slow, so that copies are kept.
        c.desk->session->watching.unkept_seconds = 1;
        assert_ok(ndl_session_seek(c.desk->session, tics[i], &err));
        assert_in_sync(&c, tics[i]);
        desk_screen(c.desk);
    }
    assert_true(c.desk->session->past.count >= 3);
    leave(&c);
}

TEST(keys_pause_step_skip_and_change_the_speed)
{
    cinema c = watch((ndl_session_options){0});
    desk_wait(c.desk, 10);
    desk_press(c.desk, "space");
    desk_wait(c.desk, 10);
    assert_int_equal(tic_of(&c), 10);
    desk_press(c.desk, "period period comma");
    assert_int_equal(tic_of(&c), 11);
    desk_press(c.desk, "right");
    assert_int_equal(tic_of(&c), 11 + 175);
    desk_press(c.desk, "left");
    assert_in_sync(&c, 11);
    desk_press(c.desk, "space right-bracket right-bracket");
    assert_int_equal(desk_state(c.desk).speed, 400);
    desk_press(c.desk, "end");
    assert_int_equal(tic_of(&c), c.scenario.demo.tic_count);
    desk_wait(c.desk, 2);
    assert_true(desk_state(c.desk).is_paused && !desk_state(c.desk).is_over);
    leave(&c);
}

TEST(under_classic_the_viewers_keys_do_nothing)
{
    cinema c = watch((ndl_session_options){0});
    c.desk->settings.classic = true;
    desk_press(c.desk, "space right v j");
    desk_wait(c.desk, 3);
    assert_in_sync(&c, 3);
    assert_true(desk_state(c.desk).is_demo);
    leave(&c);
}

TEST(a_click_on_the_time_bar_goes_there)
{
    cinema c = watch((ndl_session_options){0});
    desk_press(c.desk, "space");
    desk_point(c.desk, 160, 161);
    desk_press(c.desk, "mouse-left");
    desk_wait(c.desk, 1);
    assert_in_sync(&c, c.scenario.demo.tic_count / 2);
    leave(&c);
}

TEST(cameras_change_the_picture_and_not_the_game)
{
    cinema c = watch((ndl_session_options){0});
    c.desk->settings.screen_size = NDL_SIZE_BARE;
    desk_wait(c.desk, 60);
    desk_press(c.desk, "space");
    uint32_t screens[4];
    for (size_t i = 0; i < 4; i++) {
        c.desk->session->message[0] = '\0';
        screens[i] = desk_screen(c.desk);
        desk_press(c.desk, "v w");
        desk_wait(c.desk, 2);
    }
    assert_true(screens[0] != screens[1] && screens[1] != screens[2] && screens[2] != screens[0]);
    assert_int_equal(screens[3], screens[0]);
    assert_in_sync(&c, 60);
    leave(&c);
}

TEST(taking_over_records_the_demo_so_far_and_what_follows)
{
    cinema c = watch((ndl_session_options){0});
    const char *path = scratch_path("more.lmp");
    ndl_session_continue_into(c.desk->session, path);
    desk_wait(c.desk, 100);
    desk_press(c.desk, "j");
    desk_hold(c.desk, "s", true);
    desk_wait(c.desk, 50);
    ndl_error err;
    assert_ok(ndl_session_end_recording(c.desk->session, &err));
    ndl_buffer file = read_file(path);
    assert_ok(ndl_demo_parse(path, ndl_buffer_bytes(file), &c.scenario.demo, &err));
    assert_int_equal(c.scenario.demo.tic_count, 150);
    assert_in_sync(&c, 150);
    ndl_buffer_free(&file);
    leave(&c);
}

TEST(a_seek_to_a_map_counts_from_its_start)
{
    cinema c = watch((ndl_session_options){0});
    ndl_session_seek_map(c.desk->session, 0, 7, 35);
    tic_of(&c);
    assert_string_equal(desk_state(c.desk).map.text, "MAP07");
    assert_in_range(ndl_world_status(ndl_game_world(desk_state(c.desk).game))->time, 35, 36);
    leave(&c);
}

// The text is what DSDA-Doom 0.25.6 wrote.
TEST(level_stats_list_each_level_once_however_often_it_is_seen)
{
    const char *path = scratch_path("levelstat.txt");
    cinema c = watch((ndl_session_options){.level_stats_path = path});
    for (int i = 0; i < 2; i++) {
        desk_press(c.desk, "home end");
        tic_of(&c);
    }
    ndl_buffer text = read_file(path);
    assert_string_equal(
        text.data, "MAP05 - 0:04.80 (0:04)  K: 1/1 (0+1+0)  I: 1/1 (0+0+1)  S: 1/1  (0+0+1)\r\n"
                   "MAP06 - 0:05.71 (0:09)  K: 1/1 (0+1+0)  I: 2/2 (0+1+1)  S: 1/1  (0+0+1)\r\n"
                   "MAP07 - 0:07.43 (0:16)  K: 1/1 (0+1+0)  I: 1/1 (0+0+1)  S: 1/1  (0+0+1)\r\n"
                   "MAP08 - 0:52.09 (1:08)  K: 1/1 (0+0+1)  I: 1/1 (0+0+1)  S: 1/1  (0+0+1)\r\n"
                   "MAP09 - 0:06.17 (1:14)  K: 1/1 (0+0+1)  I: 1/1 (0+0+1)  S: 1/1  (0+0+1)\r\n"
                   "MAP10 - 0:04.74 (1:18)  K: 1/1 (0+1+0)  I: 1/1 (0+1+0)  S: 1/1  (0+1+0)\r\n"
                   "MAP11 - 0:05.29 (1:23)  K: 1/1 (0+1+0)  I: 1/2 (1+0+0)  S: 0/1  (0+0+0)\r\n");
    ndl_buffer_free(&text);
    leave(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_in_either_direction_gives_the_game_that_playing_would),
        cmocka_unit_test(keys_pause_step_skip_and_change_the_speed),
        cmocka_unit_test(under_classic_the_viewers_keys_do_nothing),
        cmocka_unit_test(a_click_on_the_time_bar_goes_there),
        cmocka_unit_test(cameras_change_the_picture_and_not_the_game),
        cmocka_unit_test(taking_over_records_the_demo_so_far_and_what_follows),
        cmocka_unit_test(a_seek_to_a_map_counts_from_its_start),
        cmocka_unit_test(level_stats_list_each_level_once_however_often_it_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Menus, cheats, the title loop, sound and drawing, without a window.
#include <stdio.h>

#include "base/hash.h"
#include "play/desk.h"
#include "support/allocations.h"

static desk *start_in_room(const char *game, const char *map, ndl_rules rules)
{
    desk *d = desk_open(freedoom_path(game), exit_room_wad(map));
    desk_start(d, rules);
    desk_wait(d, 20);
    return d;
}

static uint32_t picture_of(desk *d, double fraction)
{
    ndl_frame frame = desk_draw(d, 426, 240, fraction);
    return ndl_image_crc32(&frame.image);
}

TEST(the_title_gives_way_to_a_demo_and_then_to_the_credits)
{
    desk *d = desk_open(freedoom_path("freedoom2"), NULL);
    assert_string_equal(desk_state(d).song.lump->name.text, "D_DM2TTL");
    desk_wait(d, 384);
    assert_int_equal(desk_state(d).screen, NDL_SCREEN_PAGE);
    desk_wait(d, 1);
    assert_true(desk_state(d).is_demo);
    assert_string_equal(desk_state(d).map.text, "MAP15");
    assert_string_equal(desk_state(d).song.lump->name.text, "D_RUNNI2");
    desk_wait(d, 1416);
    assert_int_equal(desk_state(d).screen, NDL_SCREEN_PAGE);
    desk_press(d, "x");
    assert_true(desk_state(d).is_in_menu);
    desk_close(d);
}

TEST(the_menu_chooses_episode_and_skill_and_asks_before_the_hardest)
{
    desk *d = desk_open(freedoom_path("freedoom1"), NULL);
    desk_press(d, "pad-start pad-a pad-up pad-a wheel-down wheel-down mouse-left");
    assert_contains(desk_state(d).notice, "highest skill");
    desk_press(d, "x n");
    assert_null(desk_state(d).game);
    desk_press(d, "enter y");
    assert_string_equal(desk_state(d).map.text, "E4M1");
    assert_string_equal(desk_state(d).song.lump->name.text, "D_E3M4");
    assert_int_equal(ndl_game_rules(desk_state(d).game)->skill, NDL_SKILL_NIGHTMARE);
    desk_press(d, "f7 y");
    assert_int_equal(desk_state(d).screen, NDL_SCREEN_PAGE);
    desk_press(d, "f10 y");
    assert_true(desk_state(d).is_over);
    desk_close(d);
}

TEST(menus_and_pause_stop_the_game_and_let_go_of_the_keys)
{
    desk *d = start_in_room("freedoom2", "MAP01", (ndl_rules){0});
    desk_hold(d, "w", true);
    desk_press(d, "escape");
    desk_hold(d, "w", false);
    desk_wait(d, 5);
    desk_press(d, "escape pause");
    desk_wait(d, 5);
    assert_true(desk_state(d).song.is_paused);
    assert_int_equal(ndl_game_tic(desk_state(d).game), 20);
    desk_press(d, "pause");
    desk_wait(d, 5);
    assert_int_equal(ndl_game_tic(desk_state(d).game), 25);
    assert_int_equal(first_body(desk_state(d).game)->x, 64 * NDL_UNIT);
    desk_close(d);
}

TEST(a_key_that_is_bound_in_the_menu_works_at_once)
{
    desk *d = start_in_room("freedoom2", "MAP01", (ndl_rules){0});
    desk_press(d, "escape o enter g enter enter delete enter e backspace");
    desk_press(d, "down down down down down down enter escape");
    assert_int_equal(d->settings.always_run, 0);
    desk_press(d, "w");
    desk_wait(d, 1);
    assert_int_equal(first_body(desk_state(d).game)->x, 64 * NDL_UNIT);
    desk_press(d, "e");
    desk_wait(d, 1);
    assert_true(first_body(desk_state(d).game)->x > 64 * NDL_UNIT);
    desk_close(d);
}

TEST(cheats_work_except_while_recording)
{
    desk *d = start_in_room("freedoom2", "MAP01", (ndl_rules){0});
    desk_type(d, "ididdqdidkfaidmus31idclev77");
    desk_wait(d, 1);
    assert_true(first_player(desk_state(d).game)->flags & NDL_PLAYER_GOD);
    assert_int_equal(first_player(desk_state(d).game)->ammo[NDL_AMMO_CELLS], 300);
    assert_string_equal(desk_state(d).song.lump->name.text, "D_EVIL");
    assert_string_equal(desk_state(d).message, "There is no such map.");
    desk_type(d, "idclev02");
    assert_string_equal(desk_state(d).map.text, "MAP02");

    ndl_error err;
    assert_ok(
        ndl_session_record(d->session, &(ndl_rules){0}, scratch_path("fair.lmp"), false, &err));
    desk_type(d, "iddqd");
    desk_wait(d, 1);
    assert_false(first_player(desk_state(d).game)->flags & NDL_PLAYER_GOD);
    desk_close(d);
}

TEST(a_pickup_shows_the_iwads_words_for_four_seconds_and_tints_the_screen)
{
    desk *d = start_in_room("freedoom2", "MAP01", (ndl_rules){0});
    while (!*desk_state(d).message) {
        desk_press(d, "w");
        desk_wait(d, 1);
    }
    assert_string_equal(desk_state(d).message, "Got a 1% health bonus.");
    ndl_frame frame = desk_draw(d, 320, 200, 1);
    assert_memory_equal(&frame.palette, ndl_assets_palette(ndl_content_assets(d->content), 10),
                        sizeof frame.palette);
    desk_hold(d, "s", true);
    desk_wait(d, 139);
    assert_string_not_equal(desk_state(d).message, "");
    desk_wait(d, 1);
    assert_string_equal(desk_state(d).message, "");
    desk_close(d);
}

TEST(a_monster_on_the_left_is_heard_on_the_left)
{
    sketch s = exit_room("MAP01");
    sketch_thing(&s, (point){64, 230}, IMP);
    s.map.things[s.map.thing_count - 1].angle = 270;
    desk *d = desk_open(freedoom_path("freedoom2"), sketch_save(&s, "imp.wad"));
    sketch_free(&s);
    desk_start(d, (ndl_rules){0});
    int64_t energy[2] = {0};
    for (int tic = 0; tic < 20; tic++) {
        int16_t frames[2 * 1260] = {0};
        desk_wait(d, 1);
        ndl_mixer_mix(ndl_session_mixer(d->session), frames, 1260);
        for (size_t i = 0; i < sizeof frames / sizeof *frames; i++)
            energy[i % 2] += abs(frames[i]);
    }
    assert_true(energy[1] > 0 && energy[0] > 4 * energy[1]);
    desk_close(d);
}

TEST(frames_between_tics_run_from_the_last_picture_to_the_next)
{
    desk *d = start_in_room("freedoom2", "MAP01", (ndl_rules){.no_monsters = true});
    d->settings.screen_size = NDL_SIZE_BARE;
    desk_hold(d, "left", true);
    desk_wait(d, 2);
    uint32_t before = picture_of(d, 1);
    desk_wait(d, 1);
    assert_int_equal(picture_of(d, 0), before);
    assert_int_not_equal(picture_of(d, 0.5), before);
    assert_int_not_equal(picture_of(d, 0.5), picture_of(d, 1));
    desk_close(d);
}

TEST(the_mouse_turns_the_view_at_once_and_the_next_tic_does_not_turn_it_again)
{
    desk *d = start_in_room("freedoom2", "MAP01", (ndl_rules){0});
    d->settings.screen_size = NDL_SIZE_BARE;
    uint32_t before = picture_of(d, 1);
    ndl_session_input(d->session, &(ndl_input){.kind = NDL_INPUT_MOUSE, .x = 3000});
    uint32_t turned = picture_of(d, 1);
    assert_int_not_equal(turned, before);
    desk_wait(d, 1);
    assert_int_equal(picture_of(d, 0), turned);
    assert_int_equal(picture_of(d, 1), turned);
    desk_close(d);
}

TEST(the_wipe_starts_from_the_old_screen_and_holds_the_game_for_about_a_second)
{
    desk *d = desk_open(freedoom_path("freedoom2"), exit_room_wad("MAP01"));
    d->settings.wipe = true;
    uint32_t title = picture_of(d, 1);
    desk_start(d, (ndl_rules){0});
    assert_int_equal(picture_of(d, 0), title);
    int tics = 0;
    for (; ndl_game_tic(desk_state(d).game) == 0; tics++)
        desk_wait(d, 1);
    assert_in_range(tics, 27, 43);
    assert_int_not_equal(picture_of(d, 1), title);
    desk_close(d);
}

TEST(a_missing_next_map_is_explained_at_the_title)
{
    desk *d = start_in_room("freedoom2", "MAP40", (ndl_rules){.map = 40});
    for (int tic = 0; tic < 200 && !*desk_state(d).notice; tic += 2) {
        desk_press(d, "w space");
        desk_wait(d, 2);
    }
    assert_contains(desk_state(d).notice, "MAP41");
    assert_int_equal(desk_state(d).screen, NDL_SCREEN_PAGE);
    desk_close(d);
}

TEST(screenshots_take_the_next_free_name)
{
    desk *d = desk_open(freedoom_path("freedoom2"), NULL);
    desk_draw(d, 64, 48, 1);
    desk_press(d, "print-screen print-screen");
    assert_same_files(scratch_path("shots/shot0001.png"), scratch_path("shots/shot0002.png"));
    desk_close(d);
}

static ndl_status step_second_player(void *game, ndl_session *session, ndl_command local,
                                     ndl_error *err)
{
    ndl_status status = ndl_game_step(game, (ndl_command[NDL_MAX_PLAYERS]){{0}, local}, err);
    ndl_session_hear(session, game);
    return status ? status : ndl_session_show(session, game, err);
}

TEST(a_driver_gets_the_commands_and_its_game_runs_on_under_the_menu)
{
    desk *d = desk_open(freedoom_path("freedoom2"), exit_room_wad("MAP01"));
    ndl_game *game;
    ndl_error err;
    assert_ok(
        ndl_game_create(d->content, &(ndl_rules){.players = 3}, (ndl_listener){0}, &game, &err));
    ndl_session_drive(d->session,
                      &(ndl_driver){.tic = step_second_player, .context = game, .player = 1});
    desk_press(d, "f3");
    desk_wait(d, 5);
    assert_contains(desk_state(d).notice, "network game");
    assert_int_equal(ndl_game_tic(desk_state(d).game), 5);
    desk_press(d, "escape");
    desk_hold(d, "w", true);
    desk_wait(d, 60);
    assert_int_equal(desk_state(d).screen, NDL_SCREEN_INTERMISSION);
    ndl_game_free(game);
    desk_close(d);
}

// Also with no pictures at all, since the map can stand for a whole IWAD.
TEST(any_keys_at_any_size_leave_a_session_that_still_starts_a_game)
{
    const char *const iwads[] = {exit_room_wad("E1M1"), freedoom_path("freedoom2")};
    uint64_t random = 1;
    for (size_t i = 0; i < 2; i++) {
        desk *d = desk_open(iwads[i], i ? exit_room_wad("MAP01") : NULL);
        for (int turn = 0; turn < 4000; turn++) {
            static const char *const common[] = {"enter", "down",  "up", "escape",
                                                 "tab",   "right", "y",  "w"};
            uint32_t which = ndl_random_below(&random, NDL_KEYCODE_UP + 1);
            if (which != NDL_KEYCODE_PRINT_SCREEN && which != NDL_KEYCODE_F1 + 5)
                ndl_session_input(d->session,
                                  &(ndl_input){ndl_random_below(&random, 8), which,
                                               (char)('0' + which % 70), (int32_t)random,
                                               (int32_t)(random >> 32)});
            desk_press(d, common[ndl_random_below(&random, 8)]);
            desk_wait(d, 1);
            if (turn % 16 == 0)
                desk_draw(d, 2 + ndl_random_below(&random, 400), 1 + ndl_random_below(&random, 200),
                          0.5);
        }
        desk_start(d, (ndl_rules){0});
        assert_int_equal(desk_state(d).screen, NDL_SCREEN_LEVEL);
        desk_close(d);
    }
}

static ndl_status play_a_moment(void *content, ndl_error *err)
{
    ndl_session *session;
    ndl_frame frame;
    ndl_status status =
        ndl_session_create(content, &(ndl_session_options){.threads = 1}, &session, err);
    if (!status)
        status =
            ndl_session_record(session, &(ndl_rules){0}, scratch_path("moment.lmp"), false, err);
    for (int tic = 0; tic < 3 && !status; tic++) {
        status = ndl_session_tic(session, err);
        if (!status)
            status = ndl_session_draw(session, ndl_frame_size_of(64, 40), 0.5, &frame, err);
    }
    if (!status)
        status = ndl_session_end_recording(session, err);
    ndl_session_free(session);
    return status;
}

TEST(a_session_survives_failed_allocations)
{
    desk *d = desk_open(exit_room_wad("MAP01"), NULL);
    assert_survives_failed_allocations(play_a_moment, d->content);
    desk_close(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_gives_way_to_a_demo_and_then_to_the_credits),
        cmocka_unit_test(the_menu_chooses_episode_and_skill_and_asks_before_the_hardest),
        cmocka_unit_test(menus_and_pause_stop_the_game_and_let_go_of_the_keys),
        cmocka_unit_test(a_key_that_is_bound_in_the_menu_works_at_once),
        cmocka_unit_test(cheats_work_except_while_recording),
        cmocka_unit_test(a_pickup_shows_the_iwads_words_for_four_seconds_and_tints_the_screen),
        cmocka_unit_test(a_monster_on_the_left_is_heard_on_the_left),
        cmocka_unit_test(frames_between_tics_run_from_the_last_picture_to_the_next),
        cmocka_unit_test(the_mouse_turns_the_view_at_once_and_the_next_tic_does_not_turn_it_again),
        cmocka_unit_test(the_wipe_starts_from_the_old_screen_and_holds_the_game_for_about_a_second),
        cmocka_unit_test(a_missing_next_map_is_explained_at_the_title),
        cmocka_unit_test(screenshots_take_the_next_free_name),
        cmocka_unit_test(a_driver_gets_the_commands_and_its_game_runs_on_under_the_menu),
        cmocka_unit_test(any_keys_at_any_size_leave_a_session_that_still_starts_a_game),
        cmocka_unit_test(a_session_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

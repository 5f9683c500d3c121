#include <stdio.h>

#include "nodeline/input.h"
#include "support/allocations.h"
#include "support/testing.h"

enum { KEY_Q = NDL_KEYCODE_A + 'q' - 'a', KEY_W = NDL_KEYCODE_A + 'w' - 'a' };

static ndl_status parse(const char *text, size_t size, ndl_settings *settings, ndl_error *err)
{
    *settings = ndl_settings_default();
    return ndl_settings_parse("a.cfg", (ndl_bytes){(const uint8_t *)text, size}, settings, err);
}

TEST(a_file_of_format_1_still_loads)
{
    ndl_settings settings;
    ndl_error err;
    assert_ok(
        ndl_settings_load(source_path("tests/play/fixtures/settings-1.cfg"), &settings, &err));
    assert_int_equal(settings.fullscreen, 1);
    assert_int_equal(settings.resolution, 400);
    assert_int_equal(settings.music_volume, 3);
    assert_int_equal(settings.always_run, 0);
    assert_string_equal(settings.soundfont, "/music/my font #2.sf2");
    assert_int_equal(ndl_settings_control(&settings, KEY_Q), NDL_CONTROL_USE);
    assert_int_equal(ndl_settings_control(&settings, NDL_KEYCODE_CAPS_LOCK), NDL_CONTROL_COUNT);
}

TEST(every_key_survives_being_saved)
{
    const char *path = scratch_path("new/folder/settings.cfg");
    ndl_settings settings = ndl_settings_default(), loaded;
    ndl_error err;
    for (uint32_t which = 1; which < NDL_KEYCODE_COUNT; which++) {
        ndl_settings_bind(&settings, which % NDL_CONTROL_COUNT, which);
        ndl_buffer text;
        assert_ok(ndl_settings_encode(&settings, &text, &err));
        assert_ok(parse((const char *)text.data, text.size, &loaded, &err));
        assert_memory_equal(&loaded, &settings, sizeof settings);
        ndl_buffer_free(&text);
    }
    assert_ok(ndl_settings_save(path, &settings, &err));
    assert_ok(ndl_settings_load(path, &loaded, &err));
    assert_memory_equal(&loaded, &settings, sizeof settings);
}

TEST(untidy_files_simply_work)
{
    static const char untidy[] =
        "\xEF\xBB\xBF; mine\r\n\r\n\tMusic_Volume=3 # quiet\rVSYNC = No\r\n"
        "bind-use =\xC2\xA0Q, space";
    ndl_settings settings;
    ndl_error err;
    assert_ok(parse(untidy, sizeof untidy - 1, &settings, &err));
    assert_int_equal(settings.music_volume, 3);
    assert_int_equal(settings.vsync, 0);
    assert_int_equal(settings.bindings[NDL_CONTROL_USE][0], KEY_Q);

    static const char wide[] =
        "\xFF\xFEs\0o\0u\0n\0d\0f\0o\0n\0t\0=\0\xE9\0\x3C\xD8\xB5\xDF\r\0\n\0";
    assert_ok(parse(wide, sizeof wide - 1, &settings, &err));
    assert_string_equal(settings.soundfont, "\xC3\xA9\xF0\x9F\x8E\xB5");
}

TEST(a_bad_line_is_named_and_the_others_still_count)
{
    const char *const cases[][2] = {
        {"gamma = 9", "from 0 to 4, not '9'"},
        {"gamma = 1.5", "whole number"},
        {"vsync = maybe", "on or off"},
        {"colour = red", "no setting called 'colour'"},
        {"bind-use = thumb", "key called 'thumb'"},
        {"bind-use = a b c d e", "at most 4"},
        {"sfx_volume 8", "NAME = VALUE"},
        {"format = 2", "this version reads 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[100];
        ndl_settings settings, expected = ndl_settings_default();
        ndl_error err;
        int size = snprintf(text, sizeof text, "\n%s\nmusic-volume = 3\n", cases[i][0]);
        assert_int_not_equal(parse(text, (size_t)size, &settings, &err), NDL_OK);
        assert_contains(err.message, "a.cfg: line 2: ");
        assert_contains(err.message, cases[i][1]);
        expected.music_volume = 3;
        assert_memory_equal(&settings, &expected, sizeof settings);
    }
}

TEST(a_damaged_file_is_never_overwritten_nor_one_that_means_the_same)
{
    const char *const texts[] = {"gamma = \x01\x02", "# Only my comment.\n"};
    for (size_t i = 0; i < 2; i++) {
        const char *path = scratch_file("kept.cfg", texts[i], strlen(texts[i]));
        ndl_settings settings = ndl_settings_default();
        assert_int_equal(ndl_settings_save(path, &settings, NULL), i ? NDL_OK : NDL_ERROR_DAMAGED);
        ndl_buffer kept = read_file(path);
        assert_string_equal(kept.data, texts[i]);
        ndl_buffer_free(&kept);
    }
}

static ndl_status save_afresh(void *path, ndl_error *err)
{
    ndl_settings settings = ndl_settings_default();
    settings.gamma = 2;
    scratch_file("memory.cfg", "gamma=1", 7);
    return ndl_settings_save(path, &settings, err);
}

TEST(saving_survives_failed_allocations)
{
    assert_survives_failed_allocations(save_afresh, (void *)scratch_path("memory.cfg"));
}

static void feed(ndl_controls *controls, ndl_input_kind kind, uint32_t which, int32_t x, int32_t y)
{
    ndl_controls_feed(controls, &(ndl_input){kind, which, 0, x, y});
}

TEST(a_tap_between_two_tics_counts_once)
{
    ndl_settings settings = ndl_settings_default();
    ndl_controls controls = {0};
    feed(&controls, NDL_INPUT_PRESS, KEY_W, 0, 0);
    feed(&controls, NDL_INPUT_RELEASE, KEY_W, 0, 0);
    assert_int_equal(ndl_controls_command(&controls, &settings, NULL, false).forward, 50);
    assert_int_equal(ndl_controls_command(&controls, &settings, NULL, false).forward, 0);
    feed(&controls, NDL_INPUT_PRESS, KEY_W, 0, 0);
    feed(&controls, NDL_INPUT_PRESS, NDL_KEYCODE_LEFT_SHIFT, 0, 0);
    assert_int_equal(ndl_controls_command(&controls, &settings, NULL, false).forward, 25);
    feed(&controls, NDL_INPUT_FOCUS_LOST, 0, 0, 0);
    assert_int_equal(ndl_controls_command(&controls, &settings, NULL, false).forward, 0);
}

TEST(slow_mouse_movement_adds_up_even_in_a_coarse_demo)
{
    ndl_settings settings = ndl_settings_default();
    ndl_controls controls = {0};
    int32_t total = 0;
    for (int tic = 0; tic < 96; tic++) {
        feed(&controls, NDL_INPUT_MOUSE, 0, 1, 0);
        int32_t turn = ndl_controls_command(&controls, &settings, NULL, true).turn;
        assert_int_equal(turn % 256, 0);
        total += turn;
    }
    assert_int_equal(total, -96 * 8);
}

TEST(sticks_have_a_dead_zone_and_reach_full_speed)
{
    ndl_settings settings = ndl_settings_default();
    ndl_controls controls = {0};
    feed(&controls, NDL_INPUT_MOVE_STICK, 0, 4000, INT16_MIN);
    feed(&controls, NDL_INPUT_TURN_STICK, 0, INT16_MAX, 0);
    ndl_command command = ndl_controls_command(&controls, &settings, NULL, false);
    assert_int_equal(command.forward, 50);
    assert_int_equal(command.right, 0);
    assert_in_range(-command.turn, 1270, 1280);
}

TEST(the_wheel_goes_round_the_weapons_that_the_player_has)
{
    ndl_settings settings = ndl_settings_default();
    ndl_player player = {.weapons = 3 | 1 << NDL_WEAPON_PLASMA,
                         .weapon = NDL_WEAPON_PISTOL,
                         .next_weapon = NDL_NONE};
    const uint32_t expected[] = {NDL_WEAPON_PLASMA, NDL_WEAPON_FIST, NDL_WEAPON_PISTOL};
    for (size_t i = 0; i < 3; i++) {
        ndl_controls controls = {0};
        feed(&controls, NDL_INPUT_PRESS, NDL_KEYCODE_WHEEL_UP, 0, 0);
        assert_int_equal(ndl_controls_command(&controls, &settings, &player, false).buttons,
                         NDL_BUTTON_CHANGE | expected[i] << NDL_BUTTON_WEAPON_SHIFT);
        player.next_weapon = expected[i];
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_format_1_still_loads),
        cmocka_unit_test(every_key_survives_being_saved),
        cmocka_unit_test(untidy_files_simply_work),
        cmocka_unit_test(a_bad_line_is_named_and_the_others_still_count),
        cmocka_unit_test(a_damaged_file_is_never_overwritten_nor_one_that_means_the_same),
        cmocka_unit_test(saving_survives_failed_allocations),
        cmocka_unit_test(a_tap_between_two_tics_counts_once),
        cmocka_unit_test(slow_mouse_movement_adds_up_even_in_a_coarse_demo),
        cmocka_unit_test(sticks_have_a_dead_zone_and_reach_full_speed),
        cmocka_unit_test(the_wheel_goes_round_the_weapons_that_the_player_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

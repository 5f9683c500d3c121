// What playing has that the original lacks.
#include <stdio.h>

#include "nodeline/save.h"
#include "play/desk.h"
#include "session/state.h"

enum { SECRET = 9, BLUE_DOOR = 26, CYBERDEMON = 16, CHAINGUN = 2002 };

// Start in one room, and walk east into a second, which has `thing` in its doorway.
static desk *two_rooms(int sector_special, int line_special, int thing)
{
    sketch s = sketch_two_rooms();
    s.map.sectors[1].special = sector_special;
    s.map.lines[3].special = line_special;
    sketch_thing(&s, (point){300, 128}, thing);
    desk *d = desk_open(freedoom_path("freedoom2"), sketch_save(&s, "rooms.wad"));
    sketch_free(&s);
    desk_start(d, (ndl_rules){0});
    return d;
}

static void hold_for(desk *d, const char *key, int tics)
{
    desk_hold(d, key, true);
    desk_wait(d, tics);
    desk_hold(d, key, false);
}

static const ndl_player *player_at(const desk *d)
{
    return first_player(desk_state(d).game);
}

static int pixels_of_colour(desk *d, uint8_t colour)
{
    ndl_frame frame = desk_draw(d, 320, 200, 1);
    int count = 0;
    for (size_t i = 30 * 320; i < 150 * 320; i++)
        count += frame.image.pixels[i] == colour;
    return count;
}

TEST(each_extra_shows_unless_classic_is_on)
{
    desk *d = two_rooms(0, 0, CANDLE);
    int32_t *const extras[] = {&d->settings.crosshair, &d->settings.level_stats,
                               &d->settings.map_overlay, &d->settings.map_rotates};
    for (size_t i = 0; i < 4; i++) {
        desk_press(d, i == 2 ? "tab" : "");
        uint32_t plain = desk_screen(d);
        int32_t usual = (*extras[i])++;
        assert_int_not_equal(desk_screen(d), plain);
        d->settings.classic = true;
        uint32_t classic = desk_screen(d);
        *extras[i] = usual;
        assert_int_equal(desk_screen(d), classic);
        d->settings.classic = false;
    }
    desk_close(d);
}

TEST(a_secret_is_announced_and_then_marked_on_the_map)
{
    enum { MAGENTA = 251 };
    desk *d = two_rooms(SECRET, 0, CANDLE);
    desk_screen(d);
    desk_press(d, "tab");
    assert_int_equal(pixels_of_colour(d, MAGENTA), 0);
    hold_for(d, "w", 35);
    assert_int_equal(player_at(d)->score.secrets, 1);
    assert_true(d->session->secret_tics > 0);
    assert_true(pixels_of_colour(d, MAGENTA) > 20);
    desk_close(d);
}

TEST(the_map_shows_a_locked_door_in_its_keys_colour)
{
    enum { BLUE = 200 };
    desk *d = two_rooms(0, BLUE_DOOR, CANDLE);
    desk_screen(d);
    desk_press(d, "tab 0");
    assert_true(pixels_of_colour(d, BLUE) > 100);
    d->settings.map_highlights = false;
    assert_int_equal(pixels_of_colour(d, BLUE), 0);
    desk_close(d);
}

TEST(looking_up_moves_the_view_and_not_the_game)
{
    ndl_trace_row rows[2];
    uint32_t screens[2];
    for (int looks = 0; looks < 2; looks++) {
        desk *d = two_rooms(0, 0, IMP);
        d->settings.mouse_look = looks;
        ndl_session_input(d->session, &(ndl_input){.kind = NDL_INPUT_MOUSE, .y = -500});
        hold_for(d, "left-ctrl", 60);
        rows[looks] = ndl_trace_row_of(desk_state(d).game);
        screens[looks] = desk_screen(d);
        desk_close(d);
    }
    assert_string_equal(rows[0].text, rows[1].text);
    assert_int_not_equal(screens[0], screens[1]);
}

TEST(a_rewind_goes_back_to_a_game_that_plays_on_the_same)
{
    desk *d = two_rooms(0, 0, IMP);
    hold_for(d, "left-ctrl", 90);
    ndl_trace_row first = ndl_trace_row_of(desk_state(d).game);
    hold_for(d, "backspace", 10);
    assert_int_equal(ndl_game_tic(desk_state(d).game), 60);
    hold_for(d, "left-ctrl", 30);
    assert_string_equal(ndl_trace_row_of(desk_state(d).game).text, first.text);
    hold_for(d, "backspace", 100);
    assert_int_equal(ndl_game_tic(desk_state(d).game), 0);
    desk_close(d);
}

TEST(a_recording_cannot_be_rewound_or_restarted)
{
    desk *d = two_rooms(0, 0, CANDLE);
    ndl_error err;
    assert_ok(ndl_session_record(d->session, &(ndl_rules){0}, scratch_path("r.lmp"), false, &err));
    desk_wait(d, 20);
    desk_press(d, "home page-down");
    hold_for(d, "backspace", 5);
    assert_int_equal(ndl_game_tic(desk_state(d).game), 25);
    assert_contains(desk_state(d).message, "recording");
    desk_close(d);
}

TEST(keys_restart_the_level_and_go_to_the_next_which_is_saved)
{
    desk *d = two_rooms(0, 0, CANDLE);
    hold_for(d, "w", 10);
    desk_press(d, "home");
    assert_int_equal(first_body(desk_state(d).game)->x, 64 * NDL_UNIT);
    desk_press(d, "page-down");
    assert_string_equal(desk_state(d).map.text, "MAP02");
    char title[NDL_SAVE_TITLE_SIZE];
    ndl_save_title(scratch_path("saves/auto.sav"), title);
    assert_string_equal(title, "Start of MAP02");
    desk_start(d, (ndl_rules){.map = 30});
    desk_press(d, "page-down");
    assert_contains(desk_state(d).message, "No level");
    desk_close(d);
}

TEST(after_death_the_last_save_comes_back)
{
    for (int reloads = 0; reloads < 2; reloads++) {
        desk *d = two_rooms(0, 0, CYBERDEMON);
        d->settings.reload_after_death = reloads;
        hold_for(d, "left-ctrl", 25);
        int32_t bullets = player_at(d)->ammo[NDL_AMMO_BULLETS];
        desk_press(d, "f6");
        desk_wait(d, 600);
        require(player_at(d)->health <= 0 && bullets < 50);
        hold_for(d, "e", 1);
        desk_wait(d, 1);
        assert_int_equal(player_at(d)->health, 100);
        assert_int_equal(player_at(d)->ammo[NDL_AMMO_BULLETS], reloads ? bullets : 50);
        desk_close(d);
    }
}

static uint32_t weapon_after(desk *d, const char *key)
{
    desk_press(d, key);
    desk_wait(d, 40);
    return player_at(d)->weapon;
}

TEST(the_wheel_passes_weapons_that_the_game_lacks_and_a_key_brings_back_the_last)
{
    desk *d = desk_open(freedoom_path("freedoom1"), exit_room_wad("E1M1"));
    desk_start(d, (ndl_rules){0});
    desk_type(d, "idfa");
    desk_wait(d, 1);
    assert_int_equal(weapon_after(d, "wheel-up"), NDL_WEAPON_SHOTGUN);
    assert_int_equal(weapon_after(d, "wheel-up"), NDL_WEAPON_CHAINGUN);
    assert_int_equal(weapon_after(d, "6"), NDL_WEAPON_PLASMA);
    assert_int_equal(weapon_after(d, "q"), NDL_WEAPON_CHAINGUN);
    assert_int_equal(weapon_after(d, "q"), NDL_WEAPON_PLASMA);
    desk_close(d);
}

TEST(a_weapon_that_is_picked_up_is_raised_unless_the_player_would_rather_not)
{
    for (int keeps = 0; keeps < 2; keeps++) {
        desk *d = two_rooms(0, 0, CHAINGUN);
        d->settings.keep_weapon = keeps;
        hold_for(d, "w", 70);
        assert_true(player_at(d)->weapons >> NDL_WEAPON_CHAINGUN & 1);
        assert_int_equal(player_at(d)->weapon, keeps ? NDL_WEAPON_PISTOL : NDL_WEAPON_CHAINGUN);
        desk_close(d);
    }
}

static void click(desk *d, int x, int y)
{
    desk_point(d, x, y);
    desk_press(d, "mouse-left");
}

TEST(the_pointer_chooses_items_sets_sliders_and_turns_pages_of_saves)
{
    desk *d = two_rooms(0, 0, CANDLE);
    desk_press(d, "escape");
    click(d, 10, 10);
    assert_int_equal(d->session->menu.page, NDL_PAGE_MAIN);
    click(d, 150, 95);
    assert_int_equal(d->session->menu.page, NDL_PAGE_OPTIONS);
    click(d, 60 + 8 * 13 + 3, 140);
    assert_int_equal(d->settings.mouse_sensitivity, 12);
    desk_press(d, "escape f2");
    click(d, 200, 190);
    click(d, 100, 75);
    desk_press(d, "enter");
    ndl_save_label label;
    ndl_save_label_of(scratch_path("saves/slot9.sav"), &label);
    assert_true(label.has_picture && label.date > 0 &&
                label.picture[50][80] != label.picture[99][80]);
    desk_close(d);
}

TEST(choosing_another_game_ends_the_session_with_its_path)
{
    const char *const games[] = {freedoom_path("freedoom2"), freedoom_path("freedoom1")};
    desk *d = desk_open(games[0], NULL);
    desk_reopen(d, (ndl_session_options){.games = games, .game_count = 2});
    ndl_session_offer_games(d->session);
    desk_press(d, "enter");
    assert_false(desk_state(d).is_over || desk_state(d).is_in_menu);
    ndl_session_offer_games(d->session);
    desk_press(d, "down enter");
    assert_true(desk_state(d).is_over);
    assert_ptr_equal(desk_state(d).chosen_game, games[1]);
    desk_close(d);
}

TEST(endoom_becomes_text_that_a_terminal_cannot_obey)
{
    static uint8_t screen[4000] = {0xC9, 0x1E, 27, 0x1E, 'A', 0x04};
    ndl_lump lump = ndl_lump_of("ENDOOM", (ndl_bytes){screen, sizeof screen});
    const ndl_wad *wad = wad_of_lumps(&lump, 1);
    ndl_stack *stack;
    ndl_buffer plain, coloured;
    ndl_error err;
    assert_ok(ndl_stack_of(NULL, &wad, 1, &stack, &err));
    assert_ok(ndl_endoom_text(stack, false, &plain, &err));
    assert_ok(ndl_endoom_text(stack, true, &coloured, &err));
    assert_int_equal(plain.size, 25 * 81 + 2);
    assert_null(strchr((char *)plain.data, 27));
    assert_contains((char *)coloured.data, "\033[93;44m\u2554 \033[31;40mA");
    ndl_buffer_free(&plain);
    ndl_buffer_free(&coloured);
    ndl_stack_close(stack);
    release_wads(NULL);
}

TEST(from_boom_on_the_players_ranks_choose_among_weapons)
{
    desk *d = two_rooms(0, 0, CANDLE);
    desk_start(d, (ndl_rules){.complevel = NDL_COMPLEVEL_BOOM});
    desk_type(d, "idfa");
    desk_wait(d, 1);
    assert_int_equal(weapon_after(d, "3"), NDL_WEAPON_SUPER_SHOTGUN);
    assert_int_equal(weapon_after(d, "3"), NDL_WEAPON_SHOTGUN);
    assert_int_equal(weapon_after(d, "7"), NDL_WEAPON_BFG);
    d->settings.weapon_ranks[NDL_WEAPON_SHOTGUN] = 1;
    d->settings.weapon_ranks[NDL_WEAPON_PLASMA] = 9;
    hold_for(d, "left-ctrl", 400);
    assert_true(player_at(d)->ammo[NDL_AMMO_CELLS] < 40);
    assert_int_equal(player_at(d)->weapon, NDL_WEAPON_SHOTGUN);
    desk_close(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_extra_shows_unless_classic_is_on),
        cmocka_unit_test(a_secret_is_announced_and_then_marked_on_the_map),
        cmocka_unit_test(the_map_shows_a_locked_door_in_its_keys_colour),
        cmocka_unit_test(looking_up_moves_the_view_and_not_the_game),
        cmocka_unit_test(a_rewind_goes_back_to_a_game_that_plays_on_the_same),
        cmocka_unit_test(a_recording_cannot_be_rewound_or_restarted),
        cmocka_unit_test(keys_restart_the_level_and_go_to_the_next_which_is_saved),
        cmocka_unit_test(after_death_the_last_save_comes_back),
        cmocka_unit_test(
            the_wheel_passes_weapons_that_the_game_lacks_and_a_key_brings_back_the_last),
        cmocka_unit_test(a_weapon_that_is_picked_up_is_raised_unless_the_player_would_rather_not),
        cmocka_unit_test(the_pointer_chooses_items_sets_sliders_and_turns_pages_of_saves),
        cmocka_unit_test(choosing_another_game_ends_the_session_with_its_path),
        cmocka_unit_test(endoom_becomes_text_that_a_terminal_cannot_obey),
        cmocka_unit_test(from_boom_on_the_players_ranks_choose_among_weapons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

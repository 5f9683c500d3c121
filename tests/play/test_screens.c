// Screens at 320x200. Each checksum is the CRC-32 of a frame that Chocolate Doom drew.
#include <stdio.h>

#include "base/writer.h"
#include "play/desk.h"

typedef struct journey {
    const char *game, *map;
    ndl_rules rules;
    uint32_t presses[3]; // The tics on which the players press use.
    struct {
        int tic;
        uint32_t checksum;
    } stops[4];
} journey;

// The players run through the exit, and then wait.
static void follow(const journey *j)
{
    enum { RUNNING_TICS = 40, TICS = 4300 };
    desk *d = desk_open(freedoom_path(j->game), exit_room_wad(j->map));
    ndl_writer commands = {0};
    for (uint32_t tic = 0; tic < TICS; tic++) {
        bool uses = tic && (tic == j->presses[0] || tic == j->presses[1] || tic == j->presses[2]);
        for (uint32_t players = j->rules.players; players; players >>= 1)
            ndl_write_32(&commands,
                         (tic < RUNNING_TICS ? 50 : 0) | (uses ? NDL_BUTTON_USE << 24 : 0));
    }
    ndl_demo demo = {"journey", j->rules, .tic_count = TICS,
                     .commands = {commands.data, commands.size}};
    ndl_error err;
    assert_ok(ndl_session_play_demo(d->session, &demo, &err));
    for (int i = 0, tic = 0; i < 4 && j->stops[i].tic; tic = j->stops[i++].tic) {
        desk_wait(d, j->stops[i].tic - tic);
        if (desk_screen(d) != j->stops[i].checksum)
            fail_test(__FILE__, __LINE__, "%s differs at tic %d", j->map, j->stops[i].tic);
    }
    desk_close(d);
    ndl_writer_free(&commands);
}

// clang-format off
#define ALONE(in_episode, on_map) {.episode = (in_episode), .map = (on_map), .players = 1}

TEST(intermissions_match_the_original)
{
    static const journey journeys[] = {
        {"freedoom1", "E1M1", ALONE(1, 1), {350}, {{50, 0xc753fdb5}, {330, 0x0b26b8f0}, {365, 0x5215fecb}}},
        {"freedoom1", "E2M3", ALONE(2, 3), {350}, {{365, 0x7b845987}}},
        {"freedoom1", "E4M1", ALONE(4, 1), {350}, {{330, 0x862ec5eb}, {365, 0x075ecffd}}},
        {"freedoom2", "MAP01", ALONE(1, 1), {350}, {{330, 0x57b13148}, {355, 0x46da6a3f}}},
        {"freedoom2", "MAP01", {.players = 7}, {0}, {{330, 0x4f03b305}}},
        {"freedoom2", "MAP01", {.players = 15, .mode = NDL_MODE_DEATHMATCH}, {0}, {{330, 0x2682f5c9}}},
    };
    for (size_t i = 0; i < sizeof journeys / sizeof *journeys; i++)
        follow(&journeys[i]);
}

TEST(stories_endings_and_the_cast_call_match_the_original)
{
    static const journey journeys[] = {
        {"freedoom2", "MAP06", ALONE(1, 6), {60, 70}, {{890, 0x61cf004c}}},
        {"freedoom2", "MAP30", ALONE(1, 30), {60, 70, 150}, {{160, 0x116f7722}, {200, 0x5e31e796}, {215, 0x8adf03a4}, {300, 0x66afd4c4}}},
        {"freedoom1", "E1M8", ALONE(1, 8), {0}, {{300, 0xa669622f}, {2999, 0x51de6084}}},
        {"freedoom1", "E3M8", ALONE(3, 8), {0}, {{2400, 0x9bffc462}, {2700, 0xca942bad}, {4290, 0x80f5bfc8}}},
    };
    for (size_t i = 0; i < sizeof journeys / sizeof *journeys; i++)
        follow(&journeys[i]);
}
// clang-format on

// The face looks about at random, and the original leaves specks round the weapons' numbers.
TEST(a_fight_matches_the_original_but_for_the_middle_of_the_status_bar)
{
    static const uint32_t stops[][2] = {{200, 0xaf6552a4}, {350, 0xd6f586d3}, {1250, 0x9300b746}};
    desk *d = desk_open(freedoom_path("freedoom2"), NULL);
    while (!desk_state(d).game)
        desk_wait(d, 1);
    for (size_t i = 0; i < 3; i++) {
        desk_wait(d, (int)(stops[i][0] - ndl_game_tic(desk_state(d).game)));
        ndl_canvas canvas = {d->stack, desk_draw(d, 320, 200, 1).image, .screen_width = 320};
        ndl_canvas_fill(&canvas, 104, 168, 74, 32, 0);
        assert_int_equal(ndl_image_crc32(&canvas.image), stops[i][1]);
    }
    desk_close(d);
}

// The skull blinks, so either of two moments may be the one.
static void assert_menu(desk *d, const char *keys, uint32_t checksum)
{
    d->settings.classic = true;
    desk_press(d, keys);
    if (desk_screen(d) != checksum)
        desk_wait(d, 8);
    assert_int_equal(desk_screen(d), checksum);
}

TEST(the_title_and_the_menus_match_the_original)
{
    desk *d = desk_open(freedoom_path("freedoom1"), NULL);
    assert_menu(d, "", 0x0f5420ad);
    assert_menu(d, "escape", 0x7f0a6e56);
    assert_menu(d, "enter", 0x450dc2fb);
    assert_menu(d, "enter", 0x92db109e);
    desk_close(d);
    d = desk_open(freedoom_path("freedoom2"), NULL);
    assert_menu(d, "escape", 0x2e3cdc4c);
    assert_menu(d, "escape f4", 0x528f8a4f);
    assert_menu(d, "escape f1", 0xdd53a45f);
    desk_close(d);
}

TEST(a_large_screen_is_the_small_one_enlarged_between_black_bars)
{
    desk *d = desk_open(freedoom_path("freedoom2"), NULL);
    desk_press(d, "escape");
    static uint8_t small[200][320];
    memcpy(small, desk_draw(d, 320, 200, 1).image.pixels, sizeof small);
    ndl_image large = desk_draw(d, 1920, 1080, 1).image;
    for (size_t y = 0; y < 1080; y += 7)
        for (size_t x = 0; x < 1920; x++)
            require(large.pixels[y * large.pitch + x] ==
                    (x < 240 || x >= 1680 ? 0 : small[y * 200 / 1080][(x - 240) * 320 / 1440]));
    desk_close(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intermissions_match_the_original),
        cmocka_unit_test(stories_endings_and_the_cast_call_match_the_original),
        cmocka_unit_test(a_fight_matches_the_original_but_for_the_middle_of_the_status_bar),
        cmocka_unit_test(the_title_and_the_menus_match_the_original),
        cmocka_unit_test(a_large_screen_is_the_small_one_enlarged_between_black_bars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

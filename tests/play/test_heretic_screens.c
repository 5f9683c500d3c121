// Heretic's screens at 320x200. Each checksum is the CRC-32 of a frame that Chocolate Heretic drew
// with Blasphemer, after some areas were blacked out.
#include <stdio.h>

#include "play/desk.h"
#include "ui/canvas.h"

typedef struct moment {
    const char *demo;
    uint32_t tic;
    int32_t size;
    uint32_t checksum;
    ndl_screen_area left_out[2];
    const char *key; // Pressed before that tic.
    ndl_mode mode;
} moment;

static void compare(const moment *m)
{
    char path[128];
    snprintf(path, sizeof path, "heretic/%s.wad", m->demo);
    desk *d = desk_open(shared_path("heretic/blasphem.wad"),
                        m->demo[0] == 't' ? shared_path(path) : NULL);
    d->settings.classic = true;
    d->settings.screen_size = m->size;
    snprintf(path, sizeof path, "heretic/%s.lmp", m->demo);
    ndl_buffer file = read_file(shared_path(path));
    ndl_demo demo;
    ndl_error err;
    assert_ok(ndl_demo_parse(m->demo, ndl_buffer_bytes(file), &demo, &err));
    demo.rules.mode = m->mode;
    assert_ok(ndl_session_play_demo(d->session, &demo, &err));
    for (uint32_t tic = 1; tic < m->tic; tic++) {
        desk_wait(d, 1);
        if (m->key && !strcmp(m->key, "tab")) // The automap has what was drawn.
            desk_screen(d);
    }
    desk_press(d, m->key ? m->key : "");
    desk_wait(d, 1);
    ndl_canvas canvas = {d->stack, desk_draw(d, 320, 200, 1).image, .screen_width = 320};
    for (const ndl_screen_area *a = m->left_out; a < m->left_out + 2; a++)
        ndl_canvas_fill(&canvas, a->x, a->y, a->width, a->height, 0);
    if (ndl_image_crc32(&canvas.image) != m->checksum)
        fail_test(__FILE__, __LINE__, "%s differs at tic %u", m->demo, m->tic);
    desk_close(d);
    ndl_buffer_free(&file);
}

// clang-format off
#define MESSAGE .left_out = {{0, 1, 320, 10}}

TEST(views_match_the_original)
{
    static const moment moments[] = {
        {"b-e2m1-s5", 300, 10, .checksum = 0x4eb686ae},
        {"b-e3m1-s2", 300, 7, .checksum = 0xfe54a9cc},
        {"b-e3m1-s2", 900, 10, .checksum = 0x22c79b22},
        {"t-look", 42, 10, 0x82af8945, MESSAGE},
        {"t-look", 46, 11, 0x2b56e999, MESSAGE},
        {"t-look", 100, 10, 0x6b0c003e, MESSAGE},
        {"t-ghost-nitrogolem", 200, 10, .checksum = 0xb263e9da},
        {"t-shadowsphere", 200, 10, .checksum = 0x7780862f},
        {"t-maulotaur-pool", 200, 10, .checksum = 0xa6ec1e26},
        {"t-staff-tome", 400, 11, .checksum = 0x8afd0eb2},
        {"t-coop-arena", 60, 10, 0x6f6bd3a1, MESSAGE},
        // Along two lines the original reads past the flat's lump.
        {"t-currents", 100, 10, 0x5192f9ad, .left_out = {{0, 86, 30, 10}, {60, 100, 30, 39}}},
    };
    for (size_t i = 0; i < NDL_COUNT(moments); i++)
        compare(&moments[i]);
}

TEST(the_status_bar_and_the_inventory_match_the_original)
{
    static const moment moments[] = {
        {"t-pickups", 1100, 10, 0xaf963572, MESSAGE, "x"},
        {"t-pickups", 1100, 11, 0xcdd4ece4, MESSAGE, "x"},
        {"t-chicken-coop", 1495, 10, 0xc96079f6, MESSAGE},
        {"t-flight", 299, 10, 0xf3dd0246, MESSAGE},
        {"t-shadowsphere", 460, 11, 0x388392db, MESSAGE},
        {"t-skull", 552, 10, 0xca879b50, MESSAGE},
        {"t-chicken-dm", 690, 11, 0xcf6deee2, MESSAGE, .mode = NDL_MODE_DEATHMATCH},
        {"t-dm-arena", 299, 10, 0x311a94ed, MESSAGE, .mode = NDL_MODE_DEATHMATCH},
    };
    for (size_t i = 0; i < NDL_COUNT(moments); i++)
        compare(&moments[i]);
}

TEST(the_menu_the_intermission_and_the_automap_match_the_original_but_for_the_levels_name)
{
    static const moment moments[] = {
        {"b-e1m1-s1", 20, 10, 0x791f7bef, .key = "escape"},
        {"t-exits-wait", 300, 10, 0x97e2f70e, .left_out = {{0, 3, 320, 20}}},
        {"b-e3m1-s2", 1500, 10, 0xe1cab8b5, {{0, 145, 320, 9}}, .key = "tab"},
    };
    for (size_t i = 0; i < NDL_COUNT(moments); i++)
        compare(&moments[i]);
}
// clang-format on

// The first player runs through an exit.
static uint32_t tally_of(ndl_rules rules, ndl_screen_area words)
{
    enum { TICS = 250 };
    const char *iwad = shared_path("heretic/blasphem.wad");
    sketch s = exit_room("E1M1");
    s.map.thing_count -= 2; // Doom's bonuses.
    desk *d = desk_open(iwad, sketch_save(&s, "room.wad"));
    sketch_free(&s);
    desk_start(d, rules);
    desk_hold(d, "w", true);
    desk_wait(d, TICS);
    ndl_canvas canvas = {d->stack, desk_draw(d, 320, 200, 1).image, .screen_width = 320};
    ndl_canvas_fill(&canvas, words.x, words.y, words.width, words.height, 0);
    uint32_t checksum = ndl_image_crc32(&canvas.image);
    desk_close(d);
    return checksum;
}

TEST(the_tallies_of_several_players_match_the_original)
{
    assert_int_equal(tally_of((ndl_rules){.players = 7}, (ndl_screen_area){0, 3, 320, 52}),
                     0xf21825c4);
    assert_int_equal(
        tally_of((ndl_rules){.players = 15, .mode = NDL_MODE_DEATHMATCH}, (ndl_screen_area){0}),
        0xa3b4aa3b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_match_the_original),
        cmocka_unit_test(the_status_bar_and_the_inventory_match_the_original),
        cmocka_unit_test(
            the_menu_the_intermission_and_the_automap_match_the_original_but_for_the_levels_name),
        cmocka_unit_test(the_tallies_of_several_players_match_the_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What UMAPINFO and MUSINFO do to the menus, names and music.
#include "play/desk.h"
#include "ui/canvas.h"
#include "ui/words.h"

static desk *with_lump(sketch s, const char *name, const char *text)
{
    const char *path = wad_to_file(wad_inserting(wad_of_sketch(s), 0, name, text), "campaign.wad");
    release_wads(NULL);
    return desk_open(freedoom_path("freedoom2"), path);
}

static const char two_episodes[] =
    "map MAP01 { levelname = \"First\" episode = \"M_NONE\", \"One\", \"o\" next = \"MAP09\" music "
    "= \"D_EVIL\" }\n"
    "map MAP05 { levelname = \"Fifth\" label = clear episode = \"M_NONE\", \"Two\", \"t\" }\n";

static ndl_title title_at(const desk *d)
{
    return ndl_level_title(d->content, ndl_game_world(desk_state(d).game));
}

TEST(episodes_names_music_and_the_next_level_come_from_umapinfo)
{
    desk *d = with_lump(exit_room("MAP01"), "UMAPINFO", two_episodes);
    desk_press(d, "escape enter t enter enter");
    assert_string_equal(desk_state(d).map.text, "MAP05");
    assert_string_equal(title_at(d).text, "Fifth");
    desk_press(d, "escape enter o enter enter");
    assert_string_equal(title_at(d).text, "MAP01: First");
    assert_string_equal(desk_state(d).song.lump->name.text, "D_EVIL");
    desk_press(d, "page-down");
    assert_string_equal(desk_state(d).map.text, "MAP09");
    desk_close(d);
}

TEST(a_music_changer_acts_soon_after_its_sector_is_entered)
{
    sketch s = sketch_two_rooms();
    sketch_thing(&s, (point){400, 30}, 14102);
    desk *d = with_lump(s, "MUSINFO", "MAP01\n1 D_DOOM\n2 D_DEAD\n");
    desk_start(d, (ndl_rules){0});
    desk_hold(d, "w", true);
    desk_wait(d, 40);
    assert_string_equal(desk_state(d).song.lump->name.text, "D_RUNNIN");
    desk_wait(d, 30);
    assert_string_equal(desk_state(d).song.lump->name.text, "D_DEAD");
    desk_close(d);
}

TEST(each_half_of_final_doom_has_its_own_level_names)
{
    static const char *const cases[][2] = {{"doom2.wad", "MAP02: Underhalls"},
                                           {"tnt.wad", "MAP02: Human BBQ"},
                                           {"plutonia.wad", "MAP02: Well of Souls"}};
    for (size_t i = 0; i < 3; i++) {
        const ndl_wad *wad = wad_inserting(wad_of_sketch(exit_room("MAP02")), 0, "TITLEPIC", "");
        desk *d = desk_open(wad_to_file(wad, cases[i][0]), NULL);
        desk_start(d, (ndl_rules){.map = 2});
        assert_string_equal(title_at(d).text, cases[i][1]);
        desk_close(d);
    }
    release_wads(NULL);
}

static void run_to(desk *d, ndl_screen screen)
{
    for (int tic = 0; desk_state(d).screen != screen; tic++) {
        require(tic < 2000);
        desk_press(d, desk_state(d).screen == NDL_SCREEN_LEVEL ? "w" : tic % 2 ? "e" : "");
        desk_wait(d, 1);
    }
}

static uint32_t page_of(desk *d, const char *name)
{
    ndl_frame frame = desk_draw(d, 320, 200, 1);
    ndl_canvas_page(&(ndl_canvas){.stack = d->stack, .image = frame.image, .screen_width = 320},
                    name);
    return ndl_image_crc32(&frame.image);
}

TEST(a_story_has_its_own_backdrop_and_music_and_ends_in_its_picture)
{
    desk *d = with_lump(exit_room("MAP01"), "UMAPINFO",
                        "map MAP01 { intertext = \"Done.\" interbackdrop = \"HELP\"\n"
                        "intermusic = \"D_DEAD\" endpic = \"CREDIT\" }");
    desk_start(d, (ndl_rules){0});
    run_to(d, NDL_SCREEN_STORY);
    assert_string_equal(desk_state(d).song.lump->name.text, "D_DEAD");
    assert_int_equal(desk_screen(d), page_of(d, "HELP"));
    desk_wait(d, 30);
    assert_int_not_equal(desk_screen(d), page_of(d, "HELP"));
    run_to(d, NDL_SCREEN_ENDING);
    assert_int_equal(desk_screen(d), page_of(d, "CREDIT"));
    desk_close(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(episodes_names_music_and_the_next_level_come_from_umapinfo),
        cmocka_unit_test(a_music_changer_acts_soon_after_its_sector_is_entered),
        cmocka_unit_test(each_half_of_final_doom_has_its_own_level_names),
        cmocka_unit_test(a_story_has_its_own_backdrop_and_music_and_ends_in_its_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

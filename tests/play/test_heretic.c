// Playing Heretic, with an IWAD that is made here.
#include "play/desk.h"
#include "ui/words.h"

enum { PAGE = 320 * 200, EXIT = 52, CURRENT = 22, FLASK = 82 };
enum { TITLE = 1, CREDIT, E2END, FINAL1, FINAL2, PAGES }; // Each is all of that colour.

// The exit is straight ahead, past a flask.
static const ndl_wad *room(const char *name, int special)
{
    sketch s = sketch_two_rooms();
    s.map.name = ndl_name_of(name);
    s.map.lines[3].special = EXIT;
    s.map.sectors[1].special = special;
    sketch_thing(&s, (point){150, 128}, FLASK);
    return wad_of_sketch(s);
}

static desk *heretic_desk(const char *language)
{
    static uint8_t pages[PAGES][PAGE], flat[64 * 64], palette[768];
    for (size_t i = 0; i < sizeof flat; i++)
        flat[i] = (uint8_t)(i * 7);
    for (int i = 0; i < PAGES; i++)
        memset(pages[i], i, PAGE);
    memset(palette, 77, sizeof palette);
    const ndl_bytes none = {0};
    const ndl_lump lumps[] = {ndl_lump_of("TINTTAB", none),
                              ndl_lump_of("EXTENDED", none),
                              ndl_lump_of("LANGUAGE", text_bytes(language)),
                              ndl_lump_of("TITLE", (ndl_bytes){pages[TITLE], PAGE}),
                              ndl_lump_of("CREDIT", (ndl_bytes){pages[CREDIT], PAGE}),
                              ndl_lump_of("E2END", (ndl_bytes){pages[E2END], PAGE}),
                              ndl_lump_of("FINAL1", (ndl_bytes){pages[FINAL1], PAGE}),
                              ndl_lump_of("FINAL2", (ndl_bytes){pages[FINAL2], PAGE}),
                              ndl_lump_of("E2PAL", (ndl_bytes){palette, sizeof palette}),
                              ndl_lump_of("MUS_TITL", none),
                              ndl_lump_of("MUS_E1M1", none),
                              ndl_lump_of("MUS_INTR", none),
                              ndl_lump_of("MUS_CPTD", none),
                              ndl_lump_of("F_START", none),
                              ndl_lump_of("FLAT1", (ndl_bytes){flat, sizeof flat}),
                              ndl_lump_of("F_END", none)};
    const ndl_wad *iwad = wad_joining(room("E1M1", 0), room("E1M2", CURRENT));
    iwad = wad_joining(iwad, wad_joining(room("E2M8", 0), room("E3M8", 0)));
    iwad = wad_joining(iwad, wad_of_lumps(lumps, NDL_COUNT(lumps)));
    return desk_open(wad_to_file(iwad, "heretic.wad"), NULL);
}

static desk *desk_in(int episode, int map)
{
    desk *d = heretic_desk("");
    desk_start(d, (ndl_rules){.episode = episode, .map = map});
    desk_wait(d, 20);
    return d;
}

static const ndl_raven_player *raven(const desk *d)
{
    return ndl_world_raven_player(ndl_game_world(desk_state(d).game), 0);
}

static const ndl_player *player(const desk *d)
{
    return first_player(desk_state(d).game);
}

static void cheat(desk *d, const char *code)
{
    desk_type(d, code);
    desk_wait(d, 1);
}

static void press(desk *d, const char *keys)
{
    desk_press(d, keys);
    desk_wait(d, 1);
}

static void run_until(desk *d, ndl_screen screen)
{
    desk_hold(d, "w", true);
    for (int tics = 0; desk_state(d).screen != screen; tics++) {
        require(tics < 3000);
        desk_wait(d, 1);
    }
    desk_hold(d, "w", false);
}

static uint8_t colour_on_row(desk *d, size_t y)
{
    ndl_image image = desk_draw(d, 320, 200, 1).image;
    return image.pixels[y * image.pitch];
}

TEST(the_title_gives_way_to_the_credits_after_ten_seconds)
{
    desk *d = heretic_desk("");
    assert_string_equal(desk_state(d).song.lump->name.text, "MUS_TITL");
    desk_wait(d, 349);
    assert_int_equal(colour_on_row(d, 0), TITLE);
    desk_wait(d, 1);
    assert_int_equal(colour_on_row(d, 0), CREDIT);
    desk_close(d);
}

TEST(the_menus_start_the_hardest_skill_unasked_and_reach_the_saves_by_way_of_a_page_of_files)
{
    desk *d = heretic_desk("");
    press(d, "escape enter enter 5 enter");
    assert_int_equal(ndl_game_rules(desk_state(d).game)->skill, NDL_SKILL_NIGHTMARE);
    assert_string_equal(desk_state(d).song.lump->name.text, "MUS_E1M1");
    press(d, "escape g enter s enter enter enter");
    assert_true(file_exists(scratch_path("saves/slot0.sav")));
    desk_close(d);
}

TEST(a_click_on_a_slider_puts_its_knob_there)
{
    desk *d = heretic_desk("");
    press(d, "f4");
    desk_point(d, 90 + 24 + 4 + 8 * 3, 20 + 3 * 20 + 9);
    press(d, "mouse-left");
    assert_int_equal(d->settings.sound_volume, 3);
    desk_close(d);
}

TEST(gimme_takes_an_artifact_and_a_count)
{
    desk *d = desk_in(1, 1);
    cheat(d, "gimme");
    assert_contains(desk_state(d).message, "Which artifact");
    cheat(d, "c3");
    assert_int_equal(raven(d)->counts[NDL_ARTIFACT_FLASK], 3);
    cheat(d, "gimmek1");
    assert_contains(desk_state(d).message, "no such");
    assert_int_equal(raven(d)->inventory[1], 0);
    cheat(d, "gimmez0");
    assert_int_equal(raven(d)->counts[NDL_ARTIFACT_CHAOS_DEVICE], 16);
    desk_close(d);
}

TEST(dooms_cheats_are_punished_and_the_dead_cannot_cheat)
{
    desk *d = desk_in(1, 1);
    cheat(d, "rambo");
    assert_int_equal(player(d)->weapons, 0xFF);
    cheat(d, "idkfa");
    assert_int_equal(player(d)->weapons, 1);
    cheat(d, "iddqd");
    assert_int_equal(player(d)->health, 0);
    cheat(d, "kitty");
    assert_false(player(d)->flags & NDL_PLAYER_NO_CLIP);
    desk_close(d);
}

TEST(the_later_letters_of_a_cheat_use_no_artifact_and_ravmap_leaves_the_map_unturned)
{
    desk *d = desk_in(1, 1);
    cheat(d, "gimmea1");
    cheat(d, "massacre");
    assert_int_equal(raven(d)->counts[NDL_ARTIFACT_RING], 1);
    press(d, "tab");
    uint32_t unrevealed = desk_screen(d);
    cheat(d, "ravmap");
    assert_false(d->settings.map_rotates);
    assert_int_not_equal(desk_screen(d), unrevealed);
    desk_close(d);
}

TEST(keys_and_buttons_open_the_inventory_move_through_it_and_use_it)
{
    static const char *const keys[][2] = {{"x x c", "c"},
                                          {"right-bracket right-bracket enter", "enter"},
                                          {"pad-right pad-right pad-x", "pad-x"}};
    for (size_t i = 0; i < NDL_COUNT(keys); i++) {
        desk *d = desk_in(1, 1);
        d->settings.classic = i == 1;
        cheat(d, "gimmea1gimmef2");
        press(d, keys[i][0]);
        assert_int_equal(raven(d)->counts[NDL_ARTIFACT_TORCH], 2);
        press(d, keys[i][1]);
        assert_int_equal(raven(d)->counts[NDL_ARTIFACT_TORCH], 1);
        // A second torch is of no use yet, so the cursor goes back to the ring.
        press(d, keys[i][1]);
        press(d, keys[i][1]);
        assert_int_equal(raven(d)->counts[NDL_ARTIFACT_RING], 0);
        desk_close(d);
    }
}

TEST(the_wheel_reaches_the_staff_beside_the_gauntlets)
{
    desk *d = desk_in(1, 1);
    cheat(d, "rambo");
    for (uint32_t i = 0; i < 2; i++) {
        press(d, "wheel-down");
        desk_wait(d, 40);
        assert_int_equal(player(d)->weapon, i ? 0 : 7);
    }
    desk_close(d);
}

TEST(a_look_key_starts_slowly_and_the_mouse_aims_only_if_it_is_to_look)
{
    desk *d = desk_in(1, 1);
    desk_hold(d, "insert", true);
    desk_wait(d, 7);
    desk_hold(d, "insert", false);
    assert_int_equal(raven(d)->look, 5 * 5 + 2 * 10);
    press(d, "end");
    desk_wait(d, 10);
    for (int looks = 0; looks < 2; looks++) {
        d->settings.mouse_look = looks;
        ndl_session_input(d->session, &(ndl_input){.kind = NDL_INPUT_MOUSE, .y = 100000});
        desk_wait(d, 5);
        assert_int_equal(raven(d)->look, looks ? -110 : 0);
    }
    desk_close(d);
}

TEST(the_view_does_not_jump_when_a_command_takes_the_mouses_look)
{
    desk *d = desk_in(1, 1);
    d->settings.mouse_look = true;
    ndl_session_input(d->session, &(ndl_input){.kind = NDL_INPUT_MOUSE, .y = -190});
    ndl_image before = desk_draw(d, 640, 400, 1).image;
    uint32_t crc = ndl_image_crc32(&before);
    desk_wait(d, 1);
    assert_int_equal(raven(d)->look, 25);
    for (int halves = 0; halves <= 2; halves++) {
        ndl_image after = desk_draw(d, 640, 400, halves / 2.0).image;
        assert_int_equal(ndl_image_crc32(&after), crc);
    }
    desk_close(d);
}

static uint32_t torch_light(const desk *d, ndl_camera *camera)
{
    ndl_shot shot;
    ndl_error err;
    assert_ok(ndl_camera_aim(camera, desk_state(d).game, 0, NULL, 0, &shot, &err));
    return shot.options.fixed_colormap;
}

TEST(the_torch_wanders_by_single_steps_through_seven_lights)
{
    desk *d = desk_in(1, 1);
    ndl_camera *camera;
    ndl_error err;
    assert_ok(ndl_camera_create(d->content, NULL, &camera, &err));
    cheat(d, "gimmef1");
    press(d, "c");
    uint32_t seen = 0, last = torch_light(d, camera);
    for (int tic = 0; tic < 500; tic++) {
        desk_wait(d, 1);
        uint32_t light = torch_light(d, camera);
        assert_in_range(light, last - 1, last + 1);
        seen |= 1U << (last = light);
    }
    assert_int_equal(seen, 0xFE);
    ndl_camera_free(camera);
    desk_close(d);
}

TEST(only_a_current_scrolls_its_floor_at_either_precision)
{
    for (uint32_t run = 0; run < 4; run++) {
        uint32_t scale = 1 + run / 2, crcs[2];
        desk *d = desk_in(1, 1 + (int)run % 2);
        for (int i = 0; i < 2; i++) {
            desk_wait(d, 6);
            ndl_image image = desk_draw(d, 320 * scale, 200 * scale, 1).image;
            crcs[i] = ndl_image_crc32(&image);
        }
        assert_int_equal(crcs[0] != crcs[1], run % 2);
        desk_close(d);
    }
}

// Each row of the sky's patch is the colour of its number.
static const char *sky_wad(uint16_t patch_count)
{
    enum { ROWS = 200, POST = 12 };
    uint8_t patch[POST + ROWS + 5] = {1, 0, ROWS, [8] = POST, [POST + 1] = ROWS};
    for (int row = 0; row < ROWS; row++)
        patch[POST + 3 + row] = (uint8_t)row;
    patch[sizeof patch - 1] = 0xFF;
    // One that has a single patch says that it is 128 rows tall, as in the commercial IWAD.
    uint8_t textures[8 + 22 + 2 * 10] = {1, [4] = 8, [8] = 'S', 'K', 'Y', '1', [20] = 1};
    textures[22] = patch_count == 1 ? 128 : ROWS;
    textures[28] = (uint8_t)patch_count;
    const ndl_lump lumps[] = {
        ndl_lump_of("PNAMES", (ndl_bytes){(const uint8_t *)"\1\0\0\0TALL\0\0\0", 12}),
        ndl_lump_of("TEXTURE1", (ndl_bytes){textures, sizeof textures}),
        ndl_lump_of("TALL", (ndl_bytes){patch, sizeof patch}),
        ndl_lump_of("TINTTAB", (ndl_bytes){0})};
    sketch s = sketch_arena(1024);
    s.map.name = ndl_name_of("E1M1");
    s.map.sectors[0].ceiling_flat = "F_SKY1";
    return wad_to_file(wad_joining(wad_of_sketch(s), wad_of_lumps(lumps, NDL_COUNT(lumps))),
                       "sky.wad");
}

TEST(the_sky_ends_at_the_horizon_however_it_is_made_and_moves_with_the_look)
{
    for (uint16_t patch_count = 1; patch_count <= 2; patch_count++) {
        desk *d = desk_open(sky_wad(patch_count), NULL);
        desk_start(d, (ndl_rules){0});
        press(d, "insert");
        for (uint32_t scale = 1; scale <= 2; scale++) {
            ndl_image image = desk_draw(d, 320 * scale, 200 * scale, 1).image;
            assert_int_equal(image.pixels[20 * scale * image.pitch + 160 * scale],
                             200 - 79 - 5 + 20);
        }
        desk_close(d);
    }
}

TEST(rewinding_and_a_quick_load_bring_an_artifact_back)
{
    desk *d = desk_in(1, 1);
    cheat(d, "gimmea1");
    press(d, "f6");
    desk_wait(d, 12);
    for (int rewinds = 0; rewinds < 2; rewinds++) {
        press(d, "c");
        assert_int_equal(raven(d)->counts[NDL_ARTIFACT_RING], 0);
        desk_hold(d, rewinds ? "backspace" : "f9", true);
        desk_wait(d, rewinds ? 3 : 12);
        desk_hold(d, rewinds ? "backspace" : "f9", false);
        assert_int_equal(raven(d)->counts[NDL_ARTIFACT_RING], 1);
    }
    desk_close(d);
}

TEST(a_recording_leaves_the_scores_up_until_the_player_presses)
{
    desk *d = heretic_desk("");
    ndl_error err;
    assert_ok(
        ndl_session_record(d->session, &(ndl_rules){0}, scratch_path("run.lmp"), false, &err));
    run_until(d, NDL_SCREEN_INTERMISSION);
    desk_wait(d, 200);
    assert_int_equal(ndl_game_phase(desk_state(d).game), NDL_PHASE_TALLY);
    assert_ok(ndl_session_end_recording(d->session, &err));
    desk_close(d);
}

TEST(the_second_ending_has_its_own_palette_until_a_key)
{
    desk *d = desk_in(2, 8);
    run_until(d, NDL_SCREEN_STORY);
    assert_string_equal(desk_state(d).song.lump->name.text, "MUS_CPTD");
    run_until(d, NDL_SCREEN_ENDING);
    assert_int_equal(colour_on_row(d, 0), E2END);
    assert_int_equal(desk_draw(d, 320, 200, 1).palette.rgb[0][0], 77);
    press(d, "space");
    assert_int_equal(colour_on_row(d, 0), TITLE);
    assert_int_equal(desk_draw(d, 320, 200, 1).palette.rgb[0][0], 0);
    desk_close(d);
}

TEST(the_third_ending_pushes_one_picture_down_with_another)
{
    desk *d = desk_in(3, 8);
    run_until(d, NDL_SCREEN_ENDING);
    desk_wait(d, 72);
    assert_int_equal(colour_on_row(d, 0), FINAL1);
    desk_wait(d, 1 + 3 * 9);
    assert_int_equal(colour_on_row(d, 9), FINAL2);
    assert_int_equal(colour_on_row(d, 10), FINAL1);
    desk_close(d);
}

static ndl_title title_of(const desk *d)
{
    return ndl_level_title(d->content, ndl_game_world(desk_state(d).game));
}

TEST(names_are_the_games_own_unless_a_language_lump_has_english_ones)
{
    static const char *const cases[][3] = {
        {"", "E1M1: The Docks", "A flask, for 25 health"},
        {"\xEF\xBB\xBF[enu default]\r\nhhustr_e1m1=\"Old \" // a\r\n\"Mill\";TXT_ARTIHEALTH = "
         "\"Tea\";",
         "E1M1: Old Mill", "Tea"},
        {"[fr] HHUSTR_E1M1 = \"Moulin\"; [ en ] TXT_ARTIHEALTH = \"noname\";\n"
         "$ifgame(hexen) TXT_ARTIHEALTH = \"Other\";",
         "E1M1: The Docks", "A flask, for 25 health"}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        desk *d = heretic_desk(cases[i][0]);
        desk_start(d, (ndl_rules){.episode = 1, .map = 1});
        assert_string_equal(title_of(d).text, cases[i][1]);
        run_until(d, NDL_SCREEN_INTERMISSION);
        assert_string_equal(desk_state(d).message, cases[i][2]);
        assert_string_equal(desk_state(d).song.lump->name.text, "MUS_INTR");
        desk_close(d);
    }
}

TEST(every_pickup_and_every_episode_has_words)
{
    desk *d = heretic_desk("");
    const ndl_defs *defs = ndl_content_defs(d->content);
    int pickups = 0;
    for (const ndl_thing_def *t = defs->things; t < defs->things + defs->thing_count; t++) {
        pickups += (t->flags & NDL_FLAG_SPECIAL) != 0;
        if (t->flags & NDL_FLAG_SPECIAL && !*ndl_game_words(&ndl_heretic_ui, defs, t->name))
            fail_test(__FILE__, __LINE__, "%s has none", t->name);
    }
    assert_int_equal(pickups, 36);
    for (int32_t episode = 1; episode <= 5; episode++) {
        const char *story =
            ndl_profile_campaign_map(ndl_content_profile(d->content), episode, 8).story;
        assert_true(strlen(ndl_story_text(d->content, story)) > 200);
    }
    desk_close(d);
}

TEST(the_automaps_letters_work_in_both_games_though_heretic_flies_by_them)
{
    const char *freedoom = freedoom_path("freedoom2");
    desk *desks[] = {desk_in(1, 1), desk_open(freedoom, NULL)};
    desk_start(desks[1], (ndl_rules){0});
    for (size_t i = 0; i < NDL_COUNT(desks); i++) {
        press(desks[i], "tab r");
        assert_true(desks[i]->settings.map_rotates);
        press(desks[i], "f");
        assert_string_equal(desk_state(desks[i]).message,
                            ndl_words(ndl_content_defs(desks[i]->content), "AMSTR_FOLLOWOFF"));
        desk_close(desks[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_gives_way_to_the_credits_after_ten_seconds),
        cmocka_unit_test(
            the_menus_start_the_hardest_skill_unasked_and_reach_the_saves_by_way_of_a_page_of_files),
        cmocka_unit_test(a_click_on_a_slider_puts_its_knob_there),
        cmocka_unit_test(gimme_takes_an_artifact_and_a_count),
        cmocka_unit_test(dooms_cheats_are_punished_and_the_dead_cannot_cheat),
        cmocka_unit_test(
            the_later_letters_of_a_cheat_use_no_artifact_and_ravmap_leaves_the_map_unturned),
        cmocka_unit_test(keys_and_buttons_open_the_inventory_move_through_it_and_use_it),
        cmocka_unit_test(the_wheel_reaches_the_staff_beside_the_gauntlets),
        cmocka_unit_test(a_look_key_starts_slowly_and_the_mouse_aims_only_if_it_is_to_look),
        cmocka_unit_test(the_view_does_not_jump_when_a_command_takes_the_mouses_look),
        cmocka_unit_test(the_torch_wanders_by_single_steps_through_seven_lights),
        cmocka_unit_test(only_a_current_scrolls_its_floor_at_either_precision),
        cmocka_unit_test(the_sky_ends_at_the_horizon_however_it_is_made_and_moves_with_the_look),
        cmocka_unit_test(rewinding_and_a_quick_load_bring_an_artifact_back),
        cmocka_unit_test(a_recording_leaves_the_scores_up_until_the_player_presses),
        cmocka_unit_test(the_second_ending_has_its_own_palette_until_a_key),
        cmocka_unit_test(the_third_ending_pushes_one_picture_down_with_another),
        cmocka_unit_test(names_are_the_games_own_unless_a_language_lump_has_english_ones),
        cmocka_unit_test(every_pickup_and_every_episode_has_words),
        cmocka_unit_test(the_automaps_letters_work_in_both_games_though_heretic_flies_by_them),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

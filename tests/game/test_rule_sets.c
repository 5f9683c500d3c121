// Choosing whose rules to play by, and the demos of each.
#include "game/playing.h"

static const ndl_wad *arena_with(int line_special, int thing)
{
    sketch s = sketch_arena(256);
    for (uint32_t i = 0; i < s.map.line_count; i++) {
        s.map.lines[i].special = line_special;
        s.map.lines[i].tag = s.map.sectors[0].tag = 1;
    }
    sketch_thing(&s, (point){200, 200}, thing);
    return wad_of_sketch(s);
}

static void assert_chosen(const ndl_wad *wad, ndl_complevel asked, ndl_complevel level,
                          const char *why)
{
    table t = set_table(NULL, wad, &(ndl_content_options){.complevel = asked});
    assert_int_equal(ndl_profile_complevel(ndl_content_profile(t.content)), level);
    assert_contains(ndl_content_complevel_reason(t.content), why);
    clear_table(t);
}

TEST(the_rules_follow_the_request_then_complvl_then_what_is_used)
{
    enum { CONVEYOR = 252, MBF21_SCROLLER = 1024, DOG = 888 };
    const ndl_wad *plain = arena_with(0, CANDLE), *boom = arena_with(CONVEYOR, CANDLE);
    const ndl_wad *labelled = wad_inserting(boom, 0, "COMPLVL", "MBF21\r\n");
    assert_chosen(plain, 0, NDL_COMPLEVEL_DOOM2, "nothing");
    assert_chosen(boom, 0, NDL_COMPLEVEL_BOOM, "MAP01");
    assert_chosen(arena_with(CONVEYOR, DOG), 0, NDL_COMPLEVEL_MBF, "dogs");
    assert_chosen(arena_with(MBF21_SCROLLER, CANDLE), 0, NDL_COMPLEVEL_MBF21, "MAP01");
    assert_chosen(wad_inserting(plain, 0, "DEHACKED", "Thing 12\nMBF21 Bits = LOGRAV\n"), 0,
                  NDL_COMPLEVEL_MBF21, "DeHackEd");
    assert_chosen(labelled, 0, NDL_COMPLEVEL_MBF21, "COMPLVL");
    assert_chosen(labelled, NDL_COMPLEVEL_FINAL, NDL_COMPLEVEL_FINAL, "asked");
    assert_chosen(wad_inserting(boom, 0, "COMPLVL", "zdoom"), 0, NDL_COMPLEVEL_BOOM, "MAP01");
}

TEST(an_options_lump_sets_the_options_of_a_new_game)
{
    table t = set_table(
        NULL, wad_inserting(arena_with(0, CANDLE), 0, "OPTIONS", "player_helpers 1\n"), NULL);
    ndl_game *mbf = start_game(t, (ndl_rules){.complevel = NDL_COMPLEVEL_MBF}),
             *boom = start_game(t, (ndl_rules){.complevel = NDL_COMPLEVEL_BOOM});
    assert_int_equal(ndl_game_rules(mbf)->options.values[NDL_OPTION_PLAYER_HELPERS], 1);
    assert_int_equal(ndl_game_rules(boom)->options.values[NDL_OPTION_PLAYER_HELPERS], 0);
    ndl_game_free(mbf);
    ndl_game_free(boom);
    clear_table(t);
}

static bool has_shotgun(table t, ndl_rules rules)
{
    ndl_game *game = start_game(t, rules);
    bool has = object_of_type(game, ndl_defs_find_thing(ndl_content_defs(t.content), SHOTGUN));
    ndl_game_free(game);
    return has;
}

TEST(solo_net_and_coop_spawns_bring_multiplayer_things_and_skill_0_none)
{
    enum { MULTIPLAYER_ONLY = 16 };
    sketch s = sketch_arena(256);
    int gun = sketch_thing(&s, (point){200, 200}, SHOTGUN);
    s.map.things[gun].flags |= MULTIPLAYER_ONLY;
    table t = set_table(NULL, wad_of_sketch(s), NULL);
    assert_false(has_shotgun(t, (ndl_rules){0}));
    assert_true(has_shotgun(t, (ndl_rules){.solo_net = true}));
    assert_true(has_shotgun(t, (ndl_rules){.coop_spawns = true}));
    assert_false(has_shotgun(t, (ndl_rules){.coop_spawns = true, .no_things = true}));
    clear_table(t);
}

static bool keeps_arsenal(bool pistol_start)
{
    scenario s;
    open_scenario("exits-map01", &s);
    s.demo.rules.pistol_start = pistol_start;
    ndl_game *game = start_game(s.table, s.demo.rules);
    ndl_game_cheat(game, 0, NDL_CHEAT_ARSENAL);
    while (ndl_world_status(ndl_game_world(game))->map == s.demo.rules.map) {
        require(ndl_game_tic(game) < s.demo.tic_count);
        play_to(game, &s.demo, ndl_game_tic(game) + 1);
    }
    bool keeps = first_player(game)->armor > 0;
    ndl_game_free(game);
    close_scenario(&s);
    return keeps;
}

TEST(a_pistol_start_takes_everything_between_levels)
{
    assert_true(keeps_arsenal(false));
    assert_false(keeps_arsenal(true));
}

static ndl_buffer record(const ndl_rules *rules)
{
    ndl_recorder *recorder;
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_recorder_create(rules, 0, false, &recorder, &err));
    ndl_recorder_add(recorder, (ndl_command[NDL_MAX_PLAYERS]){{.forward = RUN_SPEED}});
    assert_ok(ndl_recorder_encode(recorder, &file, &err));
    ndl_recorder_free(recorder);
    return file;
}

TEST(a_recording_carries_its_rules_and_no_truncation_of_it_does_harm)
{
    static const ndl_complevel levels[] = {NDL_COMPLEVEL_BOOM, NDL_COMPLEVEL_MBF,
                                           NDL_COMPLEVEL_MBF21};
    table t = set_table(
        NULL,
        wad_inserting(arena_with(0, CANDLE), 0, "OPTIONS", "comp_floors 1\nweapon_recoil 1\n"),
        NULL);
    for (size_t i = 0; i < NDL_COUNT(levels); i++) {
        ndl_game *game = start_game(
            t, (ndl_rules){.complevel = levels[i], .seed = 99, .solo_net = true, .respawn = true});
        ndl_buffer file = record(ndl_game_rules(game));
        ndl_demo demo;
        ndl_error err;
        for (size_t size = 0; size < file.size; size++)
            assert_true(ndl_demo_parse("d", (ndl_bytes){file.data, size}, &demo, NULL) ||
                        demo.tic_count == 1);
        assert_ok(ndl_demo_parse("d", ndl_buffer_bytes(file), &demo, &err));
        ndl_game *replay = start_game(t, demo.rules);
        assert_true(games_are_equal(game, replay));
        ndl_game_free(replay);
        ndl_game_free(game);
        ndl_buffer_free(&file);
    }
    clear_table(t);
}

TEST(rules_that_no_demo_can_hold_are_not_recorded)
{
    ndl_recorder *recorder;
    ndl_rules rules = {.skill = 3, .episode = 1, .map = 1, .players = 1, .pistol_start = true};
    assert_int_not_equal(ndl_recorder_create(&rules, 0, false, &recorder, NULL), NDL_OK);
}

TEST(demos_of_1_4_to_1_8_are_read)
{
    uint8_t file[] = {0, 2, 1, 5, 0, 0, 0, 0, 0, 1, 0, 0, 0, RUN_SPEED, 0, 0, 0, 0x80};
    for (file[0] = 104; file[0] <= 108; file[0]++) {
        ndl_demo demo;
        ndl_error err;
        assert_ok(ndl_demo_parse("d", (ndl_bytes){file, sizeof file}, &demo, &err));
        assert_true(demo.tic_count == 1 && demo.rules.map == 5);
    }
}

TEST(a_footer_gives_the_level_and_the_files)
{
    static const uint8_t start[] = {109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0x80};
    const ndl_lump lump = ndl_lump_of(
        "CMDLINE",
        text_bytes(
            "-iwad \"doom2.wad\" -file \"c:\\maps\\a b.wad\" \"c.wad\" -complevel 4 -solo-net"));
    ndl_buffer wad;
    ndl_error err;
    assert_ok(ndl_wad_encode(false, &lump, 1, &wad, &err));
    ndl_writer file = {0};
    ndl_write_bytes(&file, start, sizeof start);
    ndl_write_bytes(&file, wad.data, wad.size);
    ndl_demo demo;
    assert_ok(ndl_demo_parse("d", (ndl_bytes){file.data, file.size}, &demo, &err));
    assert_true(demo.rules.solo_net && demo.rules.complevel == NDL_COMPLEVEL_FINAL);
    char word[16];
    assert_true(ndl_demo_footer_word(&demo, "-file", 0, word, sizeof word));
    assert_string_equal(word, "a b.wad");
    assert_true(ndl_demo_footer_word(&demo, "-file", 1, word, sizeof word));
    assert_false(ndl_demo_footer_word(&demo, "-file", 2, word, sizeof word));
    assert_false(ndl_demo_footer_word(&demo, "-iwad", 0, word, 4));
    ndl_writer_free(&file);
    ndl_buffer_free(&wad);
}

TEST(a_damaged_map_is_mended_with_a_warning_unless_the_originals_rules_were_asked_for)
{
    enum { AT_BACK_SIDE = 12 };
    const ndl_wad *wad = wad_patching(arena_with(0, CANDLE), "LINEDEFS", AT_BACK_SIDE, 999);
    for (ndl_complevel asked = NDL_COMPLEVEL_AUTO; asked <= NDL_COMPLEVEL_DOOM2; asked++) {
        table t = set_table(NULL, wad, &(ndl_content_options){.complevel = asked});
        fault_log log;
        ndl_game *game;
        ndl_error err;
        ndl_status status = ndl_game_create(t.content, NULL, listen_with(&log), &game, &err);
        assert_int_equal(status, asked ? NDL_ERROR_DAMAGED : NDL_OK);
        assert_contains(asked ? err.message : log.faults[0].message, "999");
        ndl_game_free(game);
        clear_table(t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_follow_the_request_then_complvl_then_what_is_used),
        cmocka_unit_test(an_options_lump_sets_the_options_of_a_new_game),
        cmocka_unit_test(solo_net_and_coop_spawns_bring_multiplayer_things_and_skill_0_none),
        cmocka_unit_test(a_pistol_start_takes_everything_between_levels),
        cmocka_unit_test(a_recording_carries_its_rules_and_no_truncation_of_it_does_harm),
        cmocka_unit_test(rules_that_no_demo_can_hold_are_not_recorded),
        cmocka_unit_test(demos_of_1_4_to_1_8_are_read),
        cmocka_unit_test(a_footer_gives_the_level_and_the_files),
        cmocka_unit_test(
            a_damaged_map_is_mended_with_a_warning_unless_the_originals_rules_were_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

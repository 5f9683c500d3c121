// Each target finds the textures, flats and numbers that its own engine would.
#include "check/trial.h"
#include "wad/wad_files.h"

enum { ERROR = NDL_SEVERITY_ERROR, WARNING = NDL_SEVERITY_WARNING };

static const ndl_bytes marker = {0};

static trial with_wall(ndl_target target, const char *name)
{
    trial t = trial_new();
    t.options.target = target;
    trial_side(&t, WEST_WALL)->middle = name;
    return t;
}

TEST(a_picture_between_tx_markers_is_a_texture_only_to_ports)
{
    static const int cases[][2] = {{NDL_TARGET_VANILLA, ERROR},
                                   {NDL_TARGET_BOOM, ERROR},
                                   {NDL_TARGET_MBF21, WARNING},
                                   {NDL_TARGET_UDMF, NO_FINDING},
                                   {NDL_TARGET_AUTO, NO_FINDING}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = with_wall((ndl_target)cases[i][0], "MYWALL");
        trial_lump(&t, "TX_START", marker);
        trial_lump(&t, "MYWALL", trial_picture(64, 128, false));
        trial_lump(&t, "TX_END", marker);
        assert_int_equal(trial_severity(t, "unknown-texture"), cases[i][1]);
    }
}

TEST(zdoom_knows_what_its_text_lumps_define_and_nothing_more)
{
    static const char *const lumps[][2] = {
        {"TEXTURES", "\xEF\xBB\xBF// Texture NOSUCH\r\nwalltexture optional \"mywall\", 64, "
                     "128\r\n{ Graphic NOSUCH, 0, 0 }"},
        {"ANIMDEFS", "/* cameratexture NOSUCH */ cameratexture MYWALL 64 64"}};
    for (size_t i = 0; i < 2 * NDL_COUNT(lumps); i++) {
        trial t = with_wall(NDL_TARGET_UDMF, i % 2 ? "NOSUCH" : "MYWALL");
        trial_lump(&t, lumps[i / 2][0], text_bytes(lumps[i / 2][1]));
        assert_int_equal(trial_severity(t, "unknown-texture"), i % 2 ? WARNING : NO_FINDING);
    }
}

TEST(a_new_list_of_textures_replaces_the_iwads_but_for_zdoom)
{
    static const uint8_t empty_list[4] = {0};
    for (int is_zdoom = 0; is_zdoom < 2; is_zdoom++) {
        trial t = with_wall(is_zdoom ? NDL_TARGET_UDMF : NDL_TARGET_BOOM, "TALL");
        trial_lump(&t, "TEXTURE1", (ndl_bytes){empty_list, sizeof empty_list});
        assert_int_equal(trial_severity(t, "unknown-texture"), is_zdoom ? NO_FINDING : ERROR);
    }
}

// Chocolate Doom 3.0.1 stops on each of those that has a finding, unless it is given -merge.
TEST(the_original_finds_flats_only_before_the_last_f_end)
{
    static const uint8_t pixels[4096];
    static const struct {
        const char *start, *end;
        int severity;
    } cases[] = {{"FF_START", "F_END", NO_FINDING},
                 {"FF_START", "FF_END", WARNING},
                 {"F_START", "F_END", ERROR},
                 {"BEFORE", "AFTER", ERROR}};
    for (size_t i = 0; i < 2 * NDL_COUNT(cases); i++) {
        trial t = trial_new();
        t.options.target = i % 2 ? NDL_TARGET_BOOM : NDL_TARGET_VANILLA;
        trial_lump(&t, cases[i / 2].start, marker);
        trial_lump(&t, "MYFLAT", (ndl_bytes){pixels, sizeof pixels});
        trial_lump(&t, cases[i / 2].end, marker);
        trial_sector(&t, EAST)->floor_flat = "MYFLAT";
        assert_int_equal(trial_severity(t, "flat-markers"),
                         i % 2 ? NO_FINDING : cases[i / 2].severity);
    }
}

TEST(each_game_knows_its_own_numbers)
{
    enum { THING, LINE, SECTOR };
    static const char *const rules[] = {"unknown-thing", "unknown-line-special",
                                        "unknown-sector-special"};
    static const int cases[][4] = {{NDL_TARGET_MBF21, THING, 2016, 2020},
                                   {NDL_TARGET_BOOM, THING, 14001, 14200},
                                   {NDL_TARGET_STRIFE, LINE, 666, 667},
                                   {NDL_TARGET_HERETIC, SECTOR, 7, 6}};
    for (size_t i = 0; i < 2 * NDL_COUNT(cases); i++) {
        trial t = trial_new();
        int kind = cases[i / 2][1], number = cases[i / 2][2 + i % 2];
        t.options.target = (ndl_target)cases[i / 2][0];
        trial_thing(&t, 200, 200, kind == THING ? number : 2);
        trial_special(&t, WEST_WALL, kind == LINE ? number : 0, 1);
        trial_sector(&t, EAST)->special = kind == SECTOR ? number : 0;
        assert_int_equal(trial_severity(t, rules[kind]) >= WARNING, i % 2);
    }
}

TEST(boom_lets_lights_and_teleporters_have_tag_0_but_not_floors)
{
    enum { LIGHTS_OUT = 35, WALK_LOWER = 82 };
    static const int cases[][2] = {
        {LIGHTS_OUT, NO_FINDING}, {TELEPORT, NO_FINDING}, {WALK_LOWER, WARNING}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = trial_new();
        t.options.target = NDL_TARGET_BOOM;
        trial_special(&t, OPENING, cases[i][0], 0);
        trial_thing(&t, 400, 128, DESTINATION);
        assert_int_equal(trial_severity(t, "missing-tag"), cases[i][1]);
    }
}

TEST(a_line_teleporter_needs_a_two_sided_linedef_to_arrive_at)
{
    enum { LINE_TELEPORT = 244 };
    for (int is_wall = 0; is_wall < 2; is_wall++) {
        trial t = trial_new();
        t.options.target = NDL_TARGET_BOOM;
        trial_special(&t, OPENING, LINE_TELEPORT, 1);
        trial_special(&t,
                      is_wall ? WEST_WALL
                              : sketch_line(&t.s, (point){150, 50}, (point){150, 99}, WEST, WEST),
                      0, 1);
        assert_int_equal(trial_severity(t, "teleport-destination"), is_wall ? WARNING : NO_FINDING);
    }
}

TEST(hexen_stops_at_an_empty_behavior_and_zdooms_format_chooses_zdoom)
{
    trial t = trial_new();
    trial_as_hexen(&t);
    t.behavior.size = 0;
    assert_int_equal(trial_severity(t, "bad-behavior"), ERROR);

    // Two records of 12 bytes, for scripts 1 and 7.
    static const uint8_t compiled[] = {'A', 'C', 'S', 'e', 8, 0, 0, 0,        'S',     'P',
                                       'T', 'R', 24,  0,   0, 0, 1, [28] = 7, [39] = 0};
    for (int script = 7; script <= 8; script++) {
        t = trial_new();
        trial_as_hexen(&t);
        t.options.target = NDL_TARGET_AUTO;
        t.behavior = (ndl_bytes){compiled, sizeof compiled};
        trial_special(&t, WEST_WALL, 80, script);
        assert_int_equal(trial_severity(t, "unknown-script"), script == 7 ? NO_FINDING : WARNING);
    }
}

TEST(a_patch_counts_as_a_file_an_option_or_an_earlier_lump)
{
    static const char text[] = PATCH("Thing 12\nID # = 4000\n");
    const char *patch = scratch_file("new.deh", text, sizeof text - 1);
    ndl_lump lump = ndl_lump_of("DEHACKED", text_bytes(text));
    const char *earlier = wad_to_file(wad_of_lumps(&lump, 1), "things.wad");
    trial t = trial_new();
    trial_thing(&t, 200, 200, 4000);
    trial_lump(&t, "DEHACKED", text_bytes(PATCH("Thing 2\nHit points = 5\n")));
    const char *map = wad_to_file(trial_wad(&t), "map.wad");
    sketch_free(&t.s);
    assert_int_equal(run_nodeline("check", "--iwad", trial_iwad(), map).status, 1);
    assert_int_equal(run_nodeline("check", "--iwad", trial_iwad(), map, patch).status, 0);
    assert_int_equal(run_nodeline("check", "--iwad", trial_iwad(), map, "--deh", patch).status, 0);
    assert_int_equal(run_nodeline("check", "--iwad", trial_iwad(), earlier, map).status, 0);
}

TEST(a_patch_chooses_the_target_and_is_told_what_the_level_lacks)
{
    for (int is_declared = 0; is_declared < 2; is_declared++) {
        trial t = trial_new();
        trial_lump(&t, "DEHACKED", text_bytes(PATCH("[CODEPTR]\nFrame 458 = NoiseAlert\n")));
        if (is_declared)
            trial_lump(&t, "COMPLVL", text_bytes("Boom\r\n"));
        ndl_check *check = trial_check(&t);
        assert_int_equal(check->maps->target, is_declared ? NDL_TARGET_BOOM : NDL_TARGET_MBF21);
        assert_int_equal(finding_of(check, "bad-dehacked") != NULL, is_declared);
        ndl_check_free(check);
    }
}

TEST(a_special_that_the_chosen_complevel_lacks_is_named)
{
    enum { TAGGED_SCROLL = 1024 };
    trial t = trial_new();
    trial_special(&t, WEST_WALL, TAGGED_SCROLL, 1);
    const char *map = wad_to_file(trial_wad(&t), "map.wad");
    sketch_free(&t.s);
    assert_contains(run_nodeline("check", "--iwad", trial_iwad(), map, "--complevel", "9").out,
                    "has special 1024, which needs MBF21");
    assert_contains(run_nodeline("check", "--iwad", trial_iwad(), map, "--complevel", "21").out,
                    "0 warnings");
}

TEST(a_map_that_a_later_file_replaces_is_checked_too)
{
    trial first = trial_new(), second = trial_new();
    trial_sector(&first, EAST)->floor = UNITS(64);
    second.earlier_path = wad_to_file(trial_wad(&first), "first.wad");
    sketch_free(&first.s);
    assert_int_equal(trial_severity(second, "exit-unreachable"), ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_between_tx_markers_is_a_texture_only_to_ports),
        cmocka_unit_test(zdoom_knows_what_its_text_lumps_define_and_nothing_more),
        cmocka_unit_test(a_new_list_of_textures_replaces_the_iwads_but_for_zdoom),
        cmocka_unit_test(the_original_finds_flats_only_before_the_last_f_end),
        cmocka_unit_test(each_game_knows_its_own_numbers),
        cmocka_unit_test(boom_lets_lights_and_teleporters_have_tag_0_but_not_floors),
        cmocka_unit_test(a_line_teleporter_needs_a_two_sided_linedef_to_arrive_at),
        cmocka_unit_test(hexen_stops_at_an_empty_behavior_and_zdooms_format_chooses_zdoom),
        cmocka_unit_test(a_patch_counts_as_a_file_an_option_or_an_earlier_lump),
        cmocka_unit_test(a_patch_chooses_the_target_and_is_told_what_the_level_lacks),
        cmocka_unit_test(a_special_that_the_chosen_complevel_lacks_is_named),
        cmocka_unit_test(a_map_that_a_later_file_replaces_is_checked_too),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

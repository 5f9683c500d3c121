// Choosing a target, and what numbers mean to each.
#include "check/trial.h"
#include "defs/targets/dialects.h"
#include "wad/wad_files.h"

static ndl_target target_of(trial t)
{
    ndl_check *check = trial_check(&t);
    ndl_target target = check->maps->target;
    ndl_check_free(check);
    return target;
}

static trial with_specials(int count, int special, int tag)
{
    trial t = trial_new();
    trial_sector(&t, EAST)->tag = 1;
    for (int i = 0; i < count; i++)
        trial_special(&t,
                      sketch_line(&t.s, (point){100 + i, 200}, (point){100 + i, 210}, WEST, WEST),
                      special, tag);
    return t;
}

static trial with_things(const char *map, const int *types, size_t count)
{
    trial t = trial_new();
    t.s.map.name = ndl_name_of(map);
    for (size_t i = 0; i < count; i++)
        trial_thing(&t, 300 + 50 * (int)i, 128, types[i]);
    return t;
}

#define WITH_THINGS(map, ...) \
    with_things(map, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

TEST(a_few_stray_specials_leave_a_map_vanilla_and_more_make_it_boom)
{
    enum { FLOOR_DOWN = 219, SCROLL_RIGHT = 85, JUNK = 65535, TAGGED_SCROLL = 1024 };
    assert_int_equal(target_of(with_specials(3, FLOOR_DOWN, 1)), NDL_TARGET_VANILLA);
    assert_int_equal(target_of(with_specials(4, FLOOR_DOWN, 1)), NDL_TARGET_BOOM);
    assert_int_equal(target_of(with_specials(10, FLOOR_DOWN, 0)), NDL_TARGET_VANILLA);
    assert_int_equal(target_of(with_specials(31, SCROLL_RIGHT, 0)), NDL_TARGET_VANILLA);
    assert_int_equal(target_of(with_specials(32, SCROLL_RIGHT, 0)), NDL_TARGET_BOOM);
    assert_int_equal(target_of(with_specials(50, JUNK, 1)), NDL_TARGET_VANILLA);
    assert_int_equal(target_of(with_specials(4, TAGGED_SCROLL, 1)), NDL_TARGET_MBF21);
}

TEST(things_tell_heretic_and_strife_from_doom)
{
    assert_int_equal(target_of(WITH_THINGS("E1M1", 66, 68, 81)), NDL_TARGET_HERETIC);
    assert_int_equal(target_of(WITH_THINGS("E1M1", 66, 68, 81, IMP)), NDL_TARGET_VANILLA);
    assert_int_equal(target_of(WITH_THINGS("MAP01", 66, 68, 81)), NDL_TARGET_VANILLA);
    assert_int_equal(target_of(WITH_THINGS("MAP01", 114, 142, 3002)), NDL_TARGET_STRIFE);
}

TEST(the_format_the_nodes_and_a_complvl_lump_decide_too)
{
    enum { ETTIN = 10030, ZOMBIEMAN = 3004 };
    trial hexen = WITH_THINGS("MAP01", ETTIN), zdoom = WITH_THINGS("MAP01", ZOMBIEMAN);
    trial_as_hexen(&hexen);
    trial_as_hexen(&zdoom);
    hexen.options.target = zdoom.options.target = NDL_TARGET_AUTO;
    assert_int_equal(target_of(hexen), NDL_TARGET_HEXEN);
    assert_int_equal(target_of(zdoom), NDL_TARGET_UDMF);

    trial t = trial_new();
    t.wad = built_with(trial_wad(&t), only_format(NDL_NODES_XNOD));
    assert_int_equal(target_of(t), NDL_TARGET_LIMIT_REMOVING);
    t = trial_new();
    t.wad = udmf_wad_of_sketch(sketch_two_rooms());
    assert_int_equal(target_of(t), NDL_TARGET_UDMF);
    t = trial_new();
    trial_lump(&t, "COMPLVL", text_bytes("mbf21\n"));
    assert_int_equal(target_of(t), NDL_TARGET_MBF21);
}

static void assert_things_are_skipped(trial t, const char *reason)
{
    ndl_check *check = trial_check(&t);
    bool is_said = false;
    for (uint32_t i = 0; i < check->maps->unchecked_count; i++)
        is_said |= strstr(check->maps->unchecked[i], reason) != NULL;
    assert_true(is_said);
    assert_null(finding_of(check, "unknown-thing"));
    ndl_check_free(check);
}

TEST(without_a_table_unknown_things_are_skipped_and_that_is_said)
{
    trial t = WITH_THINGS("MAP01", 4321);
    t.options.target = NDL_TARGET_STRIFE;
    assert_things_are_skipped(t, "has no table");
    t = WITH_THINGS("MAP01", 4321);
    trial_lump(&t, "DECORATE", text_bytes("actor Thing 4321 {}\n"));
    assert_things_are_skipped(t, "has no table");
    t = WITH_THINGS("MAP01", 4321);
    trial_lump(&t, "EDFROOT", text_bytes("thingtype Thing { doomednum 4321 }\n"));
    assert_things_are_skipped(t, "EDFROOT changes them");
}

static ndl_line_meaning meaning(ndl_dialect dialect, int32_t special)
{
    static const int32_t args[] = {9, 16, 3, 1, 0};
    return ndl_line_meaning_of(dialect, special, 4, args);
}

TEST(boom_knows_every_special_up_to_269_and_mbf_two_more)
{
    for (int32_t special = 1; special < 0x2F80; special++)
        assert_int_equal(meaning(NDL_DIALECT_BOOM, special).role != NDL_ROLE_NONE,
                         special <= 269 || special == 271 || special == 272);
    for (int32_t special = 0x2F80; special < 0x8000; special++)
        assert_true(ndl_role_moves(meaning(NDL_DIALECT_MBF21, special).role));
}

TEST(a_number_means_what_its_dialect_says)
{
    ndl_line_meaning door = meaning(NDL_DIALECT_BOOM, 0x3800 + (2 << 6) + 7); // DR, blue card.
    assert_true(door.role == NDL_ROLE_DOOR && door.trigger == NDL_TRIGGER_MANUAL && door.repeats);
    assert_int_equal(door.keys, NDL_KEYCARD(NDL_KEY_BLUE));
    assert_int_equal(meaning(NDL_DIALECT_DOOM, 105).role, NDL_ROLE_DOOR);
    assert_int_equal(meaning(NDL_DIALECT_HERETIC, 105).role, NDL_ROLE_EXIT);
    assert_int_equal(meaning(NDL_DIALECT_HERETIC, 108).role, NDL_ROLE_NONE);
    ndl_line_meaning to_height = meaning(NDL_DIALECT_HEXEN, 68);
    assert_int_equal(to_height.goals[NDL_FLOOR].offset, -24);
    assert_int_equal(to_height.tag, 9);
    assert_true(ndl_sector_meaning_of(NDL_DIALECT_BOOM, 0x80 + 2).secret);
    assert_false(ndl_sector_meaning_of(NDL_DIALECT_BOOM, 0x1000).known);
    assert_true(ndl_sector_meaning_of(NDL_DIALECT_MBF21, 0x1000 + 0x40).exits);
}

TEST(a_complevel_in_utf_16_is_read_as_the_game_reads_it)
{
    static const uint8_t text[] = {0xFF, 0xFE, 'b', 0, 'o', 0, 'o', 0, 'm', 0};
    trial t = trial_new();
    trial_lump(&t, "COMPLVL", (ndl_bytes){text, sizeof text});
    ndl_check *check = trial_check(&t);
    assert_int_equal(check->maps[0].target, NDL_TARGET_BOOM);
    ndl_check_free(check);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_stray_specials_leave_a_map_vanilla_and_more_make_it_boom),
        cmocka_unit_test(things_tell_heretic_and_strife_from_doom),
        cmocka_unit_test(the_format_the_nodes_and_a_complvl_lump_decide_too),
        cmocka_unit_test(without_a_table_unknown_things_are_skipped_and_that_is_said),
        cmocka_unit_test(boom_knows_every_special_up_to_269_and_mbf_two_more),
        cmocka_unit_test(a_number_means_what_its_dialect_says),
        cmocka_unit_test(a_complevel_in_utf_16_is_read_as_the_game_reads_it),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

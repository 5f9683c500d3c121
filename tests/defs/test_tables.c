// The tables agree with each other, and with what editors say of the specials.
#include "game/playing.h"

TEST(doom_has_139_linedef_specials_and_15_sector_specials)
{
    int lines = 0, sectors = 0;
    for (int32_t number = -5; number < 400; number++) {
        lines += ndl_line_special_of(NDL_SPECIALS_DOOM, number) != NULL;
        sectors += ndl_sector_special_of(NDL_SPECIALS_DOOM, number) != NULL;
    }
    assert_int_equal(lines, 139);
    assert_int_equal(sectors, 15);
    assert_null(ndl_line_special_of(NDL_SPECIALS_DOOM, 78));
    assert_null(ndl_line_special_of(NDL_SPECIALS_DOOM, 85));
}

TEST(bosses_act_only_on_their_own_maps)
{
    assert_int_equal(ndl_boss_trigger_of(NDL_EDITION_FINAL, 1, 7, NDL_THING_ARACHNOTRON)->tag, 667);
    assert_null(ndl_boss_trigger_of(NDL_EDITION_DOOM2, 1, 8, NDL_THING_CYBERDEMON));
    assert_null(ndl_boss_trigger_of(NDL_EDITION_ULTIMATE, 1, 8, NDL_THING_CYBERDEMON));
    assert_int_equal(ndl_boss_trigger_of(NDL_EDITION_REGISTERED, 1, 8, NDL_THING_CYBERDEMON)->tag,
                     666);
    assert_null(ndl_boss_trigger_of(NDL_EDITION_REGISTERED, 2, 8, NDL_THING_BARON));
}

TEST(each_game_has_definitions_of_its_own)
{
    ndl_defs *first, *second;
    ndl_error err;
    assert_ok(ndl_defs_create(&first, &err));
    first->things[NDL_THING_IMP].health = 1;
    assert_ok(ndl_defs_create(&second, &err));
    assert_int_equal(second->things[ndl_defs_find_thing(second, IMP)].health, 60);
    assert_int_equal(ndl_defs_find_thing(second, -1), NDL_THING_NONE);
    ndl_defs_free(first);
    ndl_defs_free(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doom_has_139_linedef_specials_and_15_sector_specials),
        cmocka_unit_test(bosses_act_only_on_their_own_maps),
        cmocka_unit_test(each_game_has_definitions_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

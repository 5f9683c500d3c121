// Profiles, their decoders and options, and patches beyond Doom 1.9's.
#include "defs/defs.h"
#include "game/playing.h"

static fault_log warnings;

static const ndl_profile *at(ndl_complevel level)
{
    return ndl_profile_of(NDL_GAME_DOOM, NDL_EDITION_DOOM2, level);
}

TEST(a_profile_is_chosen_by_game_edition_and_level)
{
    assert_ptr_equal(at(NDL_COMPLEVEL_VANILLA), at(NDL_COMPLEVEL_DOOM2));
    assert_int_equal(ndl_profile_complevel(ndl_profile_of(NDL_GAME_DOOM, NDL_EDITION_FINAL, 0)),
                     NDL_COMPLEVEL_FINAL);
    assert_null(at(5));
    assert_int_equal(ndl_complevel_named("MBF"), NDL_COMPLEVEL_MBF);
    assert_int_equal(ndl_complevel_named("21"), NDL_COMPLEVEL_MBF21);
    assert_int_equal(ndl_complevel_named("21x"), NDL_COMPLEVEL_AUTO);
    assert_int_equal(ndl_profile_table_sizes(at(NDL_COMPLEVEL_DOOM2))->lifts, 30);
    assert_int_equal(ndl_profile_table_sizes(at(NDL_COMPLEVEL_BOOM))->lifts, 0);
}

TEST(specials_mean_something_only_from_their_own_level_on)
{
    enum {
        REPEATED_SWITCH_FLOOR = 0x6003,
        SECRET = 0x80,
        WORST_DAMAGE = 0x60,
        KILLS_MONSTERS = 0x2000
    };
    const ndl_profile *boom = at(NDL_COMPLEVEL_BOOM), *vanilla = at(NDL_COMPLEVEL_DOOM2);
    assert_int_equal(ndl_profile_line_special(vanilla, REPEATED_SWITCH_FLOOR).trigger,
                     NDL_TRIGGER_NONE);
    assert_true(ndl_profile_line_special(boom, REPEATED_SWITCH_FLOOR).repeats);
    ndl_sector_special sector = ndl_profile_sector_special(boom, SECRET | WORST_DAMAGE | 8);
    assert_true(sector.is_secret && sector.damage == 20 && sector.lighting == NDL_LIGHTING_GLOW);
    assert_null(ndl_profile_sector_special(vanilla, SECRET).name);
    assert_false(ndl_profile_sector_special(boom, KILLS_MONSTERS).kills_monsters);
    assert_true(ndl_profile_sector_special(at(NDL_COMPLEVEL_MBF21), KILLS_MONSTERS).kills_monsters);
    for (int32_t number = -40000; number < 70000; number++) {
        ndl_line_special line = ndl_profile_line_special(boom, number);
        assert_true(ndl_profile_unlocks(boom, &line, NDL_SIX_KEYS));
    }
}

TEST(booms_mode_flags_count_only_from_boom_on)
{
    enum { EASY = 1, NOT_IN_COOP = 64 };
    const ndl_thing thing = {.flags = EASY | NOT_IN_COOP};
    assert_true(ndl_thing_appears(at(NDL_COMPLEVEL_DOOM2), &thing, 2, NDL_SPAWN_FOR_COOP));
    assert_false(ndl_thing_appears(at(NDL_COMPLEVEL_BOOM), &thing, 2, NDL_SPAWN_FOR_COOP));
    assert_true(ndl_thing_appears(at(NDL_COMPLEVEL_BOOM), &thing, 1, NDL_SPAWN_FOR_SINGLE));
    assert_false(ndl_thing_appears(at(NDL_COMPLEVEL_BOOM), &thing, 3, NDL_SPAWN_FOR_SINGLE));
}

TEST(a_bad_line_of_options_is_skipped_with_a_warning)
{
    const ndl_profile *mbf = at(NDL_COMPLEVEL_MBF);
    ndl_options options = ndl_profile_options(mbf);
    warnings.count = 0;
    ndl_options_read(mbf, "OPTIONS",
                     text_bytes("comp_pain 1\r\nplayer_helpers many\nfriend_distance 300"),
                     listen_with(&warnings), &options);
    assert_int_equal(warnings.count, 1);
    assert_true(options.values[NDL_COMP_PAIN] && !options.values[NDL_OPTION_PLAYER_HELPERS]);
    assert_int_equal(options.values[NDL_OPTION_FRIEND_DISTANCE], 300);
}

static ndl_status include_one(void *text, const char *includer, const char *name, ndl_buffer *out,
                              ndl_error *err)
{
    (void)includer, (void)err;
    assert_string_equal(name, "more.deh");
    *out = (ndl_buffer){malloc(strlen(text)), strlen(text)};
    require(out->data);
    memcpy(out->data, text, out->size);
    return NDL_OK;
}

static ndl_defs *patched(const char *text, char *included)
{
    const ndl_patch_options options = {listen_with(&warnings), include_one, included};
    ndl_defs *defs;
    ndl_error err;
    warnings.count = 0;
    assert_ok(ndl_defs_create_for(at(NDL_COMPLEVEL_MBF21), &defs, &err));
    assert_ok(ndl_defs_patch_with(defs, "p.deh", text_bytes(text), &options, &err));
    return defs;
}

TEST(tables_grow_to_what_a_patch_names_and_1_9_gets_the_rest)
{
    ndl_defs *defs = patched("Thing 12\nHit points = 5\n\nThing 900\nID # = 31000\nInitial frame = "
                             "50000\nSplash group = 2\n\n"
                             "Frame 50000\nArgs2 = 7\n\n[CODEPTR]\nFRAME 50000 = A_SpawnObject\n",
                             NULL),
             *original;
    assert_int_equal(warnings.count, 0);
    assert_int_equal(ndl_defs_find_thing(defs, 31000), 900);
    assert_int_equal(defs->frames[50000].args[1], 7);
    assert_int_equal(ndl_defs_complevel(defs), NDL_COMPLEVEL_MBF21);
    ndl_error err;
    assert_ok(
        ndl_defs_replay(defs, at(NDL_COMPLEVEL_DOOM2), listen_with(&warnings), &original, &err));
    assert_true(warnings.count > 0 && original->things[NDL_THING_IMP].health == 5);
    assert_int_equal(ndl_defs_find_thing(original, 31000), NDL_THING_NONE);
    ndl_defs_free(original);
    ndl_defs_free(defs);
}

TEST(a_number_beyond_the_ceiling_is_skipped_with_a_warning)
{
    ndl_defs *defs = patched("Frame 2000000000\nDuration = 1\n\nThing 262144\nMass = 1\n", NULL);
    assert_int_equal(warnings.count, 2);
    ndl_defs_free(defs);
}

TEST(an_included_patch_is_applied_in_place_and_includes_no_other)
{
    char included[] = "Thing 12\nHit points = 5\nMass = 5\n\nINCLUDE more.deh\n";
    ndl_defs *defs = patched("INCLUDE more.deh\n\nThing 12\nMass = 6\n", included);
    assert_true(defs->things[NDL_THING_IMP].health == 5 && defs->things[NDL_THING_IMP].mass == 6);
    assert_int_equal(warnings.count, 1);
    ndl_defs_free(defs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_profile_is_chosen_by_game_edition_and_level),
        cmocka_unit_test(specials_mean_something_only_from_their_own_level_on),
        cmocka_unit_test(booms_mode_flags_count_only_from_boom_on),
        cmocka_unit_test(a_bad_line_of_options_is_skipped_with_a_warning),
        cmocka_unit_test(tables_grow_to_what_a_patch_names_and_1_9_gets_the_rest),
        cmocka_unit_test(a_number_beyond_the_ceiling_is_skipped_with_a_warning),
        cmocka_unit_test(an_included_patch_is_applied_in_place_and_includes_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

// DeHackEd and BEX patches.
#include "defs/defs.h"
#include "defs/doom/names.h"
#include "game/playing.h"

static fault_log warnings;

static ndl_defs *patched(const char *text)
{
    ndl_defs *defs;
    ndl_error err;
    warnings.count = 0;
    assert_ok(ndl_defs_create(&defs, &err));
    assert_ok(ndl_defs_patch(defs, "p.deh", text_bytes(text), listen_with(&warnings), &err));
    return defs;
}

static ndl_defs *cleanly_patched(const char *text)
{
    ndl_defs *defs = patched(text);
    if (warnings.count)
        fail_test(__FILE__, __LINE__, "%s", warnings.faults[0].message);
    return defs;
}

static const char FULL_PATCH[] =
    "Patch File for DeHackEd v3.0\n# A remark\nDoom version = 21\nPatch format = 6\n\n"
    "Thing 12 (Imp = fiend)\nID # = 77\nHit points = 90\nWidth = 655360\nBits = 4194310\nDeath "
    "frame = 127\nAlert sound = 3\n\n"
    "Frame 13\nSprite number = 5\nSprite subnumber = 32770\nDuration = -1\nNext frame = 9\nUnknown "
    "1 = 4\n\n"
    "Pointer 7 (Frame 14)\nCodep Frame = 22\n\nPointer 8 (Frame 22)\nCodep Frame = 14\n\n"
    "Weapon 1 (Pistol)\nAmmo type = 2\nDeselect frame = 4\n\nAmmo 3 (Rockets)\nMax ammo = 9\nPer "
    "ammo = 2\n\n"
    "Sound 1\nValue = 5\nZero 1 = 0\n\nSprite 3\nOffset = 1234\n\n"
    "Misc 0\nBFG Cells/Shot = 30\nMonsters Infight = 221\n\nCheat 0\nGod mode = abcd\xFF\n\n"
    "Text 4 4\nTROOGHUL\nText 6 3\npistolpop\nText 8 9\nOUR HEROTwo\nlines\n";

TEST(every_kind_of_section_is_applied)
{
    ndl_defs *defs = cleanly_patched(FULL_PATCH);
    const ndl_thing_def *imp = &defs->things[NDL_THING_IMP];
    assert_int_equal(ndl_defs_find_thing(defs, 77), NDL_THING_IMP);
    assert_true(imp->health == 90 && imp->radius == 10 * NDL_UNIT && imp->death_frame == 127 &&
                imp->see_sound == 3);
    const ndl_frame_def *frame = &defs->frames[13];
    assert_true(frame->sprite == 5 && frame->letter == 2 && frame->bright && frame->tics == -1 &&
                frame->next == 9 && frame->weapon_x == 4);
    assert_int_equal(defs->frames[14].action, NDL_ACTION_FIRE_SHOTGUN);
    assert_int_equal(defs->frames[22].action, NDL_ACTION_FIRE_PISTOL);
    assert_true(defs->weapons[1].ammo == NDL_AMMO_CELLS && defs->weapons[1].raise_frame == 4);
    assert_true(defs->ammo[3].most == 9 && defs->ammo[3].per_clip == 2 &&
                defs->sounds[1].priority == 5);
    assert_true(defs->misc.bfg_cells == 30 && defs->misc.species_infight);
    assert_string_equal(ndl_defs_text(defs, NDL_TEXT_CHEAT, "god mode"), "abcd");
    assert_string_equal(defs->sprites[SPRITE_TROO].text, "GHUL");
    assert_string_equal(defs->sounds[NDL_SOUND_PISTOL].lump.text, "DSPOP");
    assert_string_equal(ndl_defs_text(defs, NDL_TEXT_NAMED, "CC_HERO"), "Two\nlines");
    assert_string_equal(ndl_defs_text(defs, NDL_TEXT_LITERAL, "OUR HERO"), "Two\nlines");
    assert_null(ndl_defs_text(defs, NDL_TEXT_NAMED, "GOTARMOR"));
    ndl_defs_free(defs);
}

TEST(bex_sections_are_applied)
{
    ndl_defs *defs = cleanly_patched(
        "[STRINGS]\nGOTARMOR = One\\nTwo \\\n   and \\\\n = three\nGOTMEGA = first\ngotmega = "
        "second\n\n"
        "[CODEPTR]\nFRAME 5 = A_Explode\nFrame 6 = NULL\nframe 7 = spawnfly # why not\n"
        "[PARS]\npar 3 75\npar 2 4 100 # E2M4\n[SPRITES]\nTROO = POSS\nPOSS = "
        "TROO\n[SOUNDS]\nshotgn = boom\n[MUSIC]\nRUNNIN = walk\n"
        "Thing 2\nBits = SOLID+shootable | 4194304, TRANSLATION2\n");
    assert_string_equal(ndl_defs_text(defs, NDL_TEXT_NAMED, "GOTARMOR"),
                        "One\nTwo and \\n = three");
    assert_string_equal(ndl_defs_text(defs, NDL_TEXT_NAMED, "GOTMEGA"), "second");
    assert_true(defs->frames[5].action == NDL_ACTION_EXPLODE &&
                defs->frames[6].action == NDL_ACTION_NONE &&
                defs->frames[7].action == NDL_ACTION_CUBE_FLY);
    assert_string_equal(ndl_defs_text(defs, NDL_TEXT_PAR, "MAP03"), "75");
    assert_string_equal(ndl_defs_text(defs, NDL_TEXT_PAR, "E2M4"), "100");
    assert_string_equal(defs->sprites[SPRITE_POSS].text, "TROO");
    assert_string_equal(defs->sounds[NDL_SOUND_SHOTGN].lump.text, "DSBOOM");
    assert_string_equal(ndl_defs_text(defs, NDL_TEXT_LITERAL, "runnin"), "walk");
    assert_int_equal(defs->things[2].flags, NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE |
                                                NDL_FLAG_COUNTS_AS_KILL |
                                                2 << NDL_FLAG_COLOUR_SHIFT);
    ndl_defs_free(defs);
}

TEST(line_ends_case_spacing_and_a_byte_order_mark_make_no_difference)
{
    static const char *const forms[] = {
        "Thing 2\r\nHit points = 7\r\nText 4 3\r\nab\r\ncxyz",
        "Thing 2\rHit points = 7\rText 4 3\rab\rcxyz\r\x1A",
        "\xEF\xBB\xBF  THING\t2  \n\n\thit points=7 # weak\ntext 4 3\nab\ncxyz\n",
        "My mod, by me\nThing 2\nHit points = 07\nText 4 3\nab\ncxyz"};
    for (size_t i = 0; i < NDL_COUNT(forms); i++) {
        ndl_defs *defs = cleanly_patched(forms[i]);
        assert_int_equal(defs->things[2].health, 7);
        assert_string_equal(ndl_defs_text(defs, NDL_TEXT_LITERAL, "ab\nc"), "xyz");
        ndl_defs_free(defs);
    }
}

TEST(a_bad_line_is_named_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"Thing 2\nDeath frame = 967", "line 2: Doom 1.9 has no frame 967"},
        {"Thing 138\nMass = 1", "line 1: Doom 1.9 has no thing 138"},
        {"Thing 0\nMass = 1", "needs the number"},
        {"Thing 2\nPain sound = -1", "no sound -1"},
        {"Thing 2\nMass = heavy", "'heavy' is not"},
        {"Thing 2\nMass = 99999999999", "is not a 32-bit"},
        {"Thing 2\nMass 5", "has no '= value'"},
        {"Thing 2\nMBF21 Bits = 1", "no field 'MBF21 Bits'"},
        {"Frame 1\nSprite number = 138", "no sprite 138"},
        {"Weapon 0\nAmmo type = 6", "no ammo type 6"},
        {"Pointer 1 (Frame 9)\nCodep Frame = 5000", "no frame 5000"},
        {"[CODEPTR]\nFrame 9 = Mushroom", "no action 'Mushroom'"},
        {"Misc 0\nMonsters Infight = 1", "202 or 221"},
        {"Text 4 400\nTROO", "ends before"},
        {"Text 1 1\na\n\n[DECORATE]\ntype = 2", "line 4: the section [DECORATE]"},
        {"Misc 0\nINCLUDE other.deh", "INCLUDE"},
    };
    ndl_defs *original = cleanly_patched("");
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        ndl_defs *defs = patched(cases[i][0]);
        assert_int_equal(warnings.count, 1);
        assert_contains(warnings.faults[0].message, "p.deh: line ");
        assert_contains(warnings.faults[0].message, cases[i][1]);
        assert_int_equal(ndl_defs_checksum(defs), ndl_defs_checksum(original));
        ndl_defs_free(defs);
    }
    ndl_defs_free(original);
}

TEST(what_is_no_patch_is_refused_and_no_truncation_does_harm)
{
    static const char *const others[] = {"PWAD", "\xFF\xFET", "Dear reader,\nenjoy my map.\n"};
    ndl_defs *defs = cleanly_patched("");
    for (size_t i = 0; i < NDL_COUNT(others); i++)
        assert_int_not_equal(
            ndl_defs_patch(defs, "p", text_bytes(others[i]), (ndl_listener){0}, NULL), NDL_OK);
    for (size_t size = 0; size < sizeof FULL_PATCH; size++) {
        ndl_status status = ndl_defs_patch(
            defs, "p", (ndl_bytes){(const uint8_t *)FULL_PATCH, size}, (ndl_listener){0}, NULL);
        assert_true(status == NDL_OK || size < 70);
    }
    ndl_defs_free(defs);
}

TEST(freedooms_own_lump_applies_without_a_warning)
{
    warnings.count = 0;
    table t =
        set_table("freedoom2", NULL, &(ndl_content_options){.on_warning = listen_with(&warnings)});
    const ndl_defs *defs = ndl_content_defs(t.content);
    assert_int_equal(warnings.count, 0);
    assert_true(defs->frames[FRAME_ZOMBIEMAN_ATTACK_2].bright);
    assert_contains(ndl_defs_text(defs, NDL_TEXT_NAMED, "HUSTR_1"), "Hydroelectric Plant");
    assert_non_null(ndl_defs_text(defs, NDL_TEXT_PAR, "MAP01"));
    clear_table(t);
}

// Returns the bullets that the player is left with.
static int32_t assert_stopped_in(sketch s, const char *patch, const char *words)
{
    table t = set_patched_table(wad_of_sketch(s), patch);
    ndl_game *game = NULL;
    ndl_error err;
    ndl_status status = ndl_game_create(t.content, NULL, (ndl_listener){0}, &game, &err);
    for (int tic = 0; tic < 99 && !status; tic++)
        status =
            ndl_game_step(game, (ndl_command[NDL_MAX_PLAYERS]){{.buttons = NDL_BUTTON_FIRE}}, &err);
    assert_int_equal(status, NDL_ERROR_LIMIT);
    assert_contains(err.message, words);
    int32_t bullets = ndl_world_player(ndl_game_world(game), 0)->ammo[NDL_AMMO_BULLETS];
    ndl_game_free(game);
    clear_table(t);
    return bullets;
}

static void assert_stopped(const char *patch, const char *words)
{
    sketch s = sketch_arena(512);
    sketch_thing(&s, (point){400, 256}, IMP);
    assert_stopped_in(s, patch, words);
}

TEST(frames_that_loop_or_breed_without_end_stop_the_game_with_an_error)
{
    assert_stopped("Frame 443\nDuration = 0\nNext frame = 443\n", "without end");
    assert_stopped("[CODEPTR]\nFrame 13 = ReFire\n", "without end");
    assert_stopped(
        "Frame 443\nDuration = 0\nNext frame = 443\n[CODEPTR]\nFrame 443 = BrainScream\n",
        "objects multiply");
}

TEST(a_gun_that_fires_without_end_is_stopped_after_one_chain_of_frames)
{
    sketch too_wide_to_hit = sketch_arena(8192);
    const char *patch = "Frame 14\nDuration = 0\nNext frame = 14\n";
    assert_int_equal(assert_stopped_in(too_wide_to_hit, patch, "without end"), 50 - 32768);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_section_is_applied),
        cmocka_unit_test(bex_sections_are_applied),
        cmocka_unit_test(line_ends_case_spacing_and_a_byte_order_mark_make_no_difference),
        cmocka_unit_test(a_bad_line_is_named_and_changes_nothing),
        cmocka_unit_test(what_is_no_patch_is_refused_and_no_truncation_does_harm),
        cmocka_unit_test(freedooms_own_lump_applies_without_a_warning),
        cmocka_unit_test(frames_that_loop_or_breed_without_end_stop_the_game_with_an_error),
        cmocka_unit_test(a_gun_that_fires_without_end_is_stopped_after_one_chain_of_frames),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

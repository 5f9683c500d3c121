// Stacking WADs, and finding the IWAD.
#include <sys/stat.h>
#include <unistd.h>

#include "nodeline/stack.h"
#include "support/sketch.h"
#include "wad/wad_files.h"

#define DOOM2 COMPLETE_GAME " MAP01 " SOURCE_LUMPS
#define DOOM1 COMPLETE_GAME " E1M1 " SOURCE_LUMPS

static ndl_stack *open_with(const char *first, const char *second, ndl_stack_options options)
{
    const char *paths[] = {first, second};
    ndl_stack *stack;
    ndl_error err;
    assert_ok(ndl_stack_open(paths, second ? 2 : first != NULL, &options, &stack, &err));
    return stack;
}

static ndl_stack *stack_of(const char *iwad, const char *pwad)
{
    return open_with(save_bytes("patch.wad", pwad_of(pwad)), NULL,
                     (ndl_stack_options){.iwad = save_bytes("game.wad", iwad_of(iwad))});
}

static const char *found(const ndl_stack *stack, ndl_namespace space, const char *name)
{
    return lump_text(ndl_stack_find(stack, space, name));
}

TEST(the_last_lump_of_a_name_wins_and_the_lumps_of_maps_are_not_found)
{
    ndl_stack *stack = stack_of("A=1 B=1 MAP01 THINGS=t", "a=2 A=3");
    assert_string_equal(found(stack, NDL_NAMESPACE_GLOBAL, "a"), "3");
    assert_string_equal(found(stack, NDL_NAMESPACE_GLOBAL, "B"), "1");
    assert_string_equal(found(stack, NDL_NAMESPACE_GLOBAL, "THINGS"), "(none)");
    ndl_stack_close(stack);
}

TEST(a_longer_name_does_not_match_its_first_eight_letters)
{
    ndl_stack *stack = stack_of("STARTAN2=1", "");
    assert_string_equal(found(stack, NDL_NAMESPACE_GLOBAL, "STARTAN2X"), "(none)");
    ndl_stack_close(stack);
}

TEST(flats_and_sprites_merge_and_a_replacement_keeps_its_place)
{
    ndl_stack *stack = stack_of("F_START A=1 B=1 C=1 F_END S_START A=s S_END",
                                "FF_START D=2 B=2 F_END SS_START E=2 SS_END C=loose G=loose");
    uint32_t count;
    const ndl_lump *const *flats = ndl_stack_list(stack, NDL_NAMESPACE_FLATS, &count);
    assert_int_equal(count, 4);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(flats[i]->name.text[0], "ABCD"[i]);
        assert_int_equal(flats[i]->bytes.data[0], "1212"[i]);
    }
    ndl_stack_list(stack, NDL_NAMESPACE_SPRITES, &count);
    assert_int_equal(count, 2);
    assert_string_equal(found(stack, NDL_NAMESPACE_SPRITES, "A"), "s");
    assert_string_equal(found(stack, NDL_NAMESPACE_FLATS, "C"), "1");
    assert_string_equal(found(stack, NDL_NAMESPACE_FLATS, "G"), "loose");
    assert_string_equal(found(stack, NDL_NAMESPACE_FLATS, "E"), "(none)");
    ndl_stack_close(stack);
}

TEST(a_patch_needs_no_markers_to_replace_another_and_a_sprite_may_serve_as_one)
{
    ndl_stack *stack = stack_of("S_START IMP=s S_END P_START WALL=1 STEP=1 P_END",
                                "WALL=2 FF_START STEP=flat FF_END");
    assert_string_equal(found(stack, NDL_NAMESPACE_PATCHES, "WALL"), "2");
    assert_string_equal(found(stack, NDL_NAMESPACE_PATCHES, "STEP"), "1");
    assert_string_equal(found(stack, NDL_NAMESPACE_PATCHES, "IMP"), "s");
    ndl_stack_close(stack);
}

TEST(a_stack_is_about_the_maps_of_its_files_or_else_those_of_the_iwad)
{
    const char *game = "MAP01 THINGS=1 MAP02 THINGS=1";
    ndl_stack *stack = stack_of(game, "MAP02 THINGS=2 MAP02 THINGS=3");
    uint32_t count;
    const ndl_map_entry *const *maps = ndl_stack_maps(stack, &count);
    assert_int_equal(count, 1);
    assert_string_equal(lump_text(maps[0]->lumps[NDL_LUMP_THINGS]), "3");
    assert_ptr_equal(ndl_stack_find_map(stack, "map02"), maps[0]);
    assert_ptr_equal(ndl_stack_find_map(stack, "MAP01")->marker->wad, ndl_stack_iwad(stack));
    ndl_stack_close(stack);

    stack = stack_of(game, "SONG");
    ndl_stack_maps(stack, &count);
    assert_int_equal(count, 2);
    ndl_stack_close(stack);
}

// Moves to an empty folder, and points every variable at a folder that has no IWAD.
static void hide_iwads(const char *folder)
{
    require(mkdir(scratch_path(folder), 0700) == 0 && chdir(scratch_path(folder)) == 0);
    static const char *const names[] = {"DOOMWADDIR", "DOOMWADPATH", "XDG_DATA_HOME",
                                        "XDG_DATA_DIRS", "HOME"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        setenv(names[i], "nowhere", 1);
}

// `path` is relative to the current folder, and its folders are made.
static void place(const char *path, ndl_bytes file)
{
    const char *script = "mkdir -p \"$(dirname \"$2\")\" && cp \"$1\" \"$2\"";
    const char *argv[] = {"sh", "-c", script, "sh", save_bytes("placed", file), path, NULL};
    assert_int_equal(run_program(argv).status, 0);
}

static void expect_iwad(const char *pwad, ndl_stack_options options, const char *path)
{
    ndl_stack *stack = open_with(pwad ? save_bytes("own.wad", pwad_of(pwad)) : NULL, NULL, options);
    assert_string_equal(ndl_stack_iwad(stack) ? ndl_stack_iwad(stack)->path : "(none)", path);
    ndl_stack_close(stack);
}

TEST(each_folder_is_searched_before_those_listed_after_it)
{
    hide_iwads("order");
    static const char *const steps[][3] = {
        {"XDG_DATA_DIRS", "empty::system", "system/games/doom/doom2.wad"},
        {"XDG_DATA_HOME", "", "nowhere/.local/share/games/doom/freedoom2.wad"},
        {"XDG_DATA_HOME", "user", "user/games/doom/tnt.wad"},
        {"DOOMWADPATH", "empty:list", "list/DOOM2.WAD"},
        {"DOOMWADDIR", "c:wads", "c:wads/Plutonia.wad"},
        {"HOME", "nowhere", "./freedm.wad"},
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        setenv(steps[i][0], steps[i][1], 1);
        place(steps[i][2], iwad_of(DOOM2));
        expect_iwad(NULL, (ndl_stack_options){0}, steps[i][2]);
    }
}

TEST(the_iwad_suits_the_map_that_is_asked_for_or_else_the_first_with_a_usual_name)
{
    hide_iwads("kinds");
    place("doom.wad", iwad_of(DOOM1));
    place("doom2.wad", iwad_of(DOOM2));
    const char *both = "TITLEMAP " SOURCE_LUMPS " E2M3 THINGS MAP07 THINGS";
    expect_iwad(both, (ndl_stack_options){0}, "./doom.wad");
    expect_iwad(both, (ndl_stack_options){.map_hint = "map07"}, "./doom2.wad");
    expect_iwad(both, (ndl_stack_options){.map_hint = "titlemap"}, "./doom.wad");
    expect_iwad(NULL, (ndl_stack_options){.map_hint = "e1m1"}, "./doom.wad");
    expect_iwad("SONG", (ndl_stack_options){0}, "./doom2.wad");
    expect_iwad(both, (ndl_stack_options){.need = NDL_IWAD_UNWANTED}, "(none)");
}

TEST(a_named_iwad_is_looked_for_in_any_case_and_without_its_extension)
{
    hide_iwads("named");
    setenv("DOOMWADDIR", "wads", 1);
    place("wads/HERETIC.WAD", iwad_of(DOOM1));
    expect_iwad(NULL, (ndl_stack_options){.iwad = "heretic.wad"}, "wads/HERETIC.WAD");
    expect_iwad(NULL, (ndl_stack_options){.iwad = "Heretic"}, "wads/HERETIC.WAD");
    ndl_stack *stack;
    ndl_error err;
    ndl_stack_options options = {.iwad = "hexen.wad"};
    assert_int_equal(ndl_stack_open(NULL, 0, &options, &stack, &err), NDL_ERROR_IO);
    assert_contains(err.message, "hexen.wad");
}

TEST(a_missing_iwad_is_an_error_only_if_one_is_required)
{
    hide_iwads("missing");
    const char *path = save_bytes("own.wad", pwad_of("E1M1 THINGS"));
    ndl_stack *stack;
    ndl_error err;
    assert_int_equal(ndl_stack_open(&path, 1, NULL, &stack, &err), NDL_ERROR_NOT_FOUND);
    assert_contains(err.message, "freedoom1.wad");
    expect_iwad("E1M1 THINGS", (ndl_stack_options){.need = NDL_IWAD_OPTIONAL}, "(none)");
}

TEST(a_first_file_is_the_iwad_if_it_is_a_whole_game_and_not_for_its_signature_alone)
{
    hide_iwads("first");
    place("doom2.wad", iwad_of(DOOM2));
    const char *whole = save_bytes("whole.wad", iwad_of(DOOM2));
    const char *pretender = save_bytes("pretender.wad", iwad_of("MAP01 THINGS"));
    ndl_stack *stack = open_with(whole, pretender, (ndl_stack_options){0});
    uint32_t count;
    assert_string_equal(ndl_stack_wads(stack, &count)[0]->path, whole);
    assert_int_equal(count, 2);
    ndl_stack_close(stack);
    stack = open_with(pretender, NULL, (ndl_stack_options){0});
    assert_string_equal(ndl_stack_iwad(stack)->path, "./doom2.wad");
    ndl_stack_close(stack);
}

TEST(an_iwad_in_a_zip_serves_as_a_file_or_by_name_and_a_second_game_is_left_out)
{
    need_zips();
    const char *path = save_bytes("games.zip", ZIP_OF(MEMBER("addon.wad", pwad_of("SONG=new")),
                                                      MEMBER("one.wad", iwad_of(DOOM1)),
                                                      MEMBER("two.wad", iwad_of(DOOM2))));
    fault_log heard;
    ndl_stack *stack =
        open_with(path, NULL, (ndl_stack_options){.on_warning = listen_with(&heard)});
    assert_contains(ndl_stack_iwad(stack)->path, "games.zip/one.wad");
    assert_string_equal(found(stack, NDL_NAMESPACE_GLOBAL, "SONG"), "new");
    assert_null(ndl_stack_find_map(stack, "MAP01"));
    assert_contains(heard.last.message, "two.wad is another game");
    ndl_stack_close(stack);

    stack = open_with(NULL, NULL, (ndl_stack_options){.iwad = path, .map_hint = "MAP01"});
    assert_contains(ndl_stack_iwad(stack)->path, "games.zip/two.wad");
    ndl_stack_close(stack);
}

TEST(a_pk3_that_is_named_as_the_iwad_is_one_as_a_whole)
{
    need_zips();
    const char *game =
        save_bytes("game.ipk3", ZIP_OF(MEMBER("playpal.pal", text_bytes("p")),
                                       MEMBER("maps/e1m1.wad", pwad_of("E1M1 THINGS"))));
    ndl_stack *stack = open_with(save_bytes("own.wad", pwad_of("E1M2 THINGS")), NULL,
                                 (ndl_stack_options){.iwad = game});
    uint32_t count;
    assert_string_equal(ndl_stack_maps(stack, &count)[0]->marker->name.text, "E1M2");
    assert_int_equal(count, 1);
    assert_string_equal(map_names(ndl_stack_iwad(stack)), "E1M1");
    assert_string_equal(found(stack, NDL_NAMESPACE_GLOBAL, "PLAYPAL"), "p");
    ndl_stack_close(stack);
}

static const char *map_with_floor(const char *flat)
{
    sketch s = sketch_two_rooms();
    s.map.name = ndl_name_of("E1M1");
    s.map.sectors[0].floor_flat = s.map.sectors[1].floor_flat = flat;
    const char *path = sketch_save(&s, "floors.wad");
    sketch_free(&s);
    return path;
}

static void expect_iwad_for_floor(const char *flat, const char *path, size_t warnings)
{
    fault_log log;
    ndl_stack *stack =
        open_with(map_with_floor(flat), NULL, (ndl_stack_options){.on_warning = listen_with(&log)});
    assert_string_equal(ndl_stack_iwad(stack)->path, path);
    assert_int_equal(log.count, warnings);
    ndl_stack_close(stack);
}

TEST(a_map_with_heretics_floors_gets_that_games_iwad)
{
    hide_iwads("heretic");
    place("doom.wad", iwad_of(DOOM1));
    expect_iwad_for_floor("FLOOR03", "./doom.wad", 1);
    place("blasphem.wad", iwad_of(DOOM1));
    expect_iwad_for_floor("FLOOR03", "./blasphem.wad", 0);
    place("heretic.wad", iwad_of(DOOM1));
    expect_iwad_for_floor("FLAT507", "./heretic.wad", 0);
    expect_iwad_for_floor("FLOOR0_3", "./doom.wad", 0);
    expect_iwad_for_floor("FLAT5_7", "./doom.wad", 0);
    expect_iwad(NULL, (ndl_stack_options){0}, "./doom.wad");
    require(remove("doom.wad") == 0);
    expect_iwad(NULL, (ndl_stack_options){0}, "./heretic.wad");
    expect_iwad("E1M1 THINGS", (ndl_stack_options){.need = NDL_IWAD_OPTIONAL}, "(none)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_lump_of_a_name_wins_and_the_lumps_of_maps_are_not_found),
        cmocka_unit_test(a_longer_name_does_not_match_its_first_eight_letters),
        cmocka_unit_test(flats_and_sprites_merge_and_a_replacement_keeps_its_place),
        cmocka_unit_test(a_patch_needs_no_markers_to_replace_another_and_a_sprite_may_serve_as_one),
        cmocka_unit_test(a_stack_is_about_the_maps_of_its_files_or_else_those_of_the_iwad),
        cmocka_unit_test(each_folder_is_searched_before_those_listed_after_it),
        cmocka_unit_test(
            the_iwad_suits_the_map_that_is_asked_for_or_else_the_first_with_a_usual_name),
        cmocka_unit_test(a_named_iwad_is_looked_for_in_any_case_and_without_its_extension),
        cmocka_unit_test(a_missing_iwad_is_an_error_only_if_one_is_required),
        cmocka_unit_test(
            a_first_file_is_the_iwad_if_it_is_a_whole_game_and_not_for_its_signature_alone),
        cmocka_unit_test(
            an_iwad_in_a_zip_serves_as_a_file_or_by_name_and_a_second_game_is_left_out),
        cmocka_unit_test(a_pk3_that_is_named_as_the_iwad_is_one_as_a_whole),
        cmocka_unit_test(a_map_with_heretics_floors_gets_that_games_iwad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

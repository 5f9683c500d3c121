// No command destroys what it was given, and each finds its files where ports would.
#include <stdio.h>

#include "game/playing.h"
#include "nodeline/file.h"
#include "platform/folders.h"
#include "wad/wad_files.h"

static const char *rooms_wad(void)
{
    sketch s = sketch_two_rooms();
    const char *path = sketch_save(&s, "rooms.wad");
    sketch_free(&s);
    return path;
}

TEST(no_output_replaces_the_iwad_or_a_patch)
{
    const char *map = rooms_wad(), *iwad = save_bytes("game.png", iwad_of(COMPLETE_GAME));
    const char *patch = save_bytes("patch.png", text_bytes("Thing 1\nMass = 1\n"));
    const char *const commands[][3] = {{"render", "-o"},       {"map", "-o"},
                                       {"check", "--html"},    {"wad", "extract", "-o"},
                                       {"wad", "merge", "-o"}, {"build", "--fit-limits", "-o"}};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *const *c = commands[i];
        run_result result = c[2] ? run_nodeline(c[0], c[1], map, "--iwad", iwad, c[2], iwad)
                                 : run_nodeline(c[0], map, "--iwad", iwad, c[1], iwad);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, "game.png");
        assert_same_files(iwad, save_bytes("copy", iwad_of(COMPLETE_GAME)));
    }
    assert_int_equal(
        run_nodeline("check", map, "--iwad", iwad, "--deh", patch, "--html", patch).status, 2);
    assert_same_files(patch, save_bytes("copy", text_bytes("Thing 1\nMass = 1\n")));
}

TEST(a_new_output_takes_another_name_if_its_own_is_taken)
{
    const char *path = save_bytes("run.lmp", text_bytes("old"));
    ndl_file_path names[2];
    for (size_t i = 0; i < 2; i++) {
        ndl_output *output;
        ndl_error err;
        assert_ok(ndl_output_open_new(path, &output, &err));
        snprintf(names[i].text, sizeof names[i].text, "%s", ndl_output_path(output));
        assert_ok(ndl_output_commit(output, &err));
        assert_true(file_exists(names[i].text));
    }
    assert_string_not_equal(names[0].text, names[1].text);
    assert_same_files(path, save_bytes("copy", text_bytes("old")));
}

TEST(a_file_is_found_in_the_wad_folders_in_any_case_or_as_an_entry_of_the_path)
{
    ndl_make_folders_for(scratch_path("share/doom/x"));
    const char *pack = save_bytes("share/doom/Pack.WAD", pwad_of("A"));
    static const char *const extensions[] = {".deh", ".wad", NULL};
    const char *const places[][2] = {{"XDG_DATA_DIRS", scratch_path("share")},
                                     {"DOOMWADDIR", scratch_path("share/doom")},
                                     {"DOOMWADPATH", pack}};
    ndl_file_path found;
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(ndl_find_file("pack", extensions, found.text, sizeof found.text),
                            "pack");
        setenv(places[i][0], places[i][1], 1);
        assert_true(ndl_is_same_file(
            ndl_find_file("pack", extensions, found.text, sizeof found.text), pack));
        unsetenv(places[i][0]);
    }
}

TEST(zdbsp_takes_maps_in_mid_work_and_explains_a_failure_on_standard_output)
{
    const char *out = scratch_path("out.wad");
    assert_int_equal(
        run_nodeline("zdbsp", "-o", out, save_bytes("empty.wad", pwad_of("MAP01 " SOURCE_LUMPS)))
            .status,
        0);
    const ndl_wad *unfinished =
        wad_patching(wad_of_sketch(sketch_two_rooms()), "SIDEDEFS", 28, 0xFFFF);
    assert_int_equal(
        run_nodeline("zdbsp", "-o", out, wad_to_file(unfinished, "unfinished.wad")).status, 0);
    assert_true(
        equal_bytes(lump_bytes(wad_of_file(out), "SIDEDEFS"), lump_bytes(unfinished, "SIDEDEFS")));
    assert_true(lump_bytes(wad_of_file(out), "NODES").size > 0);
    assert_contains(run_nodeline("zdbsp", "-o", out, scratch_path("absent.wad")).out, "absent.wad");
    release_wads(NULL);
}

TEST(vanilla_nodes_may_start_with_the_letters_of_another_format)
{
    const char *path = rooms_wad();
    require(run_nodeline("build", path, "-o", path).status == 0);
    const ndl_wad *wad = wad_patching(wad_patching(wad_of_file(path), "NODES", 0, 'X' | 'N' << 8),
                                      "NODES", 2, 'O' | 'D' << 8);
    assert_int_equal(tree_in(wad)->format, NDL_NODES_VANILLA);
    release_wads(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_output_replaces_the_iwad_or_a_patch),
        cmocka_unit_test(a_new_output_takes_another_name_if_its_own_is_taken),
        cmocka_unit_test(a_file_is_found_in_the_wad_folders_in_any_case_or_as_an_entry_of_the_path),
        cmocka_unit_test(zdbsp_takes_maps_in_mid_work_and_explains_a_failure_on_standard_output),
        cmocka_unit_test(vanilla_nodes_may_start_with_the_letters_of_another_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

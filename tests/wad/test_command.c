// nodeline wad.
#include "wad/wad_files.h"

static const char *game(void)
{
    return save_bytes("game.wad", iwad_of(COMPLETE_GAME " SONG=old F_START MUD=old F_END"
                                                        " MAP01 THINGS=one MAP02 THINGS=two"));
}

static const char *patch(void)
{
    return save_bytes("patch.wad",
                      pwad_of("SONG=new FF_START MUD=new F_END SS_START VILE\\1=v S_END"
                              " MAP02 THINGS=mine NOTE=n REJECT GL_MAP02 GL_VERT"));
}

// The files under a scratch folder, sorted, each on a line.
static const char *files_under(const char *folder)
{
    const char *script = "cd \"$1\" && find . -type f | cut -c3- | LC_ALL=C sort";
    return run_program((const char *[]){"sh", "-c", script, "sh", scratch_path(folder), NULL}).out;
}

static void expect_file(const char *name, ndl_bytes bytes)
{
    assert_same_files(scratch_path(name), save_bytes("expected", bytes));
}

TEST(list_shows_each_file_and_marks_what_is_overridden)
{
    run_result run = run_nodeline("wad", "list", "--iwad", game(), patch());
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "game.wad: IWAD, 10 lumps, 2 maps\n");
    assert_contains(run.out, "4  MUD               3  flats  (overridden)\n");
    assert_contains(run.out, "2  MUD               3  flats\n");
    assert_contains(run.out, "7  MAP02             0  doom map\n");

    json_t *report =
        parse_report(run_nodeline("wad", "list", patch(), "--lump", "m?d", "--json").out);
    const char *name, *space, *map;
    int size;
    require(!json_unpack(report, "{s:[{s:[{s:s}!],s:[{s:s,s:s,s:i}!]}!]}", "files", "maps", "map",
                         &map, "lumps", "name", &name, "namespace", &space, "size", &size));
    assert_string_equal(map, "MAP02");
    assert_string_equal(name, "MUD");
    assert_string_equal(space, "flats");
    assert_int_equal(size, 3);
    json_decref(report);
}

TEST(names_cannot_drive_the_terminal)
{
    run_result run = run_nodeline("wad", "list", save_bytes("e\033.wad", pwad_of("\033[2J\377")));
    assert_contains(run.out, "\\x1B[2J\\xFF");
    assert_null(strchr(run.out, '\033'));
}

TEST(which_names_the_supplier_first_and_says_no_to_an_unknown_name)
{
    run_result run = run_nodeline("wad", "which", "--iwad", game(), patch(), "song", "--json");
    json_t *report = parse_report(run.out);
    const char *files[2];
    int overridden[2];
    require(!json_unpack(report, "{s:[{s:s,s:b},{s:s,s:b}!]}", "lumps", "file", &files[0],
                         "overridden", &overridden[0], "file", &files[1], "overridden",
                         &overridden[1]));
    assert_string_equal(files[0], patch());
    assert_string_equal(files[1], game());
    assert_true(!overridden[0] && overridden[1]);
    json_decref(report);

    run = run_nodeline("wad", "which", game(), "MAP01", "NOPE");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "game.wad  (lump 6, 0 bytes, doom map)\n");
    assert_contains(run.err, "NOPE");
}

TEST(a_map_is_extracted_as_a_pwad_with_nothing_else)
{
    const char *out = scratch_path("out.wad");
    assert_int_equal(
        run_nodeline("wad", "extract", "--iwad", game(), "--map", "map01", "-o", out).status, 0);
    expect_file("out.wad", pwad_of("MAP01 THINGS=one"));
    run_nodeline("wad", "extract", game(), patch(), "--map", "MAP02", "--lump", "MUD", "-o", out);
    expect_file("out.wad",
                pwad_of("FF_START MUD=new F_END MAP02 THINGS=mine REJECT GL_MAP02 GL_VERT"));
    run_nodeline("wad", "extract", game(), patch(), "--lump", "SONG", "-o", scratch_path("s.lmp"));
    expect_file("s.lmp", text_bytes("new"));
}

TEST(a_folder_is_laid_out_like_a_pk3_and_loses_no_overridden_lump)
{
    run_result run =
        run_nodeline("wad", "extract", game(), patch(), "-o", scratch_path("all"), "--json");
    assert_string_equal(files_under("all"),
                        "COLORMAP.lmp\nNOTE.lmp\nPLAYPAL.lmp\nSONG.lmp\nSONG~2.lmp\n"
                        "flats/MUD.lmp\nflats/MUD~2.lmp\n"
                        "maps/MAP01.wad\nmaps/MAP02.wad\nmaps/MAP02~2.wad\nsprites/VILE^1.lmp\n");
    expect_file("all/SONG.lmp", text_bytes("new"));
    expect_file("all/SONG~2.lmp", text_bytes("old"));
    json_t *report = parse_report(run.out);
    assert_int_equal(json_array_size(json_object_get(report, "extracted")), 11);
    json_decref(report);

    run_nodeline("wad", "extract", game(), "--lump", "THINGS", "-o", scratch_path("things"));
    assert_string_equal(files_under("things"), "maps/MAP01.THINGS.lmp\nmaps/MAP02.THINGS.lmp\n");
}

TEST(no_name_leaves_the_folder_or_takes_the_file_of_another)
{
    const char *path =
        save_bytes("odd.wad", pwad_of("../UP=1 /ROOT=2 ..=3 =4 A=5 a=6 A~2=7 %2E%2E=8 CON=9"
                                      " ../../M " SOURCE_LUMPS));
    assert_int_equal(run_nodeline("wad", "extract", path, "-o", scratch_path("odd")).status, 0);
    assert_string_equal(
        files_under("odd"),
        "%00.lmp\n%252E%252E.lmp\n%2E%2E%2FUP.lmp\n%2E%2E.lmp\n%2FROOT.lmp\n%43ON.lmp\n"
        "A%7E2.lmp\nA.lmp\nA~2.lmp\nmaps/%2E%2E%2F%2E%2E%2FM.wad\n");
}

TEST(a_bad_request_writes_nothing)
{
    const char *out = scratch_path("never.lmp");
    assert_int_equal(run_nodeline("wad", "extract", game(), "--lump", "NOPE", "-o", out).status, 2);
    assert_int_equal(run_nodeline("wad", "extract", game(), "--map", "MAP09", "-o", out).status, 2);
    assert_int_equal(run_nodeline("wad", "extract", game(), "-o", out).status, 2);
    assert_int_equal(run_nodeline("wad", "extract", game()).status, 2);
    assert_int_equal(run_nodeline("wad", "unpack", game()).status, 2);
    assert_false(file_exists(out));

    const char *in = save_bytes("in.wad", pwad_of("SONG=s MAP01 THINGS"));
    assert_int_equal(run_nodeline("wad", "extract", in, "--map", "MAP01", "-o", in).status, 2);
    expect_file("in.wad", pwad_of("SONG=s MAP01 THINGS"));
}

TEST(the_user_hears_of_a_damaged_member_and_of_a_map_that_another_member_hides)
{
    need_zips();
    const char *path = save_bytes("set.zip", ZIP_OF(MEMBER("a.wad", pwad_of("E1M1 THINGS=a")),
                                                    MEMBER("b.wad", pwad_of("E1M1 THINGS=b")),
                                                    MEMBER("c.wad", text_bytes(""))));
    run_result run =
        run_nodeline("wad", "extract", path, "--map", "E1M1", "-o", scratch_path("e.wad"));
    assert_int_equal(run.status, 0);
    expect_file("e.wad", pwad_of("E1M1 THINGS=b"));
    assert_contains(run.err, "set.zip/c.wad: not a WAD");
    assert_contains(run.err, "set.zip/a.wad");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(list_shows_each_file_and_marks_what_is_overridden),
        cmocka_unit_test(names_cannot_drive_the_terminal),
        cmocka_unit_test(which_names_the_supplier_first_and_says_no_to_an_unknown_name),
        cmocka_unit_test(a_map_is_extracted_as_a_pwad_with_nothing_else),
        cmocka_unit_test(a_folder_is_laid_out_like_a_pk3_and_loses_no_overridden_lump),
        cmocka_unit_test(no_name_leaves_the_folder_or_takes_the_file_of_another),
        cmocka_unit_test(a_bad_request_writes_nothing),
        cmocka_unit_test(the_user_hears_of_a_damaged_member_and_of_a_map_that_another_member_hides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The program in ZDBSP's place.
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "build/building.h"

enum { MOST_WORDS = 24 };

// What Ultimate Doom Builder and SLADE pass, and every other flag of ZDBSP.
static const char *const command_lines[] = {
    "-c -o%FO %FI",
    "-R -o%FO %FI",
    "-z -o%FO %FI",
    "-c -X -o%FO %FI",
    "-R -X -o%FO %FI",
    "-z -X -o%FO %FI",
    "-z -X -s016 -p128 -d032 -G -5 -o%FO %FI",
    "--no-prune --gl --comments %FI --output=%FO",
    "--gl-matching --compress %FI --output=%FO",
    "--gl-only --empty-blockmap --empty-reject %FI --output=%FO",
    "--compress-normal --gl --zero-reject %FI --output=%FO",
    "--extended --no-reject --gl-only %FI --output=%FO",
    "-X -z -g -o %FO %FI",
    "-g5 -o %FO %FI",
    "-qwtPbr -m map01 -f %FI --output-file %FO",
    "--no-sse --no-sse2 --warn --no-timing --no-polyobjs --gl-v5 --file=%FI --out=%FO",
    "--partition=8 --split-cost=1 --diagonal-cost=1 --map=MAP01 -R -E -x %FI -o %FO",
};

// `program` is one or two words. In `line`, %FI and %FO end a word and stand for the files.
static run_result run_line(const char *const *program, const char *line, const char *in,
                           const char *out)
{
    static char words[MOST_WORDS][512];
    const char *argv[MOST_WORDS + 3] = {program[0], program[1]};
    size_t count = program[1] ? 2 : 1;
    for (size_t n = 0; *line; n++) {
        size_t length = strcspn(line, " "), plain = strcspn(line, " %");
        require(n < MOST_WORDS);
        snprintf(words[n], sizeof words[n], "%.*s%s", (int)plain, line,
                 plain == length          ? ""
                 : line[plain + 2] == 'I' ? in
                                          : out);
        argv[count++] = words[n];
        line += length + (line[length] == ' ');
    }
    return run_program(argv);
}

static const char *const ours[] = {PROGRAM_PATH, "zdbsp"};

static bool mentions_error(const char *text)
{
    for (; *text; text++) {
        size_t i = 0;
        while (i < 5 && ndl_upper(text[i]) == "ERROR"[i])
            i++;
        if (i == 5)
            return true;
    }
    return false;
}

static void assert_quiet_success(run_result result)
{
    if (result.status || mentions_error(result.out) || mentions_error(result.err))
        fail_test(__FILE__, __LINE__, "exit %d: %s%s", result.status, result.out, result.err);
}

TEST(every_command_line_of_the_editors_builds_the_map)
{
    const char *in = pillars_file(), *out = scratch_path("out.wad");
    for (size_t i = 0; i < NDL_COUNT(command_lines); i++) {
        remove(out);
        assert_quiet_success(run_line(ours, command_lines[i], in, out));
        assert_two_rooms(tree_in(wad_of_file(out)));
    }
}

static void assert_same_formats(const ndl_wad *wad, const ndl_wad *peer, const char *line)
{
    assert_string_equal(lump_names(wad), lump_names(peer));
    for (uint32_t i = 0; i < wad->lump_count; i++) {
        ndl_bytes a = wad->lumps[i].bytes, b = peer->lumps[i].bytes;
        bool is_signed =
            b.size >= 4 && (!memcmp(b.data, "gNd", 3) || !memcmp(b.data + 1, "NOD", 3) ||
                            !memcmp(b.data + 1, "GL", 2));
        bool is_gl_marker = ndl_name_is(wad->lumps[i].name, "GL_MAP01"); // ZDBSP's has no text.
        if ((!a.size != !b.size && !is_gl_marker) || (is_signed && memcmp(a.data, b.data, 4) != 0))
            fail_test(__FILE__, __LINE__, "%s differs after %s", wad->lumps[i].name.text, line);
    }
}

TEST(each_command_line_gives_the_lumps_and_formats_that_zdbsp_does)
{
    const char *const theirs[] = {installed_program("zdbsp"), NULL};
    const char *inputs[] = {pillars_file(),
                            wad_to_file(udmf_wad_of_sketch(sketch_two_rooms()), "udmf.wad")};
    const char *out = scratch_path("out.wad"), *peer = scratch_path("peer.wad");
    size_t compared = 0;
    for (size_t k = 0; k < NDL_COUNT(inputs); k++) {
        for (size_t i = 0; i < NDL_COUNT(command_lines); i++) {
            assert_quiet_success(run_line(ours, command_lines[i], inputs[k], out));
            if (run_line(theirs, command_lines[i], inputs[k], peer).status != 0)
                continue; // ZDBSP 1.19 crashes on some small maps with --gl.
            compared++;
            assert_same_formats(wad_of_file(out), wad_of_file(peer), command_lines[i]);
        }
    }
    assert_true(compared >= 2 * NDL_COUNT(command_lines) - 4);
}

TEST(a_link_called_zdbsp_builds_in_place_as_slade_asks)
{
    const char *const link[] = {scratch_path("zdbsp"), NULL}, *path = pillars_file();
    require(symlink(PROGRAM_PATH, link[0]) == 0);
    assert_quiet_success(run_line(link, "--extended %FI --output=%FO", path, path));
    assert_int_equal(tree_in(wad_of_file(path))->format, NDL_NODES_XNOD);
    assert_quiet_success(run_line(link, "-N -e %FI -o%FO", path, path));
    assert_int_equal(tree_in(wad_of_file(path))->format, NDL_NODES_XNOD);
    assert_int_equal(lump_bytes(wad_of_file(path), "REJECT").size, 1);
}

TEST(success_never_prints_the_word_error_even_from_a_name)
{
    sketch s = sketch_two_rooms();
    s.map.name = ndl_name_of("TERRORS");
    sketch_line(&s, (point){600, 0}, (point){600, 64}, NO_SECTOR, NO_SECTOR);
    // The escape that makes the control character printable ends in an "e".
    const char *path = wad_to_file(wad_of_sketch(s), "Error-\x1Error.wad");
    run_result result = run_line(ours, "-o%FO %FI", path, path);
    assert_quiet_success(result);
    assert_contains(result.err, "linedef 7");
    assert_quiet_success(run_nodeline("zdbsp", "--help"));
    assert_quiet_success(run_nodeline("zdbsp", "-V"));
}

TEST(failure_does_print_it)
{
    const char *in = scratch_file("bad.wad", "PWAD", 4), *out = scratch_path("none.wad");
    static const char *const lines[] = {"-o%FO %FI", "-o%FO", "-o%FO -", "-Y -o%FO %FI"};
    for (size_t i = 0; i < NDL_COUNT(lines); i++) {
        run_result result = run_line(ours, lines[i], in, out);
        assert_true(result.status == 2 && mentions_error(result.err));
    }
    assert_false(file_exists(out));
}

TEST(every_preset_for_ultimate_doom_builder_builds_both_kinds_of_map)
{
    ndl_buffer file = read_file(source_path("editors/nodeline.cfg"));
    const char *const program[] = {PROGRAM_PATH, NULL}, *out = scratch_path("out.wad");
    const char *inputs[] = {pillars_file(),
                            wad_to_file(udmf_wad_of_sketch(sketch_two_rooms()), "udmf.wad")};
    int presets = 0;
    char line[200];
    for (const char *at = (const char *)file.data; (at = strstr(at + 1, "parameters = "));
         presets++) {
        require(sscanf(at, "parameters = \"%199[^\"]", line) == 1);
        for (size_t k = 0; k < NDL_COUNT(inputs); k++) {
            remove(out);
            assert_quiet_success(run_line(program, line, inputs[k], out));
            assert_two_rooms(tree_in(wad_of_file(out)));
        }
    }
    assert_true(presets >= 3);
    ndl_buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_line_of_the_editors_builds_the_map),
        cmocka_unit_test(each_command_line_gives_the_lumps_and_formats_that_zdbsp_does),
        cmocka_unit_test(a_link_called_zdbsp_builds_in_place_as_slade_asks),
        cmocka_unit_test(success_never_prints_the_word_error_even_from_a_name),
        cmocka_unit_test(failure_does_print_it),
        cmocka_unit_test(every_preset_for_ultimate_doom_builder_builds_both_kinds_of_map),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

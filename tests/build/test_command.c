// nodeline build, as a user runs it.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "build/building.h"
#include "nodeline/zip.h"

static const char *out_file(void)
{
    const char *path = scratch_path("out.wad");
    remove(path);
    return path;
}

TEST(the_output_may_be_the_input_and_a_table_describes_it)
{
    const char *path = pillars_file();
    run_result result = run_nodeline("build", path, "-o", path, "--iwad", "unused.wad");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err, "");
    assert_contains(result.out, "MAP01    doom   vanilla            13");
    assert_two_rooms(tree_in(wad_of_file(path)));
}

TEST(json_gives_the_figures_of_the_file_and_the_warnings)
{
    sketch s = sketch_slanted_pillars();
    sketch_line(&s, (point){600, 0}, (point){600, 64}, NO_SECTOR, NO_SECTOR);
    const char *in = wad_to_file(wad_of_sketch(s), "in.wad"), *out = out_file();
    json_t *report =
        parse_report(run_nodeline("build", in, "-o", out, "--json", "--gl-nodes", "gl5").out);
    int segs, gl_segs, blockmap;
    const char *format, *rule;
    assert_int_equal(json_unpack(report, "{s:[{s:{s:i}, s:{s:i, s:s}, s:i}], s:[{s:s}]}", "maps",
                                 "tree", "segs", &segs, "gl_tree", "segs", &gl_segs, "node_format",
                                 &format, "blockmap_bytes", &blockmap, "warnings", "rule", &rule),
                     0);
    const ndl_wad *wad = wad_of_file(out);
    assert_int_equal(segs, tree_in(wad)->seg_count);
    assert_int_equal(gl_segs, gl_tree_in(wad)->seg_count);
    assert_int_equal(blockmap, lump_bytes(wad, "BLOCKMAP").size);
    assert_string_equal(format, "gl5");
    assert_string_equal(rule, "no-front-side");
    json_decref(report);
}

TEST(every_format_effort_and_picker_can_be_named)
{
    const char *in = pillars_file(), *out = out_file();
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++) {
        assert_int_equal(
            run_nodeline("build", in, "-o", out, "--nodes", ndl_node_format_name(format)).status,
            0);
        assert_int_equal(tree_in(wad_of_file(out))->format, format);
    }
    static const struct {
        const char *option;
        ndl_tree_rules rules;
    } rows[] = {{"--effort=fast", {.effort = NDL_EFFORT_FAST}},
                {"--effort=best", {.effort = NDL_EFFORT_BEST}},
                {"--picker=doombsp", {.picker = NDL_PICKER_DOOMBSP}},
                {"--picker=deu", {.picker = NDL_PICKER_DEU}},
                {"--picker=bsp", {.picker = NDL_PICKER_BSP}},
                {"--picker=warm", {.picker = NDL_PICKER_WARM}},
                {"--skip-invisible-lines", {.skip_invisible_lines = true}}};
    for (size_t i = 0; i < NDL_COUNT(rows); i++) {
        assert_int_equal(run_nodeline("build", in, "-o", out, rows[i].option).status, 0);
        const ndl_wad *wanted =
            built_with(wad_of_file(in), (ndl_build_options){.rules = rows[i].rules});
        assert_true(equal_bytes(wad_of_file(out)->file, wanted->file));
    }
}

static void assert_refused(run_result result, const char *cause)
{
    assert_int_equal(result.status, 2);
    assert_contains(result.err, cause);
    assert_string_equal(result.out, "");
}

TEST(bad_usage_is_explained_and_writes_nothing)
{
    const char *in = pillars_file(), *out = out_file();
    assert_refused(run_nodeline("build", in), "-o");
    assert_refused(run_nodeline("build", "-o", out), "name one file");
    assert_refused(run_nodeline("build", in, "-o", out, "--nodes", "big"),
                   "one of vanilla, deepbsp");
    assert_refused(run_nodeline("build", in, "-o", out, "--gl-nodes", "xnod"), "one of xgln");
    assert_refused(run_nodeline("build", in, "-o", out, "--nodes", "gl2", "--gl-nodes", "gl5"),
                   "GL nodes alone");
    assert_refused(run_nodeline("build", in, "-o", out, "--map", "MAP09"), "no map MAP09");
    assert_refused(run_nodeline("build", in, "-o", scratch_path("out.zip")), "is a WAD");
    assert_refused(run_nodeline("build", in, "-o", scratch_path("no/folder.wad")), "cannot write");
    assert_false(file_exists(out));
}

TEST(a_refusal_leaves_the_old_output_whole)
{
    const ndl_wad *broken = wad_patching(wad_of_sketch(sketch_two_rooms()), "LINEDEFS", 0, 99);
    const char *path = wad_to_file(broken, "broken.wad");
    assert_refused(run_nodeline("build", path, "-o", path), "linedef 0 starts at vertex 99");
    assert_true(equal_bytes(wad_of_file(path)->file, broken->file));
}

// A signal sent before the child has set its handler would prove nothing.
static bool catches_interrupts(pid_t child)
{
    char path[64], line[256];
    snprintf(path, sizeof path, "/proc/%ld/status", (long)child);
    FILE *stream = fopen(path, "r");
    require(stream);
    unsigned long long caught = 0;
    while (fgets(line, sizeof line, stream))
        if (!strncmp(line, "SigCgt:", 7))
            caught = strtoull(line + 7, NULL, 16);
    fclose(stream);
    return caught >> (SIGINT - 1) & 1;
}

TEST(an_interrupt_leaves_the_output_untouched)
{
    const char *in = freedoom_path("freedoom2"), *out = scratch_file("old.wad", "old", 3);
    const char *log = scratch_path("interrupt.log");
    pid_t child = fork();
    require(child >= 0);
    if (!child) {
        signal(SIGINT, SIG_DFL);
        dup2(open(log, O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
        execl(PROGRAM_PATH, PROGRAM_PATH, "build", in, "-o", out, "--effort", "best", (char *)NULL);
        _exit(1);
    }
    int status;
    while (!catches_interrupts(child)) {
        require(waitpid(child, &status, WNOHANG) == 0);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    require(kill(child, SIGINT) == 0 && waitpid(child, &status, 0) == child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_same_files(out, scratch_file("wanted.wad", "old", 3));
}

TEST(a_zip_is_built_into_a_zip_or_into_one_wad)
{
    const char *in = shared_path("corpus/containers/fd-hawkwind.zip"),
               *zip = scratch_path("out.zip");
    if (!ndl_zip_is_available()) {
        print_message("skipped: this build has no libzip\n");
        skip();
    }
    const char *direct = out_file(), *again = scratch_path("again.wad");
    assert_int_equal(run_nodeline("build", in, "-o", zip, "--reject", "zero").status, 0);
    assert_int_equal(run_nodeline("build", in, "-o", direct, "--reject", "zero").status, 0);
    ndl_package *package;
    ndl_wad *merged;
    ndl_error err;
    assert_ok(ndl_package_open(zip, NULL, &package, &err));
    assert_true(package->is_archive);
    assert_ok(ndl_package_merge(package, &merged, &err));
    assert_ok(ndl_wad_save(again, merged->is_iwad, merged->lumps, merged->lump_count, &err));
    assert_same_files(direct, again);
    ndl_wad_close(merged);
    ndl_package_close(package);
}

TEST(render_draws_the_same_picture_from_every_format)
{
    const char *iwad = freedoom_path("freedoom2"), *out = out_file();
    const char *in = wad_to_file(wad_of_sketch(sketch_two_rooms()), "in.wad");
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++) {
        const char *picture = scratch_path(format ? "other.png" : "vanilla.png");
        assert_int_equal(
            run_nodeline("build", in, "-o", out, "--nodes", ndl_node_format_name(format)).status,
            0);
        run_result result =
            run_nodeline("render", out, "--iwad", iwad, "--size", "320x200", "-o", picture);
        assert_int_equal(result.status, 0);
        assert_string_equal(result.err, ""); // It would warn if it had to replace the nodes.
        assert_same_files(picture, scratch_path("vanilla.png"));
    }
}

TEST(a_wad_that_goes_down_a_pipe_has_no_table_after_it)
{
    const char *in = pillars_file(), *out = out_file();
    const char *const argv[] = {
        "sh", "-c", "\"$0\" build \"$1\" -o /dev/stdout | cat > \"$2\"", PROGRAM_PATH, in,
        out,  NULL};
    assert_int_equal(run_program(argv).status, 0);
    assert_true(equal_bytes(wad_of_file(out)->file,
                            built_with(wad_of_file(in), (ndl_build_options){0})->file));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_output_may_be_the_input_and_a_table_describes_it),
        cmocka_unit_test(json_gives_the_figures_of_the_file_and_the_warnings),
        cmocka_unit_test(every_format_effort_and_picker_can_be_named),
        cmocka_unit_test(bad_usage_is_explained_and_writes_nothing),
        cmocka_unit_test(a_refusal_leaves_the_old_output_whole),
        cmocka_unit_test(an_interrupt_leaves_the_output_untouched),
        cmocka_unit_test(a_zip_is_built_into_a_zip_or_into_one_wad),
        cmocka_unit_test(render_draws_the_same_picture_from_every_format),
        cmocka_unit_test(a_wad_that_goes_down_a_pipe_has_no_table_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

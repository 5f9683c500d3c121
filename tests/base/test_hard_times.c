// The program on a hostile system: the old file is always whole, and huge claims are refused.
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "bsp/trees.h"
#include "nodeline/file.h"
#include "wad/wad_files.h"

// Builds a level over an older file, after some shell commands. Checks that the older one survives.
static run_result build_after(const char *setting)
{
    sketch s = pillared_hall(12, 1);
    const char *in = sketch_save(&s, "level.wad"), *out = scratch_file("out.wad", "old", 3);
    char script[200];
    snprintf(script, sizeof script, "%s; exec \"$@\"", setting);
    run_result run = run_program(
        (const char *[]){"sh", "-c", script, "sh", PROGRAM_PATH, "build", in, "-o", out, NULL});
    assert_same_files(out, scratch_file("old.wad", "old", 3));
    sketch_free(&s);
    return run;
}

TEST(a_full_disk_is_reported_and_leaves_the_old_file)
{
    run_result run = build_after("trap '' XFSZ; ulimit -f 20");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "out.wad: cannot write");
}

TEST(the_limit_on_file_size_is_reported_and_does_not_end_the_program)
{
    run_result run = build_after("ulimit -c 0; ulimit -f 20");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "out.wad: cannot write: File too large");
}

static size_t temporaries_in(const char *folder)
{
    const char *listing = run_program((const char *[]){"ls", "-A", folder, NULL}).out;
    size_t count = 0;
    for (; (listing = strstr(listing, ".tmp\n")); listing++)
        count++;
    return count;
}

TEST(a_kill_in_mid_write_leaves_the_old_file_and_the_next_write_clears_up)
{
    const char *folder = scratch_path("killed");
    require(mkdir(folder, 0755) == 0);
    const char *path = scratch_file("killed/out.wad", "old", 3);
    ndl_error err;
    ndl_output *output;
    pid_t child = fork();
    if (!child) {
        if (!ndl_output_open(path, &output, NULL))
            ndl_output_write(output, "new", 3);
        raise(SIGKILL);
    }
    require(waitpid(child, NULL, 0) == child);
    assert_same_files(path, scratch_file("old.wad", "old", 3));
    assert_int_equal(temporaries_in(folder), 1);

    // One that is still being written stays, and so does a stranger's.
    scratch_file("killed/.nodeline-notes.tmp", "", 0);
    assert_ok(ndl_output_open(path, &output, &err));
    assert_ok(ndl_file_write(scratch_path("killed/other"), text_bytes("x"), &err));
    assert_int_equal(temporaries_in(folder), 2);
    assert_ok(ndl_output_commit(output, &err));
    assert_int_equal(temporaries_in(folder), 1);

    // So does that of a Windows process, which may well be alive.
    scratch_file("killed/.nodeline-windows-99999999-0.tmp", "", 0);
    assert_ok(ndl_file_write(path, text_bytes("x"), &err));
    assert_int_equal(temporaries_in(folder), 2);
}

TEST(a_chain_of_links_to_a_file_not_yet_made_is_kept)
{
    const char *first = scratch_path("first-link"), *loop = scratch_path("loop");
    require(mkdir(scratch_path("far"), 0755) == 0 && symlink("far/second-link", first) == 0 &&
            symlink("real", scratch_path("far/second-link")) == 0 && symlink("loop", loop) == 0);
    ndl_error err;
    assert_ok(ndl_file_write(first, text_bytes("old"), &err));
    assert_same_files(scratch_path("far/real"), scratch_file("old.wad", "old", 3));
    assert_int_equal(ndl_file_write(loop, text_bytes("x"), &err), NDL_ERROR_IO);
}

TEST(an_endless_input_is_refused_at_once)
{
    assert_contains(run_nodeline("wad", "list", "/dev/zero").err, "device");
    run_result run = run_program(
        (const char *[]){"sh", "-c", "yes | \"$0\" wad list /dev/stdin", PROGRAM_PATH, NULL});
    assert_contains(run.err, "not a WAD");
}

TEST(a_read_only_folder_is_reported_and_keeps_the_old_file)
{
    enum { NOBODY = 65534 };
    const char *folder = scratch_path("locked");
    require(mkdir(folder, 0755) == 0 && chmod(scratch_path(""), 0755) == 0);
    const char *path = scratch_file("locked/out.wad", "old", 3);
    require(chmod(path, 0666) == 0 && chmod(folder, 0555) == 0);
    bool is_root = geteuid() == 0; // Who may write anywhere.
    require(!is_root || seteuid(NOBODY) == 0);
    ndl_error err;
    ndl_status status = ndl_file_write(path, text_bytes("new"), &err);
    require((!is_root || seteuid(0) == 0) && chmod(folder, 0755) == 0);
    assert_int_equal(status, NDL_ERROR_IO);
    assert_contains(err.message, "out.wad: cannot write: Permission denied");
    assert_same_files(path, scratch_file("old.wad", "old", 3));
}

// A file with this start and size, which takes no room on the disk.
static const char *sparse_file(const char *name, ndl_bytes start, off_t size)
{
    const char *path = save_bytes(name, start);
    require(truncate(path, size) == 0);
    return path;
}

static const char *wad_with_huge_vertexes(void)
{
    enum { VERTEXES_SIZE = 4 * (NDL_MAX_MAP_OBJECTS + 1) };
    static const char *const names[] = {"MAP01",    "THINGS",   "LINEDEFS",
                                        "SIDEDEFS", "VERTEXES", "SECTORS"};
    ndl_writer w = {0};
    ndl_write_text(&w, "PWAD");
    ndl_write_32(&w, NDL_COUNT(names));
    ndl_write_32(&w, 12);
    for (size_t i = 0; i < NDL_COUNT(names); i++) {
        ndl_write_32(&w, 0);
        ndl_write_32(&w, strcmp(names[i], "VERTEXES") ? 0 : VERTEXES_SIZE);
        ndl_write_bytes(&w, ndl_name_of(names[i]).text, NDL_NAME_LENGTH);
    }
    return sparse_file("vertices.wad", kept_bytes(&w), VERTEXES_SIZE);
}

TEST(files_past_a_ceiling_are_refused_within_a_gigabyte)
{
#ifdef __SANITIZE_ADDRESS__ // It reserves terabytes of address space.
    const char *script = "exec \"$@\"";
#else
    const char *script = "ulimit -v 1000000; exec \"$@\"";
#endif
    const ndl_bytes many_lumps = {(const uint8_t *)"PWAD\x41\x42\x0f\0\x0c\0\0\0", 12};
    const struct {
        const char *path, *cause;
    } inputs[] = {
        {sparse_file("large.wad", text_bytes("PWAD"), (off_t)NDL_MAX_FILE_SIZE + 1), "limit"},
        {sparse_file("lumps.wad", many_lumps, 16 * (NDL_MAX_LUMPS + 2)), "1000001 lumps"},
        {wad_with_huge_vertexes(), "4000001 records"},
    };
    for (size_t i = 0; i < NDL_COUNT(inputs); i++) {
        run_result run =
            run_program((const char *[]){"sh", "-c", script, "sh", PROGRAM_PATH, "build",
                                         inputs[i].path, "-o", scratch_path("none"), NULL});
        assert_int_equal(run.status, 2);
        assert_contains(run.err, inputs[i].cause);
        assert_false(file_exists(scratch_path("none")));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_is_reported_and_leaves_the_old_file),
        cmocka_unit_test(the_limit_on_file_size_is_reported_and_does_not_end_the_program),
        cmocka_unit_test(a_kill_in_mid_write_leaves_the_old_file_and_the_next_write_clears_up),
        cmocka_unit_test(a_chain_of_links_to_a_file_not_yet_made_is_kept),
        cmocka_unit_test(an_endless_input_is_refused_at_once),
        cmocka_unit_test(a_read_only_folder_is_reported_and_keeps_the_old_file),
        cmocka_unit_test(files_past_a_ceiling_are_refused_within_a_gigabyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nodeline/file.h"
#include "support/testing.h"

static void assert_holds(const char *path, const char *text)
{
    ndl_buffer file = read_file(path);
    assert_string_equal((const char *)file.data, text);
    ndl_buffer_free(&file);
}

static int temporary_files(void)
{
    DIR *folder = opendir(scratch_path(""));
    require(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += strstr(entry->d_name, ".tmp") != NULL;
    closedir(folder);
    return count;
}

TEST(the_old_file_stays_until_the_commit)
{
    const char *path = scratch_file("kept", "old", 3);
    ndl_output *output;
    ndl_error err;
    assert_ok(ndl_output_open(path, &output, &err));
    ndl_output_write(output, "new", 3);
    assert_holds(path, "old");
    assert_int_equal(temporary_files(), 1);
    assert_ok(ndl_output_commit(output, &err));
    assert_holds(path, "new");
    assert_int_equal(temporary_files(), 0);
}

TEST(a_write_that_runs_out_of_room_leaves_the_old_file_whole)
{
    static const uint8_t large[200000];
    const char *path = scratch_file("full", "old", 3);
    struct rlimit before, small;
    require(getrlimit(RLIMIT_FSIZE, &before) == 0);
    small = (struct rlimit){.rlim_cur = 1000, .rlim_max = before.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    require(setrlimit(RLIMIT_FSIZE, &small) == 0);
    ndl_error err;
    ndl_status status = ndl_file_write(path, (ndl_bytes){large, sizeof large}, &err);
    require(setrlimit(RLIMIT_FSIZE, &before) == 0);
    assert_int_equal(status, NDL_ERROR_IO);
    assert_contains(err.message, "full: cannot write");
    assert_holds(path, "old");
    assert_int_equal(temporary_files(), 0);
}

TEST(replacing_a_file_follows_its_link_and_keeps_its_permissions)
{
    const char *target = scratch_file("target", "old", 3), *link = scratch_path("link");
    require(chmod(target, 0640) == 0 && symlink(target, link) == 0);
    ndl_error err;
    assert_ok(ndl_file_write(link, (ndl_bytes){(const uint8_t *)"new", 3}, &err));
    assert_holds(target, "new");
    struct stat info;
    assert_true(lstat(link, &info) == 0 && S_ISLNK(info.st_mode));
    assert_true(stat(target, &info) == 0 && (info.st_mode & 0777) == 0640);
}

TEST(failures_name_the_file_and_the_cause)
{
    ndl_buffer file;
    ndl_error err;
    assert_int_equal(ndl_file_read(scratch_path("absent"), 9, &file, &err), NDL_ERROR_IO);
    assert_contains(err.message, "absent: cannot open: No such file");
    assert_int_equal(ndl_file_read(scratch_path(""), 1 << 20, &file, &err), NDL_ERROR_IO);
    assert_int_equal(ndl_file_read(scratch_file("big", "1234", 4), 3, &file, &err),
                     NDL_ERROR_LIMIT);
    assert_contains(err.message, "limit of 3 bytes");
    assert_int_equal(ndl_file_read("/dev/zero", 100000, &file, &err), NDL_ERROR_LIMIT);
    assert_int_equal(ndl_file_write(scratch_path("no/folder"), (ndl_bytes){0}, &err), NDL_ERROR_IO);
    assert_contains(err.message, "no/folder: cannot write");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_old_file_stays_until_the_commit),
        cmocka_unit_test(a_write_that_runs_out_of_room_leaves_the_old_file_whole),
        cmocka_unit_test(replacing_a_file_follows_its_link_and_keeps_its_permissions),
        cmocka_unit_test(failures_name_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The catalogue and its site are the same on any number of threads.
#include <stdlib.h>
#include <time.h>

#include "catalog/collection.h"

static void make_collection(void)
{
    need_zips();
    for (uint64_t i = 0; i < 4; i++) {
        sketch s = town(i, 8);
        s.map.sides[0].middle = "BRICK1";
        put_file(text_of("all/%d.wad", (int)i), town_wad(i), 1995);
        put_file(text_of("all/%d.zip", (int)i),
                 ZIP_OF(MEMBER("a.wad", town_wad(i)), MEMBER("a.txt", text_bytes("Title: A")),
                        MEMBER("in.zip", ZIP_OF(MEMBER("b.wad", finished_wad(s)),
                                                MEMBER("c.wad", town_wad(9))))),
                 1996);
    }
}

TEST(one_thread_and_four_make_the_same_catalogue_and_site)
{
    make_collection();
    for (uint32_t threads = 1; threads <= 4; threads += 3) {
        const char *db = text_of("%u.db", threads);
        add_folder(
            "all", db,
            &(ndl_catalog_add_options){.no_limits = true, .no_iwad = true, .threads = threads});
        ndl_catalog *catalog;
        ndl_site_totals totals;
        ndl_error err;
        assert_ok(ndl_catalog_open(scratch_path(db), NDL_CATALOG_READ, &catalog, &err));
        assert_ok(ndl_catalog_write_site(catalog, scratch_path(text_of("site%u", threads)),
                                         &(ndl_site_options){.no_iwad = true, .threads = threads},
                                         &totals, &err));
        ndl_catalog_close(catalog);
        assert_true(totals.maps == 9 && !totals.missing_files);
    }
    assert_string_equal(contents_of("1.db"), contents_of("4.db"));
    assert_int_equal(run_program((const char *[]){"diff", "-r", scratch_path("site1"),
                                                  scratch_path("site4"), NULL})
                         .status,
                     0);
}

static bool until_half_way(void *context, uint64_t done, uint64_t total)
{
    (void)context;
    return done * 2 <= total;
}

TEST(cancelled_work_is_finished_by_the_next_run)
{
    make_collection();
    ndl_catalog_add_options options = {
        .no_limits = true, .no_iwad = true, .threads = 3, .progress = {until_half_way, NULL}};
    ndl_catalog *catalog;
    ndl_catalog_totals totals;
    ndl_error err;
    assert_ok(ndl_catalog_open(scratch_path("cut.db"), NDL_CATALOG_WRITE, &catalog, &err));
    assert_int_equal(
        ndl_catalog_add(catalog, (const char *[]){scratch_path("all")}, 1, &options, &totals, &err),
        NDL_ERROR_CANCELLED);
    ndl_catalog_close(catalog);
    assert_true(add_folder("all", "cut.db", NULL).unchanged < 8);
    add_folder("all", "whole.db", NULL);
    assert_string_equal(contents_of("cut.db"), contents_of("whole.db"));
}

int main(void)
{
    // libzip calls mktime. With no TZ, that reallocates under a lock in the C library which
    // ThreadSanitizer cannot see.
    setenv("TZ", "UTC0", 1);
    tzset();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_thread_and_four_make_the_same_catalogue_and_site),
        cmocka_unit_test(cancelled_work_is_finished_by_the_next_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

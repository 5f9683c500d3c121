// The report's maps are made in parallel.
#include "report/made_check.h"
#include "support/testing.h"

TEST(the_page_is_the_same_on_any_number_of_threads)
{
    made_check made;
    make_check(&made);
    made.results[2] = made.results[0];
    ndl_error err;
    made.options.threads = 3;
    assert_ok(ndl_report_save(scratch_path("three.html"), &made.check, &made.options, &err));
    made.options.threads = 1;
    assert_ok(ndl_report_save(scratch_path("one.html"), &made.check, &made.options, &err));
    assert_same_files(scratch_path("one.html"), scratch_path("three.html"));
    free_made_check(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_is_the_same_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Programs that were written against the first release.
#include "support/testing.h"

// What client.c printed when it was linked with that release.
static void assert_prints_as_before(const char *client)
{
    run_result run = run_program((const char *[]){client, freedoom_path("freedoom2"), NULL});
    assert_string_equal(run.out, "map 1069 130 1 60 1 150\n"
                                 "objects 51 3 144 0 101720\n"
                                 "player -14531834 -5241501 14 0 2097152 0 0 1 0\n");
    assert_int_equal(run.status, 0);
}

TEST(a_c_program_of_the_first_release_gives_the_same_results)
{
    assert_prints_as_before(C_CLIENT);
}

TEST(so_does_one_in_cpp_that_includes_every_header)
{
    assert_prints_as_before(CPP_CLIENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_c_program_of_the_first_release_gives_the_same_results),
        cmocka_unit_test(so_does_one_in_cpp_that_includes_every_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

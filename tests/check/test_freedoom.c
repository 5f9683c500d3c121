// Real maps: Freedoom's are all for the original's specials, and can all be finished.
#include "check/trial.h"

// Each of `errors` was confirmed in the map's own data.
static void assert_errors(const char *game, uint32_t map_count, const char *errors)
{
    ndl_check_options options = {.iwad = freedoom_path(game), .no_limits = true};
    ndl_check *check;
    ndl_error err;
    assert_ok(ndl_check_files(NULL, 0, &options, &check, &err));
    assert_int_equal(check->map_count, map_count);
    assert_int_equal(check->findings.count, 0);
    ndl_writer w = {0};
    for (const ndl_map_check *map = check->maps; map < check->maps + map_count; map++) {
        assert_int_equal(map->target, NDL_TARGET_VANILLA);
        assert_int_equal(map->unchecked_count, 0);
        for (uint32_t i = 0; i < map->findings.totals[NDL_SEVERITY_ERROR]; i++) {
            const ndl_finding *f = &map->findings.items[i];
            ndl_write_format(&w, "%s %s %u; ", f->map, f->rule->id, f->index);
        }
    }
    ndl_write_8(&w, 0);
    assert_string_equal(w.data, errors);
    assert_null(finding_of(check, "key-unreachable"));
    assert_null(finding_of(check, "secret-unreachable"));
    ndl_writer_free(&w);
    ndl_check_free(check);
}

TEST(phase_1_has_two_errors)
{
    assert_errors("freedoom1", 36, "E3M7 two-sided-flag 2306; E3M9 unknown-sector-special 308; ");
}

TEST(phase_2_has_a_door_special_on_each_track_of_one_door)
{
    assert_errors("freedoom2", 32, "MAP26 one-sided-door 949; MAP26 one-sided-door 951; ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phase_1_has_two_errors),
        cmocka_unit_test(phase_2_has_a_door_special_on_each_track_of_one_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

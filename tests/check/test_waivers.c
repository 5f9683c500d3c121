#include "check/trial.h"
#include "nodeline/waivers.h"
#include "support/allocations.h"
#include "wad/wad_files.h"

static bool covers(const ndl_waivers *waivers, const char *rule, const char *map,
                   ndl_object_kind kind, uint32_t index, uint32_t line)
{
    ndl_finding finding = {
        .rule = ndl_rule_find(rule), .map = map, .kind = kind, .index = index, .line = line};
    return ndl_waivers_cover(waivers, &finding);
}

TEST(a_file_of_format_1_covers_just_what_it_names)
{
    ndl_waivers *w;
    ndl_error err;
    assert_ok(ndl_waivers_load(source_path("tests/check/fixtures/waivers-1.txt"), &w, &err));
    assert_true(covers(w, "savegame-size", "E4M9", NDL_OBJECT_MAP, NDL_NONE, NDL_NONE));
    assert_true(covers(w, "tutti-frutti", "MAP02", NDL_OBJECT_SIDEDEF, 5, 2));
    assert_false(covers(w, "tutti-frutti", "MAP01", NDL_OBJECT_SIDEDEF, 5, 2));
    assert_true(covers(w, "zero-length", "MAP01", NDL_OBJECT_LINEDEF, 7, 7));
    assert_false(covers(w, "zero-length", "MAP01", NDL_OBJECT_LINEDEF, 8, 8));
    assert_false(covers(w, "zero-length", "MAP02", NDL_OBJECT_LINEDEF, 7, 7));
    assert_false(covers(w, "long-line", "MAP01", NDL_OBJECT_LINEDEF, 7, 7));
    assert_true(covers(w, "missing-texture", "MAP01", NDL_OBJECT_SIDEDEF, 4, 3));
    assert_false(covers(w, "missing-texture", "MAP01", NDL_OBJECT_SIDEDEF, 3, 2));
    assert_true(covers(w, "duplicate-lump", NULL, NDL_OBJECT_LUMP, 11, NDL_NONE));
    assert_false(covers(w, "duplicate-lump", NULL, NDL_OBJECT_LUMP, 12, NDL_NONE));
    ndl_waivers_free(w);
}

#define BYTES(text) ((ndl_bytes){(const uint8_t *)(text), sizeof(text) - 1})

TEST(the_way_that_an_editor_saved_the_file_does_not_matter)
{
    const ndl_bytes texts[] = {
        BYTES("medusa e1m1"),
        BYTES("\xEF\xBB\xBFMedusa\tE1M1\r\n\x1A"),
        BYTES("# old Mac\rmedusa E1M1\r"),
        BYTES("  medusa\xC2\xA0"
              "E1M1#caf\xE9\n"),
        BYTES("\xFF\xFEm\0e\0d\0u\0s\0a\0 \0E\0"
              "1\0M\0"
              "1\0\r\0\n\0"),
        BYTES("\xFE\xFF\0m\0e\0d\0u\0s\0a\0 \0E\0"
              "1\0M\0"
              "1"),
    };
    for (size_t i = 0; i < NDL_COUNT(texts); i++) {
        ndl_waivers *w;
        ndl_error err;
        assert_ok(ndl_waivers_parse("w.txt", texts[i], &w, &err));
        assert_true(covers(w, "medusa", "E1M1", NDL_OBJECT_SIDEDEF, 1, 1));
        assert_false(covers(w, "medusa", "E1M2", NDL_OBJECT_SIDEDEF, 1, 1));
        ndl_waivers_free(w);
    }
}

TEST(a_line_that_makes_no_sense_is_refused_by_its_number)
{
    static const char *const cases[][2] = {
        {"\r\n\r\nmedusas", "w.txt: line 3: there is no rule 'medusas'"},
        {"nodeline-waivers 2", "line 1: this version reads waivers of format 1, not '2'"},
        {"medusa MAP01 linedef", "'map01 linedef' is no object"},
        {"medusa linedef", "'linedef' is no map's name"},
        {"medusa MAP01,MAP02", "is no map's name"},
        {"medusa MAP01 line-def 3", "'line-def 3' is no object"},
        {"medusa MAP01 linedef -3", "'linedef -3' is no object"},
        {"medusa MAP01 linedef 99999999999", "is no object"},
        {"medusa MAP01 linedef 3 because", "'because' is one word too many"},
    };
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        ndl_waivers *w;
        ndl_error err;
        assert_int_equal(ndl_waivers_parse("w.txt", text_bytes(cases[i][0]), &w, &err),
                         NDL_ERROR_DAMAGED);
        assert_null(w);
        assert_contains(err.message, cases[i][1]);
    }
}

TEST(a_waived_finding_is_counted_and_its_neighbour_is_still_listed)
{
    ndl_waivers *w;
    ndl_error err;
    assert_ok(ndl_waivers_parse("w.txt", text_bytes("two-sided-flag MAP01 linedef 0"), &w, &err));
    trial t = trial_new();
    t.options.waivers = w;
    trial_line(&t, SOUTH_WALL)->flags |= NDL_LINE_TWO_SIDED;
    trial_line(&t, NORTH_WALL)->flags |= NDL_LINE_TWO_SIDED;
    ndl_check *check = trial_check(&t);
    assert_int_equal(check->waived, 1);
    assert_int_equal(check->totals[NDL_SEVERITY_ERROR], 1);
    assert_int_equal(finding_of(check, "two-sided-flag")->index, NORTH_WALL);
    ndl_check_free(check);
    ndl_waivers_free(w);
}

static ndl_status load_once(void *path, ndl_error *err)
{
    ndl_waivers *w;
    ndl_status status = ndl_waivers_load(path, &w, err);
    ndl_waivers_free(w);
    return status;
}

TEST(failed_allocations_are_survived)
{
    assert_survives_failed_allocations(load_once,
                                       (void *)source_path("tests/check/fixtures/waivers-1.txt"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_format_1_covers_just_what_it_names),
        cmocka_unit_test(the_way_that_an_editor_saved_the_file_does_not_matter),
        cmocka_unit_test(a_line_that_makes_no_sense_is_refused_by_its_number),
        cmocka_unit_test(a_waived_finding_is_counted_and_its_neighbour_is_still_listed),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

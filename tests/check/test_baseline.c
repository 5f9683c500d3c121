// Failing only on what is new, and the log for code-scanning pages.
#include "check/trial.h"
#include "wad/wad_files.h"

#define run_check(...) run_nodeline("check", "--iwad", trial_iwad(), "--no-limits", __VA_ARGS__)

// As an editor might: the same map, with every linedef and sector under another number.
static void renumber(ndl_map *map)
{
    for (uint32_t i = 0; i < map->line_count / 2; i++) {
        ndl_line line = map->lines[i];
        map->lines[i] = map->lines[map->line_count - 1 - i];
        map->lines[map->line_count - 1 - i] = line;
    }
    ndl_sector first = map->sectors[WEST];
    map->sectors[WEST] = map->sectors[EAST];
    map->sectors[EAST] = first;
    for (uint32_t i = 0; i < map->side_count; i++)
        map->sides[i].sector ^= 1;
}

// Its errors are a door special on one wall, a sector's special, and a texture on two walls.
static const char *saved(const char *name, int door, bool is_renumbered, const char *texture)
{
    trial t = trial_new();
    trial_special(&t, door, MANUAL_DOOR, 0);
    trial_sector(&t, EAST)->special = 15;
    trial_side(&t, SOUTH_WALL)->middle = trial_side(&t, NORTH_WALL)->middle = texture;
    for (int wall = EAST_NORTH_WALL; wall <= EAST_SOUTH_WALL; wall++)
        trial_side(&t, wall + 1)->middle = "SHORT";
    if (is_renumbered)
        renumber(&t.s.map);
    const char *path = wad_to_file(trial_wad(&t), name);
    sketch_free(&t.s);
    return path;
}

// The older WAD itself, or what its check printed.
static const char *baseline_of(const char *wad, bool as_json)
{
    const char *json = run_check(wad, "--json").out;
    return as_json ? scratch_file("old.json", json, strlen(json)) : wad;
}

#ifdef NDL_WITH_JANSSON
enum { READS_JSON = true };
#else
enum { READS_JSON = false };
#endif

TEST(renumbering_makes_nothing_new)
{
    for (int as_json = 0; as_json <= READS_JSON; as_json++) {
        const char *old = baseline_of(saved("old.wad", WEST_WALL, false, "NOSUCH"), as_json);
        run_result r =
            run_check(saved("new.wad", WEST_WALL, true, "NOSUCH"), "--baseline", old, "--strict");
        assert_int_equal(r.status, 0);
        assert_contains(r.out, "New: 0 errors, 0 warnings, 0 notes.\nFixed: 0 errors, 0 warnings, "
                               "0 notes.\nRemaining: 3 errors, 1 warning");
    }
}

TEST(the_same_kind_of_fault_elsewhere_is_new_and_the_old_one_fixed)
{
    for (int as_json = 0; as_json <= READS_JSON; as_json++) {
        const char *old = baseline_of(saved("old.wad", WEST_WALL, false, "NOSUCH"), as_json);
        const char *later = saved("new.wad", NORTH_WALL, true, "NOSUCH2");
        run_result r = run_check(later, "--baseline", old);
        assert_int_equal(r.status, 1);
        assert_contains(r.out, "  new error: one-sided-door\n    (128, 256)");
        assert_contains(r.out, "  error: one-sided-door in MAP01: (0, 128)");
        assert_contains(r.out, "  remaining: unknown-sector-special, tutti-frutti (3)\n");
        json_t *report = parse_report(run_check(later, "--baseline", old, "--json").out);
        assert_int_equal(integer_at(json_object_get(report, "new"), "errors"), 2);
        assert_int_equal(json_array_size(json_object_get(report, "fixed")), 2);
        json_decref(report);
    }
}

TEST(a_waived_finding_is_not_fixed_and_a_waiver_for_nothing_is_reported)
{
    static const char text[] = "one-sided-door MAP01\nmedusa MAP01 linedef 3\nvisplane-limit\n";
    const char *wad = saved("old.wad", WEST_WALL, false, "NOSUCH");
    run_result r = run_check(wad, "--baseline", wad, "--waivers",
                             scratch_file("w.txt", text, sizeof text - 1));
    assert_int_equal(r.status, 0);
    assert_contains(r.out, "line 2, 'medusa MAP01 linedef 3', matches nothing");
    assert_contains(r.out, "New: 0 errors, 1 warning, 0 notes.\nFixed: 0 errors");
}

TEST(the_first_releases_json_is_a_baseline)
{
    run_result r = run_check(saved("new.wad", WEST_WALL, true, "NOSUCH"), "--baseline",
                             source_path("tests/check/fixtures/findings-2e458dd.json"), "--strict");
    assert_int_equal(r.status, READS_JSON ? 0 : 2);
    assert_contains(READS_JSON ? r.out : r.err,
                    READS_JSON ? "Fixed: 0 errors, 0 warnings" : "no Jansson");
}

TEST(a_file_that_is_no_baseline_is_refused_by_name)
{
    static const char *const texts[] = {"", "words", "{\"format\": 1",
                                        "{\"format\": 2, \"findings\": []}",
                                        "{\"format\": 1, \"findings\": [7]}"};
    const char *wad = saved("new.wad", WEST_WALL, false, "NOSUCH");
    for (size_t i = 0; i < NDL_COUNT(texts); i++) {
        run_result r =
            run_check(wad, "--baseline", scratch_file("bad.json", texts[i], strlen(texts[i])));
        assert_int_equal(r.status, 2);
        assert_contains(r.err, "bad.json: ");
    }
}

TEST(sarif_has_a_result_with_a_rule_and_a_place_for_each_finding)
{
    const char *old = saved("old.wad", WEST_WALL, false, "NOSUCH");
    run_result r = run_check(saved("a b#.wad", NORTH_WALL, false, "NOSUCH"), "--baseline", old,
                             "--format", "sarif");
    json_t *log = json_loads(r.out, 0, NULL), *results, *rules;
    const char *version, *rule, *level, *state_name, *uri, *place;
    assert_int_equal(json_unpack(log, "{s:s, s:[{s:{s:{s:o}}, s:o}]}", "version", &version, "runs",
                                 "tool", "driver", "rules", &rules, "results", &results),
                     0);
    assert_string_equal(version, "2.1.0");
    assert_true(json_array_size(rules) == ndl_rule_count() && json_array_size(results) == 4);
    assert_int_equal(json_unpack(json_array_get(results, 1),
                                 "{s:s, s:s, s:s, s:[{s:{s:{s:s}}, s:[{s:s}]}]}", "ruleId", &rule,
                                 "level", &level, "baselineState", &state_name, "locations",
                                 "physicalLocation", "artifactLocation", "uri", &uri,
                                 "logicalLocations", "fullyQualifiedName", &place),
                     0);
    assert_true(!strcmp(rule, "one-sided-door") && !strcmp(level, "error") &&
                !strcmp(state_name, "new"));
    assert_contains(uri, "/a%20b%23.wad");
    assert_string_equal(place, "MAP01/linedef 2");
    json_decref(log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renumbering_makes_nothing_new),
        cmocka_unit_test(the_same_kind_of_fault_elsewhere_is_new_and_the_old_one_fixed),
        cmocka_unit_test(a_waived_finding_is_not_fixed_and_a_waiver_for_nothing_is_reported),
        cmocka_unit_test(the_first_releases_json_is_a_baseline),
        cmocka_unit_test(a_file_that_is_no_baseline_is_refused_by_name),
        cmocka_unit_test(sarif_has_a_result_with_a_rule_and_a_place_for_each_finding),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

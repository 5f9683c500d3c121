// nodeline check, and the forms of its output.
#include "check/trial.h"
#include "wad/wad_files.h"

#define run_check(...) run_nodeline("check", "--iwad", trial_iwad(), __VA_ARGS__)

static const char *saved(trial t, const char *name)
{
    const char *path = wad_to_file(trial_wad(&t), name);
    sketch_free(&t.s);
    return path;
}

// One error, on the west wall, and `count` warnings.
static trial with_faults(int count)
{
    trial t = trial_new();
    trial_side(&t, WEST_WALL)->middle = "A%\n\033B";
    for (int i = 0; i < count; i++)
        sketch_line(&t.s, (point){20 + i % 200, 20 + i / 200}, (point){20 + i % 200, 20 + i / 200},
                    WEST, WEST);
    return t;
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(a_sound_map_has_only_notes_and_the_output_names_its_target)
{
    const char *path = saved(trial_new(), "sound.wad");
    run_result r = run_check(path);
    assert_int_equal(r.status, 0);
    assert_contains(r.out,
                    "MAP01: target vanilla (nothing in it needs more)\n  notes: coop-starts");
    assert_contains(r.out, "1 map: 0 errors, 0 warnings");
    assert_contains(run_check(path, "--no-limits", "--target", "boom").out,
                    "target boom (it was asked for)");
    assert_contains(run_check(path, "--no-limits", "--notes").out,
                    "there is no start for players 2, 3, 4");
    assert_int_equal(run_check(path, "--no-limits", "--multiplayer").status, 1);
}

TEST(text_groups_repeats_and_escapes_names)
{
    const char *path = saved(with_faults(1200), "faults.wad");
    run_result r = run_check(path, "--no-limits");
    assert_int_equal(r.status, 1);
    assert_contains(r.out,
                    "  error: unknown-texture\n    (0, 128) sidedef 1 (front of linedef 1) has the "
                    "unknown middle texture A%\\x0A\\x1BB\n    Symptom: ");
    assert_contains(r.out, "  warning: zero-length (1200)\n");
    assert_contains(r.out, "    and 1195 more\n");
    r = run_check(path, "--no-limits", "--all");
    assert_int_equal(count_of(r.out, "starts and ends at"), NDL_MAX_FINDINGS_PER_RULE);
    assert_contains(r.out, "1 error, 1200 warnings");
}

TEST(json_has_every_member_of_a_finding)
{
    const char *path = saved(with_faults(0), "faults.wad");
    json_t *report = parse_report(run_check(path, "--json").out);
    const char *rule, *severity, *file, *map, *kind, *message, *cure, *target;
    int index, line, x, y, errors, visplanes;
    assert_int_equal(
        json_unpack(report, "{s:[{ss ss ss ss ss si si si si ss ss}] s:[{ss s{s{si}}}] si}",
                    "findings", "rule", &rule, "severity", &severity, "file", &file, "map", &map,
                    "kind", &kind, "index", &index, "linedef", &line, "x", &x, "y", &y, "message",
                    &message, "cure", &cure, "maps", "target", &target, "peaks", "visplanes",
                    "count", &visplanes, "errors", &errors),
        0);
    assert_string_equal(rule, "unknown-texture");
    assert_string_equal(severity, "error");
    assert_string_equal(file, path);
    assert_string_equal(map, "MAP01");
    assert_string_equal(kind, "sidedef");
    assert_string_equal(target, "vanilla");
    assert_true(index == WEST_WALL && line == WEST_WALL && x == 0 && y == 128 && errors == 1 &&
                visplanes > 1);
    json_decref(report);
}

TEST(github_gets_one_escaped_annotation_for_each_group)
{
    run_result r =
        run_check(saved(with_faults(9), "a,b:100%\n.wad"), "--no-limits", "--format", "github");
    assert_int_equal(r.status, 1);
    assert_memory_equal(r.out, "::error file=", strlen("::error file="));
    assert_contains(r.out,
                    "/a%2Cb%3A100%25\\x0A.wad,title=MAP01 unknown-texture::(0, 128) sidedef 1");
    assert_contains(r.out, "A%25\\x0A\\x1BB%0AMost engines");
    assert_int_equal(count_of(r.out, "\n::"), 1);
    assert_contains(r.out, "%0Aand 4 more%0A");
}

TEST(warnings_fail_only_a_strict_check_and_waivers_silence_them)
{
    trial t = trial_new();
    trial_side(&t, OPENING_FRONT)->lower = "-";
    const char *path = saved(t, "warning.wad");
    const char *waivers =
        save_bytes("waivers.txt", text_bytes("missing-texture MAP01 sidedef 3\n"));
    assert_int_equal(run_check(path, "--no-limits").status, 0);
    assert_int_equal(run_check(path, "--no-limits", "--strict").status, 1);
    run_result r = run_check(path, "--no-limits", "--strict", "--waivers", waivers);
    assert_int_equal(r.status, 0);
    assert_contains(r.out, ", 1 waived.");
}

TEST(a_damaged_file_is_a_finding_and_the_others_are_still_checked)
{
    const char *junk = save_bytes("junk.wad", text_bytes("not a WAD at all"));
    run_result r = run_check(junk, saved(trial_new(), "sound.wad"), "--no-limits");
    assert_int_equal(r.status, 1);
    assert_contains(r.out, "error: bad-directory");
    assert_contains(r.out, "1 map: 1 error");
    assert_contains(run_check(junk).out, "0 maps: 1 error");
}

TEST(what_cannot_be_used_at_all_exits_with_2)
{
    const char *path = saved(trial_new(), "sound.wad");
    const run_result results[] = {
        run_check(scratch_path("absent.wad")),
        run_check(path, "--map", "MAP09"),
        run_check(path, "--target", "quake"),
        run_check(path, "--json", "--format", "github"),
        run_check(path, "--waivers", path),
        run_nodeline("check", path, "--iwad", scratch_path("absent.wad")),
    };
    for (size_t i = 0; i < NDL_COUNT(results); i++) {
        assert_int_equal(results[i].status, 2);
        assert_contains(results[i].err, "nodeline: error: ");
        assert_string_equal(results[i].out, "");
    }
}

TEST(rival_versions_of_a_map_in_one_zip_are_each_checked)
{
    need_zips();
    trial sound = trial_new(), faulty = with_faults(0);
    ndl_bytes zip = ZIP_OF(MEMBER("old.wad", trial_wad(&faulty)->file),
                           MEMBER("version2.wad", trial_wad(&sound)->file));
    run_result r = run_check(save_bytes("maps.zip", zip), "--no-limits");
    assert_contains(r.out, "maps.zip/old.wad MAP01");
    assert_contains(r.out, "2 maps: 1 error");
    sketch_free(&sound.s);
    sketch_free(&faulty.s);
}

TEST(the_page_is_written_but_never_over_an_input)
{
    const char *path = saved(with_faults(0), "faults.wad"), *page = scratch_path("page.html");
    assert_int_equal(run_check(path, "--no-limits", "--html", page).status, 1);
    ndl_buffer html = read_file(page);
    assert_contains((const char *)html.data, "unknown-texture");
    ndl_buffer_free(&html);
    const char *junk = save_bytes("junk.wad", text_bytes("precious"));
    assert_int_equal(run_check(junk, "--html", junk).status, 2);
    assert_int_equal(run_check(path, "--no-limits", "--html", path).status, 2);
}

TEST(every_rule_is_listed_as_text_and_as_json)
{
    run_result r = run_nodeline("check", "--list-rules");
    assert_int_equal(count_of(r.out, "    Cure: "), ndl_rule_count());
    assert_contains(r.out, "  medusa (error; vanilla, heretic, hexen, strife)\n");
    json_t *report = parse_report(run_nodeline("check", "--list-rules", "--json").out);
    assert_int_equal(json_array_size(json_object_get(report, "rules")), ndl_rule_count());
    json_decref(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_map_has_only_notes_and_the_output_names_its_target),
        cmocka_unit_test(text_groups_repeats_and_escapes_names),
        cmocka_unit_test(json_has_every_member_of_a_finding),
        cmocka_unit_test(github_gets_one_escaped_annotation_for_each_group),
        cmocka_unit_test(warnings_fail_only_a_strict_check_and_waivers_silence_them),
        cmocka_unit_test(a_damaged_file_is_a_finding_and_the_others_are_still_checked),
        cmocka_unit_test(what_cannot_be_used_at_all_exits_with_2),
        cmocka_unit_test(rival_versions_of_a_map_in_one_zip_are_each_checked),
        cmocka_unit_test(the_page_is_written_but_never_over_an_input),
        cmocka_unit_test(every_rule_is_listed_as_text_and_as_json),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

#include "base/memory.h"
#include "bsp/trees.h"
#include "nodeline/fit.h"
#include "nodeline/verify.h"

static json_int_t peak_of(const json_t *limits, const char *counter)
{
    json_t *peak = json_object_get(json_object_get(limits, "peaks"), counter);
    require(peak);
    return json_integer_value(json_object_get(peak, "count"));
}

static json_t *fit_of(const json_t *report)
{
    return json_object_get(json_array_get(json_object_get(report, "maps"), 0), "fit");
}

static const char *tree_of(const json_t *report)
{
    return json_string_value(json_object_get(fit_of(report), "tree"));
}

static void assert_sound_file(const char *path)
{
    ndl_wad *wad;
    ndl_map *map;
    ndl_tree *tree;
    ndl_verdict verdict = {0};
    ndl_error err;
    assert_ok(ndl_wad_open(path, NULL, &wad, &err));
    assert_ok(ndl_map_load(wad->maps, NULL, &map, &err));
    assert_ok(ndl_tree_load(wad->maps, map, &tree, &err));
    assert_ok(ndl_verify_tree(map, tree, &verdict, &err));
    assert_int_equal(verdict.fault_count, 0);
    assert_int_equal(tree->format, NDL_NODES_VANILLA);
    ndl_tree_free(tree);
    ndl_map_free(map);
    ndl_wad_close(wad);
}

TEST(a_safe_map_gets_the_usual_tree)
{
    sketch s = pillared_hall(3, 1);
    const char *in = sketch_save(&s, "safe.wad");
    const char *plain = scratch_path("plain.wad"), *fitted = scratch_path("fitted.wad");
    assert_int_equal(run_nodeline("build", in, "-o", plain).status, 0);
    run_result run = run_nodeline("build", in, "-o", fitted, "--fit-limits");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "MAP01: Safe; the usual tree is written");
    assert_same_files(plain, fitted);
    sketch_free(&s);
}

TEST(a_hopeless_map_is_improved_and_written_but_exits_1_and_names_its_worst_view)
{
    sketch s = pillared_hall(13, 1);
    for (uint32_t i = 1; i < s.map.sector_count; i++)
        s.map.sectors[i].light = 200;
    const char *in = sketch_save(&s, "busy.wad"), *out = scratch_path("busy-out.wad");
    run_result run = run_nodeline("build", in, "-o", out, "--fit-limits", "--budget", "1",
                                  "--picker", "deu", "--json");
    assert_int_equal(run.status, 1);
    json_t *report = parse_report(run.out), *after = json_object_get(fit_of(report), "after");
    assert_string_equal(tree_of(report), "fitted");
    assert_in_range(peak_of(after, "visplanes"), 129,
                    peak_of(json_object_get(fit_of(report), "before"), "visplanes") - 1);
    assert_contains(run.out, "\"arguments\":\"--map MAP01 --at ");
    assert_sound_file(out);

    // What it reports is what anyone's search finds in the file.
    json_t *again = parse_report(run_nodeline("limits", out, "--effort", "200", "--json").out);
    assert_int_equal(peak_of(json_array_get(json_object_get(again, "maps"), 0), "visplanes"),
                     peak_of(after, "visplanes"));

    // Our own rule suits this map less than that one, and the search cannot catch up with the one
    // in the file.
    const char *kept = scratch_path("kept.wad");
    run = run_nodeline("build", out, "-o", kept, "--fit-limits", "--budget", "1");
    assert_contains(run.out, "its own nodes are kept");
    assert_contains(run.out, "most from sectors");
    assert_same_files(out, kept);
    json_decref(again);
    json_decref(report);
    sketch_free(&s);
}

TEST(a_map_of_freedoom_is_cured)
{
    const char *iwad = freedoom_path("freedoom1"), *in = scratch_path("e2m6.wad");
    assert_int_equal(run_nodeline("wad", "extract", iwad, "--map", "E2M6", "-o", in).status, 0);
    run_result run = run_nodeline("build", in, "-o", in, "--iwad", iwad, "--fit-limits", "--budget",
                                  "1", "--static", "--json");
    json_t *report = parse_report(run.out);
    assert_true(peak_of(json_object_get(fit_of(report), "input"), "visplanes") > 128);
    assert_true(peak_of(json_object_get(fit_of(report), "after"), "visplanes") <= 128);
    json_decref(report);
}

TEST(requests_that_make_no_sense_are_refused)
{
    sketch s = sketch_two_rooms();
    const char *in = sketch_save(&s, "rooms.wad"), *out = scratch_path("refused.wad");
    run_result run = run_nodeline("build", in, "-o", out, "--fit-limits", "--nodes", "xnod");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "only vanilla nodes");
    run = run_nodeline("build", in, "-o", out, "--budget", "5");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "--budget only goes with --fit-limits");
    assert_false(file_exists(out));
    sketch_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_safe_map_gets_the_usual_tree),
        cmocka_unit_test(
            a_hopeless_map_is_improved_and_written_but_exits_1_and_names_its_worst_view),
        cmocka_unit_test(a_map_of_freedoom_is_cured),
        cmocka_unit_test(requests_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

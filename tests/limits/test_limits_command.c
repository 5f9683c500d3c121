// nodeline limits.
#include <stdio.h>

#include "nodeline/limits.h"
#include "render/studio.h"

static const char *saved(sketch s, const char *map, const char *file)
{
    s.map.name = ndl_name_of(map);
    const char *path = sketch_save(&s, file);
    sketch_free(&s);
    return path;
}

#define limits(...) run_nodeline("limits", "--iwad", studio_iwad(), "--effort", "10", __VA_ARGS__)

TEST(a_map_in_danger_exits_with_1_and_says_what_happens_and_that_it_is_no_proof)
{
    const char *wad = saved(sketch_tiles(9), "MAP01", "tiles.wad");
    run_result run = limits(wad);
    assert_int_equal(run.status, 1);
    const char *const parts[] = {"MAP01: Danger\n",     " of 128    Danger    nodeline walk ",
                                 "the game quits",      "most from sectors ",
                                 "most from linedefs ", "not a proof"};
    for (size_t i = 0; i < NDL_COUNT(parts); i++)
        assert_contains(run.out, parts[i]);
    run = limits(wad, "--target", "Doom-Plus");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Against Doom-plus's limits: 1 Safe.");
}

TEST(a_peaks_arguments_go_through_a_shell_to_render_and_give_its_count)
{
    sketch map = sketch_two_rooms();
    map.map.sectors[1].ceiling = map.map.sectors[1].floor;
    map.map.lines[3].special = 1;
    const char *wad = saved(map, "A'$(B) ;", "door.wad");
    json_t *report = parse_report(limits(wad, "--json").out);
    const char *arguments;
    int count, sector, ceiling;
    assert_int_equal(json_unpack(report, "{s:[{s:{s:{s:i,s:s,s:[{s:i,s:i}]}}}]}", "maps", "peaks",
                                 "visplanes", "count", &count, "arguments", &arguments, "sectors",
                                 "sector", &sector, "ceiling", &ceiling),
                     0);
    assert_true(sector == 1 && ceiling == 124);
    char command[256], wanted[32];
    snprintf(command, sizeof command, "\"$0\" render --iwad \"$1\" \"$2\" -o \"$3\" --size 8x8 %s",
             arguments);
    snprintf(wanted, sizeof wanted, "visplanes %d,", count);
    run_result run = run_program((const char *const[]){
        "sh", "-c", command, PROGRAM_PATH, studio_iwad(), wad, scratch_path("peak.png"), NULL});
    assert_contains(run.out, wanted);
    json_decref(report);
}

TEST(words_are_quoted_only_as_far_as_they_need)
{
    const char *const words[][2] = {{"maps/e1m1.wad", "maps/e1m1.wad"},
                                    {"", "''"},
                                    {"it's ~", "'it'\\''s ~'"},
                                    {"\033'\xFF", "$'\\033\\047\\377'"}};
    for (size_t i = 0; i < NDL_COUNT(words); i++) {
        char *out = malloc(NDL_SHELL_WORD_SIZE(strlen(words[i][0])));
        require(out);
        assert_string_equal(ndl_shell_word(out, words[i][0]), words[i][1]);
        free(out);
    }
}

TEST(a_broken_map_is_reported_and_the_others_are_still_searched)
{
    sketch broken = sketch_two_rooms();
    broken.map.lines[0].vertex[0] = 999;
    run_result run = limits(saved(broken, "MAP01", "broken.wad"),
                            saved(sketch_two_rooms(), "MAP02", "sound.wad"), "--json");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "linedef 0");
    json_t *report = parse_report(run.out);
    const char *searched, *failed;
    assert_int_equal(
        json_unpack(report, "{s:[{s:s}!],s:[s!]}", "maps", "map", &searched, "failed", &failed), 0);
    assert_string_equal(searched, "MAP02");
    assert_string_equal(failed, "MAP01");
    json_decref(report);
}

TEST(an_estimate_needs_no_iwad_or_nodes_and_never_fails_a_map)
{
    const char *small = saved(sketch_two_rooms(), "MAP01", "small.wad"),
               *large = saved(sketch_tiles(30), "MAP02", "large.wad");
    run_result run = run_nodeline("limits", small, large, "--estimate");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "MAP01     Safe");
    assert_contains(run.out, "guesses");
    json_t *report = parse_report(run_nodeline("limits", small, large, "--estimate", "--json").out);
    int low, high;
    assert_int_equal(json_unpack(report, "{s:[{s:{s:{s:i}}},{s:{s:{s:i}}}]}", "maps", "estimate",
                                 "visplane_risk", "risk", &low, "estimate", "visplane_risk", "risk",
                                 &high),
                     0);
    assert_true(high > 4 * low);
    json_decref(report);
}

TEST(freedooms_known_peaks_are_reached)
{
    // The worst of a 32-unit grid with eight directions, counted by Chocolate Doom.
    enum { VISPLANES = 147, DRAWSEGS = 354 };
    run_result run = run_nodeline("limits", "--iwad", freedoom_path("freedoom2"), "--map", "MAP02",
                                  "--anywhere", "--static", "--json");
    json_t *report = parse_report(run.out);
    int visplanes, drawsegs;
    assert_int_equal(json_unpack(report, "{s:[{s:{s:{s:i},s:{s:i}}}]}", "maps", "peaks",
                                 "visplanes", "count", &visplanes, "drawsegs", "count", &drawsegs),
                     0);
    assert_true(visplanes >= VISPLANES && drawsegs >= DRAWSEGS);
    json_decref(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_map_in_danger_exits_with_1_and_says_what_happens_and_that_it_is_no_proof),
        cmocka_unit_test(a_peaks_arguments_go_through_a_shell_to_render_and_give_its_count),
        cmocka_unit_test(words_are_quoted_only_as_far_as_they_need),
        cmocka_unit_test(a_broken_map_is_reported_and_the_others_are_still_searched),
        cmocka_unit_test(an_estimate_needs_no_iwad_or_nodes_and_never_fails_a_map),
        cmocka_unit_test(freedooms_known_peaks_are_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

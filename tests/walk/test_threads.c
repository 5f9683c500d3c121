// What a walk does in the background: reloading, and searching for the worst views.
#include <stdio.h>

#include "map/wad_editing.h"
#include "walk/strolling.h"

static const char *build(const char *path, const char *name)
{
    assert_int_equal(run_nodeline("build", path, "-o", scratch_path(name)).status, 0);
    return scratch_path(name);
}

TEST(a_save_reloads_in_place_keeping_the_view_and_the_open_doors)
{
    sketch map = sketch_two_rooms();
    map.map.sectors[1].ceiling = map.map.sectors[1].floor;
    stroll s;
    stroll_open(&s, sketch_save(&map, "edited.wad"));
    stroll_tap(&s, "e");
    stroll_hold(&s, "w", 5);
    ndl_view before = s.state->view;
    map.map.sectors[0].floor = -32 * NDL_UNIT;
    require(rename(stroll_save(map, "edited.tmp"), s.path) == 0);
    assert_string_equal(stroll_await_news(&s), "Reloaded MAP01 and built its nodes");
    stroll_wait(&s, 50);
    assert_true(s.state->view.x == before.x && s.state->view.y == before.y);
    assert_int_equal(s.state->view.z, 9 * NDL_UNIT);
    assert_int_equal(ndl_walk_scene(s.walk)->sectors[1].ceiling, 124 * NDL_UNIT);
    assert_int_equal(s.state->reloads, 1);
    ndl_walk_close(s.walk);
}

TEST(a_half_written_file_keeps_the_old_map_and_says_why_until_it_is_whole)
{
    stroll s;
    stroll_open(&s, stroll_save(sketch_two_rooms(), "half.wad"));
    const ndl_map *old = ndl_walk_scene(s.walk)->map;
    ndl_buffer whole = read_file(s.path);
    scratch_file("half.wad", whole.data, whole.size / 2);
    assert_contains(stroll_await_news(&s), "past the end of the file");
    scratch_file("half.wad", "", 0);
    assert_contains(stroll_await_news(&s), "the file is empty");
    remove(s.path);
    assert_contains(stroll_await_news(&s), "half.wad");
    assert_int_equal(s.state->refusal.status, NDL_ERROR_IO);
    assert_ptr_equal(ndl_walk_scene(s.walk)->map, old);
    scratch_file("half.wad", whole.data, whole.size);
    assert_contains(stroll_await_news(&s), "Reloaded");
    assert_int_equal(s.state->refusal.status, NDL_OK);
    ndl_buffer_free(&whole);
    ndl_walk_close(s.walk);
}

TEST(an_earlier_files_map_does_not_replace_one_that_is_being_written)
{
    const char *paths[] = {stroll_save(sketch_tiles(2), "below.wad"),
                           stroll_save(sketch_two_rooms(), "above.wad")};
    stroll s;
    ndl_error err;
    assert_ok(ndl_walk_open(&(ndl_walk_options){paths, 2, .iwad = studio_iwad()}, &s.walk, &err));
    s.state = ndl_walk_state_of(s.walk);
    scratch_file("above.wad", "PWAD\0\0\0\0\14\0\0\0", 12);
    assert_contains(stroll_await_news(&s), "above.wad: there is no MAP01 in it");
    assert_int_equal(ndl_walk_scene(s.walk)->map->sector_count, 2);
    ndl_walk_close(s.walk);
}

TEST(nodes_that_an_edit_has_left_behind_are_rebuilt_and_fresh_ones_are_used)
{
    const char *path = build(stroll_save(sketch_two_rooms(), "source.wad"), "built.wad");
    const ndl_wad *built = wad_of_file(path);
    stroll s;
    stroll_open(&s, path);
    assert_int_equal(s.state->nodes, NDL_NODES_FROM_FILE);
    wad_to_file(wad_patching(built, "SECTORS", 0, 8), "built.wad");
    assert_contains(stroll_await_news(&s), "with the file's nodes");

    // The segs follow a vertex that moves, so they still lie on their linedefs.
    const ndl_wad *moved = wad_patching(built, "VERTEXES", 0, 40);
    for (uint16_t saves = 0; saves < 2; saves++) {
        wad_to_file(wad_patching(moved, "SECTORS", 0, saves), "built.wad");
        assert_contains(stroll_await_news(&s), "rebuilt its stale nodes");
    }
    build(wad_to_file(moved, "source.wad"), "built.wad");
    assert_contains(stroll_await_news(&s), "with the file's nodes");
    ndl_walk_close(s.walk);

    // With no earlier version to compare: a linedef now ends elsewhere.
    stroll_open(&s, wad_to_file(wad_patching(built, "LINEDEFS", 2, 4), "redrawn.wad"));
    assert_int_equal(s.state->nodes, NDL_NODES_STALE);
    ndl_walk_close(s.walk);
}

TEST(j_visits_each_peak_that_limits_finds_with_its_doors_open)
{
    sketch map = sketch_two_rooms();
    map.map.sectors[1].ceiling = map.map.sectors[1].floor;
    map.map.lines[3].special = 1;
    sketch_thing(&map, (point){128, 64}, 2035);
    stroll s;
    stroll_open(&s, stroll_save(map, "door.wad"));
    json_t *report = parse_report(
        run_nodeline("limits", s.path, "--iwad", studio_iwad(), "--effort", "10", "--json").out);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        int count;
        const char *arguments;
        require(!json_unpack(report, "{s:[{s:{s:{s:i,s:s}}}]}", "maps", "peaks",
                             ndl_counter_name(c), "count", &count, "arguments", &arguments));
        stroll_tap(&s, "j");
        assert_contains(stroll_await_news(&s), arguments);
        assert_int_equal(s.state->counts.of[c], count);
        assert_false(s.state->is_flying);
    }
    json_decref(report);
    ndl_walk_close(s.walk);
}

TEST(a_search_can_be_overtaken_by_a_save_or_by_closing)
{
    stroll s;
    stroll_open(&s, stroll_save(sketch_tiles(9), "busy.wad"));
    stroll_hold(&s, "1", 1);
    stroll_save(sketch_two_rooms(), "busy.wad");
    while (!s.state->reloads)
        stroll_await_news(&s);
    stroll_tap(&s, "1");
    assert_contains(stroll_await_news(&s), "Most visplanes");
    assert_in_range(s.state->counts.of[NDL_VISPLANES], 3, 9);
    ndl_walk_close(s.walk);

    stroll_open(&s, stroll_save(sketch_tiles(9), "busy.wad"));
    stroll_hold(&s, "1", 1);
    stroll_save(sketch_two_rooms(), "busy.wad");
    stroll_wait(&s, 5);
    ndl_walk_close(s.walk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_reloads_in_place_keeping_the_view_and_the_open_doors),
        cmocka_unit_test(a_half_written_file_keeps_the_old_map_and_says_why_until_it_is_whole),
        cmocka_unit_test(an_earlier_files_map_does_not_replace_one_that_is_being_written),
        cmocka_unit_test(nodes_that_an_edit_has_left_behind_are_rebuilt_and_fresh_ones_are_used),
        cmocka_unit_test(j_visits_each_peak_that_limits_finds_with_its_doors_open),
        cmocka_unit_test(a_search_can_be_overtaken_by_a_save_or_by_closing),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

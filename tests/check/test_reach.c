// Where a player can go, and the survey of areas that this rests on.
#include "check/trial.h"
#include "reach/reach.h"
#include "support/random_map.h"

enum { EASY = NDL_SPAWN_EASY, HARD = NDL_SPAWN_HARD };

static ndl_reach *explore(const trial *t, ndl_reach_options options)
{
    ndl_reach *reach;
    ndl_error err;
    assert_ok(ndl_reach_find(&t->s.map, NULL, &options, &reach, &err));
    return reach;
}

static bool reaches_with(const trial *t, int sector, ndl_reach_options options)
{
    ndl_reach *reach = explore(t, options);
    bool reached = reach->sectors[sector].reached;
    assert_true(reach->followed);
    ndl_reach_free(reach);
    return reached;
}

static bool reaches(const trial *t, int sector)
{
    return reaches_with(t, sector, (ndl_reach_options){0});
}

static trial with_east_at(int floor, int ceiling)
{
    trial t = trial_new();
    trial_sector(&t, EAST)->floor = UNITS(floor);
    trial_sector(&t, EAST)->ceiling = UNITS(ceiling);
    trial_sector(&t, EAST)->tag = 1;
    return t;
}

TEST(a_player_climbs_24_drops_any_way_and_needs_56_of_room)
{
    static const int cases[][3] = {{24, 128, true}, {25, 128, false}, {-900, 128, true},
                                   {0, 56, true},   {0, 55, false},   {-100, 55, false}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = with_east_at(cases[i][0], cases[i][1]);
        assert_int_equal(reaches(&t, EAST), cases[i][2]);
        trial_line(&t, OPENING)->flags |= NDL_LINE_BLOCKING;
        assert_false(reaches(&t, EAST));
        sketch_free(&t.s);
    }
}

TEST(a_running_player_clears_a_narrow_pit_but_not_a_wide_one)
{
    for (int gap = 128; gap <= 512; gap *= 4) {
        trial t = {.s = sketch_new()};
        int pit = sketch_sector(&t.s, -500, 300);
        sketch_box(&t.s, (point){0, 0}, (point){2000, 400}, pit, NO_SECTOR);
        trial_island(&t, (point){100, 100}, 100, 0, 300, pit);
        int far = trial_island(&t, (point){200 + gap, 100}, 100, 0, 300, pit);
        trial_thing(&t, 150, 150, 1);
        assert_int_equal(reaches(&t, far), gap == 128);
        sketch_free(&t.s);
    }
}

TEST(only_a_daring_player_uses_an_arch_vile_to_get_up)
{
    trial t = with_east_at(64, 200);
    assert_false(reaches_with(&t, EAST, (ndl_reach_options){.daring = true}));
    trial_thing(&t, 200, 200, ARCH_VILE);
    assert_false(reaches(&t, EAST));
    assert_true(reaches_with(&t, EAST, (ndl_reach_options){.daring = true}));
    sketch_free(&t.s);
}

TEST(a_door_and_a_lift_have_a_second_pose_and_let_a_player_through)
{
    static const struct {
        int special, floor, ceiling;
        ndl_pose moved;
    } cases[] = {{OPEN_DOOR, 0, 0, {0, 124}},
                 {LIFT, 64, 128, {0, 128}},
                 {0x6000 + 0x80 + 2, 64, 128, {0, 128}}}; // Boom: S1, floor down to the lowest.
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = with_east_at(cases[i].floor, cases[i].ceiling);
        assert_false(reaches(&t, EAST));
        trial_special(&t, WEST_WALL, cases[i].special, 1);
        ndl_reach *reach = explore(&t, (ndl_reach_options){0});
        const ndl_sector_reach *east = &reach->sectors[EAST];
        assert_true(east->reached && reach->exit_reached);
        assert_int_equal(east->pose_count, 2);
        assert_int_equal(east->poses[1].floor, UNITS(cases[i].moved.floor));
        assert_int_equal(east->poses[1].ceiling, UNITS(cases[i].moved.ceiling));
        assert_int_equal(reach->sectors[WEST].pose_count, 1);
        ndl_reach_free(reach);
        sketch_free(&t.s);
    }
}

TEST(a_switch_behind_its_own_door_opens_nothing)
{
    trial t = with_east_at(0, 0);
    trial_special(&t, EXIT_WALL, OPEN_DOOR, 1);
    assert_false(reaches(&t, EAST));
    sketch_free(&t.s);
}

TEST(a_locked_door_opens_only_on_the_skills_that_have_its_key)
{
    trial t = with_east_at(0, 0);
    trial_special(&t, OPENING, BLUE_DOOR, 0);
    trial_thing(&t, 100, 200, BLUE_KEY)->flags = EASY;
    assert_true(reaches_with(&t, EAST, (ndl_reach_options){.skills = EASY}));
    assert_false(reaches_with(&t, EAST, (ndl_reach_options){.skills = HARD}));
    assert_true(reaches_with(&t, EAST, (ndl_reach_options){.skills = HARD, .all_keys = true}));
    sketch_free(&t.s);
}

TEST(a_teleporter_takes_a_player_but_one_for_monsters_does_not)
{
    enum { MONSTER_TELEPORT = 126 };
    trial t = trial_new();
    int closet = trial_closet(&t, 0);
    trial_sector(&t, closet)->tag = 5;
    trial_thing(&t, closet_middle(0).x, closet_middle(0).y, DESTINATION);
    trial_special(&t, OPENING, MONSTER_TELEPORT, 5);
    assert_false(reaches(&t, closet));
    trial_special(&t, OPENING, TELEPORT, 5);
    assert_true(reaches(&t, closet));
    sketch_free(&t.s);
}

TEST(stairs_rise_step_by_step_as_one_group)
{
    enum { BUILD_STAIRS = 7, STEPS = 5 };
    trial t = with_east_at(0, 256);
    int step = EAST;
    for (int i = 1; i < STEPS; i++)
        step = trial_island(&t, (point){256 + 20 * i, 20 * i}, 256 - 40 * i, 0, 256, step);
    trial_sector(&t, WEST)->floor_flat = "FLAT2";
    trial_special(&t, WEST_WALL, BUILD_STAIRS, 1);
    ndl_reach *reach = explore(&t, (ndl_reach_options){0});
    assert_int_equal(reach->sectors[step].poses[1].floor, UNITS(8 * STEPS));
    assert_int_equal(reach->sectors[step].group, EAST);
    assert_int_equal(reach->sectors[WEST].group, WEST);
    ndl_reach_free(reach);
    sketch_free(&t.s);
}

TEST(the_last_boss_lowers_tag_666_only_on_its_own_map)
{
    enum { BARON = 3003 };
    trial t = with_east_at(100, 200);
    trial_sector(&t, EAST)->tag = 666;
    trial_thing(&t, 200, 200, BARON);
    assert_false(reaches(&t, EAST));
    t.s.map.name = ndl_name_of("E1M8");
    assert_true(reaches(&t, EAST));
    sketch_free(&t.s);
}

TEST(one_part_of_a_sector_is_reached_without_the_other)
{
    trial t = trial_new();
    sketch_box(&t.s, (point){0, -200}, (point){100, -100}, WEST, NO_SECTOR);
    const ndl_wad *wad = trial_built(&t);
    const ndl_tree *tree = tree_in(wad);
    ndl_reach *reach;
    ndl_error err;
    assert_ok(ndl_reach_find(map_in(wad), tree, NULL, &reach, &err));
    assert_true(ndl_reaches_subsector(reach, tree, ndl_tree_locate(tree, UNITS(50), UNITS(50))));
    assert_false(ndl_reaches_subsector(reach, tree, ndl_tree_locate(tree, UNITS(50), UNITS(-150))));
    ndl_reach_free(reach);
    sketch_free(&t.s);
}

TEST(where_scripts_may_move_things_every_place_with_room_counts)
{
    trial t = with_east_at(0, 0);
    int closet = trial_closet(&t, 0), slab = trial_island(&t, (point){100, 200}, 16, 0, 8, WEST);
    t.s.map.format = NDL_MAP_HEXEN;
    ndl_reach *reach = explore(&t, (ndl_reach_options){0});
    assert_false(reach->followed);
    assert_true(reach->sectors[EAST].reached && reach->sectors[closet].reached);
    assert_false(reach->sectors[slab].reached);
    assert_int_equal(reach->sectors[EAST].poses[1].ceiling, UNITS(124));
    ndl_reach_free(reach);
    sketch_free(&t.s);
}

TEST(on_sound_random_maps_each_area_has_the_sector_that_a_plain_search_finds)
{
    enum { POINTS = 40 };
    for (uint64_t seed = 0; seed < random_map_count(60); seed++) {
        sketch s = random_map(seed);
        uint64_t random = seed;
        uint32_t first = s.map.thing_count;
        for (int i = 0; i < POINTS; i++) {
            ndl_vertex at = random_point(&s.map, &random);
            int thing = sketch_thing(&s, (point){0, 0}, CANDLE);
            s.map.things[thing].x = at.x;
            s.map.things[thing].y = at.y;
        }
        ndl_arena arena = {0};
        ndl_survey survey = ndl_survey_map(&arena, &s.map);
        require(!arena.failed);
        for (uint32_t i = 0; i < survey.area_count; i++)
            assert_false(survey.areas[i].mixed);
        for (uint32_t i = first; i < s.map.thing_count; i++) {
            uint32_t sector =
                sector_by_linedefs(&s.map, (ndl_vertex){s.map.things[i].x, s.map.things[i].y}, 0.1);
            if (sector != NDL_NONE)
                assert_int_equal(ndl_sector_of_thing(&survey, NULL, i), sector);
        }
        ndl_arena_free(&arena);
        sketch_free(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_climbs_24_drops_any_way_and_needs_56_of_room),
        cmocka_unit_test(a_running_player_clears_a_narrow_pit_but_not_a_wide_one),
        cmocka_unit_test(only_a_daring_player_uses_an_arch_vile_to_get_up),
        cmocka_unit_test(a_door_and_a_lift_have_a_second_pose_and_let_a_player_through),
        cmocka_unit_test(a_switch_behind_its_own_door_opens_nothing),
        cmocka_unit_test(a_locked_door_opens_only_on_the_skills_that_have_its_key),
        cmocka_unit_test(a_teleporter_takes_a_player_but_one_for_monsters_does_not),
        cmocka_unit_test(stairs_rise_step_by_step_as_one_group),
        cmocka_unit_test(the_last_boss_lowers_tag_666_only_on_its_own_map),
        cmocka_unit_test(one_part_of_a_sector_is_reached_without_the_other),
        cmocka_unit_test(where_scripts_may_move_things_every_place_with_room_counts),
        cmocka_unit_test(on_sound_random_maps_each_area_has_the_sector_that_a_plain_search_finds),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

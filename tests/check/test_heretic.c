// Where Heretic's own tables and rules change what is found.
#include "check/trial.h"
#include "reach/reach.h"

enum { GARGOYLE = 66, GOLEM = 68, LICH = 6, MAULOTAUR = 9, SERPENT = 7, WINGS = 83 };
enum { GREEN_KEY = 73, FLASK = 82, STALAGMITE = 37, HANGING_CORPSE = 51, AMBIENCE = 1200 };
enum { GREEN_DOOR = 28, WIND = 42, RISING_PLATFORM = 20, WALK_RAISE_DOOR = 4 };

static trial in_heretic(trial t, const char *map)
{
    t.options.target = NDL_TARGET_HERETIC;
    t.s.map.name = ndl_name_of(map);
    return t;
}

static bool reaches(trial t, int sector)
{
    ndl_reach *reach;
    ndl_error err;
    assert_ok(ndl_reach_find(&t.s.map, NULL, &(ndl_reach_options){.target = t.options.target},
                             &reach, &err));
    bool reached = reach->sectors[sector].reached;
    assert_true(reach->followed);
    ndl_reach_free(reach);
    sketch_free(&t.s);
    return reached;
}

TEST(wings_help_only_a_player_who_can_get_them)
{
    for (int x = 200; x <= 400; x += 200) {
        trial t = in_heretic(trial_new(), "E1M1");
        trial_sector(&t, WEST)->ceiling = trial_sector(&t, EAST)->ceiling = UNITS(400);
        trial_sector(&t, EAST)->floor = UNITS(200);
        trial_thing(&t, x, 128, WINGS);
        assert_int_equal(reaches(t, EAST), x == 200);
    }
}

static trial corridor_with(int type, int west_floor, int ceiling)
{
    trial t = in_heretic(trial_corridor(40), "E1M1");
    for (int sector = WEST; sector <= CORRIDOR; sector++) {
        trial_sector(&t, sector)->floor = UNITS(sector == WEST ? west_floor : 0);
        trial_sector(&t, sector)->ceiling = UNITS(ceiling);
    }
    const ndl_vertex *vertices = t.s.map.vertices;
    const uint32_t *ends = trial_line(&t, CORRIDOR_MOUTH)->vertex;
    trial_thing(&t, ndl_to_units(vertices[ends[0]].x) + 64,
                ndl_to_units(vertices[ends[0]].y + vertices[ends[1]].y) / 2, type);
    return t;
}

TEST(a_player_walks_under_what_hangs_high_enough)
{
    assert_false(reaches(corridor_with(HANGING_CORPSE, 0, 160), EAST));
    assert_true(reaches(corridor_with(HANGING_CORPSE, 0, 161), EAST));
}

TEST(a_player_passes_over_a_thing_only_from_above)
{
    assert_false(reaches(corridor_with(STALAGMITE, 32, 200), EAST));
    assert_true(reaches(corridor_with(STALAGMITE, 33, 200), EAST));
}

static bool crosses_pit(int gap, int special, int stepping_stone)
{
    trial t = in_heretic((trial){.s = sketch_new()}, "E1M1");
    int pit = sketch_sector(&t.s, -40, 300);
    sketch_box(&t.s, (point){0, 0}, (point){2000, 400}, pit, NO_SECTOR);
    trial_sector(&t, pit)->special = special;
    trial_island(&t, (point){100, 100}, 100, 0, 300, pit);
    int far = trial_island(&t, (point){200 + gap, 100}, 100, 0, 300, pit);
    trial_thing(&t, 150, 150, 1);
    for (int x = 0; x < gap && stepping_stone; x += 64)
        trial_thing(&t, 232 + x, 150, stepping_stone);
    return reaches(t, far);
}

TEST(a_wind_or_the_tops_of_things_take_a_player_over_a_wider_pit)
{
    assert_false(crosses_pit(320, 0, 0));
    assert_true(crosses_pit(320, WIND, 0));
    assert_false(crosses_pit(1024, WIND, 0));
    assert_true(crosses_pit(1024, 0, STALAGMITE));
}

TEST(a_missile_opens_the_door_that_monsters_can)
{
    for (int is_heretic = 0; is_heretic < 2; is_heretic++) {
        trial t = trial_new();
        t.options.target = is_heretic ? NDL_TARGET_HERETIC : NDL_TARGET_VANILLA;
        *trial_sector(&t, EAST) = *trial_sector(&t, WEST);
        trial_sector(&t, EAST)->ceiling = 0;
        trial_sector(&t, EAST)->tag = 1;
        trial_island(&t, (point){100, 20}, 40, 60, 128, WEST);
        trial_special(&t, (int)t.s.map.line_count - 1, WALK_RAISE_DOOR, 1);
        assert_int_equal(reaches(t, EAST), is_heretic);
    }
}

TEST(each_episode_has_its_own_boss)
{
    static const struct {
        const char *map;
        int boss;
        bool works;
    } cases[] = {{"E1M8", LICH, true},      {"E1M8", GOLEM, false},   {"E1M7", LICH, false},
                 {"E2M8", MAULOTAUR, true}, {"E2M8", LICH, false},    {"E3M8", SERPENT, true},
                 {"E4M8", LICH, true},      {"E5M8", MAULOTAUR, true}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = in_heretic(trial_new(), cases[i].map);
        trial_sector(&t, WEST)->ceiling = trial_sector(&t, EAST)->ceiling = UNITS(300);
        trial_sector(&t, EAST)->floor = UNITS(200);
        trial_sector(&t, EAST)->tag = 666;
        trial_thing(&t, 160, 128, cases[i].boss);
        ndl_check *check = trial_check(&t);
        assert_int_equal(!finding_of(check, "boss-tag"), cases[i].works);
        assert_int_equal(!finding_of(check, "exit-unreachable"), cases[i].works);
        ndl_check_free(check);
    }
}

TEST(a_monster_that_is_shut_in_dies_with_the_later_bosses)
{
    for (int is_later = 0; is_later < 2; is_later++) {
        trial t = in_heretic(trial_new(), is_later ? "E4M8" : "E1M8");
        trial_thing(&t, 160, 128, LICH);
        trial_closet(&t, 0);
        trial_thing(&t, closet_middle(0).x, closet_middle(0).y, GOLEM);
        assert_int_equal(trial_severity(t, "monster-unreachable"),
                         is_later ? NO_FINDING : NDL_SEVERITY_WARNING);
    }
}

TEST(a_flier_is_stuck_only_in_another_of_its_flock)
{
    static const int pairs[][3] = {
        {GOLEM, GOLEM, true}, {GARGOYLE, GOLEM, false}, {GARGOYLE, GARGOYLE, true}};
    for (size_t i = 0; i < NDL_COUNT(pairs); i++) {
        trial t = in_heretic(trial_new(), "E1M1");
        trial_thing(&t, 160, 128, pairs[i][0]);
        trial_thing(&t, 160, 128, pairs[i][1]);
        assert_int_equal(trial_severity(t, "stuck-in-thing") != NO_FINDING, pairs[i][2]);
    }
}

TEST(the_third_key_is_green)
{
    trial t = in_heretic(trial_new(), "E1M1");
    trial_sector(&t, EAST)->ceiling = trial_sector(&t, EAST)->floor;
    trial_special(&t, OPENING, GREEN_DOOR, 0);
    trial_thing(&t, 400, 128, GREEN_KEY);
    ndl_check *check = trial_check(&t);
    require(finding_of(check, "key-unreachable"));
    assert_contains(finding_of(check, "key-unreachable")->message, "is the green key");
    ndl_check_free(check);
}

TEST(an_ambient_sound_needs_no_flags_and_no_place)
{
    trial t = in_heretic(trial_new(), "E1M1");
    trial_thing(&t, -900, -900, AMBIENCE)->flags = 0;
    trial_thing(&t, 200, 200, FLASK);
    ndl_check *check = trial_check(&t);
    assert_null(finding_of(check, "never-spawns"));
    assert_null(finding_of(check, "thing-outside"));
    assert_null(finding_of(check, "unknown-thing"));
    ndl_check_free(check);
}

TEST(platforms_that_have_risen_still_count_as_running)
{
    for (int is_heretic = 0; is_heretic < 2; is_heretic++) {
        trial t = trial_new();
        t.options.target = is_heretic ? NDL_TARGET_HERETIC : NDL_TARGET_VANILLA;
        for (int i = 0; i < 31; i++)
            trial_sector(&t, trial_closet(&t, i))->tag = 1 + i % 2;
        trial_special(&t, WEST_WALL, RISING_PLATFORM, 1);
        trial_special(&t, NORTH_WALL, RISING_PLATFORM, 2);
        assert_int_equal(trial_severity(t, "lift-limit"),
                         is_heretic ? NDL_SEVERITY_WARNING : NO_FINDING);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wings_help_only_a_player_who_can_get_them),
        cmocka_unit_test(a_player_walks_under_what_hangs_high_enough),
        cmocka_unit_test(a_player_passes_over_a_thing_only_from_above),
        cmocka_unit_test(a_wind_or_the_tops_of_things_take_a_player_over_a_wider_pit),
        cmocka_unit_test(a_missile_opens_the_door_that_monsters_can),
        cmocka_unit_test(each_episode_has_its_own_boss),
        cmocka_unit_test(a_monster_that_is_shut_in_dies_with_the_later_bosses),
        cmocka_unit_test(a_flier_is_stuck_only_in_another_of_its_flock),
        cmocka_unit_test(the_third_key_is_green),
        cmocka_unit_test(an_ambient_sound_needs_no_flags_and_no_place),
        cmocka_unit_test(platforms_that_have_risen_still_count_as_running),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

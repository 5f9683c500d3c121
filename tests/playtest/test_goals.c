// The goals other than the exit.
#include "corridor.h"

// clang-format off
#define LONG_HALL {.length = 512, .ceiling = 128}
// clang-format on

static const ndl_playtest_result *pursue_goal(sketch s, ndl_goal goal)
{
    return playtest_sketch(&s, (ndl_playtest_options){.goals = 1U << goal, .budget = 4});
}

static sketch hall_with_pit(int special)
{
    sketch s = CORRIDOR({.length = 1024, .ceiling = 128});
    add_box(&s, (point){400, 140}, 96,
            (room){.floor = -64, .ceiling = 128, .sector_special = special}, 0);
    return s;
}

TEST(a_dry_pit_is_a_certain_trap_and_a_deadly_one_is_none)
{
    const ndl_playtest_result *result = pursue_goal(hall_with_pit(0), NDL_GOAL_TRAPS);
    assert_int_equal(result->trap_count, 1);
    assert_int_equal(result->traps[0].proof.sector, 1);
    assert_true(result->traps[0].is_certain);
    assert_int_equal(play_proof(&result->traps[0].proof).deaths[0], 0);
    assert_int_equal(pursue_goal(hall_with_pit(7), NDL_GOAL_TRAPS)->trap_count, 0);
}

static sketch hall_with_door(int special)
{
    return CORRIDOR(LONG_HALL, {256, 0, 128, special, 1, .sector_tag = 0},
                    {.length = 16, .sector_tag = 1}, LONG_HALL);
}

TEST(a_door_that_opens_once_is_a_trap_and_one_that_opens_often_is_none)
{
    const ndl_playtest_result *result = pursue_goal(hall_with_door(4), NDL_GOAL_TRAPS);
    assert_int_equal(result->trap_count, 1);
    assert_int_equal(result->traps[0].line, 1);
    assert_false(result->traps[0].is_certain);
    assert_int_equal(pursue_goal(hall_with_door(90), NDL_GOAL_TRAPS)->trap_count, 0);
}

TEST(a_drop_is_a_trap_only_if_the_key_is_above_it)
{
    for (int key_x = 300; key_x < 1000; key_x += 500) {
        sketch s = CORRIDOR(LONG_HALL, {512, -64, 128, .tag = 0}, {16, -64, -64, .special = 26},
                            {256, -64, 128, .tag = 0});
        sketch_thing(&s, (point){key_x, 230}, 5);
        assert_int_equal(pursue_goal(s, NDL_GOAL_TRAPS)->trap_count, key_x < 512);
    }
}

TEST(the_secret_exit_gets_a_demo_of_its_own)
{
    sketch s = CORRIDOR(LONG_HALL);
    s.map.lines[0].special = 51;
    const ndl_playtest_result *result = pursue_goal(s, NDL_GOAL_SECRET_EXIT);
    assert_false(play_proof(&result->exit.proof).by_secret_exit);
    assert_true(play_proof(&result->secret_exit.proof).by_secret_exit);
    result = pursue_goal(CORRIDOR(LONG_HALL), NDL_GOAL_SECRET_EXIT);
    assert_int_equal(result->secret_exit.obstacle.kind, NDL_OBSTACLE_NO_EXIT);
}

TEST(secrets_are_entered_or_listed)
{
    sketch s = CORRIDOR(LONG_HALL);
    add_box(&s, (point){100, 150}, 64, (room){.floor = 16, .ceiling = 128, .sector_special = 9}, 0);
    add_box(&s, (point){300, 150}, 64, (room){.floor = 64, .ceiling = 128, .sector_special = 9}, 0);
    const ndl_playtest_result *result = pursue_goal(s, NDL_GOAL_SECRETS);
    assert_int_equal(result->secret_count, 2);
    assert_int_equal(result->secrets[1].demo, NDL_NONE);
    assert_int_equal(play_proof(&result->secret_proofs[result->secrets[0].demo]).scores[0].secrets,
                     1);
}

TEST(monsters_are_killed_or_their_closets_blamed)
{
    sketch s = CORRIDOR({512, 0, 128, .sector_tag = 1});
    sketch_thing(&s, (point){400, 200}, 14);
    sketch_thing(&s, (point){400, 128}, 3004);
    for (int i = 0; i < 2; i++) {
        add_box(&s, (point){300 * i, 512}, 256, (room){.ceiling = 128}, NO_SECTOR);
        int line =
            sketch_line(&s, (point){300 * i + 250, 600}, (point){300 * i + 6, 600}, i + 1, i + 1);
        s.map.lines[line].special = 97;
        s.map.lines[line].tag = 1;
        s.map.lines[line].flags |= i ? NDL_LINE_BLOCKS_MONSTERS : 0;
        sketch_thing(&s, (point){300 * i + 128, 700}, 3001);
    }
    const ndl_playtest_result *result = pursue_goal(s, NDL_GOAL_KILLS);
    assert_int_equal(result->monster_count, 3);
    assert_int_equal(result->monsters[0].fate, NDL_FATE_KILLED);
    assert_int_equal(result->monsters[1].fate, NDL_FATE_ASLEEP);
    assert_int_equal(result->monsters[2].fate, NDL_FATE_SHUT_AWAY);
    assert_int_equal(play_proof(&result->kill_proofs[0]).scores[0].kills, 1);
}

static const ndl_overflow *find_overflow(const ndl_playtest_result *result, const char *name)
{
    for (uint32_t i = 0; i < result->overflow_count; i++) {
        if (!strcmp(result->overflows[i].name, name) && result->overflows[i].proof.demo.size)
            return &result->overflows[i];
    }
    fail_test(__FILE__, __LINE__, "no demo shows %s", name);
}

TEST(a_view_with_too_many_visplanes_is_walked_to)
{
    room rooms[80] = {{.length = 256, .ceiling = 400}};
    for (int i = 1; i < 80; i++)
        rooms[i] = (room){.length = 8, .floor = -2 * i, .ceiling = 400 + 2 * i};
    rooms[0].length = 1024;
    const ndl_playtest_result *result = pursue_goal(corridor_of(rooms, 80), NDL_GOAL_OVERFLOWS);
    assert_true(find_overflow(result, "visplanes")->count > 128);
    assert_true(result->exit.fatal_view_tic);
    assert_false(pursue_goal(CORRIDOR(LONG_HALL), NDL_GOAL_EXIT)->exit.fatal_view_tic);
}

TEST(too_many_lifts_and_intercepts_are_shown)
{
    room rooms[160] = {LONG_HALL, {64, 0, 128, 88, 1, .sector_tag = 0}};
    for (int i = 2; i < 160; i++)
        rooms[i] = (room){.length = 8, .ceiling = 128, .sector_tag = i < 36};
    const ndl_playtest_result *result = pursue_goal(corridor_of(rooms, 160), NDL_GOAL_OVERFLOWS);
    assert_true(play_proof(&find_overflow(result, "lifts")->proof).overrun_tics[NDL_OVERRUN_LIFTS]);
    assert_true(play_proof(&find_overflow(result, "all-ghosts")->proof)
                    .overrun_tics[NDL_OVERRUN_ALL_GHOSTS]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dry_pit_is_a_certain_trap_and_a_deadly_one_is_none),
        cmocka_unit_test(a_door_that_opens_once_is_a_trap_and_one_that_opens_often_is_none),
        cmocka_unit_test(a_drop_is_a_trap_only_if_the_key_is_above_it),
        cmocka_unit_test(the_secret_exit_gets_a_demo_of_its_own),
        cmocka_unit_test(secrets_are_entered_or_listed),
        cmocka_unit_test(monsters_are_killed_or_their_closets_blamed),
        cmocka_unit_test(a_view_with_too_many_visplanes_is_walked_to),
        cmocka_unit_test(too_many_lifts_and_intercepts_are_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What maps ask of players on the way to the exit, and what is said when there is no way.
#include "corridor.h"

TEST(a_key_is_fetched_for_its_door)
{
    sketch s = CORRIDOR(HALL, DOOR(26), HALL);
    sketch_thing(&s, (point){64, 220}, 5);
    const ndl_proof *proof = assert_plainly_finished(s);
    assert_int_equal(proof->keys, NDL_KEYCARD(NDL_KEY_BLUE));
    assert_int_equal(proof->techniques, 0);
    assert_false(proof->has_monsters);
}

TEST(a_key_behind_its_own_door_is_a_certain_failure)
{
    sketch s = CORRIDOR(HALL, DOOR(26), HALL);
    sketch_thing(&s, (point){600, 128}, 5);
    const ndl_exit_result *exit =
        assert_stopped(s, NDL_OBSTACLE_LOCK, "linedef 1 needs the blue key");
    assert_true(exit->is_certain);
}

TEST(a_lift_is_called_and_ridden)
{
    assert_plainly_finished(
        CORRIDOR(HALL, {64, 128, 256, 62, 1, .sector_tag = 1}, {256, 128, 256, .tag = 0}));
}

TEST(a_timed_door_is_raced_to_unless_it_is_too_far)
{
    assert_plainly_finished(
        CORRIDOR(HALL, {2000, 0, 128, 90, 1, .sector_tag = 0}, TAGGED_DOOR, HALL));
    sketch s = CORRIDOR(HALL, {8000, 0, 128, 90, 1, .sector_tag = 0}, TAGGED_DOOR, HALL);
    assert_false(assert_stopped(s, NDL_OBSTACLE_TIMING, "shuts before")->is_certain);
}

TEST(a_pit_is_jumped_by_the_easiest_run_that_clears_it)
{
    const uint32_t jump = 1U << NDL_TECHNIQUE_JUMP;
    assert_int_equal(
        assert_plainly_finished(CORRIDOR(HALL, {112, -128, 128, .tag = 0}, HALL))->techniques,
        jump);
    assert_true(
        assert_plainly_finished(CORRIDOR(HALL, {168, -128, 128, .tag = 0}, HALL))->techniques >
        jump);
    assert_stopped(CORRIDOR(HALL, {400, -128, 128, .tag = 0}, HALL), NDL_OBSTACLE_LEDGE,
                   "128 high");
}

static sketch slit(int width)
{
    sketch s = CORRIDOR({.length = 768, .ceiling = 128});
    sketch_box(&s, (point){320, 4}, (point){384, 100}, NO_SECTOR, 0);
    sketch_box(&s, (point){320, 100 + width}, (point){384, 252}, NO_SECTOR, 0);
    return s;
}

TEST(a_gap_is_passed_if_it_is_wider_than_a_player)
{
    assert_plainly_finished(slit(34));
    assert_stopped(slit(30), NDL_OBSTACLE_GAP, "30 wide");
}

TEST(a_player_slips_between_corners_that_leave_no_room)
{
    sketch s = CORRIDOR({.length = 768, .ceiling = 128});
    sketch_box(&s, (point){352, 4}, (point){416, 100}, NO_SECTOR, 0);
    sketch_box(&s, (point){256, 132}, (point){320, 252}, NO_SECTOR, 0);
    assert_plainly_finished(s);
}

static sketch row_of(int type)
{
    sketch s = CORRIDOR({.length = 1024, .ceiling = 128});
    for (int y = 24; y < CORRIDOR_WIDTH; y += 42)
        sketch_thing(&s, (point){600, y}, type);
    return s;
}

TEST(barrels_are_shot_out_of_the_way_but_pillars_stay)
{
    assert_true(assert_plainly_finished(row_of(2035))->health > 50);
    assert_stopped(row_of(30), NDL_OBSTACLE_THING, "pillar");
}

TEST(a_teleporter_leads_past_a_wall)
{
    sketch s = CORRIDOR(HALL, {64, 0, 128, 97, 1, .sector_tag = 0}, DOOR(0),
                        {384, 0, 128, .sector_tag = 1});
    sketch_thing(&s, (point){600, 128}, 14);
    assert_plainly_finished(s);
}

TEST(a_switch_is_shot)
{
    sketch s = CORRIDOR(HALL, TAGGED_DOOR, HALL);
    s.map.lines[0].special = 46;
    s.map.lines[0].tag = 1;
    assert_plainly_finished(s);
}

TEST(a_crusher_and_a_damaging_floor_are_survived)
{
    sketch s = CORRIDOR(HALL, {128, 0, 128, 6, 1, .sector_tag = 0}, {256, 0, 128, .sector_tag = 1},
                        {4000, 0, 128, .sector_special = 16}, HALL);
    sketch_thing(&s, (point){200, 220}, 2025);
    assert_true(assert_plainly_finished(s)->health > 0);
}

TEST(monsters_are_brought_in_when_a_death_opens_the_way)
{
    sketch s = CORRIDOR(HALL, {.length = 16, .sector_tag = 666}, HALL);
    sketch_thing(&s, (point){300, 200}, 72);
    assert_true(assert_plainly_finished(s)->has_monsters);
}

TEST(the_brain_is_killed_by_rockets_through_a_slit)
{
    sketch s = CORRIDOR({1024, 0, 256, .tag = 0}, {16, 28, 48, .tag = 0}, {96, -64, 256, .tag = 0});
    s.map.lines[3].special = 0;
    sketch_thing(&s, (point){1088, 128}, 88);
    sketch_thing(&s, (point){64, 220}, 2003);
    sketch_thing(&s, (point){128, 220}, 2046);
    assert_plainly_finished(s);
}

// The launcher is before a drop, and so cannot be fetched once the brain is in sight.
TEST(the_launcher_is_fetched_while_it_can_be)
{
    for (int has_launcher = 0; has_launcher < 2; has_launcher++) {
        sketch s = CORRIDOR({2048, 256, 512, .tag = 0}, {64, 0, 512, .tag = 0},
                            {64, 0, 128, .tag = 0}, DOOR(31), {1024, 0, 256, .tag = 0},
                            {16, 28, 48, .tag = 0}, {96, -64, 256, .tag = 0});
        s.map.lines[7].special = 0;
        s.map.things[0].x = 1900 * NDL_UNIT;
        sketch_thing(&s, (point){3280, 128}, 88);
        sketch_thing(&s, (point){2400, 220}, 2046);
        if (!has_launcher) {
            assert_stopped(s, NDL_OBSTACLE_BOSS, "only a blast");
            continue;
        }
        sketch_thing(&s, (point){64, 220}, 2003);
        assert_false(assert_plainly_finished(s)->techniques >> NDL_TECHNIQUE_CHANCE & 1);
    }
}

TEST(a_crusher_that_kills_the_brain_is_the_way_out)
{
    sketch s = CORRIDOR(HALL, {384, 0, 128, 73, 1, .sector_tag = 0});
    s.map.lines[2].special = 0;
    add_box(&s, (point){0, 512}, 128, (room){.ceiling = 128, .sector_tag = 1}, NO_SECTOR);
    sketch_thing(&s, (point){64, 576}, 88);
    assert_plainly_finished(s);
}

// They are woken by a shot, and arrive beyond autoaim, across a pit.
TEST(a_boss_is_fought_where_a_teleporter_takes_it)
{
    sketch s = CORRIDOR({128, 0, 256, .tag = 0}, {1200, -512, 256, .tag = 0},
                        {128, 0, 256, .sector_tag = 1});
    s.map.name = ndl_name_of("MAP07");
    s.map.lines[1].flags |= NDL_LINE_BLOCKING;
    s.map.lines[3].special = 0;
    int exit = add_box(&s, (point){8, 200}, 48,
                       (room){.floor = 200, .ceiling = 256, .sector_tag = 666}, 0);
    for (int i = 0; i < 4; i++)
        s.map.lines[exit + i].special = 52;
    int closet = sketch_sector(&s, 0, 256);
    sketch_box(&s, (point){0, 512}, (point){256, 1024}, closet, NO_SECTOR);
    int teleporter = sketch_line(&s, (point){252, 800}, (point){4, 800}, closet, closet);
    s.map.lines[teleporter].special = 97;
    s.map.lines[teleporter].tag = 1;
    // Sound goes by sectors, wherever they are.
    int duct = sketch_line(&s, (point){400, 600}, (point){400, 608}, closet, 0);
    s.map.lines[duct].flags |= NDL_LINE_BLOCKING;
    sketch_thing(&s, (point){128, 900}, 67);
    sketch_thing(&s, (point){1392, 128}, 14);
    sketch_thing(&s, (point){64, 64}, 2003);
    sketch_thing(&s, (point){64, 64}, 2046);
    sketch_thing(&s, (point){64, 64}, 2046);
    assert_true(assert_finished(s, (ndl_playtest_options){.budget = 2})->has_monsters);
}

TEST(a_press_goes_round_a_linedef_that_cannot_be_spent)
{
    sketch s = CORRIDOR(HALL);
    int line = sketch_line(&s, (point){380, 4}, (point){380, 252}, 0, 0);
    s.map.lines[line].special = 2;
    assert_int_equal(assert_plainly_finished(s)->techniques, 0);
}

// With no neighbour to measure from, it opens for minutes.
TEST(a_door_that_never_stops_rising_is_not_watched_to_its_end)
{
    double work[2];
    for (int tag = 1; tag <= 2; tag++) {
        sketch s =
            CORRIDOR(HALL, {384, 0, 128, 2, tag, .sector_tag = 0}, DOOR(1), HALL, DOOR(1), HALL);
        add_box(&s, (point){0, 512}, 128, (room){.sector_tag = 1}, NO_SECTOR);
        const ndl_playtest_result *result = playtest_sketch(&s, (ndl_playtest_options){0});
        assert_true(result->exit.is_finished);
        work[tag - 1] = result->work;
    }
    assert_true(work[0] < 2 * work[1]);
}

TEST(with_monsters_a_crowd_is_fought_or_passed)
{
    sketch s = CORRIDOR(HALL, DOOR(1), {1024, 0, 128, .tag = 0});
    for (int i = 0; i < 12; i++)
        sketch_thing(&s, (point){700 + i / 4 * 128, 32 + i % 4 * 64}, i % 3 ? 3001 : 9);
    assert_true(
        assert_finished(s, (ndl_playtest_options){.monsters = true, .budget = 2})->has_monsters);
}

// A doll waits on a conveyor behind a door. Beyond it is a linedef that opens the player's way.
static sketch doll_closet(int conveyor)
{
    sketch s = CORRIDOR(HALL, TAGGED_DOOR, HALL);
    s.map.lines[0].special = 103;
    s.map.lines[0].tag = 2;
    int belt = sketch_sector(&s, 0, 128), gate = sketch_sector(&s, 0, 0);
    s.map.sectors[belt].tag = 3;
    s.map.sectors[gate].tag = 2;
    int side = sketch_box(&s, (point){0, 512}, (point){64, 1024}, belt, NO_SECTOR);
    s.map.lines[side].special = conveyor;
    s.map.lines[side].tag = 3;
    sketch_box(&s, (point){8, 600}, (point){56, 608}, gate, belt);
    int trip = sketch_line(&s, (point){4, 800}, (point){60, 800}, belt, belt);
    s.map.lines[trip].special = 2;
    s.map.lines[trip].tag = 1;
    s.map.things[0].x = 32 * NDL_UNIT;
    s.map.things[0].y = 550 * NDL_UNIT;
    sketch_thing(&s, (point){64, 64}, 1);
    return s;
}

TEST(under_booms_rules_a_doll_on_a_conveyor_opens_the_way)
{
    const ndl_playtest_options boom = {.complevel = NDL_COMPLEVEL_BOOM};
    assert_int_equal(assert_finished(doll_closet(252), boom)->demo.data[0], 202);
    sketch s = doll_closet(251);
    assert_false(playtest_sketch(&s, boom)->exit.is_finished);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_fetched_for_its_door),
        cmocka_unit_test(a_key_behind_its_own_door_is_a_certain_failure),
        cmocka_unit_test(a_lift_is_called_and_ridden),
        cmocka_unit_test(a_timed_door_is_raced_to_unless_it_is_too_far),
        cmocka_unit_test(a_pit_is_jumped_by_the_easiest_run_that_clears_it),
        cmocka_unit_test(a_gap_is_passed_if_it_is_wider_than_a_player),
        cmocka_unit_test(a_player_slips_between_corners_that_leave_no_room),
        cmocka_unit_test(barrels_are_shot_out_of_the_way_but_pillars_stay),
        cmocka_unit_test(a_teleporter_leads_past_a_wall),
        cmocka_unit_test(a_switch_is_shot),
        cmocka_unit_test(a_crusher_and_a_damaging_floor_are_survived),
        cmocka_unit_test(monsters_are_brought_in_when_a_death_opens_the_way),
        cmocka_unit_test(the_brain_is_killed_by_rockets_through_a_slit),
        cmocka_unit_test(the_launcher_is_fetched_while_it_can_be),
        cmocka_unit_test(a_crusher_that_kills_the_brain_is_the_way_out),
        cmocka_unit_test(a_boss_is_fought_where_a_teleporter_takes_it),
        cmocka_unit_test(a_press_goes_round_a_linedef_that_cannot_be_spent),
        cmocka_unit_test(a_door_that_never_stops_rising_is_not_watched_to_its_end),
        cmocka_unit_test(with_monsters_a_crowd_is_fought_or_passed),
        cmocka_unit_test(under_booms_rules_a_doll_on_a_conveyor_opens_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

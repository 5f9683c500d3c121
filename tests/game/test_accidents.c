// The original's overruns and other accidents. Each test first shows the accident's effect, against
// a map just short of it, and then has Chocolate Doom play the same.
#include "build/building.h"
#include "game/chocolate.h"

#define BIT(overrun) (1U << NDL_OVERRUN_##overrun)
#define UNITS(count) ((count)*NDL_UNIT)

enum {
    WALK_LIGHT = 80,
    SWITCH_DONUT = 9,
    SWITCH_NEXT_FLOOR = 18,
    DOOR = 1,
    WALK_TELEPORT = 97,
    TAG = 7
};

static const stretch press_and_wait[] = {
    {.tics = 2}, {1, {.buttons = NDL_BUTTON_USE}}, {.tics = 250}, {0}};

static const ndl_wad *built(sketch s)
{
    return built_with(wad_of_sketch(s), (ndl_build_options){0});
}

// A linedef across the way east, with the same sector on both sides.
static ndl_line *add_strand(sketch *s, int x, int south, int north)
{
    int line = sketch_line(s, (point){x, south}, (point){x, north}, 0, 0);
    return &s->map.lines[line];
}

// A switch just ahead of an arena's player.
static void add_switch(sketch *s, int arena_size, int special)
{
    ndl_line *line = add_strand(s, 100, arena_size / 2 + 32, arena_size / 2 - 32);
    line->special = special;
    line->tag = TAG;
}

static ndl_fixed floor_of(outcome o, uint32_t sector)
{
    return ndl_world_sectors(ndl_game_world(o.game))[sector].floor;
}

// Special lines, and then a fence. The ninth line puts the top of the player's box at y = 448,
// south of the fence, which is then missed.
static trial run_at_fence(int special_lines)
{
    static const stretch run[] = {{60, {.forward = RUN_SPEED}}, {0}};
    sketch s = sketch_arena(2048);
    for (int i = 0; i < special_lines; i++) {
        ndl_line *line = add_strand(&s, 303, 900 - i, 1100 + i);
        line->special = WALK_LIGHT;
        line->tag = TAG;
    }
    add_strand(&s, 304, 950, 1090)->flags |= NDL_LINE_BLOCKING;
    return (trial){built(s), run, NULL, false};
}

TEST(a_ninth_special_line_lets_a_player_through_a_fence)
{
    outcome safe = run_trial(run_at_fence(8)), over = run_trial(run_at_fence(12));
    assert_int_equal(safe.overruns, 0);
    assert_true(first_body(safe.game)->x < UNITS(304));
    assert_int_equal(over.overruns, BIT(SPECHIT));
    assert_true(first_body(over.game)->x > UNITS(304));
    free_outcome(safe);
    free_outcome(over);
    assert_chocolate_agrees(run_at_fence(9));
    assert_chocolate_agrees(run_at_fence(12));
}

// Fires east through a row of linedefs or candles, then backs into the west wall.
static trial shoot_through(int count, bool are_candles)
{
    static const stretch moves[] = {{.tics = 20},
                                    {1, {.buttons = NDL_BUTTON_FIRE}},
                                    {.tics = 20},
                                    {30, {.forward = -RUN_SPEED}},
                                    {0}};
    sketch s = sketch_arena(1024);
    for (int i = 0; i < count; i++) {
        if (are_candles)
            sketch_thing(&s, (point){200 + 4 * i, 512}, CANDLE);
        else
            add_strand(&s, 200 + 4 * i, 400, 600);
    }
    return (trial){built(s), moves, NULL, false};
}

TEST(a_shot_past_148_intercepts_makes_everything_a_ghost)
{
    outcome safe = run_trial(shoot_through(126, false)),
            mild = run_trial(shoot_through(140, false));
    outcome ghosts = run_trial(shoot_through(160, true));
    assert_int_equal(safe.overruns, 0);
    assert_int_equal(mild.overruns, BIT(INTERCEPTS));
    assert_true(first_body(mild.game)->x > 0);
    assert_int_equal(ghosts.overruns, BIT(INTERCEPTS) | BIT(ALL_GHOSTS));
    assert_true(first_body(ghosts.game)->x < 0);
    free_outcome(safe);
    free_outcome(mild);
    free_outcome(ghosts);
    for (int count = 145; count <= 148; count++)
        assert_chocolate_agrees(shoot_through(count, false));
    assert_chocolate_agrees(shoot_through(160, true));
}

// A shotgun blast at a barrel on a ledge. The puffs show where the pellets went.
static trial blast_upwards(int lines)
{
    static const stretch moves[] = {
        {3, {.forward = 10}}, {.tics = 50}, {1, {.buttons = NDL_BUTTON_FIRE}}, {.tics = 6}, {0}};
    sketch s = sketch_arena(1024);
    sketch_box(&s, (point){400, 300}, (point){500, 700}, sketch_sector(&s, 128, 256), 0);
    sketch_thing(&s, (point){420, 512}, BARREL);
    sketch_thing(&s, (point){64, 512}, SHOTGUN);
    for (int i = 0; i < lines; i++)
        add_strand(&s, 150 + i, 300, 700);
    return (trial){built(s), moves, NULL, false};
}

static int low_puffs(trial t)
{
    outcome o = run_trial(t);
    uint32_t count;
    int low = 0;
    for (const ndl_object *object = ndl_world_objects(ndl_game_world(o.game), &count); count--;
         object++)
        low += object->type == NDL_THING_PUFF && object->z < UNITS(64);
    free_outcome(o);
    return low;
}

TEST(the_143rd_intercept_levels_the_pellets_after_the_first)
{
    assert_int_equal(low_puffs(blast_upwards(130)), 0);
    assert_int_equal(low_puffs(blast_upwards(142)), 6);
    assert_chocolate_agrees(blast_upwards(142));
}

// The arena itself is the ring, so its first linedef has nothing behind it.
static trial donut_without_outside(void)
{
    sketch s = sketch_arena(512);
    s.map.sectors[0].floor = UNITS(-40);
    int hole = sketch_sector(&s, 56, 256);
    s.map.sectors[hole].tag = TAG;
    sketch_box(&s, (point){300, 200}, (point){400, 300}, hole, 0);
    add_switch(&s, 512, SWITCH_DONUT);
    return (trial){built(s), press_and_wait, NULL, false};
}

TEST(a_donut_with_no_outside_goes_to_height_0)
{
    outcome o = run_trial(donut_without_outside());
    assert_int_equal(o.overruns, BIT(DONUT));
    assert_int_equal(floor_of(o, 0), 0);
    assert_int_equal(floor_of(o, 1), 0);
    free_outcome(o);
    assert_chocolate_agrees(donut_without_outside());
}

// Ten imps, each in a sector of its own, all facing the player.
static trial imps_with_reject(size_t size)
{
    static const stretch wait[] = {{.tics = 30}, {0}};
    static const uint8_t zeroes[16];
    sketch s = sketch_arena(1024);
    for (int i = 0; i < 10; i++) {
        int imp = sketch_thing(&s, (point){830, 80 + 90 * i}, IMP);
        s.map.things[imp].angle = 180;
        sketch_box(&s, (point){800, 50 + 90 * i}, (point){860, 110 + 90 * i},
                   sketch_sector(&s, 0, 256), 0);
    }
    return (trial){wad_replacing(built(s), "REJECT", zeroes, size), wait, NULL, false};
}

static int sleepers(trial t, uint32_t overruns)
{
    outcome o = run_trial(t);
    assert_int_equal(o.overruns, overruns);
    uint32_t count;
    int asleep = 0;
    for (const ndl_object *object = ndl_world_objects(ndl_game_world(o.game), &count); count--;
         object++)
        asleep += object->type == NDL_THING_IMP && !object->target;
    free_outcome(o);
    return asleep;
}

TEST(what_follows_a_short_reject_blinds_some_monsters)
{
    assert_int_equal(sleepers(imps_with_reject(16), 0), 0);
    static const size_t sizes[] = {0, 1, 4};
    int blinded = 0;
    for (size_t i = 0; i < NDL_COUNT(sizes); i++)
        blinded += sleepers(imps_with_reject(sizes[i]), BIT(REJECT));
    assert_true(blinded > 0);
    for (size_t i = 0; i < NDL_COUNT(sizes); i++)
        assert_chocolate_agrees(imps_with_reject(sizes[i]));
}

// Each pillar is four linedefs of the arena. The last is the lowest.
static trial raise_among_pillars(int pillars)
{
    sketch s = sketch_arena(1024);
    s.map.sectors[0].tag = TAG;
    for (int i = 0; i < pillars; i++) {
        const point corners[] = {{300, 100 + 100 * i}, {300, 150 + 100 * i}, {350, 100 + 100 * i}};
        bool is_last = i == pillars - 1;
        if (i < 4)
            sketch_box(&s, corners[0], (point){350, 150 + 100 * i}, sketch_sector(&s, 64, 256), 0);
        else
            sketch_polygon(&s, corners, NDL_COUNT(corners),
                           sketch_sector(&s, is_last ? 16 : 64, 256), 0);
    }
    add_switch(&s, 1024, SWITCH_NEXT_FLOOR);
    return (trial){built(s), press_and_wait, NULL, false};
}

TEST(after_22_higher_neighbours_a_lower_one_is_missed)
{
    outcome safe = run_trial(raise_among_pillars(5)), over = run_trial(raise_among_pillars(7));
    assert_int_equal(safe.overruns, 0);
    assert_int_equal(floor_of(safe, 0), UNITS(16));
    assert_int_equal(over.overruns, BIT(NEIGHBOURS));
    assert_int_equal(floor_of(over, 0), UNITS(64));
    free_outcome(safe);
    free_outcome(over);
    assert_chocolate_agrees(raise_among_pillars(7));
}

// One switch for many small sectors.
static trial start_many(int special, int count)
{
    sketch s = sketch_arena(1024);
    for (int i = 0; i < count; i++) {
        int cell = sketch_sector(&s, 32, 128);
        s.map.sectors[cell].tag = TAG;
        sketch_box(&s, (point){300 + 20 * i, 100}, (point){310 + 20 * i, 110}, cell, 0);
    }
    add_switch(&s, 1024, special);
    return (trial){built(s), press_and_wait, NULL, false};
}

TEST(a_31st_ceiling_never_finishes_and_a_31st_lift_is_reported)
{
    enum { SWITCH_CEILING = 41, SWITCH_LIFT = 21, LIMIT = 30 };
    outcome ceilings = run_trial(start_many(SWITCH_CEILING, LIMIT + 1));
    outcome safe = run_trial(start_many(SWITCH_LIFT, LIMIT)),
            lifts = run_trial(start_many(SWITCH_LIFT, LIMIT + 1));
    assert_int_equal(ceilings.overruns, BIT(CEILINGS));
    assert_int_equal(ndl_world_sectors(ndl_game_world(ceilings.game))[LIMIT].mover, NDL_NONE);
    assert_int_not_equal(ndl_world_sectors(ndl_game_world(ceilings.game))[LIMIT + 1].mover,
                         NDL_NONE);
    assert_int_equal(safe.overruns, 0);
    assert_int_equal(lifts.overruns, BIT(LIFTS));
    free_outcome(ceilings);
    free_outcome(safe);
    free_outcome(lifts);
    assert_chocolate_agrees(start_many(SWITCH_CEILING, LIMIT + 1));
}

// The player starts a lift by walking, and then uses a door line on it.
static trial door_on_lift(void)
{
    static const stretch moves[] = {
        {8, {.forward = RUN_SPEED}}, {1, {.buttons = NDL_BUTTON_USE}}, {.tics = 250}, {0}};
    enum { WALK_LIFT = 10 };
    sketch s = sketch_arena(512);
    int lift = sketch_sector(&s, 128, 256);
    s.map.sectors[lift].tag = TAG;
    const point anticlockwise[] = {{160, 300}, {160, 200}, {260, 200}, {260, 300}};
    int west = sketch_polygon(&s, anticlockwise, NDL_COUNT(anticlockwise), 0, lift);
    s.map.lines[west].special = DOOR;
    add_switch(&s, 512, WALK_LIFT);
    return (trial){built(s), moves, NULL, false};
}

TEST(a_door_line_used_on_a_moving_lift_leaves_it_down)
{
    outcome o = run_trial(door_on_lift());
    assert_int_equal(floor_of(o, 1), 0);
    assert_int_not_equal(ndl_world_sectors(ndl_game_world(o.game))[1].mover, NDL_NONE);
    free_outcome(o);
    assert_chocolate_agrees(door_on_lift());
}

static trial teleport_into_pit(bool is_final_doom)
{
    static const stretch moves[] = {{10, {.forward = RUN_SPEED}}, {0}};
    sketch s = sketch_arena(512);
    int pit = sketch_sector(&s, -200, 256);
    s.map.sectors[pit].tag = TAG;
    sketch_box(&s, (point){300, 200}, (point){400, 300}, pit, 0);
    sketch_thing(&s, (point){350, 250}, TELEPORT_SPOT);
    add_switch(&s, 512, WALK_TELEPORT);
    return (trial){built(s), moves, NULL, is_final_doom};
}

TEST(in_final_doom_a_teleported_player_keeps_its_height)
{
    outcome doom2 = run_trial(teleport_into_pit(false)), final = run_trial(teleport_into_pit(true));
    assert_int_equal(first_body(doom2.game)->z, UNITS(-200));
    assert_int_equal(first_body(final.game)->x, UNITS(350));
    assert_true(first_body(final.game)->z > UNITS(-100));
    free_outcome(doom2);
    free_outcome(final);
    assert_chocolate_agrees(teleport_into_pit(true));
}

// Plasma picks one of two flashes, and after the pistol's comes the shotgun's ready frame, which
// then runs as a flash. The second patch leaves the player owing bullets.
TEST(weapons_patched_into_nonsense_go_as_in_chocolate_doom)
{
    static const stretch moves[] = {
        {30, {.forward = 20}},
        {150, {.turn = 0x400, .forward = RUN_SPEED, .buttons = NDL_BUTTON_FIRE}},
        {0}};
    static const char *const patches[] = {
        "Patch File for DeHackEd v3.0\n\nPointer 1 (Frame 14)\nCodep Frame = 77\n",
        "Patch File for DeHackEd v3.0\n\nPointer 1 (Frame 14)\nCodep Frame = 86\n"};
    const ndl_wad *arena = built(sketch_arena(2048));
    outcome o = run_trial((trial){arena, moves, patches[1], false});
    assert_int_equal(first_player(o.game)->ammo[NDL_AMMO_BULLETS], -30);
    assert_int_equal(first_player(o.game)->weapon, NDL_WEAPON_PISTOL);
    free_outcome(o);
    for (size_t i = 0; i < NDL_COUNT(patches); i++)
        assert_chocolate_agrees((trial){arena, moves, patches[i], false});
}

// The pistol fires rockets, for nothing, at imps that explode and zombies that throw fireballs.
TEST(a_patched_fight_goes_as_in_chocolate_doom)
{
    static const stretch moves[] = {{100, {.buttons = NDL_BUTTON_FIRE}},
                                    {200, {.turn = 0x100, .right = 20, .buttons = NDL_BUTTON_FIRE}},
                                    {0}};
    static const char patch[] =
        "Patch File for DeHackEd v3.0\nDoom version = 19\nPatch format = 6\n\n"
        "Pointer 1 (Frame 14)\nCodep Frame = 61\n\nWeapon 1 (Pistol)\nAmmo type = 5\n\n"
        "Thing 12 (Imp)\nDeath frame = 127\nHit points = 150\nSpeed = 12\n\n"
        "Pointer 2 (Frame 185)\nCodep Frame = 454\n\nFrame 184\nDuration = 2\n\n"
        "Misc 0\nInitial Health = 5000\nMonsters Infight = 221\n";
    sketch s = sketch_arena(1024);
    for (int i = 0; i < 24; i++)
        sketch_thing(&s, (point){600 + i / 6 * 70, 340 + i % 6 * 70}, i % 2 ? IMP : ZOMBIEMAN);
    trial fight = {built(s), moves, patch, false};
    outcome o = run_trial(fight);
    assert_true(first_player(o.game)->score.kills > 10);
    assert_true(first_player(o.game)->ammo[NDL_AMMO_BULLETS] >= 50);
    assert_true(first_player(o.game)->most_ammo[NDL_AMMO_SHELLS] < 50);
    free_outcome(o);
    assert_chocolate_agrees(fight);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ninth_special_line_lets_a_player_through_a_fence),
        cmocka_unit_test(a_shot_past_148_intercepts_makes_everything_a_ghost),
        cmocka_unit_test(the_143rd_intercept_levels_the_pellets_after_the_first),
        cmocka_unit_test(a_donut_with_no_outside_goes_to_height_0),
        cmocka_unit_test(what_follows_a_short_reject_blinds_some_monsters),
        cmocka_unit_test(after_22_higher_neighbours_a_lower_one_is_missed),
        cmocka_unit_test(a_31st_ceiling_never_finishes_and_a_31st_lift_is_reported),
        cmocka_unit_test(a_door_line_used_on_a_moving_lift_leaves_it_down),
        cmocka_unit_test(in_final_doom_a_teleported_player_keeps_its_height),
        cmocka_unit_test(weapons_patched_into_nonsense_go_as_in_chocolate_doom),
        cmocka_unit_test(a_patched_fight_goes_as_in_chocolate_doom),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

// What Heretic's maps ask of players, with an IWAD that has only what play looks at.
#include "corridor.h"
#include "playtest/counting.h"

enum {
    LICH = 6,
    SERPENT = 7,
    GOLEM = 68,
    POD = 2035,
    STALACTITE = 40,
    PILLAR = 29,
    GREEN_KEY = 73,
    FLASK = 82,
    WINGS = 83,
    RING = 84,
    TOME = 86,
    CHAOS_DEVICE = 36,
    CLAW = 53,
    HELLSTAFF = 2004,
    HELLSTAFF_AMMO = 21,
};
enum { HOT_LAVA = 16, ICE = 15, SECRET = 9, NORTH_CURRENT = 29, NORTH_WIND = 45 };

#define USED(name) (1U << NDL_ARTIFACT_##name)
#define HERETIC(...) named("E1M1", CORRIDOR(__VA_ARGS__))

static sketch named(const char *name, sketch s)
{
    s.map.name = ndl_name_of(name);
    return s;
}

static sketch with(sketch s, int x, int y, int type)
{
    sketch_thing(&s, (point){x, y}, type);
    return s;
}

TEST(the_iwad_alone_chooses_heretics_demos)
{
    const ndl_proof *proof = assert_plainly_finished(HERETIC(HALL));
    assert_memory_equal(proof->demo.data, "\3\1\1\3\0\0\0", 7); // Without monsters.
    assert_int_equal(proof->demo.size, 7 + 6 * (proof->tics + NDL_TICS_PER_SECOND) + 1);
}

TEST(the_third_key_is_green)
{
    assert_int_equal(
        assert_plainly_finished(with(HERETIC(HALL, DOOR(28), HALL), 64, 220, GREEN_KEY))->keys,
        NDL_KEYCARD(NDL_KEY_RED));
    assert_true(assert_stopped(with(HERETIC(HALL, DOOR(28), HALL), 600, 128, GREEN_KEY),
                               NDL_OBSTACLE_LOCK, "needs the green key")
                    ->is_certain);
}

static sketch cliff(int height)
{
    return HERETIC({384, 0, 1024, .tag = 0}, {384, height, 1024, .tag = 0});
}

TEST(the_wings_are_fetched_and_used_only_where_the_way_needs_them)
{
    assert_int_equal(assert_plainly_finished(with(cliff(800), 64, 220, WINGS))->artifacts,
                     USED(WINGS));
    assert_int_equal(assert_plainly_finished(with(cliff(24), 64, 64, WINGS))->artifacts, 0);
    assert_stopped(with(cliff(800), 600, 128, WINGS), NDL_OBSTACLE_LEDGE,
                   "on the way to the wings");
}

TEST(a_flight_goes_over_walls_and_under_ceilings)
{
    sketch s =
        HERETIC({256, 0, 512, .tag = 0}, {32, 400, 464, .tag = 0}, {64, -256, 512, .tag = 0},
                {32, -256, -192, .tag = 0}, {128, -256, 512, .tag = 0}, {128, 200, 512, .tag = 0});
    assert_int_equal(assert_plainly_finished(with(s, 64, 220, WINGS))->techniques, 0);
}

TEST(a_chaos_device_leads_out_of_a_pit)
{
    sketch s = HERETIC({512, 0, 128, .tag = 0}, DOOR(28), HALL);
    add_box(&s, (point){200, 100}, 150, (room){.floor = -128, .ceiling = 128}, 0);
    s = with(with(s, 275, 175, GREEN_KEY), 450, 40, CHAOS_DEVICE);
    assert_int_equal(assert_plainly_finished(s)->artifacts, USED(CHAOS_DEVICE));
}

static sketch row_of(int type, int ceiling)
{
    sketch s = HERETIC({.length = 1024, .ceiling = ceiling});
    for (int y = 24; y < CORRIDOR_WIDTH; y += 42)
        s = with(s, 600, y, type);
    return s;
}

TEST(things_are_passed_under_and_flown_over_where_there_is_room)
{
    assert_plainly_finished(row_of(STALACTITE, 128));
    assert_stopped(row_of(STALACTITE, 120), NDL_OBSTACLE_THING, "stalactite");
    assert_stopped(row_of(PILLAR, 128), NDL_OBSTACLE_THING, "pillar");
    assert_int_equal(assert_plainly_finished(with(row_of(PILLAR, 128), 64, 220, WINGS))->artifacts,
                     USED(WINGS));
}

TEST(pods_are_got_past)
{
    assert_true(assert_plainly_finished(row_of(POD, 100))->health > 50);
}

// A ledge 8 wide that bends twice, over a pit.
static sketch catwalk(int special)
{
    static const point corners[] = {{130, 68},   {400, 68},  {400, 200}, {1150, 200},
                                    {1150, 192}, {408, 192}, {408, 60},  {130, 60}};
    sketch s = HERETIC({128, 0, 128, .tag = 0}, {1024, -256, 128, .tag = 0}, HALL);
    int ledge = sketch_sector(&s, 0, 128);
    s.map.sectors[ledge].special = s.map.sectors[1].special = special;
    sketch_polygon(&s, corners, sizeof corners / sizeof *corners, ledge, 1);
    return s;
}

TEST(a_catwalk_is_kept_to_on_ice_in_a_current_and_in_wind)
{
    static const int specials[] = {ICE, NORTH_CURRENT, NORTH_WIND};
    for (size_t i = 0; i < sizeof specials / sizeof *specials; i++)
        assert_false(
            assert_plainly_finished(catwalk(specials[i]))->techniques >> NDL_TECHNIQUE_CHANCE & 1);
}

static sketch lava(void)
{
    return HERETIC(HALL, {6000, 0, 128, .sector_special = HOT_LAVA}, HALL);
}

TEST(lava_is_survived_by_flasks_or_by_the_ring)
{
    assert_stopped(lava(), NDL_OBSTACLE_DEATH, "kept dying");
    sketch s = lava();
    for (int i = 0; i < 4; i++)
        s = with(s, 64 + 80 * i, 220, FLASK);
    assert_int_equal(assert_plainly_finished(s)->artifacts, USED(FLASK));
    assert_int_equal(assert_plainly_finished(with(lava(), 64, 220, RING))->artifacts, USED(RING));
}

TEST(a_switch_above_a_ledge_is_shot_by_looking_up)
{
    sketch s =
        HERETIC({64, 128, 256, 46, 1, .sector_tag = 0}, {640, 0, 256, .tag = 0}, TAGGED_DOOR, HALL);
    s.map.things[0].x = 128 * NDL_UNIT;
    assert_int_equal(assert_plainly_finished(s)->techniques, 0);
}

static sketch boss_map(const char *name, int boss)
{
    sketch s =
        named(name, CORRIDOR({1536, 0, 256, .tag = 0}, {16, 256, 256, .sector_tag = 666}, HALL));
    for (int i = 0; i < 4; i++)
        s = with(s, 64 + 60 * i, 64, HELLSTAFF_AMMO);
    return with(with(with(with(s, 64, 64, HELLSTAFF), 64, 64, CLAW), 64, 64, TOME), 1400, 128,
                boss);
}

TEST(the_episodes_boss_is_killed_with_the_tome)
{
    const ndl_proof *proof = assert_plainly_finished(boss_map("E1M8", LICH));
    assert_true(proof->has_monsters && proof->artifacts & USED(TOME));
    assert_false(playtest_sketch((sketch[]){boss_map("E2M8", LICH)}, (ndl_playtest_options){0})
                     ->exit.is_finished);
}

TEST(the_sorcerer_is_killed_after_his_serpent)
{
    sketch s = boss_map("E3M8", SERPENT);
    for (int i = 0; i < 6; i++)
        s = with(s, 200 + 100 * i, 220, HELLSTAFF_AMMO);
    assert_true(assert_finished(s, (ndl_playtest_options){.skill = NDL_SKILL_BABY, .budget = 8})
                    ->has_monsters);
}

TEST(secrets_and_kills_are_proved)
{
    sketch s = with(with(HERETIC({1024, 0, 512, .tag = 0}), 64, 220, WINGS), 900, 128, GOLEM);
    add_box(&s, (point){400, 100}, 64,
            (room){.floor = 300, .ceiling = 512, .sector_special = SECRET}, 0);
    const ndl_playtest_result *r = playtest_sketch(
        &s, (ndl_playtest_options){.goals = 1U << NDL_GOAL_SECRETS | 1U << NDL_GOAL_KILLS});
    require(r->secret_proof_count == 1 && r->kill_proof_count == 1);
    assert_int_equal(r->secret_proofs[0].artifacts, USED(WINGS));
    assert_string_equal(r->monsters[0].name, "golem");
    assert_int_equal(r->monsters[0].fate, NDL_FATE_KILLED);
}

static sketch pit(void)
{
    sketch s = HERETIC({1024, 0, 128, .tag = 0});
    add_box(&s, (point){400, 100}, 128, (room){.floor = -128, .ceiling = 128}, 0);
    return s;
}

TEST(a_pit_is_no_trap_if_an_artifact_in_it_leads_out)
{
    const ndl_playtest_options options = {.goals = 1U << NDL_GOAL_TRAPS};
    const ndl_playtest_result *r = playtest_sketch((sketch[]){pit()}, options);
    require(r->trap_count == 1);
    assert_true(r->traps[0].is_certain);
    assert_int_equal(playtest_sketch((sketch[]){with(pit(), 420, 120, WINGS)}, options)->trap_count,
                     0);
    assert_int_equal(
        playtest_sketch((sketch[]){with(pit(), 420, 120, CHAOS_DEVICE)}, options)->trap_count, 0);
}

// Only an eye that is level with a slit, high in the first room's wall, sees all the steps behind.
static sketch steps_behind_a_slit(int wings_x, int wings_flags)
{
    room rooms[80] = {{.length = 512, .ceiling = 800}, {.length = 8, .floor = 400, .ceiling = 440}};
    for (int i = 2; i < 80; i++)
        rooms[i] = (room){.length = 8, .floor = 200 + 2 * i, .ceiling = 640 - 2 * i};
    sketch s = with(named("E1M1", corridor_of(rooms, 80)), wings_x, 220, WINGS);
    s.map.things[s.map.thing_count - 1].flags |= (uint32_t)wings_flags;
    return s;
}

static run_result check_visplanes(sketch s)
{
    const char *path = sketch_save(&s, "slit.wad");
    sketch_free(&s);
    return run_nodeline("check", path, "--iwad", save_heretic_iwad());
}

TEST(an_overflow_in_flight_counts_if_the_wings_can_be_got)
{
    run_result run = check_visplanes(steps_behind_a_slit(64, 0));
    assert_contains(run.out, "error: visplane-limit");
    assert_contains(run.out, "It overflows only in flight.");
    run = check_visplanes(steps_behind_a_slit(64, NDL_SPAWN_NOT_SINGLE));
    assert_contains(run.out, "warning: visplane-limit");
    assert_contains(run.out, "It overflows only in flight in a multiplayer game.");
    run = check_visplanes(steps_behind_a_slit(900, 0));
    assert_null(strstr(run.out, "visplane-limit"));
}

TEST(an_overflow_in_flight_is_flown_to)
{
    const ndl_playtest_result *r =
        playtest_sketch((sketch[]){steps_behind_a_slit(64, 0)},
                        (ndl_playtest_options){.goals = 1U << NDL_GOAL_OVERFLOWS, .budget = 4});
    require(r->overflow_count && r->overflows[0].counter == NDL_VISPLANES);
    assert_true(r->overflows[0].count > 128);
    assert_int_equal(r->overflows[0].proof.artifacts, USED(WINGS));
}

// Ceilings of two heights split each other's visplanes, but only when they are on the screen.
TEST(a_players_view_is_counted_at_his_pitch)
{
    sketch s = HERETIC({256, 0, 200, .tag = 0}, {32, 0, 208, .tag = 0}, {32, 0, 216, .tag = 0});
    add_box(&s, (point){200, 110}, 32, (room){.ceiling = 208}, 0);
    const ndl_playtest_result *r = playtest_sketch(&s, (ndl_playtest_options){0});
    ndl_game *game;
    ndl_error err;
    assert_ok(ndl_game_create(last_content(), &r->rules, (ndl_listener){0}, &game, &err));
    for (int tic = 0; tic < 3; tic++)
        assert_ok(ndl_game_step(game, (ndl_command[NDL_MAX_PLAYERS]){{0}}, &err));
    ndl_view_counter counter = {.content = last_content()};
    uint32_t counts[2];
    for (int i = 0; i < 2; i++) {
        ndl_view view = ndl_counter_look(&counter, game);
        assert_int_equal(view.look, i * NDL_HIGHEST_LOOK);
        counts[i] = ndl_counter_count(&counter, &view, true).of[NDL_VISPLANES];
        for (int tic = 0; tic < NDL_HIGHEST_LOOK / NDL_LOOK_STEP; tic++)
            assert_ok(ndl_game_step(game, (ndl_command[NDL_MAX_PLAYERS]){{.look = 1}}, &err));
    }
    assert_in_range(counts[0], 1, counts[1] - 1);
    ndl_counter_end(&counter);
    ndl_game_free(game);
}

TEST(the_commands_speak_of_heretics_keys_and_artifacts)
{
    sketch s = with(with(HERETIC({384, 0, 512, .tag = 0}, {128, 200, 512, .tag = 0},
                                 {16, 200, 200, .special = 28}, {384, 200, 512, .tag = 0}),
                         64, 220, WINGS),
                    450, 128, GREEN_KEY);
    const char *path = sketch_save(&s, "flight.wad"), *iwad = save_heretic_iwad();
    sketch_free(&s);
    const char *demos = scratch_path("demos");
    run_result run =
        run_nodeline("playtest", path, "--iwad", iwad, "--budget", "1", "--demos", demos, "--json");
    assert_contains(run.out, "\"green key\"");
    assert_contains(run.out, "\"Wings\"");
    run = run_nodeline("check", path, "--iwad", iwad, "--no-limits", "--playtest", "--budget", "1",
                       "--all");
    assert_contains(run.out, "a demo finishes it");
}

// E1M7 has a bridge that keeps its sector busy for ever, and E2M4 an elevator with four stops.
TEST(blasphemers_bridge_and_elevator_take_little_work)
{
    const char *iwad = shared_path("heretic/blasphem.wad"), *demos = scratch_path("blasphemer");
    run_result run = run_nodeline("playtest", "--iwad", iwad, "--map", "E1M7", "--map", "E2M4",
                                  "--demos", demos, "--json");
    json_t *report = parse_report(run.out);
    assert_int_equal(run.status, 0);
    for (size_t i = 0; i < 2; i++) {
        const json_t *map = json_array_get(json_object_get(report, "maps"), i);
        assert_true(json_number_value(json_object_get(map, "work")) < (i ? 3 : 0.5));
    }
    json_decref(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_iwad_alone_chooses_heretics_demos),
        cmocka_unit_test(the_third_key_is_green),
        cmocka_unit_test(the_wings_are_fetched_and_used_only_where_the_way_needs_them),
        cmocka_unit_test(a_flight_goes_over_walls_and_under_ceilings),
        cmocka_unit_test(a_chaos_device_leads_out_of_a_pit),
        cmocka_unit_test(things_are_passed_under_and_flown_over_where_there_is_room),
        cmocka_unit_test(pods_are_got_past),
        cmocka_unit_test(a_catwalk_is_kept_to_on_ice_in_a_current_and_in_wind),
        cmocka_unit_test(lava_is_survived_by_flasks_or_by_the_ring),
        cmocka_unit_test(a_switch_above_a_ledge_is_shot_by_looking_up),
        cmocka_unit_test(the_episodes_boss_is_killed_with_the_tome),
        cmocka_unit_test(the_sorcerer_is_killed_after_his_serpent),
        cmocka_unit_test(secrets_and_kills_are_proved),
        cmocka_unit_test(a_pit_is_no_trap_if_an_artifact_in_it_leads_out),
        cmocka_unit_test(an_overflow_in_flight_counts_if_the_wings_can_be_got),
        cmocka_unit_test(an_overflow_in_flight_is_flown_to),
        cmocka_unit_test(a_players_view_is_counted_at_his_pitch),
        cmocka_unit_test(the_commands_speak_of_heretics_keys_and_artifacts),
        cmocka_unit_test(blasphemers_bridge_and_elevator_take_little_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

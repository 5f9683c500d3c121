// Playing a game through the library: events, level flow, cheats and pictures.
#include <stdio.h>

#include "build/building.h"
#include "game/playing.h"
#include "support/allocations.h"

enum {
    WALK_EXIT = 52,
    SWITCH_LIGHT = 138,
    BLUE_DOOR = 26,
    SCROLLER = 48,
    SECRET = 9,
    WALK_TELEPORT = 97
};

static const ndl_command IDLE = {0}, RUN = {.forward = RUN_SPEED},
                         FIRE = {.buttons = NDL_BUTTON_FIRE}, USE = {.buttons = NDL_BUTTON_USE};

// The opening of sketch_two_rooms.
static const ndl_wad *rooms_with_special(int special)
{
    sketch s = sketch_two_rooms();
    s.map.lines[3].special = special;
    return wad_of_sketch(s);
}

TEST(a_pickup_gives_a_message_a_gold_flash_and_a_count)
{
    sketch s = sketch_arena(512);
    sketch_thing(&s, (point){200, 256}, HEALTH_BONUS);
    table t = set_table(NULL, wad_of_sketch(s), NULL);
    ndl_game *game = start_game(t, (ndl_rules){0});
    assert_int_equal(ndl_player_palette(first_player(game)), 0);
    ndl_event message = hold_until(game, RUN, NDL_EVENT_MESSAGE, 35);
    assert_string_equal(message.text, "GOTHTHBONUS");
    assert_int_equal(message.player, 0);
    assert_int_equal(first_player(game)->health, 101);
    assert_int_equal(first_player(game)->score.items,
                     ndl_world_status(ndl_game_world(game))->items);
    assert_int_equal(ndl_player_palette(first_player(game)), 10);
    assert_null(object_of_type(game, NDL_THING_HEALTH_BONUS));
    ndl_game_free(game);
    clear_table(t);
}

TEST(a_shot_is_heard_from_the_shooter_and_a_secret_names_its_sector)
{
    sketch s = sketch_two_rooms();
    s.map.sectors[1].special = SECRET;
    table t = set_table(NULL, wad_of_sketch(s), NULL);
    ndl_game *game = start_game(t, (ndl_rules){0});
    ndl_event sound = hold_until(game, FIRE, NDL_EVENT_SOUND, 35);
    assert_int_equal(sound.value, NDL_SOUND_PISTOL);
    assert_int_equal(sound.object, first_player(game)->body);
    assert_int_equal(hold_until(game, RUN, NDL_EVENT_SECRET, 70).sector, 1);
    assert_int_equal(ndl_world_sector_centre(ndl_game_world(game), 1).x, 384 * NDL_UNIT);
    ndl_game_free(game);
    clear_table(t);
}

TEST(a_locked_door_asks_for_its_key_and_the_cheat_supplies_it)
{
    sketch s = sketch_two_rooms();
    s.map.lines[3].special = BLUE_DOOR;
    s.map.sectors[1].ceiling = s.map.sectors[1].floor;
    table t = set_table(NULL, wad_of_sketch(s), NULL);
    ndl_game *game = start_game(t, (ndl_rules){0});
    hold(game, RUN, 35);
    assert_string_equal(hold_until(game, USE, NDL_EVENT_MESSAGE, 1).text, "PD_BLUEK");
    assert_string_equal(ndl_game_cheat(game, 0, NDL_CHEAT_ARSENAL_AND_KEYS), "STSTR_KFAADDED");
    assert_null(ndl_game_cheat(game, 1, NDL_CHEAT_GOD));
    hold(game, IDLE, 1);
    ndl_event sound = hold_until(game, USE, NDL_EVENT_SOUND, 1);
    assert_int_equal(sound.value, NDL_SOUND_DOROPN);
    assert_int_equal(sound.sector, 1);
    ndl_game_free(game);
    clear_table(t);
}

TEST(cheats_toggle_god_mode_clipping_and_powers)
{
    sketch s = sketch_arena(256);
    s.map.sectors[0].special = 16;
    table t = set_table(NULL, wad_of_sketch(s), NULL);
    ndl_game *game = start_game(t, (ndl_rules){0});
    assert_string_equal(ndl_game_cheat(game, 0, NDL_CHEAT_GOD), "STSTR_DQDON");
    assert_string_equal(ndl_game_cheat(game, 0, NDL_CHEAT_NO_CLIP), "STSTR_NCON");
    ndl_game_cheat(game, 0, (ndl_cheat)(NDL_CHEAT_POWER + NDL_POWER_INVULNERABILITY));
    assert_int_equal(ndl_player_colormap(first_player(game)), NDL_INVERSE_COLORMAP);
    ndl_game_cheat(game, 0, (ndl_cheat)(NDL_CHEAT_POWER + NDL_POWER_INVULNERABILITY));
    hold(game, RUN, 70);
    assert_int_equal(ndl_player_colormap(first_player(game)), 0);
    assert_int_equal(first_player(game)->health, 100);
    assert_true(first_body(game)->x > 256 * NDL_UNIT);
    assert_string_equal(ndl_game_cheat(game, 0, NDL_CHEAT_GOD), "STSTR_DQDOFF");
    assert_int_equal(hold_until(game, IDLE, NDL_EVENT_DEATH, 200).player, 0);
    ndl_game_free(game);
    clear_table(t);
}

// Returns the tics until the par time stops counting.
static uint32_t watch_tally(const char *patch, int32_t par)
{
    table t = set_patched_table(rooms_with_special(WALK_EXIT), patch);
    ndl_game *game = start_game(t, (ndl_rules){0});
    hold_until(game, RUN, NDL_EVENT_LEVEL_FINISHED, 70);
    hold(game, IDLE, 1);
    assert_int_equal(ndl_game_phase(game), NDL_PHASE_TALLY);
    assert_int_equal(ndl_game_intermission(game)->shown.par_seconds, -1);
    while (ndl_game_intermission(game)->shown.par_seconds != par && ndl_game_tic(game) < 999)
        hold(game, IDLE, 1);
    assert_int_equal(ndl_game_intermission(game)->shown.par_seconds, par);
    uint32_t tics = ndl_game_intermission(game)->tics;
    ndl_game_free(game);
    clear_table(t);
    return tics;
}

TEST(a_patched_par_time_is_shown_but_takes_no_longer_to_count)
{
    assert_int_equal(watch_tally("[PARS]\npar 1 900\n", 900), watch_tally("", 30));
}

TEST(a_missing_next_map_fails_by_name)
{
    table t = set_table(NULL, rooms_with_special(WALK_EXIT), NULL);
    ndl_game *game = start_game(t, (ndl_rules){0});
    hold_until(game, RUN, NDL_EVENT_LEVEL_FINISHED, 70);
    ndl_error err = {0};
    for (int tic = 0;
         tic < 99 &&
         !ndl_game_step(game, (ndl_command[NDL_MAX_PLAYERS]){tic % 2 ? USE : IDLE}, &err);)
        tic++;
    assert_int_equal(err.status, NDL_ERROR_NOT_FOUND);
    assert_contains(err.message, "no map MAP02");
    ndl_game_free(game);
    clear_table(t);
}

static void assert_refused(const ndl_wad *wad, ndl_rules rules, const char *words)
{
    table t = set_table(NULL, wad, NULL);
    ndl_game *game;
    ndl_error err;
    assert_int_not_equal(ndl_game_create(t.content, &rules, (ndl_listener){0}, &game, &err),
                         NDL_OK);
    assert_null(game);
    assert_contains(err.message, words);
    clear_table(t);
}

TEST(impossible_rules_and_missing_starts_are_refused)
{
    const ndl_wad *wad = wad_of_sketch(sketch_arena(256));
    assert_refused(wad, (ndl_rules){.skill = 6}, "no skill 6");
    assert_refused(wad, (ndl_rules){.map = 2}, "no map MAP02");
    assert_refused(wad, (ndl_rules){.players = 16}, "four players");
    assert_refused(wad, (ndl_rules){.players = 3}, "MAP01: there is no start");
}

TEST(a_deathmatch_ends_at_its_time_limit_and_goes_on_without_a_player_who_left)
{
    sketch s = sketch_arena(512);
    sketch_thing(&s, (point){64, 64}, START_2);
    table t = set_table(NULL, wad_of_sketch(s), NULL);
    ndl_game *game =
        start_game(t, (ndl_rules){.players = 3, .mode = NDL_MODE_DEATHMATCH, .time_limit = 50});
    ndl_game_drop_player(game, 0);
    ndl_game_drop_player(game, 1);
    hold_until(game, RUN, NDL_EVENT_LEVEL_FINISHED, 99);
    assert_int_equal(ndl_game_tic(game), 50);
    assert_int_equal(first_body(game)->x, 64 * NDL_UNIT);
    assert_true(ndl_world_player(ndl_game_world(game), 1)->flags & NDL_PLAYER_PRESENT);
    ndl_game_free(game);
    clear_table(t);
}

TEST(slots_are_reused_so_a_long_fight_needs_no_more)
{
    table t = set_patched_table(wad_of_sketch(sketch_arena(256)), "Weapon 1\nAmmo type = 5\n");
    ndl_game *game = start_game(t, (ndl_rules){0});
    hold(game, FIRE, 14 * 1000);
    uint32_t slots;
    ndl_world_objects(ndl_game_world(game), &slots);
    assert_true(first_player(game)->refires > 900);
    assert_in_range(slots, 3, 100);
    ndl_game_free(game);
    clear_table(t);
}

static ndl_shot shot_of(ndl_camera *camera, const ndl_game *game, const ndl_game *before,
                        ndl_fixed fraction)
{
    ndl_shot shot;
    ndl_error err;
    assert_ok(ndl_camera_aim(camera, game, 0, before, fraction, &shot, &err));
    return shot;
}

TEST(the_camera_glides_between_tics_but_not_through_a_teleport)
{
    sketch s = sketch_two_rooms();
    s.map.lines[3].special = WALK_TELEPORT;
    s.map.lines[3].tag = s.map.sectors[1].tag = 1;
    sketch_thing(&s, (point){450, 50}, TELEPORT_SPOT);
    table t = set_table(NULL, wad_of_sketch(s), NULL);
    ndl_game *game = start_game(t, (ndl_rules){0}), *before = start_game(t, (ndl_rules){0});
    ndl_camera *camera;
    ndl_error err;
    assert_ok(ndl_camera_create(t.content, NULL, &camera, &err));
    assert_true(shot_of(camera, game, NULL, 0).is_new_scene);
    hold(game, RUN, 1);
    while (first_body(game)->x < 300 * NDL_UNIT && ndl_game_tic(game) < 99) {
        assert_ok(ndl_game_assign(before, game, &err));
        hold(game, RUN, 1);
        ndl_fixed from = first_body(before)->x, to = first_body(game)->x;
        ndl_shot shot = shot_of(camera, game, before, NDL_UNIT / 2);
        assert_false(shot.is_new_scene);
        assert_int_equal(shot.view.x, to == 450 * NDL_UNIT ? to : from + (to - from) / 2);
    }
    assert_int_equal(first_body(game)->x, 450 * NDL_UNIT);
    ndl_camera_free(camera);
    ndl_game_free(before);
    ndl_game_free(game);
    clear_table(t);
}

TEST(the_scene_has_switches_scrolling_and_animation)
{
    sketch s = sketch_arena(128);
    s.map.lines[0].special = SCROLLER;
    s.map.lines[2].special = SWITCH_LIGHT;
    s.map.sides[2].middle = "SW1COMP";
    table t = set_table("freedoom2", wad_of_sketch(s), NULL);
    const ndl_assets *assets = ndl_content_assets(t.content);
    ndl_game *game = start_game(t, (ndl_rules){0});
    ndl_camera *camera;
    ndl_error err;
    assert_ok(ndl_camera_create(t.content, NULL, &camera, &err));
    uint32_t slime = ndl_assets_find_flat(assets, "NUKAGE1"),
             first = shot_of(camera, game, NULL, 0).scene->flat_frames[slime];
    hold(game, RUN, 8);
    hold(game, USE, 1);
    const ndl_scene *scene = shot_of(camera, game, NULL, 0).scene;
    assert_int_equal(scene->sides[0].x_offset, 9 * NDL_UNIT);
    assert_int_equal(scene->sides[2].middle, ndl_assets_find_texture(assets, "SW2COMP"));
    assert_int_equal(scene->sectors[0].light, 255);
    assert_int_equal(scene->flat_frames[slime], slime + (first - slime + 1) % 3);
    hold(game, IDLE, NDL_TICS_PER_SECOND);
    assert_int_equal(shot_of(camera, game, NULL, 0).scene->sides[2].middle,
                     ndl_assets_find_texture(assets, "SW1COMP"));
    ndl_camera_free(camera);
    ndl_game_free(game);
    clear_table(t);
}

TEST(the_example_plays_copies_and_draws)
{
    char program[4096];
    snprintf(program, sizeof program, "%.*s/examples/snapshot",
             (int)(strrchr(PROGRAM_PATH, '/') - PROGRAM_PATH), PROGRAM_PATH);
    run_result run = run_program(
        (const char *const[]){program, freedoom_path("freedoom2"), scratch_path("view.png"), NULL});
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "tic 25: a shot\ntic 25: a shot\nhealth 100, bullets 49\n");
    ndl_buffer picture = read_file(scratch_path("view.png"));
    assert_true(picture.size > 20000); // A blank one packs into a few hundred bytes.
    ndl_buffer_free(&picture);
}

static ndl_status play_copy_save_and_draw(void *stack, ndl_error *err)
{
    static uint8_t pixels[NDL_CLASSIC_WIDTH * NDL_CLASSIC_HEIGHT];
    const ndl_image image = {NDL_PIXELS_INDEXED, NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT,
                             NDL_CLASSIC_WIDTH, pixels};
    ndl_content *content = NULL;
    ndl_game *game = NULL, *copy = NULL, *restored = NULL;
    ndl_camera *camera = NULL;
    ndl_buffer saved = {0};
    bool failed = ndl_content_load(stack, NULL, &content, err) ||
                  ndl_game_create(content, NULL, (ndl_listener){0}, &game, err);
    for (int tic = 0; tic < 60 && !failed; tic++)
        failed = ndl_game_step(
            game,
            (ndl_command[NDL_MAX_PLAYERS]){{.forward = RUN_SPEED, .buttons = NDL_BUTTON_FIRE}},
            err);
    failed =
        failed || ndl_game_copy(game, &copy, err) || ndl_game_save(copy, &saved, err) ||
        ndl_game_restore(content, ndl_buffer_bytes(saved), (ndl_listener){0}, &restored, err) ||
        ndl_camera_create(content, NULL, &camera, err) ||
        ndl_camera_draw(camera, restored, 0, &image, err);
    ndl_camera_free(camera);
    ndl_buffer_free(&saved);
    ndl_game_free(restored);
    ndl_game_free(copy);
    ndl_game_free(game);
    ndl_content_free(content);
    return failed ? err->status : NDL_OK;
}

TEST(every_failed_allocation_is_survived)
{
    enum { WALK_LIFT = 88 };
    const ndl_wad *wad = built_with(rooms_with_special(WALK_LIFT), (ndl_build_options){0});
    table t = set_patched_table(wad, "[STRINGS]\nGOTARMOR = Mail\nText 4 4\nTROOGHUL\n");
    assert_survives_failed_allocations(play_copy_save_and_draw, t.stack);
    clear_table(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pickup_gives_a_message_a_gold_flash_and_a_count),
        cmocka_unit_test(a_shot_is_heard_from_the_shooter_and_a_secret_names_its_sector),
        cmocka_unit_test(a_locked_door_asks_for_its_key_and_the_cheat_supplies_it),
        cmocka_unit_test(cheats_toggle_god_mode_clipping_and_powers),
        cmocka_unit_test(a_patched_par_time_is_shown_but_takes_no_longer_to_count),
        cmocka_unit_test(a_missing_next_map_fails_by_name),
        cmocka_unit_test(impossible_rules_and_missing_starts_are_refused),
        cmocka_unit_test(a_deathmatch_ends_at_its_time_limit_and_goes_on_without_a_player_who_left),
        cmocka_unit_test(slots_are_reused_so_a_long_fight_needs_no_more),
        cmocka_unit_test(the_camera_glides_between_tics_but_not_through_a_teleport),
        cmocka_unit_test(the_scene_has_switches_scrolling_and_animation),
        cmocka_unit_test(the_example_plays_copies_and_draws),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

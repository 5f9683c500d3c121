// Each finding is as severe as a player is likely to meet it.
#include <stdio.h>

#include "check/trial.h"
#include "nodeline/defs.h"
#include "nodeline/limits.h"
#include "nodeline/waivers.h"
#include "wad/wad_files.h"

enum { ERROR = NDL_SEVERITY_ERROR, WARNING = NDL_SEVERITY_WARNING, NOTE = NDL_SEVERITY_NOTE };

static const ndl_limits_options quick = {.effort = 10};

static void search(trial *t)
{
    t->options.no_limits = false;
    t->options.limits = &quick;
}

// Squares that differ in their light, so that each takes a visplane above and one below.
static void add_tiles(trial *t, point corner, int count, int around)
{
    for (int i = 0; i < count; i++) {
        int tile = trial_island(t, (point){corner.x + i % 7 * 30, corner.y + i / 7 * 30}, 20, 0,
                                128, around);
        trial_sector(t, tile)->light = 1 + i;
    }
}

static int add_hall(trial *t, int y)
{
    int hall = sketch_sector(&t->s, 0, 128);
    sketch_box(&t->s, (point){0, y}, (point){640, y + 400}, hall, NO_SECTOR);
    add_tiles(t, (point){400, y + 60}, 56, hall);
    search(t);
    return hall;
}

static void teleport_into(trial *t, int hall, int y)
{
    trial_sector(t, hall)->tag = hall;
    trial_thing(t, 40, y + 200, DESTINATION);
    trial_special(
        t, sketch_line(&t->s, (point){120 + y / 100, 40}, (point){120 + y / 100, 90}, WEST, WEST),
        TELEPORT, hall);
}

TEST(an_overflow_is_an_error_only_where_a_lone_player_can_stand)
{
    enum { NOBODY, DEATHMATCH, DEATHMATCH_ASKED_FOR, LONE };
    static const int severities[] = {NO_FINDING, WARNING, ERROR, ERROR};
    for (int who = NOBODY; who <= LONE; who++) {
        trial t = trial_new();
        int hall = add_hall(&t, 1000);
        if (who == LONE)
            teleport_into(&t, hall, 1000);
        else if (who != NOBODY)
            trial_thing(&t, 40, 1200, NDL_DEATHMATCH_START);
        t.options.multiplayer = who == DEATHMATCH_ASKED_FOR;
        assert_int_equal(trial_severity(t, "visplane-limit"), severities[who]);
    }
}

static trial two_halls(void)
{
    trial t = trial_new();
    teleport_into(&t, add_hall(&t, 1000), 1000);
    teleport_into(&t, add_hall(&t, 1500), 1500);
    return t;
}

TEST(each_hall_is_a_hot_spot_and_a_waiver_for_one_hides_no_other)
{
    trial t = two_halls();
    ndl_check *check = trial_check(&t);
    assert_int_equal(check->totals[ERROR], 2);
    const ndl_finding *first = finding_of(check, "visplane-limit");
    assert_true((first[0].y < UNITS(1450)) != (first[1].y < UNITS(1450)));
    ndl_writer text = {0};
    ndl_write_format(&text, "visplane-limit MAP01 sector %u", first->index);
    ndl_check_free(check);

    ndl_waivers *waivers;
    ndl_error err;
    assert_ok(ndl_waivers_parse("w.txt", kept_bytes(&text), &waivers, &err));
    t = two_halls();
    t.options.waivers = waivers;
    check = trial_check(&t);
    assert_true(check->totals[ERROR] == 1 && check->waived == 1);
    ndl_check_free(check);
    ndl_waivers_free(waivers);
}

// A long room whose far half nobody can enter, with shutters in a row before its tiles.
static trial behind_shutters(int count, int special)
{
    trial t = {.s = sketch_new(), .options.threads = 1};
    int room = sketch_sector(&t.s, 0, 128), before = room, x = 128;
    sketch_line(&t.s, (point){0, 0}, (point){0, 400}, room, NO_SECTOR);
    for (int i = 0; i <= count; i++, x += 8) {
        int next = sketch_sector(&t.s, 0, i < count ? 0 : 128), west = i ? x - 8 : 0;
        sketch_line(&t.s, (point){west, 400}, (point){x, 400}, before, NO_SECTOR);
        sketch_line(&t.s, (point){x, 0}, (point){west, 0}, before, NO_SECTOR);
        trial_line(&t, sketch_line(&t.s, (point){x, 400}, (point){x, 0}, before, next))->flags |=
            NDL_LINE_BLOCKING;
        before = next;
        trial_sector(&t, next)->tag = i < count ? next : 0;
        if (i < count)
            trial_special(&t,
                          sketch_line(&t.s, (point){40 + i, 20}, (point){40 + i, 60}, room, room),
                          special, next);
    }
    const point corners[] = {{x - 8, 400}, {640, 400}, {640, 0}, {x - 8, 0}};
    for (int i = 0; i < 3; i++)
        sketch_line(&t.s, corners[i], corners[i + 1], before, NO_SECTOR);
    add_tiles(&t, (point){400, 60}, 56, before);
    trial_thing(&t, 64, 200, 1);
    search(&t);
    return t;
}

TEST(one_door_may_be_caught_open_but_two_at_once_make_a_warning)
{
    enum { OPEN_AND_CLOSE = 90, OPEN_FOR_GOOD = 86 };
    static const int cases[][3] = {
        {1, OPEN_AND_CLOSE, ERROR}, {3, OPEN_AND_CLOSE, WARNING}, {3, OPEN_FOR_GOOD, ERROR}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = behind_shutters(cases[i][0], cases[i][1]);
        // A door opens to its neighbours' ceilings, so the middle one of three is a gap.
        if (cases[i][0] == 3) {
            trial_sector(&t, 2)->ceiling = UNITS(128);
            trial_sector(&t, 2)->tag = 0;
        }
        ndl_check *check = trial_check(&t);
        const ndl_finding *f = finding_of(check, "visplane-limit");
        require(f);
        assert_int_equal(f->severity, cases[i][2]);
        assert_contains(f->message, cases[i][0] == 1 ? "once sector 1 has moved"
                                                     : "once sectors 1, 3 have moved");
        assert_int_equal(strstr(f->message, "several doors") != NULL, cases[i][2] == WARNING);
        ndl_check_free(check);
    }
}

static void assert_hot_spots_reproduce(const ndl_map_check *map, const ndl_assets *assets,
                                       uint32_t seen[])
{
    ndl_error err;
    for (const ndl_hot_spot *spot = map->limits->hot_spots;
         spot < map->limits->hot_spots + map->limits->hot_spot_count; spot++) {
        ndl_scene *scene;
        assert_ok(ndl_scene_of_map(map->map, map->tree, assets, &scene, &err));
        for (uint32_t i = 0; i < spot->peak.move_count; i++)
            ndl_scene_move_sector(scene, spot->peak.moves[i]);
        for (int is_full = 0; is_full < 2 && spot->counter == NDL_VISPLANES; is_full++) {
            ndl_render_options options = {NDL_CLASSIC_WIDTH,
                                          is_full ? NDL_CLASSIC_HEIGHT : NDL_HEIGHT_OVER_STATUS_BAR,
                                          .precision = NDL_PRECISION_EXACT};
            ndl_renderer *renderer;
            ndl_counts counts;
            assert_ok(ndl_renderer_create(scene, assets, &options, &renderer, &err));
            assert_ok(ndl_render_count_capped(renderer, &spot->peak.view, 256, &counts, &err));
            if (is_full == !!(spot->needs & NDL_NEEDS_FULL_SCREEN))
                assert_int_equal(counts.of[NDL_VISPLANES], spot->peak.count);
            else if (!is_full)
                assert_true(counts.of[NDL_VISPLANES] <= spot->peak.limit);
            ndl_renderer_free(renderer);
        }
        assert_true(spot->peak.count > spot->peak.limit);
        seen[spot->needs] += spot->counter == NDL_VISPLANES;
        ndl_scene_free(scene);
    }
}

TEST(a_real_maps_hot_spots_overflow_on_the_terms_that_they_state)
{
    ndl_limits_options planes = {.counters = 1 << NDL_VISPLANES};
    ndl_check_options options = {.iwad = freedoom_path("freedoom1"),
                                 .limits = &planes,
                                 .map_names = (const char *[]){"E1M5"},
                                 .map_name_count = 1};
    ndl_check *check;
    ndl_error err;
    assert_ok(ndl_check_files(NULL, 0, &options, &check, &err));
    uint32_t seen[8] = {0};
    assert_hot_spots_reproduce(check->maps, check->assets, seen);
    assert_true(seen[NDL_NEEDS_FULL_SCREEN] && seen[NDL_NEEDS_MOVERS]);
    ndl_check_free(check);
}

TEST(walls_past_the_last_drawseg_split_no_visplanes)
{
    run_result r =
        run_nodeline("check", shared_path("faults/planes-past-drawsegs/planes-past-drawsegs.wad"),
                     "--iwad", freedoom_path("freedoom2"), "--notes");
    assert_int_equal(r.status, 0);
    assert_contains(r.out, "warning: drawseg-limit");
    assert_contains(r.out, "but stops adding walls before it runs out");
}

TEST(a_playtest_marks_an_overflow_that_a_demo_shows_and_the_page_holds_the_demo)
{
    trial t = trial_new();
    teleport_into(&t, add_hall(&t, 1000), 1000);
    add_hall(&t, 1500);
    trial_thing(&t, 40, 1700, NDL_DEATHMATCH_START);
    const char *wad = wad_to_file(trial_wad(&t), "halls.wad"), *page = scratch_path("halls.html");
    sketch_free(&t.s);
    json_t *report = parse_report(run_nodeline("check", wad, "--iwad", trial_iwad(), "--playtest",
                                               "--budget", "1", "--demos", scratch_path("demos"),
                                               "--html", page, "--json")
                                      .out),
           *f;
    size_t i, marked = 0;
    json_array_foreach(json_object_get(report, "findings"), i, f)
    {
        if (strcmp(json_string_value(json_object_get(f, "rule")), "visplane-limit") != 0)
            continue;
        bool is_lone = integer_at(f, "y") < 1450;
        assert_ptr_equal(json_object_get(f, "shown_by_demo"), json_boolean(is_lone));
        char name[100];
        snprintf(name, sizeof name, "demos/%s",
                 is_lone ? json_string_value(json_object_get(f, "demo")) : "none");
        assert_int_equal(file_exists(scratch_path(name)), is_lone);
        marked++;
    }
    assert_int_equal(marked, 2);
    json_decref(report);
    ndl_buffer html = read_file(page);
    assert_non_null(strstr((const char *)html.data,
                           "-overflow-1.lmp\",\"demo\":\"data:application/octet-stream;base64,bQ"));
    ndl_buffer_free(&html);
}

TEST(a_hot_spot_that_one_search_misses_is_found_from_another_versions)
{
    ndl_limits_options thorough = {.counters = 1 << NDL_VISPLANES};
    ndl_check_options options = {.iwad = freedoom_path("freedoom2"),
                                 .limits = &thorough,
                                 .map_names = (const char *[]){"MAP25"},
                                 .map_name_count = 1};
    ndl_check *check;
    ndl_error err;
    assert_ok(ndl_check_files(NULL, 0, &options, &check, &err));
    const ndl_map_check *map = check->maps;
    ndl_limits_options hasty = {.counters = thorough.counters,
                                .effort = 1,
                                .finds_hot_spots = true,
                                .other_version = map->limits};
    ndl_limits *limits;
    assert_ok(ndl_limits_search(map->map, map->tree, check->assets, &hasty, &limits, &err));
    assert_true(limits->hot_spot_count < map->limits->hot_spot_count);
    for (uint32_t i = 0; i < map->limits->hot_spot_count; i++)
        assert_int_not_equal(limits->needs_of_other_version[i], NDL_NONE);
    ndl_limits_free(limits);
    ndl_check_free(check);
}

TEST(the_status_bar_changes_what_limits_counts)
{
    json_int_t counts[2];
    for (int has_bar = 0; has_bar < 2; has_bar++) {
        json_t *report =
            parse_report(run_nodeline("limits", "--iwad", freedoom_path("freedoom2"), "--map",
                                      "MAP01", "--json", has_bar ? "--status-bar" : "--details")
                             .out);
        json_t *peaks =
            json_object_get(json_array_get(json_object_get(report, "maps"), 0), "peaks");
        counts[has_bar] = integer_at(json_object_get(peaks, "visplanes"), "count");
        json_decref(report);
    }
    assert_true(counts[1] < counts[0]);
}

TEST(a_bare_step_of_two_units_between_equal_flats_is_a_note)
{
    static const int cases[][3] = {{2, false, NOTE}, {3, false, WARNING}, {2, true, WARNING}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = trial_new();
        trial_sector(&t, EAST)->floor = UNITS(cases[i][0]);
        trial_sector(&t, EAST)->floor_flat = cases[i][1] ? "FLAT2" : "FLAT1";
        trial_side(&t, (int)trial_line(&t, OPENING)->side[NDL_FRONT])->lower = "-";
        trial_side(&t, (int)trial_line(&t, OPENING)->side[NDL_BACK])->lower = "-";
        assert_int_equal(trial_severity(t, "missing-texture"), cases[i][2]);
    }
}

TEST(a_medusa_round_a_corner_from_a_sound_pipe_is_a_note)
{
    for (int is_hidden = 0; is_hidden < 2; is_hidden++) {
        trial t = trial_corridor(16);
        int y = is_hidden ? 200 : 96;
        const ndl_line *line =
            trial_line(&t, sketch_line(&t.s, (point){800, y}, (point){800, y + 50}, EAST, EAST));
        trial_side(&t, (int)line->side[NDL_BACK])->middle = "LAYERED";
        assert_int_equal(trial_severity(t, "medusa"), is_hidden ? NOTE : ERROR);
    }
}

TEST(a_fatal_sector_that_only_deathmatch_gets_to_is_a_warning)
{
    for (int multiplayer = 0; multiplayer < 2; multiplayer++) {
        trial t = trial_new();
        trial_sector(&t, trial_closet(&t, 0))->special = 15;
        trial_thing(&t, closet_middle(0).x, closet_middle(0).y, NDL_DEATHMATCH_START);
        t.options.multiplayer = multiplayer;
        assert_int_equal(trial_severity(t, "unknown-sector-special"),
                         multiplayer ? ERROR : WARNING);
    }
}

TEST(many_neighbours_at_one_height_do_no_harm)
{
    trial t = trial_new();
    for (int i = 0; i < 7; i++)
        trial_island(&t, (point){20 + 30 * i, 200}, 16, 8, 128, WEST);
    trial_sector(&t, WEST)->tag = 1;
    trial_special(&t, WEST_WALL, RAISE_TO_NEXT, 1);
    assert_int_equal(trial_severity(t, "adjoining-limit"), NOTE);
}

TEST(repeats_of_one_fault_are_folded_and_still_listed)
{
    for (int folds = 0; folds < 2; folds++) {
        trial t = trial_new();
        t.options.fold_repeats = folds;
        for (int wall = SOUTH_WALL; wall <= NORTH_WALL; wall++)
            trial_side(&t, wall)->middle = "SHORT";
        ndl_check *check = trial_check(&t);
        const ndl_finding *f = finding_of(check, "tutti-frutti");
        assert_int_equal(check->totals[WARNING], folds ? 1 : 3);
        assert_int_equal(f->repeat_count, folds ? 2 : 0);
        assert_int_equal((folds ? f->repeats[1] : f[2]).index, NORTH_WALL);
        ndl_check_free(check);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overflow_is_an_error_only_where_a_lone_player_can_stand),
        cmocka_unit_test(each_hall_is_a_hot_spot_and_a_waiver_for_one_hides_no_other),
        cmocka_unit_test(one_door_may_be_caught_open_but_two_at_once_make_a_warning),
        cmocka_unit_test(a_real_maps_hot_spots_overflow_on_the_terms_that_they_state),
        cmocka_unit_test(walls_past_the_last_drawseg_split_no_visplanes),
        cmocka_unit_test(
            a_playtest_marks_an_overflow_that_a_demo_shows_and_the_page_holds_the_demo),
        cmocka_unit_test(a_hot_spot_that_one_search_misses_is_found_from_another_versions),
        cmocka_unit_test(the_status_bar_changes_what_limits_counts),
        cmocka_unit_test(a_bare_step_of_two_units_between_equal_flats_is_a_note),
        cmocka_unit_test(a_medusa_round_a_corner_from_a_sound_pipe_is_a_note),
        cmocka_unit_test(a_fatal_sector_that_only_deathmatch_gets_to_is_a_warning),
        cmocka_unit_test(many_neighbours_at_one_height_do_no_harm),
        cmocka_unit_test(repeats_of_one_fault_are_folded_and_still_listed),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

// The search for the worst views.
#include <stdio.h>

#include "nodeline/limits.h"
#include "render/studio.h"
#include "support/allocations.h"
#include "support/random_map.h"

enum { ACROSS = 13, TILE = 64, DOOR_OPEN_STAY = 31, LIFT = 62, LIFT_TAG = 5 };

static ndl_limits *search(const studio *s, ndl_limits_options options)
{
    ndl_limits *limits;
    ndl_error err;
    options.threads = 1;
    options.effort = options.effort ? options.effort : 25;
    assert_ok(ndl_limits_search(&s->sketch.map, s->tree, s->assets, &options, &limits, &err));
    return limits;
}

static void assert_reproduces(const studio *s, const ndl_limits *limits, ndl_target target)
{
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        const ndl_peak *peak = &limits->peaks[c];
        studio moved = *s;
        ndl_error err;
        assert_ok(ndl_scene_copy(s->scene, &moved.scene, &err));
        for (uint32_t i = 0; i < peak->move_count; i++)
            ndl_scene_move_sector(moved.scene, peak->moves[i]);
        ndl_counts counts = count_view(&moved, peak->view, target);
        assert_int_equal(counts.of[c], peak->count);
        for (ndl_counter other = 0; other < NDL_COUNTER_COUNT; other++)
            assert_true(counts.of[other] <= limits->peaks[other].count);
        ndl_scene_free(moved.scene);
    }
}

// A small room to the west of a hall of tiles, which a player cannot enter for a blocking line.
// Between them is a passage with these heights. Its west line, from the room, is `*line`.
static sketch room_beside_tiles(int floor, int ceiling, ndl_line **line)
{
    sketch s = sketch_tiles(ACROSS);
    int room = sketch_sector(&s, 0, 128), passage = sketch_sector(&s, floor, ceiling);
    s.map.lines[0].flags |= NDL_LINE_TWO_SIDED; // The west wall of the first tile.
    s.map.sides[s.map.lines[0].side[NDL_FRONT]].middle = "-";
    int spare = sketch_line(&s, (point){0, TILE}, (point){0, 0}, passage, NO_SECTOR);
    s.map.lines[0].side[NDL_BACK] = s.map.lines[spare].side[NDL_FRONT];
    s.map.sides[s.map.lines[0].side[NDL_BACK]].middle = "-";
    s.map.line_count--;
    sketch_line(&s, (point){0, 0}, (point){-16, 0}, passage, NO_SECTOR);
    sketch_line(&s, (point){-16, TILE}, (point){0, TILE}, passage, NO_SECTOR);
    sketch_line(&s, (point){-16, 0}, (point){-200, 0}, room, NO_SECTOR);
    sketch_line(&s, (point){-200, 0}, (point){-200, TILE}, room, NO_SECTOR);
    sketch_line(&s, (point){-200, TILE}, (point){-16, TILE}, room, NO_SECTOR);
    int between = sketch_line(&s, (point){-16, TILE}, (point){-16, 0}, room, passage);
    *line = &s.map.lines[between];
    s.map.things[0].x = ndl_from_units(-100);
    return s;
}

#define PASSAGE (ACROSS * ACROSS + 1)

TEST(ratings_change_past_75_90_and_100_percent)
{
    const uint32_t counts[] = {96, 97, 115, 116, 128, 129};
    const char *const names[] = {"Safe", "Warning", "Warning", "Critical", "Critical", "Danger"};
    for (size_t i = 0; i < NDL_COUNT(counts); i++)
        assert_string_equal(ndl_rating_name(ndl_rate(counts[i], 128)), names[i]);
}

TEST(the_search_beats_a_fine_grid_and_each_target_has_its_own_limits)
{
    studio s;
    open_studio(&s, sketch_tiles(9), NDL_NODES_VANILLA);
    ndl_renderer *renderer;
    ndl_error err;
    uint32_t best = 0;
    assert_ok(ndl_renderer_create(s.scene, NULL, NULL, &renderer, &err));
    for (int i = 0; i < 17 * 17 * 8; i++) {
        ndl_view view = view_at(21 + i / 8 % 17 * 32, 27 + i / 8 / 17 * 32, 41, 45 * i);
        assert_ok(ndl_render_count(renderer, &view, &s.counts, &err));
        best = NDL_MAX(best, s.counts.of[NDL_VISPLANES]);
    }
    ndl_renderer_free(renderer);

    const ndl_target targets[] = {NDL_TARGET_VANILLA, NDL_TARGET_STRIFE, NDL_TARGET_BOOM};
    const ndl_rating ratings[] = {NDL_RATING_DANGER, NDL_RATING_WARNING, NDL_RATING_SAFE};
    for (size_t i = 0; i < NDL_COUNT(targets); i++) {
        ndl_limits *limits = search(&s, (ndl_limits_options){.target = targets[i]});
        assert_true(limits->peaks[NDL_VISPLANES].count >= best);
        assert_int_equal(limits->rating, ratings[i]);
        ndl_limits_free(limits);
    }
    close_studio(&s);
}

TEST(hexens_eye_is_higher)
{
    studio s;
    open_studio(&s, sketch_tiles(2), NDL_NODES_VANILLA);
    ndl_limits *limits = search(&s, (ndl_limits_options){.target = NDL_TARGET_HEXEN});
    assert_int_equal(limits->peaks[NDL_VISPLANES].view.z, 48 * NDL_UNIT);
    assert_int_equal(limits->peaks[NDL_VISSPRITES].limit, 192);
    assert_contains(limits->peaks[NDL_VISPLANES].arguments, " --target hexen");
    ndl_limits_free(limits);
    close_studio(&s);
}

TEST(a_hall_that_no_player_can_reach_or_see_counts_only_with_anywhere)
{
    ndl_line *line;
    studio s;
    open_studio(&s, room_beside_tiles(0, 0, &line), NDL_NODES_VANILLA);
    for (int anywhere = false; anywhere <= true; anywhere++) {
        ndl_limits *limits = search(&s, (ndl_limits_options){.anywhere = anywhere});
        assert_int_equal(limits->rating, anywhere ? NDL_RATING_DANGER : NDL_RATING_SAFE);
        assert_int_equal(limits->reachable_only, !anywhere);
        ndl_limits_free(limits);
    }
    close_studio(&s);
}

static void assert_overflow_needs_move(sketch map, ndl_sector_move move)
{
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    ndl_limits *limits = search(&s, (ndl_limits_options){0});
    const ndl_peak *peak = &limits->peaks[NDL_VISPLANES];
    assert_int_equal(peak->rating, NDL_RATING_DANGER);
    assert_true(peak->view.x <= -16 * NDL_UNIT);
    require(peak->move_count == 1);
    assert_memory_equal(peak->moves, &move, sizeof move);
    char argument[40];
    snprintf(argument, sizeof argument, " --sector %d:0:%d", PASSAGE, ndl_to_units(move.ceiling));
    assert_contains(peak->arguments, argument);
    assert_reproduces(&s, limits, NDL_TARGET_VANILLA);
    ndl_limits_free(limits);

    limits = search(&s, (ndl_limits_options){.is_static = true});
    assert_true(limits->rating == NDL_RATING_SAFE && !limits->peaks[NDL_VISPLANES].move_count);
    ndl_limits_free(limits);
    close_studio(&s);
}

TEST(an_overflow_that_a_door_reveals_is_found_with_that_door_and_no_other)
{
    ndl_line *line;
    sketch map = room_beside_tiles(0, 0, &line);
    line->special = DOOR_OPEN_STAY;
    // A shut pillar at the back of the room is a door too.
    int pillar = sketch_box(&map, (point){-190, 4}, (point){-180, 14}, sketch_sector(&map, 0, 0),
                            PASSAGE - 1);
    flip_line(&map.map, (uint32_t)pillar + 2);
    map.map.lines[pillar + 2].special = DOOR_OPEN_STAY;
    assert_overflow_needs_move(map, (ndl_sector_move){PASSAGE, 0, 124 * NDL_UNIT});
}

TEST(an_overflow_that_a_lift_reveals_is_found)
{
    ndl_line *line;
    sketch map = room_beside_tiles(128, 128, &line);
    line->special = LIFT;
    line->tag = map.map.sectors[PASSAGE].tag = LIFT_TAG;
    assert_overflow_needs_move(map, (ndl_sector_move){PASSAGE, 0, 128 * NDL_UNIT});
}

TEST(the_sectors_and_linedefs_that_cost_most_come_first)
{
    sketch map = sketch_two_rooms();
    for (int y = 20; y < 240; y += 30)
        sketch_box(&map, (point){400, y}, (point){408, y + 8}, NO_SECTOR, 1);
    for (int i = 0; i < 12; i++)
        sketch_thing(&map, (point){i < 9 ? 450 : 200, 100 + i}, 2035);
    map.map.sides[map.map.lines[3].side[NDL_FRONT]].middle = "GRATE";
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    ndl_limits *limits = search(&s, (ndl_limits_options){0});
    const ndl_peak *peaks = limits->peaks;
    assert_int_equal(peaks[NDL_DRAWSEGS].sectors.items[0].index, 1);
    assert_int_equal(peaks[NDL_SOLIDSEGS].sectors.items[0].index, 1);
    assert_memory_equal(peaks[NDL_OPENINGS].lines.items, &((ndl_contributor){3, 960}),
                        sizeof(ndl_contributor));
    assert_memory_equal(peaks[NDL_VISSPRITES].sectors.items, ((ndl_contributor[]){{1, 9}, {0, 3}}),
                        2 * sizeof(ndl_contributor));
    const ndl_contributor *planes = peaks[NDL_VISPLANES].sectors.items;
    assert_int_equal(planes[0].amount + planes[1].amount, peaks[NDL_VISPLANES].count);
    assert_true(!peaks[NDL_VISSPRITES].approximate && peaks[NDL_VISSPRITES].view.things);
    ndl_limits_free(limits);

    ndl_error err;
    ndl_limits_options only_sprites = {.counters = 1 << NDL_VISSPRITES, .threads = 1};
    assert_ok(ndl_limits_search(&s.sketch.map, s.tree, NULL, &only_sprites, &limits, &err));
    assert_true(limits->peaks[NDL_VISSPRITES].approximate &&
                limits->peaks[NDL_VISSPRITES].count == 12);
    assert_int_equal(limits->peaks[NDL_VISPLANES].count, 0);
    ndl_limits_free(limits);
    close_studio(&s);
}

static ndl_counts heat_at(const ndl_heat *heat, const ndl_view *view)
{
    int64_t size = (int64_t)heat->cell_size * NDL_UNIT;
    return heat->cells[((int64_t)view->y - heat->bottom) / size * heat->columns +
                       ((int64_t)view->x - heat->left) / size];
}

TEST(in_random_maps_every_peak_has_standing_room_reproduces_and_tops_the_heat)
{
    int searched = 0;
    for (uint64_t seed = 0; seed < random_map_count(12); seed++) {
        studio s;
        open_studio(&s, sketch_jumble(seed), NDL_NODES_VANILLA);
        ndl_limits *limits =
            search(&s, (ndl_limits_options){.anywhere = true, .effort = 1, .seed = seed});
        assert_reproduces(&s, limits, NDL_TARGET_VANILLA);
        for (ndl_counter c = 0; c < NDL_COUNTER_COUNT && limits->has_standing_room; c++) {
            const ndl_view *view = &limits->peaks[c].view;
            assert_int_not_equal(
                sector_by_linedefs(&s.sketch.map, (ndl_vertex){view->x, view->y}, 0), NDL_NONE);
            assert_int_equal(heat_at(&limits->heat, view).of[c], limits->peaks[c].count);
        }
        searched += limits->has_standing_room;
        ndl_limits_free(limits);
        close_studio(&s);
    }
    assert_true(searched >= 6);
}

TEST(a_player_needs_32_units_of_width_and_56_of_height)
{
    const int rooms[][3] = {{32, 56, true}, {31, 56, false}, {32, 55, false}};
    for (size_t i = 0; i < NDL_COUNT(rooms); i++) {
        sketch map = sketch_new();
        sketch_box(&map, (point){0, 0}, (point){rooms[i][0], 100},
                   sketch_sector(&map, 0, rooms[i][1]), NO_SECTOR);
        sketch_thing(&map, (point){16, 50}, 1);
        studio s;
        open_studio(&s, map, NDL_NODES_VANILLA);
        ndl_limits *limits = search(&s, (ndl_limits_options){0});
        assert_int_equal(limits->has_standing_room, rooms[i][2]);
        assert_int_equal(limits->peaks[NDL_VISPLANES].count, 2);
        ndl_limits_free(limits);
        close_studio(&s);
    }
}

TEST(a_map_as_large_as_coordinates_allow_gets_a_coarser_grid)
{
    sketch map = sketch_new();
    sketch_box(&map, (point){-32768, -32768}, (point){32767, 32767}, sketch_sector(&map, 0, 128),
               NO_SECTOR);
    studio s;
    open_studio(&s, map, NDL_NODES_XGL3);
    ndl_limits *limits = search(&s, (ndl_limits_options){.effort = 1});
    assert_true(limits->heat.cell_size >= 256 && limits->views < 200000);
    assert_int_equal(limits->heat.columns * (uint32_t)limits->heat.cell_size, 65536);
    ndl_limits_free(limits);
    close_studio(&s);
}

static bool cancel_halfway(void *context, uint64_t done, uint64_t total)
{
    (void)context;
    return done <= total / 2;
}

static ndl_status search_briefly(void *context, ndl_error *err)
{
    const studio *s = context;
    ndl_limits *limits;
    ndl_status status =
        ndl_limits_search(&s->sketch.map, s->tree, s->assets,
                          &(ndl_limits_options){.effort = 1, .threads = 1}, &limits, err);
    ndl_limits_free(limits);
    return status;
}

TEST(cancelling_bad_options_and_failed_allocations_are_survived)
{
    sketch map = sketch_two_rooms();
    map.map.sectors[1].ceiling = map.map.sectors[1].floor;
    map.map.lines[3].special = DOOR_OPEN_STAY;
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    ndl_limits *limits;
    ndl_error err;
    ndl_limits_options options = {.progress.report = cancel_halfway};
    assert_int_equal(ndl_limits_search(&s.sketch.map, s.tree, NULL, &options, &limits, &err),
                     NDL_ERROR_CANCELLED);
    assert_null(limits);
    options.effort = NDL_MAX_SEARCH_EFFORT + 1;
    assert_int_equal(ndl_limits_search(&s.sketch.map, s.tree, NULL, &options, &limits, &err),
                     NDL_ERROR_ARGUMENT);
    assert_survives_failed_allocations(search_briefly, &s);
    close_studio(&s);
}

// Its ceilings differ, and are too high to be seen without looking up.
static sketch tall_tiles(void)
{
    sketch s = sketch_tiles(5);
    for (uint32_t i = 0; i < s.map.sector_count; i++) {
        s.map.sectors[i].light = 160;
        s.map.sectors[i].ceiling = ndl_from_units(200 + (int32_t)i % 2 * 8);
    }
    return s;
}

TEST(heretics_worst_view_may_look_up_and_says_so)
{
    studio s;
    open_studio(&s, tall_tiles(), NDL_NODES_VANILLA);
    ndl_limits *doom = search(&s, (ndl_limits_options){.target = NDL_TARGET_VANILLA});
    ndl_limits *heretic = search(&s, (ndl_limits_options){.target = NDL_TARGET_HERETIC});
    const ndl_peak *peak = &heretic->peaks[NDL_VISPLANES];
    assert_int_equal(doom->peaks[NDL_VISPLANES].view.look, 0);
    assert_true(peak->count > doom->peaks[NDL_VISPLANES].count);
    assert_true(peak->view.look > 0 && peak->view.look % 5 == 0);
    assert_contains(peak->arguments, " --look ");
    assert_int_equal(heretic->peaks[NDL_DRAWSEGS].view.look, 0);
    ndl_view level = peak->view;
    level.look = 0;
    assert_true(count_view(&s, level, NDL_TARGET_HERETIC).of[NDL_VISPLANES] < peak->count);
    assert_int_equal(count_view(&s, peak->view, NDL_TARGET_HERETIC).of[NDL_VISPLANES], peak->count);
    assert_int_equal(count_view(&s, peak->view, NDL_TARGET_VANILLA).of[NDL_VISPLANES],
                     count_view(&s, level, NDL_TARGET_VANILLA).of[NDL_VISPLANES]);
    shoot(&s, peak->view, &(ndl_render_options){.target = NDL_TARGET_HERETIC}, NULL);
    assert_int_equal(s.counts.of[NDL_VISPLANES], peak->count);
    ndl_limits_free(heretic);
    ndl_limits_free(doom);
    close_studio(&s);
}

// The passage is too low to go through, and the tiles are level with its floor.
static ndl_limits *search_with_wings(studio *s, int passage_floor, int room_ceiling)
{
    enum { WINGS = 83, ROOM = ACROSS * ACROSS };
    ndl_line *line;
    sketch map = room_beside_tiles(passage_floor, passage_floor + 50, &line);
    for (int i = 0; i < ROOM; i++) {
        map.map.sectors[i].floor = ndl_from_units(passage_floor);
        map.map.sectors[i].ceiling = ndl_from_units(passage_floor + 50);
    }
    map.map.sectors[ROOM].ceiling = ndl_from_units(room_ceiling);
    sketch_thing(&map, (point){-150, TILE / 2}, WINGS);
    open_studio(s, map, NDL_NODES_VANILLA);
    return search(s, (ndl_limits_options){.target = NDL_TARGET_HERETIC});
}

TEST(a_peak_is_in_flight_where_there_is_room_and_it_is_higher_for_that)
{
    studio s;
    ndl_limits *high = search_with_wings(&s, 300, 400);
    const ndl_peak *peak = &high->peaks[NDL_VISPLANES];
    assert_true(peak->is_flying);
    assert_in_range(ndl_to_units(peak->view.z), 300, 350);
    assert_int_equal(count_view(&s, peak->view, NDL_TARGET_HERETIC).of[NDL_VISPLANES], peak->count);
    assert_false(high->peaks[NDL_SOLIDSEGS].is_flying);
    assert_int_equal(high->peaks[NDL_SOLIDSEGS].view.z, NDL_EYE_HEIGHT);
    close_studio(&s);

    ndl_limits *low = search_with_wings(&s, 300, 304);
    assert_in_range(ndl_to_units(low->peaks[NDL_VISPLANES].view.z), 41, 304 - 56 + 41);
    assert_true(low->peaks[NDL_VISPLANES].count < peak->count);
    ndl_limits_free(low);
    ndl_limits_free(high);
    close_studio(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ratings_change_past_75_90_and_100_percent),
        cmocka_unit_test(the_search_beats_a_fine_grid_and_each_target_has_its_own_limits),
        cmocka_unit_test(hexens_eye_is_higher),
        cmocka_unit_test(a_hall_that_no_player_can_reach_or_see_counts_only_with_anywhere),
        cmocka_unit_test(an_overflow_that_a_door_reveals_is_found_with_that_door_and_no_other),
        cmocka_unit_test(an_overflow_that_a_lift_reveals_is_found),
        cmocka_unit_test(the_sectors_and_linedefs_that_cost_most_come_first),
        cmocka_unit_test(in_random_maps_every_peak_has_standing_room_reproduces_and_tops_the_heat),
        cmocka_unit_test(a_player_needs_32_units_of_width_and_56_of_height),
        cmocka_unit_test(a_map_as_large_as_coordinates_allow_gets_a_coarser_grid),
        cmocka_unit_test(cancelling_bad_options_and_failed_allocations_are_survived),
        cmocka_unit_test(heretics_worst_view_may_look_up_and_says_so),
        cmocka_unit_test(a_peak_is_in_flight_where_there_is_room_and_it_is_higher_for_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

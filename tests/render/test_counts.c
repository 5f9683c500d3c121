// The five counters, and the vector code against its scalar twin.
#include "nodeline/defs.h"
#include "render/renderer.h"
#include "render/studio.h"
#include "support/allocations.h"
#include "support/random_map.h"

static void assert_counts(ndl_counts counts, ndl_counts wanted)
{
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        if (counts.of[c] != wanted.of[c])
            fail_test(__FILE__, __LINE__, "%u %s, not %u", counts.of[c], ndl_counter_name(c),
                      wanted.of[c]);
}

// In the order visplanes, drawsegs, openings, vissprites, solidsegs.
#define COUNTS(...) ((ndl_counts){{__VA_ARGS__}})

static ndl_counts counts_of(sketch map, ndl_view view, ndl_target target)
{
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    ndl_counts counts = count_view(&s, view, target);
    close_studio(&s);
    return counts;
}

// Sectors 0, 1 and 2 are bands from west to east, too wide for their sides to be seen.
static sketch bands(void)
{
    sketch s = sketch_new();
    for (int i = 0; i < 3; i++) {
        int own = sketch_sector(&s, 0, 128), west = 100 * i, east = west + 100;
        sketch_line(&s, (point){west, -1000}, (point){west, 1000}, own, i ? own - 1 : NO_SECTOR);
        sketch_line(&s, (point){west, 1000}, (point){east, 1000}, own, NO_SECTOR);
        sketch_line(&s, (point){east, -1000}, (point){west, -1000}, own, NO_SECTOR);
    }
    sketch_line(&s, (point){300, 1000}, (point){300, -1000}, 2, NO_SECTOR);
    return s;
}

#define ALONG_BANDS view_at(10, 0, 41, 0)

TEST(lines_that_change_nothing_cost_nothing)
{
    assert_counts(counts_of(bands(), ALONG_BANDS, NDL_TARGET_VANILLA), COUNTS(2, 1, 0, 0, 2));
}

TEST(a_floor_that_shows_twice_in_a_column_is_split)
{
    sketch map = bands();
    map.map.sectors[1].floor_flat = "NOT_IN_THE_GAME";
    assert_counts(counts_of(map, ALONG_BANDS, NDL_TARGET_VANILLA), COUNTS(4, 3, 0, 0, 2));
}

TEST(a_drop_takes_an_opening_for_each_column_and_a_middle_texture_three)
{
    sketch map = bands();
    map.map.sectors[2].floor = ndl_from_units(-8);
    assert_int_equal(counts_of(map, ALONG_BANDS, NDL_TARGET_VANILLA).of[NDL_OPENINGS], 320);
    map = bands();
    map.map.sides[map.map.lines[3].side[NDL_BACK]].middle = "GRATE";
    assert_int_equal(counts_of(map, ALONG_BANDS, NDL_TARGET_VANILLA).of[NDL_OPENINGS], 960);
}

TEST(a_shut_door_hides_all_that_is_behind_it)
{
    sketch map = bands();
    map.map.sectors[1].ceiling = 0;
    map.map.sectors[2].light = 0;
    sketch_thing(&map, (point){250, 0}, 2035);
    assert_counts(counts_of(map, ALONG_BANDS, NDL_TARGET_VANILLA), COUNTS(2, 1, 320, 0, 2));
}

TEST(heretic_tells_floors_apart_by_any_special_and_hexen_by_those_that_flow)
{
    const struct {
        ndl_target target;
        int special;
        uint32_t visplanes, drawsegs;
    } cases[] = {{NDL_TARGET_VANILLA, 201, 2, 1},
                 {NDL_TARGET_HERETIC, 9, 3, 1},
                 {NDL_TARGET_HEXEN, 201, 3, 2}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        sketch map = bands();
        map.map.sectors[2].special = cases[i].special;
        assert_counts(counts_of(map, ALONG_BANDS, cases[i].target),
                      COUNTS(cases[i].visplanes, cases[i].drawsegs, 0, 0, 2));
    }
}

TEST(each_pillar_that_stands_alone_takes_a_solidseg_and_cuts_the_wall_behind)
{
    sketch map = sketch_new();
    sketch_box(&map, (point){-64, -2000}, (point){1000, 2000}, sketch_sector(&map, 0, 128),
               NO_SECTOR);
    for (int y = -200; y <= 200; y += 100)
        sketch_box(&map, (point){500, y - 10}, (point){510, y + 10}, NO_SECTOR, 0);
    ndl_counts counts = counts_of(map, view_at(0, 0, 41, 0), NDL_TARGET_VANILLA);
    assert_int_equal(counts.of[NDL_SOLIDSEGS], 2 + 5);
    assert_true(counts.of[NDL_DRAWSEGS] >= 5 + 6);
}

TEST(nothing_runs_out_far_beyond_the_originals_limits)
{
    sketch map = sketch_tiles(24);
    for (int i = 0; i < 1500; i++)
        sketch_thing(&map, (point){700 + i % 40 * 8, 700 + i / 40 * 8}, 2035);
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    shoot(&s, view_at(20, 20, 41, 45), NULL, NULL);
    assert_true(s.counts.of[NDL_VISPLANES] >= 2 * 24 * 24 && s.counts.of[NDL_DRAWSEGS] > 1024);
    assert_int_equal(s.counts.of[NDL_VISSPRITES], 1500);
    assert_int_equal(pixels_of(&s, UNDRAWN), 0);
    close_studio(&s);
}

static ndl_counts count_with(ndl_renderer *renderer, const ndl_view *view, ndl_visibility_goal goal)
{
    ndl_error err;
    assert_ok(ndl_visibility_run(&renderer->visibility, view,
                                 (ndl_visibility_request){.goal = goal}, &err));
    return renderer->visibility.frame.counts;
}

// The scalar renderer is new for each place, so this also shows that nothing stale is remembered.
TEST(vector_and_scalar_code_agree_on_counts_in_random_maps)
{
    for (uint64_t seed = 0; seed < random_map_count(30); seed++) {
        studio s;
        open_studio(&s, sketch_jumble(seed), seed % 2 ? NDL_NODES_VANILLA : NDL_NODES_XGL3);
        ndl_render_options window = {.width = seed % 3 ? 320 : 200,
                                     .height = seed % 3 ? 200 : 105,
                                     .precision = NDL_PRECISION_EXACT};
        ndl_renderer *vector, *scalar;
        ndl_error err;
        assert_ok(ndl_renderer_create(s.scene, s.assets, &window, &vector, &err));
        vector->visibility.frame_stamp = UINT32_MAX - 100;
        uint64_t random = seed;
        for (int place = 0; place < 40; place++) {
            assert_ok(ndl_renderer_create(s.scene, s.assets, &window, &scalar, &err));
            scalar->visibility.kernels = ndl_scalar_kernels;
            ndl_view view = random_view(&s, &random);
            for (int turn = 0; turn < 4; turn++, view.angle += NDL_ANGLE_90 + 12345) {
                ndl_counts wanted =
                    count_with(scalar, &view, turn % 2 ? NDL_COUNT_ALL : NDL_PREPARE_TO_DRAW);
                assert_counts(count_with(vector, &view, NDL_COUNT_ALL), wanted);
                wanted.of[NDL_VISPLANES] = 0;
                assert_counts(count_with(vector, &view, NDL_COUNT_ALL_BUT_VISPLANES), wanted);
            }
            ndl_renderer_free(scalar);
        }
        ndl_renderer_free(vector);
        close_studio(&s);
    }
}

// A chain of nodes, each with an empty far side, above the real tree.
TEST(a_tree_half_a_million_nodes_deep_is_walked)
{
    enum { DEPTH = 500000 };
    studio s;
    open_studio(&s, bands(), NDL_NODES_VANILLA);
    ndl_tree deep = *s.tree;
    deep.nodes = calloc(deep.node_count + DEPTH, sizeof *deep.nodes);
    require(deep.nodes);
    memcpy(deep.nodes, s.tree->nodes, deep.node_count * sizeof *deep.nodes);
    ndl_fixed west = ndl_from_units(-500);
    for (int i = 0; i < DEPTH; i++, deep.node_count++, deep.depth++)
        deep.nodes[deep.node_count] = (ndl_node){.x = west,
                                                 .dy = NDL_UNIT,
                                                 .box[NDL_BACK] = {west, 0, west, 0},
                                                 .child = {deep.node_count - 1, NDL_LEAF}};
    s.scene->tree = &deep;
    assert_counts(count_view(&s, ALONG_BANDS, NDL_TARGET_VANILLA), COUNTS(2, 1, 0, 0, 2));
    free(deep.nodes);
    close_studio(&s);
}

static ndl_status set_up_and_draw(void *context, ndl_error *err)
{
    const studio *s = context;
    ndl_scene *scene;
    ndl_image image = {0};
    ndl_counts counts;
    ndl_view view = view_at(20, 20, 41, 45);
    ndl_status status = ndl_scene_of_map(&s->sketch.map, s->tree, s->assets, &scene, err);
    if (!status)
        status = ndl_render_snapshot(
            scene, s->assets, &view,
            &(ndl_snapshot_options){.width = 80, .height = 60, .threads = 1}, &image, &counts, err);
    ndl_image_free(&image);
    ndl_scene_free(scene);
    return status;
}

TEST(failed_allocations_are_survived)
{
    sketch map = sketch_tiles(5);
    sketch_thing(&map, (point){200, 200}, 2035);
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    assert_survives_failed_allocations(set_up_and_draw, &s);
    close_studio(&s);
}

TEST(walls_past_the_cap_split_no_visplanes)
{
    sketch map = bands();
    map.map.sectors[1].floor_flat = "NOT_IN_THE_GAME";
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    ndl_error err;
    ndl_renderer *renderer;
    ndl_view view = ALONG_BANDS;
    assert_ok(ndl_renderer_create(s.scene, s.assets, NULL, &renderer, &err));
    assert_ok(ndl_render_count_capped(renderer, &view, 2, &s.counts, &err));
    assert_counts(s.counts, COUNTS(3, 2, 0, 0, 2));
    ndl_renderer_free(renderer);
    close_studio(&s);
}

TEST(a_scene_has_the_things_that_patched_definitions_number)
{
    sketch map = bands();
    sketch_thing(&map, (point){250, 0}, 4000);
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    assert_int_equal(s.scene->thing_count, 0);
    ndl_error err;
    ndl_defs *defs;
    ndl_scene *patched;
    assert_ok(ndl_defs_create(&defs, &err));
    defs->things[ndl_defs_find_thing(defs, 2035)].map_number = 4000;
    assert_ok(ndl_scene_of_map_with(&s.sketch.map, s.tree, s.assets,
                                    &(ndl_scene_options){.defs = defs}, &patched, &err));
    assert_int_equal(patched->thing_count, 1);
    assert_int_equal(patched->things[0].look.sprite, ndl_assets_find_sprite(s.assets, "BAR1"));
    ndl_scene_free(patched);
    ndl_defs_free(defs);
    close_studio(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_that_change_nothing_cost_nothing),
        cmocka_unit_test(a_floor_that_shows_twice_in_a_column_is_split),
        cmocka_unit_test(a_drop_takes_an_opening_for_each_column_and_a_middle_texture_three),
        cmocka_unit_test(a_shut_door_hides_all_that_is_behind_it),
        cmocka_unit_test(heretic_tells_floors_apart_by_any_special_and_hexen_by_those_that_flow),
        cmocka_unit_test(each_pillar_that_stands_alone_takes_a_solidseg_and_cuts_the_wall_behind),
        cmocka_unit_test(nothing_runs_out_far_beyond_the_originals_limits),
        cmocka_unit_test(vector_and_scalar_code_agree_on_counts_in_random_maps),
        cmocka_unit_test(a_tree_half_a_million_nodes_deep_is_walked),
        cmocka_unit_test(failed_allocations_are_survived),
        cmocka_unit_test(walls_past_the_cap_split_no_visplanes),
        cmocka_unit_test(a_scene_has_the_things_that_patched_definitions_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

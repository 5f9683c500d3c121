// Moving, picking and the overlay.
#include "map/wad_editing.h"
#include "support/allocations.h"
#include "wad/wad_files.h"
#include "walk/strolling.h"

enum { OPENING = 3, LONG_ENOUGH = 60 };

static sketch with_second_room(int floor, int ceiling)
{
    sketch s = sketch_two_rooms();
    s.map.sectors[1].floor = floor * NDL_UNIT;
    s.map.sectors[1].ceiling = ceiling * NDL_UNIT;
    return s;
}

static int x_of(const stroll *s)
{
    return ndl_to_units(s->state->view.x);
}

TEST(a_walker_climbs_24_units_fits_in_56_and_is_stopped_by_anything_else)
{
    const struct {
        int floor, ceiling;
        bool blocking, passes;
    } cases[] = {{24, 128, false, true}, {25, 128, false, false},  {0, 56, false, true},
                 {0, 55, false, false},  {-200, 128, false, true}, {-200, 55, false, false},
                 {0, 128, true, false}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        sketch map = with_second_room(cases[i].floor, cases[i].ceiling);
        map.map.lines[OPENING].flags |= cases[i].blocking ? NDL_LINE_BLOCKING : 0;
        stroll s;
        stroll_open(&s, stroll_save(map, "step.wad"));
        stroll_hold(&s, "w", LONG_ENOUGH);
        stroll_wait(&s, LONG_ENOUGH);
        int wall = cases[i].passes ? 512 : 256;
        assert_in_range(x_of(&s), wall - 17, wall - 16);
        assert_int_equal(s.state->view.z, ((cases[i].passes ? cases[i].floor : 0) + 41) * NDL_UNIT);
        ndl_walk_close(s.walk);
    }
}

TEST(a_walker_slides_along_a_slanting_wall_into_the_corner)
{
    sketch map = sketch_new();
    const point corners[] = {{0, 0}, {0, 300}, {900, 0}};
    sketch_polygon(&map, corners, 3, sketch_sector(&map, 0, 128), NO_SECTOR);
    sketch_thing(&map, (point){32, 200}, 1);
    stroll s;
    stroll_open(&s, stroll_save(map, "wedge.wad"));
    stroll_hold(&s, "w", 2 * LONG_ENOUGH);
    assert_in_range(x_of(&s), 784, 788);
    assert_int_equal(ndl_to_units(s.state->view.y), 16);
    ndl_walk_close(s.walk);
}

TEST(a_walker_who_is_stuck_in_a_wall_can_come_out_but_not_go_through)
{
    stroll s;
    stroll_open(&s, stroll_save(sketch_two_rooms(), "rooms.wad"));
    ndl_walk_go(s.walk, view_at(8, 128, 41, 180));
    stroll_hold(&s, "w", 10);
    assert_int_equal(x_of(&s), 0);
    stroll_hold(&s, "s", 10);
    assert_true(x_of(&s) > 100);
    ndl_walk_close(s.walk);
}

TEST(a_flier_goes_through_walls_stops_at_the_edge_of_the_world_and_can_go_home)
{
    stroll s;
    stroll_open(&s, stroll_save(sketch_two_rooms(), "rooms.wad"));
    stroll_hold(&s, "r", 10);
    stroll_hold(&s, "w", LONG_ENOUGH);
    assert_true(s.state->is_flying && x_of(&s) > 700);
    assert_int_equal(s.state->view.z, 91 * NDL_UNIT);
    ndl_walk_go(s.walk, view_at(32700, 0, 500, 0));
    stroll_hold(&s, "w", LONG_ENOUGH);
    assert_int_equal(s.state->view.x, INT32_MAX);
    stroll_tap(&s, "home");
    stroll_wait(&s, 1);
    assert_true(!s.state->is_flying && x_of(&s) == 64 && s.state->view.z == NDL_EYE_HEIGHT);
    ndl_walk_close(s.walk);
}

static void assert_picks(stroll *s, ndl_view view, int mouse_down, ndl_pick wanted)
{
    ndl_walk_go(s->walk, view);
    ndl_walk_input(s->walk, &(ndl_input){.kind = NDL_INPUT_MOUSE, .y = mouse_down});
    stroll_wait(s, 1);
    const ndl_pick *pick = &s->state->pick;
    assert_int_equal(pick->surface, wanted.surface);
    assert_int_equal(pick->line, wanted.line);
    assert_int_equal(pick->sector, wanted.sector);
    assert_int_equal(pick->behind, wanted.behind);
}

TEST(the_crosshair_finds_each_part_of_a_wall_and_floors_and_ceilings)
{
    stroll s;
    stroll_open(&s, stroll_save(with_second_room(16, 100), "rooms.wad"));
    assert_picks(&s, view_at(64, 128, 10, 0), 0, (ndl_pick){NDL_SURFACE_LOWER, OPENING, 0, 0, 1});
    assert_picks(&s, view_at(64, 128, 110, 0), 0, (ndl_pick){NDL_SURFACE_UPPER, OPENING, 0, 0, 1});
    // Through the opening, to the west wall.
    assert_picks(&s, view_at(400, 128, 57, 180), 0,
                 (ndl_pick){NDL_SURFACE_MIDDLE, 1, 0, 0, NDL_NONE});
    // 400 counts are a slope of 3 in 8, so these land 109 units ahead.
    assert_picks(&s, view_at(64, 128, 41, 0), 400,
                 (ndl_pick){NDL_SURFACE_FLOOR, NDL_NONE, 0, 0, NDL_NONE});
    assert_picks(&s, view_at(140, 128, 41, 0), 400,
                 (ndl_pick){NDL_SURFACE_FLOOR, OPENING, 0, 0, NDL_NONE});
    assert_picks(&s, view_at(200, 128, 59, 0), -400,
                 (ndl_pick){NDL_SURFACE_CEILING, NDL_NONE, 0, 1, NDL_NONE});
    assert_picks(&s, view_at(600, 128, 41, 0), 0,
                 (ndl_pick){NDL_SURFACE_NONE, NDL_NONE, 0, NDL_NONE, NDL_NONE});
    ndl_walk_close(s.walk);
}

TEST(a_udmf_map_with_a_slope_is_walked_as_if_it_were_flat)
{
    const ndl_wad *wad = wad_of_textmap(
        "namespace = \"zdoom\"; thing { x = 50.0; y = 50.0; type = 1; }"
        "vertex { x = 0.0; y = 0.0; } vertex { x = 0.0; y = 400.5; } vertex { x = 400.5; y = 0.0; }"
        "linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 1; v2 = 2; sidefront = 0; }"
        "linedef { v1 = 2; v2 = 0; sidefront = 0; } sidedef { sector = 0; }"
        "sector { heightfloor = 8; heightceiling = 200; texturefloor = \"FLAT1\";"
        "textureceiling = \"FLAT1\"; floorplane_a = 0.6; floorplane_b = 0.0;"
        "floorplane_c = 0.8; floorplane_d = 0.0; }");
    stroll s;
    stroll_open(&s, wad_to_file(wad, "udmf.wad"));
    stroll_hold(&s, "w", 10);
    assert_int_equal(x_of(&s), 166);
    assert_int_equal(s.state->view.z, 49 * NDL_UNIT);
    assert_int_equal(s.state->pick.line, 1);
    ndl_walk_close(s.walk);
}

TEST(the_use_key_opens_a_door_or_lowers_a_lift_and_home_puts_it_back)
{
    const int heights[][2] = {{0, 0}, {64, 128}};
    for (size_t i = 0; i < NDL_COUNT(heights); i++) {
        stroll s;
        stroll_open(&s, stroll_save(with_second_room(heights[i][0], heights[i][1]), "door.wad"));
        stroll_tap(&s, "e");
        stroll_hold(&s, "w", LONG_ENOUGH);
        assert_true(x_of(&s) > 400);
        stroll_tap(&s, "home");
        stroll_hold(&s, "w", LONG_ENOUGH);
        assert_true(x_of(&s) < 256);
        ndl_walk_close(s.walk);
    }
}

static int count_drawn(stroll *s, ndl_frame_size size, int colour)
{
    const ndl_image *frame;
    const ndl_palette *palette;
    ndl_error err;
    stroll_wait(s, 1);
    assert_ok(ndl_walk_draw(s->walk, size, &frame, &palette, &err));
    assert_true(frame->width == size.width && frame->height == size.height);
    int count = 0;
    for (size_t i = 0; i < frame->pitch * frame->height; i++)
        count += frame->pixels[i] == colour;
    return count;
}

TEST(the_counts_are_the_originals_at_any_size_and_v_paints_the_visplanes)
{
    studio reference;
    open_studio(&reference, sketch_tiles(6), NDL_NODES_VANILLA);
    stroll s;
    stroll_open(&s, stroll_save(sketch_tiles(6), "tiles.wad"));
    stroll_hold(&s, "w", 5);
    count_drawn(&s, ndl_frame_size_of(7, 5), FLAT);
    ndl_frame_size wide = ndl_frame_size_of(854, 480);
    int plain = count_drawn(&s, wide, FLAT);
    ndl_counts counts = count_view(&reference, s.state->view, NDL_TARGET_AUTO);
    assert_memory_equal(&s.state->counts, &counts, sizeof counts);
    stroll_wait(&s, LONG_ENOUGH);
    assert_false(s.state->has_changed);
    stroll_tap(&s, "h");
    assert_true(count_drawn(&s, wide, FLAT) > plain);
    stroll_tap(&s, "v");
    assert_true(count_drawn(&s, wide, FLAT) < plain / 10);
    ndl_walk_close(s.walk);
    close_studio(&reference);
}

static ndl_status open_and_draw(void *context, ndl_error *err)
{
    const char *const *paths = context;
    ndl_walk_options options = {paths, 1, paths[1], .search = {.threads = 1}};
    ndl_walk *walk;
    const ndl_image *frame;
    const ndl_palette *palette;
    ndl_status status = ndl_walk_open(&options, &walk, err);
    if (!status)
        status = ndl_walk_draw(walk, ndl_frame_size_of(64, 48), &frame, &palette, err);
    ndl_walk_close(walk);
    return status;
}

TEST(opening_and_drawing_survive_failed_allocations)
{
    const char *paths[] = {stroll_save(sketch_two_rooms(), "rooms.wad"), studio_iwad()};
    assert_survives_failed_allocations(open_and_draw, paths);
}

TEST(a_walk_applies_patches_and_scrolls_booms_floors)
{
    sketch map = sketch_two_rooms();
    sketch_thing(&map, (point){200, 128}, 4000);
    map.map.lines[OPENING].special = 251;
    map.map.lines[OPENING].tag = map.map.sectors[0].tag = 1;
    const char *path = stroll_save(map, "scrolling.wad");
    const char *patch = save_bytes("barrel.deh", text_bytes("Patch File for DeHackEd v3.0\n\n"
                                                            "Thing 31\nID # = 4000\n"));
    ndl_walk_options options = {&path, 1, studio_iwad(), .patches = &patch, .patch_count = 1};
    ndl_walk *walk;
    ndl_error err;
    assert_ok(ndl_walk_open(&options, &walk, &err));
    assert_ok(ndl_walk_update(walk, 1, &err));
    const ndl_scene *scene = ndl_walk_scene(walk);
    assert_int_equal(scene->thing_count, 1);
    assert_int_equal(ndl_abs(scene->effects[0].floor.y_offset), 35 * 8 * NDL_UNIT);
    ndl_walk_close(walk);
}

TEST(a_view_towards_a_wall_faces_it_from_inside_the_map)
{
    const struct {
        point place, eye;
        int degrees;
        uint32_t line;
    } cases[] = {{{0, 128}, {144, 128}, 180, 1},
                 {{512, 128}, {368, 128}, 0, 5},
                 {{256, 128}, {112, 128}, 0, OPENING}}; // From the room that shows its step.
    stroll s;
    stroll_open(&s, stroll_save(with_second_room(64, 128), "towards.wad"));
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        point place = cases[i].place;
        ndl_walk_go(s.walk, ndl_walk_view_towards(s.walk, place.x * NDL_UNIT, place.y * NDL_UNIT));
        stroll_wait(&s, 1);
        assert_in_range(s.state->view.x, cases[i].eye.x * NDL_UNIT - 1,
                        cases[i].eye.x * NDL_UNIT + 1);
        assert_in_range(s.state->view.y, cases[i].eye.y * NDL_UNIT - 1,
                        cases[i].eye.y * NDL_UNIT + 1);
        assert_int_equal(s.state->view.angle, cases[i].degrees ? 0x80000000U : 0);
        assert_int_equal(s.state->pick.line, cases[i].line);
        assert_false(s.state->is_flying);
    }
    ndl_walk_close(s.walk);
}

TEST(a_view_towards_a_place_goes_round_a_pillar_and_is_at_the_place_if_nowhere_sees_it)
{
    sketch map = sketch_new();
    sketch_box(&map, (point){0, 0}, (point){512, 512}, sketch_sector(&map, 0, 128), NO_SECTOR);
    sketch_box(&map, (point){250, 236}, (point){262, 244}, NO_SECTOR, 0);
    sketch_thing(&map, (point){32, 32}, 1);
    stroll s;
    stroll_open(&s, stroll_save(map, "pillar.wad"));
    ndl_view view = ndl_walk_view_towards(s.walk, 256 * NDL_UNIT, 256 * NDL_UNIT);
    assert_true(abs(ndl_to_units(view.x) - 256) > 64 && view.y < 256 * NDL_UNIT);
    view = ndl_walk_view_towards(s.walk, INT32_MAX, INT32_MIN);
    assert_true(view.x == INT32_MAX && view.y == INT32_MIN);
    ndl_walk_close(s.walk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_climbs_24_units_fits_in_56_and_is_stopped_by_anything_else),
        cmocka_unit_test(a_walker_who_is_stuck_in_a_wall_can_come_out_but_not_go_through),
        cmocka_unit_test(a_udmf_map_with_a_slope_is_walked_as_if_it_were_flat),
        cmocka_unit_test(a_walker_slides_along_a_slanting_wall_into_the_corner),
        cmocka_unit_test(a_flier_goes_through_walls_stops_at_the_edge_of_the_world_and_can_go_home),
        cmocka_unit_test(the_crosshair_finds_each_part_of_a_wall_and_floors_and_ceilings),
        cmocka_unit_test(the_use_key_opens_a_door_or_lowers_a_lift_and_home_puts_it_back),
        cmocka_unit_test(the_counts_are_the_originals_at_any_size_and_v_paints_the_visplanes),
        cmocka_unit_test(opening_and_drawing_survive_failed_allocations),
        cmocka_unit_test(a_walk_applies_patches_and_scrolls_booms_floors),
        cmocka_unit_test(a_view_towards_a_wall_faces_it_from_inside_the_map),
        cmocka_unit_test(
            a_view_towards_a_place_goes_round_a_pillar_and_is_at_the_place_if_nowhere_sees_it),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

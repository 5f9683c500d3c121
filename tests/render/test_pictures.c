// What is drawn where. Each test runs at both precisions, on the original's screen.
//
// There, something d units ahead is drawn at 160 / d pixels to the unit, so a wall 160 away has one
// row for each texel and row 100 is level with the eye.
#include "render/studio.h"

static const ndl_render_options *projection;

enum { FAR_WALL = 2, FIRST_BOX_LINE = 4, EYE = 41 };

// The eye is at (0,0), and the east wall is `length` away.
static sketch room_of(int length)
{
    sketch s = sketch_new();
    sketch_box(&s, (point){-64, -512}, (point){length, 512}, sketch_sector(&s, 0, 100), NO_SECTOR);
    return s;
}

// A box whose west face, FIRST_BOX_LINE, is 160 away. The eye sees its back side.
static sketch room_with_box(int floor, int ceiling)
{
    sketch s = room_of(640);
    sketch_box(&s, (point){160, -64}, (point){200, 64}, sketch_sector(&s, floor, ceiling), 0);
    return s;
}

static ndl_side *side_of(sketch *s, int line, int side)
{
    return &s->map.sides[s->map.lines[line].side[side]];
}

static void look_east(studio *s, sketch map, const ndl_draw_options *options)
{
    open_studio(s, map, NDL_NODES_VANILLA);
    shoot(s, view_at(0, 0, EYE, 0), projection, options);
}

// Of the middle column, at a height on a wall 160 away.
static int seen_at_height(const studio *s, int height)
{
    return pixel_at(s, 160, 100 + EYE - height);
}

static void assert_near(int value, int wanted)
{
    assert_true(abs(value - wanted) <= 1);
}

TEST(a_room_has_a_ceiling_a_wall_and_a_floor_and_no_gap)
{
    sketch map = room_of(160);
    map.map.sectors[0].ceiling_flat = "FLAT2";
    studio s;
    look_east(&s, map, NULL);
    assert_int_equal(seen_at_height(&s, 102), OTHER);
    assert_int_equal(seen_at_height(&s, 99), WALL);
    assert_int_equal(seen_at_height(&s, 1), WALL);
    assert_int_equal(seen_at_height(&s, -2), FLAT);
    assert_int_equal(pixels_of(&s, UNDRAWN), 0);
    close_studio(&s);
}

TEST(a_middle_texture_hangs_from_the_ceiling_or_stands_on_the_floor_and_takes_offsets)
{
    const struct {
        uint32_t flags;
        int offset, row;
    } cases[] = {
        {0, 0, 30}, {0, 9, 39}, {NDL_LINE_LOWER_UNPEGGED, 0, 2}, {NDL_LINE_LOWER_UNPEGGED, 20, 22}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        sketch map = room_of(160);
        map.map.lines[FAR_WALL].flags |= cases[i].flags;
        side_of(&map, FAR_WALL, NDL_FRONT)->middle = "SHORT";
        side_of(&map, FAR_WALL, NDL_FRONT)->y_offset = ndl_from_units(cases[i].offset);
        studio s;
        look_east(&s, map, NULL);
        assert_near(seen_at_height(&s, 70), cases[i].row);
        close_studio(&s);
    }
}

TEST(upper_and_lower_textures_follow_their_sector_unless_unpegged)
{
    for (int unpegged = false; unpegged <= true; unpegged++) {
        sketch map = room_with_box(30, 60);
        map.map.lines[FIRST_BOX_LINE].flags |=
            unpegged ? NDL_LINE_UPPER_UNPEGGED | NDL_LINE_LOWER_UNPEGGED : 0;
        side_of(&map, FIRST_BOX_LINE, NDL_BACK)->upper = "ROWS";
        side_of(&map, FIRST_BOX_LINE, NDL_BACK)->lower = "ROWS";
        studio s;
        look_east(&s, map, NULL);
        assert_near(seen_at_height(&s, 80), unpegged ? 20 : 108);
        assert_near(seen_at_height(&s, 10), unpegged ? 90 : 20);
        assert_int_equal(seen_at_height(&s, 45), WALL);
        close_studio(&s);
    }
}

TEST(a_texture_runs_from_the_start_of_its_side_and_flats_are_fixed_to_the_grid)
{
    sketch map = room_of(160);
    side_of(&map, FAR_WALL, NDL_FRONT)->middle = "COLUMNS";
    side_of(&map, FAR_WALL, NDL_FRONT)->x_offset = ndl_from_units(5);
    map.map.sectors[0].floor_flat = "EAST";
    map.map.sectors[0].ceiling_flat = "SOUTH";
    studio s;
    look_east(&s, map, NULL);
    assert_near(pixel_at(&s, 190, 100), (512 + 30 + 5) % 128);
    assert_near(pixel_at(&s, 160, 182), 160 * EYE * 2 / 165 - 64);
    assert_near(pixel_at(&s, 200, 5), 40 * 59 * 2 / 189);
    close_studio(&s);
}

TEST(a_missing_upper_texture_lets_the_ceiling_flood_in_and_between_skies_there_is_no_wall)
{
    for (int sky = false; sky <= true; sky++) {
        sketch map = room_with_box(0, 60);
        side_of(&map, FIRST_BOX_LINE, NDL_BACK)->upper = sky ? "OTHER" : "-";
        map.map.name = ndl_name_of("MAP12");
        for (int i = 0; sky && i < 2; i++)
            map.map.sectors[i].ceiling_flat = "F_SKY1";
        studio s;
        look_east(&s, map, NULL);
        assert_int_equal(seen_at_height(&s, 80), sky ? SKY + 1 : FLAT);
        close_studio(&s);
    }
}

TEST(light_falls_with_distance_and_rises_with_a_flash_and_a_fixed_map_overrides_it)
{
    sketch map = room_of(160);
    side_of(&map, FAR_WALL, NDL_FRONT)->middle = "GLOW";
    map.map.sectors[0].floor_flat = "GLOW";
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    ndl_view view = view_at(10, 0, EYE, 0);
    shoot(&s, view, projection, NULL);
    // Light 160 starts at row 20, less 4 for a wall that runs north and 8 for its nearness.
    assert_int_equal(pixel_at(&s, 160, 100), SHADED + 8);
    assert_int_equal(pixel_at(&s, 160, 150), SHADED + 12);
    assert_int_equal(pixel_at(&s, 160, 199), SHADED + 4);
    shoot(&s, view, projection, &(ndl_draw_options){.extra_light = 1});
    assert_int_equal(pixel_at(&s, 160, 100), SHADED + 4);
    shoot(&s, view, projection, &(ndl_draw_options){.fixed_colormap = NDL_INVERSE_COLORMAP});
    assert_int_equal(pixel_at(&s, 160, 100), SHADED + NDL_INVERSE_COLORMAP);
    assert_int_equal(pixel_at(&s, 160, 199), SHADED + NDL_INVERSE_COLORMAP);
    close_studio(&s);
}

TEST(a_grate_covers_a_thing_behind_it_and_is_covered_by_one_in_front)
{
    for (int x = 150; x <= 170; x += 20) {
        sketch map = room_with_box(0, 100);
        map.map.lines[FIRST_BOX_LINE].flags |= NDL_LINE_LOWER_UNPEGGED;
        side_of(&map, FIRST_BOX_LINE, NDL_BACK)->middle = "GRATE";
        sketch_thing(&map, (point){x, 0}, 2035);
        studio s;
        look_east(&s, map, NULL);
        assert_int_equal(seen_at_height(&s, 8), x < 160 ? BARREL : BARS);
        assert_int_equal(seen_at_height(&s, 24), BARREL);
        assert_int_equal(seen_at_height(&s, 40), WALL);
        assert_int_equal(seen_at_height(&s, 56), BARS);
        assert_int_equal(seen_at_height(&s, 80), FLAT); // It does not repeat.
        close_studio(&s);
    }
}

TEST(a_step_hides_the_feet_of_a_thing_behind_it)
{
    sketch map = room_with_box(30, 100);
    sketch_thing(&map, (point){320, 0}, 3004);
    studio s;
    look_east(&s, map, NULL);
    assert_int_equal(pixel_at(&s, 163, 95), SOLDIER + 2 * 5 + 1);
    assert_int_equal(pixel_at(&s, 163, 110), FLAT);
    assert_int_equal(pixel_at(&s, 163, 115), WALL);
    close_studio(&s);
}

TEST(a_thing_shows_the_rotation_that_faces_the_eye_mirrored_where_its_lump_says)
{
    const int lumps[] = {5, 4, 3, 2, 1, 2, 3, 4};
    for (int i = 0; i < 8; i++) {
        sketch map = room_of(640);
        int soldier = sketch_thing(&map, (point){160, 0}, 3004);
        map.map.things[soldier].angle = 45 * i + 30; // Cut down to a multiple of 45.
        studio s;
        look_east(&s, map, NULL);
        bool mirrored = i > 4;
        assert_int_equal(pixel_at(&s, 150, 100), SOLDIER + 2 * lumps[i] + mirrored);
        assert_int_equal(pixel_at(&s, 170, 100), SOLDIER + 2 * lumps[i] + !mirrored);
        assert_near(pixels_of(&s, SOLDIER + 2 * lumps[i]) / 64, 16);
        close_studio(&s);
    }
}

TEST(a_lamp_is_bright_a_demon_is_lit_and_a_spectre_only_darkens_what_is_behind)
{
    const int types[] = {2028, 3002, 58}, colours[] = {SHADED, SHADED + 12, WALL};
    for (size_t i = 0; i < NDL_COUNT(types); i++) {
        sketch map = room_of(640);
        map.map.sectors[0].floor_flat = "FLAT2";
        sketch_thing(&map, (point){150, 0}, types[i]);
        studio s;
        look_east(&s, map, NULL);
        assert_int_equal(pixel_at(&s, 160, 100), colours[i]);
        int level = 0; // Columns in which the foot of the far wall is where it belongs.
        for (int x = 140; x < 180; x++)
            level += pixel_at(&s, x, 109) == WALL && pixel_at(&s, x, 111) == OTHER;
        assert_true(level < 40);
        close_studio(&s);
    }
}

TEST(only_things_of_skill_4_alone_are_shown_and_none_on_request)
{
    sketch map = room_of(640);
    const uint32_t flags[] = {NDL_SPAWN_HARD, NDL_SPAWN_EASY | NDL_SPAWN_MEDIUM,
                              NDL_SPAWN_HARD | NDL_SPAWN_NOT_SINGLE};
    for (int i = 0; i < 3; i++) {
        int barrel = sketch_thing(&map, (point){160, 40 * i}, 2035);
        map.map.things[barrel].flags = flags[i];
    }
    sketch_thing(&map, (point){160, -40}, 1);
    sketch_thing(&map, (point){160, -80}, 14);
    studio s;
    look_east(&s, map, NULL);
    assert_int_equal(s.counts.of[NDL_VISSPRITES], 1);
    ndl_view view = view_at(0, 0, EYE, 0);
    view.things = false;
    shoot(&s, view, projection, NULL);
    assert_int_equal(pixels_of(&s, BARREL), 0);
    close_studio(&s);
}

TEST(a_weapon_is_drawn_over_the_view_in_its_players_colours)
{
    studio s;
    open_studio(&s, room_of(20), NDL_NODES_VANILLA);
    ndl_weapon_sprite weapon = {
        {.sprite = ndl_assets_find_sprite(s.assets, "PLAY")}, 100 * NDL_UNIT, 180 * NDL_UNIT};
    const int colours[] = {[NDL_STYLE_NORMAL] = GREEN, WALL, 0x65, 0x45, 0x25};
    for (; weapon.look.style <= NDL_STYLE_RED; weapon.look.style++) {
        shoot(&s, view_at(0, 0, EYE, 0), projection,
              &(ndl_draw_options){.weapons = &weapon, .weapon_count = 1});
        assert_int_equal(pixel_at(&s, 84, 148), colours[weapon.look.style]);
        assert_int_equal(pixel_at(&s, 115, 179), colours[weapon.look.style]);
        assert_int_equal(pixel_at(&s, 116, 179), WALL);
        assert_int_equal(pixel_at(&s, 115, 180), WALL);
    }
    close_studio(&s);
}

TEST(animation_swaps_pictures_and_the_lines_in_view_are_reported)
{
    studio s;
    open_studio(&s, room_of(160), NDL_NODES_VANILLA);
    uint32_t textures[16], flats[16];
    for (uint32_t i = 0; i < 16; i++) {
        textures[i] = ndl_assets_find_texture(s.assets, "SKY3");
        flats[i] = ndl_assets_find_flat(s.assets, "FLAT2");
    }
    s.scene->texture_frames = textures;
    s.scene->flat_frames = flats;
    bool seen[4] = {0};
    shoot(&s, view_at(0, 0, EYE, 0), projection, &(ndl_draw_options){.seen_lines = seen});
    assert_int_equal(pixels_of(&s, SKY + 2) + pixels_of(&s, OTHER), 320 * 200);
    assert_memory_equal(seen, ((bool[4]){[FAR_WALL] = true}), sizeof seen);
    close_studio(&s);
}

TEST(a_moved_sector_is_drawn_where_it_is_now_and_carries_its_things)
{
    sketch map = room_with_box(0, 0);
    sketch_thing(&map, (point){170, 0}, 2035);
    studio s;
    look_east(&s, map, NULL);
    assert_int_equal(pixels_of(&s, BARREL), 0);
    ndl_scene_move_sector(s.scene, (ndl_sector_move){1, 30 * NDL_UNIT, 100 * NDL_UNIT});
    shoot(&s, view_at(0, 0, EYE, 0), projection, NULL);
    assert_int_equal(seen_at_height(&s, 55), BARREL);
    assert_int_equal(seen_at_height(&s, 25), WALL);
    close_studio(&s);
}

TEST(each_visplane_can_have_a_colour_of_its_own)
{
    studio s;
    open_studio(&s, sketch_tiles(2), NDL_NODES_VANILLA);
    shoot(&s, view_at(2, 2, 10, 45), projection, &(ndl_draw_options){.colour_visplanes = true});
    int colours = 0;
    for (int colour = 0; colour < NDL_PALETTE_COLOURS; colour++)
        colours += colour != WALL && pixels_of(&s, colour);
    assert_in_range(colours, 4, s.counts.of[NDL_VISPLANES]); // At least the four floors.
    assert_int_equal(pixels_of(&s, FLAT), 0);
    close_studio(&s);
}

TEST(walls_and_sprites_past_a_limit_are_the_far_ones_and_are_left_out)
{
    sketch map = room_with_box(30, 100);
    sketch_thing(&map, (point){100, 60}, 2035);
    sketch_thing(&map, (point){180, 0}, 3004);
    studio s;
    look_east(&s, map, &(ndl_draw_options){.max_vissprites = 1});
    assert_true(pixels_of(&s, BARREL) > 0 && pixels_of(&s, SOLDIER + 10) == 0);
    shoot(&s, view_at(0, 0, EYE, 0), projection, &(ndl_draw_options){.max_drawsegs = 1});
    assert_int_equal(s.counts.of[NDL_DRAWSEGS], 1);
    assert_int_equal(seen_at_height(&s, 15), WALL);
    assert_int_equal(pixel_at(&s, 10, 100), UNDRAWN);
    close_studio(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_has_a_ceiling_a_wall_and_a_floor_and_no_gap),
        cmocka_unit_test(
            a_middle_texture_hangs_from_the_ceiling_or_stands_on_the_floor_and_takes_offsets),
        cmocka_unit_test(upper_and_lower_textures_follow_their_sector_unless_unpegged),
        cmocka_unit_test(a_texture_runs_from_the_start_of_its_side_and_flats_are_fixed_to_the_grid),
        cmocka_unit_test(
            a_missing_upper_texture_lets_the_ceiling_flood_in_and_between_skies_there_is_no_wall),
        cmocka_unit_test(
            light_falls_with_distance_and_rises_with_a_flash_and_a_fixed_map_overrides_it),
        cmocka_unit_test(a_grate_covers_a_thing_behind_it_and_is_covered_by_one_in_front),
        cmocka_unit_test(a_step_hides_the_feet_of_a_thing_behind_it),
        cmocka_unit_test(
            a_thing_shows_the_rotation_that_faces_the_eye_mirrored_where_its_lump_says),
        cmocka_unit_test(a_lamp_is_bright_a_demon_is_lit_and_a_spectre_only_darkens_what_is_behind),
        cmocka_unit_test(only_things_of_skill_4_alone_are_shown_and_none_on_request),
        cmocka_unit_test(a_weapon_is_drawn_over_the_view_in_its_players_colours),
        cmocka_unit_test(animation_swaps_pictures_and_the_lines_in_view_are_reported),
        cmocka_unit_test(a_moved_sector_is_drawn_where_it_is_now_and_carries_its_things),
        cmocka_unit_test(each_visplane_can_have_a_colour_of_its_own),
        cmocka_unit_test(walls_and_sprites_past_a_limit_are_the_far_ones_and_are_left_out),
    };
    static const ndl_render_options exact = {.precision = NDL_PRECISION_EXACT};
    static const ndl_render_options fine = {
        .precision = NDL_PRECISION_FINE, .base_width = 320, .base_height = 200, .threads = 1};
    projection = &exact;
    int failed = cmocka_run_group_tests_name("exact", tests, NULL, NULL);
    projection = &fine;
    return failed + cmocka_run_group_tests_name("fine", tests, NULL, NULL);
}

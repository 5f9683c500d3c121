// Boom's and MBF's drawing: deep water, transfers, translucency, scrolling and animation.
#include "base/hash.h"
#include "nodeline/game.h"
#include "render/studio.h"
#include "support/allocations.h"
#include "support/random_map.h"

// The room is 1,000 units square and 128 high. The eye looks east across it, from x = 100.
enum { ROOM, CONTROL, TAG = 7, EAST_WALL = 2, SPECIAL_LINE = 4, MIDDLE = 160 };

static const ndl_render_options sizes[] = {{.width = 320, .height = 200},
                                           {320, 200, NDL_PRECISION_FINE, 320, 200, .threads = 2}};

// The special's linedef is 64 units long, and runs north.
static sketch tagged_room(int special)
{
    sketch s = sketch_new();
    sketch_box(&s, (point){0, -500}, (point){1000, 500}, sketch_sector(&s, 0, 128), NO_SECTOR);
    sketch_box(&s, (point){-200, 0}, (point){-100, 64}, sketch_sector(&s, 32, 96), NO_SECTOR);
    s.map.sectors[ROOM].tag = s.map.lines[SPECIAL_LINE].tag = TAG;
    s.map.lines[SPECIAL_LINE].special = special;
    return s;
}

static ndl_side *front_of(sketch *s, int line)
{
    return &s->map.sides[s->map.lines[line].side[NDL_FRONT]];
}

static ndl_scene_options rules(ndl_complevel level)
{
    return (ndl_scene_options){.profile = ndl_profile_of(NDL_GAME_DOOM, NDL_EDITION_DOOM2, level)};
}

static void open_with(studio *s, sketch map, ndl_scene_options options)
{
    ndl_error err;
    open_studio(s, map, NDL_NODES_VANILLA);
    ndl_scene_free(s->scene);
    assert_ok(ndl_scene_of_map_with(&s->sketch.map, s->tree, s->assets, &options, &s->scene, &err));
}

static ndl_view eye_at(int z)
{
    return view_at(100, 0, z, 0);
}

TEST(deep_water_shows_the_side_that_the_eye_is_on_with_its_colormap)
{
    sketch map = tagged_room(242);
    map.map.sectors[CONTROL].floor_flat = map.map.sectors[CONTROL].ceiling_flat = "FLAT2";
    front_of(&map, SPECIAL_LINE)->lower = "TINT";
    sketch_thing(&map, (point){260, 0}, 3004);
    studio s;
    open_with(&s, map, rules(NDL_COMPLEVEL_BOOM));
    for (const ndl_render_options *size = sizes; size < sizes + NDL_COUNT(sizes); size++) {
        shoot(&s, eye_at(48), size, NULL); // The surface cuts the soldier at row 116.
        assert_int_equal(pixel_at(&s, MIDDLE, 114) / 10, SOLDIER / 10 + 1);
        assert_int_equal(pixel_at(&s, MIDDLE, 118), FLAT);
        assert_int_equal(pixels_of(&s, UNDRAWN) + pixels_of(&s, OTHER), 0);
        shoot(&s, eye_at(16), size, NULL); // And now at row 84.
        assert_int_equal(pixel_at(&s, MIDDLE, 86) / 10, (SOLDIER + TINTED) / 10 + 1);
        assert_int_equal(pixel_at(&s, MIDDLE, 82), OTHER + TINTED);
        assert_int_equal(pixel_at(&s, MIDDLE, 199), OTHER + TINTED);
        shoot(&s, eye_at(112), size, NULL); // Over the false ceiling, there is no soldier.
        assert_int_equal(pixels_of(&s, OTHER) + pixels_of(&s, WALL), 320 * 200);
    }
    assert_int_equal(count_view(&s, eye_at(112), NDL_TARGET_VANILLA).of[NDL_VISSPRITES], 1);
    close_studio(&s);
}

TEST(the_originals_rules_ignore_booms_linedefs_unless_they_are_a_guess)
{
    studio s;
    open_with(&s, tagged_room(242), rules(NDL_COMPLEVEL_VANILLA));
    assert_null(s.scene->effects);
    close_studio(&s);
    ndl_scene_options guessed = rules(NDL_COMPLEVEL_VANILLA);
    guessed.profile_is_a_guess = true;
    const int specials[] = {48, 223, 242, 251, 260, 272};
    for (size_t i = 0; i < NDL_COUNT(specials); i++) {
        open_with(&s, tagged_room(specials[i]), guessed);
        assert_int_equal(s.scene->effects != NULL, i >= 2);
        close_studio(&s);
    }
}

TEST(light_is_transferred_to_one_plane_and_from_mbf_on_half_of_it_to_things)
{
    for (int n = 0; n < 4; n++) {
        bool to_floor = n % 2, is_mbf = n / 2;
        sketch map = tagged_room(to_floor ? 213 : 261);
        map.map.sectors[ROOM].floor_flat = map.map.sectors[ROOM].ceiling_flat = "GLOW";
        map.map.sectors[ROOM].light = 0;
        map.map.sectors[CONTROL].light = 255;
        sketch_thing(&map, (point){200, 0}, 3002);
        studio s;
        open_with(&s, map, rules(is_mbf ? NDL_COMPLEVEL_MBF : NDL_COMPLEVEL_BOOM));
        shoot(&s, eye_at(64), NULL, NULL);
        assert_int_equal(pixel_at(&s, 0, to_floor ? 199 : 0), SHADED);
        assert_int_equal(pixel_at(&s, 0, to_floor ? 0 : 199), SHADED + 31);
        assert_int_equal(pixel_at(&s, MIDDLE, 100), SHADED + (is_mbf ? 20 : 31));
        close_studio(&s);
    }
}

TEST(translucent_walls_and_things_are_mixed_from_far_to_near)
{
    sketch map = tagged_room(260);
    front_of(&map, SPECIAL_LINE)->middle = "OWNMAP";
    for (int i = 0; i < 2; i++) {
        int line = sketch_line(&map, (point){300 + 100 * i, 50}, (point){300 + 100 * i, -50}, 0, 0);
        front_of(&map, line)->middle = "OTHER";
        map.map.lines[line].special = i ? 0 : 260;
        map.map.lines[line].tag = i ? TAG : 0;
    }
    sketch_thing(&map, (point){350, 0}, 2035);
    studio s;
    open_with(&s, map, rules(NDL_COMPLEVEL_BOOM));
    s.scene->things[0].look.translucent = true;
    for (const ndl_render_options *size = sizes; size < sizes + NDL_COUNT(sizes); size++) {
        shoot(&s, eye_at(16), size, NULL);
        int far = 3 * WALL + OTHER;
        assert_int_equal(pixel_at(&s, MIDDLE, 100), (2 * (2 * far + BARREL) + OTHER) % 256);
        assert_int_equal(pixel_at(&s, MIDDLE + 16, 100), (2 * far + OTHER) % 256);
        assert_int_equal(pixel_at(&s, MIDDLE + 36, 100), (2 * WALL + OTHER) % 256);
    }
    close_studio(&s);
}

TEST(a_transferred_sky_has_the_sidedefs_texture_and_may_be_mirrored)
{
    int left[2];
    for (int n = 0; n < 3; n++) {
        sketch map = tagged_room(n ? 272 : 271);
        map.map.sectors[ROOM].ceiling_flat = "F_SKY1";
        front_of(&map, SPECIAL_LINE)->upper = n < 2 ? "COLUMNS" : "ROWS";
        front_of(&map, SPECIAL_LINE)->y_offset = ndl_from_units(5);
        studio s;
        open_with(&s, map, rules(NDL_COMPLEVEL_MBF));
        shoot(&s, eye_at(41), NULL, NULL);
        if (n < 2)
            left[n] = pixel_at(&s, 100, 10);
        else
            assert_int_equal(pixel_at(&s, 100, 10), 15);
        close_studio(&s);
    }
    assert_in_range(left[1], 57, 59); // It is 20.5 degrees to the left.
    assert_int_equal(left[0], 127 - left[1]);
}

TEST(a_campaign_can_give_a_map_another_sky)
{
    const ndl_campaign_map entry = {.map = ndl_name_of("MAP01"), .sky = ndl_name_of("SKY3")};
    studio s;
    open_with(&s, tagged_room(0),
              (ndl_scene_options){.campaign = &(ndl_campaign){.maps = &entry, .map_count = 1}});
    assert_int_equal(s.scene->sky_texture, ndl_assets_find_texture(s.assets, "SKY3"));
    close_studio(&s);
}

TEST(a_tall_texture_repeats_at_128_rows_only_by_the_originals_rules)
{
    for (int is_boom = 0; is_boom < 2; is_boom++) {
        sketch map = tagged_room(0);
        map.map.sectors[ROOM].ceiling = ndl_from_units(200);
        front_of(&map, EAST_WALL)->middle = "TALL";
        studio s;
        open_with(&s, map, rules(is_boom ? NDL_COMPLEVEL_BOOM : NDL_COMPLEVEL_VANILLA));
        shoot(&s, view_at(900, 0, 50, 0), NULL, NULL);
        assert_int_equal(pixel_at(&s, MIDDLE, 100), is_boom ? 150 : 150 - 128);
        close_studio(&s);
    }
}

// How much the colour of a pixel grows in three tics.
static int change_at(sketch map, int y)
{
    studio s;
    ndl_error err;
    ndl_animator *animator;
    ndl_scene_options options = rules(NDL_COMPLEVEL_MBF21);
    open_with(&s, map, options);
    assert_ok(ndl_animator_create(s.scene, s.assets, &options, &animator, &err));
    int colours[2];
    bool has_changed = false;
    for (uint32_t i = 0; i < 2; i++) {
        has_changed = ndl_animator_show(animator, 3 * i + 1);
        shoot(&s, view_at(800, 20, 41, 0), NULL, NULL);
        colours[i] = pixel_at(&s, MIDDLE, y);
    }
    assert_true(has_changed || colours[0] == colours[1]);
    assert_false(ndl_animator_show(animator, 4));
    ndl_animator_free(animator);
    close_studio(&s);
    return colours[1] - colours[0];
}

TEST(scrollers_move_floors_ceilings_and_walls_at_their_linedefs_rates)
{
    enum { CEILING = 0, WALL_ROW = 100, FLOOR = 199 };
    const struct {
        int special, row, change;
    } cases[] = {{251, FLOOR, 6},   {251, CEILING, 0},  {250, CEILING, 6},   {253, FLOOR, 6},
                 {252, FLOOR, 0},   {246, FLOOR, 0},    {254, WALL_ROW, 6},  {1024, WALL_ROW, -6},
                 {48, WALL_ROW, 3}, {85, WALL_ROW, -3}, {255, WALL_ROW, -12}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        int special = cases[i].special;
        bool is_own = special == 48 || special == 85 || special == 255;
        sketch map = tagged_room(is_own ? 0 : special);
        map.map.sectors[ROOM].floor_flat = map.map.sectors[ROOM].ceiling_flat = "SOUTH";
        map.map.lines[EAST_WALL].tag = TAG;
        map.map.lines[EAST_WALL].special = is_own ? special : 0;
        front_of(&map, EAST_WALL)->middle = "COLUMNS";
        front_of(&map, EAST_WALL)->x_offset = ndl_from_units(4);
        front_of(&map, SPECIAL_LINE)->x_offset = ndl_from_units(16);
        assert_int_equal(change_at(map, cases[i].row), cases[i].change);
    }
}

TEST(the_animated_lump_says_which_flats_change_and_when)
{
    sketch map = tagged_room(0);
    map.map.sectors[ROOM].floor_flat = "SWAP1";
    assert_int_equal(change_at(map, 199), OTHER - FLAT);
}

static ndl_status make_and_draw(void *context, ndl_error *err)
{
    const studio *s = context;
    ndl_scene_options options = rules(NDL_COMPLEVEL_MBF);
    ndl_scene *scene, *copy = NULL;
    ndl_animator *animator = NULL;
    ndl_image image = {0};
    ndl_view view = eye_at(16);
    ndl_status status =
        ndl_scene_of_map_with(&s->sketch.map, s->tree, s->assets, &options, &scene, err);
    if (!status)
        status = ndl_animator_create(scene, s->assets, &options, &animator, err);
    if (!status)
        status = ndl_scene_copy(scene, &copy, err);
    if (!status)
        status =
            ndl_render_snapshot(copy, s->assets, &view,
                                &(ndl_snapshot_options){64, 48, .threads = 1}, &image, NULL, err);
    ndl_image_free(&image);
    ndl_scene_free(copy);
    ndl_animator_free(animator);
    ndl_scene_free(scene);
    return status;
}

TEST(failed_allocations_are_survived)
{
    sketch map = tagged_room(242);
    front_of(&map, SPECIAL_LINE)->lower = "WATERMAP";
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    assert_survives_failed_allocations(make_and_draw, &s);
    close_studio(&s);
}

TEST(the_status_bar_leaves_a_window_with_its_horizon_in_the_middle)
{
    studio s;
    open_studio(&s, tagged_room(0), NDL_NODES_VANILLA);
    ndl_error err;
    ndl_view view = eye_at(64);
    for (uint32_t zoom = 1; zoom <= 2; zoom++) {
        ndl_snapshot_options options = {320 * zoom, 200 * zoom, .status_bar = true};
        assert_ok(ndl_render_snapshot(s.scene, s.assets, &view, &options, &s.image, NULL, &err));
        assert_int_equal(pixel_at(&s, MIDDLE * (int)zoom, 75 * (int)zoom), WALL);
        assert_int_equal(pixel_at(&s, MIDDLE * (int)zoom, 100 * (int)zoom), FLAT);
        assert_int_equal(pixels_of(&s, 0), 320 * 32 * zoom * zoom);
        ndl_image_free(&s.image);
    }
    close_studio(&s);
}

TEST(looking_up_moves_the_world_down_but_not_the_weapon_and_the_sky_does_not_repeat)
{
    enum { SHEAR = 40 };
    sketch map = tagged_room(272);
    map.map.sectors[ROOM].ceiling_flat = "F_SKY1";
    front_of(&map, SPECIAL_LINE)->upper = "ROWS";
    studio s;
    open_with(&s, map, rules(NDL_COMPLEVEL_MBF));
    const ndl_weapon_sprite weapon = {{.sprite = ndl_assets_find_sprite(s.assets, "BAR1")},
                                      ndl_from_units(20),
                                      ndl_from_units(190)};
    for (const ndl_render_options *size = sizes; size < sizes + NDL_COUNT(sizes); size++) {
        ndl_draw_options options = {.weapons = &weapon, .weapon_count = 1};
        uint8_t ahead[200][320];
        shoot(&s, eye_at(41), size, &options);
        memcpy(ahead, s.image.pixels, sizeof ahead);
        options.look_slope = NDL_UNIT * SHEAR / 160;
        shoot(&s, eye_at(41), size, &options);
        for (int y = 0; y < 200; y++) {
            assert_int_equal(pixel_at(&s, MIDDLE, y), y < SHEAR ? 0 : ahead[y - SHEAR][MIDDLE]);
            assert_int_equal(pixel_at(&s, 20, y) == BARREL, ahead[y][20] == BARREL);
        }
        assert_int_equal(pixels_of(&s, BARREL), 32 * 32);
    }
    close_studio(&s);
}

// By the game's own scrollers or, where it has none such, by the map's.
TEST(in_play_floors_scroll_by_booms_rules_and_by_guessed_ones)
{
    sketch map = tagged_room(251);
    sketch_thing(&map, (point){100, 0}, 1);
    const char *path = sketch_save(&map, "scrolling.wad");
    sketch_free(&map);
    ndl_error err;
    ndl_stack *stack;
    assert_ok(ndl_stack_open(&path, 1, &(ndl_stack_options){.iwad = studio_iwad()}, &stack, &err));
    const ndl_complevel levels[] = {NDL_COMPLEVEL_AUTO, NDL_COMPLEVEL_BOOM, NDL_COMPLEVEL_DOOM2};
    for (size_t i = 0; i < NDL_COUNT(levels); i++) {
        ndl_content *content;
        ndl_game *game;
        ndl_camera *camera;
        ndl_shot shot;
        assert_ok(ndl_content_load(stack, &(ndl_content_options){.complevel = levels[i]}, &content,
                                   &err));
        assert_ok(ndl_game_create(content, &(ndl_rules){0}, (ndl_listener){0}, &game, &err));
        assert_ok(ndl_camera_create(content, NULL, &camera, &err));
        for (int tic = 0; tic < 5; tic++) {
            assert_ok(ndl_game_step(game, (ndl_command[NDL_MAX_PLAYERS]){0}, &err));
            assert_ok(ndl_camera_aim(camera, game, 0, NULL, 0, &shot, &err));
        }
        assert_int_equal(shot.scene->effects ? shot.scene->effects[ROOM].floor.y_offset : 0,
                         levels[i] == NDL_COMPLEVEL_DOOM2 ? 0 : 10 * NDL_UNIT);
        ndl_camera_free(camera);
        ndl_game_free(game);
        ndl_content_free(content);
    }
    ndl_stack_close(stack);
}

TEST(random_effects_give_the_same_picture_on_any_number_of_threads)
{
    const int specials[] = {242, 242, 213, 261, 260, 271, 272, 250, 251, 254, 255, 1024};
    for (uint64_t seed = 0; seed < random_map_count(12); seed++) {
        sketch map = sketch_jumble(seed);
        uint64_t random = seed << 32;
        for (uint32_t i = 0; i < map.map.sector_count; i++)
            map.map.sectors[i].tag = (int32_t)(ndl_mix(++random) % 4);
        for (uint32_t i = 0; i < map.map.line_count; i += 2) {
            map.map.lines[i].special = specials[ndl_mix(++random) % NDL_COUNT(specials)];
            map.map.lines[i].tag = (int32_t)(ndl_mix(++random) % 6);
        }
        studio s;
        ndl_error err;
        ndl_animator *animator;
        ndl_scene_options options = rules(NDL_COMPLEVEL_MBF21);
        open_with(&s, map, options);
        assert_ok(ndl_animator_create(s.scene, s.assets, &options, &animator, &err));
        for (int i = 0; i < 6; i++) {
            ndl_view view = random_view(&s, &random);
            ndl_animator_show(animator, (uint32_t)ndl_mix(++random));
            ndl_draw_options look = {.look_slope =
                                         (ndl_fixed)(ndl_mix(++random) % 131072) - NDL_UNIT};
            shoot(&s, view, NULL, &look);
            shoot(&s, view, &(ndl_render_options){555, 203, .threads = 1}, &look);
            uint32_t alone = ndl_image_crc32(&s.image);
            shoot(&s, view, &(ndl_render_options){555, 203, .threads = 3}, &look);
            assert_int_equal(ndl_image_crc32(&s.image), alone);
        }
        ndl_animator_free(animator);
        close_studio(&s);
    }
}

TEST(a_guess_adds_no_effects_to_an_iwads_own_maps)
{
    sketch map = tagged_room(213);
    ndl_buffer file = sketch_encode(&map);
    sketch_free(&map);
    ndl_error err;
    ndl_wad *wad;
    assert_ok(ndl_wad_parse("game.wad", ndl_buffer_bytes(file), NULL, &wad, &err));
    for (int is_iwad = 0; is_iwad < 2; is_iwad++) {
        const ndl_wad *files[] = {wad};
        ndl_stack *stack;
        ndl_content *content;
        assert_ok(ndl_stack_of(is_iwad ? wad : NULL, files, !is_iwad, &stack, &err));
        assert_ok(ndl_content_load(stack, NULL, &content, &err));
        assert_int_equal(ndl_content_scene_options(content).profile_is_a_guess, !is_iwad);
        ndl_content_free(content);
        ndl_stack_close(stack);
    }
    ndl_wad_close(wad);
    ndl_buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deep_water_shows_the_side_that_the_eye_is_on_with_its_colormap),
        cmocka_unit_test(the_originals_rules_ignore_booms_linedefs_unless_they_are_a_guess),
        cmocka_unit_test(light_is_transferred_to_one_plane_and_from_mbf_on_half_of_it_to_things),
        cmocka_unit_test(translucent_walls_and_things_are_mixed_from_far_to_near),
        cmocka_unit_test(a_transferred_sky_has_the_sidedefs_texture_and_may_be_mirrored),
        cmocka_unit_test(a_campaign_can_give_a_map_another_sky),
        cmocka_unit_test(a_tall_texture_repeats_at_128_rows_only_by_the_originals_rules),
        cmocka_unit_test(scrollers_move_floors_ceilings_and_walls_at_their_linedefs_rates),
        cmocka_unit_test(the_animated_lump_says_which_flats_change_and_when),
        cmocka_unit_test(failed_allocations_are_survived),
        cmocka_unit_test(the_status_bar_leaves_a_window_with_its_horizon_in_the_middle),
        cmocka_unit_test(
            looking_up_moves_the_world_down_but_not_the_weapon_and_the_sky_does_not_repeat),
        cmocka_unit_test(in_play_floors_scroll_by_booms_rules_and_by_guessed_ones),
        cmocka_unit_test(random_effects_give_the_same_picture_on_any_number_of_threads),
        cmocka_unit_test(a_guess_adds_no_effects_to_an_iwads_own_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

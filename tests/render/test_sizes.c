// Fine precision at many sizes, and the original's smaller windows.
#include <math.h>

#include "render/studio.h"
#include "support/random_map.h"

static ndl_render_options sized(uint32_t width, uint32_t height)
{
    return (ndl_render_options){.width = width, .height = height, .threads = 1};
}

TEST(pixels_are_square_and_a_wider_picture_sees_more)
{
    sketch map = sketch_new();
    sketch_box(&map, (point){-64, -512}, (point){640, 512}, sketch_sector(&map, 0, 128), NO_SECTOR);
    sketch_thing(&map, (point){160, 0}, 2035);
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    // At 4:3 and 160 units away, a unit is a 320th of the width, and 1.2 times as tall.
    const uint32_t sizes[][2] = {{800, 600}, {1400, 600}, {800, 1000}};
    for (size_t i = 0; i < NDL_COUNT(sizes); i++) {
        ndl_render_options size = sized(sizes[i][0], sizes[i][1]);
        shoot(&s, view_at(0, 0, 41, 0), &size, NULL);
        assert_int_equal(pixels_of(&s, BARREL), 80 * 96);
    }
    close_studio(&s);
}

// The original would put this wall several units out.
TEST(a_very_long_wall_stands_where_it_should_from_any_place_beside_it)
{
    sketch map = sketch_new();
    const point corners[] = {{-15000, -7001}, {15000, 7003}, {15000, -7001}};
    sketch_polygon(&map, corners, 3, sketch_sector(&map, 0, 128), NO_SECTOR);
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    ndl_render_options size = sized(801, 600);
    for (int x = 9000; x < 9040; x += 4) {
        double distance = -7001 + (x + 15000) * 14004.0 / 30000 - 4100;
        shoot(&s, view_at(x, 4100, 41, 90), &size, NULL);
        int foot = (int)ceil(299.5 + 41 * 480 / distance);
        assert_int_equal(pixel_at(&s, 400, foot - 1), WALL);
        assert_int_equal(pixel_at(&s, 400, foot), FLAT);
    }
    close_studio(&s);
}

static int differences(const ndl_image *a, const ndl_image *b)
{
    int count = 0;
    for (size_t i = 0; i < a->pitch * a->height; i++)
        count += a->pixels[i] != b->pixels[i];
    return count;
}

// With steps between sectors, but nothing that the original draws wrongly.
static sketch tidy_random_map(uint64_t seed)
{
    sketch s = random_map(seed);
    for (uint32_t i = 0; i < s.map.sector_count; i++) {
        s.map.sectors[i].floor = ndl_from_units((int32_t)(i * 7 % 30));
        s.map.sectors[i].ceiling = ndl_from_units((int32_t)(100 + i * 11 % 40));
        s.map.sectors[i].floor_flat = i % 2 ? "FLAT1" : "FLAT2";
    }
    return s;
}

// Slime trails come from split vertices that are rounded off their linedefs, as vanilla nodes' are.
TEST(the_picture_has_no_gap_and_hardly_depends_on_the_node_format)
{
    ndl_render_options size = sized(400, 225);
    int views = 0, different = 0;
    for (uint64_t seed = 0; seed < random_map_count(16); seed++) {
        studio rounded, closed;
        open_studio(&rounded, tidy_random_map(seed), NDL_NODES_VANILLA);
        open_studio(&closed, tidy_random_map(seed), NDL_NODES_XGL3);
        uint64_t random = seed;
        for (int i = 0; i < 12; i++) {
            ndl_view view = random_view(&rounded, &random);
            view.z = 60 * NDL_UNIT;
            if (sector_by_linedefs(&rounded.sketch.map, (ndl_vertex){view.x, view.y}, 2) ==
                NDL_NONE)
                continue;
            shoot(&rounded, view, &size, NULL);
            shoot(&closed, view, &size, NULL);
            assert_int_equal(pixels_of(&closed, UNDRAWN), 0);
            assert_int_equal(pixels_of(&rounded, UNDRAWN), 0);
            different += differences(&rounded.image, &closed.image);
            views++;
        }
        close_studio(&rounded);
        close_studio(&closed);
    }
    assert_true(views > 30);
    assert_in_range(different, 0, views * 10);
}

TEST(a_view_window_is_drawn_in_place_and_nothing_round_it_is_touched)
{
    const ndl_render_options windows[] = {
        {.width = 288, .height = 144, .precision = NDL_PRECISION_EXACT},
        {.width = 2, .height = 1, .precision = NDL_PRECISION_EXACT},
        sized(1, 1),
        sized(333, 7),
        sized(5, 190),
        {.width = 300, .height = 160, .base_width = 9000, .base_height = 1, .threads = 1}};
    ndl_error err;
    for (uint64_t seed = 0; seed < random_map_count(24); seed++) {
        const ndl_render_options *window = &windows[seed % NDL_COUNT(windows)];
        studio s;
        ndl_renderer *renderer;
        open_studio(&s, sketch_jumble(seed), NDL_NODES_VANILLA);
        assert_ok(ndl_image_create(NDL_PIXELS_INDEXED, window->width + 2, window->height + 2,
                                   &s.image, &err));
        assert_ok(ndl_renderer_create(s.scene, s.assets, window, &renderer, &err));
        memset(s.image.pixels, UNDRAWN, s.image.pitch * s.image.height);
        ndl_image part = {NDL_PIXELS_INDEXED, window->width, window->height, s.image.pitch,
                          s.image.pixels + s.image.pitch + 1};
        uint64_t random = seed;
        for (int i = 0; i < 25; i++) {
            ndl_view view = random_view(&s, &random);
            assert_ok(ndl_render_draw(renderer, &view, NULL, &part, NULL, &err));
        }
        int inside = 0;
        for (uint32_t y = 0; y < part.height; y++)
            for (uint32_t x = 0; x < part.width; x++)
                inside += part.pixels[y * part.pitch + x] != UNDRAWN;
        assert_true(inside > 0);
        assert_int_equal(pixels_of(&s, UNDRAWN) + inside, s.image.width * s.image.height);
        ndl_renderer_free(renderer);
        close_studio(&s);
    }
}

TEST(sizes_that_cannot_be_drawn_are_refused)
{
    studio s;
    open_studio(&s, sketch_two_rooms(), NDL_NODES_VANILLA);
    ndl_renderer *renderer;
    ndl_error err;
    ndl_render_options size = {.width = 640, .height = 400, .precision = NDL_PRECISION_EXACT};
    assert_int_equal(ndl_renderer_create(s.scene, s.assets, &size, &renderer, &err),
                     NDL_ERROR_ARGUMENT);
    size = sized(NDL_MAX_IMAGE_SIZE + 1, 10);
    assert_int_equal(ndl_renderer_create(s.scene, s.assets, &size, &renderer, &err),
                     NDL_ERROR_LIMIT);
    ndl_view view = ndl_view_from_start(s.scene);
    assert_ok(ndl_renderer_create(s.scene, s.assets, NULL, &renderer, &err));
    assert_ok(ndl_image_create(NDL_PIXELS_INDEXED, 320, 199, &s.image, &err));
    assert_int_equal(ndl_render_draw(renderer, &view, NULL, &s.image, NULL, &err),
                     NDL_ERROR_ARGUMENT);
    ndl_renderer_free(renderer);
    close_studio(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_are_square_and_a_wider_picture_sees_more),
        cmocka_unit_test(a_very_long_wall_stands_where_it_should_from_any_place_beside_it),
        cmocka_unit_test(the_picture_has_no_gap_and_hardly_depends_on_the_node_format),
        cmocka_unit_test(a_view_window_is_drawn_in_place_and_nothing_round_it_is_touched),
        cmocka_unit_test(sizes_that_cannot_be_drawn_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The faults that large pictures are prone to: stray rows, bent edges and seams.
#include <math.h>

#include "render/studio.h"

enum { WIDTH = 1920, HEIGHT = 1081, FOCUS_X = 720, FOCUS_Y = 864, EYE = 41, ROOM_HEIGHT = 128 };

// With an odd height, a row's centre is level with the eye, and edges often fall on centres.
static const ndl_render_options large = {
    .width = WIDTH, .height = HEIGHT, .base_width = 1440, .base_height = 1080, .threads = 1};

static sketch room(const char *texture, const char *flat)
{
    sketch map = sketch_new();
    sketch_box(&map, (point){-512, -512}, (point){512, 512}, sketch_sector(&map, 0, ROOM_HEIGHT),
               NO_SECTOR);
    for (uint32_t i = 0; i < map.map.side_count; i++)
        map.map.sides[i].middle = texture;
    map.map.sectors[0].floor_flat = map.map.sectors[0].ceiling_flat = flat;
    return map;
}

TEST(no_wall_starts_or_ends_with_a_row_from_its_textures_other_end)
{
    studio s;
    open_studio(&s, room("ROWS", "FLAT1"), NDL_NODES_VANILLA);
    const int distances[] = {216, 288, 432, 480, 576, 864}, angles[] = {0, 45, 17};
    for (size_t i = 0; i < NDL_COUNT(distances) * NDL_COUNT(angles); i++) {
        int distance = distances[i / NDL_COUNT(angles)], angle = angles[i % NDL_COUNT(angles)];
        shoot(&s, view_at(512 - distance, 0, 40, angle), &large, NULL);
        for (int x = 0; x < WIDTH; x += 7) {
            int last = -1;
            for (int y = 0; y < HEIGHT; y++) {
                int texel = pixel_at(&s, x, y);
                require(texel == FLAT || (texel < ROOM_HEIGHT && texel >= last));
                last = texel == FLAT ? last : texel;
            }
            require(last >= ROOM_HEIGHT - 2);
        }
    }
    close_studio(&s);
}

TEST(the_edge_of_a_floor_that_runs_under_the_eye_is_straight)
{

    sketch map = sketch_two_rooms();
    map.map.sectors[1].floor = 0;
    map.map.sectors[1].floor_flat = "FLAT2";
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    for (int shift = 0; shift < 8; shift++) {
        ndl_view view = view_at(256, 16, EYE, 90);
        view.x -= NDL_UNIT >> shift;
        shoot(&s, view, &large, NULL);
        for (int y = 800; y < HEIGHT; y += 20) {
            double depth = EYE * (double)FOCUS_Y / (y - HEIGHT / 2.0 + 0.5);
            double edge = (WIDTH - 1) / 2.0 + FOCUS_X / depth / (1 << shift);
            assert_int_equal(pixel_at(&s, (int)floor(edge - 0.01), y), FLAT);
            assert_int_equal(pixel_at(&s, (int)ceil(edge + 0.01), y), OTHER);
        }
    }
    close_studio(&s);
}

TEST(every_pixel_of_a_floor_shows_the_texel_under_it_right_across_the_strips)
{
    enum { DEGREES = 33, FLAT_SIZE = 64 };
    const double sine = sin(DEGREES * M_PI / 180), cosine = cos(DEGREES * M_PI / 180),
                 slack = 0.001;
    studio s;
    open_studio(&s, room("STARTAN2", "EAST"), NDL_NODES_VANILLA);
    shoot(&s, view_at(-100, -100, EYE, DEGREES), &large, NULL);
    for (int y = 640; y < HEIGHT; y++) {
        double depth = EYE * (double)FOCUS_Y / (y - HEIGHT / 2.0 + 0.5);
        for (int x = 0; x < WIDTH; x++) {
            double right = depth * (x - (WIDTH - 1) / 2.0) / FOCUS_X;
            double east = 16 * FLAT_SIZE - 100 + depth * cosine + right * sine;
            int texel = pixel_at(&s, x, y);
            require(texel == WALL || texel == (int)(east - slack) % FLAT_SIZE ||
                    texel == (int)(east + slack) % FLAT_SIZE);
        }
    }
    assert_in_range(pixels_of(&s, WALL), 1, WIDTH * HEIGHT / 4);
    close_studio(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_wall_starts_or_ends_with_a_row_from_its_textures_other_end),
        cmocka_unit_test(the_edge_of_a_floor_that_runs_under_the_eye_is_straight),
        cmocka_unit_test(every_pixel_of_a_floor_shows_the_texel_under_it_right_across_the_strips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

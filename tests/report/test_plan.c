// Plans: what ends up in their pixels and in their SVG.
#include <math.h>
#include <png.h>

#include "nodeline/nodes.h"
#include "plan/canvas.h"
#include "plan/inks.h"
#include "support/allocations.h"
#include "support/sketch.h"
#include "support/testing.h"

enum { MANUAL_DOOR = 1, BLUE_DOOR = 26, SWITCH_LIFT = 62, EXIT_SWITCH = 11, SECRET = 9 };
enum { RED_KEYCARD = 13, CYBERDEMON = 16 };
enum { BARE = 1 << NDL_PLAN_LEGEND | 1 << NDL_PLAN_GRID };

typedef struct picture {
    uint32_t width, height;
    uint8_t *rgb;
    double left, top, scale; // Where the map's box is, judged by what is painted.
    ndl_box box;
} picture;

static uint32_t pixel(const picture *p, uint32_t x, uint32_t y)
{
    require(x < p->width && y < p->height);
    const uint8_t *rgb = p->rgb + 3 * ((size_t)y * p->width + x);
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

// Frees the file.
static picture decode(ndl_buffer file)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_memory(&png, file.data, file.size));
    png.format = PNG_FORMAT_RGB;
    picture p = {png.width, png.height, .rgb = malloc(PNG_IMAGE_SIZE(png))};
    require(p.rgb && png_image_finish_read(&png, NULL, p.rgb, 0, NULL));
    ndl_buffer_free(&file);
    return p;
}

static picture draw(const ndl_map *map, ndl_plan_options options)
{
    options.format = NDL_PLAN_PNG;
    options.width = 600;
    options.hide |= BARE;
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_plan_draw(map, &options, &file, &err));
    picture p = decode(file);
    uint32_t left = p.width, right = 0, top = p.height;
    for (uint32_t y = 0; y < p.height; y++) {
        for (uint32_t x = 0; x < p.width; x++) {
            if (pixel(&p, x, y) == NDL_PAPER_COLOUR)
                continue;
            left = x < left ? x : left;
            right = x > right ? x : right;
            top = y < top ? y : top;
        }
    }
    p.box = ndl_map_bounds(map);
    p.left = left + 1;
    p.top = top + 1;
    p.scale = (right - p.left) / (((double)p.box.right - p.box.left) / NDL_UNIT);
    return p;
}

static uint32_t colour_at(const picture *p, double x, double y)
{
    return pixel(p, (uint32_t)(p->left + (x - (double)p->box.left / NDL_UNIT) * p->scale),
                 (uint32_t)(p->top + ((double)p->box.top / NDL_UNIT - y) * p->scale));
}

static uint32_t colour_of(ndl_ink ink)
{
    return ndl_style_of(ink).colour;
}

// Whether `colour` is the ink laid over `under`.
static bool is_tinted(uint32_t colour, ndl_ink ink, uint32_t under)
{
    ndl_ink_style style = ndl_style_of(ink);
    bool right = true;
    for (int shift = 0; shift < 24; shift += 8) {
        double wanted = (style.colour >> shift & 255) * style.opacity +
                        (under >> shift & 255) * (1 - style.opacity);
        right &= fabs((colour >> shift & 255) - wanted) <= 1;
    }
    return right;
}

static char *svg_of(const ndl_map *map, ndl_plan_options options)
{
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_plan_draw(map, &options, &file, &err));
    return (char *)file.data;
}

// A hall with a pillar and five boxes in a row, 100 apart: a door, a locked door, a lift, a secret
// and a self-referencing pit. Above them are a key and a monster.
static sketch showroom(void)
{
    sketch s = sketch_new();
    int hall = sketch_sector(&s, 0, 128);
    int wall = sketch_box(&s, (point){0, 0}, (point){600, 300}, hall, NO_SECTOR);
    sketch_box(&s, (point){520, 20}, (point){580, 80}, NO_SECTOR, hall);
    for (int i = 0; i < 5; i++) {
        int sector = sketch_sector(&s, i == 4 ? -64 : 0, 128);
        point low = {20 + 100 * i, 20}, high = {80 + 100 * i, 80};
        int line = sketch_box(&s, low, high, i == 4 ? sector : hall, sector);
        if (i < 4)
            for (int l = line; l < line + 4; l++) { // Fronts face out, as a door's do.
                uint32_t *ends = s.map.lines[l].vertex, start = ends[0];
                ends[0] = ends[1];
                ends[1] = start;
            }
        s.map.lines[line].special = i == 0 ? MANUAL_DOOR : i == 1 ? BLUE_DOOR : 0;
    }
    s.map.lines[wall].special = SWITCH_LIFT;
    s.map.lines[wall].tag = s.map.sectors[3].tag = 7;
    s.map.sectors[4].special = SECRET;
    sketch_thing(&s, (point){100, 200}, RED_KEYCARD);
    sketch_thing(&s, (point){300, 200}, CYBERDEMON);
    return s;
}

TEST(each_kind_of_sector_and_thing_has_its_colour_in_its_place)
{
    sketch s = showroom();
    picture p = draw(&s.map, (ndl_plan_options){0});
    uint32_t floor = colour_of(NDL_INK_HEIGHT + NDL_HEIGHT_SHADES - 1);
    assert_int_equal(colour_at(&p, 500, 250), floor);
    assert_int_equal(colour_at(&p, 550, 50), NDL_PAPER_COLOUR);
    assert_true(is_tinted(colour_at(&p, 50, 50), NDL_INK_DOOR, floor));
    assert_true(is_tinted(colour_at(&p, 150, 50), NDL_INK_DOOR + 1, floor));
    assert_true(is_tinted(colour_at(&p, 250, 50), NDL_INK_LIFT, floor));
    assert_true(is_tinted(colour_at(&p, 350, 50), NDL_INK_SECRET, floor));
    assert_int_equal(colour_at(&p, 450, 50), colour_of(NDL_INK_HEIGHT));
    assert_int_equal(colour_at(&p, 100, 200), colour_of(NDL_INK_KEY + 2));
    assert_true(is_tinted(colour_at(&p, 335, 200), NDL_INK_MONSTER, floor));
    assert_int_equal(colour_at(&p, 345, 200), floor);
    free(p.rgb);
    sketch_free(&s);
}

TEST(hidden_layers_leave_a_plain_floor)
{
    sketch s = showroom();
    picture p = draw(&s.map, (ndl_plan_options){.hide = UINT32_MAX});
    for (int x = 50; x < 500; x += 100)
        assert_int_equal(colour_at(&p, x, 50), colour_of(NDL_INK_FLOOR));
    assert_int_equal(colour_at(&p, 100, 200), colour_of(NDL_INK_FLOOR));
    assert_int_equal(colour_at(&p, 300, 200), colour_of(NDL_INK_FLOOR));
    free(p.rgb);
    sketch_free(&s);
}

TEST(subsectors_that_touch_differ_in_colour_and_the_void_has_none)
{
    sketch s = sketch_two_rooms();
    sketch_box(&s, (point){400, 100}, (point){450, 150}, NO_SECTOR, 1);
    ndl_tree *tree;
    ndl_error err;
    assert_ok(ndl_tree_build(&s.map, NULL, &tree, &err));
    ndl_plan_options options = {
        .show = 1 << NDL_PLAN_SUBSECTORS, .hide = 1 << NDL_PLAN_THINGS, .tree = tree};
    picture p = draw(&s.map, options);
    assert_int_equal(colour_at(&p, 425, 125), NDL_PAPER_COLOUR);
    for (int y = 25; y < 256; y += 50) {
        for (int x = 25; x < 450; x += 50) {
            bool same = ndl_tree_locate(tree, x * NDL_UNIT, y * NDL_UNIT) ==
                        ndl_tree_locate(tree, (x + 50) * NDL_UNIT, y * NDL_UNIT);
            if (y != 125 || x < 375)
                assert_int_equal(colour_at(&p, x, y) == colour_at(&p, x + 50, y), same);
        }
    }
    options.show = 1 << NDL_PLAN_PARTITIONS;
    char *svg = svg_of(&s.map, options);
    assert_contains(svg, "<g class=\"partitions\">");
    free(svg);
    options.tree = NULL;
    assert_int_equal(ndl_plan_draw(&s.map, &options, &(ndl_buffer){0}, &err), NDL_ERROR_ARGUMENT);
    free(p.rgb);
    ndl_tree_free(tree);
    sketch_free(&s);
}

TEST(heat_keeps_to_the_floor_and_only_a_count_over_the_limit_is_hottest)
{
    sketch s = showroom();
    ndl_counts cells[3][6] = {0};
    cells[0][0].of[NDL_DRAWSEGS] = 1;
    cells[0][5].of[NDL_DRAWSEGS] = 257;
    cells[2][5].of[NDL_DRAWSEGS] = 256;
    ndl_limits limits = {.peaks[NDL_DRAWSEGS].limit = 256, .heat = {0, 0, 100, 6, 3, cells[0]}};
    picture p = draw(&s.map, (ndl_plan_options){.limits = &limits, .counter = NDL_DRAWSEGS});
    assert_int_equal(colour_at(&p, 50, 50), ndl_heat_colour(1));
    assert_int_equal(colour_at(&p, 510, 50), ndl_heat_colour(NDL_HEAT_LEVELS));
    assert_int_equal(colour_at(&p, 550, 50), NDL_PAPER_COLOUR);
    assert_int_equal(colour_at(&p, 550, 250), ndl_heat_colour(NDL_HEAT_LEVELS - 1));
    assert_int_equal(colour_at(&p, 50, 250), colour_of(NDL_INK_FLOOR));
    free(p.rgb);
    sketch_free(&s);
}

// The area that white paint covers on a black canvas of 64 by 64. Frees the path.
static float painted_area(ndl_path *path, double width, int *shades)
{
    ndl_plan_canvas *canvas = ndl_png_canvas(64, 64);
    require(canvas);
    canvas->paint(canvas, &(ndl_paint){0xFFFFFF, 1, .width = width}, path);
    ndl_path_free(path);
    ndl_buffer file;
    ndl_error err;
    assert_ok(canvas->finish(canvas, &file, &err));
    picture p = decode(file);
    bool seen[256] = {false};
    double area = 0;
    *shades = 0;
    for (size_t i = 0; i < (size_t)3 * 64 * 64; i += 3) {
        area += p.rgb[i] / 255.0;
        *shades += !seen[p.rgb[i]];
        seen[p.rgb[i]] = true;
    }
    free(p.rgb);
    return (float)area;
}

TEST(a_shape_covers_pixels_in_proportion_even_past_the_edges)
{
    ndl_path path = {0};
    int shades;
    ndl_path_to(&path, 2.5, 3.25, true);
    ndl_path_to(&path, 52.5, 10.25, false);
    ndl_path_to(&path, 9.5, 43.25, false);
    assert_float_equal(painted_area(&path, 0, &shades), (50 * 40 - 7 * 7) / 2.0, 0.5);
    assert_true(shades > 30);

    ndl_path_box(&path, -900, -900, 900, 10.5);
    assert_float_equal(painted_area(&path, 0, &shades), 64 * 10.5, 0.5);
    ndl_path_line(&path, 10, 10, 50, 40);
    assert_float_equal(painted_area(&path, 3, &shades), 157, 3); // 50 by 3, and round ends.;
    ndl_path_line(&path, -500, 20.3, 500, 20.3);
    assert_float_equal(painted_area(&path, 0.5, &shades), 64 * 0.5, 0.5);
}

TEST(paths_are_written_as_short_relative_steps)
{
    ndl_path path = {0};
    ndl_path_line(&path, 10, 20.5, 9.95, 30);
    ndl_path_line(&path, 9.95, 30, 20, 0);
    ndl_path_to(&path, -1, 1, true);
    ndl_writer text = {0};
    ndl_write_path(&text, path.points, path.count);
    ndl_write_8(&text, 0);
    assert_string_equal(text.data, "m10 20.5-0.05 9.5 10.05-30m-21 1h0");
    ndl_writer_free(&text);
    ndl_path_free(&path);
}

TEST(the_legend_lists_only_what_is_drawn_and_names_stay_text)
{
    sketch s = showroom();
    s.map.name = ndl_name_of("<a>&\"\1\377");
    s.map.path = "folder/]]><script>\xEF\xBF\xBF.wad";
    char *svg = svg_of(&s.map, (ndl_plan_options){.hide = 1 << NDL_PLAN_SECRETS});
    assert_contains(svg, ">Needs blue key<");
    assert_contains(svg, ">Red key<");
    assert_contains(svg, ">Floors from -64<");
    assert_null(strstr(svg, "Secret"));
    assert_null(strstr(svg, "Exit"));
    assert_null(strstr(strstr(svg, ">Door<") + 1, ">Door<"));
    assert_contains(svg, "<title>&#60;A&#62;&#38;&#34;\\x01\\xFF</title>");
    assert_contains(svg, ">]]&#62;&#60;script&#62;\\xEF\\xBF\\xBF.wad: 28 linedefs");
    free(svg);
    sketch_free(&s);
}

TEST(any_map_fits_any_allowed_size)
{
    sketch maps[] = {sketch_new(), sketch_new(), sketch_new(), showroom()};
    sketch_line(&maps[1], (point){5, 5}, (point){5, 5}, sketch_sector(&maps[1], 0, 0), NO_SECTOR);
    sketch_thing(&maps[1], (point){32767, -32768}, 1);
    sketch_box(&maps[2], (point){-32768, -32768}, (point){32767, 32767},
               sketch_sector(&maps[2], 0, 8), NO_SECTOR);
    static const uint32_t sizes[][2] = {{64, 64}, {64, 2000}, {2000, 64}, {300, 0}, {500, 900}};
    for (size_t m = 0; m < sizeof maps / sizeof *maps; m++) {
        ndl_estimate *estimate;
        ndl_buffer file;
        ndl_error err;
        assert_ok(ndl_estimate_map(&maps[m].map, &estimate, &err));
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            ndl_plan_options options = {NDL_PLAN_PNG, sizes[i][0], sizes[i][1],
                                        .estimate = i % 2 ? estimate : NULL};
            assert_ok(ndl_plan_draw(&maps[m].map, &options, &file, &err));
            picture p = decode(file);
            assert_true(p.width == sizes[i][0] && (p.height == sizes[i][1] || !sizes[i][1]));
            if (p.height == 900)
                assert_int_equal(pixel(&p, p.width - 1, p.height - 1), NDL_PANEL_COLOUR);
            free(p.rgb);
        }
        ndl_plan_options vast = {.width = NDL_MAX_PLAN_SIZE + 1};
        assert_int_equal(ndl_plan_draw(&maps[m].map, &vast, &file, &err), NDL_ERROR_LIMIT);
        ndl_estimate_free(estimate);
        sketch_free(&maps[m]);
    }
}

typedef struct plan_request {
    const ndl_map *map;
    ndl_plan_options options;
} plan_request;

static ndl_status draw_and_free(void *context, ndl_error *err)
{
    const plan_request *request = context;
    ndl_buffer file;
    ndl_status status = ndl_plan_draw(request->map, &request->options, &file, err);
    ndl_buffer_free(&file);
    return status;
}

TEST(drawing_survives_failed_allocations)
{
    sketch s = sketch_two_rooms();
    ndl_tree *tree;
    ndl_error err;
    assert_ok(ndl_tree_build(&s.map, NULL, &tree, &err));
    plan_request request = {&s.map, {.width = 300, .show = UINT32_MAX, .tree = tree}};
    assert_survives_failed_allocations(draw_and_free, &request);
    request.options.format = NDL_PLAN_PNG;
    assert_survives_failed_allocations(draw_and_free, &request);
    ndl_tree_free(tree);
    sketch_free(&s);
}

static void expect_svg_with(const char *path, const char *present, const char *absent)
{
    ndl_buffer svg = read_file(path);
    assert_contains((const char *)svg.data, present);
    assert_null(strstr((const char *)svg.data, absent));
    ndl_buffer_free(&svg);
}

TEST(the_command_draws_the_layers_asked_for_with_no_iwad_or_nodes)
{
    setenv("XDG_DATA_DIRS", "nowhere", 1);
    sketch s = sketch_two_rooms();
    s.map.lines[0].special = EXIT_SWITCH;
    const char *wad = sketch_save(&s, "rooms.wad"), *out = scratch_path("plan.SVG");
    assert_int_equal(run_nodeline("map", wad, "-o", out, "--hide", "Things, grid").status, 0);
    expect_svg_with(out, ">Exit<", "Player start");
    assert_int_equal(run_nodeline("map", wad, "-o", out, "--subsectors").status, 0);
    expect_svg_with(out, ">Subsector<", "Floors from");
    assert_int_equal(
        run_nodeline("map", wad, "-o", out, "--heat", "visplanes", "--target", "strife").status, 0);
    expect_svg_with(out, ">over 200<", "Floors from");
    assert_int_equal(run_nodeline("map", wad, "-o", out, "--heat", "density-risk").status, 0);
    expect_svg_with(out, "Heat: density risk", ">over");

    run_result run =
        run_nodeline("map", wad, "-o", scratch_path("p.png"), "--size", "320x200", "--json");
    json_decref(parse_report(run.out));
    picture p = decode(read_file(scratch_path("p.png")));
    assert_true(p.width == 320 && p.height == 200);
    free(p.rgb);

    const char *empty = scratch_file("empty.wad", "PWAD\0\0\0\0\0\0\0", 12);
    assert_contains(run_nodeline("map", empty, "--iwad", wad, "-o", out).err,
                    "empty.wad has no map");

    s.map.lines[4].vertex[1] = 99;
    run = run_nodeline("map", sketch_save(&s, "broken.wad"), "-o", out);
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "linedef 4");
    sketch_free(&s);
}

TEST(a_bad_request_draws_nothing_and_spares_the_input)
{
    sketch s = sketch_two_rooms();
    const char *wad = sketch_save(&s, "rooms.wad"), *out = scratch_path("never.png");
    assert_int_equal(run_nodeline("map", wad, "-o", out, "--hide", "walls").status, 2);
    assert_int_equal(run_nodeline("map", wad, "-o", out, "--size", "10x10").status, 2);
    assert_int_equal(run_nodeline("map", wad, "-o", out, "--map", "E9M9").status, 2);
    assert_int_equal(run_nodeline("map", wad, "-o", scratch_path("never.jpg")).status, 2);
    assert_false(file_exists(out) || file_exists(scratch_path("never.jpg")));
    assert_int_equal(run_nodeline("map", wad, "-o", wad, "--format", "svg").status, 2);
    assert_same_files(wad, sketch_save(&s, "again.wad"));
    sketch_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_sector_and_thing_has_its_colour_in_its_place),
        cmocka_unit_test(hidden_layers_leave_a_plain_floor),
        cmocka_unit_test(subsectors_that_touch_differ_in_colour_and_the_void_has_none),
        cmocka_unit_test(heat_keeps_to_the_floor_and_only_a_count_over_the_limit_is_hottest),
        cmocka_unit_test(a_shape_covers_pixels_in_proportion_even_past_the_edges),
        cmocka_unit_test(paths_are_written_as_short_relative_steps),
        cmocka_unit_test(the_legend_lists_only_what_is_drawn_and_names_stay_text),
        cmocka_unit_test(any_map_fits_any_allowed_size),
        cmocka_unit_test(drawing_survives_failed_allocations),
        cmocka_unit_test(the_command_draws_the_layers_asked_for_with_no_iwad_or_nodes),
        cmocka_unit_test(a_bad_request_draws_nothing_and_spares_the_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// nodeline render and nodeline views.
#include <png.h>

#include "nodeline/views.h"
#include "render/studio.h"
#include "wad/wad_files.h"

// It has no nodes.
static const char *two_rooms(void)
{
    sketch s = sketch_two_rooms();
    sketch_thing(&s, (point){200, 128}, 2035);
    const char *path = sketch_save(&s, "rooms.wad");
    sketch_free(&s);
    return path;
}

#define render(...) \
    run_nodeline("render", "--iwad", studio_iwad(), "-o", scratch_path("out.png"), __VA_ARGS__)

static void load_picture(studio *s)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    ndl_palette palette;
    ndl_error err;
    require(png_image_begin_read_from_file(&png, scratch_path("out.png")));
    ndl_image_free(&s->image);
    assert_ok(ndl_image_create(NDL_PIXELS_INDEXED, png.width, png.height, &s->image, &err));
    png.format = PNG_FORMAT_RGB_COLORMAP;
    require(png_image_finish_read(&png, NULL, s->image.pixels, 0, &palette));
}

TEST(by_default_render_shows_the_start_with_things_at_1280_by_960)
{
    run_result run = render(two_rooms());
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "MAP01 from 64,128,41 facing 0, 1280x960");
    studio s = {0};
    load_picture(&s);
    assert_true(s.image.width == 1280 && s.image.height == 960 && pixels_of(&s, BARREL) > 0);
    assert_int_equal(render(two_rooms(), "--no-things", "--visplanes", "--size", "64x48").status,
                     0);
    load_picture(&s);
    assert_true(pixels_of(&s, BARREL) == 0 && pixels_of(&s, FLAT) == 0 && pixels_of(&s, WALL) > 0);
    ndl_image_free(&s.image);
}

TEST(the_view_options_place_the_eye_after_sectors_have_moved)
{
    json_t *report = parse_report(render(two_rooms(), "--at", "300.5,20", "--angle", "-90",
                                         "--sector", "1:-30:128", "--size", "8X8", "--json")
                                      .out);
    assert_true(json_real_value(json_object_get(report, "x")) == 300.5);
    assert_int_equal(integer_at(report, "z"), 11);
    assert_int_equal(integer_at(report, "angle"), NDL_ANGLE_270);
    json_decref(report);
    report = parse_report(
        render(two_rooms(), "--at", "-5,6,7", "--bam", "4294967295", "--size", "8x8", "--json")
            .out);
    assert_true(integer_at(report, "x") == -5 && integer_at(report, "z") == 7 &&
                integer_at(report, "angle") == UINT32_MAX);
    json_decref(report);
}

TEST(an_unknown_texture_is_named_and_the_picture_is_still_made)
{
    assert_string_equal(render(two_rooms(), "--size", "8x8").err, "");
    sketch s = sketch_two_rooms();
    s.map.sides[0].middle = "MYSTERY";
    run_result run = render(sketch_save(&s, "mystery.wad"), "--size", "8x8");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "such as MYSTERY");
    sketch_free(&s);
}

TEST(bad_options_are_named_and_nothing_is_written)
{
    const char *const bad[][3] = {{"--at", "1", "X,Y"},
                                  {"--at", "1,2,3,4", "X,Y"},
                                  {"--at", "40000,0", "32767"},
                                  {"--angle", "nan", "degrees"},
                                  {"--bam", "-1", "--bam"},
                                  {"--size", "0x200", "1280x960"},
                                  {"--size", "99999x1", "16384"},
                                  {"--sector", "2:0:0", "0 to 1"},
                                  {"--sector", "1:0", "N:FLOOR:CEILING"},
                                  {"--map", "E1M1", "no map E1M1"},
                                  {"--target", "quake", "doom-plus"}};
    const char *out = scratch_path("never.png"), *wad = two_rooms();
    for (size_t i = 0; i < NDL_COUNT(bad); i++) {
        run_result run = render(wad, "-o", out, bad[i][0], bad[i][1]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, bad[i][2]);
        assert_false(file_exists(out));
    }
    assert_int_equal(render(wad, "-o", wad).status, 2);
    assert_int_equal(render(wad, "--size", "8x8").status, 0); // It is still a WAD.
}

TEST(emulating_limits_changes_only_a_view_that_passes_them)
{
    for (int across = 4; across <= 20; across += 16) {
        sketch tiles = sketch_tiles(across);
        const char *wad = sketch_save(&tiles, "tiles.wad");
        sketch_free(&tiles);
        uint32_t crcs[3];
        const char *const modes[][2] = {{"--json", "--json"},
                                        {"--json", "--emulate-limits"},
                                        {"--target=doom-plus", "--emulate-limits"}};
        for (int i = 0; i < 3; i++) {
            studio s = {0};
            assert_int_equal(render(wad, "--size", "320x200", modes[i][0], modes[i][1]).status, 0);
            load_picture(&s);
            crcs[i] = ndl_image_crc32(&s.image);
            ndl_image_free(&s.image);
        }
        assert_int_equal(crcs[0] == crcs[1], across == 4);
        assert_int_equal(crcs[0], crcs[2]);
    }
}

static run_result views(const char *table, const char *option)
{
    return run_nodeline("views", "--iwad", studio_iwad(), two_rooms(), "--from",
                        scratch_file("views.tsv", table, strlen(table)), option);
}

#define HEADER "map\tx\ty\tz\tangle\tthings\n"

TEST(views_prints_each_row_in_order_with_the_checksum_of_what_render_draws)
{
    const char *table = "things\tnote\tangle\tz\ty\tx\tmap\n1\tfirst\t0\t41\t128\t64\tmap01\n0\t\t2"
                        "147483648\t-1\t128\t64\tMAP01\n";
    assert_string_equal(
        views(table, "--counts").out,
        "map\tx\ty\tz\tangle\tthings\tvisplanes\tdrawsegs\topenings\tvissprites\tsolidsegs\n"
        "MAP01\t64\t128\t41\t0\t1\t3\t6\t0\t1\t2\nMAP01\t64\t128\t-"
        "1\t2147483648\t0\t1\t1\t0\t0\t2\n");
    studio s = {0};
    assert_int_equal(render(two_rooms(), "--size", "320x200").status, 0);
    load_picture(&s);
    json_t *report = parse_report(views(table, "--json").out);
    const char *crc = json_string_value(
        json_object_get(json_array_get(json_object_get(report, "views"), 0), "crc32"));
    require(crc);
    assert_int_equal(strtoul(crc, NULL, 16), ndl_image_crc32(&s.image));
    assert_contains(views(table, NULL).out, crc);
    json_decref(report);
    ndl_image_free(&s.image);
}

TEST(a_bad_table_is_refused_with_its_line_and_cause)
{
    const char *const bad[][2] = {
        {"", "no header"},
        {"map\tx\ty\tz\tangle\n", "line 1: there is no column 'things'"},
        {HEADER "MAP01\t1\t2\t3\t4\t0\nMAP01\t1.5\t2\t3\t4\t0\n", "line 3: x is '1.5'"},
        {HEADER "MAP01\t1\t2\t3\t4294967296\t0\n", "from 0 to 4294967295"},
        {HEADER "MAP01\t1\t2\n", "line 2: z is ''"},
        {HEADER "MAP01\t1.000\t2\t3\t4\t0\n", "x is '1.000'"},
        {HEADER "\nE9M9\t1\t2\t3\t4\t0\n", "line 3: there is no map E9M9"}};
    for (size_t i = 0; i < NDL_COUNT(bad); i++) {
        run_result run = views(bad[i][0], "--counts");
        assert_int_equal(run.status, 2);
        assert_string_equal(run.out, "");
        assert_contains(run.err, bad[i][1]);
    }
}

TEST(tables_from_spreadsheets_and_other_systems_mean_the_same)
{
    ndl_writer wide = {0};
    ndl_write_16(&wide, 0xFEFF);
    for (const char *c = HEADER "E1M1\t-3\t2\t41\t7\t1"; *c; c++)
        ndl_write_16(&wide, *c);
    const ndl_bytes forms[] = {
        kept_bytes(&wide),
        text_bytes("\xEF\xBB\xBFMap,X,Y,Z,Angle,Things\r\n\r\ne1m1, -3 ,+2,41.0,7,1\r\n,,,,,\r\n"),
        text_bytes(
            "My views\r# a comment\rnote;map;x;y;z;angle;things\r\"a;\nb\";\"E1M1\";-3;2;41;7;1\r"),
        text_bytes(HEADER "E1M1\t-3\t2\t41\t7\t1\t6\" high\n# the end\n" HEADER)};
    for (size_t i = 0; i < NDL_COUNT(forms); i++) {
        ndl_view_table table;
        ndl_error err;
        assert_ok(ndl_view_table_parse("views.tsv", forms[i], &table, &err));
        require(table.count == 1);
        const ndl_view *view = &table.rows[0].view;
        assert_string_equal(table.rows[0].map.text, "E1M1");
        assert_true(view->x == -3 * NDL_UNIT && view->y == 2 * NDL_UNIT &&
                    view->z == 41 * NDL_UNIT && view->angle == 7 && view->things);
        ndl_view_table_free(&table);
    }
}

TEST(render_and_views_apply_a_patch_and_render_moves_animations_on)
{
    const char *patch = save_bytes("hidden.deh", text_bytes("Patch File for DeHackEd v3.0\n\n"
                                                            "Thing 31\nID # = 4000\n"));
    sketch map = sketch_two_rooms();
    sketch_thing(&map, (point){200, 128}, 2035);
    map.map.sectors[0].floor_flat = "SWAP1";
    const char *path = sketch_save(&map, "swapping.wad");
    sketch_free(&map);
    assert_int_equal(render(path, "--deh", patch, "--tic", "4", "--size", "64x48").status, 0);
    studio s = {0};
    load_picture(&s);
    assert_true(pixels_of(&s, BARREL) == 0 && pixel_at(&s, 32, 47) == OTHER);
    ndl_image_free(&s.image);
    const char *table =
        save_bytes("one.tsv", text_bytes("map,x,y,z,angle,things\nMAP01,64,128,41,0,1\n"));
    json_t *report = parse_report(run_nodeline("views", two_rooms(), "--iwad", studio_iwad(),
                                               "--from", table, "--deh", patch, "--json")
                                      .out);
    assert_int_equal(integer_at(json_array_get(json_object_get(report, "views"), 0), "vissprites"),
                     0);
    json_decref(report);
    assert_contains(render(two_rooms(), "--complevel", "7").err, "--complevel is '7'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_render_shows_the_start_with_things_at_1280_by_960),
        cmocka_unit_test(the_view_options_place_the_eye_after_sectors_have_moved),
        cmocka_unit_test(an_unknown_texture_is_named_and_the_picture_is_still_made),
        cmocka_unit_test(bad_options_are_named_and_nothing_is_written),
        cmocka_unit_test(emulating_limits_changes_only_a_view_that_passes_them),
        cmocka_unit_test(views_prints_each_row_in_order_with_the_checksum_of_what_render_draws),
        cmocka_unit_test(a_bad_table_is_refused_with_its_line_and_cause),
        cmocka_unit_test(tables_from_spreadsheets_and_other_systems_mean_the_same),
        cmocka_unit_test(render_and_views_apply_a_patch_and_render_moves_animations_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

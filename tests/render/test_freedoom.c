// Real maps, against frames and counts that were measured from the original's renderer.
#include "nodeline/views.h"
#include "render/studio.h"

// Every row of the table, which starts with a view, is in the output once `skipped` columns that
// follow the view there are taken out.
static void assert_rows_match(const char *table, const char *output, int skipped)
{
    enum { VIEW_COLUMNS = 6 };
    ndl_buffer file = read_file(table);
    const char *wanted = strstr((const char *)file.data, "map\t");
    require(wanted);
    int rows = 0, column = 0;
    for (const char *row = wanted; *output; output++) {
        column = *output == '\n' ? 0 : column + (*output == '\t');
        if (column >= VIEW_COLUMNS && column < VIEW_COLUMNS + skipped)
            continue;
        if (*output != *wanted++)
            fail_test(__FILE__, __LINE__, "wrong result for %.*s", (int)strcspn(row, "\n"), row);
        if (*output == '\n') {
            row = wanted;
            rows++;
        }
    }
    assert_true(rows > 300 && !*wanted);
    ndl_buffer_free(&file);
}

TEST(frames_at_320_by_200_are_the_originals_pixel_for_pixel)
{
    const char *table = source_path("tests/render/data/frames.tsv");
    run_result run = run_nodeline("views", "--iwad", freedoom_path("freedoom2"), "--from", table);
    assert_rows_match(table, run.out, NDL_COUNTER_COUNT);
}

TEST(all_five_counts_are_the_originals)
{
    const char *table = source_path("tests/render/data/counts.tsv");
    run_result run =
        run_nodeline("views", "--iwad", freedoom_path("freedoom2"), "--from", table, "--counts");
    assert_rows_match(table, run.out, 0);
}

enum { BLOCK = 10, ZOOM = 3 };

// The sum of one channel over a square.
static int block_sum(const ndl_image *image, const ndl_palette *palette, uint32_t block,
                     int channel)
{
    uint32_t size = image->width / NDL_CLASSIC_WIDTH * BLOCK, across = NDL_CLASSIC_WIDTH / BLOCK;
    int sum = 0;
    for (uint32_t y = block / across * size; y < (block / across + 1) * size; y++)
        for (uint32_t x = block % across * size; x < (block % across + 1) * size; x++)
            sum += palette->rgb[image->pixels[y * image->pitch + x]][channel];
    return sum;
}

// In levels of 255, averaged over squares of the original's screen.
static double unlikeness(studio *s, ndl_view view)
{
    enum { BLOCKS = NDL_CLASSIC_WIDTH * NDL_CLASSIC_HEIGHT / BLOCK / BLOCK };
    const ndl_palette *palette = ndl_assets_palette(s->assets, 0);
    shoot(s, view, NULL, NULL);
    ndl_image exact = s->image;
    s->image = (ndl_image){0};
    ndl_render_options large = {
        .width = ZOOM * NDL_CLASSIC_WIDTH, .height = ZOOM * NDL_CLASSIC_HEIGHT, .threads = 1};
    large.base_width = large.width;
    large.base_height = large.height;
    shoot(s, view, &large, NULL);
    double total = 0;
    for (uint32_t block = 0; block < BLOCKS; block++)
        for (int channel = 0; channel < 3; channel++)
            total += abs(block_sum(&s->image, palette, block, channel) -
                         ZOOM * ZOOM * block_sum(&exact, palette, block, channel));
    ndl_image_free(&exact);
    return total / (3.0 * s->image.width * s->image.height);
}

TEST(a_large_frame_scaled_down_resembles_the_originals)
{
    const char *iwad = freedoom_path("freedoom2");
    ndl_buffer file = read_file(source_path("tests/render/data/frames.tsv"));
    ndl_view_table table;
    ndl_error err;
    studio s = {0};
    assert_ok(ndl_view_table_parse("frames.tsv", ndl_buffer_bytes(file), &table, &err));
    assert_ok(ndl_stack_open(NULL, 0, &(ndl_stack_options){.iwad = iwad}, &s.stack, &err));
    assert_ok(ndl_assets_load(s.stack, (ndl_listener){0}, &s.assets, &err));
    for (size_t i = 0; i < table.count; i += 13) {
        const ndl_map_entry *entry = ndl_stack_find_map(s.stack, table.rows[i].map.text);
        ndl_map *map;
        assert_ok(ndl_map_load(entry, NULL, &map, &err));
        assert_ok(ndl_tree_load(entry, map, &s.tree, &err));
        assert_ok(ndl_scene_of_map(map, s.tree, s.assets, &s.scene, &err));
        double levels = unlikeness(&s, table.rows[i].view);
        if (levels > 3)
            fail_test(__FILE__, __LINE__, "line %u differs by %.1f levels", table.rows[i].line,
                      levels);
        ndl_scene_free(s.scene);
        ndl_tree_free(s.tree);
        ndl_map_free(map);
    }
    ndl_image_free(&s.image);
    ndl_assets_free(s.assets);
    ndl_stack_close(s.stack);
    ndl_view_table_free(&table);
    ndl_buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_at_320_by_200_are_the_originals_pixel_for_pixel),
        cmocka_unit_test(all_five_counts_are_the_originals),
        cmocka_unit_test(a_large_frame_scaled_down_resembles_the_originals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

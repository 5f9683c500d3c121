// What Boom and its ports add: ANIMATED, SWITCHES, colormaps, tranmaps and PNG pictures.
#include <png.h>
#include <zlib.h>

#include "assets/animations.h"
#include "assets/artwork.h"
#include "assets/assets.h"

typedef struct loaded {
    ndl_wad *wads[2];
    ndl_stack *stack;
    ndl_assets *assets;
    int warnings;
    ndl_error last;
} loaded;

static void hear(void *context, const ndl_error *warning)
{
    loaded *l = context;
    l->warnings++;
    l->last = *warning;
}

// There is no PLAYPAL, so colour n is the grey of level n.
static void load(loaded *l, ndl_bytes pwad)
{
    const texture_recipe recipes[] = {{"FIRST", 8, 8, 1, {{0}}},
                                      {"OFF", 8, 8, 1, {{0}}},
                                      {"ON", 8, 8, 1, {{0}}},
                                      {"PHOTO", 3, 700, 1, {{0, 0, 1}}}};
    ndl_bytes flat = flat_of(plain_pixels, 1);
    ndl_bytes iwad = WAD_OF(true, {"PNAMES", patch_names_of("PLAIN PICTURE")},
                            {"TEXTURE1", texture_list_of(recipes, NDL_COUNT(recipes), false)},
                            {"PLAIN", patch_of(8, 8, plain_pixels, 7)}, {"F_START", {0}},
                            {"WATER1", flat}, {"WATER2", flat}, {"F_END", {0}});
    ndl_error err;
    *l = (loaded){0};
    assert_ok(ndl_wad_parse("game.wad", iwad, NULL, &l->wads[0], &err));
    assert_ok(ndl_wad_parse("mod.wad", pwad, NULL, &l->wads[1], &err));
    const ndl_wad *later = l->wads[1];
    assert_ok(ndl_stack_of(l->wads[0], &later, 1, &l->stack, &err));
    assert_ok(ndl_assets_load(l->stack, (ndl_listener){hear, l}, &l->assets, &err));
}

static void unload(loaded *l)
{
    ndl_assets_free(l->assets);
    ndl_stack_close(l->stack);
    ndl_wad_close(l->wads[0]);
    ndl_wad_close(l->wads[1]);
}

#define BYTES(literal) ((ndl_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})
#define WATER "\0water2\0\0\0WATER1\0\0\0\6\0\0\0"
#define SWITCH "OFF\0\0\0\0\0\0ON\0\0\0\0\0\0\0\3\0"
#define NO_MORE "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

TEST(the_lumps_lists_replace_the_games_and_may_name_another_editions_pictures)
{
    loaded l;
    load(&l, WAD_OF(false, {"ANIMATED", BYTES(WATER "\1GONE2\0\0\0\0GONE1\0\0\0\0\1\0\0\0\xFF")},
                    {"SWITCHES", BYTES(SWITCH "GONE1\0\0\0\0GONE2\0\0\0\0\1\0" NO_MORE)}));
    uint32_t count;
    const ndl_animation_def *animations = ndl_assets_animations(l.assets, &count);
    assert_int_equal(count, 2);
    assert_true(animations[0].is_flat && !animations[1].is_flat);
    assert_string_equal(animations->first.text, "WATER1");
    assert_string_equal(animations->last.text, "WATER2");
    assert_int_equal(animations->tics, 6);
    const ndl_switch_def *switches = ndl_assets_switches(l.assets, &count);
    assert_int_equal(count, 2);
    assert_string_equal(switches->on.text, "ON");
    assert_int_equal(switches->since, NDL_EDITION_DOOM2);
    assert_int_equal(l.warnings, 0);
    unload(&l);
    load(&l, WAD_OF(false, {"ANIMATED", {0}}));
    assert_null(ndl_assets_animations(l.assets, &count));
    assert_null(ndl_assets_switches(l.assets, &count));
    unload(&l);
}

TEST(a_wrong_entry_is_named_and_left_out)
{
    const struct {
        named_bytes lump;
        const char *cause;
    } cases[] = {
        {{"ANIMATED", BYTES(WATER "\0WAT")}, "stops before"},
        {{"ANIMATED", BYTES(WATER "\7WATER2\0\0\0WATER1\0\0\0\6\0\0\0\xFF")}, "kind is 7"},
        {{"ANIMATED", BYTES(WATER "\0WATER2\0\0\0WATER1\0\0\0\0\0\0\0\xFF")}, "lasts 0 tics"},
        {{"ANIMATED", BYTES(WATER "\0WATER3\0\0\0WATER1\0\0\0\6\0\0\0\xFF")}, "flat WATER3"},
        {{"ANIMATED", BYTES(WATER "\0WATER1\0\0\0WATER2\0\0\0\6\0\0\0\xFF")}, "not come after"},
        {{"SWITCHES", BYTES(SWITCH)}, "stops before"},
        {{"SWITCHES", BYTES(SWITCH "OFF\0\0\0\0\0\0ON\0\0\0\0\0\0\0\4\0" NO_MORE)}, "game is 4"},
        {{"SWITCHES", BYTES(SWITCH "OFF\0\0\0\0\0\0NO\0\0\0\0\0\0\0\1\0" NO_MORE)}, "texture NO,"},
    };
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        loaded l;
        load(&l, wad_of_artwork(false, &cases[i].lump, 1));
        assert_int_equal(l.assets->animation_count + l.assets->switch_count, 1);
        assert_int_equal(l.warnings, 1);
        const char *const wanted[] = {"mod.wad", cases[i].lump.name, "entry 2", cases[i].cause};
        for (size_t w = 0; w < NDL_COUNT(wanted); w++)
            assert_non_null(strstr(l.last.message, wanted[w]));
        unload(&l);
    }
}

TEST(colormaps_come_from_between_their_markers_and_a_short_one_is_completed)
{
    loaded l;
    load(&l, WAD_OF(false, {"C_START", {0}}, {"SHORT", BYTES("\7")}, {"C_END", {0}},
                    {"OUTSIDE", BYTES("\7")}));
    const uint8_t *rows =
        ndl_assets_colormap(l.assets, ndl_assets_find_colormap(l.assets, "short"));
    assert_int_equal(rows[0], 7);
    assert_int_equal(rows[200], 200);
    assert_int_equal(ndl_assets_find_colormap(l.assets, "OUTSIDE"), NDL_NONE);
    assert_int_equal(ndl_assets_find_colormap(l.assets, "COLORMAP"), 0);
    rows = ndl_assets_colormap(l.assets, ndl_assets_find_colormap(l.assets, "WATERMAP"));
    assert_memory_not_equal(rows, l.assets->colormaps, NDL_PALETTE_COLOURS);
    unload(&l);
}

TEST(the_default_tranmap_is_two_thirds_foreground_unless_a_file_has_one)
{
    static uint8_t table[NDL_TRANMAP_SIZE] = {9};
    ndl_bytes own = {table, sizeof table};
    loaded l;
    load(&l, WAD_OF(false, {"OWN", own}, {"TRANMAP", BYTES("short")}));
    assert_int_equal(ndl_assets_tranmap(l.assets, NDL_DEFAULT_TRANMAP)[100 << 8 | 200], 166);
    assert_int_equal(*ndl_assets_tranmap(l.assets, ndl_assets_find_tranmap(l.assets, "OWN")), 9);
    unload(&l);
    load(&l, WAD_OF(false, {"TRANMAP", own}));
    assert_int_equal(*ndl_assets_tranmap(l.assets, NDL_DEFAULT_TRANMAP), 9);
    unload(&l);
}

enum { WIDTH = 3, HEIGHT = 700 };

// The columns' posts start on each side of where tall patches change their way of counting.
static bool shows(int x, int y)
{
    return x == 0 || (x == 1 ? y >= 127 && y < 300 : y == 2 || y > 650);
}

// With its origin at (5, -2).
static ndl_bytes photo(void)
{
    static uint8_t pixels[HEIGHT][WIDTH][2], file[8192];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        memcpy(pixels[i / WIDTH][i % WIDTH],
               (uint8_t[]){(uint8_t)(i / WIDTH), shows(i % WIDTH, i / WIDTH) ? 255 : 0}, 2);
    uint8_t grab[] = "\0\0\0\10grAb\0\0\0\5\xFF\xFF\xFF\xFE....";
    enum { HEAD = 33, GRAB = sizeof grab - 1 };
    uLong crc = crc32(0, grab + 4, 12);
    for (int i = 0; i < 4; i++)
        grab[16 + i] = (uint8_t)(crc >> (24 - 8 * i));
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_GA};
    png_alloc_size_t size = sizeof file - GRAB;
    require(png_image_write_to_memory(&png, file + GRAB, &size, 0, pixels, 0, NULL));
    memmove(file, file + GRAB, HEAD);
    memcpy(file + HEAD, grab, GRAB);
    return (ndl_bytes){file, size + GRAB};
}

TEST(a_png_serves_as_a_tall_patch_a_sprite_a_texture_and_a_flat)
{
    loaded l;
    load(&l, WAD_OF(false, {"PICTURE", photo()}, {"TX_START", {0}}, {"WHOLE", photo()},
                    {"TX_END", {0}}, {"FF_START", {0}}, {"WATER1", photo()}, {"FF_END", {0}}));
    ndl_picture picture;
    require(ndl_assets_picture(l.assets, &l.wads[1]->lumps[0], &picture));
    assert_true(picture.left == 5 && picture.top == -2);
    for (int x = 0; x < WIDTH; x++) {
        bool covered[HEIGHT] = {0};
        ndl_post_reader reader = ndl_picture_column(&picture, x);
        for (ndl_post post; ndl_next_post(&reader, &post);)
            for (int i = 0; i < post.length; i++)
                covered[post.top + i] = post.pixels[i] == (uint8_t)(post.top + i);
        for (int y = 0; y < HEIGHT; y++)
            assert_int_equal(covered[y], shows(x, y));
    }
    for (const char *const *name = (const char *const[]){"PHOTO", "WHOLE", NULL}; *name; name++) {
        const ndl_wall_image *image =
            ndl_assets_wall_image(l.assets, ndl_assets_find_texture(l.assets, *name));
        assert_int_equal(image->height, HEIGHT);
        assert_int_equal(image->palette.colours[image->solid[699]], 699 % 256);
    }
    assert_int_equal(ndl_assets_flat(l.assets, 0)[16 * NDL_FLAT_SIZE], HEIGHT / 4);
    unload(&l);
}

TEST(a_png_that_is_cut_short_is_no_picture)
{
    for (size_t size = 8; size < photo().size - 30; size += 7) {
        loaded l;
        load(&l,
             WAD_OF(false, {"FF_START", {0}}, {"WATER1", {photo().data, size}}, {"FF_END", {0}}));
        ndl_picture picture;
        assert_false(ndl_assets_picture(l.assets, &l.wads[1]->lumps[1], &picture));
        assert_ptr_equal(ndl_assets_flat(l.assets, 0), l.assets->chequers);
        unload(&l);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lumps_lists_replace_the_games_and_may_name_another_editions_pictures),
        cmocka_unit_test(a_wrong_entry_is_named_and_left_out),
        cmocka_unit_test(colormaps_come_from_between_their_markers_and_a_short_one_is_completed),
        cmocka_unit_test(the_default_tranmap_is_two_thirds_foreground_unless_a_file_has_one),
        cmocka_unit_test(a_png_serves_as_a_tall_patch_a_sprite_a_texture_and_a_flat),
        cmocka_unit_test(a_png_that_is_cut_short_is_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

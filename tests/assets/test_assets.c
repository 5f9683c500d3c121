// Palettes, textures, flats and sprites, whole and damaged.
#include "assets/artwork.h"
#include "assets/assets.h"
#include "base/error.h"
#include "base/hash.h"
#include "support/allocations.h"

typedef struct loaded {
    ndl_wad *wads[2];
    ndl_stack *stack;
    ndl_assets *assets;
    fault_log heard;
} loaded;

static void load(loaded *l, ndl_bytes iwad, ndl_bytes pwad)
{
    ndl_error err;
    *l = (loaded){0};
    assert_ok(ndl_wad_parse("game.wad", iwad, NULL, &l->wads[0], &err));
    if (pwad.size)
        assert_ok(ndl_wad_parse("mod.wad", pwad, NULL, &l->wads[1], &err));
    const ndl_wad *later = l->wads[1];
    assert_ok(ndl_stack_of(l->wads[0], &later, pwad.size != 0, &l->stack, &err));
    assert_ok(ndl_assets_load(l->stack, listen_with(&l->heard), &l->assets, &err));
}

static void unload(loaded *l)
{
    ndl_assets_free(l->assets);
    ndl_stack_close(l->stack);
    ndl_wad_close(l->wads[0]);
    ndl_wad_close(l->wads[1]);
}

static int holed_pixels(int x, int y, int colour)
{
    return y >= 10 && y < 20 ? TRANSPARENT : row_pixels(x, y, colour);
}

enum { ROWS, PLAIN, HOLED, TALL, ABSENT, UNLISTED };

static const texture_recipe recipes[] = {
    {"FIRST", 8, 8, 1, {{0, 0, PLAIN}}},
    {"ROWS", 24, 64, 1, {{0, 5, ROWS}}},
    {"LAYERS", 16, 64, 3, {{0, 0, PLAIN}, {4, -8, ROWS}, {-20, 40, ROWS}}},
    {"HOLED", 8, 64, 1, {{0, 0, HOLED}}},
    {"TALL", 8, 600, 1, {{0, 0, TALL}}},
    {"BROKEN", 8, 8, 2, {{0, 0, ABSENT}, {0, 0, UNLISTED}}},
    {"rows", 1, 1, 1, {{0, 0, PLAIN}}},
};

static ndl_bytes game_with(ndl_bytes texture_list)
{
    return WAD_OF(
        true, {"PNAMES", patch_names_of("rows PLAIN HOLED TALL ABSENT")},
        {"TEXTURE1", texture_list}, {"PLAYPAL", flat_of(row_pixels, 0)},
        {"COLORMAP", patch_of(128, 128, row_pixels, 0)}, {"P_START", {0}},
        {"ROWS", patch_of(24, 32, row_pixels, 100)}, {"PLAIN", patch_of(8, 64, plain_pixels, 7)},
        {"HOLED", patch_of(8, 64, holed_pixels, 0)}, {"TALL", patch_of(8, 600, holed_pixels, 0)},
        {"P_END", {0}}, {"F_START", {0}}, {"WATER1", flat_of(plain_pixels, 1)},
        {"WATER2", flat_of(plain_pixels, 2)}, {"STONE", flat_of(plain_pixels, 3)}, {"F_END", {0}},
        {"S_START", {0}}, {"TROOA1", patch_of(1, 1, plain_pixels, 1)},
        {"TROOA2A8", patch_of(1, 1, plain_pixels, 2)}, {"TROOB0", patch_of(1, 1, plain_pixels, 3)},
        {"S_END", {0}});
}

static ndl_bytes usual_game(void)
{
    return game_with(texture_list_of(recipes, NDL_COUNT(recipes), false));
}

static const ndl_wall_image *image_named(const loaded *l, const char *name)
{
    const ndl_wall_image *image =
        ndl_assets_wall_image(l->assets, ndl_assets_find_texture(l->assets, name));
    require(image);
    return image;
}

static int texel(const ndl_wall_image *image, int x, int y)
{
    return image->palette.colours[image->solid[x * (image->period + NDL_TEXEL_PADDING) + y]];
}

TEST(the_first_texture_of_a_name_wins_and_number_0_means_none)
{
    loaded l;
    const texture_recipe more[] = {{"EXTRA", 8, 72, 1, {{0, 0, PLAIN}}},
                                   {"ROWS", 2, 2, 1, {{0, 0, PLAIN}}}};
    load(&l, usual_game(),
         WAD_OF(false, {"TEXTURE2", texture_list_of(more, 2, false)}, {"TX_START", {0}},
                {"POSTER", patch_of(5, 9, plain_pixels, 4)}, {"TX_END", {0}}));
    assert_int_equal(ndl_assets_find_texture(l.assets, "Rows"), 1);
    assert_int_equal(ndl_assets_find_texture(l.assets, "EXTRA"), NDL_COUNT(recipes));
    assert_int_equal(ndl_assets_texture_height(l.assets, NDL_COUNT(recipes)), 72);
    assert_int_equal(texel(image_named(&l, "POSTER"), 4, 8), 4);
    const char *const nothing[] = {"FIRST", "-", "-ROWS", ""};
    for (size_t i = 0; i < NDL_COUNT(nothing); i++)
        assert_int_equal(ndl_assets_find_texture(l.assets, nothing[i]), 0);
    assert_int_equal(ndl_assets_find_texture(l.assets, "ROWS_AND_MORE"), NDL_NONE);
    assert_int_equal(l.heard.count, 0);
    unload(&l);
}

TEST(strifes_shorter_records_are_recognised)
{
    loaded l;
    load(&l, game_with(texture_list_of(recipes, NDL_COUNT(recipes), true)), (ndl_bytes){0});
    const ndl_texture *layers =
        ndl_assets_texture(l.assets, ndl_assets_find_texture(l.assets, "LAYERS"));
    require(layers && layers->patch_count == 3);
    assert_int_equal(layers->patches[2].x, -20);
    assert_string_equal(layers->patches[2].name.text, "ROWS");
    assert_int_equal(l.heard.count, 0);
    unload(&l);
}

TEST(a_lone_patch_ignores_its_offset_and_one_above_the_top_loses_its_bottom)
{
    loaded l;
    load(&l, usual_game(), (ndl_bytes){0});
    const ndl_wall_image *rows = image_named(&l, "ROWS"), *layers = image_named(&l, "LAYERS");
    assert_int_equal(texel(rows, 0, 0), 100);
    assert_int_equal(rows->column_mask, 15);
    assert_int_equal(texel(layers, 5, 0), 100);
    assert_int_equal(texel(layers, 5, 23), 123);
    assert_int_equal(texel(layers, 5, 24), 7);
    assert_int_equal(texel(layers, 3, 41), 101);
    unload(&l);
}

TEST(each_column_tells_its_patches_holes_and_sound_rows)
{
    loaded l;
    load(&l, usual_game(), (ndl_bytes){0});
    const ndl_column_facts *layers = image_named(&l, "LAYERS")->facts;
    assert_true(layers[7].patch_count == 2 && !layers[7].has_holes && layers[7].solid_rows == 64);
    assert_true(layers[8].patch_count == 1 && layers[8].has_holes && layers[8].solid_rows == 32);
    const ndl_wall_image *holed = image_named(&l, "HOLED");
    assert_true(holed->facts[0].has_holes && holed->facts[0].solid_rows == 10);
    assert_int_equal(holed->first_post[1], 2);
    assert_int_equal(holed->palette.colours[holed->classic[11]],
                     20); // The original shows the next post's header.
    assert_null(ndl_assets_texture_columns(l.assets, 1000));
    unload(&l);
}

TEST(a_tall_patch_keeps_all_its_rows)
{
    loaded l;
    load(&l, usual_game(), (ndl_bytes){0});
    for (int y = 20; y < 600; y++)
        assert_int_equal(texel(image_named(&l, "TALL"), 3, y), y % 256);
    unload(&l);
}

TEST(missing_patches_are_listed_and_leave_a_placeholder)
{
    loaded l;
    load(&l, usual_game(), (ndl_bytes){0});
    const ndl_texture *broken =
        ndl_assets_texture(l.assets, ndl_assets_find_texture(l.assets, "BROKEN"));
    require(broken);
    assert_true(!broken->patches[0].lump && ndl_name_is(broken->patches[0].name, "ABSENT"));
    assert_true(!broken->patches[1].lump && !broken->patches[1].name.text[0]);
    assert_int_equal(texel(image_named(&l, "BROKEN"), 0, 0), l.assets->chequers[0]);
    assert_int_equal(image_named(&l, "UNKNOWN")->height, NDL_CLASSIC_ROWS);
    unload(&l);
}

TEST(a_later_files_flats_and_patches_merge_with_or_without_markers)
{
    loaded l;
    load(&l, usual_game(),
         WAD_OF(false, {"STONE", flat_of(plain_pixels, 13)},
                {"PLAIN", patch_of(8, 64, plain_pixels, 17)}, {"FF_START", {0}},
                {"LAVA", flat_of(plain_pixels, 14)}, {"WATER1", flat_of(plain_pixels, 11)},
                {"ROWS", flat_of(plain_pixels, 15)}, {"STUB", text_bytes("short")},
                {"F_END", {0}}));
    const char *const names[] = {"WATER1", "WATER2", "stone", "LAVA", "ROWS"};
    const int colours[] = {11, 2, 13, 14, 15};
    for (uint32_t i = 0; i < NDL_COUNT(names); i++) {
        assert_int_equal(ndl_assets_find_flat(l.assets, names[i]), i);
        assert_int_equal(ndl_assets_flat(l.assets, i)[0], colours[i]);
    }
    assert_ptr_equal(ndl_assets_flat(l.assets, ndl_assets_find_flat(l.assets, "STUB")),
                     l.assets->chequers);
    assert_int_equal(texel(image_named(&l, "LAYERS"), 0, 0), 17);
    assert_int_equal(texel(image_named(&l, "ROWS"), 0, 0), 100); // Not the flat of that name.
    unload(&l);
}

TEST(a_later_file_wins_a_sprites_rotation_under_any_name)
{
    loaded l;
    ndl_bytes dot = patch_of(1, 1, plain_pixels, 9);
    load(&l, usual_game(),
         WAD_OF(false, {"TROOB0", dot}, {"SS_START", {0}}, {"TROOA2", dot}, {"TROO?9", dot},
                {"SS_END", {0}}));
    uint32_t imp = ndl_assets_find_sprite(l.assets, "troo");
    const ndl_sprite_frame *a = ndl_assets_sprite_frame(l.assets, imp, 0),
                           *b = ndl_assets_sprite_frame(l.assets, imp, 1);
    require(a && b);
    assert_true(ndl_name_is(a->lumps[1]->name, "TROOA2") && !a->mirrored[1]);
    assert_true(ndl_name_is(a->lumps[7]->name, "TROOA2A8") && a->mirrored[7]);
    assert_null(a->lumps[4]);
    assert_ptr_equal(b->lumps[5]->wad, l.wads[1]);
    assert_null(ndl_assets_sprite_frame(l.assets, imp, 2));
    assert_int_equal(ndl_assets_find_sprite(l.assets, "POSS"), NDL_NONE);
    unload(&l);
}

TEST(with_no_palette_or_colour_map_there_are_greys_that_darken)
{
    loaded l;
    load(&l, iwad_of("NOTHING"), (ndl_bytes){0});
    assert_int_equal(ndl_assets_palette(l.assets, 5)->rgb[200][1], 200);
    assert_int_equal(l.assets->colormaps[0][200], 200);
    assert_int_equal(l.assets->colormaps[16][200], 100);
    assert_int_equal(l.assets->colormaps[NDL_SHADES][200], 55);
    unload(&l);
}

TEST(a_texture_list_that_is_cut_short_is_reported_and_read_as_far_as_it_goes)
{
    ndl_bytes list = texture_list_of(recipes, NDL_COUNT(recipes), false);
    list.size -= 1;
    loaded l;
    load(&l, game_with(list), (ndl_bytes){0});
    assert_int_equal(l.heard.count, 1);
    assert_contains(l.heard.last.message, "game.wad: TEXTURE1");
    assert_string_equal(l.heard.last.rule, "bad-texture-list");
    assert_int_equal(ndl_assets_find_texture(l.assets, "BROKEN"), 5);
    assert_null(ndl_assets_texture(l.assets, 6));
    unload(&l);
}

// One that is near the end of its lump has been copied, so only AddressSanitizer can judge it.
static void assert_posts_lie_in(const ndl_wall_image *image, ndl_bytes file)
{
    for (const ndl_post *post = image->posts; post < image->posts + image->first_post[image->width];
         post++) {
        uint8_t copy[NDL_MAX_PICTURE_SIZE + NDL_TEXEL_PADDING];
        size_t size = post->length ? (size_t)post->length + NDL_TEXEL_PADDING : 0;
        size_t offset = (uintptr_t)post->pixels - (uintptr_t)file.data;
        assert_true(offset >= file.size || offset + size <= file.size);
        assert_memory_equal(memcpy(copy, post->pixels, size), post->pixels, size);
    }
}

TEST(random_damage_never_fails_the_load_or_leads_outside_the_file)
{
    ndl_bytes whole = usual_game();
    loaded l;
    load(&l, whole, (ndl_bytes){0});
    uint8_t *copy = malloc(whole.size);
    require(copy);
    for (uint64_t seed = 0; seed < 200; seed++) {
        uint64_t random = seed;
        const char *const victims[] = {"PNAMES", "TEXTURE1", "ROWS", "HOLED", "TALL"};
        ndl_bytes victim = ndl_wad_find(l.wads[0], victims[seed % NDL_COUNT(victims)])->bytes;
        memcpy(copy, whole.data, whole.size);
        for (int i = 0; i < 6; i++)
            copy[victim.data - whole.data +
                 ndl_random_below(&random, (uint32_t)NDL_MIN(victim.size, 300))] =
                (uint8_t)ndl_random_below(&random, 256);
        loaded damaged;
        load(&damaged, (ndl_bytes){copy, whole.size}, (ndl_bytes){0});
        for (uint32_t i = 0; i < ndl_assets_texture_count(damaged.assets); i++)
            assert_posts_lie_in(ndl_assets_wall_image(damaged.assets, i),
                                (ndl_bytes){copy, whole.size});
        unload(&damaged);
    }
    free(copy);
    unload(&l);
}

static ndl_status load_and_compose(void *context, ndl_error *err)
{
    ndl_assets *assets;
    ndl_status status = ndl_assets_load(context, (ndl_listener){0}, &assets, err);
    if (!status && !ndl_assets_texture_columns(assets, 2))
        status = ndl_out_of_memory(err);
    ndl_assets_free(assets);
    return status;
}

TEST(failed_allocations_are_survived)
{
    loaded l;
    load(&l, usual_game(), (ndl_bytes){0});
    assert_survives_failed_allocations(load_and_compose, l.stack);
    unload(&l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_texture_of_a_name_wins_and_number_0_means_none),
        cmocka_unit_test(strifes_shorter_records_are_recognised),
        cmocka_unit_test(a_lone_patch_ignores_its_offset_and_one_above_the_top_loses_its_bottom),
        cmocka_unit_test(each_column_tells_its_patches_holes_and_sound_rows),
        cmocka_unit_test(a_tall_patch_keeps_all_its_rows),
        cmocka_unit_test(missing_patches_are_listed_and_leave_a_placeholder),
        cmocka_unit_test(a_later_files_flats_and_patches_merge_with_or_without_markers),
        cmocka_unit_test(a_later_file_wins_a_sprites_rotation_under_any_name),
        cmocka_unit_test(with_no_palette_or_colour_map_there_are_greys_that_darken),
        cmocka_unit_test(a_texture_list_that_is_cut_short_is_reported_and_read_as_far_as_it_goes),
        cmocka_unit_test(random_damage_never_fails_the_load_or_leads_outside_the_file),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

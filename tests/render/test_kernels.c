// Each table of kernels against the scalar one, singly and in whole frames.
#include "base/hash.h"
#include "render/kernel_trials.h"
#include "render/renderer.h"
#include "render/studio.h"
#include "support/allocations.h"
#include "support/random_map.h"

TEST(a_column_shows_the_texel_under_each_pixel_to_within_a_thousandth)
{
    enum { HEIGHT = 72 };
    uint8_t numbers[NDL_PALETTE_COLOURS], out[300];
    for (size_t i = 0; i < sizeof numbers; i++)
        numbers[i] = (uint8_t)i;
    for (uint64_t n = 0; n < 500; n++) {
        ndl_column column = {.out = out,
                             .texels = numbers,
                             .colours = numbers,
                             .first = (ndl_texels)(ndl_mix(2 * n) >> 26),
                             .step = (ndl_texels)(ndl_mix(2 * n + 1) >> (29 + n % 8)),
                             .count = sizeof out,
                             .height = HEIGHT};
        ndl_fill_column(&column);
        for (int32_t i = 0; i < column.count; i++) {
            ndl_texels v = column.first + i * column.step + ((ndl_texels)HEIGHT << NDL_TEXEL_BITS);
            ndl_texels early = v - (INT64_C(1) << NDL_TEXEL_BITS) / 1000;
            require(out[i] == (v >> NDL_TEXEL_BITS) % HEIGHT ||
                    out[i] == (early >> NDL_TEXEL_BITS) % HEIGHT);
        }
    }
}

// Of the pixels and the counts, with a translucent thing if there is any.
static uint32_t checksum(studio *s, ndl_view view, const ndl_render_options *size,
                         const ndl_kernels *kernels)
{
    ndl_error err;
    ndl_renderer *renderer;
    for (uint32_t i = 0; i < s->scene->thing_count; i++)
        s->scene->things[i].look.translucent = i % 2;
    ndl_image_free(&s->image);
    assert_ok(ndl_image_create(NDL_PIXELS_INDEXED, size->width, size->height, &s->image, &err));
    assert_ok(ndl_renderer_create(s->scene, s->assets, size, &renderer, &err));
    renderer->visibility.kernels = *kernels;
    assert_ok(ndl_render_draw(renderer, &view, NULL, &s->image, &s->counts, &err));
    ndl_renderer_free(renderer);
    return ndl_image_crc32(&s->image) + s->counts.of[NDL_VISPLANES];
}

static void assert_matches_scalar(const ndl_kernels *kernels)
{
    const char *wrong = first_wrong_kernel(kernels);
    if (wrong)
        fail_test(__FILE__, __LINE__, "%s differs from the scalar one", wrong);
    const ndl_render_options sizes[] = {{.width = 320, .height = 200},
                                        {.width = 1111, .height = 403, .threads = 1},
                                        {.width = 70, .height = 700, .threads = 1}};
    for (uint64_t seed = 0; seed < random_map_count(12); seed++) {
        studio s;
        open_studio(&s, sketch_jumble(seed), NDL_NODES_VANILLA);
        const ndl_render_options *size = &sizes[seed % NDL_COUNT(sizes)];
        uint64_t random = seed;
        for (int i = 0; i < 6; i++) {
            ndl_view view = random_view(&s, &random);
            uint32_t scalar = checksum(&s, view, size, &ndl_scalar_kernels);
            assert_int_equal(checksum(&s, view, size, kernels), scalar);
        }
        close_studio(&s);
    }
}

TEST(every_table_that_this_processor_runs_matches_the_scalar_one)
{
    if (ndl_cpu_best_set() == NDL_SET_SCALAR) {
        print_message("skipped: AVX2 is not in use\n");
        skip();
    }
    for (ndl_instruction_set set = NDL_SET_SCALAR + 1; set < NDL_INSTRUCTION_SETS; set++) {
        ndl_kernels kernels = ndl_kernels_for(set);
        if (ndl_cpu_runs(set))
            assert_matches_scalar(&kernels);
    }
}

TEST(the_avx512_table_matches_the_scalar_one_when_its_instructions_are_emulated)
{
    ndl_kernels kernels;
    if (!ndl_cpu_has_avx2() || !emulated_avx512(&kernels)) {
        print_message("skipped: %s\n",
                      ndl_cpu_has_avx2() ? "SIMDe is not installed" : "AVX2 is not in use");
        skip();
    }
    assert_matches_scalar(&kernels);
}

static void copy_nothing(const ndl_tile *tile)
{
    (void)tile;
}

TEST(a_gap_in_a_table_is_filled_and_a_wrong_kernel_is_noticed)
{
    ndl_kernels kernels = ndl_kernels_for(NDL_SET_SCALAR);
    ndl_overlay_kernels(&kernels, &(ndl_kernels){.copy_tile = copy_nothing});
    assert_true(kernels.blend_tile == ndl_blend_tile);
    assert_string_equal(first_wrong_kernel(&kernels), "copy_tile");
}

TEST(the_environment_can_rule_out_vector_kernels)
{
    bool was_set = getenv("NODELINE_SCALAR");
    setenv("NODELINE_SCALAR", "1", 0);
    assert_int_equal(ndl_cpu_best_set(), NDL_SET_SCALAR);
    if (!was_set)
        unsetenv("NODELINE_SCALAR");
}

static ndl_status draw_large(void *context, ndl_error *err)
{
    const studio *s = context;
    ndl_render_options size = {.width = s->image.width, .height = s->image.height, .threads = 1};
    ndl_view view = ndl_view_from_start(s->scene);
    ndl_renderer *renderer;
    ndl_status status = ndl_renderer_create(s->scene, s->assets, &size, &renderer, err);
    if (!status)
        status = ndl_render_draw(renderer, &view, NULL, &s->image, NULL, err);
    ndl_renderer_free(renderer);
    return status;
}

TEST(drawing_a_large_frame_survives_failed_allocations)
{
    studio s;
    open_studio(&s, sketch_tiles(2), NDL_NODES_VANILLA);
    shoot(&s, ndl_view_from_start(s.scene), &(ndl_render_options){.width = 600, .height = 300},
          NULL);
    assert_survives_failed_allocations(draw_large, &s);
    close_studio(&s);
}

TEST(expansion_gives_each_pixel_its_colour_and_leaves_the_padding_alone)
{
    enum { WIDTH = 19, HEIGHT = 3, PITCH = WIDTH + 2 };
    uint8_t pixels[(WIDTH + 1) * HEIGHT];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)ndl_mix(i);
    ndl_image image = {NDL_PIXELS_INDEXED, WIDTH, HEIGHT, WIDTH + 1, pixels};
    ndl_palette palette;
    for (int i = 0; i < NDL_PALETTE_COLOURS; i++)
        memcpy(palette.rgb[i], (uint8_t[]){1, (uint8_t)i, 3}, 3);
    uint32_t out[HEIGHT * PITCH] = {0};
    ndl_image_expand(&image, &palette, out, PITCH * sizeof *out);
    for (size_t y = 0; y < HEIGHT; y++)
        for (size_t x = 0; x < PITCH; x++)
            assert_int_equal(out[y * PITCH + x],
                             x < WIDTH ? 0xFF010003U | image.pixels[y * image.pitch + x] * 256U
                                       : 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_shows_the_texel_under_each_pixel_to_within_a_thousandth),
        cmocka_unit_test(every_table_that_this_processor_runs_matches_the_scalar_one),
        cmocka_unit_test(
            the_avx512_table_matches_the_scalar_one_when_its_instructions_are_emulated),
        cmocka_unit_test(a_gap_in_a_table_is_filled_and_a_wrong_kernel_is_noticed),
        cmocka_unit_test(the_environment_can_rule_out_vector_kernels),
        cmocka_unit_test(drawing_a_large_frame_survives_failed_allocations),
        cmocka_unit_test(expansion_gives_each_pixel_its_colour_and_leaves_the_padding_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The AVX2 drawing kernels against their scalar twins, singly and in whole frames.
#include "base/hash.h"
#include "render/draw/lit_flats.h"
#include "render/studio.h"
#include "support/allocations.h"
#include "support/random_map.h"

static uint32_t below(uint64_t *random, uint32_t limit)
{
    return (uint32_t)(ndl_mix(++*random) % limit);
}

// Of exactly this size, so that AddressSanitizer sees a kernel stray.
static uint8_t *noise(uint64_t *random, size_t size)
{
    uint8_t *bytes = malloc(size);
    require(bytes);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)below(random, 256);
    return bytes;
}

static void require_avx2(void)
{
    if (ndl_cpu_has_avx2())
        return;
    print_message("skipped: AVX2 is not in use\n");
    skip();
}

static ndl_column random_column(uint64_t *random, const uint8_t *texels, int32_t height,
                                const uint8_t *colours)
{
    ndl_texels period = (ndl_texels)height << NDL_TEXEL_BITS;
    ndl_texels step = (ndl_texels)(ndl_mix(++*random) >> (29 + below(random, 8)));
    if (!below(random, 4))
        step &= ~(ndl_texels)0xFFFFFFF; // A round number, so that pixels fall on texels' edges.
    return (ndl_column){.texels = texels,
                        .colours = colours,
                        .height = height,
                        .count = 1 + (int32_t)below(random, 300),
                        .first = (ndl_texels)(ndl_mix(++*random) >> 1) % period,
                        .step = step % period};
}

TEST(a_column_shows_the_texel_under_each_pixel_to_within_a_thousandth)
{
    enum { HEIGHT = 72 };
    uint8_t numbers[NDL_PALETTE_COLOURS], out[300];
    for (size_t i = 0; i < sizeof numbers; i++)
        numbers[i] = (uint8_t)i;
    uint64_t random = 0;
    for (int n = 0; n < 500; n++) {
        ndl_column column = random_column(&random, numbers, HEIGHT, numbers);
        ndl_fill_column(out, &column);
        for (int32_t i = 0; i < column.count; i++) {
            ndl_texels v = column.first + i * column.step + ((ndl_texels)HEIGHT << NDL_TEXEL_BITS);
            ndl_texels early = v - (INT64_C(1) << NDL_TEXEL_BITS) / 1000;
            require(out[i] == (v >> NDL_TEXEL_BITS) % HEIGHT ||
                    out[i] == (early >> NDL_TEXEL_BITS) % HEIGHT);
        }
    }
}

#if NDL_WITH_AVX2
TEST(columns_of_any_height_and_step_are_the_same_with_avx2)
{
    require_avx2();
    const int32_t heights[] = {1, 2, 3, 15, 16, 31, 32, 33, 72, 127, 128, 255, 1024, 1025, 4096};
    uint64_t random = 0;
    for (size_t h = 0; h < NDL_COUNT(heights); h++) {
        ndl_lit_column memo = {0};
        uint8_t *texels = noise(&random, (size_t)heights[h]), *colours = noise(&random, 256 + 1);
        for (int n = 0; n < 600; n++) {
            ndl_column column = random_column(&random, texels, heights[h], colours + n / 5 % 2);
            uint8_t scalar[300 + NDL_BLOCK] = {0}, vector[sizeof scalar] = {0};
            ndl_fill_column(scalar, &column);
            ndl_fill_column_avx2(vector, &column, &memo);
            assert_memory_equal(scalar, vector, sizeof scalar);
        }
        free(texels);
        free(colours);
    }
}

// Half are the greatest that some size of group allows, or one more.
static uint32_t random_step(uint64_t *random)
{
    uint32_t size = below(random, 2)
                        ? below(random, NDL_WINDOW_ROOM >> below(random, 6))
                        : NDL_WINDOW_ROOM / ((2U << below(random, 4)) - 1) + below(random, 2);
    return below(random, 2) ? size : 0 - size;
}

TEST(spans_in_any_direction_are_the_same_with_avx2)
{
    require_avx2();
    uint64_t random = 0;
    uint8_t *flat = noise(&random, NDL_FLAT_PIXELS), *colours = noise(&random, 256);
    static ndl_lit_flat lit, unlit;
    ndl_light_flat(&unlit, flat, NULL);
    ndl_light_flat(&lit, flat, colours);
    int compared = 0;
    for (int n = 0; n < 20000; n++) {
        ndl_flat_span span = {.count = 1 + below(&random, 140)};
        span.u = below(&random, UINT32_MAX) | (n % 2 ? (1U << NDL_FLAT_SHIFT) - 1 : 0);
        span.v = below(&random, UINT32_MAX);
        span.u_step = random_step(&random);
        span.v_step = random_step(&random);
        if (!ndl_span_suits_windows(&span))
            continue;
        uint8_t scalar[140 + 2 * NDL_BLOCK] = {0}, vector[sizeof scalar] = {0};
        ndl_fill_span(scalar + NDL_BLOCK, &span, flat, colours);
        ndl_fill_span_avx2(vector + NDL_BLOCK, &span, n % 3 ? &lit : &unlit,
                           n % 3 ? NULL : colours);
        assert_memory_equal(scalar, vector, sizeof scalar);
        compared++;
    }
    assert_true(compared > 5000);
    free(flat);
    free(colours);
}

TEST(whole_partial_and_empty_tiles_are_the_same_with_avx2)
{
    require_avx2();
    enum { PITCH = NDL_BLOCK + 3 };
    uint64_t random = 0;
    for (int n = 0; n < 600; n++) {
        uint32_t painted[NDL_BLOCK], rows = UINT32_MAX << below(&random, NDL_BLOCK);
        for (size_t x = 0; x < NDL_BLOCK; x++)
            painted[x] = n % 3 ? below(&random, UINT32_MAX) & rows : n % 2 ? UINT32_MAX : 0;
        int32_t height = n % 4 ? NDL_BLOCK : 1 + (int32_t)below(&random, NDL_BLOCK);
        size_t size = (size_t)(height - 1) * PITCH + NDL_BLOCK;
        uint8_t *columns = noise(&random, (size_t)NDL_BLOCK * NDL_BLOCK);
        uint8_t *scalar = noise(&(uint64_t){0}, size), *vector = noise(&(uint64_t){0}, size);
        ndl_tile tile = {columns, NDL_BLOCK, painted, scalar, PITCH, NDL_BLOCK, height, NULL};
        ndl_copy_tile(&tile);
        tile.rows = vector;
        ndl_copy_tile_avx2(&tile);
        assert_memory_equal(scalar, vector, size);
        free(columns);
        free(scalar);
        free(vector);
    }
}
#endif

// Of the pixels and the counts.
static uint32_t checksum(studio *s, ndl_view view, const ndl_render_options *size)
{
    shoot(s, view, size, NULL);
    return ndl_image_crc32(&s->image) + s->counts.of[NDL_VISPLANES];
}

TEST(whole_frames_are_the_same_with_avx2_and_with_any_size_of_cache)
{
    require_avx2();
    const ndl_render_options sizes[] = {{.width = 320, .height = 200},
                                        {.width = 1111, .height = 403, .threads = 1},
                                        {.width = 70, .height = 700, .threads = 1}};
    for (uint64_t seed = 0; seed < random_map_count(12); seed++) {
        studio s;
        open_studio(&s, sketch_jumble(seed), NDL_NODES_VANILLA);
        ndl_render_options size = sizes[seed % NDL_COUNT(sizes)];
        uint64_t random = seed;
        for (int i = 0; i < 6; i++) {
            ndl_view view = random_view(&s, &random);
            setenv("NODELINE_SCALAR", "1", 1);
            uint32_t scalar = checksum(&s, view, &size);
            unsetenv("NODELINE_SCALAR");
            size.cache_bytes = (size_t)i * sizeof(ndl_lit_flat) / 2;
            assert_int_equal(checksum(&s, view, &size), scalar);
        }
        close_studio(&s);
    }
}

TEST(the_cache_keeps_within_its_bound_and_starts_afresh_when_it_is_full)
{
    studio s;
    open_studio(&s, sketch_two_rooms(), NDL_NODES_VANILLA);
    ndl_arena arena = {0};
    ndl_lit_flats cache = {0};
    ndl_lit_flats_init(&cache, &arena, s.assets, 3 * sizeof(ndl_lit_flat) - 1);
    const ndl_lit_flat *first = ndl_find_lit_flat(&cache, 0, 0);
    assert_non_null(first);
    assert_non_null(ndl_find_lit_flat(&cache, NDL_NONE, 0));
    ndl_refresh_lit_flats(&cache, cache.colormap);
    assert_null(ndl_find_lit_flat(&cache, 0, 1));
    assert_ptr_equal(ndl_find_lit_flat(&cache, 0, 0), first);
    ndl_refresh_lit_flats(&cache, cache.colormap);
    assert_non_null(ndl_find_lit_flat(&cache, 0, 1));
    ndl_empty_lit_flats(&cache);
    ndl_arena_free(&arena);
    close_studio(&s);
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
    uint64_t random = 0;
    ndl_image image = {NDL_PIXELS_INDEXED, WIDTH, HEIGHT, WIDTH + 1,
                       noise(&random, (size_t)(WIDTH + 1) * HEIGHT)};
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
    free(image.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_shows_the_texel_under_each_pixel_to_within_a_thousandth),
#if NDL_WITH_AVX2
        cmocka_unit_test(columns_of_any_height_and_step_are_the_same_with_avx2),
        cmocka_unit_test(spans_in_any_direction_are_the_same_with_avx2),
        cmocka_unit_test(whole_partial_and_empty_tiles_are_the_same_with_avx2),
#endif
        cmocka_unit_test(whole_frames_are_the_same_with_avx2_and_with_any_size_of_cache),
        cmocka_unit_test(the_cache_keeps_within_its_bound_and_starts_afresh_when_it_is_full),
        cmocka_unit_test(drawing_a_large_frame_survives_failed_allocations),
        cmocka_unit_test(expansion_gives_each_pixel_its_colour_and_leaves_the_padding_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

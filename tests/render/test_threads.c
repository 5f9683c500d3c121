// Drawing and counting on several threads.
#include "nodeline/views.h"
#include "render/studio.h"

TEST(the_picture_is_the_same_on_any_number_of_threads)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        studio s;
        open_studio(&s, sketch_jumble(seed), NDL_NODES_VANILLA);
        uint64_t random = seed;
        for (int i = 0; i < 4; i++) {
            ndl_view view = random_view(&s, &random);
            view.z = NDL_EYE_HEIGHT;
            // The threads go first, so that they race to put the textures together.
            shoot(&s, view,
                  &(ndl_render_options){.width = 700, .height = 150, .threads = 2 + (uint32_t)i},
                  NULL);
            uint32_t shared = ndl_image_crc32(&s.image);
            shoot(&s, view, &(ndl_render_options){.width = 700, .height = 150, .threads = 1}, NULL);
            assert_int_equal(ndl_image_crc32(&s.image), shared);
        }
        close_studio(&s);
    }
}

TEST(a_batch_of_views_gives_what_each_gives_alone)
{
    enum { VIEWS = 600, DRAWN = 20 };
    studio s;
    open_studio(&s, sketch_tiles(4), NDL_NODES_VANILLA);
    static ndl_view_row rows[VIEWS], *list[VIEWS];
    for (int i = 0; i < VIEWS; i++) {
        rows[i].view = view_at(20 + i / 3, 100, 41, 7 * i);
        list[i] = &rows[i];
    }
    ndl_error err;
    assert_ok(ndl_measure_views(s.scene, s.assets, list, VIEWS, false, 3, &err));
    assert_ok(ndl_measure_views(s.scene, s.assets, list, DRAWN, true, 3, &err));
    for (int i = 0; i < VIEWS; i++) {
        ndl_counts alone = count_view(&s, rows[i].view, NDL_TARGET_VANILLA);
        assert_memory_equal(&rows[i].counts, &alone, sizeof alone);
        if (i < DRAWN) {
            shoot(&s, rows[i].view, NULL, NULL);
            assert_int_equal(rows[i].crc32, ndl_image_crc32(&s.image));
        }
    }
    close_studio(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(a_batch_of_views_gives_what_each_gives_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

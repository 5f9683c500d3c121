// The search on several threads.
#include "nodeline/limits.h"
#include "render/studio.h"

TEST(the_result_is_the_same_on_any_number_of_threads)
{
    enum { ACROSS = 8, REMOTE_DOOR = 2 };
    sketch map = sketch_tiles(ACROSS);
    for (int i = 1; i < 6; i++) {
        map.map.sectors[10 * i].ceiling = 0;
        map.map.sectors[10 * i].tag = map.map.lines[2 * i].tag = i;
        map.map.lines[2 * i].special = REMOTE_DOOR;
        sketch_thing(&map, (point){90 * i, 300}, 2035);
    }
    studio s;
    open_studio(&s, map, NDL_NODES_VANILLA);
    ndl_limits *alone, *shared;
    ndl_error err;
    assert_ok(ndl_limits_search(&s.sketch.map, s.tree, s.assets,
                                &(ndl_limits_options){.effort = 40, .threads = 1}, &alone, &err));
    assert_true(alone->peaks[NDL_VISPLANES].move_count > 0);
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        assert_ok(ndl_limits_search(&s.sketch.map, s.tree, s.assets,
                                    &(ndl_limits_options){.effort = 40, .threads = threads},
                                    &shared, &err));
        assert_int_equal(shared->views, alone->views);
        for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
            assert_string_equal(shared->peaks[c].arguments, alone->peaks[c].arguments);
        assert_memory_equal(shared->heat.cells, alone->heat.cells,
                            sizeof(ndl_counts) * alone->heat.columns * alone->heat.rows);
        ndl_limits_free(shared);
    }
    ndl_limits_free(alone);
    close_studio(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_result_is_the_same_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Building several maps at once.
#include <stdio.h>

#include "build/building.h"

enum { MAP_COUNT = 6 };

// Each map is larger than the last, and has a linedef without sidedefs.
static const ndl_wad *episode(uint32_t broken_maps)
{
    const ndl_wad *wad = NULL;
    for (int i = 0; i < MAP_COUNT; i++) {
        sketch s = sketch_pillar_field(10 + 120 * i);
        s.map.lines[4].side[NDL_FRONT] = NDL_NONE;
        if (broken_maps >> i & 1)
            s.map.lines[0].vertex[0] = 9999;
        snprintf(s.map.name.text, sizeof s.map.name.text, "E1M%c", '1' + i);
        const ndl_wad *one = wad_of_sketch(s);
        wad = wad ? wad_joining(wad, one) : one;
    }
    return wad;
}

TEST(bytes_and_warnings_are_the_same_on_any_number_of_threads)
{
    const ndl_wad *in = episode(0), *first = NULL;
    for (uint32_t threads = 1; threads <= 7; threads += 2) {
        fault_log log;
        const ndl_wad *out = built_with(in, (ndl_build_options){.threads = threads,
                                                                .gl_nodes.choice = NDL_CHOICE_AUTO,
                                                                .on_warning = listen_with(&log)});
        first = first ? first : out;
        assert_true(equal_bytes(out->file, first->file));
        assert_int_equal(log.count, MAP_COUNT);
        for (int i = 0; i < MAP_COUNT; i++)
            assert_contains(log.faults[i].message, in->maps[i].marker->name.text);
    }
}

TEST(the_first_broken_map_is_the_one_reported_whichever_fails_soonest)
{
    const ndl_wad *in = episode(1 << 1 | 1 << 5);
    for (uint32_t threads = 1; threads <= 4; threads++) {
        ndl_build_options options = {
            .threads = threads, .rules.effort = threads % 2 ? NDL_EFFORT_FAST : NDL_EFFORT_BEST};
        assert_contains(build_refusal(in, options).message,
                        "E1M2: linedef 0 starts at vertex 9999");
    }
}

TEST(saving_while_building_gives_the_same_file_and_a_failure_keeps_the_old_one)
{
    const char *path = scratch_path("saved.wad");
    const ndl_wad *plain = episode(0);
    const ndl_wad *with_gl =
        built_with(plain, (ndl_build_options){.gl_nodes.choice = NDL_CHOICE_AUTO});
    for (uint32_t i = 0; i < 8; i++) {
        ndl_build_options options = {.threads = 1 + i / 2, .save_as = path};
        const ndl_wad *expected = built_with(i % 2 ? with_gl : plain, options);
        assert_contains(build_refusal(episode(1 << 3), options).message, "E1M4");
        ndl_buffer saved = read_file(path);
        assert_true(equal_bytes(ndl_buffer_bytes(saved), expected->file));
        ndl_buffer_free(&saved);
    }
}

TEST(a_long_textmap_that_is_saved_early_ends_up_in_its_place)
{
    const char *path = scratch_path("long.wad");
    const ndl_wad *alone = udmf_wad_of_sketch(sketch_pillar_field(1200));
    assert_true(lump_bytes(alone, "TEXTMAP").size > 1 << 19);
    const ndl_wad *wads[] = {alone, wad_inserting(alone, 0, "CREDITS", "Before the map"),
                             wad_joining(alone, wad_of_sketch(sketch_pillar_field(4)))};
    for (uint32_t i = 0; i < 2 * NDL_COUNT(wads); i++) {
        const ndl_wad *expected = built_with(wads[i / 2], (ndl_build_options){0});
        built_with(wads[i / 2], (ndl_build_options){.threads = 1 + 2 * (i % 2), .save_as = path});
        ndl_buffer saved = read_file(path);
        assert_true(equal_bytes(ndl_buffer_bytes(saved), expected->file));
        ndl_buffer_free(&saved);
    }
}

typedef struct watcher {
    double share, stop_at;
    bool went_back;
} watcher;

static bool watch(void *context, uint64_t done, uint64_t total)
{
    watcher *w = context;
    double share = (double)done / (double)total;
    w->went_back |= share < w->share;
    w->share = share;
    return share < w->stop_at;
}

TEST(progress_rises_to_the_whole_and_can_cancel_at_any_point)
{
    watcher w = {.stop_at = 2};
    ndl_build_options options = {.threads = 1, .progress = {watch, &w}};
    built_with(episode(0), options);
    assert_true(w.share == 1 && !w.went_back);
    options.threads = 3;
    for (int quarter = 0; quarter < 3; quarter++) {
        w = (watcher){.stop_at = quarter / 4.0};
        assert_int_equal(build_refusal(episode(0), options).status, NDL_ERROR_CANCELLED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_and_warnings_are_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_first_broken_map_is_the_one_reported_whichever_fails_soonest),
        cmocka_unit_test(saving_while_building_gives_the_same_file_and_a_failure_keeps_the_old_one),
        cmocka_unit_test(a_long_textmap_that_is_saved_early_ends_up_in_its_place),
        cmocka_unit_test(progress_rises_to_the_whole_and_can_cancel_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

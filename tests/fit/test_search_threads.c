// The parts of fitting, on budgets too small to ask for from outside.
#include "base/hash.h"
#include "bsp/trees.h"
#include "fit/fitter.h"
#include "nodeline/verify.h"
#include "support/random_map.h"

static ndl_bsp *partition(const ndl_map *map)
{
    ndl_bsp *bsp;
    ndl_error err;
    assert_ok(ndl_bsp_build(map, NULL, NULL, NULL, (ndl_listener){0}, &bsp, &err));
    return bsp;
}

static ndl_tree *verified_tree(const ndl_map *map, const ndl_bsp *bsp, ndl_node_format format)
{
    ndl_tree *tree;
    ndl_verdict verdict = {0};
    ndl_error err;
    assert_ok(ndl_bsp_tree(bsp, format, &tree, &err));
    assert_ok(ndl_verify_tree(map, tree, &verdict, &err));
    if (verdict.fault_count)
        fail_test(__FILE__, __LINE__, "%s", verdict.faults[0].text);
    return tree;
}

// Returns how many grafts it took.
static int graft_at_random(ndl_bsp *bsp, uint64_t seed)
{
    ndl_editor editor;
    ndl_visplane_cost *visplane_costs =
        calloc(2 * (size_t)bsp->outline.map->line_count, sizeof *visplane_costs);
    require(ndl_editor_open(bsp, &editor) && visplane_costs);
    ndl_grafter grafter = {.editor = &editor, .visplane_costs = visplane_costs, .random = seed};
    ndl_graft graft = {0};
    ndl_shape whole = {0};
    const ndl_graft *grafts[] = {&graft};
    int taken = 0;
    for (int i = 0; i < 40; i++) {
        graft.step = ndl_random_below(&seed, (uint32_t)bsp->shape.step_count);
        require(ndl_regrow(&grafter, (ndl_tree_change)(i % NDL_CHANGE_COUNT), &graft));
        if (!graft.shape.step_count)
            continue;
        require(ndl_editor_splice(&editor, grafts, 1, &whole) && ndl_editor_adopt(&editor, &whole));
        taken++;
    }
    ndl_shape_free(&whole);
    ndl_shape_free(&graft.shape);
    ndl_grafter_free(&grafter);
    ndl_editor_close(&editor);
    free(visplane_costs);
    return taken;
}

TEST(any_run_of_grafts_leaves_a_sound_tree)
{
    int taken = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        sketch s = random_map(seed);
        ndl_bsp *bsp = partition(&s.map);
        taken += graft_at_random(bsp, seed);
        ndl_tree_free(verified_tree(&s.map, bsp, NDL_NODES_VANILLA));
        ndl_tree_free(verified_tree(&s.map, bsp, NDL_NODES_GL_V5));
        ndl_bsp_free(bsp);
        sketch_free(&s);
    }
    assert_true(taken > 200);
}

static ndl_tree *fitted_tree(const ndl_map *map, uint32_t threads, uint64_t budget)
{
    ndl_bsp *bsp = partition(map);
    ndl_pool *pool = ndl_pool_create(threads);
    ndl_error err;
    assert_ok(ndl_fit_tree(bsp, &(ndl_fit_options){.anywhere = true}, budget, pool, NULL, &err));
    ndl_tree *tree = verified_tree(map, bsp, NDL_NODES_VANILLA);
    ndl_pool_free(pool);
    ndl_bsp_free(bsp);
    return tree;
}

TEST(the_fitted_tree_is_the_same_on_any_number_of_threads)
{
    sketch s = pillared_hall(12, 1);
    for (uint32_t i = 1; i < s.map.sector_count; i++)
        s.map.sectors[i].light = 200;
    ndl_tree *usual = fitted_tree(&s.map, 1, 0);
    ndl_tree *alone = fitted_tree(&s.map, 1, NDL_WORK_PER_SECOND / 100),
             *together = fitted_tree(&s.map, 3, NDL_WORK_PER_SECOND / 100);
    require(alone->node_count == together->node_count);
    assert_memory_equal(alone->nodes, together->nodes, alone->node_count * sizeof(ndl_node));
    assert_true(usual->node_count != alone->node_count ||
                memcmp(usual->nodes, alone->nodes, alone->node_count * sizeof(ndl_node)) != 0);
    ndl_tree_free(usual);
    ndl_tree_free(alone);
    ndl_tree_free(together);
    sketch_free(&s);
}

static ndl_counts peaks(uint32_t visplanes, uint32_t drawsegs)
{
    return (ndl_counts){.of = {[NDL_VISPLANES] = visplanes, [NDL_DRAWSEGS] = drawsegs}};
}

TEST(visplanes_come_first_but_nothing_is_pushed_over_its_limit)
{
    const ndl_target doom = NDL_TARGET_VANILLA;
    assert_true(ndl_peaks_are_better(peaks(127, 300), peaks(135, 290), doom));
    assert_false(ndl_peaks_are_better(peaks(127, 257), peaks(135, 256), doom));
    assert_true(ndl_peaks_are_better(peaks(110, 250), peaks(100, 260), doom));
    assert_false(ndl_peaks_are_better(peaks(135, 200), peaks(135, 200), doom));
    assert_true(ndl_needs_fitting(peaks(120, 0), doom));
    assert_false(ndl_needs_fitting(peaks(120, 0), NDL_TARGET_STRIFE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_run_of_grafts_leaves_a_sound_tree),
        cmocka_unit_test(the_fitted_tree_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(visplanes_come_first_but_nothing_is_pushed_over_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

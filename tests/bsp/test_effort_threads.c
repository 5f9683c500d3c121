// Efforts, threads, progress and cancellation.
#include "bsp/trees.h"

static void assert_same_trees(const ndl_tree *a, const ndl_tree *b)
{
    require(a->node_count == b->node_count && a->seg_count == b->seg_count &&
            a->vertex_count == b->vertex_count);
    assert_memory_equal(a->nodes, b->nodes, a->node_count * sizeof *a->nodes);
    assert_memory_equal(a->vertices, b->vertices, a->vertex_count * sizeof *a->vertices);
    for (uint32_t i = 0; i < a->seg_count; i++)
        assert_memory_equal(&a->segs[i], &b->segs[i], offsetof(ndl_seg, side));
}

TEST(the_tree_is_the_same_on_any_number_of_threads_and_without_vectors)
{
    for (ndl_effort effort = NDL_EFFORT_NORMAL; effort <= NDL_EFFORT_BEST; effort++) {
        sketch s = pillared_hall(effort == NDL_EFFORT_BEST ? 6 : 34, 11);
        ndl_tree_options options = {.rules.effort = effort, .threads = 1};
        setenv("NODELINE_SCALAR", "1", 1);
        ndl_tree *first = sound_tree(&s.map, &options);
        unsetenv("NODELINE_SCALAR");
        options.threads = 5;
        ndl_tree *second = sound_tree(&s.map, &options);
        assert_same_trees(first, second);
        ndl_tree_free(first);
        ndl_tree_free(second);
        sketch_free(&s);
    }
}

TEST(more_effort_gives_fewer_segs)
{
    sketch s = pillared_hall(7, 2);
    uint32_t segs[NDL_EFFORT_BEST + 1];
    for (ndl_effort effort = NDL_EFFORT_NORMAL; effort <= NDL_EFFORT_BEST; effort++) {
        ndl_tree *tree = sound_tree(&s.map, &(ndl_tree_options){.rules.effort = effort});
        segs[effort] = tree->seg_count;
        ndl_tree_free(tree);
    }
    assert_true(segs[NDL_EFFORT_BEST] < segs[NDL_EFFORT_NORMAL]);
    assert_true(segs[NDL_EFFORT_NORMAL] < segs[NDL_EFFORT_FAST]);
    sketch_free(&s);
}

TEST(the_rule_of_fewest_splits_makes_the_deepest_classic_tree)
{
    sketch s = pillared_hall(7, 2);
    uint32_t depths[NDL_PICKER_WARM + 1];
    for (ndl_picker picker = NDL_PICKER_DOOMBSP; picker <= NDL_PICKER_WARM; picker++) {
        ndl_tree *tree = sound_tree(&s.map, &(ndl_tree_options){.rules.picker = picker});
        depths[picker] = tree->depth;
        ndl_tree_free(tree);
    }
    for (ndl_picker picker = NDL_PICKER_DOOMBSP; picker <= NDL_PICKER_WARM; picker++)
        assert_true(picker == NDL_PICKER_BSP || depths[picker] < depths[NDL_PICKER_BSP]);
    sketch_free(&s);
}

typedef struct watcher {
    uint64_t done, total;
    bool went_back, cancels;
} watcher;

static bool watch(void *context, uint64_t done, uint64_t total)
{
    watcher *w = context;
    w->went_back |= done < w->done;
    w->done = done;
    w->total = total;
    return !w->cancels;
}

TEST(progress_rises_to_its_total)
{
    sketch s = pillared_hall(10, 4);
    watcher w = {0};
    ndl_tree_free(sound_tree(&s.map, &(ndl_tree_options){.threads = 1, .progress = {watch, &w}}));
    assert_false(w.went_back);
    assert_int_equal(w.done, s.map.line_count);
    assert_int_equal(w.total, s.map.line_count);
    sketch_free(&s);
}

TEST(a_cancelled_search_gives_no_tree)
{
    sketch s = pillared_hall(34, 4);
    watcher w = {.cancels = true};
    ndl_tree_options options = {
        .rules.effort = NDL_EFFORT_BEST, .threads = 3, .progress = {watch, &w}};
    ndl_tree *tree;
    ndl_error err;
    assert_int_equal(ndl_tree_build(&s.map, &options, &tree, &err), NDL_ERROR_CANCELLED);
    assert_null(tree);
    sketch_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_is_the_same_on_any_number_of_threads_and_without_vectors),
        cmocka_unit_test(more_effort_gives_fewer_segs),
        cmocka_unit_test(the_rule_of_fewest_splits_makes_the_deepest_classic_tree),
        cmocka_unit_test(progress_rises_to_its_total),
        cmocka_unit_test(a_cancelled_search_gives_no_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Properties of the trees built for random maps.
#include <math.h>

#include "map/line_index.h"
#include "nodeline/nodes.h"
#include "nodeline/verify.h"
#include "support/random_map.h"
#include "support/testing.h"

enum { POINTS = 60 };

// Fails, naming the seed, unless the verifier and some sampled points find the tree right.
static void prove(const ndl_map *map, uint64_t seed, ndl_tree_rules rules, ndl_node_format format)
{
    ndl_error err;
    ndl_tree *tree;
    ndl_tree_options options = {.rules = rules, .format = format, .threads = 1};
    assert_ok(ndl_tree_build(map, &options, &tree, &err));
    ndl_verdict verdict = {0};
    assert_ok(ndl_verify_tree(map, tree, &verdict, &err));
    const char *fault = verdict.fault_count ? verdict.faults[0].text : NULL;
    for (uint64_t i = 0, state = seed; i < POINTS && !fault; i++) {
        ndl_vertex at = random_point(map, &state);
        uint32_t sector = sector_by_linedefs(map, at, 0.01);
        if (sector != NDL_NONE &&
            sector != tree->subsectors[ndl_tree_locate(tree, at.x, at.y)].sector)
            fault = "a point is in the wrong sector";
    }
    if (fault)
        fail_test(__FILE__, __LINE__, "seed %llu, effort %d, picker %d, %s: %s",
                  (unsigned long long)seed, rules.effort, rules.picker,
                  ndl_node_format_name(format), fault);
    ndl_verdict_free(&verdict);
    ndl_tree_free(tree);
}

static void prove_seeds(uint64_t first, uint64_t count, ndl_tree_rules rules)
{
    for (uint64_t seed = first; seed < first + random_map_count(count); seed++) {
        sketch s = random_map(seed);
        prove(&s.map, seed, rules, (ndl_node_format)(seed % NDL_NODE_FORMAT_COUNT));
        sketch_free(&s);
    }
}

TEST(random_maps_have_no_crossing_linedefs)
{
    for (uint64_t seed = 0; seed < random_map_count(30); seed++) {
        sketch s = random_map(seed);
        const ndl_line *end = s.map.lines + s.map.line_count;
        for (const ndl_line *a = s.map.lines; a < end; a++)
            for (const ndl_line *b = a + 1; b < end; b++)
                require(!ndl_lines_cross(&s.map, a, b));
        sketch_free(&s);
    }
}

TEST(every_effort_builds_right_trees_in_every_format)
{
    prove_seeds(0, 240, (ndl_tree_rules){.effort = NDL_EFFORT_NORMAL});
    prove_seeds(1000, 240, (ndl_tree_rules){.effort = NDL_EFFORT_FAST});
    prove_seeds(2000, 24, (ndl_tree_rules){.effort = NDL_EFFORT_BEST});
}

TEST(every_classic_picker_builds_right_trees_in_every_format)
{
    for (ndl_picker picker = NDL_PICKER_DOOMBSP; picker <= NDL_PICKER_WARM; picker++)
        prove_seeds(3000 * (uint64_t)picker, 48, (ndl_tree_rules){.picker = picker});
}

TEST(flipping_any_linedef_changes_no_sector)
{
    for (uint64_t seed = 0, proved = 0; proved < random_map_count(400); seed++) {
        sketch s = random_map(seed);
        for (uint32_t line = 0; line < s.map.line_count && s.map.line_count < 100; line++) {
            flip_line(&s.map, line);
            prove(&s.map, seed, (ndl_tree_rules){0}, NDL_NODES_VANILLA);
            flip_line(&s.map, line);
            proved++;
        }
        sketch_free(&s);
    }
}

TEST(flipping_many_linedefs_changes_no_sector)
{
    for (uint64_t seed = 0; seed < random_map_count(60); seed++) {
        sketch s = random_map(seed);
        for (uint32_t line = 0; line < s.map.line_count; line += 1 + (uint32_t)seed % 3)
            flip_line(&s.map, line);
        prove(&s.map, seed, (ndl_tree_rules){0}, seed % 2 ? NDL_NODES_VANILLA : NDL_NODES_XGLN);
        sketch_free(&s);
    }
}

TEST(maps_with_fractional_vertices_get_right_trees)
{
    for (uint64_t seed = 0; seed < random_map_count(160); seed++) {
        sketch s = random_map(seed);
        // Shrinking leaves runs that were straight bent by the last bit.
        for (ndl_vertex *v = s.map.vertices; v < s.map.vertices + s.map.vertex_count; v++)
            *v = (ndl_vertex){(ndl_fixed)(v->x * 0.7071), (ndl_fixed)(v->y * 0.7071)};
        s.map.format = NDL_MAP_UDMF;
        prove(&s.map, seed, (ndl_tree_rules){0}, NDL_NODES_XGL3);
        sketch_free(&s);
    }
}

TEST(maps_turned_off_the_grid_get_right_trees)
{
    for (uint64_t seed = 0; seed < random_map_count(160); seed++) {
        sketch s = random_map(seed);
        turn_map(&s.map, 0.0001 + (double)seed * M_PI / 24); // Some lines end up almost upright.
        prove(&s.map, seed, (ndl_tree_rules){.effort = seed % 2 ? NDL_EFFORT_FAST : 0},
              NDL_NODES_XGL3);
        sketch_free(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_maps_have_no_crossing_linedefs),
        cmocka_unit_test(every_effort_builds_right_trees_in_every_format),
        cmocka_unit_test(every_classic_picker_builds_right_trees_in_every_format),
        cmocka_unit_test(flipping_any_linedef_changes_no_sector),
        cmocka_unit_test(flipping_many_linedefs_changes_no_sector),
        cmocka_unit_test(maps_with_fractional_vertices_get_right_trees),
        cmocka_unit_test(maps_turned_off_the_grid_get_right_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

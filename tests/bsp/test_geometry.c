// Exactness, rounding and awkward shapes.
#include <math.h>

#include "base/fixed.h"
#include "base/hash.h"
#include "bsp/trees.h"
#include "nodes/bsp/tally.h"
#include "support/allocations.h"
#include "support/random_map.h"

static ndl_vertex units(int x, int y)
{
    return (ndl_vertex){ndl_from_units(x), ndl_from_units(y)};
}

TEST(one_line_has_one_carrier_whichever_points_name_it)
{
    ndl_arena arena = {0};
    ndl_carriers carriers = ndl_carriers_create(&arena, 4);
    require(!arena.failed);
    uint32_t slanted = ndl_carriers_add(&carriers, units(0, 1), units(6, 5));
    assert_int_equal(ndl_carriers_add(&carriers, units(-300, -199), units(-3, -1)), slanted);
    assert_int_not_equal(ndl_carriers_add(&carriers, units(0, 2), units(6, 6)), slanted);
    uint32_t upright = ndl_carriers_add(&carriers, units(-9, 5), units(-9, 0));
    assert_int_equal(ndl_axis_carrier(&carriers, true, ndl_from_units(-9)), upright);
    assert_true(ndl_axis_carrier(&carriers, false, ndl_from_units(-9)) >= carriers.count);
    ndl_arena_free(&arena);
}

// All three pass through (1/3, 1/3), which no binary fraction holds.
TEST(three_lines_through_one_point_are_known_to_meet_exactly)
{
    ndl_arena arena = {0};
    ndl_carriers carriers = ndl_carriers_create(&arena, 4);
    require(!arena.failed);
    ndl_carriers_add(&carriers, units(-32768, -32768), units(32767, 32767));
    ndl_carriers_add(&carriers, units(1, 0), units(-31999, 16000));
    ndl_carriers_add(&carriers, units(0, 1), units(16000, -31999));
    ndl_vertex nudged = units(16000, -31999);
    nudged.x++;
    ndl_carriers_add(&carriers, units(0, 1), nudged);
    const ndl_carrier *line = carriers.table;
    assert_int_equal(ndl_side_of_meeting(&line[2], &line[0], &line[1]), 0);
    assert_int_equal(ndl_side_of_meeting(&line[3], &line[0], &line[1]), 1);
    assert_int_equal(ndl_side_of_meeting(&line[3], &line[1], &line[0]), 1);
    assert_int_equal(ndl_meeting(&line[0], &line[1]).x, NDL_UNIT / 3);
    ndl_arena_free(&arena);
}

static float random_coordinate(uint64_t *seed)
{
    return (float)ndl_random_below(seed, 129) / 16 - 4; // Often exactly on a line.
}

TEST(the_vector_kernel_gives_the_scalar_kernels_bits)
{
    uint64_t seed = 5;
    ndl_bsp_edge edges[77];
    for (size_t count = 0; count < NDL_COUNT(edges); count++) {
        ndl_side_tally scalar = {0};
        for (int lane = 0; lane < NDL_LANES; lane++) {
            double turn = lane < 4 ? lane * M_PI / 2 : ndl_random_below(&seed, 628) / 100.0;
            scalar.nx[lane] = (float)cos(turn);
            scalar.ny[lane] = (float)sin(turn);
            scalar.shift[lane] = random_coordinate(&seed);
        }
        ndl_side_tally best = scalar;
        ndl_tally_scalar(&scalar, edges, count, 1 + count % 3);
        ndl_tally_best_kernel()(&best, edges, count, 1 + count % 3);
        assert_memory_equal(&scalar, &best, sizeof scalar);
        edges[count] = (ndl_bsp_edge){.weight = (float)(count % 3), .split_cost = (float)count};
        edges[count].x0 = random_coordinate(&seed);
        edges[count].y0 = random_coordinate(&seed);
        edges[count].x1 = random_coordinate(&seed);
        edges[count].y1 = random_coordinate(&seed);
    }
}

TEST(a_convex_room_needs_no_node)
{
    sketch s = sketch_new();
    sketch_box(&s, (point){0, 0}, (point){64, 64}, sketch_sector(&s, 0, 128), NO_SECTOR);
    ndl_tree *tree = sound_tree(&s.map, NULL);
    assert_int_equal(tree->node_count, 0);
    assert_int_equal(tree->seg_count, 4);
    ndl_tree_free(tree);
    sketch_free(&s);
}

TEST(a_round_pillar_is_halved_instead_of_peeled)
{
    enum { SIDES = 600 };
    point corners[SIDES];
    for (int i = 0; i < SIDES; i++)
        corners[i] = (point){(int)lround(30000 * cos(-2 * M_PI * i / SIDES)),
                             (int)lround(30000 * sin(-2 * M_PI * i / SIDES))};
    sketch s = sketch_new();
    int hall = sketch_sector(&s, 0, 128);
    sketch_box(&s, (point){-31000, -31000}, (point){31000, 31000}, hall, NO_SECTOR);
    sketch_polygon(&s, corners, SIDES, NO_SECTOR, hall);
    ndl_tree *tree;
    ndl_error err;
    assert_ok(ndl_tree_build(&s.map, NULL, &tree, &err));
    assert_in_range(tree->depth, 10, 40);
    ndl_tree_free(tree);
    sketch_free(&s);
}

// Its direction, 60001 by 1000, has no multiple that fits 16 bits.
TEST(a_line_across_the_whole_map_still_parts_its_sectors)
{
    sketch s = sketch_new();
    int south = sketch_sector(&s, 0, 128), north = sketch_sector(&s, 8, 128);
    const point west = {-30000, 0}, east = {30001, 1000};
    sketch_line(&s, west, east, south, north);
    sketch_line(&s, east, (point){0, -900}, south, NO_SECTOR);
    sketch_line(&s, (point){0, -900}, west, south, NO_SECTOR);
    sketch_line(&s, west, (point){0, 1900}, north, NO_SECTOR);
    sketch_line(&s, (point){0, 1900}, east, north, NO_SECTOR);
    ndl_tree *tree = sound_tree(&s.map, NULL);
    for (int x = -29000; x <= 29000; x += 1000) {
        int y = (x + 30000) / 60;
        assert_int_equal(sector_by_tree(tree, (point){x, y - 2}), south);
        assert_int_equal(sector_by_tree(tree, (point){x, y + 2}), north);
    }
    ndl_tree_free(tree);
    sketch_free(&s);
}

// A slanted opening that an editor has split at (-70.4, 678.4), a hair off its line.
static sketch split_at_a_fraction(void)
{
    sketch s = sketch_new();
    int south = sketch_sector(&s, 0, 128), north = sketch_sector(&s, 8, 128);
    const point west = {-104, 656}, middle = {-70, 678}, east = {-56, 688};
    sketch_line(&s, west, middle, south, north);
    sketch_line(&s, middle, east, south, north);
    sketch_line(&s, east, (point){-60, 600}, south, NO_SECTOR);
    sketch_line(&s, (point){-60, 600}, west, south, NO_SECTOR);
    sketch_line(&s, west, (point){-100, 740}, north, NO_SECTOR);
    sketch_line(&s, (point){-100, 740}, east, north, NO_SECTOR);
    s.map.vertices[1] = (ndl_vertex){-4613734, 44459622};
    s.map.format = NDL_MAP_UDMF;
    return s;
}

TEST(lines_that_are_almost_in_line_leave_no_sliver)
{
    sketch s = split_at_a_fraction();
    ndl_tree *tree = sound_tree(&s.map, &(ndl_tree_options){.format = NDL_NODES_XGL3});
    for (uint32_t i = 0; i < tree->subsector_count; i++) {
        double twice_area = 0;
        for (uint32_t k = 0; k < tree->subsectors[i].seg_count; k++) {
            const uint32_t *ends = tree->segs[tree->subsectors[i].first_seg + k].vertex;
            ndl_vertex a = tree->vertices[ends[0]], b = tree->vertices[ends[1]];
            twice_area += ndl_to_real(b.x) * ndl_to_real(a.y) - ndl_to_real(a.x) * ndl_to_real(b.y);
        }
        assert_true(twice_area > 100);
    }
    ndl_tree_free(tree);
    sketch_free(&s);
}

TEST(fractional_partitions_are_refused_by_formats_that_would_round_them)
{
    sketch s = split_at_a_fraction();
    s.map.vertices[1].y += NDL_UNIT;
    ndl_tree *tree;
    ndl_error err;
    ndl_tree_options options = {.format = NDL_NODES_XGLN};
    assert_int_equal(ndl_tree_build(&s.map, &options, &tree, &err), NDL_ERROR_LIMIT);
    assert_contains(err.message, "xgl3");
    sketch_free(&s);
}

TEST(every_open_stretch_of_a_closed_subsector_has_a_partner)
{
    sketch s = pillared_hall(6, 3);
    ndl_tree *tree = sound_tree(&s.map, &(ndl_tree_options){.format = NDL_NODES_XGLN});
    int minisegs = 0;
    for (const ndl_seg *seg = tree->segs; seg < tree->segs + tree->seg_count; seg++) {
        bool is_open = seg->line == NDL_NONE || s.map.lines[seg->line].side[NDL_BACK] != NDL_NONE;
        assert_int_equal(seg->partner != NDL_NONE, is_open);
        minisegs += seg->line == NDL_NONE;
    }
    assert_true(minisegs > 0);
    ndl_tree_free(tree);
    sketch_free(&s);
}

TEST(a_turned_map_gets_a_tree_about_as_small)
{
    sketch s = sketch_new();
    int hall = sketch_sector(&s, 0, 128);
    sketch_box(&s, (point){0, 0}, (point){1000, 1000}, hall, NO_SECTOR);
    for (int i = 0; i < 49; i++) {
        point corner = {64 + i % 7 * 128, 64 + i / 7 * 128};
        sketch_box(&s, corner, (point){corner.x + 16, corner.y + 48}, sketch_sector(&s, 16, 128),
                   hall);
    }
    ndl_tree_options options = {.format = NDL_NODES_XGL3};
    ndl_tree *upright = sound_tree(&s.map, &options);
    turn_map(&s.map, 0.7);
    ndl_tree *turned = sound_tree(&s.map, &options);
    assert_true(turned->subsector_count <= upright->subsector_count * 21 / 20);
    assert_true(turned->seg_count <= upright->seg_count * 21 / 20);
    for (const ndl_seg *seg = turned->segs; seg < turned->segs + turned->seg_count; seg++)
        assert_true(seg->line != NDL_NONE || seg->partner != NDL_NONE);
    ndl_tree_free(upright);
    ndl_tree_free(turned);
    sketch_free(&s);
}

TEST(a_map_without_a_usable_linedef_is_refused)
{
    sketch s = sketch_new();
    sketch_line(&s, (point){5, 5}, (point){5, 5}, sketch_sector(&s, 0, 128), NO_SECTOR);
    sketch_line(&s, (point){0, 0}, (point){9, 9}, NO_SECTOR, NO_SECTOR);
    ndl_tree *tree;
    ndl_error err;
    assert_int_equal(ndl_tree_build(&s.map, NULL, &tree, &err), NDL_ERROR_DAMAGED);
    assert_contains(err.message, "MAP01: there is nothing to build");
    sketch_free(&s);
}

static ndl_status build_with_everything(void *map, ndl_error *err)
{
    ndl_tree_options options = {.rules = {.effort = NDL_EFFORT_BEST, .skip_invisible_lines = true},
                                .format = NDL_NODES_XGL3,
                                .threads = 1};
    ndl_tree *tree;
    ndl_status status = ndl_tree_build(map, &options, &tree, err);
    ndl_tree_free(tree);
    return status;
}

TEST(any_allocation_may_fail)
{
    sketch s = pillared_hall(2, 1);
    assert_survives_failed_allocations(build_with_everything, &s.map);
    turn_map(&s.map, 0.3);
    assert_survives_failed_allocations(build_with_everything, &s.map);
    sketch_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_line_has_one_carrier_whichever_points_name_it),
        cmocka_unit_test(three_lines_through_one_point_are_known_to_meet_exactly),
        cmocka_unit_test(the_vector_kernel_gives_the_scalar_kernels_bits),
        cmocka_unit_test(a_convex_room_needs_no_node),
        cmocka_unit_test(a_round_pillar_is_halved_instead_of_peeled),
        cmocka_unit_test(a_line_across_the_whole_map_still_parts_its_sectors),
        cmocka_unit_test(lines_that_are_almost_in_line_leave_no_sliver),
        cmocka_unit_test(fractional_partitions_are_refused_by_formats_that_would_round_them),
        cmocka_unit_test(every_open_stretch_of_a_closed_subsector_has_a_partner),
        cmocka_unit_test(a_turned_map_gets_a_tree_about_as_small),
        cmocka_unit_test(a_map_without_a_usable_linedef_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Each fault is planted in a right tree, and must be found.
#include "base/fixed.h"
#include "nodeline/nodes.h"
#include "nodeline/verify.h"
#include "support/allocations.h"
#include "support/random_map.h"
#include "support/testing.h"

typedef struct subject {
    sketch sketch;
    ndl_tree *tree;
    ndl_verdict verdict;
} subject;

static subject build(sketch s, ndl_node_format format)
{
    subject built = {.sketch = s};
    ndl_error err;
    assert_ok(ndl_tree_build(&s.map, &(ndl_tree_options){.format = format, .threads = 1},
                             &built.tree, &err));
    return built;
}

static subject two_rooms(void)
{
    return build(sketch_two_rooms(), NDL_NODES_VANILLA);
}

static void release(subject *s)
{
    ndl_verdict_free(&s->verdict);
    ndl_tree_free(s->tree);
    sketch_free(&s->sketch);
}

static void verify(subject *s)
{
    ndl_error err;
    assert_ok(ndl_verify_tree(&s->sketch.map, s->tree, &s->verdict, &err));
}

// Releases the subject, and returns its first fault of this type.
static ndl_fault fault_in(subject *s, ndl_fault_type type)
{
    verify(s);
    for (size_t i = 0; i < s->verdict.fault_count; i++) {
        ndl_fault fault = s->verdict.faults[i];
        if (fault.type == type) {
            release(s);
            return fault;
        }
    }
    fail_test(__FILE__, __LINE__, "no %s fault", ndl_fault_type_name(type));
}

static void assert_faultless(subject s)
{
    verify(&s);
    assert_string_equal(s.verdict.fault_count ? s.verdict.faults[0].text : "", "");
    release(&s);
}

static ndl_seg *seg_of(const subject *s, uint32_t line, int side)
{
    for (ndl_seg *seg = s->tree->segs; seg < s->tree->segs + s->tree->seg_count; seg++)
        if (seg->line == line && seg->side == side)
            return seg;
    fail_test(__FILE__, __LINE__, "linedef %u has no seg", line);
}

static ndl_subsector *leaf_at(const subject *s, int x, int y)
{
    return &s->tree->subsectors[ndl_tree_locate(s->tree, ndl_from_units(x), ndl_from_units(y))];
}

TEST(right_trees_have_no_fault)
{
    assert_faultless(two_rooms());
    assert_faultless(build(sketch_two_rooms(), NDL_NODES_XGLN));
}

TEST(a_subsector_reached_twice_or_never_is_a_fault_of_structure)
{
    subject s = two_rooms();
    s.tree->nodes[0].child[0] = s.tree->nodes[0].child[1];
    verify(&s);
    assert_int_equal(s.verdict.counts[NDL_FAULT_STRUCTURE], 2);
    release(&s);
}

TEST(a_seg_in_no_subsector_or_in_two_is_a_fault_of_structure)
{
    for (int change = -1; change <= 1; change += 2) {
        subject s = two_rooms();
        s.tree->subsectors[0].seg_count += (uint32_t)change;
        ndl_fault fault = fault_in(&s, NDL_FAULT_STRUCTURE);
        assert_contains(fault.text, change < 0 ? "in no subsector" : "in two subsectors");
    }
}

TEST(a_partition_of_no_length_is_a_fault_of_structure)
{
    subject s = two_rooms();
    s.tree->nodes[0].dx = s.tree->nodes[0].dy = 0;
    assert_string_equal(fault_in(&s, NDL_FAULT_STRUCTURE).kind, "node");
}

TEST(a_box_that_misses_its_segs_is_found)
{
    subject s = two_rooms();
    s.tree->nodes[0].box[NDL_BACK].top -= ndl_from_units(20);
    assert_int_equal((int)fault_in(&s, NDL_FAULT_BOX).amount, 20);
}

TEST(a_linedef_drawn_after_the_build_is_uncovered)
{
    subject s = two_rooms();
    int line = sketch_line(&s.sketch, (point){64, 32}, (point){64, 96}, 0, NO_SECTOR);
    ndl_fault fault = fault_in(&s, NDL_FAULT_UNCOVERED);
    assert_int_equal(fault.index, line);
    assert_int_equal((int)fault.amount, 64);
    assert_int_equal(fault.at.y, ndl_from_units(64));
}

TEST(a_seg_off_its_linedef_or_reversed_is_stray)
{
    subject s = two_rooms();
    seg_of(&s, 1, NDL_FRONT)->line = 5;
    assert_int_equal(fault_in(&s, NDL_FAULT_STRAY_SEG).index, 5);
    s = two_rooms();
    seg_of(&s, 3, NDL_FRONT)->side = NDL_BACK;
    assert_int_equal(fault_in(&s, NDL_FAULT_STRAY_SEG).index, 3);
}

TEST(a_moved_partition_gives_away_exactly_the_strip_that_it_passes)
{
    subject s = two_rooms();
    s.tree->nodes[0].x -= ndl_from_units(3);
    verify(&s);
    assert_true(s.verdict.counts[NDL_FAULT_WRONG_SIDE] > 0);
    ndl_fault fault = fault_in(&s, NDL_FAULT_WRONG_SECTOR);
    assert_int_equal(fault.sector, 0);
    assert_int_equal(fault.other_sector, 1);
    assert_int_equal((int)(fault.amount + 0.5), 3 * 256);
    assert_in_range(fault.at.x, ndl_from_units(253), ndl_from_units(256));
}

TEST(a_wrong_sector_that_is_too_high_to_step_into_is_a_barrier)
{
    subject s = two_rooms();
    s.sketch.map.sectors[1].floor = ndl_from_units(25);
    s.tree->nodes[0].x -= ndl_from_units(3);
    assert_int_equal(fault_in(&s, NDL_FAULT_BARRIER).sector, 0);
}

static void swap_sides_of_opening(subject *s)
{
    ndl_seg *front = seg_of(s, 3, NDL_FRONT), *back = seg_of(s, 3, NDL_BACK), kept = *front;
    *front = *back;
    *back = kept;
}

TEST(collinear_segs_in_the_wrong_child_are_on_the_wrong_side_and_mix_sectors)
{
    subject s = two_rooms();
    swap_sides_of_opening(&s);
    verify(&s);
    assert_int_equal(s.verdict.counts[NDL_FAULT_WRONG_SIDE], 1);
    assert_int_equal(s.verdict.counts[NDL_FAULT_NONCONVEX], 2);
    assert_int_equal(fault_in(&s, NDL_FAULT_MIXED).line, 3);
}

TEST(a_vertex_off_its_linedef_is_drift)
{
    subject s = two_rooms();
    s.tree->vertices[seg_of(&s, 1, NDL_FRONT)->vertex[0]].x += 3 * NDL_UNIT / 4;
    ndl_fault fault = fault_in(&s, NDL_FAULT_DRIFT);
    assert_int_equal(fault.index, 1);
    assert_float_equal(fault.amount, 0.75, 1e-6);
}

TEST(a_wrong_angle_or_offset_is_found)
{
    subject s = two_rooms();
    seg_of(&s, 2, NDL_FRONT)->angle -= NDL_ANGLE_45 / 45;
    assert_float_equal(fault_in(&s, NDL_FAULT_SEG_ANGLE).amount, 1, 1e-3);
    s = two_rooms();
    seg_of(&s, 2, NDL_FRONT)->offset = ndl_from_units(5);
    assert_int_equal(fault_in(&s, NDL_FAULT_SEG_OFFSET).index, 2);
}

TEST(gl_segs_must_form_loops_and_name_each_other)
{
    subject s = build(sketch_two_rooms(), NDL_NODES_GL_V5);
    ndl_seg *segs = s.tree->segs + leaf_at(&s, 64, 64)->first_seg;
    segs[1].vertex[0] = segs[0].vertex[0];
    assert_int_equal(fault_in(&s, NDL_FAULT_OPEN).sector, 0);
    s = build(sketch_two_rooms(), NDL_NODES_GL_V5);
    seg_of(&s, 3, NDL_FRONT)->partner = NDL_NONE;
    assert_int_equal(fault_in(&s, NDL_FAULT_PARTNER).line, 3);
}

TEST(defects_of_the_map_are_not_blamed_on_the_builder)
{
    for (uint64_t seed = 0; seed < 120; seed++) {
        sketch s = random_map(seed);
        ndl_line *line = &s.map.lines[seed % s.map.line_count], copy = *line;
        uint32_t extra = (uint32_t)sketch_sector(&s, 64, 128);
        if (seed % 4 == 0) // Unclosed.
            *line = s.map.lines[--s.map.line_count];
        if (seed % 4 == 1) // A wrong sidedef.
            s.map.sides[line->side[NDL_FRONT]].sector = extra;
        if (seed % 4 == 2) // Overlapping, and so unclosed too.
            s.map.lines[(seed + 1) % s.map.line_count] = copy;
        if (seed % 4 == 3) // Crossing.
            line->vertex[1] = (line->vertex[1] + 9) % s.map.vertex_count;
        assert_faultless(build(s, seed % 8 < 4 ? NDL_NODES_VANILLA : NDL_NODES_XNOD));
    }
}

TEST(a_self_referencing_sector_raises_no_alarm_but_losing_its_inside_does)
{
    for (int lost = 0; lost < 2; lost++) {
        sketch rooms = sketch_two_rooms();
        int pool = sketch_sector(&rooms, -16, 128);
        sketch_box(&rooms, (point){96, 96}, (point){160, 160}, pool, pool);
        subject s = build(rooms, NDL_NODES_VANILLA);
        if (!lost) {
            assert_faultless(s);
            continue;
        }
        leaf_at(&s, 128, 128)->sector = 0;
        assert_int_equal(fault_in(&s, NDL_FAULT_WRONG_SECTOR).sector, pool);
    }
}

TEST(a_linedef_left_out_of_a_block_is_found)
{
    subject s = two_rooms();
    ndl_error err;
    ndl_blockmap *blockmap;
    assert_ok(ndl_blockmap_make(&s.sketch.map, &blockmap, &err));
    blockmap->starts[3] = blockmap->starts[blockmap->columns + 1];
    assert_ok(ndl_verify_blockmap(&s.sketch.map, blockmap, &s.verdict, &err));
    ndl_blockmap_free(blockmap);
    ndl_fault fault = fault_in(&s, NDL_FAULT_BLOCKMAP);
    assert_int_equal(fault.index, 6);
    assert_int_equal((int)fault.amount, 128);
}

TEST(a_wrongly_hidden_pair_comes_with_a_witness)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        subject s = build(random_map(seed), NDL_NODES_VANILLA);
        const ndl_map *map = &s.sketch.map;
        uint8_t table[4096];
        memset(table, 0xFF, sizeof table);
        ndl_error err;
        assert_ok(
            ndl_verify_reject(map, s.tree, (ndl_bytes){table, sizeof table}, &s.verdict, &err));
        assert_true(s.verdict.fault_count > 0);
        for (ndl_fault *f = s.verdict.faults; f < s.verdict.faults + s.verdict.fault_count; f++) {
            assert_int_equal(sector_by_linedefs(map, f->at, 0), f->sector);
            assert_int_equal(sector_by_linedefs(map, f->to, 0), f->other_sector);
            assert_true(way_is_clear(map, f->at, f->to));
        }
        release(&s);
    }
}

TEST(sectors_parted_by_a_line_without_the_two_sided_flag_may_be_hidden)
{
    for (int flagged = 0; flagged < 2; flagged++) {
        subject s = two_rooms();
        s.sketch.map.lines[3].flags = flagged ? NDL_LINE_TWO_SIDED : 0;
        ndl_error err;
        assert_ok(ndl_verify_reject(&s.sketch.map, s.tree, (ndl_bytes){(uint8_t[]){0x6}, 1},
                                    &s.verdict, &err));
        assert_int_equal(s.verdict.fault_count, flagged);
        release(&s);
    }
}

TEST(moving_every_vertex_after_the_build_leaves_the_segs_stray)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        subject s = build(random_map(seed), (ndl_node_format)(seed % NDL_NODE_FORMAT_COUNT));
        ndl_map *map = &s.sketch.map;
        for (uint32_t i = 0; i < map->vertex_count; i++)
            map->vertices[i] = (ndl_vertex){map->vertices[i].y, ndl_add(map->vertices[i].x, 99999)};
        fault_in(&s, NDL_FAULT_STRAY_SEG);
    }
}

static ndl_status verify_everything(void *context, ndl_error *err)
{
    subject *s = context;
    const ndl_map *map = &s->sketch.map;
    ndl_blockmap *blockmap;
    ndl_status status = ndl_blockmap_make(map, &blockmap, err);
    if (!status)
        status = ndl_verify_blockmap(map, blockmap, &s->verdict, err);
    if (!status)
        status = ndl_verify_tree(map, s->tree, &s->verdict, err);
    if (!status)
        status =
            ndl_verify_reject(map, s->tree, (ndl_bytes){(uint8_t[]){0x6}, 1}, &s->verdict, err);
    ndl_blockmap_free(blockmap);
    ndl_verdict_free(&s->verdict);
    return status;
}

TEST(failed_allocations_are_survived)
{
    subject s = two_rooms();
    swap_sides_of_opening(&s);
    assert_survives_failed_allocations(verify_everything, &s);
    release(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_trees_have_no_fault),
        cmocka_unit_test(a_subsector_reached_twice_or_never_is_a_fault_of_structure),
        cmocka_unit_test(a_seg_in_no_subsector_or_in_two_is_a_fault_of_structure),
        cmocka_unit_test(a_partition_of_no_length_is_a_fault_of_structure),
        cmocka_unit_test(a_box_that_misses_its_segs_is_found),
        cmocka_unit_test(a_linedef_drawn_after_the_build_is_uncovered),
        cmocka_unit_test(a_seg_off_its_linedef_or_reversed_is_stray),
        cmocka_unit_test(a_moved_partition_gives_away_exactly_the_strip_that_it_passes),
        cmocka_unit_test(a_wrong_sector_that_is_too_high_to_step_into_is_a_barrier),
        cmocka_unit_test(collinear_segs_in_the_wrong_child_are_on_the_wrong_side_and_mix_sectors),
        cmocka_unit_test(a_vertex_off_its_linedef_is_drift),
        cmocka_unit_test(a_wrong_angle_or_offset_is_found),
        cmocka_unit_test(gl_segs_must_form_loops_and_name_each_other),
        cmocka_unit_test(defects_of_the_map_are_not_blamed_on_the_builder),
        cmocka_unit_test(a_self_referencing_sector_raises_no_alarm_but_losing_its_inside_does),
        cmocka_unit_test(a_linedef_left_out_of_a_block_is_found),
        cmocka_unit_test(a_wrongly_hidden_pair_comes_with_a_witness),
        cmocka_unit_test(sectors_parted_by_a_line_without_the_two_sided_flag_may_be_hidden),
        cmocka_unit_test(moving_every_vertex_after_the_build_leaves_the_segs_stray),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

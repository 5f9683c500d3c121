// Mappers' tricks, and what they ask the builder to leave whole.
#include "base/fixed.h"
#include "bsp/trees.h"

TEST(a_self_referencing_sector_keeps_its_segs_and_its_area)
{
    sketch s = sketch_two_rooms();
    int pool = sketch_sector(&s, -32, 128);
    int first = sketch_box(&s, (point){128, 96}, (point){192, 160}, pool, pool);
    for (int skip = 0; skip < 2; skip++) {
        ndl_tree *tree =
            sound_tree(&s.map, &(ndl_tree_options){.rules.skip_invisible_lines = skip});
        assert_int_equal(sector_by_tree(tree, (point){160, 128}), pool);
        assert_int_equal(sector_by_tree(tree, (point){64, 128}), 0);
        for (int line = first; line < first + 4; line++)
            assert_true(segs_of_line(tree, line) >= 2);
        ndl_tree_free(tree);
    }
    sketch_free(&s);
}

// A see-through door: the doorway's faces name a control sector on both sides, and are numbered
// before the walls, which must still decide the sector.
TEST(a_line_that_bounds_a_sector_comes_before_a_see_through_door)
{
    sketch s = sketch_new();
    int room = sketch_sector(&s, 0, 128), door = sketch_sector(&s, 0, 0);
    sketch_line(&s, (point){128, 0}, (point){128, 64}, door, door);
    const point walls[] = {{0, 0}, {0, 64}, {128, 64}, {256, 64}, {256, 0}, {128, 0}};
    sketch_polygon(&s, walls, 6, room, NO_SECTOR);
    for (int closed = 0; closed < 2; closed++) {
        ndl_tree *tree = sound_tree(
            &s.map, &(ndl_tree_options){.format = closed ? NDL_NODES_XGLN : NDL_NODES_VANILLA});
        assert_int_equal(segs_of_line(tree, 0), 2);
        const ndl_subsector *west = &tree->subsectors[subsector_at(tree, (point){120, 32})];
        const ndl_subsector *east = &tree->subsectors[subsector_at(tree, (point){136, 32})];
        assert_int_equal(tree->segs[west->first_seg].line, 1);
        assert_int_equal(tree->segs[east->first_seg].line, 3);
        assert_int_equal(west->sector, room);
        assert_int_equal(east->sector, room);
        ndl_tree_free(tree);
    }
    sketch_free(&s);
}

TEST(among_lines_that_bound_sectors_the_lowest_number_decides)
{
    for (int odd_one = 0; odd_one < 4; odd_one++) {
        sketch s = sketch_new();
        int room = sketch_sector(&s, 0, 128), other = sketch_sector(&s, 8, 128);
        sketch_box(&s, (point){0, 0}, (point){64, 64}, room, NO_SECTOR);
        s.map.sides[odd_one].sector = (uint32_t)other;
        ndl_tree *tree = sound_tree(&s.map, NULL);
        assert_int_equal(sector_by_tree(tree, (point){32, 32}), odd_one == 0 ? other : room);
        ndl_tree_free(tree);
        sketch_free(&s);
    }
}

TEST(only_lines_that_show_nothing_are_skipped_and_only_on_request)
{
    sketch s = sketch_two_rooms();
    int plain = sketch_line(&s, (point){32, 32}, (point){32, 64}, 0, 0);
    int grating = sketch_line(&s, (point){64, 32}, (point){64, 64}, 0, 0);
    int trigger = sketch_line(&s, (point){96, 32}, (point){96, 64}, 0, 0);
    s.map.sides[s.map.lines[grating].side[NDL_BACK]].middle = "MIDGRATE";
    s.map.lines[trigger].special = 39;
    for (int skip = 0; skip < 2; skip++) {
        ndl_tree *tree =
            sound_tree(&s.map, &(ndl_tree_options){.rules.skip_invisible_lines = skip});
        assert_int_equal(segs_of_line(tree, plain), skip ? 0 : 2);
        assert_int_equal(segs_of_line(tree, grating), 2);
        assert_int_equal(segs_of_line(tree, trigger), 2);
        assert_true(segs_of_line(tree, 3) >= 2);
        ndl_tree_free(tree);
    }
    sketch_free(&s);
}

TEST(a_line_that_was_split_is_left_whole_once_it_is_precious)
{
    sketch s = pillared_hall(4, 7);
    ndl_tree *plain = sound_tree(&s.map, NULL);
    int split = 0, spared = 0;
    for (int line = 4; line < (int)s.map.line_count; line++) {
        int sides = s.map.lines[line].side[NDL_BACK] == NDL_NONE ? 1 : 2;
        if (segs_of_line(plain, line) == sides)
            continue;
        s.map.lines[line].tag = 900 + 99 * (split++ % 2);
        ndl_tree *careful = sound_tree(&s.map, NULL);
        spared += segs_of_line(careful, line) == sides;
        s.map.lines[line].tag = 0;
        ndl_tree_free(careful);
    }
    assert_true(split > 0);
    assert_int_equal(spared, split);
    ndl_tree_free(plain);
    sketch_free(&s);
}

static const point polyobject_corners[] = {{-30, -30}, {-30, 30}, {30, 30}, {30, -30}};

// A 64-unit block, kept in a closet outside the map, that spawns at `spot`.
static void add_polyobject(sketch *s, int anchor_type, int spot_type, point spot)
{
    s->map.format = NDL_MAP_HEXEN;
    int closet = sketch_sector(s, 0, 128);
    sketch_box(s, (point){-1200, -1200}, (point){-800, -800}, closet, NO_SECTOR);
    int first = sketch_box(s, (point){-1032, -1032}, (point){-968, -968}, NO_SECTOR, closet);
    s->map.lines[first].special = 1;
    s->map.lines[first].args[0] = 7;
    int anchor = sketch_thing(s, (point){-1000, -1000}, anchor_type);
    int spawn = sketch_thing(s, spot, spot_type);
    s->map.things[anchor].angle = s->map.things[spawn].angle = 7;
}

static bool spawns_in_one_subsector(const ndl_tree *tree, point spot)
{
    bool same = true;
    for (int i = 0; i < 4; i++) {
        point corner = {spot.x + polyobject_corners[i].x, spot.y + polyobject_corners[i].y};
        same &= subsector_at(tree, corner) == subsector_at(tree, spot);
    }
    return same;
}

TEST(a_polyobject_spawns_in_one_subsector_under_either_set_of_numbers)
{
    static const int types[][2] = {{3000, 3001}, {3000, 3002}, {9300, 9301}, {9300, 9303}};
    const point pillar[] = {{400, 380}, {380, 420}, {440, 440}, {450, 390}};
    int split_when_ignored = 0;
    for (int i = 0; i < 24; i++) {
        sketch s = sketch_new();
        int hall = sketch_sector(&s, 0, 128);
        sketch_box(&s, (point){0, 0}, (point){800, 800}, hall, NO_SECTOR);
        sketch_polygon(&s, pillar, 4, NO_SECTOR, hall);
        point spot = {100 + 50 * (i / 2), i % 2 ? 650 : 150};
        add_polyobject(&s, types[i % 4][0], types[i % 4][1], spot);
        ndl_tree *kept = sound_tree(&s.map, NULL);
        ndl_tree *ignored =
            sound_tree(&s.map, &(ndl_tree_options){.rules.ignore_polyobjects = true});
        assert_true(spawns_in_one_subsector(kept, spot));
        split_when_ignored += !spawns_in_one_subsector(ignored, spot);
        ndl_tree_free(kept);
        ndl_tree_free(ignored);
        sketch_free(&s);
    }
    assert_true(split_when_ignored > 0);
}

static void keep_warning(void *kept, const ndl_error *fault)
{
    *(ndl_error *)kept = *fault;
}

TEST(a_polyobject_that_straddles_a_linedef_draws_a_warning)
{
    for (int straddles = 0; straddles < 2; straddles++) {
        sketch s = sketch_two_rooms();
        add_polyobject(&s, 9300, 9301, (point){straddles ? 256 : 224, 128});
        ndl_error warning = {0};
        ndl_tree_free(
            sound_tree(&s.map, &(ndl_tree_options){.on_warning = {keep_warning, &warning}}));
        assert_int_equal(warning.status != NDL_OK, straddles);
        if (straddles)
            assert_contains(warning.message, "polyobject 7, at thing 2");
        sketch_free(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_self_referencing_sector_keeps_its_segs_and_its_area),
        cmocka_unit_test(a_line_that_bounds_a_sector_comes_before_a_see_through_door),
        cmocka_unit_test(among_lines_that_bound_sectors_the_lowest_number_decides),
        cmocka_unit_test(only_lines_that_show_nothing_are_skipped_and_only_on_request),
        cmocka_unit_test(a_line_that_was_split_is_left_whole_once_it_is_precious),
        cmocka_unit_test(a_polyobject_spawns_in_one_subsector_under_either_set_of_numbers),
        cmocka_unit_test(a_polyobject_that_straddles_a_linedef_draws_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

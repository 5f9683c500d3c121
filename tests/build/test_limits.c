// Maps that outgrow a format.
#include <math.h>

#include "base/fixed.h"
#include "build/building.h"

static fault_log warnings;

static ndl_build_options quickly(ndl_build_options options)
{
    options.rules.effort = NDL_EFFORT_FAST;
    options.on_warning = listen_with(&warnings);
    return options;
}

static const ndl_build_options automatic;

static void assert_warned(const char *text)
{
    for (size_t i = 0; i < warnings.count; i++)
        if (strstr(warnings.faults[i].message, text))
            return;
    fail_test(__FILE__, __LINE__, "no warning has '%s'", text);
}

TEST(a_map_within_the_dos_limits_is_the_same_in_auto_and_vanilla)
{
    const ndl_wad *in = wad_of_sketch(sketch_pillar_field(500));
    const ndl_wad *strict = built_with(in, quickly(only_format(NDL_NODES_VANILLA)));
    assert_true(equal_bytes(built_with(in, quickly(automatic))->file, strict->file));
    assert_int_equal(warnings.count, 0);
}

TEST(past_the_signed_limits_auto_stays_vanilla_with_a_warning_and_vanilla_refuses)
{
    const ndl_wad *in = wad_of_sketch(sketch_pillar_field(8200));
    const ndl_tree *tree = tree_in(built_with(in, quickly(automatic)));
    assert_true(tree->format == NDL_NODES_VANILLA && tree->seg_count > 32768);
    assert_warned("32804 linedefs pass the DOS game's limit of 32768; the map needs a port");
    ndl_error err = build_refusal(in, quickly(only_format(NDL_NODES_VANILLA)));
    assert_int_equal(err.status, NDL_ERROR_LIMIT);
    assert_contains(err.message, "MAP01: 32804 linedefs pass the DOS game's limit of 32768");
}

TEST(a_sidedef_past_the_signed_limit_counts_only_if_it_is_used)
{
    static const uint8_t sides[32769 * 30];
    const ndl_wad *in =
        wad_replacing(wad_of_sketch(sketch_two_rooms()), "SIDEDEFS", sides, sizeof sides);
    built_with(wad_patching(in, "LINEDEFS", 10, 32767), only_format(NDL_NODES_VANILLA));
    assert_contains(
        build_refusal(wad_patching(in, "LINEDEFS", 10, 32768), only_format(NDL_NODES_VANILLA))
            .message,
        "32769 sidedefs");
}

TEST(past_the_unsigned_limits_auto_goes_extended_and_says_so)
{
    sketch s = sketch_pillar_field(8200);
    for (uint32_t i = 4; i < s.map.line_count; i++) // Twice the segs.
        s.map.lines[i].side[NDL_BACK] = 0;
    const ndl_wad *in = wad_of_sketch(s);
    const ndl_tree *tree = tree_in(built_with(in, quickly(automatic)));
    assert_true(tree->format == NDL_NODES_XNOD && tree->seg_count > 65535);
    assert_warned("segs pass the limit of 65535 in vanilla nodes; writing xnod nodes instead");
    assert_true(tree_in(built_with(in, quickly(only_format(NDL_NODES_DEEPBSP))))->seg_count >
                65535);

    ndl_build_options gl = quickly(only_format(NDL_NODES_GL_V2));
    assert_contains(build_refusal(in, gl).message, "in gl2 nodes");
    gl.gl_nodes.choice = NDL_CHOICE_AT_LEAST;
    assert_int_equal(tree_in(built_with(in, gl))->format, NDL_NODES_GL_V5);
}

TEST(a_udmf_map_gets_the_narrowest_format_that_holds_it)
{
    const ndl_wad *many = udmf_wad_of_sketch(sketch_pillar_field(16400));
    assert_int_equal(tree_in(built_with(many, quickly(automatic)))->format, NDL_NODES_XGL2);
    assert_contains(build_refusal(many, quickly(only_format(NDL_NODES_XGLN))).message,
                    "65604 linedefs pass the limit of 65535");

    sketch s = sketch_slanted_pillars();
    for (uint32_t i = 0; i < s.map.vertex_count; i++)
        s.map.vertices[i].x += NDL_UNIT / 4;
    const ndl_wad *fractional = udmf_wad_of_sketch(s);
    assert_int_equal(tree_in(built_with(fractional, automatic))->format, NDL_NODES_XGL3);
    assert_int_equal(build_refusal(fractional, only_format(NDL_NODES_XGL2)).status,
                     NDL_ERROR_LIMIT);
}

static const ndl_wad *square_room(int half_width)
{
    sketch s = sketch_new();
    sketch_box(&s, (point){-half_width, -half_width}, (point){half_width, half_width},
               sketch_sector(&s, 0, 128), NO_SECTOR);
    return wad_of_sketch(s);
}

TEST(a_blockmap_past_its_limits_is_warned_of_or_refused_and_never_wraps)
{
    const ndl_wad *large = square_room(13000), *vast = square_room(16380);
    assert_true(lump_bytes(built_with(large, quickly(automatic)), "BLOCKMAP").size > 65536);
    assert_warned("reads it as unsigned");
    assert_int_equal(lump_bytes(built_with(vast, quickly(automatic)), "BLOCKMAP").size, 0);
    assert_warned("BLOCKMAP is left empty");
    assert_string_equal(build_refusal(large, only_format(NDL_NODES_VANILLA)).rule,
                        "blockmap-limit");
    assert_string_equal(build_refusal(vast, only_format(NDL_NODES_VANILLA)).rule, "blockmap-limit");
}

TEST(too_many_sectors_for_a_reject_leave_it_empty_with_a_warning)
{
    sketch s = sketch_two_rooms();
    while (s.map.sector_count <= 32768)
        sketch_sector(&s, 0, 128);
    assert_int_equal(lump_bytes(built_with(wad_of_sketch(s), quickly(automatic)), "REJECT").size,
                     0);
    assert_warned("32769 sectors pass the limit of 32768");
}

TEST(a_seg_far_along_a_long_line_has_a_positive_offset_that_keeps_its_texture_in_place)
{
    sketch s = sketch_new();
    int hall = sketch_sector(&s, 0, 128);
    sketch_box(&s, (point){-30000, 0}, (point){30000, 256}, hall, NO_SECTOR);
    for (int x = -20000; x < 30000; x += 4001)
        sketch_polygon(&s, (const point[]){{x, 60}, {x, 200}, {x + 90, 131}}, 3, NO_SECTOR, hall);
    const ndl_wad *out = built_with(wad_of_sketch(s), automatic);
    const ndl_tree *tree = tree_in(out);
    const ndl_map *map = map_in(out);
    int far = 0;
    for (const ndl_seg *seg = tree->segs; seg < tree->segs + tree->seg_count; seg++) {
        ndl_vertex from = map->vertices[map->lines[seg->line].vertex[0]],
                   at = tree->vertices[seg->vertex[0]];
        long distance = lround(hypot(ndl_to_real(at.x) - ndl_to_real(from.x),
                                     ndl_to_real(at.y) - ndl_to_real(from.y)));
        assert_true(seg->offset >= 0);
        assert_int_equal((distance - ndl_to_units(seg->offset)) % (2048 * 3 * 5), 0);
        far += distance > INT16_MAX;
    }
    assert_true(far > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_within_the_dos_limits_is_the_same_in_auto_and_vanilla),
        cmocka_unit_test(
            past_the_signed_limits_auto_stays_vanilla_with_a_warning_and_vanilla_refuses),
        cmocka_unit_test(a_sidedef_past_the_signed_limit_counts_only_if_it_is_used),
        cmocka_unit_test(past_the_unsigned_limits_auto_goes_extended_and_says_so),
        cmocka_unit_test(a_udmf_map_gets_the_narrowest_format_that_holds_it),
        cmocka_unit_test(a_blockmap_past_its_limits_is_warned_of_or_refused_and_never_wraps),
        cmocka_unit_test(too_many_sectors_for_a_reject_leave_it_empty_with_a_warning),
        cmocka_unit_test(
            a_seg_far_along_a_long_line_has_a_positive_offset_that_keeps_its_texture_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

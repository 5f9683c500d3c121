// What building changes in a WAD, and what it leaves alone.
#include <zlib.h>

#include "build/building.h"
#include "support/allocations.h"

#define MAP_LUMPS "THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP"
#define GL_LUMPS "GL_VERT GL_SEGS GL_SSECT GL_NODES"

static const ndl_build_options defaults;
static const ndl_build_options with_gl = {.gl_nodes.choice = NDL_CHOICE_AUTO};

static const ndl_wad *pillars(void)
{
    return wad_of_sketch(sketch_slanted_pillars());
}

static const ndl_wad *second_map(void)
{
    return wad_renaming(wad_of_sketch(sketch_two_rooms()), "MAP01", "MAP02\0\0");
}

static void assert_lump_unchanged(const ndl_wad *before, const ndl_wad *after, const char *name)
{
    if (!equal_bytes(lump_bytes(before, name), lump_bytes(after, name)))
        fail_test(__FILE__, __LINE__, "%s has changed", name);
}

static const ndl_wad *built_warning_of(const ndl_wad *wad, ndl_build_options options,
                                       const char *text)
{
    fault_log log;
    options.on_warning = listen_with(&log);
    const ndl_wad *built = built_with(wad, options);
    assert_int_equal(log.count, 1);
    assert_contains(log.faults[0].message, text);
    return built;
}

TEST(only_built_lumps_and_split_vertices_change)
{
    const ndl_wad *in = wad_inserting(wad_inserting(pillars(), 11, "AFTER", "b"), 0, "BEFORE", "a");
    in = wad_replacing(in, "MAP01", "level script", 12);
    const ndl_wad *out = built_with(in, defaults);
    assert_string_equal(lump_names(out), "BEFORE MAP01 " MAP_LUMPS " AFTER");
    static const char *const kept[] = {"BEFORE",   "MAP01",   "THINGS", "LINEDEFS",
                                       "SIDEDEFS", "SECTORS", "AFTER"};
    for (size_t i = 0; i < NDL_COUNT(kept); i++)
        assert_lump_unchanged(in, out, kept[i]);
    ndl_bytes own = lump_bytes(in, "VERTEXES"), all = lump_bytes(out, "VERTEXES");
    assert_true(all.size > own.size);
    assert_memory_equal(own.data, all.data, own.size);
    assert_two_rooms(tree_in(out));
}

TEST(the_result_does_not_depend_on_the_old_nodes_in_any_format)
{
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++) {
        const ndl_wad *once = built_with(pillars(), only_format(format));
        assert_true(equal_bytes(built_with(once, only_format(format))->file, once->file));
        assert_true(
            equal_bytes(built_with(once, defaults)->file, built_with(pillars(), defaults)->file));
        assert_true(equal_bytes(
            built_with(built_with(pillars(), with_gl), only_format(format))->file, once->file));
    }
}

TEST(absent_built_lumps_are_inserted_in_the_standard_order)
{
    const ndl_wad *in = pillars();
    static const char *const built[] = {"SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP"};
    for (size_t i = 0; i < NDL_COUNT(built); i++)
        in = wad_without(in, built[i]);
    assert_true(equal_bytes(built_with(in, defaults)->file, built_with(pillars(), defaults)->file));
}

TEST(a_stray_lump_inside_a_map_moves_to_its_end)
{
    const ndl_wad *out = built_with(wad_inserting(pillars(), 9, "CREDITS", "me"), with_gl);
    assert_string_equal(lump_names(out), "MAP01 " MAP_LUMPS " GL_MAP01 " GL_LUMPS " CREDITS");
}

TEST(names_stay_as_they_were_stored)
{
    const ndl_wad *in =
        wad_renaming(wad_renaming(pillars(), "MAP01", "map01\0zz"), "NODES", "nodes\0zz");
    const ndl_wad *out = built_with(in, defaults);
    for (uint32_t i = 0; i < in->lump_count; i++)
        assert_memory_equal(in->lumps[i].stored_name, out->lumps[i].stored_name, NDL_NAME_LENGTH);
}

TEST(a_hexen_map_keeps_its_scripts_before_any_gl_lumps)
{
    const ndl_map *map = map_in(pillars());
    ndl_writer lines = {0};
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        const uint32_t fields[] = {line->vertex[0], line->vertex[1], line->flags, 0, 0, 0,
                                   line->side[0],   line->side[1]};
        for (size_t k = 0; k < NDL_COUNT(fields); k++)
            ndl_write_16(&lines, fields[k]);
    }
    const ndl_wad *in = wad_replacing(wad_replacing(pillars(), "THINGS", "", 0), "LINEDEFS",
                                      lines.data, lines.size);
    ndl_writer_free(&lines);
    in = wad_inserting(wad_inserting(in, 11, "BEHAVIOR", "ACS"), 12, "SCRIPTS", "// None.");
    const ndl_wad *out = built_with(in, with_gl);
    assert_string_equal(lump_names(out), "MAP01 " MAP_LUMPS " BEHAVIOR SCRIPTS GL_MAP01 " GL_LUMPS);
    assert_lump_unchanged(built_with(pillars(), with_gl), out, "SEGS");
}

TEST(maps_that_are_not_chosen_stay_as_they_are)
{
    const ndl_wad *first = built_with(pillars(), with_gl);
    const ndl_wad *broken =
        wad_patching(wad_renaming(second_map(), "MAP02", "MAP03\0\0"), "LINEDEFS", 0, 99);
    const char *name = "map02";
    const ndl_wad *out = built_with(wad_joining(wad_joining(first, second_map()), broken),
                                    (ndl_build_options){.map_names = &name, .map_name_count = 1});
    const ndl_wad *wanted =
        wad_joining(wad_joining(first, built_with(second_map(), defaults)), broken);
    assert_true(equal_bytes(out->file, wanted->file));
}

TEST(a_map_that_is_not_there_is_refused)
{
    const char *name = "E1M1";
    ndl_build_options options = {.map_names = &name, .map_name_count = 1};
    assert_contains(build_refusal(pillars(), options).message, "there is no map E1M1");
    assert_contains(build_refusal(wad_of_lumps(pillars()->lumps, 1), defaults).message,
                    "no map in it");
}

TEST(two_maps_of_one_name_are_both_built_with_a_warning)
{
    const ndl_wad *other = wad_of_sketch(sketch_two_rooms());
    const ndl_wad *out = built_warning_of(wad_joining(pillars(), other), defaults,
                                          "lumps 0 and 11 both start a map called MAP01");
    assert_true(equal_bytes(
        out->file,
        wad_joining(built_with(pillars(), defaults), built_with(other, defaults))->file));
}

TEST(an_empty_map_is_passed_over_unless_it_is_the_only_one)
{
    const ndl_wad *empty = wad_replacing(second_map(), "LINEDEFS", "", 0);
    const ndl_wad *out =
        built_warning_of(wad_joining(empty, pillars()), defaults, "MAP02: the map has no linedefs");
    assert_true(equal_bytes(out->file, wad_joining(empty, built_with(pillars(), defaults))->file));
    assert_contains(build_refusal(empty, defaults).message, "MAP02: the map has no linedefs");
}

TEST(stale_gl_lumps_go_wherever_they_are)
{
    const ndl_wad *old = wad_inserting(built_with(pillars(), with_gl), 16, "GL_PVS", "old");
    const ndl_wad *gl_lumps = wad_of_lumps(old->lumps + 11, 6);
    const ndl_wad *in =
        wad_joining(wad_joining(gl_lumps, old), wad_joining(second_map(), gl_lumps));
    assert_string_equal(lump_names(built_warning_of(in, defaults, "old GL nodes are dropped")),
                        "MAP01 " MAP_LUMPS " MAP02 " MAP_LUMPS);
}

TEST(the_gl_marker_has_the_checksum_and_any_name_that_is_too_long_for_it)
{
    const ndl_wad *out = built_with(wad_renaming(pillars(), "MAP01", "CASTLE\0"), with_gl);
    ndl_bytes vertices = lump_bytes(out, "VERTEXES"), lines = lump_bytes(out, "LINEDEFS");
    ndl_writer wanted = {0};
    ndl_write_format(&wanted, "LEVEL=CASTLE\nBUILDER=Nodeline\nCHECKSUM=0x%08lx\n",
                     adler32_z(adler32_z(1, vertices.data, vertices.size), lines.data, lines.size));
    assert_true(equal_bytes(lump_bytes(out, "GL_LEVEL"), (ndl_bytes){wanted.data, wanted.size}));
    ndl_writer_free(&wanted);
    assert_true(equal_bytes(built_with(out, with_gl)->file, out->file));
}

TEST(gl_nodes_suit_the_ordinary_ones_and_share_their_partitions)
{
    static const ndl_node_format pairs[][2] = {{NDL_NODES_VANILLA, NDL_NODES_GL_V2},
                                               {NDL_NODES_DEEPBSP, NDL_NODES_GL_V2},
                                               {NDL_NODES_XNOD, NDL_NODES_XGLN},
                                               {NDL_NODES_ZNOD, NDL_NODES_ZGLN}};
    for (size_t i = 0; i < NDL_COUNT(pairs); i++) {
        ndl_build_options options = only_format(pairs[i][0]);
        options.gl_nodes.choice = NDL_CHOICE_AUTO;
        const ndl_wad *out = built_with(pillars(), options);
        assert_int_equal(tree_in(out)->format, pairs[i][0]);
        assert_int_equal(gl_tree_in(out)->format, pairs[i][1]);
        assert_int_equal(tree_in(out)->subsector_count, gl_tree_in(out)->subsector_count);
        assert_two_rooms(gl_tree_in(out));
    }
}

TEST(zdoom_gl_nodes_cannot_share_ssectors_with_vanilla_ones)
{
    ndl_build_options options = {.gl_nodes = {NDL_CHOICE_EXACTLY, NDL_NODES_ZGL3}};
    assert_int_equal(tree_in(built_with(pillars(), options))->format, NDL_NODES_ZNOD);
    options.nodes = (ndl_node_request){NDL_CHOICE_EXACTLY, NDL_NODES_VANILLA};
    assert_contains(build_refusal(pillars(), options).message, "both need SSECTORS");
}

TEST(a_udmf_map_gains_znodes_and_loses_only_stale_built_lumps)
{
    const ndl_wad *in = udmf_wad_of_sketch(sketch_slanted_pillars());
    in = wad_inserting(wad_inserting(wad_inserting(in, 2, "ZNODES", "old"), 2, "BLOCKMAP", "old"),
                       2, "DIALOGUE", "hello");
    const ndl_wad *out = built_with(in, defaults);
    assert_string_equal(lump_names(out), "MAP01 TEXTMAP ZNODES DIALOGUE ENDMAP");
    assert_lump_unchanged(in, out, "TEXTMAP");
    assert_int_equal(tree_in(out)->format, NDL_NODES_XGLN);
    assert_two_rooms(tree_in(out));
    assert_contains(build_refusal(in, only_format(NDL_NODES_VANILLA)).message,
                    "a UDMF map cannot have vanilla nodes");
}

TEST(split_vertices_of_a_udmf_map_come_after_its_unused_ones)
{
    sketch s = sketch_slanted_pillars();
    sketch_line(&s, (point){900, 900}, (point){901, 901}, NO_SECTOR, NO_SECTOR);
    s.map.line_count--;
    const ndl_wad *out = built_with(udmf_wad_of_sketch(s), defaults);
    const ndl_tree *tree = tree_in(out);
    assert_int_equal(lump_bytes(out, "ZNODES").data[4], map_in(out)->vertex_count);
    for (uint32_t i = 0; i < tree->seg_count; i++)
        assert_true(tree->vertices[tree->segs[i].vertex[0]].x <= 512 * NDL_UNIT);
}

TEST(a_udmf_map_has_a_reject_only_if_it_had_one_or_one_is_asked_for)
{
    const ndl_wad *in = udmf_wad_of_sketch(sketch_two_rooms());
    const ndl_wad *out = built_with(in, (ndl_build_options){.udmf_reject = NDL_REJECT_FULL});
    assert_string_equal(lump_names(out), "MAP01 TEXTMAP ZNODES REJECT ENDMAP");
    assert_true(equal_bytes(built_with(wad_replacing(out, "REJECT", "\xFF", 1), defaults)->file,
                            out->file));
}

static ndl_bytes reject_of(const char *old, ndl_reject_mode mode)
{
    sketch s = sketch_two_rooms();
    sketch_box(&s, (point){1000, 0}, (point){1064, 64}, sketch_sector(&s, 0, 128), NO_SECTOR);
    const ndl_wad *in = wad_replacing(wad_of_sketch(s), "REJECT", old, strlen(old));
    return lump_bytes(built_with(in, (ndl_build_options){.reject = mode}), "REJECT");
}

TEST(each_reject_mode_gives_its_table)
{
    static const struct {
        const char *old;
        ndl_reject_mode mode;
        const char *table;
        size_t size;
    } rows[] = {{"ab", NDL_REJECT_DEFAULT, "\xE4\0", 2}, {"", NDL_REJECT_FULL, "\xE4\0", 2},
                {"ab", NDL_REJECT_ZERO, "\0\0", 2},      {"ab", NDL_REJECT_EMPTY, "", 0},
                {"ab", NDL_REJECT_KEEP, "ab", 2},        {"a", NDL_REJECT_KEEP, "a\0", 2},
                {"abc", NDL_REJECT_KEEP, "ab", 2},       {"", NDL_REJECT_KEEP, "", 0}};
    for (size_t i = 0; i < NDL_COUNT(rows); i++)
        if (!equal_bytes(reject_of(rows[i].old, rows[i].mode),
                         (ndl_bytes){(const uint8_t *)rows[i].table, rows[i].size}))
            fail_test(__FILE__, __LINE__, "row %zu gives another table", i);
}

TEST(keeping_the_nodes_still_renews_the_tables)
{
    const ndl_wad *good = built_with(pillars(), with_gl);
    const ndl_wad *in =
        wad_replacing(wad_replacing(good, "BLOCKMAP", "old", 3), "REJECT", "\xFF", 1);
    assert_true(
        equal_bytes(built_with(in, (ndl_build_options){.keep_nodes = true})->file, good->file));
}

TEST(linedefs_without_sidedefs_get_no_segs_and_a_capped_list_of_warnings)
{
    sketch s = sketch_two_rooms();
    for (int i = 0; i < 100; i++)
        sketch_line(&s, (point){600 + i, 0}, (point){600 + i, 64}, NO_SECTOR, NO_SECTOR);
    fault_log log;
    const ndl_wad *out =
        built_with(wad_of_sketch(s), (ndl_build_options){.on_warning = listen_with(&log)});
    assert_int_equal(tree_in(out)->seg_count, 8);
    assert_int_equal(log.count, 6);
    assert_contains(log.faults[0].message, "test.wad: MAP01: linedef 7 has no sidedef");
    assert_contains(log.faults[5].message, "and 95 more");
}

static ndl_status build_and_free(void *wad, ndl_error *err)
{
    ndl_build_options options = {.threads = 1,
                                 .nodes = {NDL_CHOICE_EXACTLY, NDL_NODES_ZNOD},
                                 .gl_nodes = {NDL_CHOICE_EXACTLY, NDL_NODES_GL_V2}};
    ndl_build *build;
    ndl_status status = ndl_build_wad(wad, &options, &build, err);
    ndl_build_free(build);
    return status;
}

TEST(building_survives_failed_allocations)
{
    const ndl_wad *warned_of = wad_patching(second_map(), "LINEDEFS", 10, 0xFFFF);
    assert_survives_failed_allocations(build_and_free, (void *)warned_of);
    assert_survives_failed_allocations(build_and_free,
                                       (void *)udmf_wad_of_sketch(sketch_two_rooms()));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_built_lumps_and_split_vertices_change),
        cmocka_unit_test(the_result_does_not_depend_on_the_old_nodes_in_any_format),
        cmocka_unit_test(absent_built_lumps_are_inserted_in_the_standard_order),
        cmocka_unit_test(a_stray_lump_inside_a_map_moves_to_its_end),
        cmocka_unit_test(names_stay_as_they_were_stored),
        cmocka_unit_test(a_hexen_map_keeps_its_scripts_before_any_gl_lumps),
        cmocka_unit_test(maps_that_are_not_chosen_stay_as_they_are),
        cmocka_unit_test(a_map_that_is_not_there_is_refused),
        cmocka_unit_test(two_maps_of_one_name_are_both_built_with_a_warning),
        cmocka_unit_test(an_empty_map_is_passed_over_unless_it_is_the_only_one),
        cmocka_unit_test(stale_gl_lumps_go_wherever_they_are),
        cmocka_unit_test(the_gl_marker_has_the_checksum_and_any_name_that_is_too_long_for_it),
        cmocka_unit_test(gl_nodes_suit_the_ordinary_ones_and_share_their_partitions),
        cmocka_unit_test(zdoom_gl_nodes_cannot_share_ssectors_with_vanilla_ones),
        cmocka_unit_test(a_udmf_map_gains_znodes_and_loses_only_stale_built_lumps),
        cmocka_unit_test(split_vertices_of_a_udmf_map_come_after_its_unused_ones),
        cmocka_unit_test(a_udmf_map_has_a_reject_only_if_it_had_one_or_one_is_asked_for),
        cmocka_unit_test(each_reject_mode_gives_its_table),
        cmocka_unit_test(keeping_the_nodes_still_renews_the_tables),
        cmocka_unit_test(linedefs_without_sidedefs_get_no_segs_and_a_capped_list_of_warnings),
        cmocka_unit_test(building_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

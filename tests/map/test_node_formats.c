// Reading and writing nodes in every format.
#include <zlib.h>

#include "base/fixed.h"
#include "base/hash.h"
#include "build/building.h"
#include "nodeline/nodes.h"
#include "nodeline/verify.h"
#include "support/allocations.h"

static const ndl_wad *pillars_in(ndl_node_format format)
{
    return built_with(wad_of_sketch(sketch_slanted_pillars()), only_format(format));
}

static ndl_status try_loading(const ndl_map_entry *entry, const ndl_map *map, ndl_error *err)
{
    ndl_tree *tree;
    ndl_status status = ndl_tree_load(entry, map, &tree, err);
    if (!status)
        assert_true(sector_under(tree, 64, 128) < map->sector_count);
    ndl_tree_free(tree);
    return status;
}

static ndl_error damage_in(const ndl_wad *wad)
{
    ndl_error err;
    assert_int_equal(try_loading(wad->maps, map_in(wad), &err), NDL_ERROR_DAMAGED);
    assert_string_equal(err.rule, "bad-nodes");
    return err;
}

static void assert_same_seg(const ndl_seg *made, const ndl_seg *read)
{
    assert_memory_equal(made->vertex, read->vertex, sizeof made->vertex);
    assert_int_equal(made->line, read->line);
    assert_int_equal(made->partner, read->partner);
    if (made->line == NDL_NONE)
        return;
    assert_int_equal(made->side, read->side);
    assert_int_equal(made->angle, read->angle);
    assert_int_equal(made->offset, read->offset);
}

TEST(every_format_gives_back_the_tree_that_was_written)
{
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++) {
        const ndl_wad *wad = pillars_in(format);
        const ndl_tree *read = tree_in(wad);
        ndl_tree *made;
        ndl_error err;
        assert_ok(ndl_tree_build(map_in(wad), &(ndl_tree_options){.format = format}, &made, &err));
        assert_int_equal(read->format, format);
        assert_true(made->vertex_count > made->map_vertex_count);
        assert_int_equal(made->vertex_count, read->vertex_count);
        assert_int_equal(made->seg_count, read->seg_count);
        assert_int_equal(made->subsector_count, read->subsector_count);
        assert_int_equal(made->node_count, read->node_count);
        assert_memory_equal(made->vertices, read->vertices,
                            made->vertex_count * sizeof(ndl_vertex));
        assert_memory_equal(made->subsectors, read->subsectors,
                            made->subsector_count * sizeof(ndl_subsector));
        for (uint32_t i = 0; i < made->seg_count; i++)
            assert_same_seg(&made->segs[i], &read->segs[i]);
        assert_memory_equal(made->nodes, read->nodes, made->node_count * sizeof(ndl_node));
        assert_two_rooms(read);
        ndl_tree_free(made);
    }
}

static void assert_closed(const ndl_tree *tree)
{
    for (uint32_t i = 0; i < tree->subsector_count; i++) {
        const ndl_seg *ring = &tree->segs[tree->subsectors[i].first_seg];
        uint32_t count = tree->subsectors[i].seg_count;
        for (uint32_t k = 0; k < count; k++)
            assert_memory_equal(&tree->vertices[ring[k].vertex[1]],
                                &tree->vertices[ring[(k + 1) % count].vertex[0]],
                                sizeof(ndl_vertex));
    }
    uint32_t minisegs = 0;
    for (uint32_t i = 0; i < tree->seg_count; i++) {
        const ndl_seg *seg = &tree->segs[i];
        minisegs += seg->line == NDL_NONE;
        require(seg->line != NDL_NONE || seg->partner != NDL_NONE);
        if (seg->partner != NDL_NONE)
            assert_true(tree->segs[seg->partner].partner == i &&
                        tree->segs[seg->partner].vertex[0] == seg->vertex[1]);
    }
    assert_true(minisegs > 0);
}

TEST(gl_formats_have_closed_subsectors_with_minisegs_and_partners)
{
    for (ndl_node_format format = NDL_NODES_XGLN; format < NDL_NODE_FORMAT_COUNT; format++)
        assert_closed(tree_in(pillars_in(format)));
}

TEST(lumps_have_the_sizes_and_signatures_of_their_specifications)
{
    static const struct {
        ndl_node_format format;
        const char *lump, *signature;
        size_t header, vertex, seg, subsector, node;
    } rows[] = {
        {NDL_NODES_VANILLA, "SEGS", "", .seg = 12},
        {NDL_NODES_VANILLA, "SSECTORS", "", .subsector = 4},
        {NDL_NODES_VANILLA, "NODES", "", .node = 28},
        {NDL_NODES_DEEPBSP, "SEGS", "", .seg = 16},
        {NDL_NODES_DEEPBSP, "SSECTORS", "", .subsector = 6},
        {NDL_NODES_DEEPBSP, "NODES", "xNd4", 8, .node = 32},
        {NDL_NODES_XNOD, "NODES", "XNOD", 24, 8, 11, 4, 32},
        {NDL_NODES_XGLN, "SSECTORS", "XGLN", 24, 8, 11, 4, 32},
        {NDL_NODES_XGL2, "SSECTORS", "XGL2", 24, 8, 13, 4, 32},
        {NDL_NODES_XGL3, "SSECTORS", "XGL3", 24, 8, 13, 4, 40},
        {NDL_NODES_GL_V2, "GL_VERT", "gNd2", 4, .vertex = 8},
        {NDL_NODES_GL_V2, "GL_SEGS", "", .seg = 10},
        {NDL_NODES_GL_V2, "GL_SSECT", "", .subsector = 4},
        {NDL_NODES_GL_V2, "GL_NODES", "", .node = 28},
        {NDL_NODES_GL_V5, "GL_VERT", "gNd5", 4, .vertex = 8},
        {NDL_NODES_GL_V5, "GL_SEGS", "", .seg = 16},
        {NDL_NODES_GL_V5, "GL_SSECT", "", .subsector = 8},
        {NDL_NODES_GL_V5, "GL_NODES", "", .node = 32},
    };
    for (size_t i = 0; i < NDL_COUNT(rows); i++) {
        const ndl_wad *wad = pillars_in(rows[i].format);
        const ndl_tree *t = tree_in(wad);
        ndl_bytes lump = lump_bytes(wad, rows[i].lump);
        assert_true(!memcmp(lump.data, rows[i].signature, strlen(rows[i].signature)));
        assert_int_equal(lump.size,
                         rows[i].header + rows[i].vertex * (t->vertex_count - t->map_vertex_count) +
                             rows[i].seg * t->seg_count + rows[i].subsector * t->subsector_count +
                             rows[i].node * t->node_count);
    }
}

TEST(a_compressed_form_is_the_plain_one_as_a_zlib_stream)
{
    for (ndl_node_format format = NDL_NODES_XNOD; format < NDL_NODES_ZGL3; format += 2) {
        const char *name = format == NDL_NODES_XNOD ? "NODES" : "SSECTORS";
        ndl_bytes plain = lump_bytes(pillars_in(format), name);
        ndl_bytes packed = lump_bytes(pillars_in(format + 1), name);
        uint8_t body[8192];
        uLongf size = sizeof body;
        assert_int_equal(uncompress(body, &size, packed.data + 4, packed.size - 4), Z_OK);
        assert_true(
            equal_bytes((ndl_bytes){body, size}, (ndl_bytes){plain.data + 4, plain.size - 4}));
        assert_true(packed.data[0] == 'Z' && !memcmp(packed.data + 1, plain.data + 1, 3));
    }
}

TEST(vanilla_angles_and_offsets_are_read_as_stored)
{
    const ndl_wad *wad = wad_patching(pillars_in(NDL_NODES_VANILLA), "SEGS", 4, 0x1234);
    const ndl_seg *seg = tree_in(wad_patching(wad, "SEGS", 10, (uint16_t)-5))->segs;
    assert_int_equal(seg->angle, 0x12340000);
    assert_true(seg->offset == -5 * NDL_UNIT);
}

TEST(other_formats_get_their_angles_and_offsets_from_the_linedefs)
{
    const ndl_tree *tree = tree_in(pillars_in(NDL_NODES_XNOD));
    int split = 0;
    for (const ndl_seg *seg = tree->segs; seg < tree->segs + tree->seg_count; seg++) {
        ndl_vertex start = tree->vertices[seg->vertex[0]];
        if (seg->line == 3)
            assert_int_equal(seg->angle, seg->side ? NDL_ANGLE_90 : NDL_ANGLE_270);
        if (seg->line > 6 || seg->side)
            continue;
        const int32_t offsets[] = {256 * NDL_UNIT - start.x,
                                   start.y,
                                   start.x,
                                   256 * NDL_UNIT - start.y,
                                   start.x - 256 * NDL_UNIT,
                                   256 * NDL_UNIT - start.y,
                                   512 * NDL_UNIT - start.x};
        assert_int_equal(seg->offset, offsets[seg->line]);
        split += seg->offset != 0;
    }
    assert_true(split > 0);
}

TEST(one_subsector_needs_no_node_in_any_format)
{
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++) {
        const ndl_tree *tree =
            tree_in(built_with(wad_of_sketch(sketch_pillar_field(0)), only_format(format)));
        assert_true(tree->format == format && !tree->node_count && tree->seg_count == 4);
    }
}

TEST(an_unbuilt_map_is_told_apart_from_a_damaged_one)
{
    const ndl_wad *wad = wad_of_sketch(sketch_two_rooms());
    assert_int_equal(try_loading(wad->maps, map_in(wad), NULL), NDL_ERROR_NOT_FOUND);
    wad = pillars_in(NDL_NODES_VANILLA);
    assert_contains(damage_in(wad_replacing(wad, "NODES", "", 0)).message, "but no node");
    assert_contains(damage_in(wad_patching(wad, "SEGS", 0, 999)).message, "seg 0 names vertex 999");
    assert_contains(damage_in(wad_patching(wad, "SEGS", 6, 999)).message,
                    "seg 0 names linedef 999");
    uint16_t root = (uint16_t)(tree_in(wad)->node_count - 1);
    assert_contains(damage_in(wad_patching(wad, "NODES", 24, root)).message, "reached twice");
    assert_contains(damage_in(wad_patching(pillars_in(NDL_NODES_XNOD), "NODES", 4, 3)).message,
                    "for a map of 3 vertices");
    assert_contains(
        damage_in(wad_patching(pillars_in(NDL_NODES_GL_V2), "GL_VERT", 2, 'd' | '4' << 8)).message,
        "none of the versions");
}

// Tries the lump's first `size` bytes, in a block of just that size, with one of them changed.
static ndl_status try_variant(const ndl_wad *wad, const ndl_map *map, ndl_map_lump kind,
                              size_t size, size_t at, uint8_t flip)
{
    ndl_map_entry entry = wad->maps[0];
    ndl_lump lump = *entry.lumps[kind];
    uint8_t *copy = malloc(size);
    require(copy);
    lump.bytes = (ndl_bytes){memcpy(copy, lump.bytes.data, size), size};
    copy[at] ^= flip;
    entry.lumps[kind] = &lump;
    ndl_status status = try_loading(&entry, map, NULL);
    free(copy);
    require(status == NDL_OK || status == NDL_ERROR_DAMAGED || status == NDL_ERROR_NOT_FOUND);
    return status;
}

TEST(no_truncation_or_changed_byte_does_harm_and_a_cut_zdoom_lump_is_refused)
{
    static const ndl_map_lump kinds[] = {NDL_LUMP_SEGS,    NDL_LUMP_SSECTORS, NDL_LUMP_NODES,
                                         NDL_LUMP_GL_VERT, NDL_LUMP_GL_SEGS,  NDL_LUMP_GL_SSECT,
                                         NDL_LUMP_GL_NODES};
    uint64_t dice = 1;
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++) {
        const ndl_wad *wad = pillars_in(format);
        const ndl_map *map = map_in(wad);
        bool is_zdoom = format >= NDL_NODES_XNOD && format <= NDL_NODES_ZGL3;
        for (size_t k = 0; k < NDL_COUNT(kinds); k++) {
            size_t size = ndl_map_entry_bytes(wad->maps, kinds[k]).size;
            for (size_t at = 1; at < size; at++) {
                assert_true(try_variant(wad, map, kinds[k], at, 0, 0) != NDL_OK || !is_zdoom);
                try_variant(wad, map, kinds[k], size, at,
                            (uint8_t)(1 + ndl_random_below(&dice, 255)));
            }
        }
    }
}

TEST(compressed_nodes_may_not_expand_without_bound)
{
    enum { EXPANDED = 20 << 20 };
    static uint8_t packed[1 << 17] = "ZNOD";
    uint8_t *zeros = calloc(EXPANDED, 1);
    uLongf size = sizeof packed - 4;
    require(zeros);
    assert_int_equal(compress2(packed + 4, &size, zeros, EXPANDED, 1), Z_OK);
    free(zeros);
    const ndl_wad *wad = wad_replacing(pillars_in(NDL_NODES_ZNOD), "NODES", packed, size + 4);
    assert_contains(damage_in(wad).message, "pass this map's limit");
}

static const ndl_wad *built_by(const char *peer, const char *first, const char *second)
{
    const char *in = wad_to_file(wad_of_sketch(sketch_slanted_pillars()), "in.wad");
    const char *out = scratch_path("peer.wad");
    const char *const argv[] = {installed_program(peer), in, "-o", out, first, second, NULL};
    assert_int_equal(run_program(argv).status, 0);
    return wad_of_file(out);
}

TEST(the_gl_lumps_that_glbsp_writes_are_read_in_all_four_versions)
{
    static const char *const versions[] = {"-v1", "-v2", "-v3", "-v5"};
    for (size_t i = 0; i < NDL_COUNT(versions); i++) {
        const ndl_wad *wad = built_by("glbsp", versions[i], "-normal");
        assert_false(ndl_node_format_is_gl(tree_in(wad)->format));
        assert_int_equal(gl_tree_in(wad)->format, i < 2 ? NDL_NODES_GL_V2 : NDL_NODES_GL_V5);
        assert_two_rooms(gl_tree_in(wad));
        assert_closed(gl_tree_in(wad));
    }
}

TEST(the_nodes_that_zdbsp_writes_are_read)
{
    for (uint32_t packed = 0; packed < 2; packed++) {
        const ndl_wad *wad = built_by("zdbsp", "-g", packed ? "-z" : "-X");
        assert_int_equal(tree_in(wad)->format, NDL_NODES_XNOD + packed);
        assert_int_equal(gl_tree_in(wad)->format, NDL_NODES_XGLN + packed);
        assert_two_rooms(tree_in(wad));
        assert_two_rooms(gl_tree_in(wad));
        assert_closed(gl_tree_in(wad));
    }
}

static ndl_status load_and_free(void *entry, ndl_error *err)
{
    ndl_map *map;
    ndl_status status = ndl_map_load(entry, NULL, &map, err);
    if (!status)
        status = try_loading(entry, map, err);
    ndl_map_free(map);
    return status;
}

TEST(loading_survives_failed_allocations)
{
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++)
        assert_survives_failed_allocations(load_and_free, (void *)pillars_in(format)->maps);
}

TEST(real_nodes_of_every_kind_load_and_give_every_place_its_sector)
{
    static const struct {
        const char *file;
        ndl_node_format format;
    } rows[] = {{"corpus/generated/deepbsp.wad", NDL_NODES_DEEPBSP},
                {"corpus/generated/gl-v3.wad", NDL_NODES_GL_V5},
                {"corpus/nodes/attic-p2-02.wad", NDL_NODES_GL_V2},
                {"corpus/nodes/fd-e3m1-xnod-xgln.wad", NDL_NODES_XNOD},
                {"corpus/udmf/legendary-09.wad", NDL_NODES_ZGLN},
                {"corpus/udmf/legendary-17.wad", NDL_NODES_ZGL3},
                {"corpus/udmf/legendary-25.wad", NDL_NODES_XGL3}};
    for (size_t i = 0; i < NDL_COUNT(rows); i++) {
        const ndl_wad *wad = wad_of_file(shared_path(rows[i].file));
        const ndl_tree *tree =
            ndl_node_format_is_gl(rows[i].format) ? gl_tree_in(wad) : tree_in(wad);
        assert_int_equal(tree->format, rows[i].format);
        ndl_verdict verdict = {0};
        ndl_error err;
        assert_ok(ndl_verify_tree(map_in(wad), tree, &verdict, &err));
        for (int type = 0; type < NDL_FAULT_TYPE_COUNT; type++)
            assert_true(!verdict.counts[type] || type == NDL_FAULT_MIXED);
        ndl_verdict_free(&verdict);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_back_the_tree_that_was_written),
        cmocka_unit_test(gl_formats_have_closed_subsectors_with_minisegs_and_partners),
        cmocka_unit_test(lumps_have_the_sizes_and_signatures_of_their_specifications),
        cmocka_unit_test(a_compressed_form_is_the_plain_one_as_a_zlib_stream),
        cmocka_unit_test(vanilla_angles_and_offsets_are_read_as_stored),
        cmocka_unit_test(other_formats_get_their_angles_and_offsets_from_the_linedefs),
        cmocka_unit_test(one_subsector_needs_no_node_in_any_format),
        cmocka_unit_test(an_unbuilt_map_is_told_apart_from_a_damaged_one),
        cmocka_unit_test(no_truncation_or_changed_byte_does_harm_and_a_cut_zdoom_lump_is_refused),
        cmocka_unit_test(compressed_nodes_may_not_expand_without_bound),
        cmocka_unit_test(the_gl_lumps_that_glbsp_writes_are_read_in_all_four_versions),
        cmocka_unit_test(the_nodes_that_zdbsp_writes_are_read),
        cmocka_unit_test(loading_survives_failed_allocations),
        cmocka_unit_test(real_nodes_of_every_kind_load_and_give_every_place_its_sector),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

#include "base/fixed.h"
#include "base/reader.h"
#include "map/blockmap.h"
#include "nodeline/verify.h"
#include "nodes/blockmap.h"
#include "support/allocations.h"
#include "support/random_map.h"
#include "support/testing.h"

static ndl_status load(const ndl_map *map, ndl_bytes bytes, ndl_blockmap **out, ndl_error *err)
{
    ndl_lump marker = ndl_lump_of("MAP01", (ndl_bytes){0}), lump = ndl_lump_of("BLOCKMAP", bytes);
    ndl_map_entry entry = {.marker = &marker, .lumps[NDL_LUMP_BLOCKMAP] = &lump};
    return ndl_blockmap_load(&entry, map, out, err);
}

static void assert_complete(const ndl_map *map, const ndl_blockmap *blockmap)
{
    ndl_error err;
    ndl_verdict verdict = {0};
    assert_ok(ndl_verify_blockmap(map, blockmap, &verdict, &err));
    assert_string_equal(verdict.fault_count ? verdict.faults[0].text : "", "");
    ndl_verdict_free(&verdict);
}

// Builds the lump and, unless it is too large, reads it back and verifies it.
static ndl_blockmap_lump build(const ndl_map *map)
{
    ndl_error err;
    ndl_blockmap_lump lump;
    assert_ok(ndl_blockmap_build(map, &lump, &err));
    if (lump.fit != NDL_BLOCKMAP_TOO_LARGE) {
        ndl_blockmap *blockmap;
        assert_ok(load(map, ndl_buffer_bytes(lump.bytes), &blockmap, &err));
        assert_complete(map, blockmap);
        for (uint32_t i = 0; i < blockmap->columns * blockmap->rows; i++)
            require(lump.fit != NDL_BLOCKMAP_SIGNED || blockmap->starts[i] <= INT16_MAX);
        ndl_blockmap_free(blockmap);
    }
    return lump;
}

static sketch square_room(int side)
{
    sketch s = sketch_new();
    sketch_box(&s, (point){-side / 2, -side / 2}, (point){side / 2, side / 2},
               sketch_sector(&s, 0, 128), NO_SECTOR);
    return s;
}

TEST(lists_keep_their_leading_zero_and_identical_ones_are_shared)
{
    sketch s = square_room(1000);
    ndl_error err;
    ndl_blockmap *b;
    assert_ok(ndl_blockmap_make(&s.map, &b, &err));
    assert_int_equal(b->columns, 8);
    assert_int_equal(b->x, ndl_from_units(-500));
    assert_memory_equal(ndl_blockmap_list(b, 7, 7), ((uint32_t[]){0, 1, 2, NDL_NONE}), 16);
    assert_memory_equal(ndl_blockmap_list(b, 3, 3), ((uint32_t[]){0, NDL_NONE}), 8);
    assert_ptr_equal(ndl_blockmap_list(b, 7, 2), ndl_blockmap_list(b, 7, 5));
    assert_int_equal(b->word_count, 4 + 64 + 4 * 4 + 4 * 3 + 2);
    ndl_blockmap_free(b);
    sketch_free(&s);
}

TEST(a_diagonal_through_corners_is_only_in_blocks_that_hold_a_point_of_it)
{
    sketch s = sketch_new();
    int sector = sketch_sector(&s, 0, 128);
    sketch_line(&s, (point){0, 0}, (point){256, 256}, sector, sector);
    ndl_error err;
    ndl_blockmap *b;
    assert_ok(ndl_blockmap_make(&s.map, &b, &err));
    for (uint32_t i = 0; i < 9; i++)
        assert_int_equal(ndl_blockmap_list(b, i % 3, i / 3)[1], i % 3 == i / 3 ? 0 : NDL_NONE);
    ndl_blockmap_free(b);
    sketch_free(&s);
}

TEST(the_blockmaps_of_random_maps_are_complete_on_any_grid)
{
    for (int seed = 0; seed < 200; seed++) {
        sketch s = random_map((uint64_t)seed);
        ndl_blockmap_lump lump = build(&s.map);
        ndl_buffer_free(&lump.bytes);
        ndl_error err;
        ndl_blockmap *shifted;
        assert_ok(ndl_blockmap_make_shifted(&s.map, seed % 128, 7 * seed % 128, &shifted, &err));
        assert_complete(&s.map, shifted);
        ndl_blockmap_free(shifted);
        sketch_free(&s);
    }
}

TEST(offsets_go_unsigned_and_then_the_lump_is_left_empty)
{
    static const struct {
        int blocks;
        ndl_blockmap_fit fit;
        const char *limit;
    } cases[] = {{180, NDL_BLOCKMAP_SIGNED, ""},
                 {182, NDL_BLOCKMAP_UNSIGNED, "32767"},
                 {255, NDL_BLOCKMAP_UNSIGNED, "32767"},
                 {256, NDL_BLOCKMAP_TOO_LARGE, "65534"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sketch s = square_room(128 * cases[i].blocks - 2);
        ndl_blockmap_lump lump = build(&s.map);
        assert_int_equal(lump.fit, cases[i].fit);
        assert_int_equal(lump.bytes.size == 0, lump.fit == NDL_BLOCKMAP_TOO_LARGE);
        assert_contains(lump.excess.message, cases[i].limit);
        ndl_buffer_free(&lump.bytes);
        sketch_free(&s);
    }
}

TEST(the_grid_is_moved_when_that_makes_the_lump_fit)
{
    sketch s = square_room(128 * 180 - 100);
    int corner = ndl_to_units(ndl_map_bounds(&s.map).left);
    for (int i = 1; i <= 40; i++) // Each pillar straddles four blocks, until the grid moves.
        sketch_box(&s, (point){corner + 256 * i - 4, corner + 252},
                   (point){corner + 256 * i + 4, corner + 260}, NO_SECTOR, 0);
    ndl_blockmap_lump lump = build(&s.map);
    assert_int_equal(lump.fit, NDL_BLOCKMAP_SIGNED);
    assert_int_not_equal(ndl_i16_at(lump.bytes.data), corner);
    ndl_buffer_free(&lump.bytes);
    sketch_free(&s);
}

TEST(one_made_in_memory_spans_all_coordinates)
{
    sketch s = square_room(65534);
    sketch_line(&s, (point){-32768, 32767}, (point){32767, -32768}, 0, 0);
    ndl_error err;
    ndl_blockmap *b;
    assert_ok(ndl_blockmap_make_shifted(&s.map, 64, 64, &b, &err));
    assert_int_equal(b->columns * b->rows, 512 * 512);
    assert_complete(&s.map, b);
    ndl_blockmap_free(b);
    sketch_free(&s);
}

TEST(a_map_with_no_linedefs_gets_a_list_that_names_none)
{
    sketch s = sketch_new();
    ndl_blockmap_lump lump = build(&s.map);
    assert_int_equal(lump.fit, NDL_BLOCKMAP_SIGNED);
    ndl_buffer_free(&lump.bytes);
}

TEST(a_lump_that_is_cut_short_or_names_a_missing_linedef_is_refused)
{
    sketch s = sketch_two_rooms();
    ndl_blockmap_lump lump = build(&s.map);
    ndl_error err;
    ndl_blockmap *b;
    for (size_t size = 0; size < lump.bytes.size; size++) {
        assert_int_equal(load(&s.map, (ndl_bytes){lump.bytes.data, size}, &b, &err),
                         size ? NDL_ERROR_DAMAGED : NDL_ERROR_NOT_FOUND);
        assert_null(b);
    }
    ndl_put_16(lump.bytes.data + lump.bytes.size - 4, 700);
    assert_int_equal(load(&s.map, ndl_buffer_bytes(lump.bytes), &b, &err), NDL_ERROR_DAMAGED);
    assert_contains(err.message, "linedef 700 of 7");
    ndl_buffer_free(&lump.bytes);
    sketch_free(&s);
}

static void count_warning(void *count, const ndl_error *fault)
{
    assert_string_equal(fault->rule, "bad-blockmap");
    ++*(int *)count;
}

TEST(a_damaged_lump_is_replaced_with_a_warning_and_an_empty_one_without)
{
    sketch s = sketch_two_rooms();
    for (size_t size = 0; size < 2; size++) {
        ndl_lump lump = ndl_lump_of("BLOCKMAP", (ndl_bytes){(const uint8_t *)"x", size});
        ndl_map_entry entry = {.marker = &lump, .lumps[NDL_LUMP_BLOCKMAP] = &lump};
        int warnings = 0;
        ndl_error err;
        ndl_blockmap *b;
        assert_ok(ndl_blockmap_obtain(&entry, &s.map, (ndl_listener){count_warning, &warnings}, &b,
                                      &err));
        assert_int_equal(warnings, size);
        assert_complete(&s.map, b);
        ndl_blockmap_free(b);
    }
    sketch_free(&s);
}

static ndl_status build_and_load(void *map, ndl_error *err)
{
    ndl_blockmap_lump lump;
    ndl_blockmap *blockmap = NULL;
    ndl_status status = ndl_blockmap_build(map, &lump, err);
    if (!status)
        status = load(map, ndl_buffer_bytes(lump.bytes), &blockmap, err);
    ndl_blockmap_free(blockmap);
    ndl_buffer_free(&lump.bytes);
    return status;
}

TEST(failed_allocations_are_survived)
{
    sketch s = sketch_two_rooms();
    assert_survives_failed_allocations(build_and_load, &s.map);
    sketch_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_keep_their_leading_zero_and_identical_ones_are_shared),
        cmocka_unit_test(a_diagonal_through_corners_is_only_in_blocks_that_hold_a_point_of_it),
        cmocka_unit_test(the_blockmaps_of_random_maps_are_complete_on_any_grid),
        cmocka_unit_test(offsets_go_unsigned_and_then_the_lump_is_left_empty),
        cmocka_unit_test(the_grid_is_moved_when_that_makes_the_lump_fit),
        cmocka_unit_test(one_made_in_memory_spans_all_coordinates),
        cmocka_unit_test(a_map_with_no_linedefs_gets_a_list_that_names_none),
        cmocka_unit_test(a_lump_that_is_cut_short_or_names_a_missing_linedef_is_refused),
        cmocka_unit_test(a_damaged_lump_is_replaced_with_a_warning_and_an_empty_one_without),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

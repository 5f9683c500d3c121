// Loading maps in the Doom and Hexen formats.
#include "base/fixed.h"
#include "map/wad_editing.h"

enum { LINE_SIZE = 14, SIDE_SIZE = 30 };

static const ndl_wad *two_rooms(void)
{
    return wad_of_sketch(sketch_two_rooms());
}

static ndl_error refusal(const ndl_wad *wad)
{
    ndl_map *map;
    ndl_error err;
    assert_int_not_equal(ndl_map_load(wad->maps, NULL, &map, &err), NDL_OK);
    assert_null(map);
    return err;
}

TEST(a_doom_map_gives_back_what_was_drawn)
{
    const ndl_map *map = map_in(two_rooms());
    assert_int_equal(map->format, NDL_MAP_DOOM);
    assert_int_equal(map->line_count, 7);
    assert_int_equal(map->line_vertex_count, 6);
    assert_int_equal(ndl_line_sector(map, &map->lines[3], NDL_BACK), 1);
    assert_int_equal(ndl_line_sector(map, &map->lines[0], NDL_BACK), NDL_NONE);
    assert_string_equal(map->sides[0].middle, "STARTAN2");
    assert_int_equal(map->sectors[1].floor, ndl_from_units(16));
    assert_int_equal(map->things[0].y, ndl_from_units(128));
    ndl_box box = ndl_map_bounds(map);
    assert_true(!box.left && !box.bottom && box.right == 512 * NDL_UNIT &&
                box.top == 256 * NDL_UNIT);
}

TEST(a_hexen_map_has_arguments_activation_and_game_modes)
{
    const uint8_t line[] = {0, 0, 1, 0, 0x01, 0x06, 12, 1, 2, 3, 4, 255, 0, 0, 0xFF, 0xFF};
    const uint8_t thing[] = {7, 0, 64,   0,    128, 0, 24, 0, 90, 0,
                             1, 0, 0x07, 0x01, 80,  5, 4,  3, 2,  1};
    const ndl_wad *wad = wad_inserting(two_rooms(), 11, "BEHAVIOR", "ACS");
    wad = wad_replacing(wad_replacing(wad, "LINEDEFS", line, sizeof line), "THINGS", thing,
                        sizeof thing);
    const ndl_map *map = map_in(wad);
    assert_int_equal(map->format, NDL_MAP_HEXEN);
    assert_int_equal(map->lines[0].special, 12);
    assert_int_equal(map->lines[0].args[4], 255);
    assert_int_equal(map->lines[0].activation, NDL_ON_PLAYER_USE);
    assert_int_equal(map->things[0].id, 7);
    assert_int_equal(map->things[0].z, ndl_from_units(24));
    assert_int_equal(map->things[0].flags, NDL_SPAWN_EASY | NDL_SPAWN_MEDIUM | NDL_SPAWN_HARD |
                                               NDL_SPAWN_NOT_COOP | NDL_SPAWN_NOT_DEATHMATCH);
}

TEST(indices_above_32767_are_unsigned)
{
    enum { FAR = 40000 };
    static const uint8_t sides[(FAR + 1) * SIDE_SIZE];
    const ndl_wad *wad = wad_replacing(two_rooms(), "SIDEDEFS", sides, sizeof sides);
    assert_int_equal(map_in(wad_patching(wad, "LINEDEFS", 10, FAR))->lines[0].side[NDL_FRONT], FAR);
}

TEST(names_lose_their_case_and_the_junk_after_their_end)
{
    const ndl_wad *wad = wad_patching(two_rooms(), "SIDEDEFS", 20, 'a');
    assert_string_equal(map_in(wad)->sides[0].middle, "A");
}

TEST(a_bad_index_is_refused_with_the_object_that_has_it)
{
    ndl_error err = refusal(wad_patching(two_rooms(), "LINEDEFS", 4 * LINE_SIZE + 2, 99));
    assert_string_equal(err.message,
                        "test.wad: MAP01: linedef 4 ends at vertex 99, but the map has 6 vertices");
    assert_string_equal(err.rule, "bad-vertex");
    assert_int_equal(err.index, 4);
    err = refusal(wad_patching(two_rooms(), "LINEDEFS", 6 * LINE_SIZE + 10, 500));
    assert_contains(err.message, "linedef 6 has sidedef 500 at its front");
    err = refusal(wad_patching(two_rooms(), "SIDEDEFS", 2 * SIDE_SIZE + 28, 2));
    assert_contains(err.message, "sidedef 2, at the front of linedef 2, names sector 2");
}

TEST(a_bad_index_in_an_unused_sidedef_is_no_fault)
{
    const ndl_wad *wad = wad_patching(two_rooms(), "LINEDEFS", 10, 1);
    assert_int_equal(map_in(wad_patching(wad, "SIDEDEFS", 28, 0xFFFF))->sides[0].sector, NDL_NONE);
}

TEST(a_listener_hears_of_every_fault_and_gets_a_harmless_map)
{
    const ndl_wad *wad = wad_patching(two_rooms(), "LINEDEFS", 2, 99);
    wad = wad_patching(wad, "LINEDEFS", LINE_SIZE + 10, 500);
    fault_log log;
    ndl_map *map;
    ndl_error err;
    assert_ok(
        ndl_map_load(wad->maps, &(ndl_map_options){.on_fault = listen_with(&log)}, &map, &err));
    assert_int_equal(log.count, 2);
    assert_int_equal(map->lines[0].vertex[0], map->lines[0].vertex[1]);
    assert_int_equal(map->lines[1].side[NDL_FRONT], NDL_NONE);
    ndl_map_free(map);
}

TEST(part_of_a_record_is_only_a_warning)
{
    const ndl_wad *wad = wad_replacing(two_rooms(), "THINGS", "0123456789ab", 12);
    fault_log log;
    ndl_map *map;
    ndl_error err;
    assert_ok(
        ndl_map_load(wad->maps, &(ndl_map_options){.on_warning = listen_with(&log)}, &map, &err));
    assert_int_equal(map->thing_count, 1);
    assert_int_equal(log.count, 1);
    assert_string_equal(log.faults[0].rule, "partial-record");
    ndl_map_free(map);
}

TEST(a_missing_source_lump_is_named)
{
    assert_contains(refusal(wad_without(two_rooms(), "SECTORS")).message, "no SECTORS lump");
}

TEST(a_doom_64_map_is_refused_by_name)
{
    ndl_error err =
        refusal(wad_inserting(wad_inserting(two_rooms(), 11, "LEAFS", ""), 12, "LIGHTS", ""));
    assert_int_equal(err.status, NDL_ERROR_UNSUPPORTED);
    assert_contains(err.message, "Doom 64");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_doom_map_gives_back_what_was_drawn),
        cmocka_unit_test(a_hexen_map_has_arguments_activation_and_game_modes),
        cmocka_unit_test(indices_above_32767_are_unsigned),
        cmocka_unit_test(names_lose_their_case_and_the_junk_after_their_end),
        cmocka_unit_test(a_bad_index_is_refused_with_the_object_that_has_it),
        cmocka_unit_test(a_bad_index_in_an_unused_sidedef_is_no_fault),
        cmocka_unit_test(a_listener_hears_of_every_fault_and_gets_a_harmless_map),
        cmocka_unit_test(part_of_a_record_is_only_a_warning),
        cmocka_unit_test(a_missing_source_lump_is_named),
        cmocka_unit_test(a_doom_64_map_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

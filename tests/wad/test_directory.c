// Reading and writing one WAD: its layout, its namespaces and its maps.
#include <glob.h>

#include "base/hash.h"
#include "base/reader.h"
#include "wad/wad_files.h"

enum { OFFSET = 0, SIZE = 4, NAME = 8 }; // Within a directory entry.

static ndl_wad *parse(ndl_bytes file)
{
    ndl_wad *wad;
    ndl_error err;
    assert_ok(ndl_wad_parse("test.wad", file, NULL, &wad, &err));
    return wad;
}

static uint8_t *entry_of(ndl_bytes file, uint32_t index)
{
    return (uint8_t *)file.data + ndl_u32_at(file.data + 8) + 16 * index;
}

static void expect_names(const char *lumps, ndl_namespace space, const char *names)
{
    ndl_wad *wad = parse(pwad_of(lumps));
    assert_string_equal(names_in(wad, space), names);
    ndl_wad_close(wad);
}

static void expect_maps(const char *lumps, const char *names)
{
    ndl_wad *wad = parse(pwad_of(lumps));
    assert_string_equal(map_names(wad), names);
    ndl_wad_close(wad);
}

static ndl_map_format format_of(const char *lumps)
{
    ndl_wad *wad = parse(pwad_of(lumps));
    require(wad->map_count == 1);
    ndl_map_format format = wad->maps[0].format;
    ndl_wad_close(wad);
    return format;
}

TEST(a_name_ignores_case_and_junk_after_its_nul_but_is_written_back_as_it_was)
{
    ndl_bytes file = pwad_of("X=first EIGHTLNG=second");
    memcpy(entry_of(file, 0) + NAME, "de+o\0\377zz", 8);
    ndl_wad *wad = parse(file);
    assert_string_equal(wad->lumps[0].name.text, "DE+O");
    assert_string_equal(lump_text(ndl_wad_find(wad, "De+O")), "first");
    assert_string_equal(lump_text(ndl_wad_find(wad, "eightlng")), "second");
    assert_null(ndl_wad_find(wad, "EIGHTLNGER"));

    ndl_buffer again;
    ndl_error err;
    assert_ok(ndl_wad_encode(false, wad->lumps, wad->lump_count, &again, &err));
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.data, file.data, file.size);
    ndl_buffer_free(&again);
    ndl_wad_close(wad);
}

TEST(the_directory_may_come_first_and_lumps_may_overlap_or_point_anywhere_when_empty)
{
    static const char file[] = "PWAD\3\0\0\0\14\0\0\0"
                               "\74\0\0\0\10\0\0\0NOTEA\0\0\0"
                               "\76\0\0\0\4\0\0\0NOTEB\0\0\0"
                               "\377\377\377\377\0\0\0\0EMPTY\0\0\0"
                               "abcdefgh padding";
    ndl_wad *wad = parse((ndl_bytes){(const uint8_t *)file, sizeof file});
    assert_string_equal(lump_text(&wad->lumps[0]), "abcdefgh");
    assert_string_equal(lump_text(&wad->lumps[1]), "cdef");
    assert_string_equal(lump_text(&wad->lumps[2]), "");
    ndl_wad_close(wad);
}

TEST(a_lump_outside_the_file_is_refused_by_name_or_else_reported_and_emptied)
{
    static const int64_t places[][2] = {{-200, 4}, {12, -1}, {12, 999}, {INT32_MAX, INT32_MAX}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        ndl_bytes file = pwad_of("GOOD=fine BAD=lost");
        ndl_put_32(entry_of(file, 1) + OFFSET, places[i][0]);
        ndl_put_32(entry_of(file, 1) + SIZE, places[i][1]);
        ndl_wad *wad;
        ndl_error err;
        assert_int_equal(ndl_wad_parse("test.wad", file, NULL, &wad, &err), NDL_ERROR_DAMAGED);
        assert_null(wad);
        assert_contains(err.message, "test.wad: lump 1, BAD");

        fault_log heard;
        ndl_wad_options options = {.on_fault = listen_with(&heard)};
        assert_ok(ndl_wad_parse("test.wad", file, &options, &wad, &err));
        assert_int_equal(heard.count, 1);
        assert_string_equal(heard.last.rule, "lump-out-of-file");
        assert_string_equal(lump_text(&wad->lumps[0]), "fine");
        assert_int_equal(wad->lumps[1].bytes.size, 0);
        ndl_wad_close(wad);
    }
}

// Each copy has its exact size, so that AddressSanitizer sees a read past the end.
static uint8_t *exact_copy(ndl_bytes file, size_t size)
{
    uint8_t *copy = malloc(size ? size : 1);
    require(copy);
    return memcpy(copy, file.data, size);
}

TEST(a_file_cut_at_any_byte_is_refused_as_a_bad_directory)
{
    ndl_bytes file = pwad_of("MAP01 " SOURCE_LUMPS " NOTE=text");
    for (size_t size = 0; size < file.size; size++) {
        uint8_t *copy = exact_copy(file, size);
        ndl_wad *wad;
        ndl_error err;
        assert_int_equal(ndl_wad_parse("cut.wad", (ndl_bytes){copy, size}, NULL, &wad, &err),
                         NDL_ERROR_DAMAGED);
        assert_string_equal(err.rule, "bad-directory");
        assert_contains(err.message, "cut.wad");
        free(copy);
    }
}

TEST(a_directory_past_the_ceiling_is_refused)
{
    size_t size = 12 + 16 * ((size_t)NDL_MAX_LUMPS + 1);
    uint8_t *file = calloc(size, 1);
    require(file);
    memcpy(file, "PWAD\0\0\0\0\14\0\0", 12);
    ndl_put_32(file + 4, NDL_MAX_LUMPS + 1);
    ndl_wad *wad;
    assert_int_equal(ndl_wad_parse("big.wad", (ndl_bytes){file, size}, NULL, &wad, NULL),
                     NDL_ERROR_LIMIT);
    free(file);
}

TEST(any_start_marker_pairs_with_either_end_marker)
{
    expect_names("A FF_START B F1_START C F1_END F_END D", NDL_NAMESPACE_FLATS, "B C");
    expect_names("A FF_START B F1_START C F1_END F_END D", NDL_NAMESPACE_GLOBAL, "A D");
    expect_names("s_start A ss_end B SS_START C S_END", NDL_NAMESPACE_SPRITES, "A C");
    expect_names("PP_START=data A P_END B", NDL_NAMESPACE_PATCHES, "A");
    expect_names("TX_START A S_END B TX_END C", NDL_NAMESPACE_TEXTURES, "A B");
}

TEST(a_namespace_left_open_stops_at_the_next_marker_or_map)
{
    expect_names("P_START A S_START B S_END C", NDL_NAMESPACE_PATCHES, "A");
    expect_names("P_START A MAP01 " SOURCE_LUMPS " B", NDL_NAMESPACE_PATCHES, "A");
    expect_maps("P_START A MAP01 " SOURCE_LUMPS " B", "MAP01");
    expect_names("P_START A MAP01 " SOURCE_LUMPS " B P_END", NDL_NAMESPACE_PATCHES, "A B");
}

TEST(flats_need_nothing_but_an_end_marker)
{
    expect_names("A#4096 SONG#500 B#4096 F_END C#4096", NDL_NAMESPACE_FLATS, "A B");
    expect_names("A#4096 FF_START B#4096 FF_END F_END", NDL_NAMESPACE_FLATS, "B");
}

TEST(a_map_is_found_by_the_lumps_after_it_whatever_its_name_and_their_order)
{
    expect_maps("START=data " SOURCE_LUMPS " map01x SECTORS VERTEXES THINGS", "START MAP01X");
    expect_maps("E1M1 NODES " SOURCE_LUMPS " E1M1 " SOURCE_LUMPS, "E1M1 E1M1");
    expect_maps("MAP01 DEMO1 README=text THINGS=stray", "MAP01");
    expect_maps("README=text THINGS=stray SONG", "");
    expect_maps(SOURCE_LUMPS, "");
}

TEST(the_last_map_of_a_name_is_the_one_found)
{
    ndl_wad *wad = parse(pwad_of("MAP01 THINGS=old LINEDEFS MAP01 THINGS=new LINEDEFS"));
    const ndl_map_entry *map = ndl_wad_find_map(wad, "map01");
    assert_string_equal(lump_text(map->lumps[NDL_LUMP_THINGS]), "new");
    assert_int_equal(ndl_map_entry_bytes(map, NDL_LUMP_NODES).size, 0);
    assert_null(ndl_wad_find_map(wad, "MAP0"));
    ndl_wad_close(wad);
}

TEST(a_stray_lump_hides_nothing_of_its_map_and_stays_global)
{
    ndl_wad *wad =
        parse(pwad_of("MAP01 INTRO=a " SOURCE_LUMPS " CREDITS=b REJECT=r BLOCKMAP MAP02 SEGS"));
    assert_string_equal(map_names(wad), "MAP01 MAP02");
    assert_string_equal(lump_text(wad->maps[0].lumps[NDL_LUMP_REJECT]), "r");
    assert_null(wad->maps[0].lumps[NDL_LUMP_SEGS]);
    assert_string_equal(names_in(wad, NDL_NAMESPACE_GLOBAL), "MAP01 INTRO CREDITS MAP02");
    ndl_wad_close(wad);
}

TEST(the_lumps_of_a_map_tell_its_format)
{
    assert_int_equal(format_of("MAP01 " SOURCE_LUMPS), NDL_MAP_DOOM);
    assert_int_equal(format_of("MAP01 " SOURCE_LUMPS " BEHAVIOR"), NDL_MAP_HEXEN);
    assert_int_equal(format_of("MAP01 " SOURCE_LUMPS " LEAFS LIGHTS MACROS"), NDL_MAP_DOOM64);
    assert_int_equal(format_of("MAP01 TEXTMAP BEHAVIOR ENDMAP"), NDL_MAP_UDMF);
    assert_int_equal(format_of("MAP01 THINGS#20 LINEDEFS#48 NOTE BEHAVIOR"), NDL_MAP_HEXEN);
    assert_int_equal(format_of("MAP01 THINGS#20 LINEDEFS#42 NOTE BEHAVIOR"), NDL_MAP_DOOM);
}

TEST(a_text_map_owns_all_up_to_endmap_and_no_stranger_without_it)
{
    expect_names("DM01 TEXTMAP DIALOGUE ZNODES ENDMAP SONG", NDL_NAMESPACE_MAP,
                 "TEXTMAP DIALOGUE ZNODES ENDMAP");
    expect_names("DM01 TEXTMAP ZNODES SONG SCRIPTS DM02 TEXTMAP ENDMAP", NDL_NAMESPACE_GLOBAL,
                 "DM01 SONG SCRIPTS DM02");
}

TEST(gl_lumps_belong_to_the_map_that_they_name_or_follow)
{
    ndl_wad *wad = parse(pwad_of("MAP01 " SOURCE_LUMPS " LONGNAME " SOURCE_LUMPS
                                 " GL_LEVEL GL_VERT=long GL_SEGS GL_MAP01 GL_VERT=one GL_NODES"));
    assert_string_equal(map_names(wad), "MAP01 LONGNAME");
    assert_string_equal(lump_text(wad->maps[0].lumps[NDL_LUMP_GL_VERT]), "one");
    assert_string_equal(lump_text(wad->maps[1].lumps[NDL_LUMP_GL_VERT]), "long");
    assert_string_equal(names_in(wad, NDL_NAMESPACE_GLOBAL), "MAP01 LONGNAME");
    ndl_wad_close(wad);
}

static void expect_consistent_maps(const ndl_wad *wad)
{
    for (const ndl_map_entry *map = wad->maps; map < wad->maps + wad->map_count; map++) {
        require(map->marker->map == map && map->marker->space == NDL_NAMESPACE_GLOBAL);
        require(map->end > map->marker->index + 1 && map->end <= wad->lump_count);
        for (int kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++) {
            const ndl_lump *lump = map->lumps[kind];
            require(!lump || (lump->map == map && lump->index > map->marker->index));
        }
    }
}

TEST(no_order_of_lumps_gives_one_lump_to_two_maps)
{
    static const char *const names[] = {
        "MAP01",   "MAP02",  "NOTE=x",   "THINGS",  "LINEDEFS", "SECTORS", "REJECT", "BEHAVIOR",
        "TEXTMAP", "ENDMAP", "GL_MAP01", "GL_VERT", "GL_LEVEL", "GL_SEGS", "F_END",  "F_START"};
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        ndl_writer words = {0};
        for (uint32_t left = ndl_random_below(&seed, 14); left > 0; left--)
            ndl_write_format(&words, "%s ", names[ndl_random_below(&seed, 16)]);
        ndl_wad *wad = parse(pwad_of((const char *)kept_bytes(&words).data));
        expect_consistent_maps(wad);
        ndl_wad_close(wad);
    }
}

TEST(every_real_file_opens_with_its_maps_except_the_one_that_is_broken)
{
    shared_path("corpus");
    glob_t found;
    require(glob(source_path("../shared/corpus/*/*.wad"), 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        ndl_wad *wad;
        ndl_error err;
        if (strstr(path, "/broken/")) {
            assert_int_equal(ndl_wad_open(path, NULL, &wad, &err), NDL_ERROR_DAMAGED);
            continue;
        }
        assert_ok(ndl_wad_open(path, NULL, &wad, &err));
        expect_consistent_maps(wad);
        uint32_t geometries = 0;
        for (uint32_t l = 0; l < wad->lump_count; l++)
            geometries += ndl_name_is(wad->lumps[l].name, "LINEDEFS") ||
                          ndl_name_is(wad->lumps[l].name, "TEXTMAP");
        if (geometries != wad->map_count)
            fail_test(__FILE__, __LINE__, "%s: found %s", path, map_names(wad));
        ndl_wad_close(wad);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_ignores_case_and_junk_after_its_nul_but_is_written_back_as_it_was),
        cmocka_unit_test(
            the_directory_may_come_first_and_lumps_may_overlap_or_point_anywhere_when_empty),
        cmocka_unit_test(a_lump_outside_the_file_is_refused_by_name_or_else_reported_and_emptied),
        cmocka_unit_test(a_file_cut_at_any_byte_is_refused_as_a_bad_directory),
        cmocka_unit_test(a_directory_past_the_ceiling_is_refused),
        cmocka_unit_test(any_start_marker_pairs_with_either_end_marker),
        cmocka_unit_test(a_namespace_left_open_stops_at_the_next_marker_or_map),
        cmocka_unit_test(flats_need_nothing_but_an_end_marker),
        cmocka_unit_test(a_map_is_found_by_the_lumps_after_it_whatever_its_name_and_their_order),
        cmocka_unit_test(the_last_map_of_a_name_is_the_one_found),
        cmocka_unit_test(a_stray_lump_hides_nothing_of_its_map_and_stays_global),
        cmocka_unit_test(the_lumps_of_a_map_tell_its_format),
        cmocka_unit_test(a_text_map_owns_all_up_to_endmap_and_no_stranger_without_it),
        cmocka_unit_test(gl_lumps_belong_to_the_map_that_they_name_or_follow),
        cmocka_unit_test(no_order_of_lumps_gives_one_lump_to_two_maps),
        cmocka_unit_test(every_real_file_opens_with_its_maps_except_the_one_that_is_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

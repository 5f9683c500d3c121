// Loading UDMF maps.
#include <stdio.h>

#include "map/wad_editing.h"

static const char every_kind[] =
    "/* { a comment ; */ NameSpace = \"ZDoom\";\r\n"
    "gadget { x = nothing; } author = \"me\";\r\n"
    "vertex { x = -0.5; y = 2.56e2; } Vertex{X=0x10;Y=+7;user_z=1;}\n"
    "linedef // } no brace\n"
    "{ v1 = 0; v2 = 1; sidefront = 0; id = 9; special = 80; arg4 = -3; arg0str = \"Open\";\n"
    "  twosided = TRUE; blocking = false; playeruse = true; comment = \"a \\\"b\\\" // }; \\\\\"; "
    "}\n"
    "sidedef { sector = 0; offsetx = -8; texturemiddle = \"textures\\\\Long_Name.png\"; }\n"
    "sector { texturefloor = \"flat1\"; textureceiling = \"F_SKY1\"; heightceiling = 128;\n"
    "  id = 4; floorplane_c = 1.0; }\n"
    "thing { x = 1.0; y = 2.0; type = 3001; skill2 = true; skill5 = true; single = true; }\n";

static ndl_error refusal(const ndl_wad *wad)
{
    ndl_map *map;
    ndl_error err;
    assert_int_equal(ndl_map_load(wad->maps, NULL, &map, &err), NDL_ERROR_DAMAGED);
    return err;
}

static void load_with_warnings(const char *text, fault_log *log, ndl_map **map)
{
    ndl_error err;
    ndl_map_options options = {.on_warning = listen_with(log)};
    assert_ok(ndl_map_load(wad_of_textmap(text)->maps, &options, map, &err));
}

TEST(every_kind_of_block_and_value_is_read)
{
    const ndl_map *map = map_in(wad_of_textmap(every_kind));
    assert_string_equal(map->udmf_namespace, "zdoom");
    assert_int_equal(map->vertex_count, 2);
    assert_true(map->vertices[0].x == -NDL_UNIT / 2 && map->vertices[0].y == 256 * NDL_UNIT);
    assert_true(map->vertices[1].x == 16 * NDL_UNIT && map->vertices[1].y == 7 * NDL_UNIT);
    const ndl_line *line = map->lines;
    assert_true(line->tag == 9 && line->special == 80 && line->args[4] == -3);
    assert_int_equal(line->flags, NDL_LINE_TWO_SIDED);
    assert_int_equal(line->activation, NDL_ON_PLAYER_USE);
    assert_string_equal(line->named_arg, "OPEN");
    assert_true(map->sides[0].x_offset == -8 * NDL_UNIT);
    assert_string_equal(map->sides[0].middle, "TEXTURES\\LONG_NAME.PNG");
    assert_string_equal(map->sectors[0].floor_flat, "FLAT1");
    assert_true(map->sectors[0].tag == 4 && map->sectors[0].extras == NDL_EXTRA_SLOPE);
    assert_int_equal(map->things[0].flags, NDL_SPAWN_EASY | NDL_SPAWN_HARD | NDL_SPAWN_NOT_COOP |
                                               NDL_SPAWN_NOT_DEATHMATCH);
}

TEST(absent_fields_take_the_defaults_of_the_specification)
{
    const ndl_map *map = map_in(wad_of_textmap(every_kind));
    assert_int_equal(map->lines[0].side[NDL_BACK], NDL_NONE);
    assert_string_equal(map->sides[0].upper, "-");
    assert_int_equal(map->sectors[0].light, 160);
    assert_int_equal(map->sectors[0].floor, 0);
}

TEST(numbers_round_to_the_nearest_sixteen_bit_fraction)
{
    static const struct {
        const char *text;
        ndl_fixed value;
    } numbers[] = {{"0", 0},
                   {"-0.0", 0},
                   {"12.", 12 * NDL_UNIT},
                   {".25", NDL_UNIT / 4},
                   {"010", 8 * NDL_UNIT},
                   {"09", 9 * NDL_UNIT},
                   {"010.0", 10 * NDL_UNIT},
                   {"-0X1f", -31 * NDL_UNIT},
                   {"1E3", 1000 * NDL_UNIT},
                   {"125e-3", NDL_UNIT / 8},
                   {"0.1", 6554},
                   {"-0.1", -6554},
                   {"1e-400", 0},
                   {"0e999999999999", 0},
                   {"1.49999999999999999999999999999", 3 * NDL_UNIT / 2},
                   {"100000000000000000000000e-22", 10 * NDL_UNIT},
                   {"-32768", INT32_MIN},
                   {"32768.0", INT32_MAX},
                   {"3/* three */", 3 * NDL_UNIT}};
    for (size_t i = 0; i < NDL_COUNT(numbers); i++) {
        char text[100];
        snprintf(text, sizeof text, "vertex { x = %s; y = 0; }", numbers[i].text);
        if (map_in(wad_of_textmap(text))->vertices[0].x != numbers[i].value)
            fail_test(__FILE__, __LINE__, "%s is misread", numbers[i].text);
    }
}

TEST(a_byte_order_mark_old_line_ends_and_padding_change_nothing)
{
    const char text[] = "\xEF\xBB\xBF// A comment.\rvertex { x = 1; y = 2; };\r\x1A\0\0";
    const ndl_map *map = map_in(wad_replacing(wad_of_textmap(""), "TEXTMAP", text, sizeof text));
    assert_int_equal(map->vertex_count, 1);
}

TEST(bad_syntax_is_refused_with_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"\n\nthing { comment = \"open; }\n", "line 3: a string is opened and never closed"},
        {"a { b = \"open; }\nc { d = \"e\"; }", "line 1: a string is opened and never closed"},
        {"\r\nvertex { x = 1\r\ny = 2; }", "line 2: a semicolon should follow '1'"},
        {"\rvertex { x = ; }", "line 2: a value should follow 'x'"},
        {"vertex { x 1; }", "line 1: '=' should follow 'x'"},
        {"\nvertex {\nx = 1;\n",
         "line 2: a closing brace should follow 'vertex', but the text ends"},
        {"a = 1;\n/* open\n\n", "line 2: a comment is opened and never ends"},
        {"a = 1;\n}", "line 2: a name should come here, not '}'"},
        {"a { b { } }", "line 1: '=' should follow 'b'"},
        {"thing\xC2\xA0{ }", "not a character outside ASCII"},
        {"\xFF\xFEn", "UTF-16"},
    };
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        ndl_error err = refusal(wad_of_textmap(cases[i][0]));
        assert_contains(err.message, "test.wad: MAP01: TEXTMAP line");
        assert_contains(err.message, cases[i][1]);
        assert_string_equal(err.rule, "udmf-syntax");
    }
}

TEST(geometry_that_cannot_be_read_is_refused)
{
    static const char *const cases[][2] = {
        {"vertex { x = 1,5; y = 0; }", "x of vertex 0 should be a number, not 1,5"},
        {"vertex { x = \"1\"; y = 0; }", "should be a number"},
        {"vertex { x = 1e999; y = 0; }", "from -32768 to 32768"},
        {"vertex { x = 0; y = -32768.5; }", "y of vertex 0"},
        {"linedef { v1 = 0.5; }", "v1 of linedef 0 should be a whole number"},
        {"linedef { v1 = 4294967296; }", "32 bits"},
        {"vertex { x = 0; y = 0; } linedef { v1 = 0; }", "linedef 0 ends at no vertex"},
        {"vertex { x = 0; y = 0; } linedef { v1 = 0; v2 = 0; sidefront = 0; } sidedef { }",
         "names no sector"},
    };
    for (size_t i = 0; i < NDL_COUNT(cases); i++)
        assert_contains(refusal(wad_of_textmap(cases[i][0])).message, cases[i][1]);
}

TEST(any_other_bad_or_missing_value_is_a_warning)
{
    fault_log log;
    ndl_map *map;
    load_with_warnings("sector { texturefloor = \"A\"; lightlevel = dim; }", &log, &map);
    assert_int_equal(map->sectors[0].light, 160);
    assert_int_equal(log.count, 2);
    assert_contains(log.faults[0].message, "lightlevel of sector 0 should be a number, not dim");
    assert_contains(log.faults[1].message, "sector 0 lacks textureceiling");
    ndl_map_free(map);
}

TEST(the_last_value_of_a_repeated_key_counts_with_one_warning_for_the_block)
{
    fault_log log;
    ndl_map *map;
    load_with_warnings(
        "vertex { x = 0; y = 0; }\nvertex { x = 1; y = 1; X = 2; y = 3; }\n"
        "linedef { v1 = 0; v2 = 1; mood = 1; MOOD = 2; secret = true; secret = false; }",
        &log, &map);
    assert_true(map->vertices[1].x == 2 * NDL_UNIT && map->vertices[1].y == 3 * NDL_UNIT);
    assert_int_equal(map->lines[0].flags, 0);
    assert_int_equal(log.count, 2);
    assert_string_equal(log.faults[0].rule, "repeated-key");
    assert_string_equal(log.faults[0].kind, "vertex");
    assert_int_equal(log.faults[0].index, 1);
    assert_contains(log.faults[1].message, "line 3: linedef 0 sets MOOD twice");
    ndl_map_free(map);
}

// The text is copied to a block of its own size, so that a sanitizer sees any read past its end.
static ndl_status load_exactly(const char *text, size_t size)
{
    ndl_map_entry entry = wad_of_textmap("")->maps[0];
    uint8_t *copy = malloc(size + !size);
    require(copy);
    ndl_lump lump = {.bytes = {memcpy(copy, text, size), size}};
    entry.lumps[NDL_LUMP_TEXTMAP] = &lump;
    ndl_map *map;
    ndl_status status = ndl_map_load(&entry, NULL, &map, NULL);
    ndl_map_free(map);
    free(copy);
    require(status == NDL_OK || status == NDL_ERROR_DAMAGED);
    return status;
}

TEST(text_cut_inside_a_block_is_refused_and_no_change_of_a_byte_does_harm)
{
    size_t size = strlen(every_kind),
           last_block = (size_t)(strstr(every_kind, "\nthing") - every_kind);
    for (size_t cut = 0; cut < size - 1; cut++)
        if (load_exactly(every_kind, cut) == NDL_OK)
            assert_true(cut <= last_block + 1);
    char text[sizeof every_kind];
    for (size_t at = 0; at < size; at++) {
        for (const char *byte = "\"\\/*{};=9\xFF"; *byte; byte++) {
            memcpy(text, every_kind, sizeof text);
            text[at] = *byte;
            load_exactly(text, size);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_block_and_value_is_read),
        cmocka_unit_test(absent_fields_take_the_defaults_of_the_specification),
        cmocka_unit_test(numbers_round_to_the_nearest_sixteen_bit_fraction),
        cmocka_unit_test(a_byte_order_mark_old_line_ends_and_padding_change_nothing),
        cmocka_unit_test(bad_syntax_is_refused_with_its_line_and_cause),
        cmocka_unit_test(geometry_that_cannot_be_read_is_refused),
        cmocka_unit_test(any_other_bad_or_missing_value_is_a_warning),
        cmocka_unit_test(the_last_value_of_a_repeated_key_counts_with_one_warning_for_the_block),
        cmocka_unit_test(text_cut_inside_a_block_is_refused_and_no_change_of_a_byte_does_harm),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

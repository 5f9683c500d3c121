#include <math.h>
#include <zlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/hash.h"
#include "base/name_index.h"
#include "base/reader.h"
#include "base/sort.h"
#include "base/writer.h"
#include "nodeline/json.h"
#include "support/testing.h"

TEST(half_a_value_is_an_overrun_and_consumes_nothing)
{
    const uint8_t data[] = {0x34, 0x12, 0xff};
    ndl_reader r = {.bytes = {data, sizeof data}};
    assert_int_equal(ndl_read_u16(&r), 0x1234);
    assert_false(r.overrun);
    assert_int_equal(ndl_read_u16(&r), 0);
    assert_true(r.overrun);
    assert_int_equal(r.pos, 2);
    assert_int_equal(ndl_read_u8(&r), 0);
}

TEST(what_the_writer_writes_the_reader_reads)
{
    ndl_writer w = {0};
    ndl_write_16(&w, -2);
    ndl_write_32(&w, -70000);
    ndl_write_format(&w, "%s%d", "x", 7);
    ndl_buffer bytes;
    ndl_error err;
    assert_ok(ndl_writer_finish(&w, &bytes, &err));
    ndl_reader r = {.bytes = ndl_buffer_bytes(bytes)};
    assert_int_equal(ndl_read_i16(&r), -2);
    assert_int_equal(ndl_read_i32(&r), -70000);
    assert_string_equal((const char *)ndl_read_bytes(&r, 2), "x7");
    ndl_buffer_free(&bytes);
}

TEST(an_impossible_allocation_is_sticky)
{
    ndl_arena arena = {0};
    assert_null(ndl_arena_alloc(&arena, SIZE_MAX / 2, 4));
    assert_non_null(ndl_arena_alloc(&arena, 0, 4));
    assert_true(arena.failed);
    ndl_arena_free(&arena);
}

TEST(names_ignore_case_and_what_follows_a_nul)
{
    assert_memory_equal(ndl_name_of("ab\0junk").text, "AB\0\0\0\0\0\0", 9);
    assert_true(ndl_name_is(ndl_name_of("startan2junk"), "StarTan2"));
    assert_false(ndl_name_is(ndl_name_of("STARTAN2"), "STARTAN23"));
}

TEST(the_last_value_set_for_a_name_is_the_one_found)
{
    ndl_arena arena = {0};
    ndl_name_index index = ndl_name_index_create(&arena, 2);
    require(!arena.failed);
    ndl_name_index_set(&index, ndl_name_of("a"), 0);
    ndl_name_index_set(&index, ndl_name_of("b"), 1);
    ndl_name_index_set(&index, ndl_name_of("A"), 2);
    assert_int_equal(ndl_name_index_get(&index, ndl_name_of("a")), 2);
    assert_int_equal(ndl_name_index_get(&index, ndl_name_of("c")), NDL_NONE);
    ndl_arena_free(&arena);
}

TEST(messages_cannot_control_a_terminal)
{
    ndl_error err;
    ndl_describe(&err, NDL_ERROR_DAMAGED, "%s", "\033[2J caf\xC3\xA9 \xFF \xC2\x9B");
    ndl_error_blame(&err, "rule", "lump", 3);
    ndl_error_prefix(&err, "a\n.wad");
    assert_string_equal(err.message, "a\\x0A.wad: \\x1B[2J caf\xC3\xA9 \\xFF \\xC2\\x9B");
    assert_int_equal(err.index, 3);
    char small[6];
    assert_string_equal(ndl_printable(small, sizeof small, "ab\033"), "ab");
}

TEST(json_survives_any_bytes_and_holds_no_markup)
{
    ndl_writer w = {0};
    ndl_json json = {.write = ndl_write_json_text, .context = &w};
    ndl_json_object(&json, NULL);
    ndl_json_int(&json, "format", 1);
    ndl_json_array(&json, "list");
    ndl_json_string(&json, NULL, "</script>\"\\\n\xE9");
    ndl_json_real(&json, NULL, -1.256, 2);
    ndl_json_real(&json, NULL, NAN, 2);
    ndl_json_end_array(&json);
    ndl_json_end_object(&json);
    ndl_buffer text;
    ndl_error err;
    assert_ok(ndl_writer_finish(&w, &text, &err));
    assert_null(strchr((const char *)text.data, '<'));
    json_t *report = parse_report((const char *)text.data), *list = json_object_get(report, "list");
    assert_string_equal(json_string_value(json_array_get(list, 0)), "</script>\"\\\n\xC3\xA9");
    assert_true(json_real_value(json_array_get(list, 1)) == -1.26);
    assert_true(json_is_null(json_array_get(list, 2)));
    json_decref(report);
    ndl_buffer_free(&text);
}

static uLong table_crc(const void *table, size_t size)
{
    uLong crc = 0;
    for (size_t i = 0; i < size / 4; i++) {
        uint8_t bytes[4];
        ndl_put_32(bytes, ((const int32_t *)table)[i]);
        crc = crc32(crc, bytes, 4);
    }
    return crc;
}

TEST(the_trigonometric_tables_are_the_originals)
{
    assert_int_equal(table_crc(ndl_sine_table, sizeof ndl_sine_table), 0x2fe055da);
    assert_int_equal(table_crc(ndl_tangent_table, sizeof ndl_tangent_table), 0x35f9664b);
    assert_int_equal(table_crc(ndl_arctangent_table, sizeof ndl_arctangent_table), 0xee42ab92);
}

TEST(directions_are_within_a_table_step_in_every_octant)
{
    for (int degrees = 0; degrees < 360; degrees += 7) {
        double radians = degrees * M_PI / 180;
        ndl_angle found = ndl_direction((ndl_fixed)(cos(radians) * 1000 * NDL_UNIT),
                                        (ndl_fixed)(sin(radians) * 1000 * NDL_UNIT));
        ndl_angle wanted = (ndl_angle)(degrees / 360.0 * 0x1p32);
        assert_in_range(abs((int32_t)(found - wanted)), 0, ndl_arctangent_table[1]);
    }
    assert_int_equal(ndl_direction(0, NDL_UNIT), NDL_ANGLE_90 - 1);
}

TEST(division_saturates_instead_of_overflowing)
{
    assert_int_equal(ndl_div(3 * NDL_UNIT, -2 * NDL_UNIT), -NDL_UNIT * 3 / 2);
    assert_int_equal(ndl_div(NDL_UNIT, 0), INT32_MAX);
    assert_int_equal(ndl_div(-NDL_UNIT, 4), INT32_MIN);
    assert_int_equal(ndl_div(INT32_MIN, 0), INT32_MIN);
}

TEST(sorting_orders_by_key_then_index)
{
    static ndl_keyed items[3000];
    uint64_t seed = 1;
    for (uint32_t count = 0; count <= NDL_COUNT(items); count += count / 2 + 1) {
        uint64_t sum = 0;
        for (uint32_t i = 0; i < count; i++) {
            items[i] = (ndl_keyed){ndl_random_below(&seed, 50), count - i};
            sum += ndl_mix(items[i].key << 32 | items[i].index);
        }
        ndl_sort_keyed(items, count);
        for (uint32_t i = 0; i < count; i++) {
            uint64_t both = items[i].key << 32 | items[i].index;
            assert_true(i == 0 || (items[i - 1].key << 32 | items[i - 1].index) < both);
            sum -= ndl_mix(both);
        }
        assert_int_equal(sum, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_a_value_is_an_overrun_and_consumes_nothing),
        cmocka_unit_test(what_the_writer_writes_the_reader_reads),
        cmocka_unit_test(an_impossible_allocation_is_sticky),
        cmocka_unit_test(names_ignore_case_and_what_follows_a_nul),
        cmocka_unit_test(the_last_value_set_for_a_name_is_the_one_found),
        cmocka_unit_test(messages_cannot_control_a_terminal),
        cmocka_unit_test(json_survives_any_bytes_and_holds_no_markup),
        cmocka_unit_test(the_trigonometric_tables_are_the_originals),
        cmocka_unit_test(directions_are_within_a_table_step_in_every_octant),
        cmocka_unit_test(division_saturates_instead_of_overflowing),
        cmocka_unit_test(sorting_orders_by_key_then_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

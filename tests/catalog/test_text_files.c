// Reading idgames text files.
#include "catalog/collection.h"
#include "catalog/text/idgames.h"

static const char *or_none(const char *text)
{
    return text ? text : "-";
}

// Title, author, description and day.
static const char *fields_in(ndl_bytes file)
{
    ndl_arena arena = {0};
    ndl_idgames read = ndl_read_idgames(&arena, file);
    const char *fields = text_of("%s|%s|%s|%s", or_none(read.title), or_none(read.author),
                                 or_none(read.description), read.day.text);
    ndl_arena_free(&arena);
    return fields;
}

#define assert_fields(text, wanted) \
    assert_string_equal(fields_in((ndl_bytes){(const uint8_t *)(text), sizeof(text) - 1}), wanted)

TEST(the_template_gives_its_fields_with_their_further_lines)
{
    assert_fields(
        "Archive Maintainer      : Name: wrong\r\n"
        "==========================================\r\n"
        "Title                   : The Keep\r\n"
        "Filename                : KEEP.WAD\r\n"
        "Release date            : 25/9/1996\r\n"
        "Author(s)               : One (layout)\r\n"
        "                          and Two\r\n"
        "Misc. Author Info       : wrong\r\n"
        "\r\n"
        "Description\t\t: Two   towers.\r\n"
        "\t\t\t: Hint: look up.\r\n"
        "\r\n"
        "                          And a moat.\r\n"
        "\r\n"
        "Additional Credits to   : wrong\r\n"
        "Authors MAY use this level as a base: yes\r\n",
        "The Keep|One (layout) and Two|Two towers. Hint: look up.\nAnd a moat.|1996-09-25");
}

TEST(labels_may_be_spelled_and_ended_in_other_ways)
{
    assert_fields("TITLE:Keep\rAUTHOR = Me\r", "Keep|Me|-|");
    assert_fields("  * Level name......: Keep\n  * Created by...... Me\n", "Keep|Me|-|");
    assert_fields("Title - Keep - part 2\nAuthor's name - Me", "Keep - part 2|Me|-|");
    assert_fields("Name: Me\nTitle: Keep\n", "Keep|-|-|");
    assert_fields("Title:\nKeep\n\nDescription:\n\nOne line,\nand another.\n\nBugs\n",
                  "Keep|-|One line, and another.|");
    assert_fields("Title   :\nAuthor  : Me\nDescription :\n=====\nPlay", "-|Me|-|");
    assert_fields("Description\n-----------\n   One line,\nand another.\n\nBugs\n",
                  "-|-|One line, and another.|");
    assert_fields("* Description *\n\n   Towers.\n\n* Play *\n", "-|-|Towers.|");
    assert_fields("Just some words.", "-|-|-|");
    assert_fields("", "-|-|-|");
}

TEST(every_usual_encoding_becomes_utf8)
{
    assert_fields("Author: Bj\x94rn M\x81ller", "-|Bj\xC3\xB6rn M\xC3\xBCller|-|");
    assert_fields("Author: Bj\xF6rn M\xFCller", "-|Bj\xC3\xB6rn M\xC3\xBCller|-|");
    assert_fields("Author: Bj\xC3\xB6rn", "-|Bj\xC3\xB6rn|-|");
    assert_fields("\xEF\xBB\xBF"
                  "By: Bj\xC3\xB6rn",
                  "-|Bj\xC3\xB6rn|-|");
    assert_fields("\xFF\xFE"
                  "B\0y\0:\0\xF6\0\x3D\xD8\x00\xDE",
                  "-|\xC3\xB6\xF0\x9F\x98\x80|-|");
    assert_fields("\xFE\xFF\0B\0y\0:\0\xF6", "-|\xC3\xB6|-|");
    assert_fields("Title: \x93It\x92s\x94", "\xE2\x80\x9CIt\xE2\x80\x99s\xE2\x80\x9D|-|-|");
}

TEST(frames_colours_and_what_follows_the_dos_end_mark_are_left_out)
{
    assert_fields("\xC9\xCD\xCD\xCD\xBB\r\n\xBA Title : Keep   \xBA\r\n\xC8\xCD\xCD\xCD\xBC",
                  "Keep|-|-|");
    assert_fields("\x1B[1;31mTitle\x1B[0m: Ke\aep\x1A\nAuthor: junk", "Keep|-|-|");
}

TEST(a_long_field_is_cut_between_characters)
{
    ndl_writer w = {0};
    ndl_write_text(&w, "Title: x");
    for (int i = 0; i < 100000; i++)
        ndl_write_text(&w, "\xE2\x82\xAC");
    const char *fields = fields_in(kept_bytes(&w));
    assert_int_equal(strlen(fields), 301 + strlen("|-|-|"));
    assert_contains(fields, "\xE2\x82\xAC|");
}

TEST(a_date_means_the_last_day_that_it_can)
{
    static const char *const dates[][2] = {
        {"April 26, 2012", "2012-04-26"},
        {"the 1st of November, 1995.", "1995-11-01"},
        {"19/Nov/97", "1997-11-19"},
        {"Sept. 3rd '96", "1996-09-03"},
        {"12/11/94", "1994-12-11"},
        {"11.12.94", "1994-12-11"},
        {"09/10/94 MM/DD/YY", "1994-09-10"},
        {"10/09/94 (dd/mm/yy)", "1994-09-10"},
        {"12/29/2017", "2017-12-29"},
        {"00:35 1997-06-14", "1997-06-14"},
        {"960620", "1996-06-20"},
        {"February 1996", "1996-02-29"},
        {"6/95", "1995-06-30"},
        {"1994-1995", "1995-12-31"},
        {"sometime in June", ""},
        {"31/02/95", ""},
        {"1 Jan 1980", ""},
        {"99999999999999999999", ""},
    };
    for (size_t i = 0; i < NDL_COUNT(dates); i++) {
        ndl_day day = ndl_latest_day_in(dates[i][0]);
        assert_string_equal(day.text, dates[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_template_gives_its_fields_with_their_further_lines),
        cmocka_unit_test(labels_may_be_spelled_and_ended_in_other_ways),
        cmocka_unit_test(every_usual_encoding_becomes_utf8),
        cmocka_unit_test(frames_colours_and_what_follows_the_dos_end_mark_are_left_out),
        cmocka_unit_test(a_long_field_is_cut_between_characters),
        cmocka_unit_test(a_date_means_the_last_day_that_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The HTML report. What a reader does with it is in page_tests.js.
#include "report/browser.h"
#include "report/made_check.h"
#include "support/allocations.h"
#include "support/sketch.h"
#include "wad/wad_files.h"

static const char *saved_page(void)
{
    made_check made;
    make_check(&made);
    const char *path = scratch_path("report.html");
    ndl_error err;
    assert_ok(ndl_report_save(path, &made.check, &made.options, &err));
    free_made_check(&made);
    return path;
}

TEST(the_page_works_in_a_wide_window)
{
    assert_passes_in_browser(saved_page(), "tests/report/page_tests.js", 1280, 800);
}

TEST(the_page_works_in_a_narrow_window)
{
    assert_passes_in_browser(saved_page(), "tests/report/page_tests.js", 500, 900);
}

TEST(the_page_needs_nothing_else_and_has_no_markup_from_a_file)
{
    ndl_buffer page = read_file(saved_page());
    static const char *const absent[] = {"<img",    "<b>",  "<I>",   "<!--",  "<link",
                                         " src=\"", "url(", "http:", "https:"};
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++)
        if (strstr((const char *)page.data, absent[i]))
            fail_test(__FILE__, __LINE__, "the page has %s", absent[i]);
    ndl_buffer_free(&page);
}

// Runs the first ready command in the page, with the arguments of its first view.
static run_result run_first_command(const char *page)
{
    const char *data = strstr(page, "\"search\":");
    require(data);
    json_t *search = json_loads(data + strlen("\"search\":"), JSON_DISABLE_EOF_CHECK, NULL);
    const char *inputs, *arguments;
    require(!json_unpack(search, "{s:s,s:[{s:s}]}", "inputs", &inputs, "views", "arguments",
                         &arguments));
    ndl_writer script = {0};
    ndl_write_format(&script,
                     "cd \"${1%%/*}\"; nodeline() { \"$0\" \"$@\"; }; nodeline render%s %s --size "
                     "32x20 -o \"$1\"",
                     inputs, arguments);
    json_decref(search);
    const char *text = (const char *)kept_bytes(&script).data;
    return run_program(
        (const char *[]){"sh", "-c", text, PROGRAM_PATH, scratch_path("view.png"), NULL});
}

TEST(the_ready_command_shows_the_right_map_even_if_another_in_its_zip_hides_it)
{
    need_zips();
    sketch rooms = sketch_two_rooms(), box = sketch_new();
    sketch_box(&box, (point){0, 0}, (point){512, 256}, sketch_sector(&box, 0, 128), NO_SECTOR);
    ndl_buffer first = sketch_encode(&rooms), second = sketch_encode(&box);
    const char *zip =
        save_bytes("it's $HOME.zip", ZIP_OF(MEMBER("a;.wad", ndl_buffer_bytes(first)),
                                            MEMBER("b.wad", ndl_buffer_bytes(second))));
    const char *iwad = save_bytes("my game.wad", iwad_of(COMPLETE_GAME));
    assert_string_equal(
        run_nodeline("check", zip, "--iwad", iwad, "--html", scratch_path("zip.html")).err, "");
    ndl_buffer page = read_file(scratch_path("zip.html"));
    const char *peak = strstr((const char *)page.data, "\"visplanes\",\"count\":");
    require(peak);
    long visplanes = strtol(strchr(peak, ':') + 1, NULL, 10);
    assert_true(visplanes > 2); // More than the plain box has.

    assert_null(strstr((const char *)page.data, scratch_path("")));
    run_result run = run_first_command((const char *)page.data);
    assert_contains(run.out, "\nvisplanes ");
    assert_int_equal(strtol(strstr(run.out, "\nvisplanes ") + strlen("\nvisplanes "), NULL, 10),
                     visplanes);
    ndl_buffer_free(&page);
    ndl_buffer_free(&first);
    ndl_buffer_free(&second);
    sketch_free(&rooms);
    sketch_free(&box);
}

static bool refuse(void *context, uint64_t done, uint64_t total)
{
    (void)context, (void)done, (void)total;
    return false;
}

TEST(a_cancelled_page_is_not_written)
{
    made_check made;
    make_check(&made);
    made.options.progress.report = refuse;
    const char *path = scratch_path("never.html");
    assert_int_equal(ndl_report_save(path, &made.check, &made.options, NULL), NDL_ERROR_CANCELLED);
    assert_false(file_exists(path));
    free_made_check(&made);
}

static ndl_status encode(void *context, ndl_error *err)
{
    const made_check *made = context;
    ndl_buffer page;
    ndl_status status = ndl_report_encode(&made->check, &made->options, &page, err);
    ndl_buffer_free(&page);
    return status;
}

TEST(making_the_page_survives_failed_allocations)
{
    made_check made;
    make_check(&made);
    made.options.threads = 1;
    for (ndl_counter c = NDL_DRAWSEGS; c < NDL_COUNTER_COUNT; c++)
        made.limits->peaks[c].count = 0; // One view's pictures are enough.
    assert_survives_failed_allocations(encode, &made);
    free_made_check(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_works_in_a_wide_window),
        cmocka_unit_test(the_page_works_in_a_narrow_window),
        cmocka_unit_test(the_page_needs_nothing_else_and_has_no_markup_from_a_file),
        cmocka_unit_test(the_ready_command_shows_the_right_map_even_if_another_in_its_zip_hides_it),
        cmocka_unit_test(a_cancelled_page_is_not_written),
        cmocka_unit_test(making_the_page_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The site: its links, its pictures, and its pages in a browser, with names full of markup.
#include <glob.h>
#include <stdio.h>

#include "catalog/collection.h"
#include "platform/paths.h"
#include "report/browser.h"
#include "support/allocations.h"

// site.js knows these too.
#define ATTACK "\"'><img src=x onerror=document.body.id='hit'>"
#define TITLE "</script></title>" ATTACK

static void make_site(void)
{
    need_zips();
    if (file_exists(scratch_path("site")))
        return;
    sketch old = town(1, 8), new = town(1, 8);
    old.map.name = new.map.name = ndl_name_of("<B>&LT;\"");
    sketch_line(&old, (point){136, 100}, (point){136, 100}, 0, NO_SECTOR);
    sketch_box(&new, (point){100, 100}, (point){120, 120}, NO_SECTOR, 0);
    for (ndl_vertex *v = new.map.vertices; v < new.map.vertices + new.map.vertex_count; v++)
        *v = (ndl_vertex){v->y + 1000 * NDL_UNIT, v->x};
    const char *name = "wads/" ATTACK ".zip", *old_name = ATTACK "%s&amp;.wad";
    put_file(name,
             ZIP_OF(MEMBER(old_name, finished_wad(old)),
                    {"<i>bad.wad", pwad_of("A"), .wrong_crc = true},
                    MEMBER("readme.txt", text_bytes("Title: " TITLE "\nAuthor: Bj\x94rn " ATTACK
                                                    "\nDescription: </pre>" ATTACK))),
             1995);
    put_file("wads/new.wad", finished_wad(new), 1997);
    put_file("wads/small.wad", finished_wad(sketch_two_rooms()), 1996);
    add_folder("wads", "site.db", NULL);
    const char *title = TITLE;
    run_result run = run_nodeline("catalog", "site", "--db", scratch_path("site.db"), "-o",
                                  scratch_path("site"), "--title", title, "--no-iwad");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "4 files, 3 maps");
    assert_string_equal(ask("site.db", "SELECT date FROM overview WHERE kind = 'zip'"),
                        "1994-12-10");
}

// `ending` is such as "-0.html".
static const char *page_of(const char *site, const char *db, const char *pattern,
                           const char *ending)
{
    const char *sha1 = ask(db, text_of("SELECT sha1 FROM overview WHERE name LIKE '%s'", pattern));
    return scratch_path(text_of("%s/files/%.2s/%s%s", site, sha1, sha1, ending));
}

static const char *text_in(const char *path)
{
    ndl_buffer file = read_file(path);
    return (const char *)kept_bytes(&(ndl_writer){file.data, file.size, file.size, false}).data;
}

static int check_links(const char *page, const char *attribute)
{
    int count = 0;
    for (const char *at = text_in(page); (at = strstr(at, attribute)); count++) {
        at += strlen(attribute);
        int length = (int)strcspn(at, "#\"");
        if (!strncmp(at, "data:", 5))
            continue;
        const char *target =
            length ? text_of("%.*s%.*s", (int)(ndl_last_name(page) - page), page, length, at)
                   : page;
        if (!file_exists(target))
            fail_test(__FILE__, __LINE__, "%s leads to %s", page, target);
        if (at[length] == '#')
            assert_contains(
                text_in(target),
                text_of("id=\"%.*s\"", (int)strcspn(at + length + 1, "\""), at + length + 1));
    }
    return count;
}

TEST(every_link_leads_somewhere_and_no_page_gives_the_collections_folder_away)
{
    make_site();
    glob_t pages;
    require(!glob(scratch_path("site/*.html"), 0, NULL, &pages) &&
            !glob(scratch_path("site/files/*/*.html"), GLOB_APPEND, NULL, &pages));
    assert_int_equal(pages.gl_pathc, 2 + 4 + 3);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        assert_true(check_links(pages.gl_pathv[i], " href=\"") &&
                    check_links(pages.gl_pathv[i], " src=\""));
        assert_null(strstr(text_in(pages.gl_pathv[i]), "wads/"));
        assert_null(strstr(text_in(pages.gl_pathv[i]), "<img src=x"));
    }
    assert_null(strstr(text_in(scratch_path("site/files.js")), "wads/"));
    globfree(&pages);
}

// The tests are inline scripts, which the pages forbid. Allowing them also lets any attack run.
static void try_in_browser(const char *page)
{
    static const char policy[] = "script-src ";
    const char *text = text_in(page), *rest = strstr(text, policy),
               *copy = text_of("%s.open", page);
    require(rest);
    FILE *stream = fopen(copy, "wb");
    require(stream);
    fprintf(stream, "%.*s%s'unsafe-inline' %s", (int)(rest - text), text, policy,
            rest + strlen(policy));
    require(fclose(stream) == 0);
    assert_passes_in_browser(copy, "tests/catalog/site.js", 1280, 900);
    if (strstr(page, "index.html"))
        assert_passes_in_browser(copy, "tests/catalog/site.js", 500, 900);
}

TEST(the_index_searches_sorts_and_copes_with_20000_files_in_a_browser)
{
    make_site();
    try_in_browser(scratch_path("site/index.html"));
}

TEST(a_files_page_shows_markup_as_text_in_a_browser)
{
    make_site();
    try_in_browser(page_of("site", "site.db", "%amp;.wad", ".html"));
}

TEST(a_maps_page_has_its_view_findings_and_overlay_in_a_browser)
{
    make_site();
    try_in_browser(page_of("site", "site.db", "%amp;.wad", "-0.html"));
}

TEST(a_map_gets_a_screenshot_with_an_iwad_and_an_outline_once_its_file_has_gone)
{
    const char *iwad = freedoom_path("freedoom2"), *db = scratch_path("gone.db");
    const char *wad = put_file("gone/a.wad", town_wad(1), 1995);
    add_folder("gone", "gone.db", NULL);
    assert_contains(
        run_nodeline("catalog", "site", "--db", db, "-o", scratch_path("shot"), "--iwad", iwad).out,
        "1 screenshot");
    assert_contains(text_in(page_of("shot", "gone.db", "a.wad", "-0.png")), "PNG");
    require(remove(wad) == 0);
    run_result run =
        run_nodeline("catalog", "site", "--db", db, "-o", scratch_path("shot"), "--no-iwad");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "1 file had moved");
    assert_contains(text_in(page_of("shot", "gone.db", "a.wad", "-0.html")),
                    "class=\"both\" d=\"m");
}

typedef struct request {
    ndl_catalog *catalog;
    const char *folder;
} request;

static ndl_status write_site(void *context, ndl_error *err)
{
    const request *r = context;
    ndl_site_totals totals;
    ndl_status status = ndl_catalog_write_site(
        r->catalog, r->folder, &(ndl_site_options){.no_iwad = true, .threads = 1}, &totals, err);
    require(status || (totals.maps == 1 && !totals.missing_files));
    return status;
}

TEST(writing_a_site_survives_failed_allocations)
{
    put_file("memory/a.wad", finished_wad(sketch_two_rooms()), 1995);
    add_folder("memory", "memory.db", NULL);
    request r = {.folder = scratch_path("memory-site")};
    ndl_error err;
    assert_ok(ndl_catalog_open(scratch_path("memory.db"), NDL_CATALOG_READ, &r.catalog, &err));
    assert_survives_failed_allocations(write_site, &r);
    ndl_catalog_close(r.catalog);
}

TEST(only_a_playable_site_has_the_wads_and_its_links_name_them_as_text)
{
    make_site();
    assert_false(file_exists(scratch_path("site/app")));
    put_file("app/nodeline.wasm", text_bytes("program"), 2000);
    put_file("app/licences/zlib.txt", text_bytes("terms"), 2000);
    const char *db = scratch_path("site.db"), *site = scratch_path("playable");
    run_result run = run_nodeline("catalog", "site", "--db", db, "-o", site, "--no-iwad",
                                  "--playable", "--app", scratch_path("app"));
    assert_int_equal(run.status, 0);
    assert_same_files(scratch_path("playable/app/licences/zlib.txt"),
                      scratch_path("app/licences/zlib.txt"));

    const char *sha1 = ask("site.db", "SELECT sha1 FROM overview WHERE name = 'new.wad'");
    assert_same_files(scratch_path(text_of("playable/app/files/%s", sha1)),
                      scratch_path("wads/new.wad"));
    const char *page = text_in(page_of("playable", "site.db", "new.wad", "-0.html"));
    const char *link = text_of("\"../../app/index.html?file=files/%s&amp;name=new.wad&amp;play=%s#",
                               sha1, "%3CB%3E%26LT%3B%22");
    assert_contains(page, link);

    run = run_nodeline("catalog", "site", "--db", db, "-o", site, "--no-iwad");
    assert_contains(run.err, "still has the WADs");
    run = run_nodeline("catalog", "site", "--db", db, "-o", site, "--playable", "--app", site);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "no nodeline.wasm");
}

TEST(heretics_things_have_their_names)
{
    sketch map = sketch_two_rooms();
    map.map.name = ndl_name_of("E1M1");
    for (uint32_t i = 0; i < map.map.sector_count; i++)
        map.map.sectors[i].floor_flat = map.map.sectors[i].ceiling_flat = "FLOOR04";
    for (int i = 0; i < 6; i++)
        sketch_thing(&map, (point){300 + 32 * i, 128}, (int[]){68, 90, 92, 54, 55, 53}[i]);
    put_file("heretic/one.wad", finished_wad(map), 1995);
    add_folder("heretic", "heretic.db", NULL);
    assert_int_equal(run_nodeline("catalog", "site", "--db", scratch_path("heretic.db"), "-o",
                                  scratch_path("heretic-site"), "--no-iwad")
                         .status,
                     0);
    const char *page = text_in(page_of("heretic-site", "heretic.db", "one.wad", "-0.html"));
    assert_non_null(strstr(page, "olem</td>"));
    assert_null(strstr(page, "type 68"));
}

TEST(a_screenshot_shows_booms_effects)
{
    enum { TRANSFER_FLOOR_LIGHT = 213 };
    const char *iwad = freedoom_path("freedoom2");
    for (int i = 0; i < 2; i++) {
        sketch s = sketch_two_rooms();
        s.map.sectors[0].tag = s.map.sectors[1].tag = s.map.lines[0].tag = 1;
        s.map.sectors[0].light = 255;
        s.map.sectors[1].light = 64;
        s.map.lines[0].special = i ? TRANSFER_FLOOR_LIGHT : 0;
        put_file(i ? "lit/boom.wad" : "lit/plain.wad", finished_wad(s), 1998);
    }
    add_folder("lit", "lit.db", NULL);
    assert_contains(run_nodeline("catalog", "site", "--db", scratch_path("lit.db"), "-o",
                                 scratch_path("lights"), "--iwad", iwad)
                        .out,
                    "2 screenshots");
    ndl_buffer plain = read_file(page_of("lights", "lit.db", "plain.wad", "-0.png")),
               boom = read_file(page_of("lights", "lit.db", "boom.wad", "-0.png"));
    assert_false(plain.size == boom.size && !memcmp(plain.data, boom.data, plain.size));
    ndl_buffer_free(&plain);
    ndl_buffer_free(&boom);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_leads_somewhere_and_no_page_gives_the_collections_folder_away),
        cmocka_unit_test(the_index_searches_sorts_and_copes_with_20000_files_in_a_browser),
        cmocka_unit_test(a_files_page_shows_markup_as_text_in_a_browser),
        cmocka_unit_test(a_maps_page_has_its_view_findings_and_overlay_in_a_browser),
        cmocka_unit_test(
            a_map_gets_a_screenshot_with_an_iwad_and_an_outline_once_its_file_has_gone),
        cmocka_unit_test(writing_a_site_survives_failed_allocations),
        cmocka_unit_test(only_a_playable_site_has_the_wads_and_its_links_name_them_as_text),
        cmocka_unit_test(heretics_things_have_their_names),
        cmocka_unit_test(a_screenshot_shows_booms_effects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

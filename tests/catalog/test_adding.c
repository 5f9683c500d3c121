// What adding records, and what it leaves alone.
#include <sys/stat.h>
#include <unistd.h>

#include "catalog/collection.h"
#include "catalog/database.h"
#include "support/allocations.h"

static const char KEEP_TEXT[] =
    "Title : The Keep\r\nAuthor : Bj\x94rn\r\nDescription : Towers.\r\n";

TEST(a_file_is_one_record_with_every_place_where_it_was_seen)
{
    need_zips();
    ndl_bytes wad = town_wad(1);
    put_file("places/cd/RENAMED.OLD", wad, 1997);
    put_file("places/notes.doc", text_bytes("PWADs are patches"), 1997);
    put_file("places/dump.zip",
             ZIP_OF(MEMBER("in/keep.zip", ZIP_OF(MEMBER("KEEP.WAD", wad),
                                                 MEMBER("keep.txt", text_bytes(KEEP_TEXT))))),
             2001);
    ndl_catalog_totals totals = add_folder("places", "places.db", NULL);
    assert_int_equal(totals.files, 4);
    assert_int_equal(totals.maps, 1);
    assert_string_equal(ask("places.db", "SELECT name, route, modified FROM places ORDER BY path"),
                        "RENAMED.OLD||1997-01-01 12:00:00\ndump.zip||2001-01-01 12:00:00\n"
                        "keep.zip|0|1994-12-10 13:45:30\nKEEP.WAD|0/0|1994-12-10 13:45:30");
    assert_string_equal(
        ask("places.db",
            "SELECT name, date, title, author, description FROM overview WHERE kind = 'wad'"),
        "KEEP.WAD|1994-12-10|The Keep|Bj\xC3\xB6rn|Towers.");
    assert_sound("places.db");
}

TEST(hashes_are_the_standard_ones)
{
    put_file("hashes/abc.wad", text_bytes("abc"), 1995);
    put_file("hashes/lumps.wad", pwad_of("A=abc B"), 1995);
    add_folder("hashes", "hashes.db", NULL);
    assert_string_equal(
        ask("hashes.db", "SELECT md5, sha1 FROM files WHERE size = 3"),
        "900150983cd24fb0d6963f7d28e17f72|a9993e364706816aba3e25717850c26c9cd0d89d");
    assert_string_equal(ask("hashes.db", "SELECT name, size, printf('%016x', hash) FROM lumps"),
                        "A|3|78af5f94892f3950\nB|0|2d06800538d394c2");
}

TEST(each_wad_gets_the_text_that_belongs_to_it)
{
    need_zips();
    put_file("texts/LOOSE.WAD", pwad_of("A=1"), 1999);
    put_file("texts/loose.txt", text_bytes("Title: Loose\nDate: May 1995"), 1999);
    put_file("texts/set.zip",
             ZIP_OF(MEMBER("one.wad", pwad_of("A=2")), MEMBER("two.wad", pwad_of("A=3")),
                    MEMBER("bbs.txt", text_bytes("Call us")),
                    MEMBER("ONE.TXT", text_bytes("Title: One")),
                    MEMBER("readme.txt", text_bytes("Title: Set"))),
             1999);
    put_file("texts/cd.zip",
             ZIP_OF(MEMBER("three.wad", pwad_of("A=4")),
                    MEMBER("in.zip", ZIP_OF(MEMBER("x", text_bytes("x")))),
                    MEMBER("readme.txt", text_bytes("Title: The CD"))),
             1999);
    add_folder("texts", "texts.db", NULL);
    assert_string_equal(
        ask("texts.db", "SELECT name, title, date FROM overview WHERE kind = 'wad' ORDER BY name"),
        "LOOSE.WAD|Loose|1995-05-31\none.wad|One|1994-12-10\nthree.wad|NULL|1994-12-10\n"
        "two.wad|Set|1994-12-10");
}

TEST(a_map_has_its_counts_its_population_by_skill_and_its_findings)
{
    enum { IMP = 3001, BARON = 3003, MEDIKIT = 2012, BARREL = 2035 };
    static const struct {
        int type;
        uint32_t flags;
    } things[] = {{IMP, 7}, {IMP, 6}, {BARON, 4}, {BARON, 7 | 16}, {MEDIKIT, 1}, {BARREL, 7}};
    sketch s = sketch_two_rooms();
    for (int i = 0; i < 6; i++) {
        int thing = sketch_thing(&s, (point){130 + 60 * i, 60}, things[i].type);
        s.map.things[thing].flags = s.map.things[thing].stored_flags = things[i].flags;
    }
    s.map.sectors[1].special = 9;
    s.map.name = ndl_name_of("E2M3");
    sketch_line(&s, (point){32, 32}, (point){32, 32}, 0, NO_SECTOR);
    put_file("census/a.wad", finished_wad(s), 1995);
    add_folder("census", "census.db", NULL);
    assert_string_equal(ask("census.db",
                            "SELECT name, format, game, target, linedefs, sectors, things,"
                            " secrets, monsters_easy, monsters_medium, monsters_hard,"
                            " items_easy, items_hard FROM maps"),
                        "E2M3|doom|doom|vanilla|8|2|7|1|1|2|3|1|0");
    assert_string_equal(ask("census.db", "SELECT name, kind, easy, hard FROM things"),
                        "medikit|item|1|0\nimp|monster|1|2\nbaron of hell|monster|0|1");
    assert_string_equal(
        ask("census.db", "SELECT kind, object, x FROM findings WHERE rule = 'zero-length'"),
        "linedef|7|32.0");
}

TEST(unchanged_files_are_skipped_and_changed_ones_replaced)
{
    put_file("again/a.wad", town_wad(1), 1995);
    put_file("again/b.wad", town_wad(2), 1995);
    add_folder("again", "again.db", NULL);
    ndl_catalog_totals totals = add_folder("again", "again.db", NULL);
    assert_true(totals.unchanged == 2 && totals.files == 0);

    put_file("again/a.txt", text_bytes("Title: New"), 1995);
    put_file("again/b.wad", town_wad(3), 1996);
    totals = add_folder("again", "again.db", NULL);
    assert_true(totals.unchanged == 0 && totals.files == 2 && totals.maps == 1);
    add_folder("again", "fresh.db", NULL);
    assert_string_equal(contents_of("again.db"), contents_of("fresh.db"));
    assert_sound("again.db");
}

TEST(a_search_replaces_an_estimate_and_is_not_replaced_by_one)
{
    static const char sql[] = "SELECT count(*), sum(estimated), max(searched) FROM ratings, files";
    put_file("depth/a.wad", finished_wad(town(1, 3)), 1995);
    add_folder("depth", "depth.db", NULL);
    assert_string_equal(ask("depth.db", sql), "2|2|0");
    add_folder("depth", "depth.db", &(ndl_catalog_add_options){.no_iwad = true});
    assert_string_equal(ask("depth.db", sql), "5|0|1");
    put_file("depth/copy.wad", finished_wad(town(1, 3)), 1995);
    assert_int_equal(add_folder("depth", "depth.db", NULL).unchanged, 1);
    assert_string_equal(ask("depth.db", sql), "5|0|1");
}

TEST(textures_are_checked_once_there_is_an_iwad_and_with_those_in_the_same_zip)
{
    need_zips();
    const char *iwad = freedoom_path("freedoom2");
    sketch s = sketch_two_rooms();
    s.map.sectors[0].floor_flat = "OWNFLAT";
    ndl_bytes wad = finished_wad(s);
    put_file("iwad/a.wad", wad, 1995);
    static const char sql[] =
        "SELECT iwad, (SELECT ifnull(unchecked, '') LIKE '%no IWAD%' FROM maps),"
        " (SELECT count(*) FROM findings WHERE message LIKE '%OWNFLAT%')"
        " FROM files WHERE id IN (SELECT file FROM maps)";
    assert_int_equal(add_folder("iwad", "iwad.db", NULL).maps_without_iwad, 1);
    assert_string_equal(ask("iwad.db", sql), "NULL|1|0");

    ndl_catalog_add_options options = {.no_limits = true, .iwads = &iwad, .iwad_count = 1};
    add_folder("iwad", "iwad.db", &options);
    assert_string_equal(ask("iwad.db", sql), "freedoom2.wad|0|1");
    put_file(
        "iwad/both.zip",
        ZIP_OF(MEMBER("a.wad", wad), MEMBER("art.wad", pwad_of("FF_START OWNFLAT#4096 F_END"))),
        1995);
    add_folder("iwad", "iwad.db", &options);
    assert_string_equal(ask("iwad.db", sql), "freedoom2.wad|0|0");
}

TEST(damage_is_recorded_with_its_reason_and_stops_nothing)
{
    need_zips();
    ndl_bytes good = town_wad(1), zip = ZIP_OF(MEMBER("x.wad", good));
    put_file("damage/cut.wad", (ndl_bytes){good.data, good.size / 2}, 1995);
    put_file("damage/cut.zip", (ndl_bytes){zip.data, zip.size / 2}, 1995);
    put_file("damage/empty.wad", text_bytes(""), 1995);
    put_file("damage/maps.rar", text_bytes("Rar!\x1A\x07"), 1995);
    put_file("damage/mixed.zip",
             ZIP_OF({"crc.wad", good, .wrong_crc = true},
                    {"method.wad", good, .method = 97, .packed = good},
                    {"huge.wad", good, ZIP_DEFLATED, .claimed_size = 2000000000},
                    MEMBER("../../good.wad", good),
                    MEMBER("2.zip", ZIP_OF(MEMBER("3.zip", ZIP_OF(MEMBER("4.zip", zip)))))),
             1995);
    assert_int_equal(add_folder("damage", "damage.db", NULL).problems, 8);
    assert_string_equal(ask("damage.db", "SELECT name, status, substr(reason, 1, 24) FROM places"
                                         " WHERE status != 'ok' ORDER BY name"),
                        "4.zip|over-limit|zips may be nested 3 dee\n"
                        "crc.wad|damaged|it is damaged: its bytes\n"
                        "cut.wad|damaged|the directory (11 lumps \n"
                        "cut.zip|damaged|the zip has no directory\n"
                        "empty.wad|damaged|not a WAD: the file is e\n"
                        "huge.wad|over-limit|it expands to 2000000000\n"
                        "maps.rar|unsupported|RAR archives are not ope\n"
                        "method.wad|unsupported|compression method 97 is");
    assert_string_equal(ask("damage.db", "SELECT o.name FROM overview o JOIN maps ON file = o.id"),
                        "good.wad");
    assert_false(file_exists(scratch_path("good.wad")) || file_exists(scratch_path("../good.wad")));
}

TEST(a_zip_behind_a_program_is_opened_and_a_plain_program_is_passed_over)
{
    need_zips();
    ndl_bytes zip = ZIP_OF(MEMBER("a.wad", town_wad(1)));
    ndl_writer w = {0};
    ndl_write_format(&w, "MZ%500s", "");
    ndl_write_bytes(&w, zip.data, zip.size);
    put_file("programs/UNPACK.EXE", kept_bytes(&w), 1995);
    put_file("programs/SETUP.EXE", text_bytes("MZ"), 1995);
    add_folder("programs", "programs.db", NULL);
    assert_string_equal(ask("programs.db", "SELECT name, status FROM places ORDER BY path"),
                        "UNPACK.EXE|ok\na.wad|ok");
}

TEST(members_share_one_limit_on_expansion)
{
    need_zips();
    ndl_bytes wad = pwad_of("A=1");
    put_file("bomb/a.zip",
             ZIP_OF({"1.wad", wad, 97, .packed = wad, .claimed_size = 500000000},
                    {"2.wad", wad, 97, .packed = wad, .claimed_size = 500000000},
                    {"3.wad", wad, 97, .packed = wad, .claimed_size = 500000000},
                    MEMBER("4.wad", wad)),
             1995);
    add_folder("bomb", "bomb.db", NULL);
    assert_string_equal(ask("bomb.db", "SELECT status FROM places WHERE route != '' ORDER BY name"),
                        "unsupported\nunsupported\nover-limit\nok");
}

TEST(a_wad_that_names_one_lump_over_and_over_is_refused)
{
    enum { LUMPS = 20000 };
    ndl_writer w = {0};
    ndl_write_text(&w, "PWAD");
    ndl_write_32(&w, LUMPS);
    ndl_write_32(&w, 12);
    for (int i = 0; i < LUMPS; i++) {
        ndl_write_32(&w, 0);
        ndl_write_32(&w, 16 * LUMPS);
        ndl_write_text(&w, "SAMELUMP");
    }
    put_file("overlap/a.wad", kept_bytes(&w), 1995);
    add_folder("overlap", "overlap.db", NULL);
    assert_string_equal(ask("overlap.db", "SELECT status FROM files"), "over-limit");
}

TEST(loops_of_links_and_pipes_are_passed_over_and_dos_names_become_utf8)
{
    put_file("odd/B\x99SE.WAD", pwad_of("A=1"), 1995);
    require(!symlink(".", scratch_path("odd/loop")) &&
            !symlink("gone", scratch_path("odd/gone.wad")));
    require(!mkfifo(scratch_path("odd/pipe.wad"), 0600));
    add_folder("odd", "odd.db", NULL);
    assert_string_equal(ask("odd.db", "SELECT name FROM places"), "B\xC3\x96SE.WAD");
}

static ndl_status add_afresh(void *context, ndl_error *err)
{
    const char *const *paths = context;
    ndl_catalog_add_options options = {.no_limits = true, .no_iwad = true, .threads = 1};
    ndl_catalog *catalog;
    ndl_catalog_totals totals;
    ndl_status status = ndl_catalog_open_scratch(&catalog, err);
    if (!status)
        status = ndl_catalog_add(catalog, paths, 1, &options, &totals, err);
    ndl_catalog_close(catalog);
    require(status || (totals.files == 2 && !totals.problems));
    return status;
}

TEST(adding_survives_failed_allocations_and_never_records_them_as_damage)
{
    need_zips();
    const char *path = put_file("memory/a.zip",
                                ZIP_OF(MEMBER("a.wad", finished_wad(sketch_two_rooms())),
                                       MEMBER("a.txt", text_bytes(KEEP_TEXT))),
                                1995);
    assert_survives_failed_allocations(add_afresh, &path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_one_record_with_every_place_where_it_was_seen),
        cmocka_unit_test(hashes_are_the_standard_ones),
        cmocka_unit_test(each_wad_gets_the_text_that_belongs_to_it),
        cmocka_unit_test(a_map_has_its_counts_its_population_by_skill_and_its_findings),
        cmocka_unit_test(unchanged_files_are_skipped_and_changed_ones_replaced),
        cmocka_unit_test(a_search_replaces_an_estimate_and_is_not_replaced_by_one),
        cmocka_unit_test(textures_are_checked_once_there_is_an_iwad_and_with_those_in_the_same_zip),
        cmocka_unit_test(damage_is_recorded_with_its_reason_and_stops_nothing),
        cmocka_unit_test(a_zip_behind_a_program_is_opened_and_a_plain_program_is_passed_over),
        cmocka_unit_test(members_share_one_limit_on_expansion),
        cmocka_unit_test(a_wad_that_names_one_lump_over_and_over_is_refused),
        cmocka_unit_test(loops_of_links_and_pipes_are_passed_over_and_dos_names_become_utf8),
        cmocka_unit_test(adding_survives_failed_allocations_and_never_records_them_as_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The command: searching, being killed, shards, and catalogues of other versions.
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "catalog/collection.h"
#include "platform/paths.h"

#define run_catalog(db, ...) run_nodeline("catalog", "--db", scratch_path(db), __VA_ARGS__)

// The names of the files that a search finds, each with a space after it.
static const char *names_found(run_result run)
{
    json_t *report = parse_report(run.out), *hit;
    const char *names = "";
    size_t i;
    json_array_foreach(json_object_get(report, "results"), i, hit)
    {
        names =
            text_of("%s%s ", names, ndl_last_name(json_string_value(json_object_get(hit, "file"))));
    }
    json_decref(report);
    assert_int_equal(run.status, *names ? 0 : 1);
    return names;
}

#define assert_finds(names, ...)                                                                \
    assert_string_equal(names_found(run_catalog("search.db", "search", "--json", __VA_ARGS__)), \
                        names)

TEST(search_covers_words_hashes_rules_and_ratings)
{
    sketch s = town(2, 8);
    sketch_line(&s, (point){136, 100}, (point){136, 100}, 0, NO_SECTOR);
    put_file("search/keep.wad", town_wad(1), 1995);
    put_file("search/keep.txt", text_bytes("Title: The Keep\nAuthor: Bj\x94rn\n\nBuilt with DEU"),
             1995);
    put_file("search/moat.wad", finished_wad(s), 1995);
    put_file("search/abc.wad", text_bytes("abc"), 1995);
    put_file("search/lump.wad", pwad_of("A=abc"), 1995);
    run_result run =
        run_catalog("search.db", "add", scratch_path("search"), "--no-limits", "--no-iwad");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "ratings are estimates");
    assert_contains(run.out, "2 maps had no IWAD");
    ask("search.db",
        "UPDATE ratings SET peak = 1, rating = 'safe';"
        "UPDATE ratings SET peak = 999, rating = 'danger' WHERE counter = 'drawsegs' AND map IN"
        " (SELECT m.id FROM maps m JOIN places USING (file) WHERE path LIKE '%moat.wad')");

    assert_finds("keep.wad ", "bjorn", "deu");
    assert_finds("moat.wad ", "moa*");
    assert_finds("", "bjorn", "moat");
    assert_finds("", "\"(keep", "OR", "x:'; --");
    assert_finds("keep.wad moat.wad ", "--fts", "title:keep OR moat");
    assert_finds("abc.wad ", "--hash", "900150983CD24FB0D6963F7D28E17F72");
    assert_finds("abc.wad ", "--hash", "a9993e3");
    assert_finds("lump.wad ", "--hash", "78af5f94892f3950");
    assert_finds("moat.wad ", "--rule", "zero-length");
    assert_finds("abc.wad ", "--rule", "bad-directory");
    assert_finds("", "keep", "--rule", "zero-length");
    assert_finds("moat.wad ", "--rating", "Danger");
    assert_finds("keep.wad ", "--rating", "safe");
    assert_finds("keep.wad moat.wad ", "--rating", "visplanes=safe");
    assert_finds("abc.wad ", "--problems");
    assert_contains(run_catalog("search.db", "search", "--rating", "danger").out,
                    "about 999 of 256 drawsegs (estimate)");
}

static void assert_refused(run_result run, const char *cause)
{
    assert_int_equal(run.status, 2);
    assert_contains(run.err, cause);
}

TEST(mistakes_are_refused_with_their_cause_and_harm_nothing)
{
    const char *wad = put_file("mistakes/a.wad", town_wad(1), 1995);
    assert_refused(run_catalog("none.db", "search", "x"), "No such file");
    assert_refused(run_catalog("none.db", "add", scratch_path("nowhere")), "nowhere");
    assert_refused(run_catalog("none.db", "add", wad, "--shard", "0/4"), "from 1 to N");
    assert_false(file_exists(scratch_path("none.db")));
    assert_refused(run_catalog("mistakes/a.wad", "add", wad), "not a Nodeline catalogue");
    assert_same_files(wad, put_file("same.wad", town_wad(1), 1995));
    ask("other.db", "CREATE TABLE mine (x)");
    assert_refused(run_catalog("other.db", "add", wad), "not a Nodeline catalogue");

    add_folder("mistakes", "mistakes.db", NULL);
    assert_refused(run_catalog("mistakes.db", "search", "--rule", "nope"), "no rule 'nope'");
    assert_refused(run_catalog("mistakes.db", "search", "--hash", "xyz"), "hexadecimal");
    assert_refused(run_catalog("mistakes.db", "search", "--fts", "a AND"), "syntax");
    assert_refused(run_catalog("mistakes.db", "related", "--no-limits"), "does not take");
    assert_refused(run_catalog("mistakes.db", "related", scratch_file("x.wad", "x", 1)),
                   "no usable WAD");
    assert_refused(run_catalog("mistakes.db", "merge", scratch_path("mistakes.db")), "into itself");
    assert_refused(run_catalog("mistakes.db", "site", "-o", scratch_path("mistakes")),
                   "other things");
    ask("mistakes.db", "PRAGMA user_version = 2");
    assert_refused(run_catalog("mistakes.db", "add", wad), "version 2");
}

TEST(names_cannot_act_on_the_terminal)
{
    put_file("escape/\x1B[2J.wad", town_wad(1), 1995);
    put_file("escape/b.wad", town_wad(1), 1995);
    const char *printed[] = {
        run_catalog("escape.db", "add", scratch_path("escape"), "--no-limits", "--no-iwad").out,
        run_catalog("escape.db", "related").out, run_catalog("escape.db", "search").out};
    for (size_t i = 0; i < NDL_COUNT(printed); i++) {
        assert_contains(printed[i], "[2J.wad");
        assert_null(strchr(printed[i], '\x1B'));
    }
}

// Loose WADs and zips, with copies among them and one damaged file. Also makes "whole.db" of it.
static const char *large_collection(void)
{
    need_zips();
    if (!file_exists(scratch_path("large"))) {
        for (uint64_t i = 0; i < 30; i++) {
            put_file(text_of("large/%d/loose.wad", (int)i), town_wad(i), 1995);
            put_file(text_of("large/%d.zip", (int)i),
                     ZIP_OF(MEMBER("a.wad", town_wad(i + 25)), MEMBER("b.wad", town_wad(i + 100)),
                            MEMBER("a.txt", text_bytes(text_of("Title: %d", (int)i)))),
                     1996);
        }
        put_file("large/bad.wad", text_bytes("bad"), 1995);
        add_folder("large", "whole.db", NULL);
    }
    return scratch_path("large");
}

// Kills `add` some time after it has reported its first file. Returns whether it was still at work.
static bool add_until_killed(const char *folder, const char *db, long milliseconds,
                             ndl_writer *reported)
{
    int ends[2];
    require(pipe(ends) == 0);
    pid_t child = fork();
    require(child >= 0);
    if (!child) {
        dup2(ends[1], STDOUT_FILENO);
        execl(PROGRAM_PATH, PROGRAM_PATH, "catalog", "add", folder, "--db", db, "--no-limits",
              "--no-iwad", (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    char chunk[4096];
    ssize_t size = read(ends[0], chunk, sizeof chunk);
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
    kill(child, SIGKILL);
    for (; size > 0; size = read(ends[0], chunk, sizeof chunk))
        ndl_write_bytes(reported, chunk, (size_t)size);
    close(ends[0]);
    int status;
    require(waitpid(child, &status, 0) == child);
    return WIFSIGNALED(status);
}

TEST(a_kill_loses_nothing_that_was_reported_and_the_next_run_finishes_the_work)
{
    const char *folder = large_collection();
    ndl_writer reported = {0};
    int kills = 0;
    for (long round = 0; round < 8; round++) {
        kills += add_until_killed(folder, scratch_path("killed.db"), round * round * 3, &reported);
        assert_sound("killed.db");
        const char *stored =
            ask("killed.db", "SELECT ' ' || path || ':' FROM places WHERE"
                             " file IN (SELECT file FROM maps JOIN prints ON map = id)");
        ndl_write_8(&reported, 0);
        for (const char *at = (const char *)reported.data; (at = strstr(at, ": 1 map\n")); at++) {
            const char *start = at;
            while (strncmp(start, "  /", 3) != 0)
                start--;
            assert_contains(stored, text_of("%.*s", (int)(at - start), start + 1));
        }
        reported.size--;
    }
    assert_true(kills > 0);
    assert_contains((const char *)reported.data, ": 1 map\n");
    ndl_writer_free(&reported);
    add_folder("large", "killed.db", NULL);
    assert_string_equal(contents_of("killed.db"), contents_of("whole.db"));
}

TEST(shards_made_by_gnu_parallel_merge_into_what_one_run_makes)
{
    const char *folder = large_collection();
    if (run_program((const char *[]){"sh", "-c", "parallel --version | grep GNU", NULL}).status) {
        print_message("skipped: GNU parallel is not there\n");
        skip();
    }
    run_program((const char *[]){"env", text_of("HOME=%s", scratch_path("")), "parallel", "-q",
                                 PROGRAM_PATH, "catalog", "add", folder, "--no-limits", "--no-iwad",
                                 "--shard", "{}/3", "--db", scratch_path("shard{}.db"), ":::", "1",
                                 "2", "3", NULL});
    long sources = 0;
    for (int shard = 1; shard <= 3; shard++) {
        long own =
            strtol(ask(text_of("shard%d.db", shard), "SELECT count(*) FROM sources"), NULL, 10);
        assert_true(own > 0);
        sources += own;
    }
    assert_int_equal(sources, 61);
    assert_int_equal(run_catalog("merged.db", "merge", scratch_path("shard3.db"),
                                 scratch_path("shard1.db"), scratch_path("shard2.db"),
                                 scratch_path("shard1.db"))
                         .status,
                     0);
    assert_string_equal(contents_of("merged.db"), contents_of("whole.db"));
    assert_sound("merged.db");
    const char *related = run_catalog("merged.db", "related", "--json").out;
    assert_contains(related, "identical");
    assert_string_equal(related, run_catalog("whole.db", "related", "--json").out);
}

TEST(merging_keeps_the_more_thorough_record_in_either_order)
{
    put_file("thorough/a.wad", finished_wad(town(1, 3)), 1995);
    add_folder("thorough", "guess.db", NULL);
    add_folder("thorough", "exact.db", &(ndl_catalog_add_options){.no_iwad = true});
    const char *guess = scratch_path("guess.db"), *exact = scratch_path("exact.db");
    run_catalog("up.db", "merge", guess, exact);
    run_catalog("down.db", "merge", exact, guess);
    assert_string_equal(contents_of("up.db"), contents_of("exact.db"));
    assert_string_equal(ask("down.db", "SELECT count(*), sum(estimated) FROM ratings"), "5|0");
}

// The fixture holds town 1, in a zip with its text, and town 2.
TEST(a_catalogue_of_version_1_can_be_searched_related_and_added_to)
{
    ndl_buffer fixture = read_file(source_path("tests/catalog/version-1.db"));
    scratch_file("old.db", fixture.data, fixture.size);
    ndl_buffer_free(&fixture);
    assert_string_equal(names_found(run_catalog("old.db", "search", "towers", "--json")),
                        "keep.zip keep.wad ");
    sketch s = town(1, 8);
    sketch_thing(&s, (point){100, 100}, 3001);
    put_file("newer/a.wad", finished_wad(s), 1999);
    add_folder("newer", "old.db", NULL);
    const char *related = run_catalog("old.db", "related").out;
    assert_contains(related, "keep.wad MAP01 (1994-12-10)\n  100%");
    assert_contains(related, "newer; edited\n");
    assert_sound("old.db");

    static const char schema[] =
        "SELECT sql FROM sqlite_schema WHERE name NOT LIKE 'words_%' ORDER BY name";
    add_folder("newer", "new.db", NULL);
    assert_string_equal(ask("old.db", schema), ask("new.db", schema));
}

TEST(the_manual_names_every_table_and_column)
{
    put_file("manual/a.wad", pwad_of("A"), 1995);
    add_folder("manual", "manual.db", NULL);
    ndl_buffer manual = read_file(source_path("docs/catalog.md"));
    const char *names =
        ask("manual.db",
            "SELECT t.name || char(10) || c.name FROM sqlite_schema t,"
            " pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'words_%'");
    for (size_t length; (length = strcspn(names, "\n")); names += length + (names[length] != 0))
        assert_contains((const char *)manual.data, text_of("`%.*s`", (int)length, names));
    ndl_buffer_free(&manual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(search_covers_words_hashes_rules_and_ratings),
        cmocka_unit_test(mistakes_are_refused_with_their_cause_and_harm_nothing),
        cmocka_unit_test(names_cannot_act_on_the_terminal),
        cmocka_unit_test(a_kill_loses_nothing_that_was_reported_and_the_next_run_finishes_the_work),
        cmocka_unit_test(shards_made_by_gnu_parallel_merge_into_what_one_run_makes),
        cmocka_unit_test(merging_keeps_the_more_thorough_record_in_either_order),
        cmocka_unit_test(a_catalogue_of_version_1_can_be_searched_related_and_added_to),
        cmocka_unit_test(the_manual_names_every_table_and_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

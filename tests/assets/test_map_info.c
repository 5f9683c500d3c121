// UMAPINFO and MUSINFO.
#include "base/memory.h"
#include "nodeline/map_info.h"
#include "wad/wad_files.h"

typedef struct reading {
    ndl_wad *wad;
    ndl_stack *stack;
    ndl_campaign *campaign;
    fault_log log;
} reading;

static reading *read_lumps(const char *name, ndl_bytes first, const char *second)
{
    static reading r;
    ndl_campaign_free(r.campaign);
    ndl_stack_close(r.stack);
    ndl_wad_close(r.wad);
    ndl_lump lumps[] = {ndl_lump_of(name, first),
                        ndl_lump_of(name, text_bytes(second ? second : ""))};
    const char *path = scratch_path("info.wad");
    ndl_error err;
    assert_ok(ndl_wad_save(path, false, lumps, second ? 2 : 1, &err));
    assert_ok(ndl_wad_open(path, NULL, &r.wad, &err));
    assert_ok(ndl_stack_of(NULL, (const ndl_wad *[]){r.wad}, 1, &r.stack, &err));
    assert_ok(
        ndl_campaign_load(r.stack, NDL_EDITION_DOOM2, listen_with(&r.log), &r.campaign, &err));
    return &r;
}

TEST(every_key_is_read)
{
    reading *r = read_lumps(
        "UMAPINFO",
        text_bytes(
            "// A remark.\nMAP MAP40 { levelname = \"A \\\"B\\\"\" label = clear author = \"C\"\n"
            " levelpic = \"lp\" next = \"map02\" nextsecret = \"MAP100\" skytexture = \"sky3\"\n"
            " music = \"D_X\" exitpic = \"EX\" enterpic = \"EN\" partime = 90 /* and\n so */\n"
            " endpic = \"FIN\" nointermission = TRUE intertext = \"one\",\n \"two\"\n"
            " intertextsecret = clear interbackdrop = \"BG\" intermusic = \"D_Y\"\n"
            " episode = clear episode = \"M_E\", \"Name\", \"N\"\n"
            " bossaction = fatso, 23, 666 bossaction = Deh_Actor_150, 11, 0 }"),
        NULL);
    assert_int_equal(r->log.count, 0);
    const ndl_campaign_map *m = ndl_campaign_find(r->campaign, "MAP40");
    require(m);
    const char *const pairs[][2] = {{m->title, "A \"B\""},
                                    {m->label, ""},
                                    {m->author, "C"},
                                    {m->title_picture.text, "LP"},
                                    {m->next.text, "MAP02"},
                                    {m->next_secret.text, "MAP100"},
                                    {m->sky.text, "SKY3"},
                                    {m->music.text, "D_X"},
                                    {m->exit_picture.text, "EX"},
                                    {m->enter_picture.text, "EN"},
                                    {m->end_picture.text, "FIN"},
                                    {m->story, "one\ntwo"},
                                    {m->secret_story, ""},
                                    {m->story_backdrop.text, "BG"},
                                    {m->story_music.text, "D_Y"},
                                    {r->campaign->episodes[0].name, "Name"},
                                    {r->campaign->episodes[0].first_map.text, "MAP40"}};
    for (size_t i = 0; i < NDL_COUNT(pairs); i++)
        assert_string_equal(pairs[i][0], pairs[i][1]);
    assert_true(m->par_seconds == 90 && m->ending == NDL_ENDING_PICTURE && m->skips_intermission);
    assert_true(r->campaign->clears_episodes && r->campaign->episodes[0].key == 'n');
    const ndl_boss_action actions[] = {{NDL_THING_MANCUBUS, 23, 666}, {151, 11, 0}};
    assert_int_equal(m->boss_action_count, 2);
    assert_memory_equal(m->boss_actions, actions, sizeof actions);
}

TEST(a_later_entry_replaces_the_whole_of_an_earlier)
{
    reading *r =
        read_lumps("UMAPINFO", text_bytes("map map01 { partime = 5 } map map02 { partime = 6 }"),
                   "map map01 { endcast = true }");
    assert_int_equal(r->campaign->map_count, 2);
    assert_int_equal(r->campaign->maps[0].par_seconds, 0);
    assert_int_equal(r->campaign->maps[0].ending, NDL_ENDING_CAST);
    assert_int_equal(r->campaign->maps[1].par_seconds, 6);
}

TEST(each_mistake_is_named_with_its_line_and_the_rest_is_read)
{
    static const char *const cases[][2] = {
        {"next = \"E1M1\"", "line 2: next takes a map"},
        {"partime = soon", "line 2: partime takes"},
        {"levelname =", "line 2: at 'levelname'"},
        {"levelname \"A\"", "line 2: at 'levelname'"},
        {"levelname = \"A", "line 2: a string is opened"},
        {"nxt = \"MAP02\"", "line 2: there is no key 'nxt'"},
        {"bossaction = Fatso, 23, 0", "line 2: bossaction takes a tag"},
        {"bossaction = Mancubus, 23, 1", "line 2: bossaction takes one of"},
        {"music = \"D_TOOLONG\"", "line 2: music takes"},
        {"map map02 {", "line 1: the entry of map01 has no closing"},
        {"} map e1m1 {} map map03 {", "line 2: 'e1m1' is not the name"}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        ndl_writer w = {0};
        ndl_write_format(&w, "map map01 {\n%s\npartime = 7 }", cases[i][0]);
        reading *r = read_lumps("UMAPINFO", kept_bytes(&w), NULL);
        assert_int_equal(r->log.count, 1);
        assert_contains(r->log.last.message, cases[i][1]);
        assert_int_equal(r->campaign->maps[r->campaign->map_count - 1].par_seconds, 7);
    }
}

TEST(it_is_read_however_it_was_saved)
{
    const char *plain = "MAP Map01\r\n{\r\tPARTIME=7}\x1A";
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        ndl_writer w = {0};
        ndl_write_text(&w, is_wide ? "\xFF\xFE" : "\xEF\xBB\xBF");
        for (const char *c = plain; *c; c++)
            (is_wide ? ndl_write_16 : ndl_write_8)(&w, *c);
        reading *r = read_lumps("UMAPINFO", kept_bytes(&w), NULL);
        assert_int_equal(r->log.count, 0);
        assert_int_equal(r->campaign->maps[0].par_seconds, 7);
    }
}

TEST(musinfo_lists_songs_by_map)
{
    reading *r =
        read_lumps("MUSINFO", text_bytes("map01\n1 d_a\n65 d_b\nMAP02\n2\n64 \"D_C\""), NULL);
    assert_int_equal(r->campaign->song_count, 2);
    assert_string_equal(r->campaign->songs[1].map.text, "MAP02");
    assert_string_equal(r->campaign->songs[1].lump.text, "D_C");
    assert_int_equal(r->log.count, 2);
    assert_contains(r->log.last.message, "MUSINFO line 5: song 2 needs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read),
        cmocka_unit_test(a_later_entry_replaces_the_whole_of_an_earlier),
        cmocka_unit_test(each_mistake_is_named_with_its_line_and_the_rest_is_read),
        cmocka_unit_test(it_is_read_however_it_was_saved),
        cmocka_unit_test(musinfo_lists_songs_by_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Heretic's rules, with an IWAD that has only what play looks at.
#include <stdio.h>
#include <zlib.h>

#include "game/playing.h"
#include "nodeline/patches.h"

enum { HANDOVER_PERIOD = 211, HELLSTAFF = 2004 };

static table set_heretic_table(const ndl_wad *pwad, bool is_shareware)
{
    static const char *const names[] = {"TINTTAB",  "F_START",  "F_SKY1",   "FLTWAWA1", "FLTFLWW1",
                                        "FLTLAVA1", "FLATHUH1", "FLTSLUD1", "F_END",    "EXTENDED"};
    static const uint8_t flat[64 * 64];
    ndl_lump lumps[NDL_COUNT(names)];
    for (size_t i = 0; i < NDL_COUNT(names); i++)
        lumps[i] = ndl_lump_of(
            names[i], (ndl_bytes){flat, names[i][0] == 'F' && i != 1 && i != 8 ? sizeof flat : 0});
    const ndl_wad *arena =
        wad_renaming(wad_of_sketch(sketch_arena(256)), "MAP01", (const char[8]){"E1M1"});
    const ndl_wad *iwad = wad_joining(arena, wad_of_lumps(lumps, NDL_COUNT(lumps) - is_shareware));
    table t;
    ndl_error err;
    assert_ok(ndl_stack_of(iwad, &pwad, pwad != NULL, &t.stack, &err));
    assert_ok(ndl_content_load(t.stack, NULL, &t.content, &err));
    return t;
}

static const char *path_of(const char *name, const char *extension)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tests/game/heretic/%s%s", name, extension);
    return source_path(relative);
}

static ndl_game *through_a_save_and_a_copy(table t, ndl_game *game)
{
    ndl_buffer saved;
    ndl_game *restored;
    ndl_error err;
    assert_ok(ndl_game_save(game, &saved, &err));
    ndl_game_free(game);
    assert_ok(
        ndl_game_restore(t.content, ndl_buffer_bytes(saved), (ndl_listener){0}, &restored, &err));
    assert_ok(ndl_game_copy(restored, &game, &err));
    ndl_game_free(restored);
    ndl_buffer_free(&saved);
    return game;
}

// It is recorded again on the way.
static uint32_t crc_of_trace(const char *name, ndl_mode mode)
{
    table t = set_heretic_table(wad_of_file(path_of(name, ".wad")), false);
    ndl_buffer file = read_file(path_of(name, ".lmp")), again;
    ndl_demo demo;
    ndl_recorder *recorder;
    ndl_error err;
    assert_ok(ndl_demo_parse(name, ndl_buffer_bytes(file), &demo, &err));
    demo.rules.mode = mode;
    ndl_game *game = start_game(t, demo.rules);
    assert_ok(ndl_recorder_create(ndl_game_rules(game), 0, false, &recorder, &err));
    uLong crc = crc32_z(0, (const uint8_t *)NDL_TRACE_HEADER, strlen(NDL_TRACE_HEADER));
    for (uint32_t tic = 0; tic < demo.tic_count; tic++) {
        ndl_command commands[NDL_MAX_PLAYERS];
        ndl_demo_commands(&demo, tic, commands);
        ndl_recorder_add(recorder, commands);
        assert_ok(ndl_game_step(game, commands, &err));
        if (tic % HANDOVER_PERIOD == 0)
            game = through_a_save_and_a_copy(t, game);
        ndl_trace_row row = ndl_trace_row_of(game);
        if (ndl_game_phase(game) == NDL_PHASE_LEVEL)
            crc = crc32_z(crc, (const uint8_t *)row.text, strlen(row.text));
    }
    assert_ok(ndl_recorder_encode(recorder, &again, &err));
    assert_true(equal_bytes(ndl_buffer_bytes(again), ndl_buffer_bytes(file)));
    ndl_recorder_free(recorder);
    ndl_game_free(game);
    ndl_buffer_free(&again);
    ndl_buffer_free(&file);
    clear_table(t);
    return (uint32_t)crc;
}

TEST(every_demo_matches_the_original_across_saves_and_copies)
{
    char line[128], name[64], mode[4], crc[16];
    FILE *index = fopen(path_of("index", ".tsv"), "r");
    require(index && fgets(line, sizeof line, index));
    int count = 0;
    for (; fgets(line, sizeof line, index); count++) {
        require(sscanf(line, "%63s %3s %15s", name, mode, crc) == 3);
        if (crc_of_trace(name, (ndl_mode)(mode[0] - '0')) != strtoul(crc, NULL, 16))
            fail_test(__FILE__, __LINE__, "%s differs", name);
    }
    fclose(index);
    assert_true(count >= 20);
}

TEST(the_shareware_game_leaves_out_the_later_weapons)
{
    sketch s = sketch_arena(256);
    sketch_thing(&s, (point){200, 200}, HELLSTAFF);
    const ndl_wad *pwad = wad_renaming(wad_of_sketch(s), "MAP01", (const char[8]){"E1M1"});
    for (int is_shareware = 0; is_shareware < 2; is_shareware++) {
        table t = set_heretic_table(pwad, is_shareware);
        ndl_game *game = start_game(t, (ndl_rules){0});
        assert_int_equal(
            !object_of_type(game, ndl_defs_find_thing(ndl_content_defs(t.content), HELLSTAFF)),
            is_shareware);
        ndl_game_free(game);
        clear_table(t);
    }
}

TEST(the_rules_of_one_game_are_refused_with_the_others_iwad)
{
    table heretic = set_heretic_table(NULL, false),
          doom = set_table(NULL, wad_of_sketch(sketch_arena(256)), NULL);
    ndl_game *game;
    ndl_error err;
    assert_int_not_equal(ndl_game_create(heretic.content,
                                         &(ndl_rules){.complevel = NDL_COMPLEVEL_VANILLA},
                                         (ndl_listener){0}, &game, &err),
                         NDL_OK);
    assert_contains(err.message, "the IWAD is Heretic's");
    assert_int_not_equal(ndl_game_create(doom.content,
                                         &(ndl_rules){.complevel = NDL_COMPLEVEL_HERETIC},
                                         (ndl_listener){0}, &game, &err),
                         NDL_OK);
    assert_contains(err.message, "for Heretic");
    clear_table(heretic);
    clear_table(doom);
}

static const ndl_wad *iwad_with(const char *maps, bool is_extended)
{
    const ndl_lump marks[] = {ndl_lump_of("TINTTAB", (ndl_bytes){0}),
                              ndl_lump_of("EXTENDED", (ndl_bytes){0})};
    const ndl_wad *iwad = wad_of_lumps(marks, 1 + is_extended);
    for (const char *episode = maps; *episode; episode++)
        iwad = wad_joining(iwad, wad_renaming(wad_of_sketch(sketch_arena(256)), "MAP01",
                                              (const char[8]){'E', *episode, 'M', '1'}));
    return iwad;
}

TEST(the_three_editions_are_told_apart_whatever_the_file_is_called)
{
    static const struct {
        const char *episodes;
        bool is_extended;
        ndl_edition edition;
    } cases[] = {{"1", false, NDL_EDITION_SHAREWARE},
                 {"12", false, NDL_EDITION_REGISTERED},
                 {"1234", false, NDL_EDITION_REGISTERED},
                 {"123456", true, NDL_EDITION_ULTIMATE}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        ndl_game_identity identity =
            ndl_identify_iwad(iwad_with(cases[i].episodes, cases[i].is_extended));
        assert_int_equal(identity.game, NDL_TARGET_HERETIC);
        assert_int_equal(identity.edition, cases[i].edition);
    }
}

TEST(an_hhe_patch_is_named_for_what_it_is)
{
    static const char patch[] =
        "Patch File for HHE v1.1\nHeretic version = 13\n\nThing 5\nHit points = 1\n";
    const char *iwad = wad_to_file(iwad_with("1", false), "one.wad");
    run_result run =
        run_nodeline("limits", "--iwad", iwad, scratch_file("p.hhe", patch, sizeof patch - 1));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "p.hhe: this is an HHE patch, for Heretic");
    const ndl_lump lump = ndl_lump_of("HEHACKED", text_bytes(patch));
    run = run_nodeline("limits", "--iwad", iwad, wad_to_file(wad_of_lumps(&lump, 1), "p.wad"));
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "p.wad: HEHACKED: this is an HHE patch");
    assert_contains(run.out, "Against Heretic's limits");
}

TEST(a_demo_may_have_a_ports_footer_but_nothing_else_after_its_end)
{
    uint8_t file[] = {2, 1, 1, 1, 0, 0, 0, 25, 0, 0, 0, 0, 0, 0x80, 'P', 'W', 'A', 'D'};
    ndl_demo demo;
    ndl_error err;
    assert_ok(ndl_demo_parse("a", (ndl_bytes){file, sizeof file}, &demo, &err));
    assert_true(demo.tic_count == 1 && demo.lacks_mode);
    assert_int_equal(demo.rules.complevel, NDL_COMPLEVEL_HERETIC);
    file[sizeof file - 1] = 0x80;
    assert_int_equal(ndl_demo_parse("a", (ndl_bytes){file, sizeof file}, &demo, &err),
                     NDL_ERROR_UNSUPPORTED);
}

static uint32_t colours_in_view(table t, const ndl_game *game)
{
    ndl_camera *camera;
    ndl_image image;
    ndl_error err;
    assert_ok(
        ndl_image_create(NDL_PIXELS_INDEXED, NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT, &image, &err));
    assert_ok(ndl_camera_create(t.content, NULL, &camera, &err));
    assert_ok(ndl_camera_draw(camera, game, 0, &image, &err));
    bool is_used[NDL_PALETTE_COLOURS] = {0};
    uint32_t count = 0;
    for (size_t i = 0; i < image.pitch * image.height; i++) {
        count += !is_used[image.pixels[i]];
        is_used[image.pixels[i]] = true;
    }
    ndl_camera_free(camera);
    ndl_image_free(&image);
    return count;
}

TEST(every_map_of_blasphemer_loads_draws_and_saves)
{
    table t;
    ndl_error err;
    ndl_stack_options options = {.iwad = shared_path("heretic/blasphem.wad")};
    assert_ok(ndl_stack_open(NULL, 0, &options, &t.stack, &err));
    assert_ok(ndl_content_load(t.stack, NULL, &t.content, &err));
    uint32_t count;
    const ndl_map_entry *const *maps = ndl_stack_maps(t.stack, &count);
    assert_int_equal(count, 48);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = maps[i]->marker->name.text;
        ndl_game *game =
            start_game(t, (ndl_rules){.skill = 4, .episode = name[1] - '0', .map = name[3] - '0'});
        hold(game, (ndl_command){.turn = 500, .look = 1}, 10);
        assert_in_range(colours_in_view(t, game), 16, NDL_PALETTE_COLOURS);
        ndl_game *restored;
        assert_ok(ndl_game_copy(game, &restored, &err));
        restored = through_a_save_and_a_copy(t, restored);
        hold(game, (ndl_command){.forward = RUN_SPEED}, 10);
        hold(restored, (ndl_command){.forward = RUN_SPEED}, 10);
        assert_true(games_are_equal(game, restored));
        ndl_game_free(restored);
        ndl_game_free(game);
    }
    clear_table(t);
}

TEST(a_shot_across_too_many_lines_is_reported_but_overwrites_nothing)
{
    sketch s = sketch_arena(1024);
    for (int x = 200; x < 1000; x += 4)
        sketch_line(&s, (point){x, 400}, (point){x, 600}, 0, 0);
    table t =
        set_heretic_table(wad_renaming(wad_of_sketch(s), "MAP01", (const char[8]){"E1M1"}), false);
    ndl_game *game = start_game(t, (ndl_rules){0});
    ndl_event overrun =
        hold_until(game, (ndl_command){.buttons = NDL_BUTTON_FIRE}, NDL_EVENT_OVERRUN, 70);
    assert_int_equal(overrun.value, NDL_OVERRUN_INTERCEPTS);
    hold(game, (ndl_command){.forward = -RUN_SPEED}, 70);
    assert_true(first_body(game)->x >= 16 * NDL_UNIT);
    ndl_game_free(game);
    clear_table(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_demo_matches_the_original_across_saves_and_copies),
        cmocka_unit_test(the_shareware_game_leaves_out_the_later_weapons),
        cmocka_unit_test(the_rules_of_one_game_are_refused_with_the_others_iwad),
        cmocka_unit_test(the_three_editions_are_told_apart_whatever_the_file_is_called),
        cmocka_unit_test(an_hhe_patch_is_named_for_what_it_is),
        cmocka_unit_test(a_demo_may_have_a_ports_footer_but_nothing_else_after_its_end),
        cmocka_unit_test(every_map_of_blasphemer_loads_draws_and_saves),
        cmocka_unit_test(a_shot_across_too_many_lines_is_reported_but_overwrites_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

// Heretic's rules, with an IWAD that has only what play looks at.
#include <stdio.h>
#include <zlib.h>

#include "game/playing.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_demo_matches_the_original_across_saves_and_copies),
        cmocka_unit_test(the_shareware_game_leaves_out_the_later_weapons),
        cmocka_unit_test(the_rules_of_one_game_are_refused_with_the_others_iwad),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

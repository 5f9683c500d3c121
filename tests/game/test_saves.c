// Saved games: the committed format, and refusing what does not fit.
#include <stdio.h>
#include <zlib.h>

#include "base/hash.h"
#include "game/playing.h"
#include "game/saves.h"

enum { FIXTURE_TIC = 300, VERSION_AT = 8, FIRST_WORD_AT = 12 };

static ndl_status try_restore(table t, ndl_bytes bytes, ndl_game **game, ndl_error *err)
{
    return ndl_game_restore(t.content, bytes, (ndl_listener){0}, game, err);
}

static void assert_refused(table t, ndl_bytes bytes, const char *words)
{
    ndl_game *game;
    ndl_error err;
    assert_int_not_equal(try_restore(t, bytes, &game, &err), NDL_OK);
    assert_null(game);
    assert_contains(err.message, words);
}

static void reseal(ndl_buffer saved)
{
    ndl_put_32(saved.data + saved.size - 4, (uint32_t)crc32_z(0, saved.data, saved.size - 4));
}

static ndl_buffer fixture(void)
{
    return read_file(source_path("tests/game/saves/crushers-format-1.save"));
}

// If this fails, users' saves no longer load: add a format, and keep reading this one.
TEST(a_save_of_format_1_loads_and_continues_identically)
{
    scenario s;
    open_scenario("crushers", &s);
    ndl_buffer saved = fixture();
    ndl_game *played = start_game(s.table, s.demo.rules), *restored;
    ndl_error err;
    assert_ok(try_restore(s.table, ndl_buffer_bytes(saved), &restored, &err));
    assert_int_equal(ndl_game_tic(restored), FIXTURE_TIC);
    play_to(played, &s.demo, s.demo.tic_count);
    play_to(restored, &s.demo, s.demo.tic_count);
    assert_string_equal(ndl_trace_row_of(restored).text, ndl_trace_row_of(played).text);
    ndl_game_free(played);
    ndl_game_free(restored);
    ndl_buffer_free(&saved);
    close_scenario(&s);
}

// Returns the CRC-32 of the trace's rows from here to the demo's end.
static uint32_t crc_of_the_rest(ndl_game *game, const ndl_demo *demo)
{
    uLong crc = 0;
    while (ndl_game_tic(game) < demo->tic_count) {
        play_to(game, demo, ndl_game_tic(game) + 1);
        ndl_trace_row row = ndl_trace_row_of(game);
        crc = crc32_z(crc, (const uint8_t *)row.text, strlen(row.text));
    }
    return (uint32_t)crc;
}

static const char *fixture_path(const char *name)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tests/game/saves/%s", name);
    return source_path(relative);
}

// The index says how the version that wrote each save went on from it.
TEST(every_committed_save_continues_as_it_did_when_it_was_written)
{
    char line[256], name[64], played[64], patch[64], tic[16], crc[16];
    FILE *index = fopen(fixture_path("index.tsv"), "r");
    require(index && fgets(line, sizeof line, index));
    int count = 0;
    for (; fgets(line, sizeof line, index); count++) {
        require(sscanf(line, "%63s %63s %63s %15s %15s", name, played, patch, tic, crc) == 5);
        scenario s;
        open_scenario(played, &s);
        const char *path = fixture_path(patch);
        ndl_content_options options = {.patches = &path, .patch_count = patch[0] != '-'};
        ndl_content *content;
        ndl_game *game;
        ndl_error err;
        assert_ok(ndl_content_load(s.table.stack, &options, &content, &err));
        ndl_buffer saved = read_file(fixture_path(name));
        assert_ok(try_restore((table){.content = content}, ndl_buffer_bytes(saved), &game, &err));
        assert_int_equal(ndl_game_tic(game), strtoul(tic, NULL, 10));
        if (crc_of_the_rest(game, &s.demo) != strtoul(crc, NULL, 16))
            fail_test(__FILE__, __LINE__, "%s continues differently", name);
        ndl_game_free(game);
        ndl_buffer_free(&saved);
        ndl_content_free(content);
        close_scenario(&s);
    }
    fclose(index);
    assert_true(count >= 9);
}

// A member that is added to a struct and not to its table would be lost in saving.
TEST(the_fields_of_each_table_cover_its_records)
{
    scenario s;
    open_scenario("friends-c11", &s);
    ndl_game *game = start_game(s.table, s.demo.rules);
    const size_t sizes[NDL_CHUNK_TABLES] = {
        sizeof(ndl_save_header),
        sizeof(ndl_flow),
        sizeof(ndl_world_state) - NDL_MAX_PLAYERS * sizeof(ndl_player),
        sizeof(ndl_player),
        sizeof(ndl_boom_state),
        sizeof(ndl_raven_state) - NDL_MAX_PLAYERS * sizeof(ndl_raven_player),
        sizeof(ndl_raven_player)};
    for (uint32_t i = 0; i < NDL_CHUNK_COUNT; i++) {
        size_t covered = 0;
        for (uint32_t field = 0; field < ndl_save_chunks[i].field_count; field++)
            covered += ndl_save_chunks[i].fields[field].words * sizeof(uint32_t);
        size_t size = i < NDL_CHUNK_TABLES
                          ? sizes[i]
                          : ndl_world_records(ndl_game_world(game), i - NDL_CHUNK_TABLES).size;
        if (covered != size)
            fail_test(__FILE__, __LINE__, "%s has %zu of %zu bytes", ndl_save_chunks[i].tag,
                      covered, size);
    }
    ndl_game_free(game);
    close_scenario(&s);
}

static ndl_buffer save_of(table t)
{
    ndl_game *game = start_game(t, (ndl_rules){0});
    ndl_buffer saved;
    ndl_error err;
    assert_ok(ndl_game_save(game, &saved, &err));
    ndl_game_free(game);
    return saved;
}

TEST(a_damaged_short_or_later_save_is_refused)
{
    table t = set_table(NULL, wad_of_sketch(sketch_arena(256)), NULL);
    ndl_buffer saved = save_of(t);
    for (size_t size = 0; size < saved.size; size += 1 + size / 8)
        assert_refused(t, (ndl_bytes){saved.data, size}, "cannot restore the saved game");
    saved.data[saved.size / 2] ^= 1;
    assert_refused(t, ndl_buffer_bytes(saved), "checksum");
    saved.data[VERSION_AT] = 3;
    assert_refused(t, ndl_buffer_bytes(saved), "it has format 3");
    ndl_buffer_free(&saved);
    clear_table(t);
}

TEST(a_save_from_another_map_patch_or_game_is_refused_by_name)
{
    const ndl_wad *arena = wad_of_sketch(sketch_arena(256));
    table own = set_table(NULL, arena, NULL),
          other_map = set_table(NULL, wad_of_sketch(sketch_arena(512)), NULL);
    table patched = set_patched_table(arena, "Thing 2\nHit points = 21\n");
    table other_game = set_table(
        NULL, arena, &(ndl_content_options){.has_edition = true, .edition = NDL_EDITION_FINAL});
    ndl_buffer saved = save_of(own);
    assert_refused(other_map, ndl_buffer_bytes(saved), "another MAP01 than the one in test.wad");
    assert_refused(patched, ndl_buffer_bytes(saved), "other DeHackEd patches");
    assert_refused(other_game, ndl_buffer_bytes(saved), "another game");
    ndl_buffer_free(&saved);
    const table tables[] = {own, other_map, patched, other_game};
    for (size_t i = 0; i < NDL_COUNT(tables); i++)
        clear_table(tables[i]);
}

TEST(a_patch_that_changes_only_texts_does_not_matter)
{
    const ndl_wad *arena = wad_of_sketch(sketch_arena(256));
    table own = set_table(NULL, arena, NULL),
          reworded = set_patched_table(arena, "[STRINGS]\nGOTARMOR = Armour.\n");
    ndl_buffer saved = save_of(own);
    ndl_game *game;
    ndl_error err;
    assert_ok(try_restore(reworded, ndl_buffer_bytes(saved), &game, &err));
    ndl_game_free(game);
    ndl_buffer_free(&saved);
    clear_table(own);
    clear_table(reworded);
}

TEST(a_chunk_or_field_from_a_later_version_is_refused)
{
    enum { FIRST_FIELD_AT = FIRST_WORD_AT + 12 };
    table t = set_table(NULL, wad_of_sketch(sketch_arena(256)), NULL);
    ndl_buffer saved = save_of(t);
    saved.data[FIRST_FIELD_AT] = 200;
    reseal(saved);
    assert_refused(t, ndl_buffer_bytes(saved), "later");
    ndl_buffer_free(&saved);
    clear_table(t);
}

// Returns whether it was accepted. The sanitizers judge the play.
static bool survives(const scenario *s, ndl_buffer saved, ndl_camera *camera)
{
    ndl_game *game;
    if (try_restore(s->table, ndl_buffer_bytes(saved), &game, NULL))
        return false;
    for (uint32_t tic = FIXTURE_TIC; tic < FIXTURE_TIC + 40; tic++) {
        ndl_command commands[NDL_MAX_PLAYERS];
        ndl_demo_commands(&s->demo, tic, commands);
        if (ndl_game_step(game, commands, NULL))
            break;
    }
    ndl_shot shot;
    ndl_status status = ndl_camera_aim(camera, game, 0, NULL, 0, &shot, NULL);
    assert_int_not_equal(status, NDL_ERROR_MEMORY);
    ndl_game_free(game);
    return true;
}

static void assert_mutations_harmless(const char *played, const char *save)
{
    static const uint32_t values[] = {0, 1, 2, 5, 9, 100, 5000, INT32_MAX, 0x80000000U, UINT32_MAX};
    const char *wanted = getenv("SAVE_MUTATIONS");
    scenario s;
    open_scenario(played, &s);
    ndl_camera *camera;
    ndl_error err;
    assert_ok(ndl_camera_create(s.table.content, NULL, &camera, &err));
    uint64_t seed = 1;
    long tries = wanted ? strtol(wanted, NULL, 10) : 700, accepted = 0;
    for (long i = 0; i < tries; i++) {
        ndl_buffer saved = read_file(fixture_path(save));
        uint32_t words = (uint32_t)(saved.size - FIRST_WORD_AT) / 4;
        for (int changes = 0; changes < 3; changes++) {
            uint8_t *word = saved.data + FIRST_WORD_AT + 4 * ndl_random_below(&seed, words);
            ndl_put_32(word, values[ndl_random_below(&seed, NDL_COUNT(values))]);
        }
        reseal(saved);
        accepted += survives(&s, saved, camera);
        ndl_buffer_free(&saved);
    }
    assert_in_range(accepted, tries / 20, tries - tries / 10);
    ndl_camera_free(camera);
    close_scenario(&s);
}

TEST(wrong_numbers_under_a_right_checksum_are_refused_or_harmless)
{
    assert_mutations_harmless("crushers", "crushers-format-1.save");
    assert_mutations_harmless("friends-c11", "friends-format-2.save");
    assert_mutations_harmless("belts-controlled-c11", "belts-format-2.save");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_of_format_1_loads_and_continues_identically),
        cmocka_unit_test(every_committed_save_continues_as_it_did_when_it_was_written),
        cmocka_unit_test(the_fields_of_each_table_cover_its_records),
        cmocka_unit_test(a_patch_that_changes_only_texts_does_not_matter),
        cmocka_unit_test(a_chunk_or_field_from_a_later_version_is_refused),
        cmocka_unit_test(a_damaged_short_or_later_save_is_refused),
        cmocka_unit_test(a_save_from_another_map_patch_or_game_is_refused_by_name),
        cmocka_unit_test(wrong_numbers_under_a_right_checksum_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}

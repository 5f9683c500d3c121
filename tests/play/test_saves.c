// Saved games. The map stands for a whole IWAD, so these need no game data.
#include <stdio.h>
#include <zlib.h>

#include "base/writer.h"
#include "nodeline/save.h"
#include "play/desk.h"
#include "support/allocations.h"

#define FIXTURE_WAD source_path("tests/play/fixtures/save-1.wad")
#define FIXTURE_SAVE source_path("tests/play/fixtures/save-1.sav")

static ndl_trace_row after_a_fight(desk *d)
{
    for (int i = 0; i < 30; i++) {
        desk_press(d, "left-ctrl left");
        desk_wait(d, 5);
    }
    return ndl_trace_row_of(desk_state(d).game);
}

static uint32_t automap_of(desk *d)
{
    desk_press(d, "tab");
    ndl_frame frame = desk_draw(d, 320, 200, 1);
    desk_press(d, "tab");
    frame.image.pixels += 10 * frame.image.pitch; // Without the message,
    frame.image.height = 150;                     // or the face.
    return ndl_image_crc32(&frame.image);
}

TEST(a_loaded_game_continues_identically_and_remembers_its_automap)
{
    desk *d = desk_open(freedoom_path("freedoom2"), NULL);
    desk_press(d, "f9");
    assert_contains(desk_state(d).message, "no quick save");
    desk_start(d, (ndl_rules){.map = 7, .skill = NDL_SKILL_BABY});
    desk_draw(d, 320, 200, 1);
    after_a_fight(d);
    uint32_t automap = automap_of(d);
    desk_press(d, "f6");
    ndl_trace_row expected = after_a_fight(d);
    desk_close(d);

    d = desk_open(freedoom_path("freedoom2"), NULL);
    desk_press(d, "f3 up enter");
    assert_int_equal(automap_of(d), automap);
    assert_string_equal(after_a_fight(d).text, expected.text);
    desk_close(d);
}

TEST(a_save_of_format_1_still_loads)
{
    desk *d = desk_open(FIXTURE_WAD, NULL);
    ndl_saved saved;
    ndl_error err;
    assert_ok(ndl_save_read(FIXTURE_SAVE, d->content, (ndl_listener){0}, &saved, &err));
    assert_string_equal(saved.title, "fixture");
    assert_int_equal(ndl_game_tic(saved.game), 12);
    assert_int_equal(first_player(saved.game)->health, 101);
    assert_true(saved.seen_lines[3] && !saved.seen_lines[1]);
    ndl_saved_free(&saved);
    desk_close(d);
}

TEST(a_save_names_the_wad_that_is_missing_changed_or_extra)
{
    const char *base = exit_room_wad("MAP01"), *mod = exit_room_wad("MAP02");
    desk *d = desk_open(base, mod);
    desk_start(d, (ndl_rules){0});
    desk_press(d, "f6");
    desk_close(d);

    const char *renamed = scratch_path("renamed.wad");
    require(rename(mod, renamed) == 0);
    sketch changed = sketch_two_rooms();
    const char *const cases[][2] = {
        {NULL, "needs MAP02.wad, which is not loaded"},
        {exit_room_wad("MAP03"), "needs MAP02.wad where MAP03.wad is loaded"},
        {sketch_save(&changed, "MAP02.wad"), "MAP02.wad has changed"},
        {renamed, ""},
    };
    sketch_free(&changed);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        d = desk_open(base, cases[i][0]);
        desk_press(d, "f9");
        assert_contains(desk_state(d).notice, cases[i][1]);
        assert_int_equal(desk_state(d).game != NULL, !*cases[i][1]);
        desk_close(d);
    }
    d = desk_open(FIXTURE_WAD, renamed);
    ndl_saved saved;
    ndl_error err;
    assert_int_not_equal(ndl_save_read(FIXTURE_SAVE, d->content, (ndl_listener){0}, &saved, &err),
                         NDL_OK);
    assert_contains(err.message, "saved without renamed.wad");
    desk_close(d);
}

static void assert_refused(const desk *d, const uint8_t *bytes, size_t size)
{
    ndl_saved saved;
    ndl_error err;
    const char *path = scratch_file("damaged.sav", bytes, size);
    assert_int_not_equal(ndl_save_read(path, d->content, (ndl_listener){0}, &saved, &err), NDL_OK);
    assert_contains(err.message, "damaged.sav: ");
}

TEST(a_save_that_is_altered_or_cut_short_is_refused_even_with_a_new_checksum)
{
    desk *d = desk_open(FIXTURE_WAD, NULL);
    ndl_buffer file = read_file(FIXTURE_SAVE);
    for (size_t at = 0; at < file.size; at += at < 150 ? 1 : 97) {
        file.data[at] ^= 1;
        assert_refused(d, file.data, file.size);
        file.data[at] ^= 1;
        uint8_t kept[4];
        if (at + 4 >= file.size)
            continue;
        memcpy(kept, file.data + at, 4);
        ndl_put_32(file.data + at, (uint32_t)crc32_z(0, file.data, at));
        assert_refused(d, file.data, at + 4);
        memcpy(file.data + at, kept, 4);
    }
    ndl_buffer_free(&file);
    desk_close(d);
}

TEST(a_save_that_cannot_be_written_is_explained_and_play_goes_on)
{
    desk *d = desk_open(FIXTURE_WAD, NULL);
    ndl_session_free(d->session);
    ndl_session_options options = {.save_folder = scratch_file("file", "", 0)};
    ndl_error err;
    assert_ok(ndl_session_create(d->content, &options, &d->session, &err));
    desk_start(d, (ndl_rules){0});
    desk_press(d, "f6");
    assert_contains(desk_state(d).notice, "file/quick.sav: cannot");
    desk_press(d, "space");
    desk_wait(d, 3);
    assert_int_equal(ndl_game_tic(desk_state(d).game), 3);
    desk_close(d);
}

static ndl_status load_and_save(void *content, ndl_error *err)
{
    ndl_saved saved;
    ndl_status status = ndl_save_read(FIXTURE_SAVE, content, (ndl_listener){0}, &saved, err);
    if (!status)
        status = ndl_save_write(scratch_path("again.sav"), content, &saved, err);
    ndl_saved_free(&saved);
    return status;
}

TEST(loading_and_saving_survive_failed_allocations)
{
    desk *d = desk_open(FIXTURE_WAD, NULL);
    assert_survives_failed_allocations(load_and_save, d->content);
    desk_close(d);
}

static const char *music_wad(void)
{
    ndl_lump lump = ndl_lump_of("D_RUNNIN", text_bytes("no song"));
    const char *path = wad_to_file(wad_of_lumps(&lump, 1), "music.wad");
    release_wads(NULL);
    return path;
}

TEST(saves_of_both_formats_load_beside_a_wad_that_changes_nothing_in_play)
{
    desk *d = desk_open(FIXTURE_WAD, music_wad());
    const char *const fixtures[] = {FIXTURE_SAVE, source_path("tests/play/fixtures/save-2.sav")};
    for (size_t i = 0; i < 2; i++) {
        ndl_saved saved;
        ndl_error err;
        assert_ok(ndl_save_read(fixtures[i], d->content, (ndl_listener){0}, &saved, &err));
        assert_int_equal(ndl_game_tic(saved.game), 12);
        ndl_saved_free(&saved);
    }
    desk_close(d);
}

typedef struct folder {
    char text[1024];
} folder;

// Also makes it.
static folder folder_for(const char *pwad)
{
    desk *d = desk_open(FIXTURE_WAD, pwad);
    folder f;
    ndl_save_folder(scratch_path("sets"), d->content, f.text, sizeof f.text);
    desk_reopen(d, (ndl_session_options){.save_folder = f.text});
    desk_start(d, (ndl_rules){0});
    desk_close(d);
    return f;
}

TEST(wads_share_a_folder_of_saves_only_if_they_play_the_same)
{
    folder alone = folder_for(NULL), mod = folder_for(exit_room_wad("MAP02"));
    assert_contains(mod.text, "sets/map02-");
    assert_string_not_equal(alone.text, mod.text);
    assert_string_equal(folder_for(music_wad()).text, alone.text);
    require(rename(exit_room_wad("MAP02"), scratch_path("other.wad")) == 0);
    assert_string_equal(folder_for(scratch_path("other.wad")).text, mod.text);
    sketch changed = exit_room("MAP02");
    changed.map.things[0].angle = 90;
    assert_string_not_equal(folder_for(sketch_save(&changed, "MAP02.wad")).text, mod.text);
    sketch_free(&changed);
}

TEST(a_save_in_the_old_folder_is_found_and_never_replaced)
{
    ndl_buffer old = read_file(FIXTURE_SAVE);
    const char *path = scratch_file("quick.sav", old.data, old.size);
    desk *d = desk_open(FIXTURE_WAD, NULL);
    desk_reopen(d, (ndl_session_options){.save_folder = scratch_path("new"),
                                         .old_save_folder = scratch_path("")});
    desk_press(d, "f9");
    desk_wait(d, 3);
    desk_press(d, "f6 f9");
    assert_int_equal(ndl_game_tic(desk_state(d).game), 15);
    assert_same_files(path, FIXTURE_SAVE);
    ndl_buffer_free(&old);
    desk_close(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_game_continues_identically_and_remembers_its_automap),
        cmocka_unit_test(a_save_of_format_1_still_loads),
        cmocka_unit_test(a_save_names_the_wad_that_is_missing_changed_or_extra),
        cmocka_unit_test(a_save_that_is_altered_or_cut_short_is_refused_even_with_a_new_checksum),
        cmocka_unit_test(a_save_that_cannot_be_written_is_explained_and_play_goes_on),
        cmocka_unit_test(loading_and_saving_survive_failed_allocations),
        cmocka_unit_test(saves_of_both_formats_load_beside_a_wad_that_changes_nothing_in_play),
        cmocka_unit_test(wads_share_a_folder_of_saves_only_if_they_play_the_same),
        cmocka_unit_test(a_save_in_the_old_folder_is_found_and_never_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

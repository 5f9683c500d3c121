// The program itself: in a real window, and with SDL's stand-ins for screen and speaker.
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

#include "build/building.h"
#include "nodeline/file.h"
#include "nodeline/save.h"
#include "platform/folders.h"
#include "play/desk.h"
#include "play/x_display.h"

enum { START_X = 64 * NDL_UNIT, START_BULLETS = 50 };

#define FREEDOOM "-iwad", freedoom_path("freedoom2")

static ndl_saved await_save(running_game *game, const desk *d, const char *path)
{
    for (int turns = 0; !file_exists(path);)
        keep_waiting(game, path, &turns);
    ndl_saved saved;
    ndl_error err;
    assert_ok(ndl_save_read(path, d->content, (ndl_listener){0}, &saved, &err));
    return saved;
}

// How the game stands, by way of a quick save.
static ndl_saved look_in(running_game *game, const desk *d)
{
    const char *path = scratch_path("saves/quick.sav");
    remove(path);
    xdotool(game, "key", "F6");
    return await_save(game, d, path);
}

static void hold_key_until(running_game *game, const desk *d, const char *key,
                           bool (*is_done)(const ndl_game *))
{
    xdotool(game, "keydown", key);
    bool done = false;
    for (int turns = 0; !done; keep_waiting(game, key, &turns)) {
        ndl_saved saved = look_in(game, d);
        done = is_done(saved.game);
        ndl_saved_free(&saved);
    }
    xdotool(game, "keyup", key);
}

static bool has_backed_away(const ndl_game *game)
{
    return first_body(game)->x < START_X - 16 * NDL_UNIT;
}

static bool has_fired(const ndl_game *game)
{
    return first_player(game)->ammo[NDL_AMMO_BULLETS] < START_BULLETS;
}

static void turn_with_the_mouse(running_game *game, const desk *d)
{
    bool has_turned = false;
    for (int turns = 0; !has_turned; keep_waiting(game, "a turn", &turns)) {
        xdotool(game, "mousemove_relative", "5", "0");
        ndl_saved saved = look_in(game, d);
        has_turned = first_body(saved.game)->angle != 0;
        ndl_saved_free(&saved);
    }
}

TEST(real_keys_start_a_game_move_fire_open_the_map_save_load_and_finish_a_level)
{
    start_display();
    const char *map = exit_room_wad("MAP01");
    desk *d = desk_open(freedoom_path("freedoom2"), map);
    running_game game =
        start_nodeline("play", FREEDOOM, "-file", map, "-savedir", scratch_path("saves"),
                       "--classic", "-width", "320", "-height", "240", "-nomusic");
    await_title(&game, "Nodeline");
    xdotool(&game, "key", "Escape", "Return", "Down", "Return");
    await_title(&game, "Nodeline - MAP01");
    hold_key_until(&game, d, "s", has_backed_away);
    hold_key_until(&game, d, "Control_L", has_fired);
    xdotool(&game, "key", "Tab");
    await_title(&game, "Nodeline - MAP01 (automap)");

    xdotool(&game, "key", "Tab", "Escape", "s", "Return", "Down", "Return", "h", "i", "Return");
    ndl_saved saved = await_save(&game, d, scratch_path("saves/slot1.sav"));
    assert_string_equal(saved.title, "hi");
    assert_int_equal(ndl_game_rules(saved.game)->skill, NDL_SKILL_HARD);
    ndl_saved_free(&saved);

    xdotool(&game, "keydown", "w");
    await_title(&game, "Nodeline - MAP01 (intermission)");
    xdotool(&game, "keyup", "w", "key", "F3", "Down", "Return");
    await_title(&game, "Nodeline - MAP01");
    saved = look_in(&game, d);
    assert_true(has_backed_away(saved.game) && has_fired(saved.game));
    ndl_saved_free(&saved);
    turn_with_the_mouse(&game, d);

    xdotool(&game, "key", "F11", "F10", "y");
    assert_int_equal(end_game(&game, 0), 0);
    ndl_settings settings;
    ndl_error err;
    assert_ok(ndl_settings_load(scratch_path("config/nodeline/settings.cfg"), &settings, &err));
    assert_int_equal(settings.gamma, 1);
    assert_int_equal(settings.classic, 0);
    desk_close(d);
}

TEST(sigterm_finishes_a_recording_and_a_damaged_settings_file_is_left_alone)
{
    start_display();
    const char *map = exit_room_wad("MAP07"),
               *config = scratch_file("bad.cfg", "gamma = bright\n", 15);
    running_game game =
        start_nodeline("play", FREEDOOM, map, "-warp", "07", "-record", scratch_path("run"),
                       "-config", config, "-width", "480", "-height", "200", "-nosound");
    await_title(&game, "Nodeline - MAP07");
    xdotool(&game, "key", "F11", "keydown", "w");
    await_title(&game, "Nodeline - MAP07 (intermission)");
    xdotool(&game, "keyup", "w");
    assert_int_equal(end_game(&game, SIGTERM), 0);

    run_result replay = run_nodeline("demo", scratch_path("run.lmp"), "--iwad",
                                     freedoom_path("freedoom2"), "--file", map, "--expect-exit");
    assert_int_equal(replay.status, 0);
    ndl_buffer messages = read_file(game.messages), kept = read_file(config);
    assert_contains((const char *)messages.data, "bad.cfg: line 1: gamma");
    assert_string_equal(kept.data, "gamma = bright\n");
    ndl_buffer_free(&messages);
    ndl_buffer_free(&kept);
}

// One player runs forward on MAP01.
static const char *short_demo(void)
{
    return demo_of_stretches(
        "short.lmp", (stretch[]){{20, {.forward = RUN_SPEED, .buttons = NDL_BUTTON_FIRE}}, {0}});
}

TEST(without_a_speaker_or_a_soundfont_it_says_so_once_and_plays_on)
{
    isolate_games();
    short_demo();
    const char *config = scratch_file("font.cfg", "soundfont = none.sf2\nclassic = on", 33);
    const char *const drivers[] = {"none", "dummy"}, *const said[] = {"without sound",
                                                                      "OPL music instead"};
    for (size_t i = 0; i < 2; i++) {
        setenv("SDL_AUDIODRIVER", drivers[i], 1);
        run_result result =
            run_nodeline("play", FREEDOOM, "-config", config, "-timedemo", scratch_path("short"));
        assert_int_equal(result.status, 0);
        assert_contains(result.out, "20 frames");
        assert_contains(result.err, said[i]);
        assert_string_equal(strchr(result.err, '\n'), "\n");
    }
}

TEST(bad_flags_are_refused_by_name)
{
    isolate_games();
    const char *const cases[][3] = {
        {"-wrap", "1", "no flag -wrap"},        {"-skill", "6", "from 1 to 5"},
        {"-warp", "first", "takes a map"},      {"-warp", "77", "MAP77"},
        {"-deh", "no.deh", "no.deh"},           {"-loadgame", "3", "slot3.sav"},
        {"-playdemo", "nothing", "nothing"},    {"-record", "/no/such/folder/run", "run.lmp"},
        {"-nosound", "-iwad", "needs a value"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        run_result result = run_nodeline("play", FREEDOOM, cases[i][0], cases[i][1]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, cases[i][2]);
    }
}

TEST(an_editors_command_line_starts_on_its_map)
{
    start_display();
    const char *map = exit_room_wad("E2M3"), *iwad = freedoom_path("freedoom1");
    const char *const warps[][3] = {{"-warp", "2", "3"}, {"+map", "e2m3", "-fast"}};
    for (size_t i = 0; i < 2; i++) {
        running_game game =
            start_nodeline("play", "-IWAD", iwad, "-merge", map, "-complevel", "2", "-skill", "4",
                           warps[i][0], warps[i][1], warps[i][2], "-window", "-nosound");
        await_title(&game, "Nodeline - E2M3");
        assert_int_equal(end_game(&game, SIGINT), 0);
    }
}

TEST(a_demo_gives_shots_and_counts_its_frames)
{
    const char *first = scratch_path("first.png"), *last = scratch_path("last.png");
    run_result result =
        run_nodeline("demo", "--shot", "1", first, short_demo(), "--shot", "20", last, "--iwad",
                     freedoom_path("freedoom2"), "--size", "100x50", "--timedemo", "--json");
    json_t *report = parse_report(result.out);
    json_t *demo = json_array_get(json_object_get(report, "demos"), 0);
    assert_int_equal(json_integer_value(json_object_get(demo, "frames")), 20);
    json_decref(report);
    ndl_buffer a = read_file(first), b = read_file(last);
    assert_memory_equal(a.data + 12, "IHDR\0\0\0\144\0\0\0\62", 12);
    assert_true(a.size != b.size || memcmp(a.data, b.data, a.size) != 0);
    ndl_buffer_free(&a);
    ndl_buffer_free(&b);

    result = run_nodeline("demo", short_demo(), "--shot", "21", last, "--iwad",
                          freedoom_path("freedoom2"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "no tic 21");
}

TEST(a_video_has_each_tics_picture_and_sound)
{
    isolate_games();
    const char *probe = installed_program("ffprobe"), *video = scratch_path("-a b:c.mov");
    const char *iwad = freedoom_path("freedoom2");
    assert_int_equal(
        run_nodeline("demo", short_demo(), "--iwad", iwad, "--size", "161x99", "--video", video)
            .status,
        0);
    run_result facts =
        run_program((const char *[]){probe, "-v", "error", "-of", "compact", "-show_entries",
                                     "stream=width,nb_frames,duration,channels", video, NULL});
    assert_contains(facts.out, "width=162|duration=0.571429|nb_frames=20");
    assert_contains(facts.out, "channels=2|duration=0.57");

    const char *unknown = scratch_file("old.unknown", "old", 3);
    assert_int_equal(run_nodeline("demo", short_demo(), "--iwad", iwad, "--video", unknown).status,
                     2);
    assert_same_files(unknown, scratch_file("copy", "old", 3));
}

// Plays a demo of 20 tics with no screen.
#define time_demo(...) \
    run_nodeline("play", FREEDOOM, "-nosound", "-nodraw", "-timedemo", short_demo(), __VA_ARGS__)

static void put_in_autoload(const char *folder, const char *name, const char *text)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/%s", scratch_path("data/nodeline/autoload"), folder, name);
    ndl_make_folders_for(path);
    ndl_error err;
    assert_ok(ndl_file_write(path, text_bytes(text), &err));
}

TEST(autoload_folders_count_for_all_games_one_iwad_or_one_pwad)
{
    isolate_games();
    static const char *const folders[] = {"all-all",   "doom2-all", "FREEDOOM2.WAD",
                                          "map01.wad", "doom1-all", "map02.wad"};
    for (size_t i = 0; i < 6; i++)
        put_in_autoload(folders[i], "odd.deh", "Thing 1\nNo such field = 1\n");
    run_result result = time_demo(exit_room_wad("MAP01"));
    for (size_t i = 0; i < 6; i++)
        assert_int_equal(strstr(result.err, folders[i]) != NULL, i < 4);
    assert_string_equal(time_demo("-noautoload").err, "");
    assert_string_equal(time_demo("--classic").err, "");
    require(rename(scratch_path("data/nodeline/autoload"), scratch_path("unloaded")) == 0);
}

TEST(skipsec_leaves_out_the_start_and_endoom_follows_if_it_is_wanted)
{
    isolate_games();
    assert_contains(time_demo("-skipsec", "0:00.2").out, "14 frames");
    assert_contains(time_demo("-skipsec", "-0.2").out, "8 frames");
    assert_contains(time_demo("-skipsec", "soon").err, "takes a time");
    assert_contains(time_demo("-config", scratch_file("endoom.cfg", "endoom = on", 11)).out,
                    "\u2588\u2588");
}

TEST(flags_come_from_response_files_and_choose_the_rules)
{
    start_display();
    const char text[] = "\xEF\xBB\xBF-complevel MBF21\r\n-warp \"1\"  -pistolstart "
                        "-solo-net\r\n-skill 0 -NoSound -dogs 2";
    char word[4096];
    snprintf(word, sizeof word, "@%s", scratch_file("flags.rsp", text, sizeof text - 1));
    remove(scratch_path("saves/auto.sav"));
    running_game game = start_nodeline("play", FREEDOOM, word, "-savedir", scratch_path("saves"));
    desk *d = desk_open(freedoom_path("freedoom2"), NULL);
    ndl_saved saved = await_save(&game, d, scratch_path("saves/auto.sav"));
    const ndl_rules *rules = ndl_game_rules(saved.game);
    assert_true(rules->complevel == NDL_COMPLEVEL_MBF21 && rules->pistol_start && rules->solo_net &&
                rules->no_things);
    assert_int_equal(rules->options.values[NDL_OPTION_PLAYER_HELPERS], 2);
    await_title(&game, "Nodeline - MAP01");
    assert_int_equal(end_game(&game, SIGTERM), 0);
    ndl_saved_free(&saved);
    desk_close(d);
}

TEST(a_game_is_chosen_with_the_pointer_and_cheats_work_on_a_russian_keyboard)
{
    start_display();
    const char *layout = installed_program("setxkbmap");
    char games[8192];
    snprintf(games, sizeof games, "%s:%s", freedoom_path("freedoom2"), freedoom_path("freedoom1"));
    setenv("DOOMWADPATH", games, 1);
    running_game game = start_nodeline("play", "-nosound", "-width", "640", "-height", "480");
    await_title(&game, "Nodeline (menu)");
    unsetenv("DOOMWADPATH");
    xdotool(&game, "mousemove", "--window", game.window, "300", "176", "click", "1");
    game.window[0] = '\0';
    await_title(&game, "Nodeline");
    xdotool(&game, "key", "Escape", "Return", "Return", "Return");
    await_title(&game, "Nodeline - E1M1");
    require(run_program((const char *[]){layout, "ru", NULL}).status == 0);
    // The places of i, d, c, l, e, v, 2 and 3.
    xdotool(&game, "key", "31", "40", "54", "46", "26", "55", "11", "12");
    await_title(&game, "Nodeline - E2M3");
    require(run_program((const char *[]){layout, "us", NULL}).status == 0);
    assert_int_equal(end_game(&game, SIGTERM), 0);
}

TEST(recordfromto_plays_on_from_a_demos_end)
{
    start_display();
    const char *longer = scratch_path("longer.lmp");
    running_game game =
        start_nodeline("play", FREEDOOM, "-nosound", "-recordfromto", short_demo(), longer);
    await_title(&game, "Nodeline - MAP01");
    xdotool(&game, "key", "Tab");
    await_title(&game, "Nodeline - MAP01 (automap)");
    assert_int_equal(end_game(&game, SIGTERM), 0);
    ndl_buffer old = read_file(short_demo()), new = read_file(longer);
    assert_true(new.size >= old.size);
    assert_memory_equal(new.data, old.data, old.size - 1);
    ndl_buffer_free(&old);
    ndl_buffer_free(&new);
}

static void drop(running_game *game, const char *path)
{
#ifdef DROP_FILE
    assert_int_equal(run_program((const char *[]){DROP_FILE, game->window, path, NULL}).status, 0);
#else
    (void)path;
    end_game(game, SIGTERM);
    printf("skipped: Xlib is not installed\n");
    skip();
#endif
}

TEST(a_wad_or_demo_that_is_dropped_opens_and_a_bad_one_changes_nothing)
{
    start_display();
    freedoom_path("freedoom1");
    running_game game = start_nodeline("play", FREEDOOM, "-nosound", "-warp", "3");
    await_title(&game, "Nodeline - MAP03");
    drop(&game, scratch_file("bad.wad", "PWAD", 4));
    xdotool(&game, "key", "Tab");
    await_title(&game, "Nodeline - MAP03 (automap)");
    drop(&game, demo_of_stretches("wait.lmp", (stretch[]){{9000, {0}}, {0}}));
    await_title(&game, "Nodeline - MAP01 (demo)");
    drop(&game, exit_room_wad("E1M1"));
    await_title(&game, "Nodeline");
    xdotool(&game, "key", "Escape", "Return", "Return", "Return", "keydown", "w");
    await_title(&game, "Nodeline - E1M1 (intermission)");
    xdotool(&game, "keyup", "w");
    assert_int_equal(end_game(&game, SIGTERM), 0);
    ndl_buffer messages = read_file(game.messages);
    assert_contains((const char *)messages.data, "bad.wad");
    ndl_buffer_free(&messages);
}

TEST(a_resting_pointer_chooses_nothing_when_a_menu_opens)
{
    start_display();
    const char *map = exit_room_wad("MAP01");
    desk *d = desk_open(freedoom_path("freedoom2"), map);
    running_game game =
        start_nodeline("play", FREEDOOM, "-file", map, "-savedir", scratch_path("rest"), "-width",
                       "640", "-height", "400", "-nosound");
    await_title(&game, "Nodeline");
    xdotool(&game, "mousemove", "--window", game.window, "320", "200", "sleep", "0.2");
    xdotool(&game, "key", "Escape", "Return", "Return");
    await_title(&game, "Nodeline - MAP01");
    xdotool(&game, "sleep", "0.2", "key", "F2");
    await_title(&game, "Nodeline - MAP01 (menu)");
    xdotool(&game, "sleep", "0.2", "key", "Return", "a", "Return");
    ndl_saved saved = await_save(&game, d, scratch_path("rest/slot0.sav"));
    assert_string_equal(saved.title, "a");
    ndl_saved_free(&saved);
    assert_int_equal(end_game(&game, SIGTERM), 0);
    desk_close(d);
}

TEST(an_interrupted_video_does_not_wait_for_ffmpeg)
{
    isolate_games();
    const char *iwad = freedoom_path("freedoom2");
    const char script[] = "#!/bin/sh\nhead -c 100000 >/dev/null\nkill -INT $PPID\n"
                          "cat >/dev/null\n: >\"$0.finished\"\n";
    require(chmod(scratch_file("ffmpeg", script, sizeof script - 1), 0755) == 0);
    const char *command = "PATH=\"$1:$PATH\" exec \"$0\" demo DEMO1 --iwad \"$2\" --size 320x200 "
                          "--video \"$1/cut.mp4\"";
    run_result run = run_program(
        (const char *[]){"sh", "-c", command, PROGRAM_PATH, scratch_path("."), iwad, NULL});
    assert_int_equal(run.status, 128 + SIGINT);
    assert_false(file_exists(scratch_path("ffmpeg.finished")));
    assert_false(file_exists(scratch_path("cut.mp4")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            real_keys_start_a_game_move_fire_open_the_map_save_load_and_finish_a_level),
        cmocka_unit_test(sigterm_finishes_a_recording_and_a_damaged_settings_file_is_left_alone),
        cmocka_unit_test(without_a_speaker_or_a_soundfont_it_says_so_once_and_plays_on),
        cmocka_unit_test(bad_flags_are_refused_by_name),
        cmocka_unit_test(an_editors_command_line_starts_on_its_map),
        cmocka_unit_test(a_demo_gives_shots_and_counts_its_frames),
        cmocka_unit_test(a_video_has_each_tics_picture_and_sound),
        cmocka_unit_test(autoload_folders_count_for_all_games_one_iwad_or_one_pwad),
        cmocka_unit_test(skipsec_leaves_out_the_start_and_endoom_follows_if_it_is_wanted),
        cmocka_unit_test(flags_come_from_response_files_and_choose_the_rules),
        cmocka_unit_test(a_game_is_chosen_with_the_pointer_and_cheats_work_on_a_russian_keyboard),
        cmocka_unit_test(recordfromto_plays_on_from_a_demos_end),
        cmocka_unit_test(a_wad_or_demo_that_is_dropped_opens_and_a_bad_one_changes_nothing),
        cmocka_unit_test(a_resting_pointer_chooses_nothing_when_a_menu_opens),
        cmocka_unit_test(an_interrupted_video_does_not_wait_for_ffmpeg),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

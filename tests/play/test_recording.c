// What a session records, played by other engines.
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/fixed.h"
#include "build/building.h"
#include "play/desk.h"

enum { MONSTERS = 4, EXIT = 52, COUNTS_PER_TURN = 8192 };
static const point goal = {900, 900};

// As MAP01 and MAP02, with a long par time that DSDA-Doom counts up to and the original does not.
static const char *save_twice(const sketch *s)
{
    static const char patch[] = "[PARS]\npar 1 3000\n";
    const char *path = scratch_path("hall.wad");
    ndl_wad *wad;
    ndl_error err;
    assert_ok(ndl_wad_open(sketch_save(s, "one.wad"), NULL, &wad, &err));
    ndl_lump lumps[2 * NDL_MAP_LUMP_COUNT];
    uint32_t count = 0;
    for (; count < 2 * wad->lump_count; count++)
        lumps[count] = wad->lumps[count % wad->lump_count];
    lumps[wad->lump_count] = ndl_lump_of("MAP02", wad->lumps[0].bytes);
    lumps[count++] = ndl_lump_of("DEHACKED", (ndl_bytes){(const uint8_t *)patch, sizeof patch - 1});
    assert_ok(ndl_wad_save(path, false, lumps, count, &err));
    ndl_wad_close(wad);
    return path;
}

// A hall with four zombies, and a small exit that only a player in sync would find.
static const char *hall(void)
{
    sketch s = sketch_new();
    int floor = sketch_sector(&s, 0, 128), pad = sketch_sector(&s, 0, 128);
    sketch_box(&s, (point){0, 0}, (point){1024, 1024}, floor, NO_SECTOR);
    int first = sketch_box(&s, (point){goal.x - 8, goal.y - 8}, (point){goal.x + 8, goal.y + 8},
                           pad, floor);
    for (int i = 0; i < 4; i++)
        s.map.lines[first + i].special = EXIT;
    sketch_thing(&s, (point){100, 100}, 1);
    for (int i = 0; i < MONSTERS; i++)
        sketch_thing(&s, (point){900 - 200 * i, 200 + 200 * i}, ZOMBIEMAN);
    const char *path = save_twice(&s);
    sketch_free(&s);
    require(run_nodeline("build", path, "-o", path).status == 0);
    return path;
}

// Turns with the mouse to the first monster alive and fires, or else walks to the exit.
static void act(desk *d)
{
    const ndl_game *game = desk_state(d).game;
    uint32_t count;
    const ndl_object *body = first_body(game),
                     *objects = ndl_world_objects(ndl_game_world(game), &count);
    ndl_vertex aim = {goal.x * NDL_UNIT, goal.y * NDL_UNIT};
    bool fights = false;
    for (const ndl_object *o = objects; o < objects + count && !fights; o++) {
        fights = o->slot_use == NDL_SLOT_LIVE && o->type == NDL_THING_ZOMBIEMAN && o->health > 0;
        aim = fights ? (ndl_vertex){o->x, o->y} : aim;
    }
    int32_t turn = (int32_t)(body->angle - ndl_direction(aim.x - body->x, aim.y - body->y));
    ndl_session_input(
        d->session,
        &(ndl_input){.kind = NDL_INPUT_MOUSE, .x = turn / (int32_t)(UINT32_MAX / COUNTS_PER_TURN)});
    desk_press(d, !fights                        ? "w left-shift"
                  : ndl_game_tic(game) % 40 < 20 ? "left-ctrl a"
                                                 : "left-ctrl d");
}

// The run is interrupted by a menu, a pause and a save.
static void finish_level(desk *d)
{
    for (int tic = 0; desk_state(d).screen == NDL_SCREEN_LEVEL; tic++) {
        require(tic < 3000);
        if (tic % 100 == 50) {
            desk_press(d, "escape");
            desk_wait(d, 7);
            desk_press(d, "escape pause");
            desk_wait(d, 7);
            desk_press(d, tic == 50 ? "pause f6" : "pause");
        }
        act(d);
        desk_wait(d, 1);
    }
}

// Returns the second level's time.
static uint32_t record_run(const char *wad, const char *path, bool longtics)
{
    desk *d = desk_open(freedoom_path("freedoom2"), wad);
    ndl_error err;
    remove(path); // A recording never replaces a demo.
    assert_ok(ndl_session_record(d->session, &(ndl_rules){.skill = NDL_SKILL_BABY}, path, longtics,
                                 &err));
    finish_level(d);
    desk_wait(d, 500);
    assert_int_equal(ndl_game_phase(desk_state(d).game), NDL_PHASE_TALLY);
    desk_press(d, "space");
    desk_wait(d, 15);
    assert_string_equal(desk_state(d).map.text, "MAP02");
    finish_level(d);
    desk_wait(d, 5);
    assert_int_equal(first_player(desk_state(d).game)->score.kills, MONSTERS);
    uint32_t time = ndl_world_status(ndl_game_world(desk_state(d).game))->time;
    assert_ok(ndl_session_end_recording(d->session, &err));
    desk_close(d);
    return time;
}

// Returns what the engine wrote in levelstat.txt.
static ndl_buffer play_in(const char *engine, const char *wad, const char *demo,
                          const char *const *flags)
{
    require(chdir(scratch_path("")) == 0);
    remove("levelstat.txt");
    setenv("HOME", scratch_path(""), 1);
    setenv("XDG_DATA_HOME", scratch_path(""), 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    run_program((const char *[]){engine, "-iwad", freedoom_path("freedoom2"), "-file", wad,
                                 "-nosound", "-nodraw", "-timedemo", demo, flags[0], flags[1],
                                 flags[2], NULL});
    return read_file("levelstat.txt");
}

TEST(recordings_stay_in_sync_in_chocolate_doom)
{
    const char *engine = installed_program("chocolate-doom"), *wad = hall(),
               *demo = scratch_path("a.lmp");
    for (int longtics = 0; longtics < 2; longtics++) {
        uint32_t seconds = record_run(wad, demo, longtics) / NDL_TICS_PER_SECOND;
        char time[32];
        snprintf(time, sizeof time, "Time: %u:%02u", seconds / 60, seconds % 60);
        ndl_buffer stats =
            play_in(engine, wad, demo, (const char *[]){"-statdump", "levelstat.txt", "-nogui"});
        const char *second = strstr((const char *)stats.data, "MAP02");
        require(second);
        assert_contains(second, time);
        assert_contains(second, "Kills: 4 / 4");
        ndl_buffer_free(&stats);
    }
}

TEST(recordings_stay_in_sync_in_dsda_doom)
{
    const char *engine = installed_program("dsda-doom"), *wad = hall(),
               *demo = scratch_path("a.lmp");
    for (int longtics = 0; longtics < 2; longtics++) {
        long hundredths = lround(record_run(wad, demo, longtics) * 100.0 / NDL_TICS_PER_SECOND);
        char time[64];
        snprintf(time, sizeof time, "MAP02 - %ld:%02ld.%02ld", hundredths / 6000,
                 hundredths / 100 % 60, hundredths % 100);
        ndl_buffer stats = play_in(engine, wad, demo, (const char *[]){"-levelstat", NULL, NULL});
        assert_contains((const char *)stats.data, time);
        assert_contains(strstr((const char *)stats.data, time), "K: 4/4");
        ndl_buffer_free(&stats);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recordings_stay_in_sync_in_chocolate_doom),
        cmocka_unit_test(recordings_stay_in_sync_in_dsda_doom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

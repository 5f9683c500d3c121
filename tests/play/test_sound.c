// What comes out of the speaker, caught by SDL's driver that writes to a file.
#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "base/reader.h"
#include "build/building.h"
#include "play/desk.h"
#include "play/x_display.h"

enum { RATE = NDL_AUDIO_RATE, FRAME_SIZE = 4, AUDIBLE = 30, MOST_SECONDS = 8 };

#define TURN 6.283185307179586
#define FIRST_MAP "-iwad", freedoom_path("freedoom2"), "-warp", "1", "-nomonsters"
#define NODELINE PROGRAM_PATH, "play", "--classic", "-width", "320", "-height", "200"

// In mono, from the first sound on.
typedef struct tape {
    float values[MOST_SECONDS * RATE];
    char messages[1024];
} tape;

// The caller frees the tape.
static tape *listen_to(size_t seconds, const char *const *argv)
{
    const char *path = scratch_path("speaker.raw");
    remove(path);
    isolate_games();
    setenv("HOME", scratch_path(""), 1);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", path, 1);
    setenv("SDL_DISKAUDIODELAY", "4", 1);
    running_game game = launch_game(argv);
    ndl_buffer sound = {0};
    size_t start = 0;
    for (int turns = 0; sound.size < start + seconds * RATE * FRAME_SIZE;
         keep_waiting(&game, "sound", &turns)) {
        if (turns % 8 || !file_exists(path))
            continue;
        ndl_buffer_free(&sound);
        sound = read_file(path);
        while (start + FRAME_SIZE <= sound.size && abs(ndl_i16_at(sound.data + start)) < AUDIBLE)
            start += FRAME_SIZE;
    }
    end_game(&game, SIGKILL);
    tape *t = calloc(1, sizeof *t);
    require(t);
    for (size_t i = 0; i < seconds * RATE; i++, start += FRAME_SIZE)
        t->values[i] =
            (float)(ndl_i16_at(sound.data + start) + ndl_i16_at(sound.data + start + 2)) / 65536;
    ndl_buffer messages = read_file(game.messages);
    snprintf(t->messages, sizeof t->messages, "%s", messages.data);
    ndl_buffer_free(&messages);
    ndl_buffer_free(&sound);
    return t;
}

#define listen(seconds, ...) listen_to(seconds, (const char *const[]){__VA_ARGS__, NULL})

// The power of one pitch in a tenth of a second.
static double power_of(const tape *t, int tenth, double hertz)
{
    enum { SIZE = RATE / 10 };
    double last = 0, before = 0, twice_cosine = 2 * cos(TURN * hertz / RATE);
    for (int i = 0; i < SIZE; i++) {
        double next = t->values[tenth * SIZE + i] * (1 - fabs(2.0 * i / SIZE - 1)) +
                      twice_cosine * last - before;
        before = last;
        last = next;
    }
    return (last * last + before * before - twice_cosine * last * before) / SIZE / SIZE;
}

static double decibels_of(const tape *t)
{
    double sum = 0, squares = 0, count = MOST_SECONDS * RATE;
    for (size_t i = 0; i < MOST_SECONDS * RATE; i++) {
        sum += t->values[i];
        squares += t->values[i] * t->values[i];
    }
    return 10 * log10(squares / count - sum * sum / count / count);
}

// The correlation of two spectrograms, with the second moved in pitch and in time.
static double likeness(const tape *a, const tape *b, double cents, int tenths_late)
{
    double x = 0, y = 0, xx = 0, yy = 0, xy = 0, n = 0;
    for (int tenth = 0; tenth < 10 * MOST_SECONDS - 1; tenth++) {
        for (int key = 0; key < 72; key++, n++) {
            double hertz = 110 * exp2(key / 12.0);
            double u = pow(power_of(a, tenth, hertz), 0.25),
                   v = pow(power_of(b, tenth + tenths_late, hertz * exp2(cents / 1200)), 0.25);
            x += u, y += v, xx += u * u, yy += v * v, xy += u * v;
        }
    }
    return (n * xy - x * y) / sqrt((n * xx - x * x) * (n * yy - y * y));
}

static const char *config_of(const char *name, const char *text)
{
    return scratch_file(name, text, strlen(text));
}

TEST(opl_music_is_like_chocolate_dooms_in_pitch_timing_and_spectrum)
{
    tape *theirs =
        listen(MOST_SECONDS, installed_program("chocolate-doom"), FIRST_MAP, "-nosfx", "-nogui",
               "-config", config_of("chocolate.cfg", "music_volume 15\nsnd_musicdevice 3\n"));
    tape *ours = listen(MOST_SECONDS, NODELINE, FIRST_MAP, "-nosfx", "-config",
                        config_of("opl.cfg", "synthesiser = OPL2"));
    double in_place = likeness(theirs, ours, 0, 0);
    assert_true(in_place > 0.85);
    assert_true(in_place > likeness(theirs, ours, 10, 0) &&
                in_place > likeness(theirs, ours, -10, 0));
    assert_true(in_place > likeness(theirs, ours, 0, 1) + 0.1);
    free(theirs);
    free(ours);
}

TEST(music_is_as_loud_as_woofs_at_the_usual_volumes)
{
    const char *woof = installed_program("woof");
    if (!file_exists("/usr/share/sounds/sf2/TimGM6mb.sf2") ||
        !strstr(run_nodeline("--version").out, " music")) {
        printf("skipped: FluidSynth or its soundfont is not installed\n");
        skip();
    }
    tape *theirs = listen(MOST_SECONDS, woof, FIRST_MAP, "-nosfx", "-nogui");
    tape *ours = listen(MOST_SECONDS, NODELINE, FIRST_MAP, "-nosfx");
    assert_true(fabs(decibels_of(theirs) - decibels_of(ours)) < 2);
    free(theirs);
    free(ours);
}

static const char *wad_with(const char *name, ndl_bytes bytes)
{
    ndl_lump lump = ndl_lump_of(name, bytes);
    ndl_error err;
    assert_ok(ndl_wad_save(scratch_path("sound.wad"), false, &lump, 1, &err));
    return scratch_path("sound.wad");
}

static void need_part(const char *part)
{
    if (!strstr(run_nodeline("--version").out, part)) {
        printf("skipped: built without %s\n", part);
        skip();
    }
}

// Half a second each of 440, 880 and 660 Hz, of which the second is tagged as the loop.
static const char *tones_wad(const char *lump, const char *file, const char *rate)
{
    need_part("recordings");
    const char *path = scratch_path(file);
    require(
        run_program(
            (const char *[]){
                installed_program("ffmpeg"), "-y", "-f", "lavfi", "-i",
                "aevalsrc=sin(2*PI*t*if(lt(t\\,0.5)\\,440\\,if(lt(t\\,1)\\,880\\,660)))/2:d=1.5",
                "-ar", rate, "-metadata", "LOOP_START=0:00.5", "-metadata", "LoopEnd=1.0", path,
                NULL})
            .status == 0);
    ndl_buffer bytes = read_file(path);
    path = wad_with(lump, ndl_buffer_bytes(bytes));
    ndl_buffer_free(&bytes);
    return path;
}

static void assert_pitch(const tape *t, int tenth, double hertz)
{
    assert_true(power_of(t, tenth, hertz) > 1e-5);
    assert_true(power_of(t, tenth, hertz) >
                10 * (power_of(t, tenth, hertz * 1.06) + power_of(t, tenth, hertz / 1.06)));
}

TEST(recorded_music_plays_at_its_pitch_and_goes_round_its_loop)
{
    static const char *const kinds[][2] = {{"a.ogg", "44100"},
                                           {"a.opus", "48000"},
                                           {"a.flac", "22050"},
                                           {"a.mp3", "32000"},
                                           {"a.wav", "96000"}};
    for (size_t i = 0; i < 5; i++) {
        tape *t = listen(2, NODELINE, FIRST_MAP, "-nosfx", "-file",
                         tones_wad("D_RUNNIN", kinds[i][0], kinds[i][1]));
        bool has_tags = i < 4;
        assert_pitch(t, 2, 440);
        assert_pitch(t, 7, 880);
        assert_pitch(t, 12, has_tags ? 880 : 660);
        assert_pitch(t, 17, has_tags ? 880 : 440);
        free(t);
    }
}

TEST(an_effect_may_be_a_recording)
{
    const char *demo = demo_of_stretches(
        "shot.lmp", (stretch[]){{20, {.buttons = NDL_BUTTON_FIRE}}, {9000, {0}}, {0}});
    tape *t = listen(2, NODELINE, FIRST_MAP, "-nomusic", "-playdemo", demo, "-file",
                     tones_wad("DSPISTOL", "b.ogg", "48000"));
    assert_pitch(t, 2, 440);
    assert_pitch(t, 12, 660);
    free(t);
}

// A ProTracker module: a square wave of 32 samples, at the period of middle C.
TEST(tracker_music_plays)
{
    enum { SAMPLE_AT = 20 + 22, ORDERS_AT = 950, PATTERN_AT = 1084, WAVE_AT = PATTERN_AT + 1024 };
    need_part("trackers");
    uint8_t module[WAVE_AT + 32] = {
        [SAMPLE_AT + 1] = 16,   0,   64,  0,   0, 0,   16, [ORDERS_AT] = 1,
        [PATTERN_AT - 4] = 'M', '.', 'K', '.', 1, 172, 16};
    memset(module + WAVE_AT, 100, 16);
    memset(module + WAVE_AT + 16, -100, 16);
    tape *t = listen(1, NODELINE, FIRST_MAP, "-nosfx", "-file",
                     wad_with("D_RUNNIN", (ndl_bytes){module, sizeof module}));
    assert_pitch(t, 5, 3546895.0 / 428 / 32);
    free(t);
}

TEST(mus_plays_through_either_synthesiser)
{
    // An organ holds middle C.
    static const uint8_t score[] = {'M', 'U', 'S', 0x1A, 9, 0,  16,   0,    1,   0,    0, 0,   0,
                                    0,   0,   0,   0x40, 0, 19, 0x90, 0xBC, 127, 0x8F, 0, 0x60};
    for (int is_opl = 0; is_opl < 2; is_opl++) {
        tape *t = listen(1, NODELINE, FIRST_MAP, "-nosfx", "-config",
                         config_of("mus.cfg", is_opl ? "synthesiser = opl3" : ""), "-file",
                         wad_with("D_RUNNIN", (ndl_bytes){score, sizeof score}));
        double loudest = 130.81;
        for (int times = 2; times <= 8; times *= 2)
            loudest =
                power_of(t, 5, 130.81 * times) > power_of(t, 5, loudest) ? 130.81 * times : loudest;
        assert_pitch(t, 5, loudest);
        free(t);
    }
}

TEST(music_of_no_known_format_is_named_and_the_effects_play_on)
{
    const char *demo =
        demo_of_stretches("shots.lmp", (stretch[]){{9000, {.buttons = NDL_BUTTON_FIRE}}, {0}});
    tape *t = listen(1, NODELINE, FIRST_MAP, "-playdemo", demo, "-file",
                     wad_with("D_RUNNIN", text_bytes("This is no song at all.")));
    assert_contains(t->messages, "sound.wad: D_RUNNIN is silent");
    free(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opl_music_is_like_chocolate_dooms_in_pitch_timing_and_spectrum),
        cmocka_unit_test(music_is_as_loud_as_woofs_at_the_usual_volumes),
        cmocka_unit_test(recorded_music_plays_at_its_pitch_and_goes_round_its_loop),
        cmocka_unit_test(an_effect_may_be_a_recording),
        cmocka_unit_test(tracker_music_plays),
        cmocka_unit_test(mus_plays_through_either_synthesiser),
        cmocka_unit_test(music_of_no_known_format_is_named_and_the_effects_play_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "play/music.h"

#include <stdlib.h>
#include <string.h>

#include "play/libraries.h"

#ifdef PLAY_WITH_FLUIDSYNTH

#include <fluidsynth.h>
#include <glob.h>

// clang-format off
#define FLUID_FUNCTIONS(X) \
    X(fluid_set_log_function) X(fluid_audio_driver_register) X(fluid_is_soundfont) \
    X(new_fluid_settings) X(delete_fluid_settings) X(fluid_settings_setint) \
    X(fluid_settings_setnum) X(new_fluid_synth) X(delete_fluid_synth) X(fluid_synth_sfload) \
    X(fluid_synth_set_gain) X(fluid_synth_system_reset) X(fluid_synth_write_s16) \
    X(new_fluid_player) X(delete_fluid_player) X(fluid_player_add_mem) X(fluid_player_set_loop) \
    X(fluid_player_play)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DECLARE(name) __typeof__(name) *name;
static struct {
    FLUID_FUNCTIONS(DECLARE)
} fluid;

#define FULL_GAIN 0.4F

struct play_music {
    fluid_settings_t *settings;
    fluid_synth_t *synth;
    fluid_player_t *player;
    ndl_song song;
    ndl_listener on_warning;
    bool has_warned;
};

static bool load_fluidsynth(ndl_error *err)
{
    static const char *const files[] = {"libfluidsynth.so.3", "libfluidsynth.so.2",
                                        "libfluidsynth.3.dylib", NULL};
#define SYMBOL(name) {#name, &fluid.name},
    static const play_symbol symbols[] = {FLUID_FUNCTIONS(SYMBOL){0}};
    if (!play_load_library(files, symbols, err))
        return false;
    // It would print its own complaints, and probe sound devices that it never uses.
    for (int level = FLUID_PANIC; level < LAST_LOG_LEVEL; level++)
        fluid.fluid_set_log_function(level, NULL, NULL);
    fluid.fluid_audio_driver_register((const char *[]){NULL});
    return true;
}

static bool load_soundfont(play_music *music, const char *path)
{
    return fluid.fluid_is_soundfont(path) &&
           fluid.fluid_synth_sfload(music->synth, path, 1) != FLUID_FAILED;
}

static bool load_system_soundfont(play_music *music)
{
    static const char *const patterns[] = {
        "/usr/share/sounds/sf2/default-GM.sf2", "/usr/share/soundfonts/default.sf2",
        "/usr/share/sounds/sf[23]/*.sf[23]",    "/usr/share/soundfonts/*.sf[23]",
        "/usr/local/share/soundfonts/*.sf[23]", NULL};
    bool loaded = false;
    for (const char *const *pattern = patterns; *pattern && !loaded; pattern++) {
        glob_t found = {0};
        glob(*pattern, 0, NULL, &found);
        for (size_t i = 0; i < found.gl_pathc && !loaded; i++)
            loaded = load_soundfont(music, found.gl_pathv[i]);
        globfree(&found);
    }
    return loaded;
}

static bool start_synth(play_music *music, const char *soundfont, ndl_error *err)
{
    music->settings = fluid.new_fluid_settings();
    if (music->settings) {
        fluid.fluid_settings_setnum(music->settings, "synth.sample-rate", NDL_AUDIO_RATE);
        fluid.fluid_settings_setint(music->settings, "synth.lock-memory", 0);
        music->synth = fluid.new_fluid_synth(music->settings);
    }
    if (!music->synth)
        return play_fail(err, "FluidSynth would not start");
    if (*soundfont)
        return load_soundfont(music, soundfont) ||
               play_fail(err, "%s: it is missing, or not a soundfont", soundfont);
    return load_system_soundfont(music) ||
           play_fail(err, "no soundfont was found; install one, such as timgm6mb-soundfont");
}

play_music *play_music_open(const char *soundfont, ndl_listener on_warning, ndl_error *err)
{
    if (!load_fluidsynth(err))
        return NULL;
    play_music *music = calloc(1, sizeof *music);
    if (!music) {
        play_fail(err, "out of memory");
        return NULL;
    }
    music->on_warning = on_warning;
    if (start_synth(music, soundfont, err))
        return music;
    play_music_close(music);
    return NULL;
}

void play_music_close(play_music *music)
{
    if (!music)
        return;
    fluid.delete_fluid_player(music->player);
    fluid.delete_fluid_synth(music->synth);
    fluid.delete_fluid_settings(music->settings);
    free(music);
}

static void start_song(play_music *music, const ndl_song *song)
{
    ndl_buffer midi;
    ndl_error cause, fault;
    if (ndl_music_to_midi(song->lump->bytes, &midi, &cause)) {
        play_fail(&fault, "%s: %s: %s", song->lump->wad->path, song->lump->name.text,
                  cause.message);
        if (!music->has_warned && music->on_warning.notify)
            music->on_warning.notify(music->on_warning.context, &fault);
        music->has_warned = true;
        return;
    }
    music->player = fluid.new_fluid_player(music->synth);
    if (music->player) {
        fluid.fluid_player_add_mem(music->player, midi.data, midi.size);
        fluid.fluid_player_set_loop(music->player, song->loops ? -1 : 1);
        fluid.fluid_player_play(music->player);
    }
    ndl_buffer_free(&midi);
}

void play_music_follow(play_music *music, const ndl_song *song)
{
    if (!music)
        return;
    if (song->lump != music->song.lump) {
        fluid.delete_fluid_player(music->player);
        music->player = NULL;
        fluid.fluid_synth_system_reset(music->synth);
        if (song->lump)
            start_song(music, song);
    }
    if (song->volume != music->song.volume)
        fluid.fluid_synth_set_gain(music->synth, FULL_GAIN * (float)song->volume / NDL_MAX_VOLUME);
    music->song = *song;
}

void play_music_render(play_music *music, int16_t *frames, size_t count)
{
    if (music && music->player && !music->song.is_paused && music->song.volume > 0)
        fluid.fluid_synth_write_s16(music->synth, (int)count, frames, 0, 2, frames, 1, 2);
    else
        memset(frames, 0, 2 * count * sizeof *frames);
}

#else

play_music *play_music_open(const char *soundfont, ndl_listener on_warning, ndl_error *err)
{
    (void)soundfont, (void)on_warning;
    play_fail(err, "this nodeline was built without FluidSynth");
    return NULL;
}

void play_music_close(play_music *music)
{
    (void)music;
}

void play_music_follow(play_music *music, const ndl_song *song)
{
    (void)music, (void)song;
}

void play_music_render(play_music *music, int16_t *frames, size_t count)
{
    (void)music;
    memset(frames, 0, 2 * count * sizeof *frames);
}

#endif

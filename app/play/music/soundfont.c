// MUS and MIDI through FluidSynth.
#include <stdlib.h>

#include "play/libraries.h"
#include "play/music/track.h"

#ifdef PLAY_WITH_FLUIDSYNTH

#include <fluidsynth.h>
#include <glob.h>

// clang-format off
#define FLUID_FUNCTIONS(X) \
    X(fluid_set_log_function) X(fluid_audio_driver_register) X(fluid_is_soundfont) \
    X(new_fluid_settings) X(delete_fluid_settings) X(fluid_settings_setint) \
    X(fluid_settings_setnum) X(new_fluid_synth) X(delete_fluid_synth) X(fluid_synth_sfload) \
    X(fluid_synth_system_reset) X(fluid_synth_write_float) \
    X(new_fluid_player) X(delete_fluid_player) X(fluid_player_add_mem) X(fluid_player_set_loop) \
    X(fluid_player_play)
// clang-format on

static struct {
    FLUID_FUNCTIONS(PLAY_POINTER)
} library;

#define GAIN 5.9F // On top of FluidSynth's own 0.2.

struct play_soundfont {
    fluid_settings_t *settings;
    fluid_synth_t *synth;
    fluid_player_t *player;
};

static bool load_fluidsynth(ndl_error *err)
{
    static const char *const files[] = {"libfluidsynth.so.3", "libfluidsynth.so.2",
                                        "libfluidsynth.3.dylib", NULL};
    static const play_symbol symbols[] = {FLUID_FUNCTIONS(PLAY_SYMBOL){0}};
    if (!play_load_library(files, symbols, err))
        return false;
    // It would print its own complaints, and probe sound devices that it never uses.
    for (int level = FLUID_PANIC; level < LAST_LOG_LEVEL; level++)
        library.fluid_set_log_function(level, NULL, NULL);
    library.fluid_audio_driver_register((const char *[]){NULL});
    return true;
}

static bool load_soundfont(play_soundfont *font, const char *path)
{
    return library.fluid_is_soundfont(path) &&
           library.fluid_synth_sfload(font->synth, path, 1) != FLUID_FAILED;
}

static bool load_system_soundfont(play_soundfont *font)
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
            loaded = load_soundfont(font, found.gl_pathv[i]);
        globfree(&found);
    }
    return loaded;
}

static bool start_synth(play_soundfont *font, const char *soundfont, ndl_error *err)
{
    font->settings = library.new_fluid_settings();
    if (font->settings) {
        library.fluid_settings_setnum(font->settings, "synth.sample-rate", NDL_AUDIO_RATE);
        library.fluid_settings_setint(font->settings, "synth.lock-memory", 0);
        font->synth = library.new_fluid_synth(font->settings);
    }
    if (!font->synth)
        return play_fail(err, "FluidSynth would not start");
    if (*soundfont)
        return load_soundfont(font, soundfont) ||
               play_fail(err, "%s: it is missing, or not a soundfont", soundfont);
    return load_system_soundfont(font) ||
           play_fail(err, "no soundfont was found; install one, such as timgm6mb-soundfont");
}

play_soundfont *play_soundfont_open(const char *path, ndl_error *err)
{
    if (!load_fluidsynth(err))
        return NULL;
    play_soundfont *font = calloc(1, sizeof *font);
    if (font ? start_synth(font, path, err) : play_fail(err, "out of memory"))
        return font;
    play_soundfont_close(font);
    return NULL;
}

void play_soundfont_close(play_soundfont *font)
{
    if (!font)
        return;
    library.delete_fluid_synth(font->synth);
    library.delete_fluid_settings(font->settings);
    free(font);
}

static size_t render(void *state, float *frames, size_t count)
{
    play_soundfont *font = state;
    return library.fluid_synth_write_float(font->synth, (int)count, frames, 0, 2, frames, 1, 2) ==
                   FLUID_OK
               ? count
               : 0;
}

static void close_score(void *state)
{
    play_soundfont *font = state;
    library.delete_fluid_player(font->player);
    library.fluid_synth_system_reset(font->synth);
}

bool play_open_score(play_soundfont *font, ndl_bytes lump, bool loops, play_track *track,
                     ndl_error *err)
{
    ndl_buffer midi;
    if (ndl_music_to_midi(lump, &midi, err))
        return false;
    font->player = library.new_fluid_player(font->synth);
    if (font->player) {
        library.fluid_player_add_mem(font->player, midi.data, midi.size);
        library.fluid_player_set_loop(font->player, loops ? -1 : 1);
        library.fluid_player_play(font->player);
        *track = (play_track){render, close_score, font, GAIN};
    }
    ndl_buffer_free(&midi);
    return font->player || play_fail(err, "out of memory");
}

#else

play_soundfont *play_soundfont_open(const char *path, ndl_error *err)
{
    (void)path;
    play_fail(err, "this nodeline was built without FluidSynth");
    return NULL;
}

void play_soundfont_close(play_soundfont *font)
{
    (void)font;
}

bool play_open_score(play_soundfont *font, ndl_bytes lump, bool loops, play_track *track,
                     ndl_error *err)
{
    (void)font, (void)lump, (void)loops, (void)track;
    return play_soundfont_open("", err);
}

#endif

// The kinds of music, behind one interface.
#ifndef PLAY_MUSIC_TRACK_H
#define PLAY_MUSIC_TRACK_H

#include "nodeline/audio.h"

// A zeroed struct is none.
typedef struct play_track {
    // Writes pairs of left and right, on a scale of 1. Returns fewer than `count` at the end.
    size_t (*render)(void *state, float *frames, size_t count);
    void (*close)(void *state);
    void *state;
    float gain; // That brings it near the loudness of Woof's usual music.
} play_track;

// Each returns false with an error. That is NDL_ERROR_UNSUPPORTED if the lump is of another kind.

// Ogg Vorbis, Opus, FLAC, MP3 or WAV, through libsndfile. The lump is borrowed.
bool play_open_recording(ndl_bytes lump, bool loops, play_track *track, ndl_error *err);

// Tracker music, through libopenmpt.
bool play_open_module(ndl_bytes lump, bool loops, play_track *track, ndl_error *err);

// Whichever of those two the lump is.
bool play_open_sampled(ndl_bytes lump, bool loops, play_track *track, ndl_error *err);

// Names the lump in a warning.
void play_warn_of_lump(ndl_listener on_warning, const ndl_lump *lump, const ndl_error *cause);

// ---- soundfont.c: MUS and MIDI through FluidSynth ----

typedef struct play_soundfont play_soundfont;

// With an empty path, looks for the system's. NULL on failure.
play_soundfont *play_soundfont_open(const char *path, ndl_error *err);

// After any track of it. Accepts NULL.
void play_soundfont_close(play_soundfont *font);

// One track at a time.
bool play_open_score(play_soundfont *font, ndl_bytes lump, bool loops, play_track *track,
                     ndl_error *err);

#endif

// Sound lumps, the mixer that places them round a listener, and music.
#ifndef NODELINE_AUDIO_H
#define NODELINE_AUDIO_H

#include "nodeline/wad.h"

NDL_BEGIN_DECLS

#define NDL_AUDIO_RATE 44100 // Frames a second. A frame is a left and a right int16_t.
#define NDL_MAX_CHANNELS 32U
#define NDL_MAX_VOLUME 15 // As on the menu's sliders.

// ---- Samples ----

// Borrows its lump. Of several channels only the first is played.
typedef struct ndl_sample {
    const uint8_t *data;
    uint32_t length, rate; // In frames, and frames a second.
    uint32_t stride;       // Bytes from one frame to the next.
    bool is_wide;          // Signed 16-bit values instead of unsigned bytes.
} ndl_sample;

// Reads the original's format, or a WAV file of 8 or 16 bits. False for anything else.
bool ndl_sample_open(ndl_bytes lump, ndl_sample *sample);

// Opens the effects that ndl_sample_open does not. A sample must last as long as the mixer.
typedef struct ndl_sample_decoder {
    bool (*decode)(void *context, const ndl_lump *lump, ndl_sample *sample);
    void *context;
} ndl_sample_decoder;

// ---- The mixer ----

// One thread may mix while another calls the other functions.
typedef struct ndl_mixer ndl_mixer;

// With 8 channels, as in the original, at full volume.
NDL_NODISCARD ndl_status ndl_mixer_create(ndl_mixer **out, ndl_error *err);

void ndl_mixer_free(ndl_mixer *mixer);

// Both are clamped to their ranges.
void ndl_mixer_configure(ndl_mixer *mixer, uint32_t channels, int32_t volume);

typedef struct ndl_ears {
    ndl_fixed x, y;
    ndl_angle angle;
    bool hears_all; // As on the eighth map: distant sounds are faint, but never lost.
    // Unless it is empty, Heretic's rules hold: this gives the volume, out of 127, at each whole
    // distance, with silence past its end, and nearer sounds matter more. Borrowed.
    ndl_bytes curve;
} ndl_ears;

typedef struct ndl_voice {
    ndl_sample sample; // Its lump must last until the voice ends or is stopped.
    uint64_t origin;   // Any number. An origin makes one sound at a time.
    int32_t priority;  // The lower, the more it matters.
    bool is_placed;    // Otherwise it is heard in the middle, at full volume.
    ndl_fixed x, y;
    // Unless `at_once` is 0, no more of one kind play together. The one that matters least gives
    // way, if it matters no more than this one.
    uint32_t kind, at_once;
    int32_t muffling; // How much quieter than 127 it is.
    int32_t pitch;    // How much faster it is played, in parts of 127. From -63 to 127.
    bool overlaps;    // It does not cut off its origin's other sounds.
    bool is_ambient;  // It plays only if a channel is free.
} ndl_voice;

// With every channel busy, takes the first whose sound matters no more than this one. False if
// there is none, or if the voice is out of earshot.
bool ndl_mixer_play(ndl_mixer *mixer, const ndl_voice *voice);

void ndl_mixer_stop(ndl_mixer *mixer, uint64_t origin);
void ndl_mixer_stop_all(ndl_mixer *mixer);

// Updates where an origin is. It must not call the mixer.
typedef void ndl_locator(void *context, uint64_t origin, ndl_fixed *x, ndl_fixed *y);

// Moves the listener and, unless `locate` is NULL, each placed voice. Those out of earshot end.
void ndl_mixer_listen(ndl_mixer *mixer, ndl_ears ears, ndl_locator *locate, void *context);

// Adds the next `count` frames to those in `frames`, which may hold music, and clips the sum.
void ndl_mixer_mix(ndl_mixer *mixer, int16_t *frames, size_t count);

// ---- Music ----

// For MUS and MIDI.
typedef enum ndl_synthesiser {
    NDL_SYNTHESISER_SOUNDFONT, // Or the next, if there is none.
    NDL_SYNTHESISER_OPL2,      // 9 voices, in mono.
    NDL_SYNTHESISER_OPL3,      // 18, in stereo.
} ndl_synthesiser;

// What a synthesiser should be playing. It starts afresh when the lump changes.
typedef struct ndl_song {
    const ndl_lump *lump; // NULL: nothing.
    bool loops, is_paused;
    int32_t volume;
    ndl_synthesiser synthesiser;
} ndl_song;

// Makes a standard MIDI file of a lump in MUS or MIDI format. A MUS score that is cut short is
// kept as far as it goes.
NDL_NODISCARD ndl_status ndl_music_to_midi(ndl_bytes lump, ndl_buffer *out, ndl_error *err);

// A song in MUS or MIDI format, as the original played it on an OPL chip. For one thread at a time.
typedef struct ndl_opl_song ndl_opl_song;

// `genmidi`, the lump of instruments, is borrowed.
NDL_NODISCARD ndl_status ndl_opl_song_open(ndl_bytes lump, ndl_bytes genmidi, bool is_opl3,
                                           bool loops, ndl_opl_song **out, ndl_error *err);
void ndl_opl_song_close(ndl_opl_song *song);

// Overwrites `frames` with pairs of left and right, on a scale of 1.
void ndl_opl_song_render(ndl_opl_song *song, float *frames, size_t count);

// In frames. After its end, a song that loops goes back to the start.
typedef struct ndl_loop_points {
    uint64_t start, end;
} ndl_loop_points;

// From the tags LOOP_START, and LOOP_END or LOOP_LENGTH, of an Ogg, FLAC or MP3 file. The whole
// song if it has none that make sense.
ndl_loop_points ndl_loop_points_of(ndl_bytes file, uint32_t rate, uint64_t length);

NDL_END_DECLS

#endif

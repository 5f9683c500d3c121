// Playing music through FluidSynth. For one thread at a time.
#ifndef PLAY_MUSIC_H
#define PLAY_MUSIC_H

#include "nodeline/audio.h"

typedef struct play_music play_music;

// With an empty `soundfont`, looks for the system's. NULL on failure. The other functions accept
// NULL, and then play nothing.
play_music *play_music_open(const char *soundfont, ndl_listener on_warning, ndl_error *err);
void play_music_close(play_music *music);

// Starts, stops or adjusts the music to match `song`.
void play_music_follow(play_music *music, const ndl_song *song);

// Overwrites `frames`, with silence if nothing is playing.
void play_music_render(play_music *music, int16_t *frames, size_t count);

#endif

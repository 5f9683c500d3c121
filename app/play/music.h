// Playing music in any format. For one thread at a time.
#ifndef PLAY_MUSIC_H
#define PLAY_MUSIC_H

#include "nodeline/audio.h"
#include "nodeline/stack.h"

typedef struct play_music play_music;

// With an empty `soundfont`, looks for the system's. Both are borrowed. NULL for lack of memory;
// the other functions accept NULL, and then play nothing.
play_music *play_music_open(const ndl_stack *stack, const char *soundfont, ndl_listener on_warning);
void play_music_close(play_music *music);

// Starts, stops or adjusts the music to match `song`.
void play_music_follow(play_music *music, const ndl_song *song);

// Overwrites `frames`, with silence if nothing is playing.
void play_music_render(play_music *music, int16_t *frames, size_t count);

// ---- music/effects.c ----

// Effects in the formats of music, each decoded when it is first heard. A zeroed struct is ready.
typedef struct play_effects {
    ndl_listener on_warning;
    struct play_effect *first;
} play_effects;

ndl_sample_decoder play_effects_decoder(play_effects *effects);
void play_effects_free(play_effects *effects);

#endif

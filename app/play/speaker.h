// The sound device, which plays a mixer and music on a thread of its own.
#ifndef PLAY_SPEAKER_H
#define PLAY_SPEAKER_H

#include "play/music.h"

typedef struct play_speaker play_speaker;

// Needs an open window. Borrows the mixer, if any. NULL on failure; the other functions accept
// NULL.
play_speaker *play_speaker_open(ndl_mixer *mixer, ndl_error *err);
void play_speaker_close(play_speaker *speaker);

// Borrows the music, which from now on only the speaker may use.
void play_speaker_add_music(play_speaker *speaker, play_music *music);

void play_speaker_follow(play_speaker *speaker, const ndl_song *song);

#endif

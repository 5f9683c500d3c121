// Piping frames and sound to ffmpeg.
#ifndef CLI_DEMO_VIDEO_H
#define CLI_DEMO_VIDEO_H

#include "nodeline/session.h"

enum { DEMO_SOUND_PER_TIC = NDL_AUDIO_RATE / NDL_TICS_PER_SECOND }; // Frames.

typedef struct demo_video demo_video;

// The path's extension chooses the format. NULL on failure.
demo_video *demo_video_open(const char *path, ndl_frame_size size, ndl_error *err);

// One tic's picture and sound.
bool demo_video_add(demo_video *video, const ndl_frame *frame, const int16_t *sound,
                    ndl_error *err);

// Waits for ffmpeg. Only if `keep` is set and all went well does the file appear. Accepts NULL.
bool demo_video_close(demo_video *video, bool keep, ndl_error *err);

#endif

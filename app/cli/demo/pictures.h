// What `nodeline demo` draws: --timedemo, --shot and --video.
#ifndef CLI_DEMO_PICTURES_H
#define CLI_DEMO_PICTURES_H

#include "cli/demo/demo_command.h"

// clang-format off
#define DEMO_PICTURE_OPTIONS \
    {"shot", 0, "TIC OUT.png", "save the screen after that tic; may be repeated"}, \
    {"video", 0, "OUT", "make a video with sound, through ffmpeg"}, \
    {"timedemo", 0, NULL, "draw every tic, and print the frame rate"}, \
    {"size", 0, "WxH", "of the pictures (default: 1280x720; 320x200 is exact)"}, \
    {"no-hud", 0, NULL, "fill the screen with the view and the weapon"}
// clang-format on

typedef struct demo_pictures demo_pictures;

// Takes each --shot's second value from among the words of `args`, which afterwards point into
// `*out`. The caller frees that; it is NULL if nothing is to be drawn. These two return false after
// a message.
bool demo_pictures_parse(cli_args *args, demo_pictures **out);
bool demo_pictures_begin(demo_pictures *pictures, demo_batch *batch, uint32_t threads);

ndl_status demo_pictures_tic(demo_pictures *pictures, const ndl_game *game, ndl_error *err);

// Completes the video, unless playback failed. Returns false after a message.
bool demo_pictures_end(demo_pictures *pictures);

// The frame rate, if --timedemo asked for it. This and the next accept NULL.
void demo_pictures_print(const demo_pictures *pictures);
// Before the batch is freed.
void demo_pictures_close(demo_pictures *pictures);

#endif

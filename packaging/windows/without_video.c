// In place of app/cli/demo/video.c, which needs posix_spawn.
#include "cli/demo/video.h"
#include "play/libraries.h"

static bool refuse(ndl_error *err)
{
    return play_fail(err, "--video is not available on Windows");
}

demo_video *demo_video_open(const char *path, ndl_frame_size size, ndl_error *err)
{
    (void)path, (void)size;
    refuse(err);
    return NULL;
}

bool demo_video_add(demo_video *video, const ndl_frame *frame, const int16_t *sound, ndl_error *err)
{
    (void)video, (void)frame, (void)sound;
    return refuse(err);
}

bool demo_video_close(demo_video *video, bool keep, ndl_error *err)
{
    (void)keep;
    return !video || refuse(err);
}

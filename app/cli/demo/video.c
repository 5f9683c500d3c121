// Picture and sound go down one pipe, as an uncompressed AVI stream. With a pipe for each, either
// side could wait for ever on the one that the other is not serving.
#include "cli/demo/video.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/demo/child.h"
#include "cli/paths.h"
#include "play/libraries.h"

#define TAG(text) ((uint32_t)((text)[0] | (text)[1] << 8 | (text)[2] << 16 | (text)[3] << 24))
#define PROTOCOL "file:" // Keeps ffmpeg from taking the name for an option or an address.

enum { PIXEL_SIZE = 4, SOUND_FRAME_SIZE = 4, SOUND_SIZE = DEMO_SOUND_PER_TIC * SOUND_FRAME_SIZE };

struct demo_video {
    const char *path;
    char output[4200]; // PROTOCOL and a temporary name with the same extension.
    demo_child ffmpeg;
    uint8_t row[NDL_MAX_IMAGE_SIZE * PIXEL_SIZE];
};

static void put_words(FILE *pipe, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < 4 * count; i++)
        putc((int)(words[i / 4] >> 8 * (i % 4) & UINT8_MAX), pipe);
}

// The sizes of the file and of its frames' list are 0: unknown.
static void put_header(FILE *pipe, uint32_t width, uint32_t height)
{
    enum { MAIN = 56, STREAM = 56, BITMAP = 40, WAVE = 16, CHUNK = 8, INTERLEAVED = 0x100 };
    enum {
        VIDEO_LIST = 4 + 2 * CHUNK + STREAM + BITMAP,
        SOUND_LIST = 4 + 2 * CHUNK + STREAM + WAVE
    };
    // clang-format off
    const uint32_t words[] = {
        TAG("RIFF"), 0, TAG("AVI "),
        TAG("LIST"), 4 + 3 * CHUNK + MAIN + VIDEO_LIST + SOUND_LIST, TAG("hdrl"),
        TAG("avih"), MAIN, 1000000 / NDL_TICS_PER_SECOND, 0, 0, INTERLEAVED, 0, 0, 2, 0,
            width, height, 0, 0, 0, 0,
        TAG("LIST"), VIDEO_LIST, TAG("strl"),
        TAG("strh"), STREAM, TAG("vids"), 0, 0, 0, 0, 1, NDL_TICS_PER_SECOND, 0, 0, 0, 0, 0, 0, 0,
        TAG("strf"), BITMAP, BITMAP, width, 0 - height, 1 | 8 * PIXEL_SIZE << 16, 0, 0, 0, 0, 0, 0,
        TAG("LIST"), SOUND_LIST, TAG("strl"),
        TAG("strh"), STREAM, TAG("auds"), 0, 0, 0, 0, 1, NDL_AUDIO_RATE, 0, 0, 0, 0,
            SOUND_FRAME_SIZE, 0, 0,
        TAG("strf"), WAVE, 1 | 2 << 16, NDL_AUDIO_RATE, NDL_AUDIO_RATE * SOUND_FRAME_SIZE,
            SOUND_FRAME_SIZE | 16 << 16,
        TAG("LIST"), 0, TAG("movi"),
    };
    // clang-format on
    put_words(pipe, words, CLI_COUNT(words));
}

// Returns 0 or an errno. Players expect 4:2:0, which needs even sizes.
static int spawn(demo_video *video, ndl_frame_size size)
{
    char filters[100];
    snprintf(filters, sizeof filters, "pad=ceil(iw/2)*2:ceil(ih/2)*2,setsar=%s",
             size.width == NDL_CLASSIC_WIDTH && size.height == NDL_CLASSIC_HEIGHT ? "5/6" : "1");
    char *const argv[] = {"ffmpeg", "-v",  "error", "-y",       "-f",      "avi",         "-i",
                          "pipe:0", "-vf", filters, "-pix_fmt", "yuv420p", video->output, NULL};
    return demo_child_start(argv, &video->ffmpeg);
}

static bool start(demo_video *video, ndl_frame_size size, ndl_error *err)
{
    struct stat info;
    if (stat(video->path, &info) == 0 && !S_ISREG(info.st_mode))
        return play_fail(err, "%s: a video must go to an ordinary file", video->path);
    int code = spawn(video, size);
    if (code)
        return play_fail(err, "--video needs the program ffmpeg: %s", strerror(code));
    put_header(video->ffmpeg.input, size.width, size.height);
    return true;
}

demo_video *demo_video_open(const char *path, ndl_frame_size size, ndl_error *err)
{
    demo_video *video = calloc(1, sizeof *video);
    if (!video) {
        play_fail(err, "out of memory");
        return NULL;
    }
    const char *name = cli_last_name(path);
    video->path = path;
    snprintf(video->output, sizeof video->output, PROTOCOL "%.*s.part%ld-%s", (int)(name - path),
             path, (long)getpid(), name);
    if (start(video, size, err))
        return video;
    free(video);
    return NULL;
}

bool demo_video_add(demo_video *video, const ndl_frame *frame, const int16_t *sound, ndl_error *err)
{
    const ndl_image *image = &frame->image;
    put_words(video->ffmpeg.input,
              (uint32_t[]){TAG("00db"), image->width * image->height * PIXEL_SIZE}, 2);
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++) {
            const uint8_t *rgb = frame->palette.rgb[image->pixels[y * image->pitch + x]];
            memcpy(video->row + x * PIXEL_SIZE, (uint8_t[]){rgb[2], rgb[1], rgb[0], UINT8_MAX},
                   PIXEL_SIZE);
        }
        fwrite(video->row, PIXEL_SIZE, image->width, video->ffmpeg.input);
    }
    uint32_t words[2 + DEMO_SOUND_PER_TIC] = {TAG("01wb"), SOUND_SIZE};
    for (size_t i = 0; i < DEMO_SOUND_PER_TIC; i++)
        words[2 + i] = (uint16_t)sound[2 * i] | (uint32_t)(uint16_t)sound[2 * i + 1] << 16;
    put_words(video->ffmpeg.input, words, CLI_COUNT(words));
    return !ferror(video->ffmpeg.input) ||
           play_fail(err, "%s: ffmpeg could not make it", video->path);
}

bool demo_video_close(demo_video *video, bool keep, ndl_error *err)
{
    if (!video)
        return true;
    const char *temporary = video->output + strlen(PROTOCOL);
    if (!keep) // It would spend seconds on the frames that it holds.
        demo_child_kill(&video->ffmpeg);
    bool has_succeeded = demo_child_finish(&video->ffmpeg), ok = true;
    if (keep && !has_succeeded)
        ok = play_fail(err, "%s: ffmpeg could not make it", video->path);
    else if (keep && rename(temporary, video->path) != 0)
        ok = play_fail(err, "%s: cannot write: %s", video->path, strerror(errno));
    if (!keep || !ok)
        unlink(temporary);
    free(video);
    return ok;
}

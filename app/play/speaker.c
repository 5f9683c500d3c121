#include "play/speaker.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "play/sdl.h"

enum { BUFFER_FRAMES = 1024 };

struct play_speaker {
    SDL_AudioDeviceID device;
    ndl_mixer *mixer;
    play_music *music;
    ndl_song song;
};

static void fill(void *context, Uint8 *stream, int size)
{
    play_speaker *speaker = context;
    int16_t *frames = (int16_t *)(void *)stream;
    size_t count = (size_t)size / (2 * sizeof *frames);
    play_music_render(speaker->music, frames, count);
    if (speaker->mixer)
        ndl_mixer_mix(speaker->mixer, frames, count);
}

// Without a device, ALSA would print a screenful of its own before our one line.
static SDL_AudioDeviceID open_quietly(const SDL_AudioSpec *format)
{
    int terminal = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
    if (terminal >= 0 && nowhere >= 0)
        dup2(nowhere, STDERR_FILENO);
    SDL_AudioDeviceID device = 0;
    if (sdl.SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        device = sdl.SDL_OpenAudioDevice(NULL, 0, format, NULL, 0);
    if (terminal >= 0) {
        dup2(terminal, STDERR_FILENO);
        close(terminal);
    }
    if (nowhere >= 0)
        close(nowhere);
    return device;
}

play_speaker *play_speaker_open(ndl_mixer *mixer, ndl_error *err)
{
    play_speaker *speaker = calloc(1, sizeof *speaker);
    if (!speaker) {
        play_fail(err, "out of memory");
        return NULL;
    }
    speaker->mixer = mixer;
    SDL_AudioSpec format = {.freq = NDL_AUDIO_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = speaker};
    speaker->device = open_quietly(&format);
    if (!speaker->device) {
        play_fail(err, "no audio device opens (%s)", sdl.SDL_GetError());
        free(speaker);
        return NULL;
    }
    sdl.SDL_PauseAudioDevice(speaker->device, 0);
    return speaker;
}

void play_speaker_close(play_speaker *speaker)
{
    if (speaker)
        sdl.SDL_CloseAudioDevice(speaker->device);
    free(speaker);
}

void play_speaker_add_music(play_speaker *speaker, play_music *music)
{
    if (!speaker)
        return;
    sdl.SDL_LockAudioDevice(speaker->device);
    speaker->music = music;
    sdl.SDL_UnlockAudioDevice(speaker->device);
}

void play_speaker_follow(play_speaker *speaker, const ndl_song *song)
{
    // Taking the lock may mean waiting for a whole buffer of music.
    if (!speaker || (song->lump == speaker->song.lump && song->volume == speaker->song.volume &&
                     song->is_paused == speaker->song.is_paused &&
                     song->synthesiser == speaker->song.synthesiser))
        return;
    bool is_new =
        song->lump != speaker->song.lump || song->synthesiser != speaker->song.synthesiser;
    speaker->song = *song;
    // A new song may be slow to load, and the effects go on meanwhile.
    play_music *music = speaker->music;
    if (!is_new) {
        sdl.SDL_LockAudioDevice(speaker->device);
        play_music_follow(music, song);
        sdl.SDL_UnlockAudioDevice(speaker->device);
    } else {
        play_speaker_add_music(speaker, NULL);
        play_music_follow(music, song);
        play_speaker_add_music(speaker, music);
    }
}

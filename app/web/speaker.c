// play/speaker.h for a page, which asks for sound between frames.
#include "play/speaker.h"

#include "web/host.h"

struct play_speaker {
    bool is_open;
    ndl_mixer *mixer;
    play_music *music;
    int16_t frames[2 * WEB_SOUND_FRAMES];
};

static play_speaker the_speaker;

play_speaker *play_speaker_open(ndl_mixer *mixer, ndl_error *err)
{
    (void)err;
    the_speaker = (play_speaker){.is_open = true, .mixer = mixer};
    return &the_speaker;
}

void play_speaker_close(play_speaker *speaker)
{
    if (speaker)
        speaker->is_open = false;
}

void play_speaker_add_music(play_speaker *speaker, play_music *music)
{
    if (speaker)
        speaker->music = music;
}

void play_speaker_follow(play_speaker *speaker, const ndl_song *song)
{
    if (speaker)
        play_music_follow(speaker->music, song);
}

const int16_t *web_next_sound(void)
{
    if (!the_speaker.is_open)
        return NULL;
    play_music_render(the_speaker.music, the_speaker.frames, WEB_SOUND_FRAMES);
    if (the_speaker.mixer)
        ndl_mixer_mix(the_speaker.mixer, the_speaker.frames, WEB_SOUND_FRAMES);
    return the_speaker.frames;
}

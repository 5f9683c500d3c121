#include "play/music.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "play/libraries.h"
#include "play/music/track.h"

#define OPL_GAIN 5.0F

enum { BLOCK_FRAMES = 256 };

struct play_music {
    const ndl_stack *stack;
    const char *font_path;
    play_soundfont *font;
    bool has_tried_font;
    play_track track;
    ndl_song song;
    ndl_listener on_warning;
    const ndl_lump *last_refused;
};

play_music *play_music_open(const ndl_stack *stack, const char *soundfont, ndl_listener on_warning)
{
    play_music *music = calloc(1, sizeof *music);
    if (music)
        *music = (play_music){stack, soundfont, .on_warning = on_warning};
    return music;
}

static void stop(play_music *music)
{
    if (music->track.close)
        music->track.close(music->track.state);
    music->track = (play_track){0};
}

void play_music_close(play_music *music)
{
    if (!music)
        return;
    stop(music);
    play_soundfont_close(music->font);
    free(music);
}

static void warn(ndl_listener on_warning, const ndl_error *fault)
{
    if (on_warning.notify)
        on_warning.notify(on_warning.context, fault);
}

void play_warn_of_lump(ndl_listener on_warning, const ndl_lump *lump, const ndl_error *cause)
{
    ndl_error fault;
    play_fail(&fault, "%s: %s is silent: %s", lump->wad->path, lump->name.text, cause->message);
    warn(on_warning, &fault);
}

// Only one that the player has named is missed.
static bool has_soundfont(play_music *music)
{
    ndl_error cause, fault;
    if (!music->has_tried_font && !(music->font = play_soundfont_open(music->font_path, &cause)) &&
        *music->font_path) {
        play_fail(&fault, "playing OPL music instead: %s", cause.message);
        warn(music->on_warning, &fault);
    }
    music->has_tried_font = true;
    return music->font;
}

static size_t render_opl(void *song, float *frames, size_t count)
{
    ndl_opl_song_render(song, frames, count);
    return count;
}

static void close_opl(void *song)
{
    ndl_opl_song_close(song);
}

bool play_open_sampled(ndl_bytes lump, bool loops, play_track *track, ndl_error *err)
{
    ndl_error first;
    if (play_open_recording(lump, loops, track, &first) ||
        play_open_module(lump, loops, track, err))
        return true;
    if (first.status != NDL_ERROR_UNSUPPORTED || err->status == NDL_ERROR_UNSUPPORTED)
        *err = first;
    return false;
}

static bool start(play_music *music, const ndl_song *song, ndl_error *err)
{
    ndl_bytes lump = song->lump->bytes;
    if (lump.size < 4 ||
        (memcmp(lump.data, "MThd", 4) != 0 && memcmp(lump.data, "MUS\x1A", 4) != 0))
        return play_open_sampled(lump, song->loops, &music->track, err);
    if (song->synthesiser == NDL_SYNTHESISER_SOUNDFONT && has_soundfont(music))
        return play_open_score(music->font, lump, song->loops, &music->track, err);
    const ndl_lump *genmidi = ndl_stack_find(music->stack, NDL_NAMESPACE_GLOBAL, "GENMIDI");
    ndl_opl_song *opl;
    if (ndl_opl_song_open(lump, genmidi ? genmidi->bytes : (ndl_bytes){0},
                          song->synthesiser == NDL_SYNTHESISER_OPL3, song->loops, &opl, err))
        return false;
    music->track = (play_track){render_opl, close_opl, opl, OPL_GAIN};
    return true;
}

void play_music_follow(play_music *music, const ndl_song *song)
{
    if (!music)
        return;
    if (song->lump != music->song.lump || song->synthesiser != music->song.synthesiser) {
        stop(music);
        ndl_error cause;
        if (song->lump && song->lump->bytes.size && !start(music, song, &cause) &&
            song->lump != music->last_refused) {
            play_warn_of_lump(music->on_warning, song->lump, &cause);
            music->last_refused = song->lump;
        }
    }
    music->song = *song;
}

void play_music_render(play_music *music, int16_t *frames, size_t count)
{
    memset(frames, 0, 2 * count * sizeof *frames);
    if (!music || !music->track.render || music->song.is_paused || music->song.volume <= 0)
        return;
    float gain = INT16_MAX * music->track.gain * (float)music->song.volume / NDL_MAX_VOLUME;
    for (size_t done = 0; done < count; done += BLOCK_FRAMES) {
        float block[2 * BLOCK_FRAMES];
        size_t size = music->track.render(
            music->track.state, block, count - done < BLOCK_FRAMES ? count - done : BLOCK_FRAMES);
        for (size_t i = 0; i < 2 * size; i++)
            frames[2 * done + i] = (int16_t)fmaxf(INT16_MIN, fminf(gain * block[i], INT16_MAX));
    }
}

// Feeding a song's messages to the OPL driver on time, and bringing the chip's output to our rate.
#include <stdlib.h>
#include <string.h>

#include "audio/opl_driver.h"
#include "base/error.h"
#include "nodeline/audio.h"

#define SHORTEST_LOOP_SECONDS 0.1
#define DRIFT_SHARE 0.002F // Half waves have an offset, which a sound card's capacitor would drain.

// A cable would need a second for this many. More are put off, so that no song can stall the sound.
enum { MOST_MESSAGES_AT_ONCE = 1000 };

struct ndl_opl_song {
    ndl_opl_driver driver;
    ndl_midi midi;
    bool loops;
    size_t next;                    // Of the messages.
    double seconds;                 // Into the song.
    float frames[1 + OPL_BLOCK][2]; // The last of the block before, and then this block's.
    uint32_t place;                 // Among them, in parts of NDL_AUDIO_RATE.
    float offsets[2];
};

ndl_status ndl_opl_song_open(ndl_bytes lump, ndl_bytes genmidi, bool is_opl3, bool loops,
                             ndl_opl_song **out, ndl_error *err)
{
    *out = NULL;
    ndl_opl_song *song = calloc(1, sizeof *song);
    if (!song)
        return ndl_out_of_memory(err);
    ndl_buffer file;
    ndl_status status = ndl_music_to_midi(lump, &file, err);
    if (!status)
        status = ndl_midi_parse(ndl_buffer_bytes(file), &song->midi, err);
    ndl_buffer_free(&file);
    if (!status && !ndl_opl_driver_start(&song->driver, genmidi, is_opl3))
        status = NDL_FAIL(err, NDL_ERROR_DAMAGED,
                          "OPL music needs a whole GENMIDI lump, and the WADs have none");
    song->loops = loops && song->midi.seconds >= SHORTEST_LOOP_SECONDS;
    if (status)
        ndl_opl_song_close(song);
    else
        *out = song;
    return status;
}

void ndl_opl_song_close(ndl_opl_song *song)
{
    if (song)
        free(song->midi.messages);
    free(song);
}

static void run_block(ndl_opl_song *song)
{
    const ndl_midi *midi = &song->midi;
    for (int i = 0; i < MOST_MESSAGES_AT_ONCE && song->next < midi->count &&
                    midi->messages[song->next].seconds <= song->seconds;
         i++)
        ndl_opl_driver_obey(&song->driver, &midi->messages[song->next++]);
    if (song->next == midi->count && song->seconds >= midi->seconds) {
        ndl_opl_driver_rewind(&song->driver);
        song->next = song->loops ? 0 : song->next;
        song->seconds -= song->loops ? midi->seconds : 0;
    }
    song->seconds += (double)OPL_BLOCK / OPL_RATE;
    memcpy(song->frames[0], song->frames[OPL_BLOCK], sizeof song->frames[0]);
    ndl_opl_run(&song->driver.chip, song->frames + 1);
}

void ndl_opl_song_render(ndl_opl_song *song, float *frames, size_t count)
{
    for (size_t i = 0; i < count; i++, song->place += OPL_RATE) {
        if (song->place >= OPL_BLOCK * NDL_AUDIO_RATE) {
            song->place -= OPL_BLOCK * NDL_AUDIO_RATE;
            run_block(song);
        }
        const float *from = song->frames[song->place / NDL_AUDIO_RATE],
                    *to = song->frames[song->place / NDL_AUDIO_RATE + 1];
        float part = (float)(song->place % NDL_AUDIO_RATE) / NDL_AUDIO_RATE;
        for (size_t side = 0; side < 2; side++) {
            // The tiny constant keeps silence from becoming denormal, which is slow.
            float value =
                from[side] + (to[side] - from[side]) * part - song->offsets[side] + 1e-20F;
            song->offsets[side] += DRIFT_SHARE * value;
            frames[2 * i + side] = value;
        }
    }
}

// Streaming recorded music through libsndfile, at our rate, round its loop.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "play/libraries.h"
#include "play/music/track.h"

#ifdef PLAY_WITH_SNDFILE

#include <sndfile.h>

#define SNDFILE_FUNCTIONS(X) \
    X(sf_open_virtual)       \
    X(sf_close) X(sf_readf_float) X(sf_seek) X(sf_command) X(sf_error) X(sf_strerror)
static struct {
    SNDFILE_FUNCTIONS(PLAY_POINTER)
} library;

enum { BLOCK_FRAMES = 1024, MOST_CHANNELS = 8, HIGHEST_RATE = 384000, TAPS = 4 };

typedef struct recording {
    ndl_bytes lump;
    sf_count_t offset; // In the lump.
    SNDFILE *file;
    SF_INFO info;
    bool loops;
    ndl_loop_points loop;
    uint64_t decoded; // The frame that the file is at.
    float block[BLOCK_FRAMES * MOST_CHANNELS];
    size_t used, filled;
    float taps[TAPS][2]; // The output lies between the middle two,
    uint32_t place;      // by this much out of NDL_AUDIO_RATE.
} recording;

static sf_count_t size_of_lump(void *context)
{
    return (sf_count_t)((recording *)context)->lump.size;
}

static sf_count_t offset_in_lump(void *context)
{
    return ((recording *)context)->offset;
}

static sf_count_t seek_in_lump(sf_count_t offset, int whence, void *context)
{
    recording *r = context;
    offset += whence == SEEK_CUR ? r->offset : whence == SEEK_END ? size_of_lump(r) : 0;
    return offset < 0 ? -1 : (r->offset = offset);
}

static sf_count_t read_from_lump(void *out, sf_count_t size, void *context)
{
    recording *r = context;
    sf_count_t left = size_of_lump(r) - r->offset;
    size = size < left ? size : left;
    if (size <= 0)
        return 0;
    memcpy(out, r->lump.data + r->offset, (size_t)size);
    r->offset += size;
    return size;
}

static bool fill_block(recording *r)
{
    uint64_t left = r->loop.end - r->decoded;
    sf_count_t count = library.sf_readf_float(
        r->file, r->block, left < BLOCK_FRAMES ? (sf_count_t)left : BLOCK_FRAMES);
    r->used = 0;
    r->filled = count > 0 ? (size_t)count : 0;
    r->decoded += r->filled;
    return r->filled;
}

static bool take_frame(recording *r)
{
    if (r->used == r->filled && !fill_block(r)) {
        // A loop with nothing in it is given up.
        r->loops = r->loops && library.sf_seek(r->file, (sf_count_t)r->loop.start, SEEK_SET) >= 0;
        r->decoded = r->loops ? r->loop.start : r->loop.end;
        r->loops = r->loops && fill_block(r);
        if (!r->loops)
            return false;
    }
    const float *frame = r->block + r->used++ * (size_t)r->info.channels;
    memmove(r->taps, r->taps + 1, sizeof r->taps - sizeof *r->taps);
    r->taps[TAPS - 1][0] = frame[0];
    r->taps[TAPS - 1][1] = frame[r->info.channels > 1];
    return true;
}

// Catmull and Rom's cubic.
static float between(float before, float from, float to, float after, float t)
{
    return from + t / 2 *
                      (to - before +
                       t * (2 * before - 5 * from + 4 * to - after +
                            t * (3 * (from - to) + after - before)));
}

static size_t render(void *state, float *frames, size_t count)
{
    recording *r = state;
    for (size_t i = 0; i < count; i++, r->place += (uint32_t)r->info.samplerate) {
        for (; r->place >= NDL_AUDIO_RATE; r->place -= NDL_AUDIO_RATE)
            if (!take_frame(r))
                return i;
        for (size_t side = 0; side < 2; side++)
            frames[2 * i + side] = between(r->taps[0][side], r->taps[1][side], r->taps[2][side],
                                           r->taps[3][side], (float)r->place / NDL_AUDIO_RATE);
    }
    return count;
}

static void close_recording(void *state)
{
    recording *r = state;
    if (r->file)
        library.sf_close(r->file);
    free(r);
}

// A WAV file has its loop in a chunk of its own.
static ndl_loop_points loop_of(recording *r)
{
    SF_INSTRUMENT sampler = {0};
    uint64_t length = (uint64_t)r->info.frames;
    if (!r->loops)
        return (ndl_loop_points){0, length};
    if (library.sf_command(r->file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) &&
        sampler.loop_count > 0 && sampler.loops[0].start < sampler.loops[0].end &&
        sampler.loops[0].end <= length)
        return (ndl_loop_points){sampler.loops[0].start, sampler.loops[0].end};
    return ndl_loop_points_of(r->lump, (uint32_t)r->info.samplerate, length);
}

bool play_open_recording(ndl_bytes lump, bool loops, play_track *track, ndl_error *err)
{
    static const char *const files[] = {
        PLAY_LIBRARY("libsndfile.so.1", "libsndfile.dll", "libsndfile.1.dylib"), NULL};
    static const play_symbol symbols[] = {SNDFILE_FUNCTIONS(PLAY_SYMBOL){0}};
    if (!library.sf_strerror && !play_load_library(files, symbols, err))
        return false;
    recording *r = calloc(1, sizeof *r);
    if (!r)
        return play_fail(err, "out of memory");
    r->lump = lump;
    r->loops = loops;
    SF_VIRTUAL_IO reading = {size_of_lump, seek_in_lump, read_from_lump, NULL, offset_in_lump};
    r->file = library.sf_open_virtual(&reading, SFM_READ, &r->info, r);
    if (r->file && r->info.channels <= MOST_CHANNELS && r->info.samplerate > 0 &&
        r->info.samplerate <= HIGHEST_RATE) {
        r->loop = loop_of(r);
        *track = (play_track){render, close_recording, r, 1};
        return true;
    }
    if (r->file) {
        play_fail(err, "it has over %d channels or %d samples a second", MOST_CHANNELS,
                  HIGHEST_RATE);
    } else if (library.sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT) {
        play_fail(err, "its format is none that Nodeline knows");
        err->status = NDL_ERROR_UNSUPPORTED;
    } else {
        play_fail(err, "%s", library.sf_strerror(NULL));
    }
    close_recording(r);
    return false;
}

#else

bool play_open_recording(ndl_bytes lump, bool loops, play_track *track, ndl_error *err)
{
    (void)lump, (void)loops, (void)track;
    return play_fail(err, "this nodeline was built without libsndfile");
}

#endif

// Choosing channels for sounds, placing them in stereo, and adding them up.
#include <stdlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/memory.h"
#include "base/reader.h"
#include "nodeline/audio.h"
#include "platform/threads.h"

enum {
    ORIGINAL_CHANNELS = 8,
    NEAR_DISTANCE = 200, // Full volume up to here,
    FAR_DISTANCE = 1200, // and none from here.
    LOUDNESS_STEP = 8,   // For each step of the volume.
    FULL_LOUDNESS = 127,
    FAINT_LOUDNESS = 15, // The least, for ears that hear all.
    PAN_MIDDLE = 128,
    PAN_SWING = 96,
    PAN_RIGHT = 254,
    USUAL_PITCH = 127,
    LEAST_PRIORITY = 256, // With a curve, what a sound has over this counts for less
    DISTANCE_BANDS = 10,  // in each of these parts of its length.
    GAIN_BITS = 8,
    PHASE_BITS = 16,
    BLOCK_FRAMES = 256,
};

typedef struct channel {
    bool busy;
    ndl_voice voice;
    uint64_t phase; // How far it has got, in fractions of the sample's frames.
    int32_t left, right;
    int64_t priority; // The voice's, where it now is.
} channel;

struct ndl_mixer {
    ndl_mutex lock;
    ndl_ears ears;
    int32_t loudness;
    uint32_t channel_count;
    channel channels[NDL_MAX_CHANNELS];
};

ndl_status ndl_mixer_create(ndl_mixer **out, ndl_error *err)
{
    ndl_mixer *mixer = calloc(1, sizeof *mixer);
    *out = NULL;
    if (!mixer)
        return ndl_out_of_memory(err);
    mixer->lock = (ndl_mutex)NDL_MUTEX_INIT;
    ndl_mixer_configure(mixer, ORIGINAL_CHANNELS, NDL_MAX_VOLUME);
    *out = mixer;
    return NDL_OK;
}

void ndl_mixer_free(ndl_mixer *mixer)
{
    if (mixer)
        ndl_mutex_free(&mixer->lock);
    free(mixer);
}

void ndl_mixer_configure(ndl_mixer *mixer, uint32_t channels, int32_t volume)
{
    ndl_lock(&mixer->lock);
    mixer->channel_count = NDL_MAX(1, NDL_MIN(channels, NDL_MAX_CHANNELS));
    mixer->loudness = NDL_MAX(0, NDL_MIN(volume, NDL_MAX_VOLUME)) * LOUDNESS_STEP;
    for (uint32_t i = mixer->channel_count; i < NDL_MAX_CHANNELS; i++)
        mixer->channels[i].busy = false;
    ndl_unlock(&mixer->lock);
}

static int64_t distance_of(int64_t dx, int64_t dy)
{
    return (NDL_MAX(llabs(dx), llabs(dy)) + NDL_MIN(llabs(dx), llabs(dy)) / 2) / NDL_UNIT;
}

static int32_t loudness_at(const ndl_mixer *mixer, int64_t distance)
{
    ndl_bytes curve = mixer->ears.curve;
    if (curve.size)
        return (uint64_t)distance < curve.size ? NDL_MIN(curve.data[distance], FULL_LOUDNESS) *
                                                     mixer->loudness / (FULL_LOUDNESS + 1)
                                               : 0;
    int32_t to_go =
        (int32_t)(FAR_DISTANCE - NDL_MAX(NEAR_DISTANCE, NDL_MIN(distance, FAR_DISTANCE)));
    int32_t least = mixer->ears.hears_all ? NDL_MIN(FAINT_LOUDNESS, mixer->loudness) : 0;
    return least + (mixer->loudness - least) * to_go / (FAR_DISTANCE - NEAR_DISTANCE);
}

// Sets the channel's gains and priority. False if it cannot be heard.
static bool place(const ndl_mixer *mixer, channel *c)
{
    int64_t dx = (int64_t)c->voice.x - mixer->ears.x, dy = (int64_t)c->voice.y - mixer->ears.y;
    int64_t distance = c->voice.is_placed ? distance_of(dx, dy) : 0;
    int32_t loudness = loudness_at(mixer, distance), pan = PAN_MIDDLE;
    loudness -= loudness * NDL_MAX(0, NDL_MIN(c->voice.muffling, FULL_LOUDNESS)) / FULL_LOUDNESS;
    c->priority = c->voice.priority;
    if (mixer->ears.curve.size)
        c->priority =
            (c->priority - LEAST_PRIORITY) *
            (DISTANCE_BANDS - distance * DISTANCE_BANDS / (int64_t)mixer->ears.curve.size);
    if (c->voice.is_placed && (dx || dy)) {
        ndl_angle bearing = ndl_direction((ndl_fixed)(dx / 4), (ndl_fixed)(dy / 4));
        pan -= ndl_to_units(PAN_SWING * ndl_sine(bearing - mixer->ears.angle));
    }
    c->left = (PAN_RIGHT - pan) * loudness / FULL_LOUDNESS;
    c->right = pan * loudness / FULL_LOUDNESS;
    return loudness > 0;
}

static void silence(ndl_mixer *mixer, uint64_t origin)
{
    for (uint32_t i = 0; i < mixer->channel_count; i++)
        if (mixer->channels[i].voice.origin == origin)
            mixer->channels[i].busy = false;
}

// False if there are as many of its kind as there may be, and all matter more.
// Heretic: S_StopSoundID
static bool make_room_for_kind(ndl_mixer *mixer, const channel *started)
{
    channel *least = NULL;
    uint32_t count = 0;
    for (channel *c = mixer->channels; c < mixer->channels + mixer->channel_count; c++) {
        if (!c->busy || c->voice.kind != started->voice.kind || c->voice.is_ambient)
            continue;
        count++;
        least = !least || c->priority >= least->priority ? c : least;
    }
    if (!started->voice.at_once || count < started->voice.at_once)
        return true;
    least->busy = least->priority < started->priority;
    return !least->busy;
}

static channel *choose_channel(ndl_mixer *mixer, const channel *started)
{
    channel *victim = NULL;
    for (channel *c = mixer->channels; c < mixer->channels + mixer->channel_count; c++) {
        if (!c->busy)
            return c;
        if (!victim && c->priority >= started->priority && !started->voice.is_ambient)
            victim = c;
    }
    return victim;
}

bool ndl_mixer_play(ndl_mixer *mixer, const ndl_voice *voice)
{
    channel started = {.busy = true, .voice = *voice}, *chosen = NULL;
    ndl_lock(&mixer->lock);
    if (place(mixer, &started) && make_room_for_kind(mixer, &started)) {
        if (!voice->overlaps)
            silence(mixer, voice->origin);
        chosen = choose_channel(mixer, &started);
    }
    if (chosen)
        *chosen = started;
    ndl_unlock(&mixer->lock);
    return chosen != NULL;
}

void ndl_mixer_stop(ndl_mixer *mixer, uint64_t origin)
{
    ndl_lock(&mixer->lock);
    silence(mixer, origin);
    ndl_unlock(&mixer->lock);
}

void ndl_mixer_stop_all(ndl_mixer *mixer)
{
    ndl_lock(&mixer->lock);
    for (uint32_t i = 0; i < mixer->channel_count; i++)
        mixer->channels[i].busy = false;
    ndl_unlock(&mixer->lock);
}

void ndl_mixer_listen(ndl_mixer *mixer, ndl_ears ears, ndl_locator *locate, void *context)
{
    ndl_lock(&mixer->lock);
    mixer->ears = ears;
    for (channel *c = mixer->channels; c < mixer->channels + mixer->channel_count; c++) {
        if (c->busy && c->voice.is_placed && locate)
            locate(context, c->voice.origin, &c->voice.x, &c->voice.y);
        c->busy = c->busy && place(mixer, c);
    }
    ndl_unlock(&mixer->lock);
}

// On the scale of 16 bits. Silence follows the last frame.
static int32_t value_at(const ndl_sample *sample, uint64_t frame)
{
    if (frame >= sample->length)
        return 0;
    const uint8_t *at = sample->data + frame * sample->stride;
    return sample->is_wide ? ndl_i16_at(at) : (*at - 128) * 256;
}

static void add_channel(channel *c, int32_t *sums, size_t count)
{
    const ndl_sample *sample = &c->voice.sample;
    uint64_t step = ((uint64_t)sample->rate << PHASE_BITS) / NDL_AUDIO_RATE;
    int32_t pitch = NDL_MAX(-USUAL_PITCH / 2, NDL_MIN(c->voice.pitch, USUAL_PITCH));
    step = step * (uint64_t)(USUAL_PITCH + pitch) / USUAL_PITCH;
    for (size_t i = 0; i < count; i++, c->phase += step) {
        uint64_t frame = c->phase >> PHASE_BITS;
        int64_t part = (int64_t)(c->phase - (frame << PHASE_BITS));
        int32_t from = value_at(sample, frame), to = value_at(sample, frame + 1);
        int32_t value = from + (int32_t)((to - from) * part >> PHASE_BITS);
        sums[2 * i] += value * c->left >> GAIN_BITS;
        sums[2 * i + 1] += value * c->right >> GAIN_BITS;
    }
    c->busy = c->phase >> PHASE_BITS < sample->length;
}

void ndl_mixer_mix(ndl_mixer *mixer, int16_t *frames, size_t count)
{
    ndl_lock(&mixer->lock);
    for (size_t done = 0; done < count; done += BLOCK_FRAMES) {
        int32_t sums[2 * BLOCK_FRAMES] = {0};
        size_t size = NDL_MIN(count - done, BLOCK_FRAMES);
        for (uint32_t i = 0; i < mixer->channel_count; i++)
            if (mixer->channels[i].busy)
                add_channel(&mixer->channels[i], sums, size);
        for (size_t i = 0; i < 2 * size; i++) {
            int32_t sum = sums[i] + frames[2 * done + i];
            frames[2 * done + i] = (int16_t)NDL_MAX(INT16_MIN, NDL_MIN(sum, INT16_MAX));
        }
    }
    ndl_unlock(&mixer->lock);
}

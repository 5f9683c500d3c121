// Decoding whole effects, and keeping them.
#include <math.h>
#include <stdlib.h>

#include "play/libraries.h"
#include "play/music.h"
#include "play/music/track.h"

enum { BLOCK_FRAMES = 1024, LONGEST_SECONDS = 180, DMX_FORMAT = 3 };

struct play_effect {
    struct play_effect *next;
    const ndl_lump *lump;
    uint8_t *data; // Mono, in little-endian 16 bits.
    uint32_t length;
};

static bool read_whole(play_track *track, struct play_effect *effect, ndl_error *err)
{
    float block[2 * BLOCK_FRAMES];
    for (size_t size, room = 0; effect->length < LONGEST_SECONDS * NDL_AUDIO_RATE &&
                                (size = track->render(track->state, block, BLOCK_FRAMES));) {
        if (effect->length + size > room) {
            room = 2 * room + BLOCK_FRAMES;
            uint8_t *data = realloc(effect->data, 2 * room);
            if (!data)
                return play_fail(err, "out of memory");
            effect->data = data;
        }
        for (size_t i = 0; i < size; i++, effect->length++) {
            int value =
                (int)(INT16_MAX * fmaxf(-1, fminf((block[2 * i] + block[2 * i + 1]) / 2, 1)));
            effect->data[2 * (size_t)effect->length] = (uint8_t)value;
            effect->data[2 * (size_t)effect->length + 1] = (uint8_t)(value >> 8);
        }
    }
    return true;
}

static bool decode(void *context, const ndl_lump *lump, ndl_sample *sample)
{
    play_effects *effects = context;
    // WADs silence an effect with an empty one.
    if (lump->bytes.size < 4 || (lump->bytes.data[0] <= DMX_FORMAT && !lump->bytes.data[1]))
        return false;
    struct play_effect *effect = effects->first;
    while (effect && effect->lump != lump)
        effect = effect->next;
    if (!effect && (effect = malloc(sizeof *effect))) {
        *effect = (struct play_effect){effects->first, .lump = lump};
        effects->first = effect;
        play_track track = {0};
        ndl_error cause;
        if (!play_open_sampled(lump->bytes, false, &track, &cause) ||
            !read_whole(&track, effect, &cause))
            play_warn_of_lump(effects->on_warning, lump, &cause);
        if (track.close)
            track.close(track.state);
    }
    if (effect)
        *sample = (ndl_sample){effect->data, effect->length, NDL_AUDIO_RATE, 2, true};
    return effect && effect->length;
}

ndl_sample_decoder play_effects_decoder(play_effects *effects)
{
    return (ndl_sample_decoder){decode, effects};
}

void play_effects_free(play_effects *effects)
{
    while (effects->first) {
        struct play_effect *effect = effects->first;
        effects->first = effect->next;
        free(effect->data);
        free(effect);
    }
}

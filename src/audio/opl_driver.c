#include "audio/opl_driver.h"

#include <math.h>

#include "base/memory.h"
#include "base/reader.h"

// GENMIDI has a signature, then 128 melodic instruments and 47 drums.
enum { SIGNATURE_SIZE = 8, INSTRUMENT_SIZE = 36, MELODIC = 128, FIRST_DRUM = 35, LAST_DRUM = 81 };
enum { INSTRUMENT_COUNT = MELODIC + LAST_DRUM - FIRST_DRUM + 1 };
enum {
    FIXED_PITCH = 1,
    TWO_LAYERS = 4,
    DETUNE_AT = 2,
    FIXED_KEY_AT = 3,
    LAYERS_AT = 4,
    LAYER_SIZE = 16
};
enum { CONNECTION_AT = 6, CARRIER_AT = 7, TRANSPOSE_AT = 14 }; // In a layer.

enum {
    VOLUME = 7,
    PAN = 10,
    ALL_NOTES_OFF = 123,
    USUAL_VOLUME = 100,
    CENTRE = 64,
    MIDDLE_C = 60,
    HIGHEST_KEY = 95
};

#define LOWEST_FREQUENCY 344.8 // Key 0, in the lowest block: 16.35 Hz.

static int voice_count(const ndl_opl_driver *d)
{
    return d->is_opl3 ? OPL_VOICES : OPL_VOICES / 2;
}

static const uint8_t *layer_of(const ndl_opl_note *note)
{
    return note->instrument + LAYERS_AT + note->layer * LAYER_SIZE;
}

// DMX's curve, by eighths.
static int loudness_of(int value)
{
    static const uint8_t curve[] = {0,  13,  25,  36,  50,  63,  73,  82, 89,
                                    96, 101, 107, 112, 116, 120, 124, 128};
    return curve[value / 8] + (curve[value / 8 + 1] - curve[value / 8]) * (value % 8) / 8;
}

static void set_pitch(ndl_opl_driver *d, int place)
{
    const ndl_opl_note *note = &d->notes[place];
    int key = note->instrument[0] & FIXED_PITCH
                  ? note->instrument[FIXED_KEY_AT]
                  : (note->channel == MIDI_DRUMS ? MIDDLE_C : note->key) +
                        ndl_i16_at(layer_of(note) + TRANSPOSE_AT);
    key = key < 0 ? (key % 12 + 12) % 12 : key > HIGHEST_KEY ? HIGHEST_KEY - 11 + key % 12 : key;
    int fine = 32 * key + d->channels[note->channel].bend +
               (note->layer ? note->instrument[DETUNE_AT] / 2 - CENTRE : 0);
    double frequency = LOWEST_FREQUENCY * exp2(fine / (32.0 * 12));
    ndl_opl_voice *voice = &d->chip.voices[place];
    voice->octave = 0;
    while (frequency >= 1023.5) {
        frequency /= 2;
        voice->octave += voice->octave < 7;
    }
    voice->frequency = (uint32_t)(frequency + 0.5);
}

// The carrier's own level is ignored. A modulator that is heard is never louder than it.
static void set_loudness(ndl_opl_driver *d, int place)
{
    enum { LEVEL_AT = 5, HARD_LEFT = 48, HARD_RIGHT = 96 };
    const ndl_opl_note *note = &d->notes[place];
    const ndl_opl_channel *channel = &d->channels[note->channel];
    ndl_opl_voice *voice = &d->chip.voices[place];
    uint8_t level = (uint8_t)(OPL_QUIETEST - loudness_of(note->velocity) *
                                                 (loudness_of(channel->volume) + 1) / 256);
    voice->carrier.patch.level = level;
    if (voice->connection & 1)
        voice->modulator.patch.level = NDL_MAX(level, layer_of(note)[LEVEL_AT] & OPL_QUIETEST);
    voice->left = !d->is_opl3 || channel->pan < HARD_RIGHT;
    voice->right = !d->is_opl3 || channel->pan > HARD_LEFT;
}

static void release(ndl_opl_driver *d, int place)
{
    d->notes[place].is_down = false;
    d->notes[place].since = ++d->changes;
    ndl_opl_key(&d->chip.voices[place], false);
}

// The one that has been free for longest, so that the others can die away. -1 if none is.
static int free_voice(const ndl_opl_driver *d)
{
    int best = -1;
    for (int i = 0; i < voice_count(d); i++)
        if (!d->notes[i].is_down && (best < 0 || d->notes[i].since < d->notes[best].since))
            best = i;
    return best;
}

// Drums count as the last channel.
static int rank_of(const ndl_opl_note *note)
{
    return note->channel == MIDI_DRUMS          ? MIDI_CHANNELS - 1
           : note->channel == MIDI_CHANNELS - 1 ? MIDI_DRUMS
                                                : note->channel;
}

// Going from the oldest note to the newest, a second layer or a later channel becomes the victim.
static void steal_voice(ndl_opl_driver *d)
{
    int victim = -1;
    for (uint64_t after = 0;;) {
        int next = -1;
        for (int i = 0; i < voice_count(d); i++)
            if (d->notes[i].since > after && (next < 0 || d->notes[i].since < d->notes[next].since))
                next = i;
        if (next < 0)
            break;
        if (victim < 0 || d->notes[next].layer ||
            rank_of(&d->notes[next]) >= rank_of(&d->notes[victim]))
            victim = next;
        after = d->notes[next].since;
    }
    release(d, NDL_MAX(victim, 0));
}

static void press(ndl_opl_driver *d, uint8_t channel, uint8_t key, uint8_t velocity)
{
    if (channel == MIDI_DRUMS && (key < FIRST_DRUM || key > LAST_DRUM))
        return;
    const uint8_t *instrument =
        d->instruments + INSTRUMENT_SIZE * (channel == MIDI_DRUMS ? MELODIC + key - FIRST_DRUM
                                                                  : d->channels[channel].program);
    if (free_voice(d) < 0)
        steal_voice(d);
    for (int layer = 0, place;
         layer < (instrument[0] & TWO_LAYERS ? 2 : 1) && (place = free_voice(d)) >= 0; layer++) {
        d->notes[place] =
            (ndl_opl_note){true, ++d->changes, channel, key, velocity, instrument, layer};
        ndl_opl_voice *voice = &d->chip.voices[place];
        const uint8_t *registers = layer_of(&d->notes[place]);
        memcpy(&voice->modulator.patch, registers, sizeof voice->modulator.patch);
        memcpy(&voice->carrier.patch, registers + CARRIER_AT, sizeof voice->carrier.patch);
        voice->connection = registers[CONNECTION_AT];
        set_loudness(d, place);
        set_pitch(d, place);
        ndl_opl_key(voice, true);
    }
}

void ndl_opl_driver_obey(ndl_opl_driver *d, const ndl_midi_message *m)
{
    uint8_t number = m->status % MIDI_CHANNELS;
    int kind = m->status - number, control = kind == MIDI_CONTROL ? m->first : -1;
    if (kind == MIDI_NOTE_ON && m->second) {
        press(d, number, m->first, m->second);
        return;
    }
    ndl_opl_channel *channel = &d->channels[number];
    channel->program = kind == MIDI_PROGRAM ? m->first : channel->program;
    channel->bend = kind == MIDI_BEND ? m->second - CENTRE : channel->bend;
    channel->volume = control == VOLUME ? m->second : channel->volume;
    channel->pan = control == PAN ? m->second : channel->pan;
    for (int i = 0; i < voice_count(d); i++) {
        if (!d->notes[i].is_down || d->notes[i].channel != number)
            continue;
        if (control == ALL_NOTES_OFF || (kind <= MIDI_NOTE_ON && d->notes[i].key == m->first))
            release(d, i);
        else if (kind == MIDI_BEND)
            set_pitch(d, i);
        else
            set_loudness(d, i);
    }
}

void ndl_opl_driver_rewind(ndl_opl_driver *d)
{
    for (int i = 0; i < voice_count(d); i++)
        if (d->notes[i].is_down)
            release(d, i);
    for (int i = 0; i < MIDI_CHANNELS; i++)
        d->channels[i] = (ndl_opl_channel){.volume = USUAL_VOLUME, .pan = CENTRE};
}

bool ndl_opl_driver_start(ndl_opl_driver *d, ndl_bytes genmidi, bool is_opl3)
{
    if (genmidi.size < SIGNATURE_SIZE + INSTRUMENT_COUNT * INSTRUMENT_SIZE)
        return false;
    *d = (ndl_opl_driver){.instruments = genmidi.data + SIGNATURE_SIZE, .is_opl3 = is_opl3};
    ndl_opl_reset(&d->chip, is_opl3);
    ndl_opl_driver_rewind(d);
    return true;
}

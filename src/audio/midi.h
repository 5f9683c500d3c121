// Reading a standard MIDI file as one list of timed messages.
#ifndef NDL_AUDIO_MIDI_H
#define NDL_AUDIO_MIDI_H

#include "nodeline/base.h"

#define NDL_MAX_MIDI_SIZE ((size_t)16 << 20)

// The high half of a message's status. The low half is its channel.
enum {
    MIDI_NOTE_OFF = 0x80,
    MIDI_NOTE_ON = 0x90,
    MIDI_CONTROL = 0xB0,
    MIDI_PROGRAM = 0xC0,
    MIDI_PRESSURE = 0xD0,
    MIDI_BEND = 0xE0,
    MIDI_CHANNELS = 16,
    MIDI_DRUMS = 9,
};

typedef struct ndl_midi_message {
    double seconds;
    uint8_t status, first, second;
} ndl_midi_message;

typedef struct ndl_midi {
    ndl_midi_message *messages; // In order of time. The caller frees them.
    size_t count;
    double seconds;
} ndl_midi;

// A track that is cut short or damaged is kept as far as it goes.
NDL_NODISCARD ndl_status ndl_midi_parse(ndl_bytes file, ndl_midi *out, ndl_error *err);

#endif

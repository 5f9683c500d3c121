// Playing MIDI messages on an OPL chip with GENMIDI's instruments, as the original's DMX library
// did.
#ifndef NDL_AUDIO_OPL_DRIVER_H
#define NDL_AUDIO_OPL_DRIVER_H

#include "audio/midi.h"
#include "audio/opl_chip.h"

typedef struct ndl_opl_channel {
    uint8_t program, volume, pan;
    int32_t bend; // In 32nds of a semitone.
} ndl_opl_channel;

// What a voice of the chip is playing.
typedef struct ndl_opl_note {
    bool is_down;
    uint64_t since; // When it was last pressed or let go.
    uint8_t channel, key, velocity;
    const uint8_t *instrument;
    int32_t layer; // An instrument may have two.
} ndl_opl_note;

typedef struct ndl_opl_driver {
    ndl_opl_chip chip;
    const uint8_t *instruments;
    bool is_opl3;
    uint64_t changes;
    ndl_opl_channel channels[MIDI_CHANNELS];
    ndl_opl_note notes[OPL_VOICES];
} ndl_opl_driver;

// False if the lump, which is borrowed, is no GENMIDI.
bool ndl_opl_driver_start(ndl_opl_driver *driver, ndl_bytes genmidi, bool is_opl3);

// Lets every note go, and resets the channels.
void ndl_opl_driver_rewind(ndl_opl_driver *driver);

void ndl_opl_driver_obey(ndl_opl_driver *driver, const ndl_midi_message *message);

#endif

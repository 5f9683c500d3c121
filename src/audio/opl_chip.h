// Yamaha's OPL2 and OPL3 chips in their two-operator mode, from the data sheets' figures. It
// follows their pitches, envelopes and waves, but not their rounding.
#ifndef NDL_AUDIO_OPL_CHIP_H
#define NDL_AUDIO_OPL_CHIP_H

#include "nodeline/base.h"

enum {
    OPL_RATE = 49716,
    OPL_VOICES = 18,
    OPL_BLOCK = 8, // Envelopes move once in this many samples.
    OPL_WAVES = 8,
    OPL_WAVE_SIZE = 1024,
    OPL_QUIETEST = 63, // Of a level, which goes down in steps of 0.75 dB.
};

// An operator's registers, in the order of GENMIDI.
typedef struct ndl_opl_patch {
    uint8_t character; // Tremolo, vibrato, sustain, rate scaling, and the multiple of the pitch.
    uint8_t attack_decay, sustain_release, wave;
    uint8_t key_scale; // In the top two bits.
    uint8_t level;
} ndl_opl_patch;

typedef enum ndl_opl_stage { OPL_RELEASE, OPL_ATTACK, OPL_DECAY, OPL_SUSTAIN } ndl_opl_stage;

typedef struct ndl_opl_operator {
    ndl_opl_patch patch;
    ndl_opl_stage stage;
    float attenuation; // In steps of 0.1875 dB.
    uint32_t phase;
} ndl_opl_operator;

// Set the patches and the next five fields at any time.
typedef struct ndl_opl_voice {
    ndl_opl_operator modulator, carrier;
    uint8_t connection; // Bit 0 makes both audible. The next three are the modulator's feedback.
    uint32_t frequency, octave; // The F-number and the block.
    bool left, right;
    float fed_back[2];
} ndl_opl_voice;

typedef struct ndl_opl_chip {
    ndl_opl_voice voices[OPL_VOICES];
    uint32_t wave_count;
    uint64_t blocks;
    float waves[OPL_WAVES][OPL_WAVE_SIZE];
} ndl_opl_chip;

void ndl_opl_reset(ndl_opl_chip *chip, bool is_opl3);
void ndl_opl_key(ndl_opl_voice *voice, bool is_down);

// Overwrites `frames`, on a scale of 1.
void ndl_opl_run(ndl_opl_chip *chip, float frames[OPL_BLOCK][2]);

#endif

#include "audio/opl_chip.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum { TREMOLO = 0x80, VIBRATO = 0x40, SUSTAINS = 0x20, SCALES_RATES = 0x10, FASTEST_RATE = 60 };

#define TURN 6.283185307179586
#define SILENCE 511.0F
#define STEPS_TO_HALVE 32.0F
#define SLOWEST_DECAY_SECONDS 39.28F // From full to silence.
#define ATTACK_CURVE 0.1335F         // Each step takes an eighth off the attenuation.
#define FULL_SWING (4084.0F / 32768) // Of one operator.
#define TREMOLO_HERTZ 3.7
#define TREMOLO_STEPS 5.3F // 1 dB.
#define VIBRATO_HERTZ 6.1
#define VIBRATO_SHARE 0.004F // 7 cents.

// `at` runs from 0 to 1.
static double wave_at(int wave, double at)
{
    double sine = sin(TURN * at), twice = sin(2 * TURN * at);
    bool is_early = at < 0.5;
    const double shapes[OPL_WAVES] = {sine,
                                      is_early ? sine : 0,
                                      fabs(sine),
                                      fmod(at, 0.5) < 0.25 ? fabs(sine) : 0,
                                      is_early ? twice : 0,
                                      is_early ? fabs(twice) : 0,
                                      is_early ? 1 : -1,
                                      is_early ? exp2(-32 * at) : -exp2(-32 * (1 - at))};
    return shapes[wave];
}

void ndl_opl_reset(ndl_opl_chip *chip, bool is_opl3)
{
    chip->wave_count = is_opl3 ? OPL_WAVES : OPL_WAVES / 2;
    chip->blocks = 0;
    for (int i = 0; i < OPL_VOICES; i++)
        chip->voices[i] =
            (ndl_opl_voice){.modulator.attenuation = SILENCE, .carrier.attenuation = SILENCE};
    for (int wave = 0; wave < OPL_WAVES; wave++)
        for (int i = 0; i < OPL_WAVE_SIZE; i++)
            chip->waves[wave][i] = (float)wave_at(wave, (i + 0.5) / OPL_WAVE_SIZE);
}

void ndl_opl_key(ndl_opl_voice *voice, bool is_down)
{
    voice->modulator.stage = voice->carrier.stage = is_down ? OPL_ATTACK : OPL_RELEASE;
    if (is_down)
        voice->modulator.phase = voice->carrier.phase = 0;
}

// Higher notes go faster. Each four steps of the result double the speed.
static uint32_t scaled_rate(const ndl_opl_voice *voice, const ndl_opl_operator *op, uint32_t rate)
{
    uint32_t key = 2 * voice->octave + (voice->frequency >> 8 & 1);
    return rate ? NDL_MIN(4 * rate + (op->patch.character & SCALES_RATES ? key : key / 4),
                          FASTEST_RATE)
                : 0;
}

static float steps_in_block(uint32_t rate)
{
    return rate ? (float)((4 + rate % 4) << rate / 4) *
                      ((SILENCE + 1) * OPL_BLOCK / (8 * SLOWEST_DECAY_SECONDS * OPL_RATE))
                : 0;
}

static void move_envelope(const ndl_opl_voice *voice, ndl_opl_operator *op)
{
    const ndl_opl_patch *patch = &op->patch;
    if (op->stage == OPL_ATTACK) {
        uint32_t rate = scaled_rate(voice, op, patch->attack_decay >> 4);
        op->attenuation = (op->attenuation + 4) * expf(-ATTACK_CURVE * steps_in_block(rate)) - 4;
        if (op->attenuation <= 0 || rate == FASTEST_RATE) {
            op->attenuation = 0;
            op->stage = OPL_DECAY;
        }
    } else if (op->stage == OPL_DECAY) {
        int level = patch->sustain_release >> 4;
        float floor = (float)(level == 15 ? 31 : level) * STEPS_TO_HALVE / 2;
        op->attenuation = fminf(
            op->attenuation + steps_in_block(scaled_rate(voice, op, patch->attack_decay & 15)),
            floor);
        op->stage = op->attenuation < floor ? OPL_DECAY : OPL_SUSTAIN;
    } else if (op->stage == OPL_RELEASE || !(patch->character & SUSTAINS)) {
        op->attenuation = fminf(
            op->attenuation + steps_in_block(scaled_rate(voice, op, patch->sustain_release & 15)),
            SILENCE);
    }
}

typedef struct wobble {
    float tremolo, vibrato;
} wobble;

typedef struct oscillator {
    const float *wave;
    float gain;
    uint32_t step;
} oscillator;

// Up to 6 dB for each octave, reaching 42 dB at the top of the highest.
static float key_attenuation(const ndl_opl_voice *voice, const ndl_opl_patch *patch)
{
    static const float shares[] = {0, 0.5F, 0.25F, 1};
    uint32_t high_bits = voice->frequency >> 6;
    if (!high_bits || !(patch->key_scale >> 6))
        return 0;
    return fmaxf(0, log2f((float)high_bits) + (float)voice->octave - 4) * STEPS_TO_HALVE *
           shares[patch->key_scale >> 6];
}

static oscillator tune(const ndl_opl_chip *chip, const ndl_opl_voice *voice, ndl_opl_operator *op,
                       wobble now)
{
    static const uint8_t twice_multiples[] = {1,  2,  4,  6,  8,  10, 12, 14,
                                              16, 18, 20, 20, 24, 24, 30, 30};
    const ndl_opl_patch *patch = &op->patch;
    move_envelope(voice, op);
    float attenuation = op->attenuation + 4.0F * (float)(patch->level & OPL_QUIETEST) +
                        key_attenuation(voice, patch) +
                        (patch->character & TREMOLO ? now.tremolo : 0);
    // The chip's phase has 20 bits, and ours 32.
    double step =
        (double)((voice->frequency << voice->octave) * twice_multiples[patch->character & 15]) *
        (1 << 11);
    return (oscillator){
        chip->waves[patch->wave % chip->wave_count],
        attenuation < SILENCE ? exp2f(-attenuation / STEPS_TO_HALVE) : 0,
        (uint32_t)(uint64_t)(patch->character & VIBRATO ? step * (1 + now.vibrato) : step)};
}

// At full swing, a modulator moves the phase by four turns.
static float sound(oscillator o, uint32_t *phase, float modulation)
{
    uint32_t at = (*phase >> 22) + (uint32_t)(int32_t)(modulation * (4 * OPL_WAVE_SIZE));
    *phase += o.step;
    return o.gain * o.wave[at % OPL_WAVE_SIZE];
}

static void add_voice(const ndl_opl_chip *chip, ndl_opl_voice *voice, wobble now,
                      float frames[OPL_BLOCK][2])
{
    oscillator modulator = tune(chip, voice, &voice->modulator, now),
               carrier = tune(chip, voice, &voice->carrier, now);
    bool is_additive = voice->connection & 1;
    int strength = voice->connection >> 1 & 7;
    float feedback = strength ? (float)(1 << strength) / 512 : 0;
    for (int i = 0; i < OPL_BLOCK; i++) {
        float first = sound(modulator, &voice->modulator.phase,
                            (voice->fed_back[0] + voice->fed_back[1]) * feedback);
        voice->fed_back[i % 2] = first;
        float value = FULL_SWING * (sound(carrier, &voice->carrier.phase, is_additive ? 0 : first) +
                                    (is_additive ? first : 0));
        frames[i][0] += voice->left ? value : 0;
        frames[i][1] += voice->right ? value : 0;
    }
}

// From 0 up to 1 and back, in each whole number.
static float triangle(double at)
{
    return (float)(1 - fabs(2 * (at - floor(at)) - 1));
}

void ndl_opl_run(ndl_opl_chip *chip, float frames[OPL_BLOCK][2])
{
    double seconds = (double)chip->blocks++ * OPL_BLOCK / OPL_RATE;
    wobble now = {TREMOLO_STEPS * triangle(seconds * TREMOLO_HERTZ),
                  VIBRATO_SHARE * (2 * triangle(seconds * VIBRATO_HERTZ) - 1)};
    memset(frames, 0, OPL_BLOCK * sizeof *frames);
    for (ndl_opl_voice *voice = chip->voices; voice < chip->voices + OPL_VOICES; voice++)
        if (voice->carrier.stage == OPL_ATTACK || voice->carrier.attenuation < SILENCE ||
            voice->modulator.attenuation < SILENCE)
            add_voice(chip, voice, now, frames);
}

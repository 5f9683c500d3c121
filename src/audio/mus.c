// Turning MUS scores into MIDI files.
#include "audio/midi.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/reader.h"
#include "base/writer.h"
#include "nodeline/audio.h"

enum { MUS_RELEASE, MUS_PLAY, MUS_BEND, MUS_SYSTEM, MUS_CONTROL, MUS_MEASURE, MUS_END };

enum {
    MUS_HEADER_SIZE = 16,
    MUS_DRUMS = 15,
    MORE = 0x80, // The top bit of a byte says that something follows.
    MOST = 0x7F,
    MAX_DELAY = 0x0FFFFFFF,
};

// MIDI's numbers for MUS's controllers. Number 0 is the instrument; from 10 on they take no value.
static const uint8_t controllers[] = {0, 0, 1, 7, 10, 11, 91, 93, 64, 67, 120, 123, 126, 127, 121};

// One track, at 70 ticks to the default half-second beat: MUS's 140 a second. Its size follows.
static const uint8_t midi_header[] = {'M', 'T', 'h', 'd', 0,   0,   0,   6, 0, 0, 0,
                                      1,   0,   70,  'M', 'T', 'r', 'k', 0, 0, 0, 0};

typedef struct conversion {
    ndl_reader score;
    ndl_writer midi;
    uint32_t delay; // Since the last message written.
    uint8_t velocities[MIDI_CHANNELS];
} conversion;

static void write_delay(conversion *c)
{
    for (int shift = 21; shift > 0; shift -= 7)
        if (c->delay >> shift)
            ndl_write_8(&c->midi, c->delay >> shift | MORE);
    ndl_write_8(&c->midi, c->delay & MOST);
    c->delay = 0;
}

static void write_message(conversion *c, int kind, int channel, int first, int second)
{
    if (c->score.overrun)
        return;
    write_delay(c);
    ndl_write_8(&c->midi,
                kind | (channel == MUS_DRUMS ? MIDI_DRUMS : channel + (channel >= MIDI_DRUMS)));
    ndl_write_8(&c->midi, first & MOST);
    if (kind != MIDI_PROGRAM)
        ndl_write_8(&c->midi, NDL_MIN(second, MOST));
}

static void convert_event(conversion *c, int kind, int channel)
{
    uint8_t first = ndl_read_u8(&c->score);
    bool has_second = kind == MUS_CONTROL || (kind == MUS_PLAY && (first & MORE));
    uint8_t second = has_second ? ndl_read_u8(&c->score) : 0;
    if (kind == MUS_PLAY && has_second)
        c->velocities[channel] = second;

    if (kind == MUS_RELEASE)
        write_message(c, MIDI_NOTE_OFF, channel, first, 0);
    else if (kind == MUS_PLAY)
        write_message(c, MIDI_NOTE_ON, channel, first, c->velocities[channel]);
    else if (kind == MUS_BEND)
        write_message(c, MIDI_BEND, channel, first << 6, first >> 1);
    else if (kind == MUS_CONTROL && first == 0)
        write_message(c, MIDI_PROGRAM, channel, second, 0);
    else if (first > 0 && first < NDL_COUNT(controllers))
        write_message(c, MIDI_CONTROL, channel, controllers[first], second);
}

static void read_delay(conversion *c)
{
    uint64_t delay = 0;
    for (uint8_t byte = MORE; byte & MORE;) {
        byte = ndl_read_u8(&c->score);
        delay = NDL_MIN(delay << 7 | (byte & MOST), MAX_DELAY);
    }
    c->delay = (uint32_t)NDL_MIN(c->delay + delay, MAX_DELAY);
}

static void convert_score(conversion *c)
{
    memset(c->velocities, MOST, sizeof c->velocities);
    ndl_write_bytes(&c->midi, midi_header, sizeof midi_header);
    for (;;) {
        uint8_t event = ndl_read_u8(&c->score);
        int kind = event >> 4 & 7;
        if (c->score.overrun || kind >= MUS_END)
            break;
        if (kind != MUS_MEASURE)
            convert_event(c, kind, event % MIDI_CHANNELS);
        if (event & MORE)
            read_delay(c);
    }
    write_delay(c);
    ndl_write_bytes(&c->midi, (const uint8_t[]){0xFF, 0x2F, 0}, 3);
    size_t track_size = c->midi.size - sizeof midi_header;
    for (size_t i = 0; i < 4 && !c->midi.failed; i++)
        c->midi.data[sizeof midi_header - 1 - i] = (uint8_t)(track_size >> 8 * i);
}

ndl_status ndl_music_to_midi(ndl_bytes lump, ndl_buffer *out, ndl_error *err)
{
    conversion c = {.score = {.bytes = lump}};
    *out = (ndl_buffer){0};
    if (ndl_starts_with(lump, "MThd", 4)) {
        ndl_write_bytes(&c.midi, lump.data, lump.size);
    } else if (!ndl_starts_with(lump, "MUS\x1A", 4)) {
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED, "the music is neither MUS nor MIDI");
    } else if (lump.size < MUS_HEADER_SIZE || ndl_u16_at(lump.data + 6) > lump.size) {
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "the music ends before its score starts");
    } else {
        c.score.pos = ndl_u16_at(lump.data + 6);
        convert_score(&c);
    }
    return ndl_writer_finish(&c.midi, out, err);
}

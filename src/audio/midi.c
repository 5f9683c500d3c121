#include "audio/midi.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/reader.h"

enum {
    MORE = 0x80,
    EXCLUSIVE = 0xF0,
    META = 0xFF,
    END_OF_TRACK = 0x2F,
    TEMPO = 0x51,
    USUAL_TEMPO = 500000
};

typedef struct event {
    uint64_t tick;
    uint32_t order;
    uint32_t tempo; // Microseconds to a beat, or 0 if it does not change.
    uint8_t status, first, second;
} event;

typedef struct events {
    event *items;
    size_t count, capacity;
} events;

static uint32_t read_big(ndl_reader *r, int size)
{
    uint32_t value = 0;
    while (size--)
        value = value << 8 | ndl_read_u8(r);
    return value;
}

static uint32_t read_varying(ndl_reader *r)
{
    uint32_t value = 0;
    for (int size = 0, byte = MORE; size < 4 && byte & MORE; size++) {
        byte = ndl_read_u8(r);
        value = value << 7 | ((uint32_t)byte & ~(uint32_t)MORE);
    }
    return value;
}

// False at the end of the track.
static bool read_event(ndl_reader *r, uint8_t *running, event *e)
{
    uint8_t byte = ndl_read_u8(r);
    if (byte >= EXCLUSIVE) {
        uint8_t kind = byte == META ? ndl_read_u8(r) : 0;
        ndl_reader body = {.bytes.size = read_varying(r)};
        body.bytes.data = ndl_read_bytes(r, body.bytes.size);
        e->tempo = kind == TEMPO && body.bytes.data ? read_big(&body, 3) : 0;
        return kind != END_OF_TRACK;
    }
    e->status = *running = byte & MORE ? byte : *running;
    e->first = (byte & MORE ? ndl_read_u8(r) : byte) % MORE;
    if ((e->status & 0xF0) != MIDI_PROGRAM && (e->status & 0xF0) != MIDI_PRESSURE)
        e->second = ndl_read_u8(r) % MORE;
    return true;
}

static bool read_track(ndl_bytes track, events *list)
{
    ndl_reader r = {.bytes = track};
    uint8_t running = 0;
    uint64_t tick = 0;
    for (bool goes_on = true; goes_on;) {
        event e = {.tick = tick += read_varying(&r), .order = (uint32_t)list->count};
        goes_on = read_event(&r, &running, &e);
        if (r.overrun)
            break;
        if (!NDL_RESERVE(list->items, list->capacity, list->count + 1))
            return false;
        list->items[list->count++] = e;
    }
    return true;
}

static int compare_events(const void *first, const void *second)
{
    const event *a = first, *b = second;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick)
                              : (a->order > b->order) - (a->order < b->order);
}

// With its top bit set, the division counts film frames, and the tempo does not matter.
static double tick_seconds(uint32_t division, uint32_t tempo)
{
    if (division >> 15)
        return 1.0 / ((256 - (division >> 8)) * NDL_MAX(division & 0xFF, 1));
    return tempo / (1e6 * NDL_MAX(division, 1));
}

static void set_times(const events *list, uint32_t division, ndl_midi *out)
{
    uint64_t tick = 0;
    uint32_t tempo = USUAL_TEMPO;
    for (size_t i = 0; i < list->count; i++) {
        const event *e = &list->items[i];
        out->seconds += (double)(e->tick - tick) * tick_seconds(division, tempo);
        tick = e->tick;
        tempo = e->tempo ? e->tempo : tempo;
        if (e->status)
            out->messages[out->count++] =
                (ndl_midi_message){out->seconds, e->status, e->first, e->second};
    }
}

ndl_status ndl_midi_parse(ndl_bytes file, ndl_midi *out, ndl_error *err)
{
    enum { DIVISION_AT = 12 };
    *out = (ndl_midi){0};
    if (file.size > NDL_MAX_MIDI_SIZE)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "the music is over %zu MiB", NDL_MAX_MIDI_SIZE >> 20);
    if (file.size < DIVISION_AT + 2)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "the music ends within its header");
    events list = {0};
    bool ok = true;
    ndl_reader r = {.bytes = file};
    for (const uint8_t *name; ok && (name = ndl_read_bytes(&r, 4));) {
        size_t size = read_big(&r, 4);
        size = NDL_MIN(size, file.size - r.pos);
        const uint8_t *body = ndl_read_bytes(&r, size);
        ok = !body || memcmp(name, "MTrk", 4) != 0 || read_track((ndl_bytes){body, size}, &list);
    }
    out->messages = ok ? calloc(list.count + 1, sizeof *out->messages) : NULL;
    if (out->messages && list.count) {
        qsort(list.items, list.count, sizeof *list.items, compare_events);
        set_times(&list, (uint32_t)file.data[DIVISION_AT] << 8 | file.data[DIVISION_AT + 1], out);
    }
    free(list.items);
    return out->messages ? NDL_OK : ndl_out_of_memory(err);
}

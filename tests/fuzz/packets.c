// The target for network packets: two real machines, with the input's packets put between them.
#include <stdlib.h>

#include "base/reader.h"
#include "base/writer.h"
#include "fuzz/targets.h"
#include "nodeline/lockstep.h"

enum { HOST, GUEST, GUEST_LINK = 1, STRANGER_LINK = 2, STEP_MS = 30, HONEST_STEPS = 24 };

typedef struct peer {
    ndl_lockstep *machine;
    ndl_writer outbox; // Each packet is its length in two bytes, and then itself.
} peer;

typedef struct pair {
    peer peers[2];
    uint64_t now;
    ndl_writer *record; // May be NULL.
} pair;

static void post(void *context, uint32_t link, ndl_bytes packet)
{
    peer *from = context;
    if (link == STRANGER_LINK)
        return;
    ndl_write_16(&from->outbox, (int64_t)packet.size);
    ndl_write_bytes(&from->outbox, packet.data, packet.size);
}

static void ignore_closing(void *context, uint32_t link)
{
    (void)context, (void)link;
}

static void begin(pair *p)
{
    static const ndl_lockstep_file file = {.path = "a.wad"};
    for (int i = HOST; i <= GUEST; i++) {
        ndl_lockstep_options options = {.players = i == HOST ? 2 : 0,
                                        .files = &file,
                                        .file_count = 1,
                                        .transport = {post, ignore_closing, &p->peers[i]}};
        if (ndl_lockstep_create(&options, &p->peers[i].machine, NULL))
            abort();
    }
    ndl_lockstep_link_opened(p->peers[HOST].machine, GUEST_LINK);
    ndl_lockstep_link_opened(p->peers[HOST].machine, STRANGER_LINK);
}

// In memory of exactly its size, so that an overrun is seen.
static void deliver(pair *p, int kind, const uint8_t *data, size_t size)
{
    uint8_t *copy = size ? malloc(size) : NULL;
    if (!copy)
        return;
    memcpy(copy, data, size);
    uint32_t link = kind == FUZZ_TO_GUEST ? 0 : kind == FUZZ_TO_HOST ? GUEST_LINK : STRANGER_LINK;
    ndl_lockstep_receive(p->peers[kind == FUZZ_TO_GUEST].machine, link, (ndl_bytes){copy, size});
    free(copy);
}

static void play_on(pair *p)
{
    p->now += STEP_MS;
    for (int i = HOST; i <= GUEST; i++) {
        peer *own = &p->peers[i];
        ndl_lockstep_submit(own->machine, (ndl_lockstep_command){.bytes = {(uint8_t)p->now}});
        while (ndl_lockstep_peek(own->machine))
            ndl_lockstep_take(own->machine, 0);
        ndl_lockstep_update(own->machine, p->now);
        ndl_reader r = {.bytes = {own->outbox.data, own->outbox.size}};
        while (r.pos < r.bytes.size) {
            size_t size = ndl_read_u16(&r);
            const uint8_t *data = ndl_read_bytes(&r, size);
            int kind = i == HOST ? FUZZ_TO_GUEST : FUZZ_TO_HOST;
            if (!data)
                abort();
            deliver(p, kind, data, size);
            if (p->record && size <= UINT8_MAX) {
                ndl_write_bytes(p->record, (uint8_t[]){(uint8_t)kind, (uint8_t)size}, 2);
                ndl_write_bytes(p->record, data, size);
            }
        }
        own->outbox.size = 0;
    }
}

// Returns whether any tic was played.
static bool end(pair *p)
{
    bool played = ndl_lockstep_status_of(p->peers[GUEST].machine)->taken;
    for (int i = HOST; i <= GUEST; i++) {
        ndl_lockstep_free(p->peers[i].machine);
        ndl_writer_free(&p->peers[i].outbox);
    }
    return played;
}

bool fuzz_packets(ndl_bytes input)
{
    pair p = {0};
    begin(&p);
    for (ndl_reader r = {.bytes = input}; r.pos < input.size && !r.overrun;) {
        int kind = ndl_read_u8(&r) % FUZZ_STEP_KINDS;
        size_t size = kind == FUZZ_PLAY_ON ? 0 : ndl_read_u8(&r);
        const uint8_t *data = ndl_read_bytes(&r, size);
        if (kind == FUZZ_PLAY_ON)
            play_on(&p);
        else if (data)
            deliver(&p, kind, data, size);
    }
    return end(&p);
}

ndl_buffer fuzz_honest_packets(void)
{
    ndl_writer record = {0};
    pair p = {.record = &record};
    begin(&p);
    for (int step = 0; step < HONEST_STEPS; step++) {
        ndl_write_8(&record, FUZZ_PLAY_ON);
        if (step == HONEST_STEPS / 2)
            ndl_lockstep_say(p.peers[GUEST].machine, "hello");
        if (step == HONEST_STEPS - 3)
            ndl_lockstep_leave(p.peers[GUEST].machine);
        play_on(&p);
    }
    end(&p);
    return (ndl_buffer){record.data, record.size};
}

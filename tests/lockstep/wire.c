#include "lockstep/wire.h"

#include <stdio.h>

#include "base/hash.h"
#include "support/testing.h"

wire *wire_new(uint64_t seed, wire_weather weather)
{
    wire *w = calloc(1, sizeof *w);
    require(w);
    w->seed = seed;
    w->weather = weather;
    for (size_t i = 0; i < WIRE_NODES; i++)
        w->nodes[i].wire = w;
    return w;
}

static bool happens(wire *w, uint32_t percent)
{
    return ndl_random_below(&w->seed, 100) < percent;
}

static void launch(wire *w, uint32_t from, uint32_t to, ndl_bytes bytes)
{
    require(w->in_flight < WIRE_MOST_IN_FLIGHT);
    wire_packet *packet = &w->packets[w->in_flight++];
    packet->due = w->now + w->weather.delay + ndl_random_below(&w->seed, w->weather.jitter + 1);
    packet->from = from;
    packet->to = to;
    packet->size = bytes.size;
    memcpy(packet->bytes, bytes.data, bytes.size);
    if (happens(w, w->weather.damage))
        packet->bytes[ndl_random_below(&w->seed, (uint32_t)bytes.size)] ^= 0x10;
    else if (happens(w, w->weather.damage))
        packet->size = ndl_random_below(&w->seed, (uint32_t)bytes.size);
}

static void send_packet(void *context, uint32_t link, ndl_bytes bytes)
{
    wire_node *node = context;
    wire *w = node->wire;
    uint32_t from = (uint32_t)(node - w->nodes), to = from ? 0 : link;
    require(bytes.size <= NDL_LOCKSTEP_MAX_PACKET);
    if (w->tap)
        w->tap(w->tap_context, from, bytes);
    if (to >= WIRE_NODES || node->is_cut_off || w->nodes[to].is_cut_off)
        return;
    for (int copies = 1 + happens(w, w->weather.duplication); copies > 0; copies--) {
        if (!happens(w, w->weather.loss))
            launch(w, from, to, bytes);
    }
}

// The other end is not told, as when that news is lost.
static void close_link(void *context, uint32_t link)
{
    (void)context, (void)link;
}

static void keep_event(void *context, const ndl_lockstep_event *event)
{
    wire_node *node = context;
    size_t length = strlen(node->news);
    snprintf(node->news + length, sizeof node->news - length, "%s\n", event->text);
    if (event->kind == NDL_LOCKSTEP_DEPARTED)
        node->last_departure = *event;
}

ndl_lockstep_options wire_options(wire *w, uint32_t node)
{
    if (node && w->nodes[0].machine)
        ndl_lockstep_link_opened(w->nodes[0].machine, node);
    return (ndl_lockstep_options){.transport = {send_packet, close_link, &w->nodes[node]},
                                  .on_event = keep_event,
                                  .context = &w->nodes[node]};
}

void wire_step(wire *w)
{
    w->now += WIRE_STEP_MS;
    for (size_t i = w->in_flight; i-- > 0;) {
        wire_packet *packet = &w->packets[i];
        if (packet->due > w->now)
            continue;
        if (w->nodes[packet->to].machine)
            ndl_lockstep_receive(w->nodes[packet->to].machine, packet->from,
                                 (ndl_bytes){packet->bytes, packet->size});
        const wire_packet *last = &w->packets[--w->in_flight];
        memmove(packet, last, offsetof(wire_packet, bytes) + last->size);
    }
    for (size_t i = 0; i < WIRE_NODES; i++) {
        if (w->nodes[i].machine)
            ndl_lockstep_update(w->nodes[i].machine, w->now);
    }
}

// A simulated network for lockstep machines, which misbehaves in seeded ways.
#ifndef TESTS_LOCKSTEP_WIRE_H
#define TESTS_LOCKSTEP_WIRE_H

#include "nodeline/lockstep.h"

enum { WIRE_NODES = 6, WIRE_MOST_IN_FLIGHT = 2048, WIRE_STEP_MS = 2 };

typedef struct wire_weather {
    uint32_t loss, duplication, damage; // Percent.
    uint32_t delay, jitter;             // One way, in milliseconds. Jitter reorders packets.
} wire_weather;

// Node 0 is the host, which knows each guest as the link of that number.
typedef struct wire_node {
    struct wire *wire;
    ndl_lockstep *machine; // Set this after making one with wire_options. The test owns it.
    bool is_cut_off;       // Its packets vanish, both ways.
    char news[4096];       // The text of its events, a line each.
    ndl_lockstep_event last_departure;
} wire_node;

typedef struct wire_packet {
    uint64_t due;
    uint32_t from, to;
    size_t size;
    uint8_t bytes[NDL_LOCKSTEP_MAX_PACKET];
} wire_packet;

typedef struct wire {
    wire_weather weather;
    uint64_t seed, now;
    wire_node nodes[WIRE_NODES];
    void (*tap)(void *context, uint32_t from, ndl_bytes packet); // Sees all that is sent.
    void *tap_context;
    size_t in_flight;
    wire_packet packets[WIRE_MOST_IN_FLIGHT];
} wire;

// Free it with free().
wire *wire_new(uint64_t seed, wire_weather weather);

// Options with a node's transport and events. For a guest, opens its link at the host.
ndl_lockstep_options wire_options(wire *w, uint32_t node);

// Lets WIRE_STEP_MS pass: delivers what is due, and updates the machines.
void wire_step(wire *w);

#endif

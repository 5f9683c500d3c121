// Players on a simulated network, whose whole game is a running hash of the tics.
#ifndef TESTS_LOCKSTEP_TABLE_H
#define TESTS_LOCKSTEP_TABLE_H

#include "lockstep/wire.h"

enum { TABLE_MOST_TICS = 4096, TABLE_TIC_US = 1000000 / 35 };

typedef struct table_player {
    ndl_lockstep *machine;
    const ndl_lockstep_status *status;
    uint32_t tic_us; // By its clock. 0: it gives no commands.
    uint64_t next_tic_us;
    uint32_t corrupt_tic; // Unless 0, its game goes wrong at this tic.
    uint64_t state;
    uint8_t present[TABLE_MOST_TICS + 1]; // By tic, from 1.
} table_player;

typedef struct table {
    wire *wire;
    table_player players[WIRE_NODES]; // By node.
} table;

table *table_new(uint64_t seed, wire_weather weather);
void table_free(table *t);

// Makes a node's machine. The transport and the events in `options` are filled in.
table_player *table_add(table *t, uint32_t node, ndl_lockstep_options options);

// A game that has just started, in which each node is the player of its number.
table *table_started(uint64_t seed, wire_weather weather, uint32_t players);

// Plays on. Fails the test if a tic holds anything but the commands that were given for it.
void table_run(table *t, uint32_t milliseconds);

#endif

// A UDP relay on 127.0.0.1 that loses and delays what passes between guests and a host.
#ifndef TESTS_NETWORK_RELAY_H
#define TESTS_NETWORK_RELAY_H

#include "nodeline/base.h"

typedef struct relay_options {
    uint16_t host_port;
    uint32_t loss;                    // Percent, each way.
    uint32_t least_delay, most_delay; // Milliseconds, each way.
    // With each packet, sends so many spoilt copies and datagrams of noise from the same address.
    uint32_t junk;
    const char *secret; // Fails the test if this passes.
} relay_options;

typedef struct relay relay;

relay *relay_open(relay_options options);
void relay_close(relay *r);

uint16_t relay_port(const relay *r);
uint64_t relay_lost(const relay *r);

// Works for about a millisecond.
void relay_serve(relay *r);

uint64_t relay_clock_ms(void);

#endif
